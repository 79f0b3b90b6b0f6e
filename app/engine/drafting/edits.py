"""The changes that can be made to a scenario. Pages and the API send the same ones."""

from dataclasses import dataclass
from math import dist
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from app.engine.drafting import paths, things
from app.engine.drafting.format import Drafting
from app.engine.drafting.forms import settings_of
from app.engine.drafting.paths import Document, document_of
from app.engine.errors import Refusal, listing
from app.engine.state import Picture, Record
from app.engine.table.shapes import Point, rounded
from app.engine.table.terrain import Coordinate

# No limit on the text: msgspec 0.23 corrupts memory when a fixed tuple shares a union with constrained text.
Where = tuple[Coordinate, Coordinate] | str
# The scenario afterwards, and the path of what to show as picked.
Edited = tuple[Any, str]
PICTURE = "picture"


@dataclass(frozen=True)
class Draft:
    scenario: Any
    drafting: Drafting
    data: Any

    def read(self, document: Any, what: str = "That") -> Any:
        return paths.scenario_of(document, type(self.scenario), what)

    def point(self, place: Any) -> Point:
        return self.drafting.point(self.scenario, place)

    @property
    def picture(self) -> Picture:
        picture: Picture | None = self.scenario.picture
        if picture is None:
            raise Refusal("The scenario has no picture. Upload one first.")
        return picture


class Edit(Record, frozen=True, tag_field="type"):
    def made_to(self, draft: Draft) -> Edited:
        raise NotImplementedError


class Set(Edit, frozen=True, tag="set"):
    """An empty value goes back to the default."""

    path: Annotated[str, Meta(max_length=200)]
    value: Any = None

    def made_to(self, draft: Draft) -> Edited:
        document, value = document_of(draft.scenario), None if self.value == "" else self.value
        setting = settings_of(draft.scenario, draft.drafting).get(self.path)
        paths.put(document, setting.clears if setting and setting.clears and value is None else self.path, value)
        after = draft.read(document, setting.label if setting else "That")
        # Only a setting is sure to leave the sides as they were.
        return draft.drafting.refit(draft.scenario, after, draft.data) if setting else after, ""


class Draw(Edit, frozen=True, tag="draw"):
    brush: str
    places: Annotated[tuple[Where, ...], Meta(min_length=1, max_length=2000)]

    def made_to(self, draft: Draft) -> Edited:
        brushes = {each.id: each for each in draft.drafting.brushes(draft.data)}
        if (brush := brushes.get(self.brush)) is None:
            raise Refusal(f"There is no terrain {self.brush[:40]!r}. Use {listing(brushes)}.")
        after, path = draft.drafting.draw(draft.scenario, draft.data, brush, [*map(draft.point, self.places)])
        if brush.module and brush.module not in after.modules:
            after = replace(after, modules=(*after.modules, brush.module))
        return after, path


class Add(Edit, frozen=True, tag="add"):
    path: str
    at: Where

    def made_to(self, draft: Draft) -> Edited:
        document = document_of(draft.scenario)
        kinds = {path: kind for kind, path, _ in things.lists_of(draft.drafting, document) if kind.new}
        if (kind := kinds.get(self.path)) is None or kind.new is None:
            raise Refusal(f"Nothing can be added to {self.path[:80]!r}. Use {listing(kinds) or 'another edit'}.")
        place = draft.drafting.place(draft.scenario, draft.point(self.at))
        if kind.style == "label":
            path = f"{self.path}.{place}"
            paths.put(document, path, paths.find(document, path) or kind.new(place, draft.data))
        else:
            path = paths.append(document, self.path, kind.new(place, draft.data))
        return draft.read(document, f"Another {kind.name.lower()}"), path


class Move(Edit, frozen=True, tag="move"):
    """So that its first place is at `to`. With `corner`, only that point of a shape."""

    path: str
    to: Where
    corner: Annotated[int, Meta(ge=0, le=1000)] | None = None

    def made_to(self, draft: Draft) -> Edited:
        document, to = document_of(draft.scenario), rounded(draft.point(self.to))
        if self.path == PICTURE:
            return replace(draft.scenario, picture=replace(draft.picture, at=to)), ""
        thing = things.thing_at(draft.drafting, document, self.path)
        if self.corner is not None:
            paths.put(document, f"{self.path}.points.{self.corner}", to)
            return draft.read(document), self.path
        if not thing.places:
            raise Refusal("That unit starts off the table, so it has no place to be moved from.")
        start = draft.point(thing.places[0])

        def moved(place: Any) -> Any:
            x, y = draft.point(place)
            point = x + to[0] - start[0], y + to[1] - start[1]
            # A shape may overhang the table.
            return rounded(point) if thing.get("points") else draft.drafting.place(draft.scenario, point)

        for rider in things.riders(draft.drafting, document, thing):
            things.carry(document, rider, moved)
        path = things.carry(document, thing, moved)
        return draft.read(document), path


class Remove(Edit, frozen=True, tag="remove"):
    path: str

    def made_to(self, draft: Draft) -> Edited:
        if self.path == PICTURE:
            return replace(draft.scenario, picture=None), ""
        document = document_of(draft.scenario)
        things.remove(draft.drafting, document, things.thing_at(draft.drafting, document, self.path))
        return draft.read(document), ""


class Generate(Edit, frozen=True, tag="generate"):
    """New terrain in place of all that there is."""

    seed: Annotated[str, Meta(min_length=1, max_length=80)]
    landscape: str = ""

    def made_to(self, draft: Draft) -> Edited:
        known = draft.drafting.landscapes
        if self.landscape not in (*known, ""):
            raise Refusal(f"There is no landscape {self.landscape[:40]!r}. Use {listing(known)}.")
        _, generate = known[self.landscape or next(iter(known))]
        return generate(draft.scenario, draft.data, self.seed.strip().casefold()), ""


class ScalePicture(Edit, frozen=True, tag="scale_picture"):
    """Two points of the table, as the picture lies now, and how far apart what they show should be."""

    points: tuple[tuple[Coordinate, Coordinate], tuple[Coordinate, Coordinate]]
    distance: Annotated[float, Meta(gt=0, le=2000)]

    def made_to(self, draft: Draft) -> Edited:
        if (apart := dist(*self.points)) < draft.picture.width / 200:
            raise Refusal("Those two points are too close together to scale by. Pick two that are far apart.")
        width = round(draft.picture.width * self.distance / apart, 3)
        if not 1 <= width <= 5000:
            raise Refusal(f"That would make the picture {width:,.1f} {draft.drafting.lengths} wide. Use 1 to 5,000.")
        return replace(draft.scenario, picture=replace(draft.picture, width=width)), ""


class FitTable(Edit, frozen=True, tag="fit_table"):
    """Make the table the size of the picture."""

    def made_to(self, draft: Draft) -> Edited:
        picture = replace(draft.picture, at=(0, 0))
        after = draft.drafting.resized(replace(draft.scenario, picture=picture), (picture.width, picture.depth))
        after = draft.read(document_of(after), "A table of that size")
        return draft.drafting.refit(draft.scenario, after, draft.data), ""


class Replace(Edit, frozen=True, tag="replace"):
    """The whole scenario, which is how an edit is undone."""

    scenario: Document

    def made_to(self, draft: Draft) -> Edited:
        return draft.read(self.scenario), ""


PureEdit = Set | Draw | Add | Move | Remove | Generate | ScalePicture | FitTable | Replace
