"""The referee's call for a collision, which a chase has no map to show (SR-VEH-20)."""

from collections.abc import Iterable, Mapping

from app.engine.calls import Call
from app.engine.errors import Refusal
from app.engine.options import Option, choices
from app.engine.umpire import Step
from app.rules.shadowrun.calls import CheckSides
from app.rules.shadowrun.chase.conveyances import speed
from app.rules.shadowrun.chase.crashes import HitWall
from app.rules.shadowrun.state import Fight


def _numbers(key: str, name: str, values: Iterable[int]) -> Option:
    return Option(id=key, name=name, choices=choices({str(n): str(n) for n in values}))


def _fields(view: Fight) -> tuple[Option, ...]:
    moving = {unit.id: unit.name for unit in view.units.values() if not (unit.mount or unit.quit) and speed(view, unit)}
    return (
        Option(id="unit", name="Vehicle or mount", choices=choices(moving or {"none": "Nothing is moving"})),
        _numbers("barrier", "Barrier rating", (6, *range(1, 33))),
        _numbers("oncoming", "Its speed, if it is met head-on", range(0, 305, 5)),
    )


def _describe(view: Fight, values: Mapping[str, str]) -> str:
    unit = view.units.get(values["unit"])
    if unit is None or not speed(view, unit):
        raise Refusal("Only something that is moving can hit a wall. Wait until it is.", "SR-VEH-20")
    return f"run {unit.name} into a barrier of rating {values['barrier']}"


def _steps(game: Fight, values: Mapping[str, str]) -> tuple[Step, ...]:
    own = speed(game, game.units[values["unit"]])
    return (HitWall(values["unit"], own + int(values["oncoming"]), own, int(values["barrier"])), CheckSides())


COLLISION = Call(
    id="collision",
    name="Hit a wall",
    text="A moving vehicle or mount runs into a barrier, or into oncoming traffic.",
    fields=_fields,
    describe=_describe,
    steps=_steps,
)
