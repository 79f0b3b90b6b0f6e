"""What is measured between a firer and its target (SG-FIRE-5, SG-COV-7, SG-VEH-2)."""

from collections.abc import Callable
from math import dist
from typing import Annotated, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.ladder import LADDER
from app.engine.measures import Measure, asked
from app.engine.orders import at_longest_range
from app.engine.stored import stored
from app.engine.table.shapes import in_arc
from app.rules.stargrunt import house
from app.rules.stargrunt.cover import cover_of
from app.rules.stargrunt.field import Field, field_for
from app.rules.stargrunt.order import give_back
from app.rules.stargrunt.situations import firing
from app.rules.stargrunt.state import Umpire, Unit
from app.rules.stargrunt.vehicles.hull import FIXED_ARC, FRONT, REAR, SIDE, face_struck

Aimed = TypeVar("Aimed")
FURTHEST = 1000
# Where the target lies, with its angle from the way that the firer faces.
Lie = Literal["ahead", "astern", "abeam"]
TURNS: dict[Lie, int] = {"ahead": 0, "astern": 180, "abeam": 90}
Cover = Annotated[int, Meta(ge=0, le=2), asked("Cover", {0: "Open", 1: "Soft", 2: "Hard"})]
_LIES = {"ahead": "Within 15° of ahead", "astern": "Within 15° of astern", "abeam": "Neither"}


@stored("stargrunt.line_of_fire")
class LineOfFire(Measure, frozen=True):
    distance: Annotated[float, Meta(ge=0, le=FURTHEST), asked("Range", unit='"')] = 12
    cover: Cover = 0
    face: Annotated[str, asked("Face struck", {FRONT: "Front", SIDE: "Side", REAR: "Rear"})] = FRONT
    lies: Annotated[Lie | None, asked("The target lies", _LIES)] = None


UNMEASURED = LineOfFire(0)
# The step in which a tape is read.
_TENTH = 0.1


def line_of_fire(field: Field, firer: Unit, target: Unit) -> LineOfFire:
    """On a real table, one that allows any shot."""
    if field.mapless:
        return UNMEASURED
    start = firer.centre
    face = face_struck(target, start) if target.vehicle else FRONT
    return LineOfFire(dist(start, target.centre), cover_of(field, target, start), face)


def known(line: LineOfFire) -> tuple[float | None, int]:
    """The range and the cover, for a house rule."""
    return None if line is UNMEASURED else round(line.distance, 1), line.cover


def ban_on_fire(field: Field, firer: Unit, target: Unit, line: LineOfFire) -> Refusal | None:
    return house.NO_FIRE.refusal(field.game, firing(field, firer, target, *known(line)))


def _ranges(field: Field, target: Unit, band: int | None) -> dict[float, str]:
    """Those to pick from on a real table: each band's end, and wherever a house rule begins or ends."""
    on = (rule for rule in field.setup.house_rules if rule.id in field.game.modules)
    rules = [rule for rule in on if rule.effect.term in house.MEASURED]
    further = sum(max(0, -rule.effect.amount) for rule in rules if rule.effect.term == house.RANGE_DIE.id)
    ends: list[float] = [band * (n + 1) for n in range(len(LADDER) + target.travelling + further)] if band else []
    for rule in rules:
        ends += [round(rule.at_least - _TENTH, 1), rule.at_least] if rule.at_least else []
        ends += [] if rule.at_most is None else [rule.at_most]
    ends = sorted({inches for inches in ends if 0 <= inches < FURTHEST})
    return {inches: f'Up to {inches:g}"' for inches in ends} | ({FURTHEST: "Further"} if ends and not band else {})


def _lie(firer: Unit, target: Unit) -> Lie:
    if in_arc(firer.centre, firer.facing, FIXED_ARC, target.centre):
        return "ahead"
    return "astern" if in_arc(firer.centre, firer.facing + 180, FIXED_ARC, target.centre) else "abeam"


def measured(
    umpire: Umpire,
    firer: Unit,
    target: Unit,
    take_aim: Callable[[LineOfFire], Aimed],
    band: int | None,
    fixed: bool = False,
) -> Aimed | None:
    """None if a tape on a real table shows that there is no shot, which costs nothing (SG-FIRE-11).

    A missile has no range `band`. `fixed` says that what can fire depends on where the target lies.
    """
    field, step = field_for(umpire, firer.id), band or 1
    ranges = _ranges(field, target, band)
    wanted = {"distance": ranges, "face": target.vehicle, "lies": fixed}
    line = umpire.measure(
        firer.side,
        f"from {firer.name} to {target.name}",
        LineOfFire,
        lambda: replace(line_of_fire(field, firer, target), lies=_lie(firer, target)),
        offered={"distance": ranges},
        skip=[name for name, needed in wanted.items() if not needed],
        usual=LineOfFire(step, lies="ahead"),
        seen_by=firer.seen_by,
    )
    try:
        if umpire.allowed:
            return at_longest_range(line.distance, lambda inches: take_aim(replace(line, distance=inches)))
        if field.mapless and (ban := ban_on_fire(field, firer, target, line)):
            raise ban
        return take_aim(line)
    except Refusal as refusal:
        give_back(umpire, firer, refusal, "SG-FIRE-11")
        return None
