"""A scenario as plain lists and dicts, in which a dotted path such as `forces.red.units.0` names a part."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from app.engine.errors import Refusal

T = TypeVar("T")
Document = dict[str, Any]


def document_of(scenario: object) -> Document:
    return msgspec.json.decode(msgspec.json.encode(scenario), type=Document)


def scenario_of(document: Any, shape: type[T], what: str = "That") -> T:
    """Numbers and flags may be text, as a form sends them."""
    try:
        return msgspec.convert(document, shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"{what} does not fit the scenario. {_plainly(str(error))}.") from None


def _plainly(error: str) -> str:
    if "length" in error:
        error = error.replace("`str` of length", "a number of letters").replace("`array` of length", "a count")
    words = {"`int`": "a whole number", "`float`": "a number", "<=": "of at most", ">=": "of at least", ">": "above"}
    error = error.replace(" | null", "").replace(", got `str`", "").replace("`$.", "`")
    return re.sub("|".join(words), lambda found: words[found[0]], error)[:300]


def find(root: Any, path: str) -> Any:
    """In a document or in the scenario itself. None if there is no such part."""
    for key in filter(None, path.split(".")):
        if isinstance(root, list | tuple):
            root = root[int(key)] if _is_index(key) and int(key) < len(root) else None
        elif isinstance(root, dict):
            root = root.get(key)
        else:
            root = getattr(root, key) if key in getattr(root, "__struct_fields__", ()) else None
    return root


def put(document: Document, path: str, value: Any) -> None:
    """None removes the part. The index just past the end of a list adds to it."""
    *way, last = path.split(".")
    holder: Any = document
    for key, following in zip(way, [*way, last][1:], strict=True):
        if isinstance(holder, dict) and holder.get(key) is None:
            if value is None:
                return
            holder[key] = [] if following == "0" else {}
        holder = find(holder, key)
    if isinstance(holder, dict) and value is None:
        holder.pop(last, None)
    elif isinstance(holder, dict):
        holder[last] = value
    elif isinstance(holder, list) and _is_index(last) and int(last) <= len(holder):
        holder[int(last) : int(last) + 1] = [] if value is None else [value]
    else:
        raise Refusal(f"The scenario has no part {path[:80]!r}.")


def append(document: Document, path: str, value: Any) -> str:
    put(document, added := f"{path}.{len(find(document, path) or ())}", value)
    return added


def members(document: Document, path: str) -> Iterator[tuple[str, Any]]:
    held = find(document, path) or ()
    yield from ((f"{path}.{key}", each) for key, each in (held.items() if isinstance(held, dict) else enumerate(held)))


def type_at(shape: type, path: str) -> tuple[inspect.Type, bool]:
    """The type of a part, and whether it may be left empty."""
    kind, optional = _type_of(shape), False
    for key in path.split("."):
        if isinstance(kind, inspect.StructType):
            kind, optional = next(each.type for each in kind.fields if each.name == key), False
        elif isinstance(kind, inspect.DictType):
            kind, optional = kind.value_type, True
        elif isinstance(kind, inspect.VarTupleType):
            kind, optional = kind.item_type, True
        if isinstance(kind, inspect.UnionType):
            kind, optional = next(each for each in kind.types if not isinstance(each, inspect.NoneType)), True
    return kind, optional


_type_of = cache(inspect.type_info)


def _is_index(key: str) -> bool:
    return bool(re.fullmatch("0|[1-9][0-9]{0,5}", key))
