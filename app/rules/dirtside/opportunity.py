"""Opportunity fire (DS-OPP-1, DS-OPP-2).

The enemy is shown the whole of a unit's move at once, and picks the element and the point at which to interrupt it.
After a shot it is asked again about the elements that have yet to move.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.orders import Order, Preview, Word, read_order
from app.engine.questions import Question
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.table.shapes import between, length, paces
from app.engine.umpire import Step
from app.rules.dirtside import hooks, limits
from app.rules.dirtside.counts import unspent
from app.rules.dirtside.field import FACE_DOWN, SLACK, Field, field_for, field_of
from app.rules.dirtside.fire import Fire
from app.rules.dirtside.going import Mover
from app.rules.dirtside.gunnery import Shot, aims_at, firers, shared_out, shot_of
from app.rules.dirtside.hidden import SPOT_EVERY, recount, reveal
from app.rules.dirtside.mines.entering import MinesUnderfoot
from app.rules.dirtside.order import change, tell
from app.rules.dirtside.smoke import thin_puffs
from app.rules.dirtside.state import Battle, Element, Gait, Umpire, Unit
from app.rules.dirtside.volley import Volley
from app.rules.dirtside.walking import Leg, Walk, can_go_on, settled, stepped

# The umpire looks for a shot this often along a path, and at each corner. A player can pick any point.
LOOK_EVERY = 3.0


class HoldFire(Order, frozen=True, tag="hold_fire"):
    rule: ClassVar[str] = "DS-OPP-1"
    title: ClassVar[str] = "Hold fire"


class OpportunityFire(Fire, frozen=True, tag="opportunity_fire"):
    """A volley when the `mover` element is that many `inches` along its path. By default, when the move ends."""

    mover: Word = ""
    inches: Annotated[float, Meta(ge=0, le=1000)] | None = None

    rule: ClassVar[str] = "DS-OPP-1"
    title: ClassVar[str] = "Opportunity fire"

    def label(self, field: Field) -> str:
        return f"{field.units[self.unit].name} fires at {field.units[self.target].name}"

    def preview(self, field: Field) -> Preview:
        """`field` is that of the moment: see `Opportunity.moment`."""
        found = super().preview(field)
        note = (f"This is the activation of {field.units[self.unit].name} for this turn.", self.rule)
        return Preview(found.chances, notes=(*found.notes, note))


def free_units(field: Field, side: str) -> list[Unit]:
    return [unit for unit in field.army(side) if not (unit.activated or unit.evading or limits.duty_of(field, unit))]


@stored("dirtside.opportunity")
class Opportunity(Question[Order], frozen=True):
    """`moving` is the unit, `legs` the moves that everyone can see, and `verb` what it is doing."""

    moving: str
    legs: tuple[Leg, ...]
    verb: str = "moving"

    @property
    def task(self) -> str:
        return "decide on opportunity fire"

    def prompt(self, view: Battle) -> str:
        return f"{view.units[self.moving].name} is {self.verb}. Spend a unit's activation to fire at it?"

    def read(self, view: Battle, posted: object) -> Order:
        kinds: list[type[Order]] = [HoldFire, OpportunityFire]
        return self.check(view, read_order(posted, kinds))

    def placed(self, field: Field, mover: str, inches: float) -> list[Element]:
        """The moving unit's elements in the open, when that one is so far along."""
        places = {each.id: each for each in field.standing(field.units[self.moving]) if each.seen_by == PUBLIC}
        for leg in self.legs:
            gone = inches if leg.element == mover else length(leg.path)
            element = stepped(places[leg.element], leg.path, gone)
            places[leg.element] = settled(field, element, leg) if gone >= length(leg.path) - SLACK else element
            if leg.element == mover:
                break
        return list(places.values())

    def moment(self, view: Battle, order: OpportunityFire) -> Field:
        """The table as it will stand for a checked order."""
        field = field_of(view)
        return field.supposing(self.placed(field, order.mover, order.inches or 0))

    def check(self, view: Battle, action: Order) -> Order:
        if not isinstance(action, OpportunityFire):
            return action
        free = {unit.id: unit for unit in free_units(field_of(view), self.side)}
        if action.unit not in free:
            text = (
                f"Opportunity fire is for a unit that is yet to activate and free to fire: {listing(free) or 'none'}."
            )
            raise Refusal(text, "DS-OPP-1")
        lengths = {leg.element: round(length(leg.path), 2) for leg in self.legs}
        mover = action.mover or self.legs[-1].element
        if mover not in lengths or (action.inches or 0) > lengths[mover] + SLACK:
            raise Refusal(f"Pick a point on the path of {listing(lengths)}.", "DS-OPP-2")
        inches = lengths[mover] if action.inches is None else action.inches
        order = replace(action, mover=mover, inches=inches, target=action.target or self.moving, fast=False)
        field = self.moment(view, order)
        order = limits.check_order(field, free[order.unit], order, None)
        if any(field.elements[shot.target].unit != self.moving for shot in order.shots):
            raise Refusal(f"Opportunity fire is at {view.units[self.moving].name} alone.", "DS-OPP-1")
        return order

    def sightings(self, field: Field, every: float = LOOK_EVERY) -> Iterator[tuple[Element, float]]:
        """Each moving element at points of its path: first where they all end, which shows the most of them."""
        for leg in reversed(self.legs):
            yield stepped(field.elements[leg.element], leg.path, 1000), round(length(leg.path), 2)
        for leg in reversed(self.legs):
            corners = (round(length(leg.path[:count]), 2) for count in range(1, len(leg.path)))
            for inches in sorted({*corners, *paces(leg.path, every)[:-1]}):
                yield stepped(field.elements[leg.element], leg.path, inches), inches

    def chances(self, field: Field) -> Iterator[tuple[Unit, tuple[str, float]]]:
        """Each unit that has a shot, with the element and the point at which it is first offered."""
        free = free_units(field, self.side)
        sightings = list(self.sightings(field)) if free else []
        return ((unit, chance) for unit in free if (chance := self._first_chance(field, unit, sightings)))

    def _first_chance(
        self, field: Field, unit: Unit, sightings: list[tuple[Element, float]]
    ) -> tuple[str, float] | None:
        able = firers(field, unit)
        for target, inches in sightings:
            if any(any(aims_at(field, firer, [target])) for firer in able):
                is_end = inches >= round(length(next(leg.path for leg in self.legs if leg.element == target.id)), 2)
                last = self.legs[-1]
                return (last.element, round(length(last.path), 2)) if is_end else (target.id, inches)
        return None

    def shots(self, view: Battle) -> Iterator[OpportunityFire]:
        """One for each unit that has any."""
        field = field_of(view)
        for unit, chance in self.chances(field):
            aims = shared_out(field, firers(field, unit), self.placed(field, *chance))
            shots = tuple(shot_of(field, aim) for aim in aims)
            yield OpportunityFire(unit.id, self.moving, shots, mover=chance[0], inches=chance[1])

    def watchers(self, view: Battle) -> Iterator[str]:
        """Who could fire, as far as the open table shows. Any face-down marker in sight of the move counts."""
        field = field_of(view)
        yield from (unit.id for unit, _ in self.chances(field))
        markers = field.markers(FACE_DOWN) if self.side == field.setup.defender else []
        sightings = list(self.sightings(field, SPOT_EVERY)) if markers else []
        for marker, at in markers:
            if any(field.sees_point(target, at) for target, _ in sightings):
                yield marker.id

    def candidates(self, view: Battle) -> Iterator[Order]:
        yield HoldFire()
        yield from self.shots(view)

    def only_answer(self, view: Battle) -> None:
        """To skip the question when no hidden unit has a shot would say so."""

    def fallback(self, view: Battle) -> Order:
        return HoldFire()


