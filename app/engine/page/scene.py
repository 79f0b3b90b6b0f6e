"""All that stands on a free-measure table. Methods take places on the table, and fields hold map units."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from math import dist

from app.engine.log import Mark
from app.engine.page import tags
from app.engine.page.counters import Counter, Model, span
from app.engine.page.layout import Layout
from app.engine.page.panel import Button, Panel, Selection
from app.engine.state import PUBLIC, AnyGame, Side
from app.engine.table.shapes import Path, Point, length, mean, place, point_of


@dataclass(frozen=True)
class Spot:
    """A button on the map."""

    xy: Point
    place: str
    button: Button


@dataclass(frozen=True)
class Token:
    """Something that lies at a place: an objective, or a marker."""

    style: str
    label: str
    xy: Point

    def box(self, layout: Layout) -> tags.Box:
        (x, y), half = self.xy, max(span(self.label, 12), 22) * layout.px / 2
        return x - half, y - 12 * layout.px, x + half, y + 22 * layout.px


@dataclass(frozen=True)
class Army:
    """A side's line above the panel. `strength` is what it began with, as far as this view shows it."""

    side: Side
    strength: int
    lost: int
    summary: str
    objectives: list[str] = field(default_factory=list)
    # (heading, text), shown while no unit is picked.
    notes: list[tuple[str, str]] = field(default_factory=list)


@dataclass(kw_only=True)
class Scene(Panel[Counter]):
    layout: Layout
    armies: list[Army]
    # (classes, models) for what is out of the fight: the fallen, and wrecks.
    litter: list[tuple[str, list[Model]]] = field(default_factory=list)
    objectives: list[Token] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    # (style, SVG points), (style, centre, radius) and (text, place)
    areas: list[tuple[str, str]] = field(default_factory=list)
    circles: list[tuple[str, Point, float]] = field(default_factory=list)
    captions: list[tuple[str, Point]] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    # The selected unit where its move would end.
    ghost: Counter | None = None
    # What the page sends to let go of what is picked.
    cleared: Selection = field(default_factory=lambda: {"unit": ""})
    # With a place added as `at`, what a tap on bare ground selects.
    aim: Selection | None = None

    def area(self, style: str, corners: Path) -> None:
        self.areas.append((style, self.layout.points(corners)))

    def circle(self, style: str, centre: Point, radius: float) -> None:
        self.circles.append((style, self.layout.xy(centre), round(radius * self.layout.scale, 1)))

    def line(self, style: str, path: Path, short_by: float = 0) -> None:
        if (line := (style, self.layout.arrow(path, short_by))) not in self.lines:
            self.lines.append(line)

    def caption(self, path: Path) -> None:
        """Its length, on its longest leg."""
        longest = max(pairwise(path), key=lambda leg: dist(*leg))
        caption = (self.layout.length(length(path)), self.layout.xy(mean(longest)))
        if length(path) * self.layout.scale > 60 and caption not in self.captions:
            self.captions.append(caption)

    def spot(self, at: Point, button: Button) -> None:
        self.spots.append(Spot(self.layout.xy(at), place(at), button))

    def draw_marks(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            if len(path := tuple(filter(None, map(point_of, mark.places)))) > 1:
                self.line(mark.kind, path, short_by=36 / self.layout.scale)

    def no_shot(self, reason: str) -> None:
        """From the selected unit at the target."""
        self.remark = f"No shot. {reason}"
        if self.selected and self.target and not self.captions:
            self.line("barred", path := (self.selected.at, self.target.at))
            self.caption(path)

    def measure(self, selection: Mapping[str, str], blocker: Callable[[Point, Point], str]) -> None:
        """The ruler. `blocker` names what stops sight between two places, if anything does."""
        start, end = self.layout.read(selection.get("from")), self.layout.read(selection.get("upto"))
        if start and end and start != end:
            sight = f"sight blocked by {name}" if (name := blocker(start, end)) else "clear sight"
            self.measured = f"{self.layout.length(dist(start, end))}, {sight}."
            self.line("ruler", (start, end))
            self.caption((start, end))

    def pin_tags(self) -> None:
        """The last thing to do, once every counter is where it will be drawn."""
        obstacles = [token.box(self.layout) for token in (*self.objectives, *self.tokens)]
        tags.pin(self.layout, (counter for counter in self.counters.values() if counter.on_map), obstacles)


def tokens_of(view: AnyGame, layout: Layout) -> list[Token]:
    """Markers that lie on the ground; those together share a label. A kind with the word "aim" is a gunsight."""
    tokens: list[Token] = []
    for marker in sorted(view.markers.values(), key=lambda marker: marker.seen_by == PUBLIC):
        if not marker.unit and (at := point_of(marker.at or "")):
            shape = "sight" if "aim" in marker.kind.split("-") else "chit"
            crowded = any(token.label and dist(token.xy, layout.xy(at)) < 60 for token in tokens)
            style = f"{shape}{' secret' * (marker.seen_by != PUBLIC)}"
            tokens.append(Token(style, "" if crowded else marker.label, layout.xy(at)))
    return tokens
