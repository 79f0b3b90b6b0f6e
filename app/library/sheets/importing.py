"""A spreadsheet as a force, with a message for whatever was not read. Nothing is stored here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import Any

from msgspec.structs import replace

from app.engine.columns import LONGEST_NAME, Column, Row, Table, named
from app.engine.errors import Refusal, listing
from app.engine.forces import MOST_ROWS, Appraisal, Fault, Force
from app.library.building import Builder
from app.library.catalogue import Library
from app.library.sheets import delimited, xlsx_in
from app.library.sheets.grid import Book, Level, Message, Sheet, letters
from app.library.sheets.layout import ABOUT, GUIDE, GUIDE_HEADINGS, TOTALS, Block, Layout, key_of
from app.settings import MAX_SHEET_BYTES

MOST_ERRORS, MOST_NOTES = 50, 200


@dataclass(frozen=True)
class Preview:
    builder: Builder
    blocks: list[Block]
    messages: list[Message]
    # Neither, if there is an error.
    force: Force | None = None
    appraisal: Appraisal | None = None

    def of_level(self, level: Level) -> list[Message]:
        return [each for each in self.messages if each.level == level]

    def accepted(self) -> Force:
        if self.force is None:
            errors = self.of_level("error")
            more = " The preview lists the other errors." * (len(errors) > 3)
            raise Refusal(" ".join(map(str, errors[:3])) + more, errors[0].rule)
        return self.force


def preview(library: Library, raw: bytes, game: str = "", name: str = "", file_name: str = "") -> Preview:
    """Refuses what is no roster at all. With no `game`, it is the one that the file names or that fits it best."""
    layouts = {key: Layout(each.tables.values()) for key, each in library.builders.items()}
    book = _opened(raw, {key for each in layouts.values() for key in each.headings})
    asked = library.builder(game) if game else None
    stated = _stated_game(library, book)
    if asked and stated and asked is not stated:
        raise Refusal(f"That roster says that it is for {stated.system.name}. Choose that game, or change the file.")
    builders = [builder] if (builder := asked or stated) else library.builders.values()
    readings = sorted((_Reading(each, layouts[each.game], book) for each in builders), key=lambda each: each.misfit)
    best = readings[0]
    if not any(block.table is not ABOUT for block in best.blocks):
        raise Refusal(
            "No row of headings was found. Put one above the units, with headings such as Name and Quality, "
            "and a comma, semicolon or tab between cells. The templates have every heading."
        )
    if len(tied := [each.builder.system.name for each in readings if each.misfit == best.misfit]) > 1:
        raise Refusal(f"That roster could be for {listing(tied)}. Choose its game.")
    return best.preview(name, _name_of_file(file_name))


def _opened(raw: bytes, headings: set[str]) -> Book:
    if len(raw) > MAX_SHEET_BYTES:
        raise Refusal(f"A roster's file can be {MAX_SHEET_BYTES // 2**20} MB at most.")
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("That is an old XLS workbook, or one with a password. Save it as XLSX with none, or as CSV.")
    if raw.startswith((b"%PDF", b"{\\rtf", b"<?xml", b"<html", b"<!DOCTYPE")):
        raise Refusal("That is a document or a web page. Paste its cells instead, or save it as XLSX or CSV.")
    if raw.startswith(b"force_format:"):
        raise Refusal("That is a force's own file, not a spreadsheet. Load it as a saved force.")
    book = xlsx_in.read(raw) if raw.startswith(b"PK\x03\x04") else delimited.read(raw, headings)
    if not any(sheet.rows for sheet in book.sheets):
        raise Refusal("There is nothing to read. Choose a file that holds a roster, or paste its cells.")
    return book


def _stated_game(library: Library, book: Book) -> Builder | None:
    games = Column("game", "Game", "one", choices=named({key: each.system for key, each in library.builders.items()}))
    for block in (block for sheet in book.sheets for block in Layout(()).blocks(sheet)[0]):
        for place in (place for place, column in block.columns.items() if column.id == "game" and block.rows):
            if key := games.match(block.sheet.rows[block.rows[0]].get(place, "")):
                return library.builder(key)
    return None


def _name_of_file(file_name: str) -> str:
    stem = re.sub(r"\.\w{1,5}$", "", file_name[-200:].replace("\\", "/").rpartition("/")[2])
    words = "".join(each if each.isprintable() and each != "_" else " " for each in stem).split()
    return " ".join(words)[:LONGEST_NAME].strip() or "Imported force"


class _Reading:
    """A book, read as one game's."""

    def __init__(self, builder: Builder, layout: Layout, book: Book) -> None:
        self.builder = builder
        self.blocks: list[Block] = []
        self._notes = list(book.notes)
        for sheet in book.sheets:
            self._find(sheet, layout)
        self._places = [(block, row) for block in self.blocks for row in block.rows]
        self._errors = list(islice(self._read(), MOST_ERRORS + 1))
        self.misfit = (-sum(len(block.columns) for block in self.blocks), len(self._errors))

    def _find(self, sheet: Sheet, layout: Layout) -> None:
        if not sheet.rows or (sheet.name == GUIDE and tuple(sheet.rows.get(1, {}).values()) == GUIDE_HEADINGS):
            return
        if sheet.hidden and not layout.table_called(sheet.name):
            self._notes.append(sheet.say("note", "This sheet is hidden, so it was left out."))
            return
        blocks, strays = layout.blocks(sheet)
        if not layout.table_called(sheet.name) and sheet.name and not any(map(_is_plainly_a_table, blocks)):
            names = listing(each.name for each in self.builder.tables.values())
            self._notes.append(sheet.say("note", f"This sheet was left out. To have it read, call it {names}."))
            return
        self.blocks += blocks
        if sheet.hidden:
            self._notes.append(sheet.say("note", "This sheet is hidden, but was read."))
        for first, last in _runs(strays):
            rest = f", down to row {last}" * (last > first)
            cells = list(sheet.rows[first].values())
            words = " ".join(cells[1:] if len(cells) > 1 and cells[0].startswith("[") else cells)
            text = f"{words[:40]!r} is not part of a table, so it was left out{rest}."
            self._notes.append(sheet.say("note", text, first))

    def _read(self) -> Iterator[Message]:
        """Fills `_rows`, and yields the errors."""
        self._rows: dict[str, list[tuple[Block, int, Row]]] = {}
        if (count := sum(block.table is not ABOUT for block, _ in self._places)) > MOST_ROWS:
            yield Message(level="error", text=f"A force has at most {MOST_ROWS:,} rows, and this has {count:,}.")
            return
        for block in (each for each in self.blocks if each.rows):
            if errors := list(_heading_errors(block)):
                yield from errors
                continue
            for number in block.rows:
                row: Row = {}
                yield from self._read_row(block, number, row)
                self._rows.setdefault(block.table.id, []).append((block, number, row))
        for block, number, _ in self._rows.get(ABOUT.id, [])[1:2]:
            text = "The Force table has one row. Put a table's name in brackets above the next, such as [Units]."
            yield block.sheet.say("error", text, number)

    def _read_row(self, block: Block, number: int, row: Row) -> Iterator[Message]:
        sheet, cells = block.sheet, block.sheet.rows[number]
        if sheet.name is None and max(cells) > max(sheet.rows[block.header]):
            text = "This row has more cells than headings. Quote any cell that holds the separator, or add a heading."
            yield sheet.say("error", text, number, max(cells))
            return
        for place, column in block.columns.items():
            try:
                if spoilt := sheet.spoilt.get((number, place)):
                    raise Refusal(spoilt)
                cell = column.read(block.text(number, place))
                row[column.id] = self._about(column, cell) if block.table is ABOUT else cell
            except Refusal as refusal:
                yield sheet.say("error", refusal.detail, number, place, heading=column.name, rule=refusal.rule)

    def _about(self, column: Column, cell: str) -> Any:
        if column.id == "modules":
            return Column("modules", "Modules", "several", choices=named(self.builder.modules)).read(cell)
        if column.id == "game":
            return Column("game", "Game", "one", choices=named({self.builder.game: self.builder.system})).read(cell)
        return cell

    def preview(self, name: str, unnamed: str) -> Preview:
        left_out = (note for block in self.blocks for note in _doubts(block))
        notes = [*self._notes[: MOST_NOTES + 1], *islice(left_out, MOST_NOTES + 1)]
        # What is left out has to be said, so a file with more to say than anyone would read is refused.
        if len(notes) > MOST_NOTES:
            text = f"More than {MOST_NOTES} things would be left out or are in doubt. Keep only the roster in the file."
            self._errors.insert(0, Message(level="error", text=text))
        if len(self._errors) > MOST_ERRORS:
            self._errors[MOST_ERRORS:] = [Message(level="error", text="There are more errors. Mend these first.")]
        if self._errors:
            return Preview(self.builder, self.blocks, self._errors + notes[:MOST_NOTES])
        tables = {key: [row for *_, row in rows] for key, rows in self._rows.items()}
        about = tables.pop(ABOUT.id, [{}])[0]
        force = self.builder.force(name.strip() or about.get("name") or unnamed, tables)
        modules = tuple(sorted({*force.modules, *about.get("modules", ())}))
        force = replace(force, notes=about.get("notes", ""), modules=modules)
        appraisal = self.builder.appraise(force)
        return Preview(self.builder, self.blocks, [*map(self._placed, appraisal.faults), *notes], force, appraisal)

    def _placed(self, fault: Fault) -> Message:
        level: Level = "note" if fault.warning else "fault"
        if fault.table is None or fault.row is None:
            return Message(level=level, text=fault.text, rule=fault.rule)
        block, number, _ = self._rows[fault.table][fault.row]
        place = next((place for place, column in block.columns.items() if column.id == fault.column), None)
        heading = block.columns[place].name if place else None
        return block.sheet.say(level, fault.text, number, place, heading=heading, rule=fault.rule)


