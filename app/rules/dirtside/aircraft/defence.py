"""Air defence, against aerospace craft and against VTOLs in high mode (DS-AIR-3, DS-AIR-4)."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import dist

from app.engine.dice import Check, Dice, Modifier
from app.engine.errors import Refusal
from app.engine.ladder import shifted
from app.engine.odds import chance, distribution
from app.engine.options import Choice
from app.engine.orders import along
from app.engine.questions import Pick
from app.engine.stored import stored
from app.engine.table.shapes import Path, closest
from app.engine.umpire import Step
from app.rules.dirtside import chits, obeying
from app.rules.dirtside.aftermath import Aftermath
from app.rules.dirtside.chits import ALL_COLOURS, Draw
from app.rules.dirtside.confidence import attacked, reaction, shift_confidence
from app.rules.dirtside.damage import Hit, remove, strike
from app.rules.dirtside.equipment import LEVELS, level_die
from app.rules.dirtside.field import SLACK, Field, field_for
from app.rules.dirtside.nearby import which
from app.rules.dirtside.order import change, names, tell
from app.rules.dirtside.state import Element, Umpire, Unit

ZONE, LOCAL = 36.0, 12.0
NOW, LEAVING, HOLD = "now", "leaving", "hold"


@dataclass(frozen=True)
class Flak:
    """One ADS, or the LADs of a unit firing together."""

    firers: tuple[Element, ...]
    name: str
    die: int
    chits: int


def zone_flak(field: Field, guard: Element) -> Flak:
    level = field.setup.designs[str(guard.design)].ads or "basic"
    return Flak((guard,), f"The ADS of {guard.name}", level_die(level), 2 + LEVELS.index(level))


def local_flak(field: Field, firers: list[Element]) -> Flak:
    count = sum(_lads(field, each) for each in firers)
    return Flak(tuple(firers), f"The LAD of {names(firers)}", shifted(6, count - 1), 2)


def _lads(field: Field, element: Element) -> int:
    design = field.design(element)
    return design.lad if design else element.role == "lad"


def active_ads(field: Field, side: str) -> list[Element]:
    """Those of a side's enemy."""
    return [each for each in field.enemies(side) if each.sensors_on and not each.systems_down]


def fresh_ads(field: Field, unit: Unit) -> list[Element]:
    return [each for each in active_ads(field, unit.side) if unit.engaged_by.get(each.id) != field.progress.turn]


def lads_of(field: Field, side: str, unit_id: str) -> list[Element]:
    working = (each for each in field.targets(side) if each.unit == unit_id and not each.systems_down)
    return [each for each in working if _lads(field, each)]


def within(inches: float, path: Path, elements: Iterable[Element]) -> list[Element]:
    legs = list(pairwise(path)) or [(path[0], path[0])]
    return [e for e in elements if any(dist(closest(a, b, e.at), e.at) <= inches + SLACK for a, b in legs)]


def measured_within(
    umpire: Umpire, unit: Unit, inches: float, paths: Iterable[Path], among: list[Element]
) -> list[Element]:
    if not among:
        return []
    about = f'which of {names(among)} are within {inches:g}" of the flight of {unit.name}'
    return which(umpire, among[0].side, about, among, lambda: (e for way in paths for e in within(inches, way, among)))


def why_not_climb(field: Field, element: Element) -> Refusal | None:
    unit = field.units[element.unit]
    if unit.forced_low and not field.mapless and within(ZONE, (element.at,), active_ads(field, unit.side)):
        return Refusal(f'{unit.name} was forced low, and stays so with an active enemy ADS within 36".', "DS-AIR-4")
    return None


def nerve(field: Field, unit: Unit) -> Check:
    return reaction(field, unit, "fly into air defence", Modifier(1, "zone defence", "DS-AIR-3"))


def evasion(field: Field, craft: Element) -> tuple[int, ...]:
    """The pilot's die, and that of any ECM."""
    unit, design = field.units[craft.unit], field.setup.designs[str(craft.design)]
    return (shifted(unit.quality, 2 - unit.leadership), *[level_die(design.ecm)] * bool(design.ecm))


def duel(dice: Dice, die: int, against: tuple[int, ...]) -> int:
    """1 if the defender wins, 0 for a tie and -1 if the pilot does."""
    margin = dice.roll(die) - max(dice.roll(sides) for sides in against)
    return (margin > 0) - (margin < 0)


def flak_draw(field: Field, flak: Flak, craft: Element) -> Draw:
    armour = field.setup.designs[str(craft.design)].armour
    return obeying.against(field, craft, Draw(flak.chits, ALL_COLOURS, armour, specials=""))


def gauntlet(field: Field, craft: Element, zone: list[Flak], local: list[Flak]) -> tuple[float, float]:
    """The chances of getting through and of being destroyed, if every defence fires as the craft comes in."""
    through, destroyed = 1.0, 0.0
    for flak in (*zone, *local):
        through *= chance(nerve(field, field.units[craft.unit])) if flak in zone else 1
        margins, effects = (
            distribution(duel, flak.die, evasion(field, craft)),
            chits.chances(flak_draw(field, flak, craft)),
        )
        destroyed += through * margins.get(1, 0) * sum(weight for effect, weight in effects.items() if effect.destroys)
        through *= margins.get(-1, 0)
    return through, destroyed


def flying(field: Field, unit: Unit) -> list[Element]:
    return [each for each in field.members(unit) if each.mode == "high"]


