"""What a unit does for itself: position, reorganising, suppression, panic and smoke."""

from collections.abc import Iterator
from math import dist
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.errors import Refusal
from app.engine.ladder import must_beat
from app.engine.odds import chance
from app.engine.orders import Order, Preview, Spot, spot
from app.engine.table.shapes import Point, bearing, mean, moved, rounded
from app.rules.stargrunt import house
from app.rules.stargrunt.casualties import treat_wounded
from app.rules.stargrunt.cover import cover_of, is_in_cover
from app.rules.stargrunt.field import SLACK, SMOKE_RADIUS, SPREAD, Field, field_for, field_of, in_integrity
from app.rules.stargrunt.formation import arranged, can_stand, gathered, going_of, main_body, reformed
from app.rules.stargrunt.hooks import NEEDS_COVER
from app.rules.stargrunt.morale import attempt, change_confidence, reaction
from app.rules.stargrunt.order import UnitOrder, give_back
from app.rules.stargrunt.situations import helped
from app.rules.stargrunt.state import Activation, Figure, Role, Umpire, Unit
from app.rules.stargrunt.tape import known_as, which

INFANTRY: tuple[Role, ...] = ("squad", "individual")
SHUFFLE, CENTRE_DRIFT, SMOKE_THROW = 3, 1, 6


def tested(outcome: str, check: Check) -> Preview:
    return Preview(((outcome, chance(check)),), (check,))


def position_test(field: Field, unit: Unit, in_cover: object) -> Check:
    return reaction(field, unit, "go in position", 0 if in_cover else 2, "SG-ACT-2")


def _is_pinned(unit: Unit) -> bool:
    return bool(unit.suppression) and unit.status == "on_table" and unit.is_infantry


def _pinned_in_the_open() -> Refusal:
    return Refusal("A suppressed unit reorganises only in cover. Remove its suppression first.", "SG-ACT-1")


class GoInPosition(UnitOrder, frozen=True, tag="go_in_position"):
    rule: ClassVar[str] = "SG-ACT-2"
    title: ClassVar[str] = "Go in position"
    roles: ClassVar[tuple[Role, ...]] = INFANTRY

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if unit.in_position:
            raise Refusal(f"{unit.name} is already in position. Pick another action.", self.rule)
        if not field.mapless and (refusal := NEEDS_COVER(None, field.game, unit)) and not cover_of(field, unit):
            raise refusal
        return self

    def preview(self, field: Field) -> Preview:
        unit = field.units[self.unit]
        return tested("Goes in position", position_test(field, unit, cover_of(field, unit)))

    def perform(self, umpire: Umpire) -> None:
        unit = umpire.game.units[self.unit]
        in_cover = is_in_cover(umpire, unit)
        if umpire.game.setup.mapless and not in_cover and (refusal := NEEDS_COVER(None, umpire.game, unit)):
            give_back(umpire, unit, refusal)
        elif attempt(umpire, unit, position_test(field_of(umpire.game), unit, in_cover), self.kind(), self.rule):
            umpire.put(replace(unit, in_position=True))
            umpire.log(f"{unit.name} went in position.", self.rule, side=unit.side, marks=spot(unit.centre))


class LeavePosition(UnitOrder, frozen=True, tag="leave_position"):
    rule: ClassVar[str] = "SG-ACT-3"
    title: ClassVar[str] = "Leave position"
    roles: ClassVar[tuple[Role, ...]] = INFANTRY

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if not unit.in_position:
            raise Refusal(f"{unit.name} is not in position. It can move freely.", self.rule)
        return self

    def perform(self, umpire: Umpire) -> None:
        unit = umpire.game.units[self.unit]
        umpire.put(replace(unit, in_position=False))
        umpire.log(f"{unit.name} got ready to move.", self.rule, side=unit.side, marks=spot(unit.centre))


