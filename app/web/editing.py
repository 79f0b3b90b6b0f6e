"""What the scenario editor's page shows."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from app.engine.drafting import forms, paths
from app.engine.drafting.format import Brush, Drafting, Frame, Setting
from app.engine.drafting.things import Thing, lists_of
from app.engine.state import REFEREE, AnyGame
from app.engine.table.shapes import Point
from app.engine.views import table_view
from app.library.reviewing import Review


@dataclass(frozen=True)
class Handle:
    """Something that can be picked, on the map or in a list."""

    thing: Thing
    label: str
    army: int | None
    points: list[Point]
    # How many others lie at the same place before it.
    stacked: int
    is_carried: bool


class Sheet(Review):
    STORY, SIDE = forms.STORY, forms.SIDE

    @property
    def drafting(self) -> Drafting:
        return self.draft.drafting

    @cached_property
    def game(self) -> AnyGame:
        # A grid's counters would lie under the handles, which say as much.
        return self.table(with_units=not self.drafting.is_grid)

    @cached_property
    def ground(self) -> Any:
        return self.rules.system.draw_ground(self.game.setup)

    @cached_property
    def scene(self) -> Any:
        return self.rules.system.draw_scene(table_view(self.game, REFEREE), None, {}, ())

    @cached_property
    def whole_scene(self) -> Any:
        """With the units, for a page that has no handles."""
        return self.rules.system.draw_scene(table_view(self.table(with_units=True), REFEREE), None, {}, ())

    @cached_property
    def frame(self) -> Frame:
        return self.drafting.frame(self.scenario, self.ground)

    @cached_property
    def brushes(self) -> dict[str, Brush]:
        return {each.id: each for each in self.drafting.brushes(self.draft.data)}

    @cached_property
    def handles(self) -> dict[str, Handle]:
        handles, seen = {}, Counter[tuple[str, Point]]()
        for path, thing in self.things.items():
            points = [self.draft.point(place) for place in thing.places]
            spot, is_carried = (thing.kind.style, points[0] if points else (0, 0)), bool(thing.get(thing.kind.carrier))
            army = self.game.setup.army_of(thing.side) if thing.side else None
            handles[path] = Handle(thing, self._label(thing), army, points, seen[spot], is_carried)
            seen[spot] += not is_carried
        return handles

    def _label(self, thing: Thing) -> str:
        if thing.is_filed_by_place:
            return str(thing.part)
        if brush := self.brushes.get(thing.get("kind")):
            return thing.get("name") or brush.name
        key = thing.get("id") or thing.get("design") or thing.kind.name
        return str(thing.get("name") or key.replace("-", " ").capitalize())

    def listed(self, *styles: str, side: str | None = None) -> list[Handle]:
        return [e for e in self.handles.values() if e.thing.kind.style in styles and side in (None, e.thing.side)]

    @property
    def placeable(self) -> list[tuple[str, str]]:
        """The path of each list that a tap can add to, and its name."""
        lists = lists_of(self.drafting, self.document)
        names = {side.id: f", {side.name}" for side in self.scenario.sides}
        return [(path, kind.name + names.get(side, "")) for kind, path, side in lists if kind.new]

    @cached_property
    def document(self) -> paths.Document:
        return paths.document_of(self.scenario)

    def form(self, settings: Iterable[Setting], path: str = "") -> list[forms.Control]:
        return forms.form(self.scenario, self.draft.data, settings, path)

    def facing(self, handle: Handle) -> int | None:
        """On a grid, the bearing that a unit faces."""
        facing = handle.thing.get("facing") or paths.find(self.document, f"forces.{handle.thing.side}.facing")
        return self.ground.layout.angle(facing) if facing in self.ground.layout.grid.facings else None
