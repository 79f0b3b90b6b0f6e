"""CSV files and pasted cells, in whatever encoding and with whatever separator."""

import codecs
import re
from collections.abc import Container, Iterable

from app.engine.columns import folded
from app.engine.errors import Refusal
from app.library.sheets.grid import Book, Message, Sheet
from app.settings import MAX_SHEET_CELLS, MAX_SHEET_ROWS

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_NOT_TEXT = "That file is neither CSV nor XLSX, or it is damaged. Save it from your spreadsheet as XLSX or CSV UTF-8."
_GUESSED = "The file is not in UTF-8, so it was read as Western European. If names look wrong, save it as CSV UTF-8."
# What a spreadsheet would take for a formula, a number or a date, and we for a table's title.
_NOT_PLAIN = re.compile(r"'*(?:[=+\-@\[]|(?:[0-9][0-9 .,/:%e+-]*|true|false)\Z)", re.IGNORECASE)


def read(raw: bytes, headings: Container[str]) -> Book:
    """`headings` are folded. The separator is the one that uncovers most of them."""
    sheet = Sheet()
    book = Book([sheet])
    text = re.sub(r"\r*\n|\r", "\n", _decoded(raw, book)).rstrip("\x1a")
    if fenced := re.fullmatch(r"```\w*(\n.*)\n```", text.rstrip(), re.DOTALL):
        text = fenced[1]
    if declared := re.match(r'"?sep=([,;\t|:])"?[,;\t ]*\n', text, re.IGNORECASE):
        # A spreadsheet does not show this line, so it has no number.
        separator, text = declared[1], text[declared.end() :]
    else:
        lines = [line[:2000] for line in text.lstrip(",;\t \n")[:50_000].split("\n")[:60]]
        separator = max("\t,;|", key=lambda each: (_uncovered(lines, each, headings), each == ","))
    _split(text.rstrip(f"{separator} \n"), separator, book, sheet)
    return book


def _decoded(raw: bytes, book: Book) -> str:
    encoding = next((name for mark, name in _MARKS.items() if raw.startswith(mark)), None)
    if not encoding and raw[:200].count(0) > len(raw[:200]) / 4:
        encoding = "utf-16-le" if raw[1:200:2].count(0) > raw[:200:2].count(0) else "utf-16-be"
    try:
        text = raw.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise Refusal(_NOT_TEXT) from None
        # Windows has no letters at these bytes, where an old Mac has its commonest accents.
        is_mac = re.search(rb"[\x81\x8d\x8f\x90\x9d]", raw) or (b"\r" in raw and b"\n" not in raw)
        text = raw.decode("mac-roman" if is_mac else "cp1252")
        book.notes.append(Message(level="note", text=_GUESSED))
    if "\0" in (text := text.rstrip("\0")):
        raise Refusal(_NOT_TEXT)
    return text.lstrip("\ufeff")


def _uncovered(lines: list[str], separator: str, headings: Container[str]) -> int:
    return sum(
        folded(cell) in headings for line in lines if separator in line for cell in line.split(separator) if cell
    )


def _split(text: str, separator: str, book: Book, sheet: Sheet) -> None:
    """The csv module either refuses `"Doc" Holliday`, or lets one stray quotation mark swallow the rows after it."""
    gap = re.escape(separator)
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+(?=[{gap}\n]|\Z)|([^{gap}\n]*+))({gap}++|\n|\Z)')
    row = column = 1
    for count, found in enumerate(cell.finditer(text)):
        quoted, plain, end = found.groups()
        if row > MAX_SHEET_ROWS or count > 5 * MAX_SHEET_CELLS:
            raise Refusal(f"A roster can use {MAX_SHEET_ROWS:,} rows and {MAX_SHEET_CELLS:,} cells at most.")
        if plain and plain.lstrip().startswith('"') and plain.count('"') == 1:
            sheet.spoilt[row, column] = "A quotation mark opens here and is never closed. Close it, or remove it."
        book.put(sheet, row, column, plain if quoted is None else quoted.replace('""', '"'))
        row, column = (row + 1, 1) if end == "\n" else (row, column + len(end))


def unguarded(text: str) -> str:
    """Without our apostrophe, or the ="007" that other programs write to the same end."""
    if text.startswith("'") and _NOT_PLAIN.match(text):
        return text[1:]
    return found[1] if (found := re.fullmatch(r'="([^"]*)"', text)) else text


def write(tables: Iterable[tuple[str, Iterable[Iterable[str | float]]]]) -> bytes:
    """Each table under its name in brackets. The byte-order mark is how Excel knows UTF-8."""
    lines = []
    for name, rows in tables:
        lines += [f"[{name}]", *(",".join(map(_written, row)) for row in rows), ""]
    return "\r\n".join(lines).encode("utf-8-sig")


def write_table(rows: Iterable[Iterable[str | float]]) -> bytes:
    return "".join(",".join(map(_written, row)) + "\r\n" for row in rows).encode("utf-8-sig")


def _written(cell: str | float) -> str:
    if not isinstance(cell, str):
        return str(cell)
    text = f"'{cell}" if _NOT_PLAIN.match(cell) else cell
    return '"' + text.replace('"', '""') + '"' if re.search(r'[,;\t"\n]', text) else text