class Reorganise(UnitOrder, frozen=True, tag="reorganise"):
    """`travel` enters or leaves travel mode. `figures` moves some of the fit figures, by id."""

    travel: bool = False
    figures: dict[int, Spot] = {}

    rule: ClassVar[str] = "SG-ACT-4"
    title: ClassVar[str] = "Reorganise"
    while_suppressed: ClassVar[bool] = True
    while_travelling: ClassVar[bool] = True
    while_aboard: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        yield from (cls(unit.id), cls(unit.id, travel=True))

    def label(self, field: Field) -> str:
        if self.travel:
            return "Form a travel column"
        return "Leave travel mode" if field.units[self.unit].travelling else self.title

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if _is_pinned(unit) and not field.mapless and not cover_of(field, unit):
            raise _pinned_in_the_open()
        if (self.travel and unit.travelling) or (unit.status == "aboard" and (self.travel or self.figures)):
            raise Refusal(f"{unit.name} cannot change to that formation now. Make a plain reorganise.", "SG-MOVE-3")
        if self.figures and not field.mapless:
            self._check_figures(field, unit)
        return self

    def _check_figures(self, field: Field, unit: Unit) -> None:
        was = {figure.id: figure.at for figure in unit.fit}
        if self.travel or unit.vehicle or not was.keys() >= self.figures.keys():
            raise Refusal("Only the fit figures of infantry out of column are placed. Leave the rest out.", "SG-ACT-5")
        now, going = was | self.figures, going_of(field, unit)
        # Stragglers go as far as they must.
        body = [figure.id for figure in main_body(unit)]
        drift = dist(mean([was[key] for key in body]), mean([now[key] for key in body]))
        if drift > CENTRE_DRIFT + SLACK or any(dist(was[key], now[key]) > SHUFFLE + SLACK for key in body):
            raise Refusal('That is a move. In a reorganise figures shift up to 3", and their centre 1".', "SG-ACT-5")
        together = in_integrity([replace(figure, at=now[figure.id]) for figure in unit.fit])
        if not together or not all(can_stand(field, unit.side, going, at) for at in self.figures.values()):
            raise Refusal("That leaves a figure astray. Keep them together, on passable ground.", "SG-COV-1")

    def preview(self, field: Field) -> Preview:
        unit = field.units[self.unit]
        wounded = sum(figure.condition == "wounded" for figure in unit.carried)
        notes = [(f"Treats {wounded} wounded.", "SG-CAS-5")] * bool(wounded)
        notes += [
            ("In column it moves twice as far, can do nothing else, and is easy to hit.", "SG-MOVE-3")
        ] * self.travel
        return Preview(
            checks=(position_test(field, unit, cover_of(field, unit)),) * (unit.in_position and not self.travel),
            notes=tuple(notes),
        )

    def perform(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        unit = field.units[self.unit]
        holding = unit.in_position and not self.travel
        in_cover = (holding or _is_pinned(unit)) and is_in_cover(umpire, unit)
        if field.mapless and _is_pinned(unit) and not in_cover:
            give_back(umpire, unit, _pinned_in_the_open())
            return
        stays = holding and umpire.test(unit.side, position_test(field, unit, in_cover))
        formed = replace(unit, travelling=self.travel, scattered=False)
        if unit.status == "on_table" and not field.mapless:
            formed = reformed(field, formed, self._places(field, formed))
        umpire.put(replace(formed, in_position=stays))
        did = "formed a travel column" if self.travel else "left travel mode" if unit.travelling else "reorganised"
        rules = ["SG-ACT-4", "SG-ACT-5", *["SG-MOVE-3"] * (self.travel or unit.travelling)]
        rules += ["SG-COV-1", "SG-COV-2"] * field.is_scattered(unit) + ["SG-ACT-2"] * unit.in_position
        lost = ", losing its position" if unit.in_position and not stays else ""
        umpire.log(f"{unit.name} {did}{lost}.", *rules, side=unit.side, marks=spot(unit.centre))
        treat_wounded(umpire, unit.id)
        _salvage_weapons(umpire, umpire.game.units[unit.id])

    def _places(self, field: Field, unit: Unit) -> dict[int, Point]:
        if self.figures:
            return {figure.id: rounded(self.figures.get(figure.id, figure.at)) for figure in unit.fit}
        if not self.travel and not in_integrity(unit.fit):
            return gathered(field, unit)
        return dict(zip((figure.id for figure in unit.fit), arranged(field, unit, unit.centre), strict=True))


def _salvage_weapons(umpire: Umpire, unit: Unit) -> None:
    """SG-ACT-5: riflemen swap arms with fallen gunners who are still at hand."""

    def is_gunner(figure: Figure) -> bool:
        weapons = ((arm, umpire.game.setup.weapons[arm.weapon]) for arm in figure.arms)
        return any(weapon.kind in ("support", "missile") and arm.fired != weapon.shots for arm, weapon in weapons)

    riflemen = [each for each in unit.fit if not is_gunner(each) and not each.leader]
    down = {str(each.id): each for each in unit.figures if each.condition not in ("fit", "captured")}
    names = {key: known_as(umpire.game.setup, each) for key, each in down.items() if riflemen and is_gunner(each)}
    about = f'fallen gunners are within 6" of {unit.name}'
    at_hand = which(umpire, unit.side, about, names, lambda key: dist(down[key].at, unit.centre) <= SPREAD, names)
    fallen = [down[key] for key in at_hand]
    swapped: dict[int, Figure] = {}
    for gunner, rifleman in zip(fallen, riflemen, strict=False):
        swapped |= {gunner.id: replace(gunner, arms=rifleman.arms), rifleman.id: replace(rifleman, arms=gunner.arms)}
    if swapped:
        umpire.put(replace(unit, figures=tuple(swapped.get(figure.id, figure) for figure in unit.figures)))
        umpire.log(f"{unit.name} took over the support weapons of its casualties.", "SG-ACT-5", side=unit.side)


class RemoveSuppression(UnitOrder, frozen=True, tag="remove_suppression"):
    rule: ClassVar[str] = "SG-SUP-3"
    title: ClassVar[str] = "Remove suppression"
    repeats: ClassVar[bool] = True
    while_suppressed: ClassVar[bool] = True
    while_travelling: ClassVar[bool] = True
    stealthy: ClassVar[bool] = True

    def _test(self, field: Field) -> Check:
        unit = field.units[self.unit]
        check = must_beat(f"{unit.name}, to remove suppression", self.rule, unit.quality, unit.leadership)
        return helped(check, house.RECOVERY, field, unit)

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if not unit.suppression:
            raise Refusal(f"{unit.name} is not suppressed. Pick another action.", self.rule)
        return self

    def preview(self, field: Field) -> Preview:
        return tested("Removes a marker", self._test(field))

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire, self.unit)
        unit = field.units[self.unit]
        # A hidden sniper's suppression is shown on the marker that the fire turned up.
        shown = field.units[unit.under or unit.id]
        if passed := umpire.test(unit.side, self._test(field)):
            umpire.put(*(replace(each, suppression=unit.suppression[1:]) for each in (unit, shown)))
        text = f"{unit.name} {'shook off a suppression marker' if passed else 'stayed pinned down'}."
        rules = ("SG-SUP-4" if unit.vehicle else "SG-SUP-2", "SG-DICE-4")
        umpire.log(text, *rules, side=unit.side, marks=spot(shown.centre))


