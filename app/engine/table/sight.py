"""Line of sight over hills, woods, buildings and smoke."""

from collections.abc import Iterable, Mapping

from app.engine.table.footprint import Footprint, Index, Line, Span, covers, footprint, grown
from app.engine.table.shapes import SLACK, Circle, Point, cuts_circle
from app.engine.table.terrain import Feature, Relief

# How far above its ground each end of a line is.
Lifts = tuple[int, int]
_FLAT = Relief()


class Sight:
    def __init__(self, footprints: Iterable[Footprint], reliefs: Mapping[str, Relief]) -> None:
        self._reliefs = reliefs
        self._tall = Index(
            each for each in footprints if each.feature.level or reliefs.get(each.feature.kind, _FLAT).height
        )

    def blocker(self, a: Point, b: Point, screens: Iterable[Circle], lifts: Lifts) -> Feature | Circle | None:
        # Always traced the same way round, so that rounding cannot let one end see without being seen.
        line = Line(a, b) if a <= b else Line(b, a)
        met = [(each.feature, spans) for each in self._tall.along(line) if (spans := each.spans(line))]
        hills = [(feature.level, span) for feature, spans in met if feature.level for span in spans]
        # The lowest top that blocks: above the lower end, and not below the higher.
        lowest = 1
        if hills or any(lifts):
            ends = zip((0, line.length), lifts if a <= b else lifts[::-1], strict=True)
            low, high = sorted(_ground(hills, end - SLACK, end + SLACK) + lift for end, lift in ends)
            lowest = max(low + 1, high)
        for feature, spans in met:
            relief = self._reliefs.get(feature.kind, _FLAT)
            for start, end in _obstructing(feature, relief, spans, line):
                start, end = max(start, 0) + SLACK, min(end, line.length) - SLACK
                if (
                    start < end
                    and (_ground(hills, start, end) + relief.height if relief.height else feature.level) >= lowest
                ):
                    return feature
            if relief.height and relief.edge and _buried(feature, relief, spans, line):
                return feature
        return next((screen for screen in screens if cuts_circle(line.a, line.b, screen)), None)


def _ground(hills: list[tuple[int, Span]], start: float, end: float) -> int:
    """The highest ground under a stretch of the line."""
    return max([level for level, span in hills if span[0] < end and span[1] > start], default=0)


def _obstructing(feature: Feature, relief: Relief, spans: list[Span], line: Line) -> list[Span]:
    """The stretches of a feature that block the line if they are high enough."""
    clear_of_ends = [span for span in spans if span[0] > SLACK and span[1] < line.length - SLACK]
    if len(clear_of_ends) == len(spans):
        return spans
    if not (relief.height and relief.edge):
        return []
    # An end in a wood looks through the edge that it stands in, but not through the heart or another arm.
    return clear_of_ends + grown(feature, -relief.edge - 10 * SLACK).spans(line)


def _buried(feature: Feature, relief: Relief, spans: list[Span], line: Line) -> bool:
    """Whether an end is deeper in than the edge, where no height helps to see it."""
    ends = [p for p, distance in ((line.a, 0), (line.b, line.length)) if covers(spans, distance)]
    return any(footprint(feature).depth(p) > relief.edge + SLACK for p in ends)
