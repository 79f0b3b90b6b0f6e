"""Where name tags go, so that they cover as little as they can."""

from collections.abc import Iterable

from app.engine.page.counters import Counter
from app.engine.page.layout import Layout
from app.engine.table.shapes import bounds

# West, top, east and bottom, in map units.
Box = tuple[float, float, float, float]


def pin(layout: Layout, counters: Iterable[Counter], obstacles: Iterable[Box]) -> None:
    """Above each unit, unless below it or a little further off would cover less."""
    bodies = [(counter, _body(counter)) for counter in counters]
    taken = [*obstacles, *(body for _, body in bodies)]
    for counter, (west, top, east, bottom) in bodies:
        half = max(counter.tag_width, sum(badge.width for badge in counter.worn)) * layout.px / 2
        tall = (17 * bool(counter.label) + 13 * bool(counter.worn)) * layout.px
        x = round(min(max((west + east) / 2, half), layout.width - half), 1)
        options = [
            (x - half, y, x + half, y + tall) for y in (top - tall, bottom, top - 1.7 * tall, bottom + 0.7 * tall)
        ]
        # Lettering is larger on a phone, and must still be on the map.
        fitting = [box for box in options if box[1] >= 0.9 * tall and box[3] <= layout.height - 0.9 * tall] or options
        near = [other for other in taken if other[0] < x + half and other[2] > x - half]
        near = [other for other in near if other[1] < bottom + 2 * tall and other[3] > top - 2 * tall]
        # Beyond another unit, it would seem to name that one.
        others = [body for other, body in bodies if other is not counter]
        fitting = [box for box in fitting if not _is_cut_off(box, top, bottom, others)] or fitting
        best = min(fitting, key=lambda box: round(sum(_overlap(box, other) for other in near)))
        counter.below = best[1] >= bottom
        counter.tag = x, round(best[1] if counter.below else best[3], 1)
        taken.append(best)


def _is_cut_off(tag: Box, top: float, bottom: float, others: list[Box]) -> bool:
    x, y = (tag[0] + tag[2]) / 2, (tag[1] + bottom if tag[1] >= bottom else tag[3] + top) / 2
    is_apart = max(top - tag[3], tag[1] - bottom) > 1
    return is_apart and any(each[0] < x < each[2] and each[1] < y < each[3] for each in others)


def _body(counter: Counter) -> Box:
    (west, top, east, bottom), edge = bounds(counter.stands), counter.girth / 2
    return west - edge, top - edge, east + edge, bottom + edge


def _overlap(a: Box, b: Box) -> float:
    return max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))
