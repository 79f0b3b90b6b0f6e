"""A chase as it is drawn: a lane for each vehicle, mount or walker, in their order along the line."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from math import log

from app.engine.page.counters import Counter
from app.engine.page.layout import Layout
from app.engine.table.shapes import Path, Point
from app.rules.shadowrun.chase.conveyances import driver_of, ratings
from app.rules.shadowrun.chase.handling import country
from app.rules.shadowrun.chase.line import FORWARDS, attacks_bought, runners
from app.rules.shadowrun.dice import counted
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.page.board import Board
from app.rules.shadowrun.page.counters import Pose, party_counters
from app.rules.shadowrun.state import Fight, Unit

# On the sheet: the road's kerbs, and the stretch of it in which counters stand.
SOUTH, NORTH, WEST, EAST = 7.5, 29.5, 7, 38
MOST_SIZE = 2.4
_DOING = {"flee": "Flees", "pursue": "Pursues", "fight": "Fights"}


@dataclass(frozen=True)
class Lane:
    """Its words stand at whichever end its counter does not."""

    xy: Point
    anchor: str
    title: str
    text: str


@dataclass(frozen=True)
class Road:
    """In map units."""

    country: str
    top: float
    bottom: float
    # The lines between lanes.
    dividers: list[float]
    lanes: list[Lane]
    # Each distinct place along the line, and (from, to, text) for the gaps between them.
    posts: list[float]
    gaps: list[tuple[float, float, str]]
    # (turn, terrain), from this turn on.
    route: list[tuple[int, str]]


@dataclass(kw_only=True)
class RoadBoard(Board):
    """Distances on it are not to scale, so a line is drawn between counters and is never measured."""

    road: Road
    # Where each place on the line is drawn, if only one party is there.
    drawn: dict[Point, Point] = field(default_factory=dict)

    def line(self, style: str, path: Path, short_by: float = 0) -> None:
        if self.selected and self.target:
            super().line("barred" if style == "barred" else "aim", (self.selected.at, self.target.at), 2.5)
        elif all(at in self.drawn for at in path):
            super().line(style, tuple(self.drawn[at] for at in path), 2.5)

    def caption(self, path: Path) -> None:
        pass


def draw_road(field: Field, layout: Layout) -> tuple[Road, list[Counter], dict[Point, Point]]:
    view = field.game
    bases = [unit for unit in view.units.values() if unit.mount not in view.units and (unit.parted or not unit.quit)]
    bases.sort(key=lambda unit: view.setup.army_of(unit.side))
    places = sorted({unit.at[0] for unit in bases if not unit.parted})
    along, wide = _spread(places), (NORTH - SOUTH) / max(1, len(bases))
    poses = [
        Pose(
            ({"escaped": EAST + 3, "lost": WEST - 3}.get(unit.parted or "") or along[unit.at[0]], NORTH - n * wide),
            FORWARDS,
            min(MOST_SIZE, wide * 0.6),
        )
        for n, unit in ((number + 0.55, unit) for number, unit in enumerate(bases))
    ]
    parties = list(zip(bases, poses, strict=True))

    def x(at: float) -> float:
        return layout.xy((along[at], 0))[0]

    kerbs = [layout.xy((0, NORTH - n * wide))[1] for n in range(max(1, len(bases)) + 1)]
    lead = next(iter(runners(view) or bases or view.units.values()))
    road = Road(
        country=country(view, lead),
        top=kerbs[0],
        bottom=kerbs[-1],
        dividers=kerbs[1:-1],
        lanes=[_lane(view, layout, unit, pose.at) for unit, pose in parties],
        posts=[x(at) for at in places],
        gaps=[(x(a), x(b), f"{b - a:.0f}\N{NO-BREAK SPACE}m") for a, b in pairwise(places)],
        route=list(_route(view, country(view, lead))),
    )
    alone = {unit.at: pose.at for unit, pose in parties if sum(each.at == unit.at for each in bases) == 1}
    return road, [each for unit, pose in parties for each in party_counters(field, layout, unit, pose)], alone


def _spread(places: list[float]) -> dict[float, float]:
    """A long gap looks longer than a short one, but not in proportion."""
    offsets = list(accumulate((2.5 + 4 * log(1 + (b - a) / 5) for a, b in pairwise(places)), initial=0.0))
    squeeze = min(1, (EAST - WEST) / (offsets[-1] or 1))
    start = (WEST + EAST - offsets[-1] * squeeze) / 2
    return {at: round(start + offset * squeeze, 2) for at, offset in zip(places, offsets, strict=False)}


def _lane(view: Fight, layout: Layout, unit: Unit, at: Point) -> Lane:
    course, own = unit.course, ratings(view, unit)
    title, text = f"{unit.name}, speed {own and own.cruising}", ""
    if unit.parted or not unit.conscious or course.crashed:
        title = ""
    elif not (own and driver_of(view, unit)):
        title = ("No driver" if unit.profile.vehicle else "No rider") if own else "On foot"
    elif course.manoeuvre:
        attacks = counted(attacks_bought(course.manoeuvre, course.successes), "attack")
        text = f"{_DOING[course.manoeuvre]}: {counted(course.successes, 'success', 'successes')}, {attacks}"
    on_the_left = at[0] > layout.table.width / 2
    xy = layout.xy((0.6 if on_the_left else layout.table.width - 0.6, at[1]))
    return Lane(xy, "start" if on_the_left else "end", title, text)


def _route(view: Fight, now: str) -> Iterator[tuple[int, str]]:
    turn, route = max(1, view.progress.turn), view.setup.chase.route if view.setup.chase else (now,)
    yield turn, now
    for later in range(turn + 1, min(turn + 3, view.setup.turns) + 1):
        yield later, route[min(later, len(route)) - 1]
