"""Range, arc and line of sight (PW-GR-2, PW-GR-4, PW-GR-7 to PW-GR-9)."""

from typing import Annotated

from msgspec import Meta

from app.engine.measures import Measure, asked
from app.engine.stored import stored
from app.rules.portable.field import Field


@stored("portable.line_of_fire")
class LineOfFire(Measure, frozen=True):
    distance: Annotated[int, Meta(ge=1, le=99), asked("Range")] = 1
    in_sight: Annotated[bool, asked("Can the gun see the target?")] = True
    cover: Annotated[bool, asked("Target", {False: "In the open", True: "In cover"})] = False
    leader: Annotated[str, asked("Commander with or beside the firer")] = ""


def line_of_fire(field: Field, start: str, end: str) -> LineOfFire:
    return LineOfFire(field.grid.distance(start, end), obstacle(field, start, end) is None, field.terrain(end).cover)


def obstacle(field: Field, start: str, end: str) -> str | None:
    """A square that blocks the line of sight, if any does."""
    ends_on_hills = field.terrain(start).hill + field.terrain(end).hill

    def blocks(cell: str | None) -> bool:
        if cell is None:
            return False
        terrain = field.terrain(cell)
        if terrain.close or (terrain.hill and ends_on_hills < 2):
            return True
        return cell in field.stacks and (terrain.hill or ends_on_hills == 0)

    # A line that runs exactly between two squares is blocked only by both.
    return next((group[0] for group in field.grid.between(start, end) if all(map(blocks, group))), None)
