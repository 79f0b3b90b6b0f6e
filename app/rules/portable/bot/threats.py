"""One enemy that can strike back. It serves every plan that is made from one view."""

from app.rules.portable.bot import weights
from app.rules.portable.bot.chart import Chart
from app.rules.portable.close_combat import round_terms
from app.rules.portable.field import Field
from app.rules.portable.hooks import Clash
from app.rules.portable.situations import move_of, range_of
from app.rules.portable.state import Unit


class Threat:
    def __init__(self, field: Field, chart: Chart, enemy: Unit) -> None:
        self._field, self.enemy, self.square = field, enemy, enemy.square
        kind = self.kind = field.type(enemy)
        move, reach = kind.move, kind.range
        if field.setup.house_rules:
            move, reach = move_of(field, enemy).value, range_of(field, enemy).value
        advances = kind.role == "troops" and not field.is_exhausted(enemy.side)
        self.distance, self.move, self.furthest = chart.distance[self.square], move, move + (reach or 1)
        self.charges = move + 1 if advances else 0
        self.fires = 0 if enemy.limbered else reach
        self.fires_on_the_move = self.fires + move - 1 if self.fires and advances else self.fires
        self.reach = max(self.charges, self.fires_on_the_move)
        # Each is worked out when first wanted. `cached_property` takes a lock, which costs more than these do.
        self._led: bool | None = None
        self._attention: dict[str, float] = {}
        self._shock: dict[str, tuple[int, bool]] = {}

    @property
    def led(self) -> bool:
        if self._led is None:
            self._led = bool(self._field.leader(self.enemy))
        return self._led

    def attention(self, unit: Unit) -> float:
        """How likely it is to pick this unit, given the others that it could strike."""
        if unit.id not in self._attention:
            self._attention[unit.id] = self._attention_to(unit)
        return self._attention[unit.id]

    def shock(self, unit: Unit) -> tuple[int, bool]:
        """What modules do to this unit's die when it is charged, and whether the charger still rolls for itself."""
        # Asking is slow, and modules know units by their traits.
        if not (self._field.game.modules and self.kind.traits):
            return 0, True
        if unit.id not in self._shock:
            terms = round_terms(self._field, Clash(self.enemy.id, unit.id, (self.square, self.square)))
            modifiers = terms.defender.modifiers if terms.defender else ()
            self._shock[unit.id] = sum(each.amount for each in modifiers if each.module), terms.attacker is not None
        return self._shock[unit.id]

    def _attention_to(self, unit: Unit) -> float:
        field, distance, reach = self._field, self.distance, self.reach
        others = [cell for cell in field.enemy_squares(self.enemy.side) if distance[cell] <= reach and cell != unit.at]
        for cell in others:
            if distance[cell] == 1 and any(field.faces(other, self.enemy) for other in field.stacks[cell].values()):
                return weights.ENGAGED_ELSEWHERE
        return weights.OTHER_TARGETS if others else 1.0
