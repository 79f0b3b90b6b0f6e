"""One unit's best order."""

from collections.abc import Iterator
from math import dist

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.rules.stargrunt import catalogue, limits
from app.rules.stargrunt.assault.orders import Assault
from app.rules.stargrunt.bot import weights
from app.rules.stargrunt.bot.hooks import WORTH, Prospect
from app.rules.stargrunt.bot.marching import March
from app.rules.stargrunt.bot.outlook import Outlook
from app.rules.stargrunt.bot.shooting import barrages, in_sight, shot_worth, shots
from app.rules.stargrunt.bot.storming import assault_worth, assaults
from app.rules.stargrunt.command import Rally, Transfer
from app.rules.stargrunt.drills import GoInPosition, LeavePosition, RemovePanic, RemoveSuppression, Reorganise
from app.rules.stargrunt.fire import Fire
from app.rules.stargrunt.movement import Move
from app.rules.stargrunt.nerve import LEAVE_POSITION
from app.rules.stargrunt.order import FireOrder, UnitOrder
from app.rules.stargrunt.snipers import Hide
from app.rules.stargrunt.spotting import Observe
from app.rules.stargrunt.state import Confidence, Unit
from app.rules.stargrunt.vehicles.orders import PackGun, Repair, SetUpGun
from app.rules.stargrunt.vehicles.transport import Disembark, Embark

Weighed = Iterator[tuple[float, UnitOrder]]
# Kinds whose orders are made here, or never given, so that their candidates need not be listed.
_MADE = ("move", "fire", "snipe", "fire_heavy", "fire_at_vehicle", "observe", "assault", "request_fire")
_UNLISTED = {*_MADE, "leave_position", "communicate", "lay_smoke", "detach", "regroup", "move_to_regroup"}


