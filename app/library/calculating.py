"""Running an odds calculator on parameters from outside, and the form that asks for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec import NODEFAULT, Meta
from msgspec.structs import FieldInfo, fields

from app.engine.calculators import Calculator
from app.engine.errors import Refusal, listing
from app.library.catalogue import Library

# The most that the form offers of a list that can repeat itself.
LIST_SLOTS = 6


@dataclass(frozen=True)
class Parameter:
    name: str
    title: str
    # A list of words is a `set` of them. A list of numbers, such as dice, can hold one twice.
    kind: Literal["one", "list", "set"]
    # Labels by value.
    choices: dict[str, str]
    # What the form starts with.
    usual: list[str]
    slots: int

    @property
    def allowed(self) -> str:
        values = list(self.choices)
        among = f"{values[0]} to {values[-1]}" if len(values) > 12 and values[0].isdigit() else listing(values)
        return f"{self.name}: {'a list, each ' * (self.kind != 'one')}{among}"


def calculate(library: Library, calculator_id: str, parameters: object) -> Mapping[str, float]:
    game, calculator = library.calculators[calculator_id]
    try:
        given = msgspec.convert(parameters, calculator.parameters, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        takes = "; ".join(each.allowed for each in form(calculator))
        raise Refusal(f"{error}. This calculator takes {takes}.") from None
    return calculator.run(given, library.data[game.system.id])


def form(calculator: Calculator) -> list[Parameter]:
    return [_parameter(field) for field in fields(calculator.parameters)]


def filled_in(asked: Sequence[Parameter], posted: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """An empty value is a slot left unused."""
    return {each.name: list(filter(None, posted.get(each.name) or each.usual)) for each in asked}


def parameters_of(asked: Sequence[Parameter], values: Mapping[str, list[str]]) -> dict[str, object]:
    return {each.name: " ".join(values[each.name]) if each.kind == "one" else values[each.name] for each in asked}


def _parameter(field: FieldInfo) -> Parameter:
    kind, meta = get_args(field.type)[:2]
    many = get_origin(kind) in (tuple, frozenset)
    values = _values(get_args(kind)[0] if many else kind, meta)
    usual = meta.examples[0] if meta.examples else field.default
    if usual is NODEFAULT:
        usual = values[:1] if many else values[0]
    return Parameter(
        name=field.name,
        title=meta.title,
        kind="one" if not many else "set" if isinstance(values[0], str) else "list",
        choices={_text(value): (meta.extra or {}).get("label", "{}").format(_text(value)) for value in values},
        usual=[_text(value) for value in (usual if many else [usual])],
        slots=min(meta.max_length or LIST_SLOTS, LIST_SLOTS) if many else 1,
    )


def _values(kind: Any, meta: Meta) -> Sequence[Any]:
    if listed := (meta.extra or {}).get("choices") or get_args(kind):
        return tuple(listed)
    return range(int(meta.ge or 0), int(meta.le or 0) + 1)


def _text(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)