def in_place(umpire: Umpire, element_ids: Iterable[str]) -> tuple[Leg, ...]:
    """Legs for elements that draw opportunity fire where they stand."""
    elements = field_for(umpire).elements
    return tuple(Leg(key, (elements[key].at,), elements[key].spent) for key in element_ids)


@stored("dirtside.advance")
class Advance(Step, frozen=True):
    """A unit's moves, open to opportunity fire on the way. A leg of one point is an element that stays."""

    unit: str
    legs: tuple[Leg, ...]
    gait: Gait = "normal"
    verb: str = "moving"
    announced: bool = False

    def run(self, umpire: Umpire) -> None:
        whole = field_for(umpire)
        legs = [leg for leg in self.legs if whole.elements[leg.element].status == "on_table"]
        legs = [leg for leg in legs if len(leg.path) == 1 or can_go_on(whole, whole.elements[leg.element])]
        if unseen := tuple(leg for leg in legs if whole.elements[leg.element].seen_by != PUBLIC):
            rest = tuple(leg for leg in legs if leg not in unseen)
            umpire.then(Walk(unseen, self.gait, while_unseen=True), Surfaced(replace(self, legs=rest), unseen))
        elif legs:
            self._offer(umpire, whole.units[self.unit], tuple(legs))

    def _offer(self, umpire: Umpire, unit: Unit, legs: tuple[Leg, ...]) -> None:
        side, progress = umpire.game.setup.opponent(unit.side), umpire.game.progress
        question = Opportunity(side, unit.id, legs, self.verb)
        # Any unit that has yet to activate could have an unseen element with a shot.
        lurking = progress.unseen and side in progress.hidden and unspent(field_of(umpire.game), side)
        if not self.announced:
            if lurking or any(question.watchers(umpire.game)):
                tell(umpire, unit, f"{unit.name} risked opportunity fire by {self.verb}.", "DS-OPP-2")
                umpire.then(replace(self, announced=True))
            else:
                umpire.then(Walk(legs, self.gait))
            return
        order = umpire.ask(question)
        if not isinstance(order, OpportunityFire):
            umpire.then(Walk(legs, self.gait))
            return
        split = next(number for number, leg in enumerate(legs) if leg.element == order.mover)
        # Those who stay where they are can be fired at again by another unit.
        later = legs[split + 1 :] if len(legs[split].path) > 1 else legs
        umpire.then(
            Walk(legs[: split + 1], self.gait, until=order.inches),
            Interrupt(order.unit, order.shots),
            Walk(legs[split : split + 1], self.gait),
            replace(self, legs=later, announced=False),
        )


