"""Loading and unloading (DS-TRN-1, DS-TRN-3)."""

from collections import Counter
from collections.abc import Iterator
from math import dist
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import Preview, Spot, Word
from app.engine.stored import stored
from app.engine.table.shapes import Path, Point, moved, rounded, towards
from app.engine.umpire import Step
from app.rules.dirtside import hooks
from app.rules.dirtside.drills import Elements
from app.rules.dirtside.field import CONTACT, SLACK, Field, field_for
from app.rules.dirtside.formation import ROOM
from app.rules.dirtside.going import Mover
from app.rules.dirtside.hidden import reveal
from app.rules.dirtside.movement import check_nerve, obeys, with_test_to_move
from app.rules.dirtside.objectives import take_objectives
from app.rules.dirtside.opportunity import Advance, in_place
from app.rules.dirtside.order import UnitOrder, change, names, own_element, tell
from app.rules.dirtside.state import Element, Umpire, Unit
from app.rules.dirtside.walking import set_off

BESIDE = 1.0
DOCK = "dock"
# From the rear of the carrier round to its front. The first few leave room to read the counters.
_DOORS = (150, 210, 90, 270, 30, 330, 180, 120, 240, 60, 300, 0)


def is_carrier(field: Field, element: Element) -> bool:
    return bool((design := field.design(element)) and (design.teams or design.carries))


def has_room(field: Field, carrier: Element, riders: list[Element]) -> bool:
    """A powered team takes the room of two, cavalry does not ride, and vehicles go by their size."""
    design = field.setup.designs[str(carrier.design)]
    teams = sum(1 + troops.powered for each in riders if (troops := field.troops(each)))
    sizes = sum(carried.size for each in riders if (carried := field.design(each)))
    return teams <= design.teams and sizes <= design.carries and not any(each.cavalry for each in riders)


def _why_too_slow(field: Field, element: Element, halves: int = 1) -> Refusal | None:
    mover = Mover(field, element)
    if halves * mover.half <= mover.unspent + SLACK:
        return None
    text = f"That costs {element.name} {halves * mover.half:g} factors, and it has {mover.unspent:.3g} left."
    return Refusal(text, "DS-TRN-1")


def _why_not_ashore(field: Field, carrier: Element, at: Point) -> Refusal | None:
    mobility = field.mobility(carrier)
    if field.mapless or not mobility or mobility.kind != "boat" or mobility.beaches:
        return None
    is_quay = any(kind.passage or kind.urban or DOCK in kind.traits for kind in field.terrain_at(at))
    if hooks.LANDING_PLACE(is_quay, field.game, at):
        return None
    return Refusal(f"{carrier.name} cannot beach. Bring it to a dock, a town or a road.", "DS-MOVE-4")


def _pay(umpire: Umpire, halves: Counter[str]) -> None:
    field = field_for(umpire)
    movers = (Mover(field, field.elements[key]) for key in halves)
    umpire.put(*(replace(m.element, spent=m.element.spent + halves[m.element.id] * m.half) for m in movers))


def _why_not_board(field: Field, rider: Element, carrier: Element, aboard: list[Element]) -> Refusal | None:
    if rider.status != "on_table" or rider.is_airborne or rider.immobilised or field.passengers(rider):
        return Refusal(f"{rider.name} is not standing empty and mobile on the ground, so it cannot board.", "DS-TRN-1")
    if carrier.status != "on_table" or carrier.id == rider.id or not is_carrier(field, carrier):
        return Refusal(f"{carrier.name} cannot carry {rider.name}. Pick a carrier on the table.", "DS-TRN-1")
    if field.apart(rider.at, carrier.at) > BESIDE + SLACK:
        return Refusal(f'{rider.name} must first move to within 1" of {carrier.name}.', "DS-TRN-3")
    if carrier.is_airborne:
        return Refusal(f"{carrier.name} must land before it can load.", "DS-TRN-1")
    if not has_room(field, carrier, [*aboard, rider]):
        return Refusal(f"{carrier.name} has no room for {rider.name}.", "DS-TRN-1")
    return _why_not_ashore(field, carrier, rider.at) or _why_too_slow(field, rider) or _why_too_slow(field, carrier)


def _walked_up(field: Field, rider: Element, carrier: Element) -> Element:
    """The passenger beside the carrier, if it has yet to move and can go straight there with half its move in hand."""
    if rider.status != "on_table" or rider.moved or rider.halted or field.apart(rider.at, carrier.at) <= BESIDE + SLACK:
        return rider
    mover, path = Mover(field, rider), (rider.at, rounded(towards(carrier.at, rider.at, BESIDE)))
    if dist(*path) > mover.allowance or (cost := mover.cost(path)) > mover.allowance - mover.half + SLACK:
        return rider
    is_open = mover.is_clear(path) and mover.can_stand(path[1])
    return replace(rider, at=path[1], spent=rider.spent + cost) if is_open else rider


