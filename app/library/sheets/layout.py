"""Finds a game's tables in a sheet, by their titles and their headings."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from app.engine.columns import Column, Table, folded
from app.library.sheets.delimited import unguarded
from app.library.sheets.grid import Cells, Sheet

# What a force has besides its rows, as a table of one row.
ABOUT = Table(
    id="force",
    name="Force",
    one="force",
    columns=(
        Column("game", "Game"),
        Column("name", "Name", aliases=("force", "force name")),
        Column("modules", "Modules", most=400, help="Those whose columns you fill in are added for you."),
        Column("notes", "Notes", most=4000),
    ),
)
GUIDE, GUIDE_HEADINGS = "Guide", ("Sheet", "Column", "What to write", "If left blank", "Help")
TOTALS = ("total", "totals", "sum", "grandtotal")
_LOOK_AHEAD = 10


@dataclass
class Block:
    """One table's rows, as they lie in a sheet."""

    sheet: Sheet
    table: Table
    header: int
    columns: dict[int, Column]
    rows: list[int] = field(default_factory=list)

    @property
    def filled_places(self) -> list[int]:
        """The columns that hold something, or must."""
        required = {place for place, column in self.columns.items() if column.required}
        return sorted(required.union(*(self.sheet.rows[row] for row in self.rows)))

    def text(self, row: int, place: int) -> str:
        text = self.sheet.rows[row].get(place, "")
        return unguarded(text) if self.sheet.name is None else text


@lru_cache(maxsize=4096)
def _folded(text: str) -> str:
    return folded(text)


def key_of(text: str) -> str:
    return _folded(text[:60])


class Layout:
    def __init__(self, tables: Iterable[Table]) -> None:
        self._tables = (*tables, ABOUT)
        self._titles = {key_of(name): each for each in self._tables for name in (each.one, each.name, each.id)}
        self._headings = {each.id: _headings(each) for each in self._tables}
        self.headings = {key for each in self._headings.values() for key in each}

    def table_called(self, title: str | None) -> Table | None:
        return self._titles.get(key_of(title or ""))

    def blocks(self, sheet: Sheet) -> tuple[list[Block], list[int]]:
        """Its tables, and the rows that belong to none."""
        numbers, of_sheet = sorted(sheet.rows), self.table_called(sheet.name)
        blocks: list[Block] = []
        strays: list[int] = []
        block, titled = None, of_sheet
        for index, number in enumerate(numbers):
            cells = sheet.rows[number]
            ahead = [sheet.rows[each] for each in numbers[index + 1 : index + 1 + _LOOK_AHEAD]]
            after_gap = number - 1 not in sheet.rows
            if (after_gap or not block or not of_sheet) and (table := self._title(cells, ahead, after_gap)):
                block, titled = None, table
                strays += [number] * (len(cells) > 1)
            elif not of_sheet and len(cells) == 1 and _is_bracketed(cells) and (not block or self._heads(ahead)):
                block, titled = None, None
                strays.append(number)
            elif block and len(cells) > 1 and cells == sheet.rows[block.header]:
                continue
            elif found := self._another(cells, after_gap) if block else self._first(cells, titled, ahead):
                block = Block(sheet, found, number, self._columns(found, cells))
                blocks.append(block)
            else:
                (block.rows if block else strays).append(number)
        strays += [each.rows.pop() for each in blocks if _adds_up(each)]
        return blocks, sorted(strays)

    def _columns(self, table: Table, cells: Cells) -> dict[int, Column]:
        known = self._headings[table.id]
        return {place: known[key] for place, text in cells.items() if (key := key_of(text)) in known}

    def _title(self, cells: Cells, ahead: list[Cells], after_gap: bool) -> Table | None:
        """A table's name. Without brackets it could be a unit's, unless it is alone and headings follow."""
        table = self.table_called(next(iter(cells.values())))
        if not table or _is_bracketed(cells):
            return table
        return (
            table
            if len(cells) == 1 and ahead and len(self._columns(table, ahead[0])) > (1 if after_gap else 2)
            else None
        )

    def _heads(self, rows: list[Cells]) -> bool:
        return bool(rows and self._best(rows[0])[1] > 1)

    def _best(self, cells: Cells, titled: Table | None = None) -> tuple[Table, int]:
        """The table that these headings suit best, and how many of them it knows."""

        def fit(table: Table) -> tuple[int, bool]:
            ids = {each.id for each in self._columns(table, cells).values()}
            if table is ABOUT and not titled and "game" not in ids:
                return 0, False
            return len(ids), all(each.id in ids for each in table.columns if each.required)

        if self.headings.isdisjoint(map(key_of, cells.values())):
            return self._tables[0], 0
        table = titled or max(self._tables, key=fit)
        return table, fit(table)[0]

    def _first(self, cells: Cells, titled: Table | None, ahead: list[Cells]) -> Table | None:
        """One known word may be only a title, if better headings follow."""
        table, known = self._best(cells, titled)
        if known != 1:
            return table if known else None
        for later in ahead:
            if _is_bracketed(later):
                break
            if self._best(later, titled)[1] > 1:
                return None
        return table

    def _another(self, cells: Cells, after_gap: bool) -> Table | None:
        """Headings with no title, among rows. "Squad, Vehicle" could be a unit, so nearly all must be known."""
        if not after_gap:
            return None
        table, known = self._best(cells)
        return table if known > 1 and known >= 0.75 * len(cells) else None


def _headings(table: Table) -> dict[str, Column]:
    aliases = {key_of(alias): each for each in reversed(table.columns) for alias in each.aliases}
    return aliases | {key_of(name): each for each in reversed(table.columns) for name in (each.id, each.name)}


def _is_bracketed(cells: Cells) -> bool:
    first = next(iter(cells.values()))
    return first.startswith("[") and first.endswith("]")


def _adds_up(block: Block) -> bool:
    """Its last row is called Total, and has a sum to show that it is no unit of that name."""
    if len(block.rows) < 3:
        return False
    *above, last = (block.sheet.rows[row] for row in block.rows)
    return key_of(next(iter(last.values()))) in TOTALS and any(
        _count(text) == sum(_count(row.get(place, "")) for row in above) > 0 for place, text in last.items()
    )


def _count(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 12 else 0
