"""Finding, moving and removing what lies on a scenario's map."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from app.engine.drafting import paths
from app.engine.drafting.format import EACH_SIDE, Drafting, Place, Things
from app.engine.drafting.paths import Document
from app.engine.errors import Refusal


@dataclass(frozen=True)
class Thing:
    kind: Things
    path: str
    side: str | None
    # Its part of the document.
    part: Any

    def get(self, key: str | None) -> Any:
        return self.part.get(key) if isinstance(self.part, dict) else None

    @property
    def is_filed_by_place(self) -> bool:
        return self.kind.style == "label"

    @property
    def places(self) -> list[Any]:
        """None for a unit that starts off the table."""
        if self.is_filed_by_place:
            return [self.path.rpartition(".")[2]]
        if not isinstance(self.part, dict):
            return [self.part]
        return self.part.get("points") or [holder[key] for holder, key in _places(self.part)][:1]


def lists_of(drafting: Drafting, document: Document) -> Iterator[tuple[Things, str, str | None]]:
    """Each with its path and its side."""
    for kind in drafting.things:
        for side in [each["id"] for each in document["sides"]] if EACH_SIDE in kind.path else [None]:
            yield kind, kind.path.replace(EACH_SIDE, side or ""), side


def things_of(drafting: Drafting, document: Document) -> dict[str, Thing]:
    return {
        path: Thing(kind, path, side, part)
        for kind, held_in, side in lists_of(drafting, document)
        for path, part in paths.members(document, held_in)
    }


def thing_at(drafting: Drafting, document: Document, path: str) -> Thing:
    if thing := things_of(drafting, document).get(path):
        return thing
    raise Refusal(f"There is nothing on the map at {path[:80]!r}. A path is like forces.red.units.0.")


def carry(document: Document, thing: Thing, moved: Callable[[Any], Place]) -> str:
    """Change each of its places, and give its path afterwards."""
    if thing.is_filed_by_place:
        paths.put(document, thing.path, None)
        paths.put(document, path := f"{thing.path.rpartition('.')[0]}.{moved(thing.places[0])}", thing.part)
        return path
    if isinstance(thing.part, dict):
        for holder, key in list(_places(thing.part)):
            holder[key] = moved(holder[key])
    else:
        paths.put(document, thing.path, moved(thing.part))
    return thing.path


def riders(drafting: Drafting, document: Document, thing: Thing) -> list[Thing]:
    others = things_of(drafting, document).values() if thing.kind.carrier else ()
    return [each for each in others if each.kind == thing.kind and each.get(thing.kind.carrier) == thing.get("id")]


def remove(drafting: Drafting, document: Document, thing: Thing) -> None:
    """Nothing is left that refers to it."""
    if thing.kind.style == "unit":
        for other in things_of(drafting, document).values():
            for link in (link for link in other.kind.links if other.get(link) == thing.get("id")):
                del other.part[link]
        for command in document.get("commands", ()):
            command["units"] = [each for each in command["units"] if each != thing.get("id")]
    paths.put(document, thing.path, None)


def _places(record: dict[str, Any]) -> Iterator[tuple[Any, Any]]:
    """(holder, key) of a record's own places, and then of those of its parts."""
    for key in (key for key in ("at", "points") if record.get(key)):
        if isinstance(record[key][0], list | tuple):
            yield from ((record[key], index) for index in range(len(record[key])))
        else:
            yield record, key
    for parts in (each for each in record.values() if isinstance(each, list)):
        for part in (part for part in parts if isinstance(part, dict)):
            yield from _places(part)
