"""Measurements: what a step needs to know about the ground, which a map or a person with a tape can tell it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec import Meta, inspect

from app.engine.asks import YES_OR_NO, Answers, Ask, Memory, filled_in, value_at
from app.engine.errors import Refusal, listing
from app.engine.questions import Action, Question
from app.engine.state import PUBLIC, AnyGame, Packed
from app.engine.stored import Stored, stored, unpack

# By field: values with their labels, as a mapping or as pairs.
Offered = Mapping[str, Mapping[Any, str] | Iterable[tuple[Any, str]]]


class Measure(Stored, frozen=True):
    """Give every field a default, the commonest answer, and annotate it with `asked`."""

    def values(self) -> dict[str, Any]:
        """Every field, as JSON."""
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(msgspec.structs.asdict(self)))
        return plain


def asked(
    title: str,
    labels: Mapping[Any, str] | None = None,
    quick: Iterable[float] = (),
    unit: str = "",
    remember: Memory = "same",
) -> Meta:
    """How a person is asked for a field. `labels` makes it a choice; `quick` gives a number its buttons."""
    return Meta(title=title, extra={"labels": labels, "quick": tuple(quick), "unit": unit, "remember": remember})


def or_none(names: Mapping[str, str]) -> dict[str, str]:
    """Answers for a field that names one of these or is left empty. With nothing to name, it is not asked."""
    return {"": "None", **names} if names else {}


def asks_of(usual: Measure, offered: Offered, skip: Collection[str]) -> tuple[Ask, ...]:
    """The form for a measurement. A field with nothing to choose from is left out."""
    values, asks = usual.values(), list[Ask]()
    for ask, is_mapping in _fields(type(usual)):
        if ask.name in skip:
            continue
        answers = tuple(dict(offered[ask.name]).items()) if ask.name in offered else ask.answers
        if is_mapping:
            each = [(f"{ask.name}.{key}", f"{ask.title}: {label}") for key, label in answers if ask.name in offered]
            asks += [
                msgspec.structs.replace(ask, name=name, title=title, value=value_at(values, name))
                for name, title in each
            ]
        elif answers or ask.kind == "number":
            value = values[ask.name]
            ask = msgspec.structs.replace(ask, answers=answers, value=value)
            if not ask.allows(value):
                ask = msgspec.structs.replace(ask, value=[] if ask.kind == "several" else answers[0][0])
            asks.append(ask)
    return tuple(asks)


@cache
def _fields(kind: type[Measure]) -> list[tuple[Ask, bool]]:
    """Each field's ask, and whether the field is a mapping."""
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return [_field(field.name, field.type) for field in info.fields]


def _field(name: str, info: inspect.Type) -> tuple[Ask, bool]:
    title, how = name.replace("_", " ").capitalize(), {}
    if isinstance(info, inspect.Metadata):
        title, how, info = (info.extra_json_schema or {}).get("title", title), info.extra or {}, info.type
    unit, several = how.get("unit", ""), isinstance(info, inspect.VarTupleType)
    answers: Answers = tuple((how.get("labels") or {}).items()) or _natural_answers(getattr(info, "item_type", info))
    is_mapping = isinstance(info, inspect.DictType)
    is_number = is_mapping or (not answers and isinstance(info, inspect.IntType | inspect.FloatType))
    ask = Ask(
        name=name,
        title=title,
        kind="several" if several else "number" if is_number else "one",
        answers=answers or tuple((number, f"{number:g}{unit}") for number in how.get("quick", ())),
        unit=unit,
        remember=how.get("remember", "same"),
    )
    return ask, is_mapping


def _natural_answers(info: inspect.Type) -> Answers:
    if isinstance(info, inspect.LiteralType):
        return tuple((value, str(value).replace("_", " ").capitalize()) for value in info.values)
    return YES_OR_NO if isinstance(info, inspect.BoolType) else ()


class Measured(Action, frozen=True, tag="measured"):
    """A field that is left out takes the value that the question suggests."""

    values: dict[str, Any] = {}


@stored("engine.measure")
class TakeMeasure(Question[Measured], frozen=True):
    number: int
    about: str
    measure: str
    asks: tuple[Ask, ...] = ()
    # The whole measurement, before anything is answered.
    usual: dict[str, Any] = {}
    seen_by: str = PUBLIC

    @property
    def key(self) -> str:
        return f"measure-{self.number}:{self.measure}:{self.about}"

    @property
    def task(self) -> str:
        return "measure"

    def answer_type(self) -> Any:
        return Measured

    def prompt(self, view: AnyGame) -> str:
        return f"Measure {self.about}."

    def check(self, view: AnyGame, action: Measured) -> Measured:
        values = filled_in(self.usual, ((ask.name, ask.value) for ask in self.asks)) | action.values
        try:
            values = unpack(Packed(self.measure, values), Measure).values()
        except msgspec.ValidationError as error:
            raise Refusal(f"That measurement cannot be used: {error}.") from None
        names = {ask.name for ask in self.asks}
        for field, value in values.items():
            parts = [f"{field}.{key}" for key in value] if isinstance(value, dict) else [field]
            if unasked := [
                name for name in parts if name not in names and value_at(values, name) != value_at(self.usual, name)
            ]:
                raise Refusal(f"{unasked[0]!r} is not asked here. Give {listing(sorted(names), 'and')}.")
        for ask in self.asks:
            if not ask.allows(value_at(values, ask.name)):
                raise Refusal(
                    f"{ask.title} cannot be that. Choose from {listing(repr(each) for each, _ in ask.answers)}."
                )
        # Naming a unit twice must not count it twice.
        return Measured(
            {key: list(dict.fromkeys(each)) if isinstance(each, list) else each for key, each in values.items()}
        )

    def candidates(self, view: AnyGame) -> Iterator[Measured]:
        yield Measured()

    def only_answer(self, view: AnyGame) -> Measured | None:
        return None if self.asks else self.check(view, Measured())

    def describe(self, view: AnyGame, action: Measured) -> str:
        told = (f"{ask.title.rstrip('?')}: {ask.words(value_at(action.values, ask.name))}" for ask in self.asks)
        return f"Measured {self.about}. {'; '.join(told)}."
