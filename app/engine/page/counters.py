"""A unit as it is drawn on a free-measure table: its models, its name tag and its badges."""

from dataclasses import dataclass, field, fields
from hashlib import blake2b

import msgspec
import shapely

from app.engine.page.panel import Button, Selection
from app.engine.table.shapes import Point, place

LONGEST_LABEL = 18


def span(text: str, size: float) -> float:
    """About how wide bold lettering is. It is then drawn to exactly that width, whatever the font."""
    shares = (
        0.34 if each in "iljtfrI!' ." else 0.92 if each in "mwMW" else 0.7 if each.isupper() else 0.61 for each in text
    )
    return round(size * sum(shares), 1)


@dataclass(frozen=True)
class Model:
    """The symbol `#t-<symbol>`, which is drawn about 0,0 and facing north."""

    symbol: str
    xy: Point
    facing: float = 0
    size: float = 1
    style: str = ""
    # For one that is picked or dragged apart from its unit. A drop adds `at` to `drag`, measured from `place`.
    pick: Selection | None = None
    drag: Selection | None = None
    place: str = ""


@dataclass(frozen=True)
class Badge:
    """`style` is plain, calm, wary, alarm, dire or secret."""

    style: str
    # Empty for one that is only on the unit's card.
    text: str
    meaning: str

    @property
    def width(self) -> float:
        return span(self.text, 9.5) + 8


@dataclass(kw_only=True)
class Counter:
    id: str
    name: str
    # On its name tag. With none it shows only its badges.
    label: str
    # 0 or 1, for the side's colour.
    army: int
    at: Point
    models: list[Model]
    # It stands on the outline round these map points, drawn `girth` map units thick.
    stands: list[Point]
    girth: float = 28
    # Two letters at the end of its name tag, such as its morale.
    status: Badge | None = None
    badges: list[Badge] = field(default_factory=list)
    # Its card: what it is, and then a line for each thing worth knowing.
    kind: str = ""
    facts: list[str] = field(default_factory=list)
    spent: bool = False
    unseen: bool = False
    # A passenger has a card, but is not drawn.
    on_map: bool = True

    # What a click on it selects; and what dropping it selects, with the place added as `at`.
    pick: Selection = field(default_factory=dict)
    drag: Selection | None = None
    ready: bool = False
    in_reach: bool = False
    # The chance that an attack on it has an effect.
    odds: float | None = None
    # Where its name tag is pinned, and whether that hangs below it.
    tag: Point = (0, 0)
    below: bool = False

    def __post_init__(self) -> None:
        self.pick = self.pick or {"unit": self.id}
        if len(self.label) > LONGEST_LABEL:
            self.label = f"{self.label[: LONGEST_LABEL - 1]}…"

    @property
    def place(self) -> str:
        return place(self.at)

    @property
    def digest(self) -> bytes:
        """The same for two that look the same, since most counters outlast many redrawings."""
        return blake2b(_encode([getattr(self, name) for name in _DRAWN]), digest_size=16).digest()

    @property
    def hull(self) -> str:
        corners = shapely.get_coordinates(shapely.multipoints(self.stands).convex_hull).tolist()
        return " ".join(f"{x:g},{y:g}" for x, y in (*corners, corners[0]))

    @property
    def tag_width(self) -> float:
        return span(self.label, 11) + 12 + 20 * bool(self.status) if self.label else 0

    @property
    def worn(self) -> list[Badge]:
        """The badges that show on the map."""
        return [badge for badge in self.badges if badge.text]

    def offer(self, odds: float | None = None) -> Button:
        """Mark it as a target, and give the button that picks it."""
        self.in_reach, self.odds = True, odds
        return Button(self.name + ("" if odds is None else f" {odds:.0%}"), pick=self.pick)


_DRAWN = [each.name for each in fields(Counter)]
_encode = msgspec.msgpack.Encoder(enc_hook=repr).encode
