"""A player's own force, as tables of flat rows, and what a game declares so that one can be built."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from app.engine.columns import Column, Row, Table, traits_of
from app.engine.errors import Refusal
from app.engine.modules import Hook
from app.engine.state import Id, Name, Prose, Record

D = TypeVar("D")
R = TypeVar("R", bound=Record)
FORMAT = 1
MOST_ROWS = 1000


class Force(Record, frozen=True, kw_only=True):
    """Rows refer to one another by name, and leave out the cells that are blank."""

    game: Id
    name: Name
    notes: Prose = ""
    # The modules that it is built for.
    modules: tuple[Id, ...] = ()
    tables: dict[str, tuple[Row, ...]] = {}

    def rows(self, table: str) -> tuple[Row, ...]:
        return self.tables.get(table, ())


class Fault(Record, frozen=True):
    """A broken limit. `row` counts from 0 in its table. A force with only warnings can take the field."""

    text: str
    rule: str | None = None
    table: str | None = None
    row: int | None = None
    column: str | None = None
    warning: bool = False


class Stat(Record, frozen=True):
    label: str
    value: str
    rule: str | None = None
    # How it was worked out.
    working: str = ""
    # So much used of so much, which is worth watching while building.
    is_limit: bool = False


class Block(Record, frozen=True):
    """A small table on a card. With no headings it is a plain list."""

    title: str
    headings: tuple[str, ...]
    lines: tuple[tuple[str, ...], ...]


class Track(Record, frozen=True):
    """Boxes to cross off, each with what is printed in it."""

    label: str
    boxes: tuple[str, ...]


class Card(Record, frozen=True, kw_only=True):
    """The record card of one row, which is also what the builder shows of it."""

    table: str
    row: int
    title: str
    subtitle: str = ""
    points: int | None = None
    stats: tuple[Stat, ...] = ()
    blocks: tuple[Block, ...] = ()
    tracks: tuple[Track, ...] = ()


class Appraisal(Record, frozen=True, kw_only=True):
    # None in a game that has no points.
    points: int | None = None
    totals: tuple[Stat, ...] = ()
    faults: tuple[Fault, ...] = ()

    @property
    def is_legal(self) -> bool:
        return all(fault.warning for fault in self.faults)


@dataclass(frozen=True)
class ReadyMade:
    """A row to start from, first in `table`, with the rows that it needs."""

    id: str
    name: str
    table: str
    tables: Mapping[str, Iterable[Row]]
    text: str = ""
    module: str | None = None


@dataclass(frozen=True)
class Entry:
    """A row in its place, with every cell filled."""

    table: Table
    index: int
    cells: Row

    def __getitem__(self, column: str) -> Any:
        return self.cells[column]

    @property
    def name(self) -> str:
        return str(self.cells["name"])

    @property
    def traits(self) -> tuple[str, ...]:
        return traits_of(self.table, self.cells)

    def record(self, kind: type[R], **fields: Any) -> R:
        """Made from the cells that it has fields for, and from these."""
        return kind(**{key: self.cells[key] for key in kind.__struct_fields__ if key in self.cells} | fields)

    def label(self, column: str) -> str:
        return self.table.by_id[column].write(self.cells[column])

    def fault(self, text: str, rule: str | None, column: str | None = None, warning: bool = False) -> Fault:
        return Fault(text, rule, self.table.id, self.index, column, warning)

    def card(self, subtitle: str = "", **parts: Any) -> Card:
        return Card(table=self.table.id, row=self.index, title=self.name, subtitle=subtitle, **parts)


@dataclass(frozen=True)
class Muster(Generic[D]):
    """A force whose cells are all sound and whose references all lead somewhere, with its game's data."""

    force: Force
    data: D
    tables: Mapping[str, Table]
    # The usual options of the game and of the force's modules, for rules that need a table to try it on.
    # When it is enlisted, the scenario's modules are among these.
    options: dict[str, str]
    modules: dict[str, dict[str, str]]

    @cached_property
    def _entries(self) -> dict[str, list[Entry]]:
        return {
            key: [Entry(table, index, table.filled(row)) for index, row in enumerate(self.force.rows(key))]
            for key, table in self.tables.items()
        }

    def rows(self, *tables: str) -> list[Entry]:
        return [entry for table in tables for entry in self._entries[table]]

    def referred(self, entry: Entry, column: str) -> Entry | None:
        """The row that a cell names. None if it is blank, or holds one of the column's own choices."""
        return next((each for each in self.rows(*entry.table.by_id[column].refers) if each.name == entry[column]), None)

    def parts(self, entry: Entry, table: str) -> list[Entry]:
        return [each for each in self.rows(table) if each[self.tables[table].parent or ""] == entry.name]

    def ids(self, *tables: str, taken: Iterable[str] = (), reserved: tuple[str, ...] = ()) -> dict[str, str]:
        """An id for each row, by its name: its own if it has one, but never one that is taken or starts as reserved."""
        used, ids = set(taken), {}
        for entry in sorted(self.rows(*tables), key=lambda entry: not entry["id"]):
            stem = entry["id"] or slug(entry.name) or entry.table.id
            stem = f"the-{stem[:24]}" if f"{stem}-".startswith(reserved) else stem
            ids[entry.name] = next(key for key in _variants(stem) if key not in used)
            used.add(ids[entry.name])
        return ids


def slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain.replace("'", "")))[:26].rstrip("-")


def _variants(stem: str) -> Iterator[str]:
    yield stem
    # Not "-2", which is how some games number the parts of a unit.
    yield from (f"{stem[:26]}_{number}" for number in range(2, 10 * MOST_ROWS))


def file_under(wanted: str, row: R, own: dict[str, R], stock: Mapping[str, R]) -> str:
    """Put a design or a character among a scenario's own, under an id that changes nobody else's."""
    known = {**stock, **own}
    key = next(key for key in _variants(wanted) if known.get(key, row) == row)
    if key not in known:
        own[key] = row
    return key


def cells_of(record: Record, table: Table) -> Row:
    """The fields of a record that a table has columns for."""
    return {key: getattr(record, key) for key in record.__struct_fields__ if key in table.by_id}


def unused_name(name: str, taken: Iterable[str], most: int = 70) -> str:
    """ "Rifles", then "Rifles 2"; "Squad 2", then "Squad 3"."""
    used = {each.casefold() for each in taken}
    stem, number = re.sub(r" [0-9]+$", "", name)[: most - 5], 1
    while name.casefold() in used:
        number += 1
        name = f"{stem} {number}"
    return name


def names_for(named: Iterable[tuple[str, str]], taken: Iterable[str] = ()) -> dict[str, str]:
    """From (id, name) pairs, a name of its own for each id."""
    names: dict[str, str] = {}
    for key, name in named:
        names[key] = unused_name(name, (*taken, *names.values()))
    return names


def faults_of(check: Callable[[], object], entry: Entry, column: str | None = None) -> Iterator[Fault]:
    """A check of the rules' own, so that the builder and the table never disagree."""
    try:
        check()
    except Refusal as refusal:
        yield entry.fault(refusal.detail, refusal.rule, column)


def with_columns(tables: tuple[Table, ...], module: str, added: Mapping[str, Iterable[Column]]) -> tuple[Table, ...]:
    """For a module that fills TABLES."""
    own = {key: tuple(replace(column, module=module) for column in columns) for key, columns in added.items()}
    return tuple(replace(table, columns=table.columns + own.get(table.id, ())) for table in tables)


@dataclass(frozen=True, kw_only=True)
class Roster(Generic[D]):
    """All are pure. Where a function takes tables, they include the modules' columns."""

    tables: Callable[[D], tuple[Table, ...]]
    ready_made: Callable[[D, Mapping[str, Table]], Iterable[ReadyMade]]
    appraise: Callable[[Muster[D]], Appraisal]
    cards: Callable[[Muster[D]], Iterable[Card]]
    # (muster, scenario, side) to the scenario with the force in place of that side's own.
    enlist: Callable[[Muster[D], Any, str], Any]
    # (scenario, side, data, tables) to that side's rows, by table.
    rows_of: Callable[[Any, str, D, Mapping[str, Table]], Mapping[str, Iterable[Row]]]


# Every module of the game fills these two, on or off, so that no file loses a cell. The context is the game's data.
TABLES: Hook[tuple[Table, ...], Any] = Hook("forces.tables")
READY_MADE: Hook[tuple[ReadyMade, ...], Any] = Hook("forces.ready_made")
# These are filled by the modules that the force is built for.
APPRAISAL: Hook[Appraisal, Muster[Any]] = Hook("forces.appraisal")
CARDS: Hook[tuple[Card, ...], Muster[Any]] = Hook("forces.cards")
