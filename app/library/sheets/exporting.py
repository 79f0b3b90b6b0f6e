"""A force as a CSV file or a workbook, and the template that shows how to write one."""

from collections.abc import Iterator
from typing import Literal

from app.engine.columns import Column, Row, Table
from app.engine.errors import listing
from app.engine.forces import Force
from app.library.building import Builder
from app.library.drafting import Draft
from app.library.sheets import delimited
from app.library.sheets.layout import ABOUT

Format = Literal["csv", "xlsx"]
Lines = list[list[str | float]]
MEDIA_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}


def written(builder: Builder, force: Force, kind: Format) -> bytes:
    modules = ", ".join(force.modules)
    about = {"game": builder.system.name, "name": force.name, "modules": modules, "notes": force.notes}
    tables = [(ABOUT, _lines(ABOUT, (about,)))]
    tables += [(table, _lines(table, force.rows(table.id))) for table in builder.tables.values()]
    if kind == "csv":
        return delimited.write((table.name, lines) for table, lines in tables)
    # openpyxl is slow to load, and most runs never need it.
    from app.library.sheets import xlsx_out

    return xlsx_out.write(tables, list(_guide(builder)))


def template(builder: Builder, kind: Format) -> bytes:
    """Every column, with an example to write over."""
    draft = Draft(builder, Force(game=builder.game, name=f"My {builder.game.capitalize()} force"))
    usable = [each for each in builder.ready_made.values() if not each.module]
    for table in builder.tables:
        if example := next((each for each in usable if each.table == table), None):
            draft.add_ready_made(example.id)
    return written(builder, builder.clean(draft.force), kind)


def _lines(table: Table, rows: tuple[Row, ...]) -> Lines:
    lines: Lines = [[column.name for column in table.columns]]
    return lines + [[_cell(column, filled) for column in table.columns] for filled in map(table.filled, rows)]


def _cell(column: Column, row: Row) -> str | float:
    """A default is spelt out only in the main columns, where it tells the reader something."""
    cell = row[column.id]
    if cell is None or (cell == column.blank and not (cell and not column.group and column.applies(row))):
        return ""
    return cell if isinstance(cell, int | float) and column.kind in ("whole", "decimal") else column.write(cell)


def _guide(builder: Builder) -> Iterator[list[str | float]]:
    for table in builder.tables.values():
        for column in table.columns:
            module = f" Module: {builder.modules[column.module].name}." if column.module else ""
            blank = "Must be filled in" if column.required else column.write(column.blank)
            yield [table.name, column.name, _wanted(builder, column), blank, f"{column.help}{module}".strip()]


def _wanted(builder: Builder, column: Column) -> str:
    labels = [column.write(each.id) if column.kind == "one" else each.label for each in column.choices]
    match column.kind:
        case "whole" | "decimal":
            return f"A {'whole ' * (column.kind == 'whole')}number from {column.least:,} to {column.most:,}"
        case "die":
            return listing(f"D{die}" for die in column.dice)
        case "flag":
            return "Yes or no"
        case "one":
            return listing([*labels, *(f"a name from {builder.tables[key].name}" for key in column.refers)])
        case "several":
            return f"With commas between, any of: {', '.join(labels)}" if labels else "Words, with commas between"
        case "rated":
            return f"Each with its number, and commas between, any of: {', '.join(labels)}"
    return "Text"