@stored("dirtside.surfaced")
class Surfaced(Step, frozen=True):
    """An element that set off unseen and was found makes the rest of its move in the open, as a leg of its own."""

    advance: Advance
    unseen: tuple[Leg, ...]

    def run(self, umpire: Umpire) -> None:
        field, legs = field_for(umpire), list(self.advance.legs)
        for leg in self.unseen:
            if (element := field.elements[leg.element]).seen_by != PUBLIC:
                continue
            goes_on = can_go_on(field, element) and length(leg.path) > element.travelled + SLACK
            ahead = between(leg.path, element.travelled, length(leg.path))[1:] if goes_on else ()
            path, spent = (element.at, *ahead), element.spent
            if goes_on:
                # Rounding each part up must not make the two cost more than the whole.
                whole = Mover(field, replace(element, at=leg.path[0], spent=leg.spent), self.advance.gait)
                spent = max(0, min(spent, leg.spent + whole.cost(leg.path) - whole.cost(path)))
            change(umpire, element.id, travelled=0)
            legs.append(Leg(element.id, path, spent, leg.facing if can_go_on(field, element) else None))
        umpire.then(replace(self.advance, legs=tuple(legs)))


@stored("dirtside.interrupt")
class Interrupt(Step, frozen=True):
    unit: str
    shots: tuple[Shot, ...]

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        live = (shot for shot in self.shots if all(field.elements[key].is_live for key in (shot.element, shot.target)))
        if not (shots := tuple(live)):
            return
        reveal(umpire, (shot.element for shot in shots), "by opening fire")
        change(umpire, self.unit, activated=True, advanced=False)
        recount(umpire)
        unit, target = field.units[self.unit], field.units[field.elements[shots[0].target].unit]
        umpire.log(f"{unit.name} took opportunity fire at {target.name}.", "DS-OPP-1", "DS-OPP-2", side=unit.side)
        order = OpportunityFire(unit.id, target.id, shots)
        mines = [MinesUnderfoot(unit.id, order.actors())] * bool(field.progress.minefields)
        umpire.then(Volley(unit.id, shots), StandDown(unit.id), *mines)
        umpire.then(*hooks.AFTER_ORDER((), field_for(umpire).game, order))


@stored("dirtside.stand_down")
class StandDown(Step, frozen=True):
    """Opportunity fire was the unit's activation, and this is the end of it (DS-TURN-6, DS-SMK-2)."""

    unit: str

    def run(self, umpire: Umpire) -> None:
        if field_for(umpire).units[self.unit].activated:
            change(umpire, self.unit, under_fire=False)
            thin_puffs(umpire, self.unit)
