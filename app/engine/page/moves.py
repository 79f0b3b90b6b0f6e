"""Planning a move on a free-measure table: reach outlines, waypoints, and snapping a drag to what can be paid for."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

from app.engine.grid import COMPASS
from app.engine.page.panel import Button, Selection
from app.engine.page.scene import Scene
from app.engine.table.shapes import Circle, Path, Point, moved, place, rounded
from app.engine.table.survey import Survey
from app.engine.table.terrain import Going

MOST_WAYPOINTS = 12
_HEADINGS = {45 * number: name for number, name in enumerate(COMPASS.values())}


@dataclass(frozen=True)
class Mover:
    """Whatever is about to move. Its paths leave out their start, as an order's do."""

    ground: Survey
    start: Point
    going: Going
    # What it can spend at each pace, the slowest first.
    allowances: tuple[float, ...]
    keep_out: tuple[Circle, ...] = ()

    def cost(self, path: Path) -> float:
        return self.ground.cost((self.start, *path), self.going, self.keep_out) if path else 0

    def cut(self, path: Path, allowance: float | None = None) -> Path:
        """As much of the path as that pays for, or else its fastest pace."""
        most = self.allowances[-1] if allowance is None else allowance
        return self.ground.cut((self.start, *map(rounded, path)), self.going, most, self.keep_out)[1:] if path else ()

    def towards(self, via: Path, end: Point | None) -> Path:
        """On from the waypoints: straight there, or round whatever bars the way if one move is enough for that."""
        if end is None:
            return via
        start = via[-1] if via else self.start
        if self.ground.cost((start, end), self.going, self.keep_out) == inf:
            route = self.ground.route(start, end, self.going, self.keep_out)
            if route and self.cost((*via, *route[1:])) <= self.allowances[-1]:
                return (*via, *route[1:])[:MOST_WAYPOINTS]
        return (*via, end)


def draw_reach(scene: Scene, mover: Mover, via: Path = ()) -> None:
    """From the last waypoint, with what is left at each pace. The slowest is solid, and the widest is drawn first."""
    spent, start = mover.cost(via), via[-1] if via else mover.start
    for pace, allowance in reversed(list(enumerate(mover.allowances))):
        if allowance > spent:
            outline = mover.ground.reach(start, mover.going, allowance - spent, mover.keep_out)
            scene.area("reach far" if pace else "reach", outline)


def draw_waypoints(scene: Scene, mover: Mover, aim: Selection, at: Point | None) -> Path:
    """Open the map to taps, each of which selects `aim` with a place. Gives the waypoints that are in `aim` so far."""
    via = mover.cut(scene.layout.read_path(aim.get("via", ""))[: MOST_WAYPOINTS - 1])
    scene.aim, scene.selection = aim, aim | ({"at": place(at)} if at else {})
    scene.prompt = "Pick the next place on the map." if via and not at else "Confirm the move, or pick another place."
    draw_reach(scene, mover, via)
    for waypoint in via:
        scene.circle("waypoint", waypoint, 5 / scene.layout.scale)
    return via


def waypoint_button(aim: Selection, path: Path) -> list[Button]:
    """None once the path is full."""
    button = Button("Add a waypoint", pick=aim | {"via": " ".join(map(place, path))})
    return [button] * (0 < len(path) < MOST_WAYPOINTS)


def steps(scene: Scene, aim: Selection, start: Point) -> list[Button]:
    """What a tap on the map does, for a keyboard or a clumsy finger."""
    one = scene.layout.length.one.capitalize()
    return [
        Button(f"{one} {_HEADINGS[angle]}", pick=aim | {"at": place(moved(start, angle, 1))}, angle=angle)
        for angle in (270, 0, 180, 90)
    ]


def facing_in(selection: Mapping[str, str]) -> float | None:
    return next((float(angle) for angle in _HEADINGS if selection.get("facing") == str(angle)), None)


def facings(selection: Selection) -> list[Button]:
    return [
        Button(f"Face {name}", pick=selection | {"facing": str(angle)}, on=angle == facing_in(selection), angle=angle)
        for angle, name in _HEADINGS.items()
    ]
