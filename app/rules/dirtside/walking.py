"""Carrying out moves, element by element, as far as the next thing that stops one."""

from math import dist, inf

from msgspec.structs import replace

from app.engine.orders import along
from app.engine.state import PUBLIC, Record
from app.engine.stored import stored
from app.engine.table.shapes import Path, bearing, between, length, paces, point_along, rounded
from app.engine.umpire import Step
from app.rules.dirtside import hooks, obeying
from app.rules.dirtside.apfc import belts_met
from app.rules.dirtside.field import FACE_DOWN, IN_COVER, SLACK, Field, field_for
from app.rules.dirtside.going import Mover, pace_of
from app.rules.dirtside.hidden import DUG_IN, SPOT_EVERY, reveal_the_seen
from app.rules.dirtside.hooks import Encounter, Walked
from app.rules.dirtside.mines.entering import mine_encounters
from app.rules.dirtside.objectives import take_objectives
from app.rules.dirtside.order import change, names, tell
from app.rules.dirtside.state import Element, Gait, Umpire

POSITION_RADIUS = 3.0
LEAST_FALL_BACK = 2.0
_VERBS = {
    "normal": "moved",
    "travel": "travelled",
    "run": "ran",
    "evade": "evaded for",
    "charge": "charged",
    "fall_back": "fell back",
    "occupy": "pressed on",
}


class Leg(Record, frozen=True):
    """One element's whole move. The path starts where it stood, when it had spent `spent` of its factors."""

    element: str
    path: Path
    spent: float = 0
    facing: float | None = None
    # By the referee, whatever it costs.
    allowed: bool = False
    # On a real table: the most that it spends, if not all that it has.
    factors: float | None = None


def set_off(umpire: Umpire, paths: dict[str, Path], facings: dict[str, float] | None = None) -> tuple[Leg, ...]:
    """Mark elements as moving, to these waypoints or only to a new facing, and give their legs."""
    field, facings = field_for(umpire), facings or {}
    elements = [field.elements[key] for key in sorted(paths | facings)]
    change(umpire, *(each.id for each in elements), moved=True, travelled=0, halted=False)
    return tuple(
        Leg(each.id, (each.at, *paths.get(each.id, ())), each.spent, facings.get(each.id), umpire.allowed)
        for each in elements
    )


def stepped(element: Element, path: Path, inches: float) -> Element:
    """The element that far along its path. Moving ends a posture, a puff and the use of a position."""
    part = between(path, 0, inches)
    if length(part) <= element.travelled + SLACK:
        return element
    facing = round(bearing(*part[-2:]), 1) if dist(*part[-2:]) > SLACK else element.facing
    at = rounded(part[-1])
    return replace(element, at=at, facing=facing, travelled=round(length(part), 3), posture=None, dug_in=False, puff=0)


def settled(field: Field, element: Element, leg: Leg) -> Element:
    """The element at the end of its leg, turned as ordered and in any position that it has reached."""
    if leg.facing not in (None, element.facing):
        # Turning is moving.
        element = replace(element, facing=leg.facing, posture=None, puff=0)
    return replace(element, dug_in=element.dug_in or takes_position(field, element))


def encounters(field: Field, walked: Walked) -> tuple[Encounter, ...]:
    mines = mine_encounters(field, walked.element, walked.path)
    return hooks.ENCOUNTERS((*belts_met(field, walked), *mines), field.game, walked)


def can_go_on(field: Field, element: Element, gait: Gait = "normal") -> bool:
    stopped = element.immobilised or element.halted or (field.units[element.unit].panicked and gait != "fall_back")
    return element.status == "on_table" and not stopped