class Load(UnitOrder, frozen=True, tag="load"):
    """`carriers` gives each passenger its carrier. With none listed, all that can board the nearest with room."""

    carriers: Annotated[dict[Word, Word], Meta(max_length=40)] = {}

    rule: ClassVar[str] = "DS-TRN-1"
    title: ClassVar[str] = "Load"
    is_move: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if any(is_carrier(field, each) for each in field.standing(unit)):
            yield cls(unit.id)

    def label(self, field: Field) -> str:
        return f"Load {names(field.elements[key] for key in self.carriers)}"

    def check(self, field: Field, unit: Unit) -> Self:
        seated: dict[str, str] = {}
        refusals = []
        for rider, carrier in self._pairs(field, unit):
            boarding = [field.elements[key] for key in seated if seated[key] == carrier.id]
            aboard = [*field.passengers(carrier), *boarding]
            refusal = _why_not_board(field, _walked_up(field, rider, carrier), carrier, aboard)
            if not refusal and (carrier.id in seated or rider.id in seated.values()):
                refusal = Refusal("A carrier cannot load and be loaded. Leave one out.", self.rule)
            if refusal:
                refusals.append(refusal)
            else:
                seated.setdefault(rider.id, carrier.id)
        if not seated or (self.carriers and refusals):
            text = f"{unit.name} needs a carrier and a passenger on the table. Regroup it with a unit that has them."
            raise next(iter(refusals), Refusal(text, self.rule))
        order = replace(self, carriers=dict(sorted(seated.items())))
        check_nerve(field, unit, order._paths(field))
        return order

    def _paths(self, field: Field) -> dict[str, Path]:
        walked = (_walked_up(field, field.elements[key], field.elements[to]) for key, to in self.carriers.items())
        return {each.id: (each.at,) for each in walked if each.at != field.elements[each.id].at}

    def _pairs(self, field: Field, unit: Unit) -> list[tuple[Element, Element]]:
        if self.carriers:
            own = {key: own_element(field, unit, key, self.rule) for pair in self.carriers.items() for key in pair}
            return [(own[rider], own[carrier]) for rider, carrier in self.carriers.items()]
        standing = field.standing(unit)
        carriers = [each for each in standing if is_carrier(field, each)]
        pairs = [(a, b) for b in carriers for a in standing if a is not b and has_room(field, b, [a])]
        return sorted(pairs, key=lambda pair: field.apart(pair[0].at, pair[1].at))

    def preview(self, field: Field) -> Preview:
        note = ("Costs the carriers and the passengers half their factors.", self.rule)
        return with_test_to_move(field, self.unit, Preview(notes=(note,)), self._paths(field))

    def perform(self, umpire: Umpire) -> None:
        if obeys(umpire, self.unit, paths := self._paths(field_for(umpire))):
            umpire.then(Advance(self.unit, set_off(umpire, paths), verb="boarding"), Board(self.carriers))


@stored("dirtside.board")
class Board(Step, frozen=True):
    """Those that fire has not stopped on the way."""

    carriers: dict[str, str]

    def run(self, umpire: Umpire) -> None:
        for key in dict.fromkeys(self.carriers.values()):
            field = field_for(umpire)
            carrier, bound = field.elements[key], (field.elements[k] for k, to in self.carriers.items() if to == key)
            riders = [each for each in bound if not _why_not_board(field, each, carrier, [])]
            if not riders or field.units[carrier.unit].panicked:
                continue
            _pay(umpire, Counter([key, *(each.id for each in riders)]))
            if any(each.seen_by != carrier.seen_by for each in riders):
                reveal(umpire, [key, *(each.id for each in riders)], "by loading")
            aboard = {"status": "aboard", "carrier": key, "at": carrier.at, "dug_in": False, "posture": None}
            change(umpire, *(each.id for each in riders), **aboard, sensors_on=False)
            carrier = field_for(umpire).elements[key]
            tell(umpire, carrier, f"{names(riders)} boarded {carrier.name}.", "DS-TRN-1", "DS-TRN-3")


def _halves(field: Field, riders: list[Element]) -> Counter[str]:
    """The half moves that unloading costs each. A hovering VTOL pays for every team, and a stranded carrier nothing."""
    carriers = [field.elements[str(each.carrier)] for each in riders]
    halves = Counter(each.id for each in carriers if each.is_airborne)
    halves.update({each.id: 1 for each in (*riders, *carriers) if not (each.is_airborne or each.immobilised)})
    return halves