def break_off(umpire: Umpire, unit_id: str) -> None:
    """An aerospace craft aborts. VTOLs lose a level of confidence instead, and drop to low mode."""
    field = field_for(umpire)
    unit = field.units[unit_id]
    if not (high := flying(field, unit)):
        return
    if high[0].status == "off_table":
        change(umpire, high[0].id, mode="grounded")
        tell(umpire, unit, f"{unit.name} aborted its pass, and can return next turn.", "DS-AIR-3")
        return
    change(umpire, *(each.id for each in high), mode="low")
    change(umpire, unit.id, forced_low=True)
    level = shift_confidence(umpire, field_for(umpire).units[unit_id], -1).name.lower()
    tell(umpire, unit, f"{unit.name} was forced down to low mode, and is now {level}.", "DS-AIR-3", "DS-AIR-4")


def engage(umpire: Umpire, flak: Flak, unit: Unit, is_leaving: bool = False) -> None:
    """Fire at the nearest of the unit that is flying high."""
    field, guard = field_for(umpire), flak.firers[0]
    craft = min(flying(field, unit), key=lambda each: field.apart(each.at, guard.at))
    marks = tuple(along("fire", guard.at, craft.at))
    margin = umpire.resolve(
        guard.side,
        f"{flak.name}, then {craft.name}",
        duel,
        flak.die,
        evasion(field, craft),
        luck_of=(guard.side, craft.side),
    )
    if craft.status == "on_table":
        attacked(umpire, unit.id, guard.unit, marks=False)
    if margin <= 0:
        text = f"{flak.name} {'missed' if margin else 'came close to'} {craft.name}."
        umpire.log(text, "DS-AIR-3", side=guard.side, marks=marks)
    else:
        draw, rules = flak_draw(field, flak, craft), ("DS-AIR-3", "DS-AIR-4")
        hit = Hit(draw=draw, cause="other", side=guard.side, what=flak.name, rules=rules, marks=marks)
        effect = strike(umpire, craft.id, hit)
        if effect.destroys:
            return
        if effect.is_casualty and craft.status == "off_table":
            remove(umpire, craft.id)
            umpire.log(f"{craft.name} limped home, and takes no further part.", "DS-AIR-3", side=craft.side)
    if margin >= 0 and not is_leaving:
        break_off(umpire, unit.id)


def _note_engaged(umpire: Umpire, unit_id: str, guard: Element) -> None:
    field = field_for(umpire)
    change(umpire, unit_id, engaged_by=field.units[unit_id].engaged_by | {guard.id: field.progress.turn})


@stored("dirtside.zone_defence")
class ZoneDefence(Step, frozen=True):
    """One ADS's chance. Against an aerospace craft it can wait, for `PartingShots`."""

    unit: str
    guard: str

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit, guard = field.units[self.unit], field.elements[self.guard]
        if not (high := flying(field, unit)):
            return
        is_passing = high[0].status == "off_table"
        question = Pick(
            guard.side,
            topic="air_defence",
            text=f"{unit.name} is within reach of the ADS of {guard.name}. Engage it?",
            doing="decide on air defence",
            choices=(
                Choice(NOW, "Fire now"),
                Choice(LEAVING, "Fire as it leaves") if is_passing else Choice(HOLD, "Hold fire"),
            ),
            rule="DS-AIR-3",
            unit=guard.unit,
            other=unit.id,
            absent=NOW,
        )
        if umpire.ask(question).choice != NOW:
            tell(umpire, guard, f"{guard.name} held its fire.", "DS-AIR-3")
            return
        _note_engaged(umpire, unit.id, guard)
        steady = umpire.test(unit.side, nerve(field_for(umpire), unit))
        text = f"{guard.name} locked on to {unit.name}, which {'flew on' if steady else 'shied away'}."
        umpire.log(text, "DS-AIR-3", side=guard.side)
        if steady:
            engage(umpire, zone_flak(field, guard), unit)
        else:
            break_off(umpire, unit.id)


@stored("dirtside.local_defence")
class LocalDefence(Step, frozen=True):
    unit: str
    target: str
    paths: tuple[Path, ...]

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit = field.units[self.unit]
        lads = lads_of(field, unit.side, self.target) if flying(field, unit) else []
        if firers := measured_within(umpire, unit, LOCAL, self.paths, lads):
            engage(umpire, local_flak(field, firers), unit)


@stored("dirtside.parting_shots")
class PartingShots(Step, frozen=True):
    """Those of the `guards` that held their fire and have survived shoot at the craft, and then it is gone."""

    unit: str
    guards: tuple[str, ...]

    def run(self, umpire: Umpire) -> None:
        for guard in fresh_ads(field_for(umpire), field_for(umpire).units[self.unit]):
            field = field_for(umpire)
            if guard.id in self.guards and flying(field, unit := field.units[self.unit]):
                _note_engaged(umpire, unit.id, guard)
                engage(umpire, zone_flak(field, guard), unit, is_leaving=True)
        field = field_for(umpire)
        for craft in flying(field, field.units[self.unit]):
            change(umpire, craft.id, mode="grounded")
            umpire.log(f"{craft.name} left the table.", "DS-AIR-1", side=craft.side)
        umpire.then(Aftermath())


@stored("dirtside.flying_high")
class FlyingHigh(Step, frozen=True):
    """Air defence against VTOLs that have flown these `paths` in high mode, or are about to attack the `targets`."""

    unit: str
    paths: tuple[Path, ...] = ()
    targets: tuple[str, ...] = ()

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit = field.units[self.unit]
        if not (high := flying(field, unit)):
            return
        paths = (*self.paths, *((each.at,) for each in high))
        guards = measured_within(umpire, unit, ZONE, paths, fresh_ads(field, unit))
        umpire.then(*(ZoneDefence(unit.id, each.id) for each in guards))
        umpire.then(*(LocalDefence(unit.id, key, paths) for key in self.targets), Aftermath())
