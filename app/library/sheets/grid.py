"""A spreadsheet as text in numbered rows and columns, whatever file it came from."""

from dataclasses import dataclass, field
from typing import Literal

from app.engine.errors import Refusal
from app.engine.state import Record
from app.settings import MAX_SHEET_BYTES, MAX_SHEET_CELLS, MAX_SHEET_COLUMNS, MAX_SHEET_ROWS

# An error stops the import. A fault is a broken limit, which can be stored and mended in the builder.
Level = Literal["error", "fault", "note"]
Cells = dict[int, str]


class Message(Record, frozen=True, kw_only=True):
    """`row` and `column` are as the spreadsheet shows them: 3 and "B"."""

    level: Level
    text: str
    sheet: str | None = None
    row: int | None = None
    column: str | None = None
    heading: str | None = None
    rule: str | None = None

    @property
    def place(self) -> str:
        column = self.column and f"column {self.column}" + (f" ({self.heading})" if self.heading else "")
        parts = (self.sheet and f"sheet {self.sheet}", self.row and f"row {self.row}", column)
        text = ", ".join(each for each in parts if each)
        return text[:1].upper() + text[1:]

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.place else self.text


@dataclass
class Sheet:
    """Only the cells that hold something. Rows and columns count from 1. A CSV file is one sheet with no name."""

    name: str | None = None
    hidden: bool = False
    rows: dict[int, Cells] = field(default_factory=dict)
    # By row and column, why a cell has no value to read. It matters only under a heading.
    spoilt: dict[tuple[int, int], str] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)

    def say(
        self, level: Level, text: str, row: int | None = None, column: int | None = None, **more: str | None
    ) -> Message:
        return Message(level=level, text=text, sheet=self.name, row=row, column=letters(column or 0) or None, **more)


@dataclass
class Book:
    sheets: list[Sheet] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    _cells: int = 0
    _characters: int = 0

    def put(self, sheet: Sheet, row: int, column: int, text: str) -> None:
        # A workbook can show one long text in every cell.
        self._characters += len(text)
        if self._characters > MAX_SHEET_BYTES:
            raise Refusal(f"A roster can hold {MAX_SHEET_BYTES // 2**20} MB of text at most.")
        if not (text := text.replace("\ufeff", "").replace("\u200b", "").strip()):
            return
        self._cells += 1
        if row > MAX_SHEET_ROWS or column > MAX_SHEET_COLUMNS:
            limit = f"A sheet can use {MAX_SHEET_ROWS:,} rows and {MAX_SHEET_COLUMNS} columns. Clear what lies beyond."
            raise Refusal(str(sheet.say("error", limit, row, column)))
        if self._cells > MAX_SHEET_CELLS:
            raise Refusal(f"A roster can fill {MAX_SHEET_CELLS:,} cells at most. Leave out what is not the force.")
        sheet.rows.setdefault(row, {})[column] = text


def letters(column: int) -> str:
    """1 is A, and 27 is AA."""
    return letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column > 0 else ""