def _why_not_step_down(field: Field, rider: Element, at: Point, taken: list[Point]) -> Refusal | None:
    carrier = field.elements[str(rider.carrier)]
    if dist(at, carrier.at) > BESIDE + SLACK:
        return Refusal(f'Put {rider.name} within 1" of {carrier.name}.', "DS-TRN-3")
    if not Mover(field, rider).can_stand(at):
        return Refusal(f"{rider.name} cannot stand there. Unload it on ground that it can cross.", "DS-TRN-3")
    is_crowded = any(dist(at, each) < ROOM for each in (*taken, *(each.at for each in field.on_table)))
    if is_crowded or any(dist(at, each.at) < CONTACT for each in field.targets(rider.side)):
        return Refusal(f'Put {rider.name} 0.25" from its friends and 0.5" from the enemy.', "DS-GEN-2")
    return _why_not_ashore(field, carrier, at)


class Unload(UnitOrder, frozen=True, tag="unload"):
    """The passengers listed, or all that can. Those without one of `places` get out at the rear."""

    elements: Elements = ()
    places: Annotated[dict[Word, Spot], Meta(max_length=40)] = {}

    rule: ClassVar[str] = "DS-TRN-1"
    title: ClassVar[str] = "Unload"
    is_move: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if any(each.status == "aboard" for each in field.roster(unit)):
            yield cls(unit.id)

    def label(self, field: Field) -> str:
        riders = [field.elements[key] for key in self.elements]
        verb = "Drop" if any(field.elements[str(each.carrier)].is_airborne for each in riders) else "Unload"
        return f"{verb} {names(riders) if len(riders) < 3 else f'{len(riders)} passengers'}"

    def check(self, field: Field, unit: Unit) -> Self:
        listed = [own_element(field, unit, key, self.rule) for key in dict.fromkeys((*self.elements, *self.places))]
        places: dict[str, Point] = {}
        refusals = []
        for rider in listed or [each for each in field.members(unit) if each.status == "aboard"]:
            try:
                places[rider.id] = self._place(field, rider, places)
            except Refusal as refusal:
                refusals.append(refusal)
        if not places or (listed and refusals):
            raise next(iter(refusals), Refusal(f"{unit.name} has nobody aboard a carrier.", self.rule))
        return replace(self, elements=tuple(places), places=places)

    def _place(self, field: Field, rider: Element, placed: dict[str, Point]) -> Point:
        carrier = field.elements.get(rider.carrier or "")
        if rider.status != "aboard" or not carrier or carrier.status != "on_table":
            raise Refusal(f"{rider.name} is not aboard a carrier on the table.", self.rule)
        if carrier.mode == "high" or (carrier.is_airborne and rider.design):
            raise Refusal(f"{carrier.name} must land to unload, or hover in low mode to drop a team.", self.rule)
        halves = _halves(field, [rider, *(field.elements[key] for key in placed)])
        if refusal := _why_too_slow(field, rider, halves[rider.id]) or _why_too_slow(
            field, carrier, halves[carrier.id]
        ):
            raise refusal
        if field.mapless:
            return rider.at
        doors = (moved(carrier.at, carrier.facing + turn, BESIDE - 0.05) for turn in _DOORS)
        refusals = []
        for at in map(rounded, [self.places[rider.id]] if rider.id in self.places else doors):
            if not (refusal := _why_not_step_down(field, rider, at, list(placed.values()))):
                return at
            refusals.append(refusal)
        raise max(refusals, key=lambda each: each.rule == "DS-MOVE-4")

    def preview(self, field: Field) -> Preview:
        note = ("Costs the carriers and the passengers half their factors.", self.rule)
        circles = tuple((at, ROOM) for at in self.places.values())
        return with_test_to_move(field, self.unit, Preview(notes=(note,), circles=circles))

    def perform(self, umpire: Umpire) -> None:
        if not obeys(umpire, self.unit, {}):
            return
        field = field_for(umpire)
        riders = [field.elements[key] for key in self.places]
        _pay(umpire, _halves(field, riders))
        for carrier in (field.elements[str(key)] for key in dict.fromkeys(each.carrier for each in riders)):
            own = [each for each in riders if each.carrier == carrier.id]
            for each in own:
                change(umpire, each.id, status="on_table", carrier=None, at=self.places[each.id], facing=carrier.facing)
            verb = "dropped from" if carrier.is_airborne else "got out of"
            tell(umpire, carrier, f"{names(own)} {verb} {carrier.name}.", self.rule, "DS-TRN-3")
        for rider in riders:
            take_objectives(umpire, field_for(umpire).elements[rider.id], (rider.at, self.places[rider.id]))
        umpire.then(Advance(self.unit, in_place(umpire, self.places), verb="unloading"))
