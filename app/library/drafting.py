"""Changes to a force that keep its rows pointing at one another."""

from collections.abc import Iterator, Mapping
from copy import deepcopy

from msgspec.structs import replace

from app.engine.columns import Column, Row, Table
from app.engine.errors import Refusal, listing
from app.engine.forces import Force, unused_name
from app.library.building import Builder

Parts = dict[str, list[Row]]


def blank_row(table: Table) -> Row:
    """With the first choice for each cell that needs one."""
    row: Row = {each.id: each.choices[0].id for each in table.columns if each.required and each.choices}
    return row if table.parent else row | {"name": f"New {table.one}"}


class Draft:
    """A row is given by its table and its number there, from 0. Its parts, such as a squad's figures, go with it."""

    def __init__(self, builder: Builder, force: Force) -> None:
        self.builder, self._force = builder, force
        self.rows: Parts = {key: deepcopy(list(force.rows(key))) for key in builder.tables}

    @property
    def force(self) -> Force:
        return replace(self._force, tables={key: tuple(rows) for key, rows in self.rows.items()})

    def row(self, table: str, index: int) -> Row:
        if self.builder.table(table).parent or not 0 <= index < len(self.rows[table]):
            raise Refusal("That is not in this force any more. Reload it.")
        return self.rows[table][index]

    def part_tables(self, table: str) -> list[Table]:
        return [each for each in self.builder.tables.values() if table in each.parent_tables]

    def parts(self, table: str, index: int) -> Parts:
        name = self.row(table, index)["name"]
        return {
            each.id: [row for row in self.rows[each.id] if row[str(each.parent)] == name]
            for each in self.part_tables(table)
        }

    def owner(self, table: str | None, index: int | None) -> tuple[str, int] | None:
        """That row or, if it is a part, the row that it belongs to."""
        if table is None or index is None:
            return None
        own = self.builder.tables[table]
        if own.parent is None:
            return table, index
        rows = ((key, number, row) for key in own.parent_tables for number, row in enumerate(self.rows[key]))
        return next(
            ((key, number) for key, number, row in rows if row["name"] == self.rows[table][index][own.parent]), None
        )

    def add_blank(self, table: str) -> int:
        if self.builder.table(table).parent:
            raise Refusal(f"{self.builder.table(table).name} are added to the row that they belong to.")
        return self._add(table, {table: [blank_row(self.builder.table(table))]})

    def add_ready_made(self, key: str) -> tuple[str, int]:
        """Switches on the module that it needs."""
        if (made := self.builder.ready_made.get(key)) is None:
            raise Refusal(f"There is nothing ready-made called {key[:40]!r}. The game's roster lists what there is.")
        self._force = replace(self._force, modules=(*self._force.modules, *filter(None, [made.module])))
        rows = self.builder.force(made.name, made.tables).tables
        return made.table, self._add(made.table, {table: list(each) for table, each in rows.items()})

    def copy(self, table: str, index: int) -> int:
        row = {key: cell for key, cell in self.row(table, index).items() if key != "id"}
        return self._add(table, {table: [row], **self.parts(table, index)})

    def put(self, table: str, index: int, row: Row, parts: Parts) -> None:
        """A new name is carried to every row that refers to this one."""
        old, new = self.row(table, index)["name"], row["name"]
        others = self._names(table)
        others.remove(old)
        if new != old and new.casefold() in map(str.casefold, others):
            raise Refusal(f"Something else in this force is called {new}. Choose another name.")
        for part in (each for each in self.part_tables(table) if each.id in parts):
            parent, rows = str(part.parent), self.rows[part.id]
            first = next((number for number, each in enumerate(rows) if each[parent] == old), len(rows))
            after = [each for each in rows[first:] if each[parent] != old]
            rows[first:] = [*(each | {parent: old} for each in parts[part.id]), *after]
        self.rows[table][index] = row
        # While two rows share a name, what refers to it stays with the other.
        if old not in others:
            for _, column, referrer in self._referrers(self.rows, table, old):
                referrer[column.id] = new

    def remove(self, table: str, index: int) -> None:
        name = self.row(table, index)["name"]
        referrers = [] if self._names(table).count(name) > 1 else list(self._referrers(self.rows, table, name))
        needs = [(own, column, row) for own, column, row in referrers if column.choices and not column.match(name)]
        if users := dict.fromkeys(row[own.parent or "name"] for own, _, row in needs):
            raise Refusal(f"{name} is used by {listing(users, 'and')}. Change that first.")
        for own, column, row in referrers:
            if column.id == own.parent:
                self.rows[own.id].remove(row)
            else:
                row[column.id] = column.match(name)
        del self.rows[table][index]

    def move_up(self, table: str, index: int) -> int:
        self.row(table, index)
        self.rows[table].insert(max(0, index - 1), self.rows[table].pop(index))
        return max(0, index - 1)

    def _add(self, table: str, added: Parts) -> int:
        added, index = deepcopy(added), len(self.rows[table])
        for key, rows in added.items():
            for row in (each for each in rows if "name" in each):
                name = unused_name(row["name"], self._names(key))
                for _, column, referrer in self._referrers(added, key, row["name"]):
                    referrer[column.id] = name
                row["name"] = name
            self.rows[key] += rows
        return index

    def _names(self, table: str) -> list[str]:
        """Those that a row of this table must differ from."""
        tables = self.builder.tables
        kin = [key for key, each in tables.items() if key == table or (each.fielded and tables[table].fielded)]
        return [row["name"] for key in kin for row in self.rows[key]]

    def _referrers(self, among: Mapping[str, list[Row]], table: str, name: str) -> Iterator[tuple[Table, Column, Row]]:
        for key, rows in among.items():
            for column in (each for each in self.builder.tables[key].columns if table in each.refers):
                yield from ((self.builder.tables[key], column, row) for row in rows if row.get(column.id) == name)
