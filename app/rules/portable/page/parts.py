"""The things that a scene is made of."""

from dataclasses import dataclass, field

from app.engine.page.panel import Button, Panel, Selection
from app.engine.state import Marker
from app.rules.portable.page.layout import Layout
from app.rules.portable.situations import Statistic
from app.rules.portable.state import Terrain, Unit, UnitType


@dataclass
class Counter:
    unit: Unit
    kind: UnitType
    # The counter covers it on the map, so the panel names it.
    terrain: Terrain
    # 0 or 1, for the side's colour.
    army: int
    # It shares its square with the unit that would be struck there, and is drawn small.
    attached: bool
    markers: list[Marker]
    pick: Selection
    move: Statistic
    range: Statistic
    ready: bool = False
    spent: bool = False
    # The chance of hurting it, when it can be fired at or attacked.
    odds: float | None = None


@dataclass(frozen=True)
class Spot:
    cell: str
    style: str
    button: Button


@dataclass(frozen=True)
class Army:
    id: str
    name: str
    starting: int
    lost: int
    limit: int
    exhausted: bool
    units: list[Unit]


@dataclass(kw_only=True)
class Scene(Panel[Counter]):
    layout: Layout
    armies: list[Army]
    markers: list[Marker]
    spots: list[Spot] = field(default_factory=list)
    turns: list[Button] = field(default_factory=list)
