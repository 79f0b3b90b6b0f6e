"""Rule modules: data plus the named hooks that they fill. A base game calls its hooks and knows no module."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from app.engine.calculators import Calculator
from app.engine.errors import Refusal, listing
from app.engine.options import Option, settle
from app.engine.state import AnyGame, Marker
from app.engine.umpire import Step

V = TypeVar("V")
C = TypeVar("C")


@dataclass(frozen=True)
class Fill:
    hook: str
    change: Callable[[Any, Any, Any], Any]


@dataclass(frozen=True)
class Hook(Generic[V, C]):
    """A value that modules may change. Each one that is on gets it in turn, in order of id, so they combine."""

    name: str

    def filled_by(self, change: Callable[[V, Any, C], V]) -> Fill:
        return Fill(self.name, change)

    def __call__(self, value: V, game: AnyGame, context: C) -> V:
        return self._through(game.modules, value, game, context)

    def before_play(self, value: V, module_ids: Iterable[str], context: C) -> V:
        """For what is settled with no game, such as a price. The modules get None in its place."""
        return self._through(sorted(module_ids), value, None, context)

    def _through(self, module_ids: Iterable[str], value: V, game: AnyGame | None, context: C) -> V:
        for module_id in module_ids:
            for change in _FILLS.get((module_id, self.name), ()):
                value = change(value, game, context)
        return value


@dataclass(frozen=True)
class Wildlife:
    """Creatures of neither side, which the referee can place."""

    # Their names, by kind.
    kinds: Callable[[Any], Mapping[str, str]]
    # (umpire, kind, place)
    place: Callable[[Any, str, str], None]


@dataclass(frozen=True, kw_only=True)
class Module:
    id: str
    name: str
    description: str
    credit: str
    options: tuple[Option, ...] = ()
    conflicts: tuple[str, ...] = ()
    hooks: tuple[Fill, ...] = ()
    # Resolved before play, or when the referee switches the module on.
    set_up: tuple[Step, ...] = ()
    # Resolved when the referee switches it off, to undo what removing its markers does not.
    clear_up: tuple[Step, ...] = ()
    # The kinds of marker that the referee can put on a unit, and the marker of each kind for a unit's id.
    markers: Mapping[str, Callable[[str], Marker]] = field(default_factory=dict)
    calculators: tuple[Calculator, ...] = ()
    # Tells the referee what switching it off does to its units and terrain.
    when_off: str = ""
    # The set-up of units, by their ids, that the referee has brought on.
    on_arrival: Callable[[tuple[str, ...]], Step] | None = None
    wildlife: Wildlife | None = None


# A house rule that was written in a form is in neither: it has no steps, and fills no hook.
_INSTALLED: dict[str, Module] = {}
_FILLS: dict[tuple[str, str], list[Callable[[Any, Any, Any], Any]]] = {}


def install(module: Module) -> None:
    _INSTALLED[module.id] = module
    for hook in {fill.hook for fill in module.hooks}:
        _FILLS[module.id, hook] = [fill.change for fill in module.hooks if fill.hook == hook]


def set_up_steps(module_ids: Iterable[str]) -> list[Step]:
    return [step for key in module_ids if key in _INSTALLED for step in _INSTALLED[key].set_up]


def toggles(available: Mapping[str, Module], chosen: Mapping[str, Mapping[str, str]]) -> dict[str, dict[str, str]]:
    """The chosen modules with a value for every option, refusing unknown ones and any that conflict."""
    for module_id in chosen:
        if module_id not in available:
            raise Refusal(f"This game has no module {module_id!r}. It has {listing(available, 'and') or 'none'}.")
    for module_id in chosen:
        if clash := next((other for other in available[module_id].conflicts if other in chosen), None):
            raise Refusal(f"{available[module_id].name} cannot be used with {available[clash].name}. Switch one off.")
    return {module_id: settle(available[module_id].options, chosen[module_id]) for module_id in sorted(chosen)}
