"""Writes a workbook: a sheet for each table, with lists to choose from, and a guide to the columns."""

import re
from collections.abc import Iterable, Sequence
from io import BytesIO

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from app.engine.columns import Column, Table
from app.engine.forces import MOST_ROWS
from app.library.sheets.grid import letters
from app.library.sheets.layout import GUIDE, GUIDE_HEADINGS

Lines = Sequence[Sequence[str | float]]
_TEXT, _LONGEST_LIST = "@", 255


def write(tables: Iterable[tuple[Table, Lines]], guide: Lines) -> bytes:
    book, file = Workbook(), BytesIO()
    book.remove(book.worksheets[0])
    for table, lines in tables:
        sheet = _sheet(book, table.name, lines, widest=40)
        for place, column in enumerate(table.columns, 1):
            _prepare(sheet, letters(place), column)
    for row in _sheet(book, GUIDE, [GUIDE_HEADINGS, *guide], widest=70).iter_rows(min_row=2):
        for cell in row:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
    book.save(file)
    return file.getvalue()


def _sheet(book: Workbook, name: str, lines: Lines, widest: int) -> Worksheet:
    sheet: Worksheet = book.create_sheet(name)
    for place, values in enumerate(zip(*lines, strict=True), 1):
        sheet.column_dimensions[letters(place)].width = min(widest, max(len(str(each)) for each in values) + 3)
        for row, value in enumerate(values, 1):
            if not isinstance(value, str):
                sheet.cell(row, place, value)
            elif value:
                # _x0041_ would be read back as A, and =1+1 taken for a formula.
                cell = sheet.cell(row, place, re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value))
                cell.data_type = "s"
                if value.startswith(("=", "+", "-", "@", "'")):
                    cell.quotePrefix = True
    for heading in sheet[1]:
        heading.font, heading.fill = Font(bold=True), PatternFill("solid", fgColor="F3ECD9")
    sheet.freeze_panes = "B2"
    return sheet


def _prepare(sheet: Worksheet, letter: str, column: Column) -> None:
    """So that a unit called 1-2 does not become a date, and a short list of choices drops down."""
    if column.kind == "text" or column.refers:
        sheet.column_dimensions[letter].number_format = _TEXT
        for cell in sheet[letter]:
            cell.number_format = _TEXT
        return
    ids: dict[str, Iterable[object]] = {"flag": (True, False), "die": column.dice}
    ids["one"] = [each.id for each in column.choices]
    words = ",".join(map(column.write, ids.get(column.kind, ())))
    if 0 < len(words) <= _LONGEST_LIST and '"' not in words:
        choices = DataValidation(type="list", formula1=f'"{words}"', allow_blank=True)
        choices.add(f"{letter}2:{letter}{MOST_ROWS + 1}")
        sheet.add_data_validation(choices)
