"""The fields of a form that is filled in at a real table. Values are JSON, so one form serves every game."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from app.engine.errors import listing
from app.engine.state import Record

# Whether the last answer is offered again: for the same thing measured, for any measurement of its kind, or never.
Memory = Literal["same", "always", "never"]
# A value, and the words on its button.
Answers = tuple[tuple[Any, str], ...]
YES_OR_NO: Answers = ((False, "No"), (True, "Yes"))


class Ask(Record, frozen=True, kw_only=True):
    """`name` is a field of the answer or, as `field.key`, one key of a field that is a mapping."""

    name: str
    title: str
    # A number can be typed in, and its `answers` are only shortcuts.
    kind: Literal["one", "several", "number"] = "one"
    answers: Answers = ()
    value: Any = None
    unit: str = ""
    remember: Memory = "same"

    def allows(self, value: object) -> bool:
        offered = [each for each, _ in self.answers]
        if self.kind == "several":
            return isinstance(value, list | tuple) and all(each in offered for each in value)
        return self.kind == "number" or value in offered

    def words(self, value: Any) -> str:
        if self.kind == "several":
            return listing((label for each, label in self.answers if each in value), "and") or "none"
        label = next((label for each, label in self.answers if each == value), None)
        return label or (f"{value:g}{self.unit}" if isinstance(value, int | float) else "none")


def value_at(values: Mapping[str, Any], name: str) -> Any:
    field, _, key = name.partition(".")
    return (values.get(field) or {}).get(key) if key else values.get(field)


def filled_in(values: Mapping[str, Any], given: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """`values` with these put in by name. None takes a key out of a mapping, and leaves a field as it was."""
    result = dict(values)
    for name, value in given:
        field, _, key = name.partition(".")
        if key:
            held = result[field] if isinstance(result.get(field), dict) else {}
            result[field] = {each: kept for each, kept in (held | {key: value}).items() if kept is not None}
        elif value is not None:
            result[field] = value
    return result
