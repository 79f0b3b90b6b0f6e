"""Switching a module on or off in mid-game."""

from collections import Counter
from typing import Literal

from app.engine.errors import Refusal, listing
from app.engine.modules import Module, set_up_steps, toggles
from app.engine.runner import Outcome, Run
from app.engine.state import AnyGame
from app.engine.umpire import AnyUmpire
from app.resolver.acts.base import TableAct, Told, Word
from app.resolver.match import Match, Seat
from app.resolver.sitting import Sitting

MOST_NAMED = 8


def switching_off(view: AnyGame, module: Module) -> list[str]:
    """What that would do, as far as this view shows."""
    markers = [marker for marker in view.markers.values() if marker.module == module.id]
    counts = [f"{count} × {label}" for label, count in Counter(marker.label for marker in markers).items()]
    bearers = list(dict.fromkeys(view.units[marker.unit].name for marker in markers if marker.unit))
    told = [f"Its markers leave the table: {_some(counts)}." if markers else "It has no markers on the table."]
    told += [f"They come off {_some(bearers)}."] * bool(bearers) + [module.when_off] * bool(module.when_off)
    waiting = any(frame.step.name.startswith(f"{module.id}.") for frame in view.flow.stack)
    return told + ["Its steps that are pending are cancelled."] * waiting


def _some(names: list[str]) -> str:
    return listing(names[:MOST_NAMED] + [f"{len(names) - MOST_NAMED} more"] * (len(names) > MOST_NAMED), "and")


class ToggleModule(TableAct):
    type: Literal["toggle_module"]
    module: Word
    on: bool
    options: dict[Word, Word] = {}

    def _options(self, match: Match) -> dict[str, str]:
        chosen = match.game.modules.get(self.module, {}) | self.options
        return toggles(match.modules, match.game.modules | {self.module: chosen})[self.module]

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        options, now = self._options(sitting.match), view.modules.get(self.module)
        module = sitting.match.modules[self.module]
        if now == (options if self.on else None):
            raise Refusal(f"{module.name} is already {'on, with those options' if self.on else 'off'}.")
        if not self.on:
            return Told(f"switch {module.name} off, removing its markers")
        settings = [f"{option.name.lower()}: {option.label(options[option.id]).lower()}" for option in module.options]
        return Told(f"switch {module.name} on" + (f" ({'; '.join(settings)})" if settings else ""))

    def change(self, umpire: AnyUmpire, sitting: Sitting) -> None:
        umpire.switch(self.module, self._options(sitting.match) if self.on else None)
        if not self.on:
            umpire.lift(*(marker.id for marker in umpire.whole.markers.values() if marker.module == self.module))

    def carry_on(self, run: Run, match: Match, seat: Seat) -> Outcome:
        if not self.on:
            run.cancel_steps_of(self.module)
            run.push(list(match.modules[self.module].clear_up))
        elif self.module not in match.game.modules:
            run.push(set_up_steps([self.module]))
        return run.recheck()
