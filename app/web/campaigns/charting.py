"""The campaign's map at the end of any round, and the chart of its standings, laid out for their templates."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist, log10, sin

from app.campaigns import standings
from app.campaigns.atlas import outlines
from app.campaigns.council import Council
from app.campaigns.state import MAP_DEPTH, MAP_WIDTH
from app.campaigns.views import CampaignView, FactionView, TerritoryView

_ARROW_GAP, _PEN_STROKE = 44, 11
CHART_WIDTH, CHART_HEIGHT = 420, 220
_LEFT, _RIGHT, _TOP, _BOTTOM, _LABEL_GAP = 34, 34, 14, 28, 21


@dataclass(frozen=True)
class Region:
    place: TerritoryView
    outline: str
    owner: FactionView | None
    armies: list[FactionView]
    # Fought over in that round.
    battle: int | None
    is_damaged: bool


@dataclass(frozen=True)
class Arrow:
    faction: FactionView
    kind: str
    path: str


@dataclass(frozen=True)
class Atlas:
    round: int
    regions: list[Region]
    roads: list[tuple[TerritoryView, TerritoryView]]
    arrows: list[Arrow]
    width: int = MAP_WIDTH
    depth: int = MAP_DEPTH


def atlas(council: Council, campaign: CampaignView, number: int) -> Atlas:
    places, books, is_now = campaign.territories, standings.after(council.books, number), number == campaign.round
    fought = {
        each.territory: each.number
        for each in campaign.battles
        if each.round == number or (is_now and each.stage not in ("filed", "called_off"))
    }
    regions = [
        Region(
            places[key],
            _by_hand(outline),
            campaign.factions.get((places[key].owner if is_now else books.owners.get(key)) or ""),
            [faction for faction in campaign.factions.values() if is_now and faction.at == key],
            fought.get(key),
            bool(books.scars.get(key)),
        )
        for key, outline in outlines(council.campaign.territories).items()
    ]
    marches = (march for entry in books.entries if entry.round == number for march in entry.marches)
    arrows = [
        Arrow(campaign.factions[march.faction], march.kind, _curve(places[march.start], places[march.to]))
        for march in marches
        if march.start and march.to and march.start != march.to
    ]
    roads = [(place, places[key]) for place in places.values() for key in place.links if key > place.id]
    return Atlas(number, regions, roads, arrows)


@lru_cache(512)
def _by_hand(outline: str) -> str:
    """Straight borders made to wander. A point's shift depends only on where it is, so neighbours still meet."""

    def shifted(x: float, y: float) -> str:
        across = 7 * sin(y / 37 + x / 91) + 2.5 * sin(y / 11 + x / 29)
        down = 7 * sin(x / 41 - y / 83) + 2.5 * sin(x / 12 - y / 31)
        return f"{x + across:.1f} {y + down:.1f}"

    def strokes(ring: str) -> Iterator[str]:
        corners = [[int(each) for each in corner.split()] for corner in ring.split("L")]
        for (x, y), (to_x, to_y) in pairwise(corners):
            count = ceil(dist((x, y), (to_x, to_y)) / _PEN_STROKE)
            yield from (shifted(x + (to_x - x) * n / count, y + (to_y - y) * n / count) for n in range(count))

    return "".join(f"M{'L'.join(strokes(ring))}Z" for ring in re.findall("M(.*?)Z", outline))


def _curve(start: TerritoryView, end: TerritoryView) -> str:
    """Bowed to its right, so that two armies which march on each other are both seen."""
    length = dist((start.x, start.y), (end.x, end.y))
    dx, dy, gap = (end.x - start.x) / length, (end.y - start.y) / length, min(_ARROW_GAP, length / 3)
    points = [(gap, 12), (length / 2, 34), (length - gap - 10, 12)]
    first, bend, last = (f"{start.x + dx * on - dy * off:.0f} {start.y + dy * on + dx * off:.0f}" for on, off in points)
    return f"M{first}Q{bend} {last}"


@dataclass(frozen=True)
class Series:
    faction: FactionView
    points: list[tuple[float, float]]
    label_y: float


@dataclass(frozen=True)
class Chart:
    series: list[Series]
    # Each is a value and where it is drawn.
    levels: list[tuple[int, float]]
    rounds: list[tuple[int, float]]
    left: int = _LEFT
    right: int = CHART_WIDTH - _RIGHT
    width: int = CHART_WIDTH
    height: int = CHART_HEIGHT


def chart(campaign: CampaignView) -> Chart | None:
    values = [points for faction in campaign.factions.values() for points in faction.points_by_round]
    if not any(values):
        return None
    # A round in which nobody has scored yet would only add a level stretch to every line.
    last = campaign.round
    if last > 1 and all(len(set(each.points_by_round[-2:])) == 1 for each in campaign.factions.values()):
        last -= campaign.phase != "ended"
    span = max(values) - min(values)
    unit: int = 10 ** max(0, int(log10(span / 4)))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times * 4 >= span)
    low, high = min(values) // step * step, ceil(max(values) / step) * step

    def x(number: int) -> float:
        return round(_LEFT + number / last * (CHART_WIDTH - _LEFT - _RIGHT), 1)

    def y(points: int) -> float:
        return round(_TOP + (high - points) / (high - low) * (CHART_HEIGHT - _TOP - _BOTTOM), 1)

    series, gap = list[Series](), min(_LABEL_GAP, (CHART_HEIGHT - _TOP) / len(campaign.factions))
    for place, faction in enumerate(sorted(campaign.factions.values(), key=lambda each: -each.points)):
        lowest = CHART_HEIGHT - gap * (len(campaign.factions) - place - 0.4)
        label = min(lowest, max(y(faction.points), series[-1].label_y + gap if series else 0))
        line = [(x(number), y(points)) for number, points in enumerate(faction.points_by_round[: last + 1])]
        series.append(Series(faction, line, label))
    rounds = [(number, x(number)) for number in range(0, last + 1, ceil(last / 10))]
    return Chart(series, [(level, y(level)) for level in range(low, high + 1, step)], rounds)
