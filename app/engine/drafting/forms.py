"""A scenario's settings as the fields of forms."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from msgspec import inspect

from app.engine.drafting import paths
from app.engine.drafting.format import Drafting, Setting
from app.engine.drafting.things import things_of

STORY = (Setting("name", "Name"), Setting("summary", "Summary"), Setting("turns", "Turn limit"))
SIDE = (Setting("name", "Name"), Setting("briefing", "Briefing"))
# Longer text than this gets several lines.
_ONE_LINE = 200


@dataclass(frozen=True)
class Control:
    setting: Setting
    kind: Literal["text", "prose", "number", "flag", "one", "several"]
    value: Any
    choices: dict[str, str] = field(default_factory=dict)
    # Attributes of its input.
    limits: dict[str, Any] = field(default_factory=dict)


def under(path: str, settings: Iterable[Setting]) -> list[Setting]:
    return [replace(each, path=f"{path}.{each.path}".strip(".")) for each in settings]


def settings_of(scenario: Any, drafting: Drafting) -> dict[str, Setting]:
    found = [*STORY, *drafting.size, *drafting.battle]
    for index, side in enumerate(scenario.sides):
        found += under(f"sides.{index}", SIDE) + under(f"forces.{side.id}", drafting.force)
    for thing in things_of(drafting, paths.document_of(scenario)).values():
        found += under(thing.path, thing.kind.settings)
    return {each.path: each for each in found}


def form(scenario: Any, data: Any, settings: Iterable[Setting], path: str = "") -> list[Control]:
    record = paths.find(scenario, path)
    return [_control(scenario, data, each) for each in under(path, settings) if each.when(record, data)]


def _control(scenario: Any, data: Any, setting: Setting) -> Control:
    (kind, optional), value = paths.type_at(type(scenario), setting.path), paths.find(scenario, setting.path)
    if isinstance(kind, inspect.VarTupleType):
        return Control(setting, "several", value or (), _choices(scenario, data, setting, kind.item_type))
    value = "" if value is None else f"{value:g}" if isinstance(value, float) else value
    if choices := _choices(scenario, data, setting, kind):
        blank = {"": setting.blank} if optional or setting.clears else {}
        return Control(setting, "one", str(value), blank | choices)
    if isinstance(kind, inspect.BoolType):
        return Control(setting, "flag", value)
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        step = 1 if isinstance(kind, inspect.IntType) else "any"
        limits = {"min": kind.ge, "max": kind.le, "step": step, "placeholder": setting.blank if optional else None}
        return Control(setting, "number", value, limits=limits)
    longest = getattr(kind, "max_length", None) or _ONE_LINE
    return Control(setting, "prose" if longest > _ONE_LINE else "text", value, limits={"maxlength": longest})


def _choices(scenario: Any, data: Any, setting: Setting, kind: inspect.Type) -> dict[str, str]:
    if setting.choices:
        return dict(setting.choices(scenario, data))
    values = kind.values if isinstance(kind, inspect.LiteralType) else ()
    return {str(each): str(each).replace("-", " ").capitalize() for each in values}