class Actions:
    def __init__(self, outlook: Outlook, unit: Unit) -> None:
        self.outlook, self.field, self.unit = outlook, outlook.field, unit
        self.so_far, self.duty = self.field.activation(unit), limits.duty_of(self.field, unit)
        self.march = March(outlook, unit)
        self.opportunity, self.danger = outlook.here(unit)

    def best(self) -> UnitOrder | None:
        """None if it has nothing worth doing, and nothing that it must do."""
        compelled = bool(self.duty and self.duty.compulsory)
        checked = [(self._adjusted(worth, order), order, True) for worth, order in self._weighed()]
        moves = [(self._adjusted(worth, order), order, False) for worth, order in self._moves()]
        ranked = sorted(checked + moves, key=lambda each: -each[0])
        for worth, order, is_legal in ranked:
            if not compelled and worth <= weights.WORTH_AN_ACTION:
                break
            if isinstance(order, Fire) and self.so_far.actions > 1:
                return self._split(order, next((each[0] for each in ranked if not isinstance(each[1], Fire)), 0))
            if type(order) is Move and (lined := self._legal(self.march.lining(order))):
                return lined
            if legal := order if is_legal else self._legal(order):
                return legal
        every = limits.offers(self.field, self.unit, catalogue.unit_kinds(self.outlook.view))
        return next(every, None) if compelled else None

    def _split(self, order: Fire, other_use: float) -> UnitOrder:
        """Rifles now and support weapons next, if two volleys beat one and the best other use of an action."""
        if other_use > weights.PACE:
            return order
        fired = order.firing(self.field)
        rifles = tuple(each.key for each in fired if each.weapon.kind == "small_arm")
        support = tuple(each.key for each in fired if each.key not in rifles)
        if not (rifles and support):
            return order
        first, second = replace(order, weapons=rifles), replace(order, weapons=support)
        apart = self._worth(first) + weights.SECOND_VOLLEY * self._worth(second)
        return first if apart > self._worth(order) + max(0, other_use) else order

    def _legal(self, order: UnitOrder) -> UnitOrder | None:
        try:
            return limits.check_order(self.field, self.unit, self.so_far, order, self.duty)
        except Refusal:
            return None

    def _may(self, kind: type[UnitOrder]) -> bool:
        """Skips what suppression rules out, unless a duty says that this unit is an exception."""
        if self.unit.suppression and self.unit.is_infantry and not kind.while_suppressed and not self.duty:
            return False
        try:
            limits.check_kind(self.field, self.unit, self.so_far, kind, self.duty)
        except Refusal:
            return False
        return True

    def _adjusted(self, worth: float, order: UnitOrder) -> float:
        prospect = Prospect(order, self.unit, self.march.to_go, self.opportunity, self.danger)
        return WORTH(worth, self.outlook.view, prospect) - weights.AMBUSH * order.reveals(self.unit)

    def _weighed(self) -> Weighed:
        """Checked. Where there could be many orders of a kind, only the promising few are made."""
        outlook, unit = self.outlook, self.unit
        seen = in_sight(outlook, unit) if unit.status == "on_table" else []
        markers = sorted(
            (each for each in seen if not each.unit.is_real), key=lambda each: dist(each.at, self.march.at)
        )
        made: list[UnitOrder] = [*shots(outlook, unit, seen), *(Observe(unit.id, each.unit.id) for each in markers[:1])]
        made += assaults(self.march) if self.so_far.actions > 1 else ()
        for order in filter(None, (self._legal(order) for order in made if self._may(type(order)))):
            yield self._worth(order), order
        for worth, request in barrages(outlook, unit, seen):
            if call := self._legal(request):
                yield worth * self._chance(call), call
        kinds = [each for each in catalogue.unit_kinds(outlook.view) if each.kind() not in _UNLISTED]
        for order in limits.offers(self.field, unit, filter(self._may, kinds), self.so_far):
            yield self._worth(order), order

    def _moves(self) -> Weighed:
        """Unchecked, since checking costs more than weighing."""
        for worth, move in self.march.moves() if self._may(Move) else ():
            # A second try costs as much as getting up would have, so the test is worth taking once.
            yield worth, LeavePosition(self.unit.id) if self._is_stuck() else move

    def _is_stuck(self) -> bool:
        return self.unit.in_position and LEAVE_POSITION in self.unit.failed

    def _chance(self, order: UnitOrder) -> float:
        return next((odds for _, odds in order.preview(self.field).chances), 1.0)

    def _worth(self, order: UnitOrder) -> float:
        unit = self.unit
        match order:
            case FireOrder():
                return shot_worth(self.outlook, order)
            case Assault():
                return assault_worth(self.march, order)
            case RemovePanic():
                return weights.RECOVER
            case RemoveSuppression():
                return weights.RECOVER if unit.is_infantry else weights.RECOVER / 20
            case Reorganise():
                return self._reorganising(order)
            case GoInPosition() if not self.march.to_go or unit.confidence < Confidence.SHAKEN:
                return weights.DIG_IN * (0.5 + self.danger) * self._chance(order)
            case Observe():
                near = dist(unit.centre, self.field.units[order.target].centre) <= 3 * unit.quality
                return weights.SPOT * self._chance(order) * (1.5 if near else 1)
            case Rally():
                friend = self.field.units[order.to]
                need = (1.5, 3, 2, 0.4, 0)[friend.confidence]
                return weights.RALLY * need * self._chance(order)
            case Transfer():
                return weights.TRANSFER * self._need(self.field.units[order.to]) * self._chance(order)
            case Hide():
                return weights.HIDE * self._chance(order)
        return self._handling(order)

    def _handling(self, order: UnitOrder) -> float:
        """Of carriers and guns."""
        to_go = self.march.to_go
        match order:
            case Embark():
                carrier = self.field.units[order.carrier]
                return weights.RIDE * (to_go > weights.RIDE_BEYOND and not self._is_trap(carrier))
            case Disembark() if order.at:
                carrier = self.field.units[str(self.unit.aboard)]
                if to_go <= weights.ALIGHT_WITHIN or self._is_trap(carrier):
                    return weights.ALIGHT + self.march.standing(order.at) / 2 - dist(order.at, self.march.post) / 50
            case Repair():
                return weights.REPAIR
            case SetUpGun():
                return weights.SET_UP * (not to_go or self.opportunity > 0.4)
            case PackGun():
                return weights.PACE * (to_go > 0 and not self.opportunity)
        return 0.0

    def _is_trap(self, carrier: Unit) -> bool:
        """It cannot go on, will not, or is likely to be hit."""
        stopped = bool(carrier.vehicle and carrier.vehicle.immobilised) or carrier.confidence < Confidence.SHAKEN
        return stopped or (carrier.status == "on_table" and self.outlook.here(carrier)[1] > weights.TOO_HOT)

    def _reorganising(self, order: Reorganise) -> float:
        if order.travel:
            return 0.0
        if self.so_far.disorganised:
            return weights.REGROUP
        if self.unit.travelling:
            return weights.REGROUP * (self.danger > 0.2 or not self.march.to_go)
        return weights.TREAT * sum(figure.condition == "wounded" for figure in self.unit.carried)

    def _need(self, friend: Unit) -> float:
        """How much a subordinate could do with two more actions, 1 being plenty."""
        if friend.under or friend.status != "on_table" or friend.confidence < Confidence.SHAKEN:
            return 0.0
        if friend.suppression or friend.panic:
            return 0.6
        on_its_way = March(self.outlook, friend).to_go > 0
        return min(1.2, 1.5 * self.outlook.here(friend)[0] + 0.4 * on_its_way)
