"""One game's roster, bound to its data and its modules: all that the rest of the app does with a force."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any

from msgspec.structs import replace

from app.engine import forces
from app.engine.columns import Column, Row, Table, folded
from app.engine.errors import Refusal, listing
from app.engine.forces import MOST_ROWS, Appraisal, Card, Fault, Force, Muster, ReadyMade, Roster
from app.engine.modules import Module
from app.engine.options import settle
from app.engine.system import AnySystem, Scenario

# Each is compared with every name in the force, to suggest what was meant.
_MOST_LOOSE_ENDS = 25
_NAME, _NOTES = Column("name", "name", required=True), Column("notes", "notes", most=4000)


class Builder:
    def __init__(self, system: AnySystem, roster: Roster[Any], data: Any, modules: Mapping[str, Module]) -> None:
        self.system, self.game, self.modules, self._roster, self._data = system, system.id, modules, roster, data
        self.tables = {table.id: table for table in forces.TABLES.before_play(roster.tables(data), modules, data)}

    @cached_property
    def ready_made(self) -> dict[str, ReadyMade]:
        own = tuple(self._roster.ready_made(self._data, self.tables))
        return {each.id: each for each in forces.READY_MADE.before_play(own, self.modules, self._data)}

    def table(self, table_id: str) -> Table:
        if table_id not in self.tables:
            raise Refusal(f"This game's forces have no table {table_id[:40]!r}. Use {listing(self.tables)}.")
        return self.tables[table_id]

    def force(self, name: str, tables: Mapping[str, Iterable[Row]]) -> Force:
        """From rows of cells as people type them, built for whichever modules they use."""
        force = self.clean(Force(game=self.game, name=name, tables={key: tuple(tables[key]) for key in tables}))
        return replace(force, modules=tuple(sorted({column.module or "" for *_, column in self._of_modules(force)})))

    def clean(self, force: Force, mending: bool = False) -> Force:
        """The force as it is stored. Refuses a cell that cannot be read; a broken limit is only a fault.

        `mending` is for one that was stored before: it keeps a choice that the club's data has since lost.
        """
        if unknown := [each for each in force.modules if each not in self.modules]:
            raise Refusal(f"This game has no module {unknown[0]!r}. It has {listing(self.modules, 'and') or 'none'}.")
        force = replace(force, name=_headline(_NAME, force.name), notes=_headline(_NOTES, force.notes))
        cleaned, faults = self._read(force, mending)
        if faults and not mending:
            raise Refusal(" ".join(f"{self.where(force, each)}: {each.text}" for each in faults[:3]), faults[0].rule)
        return cleaned

    def where(self, force: Force, fault: Fault) -> str:
        """Such as "Units, row 3 (Sabre), Quality"."""
        if fault.table is None or fault.row is None:
            return force.name
        table = self.tables[fault.table]
        name = force.rows(table.id)[fault.row].get(table.parent or "name")
        place = f"{table.name}, row {fault.row + 1}" + (f" ({name[:40]})" if name and isinstance(name, str) else "")
        return f"{place}, {table.by_id[fault.column].name}" if fault.column else place

    def muster(self, force: Force) -> Muster[Any]:
        """Refuses a force whose rows do not fit together, whatever limits it keeps or breaks."""
        force = self.clean(force)
        if fault := next(self._loose_ends(force), None):
            raise Refusal(f"{self.where(force, fault)}: {fault.text}", fault.rule)
        return self._mustered(force)

    def appraise(self, force: Force) -> Appraisal:
        force, faults = self._read(force)
        if faults := faults or list(islice(self._loose_ends(force), _MOST_LOOSE_ENDS)):
            return Appraisal(faults=tuple(faults))
        muster = self._mustered(force)
        appraisal = forces.APPRAISAL.before_play(self._roster.appraise(muster), force.modules, muster)
        found = (*appraisal.faults, *self._idle_cells(force))
        return replace(appraisal, faults=tuple(sorted(dict.fromkeys(found), key=lambda fault: fault.warning)))

    def cards(self, force: Force) -> tuple[Card, ...]:
        """None while its rows do not fit together."""
        try:
            muster = self.muster(force)
        except Refusal:
            return ()
        return forces.CARDS.before_play(tuple(self._roster.cards(muster)), force.modules, muster)

    def enlist(self, force: Force, scenario: Scenario, side: str) -> Scenario:
        """The scenario with this force in place of the side's own, and with the force's modules on.

        A unit keeps the place of the one whose id it shares; the others are given places. The side's baseline, zone,
        objectives and defences stay as they are.
        """
        _require_side(scenario, side)
        if fault := next((each for each in self.appraise(force).faults if not each.warning), None):
            raise Refusal(f"{force.name} cannot take the field yet. {fault.text}", fault.rule)
        modules = tuple(dict.fromkeys((*scenario.modules, *force.modules)))
        enlisted: Scenario = self._roster.enlist(self.muster(replace(force, modules=modules)), scenario, side)
        before, after = (self._unit_ids(each, side) for each in (scenario, enlisted))
        commands = tuple(each for each in scenario.commands if each.side != side or before == after)
        return replace(enlisted, commands=commands, modules=modules)

    def given_up(self, force: Force, enlisted: Scenario, side: str) -> list[Fault]:
        """Warnings of the units that `enlist` left out, and of the ticks that it could not honour."""
        wanted, placed = self.clean(force), self.force_of(enlisted, side)
        names: dict[tuple[str, str | None], list[str]] = defaultdict(list)
        for table in (each for each in self.tables.values() if each.fielded):
            now = {row["name"]: table.filled(row) for row in placed.rows(table.id)}
            for row in map(table.filled, wanted.rows(table.id)):
                if (name := row["name"]) not in now:
                    names["Left out, for want of a place on this table", None].append(name)
                    continue
                for column in (each for each in table.columns if each.kind == "flag" and each.applies(row)):
                    if row[column.id] and not now[name][column.id]:
                        names[f"Marked “{column.name}”, but unable to start so here", column.rule].append(name)
        return [Fault(f"{text}: {', '.join(units)}.", rule, warning=True) for (text, rule), units in names.items()]

    def force_of(self, scenario: Scenario, side: str) -> Force:
        _require_side(scenario, side)
        name = next(each.name for each in scenario.sides if each.id == side)
        force = self.force(
            f"{name} ({scenario.name})"[:80], self._roster.rows_of(scenario, side, self._data, self.tables)
        )
        return replace(force, modules=tuple(sorted(scenario.modules)))

    def _mustered(self, force: Force) -> Muster[Any]:
        modules = {key: settle(self.modules[key].options, {}) for key in force.modules}
        return Muster(force, self._data, self.tables, settle(self.system.options, {}), modules)

    def _unit_ids(self, scenario: Scenario, side: str) -> set[str]:
        rows = self._roster.rows_of(scenario, side, self._data, self.tables)
        return {row["id"] for key, table in self.tables.items() if table.fielded for row in rows.get(key, ())}

    def _read(self, force: Force, mending: bool = False) -> tuple[Force, list[Fault]]:
        if (count := sum(map(len, force.tables.values()))) > MOST_ROWS:
            raise Refusal(f"A force has at most {MOST_ROWS:,} rows, and this has {count:,}. Split it in two.")
        faults: list[Fault] = []
        read = {
            table.id: [
                (row if mending else {}) | _row(table, index, row, faults)
                for index, row in enumerate(force.rows(table.id))
            ]
            for table in map(self.table, force.tables)
        }
        for key, rows in read.items():
            for column in (each for each in self.tables[key].columns if each.refers):
                names = [row.get("name", "") for other in column.refers for row in read.get(other, ())]
                _settle(column, rows, names)
        tables = {key: tuple(map(table.sparse, read[key])) for key, table in self.tables.items() if read.get(key)}
        return replace(force, modules=tuple(sorted(set(force.modules) & set(self.modules))), tables=tables), faults

    def _loose_ends(self, force: Force) -> Iterator[Fault]:
        # Fielded rows share their names, since one column may refer to several of their tables.
        seen: set[tuple[str, str]] = set()
        for key, table in self.tables.items():
            for index, row in enumerate(force.rows(key) if "name" in table.by_id else ()):
                if (name := ("" if table.fielded else key, row["name"].casefold())) in seen:
                    yield Fault(f"Two rows are called {row['name']}. Give each its own name.", None, key, index, "name")
                seen.add(name)
            for column in (each for each in table.columns if each.refers):
                names = [row["name"] for other in column.refers for row in force.rows(other)]
                known = {*names, *(choice.id for choice in column.choices), None}
                for index, row in enumerate(force.rows(key)):
                    if row.get(column.id) not in known:
                        yield Fault(column.not_a_choice(row[column.id], names).detail, None, key, index, column.id)

    def _of_modules(self, force: Force) -> Iterator[tuple[str, int, Column]]:
        for key, table in self.tables.items():
            for index, row in enumerate(force.rows(key)):
                yield from ((key, index, each) for each in table.columns if each.module and each.id in row)

    def _idle_cells(self, force: Force) -> Iterator[Fault]:
        idle = {each[2].module or "": each for each in self._of_modules(force) if each[2].module not in force.modules}
        for module, (table, index, column) in idle.items():
            text = f"{column.name} does nothing without the module {self.modules[module].name}. Switch it on."
            yield Fault(text, column.rule, table, index, column.id, warning=True)


def _headline(column: Column, text: str) -> str:
    try:
        return str(column.read(text))
    except Refusal as refusal:
        raise Refusal(f"The force's {column.name}: {refusal.detail}") from None


def _require_side(scenario: Scenario, side: str) -> None:
    if side not in (sides := [each.id for each in scenario.sides]):
        raise Refusal(f"{scenario.name} has no side {side[:40]!r}. Use {listing(sides)}.")


def _row(table: Table, index: int, given: Row, faults: list[Fault]) -> Row:
    row = {}
    for key in [key for key in given if key not in table.by_id][:3]:
        meant = table.column_called(key)
        advice = f"Did you mean {meant.id!r}?" if meant else f"Use {listing(table.by_id)}."
        faults.append(Fault(f"There is no column {key[:40]!r}. {advice}", None, table.id, index))
    for column in (each for each in table.columns if each.required or each.id in given):
        try:
            row[column.id] = column.read(given.get(column.id))
        except Refusal as refusal:
            faults.append(Fault(refusal.detail, refusal.rule, table.id, index, column.id))
    return row


def _settle(column: Column, rows: list[Row], names: list[str]) -> None:
    """Spell each reference as its row or choice is spelt. One that leads nowhere is left for the appraisal.

    A design of the force's own takes the place of a stock one of the same name.
    """
    exact = {*names, *(choice.id for choice in column.choices)}
    loose = {folded(name) or name: name for name in reversed(names)}
    for row in rows:
        if (text := row.get(column.id)) and text not in names:
            key = text if text in exact else loose.get(folded(text)) or column.match(text) or text
            row[column.id] = loose.get(folded(column.label(key)), key)
