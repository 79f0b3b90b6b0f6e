"""The form of one row and its parts, made from their columns, and read back."""

from dataclasses import dataclass
from typing import Any

from starlette.datastructures import FormData

from app.engine.columns import Column, Row, Table, folded
from app.engine.errors import Refusal
from app.engine.forces import Appraisal
from app.engine.options import Choice
from app.library.drafting import Draft, Parts

# What a skill or an item starts with, when it is first picked.
_FIRST_RATING = 1


@dataclass(frozen=True)
class Field:
    column: Column
    name: str
    value: Any
    choices: tuple[Choice, ...]
    is_faulty: bool

    @property
    def is_set(self) -> bool:
        return bool(self.value != self.column.blank)

    @property
    def in_brief(self) -> str:
        column = self.column
        if column.kind in ("text", "rated") or self.value is True:
            return column.name
        return column.write(self.value) if column.trait or column.open else f"{column.name}: {column.write(self.value)}"


@dataclass(frozen=True)
class RowForm:
    table: Table
    index: int
    # By heading, those with none first.
    groups: dict[str, list[Field]]
    parts: tuple[tuple[Table, list[dict[str, list[Field]]]], ...]


def row_form(draft: Draft, appraisal: Appraisal, table: str, index: int) -> RowForm:
    faulty = {(each.table, each.row, each.column) for each in appraisal.faults if not each.warning}

    def groups(table: Table, row: Row, prefix: str) -> dict[str, list[Field]]:
        number = next(number for number, each in enumerate(draft.rows[table.id]) if each is row)
        found: dict[str, list[Field]] = {"": []}
        for column, value in ((each, row.get(each.id, each.blank)) for each in table.columns):
            choices = _choices(draft, column, row, value)
            if _is_shown(draft, table, column, row, choices):
                field = Field(column, f"{prefix}.{column.id}", value, choices, (table.id, number, column.id) in faulty)
                found.setdefault(column.group, []).append(field)
        return found

    own, parts = draft.builder.table(table), draft.parts(table, index)
    forms = (
        (part, [groups(part, row, f"{part.id}.{number}") for number, row in enumerate(parts[part.id])])
        for part in draft.part_tables(table)
    )
    return RowForm(own, index, groups(own, draft.row(table, index), "row"), tuple(forms))


def _is_shown(draft: Draft, table: Table, column: Column, row: Row, choices: tuple[Choice, ...]) -> bool:
    """A cell that holds something is shown even if it does not apply, so that it can be cleared."""
    if column.internal or column.id == table.parent:
        return False
    is_usable = column.module in (None, *draft.force.modules) and (choices or column.kind not in ("one", "several"))
    return column.id in row or bool(is_usable and column.applies(table.filled(row)))


def _choices(draft: Draft, column: Column, row: Row, value: Any) -> tuple[Choice, ...]:
    if column.kind == "die":
        return tuple(Choice(str(die), f"D{die}") for die in column.dice)
    names = [each["name"] for table in column.refers for each in draft.rows[table] if each is not row]
    shadowed = set(map(folded, names))
    own = [Choice(name, f"{name} (yours)" if column.choices else name) for name in names]
    choices = (*own, *(each for each in column.choices if folded(each.label) not in shadowed))
    held = [value] if column.kind == "one" else value if column.kind in ("several", "rated") else ()
    return (*choices, *(Choice(key, key) for key in held if key and all(key != each.id for each in choices)))


def read_row(draft: Draft, table: str, index: int, form: FormData) -> tuple[Row, Parts]:
    parts = {
        key: [_read(draft.builder.table(key), row, form, f"{key}.{number}") for number, row in enumerate(rows)]
        for key, rows in draft.parts(table, index).items()
    }
    return _read(draft.builder.table(table), draft.row(table, index), form, "row"), parts


def _read(table: Table, old: Row, form: FormData, prefix: str) -> Row:
    """A cell that the form lacks stays as it was, and one that has just ceased to apply is cleared."""
    row = dict(old)
    for column in (each for each in table.columns if f"{prefix}.{each.id}" in form):
        try:
            row[column.id] = column.read(_given(column, form, f"{prefix}.{column.id}"))
        except Refusal as refusal:
            raise Refusal(f"{column.name}: {refusal.detail}", refusal.rule) from None
    before = table.filled(old)
    for column in table.columns:
        if column.applies(before) and not column.applies(table.filled(row)):
            row.pop(column.id, None)
    return row


def _given(column: Column, form: FormData, name: str) -> Any:
    values = [str(each) for each in form.getlist(name)]
    if column.kind == "rated":
        ratings = [*map(str, form.getlist(f"{name}.rating")), *[""] * len(values)]
        return [f"{key} {rating or _FIRST_RATING}" for key, rating in zip(values, ratings, strict=False) if key]
    # A tick box follows a hidden "no".
    return values if column.kind == "several" else values[-1]