def _is_plainly_a_table(block: Block) -> bool:
    """As against a list of players or of prices, which has a Name too."""
    return len(block.columns) > 1 or len(block.sheet.rows[block.header]) == 1


def _runs(numbers: list[int]) -> Iterator[tuple[int, int]]:
    every = set(numbers)
    firsts = (each for each in numbers if each - 1 not in every)
    return zip(firsts, (each for each in numbers if each + 1 not in every), strict=True)


def _heading_errors(block: Block) -> Iterator[Message]:
    seen: dict[str, int] = {}
    for place, column in block.columns.items():
        if (first := seen.setdefault(column.id, place)) != place:
            text = f"Column {letters(first)} is also {column.name}. Keep one of them, or give one another heading."
            yield block.sheet.say("error", text, block.header, place, heading=column.name)
    for column in (each for each in block.table.columns if each.required and each.id not in seen):
        yield block.sheet.say("error", f"{block.table.name} need a column headed {column.name}.", block.header)


def _doubts(block: Block) -> Iterator[Message]:
    sheet, headings = block.sheet, block.sheet.rows[block.header]
    for place in (each for each in block.filled_places if each not in block.columns):
        why = _unknown(block.table, headings[place]) if place in headings else "It has no heading."
        yield sheet.say("note", f"This column was left out. {why}", block.header, place)
    for number in block.rows if block.table is not ABOUT else ():
        first, *rest = sheet.rows[number].values()
        read_as = f"{first[:40]!r} was read as one more {block.table.one}"
        if number in sheet.hidden_rows:
            yield sheet.say("note", "This row is hidden, but was read.", number)
        elif number == block.rows[-1] and (key_of(first) in TOTALS or (not rest and len(headings) > 2)):
            yield sheet.say("note", f"{read_as}. If it is a total or a remark, delete the row.", number)


def _unknown(table: Table, heading: str) -> str:
    names = {key_of(name): each.name for each in table.columns for name in (each.name, *each.aliases)}
    meant = get_close_matches(key_of(heading), names, 1, 0.75)
    return f"There is no {heading[:40]!r} in {table.name}." + (f" Did you mean {names[meant[0]]}?" if meant else "")