@stored("dirtside.walk")
class Walk(Step, frozen=True):
    """`until` stops the last leg that far along, and `while_unseen` stops each where its element is revealed."""

    legs: tuple[Leg, ...]
    gait: Gait = "normal"
    until: float | None = None
    while_unseen: bool = False

    def run(self, umpire: Umpire) -> None:
        if umpire.whole.setup.mapless:
            self._by_hand(umpire)
            return
        trodden: list[Walked] = []
        rules: list[str] = []
        house: dict[str, tuple[str, ...]] = {}
        onward: list[Step] = []
        for number, leg in enumerate(self.legs):
            field = field_for(umpire)
            if not can_go_on(field, element := field.elements[leg.element], self.gait):
                continue
            if self.while_unseen and element.seen_by == PUBLIC:
                continue
            # Costed afresh from its start, since it may have been damaged or the ground changed.
            mover = Mover(field, replace(element, at=leg.path[0], spent=leg.spent), self.gait)
            path = leg.path if leg.allowed or mover.affords(leg.path) else mover.cut(leg.path, past_enemies=True)
            end = min(length(path), self.until if self.until is not None and leg is self.legs[-1] else inf)
            ahead = Walked(element, between(path, element.travelled, max(end, element.travelled)))
            found = encounters(field, ahead) if end > element.travelled + SLACK else ()
            first = min((e for e in found if e.key not in element.met), key=lambda e: e.inches, default=None)
            end = element.travelled + first.inches if first else end
            arrived = self._advance(umpire, mover, leg, element, path, end, stops=bool(first))
            if arrived.at != element.at or arrived.facing != element.facing:
                trodden.append(Walked(arrived, between(path, element.travelled, end)))
                house[element.id] = obeying.cited(mover.pace.house)
                rules += [
                    *mover.pace.rules,
                    *(rule for _, each in mover.stretches(trodden[-1].path) for rule in each.rules),
                ]
            if first:
                change(umpire, element.id, met=(*element.met, first.key))
                onward = [first.step, replace(self, legs=self.legs[number:])]
                break
        self._report(umpire, trodden, rules, house)
        for walked in trodden:
            _pass_along(umpire, walked)
        umpire.then(*onward)

    def _by_hand(self, umpire: Umpire) -> None:
        """The players move the models, and declare whatever they meet on the way."""
        field, gone = field_for(umpire), dict[tuple[str, float], list[Element]]()
        for leg in self.legs:
            element = field.elements[leg.element]
            if len(leg.path) == 1 or element.travelled or not can_go_on(field, element, self.gait):
                continue
            mover = Mover(field, element, self.gait)
            most = mover.allowance if leg.factors is None else min(leg.factors, mover.allowance)
            most = {"fall_back": max(LEAST_FALL_BACK, mover.half), "occupy": 0}.get(self.gait, most)
            spent = round(element.spent + most, 2)
            umpire.put(replace(element, spent=spent, travelled=1, posture=None, dug_in=False, puff=0))
            umpire.lift(f"{IN_COVER}:{element.unit}")
            if (fired := field_for(umpire).units[element.unit].fired) and element.id in fired.places:
                places = {key: at for key, at in fired.places.items() if key != element.id}
                change(umpire, element.unit, fired=replace(fired, places=places))
            gone.setdefault((element.seen_by, round(most, 1)), []).append(element)
        for (_, most), elements in gone.items():
            unit = field.units[elements[0].unit]
            is_all = len(elements) == len(field.standing(unit)) and elements[0].seen_by == unit.seen_by
            far = {"fall_back": f' {most:g}"', "occupy": ""}.get(self.gait, f" up to {most:g} movement factors")
            rules = ["DS-CA-1"] if self.gait in ("charge", "fall_back", "occupy") else ["DS-MOVE-1", "DS-MOVE-2"]
            rules += [rule for each in elements for rule in obeying.cited(pace_of(field, each).house)]
            tell(umpire, elements[0], f"{unit.name if is_all else names(elements)} {_VERBS[self.gait]}{far}.", *rules)

    def _advance(
        self, umpire: Umpire, mover: Mover, leg: Leg, element: Element, path: Path, end: float, stops: bool
    ) -> Element:
        field, arrived = field_for(umpire), stepped(element, path, end)
        if arrived is not element:
            arrived = replace(
                arrived, spent=round(leg.spent + min(mover.allowance, mover.cost(between(path, 0, end))), 2)
            )
        if not stops and end >= length(path) - SLACK:
            arrived = settled(field, arrived, leg)
        umpire.put(arrived, *(replace(each, at=arrived.at) for each in field.passengers(element)))
        return arrived

    def _report(
        self, umpire: Umpire, trodden: list[Walked], rules: list[str], house: dict[str, tuple[str, ...]]
    ) -> None:
        """One entry for those that everyone sees, and one for the rest."""
        field = field_for(umpire)
        for audience in dict.fromkeys(each.element.seen_by for each in trodden):
            walks = [each for each in trodden if each.element.seen_by == audience]
            unit, elements = field.units[walks[0].element.unit], [each.element for each in walks]
            seen = [each for each in field.standing(unit) if each.seen_by == audience]
            who = unit.name if len(elements) == len(seen) and audience == unit.seen_by else names(elements)
            inches = max(length(each.path) for each in walks)
            text = f'{who} {_VERBS[self.gait]} {inches:.1f}".' if inches > SLACK else f"{who} turned."
            cited = ["DS-MOVE-1", "DS-MOVE-2", "DS-MOVE-3", "DS-MOVE-5"] if inches > SLACK else ["DS-MOVE-6"]
            cited = ["DS-CA-1", "DS-CA-3"] if self.gait in ("charge", "fall_back", "occupy") else cited
            cited += ["DS-MOVE-7", "DS-MOVE-8"] * (self.gait == "evade")
            cited += ["DS-LOS-6", "DS-LOS-7"] * any(each.dug_in for each in elements)
            marks = [
                mark for each in walks for mark in along("retreat" if self.gait == "fall_back" else "move", *each.path)
            ]
            cited += [rule for each in elements for rule in house[each.id]]
            alike = len({each.element.seen_by for each in trodden}) == 1
            tell(umpire, elements[0], text, *cited, *rules * alike, marks=marks)


def takes_position(field: Field, element: Element) -> bool:
    """DS-LOS-7: it stands in a dug-in position that serves no other unit."""
    positions = (at for _, at in field.markers(DUG_IN) if dist(at, element.at) <= POSITION_RADIUS + SLACK)
    return not (element.is_airborne or field.mapless) and any(
        not any(each.dug_in and each.unit != element.unit for each in field.near(at, POSITION_RADIUS))
        for at in positions
    )


def _pass_along(umpire: Umpire, walked: Walked) -> None:
    """What a stretch brings about that does not stop it."""
    element, path = walked.element, walked.path
    if field_for(umpire).markers(FACE_DOWN):
        places = (rounded(point_along(path, inches)) for inches in paces(path, SPOT_EVERY))
        reveal_the_seen(umpire, [replace(element, at=at) for at in places])
    take_objectives(umpire, element, path)
    umpire.then(*hooks.AFTER_WALK((), field_for(umpire).game, walked))
