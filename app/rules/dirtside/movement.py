"""The order to move (DS-MOVE), with the tests and limits that fire and confidence put on it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace as altered
from math import dist, inf
from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from app.engine.dice import Check, Modifier
from app.engine.errors import Refusal
from app.engine.odds import chance
from app.engine.orders import Preview, Waypoints, Word
from app.engine.table.shapes import Path, length, mean, moved, rounded
from app.rules.dirtside import formation, obeying
from app.rules.dirtside.confidence import reaction
from app.rules.dirtside.field import SLACK, Field, field_for, field_of, so_far
from app.rules.dirtside.formation import ROOM, Shape
from app.rules.dirtside.going import Mover
from app.rules.dirtside.limits import why_forbidden
from app.rules.dirtside.mines.entering import warnings
from app.rules.dirtside.objectives import passed_over
from app.rules.dirtside.opportunity import Advance
from app.rules.dirtside.order import UnitOrder, amend, change, own_element, tell
from app.rules.dirtside.state import Bearing, Confidence, Element, Gait, Umpire, Unit
from app.rules.dirtside.walking import set_off

EVASION_SHARE = 0.75
_TITLES = {"normal": "Move", "travel": "Travel", "run": "Run", "evade": "Evade"}


def movers_of(field: Field, unit: Unit, gait: Gait = "normal", group: str = "all") -> list[Mover]:
    """Its elements that can still move in this activation."""
    free = (each for each in field.standing(unit) if not (each.moved or each.halted))
    wanted = (each for each in free if group == "all" or bool(each.design) == (group == "vehicles"))
    return [mover for each in wanted if (mover := Mover(field, each, gait)).allowance > 0]


def arrivals(field: Field, unit: Unit, paths: Mapping[str, Path]) -> list[Element]:
    """Its elements on the table, at the ends of those waypoints."""
    standing = field.standing(unit)
    return [replace(each, at=paths[each.id][-1], dug_in=False) if paths.get(each.id) else each for each in standing]


def advances(field: Field, unit: Unit, paths: Mapping[str, Path]) -> bool:
    """DS-CONF-4: it ends nearer to the closest known enemy."""
    before, after = ([each.at for each in arrivals(field, unit, given)] for given in ({}, paths))
    return field.to_nearest_enemy(unit.side, *after) < field.to_nearest_enemy(unit.side, *before) - SLACK


def check_paths(field: Field, unit: Unit, gait: Gait, paths: Mapping[str, Path]) -> None:
    """The ground, the factors, the spacing and the unit's integrity. Each path is without its starting point."""
    for key, waypoints in paths.items():
        element = check_free_to_move(field, unit, key)
        if field.mapless:
            continue
        mover, path = Mover(field, element, gait), (element.at, *waypoints)
        if not mover.is_clear(path):
            raise Refusal(
                f'{element.name} would leave the table or pass within 0.5" of an enemy. Go round.', "DS-GEN-2"
            )
        if (cost := mover.cost(path)) == inf or not mover.can_stand(path[-1]):
            rules = [rule for _, footing in mover.stretches(path) if footing.going == "X" for rule in footing.rules]
            text = f"{element.name} cannot cross that ground. Go round by a waypoint, or stop short."
            raise Refusal(text, next(iter(rules), "DS-MOVE-3"))
        if not mover.affords(path):
            text = f"That path costs {element.name} {cost:.3g} of its {mover.allowance:.3g} factors. Shorten it."
            raise Refusal(text, "DS-FIRE-8" if element.held_to_half else next(iter(mover.pace.rules), "DS-MOVE-2"))
    ends = {key: waypoints[-1] for key, waypoints in paths.items() if not field.mapless}
    for key, at in ends.items():
        if any(each.id != key and dist(ends.get(each.id, each.at), at) < ROOM for each in field.on_table):
            raise Refusal(f'{field.elements[key].name} would end within 0.25" of another. Move it aside.', "DS-GEN-2")
    for group in formation.groups(field.standing(unit)):
        if any(each.id in ends for each in group) and not formation.keeps_together(group, ends):
            link = formation.VEHICLE_LINK if group[0].design else formation.FOOT_LINK
            raise Refusal(f'That scatters {unit.name}. Keep it in a chain with gaps of {link:g}" at most.', "DS-UNIT-5")


def check_free_to_move(field: Field, unit: Unit, element_id: str) -> Element:
    element = own_element(field, unit, element_id, "DS-TURN-6")
    if element.status != "on_table":
        raise Refusal(f"{element.name} is not standing on the table, so it does not move by itself.", "DS-TRN-1")
    if element.immobilised:
        raise Refusal(f"{element.name} is immobilised, and cannot move or turn.", "DS-DMG-6")
    if element.moved or element.halted:
        raise Refusal(f"{element.name} has made its move in this activation.", "DS-TURN-7")
    return element


