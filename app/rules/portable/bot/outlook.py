"""How the battle looks to one side: who would win at nightfall, how hard to press, and who goes for what."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from app.rules.portable.actions import Order
from app.rules.portable.bot import weights
from app.rules.portable.bot.chart import chart_of
from app.rules.portable.bot.threats import Threat
from app.rules.portable.field import field_of
from app.rules.portable.state import Battle, Unit
from app.rules.portable.victory import CARDS_A_TURN, exhaustion_point, lost_sp, starting_sp


@dataclass(frozen=True)
class Plan:
    """A unit's next order, and what its whole activation gains over standing idle."""

    gain: float
    order: Order


class Outlook:
    def __init__(self, view: Battle, side: str) -> None:
        self.view, self.side, self.enemy = view, side, view.setup.opponent(side)
        self.field = field_of(view)
        self.chart = chart_of(self.field)
        self.exhausted = self.field.is_exhausted(side)
        bounds = view.setup.turns * (CARDS_A_TURN if view.setup.cards else 1)
        # The share of the battle still to come after this turn.
        self.daylight = max(0.0, 1 - view.progress.bound / bounds)

    @cached_property
    def targets(self) -> list[Unit]:
        return self.field.targets(self.side)

    @cached_property
    def threats(self) -> list[Threat]:
        return [Threat(self.field, self.chart, enemy) for enemy in self.targets if self.field.type(enemy).fights]

    @cached_property
    def stance(self) -> weights.Stance:
        if self.exhausted or self.field.is_exhausted(self.enemy):
            return weights.HOLD
        own, theirs = self._margins
        if own <= 0:
            # PW-EX-1: it will be exhausted when the turn ends, and can only hope to take the enemy with it.
            return weights.LAST_THROW
        if theirs <= 0 or self._holds_the_field():
            return weights.HOLD
        if self._leads_on_losses():
            # A lead in losses alone is too slight to sit on until late in the day.
            return weights.HOLD if self.daylight <= weights.LAST_THROW_FROM else weights.ADVANCE
        if self.daylight <= weights.LAST_THROW_FROM:
            return weights.LAST_THROW
        return weights.PRESS if self.daylight <= weights.PRESS_FROM else weights.ADVANCE

    @cached_property
    def _margins(self) -> tuple[int, int]:
        """The SP that this side, and the enemy, can lose before exhaustion."""
        own, theirs = (exhaustion_point(self.view, side) - lost_sp(self.view, side) for side in (self.side, self.enemy))
        return own, theirs

    def _holds_the_field(self) -> bool:
        """PW-EX-5: the scenario's tie-break favours this side."""
        favoured = self.view.setup.tie_break.side
        return favoured == self.side if favoured else self._lead_in_objectives() > 0

    def _leads_on_losses(self) -> bool:
        if self.view.setup.tie_break.side or self._lead_in_objectives():
            return False
        own, theirs = (lost_sp(self.view, side) / starting_sp(self.view, side) for side in (self.side, self.enemy))
        return own < theirs

    def _lead_in_objectives(self) -> int:
        holders = (self.field.stacks.get(cell, {}).get("fighting") for cell in self.view.setup.tie_break.hold)
        return sum(1 if unit.side == self.side else -1 for unit in holders if unit)

    @cached_property
    def objective_worth(self) -> float:
        return weights.OBJECTIVE if self.daylight > weights.LAST_THROW_FROM else weights.OBJECTIVE_AT_NIGHTFALL

    @cached_property
    def objectives(self) -> dict[str, str]:
        """The objective that each unit is sent to: the nearest pairs, and no more than make a majority."""
        field, hold = self.field, self.view.setup.tie_break.hold
        able = [
            unit
            for unit in (field.army(self.side) if hold else ())
            if (unit.at in hold and field.type(unit).fights) or field.type(unit).role == "troops"
        ]
        sent: dict[str, str] = {}
        for _, unit_id, cell in sorted((self.chart.march[cell][u.square], u.id, cell) for u in able for cell in hold):
            if unit_id not in sent and cell not in sent.values() and len(sent) <= len(hold) // 2:
                sent[unit_id] = cell
        return sent

    @cached_property
    def _wanted(self) -> Collection[str]:
        return self.view.setup.tie_break.hold if self.daylight <= weights.LAST_THROW_FROM else self.objectives.values()

    def to_enemy(self, cell: str) -> int:
        return self.chart.nearest(self.field.enemy_squares(self.side))[cell]

    def ground_worth(self, cell: str) -> float:
        """For a fighting unit, apart from any enemy now in reach."""
        worth = self.objective_worth if cell in self._wanted else 0.0
        if cell in self.view.setup.board.terrain:
            ground = self.field.terrain(cell)
            worth += weights.COVER * ground.cover + weights.HILL * ground.hill + weights.RIVER * ground.river
        return worth
