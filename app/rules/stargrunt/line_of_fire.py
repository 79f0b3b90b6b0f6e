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
from app.rules.stargrunt.cover import cover_of
from app.rules.stargrunt.field import Field, field_for
from app.rules.stargrunt.order import give_back
from app.rules.stargrunt.state import Umpire, Unit
from app.rules.stargrunt.vehicles.hull import FIXED_ARC, FRONT, REAR, SIDE, face_struck

Aimed = TypeVar("Aimed")
# Where the target lies, with its angle from the way that the firer faces.
Lie = Literal["ahead", "astern", "abeam"]
TURNS: dict[Lie, int] = {"ahead": 0, "astern": 180, "abeam": 90}
Cover = Annotated[int, Meta(ge=0, le=2), asked("Cover", {0: "Open", 1: "Soft", 2: "Hard"})]
_LIES = {"ahead": "Within 15° of ahead", "astern": "Within 15° of astern", "abeam": "Neither"}


@stored("stargrunt.line_of_fire")
class LineOfFire(Measure, frozen=True):
    distance: Annotated[float, Meta(ge=0, le=1000), asked("Range", unit='"')] = 12
    cover: Cover = 0
    face: Annotated[str, asked("Face struck", {FRONT: "Front", SIDE: "Side", REAR: "Rear"})] = FRONT
    lies: Annotated[Lie | None, asked("The target lies", _LIES)] = None


def line_of_fire(field: Field, firer: Unit, target: Unit) -> LineOfFire:
    """On a real table, one that allows any shot."""
    if field.mapless:
        return LineOfFire(0)
    start = firer.centre
    face = face_struck(target, start) if target.vehicle else FRONT
    return LineOfFire(dist(start, target.centre), cover_of(field, target, start), face)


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
    reaches = range(step, step * (len(LADDER) + target.travelling) + 1, step)
    line = umpire.measure(
        firer.side,
        f"from {firer.name} to {target.name}",
        LineOfFire,
        lambda: replace(line_of_fire(field, firer, target), lies=_lie(firer, target)),
        offered={"distance": {inches: f'Up to {inches}"' for inches in reaches}},
        skip=[name for name, needed in (("distance", band), ("face", target.vehicle), ("lies", fixed)) if not needed],
        usual=LineOfFire(step, lies="ahead"),
        seen_by=firer.seen_by,
    )
    try:
        if umpire.allowed:
            return at_longest_range(line.distance, lambda inches: take_aim(replace(line, distance=inches)))
        return take_aim(line)
    except Refusal as refusal:
        give_back(umpire, firer, refusal, "SG-FIRE-11")
        return None