class RemovePanic(UnitOrder, frozen=True, tag="remove_panic"):
    rule: ClassVar[str] = "SG-MOR-9"
    title: ClassVar[str] = "Recover from panic"
    repeats: ClassVar[bool] = True
    while_suppressed: ClassVar[bool] = True
    while_travelling: ClassVar[bool] = True
    while_aboard: ClassVar[bool] = True

    def cost(self, field: Field, unit: Unit) -> int:
        return 1 if unit.role == "individual" else 2

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if not unit.panic:
            raise Refusal(f"{unit.name} is not in a panic. Pick another action.", self.rule)
        return self

    def preview(self, field: Field) -> Preview:
        return tested("Recovers", reaction(field, field.units[self.unit], "recover", 0, self.rule))

    def perform(self, umpire: Umpire) -> None:
        unit = umpire.game.units[self.unit]
        text = f"{unit.name} stayed in a panic."
        if umpire.test(unit.side, reaction(field_of(umpire.game), unit, "recover", 0, self.rule)):
            umpire.put(replace(unit, panic=unit.panic - 1))
            text = f"{unit.name} recovered from panic."
        elif umpire.unlogged[-1].value == 1 and unit.role == "individual":
            umpire.put(replace(unit, status="gone"))
            text = f"{unit.name} lost all nerve and was out of the fight."
        elif umpire.unlogged[-1].value == 1:
            text = f"{unit.name} stayed in a panic, and fell to {change_confidence(umpire, unit, -1).name.lower()}."
        umpire.log(
            text, "SG-IND-3" if unit.role == "individual" else self.rule, side=unit.side, marks=spot(unit.centre)
        )


class LaySmoke(UnitOrder, frozen=True, tag="lay_smoke"):
    """Three clouds across the line to `toward`, or straight ahead."""

    toward: Spot | None = None

    rule: ClassVar[str] = "SG-COV-10"
    title: ClassVar[str] = "Lay smoke"
    aimed_by: ClassVar[str | None] = "toward"

    def clouds(self, unit: Unit) -> list[Point]:
        heading = unit.facing if self.toward is None else bearing(unit.centre, self.toward)
        middle = moved(unit.centre, heading, SMOKE_THROW)
        return [rounded(moved(middle, heading + 90, 2 * SMOKE_RADIUS * side)) for side in (-1, 0, 1)]

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        if "smoke" not in unit.traits and not unit.vehicle:
            raise Refusal(f"{unit.name} has no smoke dischargers. Pick another action.", self.rule)
        if unit.suppression:
            raise Refusal("A suppressed unit cannot lay smoke. Remove its suppression first.", "SG-COV-11")
        return self

    def preview(self, field: Field) -> Preview:
        clouds = tuple((at, SMOKE_RADIUS) for at in self.clouds(field.units[self.unit]))
        return Preview(notes=(("Blocks sight until the end of the turn.", self.rule),), circles=clouds)

    def perform(self, umpire: Umpire) -> None:
        unit = umpire.game.units[self.unit]
        umpire.advance(smoke=(*umpire.game.progress.smoke, *self.clouds(unit)))
        umpire.log(f"{unit.name} laid smoke.", self.rule, "SG-COV-11", side=unit.side, marks=spot(self.clouds(unit)[1]))


ORDERS: tuple[type[Order], ...] = (GoInPosition, LeavePosition, Reorganise, RemoveSuppression, RemovePanic, LaySmoke)