def check_nerve(field: Field, unit: Unit, paths: Mapping[str, Path], advancing: bool = False) -> None:
    """Whether it may advance at all. On a real table its player says whether it is `advancing`."""
    is_stunned = field.progress.leaderless.get(unit.side) == field.progress.turn and not unit.advanced
    if (unit.confidence <= Confidence.BROKEN or is_stunned) and (advancing or advances(field, unit, paths)):
        why, rule = ("has lost its command", "DS-CONF-7") if is_stunned else ("is broken", "DS-CONF-3")
        raise Refusal(f"{unit.name} {why}, and will not advance. End no nearer to the enemy.", rule)
    for goal in (each for each in field.progress.objectives if each.id == so_far(unit).towards and paths):
        before, after = (mean([each.at for each in arrivals(field, unit, given)]) for given in ({}, paths))
        if dist(after, goal.at) > dist(before, goal.at) + SLACK:
            raise Refusal(f"{unit.name} is following through. End no further from {goal.name}.", "DS-CA-2")


def test_to_move(field: Field, unit: Unit, paths: Mapping[str, Path], bold: bool = False) -> Check | None:
    """DS-CONF-2, DS-CONF-4: one reaction test, at the highest threat, covers all its moves.

    `bold` is a player's word that it advances or leaves cover.
    """
    if so_far(unit).obeyed:
        return None
    standing, threats = field.standing(unit), []
    if unit.under_fire:
        threats.append(Modifier(int(any(each.troops for each in standing)), "under fire", "DS-CONF-2"))
    if unit.confidence == Confidence.SHAKEN and field.is_infantry(unit):
        leaves_cover = field.in_cover(standing) and not field.in_cover(arrivals(field, unit, paths))
        if bold or leaves_cover or advances(field, unit, paths):
            threats.append(Modifier(1, "shaken", "DS-CONF-3"))
    return reaction(field, unit, "move", max(threats, key=lambda threat: threat.amount)) if threats else None


def with_test_to_move(field: Field, unit_id: str, preview: Preview, paths: Mapping[str, Path] | None = None) -> Preview:
    """The preview of another order that counts as moving."""
    if (check := test_to_move(field, field.units[unit_id], paths or {})) is None:
        return preview
    return altered(preview, chances=(("Moves", chance(check)), *preview.chances), checks=(check, *preview.checks))


def obeys(umpire: Umpire, unit_id: str, paths: Mapping[str, Path], bold: bool = False) -> bool:
    """Take that test, if one is due."""
    unit = field_for(umpire).units[unit_id]
    if (check := test_to_move(field_for(umpire), unit, paths, bold)) is None:
        return True
    obeyed = umpire.test(unit.side, check, unit.seen_by)
    amend(umpire, unit.id, obeyed=obeyed)
    text = f"{unit.name} {'found the nerve' if obeyed else 'refused'} to move."
    tell(umpire, unit, text, "DS-CONF-2", *["DS-CONF-5"] * unit.under_fire)
    return obeyed


