"""Resolving Hits, retreats, and the risk to commanders (PW-RH, PW-CM-3, PW-CM-4)."""

from math import atan2, degrees
from typing import Annotated

from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.log import Mark
from app.engine.measures import Measure, asked, or_none
from app.engine.options import Choice, choices
from app.engine.questions import Pick
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.portable import house
from app.rules.portable.field import Field, field_of
from app.rules.portable.situations import Ground, forbidden, measure_ground, occasion
from app.rules.portable.state import Umpire, Unit

RETREATS_ON = {"elite": 3, "average": 4, "poor": 5}
STAND = "stand"
# On a real table, wherever the player puts it.
BACK = "back"


@stored("portable.way_back")
class WayBack(Measure, frozen=True):
    clear: Annotated[bool, asked("Is there anywhere to fall back to?", remember="never")] = True


@stored("portable.company")
class Company(Measure, frozen=True):
    commander: Annotated[str, asked("Commander in the same square")] = ""


def hit_check(field: Field, unit: Unit, ground: Ground | None = None) -> Check:
    """Passing is the retreat result."""
    label = f"{unit.name} ({unit.quality}), Resolving Hits"
    modifiers = house.RESOLVING_HITS.modifiers(field.game, occasion(field, unit, ground=ground))
    return Check(label, "PW-RH-1", RETREATS_ON[unit.quality], "retreat", "lose 1 SP", modifiers)


def retreat_squares(field: Field, unit: Unit, origin: str) -> list[str]:
    """PW-RH-3 and PW-RH-4, in the order of PW-TS-6: straight back first, then clockwise from north."""
    if _needs_a_tow(field, unit):
        return []
    if field.setup.mapless:
        return [BACK]
    grid, here, party = field.grid, unit.square, field.party(unit)
    squares = [
        cell
        for cell in grid.neighbours[here]
        if grid.distance(origin, cell) > grid.distance(origin, here)
        and cell not in field.enemy_zone(unit.side)
        and not field.terrain(cell).impassable
        and field.has_room(cell, *party)
    ]
    straight_back = _directly_away(field, here, origin) if len(squares) > 1 else None
    return sorted(squares, key=lambda cell: cell != straight_back)


def measure_way_back(umpire: Umpire, unit: Unit, squares: list[str]) -> list[str]:
    """For a retreat that is not the player's to refuse."""
    way = umpire.measure(unit.side, f"the way back for {unit.name}", WayBack, lambda: WayBack(bool(squares)))
    return squares if way.clear else []


def _needs_a_tow(field: Field, unit: Unit) -> bool:
    return not field.type(field.with_limber(unit)[-1]).move


def _directly_away(field: Field, here: str, origin: str) -> str | None:
    """The neighbour that lies most nearly on the line from `origin`, unless two tie."""
    grid = field.grid
    (x, y), (from_x, from_y) = grid.centre(here), grid.centre(origin)
    heading = degrees(atan2(x - from_x, y - from_y)) * len(grid.facings) / 360
    is_tie = abs(heading % 1 - 0.5) < 1e-6
    return None if is_tie else grid.ahead(here, grid.turned("N", round(heading)))


def ask_retreat(umpire: Umpire, unit: Unit, squares: list[str], text: str, may_stand: bool) -> str:
    offered = [Choice(cell, f"Fall back to {cell}", cell) for cell in squares]
    offered = [Choice(BACK, "Fall back 1")] if squares == [BACK] else offered
    offered += [Choice(STAND, "Stand and lose 1 SP")] * may_stand
    question = Pick(
        unit.side,
        topic="retreat",
        text=text,
        doing="choose a retreat",
        choices=tuple(offered),
        rule="PW-RH-3",
        unit=unit.id,
        absent=squares[0],
    )
    return umpire.ask(question).choice


def fall_back(umpire: Umpire, unit: Unit, cell: str, text: str, *rules: str) -> None:
    if cell == BACK:
        umpire.advance(gave_ground=tuple(dict.fromkeys((*umpire.game.progress.gave_ground, unit.id))))
        umpire.log(f"{unit.name} fell back.", *rules, side=unit.side)
        return
    umpire.put(*(replace(member, at=cell) for member in field_of(umpire.game).party(unit)))
    umpire.log(text, *rules, side=unit.side, marks=[Mark("retreat", (unit.square, cell))])


@stored("portable.resolve_hit")
class ResolveHit(Step, frozen=True):
    unit: str
    origin: str

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        if (unit := field.standing(self.unit)) is None:
            return
        ground = measure_ground(umpire, [house.RESOLVING_HITS], unit)
        retreats = umpire.test(unit.side, hit_check(field, unit, ground))
        text = f"{unit.name} wavered under the hit." if retreats else f"{unit.name} took the hit where it stood."
        umpire.log(text, "PW-UN-9", *["PW-MV-7"] * unit.limbered, side=unit.side, marks=[Mark("spot", (unit.square,))])
        umpire.then(Retreat(unit.id, self.origin) if retreats else Casualties(unit.id, self.origin))


