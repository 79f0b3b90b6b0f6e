"""A breach under way: the fire that it draws, and the lane that it leaves (EN-1, EN-2, EN-5)."""

from msgspec.structs import replace

from app.engine.orders import spot
from app.engine.state import Marker
from app.engine.stored import stored
from app.engine.table.shapes import Path, Point, bearing, between, length, mean, moved, rounded
from app.engine.table.terrain import Feature
from app.engine.umpire import Step
from app.rules.dirtside.field import Field, field_for, field_of
from app.rules.dirtside.hooks import Engaging, Protection, Steps, Struck
from app.rules.dirtside.modules.engineering.obstacles import on_centre_line
from app.rules.dirtside.order import tell
from app.rules.dirtside.state import Battle, Umpire, Unit
from app.rules.dirtside.works import sites

BREACHING, LANE = "breaching", "lane"
LANE_WIDTH = 1.0
# A stub of an obstacle shorter than this goes with the lane.
_STUB = 0.05


def breach_key(element_id: str, site: str) -> str:
    return f"{BREACHING}:{element_id}:{site}"


def _marker_on(game: Battle, element_id: str) -> Marker | None:
    return next((each for each in game.markers.values() if each.kind == BREACHING and each.unit == element_id), None)


def protection(found: Protection, game: Battle, engaging: Engaging) -> Protection:
    if not _marker_on(game, engaging.target.id):
        return found
    return Protection(None, "open", found.extra, (*found.rules, "EN-5"))


@stored("engineering.stop_breaching")
class StopBreaching(Step, frozen=True):
    element: str

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        if marker := _marker_on(field.game, self.element):
            umpire.lift(marker.id)
            element = field.elements[self.element]
            carry_on = any(each.unit != element.id for each, _ in field.markers(BREACHING))
            text = f"{element.name} was stopped, and the breach {'went on' if carry_on else 'failed'}."
            tell(umpire, element, text, "EN-2")


def after_hit(steps: Steps, game: Battle, struck: Struck) -> Steps:
    is_stopped = struck.effect.is_casualty and _marker_on(game, struck.element.id)
    return (*steps, StopBreaching(struck.element.id)) if is_stopped else steps


def _tidied(path: Path) -> Path:
    points = [rounded(path[0])]
    for at in map(rounded, path[1:]):
        points += [at] * (at != points[-1])
    return tuple(points)


def cut_through(obstacle: Feature, at: Point) -> list[Feature]:
    """The lane, and what is left on each side of it. A line's ends are round, so the cut is wider than the lane."""
    (centre, along), whole, half = (
        on_centre_line(obstacle, at),
        length(obstacle.points),
        (LANE_WIDTH + obstacle.width) / 2,
    )
    cut = between(obstacle.points, max(0, along - half), along + half)
    across = bearing(cut[0], cut[-1]) + 90
    ends = tuple(rounded(moved(centre, across, reach)) for reach in (-obstacle.width / 2, obstacle.width / 2))
    parts = ((start, end) for start, end in ((0, along - half), (along + half, whole)) if end - start > _STUB)
    left = (replace(obstacle, points=_tidied(between(obstacle.points, *part))) for part in parts)
    return [Feature(kind=LANE, points=ends, width=LANE_WIDTH), *left]


@stored("engineering.open_lane")
class OpenLane(Step, frozen=True):
    """Before whichever of those still at work is nearest to their middle."""

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        lying = field.markers(BREACHING)
        umpire.lift(*(marker.id for marker, _ in lying))
        if not (at_work := [(marker, at) for marker, at in lying if _is_at_work(field, marker)]):
            return
        middle = mean([at for _, at in at_work])
        marker, at = min(at_work, key=lambda each: round(field.apart(each[1], middle), 2))
        key, element = marker.id.rpartition(":")[2], field.elements[str(marker.unit)]
        obstacle = sites.sites(field)[key]
        if not field.mapless:
            sites.raze(umpire, key, *cut_through(obstacle, at))
        text = f'{field.units[element.unit].name} opened a lane 1" wide through {sites.name_of(field, obstacle)}.'
        tell(umpire, element, text, "EN-1", "EN-2", marks=spot(at))


def _is_at_work(field: Field, marker: Marker) -> bool:
    element, obstacle = field.elements.get(marker.unit or ""), sites.sites(field).get(marker.id.rpartition(":")[2])
    return bool(element and element.is_live and obstacle and obstacle.width)


def after_activation(steps: Steps, game: Battle, unit: Unit) -> Steps:
    return (*steps, OpenLane()) if field_of(game).markers(BREACHING) else steps
