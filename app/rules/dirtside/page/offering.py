"""The scene of a Dirtside battle, and the kit's offering with any order's elements and options made adjustable."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from app.engine.modules import Hook
from app.engine.orders import Order
from app.engine.page.ground import Shape
from app.engine.page.offering import Offering, part
from app.engine.page.panel import Button, Card
from app.engine.page.scene import Scene
from app.rules.dirtside.field import Field
from app.rules.dirtside.page.cards import Record
from app.rules.dirtside.page.counters import Painter, Platoon
from app.rules.dirtside.page.ground import Landscape
from app.rules.dirtside.page.settings import Settings
from app.rules.dirtside.works.sites import middle, sites


@dataclass(kw_only=True)
class Battlefield(Scene):
    painter: Painter
    landscape: Landscape
    # Over the terrain: smoke, beaten zones, and what is being planned.
    overlays: list[Shape] = field(default_factory=list)
    # For the card of the unit that is picked.
    records: list[Record] = field(default_factory=list)

    def platoon(self, unit_id: str) -> Platoon | None:
        counter = self.counters.get(unit_id)
        return counter if isinstance(counter, Platoon) else None

    def overlay(self, looks: str, points: Sequence[tuple[float, float]], width: float = 0) -> None:
        self.overlays.append(Shape(looks, self.layout.points(points), round(width * self.layout.scale, 1), 0, []))


def read_pairs(text: str) -> dict[str, str]:
    """From "alpha=90 bravo=180"."""
    return {key: value for key, _, value in (each.partition("=") for each in text.split()[:200])}


def write_pairs(pairs: Mapping[str, object]) -> str:
    return " ".join(f"{key}={value}" for key, value in pairs.items())


@dataclass(frozen=True)
class OrderCard(Card):
    # (heading, buttons) that adjust the order.
    settings: tuple[tuple[str, list[Button]], ...] = ()


@dataclass
class Desk(Offering[Field]):
    scene: Battlefield
    # The orders of the kind that is being shown.
    _ways: Sequence[Order] = ()

    def one_of(self, orders: Sequence[Order]) -> None:
        self._ways = orders
        super().one_of(orders)
        self._ways = ()

    def confirm(self, order: Order, ways: Sequence[Button] = ()) -> str:
        if not self._ways or self.why_not(order):
            return super().confirm(order, ways)
        settings = Settings(self, self.question.check(self.view, order), self._ways)
        order = settings.applied()
        super().confirm(order, ways)
        card = self.scene.cards.pop()
        rows = settings.factored(ways)
        listed = () if rows else card.ways
        self.scene.cards.append(
            OrderCard(card.title, card.preview, card.confirm, listed, rows + settings.offered(order))
        )
        if order.aimed_by and self.scene.aim:
            self.scene.aim |= {key: value for key, value in self.scene.selection.items() if "." in key}
        self._draw_sites(order, ways)
        return ""

    def _draw_sites(self, order: Order, ways: Sequence[Button]) -> None:
        """Outline the feature that it works on, and let any other be picked on the map."""
        features = sites(self.field)
        if site := features.get(part(order, "site")):
            self.scene.overlay("ds-site", site.points, site.width)
        first = {part(each, "site"): way for each, way in reversed(list(zip(self._ways, ways, strict=False)))}
        for key, way in first.items():
            if key in features and features[key] is not site:
                self.scene.spot(middle(features[key]), way)


# Whether a module has put the question on the page, with gestures of its own.
OFFERED: Hook[bool, Desk] = Hook("dirtside.page.offered")