class Move(UnitOrder, frozen=True, tag="move"):
    """Give `path`, the waypoints of the unit's centre, and its elements go as far that way as they can together.

    Or give `paths`, each element's own waypoints, which are taken exactly. With both, `paths` adjusts single elements.
    """

    path: Waypoints = ()
    paths: dict[Word, Waypoints] = {}
    gait: Literal["normal", "travel", "run", "evade"] = "normal"
    formation: Shape = "keep"
    # Which of its elements follow `path`.
    group: Literal["all", "vehicles", "foot"] = "all"
    # How they all end, or single elements. Otherwise each faces the way that it went.
    facing: Bearing | None = None
    facings: dict[Word, Bearing] = {}

    rule: ClassVar[str] = "DS-MOVE-2"
    title: ClassVar[str] = "Move"
    is_move: ClassVar[bool] = True
    aimed_by: ClassVar[str | None] = "path"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if not (movers := movers_of(field, unit)):
            return
        centre, far = field.centre(unit), max(mover.allowance for mover in movers)
        forward = field.homeward(unit.side) + 180
        for turn in (0, 45, -45, 90, -90, 135, -135, 180):
            yield cls(unit.id, (field.ground.clamped(moved(centre, forward + turn, far)),))
        for gait in ("travel", "run", "evade"):
            yield cls(unit.id, (field.ground.clamped(moved(centre, forward, 2 * far)),), gait=gait)

    def label(self, field: Field) -> str:
        inches = max((length((field.elements[key].at, *path)) for key, path in self.paths.items()), default=0)
        return f'{_TITLES[self.gait]} {inches:.1f}"' if self.paths else "Turn"

    def check(self, field: Field, unit: Unit) -> Self:
        self._check_gait(field, unit)
        paths = {key: tuple(map(rounded, path)) for key, path in sorted(self.paths.items())}
        movers = movers_of(field, unit, self.gait, self.group)
        if not (movers or paths or self.facings):
            raise Refusal(f"No element of {unit.name} has a move left.", "DS-TURN-7")
        if self.path and movers:
            for key in paths:
                check_free_to_move(field, unit, key)
            paths = formation.plan(field, unit, movers, tuple(map(rounded, self.path)), self.formation, paths)
        paths = {key: path for key, path in paths.items() if path}
        facings = ({} if self.facing is None else {each.element.id: self.facing for each in movers}) | self.facings
        turning = [check_free_to_move(field, unit, key) for key in facings]
        facings = {each.id: facings[each.id] for each in turning if each.id in paths or each.facing != facings[each.id]}
        if not (paths or facings):
            raise Refusal(f"{unit.name} would stay where it is. Pick a place that it can move towards.", "DS-MOVE-2")
        check_paths(field, unit, self.gait, paths)
        check_nerve(field, unit, paths)
        if self.gait == "evade":
            _check_evasion(field, unit, paths)
        return type(self)(unit.id, paths=paths, gait=self.gait, facings=facings)

    def _check_gait(self, field: Field, unit: Unit) -> None:
        if self.gait == "normal":
            return
        if refusal := why_forbidden(field, unit, self.gait):
            raise refusal
        mobilities = [field.mobility(each) for each in field.standing(unit)]
        if any(each.acted for each in field.members(unit)):
            raise Refusal(f"{unit.name} has taken a combat action, so it makes a normal move.", "DS-MOVE-2")
        if self.gait != "evade" and unit.under_fire:
            raise Refusal(f"{unit.name} is under fire, so it makes a normal move.", "DS-MOVE-2")
        if self.gait == "run" and not all(each and each.runs for each in mobilities):
            raise Refusal("Only combat walkers can run. Make a normal move.", "DS-MOVE-4")
        if self.gait == "evade" and not all(each and each.evades for each in mobilities):
            raise Refusal("Only fast GEVs and grav vehicles can evade. Make a normal move.", "DS-MOVE-7")

    def preview(self, field: Field) -> Preview:
        unit, notes = field.units[self.unit], []
        check = test_to_move(field, unit, self.paths)
        paths = {key: (field.elements[key].at, *path) for key, path in self.paths.items()}
        movers = {key: Mover(field, field.elements[key], self.gait) for key in paths}
        costs = {key: mover.cost(paths[key]) for key, mover in movers.items()}
        if costs:
            most = max(costs, key=lambda key: costs[key] / movers[key].allowance)
            notes.append((f"Costs up to {costs[most]:.3g} of {movers[most].allowance:.3g} factors.", "DS-MOVE-2"))
            notes += obeying.notes(each for mover in movers.values() for each in mover.pace.house)
        fast = (key for key, mover in movers.items() if mover.element.spent + costs[key] > mover.pace.bmf / 2 + SLACK)
        if self.gait != "normal":
            notes.append(("No combat action in this activation.", "DS-MOVE-8" if self.gait == "evade" else "DS-MOVE-2"))
        elif any(field.elements[key].design and not field.elements[key].acted for key in fast):
            notes.append(("Over half its move: guns fired afterwards roll one die lower.", "DS-FIRE-3"))
        ends = "in cover" if field.in_cover(arrivals(field, unit, self.paths)) else "in the open"
        notes.append((f"Ends {ends}.", "DS-LOS-3"))
        taken = {each.name for key, path in paths.items() for each in passed_over(field, field.elements[key], path)}
        notes += [(f"Takes {name}.", "DS-TURN-1") for name in sorted(taken)]
        notes += warnings(field, paths)
        line = tuple(mean([path[end] for path in paths.values()]) for end in (0, -1)) if paths else ()
        return Preview((("Moves", chance(check)),) if check else (), (check,) if check else (), tuple(notes), line)

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit = field.units[self.unit]
        if not obeys(umpire, unit.id, self.paths):
            return
        gait = so_far(unit).gait if self.gait == "normal" else self.gait
        # Everyone who sees the unit sees this, so it goes by the elements that they see.
        shown = field_of(umpire.game) if unit.id in umpire.game.units else field
        amend(umpire, unit.id, gait=gait, advanced=so_far(unit).advanced or advances(shown, unit, self.paths))
        change(umpire, unit.id, evading=gait == "evade")
        umpire.then(Advance(unit.id, set_off(umpire, self.paths, self.facings), self.gait))


def _check_evasion(field: Field, unit: Unit, paths: Mapping[str, Path]) -> None:
    for element in field.standing(unit):
        mover = Mover(field, element, "evade")
        if element.id not in paths or mover.cost((element.at, *paths[element.id])) < EVASION_SHARE * mover.allowance:
            text = f"To evade, {element.name} must spend three quarters of its factors, all on good going."
            raise Refusal(text, "DS-MOVE-7")
