"""What the enemy could do to one unit next, wherever it stands. A quick reckoning: it ignores sight and paths."""

from collections.abc import Mapping
from math import inf

from app.rules.portable.bot import weights
from app.rules.portable.bot.outlook import Outlook
from app.rules.portable.bot.threats import Threat
from app.rules.portable.bot.worth import hit_worth
from app.rules.portable.fire import HITS_ON
from app.rules.portable.state import Terrain, Unit

# The nearest few enemies decide which way a unit faces.
WATCHED = 4


def below(number: int) -> float:
    """The chance that a die shows less than this."""
    return 0.0 if number < 1 else 1.0 if number > 7 else (number - 1) / 6


class Danger:
    def __init__(self, outlook: Outlook, unit: Unit, moves: int) -> None:
        """For any square within `moves` of the unit."""
        field = self._field = outlook.field
        self._chart, self._unit = outlook.chart, unit
        distance, party = outlook.chart.distance[unit.square], field.with_limber(unit)
        threats = sorted(outlook.threats, key=lambda threat: distance[threat.square])
        self._threats = [threat for threat in threats if distance[threat.square] <= moves + threat.furthest]
        watched = [threat.square for threat in threats[:WATCHED]]
        watched = watched or sorted((each.square for each in outlook.targets), key=distance.__getitem__)
        self._watched = tuple(watched[:WATCHED])
        self._safe = field.type(party[-1]).safe
        self._cornered_hit = hit_worth(field, unit, can_retreat=False)
        self._hit = hit_worth(field, unit, can_retreat=field.type(party[-1]).move > 0)
        friends = field.enemy_squares(outlook.enemy) - {unit.square}
        self._closed = outlook.chart.impassable | friends
        self._commanders = [cell for cell in friends if "commander" in field.stacks[cell]]
        self._has_commander = field.commander_with(unit) is not None

    def facings(self, cell: str) -> Mapping[str, float]:
        return self._chart.facings(cell, self._watched)

    def front(self, cell: str) -> str:
        facings = self.facings(cell)
        return max(facings, key=facings.__getitem__)

    def led(self, cell: str) -> bool:
        distance = self._chart.distance[cell]
        return self._has_commander or any(distance[square] <= 1 for square in self._commanders)

    def at(self, cell: str, facing: str, too_much: float = inf) -> float:
        """The loss to expect there, or infinity as soon as one threat alone is more than `too_much`."""
        losses, ground, led = [], self._field.terrain(cell), self.led(cell)
        hit = self._hit if self._has_way_back(cell) else self._cornered_hit
        for threat in self._threats:
            distance = threat.distance[cell]
            if distance <= threat.reach:
                loss = hit * self._fire(threat, cell, ground) if distance <= threat.fires_on_the_move else 0.0
                if distance <= threat.charges:
                    loss += self._attack(threat, cell, facing, ground, led, hit)
                if loss:
                    losses.append(loss * threat.attention(self._unit) if distance > 1 else loss)
                    if losses[-1] > too_much:
                        return inf
        total = 0.0
        for loss in sorted(losses):
            total = loss + weights.FURTHER_THREAT * total
        return total

    def _has_way_back(self, cell: str) -> bool:
        """PW-RH-3, for a hit from the nearest enemy."""
        if not self._watched:
            return True
        zone, away = self._field.enemy_zone(self._unit.side), self._chart.distance[self._watched[0]]
        ways = self._field.grid.neighbours[cell]
        return any(away[near] > away[cell] and near not in zone and near not in self._closed for near in ways)

    def _fire(self, threat: Threat, cell: str, ground: Terrain) -> float:
        """The hits to expect."""
        if threat.kind.role == "gun":
            if not self._field.grid.in_arc(threat.square, threat.enemy.facing, cell):
                return 0.0
            bonus, likely = 2 + (threat.distance[cell] <= threat.kind.grape), weights.GUNFIRE
        elif threat.distance[cell] <= threat.fires:
            bonus, likely = 1, weights.FIRE_FROM_A_STAND
        else:
            bonus, likely = 0, weights.FIRE_AFTER_MOVING
        hits = threat.kind.fire_dice * (1 - below(HITS_ON - bonus - threat.led + ground.cover))
        return likely * hits

    def _attack(self, threat: Threat, cell: str, facing: str, ground: Terrain, led: bool, hit: float) -> float:
        front, touching = self._chart.front[cell][facing], threat.distance[cell] == 1
        if touching:
            flanked = threat.square not in front
        else:
            distance, moves = threat.distance, threat.move
            # Going round to a farther side means keeping out of contact on the way.
            ways = [
                near
                for near in self._field.grid.neighbours[cell]
                if distance[near] <= moves
                and distance[near] <= distance[cell] + (moves > 3)
                and near not in self._closed
            ]
            if not ways:
                return 0.0
            flanked = not front.issuperset(ways)
        shock, rolls = (0, True) if touching else threat.shock(self._unit)
        loss = below(self._safe[flanked] - led - ground.wood + ground.river - shock) * hit
        if rolls:
            hindered = ground.hill + (ground.cover and not ground.wood)
            # The enemy's risk counts for half, since he picks the moment.
            loss -= below(threat.kind.safe[0] - threat.led + hindered) * hit_worth(self._field, threat.enemy) / 2
        return max(0.0, loss)