@stored("portable.retreat")
class Retreat(Step, frozen=True):
    unit: str
    origin: str

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        if (unit := field.standing(self.unit)) is None:
            return
        if refusal := forbidden(house.MAY_FALL_BACK, field, unit):
            umpire.log(f"{unit.name} was not allowed to fall back.", "PW-RH-2", str(refusal.rule), side=unit.side)
            umpire.then(Casualties(unit.id, self.origin))
            return
        squares = retreat_squares(field, unit, self.origin)
        text = f"{unit.name} took a hit: pick a {field.setup.cell_word} to fall back to, or stand and lose 1 SP."
        if field.setup.mapless:
            text = f"{unit.name} took a hit: fall back if there is room, or stand and lose 1 SP."
        choice = ask_retreat(umpire, unit, squares, text, may_stand=True) if squares else STAND
        if choice != STAND:
            fall_back(umpire, unit, choice, f"{unit.name} fell back to {choice}.", "PW-RH-3", "PW-RH-4")
            return
        if squares:
            umpire.log(f"{unit.name} refused to give ground.", "PW-RH-2", side=unit.side)
        else:
            why = "PW-RH-4" if _needs_a_tow(field, unit) else "PW-RH-3"
            umpire.log(f"{unit.name} had no way to fall back.", "PW-RH-2", why, side=unit.side)
        umpire.then(Casualties(unit.id, self.origin))


@stored("portable.casualties")
class Casualties(Step, frozen=True):
    """A unit is about to lose 1 SP. If it has a commander, the opponent may try for him instead."""

    unit: str
    origin: str

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        if (unit := field.standing(self.unit)) is None:
            return
        commander = _commander_with(umpire, unit)
        if commander and self._tries_for(umpire, unit, commander):
            opponent = field.setup.opponent(unit.side)
            if not umpire.test(opponent, Check(f"Risk to {commander.name}", "PW-CM-3", 6, "killed", "unhurt")):
                umpire.log(f"{commander.name} came through unhurt, and {unit.name} lost nothing.", side=unit.side)
                return
            _kill(umpire, commander, f"{commander.name} fell at the head of {unit.name}.")
            commander = None
        lose_strength(umpire, unit)
        if commander and unit.sp == 1:
            umpire.then(CommanderFlees(commander.id, self.origin))

    def _tries_for(self, umpire: Umpire, unit: Unit, commander: Unit) -> bool:
        question = Pick(
            umpire.game.setup.opponent(unit.side),
            topic="commander",
            text=f"{unit.name} is about to lose 1 SP. Take that, or gamble it on a shot at {commander.name}?",
            doing="decide on a commander's risk",
            choices=choices({"take": "Take the sure 1 SP", "roll": "Roll: a 6 kills him too, 1 to 5 does nothing"}),
            rule="PW-CM-3",
            unit=unit.id,
            absent="take",
        )
        return umpire.ask(question).choice == "roll"


def _commander_with(umpire: Umpire, unit: Unit) -> Unit | None:
    field = field_of(umpire.game)
    on_the_map = Company(commander.id if (commander := field.commander_with(unit)) else "")
    offered = {"commander": or_none(field.commanders(unit))}
    company = umpire.measure(unit.side, f"who is with {unit.name}", Company, lambda: on_the_map, offered=offered)
    return field.standing(company.commander)


def lose_strength(umpire: Umpire, unit: Unit) -> None:
    limber = field_of(umpire.game).limber(unit)
    # PW-MV-6: a gun and its limber are hit together, and part if either is lost.
    still_towed = limber is not None and min(unit.sp, limber.sp) > 1
    for struck in (replace(unit, limbered=still_towed), *([limber] if limber else [])):
        rules, marks = ["PW-MV-6"] * (limber is not None), [Mark("spot", (struck.square,))]
        if struck.sp > 1:
            umpire.put(replace(struck, sp=struck.sp - 1))
            text = f"{struck.name} lost 1 SP, leaving {struck.sp - 1}."
            umpire.log(text, "PW-UN-10", *rules, side=unit.side, marks=marks)
        else:
            _kill(umpire, struck, f"{struck.name} lost the last SP and left the field.", "PW-UN-9", *rules)


@stored("portable.commander_flees")
class CommanderFlees(Step, frozen=True):
    commander: str
    origin: str

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        if (commander := field.standing(self.commander)) is None:
            return
        squares = measure_way_back(umpire, commander, retreat_squares(field, commander, self.origin))
        if not squares:
            _kill(umpire, commander, f"{commander.name} had no way out and fell with his men.", "PW-CM-4")
            return
        cell = ask_retreat(umpire, commander, squares, f"{commander.name} must escape: pick where to.", may_stand=False)
        fall_back(umpire, commander, cell, f"{commander.name} escaped to {cell}.", "PW-CM-4", "PW-RH-3")


def _kill(umpire: Umpire, unit: Unit, text: str, *rules: str) -> None:
    umpire.put(replace(unit, sp=0, at=None, limbered=False))
    umpire.log(text, *rules, side=unit.side, marks=[Mark("spot", (unit.square,))])
