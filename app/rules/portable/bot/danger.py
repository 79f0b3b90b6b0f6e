"""What the enemy could do to one unit next, wherever it stands. A quick reckoning: it ignores sight and paths."""

from functools import cached_property

from app.rules.portable.bot import weights
from app.rules.portable.bot.outlook import Outlook
from app.rules.portable.bot.worth import hit_worth
from app.rules.portable.fire import HITS_ON
from app.rules.portable.forecast import clash_odds
from app.rules.portable.hooks import Clash
from app.rules.portable.state import Terrain, Unit

# The nearest few enemies decide which way a unit faces.
WATCHED = 4


def below(number: int) -> float:
    """The chance that a die shows less than this."""
    return 0.0 if number < 1 else 1.0 if number > 7 else (number - 1) / 6


class Threat:
    """One enemy, as it bears on one unit."""

    def __init__(self, outlook: Outlook, enemy: Unit, unit: Unit, move: int, reach: int) -> None:
        field = self._field = outlook.field
        self.enemy, self._unit, self.kind = enemy, unit, field.type(enemy)
        self.square, self.distance = enemy.square, outlook.chart.distance[enemy.square]
        advances = self.kind.role == "troops" and not field.is_exhausted(enemy.side)
        self.move = move
        self.charges = self.move + 1 if advances else 0
        self.fires = 0 if enemy.limbered else reach
        self.fires_on_the_move = self.fires + self.move - 1 if self.fires and advances else self.fires
        self.reach = max(self.charges, self.fires_on_the_move)

    @cached_property
    def led(self) -> bool:
        return bool(self._field.leader(self.enemy))

    @cached_property
    def attention(self) -> float:
        """How likely it is to pick this unit, given the others that it could strike."""
        field, others = self._field, 0
        for other in field.army(self._unit.side):
            distance = self.distance[other.square]
            if distance <= self.reach and other.at != self._unit.at:
                if distance == 1 and field.faces(other, self.enemy):
                    return weights.ENGAGED_ELSEWHERE
                others += 1
        return weights.OTHER_TARGETS if others else 1.0

    @cached_property
    def hit_worth(self) -> float:
        return hit_worth(self._field, self.enemy)

    @cached_property
    def shock(self) -> tuple[int, bool]:
        """What modules do to the defender's die when it charges, and whether it still rolls for itself."""
        # Asking is slow, and modules know units by their traits.
        if not (self._field.game.modules and self.kind.traits):
            return 0, True
        terms = clash_odds(self._field, Clash(self.enemy.id, self._unit.id, (self.square, self.square))).terms
        modifiers = terms.defender.modifiers if terms.defender else ()
        return sum(modifier.amount for modifier in modifiers if modifier.module), terms.attacker is not None


class Danger:
    def __init__(self, outlook: Outlook, unit: Unit, moves: int) -> None:
        """For any square within `moves` of the unit."""
        field = self._field = outlook.field
        self._chart, self._unit = outlook.chart, unit
        distance, party = outlook.chart.distance[unit.square], field.with_limber(unit)
        fighters = sorted(outlook.fighters, key=lambda fighter: distance[fighter[0].square])
        self._threats = [
            Threat(outlook, enemy, unit, move, reach)
            for enemy, move, reach in fighters
            if distance[enemy.square] <= moves + move + (reach or 1)
        ]
        watched = [enemy for enemy, _, _ in fighters] or sorted(outlook.targets, key=lambda each: distance[each.square])
        self._watched = [enemy.square for enemy in watched[:WATCHED]]
        self._safe = field.type(party[-1]).safe
        self._cornered_hit = hit_worth(field, unit, can_retreat=False)
        self._hit = hit_worth(field, unit, can_retreat=field.type(party[-1]).move > 0)
        friends = [other for other in field.army(unit.side) if other.at != unit.at]
        self._closed = outlook.chart.impassable.union(other.square for other in friends)
        self._commanders = [other.square for other in friends if field.type(other).role == "commander"]
        self._has_commander = field.commander_with(unit) is not None

    def facings(self, cell: str) -> dict[str, float]:
        """How squarely each facing meets the enemy, the nearest counting most: from -1 to 1."""
        distance, bearing = self._chart.distance[cell], self._chart.bearing[cell]
        facings = self._field.grid.facings
        scores, total = [0.0] * len(facings), 0.0
        for square in self._watched:
            weight = 1 / distance[square] ** 3
            total += weight
            scores = [score + weight * look for score, look in zip(scores, bearing[square], strict=True)]
        return {facing: score / (total or 1) for facing, score in zip(facings, scores, strict=True)}

    def front(self, cell: str) -> str:
        facings = self.facings(cell)
        return max(facings, key=facings.__getitem__)

    def led(self, cell: str) -> bool:
        distance = self._chart.distance[cell]
        return self._has_commander or any(distance[square] <= 1 for square in self._commanders)

    def at(self, cell: str, facing: str) -> float:
        """The loss to expect there."""
        losses, ground, led = [], self._field.terrain(cell), self.led(cell)
        hit = self._hit if self._has_way_back(cell) else self._cornered_hit
        for threat in self._threats:
            distance = threat.distance[cell]
            if distance <= threat.reach:
                loss = hit * self._fire(threat, cell, ground) if distance <= threat.fires_on_the_move else 0.0
                if distance <= threat.charges:
                    loss += self._attack(threat, cell, facing, ground, led, hit)
                if loss:
                    losses.append(loss * threat.attention if distance > 1 else loss)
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
        shock, rolls = (0, True) if touching else threat.shock
        loss = below(self._safe[flanked] - led - ground.wood + ground.river - shock) * hit
        if rolls:
            hindered = ground.hill + (ground.cover and not ground.wood)
            # The enemy's risk counts for half, since he picks the moment.
            loss -= below(threat.kind.safe[0] - threat.led + hindered) * threat.hit_worth / 2
        return max(0.0, loss)
