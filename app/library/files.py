"""Reading a YAML data file as people save it."""

import codecs
import re
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

import msgspec
import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from app.engine.errors import listing
from app.engine.state import Id
from app.settings import MAX_DATA_FILE_BYTES

T = TypeVar("T")
MAX_NESTING = 20
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# Text pasted from a web page has no-break spaces where YAML needs real ones.
_LAYOUT = re.compile(r"(?:^|[:,-])[ \xa0]+|\xa0+(?=\r?$)", re.MULTILINE)


class BadFile(Exception):
    def __init__(self, path: Path | str, problem: str) -> None:
        super().__init__(f"{path}: {problem}")


def read(path: Path, shape: type[T]) -> T:
    if path.stat().st_size > MAX_DATA_FILE_BYTES:
        raise BadFile(path, f"the file is larger than {MAX_DATA_FILE_BYTES // 1024} kB")
    return parse(path.read_bytes(), shape, path)


def parse(raw: bytes, shape: type[T], path: Path | str) -> T:
    """`path` is what a fault calls the file."""
    try:
        text = _LAYOUT.sub(lambda found: found[0].replace("\xa0", " "), decode(raw))
        root = yaml.compose(text, _Loader)
        if root is not None and not _is_blank(root):
            return cast(T, _value(root, shape, "the file"))
        if get_origin(shape) is not dict:
            raise BadFile(path, "the file is empty")
        return cast(T, {})
    except yaml.MarkedYAMLError as error:
        raise BadFile(path, _explained(error)) from None
    except (yaml.YAMLError, UnicodeError) as error:
        raise BadFile(path, f"this is not plain text; save it as UTF-8 ({str(error).splitlines()[0]})") from None


def dump(data: Any) -> str:
    """YAML that `parse` reads back. A record that is short enough goes on one line."""
    text = str(yaml.serialize(_node(msgspec.to_builtins(data), 0), width=120, allow_unicode=True))
    # The reader takes a bare no-break space after a comma for a pasted one. Here they are all within double quotes.
    return text.replace("\xa0", "\\_")


def _node(value: Any, depth: int) -> Node:
    is_short = depth > 0 and len(repr(value)) < 140
    if isinstance(value, dict):
        pairs = [(_node(key, depth), _node(each, depth + 1)) for key, each in value.items()]
        return MappingNode("tag:yaml.org,2002:map", pairs, flow_style=is_short and depth > 1)
    if isinstance(value, list | tuple):
        items = [_node(each, depth + 1) for each in value]
        is_flat = not any(isinstance(each, dict) for each in value)
        return SequenceNode("tag:yaml.org,2002:seq", items, flow_style=is_flat and depth > 0)
    if isinstance(value, str):
        # Only in double quotes does every kind of space and line break survive.
        is_plain = value.isprintable()
        return ScalarNode("tag:yaml.org,2002:str", value, style=None if is_plain else '"')
    return yaml.representer.SafeRepresenter().represent_data(value)


def decode(raw: bytes) -> str:
    """UTF-8, or what Windows editors write: a byte-order mark, UTF-16 or the Western code page."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252")


class _Loader(yaml.BaseLoader):
    _depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        if isinstance(event, yaml.AliasEvent) or self._depth > MAX_NESTING:
            problem = f"aliases, and nesting deeper than {MAX_NESTING}, are not supported"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node


def _value(node: Node, shape: Any, name: str) -> Any:
    """The field's type decides what the text means, so `on`, `N` and `1644` are never taken for something else."""
    kind = get_args(shape)[0] if get_origin(shape) is Annotated else shape
    origin, parts = get_origin(kind), get_args(kind)
    value: Any
    if kind is Any:
        return _untyped(node, name)
    if origin in (Union, UnionType) and parts[1:] == (NoneType,):
        value = _value(node, parts[0], name)
    elif isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        value = _record(node, kind, name)
    elif origin is dict:
        pairs = _pairs(node, name)
        value = {_value(key, parts[0], name): _value(each, parts[1], key.value) for key, each in pairs}
    elif origin in (tuple, list):
        value = _items(node, parts, name, any_length=origin is list or parts[-1] is ...)
    else:
        value = _scalar(node, kind, name)
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        shown = f"cannot be {node.value[:60]!r}" if isinstance(node, ScalarNode) else "does not fit"
        raise _fault(node, f"{name} {shown}. {_wanted(shape, error)}") from None


