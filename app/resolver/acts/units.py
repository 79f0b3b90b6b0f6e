"""Editing, moving, removing, revealing and bringing on units."""

import dataclasses
from typing import Any, Literal

from msgspec.structs import replace
from pydantic import Field

from app.engine.changes import merged
from app.engine.console import Arrival, on_the_table
from app.engine.errors import Refusal, listing
from app.engine.forces import Muster
from app.engine.options import settle
from app.engine.runner import Outcome, Run
from app.engine.state import PUBLIC, AnyGame, Unit
from app.engine.table.shapes import place
from app.engine.umpire import AnyUmpire
from app.resolver.acts.base import TableAct, Told, Word, check_place, console_of, side_named, unit_named
from app.resolver.match import Match, Seat
from app.resolver.sitting import Sitting


class UnitAct(TableAct):
    unit: Word

    def told(self, match: Match, view: AnyGame, words: str, verb: str) -> Told:
        """The same is said of a dummy as of a real unit."""
        unit, console = unit_named(view, self.unit), match.system.console
        return Told.to(console.audience(view, unit) if console else unit.seen_by, words, f"{verb} a hidden unit")

    def in_play(self, match: Match, view: AnyGame) -> Unit:
        unit = unit_named(view, self.unit)
        if not any(each.unit.id == unit.id and not each.out for each in console_of(match).glance(view)):
            raise Refusal(f"{unit.name} is out of the battle. Edit it to bring it back.")
        return unit

    def void_its_move(self, run: Run, match: Match, why: str) -> Outcome:
        unit, console = match.game.units[self.unit], console_of(match)
        run.cancel_steps(lambda step: console.is_move_of(match.game, step, unit), why)
        return run.recheck()


class EditUnit(UnitAct):
    type: Literal["edit_unit"]
    values: dict[Word, Word] = Field(description="The fields to change, from those that `/referee/units/{unit}` lists.")

    def _edited(self, match: Match, game: AnyGame) -> tuple[Unit, ...]:
        unit, values = unit_named(game, self.unit), dict(self.values)
        fields = match.system.unit_fields(game, unit)
        # On a free-measure table a position has no list, and can be any point.
        is_free = any(field.id == "at" and len(field.choices) == 1 for field in fields)
        at = {"at": place(on_the_table(game, values.pop("at")))} if is_free and "at" in values else {}
        return match.system.edit_unit(game, unit, settle(fields, values) | at)

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        system, unit, edited = sitting.match.system, unit_named(view, self.unit), self._edited(sitting.match, view)
        after = replace(view, units=merged(view.units, {each.id: each for each in edited}))
        system.validate(after)
        now = {field.id: field.choices[0] for field in system.unit_fields(after, edited[0])}
        changed = [
            f"{old.name.lower()} from {old.choices[0].label} to {now[old.id].label}"
            for old in system.unit_fields(view, unit)
            if now.get(old.id, old.choices[0]) != old.choices[0]
        ]
        if not changed:
            raise Refusal(f"That would leave {unit.name} as it is. Change a field.")
        return self.told(sitting.match, view, f"edit {unit.name}: {listing(changed, 'and')}", "edit")

    def change(self, umpire: AnyUmpire, sitting: Sitting) -> None:
        umpire.put(*self._edited(sitting.match, umpire.whole))


class MoveUnit(UnitAct):
    """A move that it is in the middle of is overruled."""

    type: Literal["move_unit"]
    to: Word = Field(description="A cell, or a point of the table as `x,y`.")

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        unit = self.in_play(sitting.match, view)
        check_place(sitting.match, view, self.to)
        return self.told(sitting.match, view, f"move {unit.name} to {self.to}", "move")

    def change(self, umpire: AnyUmpire, sitting: Sitting) -> None:
        console_of(sitting.match).move(umpire, umpire.whole.units[self.unit], self.to)

    def carry_on(self, run: Run, match: Match, seat: Seat) -> Outcome:
        return self.void_its_move(run, match, "since the move was overruled")


class RemoveUnit(UnitAct):
    type: Literal["remove_unit"]

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        return self.told(sitting.match, view, f"remove {self.in_play(sitting.match, view).name}", "remove")

    def change(self, umpire: AnyUmpire, sitting: Sitting) -> None:
        console_of(sitting.match).remove(umpire, umpire.whole.units[self.unit])

    def carry_on(self, run: Run, match: Match, seat: Seat) -> Outcome:
        return self.void_its_move(run, match, "since its unit was removed")


class RevealUnit(UnitAct):
    type: Literal["reveal_unit"]

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        console, unit = console_of(sitting.match), self.in_play(sitting.match, view)
        if console.reveal is None or console.audience(view, unit) == PUBLIC:
            raise Refusal(f"{unit.name} is already in the open.")
        _require_begun(view)
        return Told("reveal a hidden unit")

    def carry_on(self, run: Run, match: Match, seat: Seat) -> Outcome:
        # After the announcement, since the game logs what was found.
        if reveal := console_of(match).reveal:
            run.intervene(lambda umpire: reveal(umpire, umpire.whole.units[self.unit]))
        return run.recheck()


def _require_begun(view: AnyGame) -> None:
    if not view.progress.turn:
        raise Refusal("The sides are still setting up. Do that once the first turn has begun.")


class AddUnits(TableAct):
    """One unit or a whole force. The limits on a force do not bind the referee."""

    type: Literal["add_units"]
    side: Word
    tables: dict[Word, list[dict[Word, Any]]] = Field(description="Rows, as in a force of this game.")
    at: Word | None = Field(None, description="Left out, they come on at their side's edge.")
    hidden: bool = False

    def _muster(self, sitting: Sitting) -> Muster[Any]:
        builder = sitting.library.builder(sitting.match.system.id)
        return builder.muster(builder.force("Reinforcements", self.tables))

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        side, muster = side_named(view, self.side), self._muster(sitting)
        _require_begun(view)
        if self.at:
            check_place(sitting.match, view, self.at)
        if self.hidden and console_of(sitting.match).reveal is None:
            raise Refusal(f"{sitting.match.system.name} has no hidden units. Bring them on when they are seen.")
        names = [each.name for each in muster.rows(*(key for key, table in muster.tables.items() if table.fielded))]
        if not names:
            raise Refusal("There is no unit in that to bring on. Pick at least one.")
        words = f"bring on {listing(names, 'and')} for {side}" + f" at {self.at}" * bool(self.at)
        return Told.to(self.side if self.hidden else PUBLIC, words, f"bring on something hidden for {side}")

    def change(self, umpire: AnyUmpire, sitting: Sitting) -> None:
        match, muster = sitting.match, self._muster(sitting)
        # Each act adds a public entry, so these ids are new, even after a rewind, and tell nobody anything.
        batch = f"r{match.ledger.length_for(PUBLIC)}"
        ids = console_of(match).bring_on(umpire, _renumbered(muster, batch), Arrival(self.side, self.at, self.hidden))
        modules = (match.modules[key] for key in match.game.modules)
        umpire.then(*(module.on_arrival(tuple(ids)) for module in modules if module.on_arrival))


def _renumbered(muster: Muster[Any], batch: str) -> Muster[Any]:
    def rows(key: str) -> tuple[dict[str, Any], ...]:
        has_ids = "id" in muster.tables[key].by_id
        return tuple(
            row | ({"id": f"{batch}{key[0]}{number}"} if has_ids else {})
            for number, row in enumerate(muster.force.rows(key), 1)
        )

    return dataclasses.replace(muster, force=replace(muster.force, tables={key: rows(key) for key in muster.tables}))