def _untyped(node: Node, name: str) -> Any:
    """Text, lists and pairs, for a reader that knows the types only later."""
    if isinstance(node, MappingNode):
        return {key.value: _untyped(each, name) for key, each in _pairs(node, name)}
    if isinstance(node, SequenceNode):
        return [_untyped(each, name) for each in node.value]
    return None if _is_blank(node) else _scalar(node, str, name)


def _record(node: Node, kind: type[msgspec.Struct], name: str) -> dict[str, Any]:
    fields, record = _fields(kind), {}
    for key, each in _pairs(node, name):
        if key.value not in fields:
            meant = get_close_matches(key.value.lower(), fields, 1)
            advice = f"Did you mean {meant[0]!r}?" if meant else f"The fields here are {listing(fields, 'and')}."
            raise _fault(key, f"there is no field {key.value!r}. {advice}")
        if not _is_blank(each):
            record[key.value] = _value(each, fields[key.value].type, key.value)
    if missing := [key for key, field in fields.items() if field.required and key not in record]:
        raise _fault(node, f"{name} needs a value for {listing(missing, 'and')}")
    return record


def _pairs(node: Node, name: str) -> list[tuple[Node, Node]]:
    if not isinstance(node, MappingNode):
        raise _fault(node, f"{name} must hold `name: value` pairs, with a space after each colon")
    seen = set()
    for key, _ in node.value:
        if not isinstance(key, ScalarNode):
            raise _fault(key, "a name before a colon must be plain text")
        if key.value in seen:
            raise _fault(key, f"{key.value!r} is given twice")
        seen.add(key.value)
    return list(node.value)


def _items(node: Node, parts: tuple[Any, ...], name: str, any_length: bool) -> list[Any]:
    if isinstance(node, MappingNode):
        raise _fault(node, f"{name} must be a list: start each entry with a dash")
    # A list of one may be written without its brackets.
    items = node.value if isinstance(node, SequenceNode) else [] if _is_blank(node) else [node]
    shapes = parts[:1] * len(items) if any_length else parts
    if len(shapes) != len(items):
        raise _fault(node, f"{name} must be a list of {len(shapes)} values in square brackets")
    return [_value(item, shape, f"an entry of {name}") for item, shape in zip(items, shapes, strict=True)]


def _scalar(node: Node, kind: Any, name: str) -> Any:
    if not isinstance(node, ScalarNode):
        raise _fault(node, f"{name} must be a single value. Put text that has a colon or brackets in quotes.")
    text: str = node.value
    if re.search(r"[\x00\ud800-\udfff]", text):
        raise _fault(node, f"{name} holds an escape that is not a character. Type the character itself.")
    if kind is bool:
        return _FLAGS.get(text.lower(), text)
    if get_origin(kind) is Literal:
        return next((choice for choice in get_args(kind) if str(choice).lower() == text.lower()), text)
    return text


def _wanted(shape: Any, error: msgspec.ValidationError) -> str:
    if shape == Id:
        return "An id is up to 48 small letters, digits, dashes and underscores, such as light-horse."
    if get_origin(shape) is Literal:
        return f"Use {listing(map(str, get_args(shape)))}."
    if shape is bool:
        return "Use true or false."
    plain = str(error).removesuffix(", got `str`").replace("`int`", "a whole number").replace("`str`", "text")
    return f"{plain}."


def _explained(error: yaml.MarkedYAMLError) -> str:
    line, problem = error.problem_mark.line + 1 if error.problem_mark else 1, error.problem or ""
    if "'\\t'" in problem:
        problem = "YAML takes spaces here, not a tab"
    elif problem.startswith("mapping values"):
        problem = "a colon is out of place. Check the indentation, and put text that has a colon in quotes."
    elif error.context and error.context_mark:
        problem = f"{error.context} from line {error.context_mark.line + 1}: {problem}"
    return f"line {line}: {problem}"


def _is_blank(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value in ("", "~", "null")


def _fault(node: Node, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)


@cache
def _fields(kind: Any) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(kind)}
