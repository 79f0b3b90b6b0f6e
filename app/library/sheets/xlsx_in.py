"""Reads a workbook's XML directly, in time and memory that depend on its size and not on what it claims.

openpyxl fills in every cell of a claimed range, and shows a formula or its value but never both.
"""

import posixpath
import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import ExpatError, ParserCreate
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from app.engine.errors import Refusal
from app.library.sheets.grid import Book, Sheet
from app.settings import MAX_SHEET_CELLS, MAX_SHEETS, MAX_WORKBOOK_BYTES, MAX_WORKBOOK_NESTING, MAX_WORKBOOK_TAGS

_DAMAGED = "That workbook is damaged or cut short. Open it in your spreadsheet and save it again as XLSX."
_UNREADABLE = (BadZipFile, ExpatError, zlib.error, EOFError, LookupError, ValueError, RuntimeError, OverflowError)
_DATE_FORMATS = {str(number) for number in (*range(14, 23), *range(27, 37), 45, 46, 47, *range(50, 59))}


class _Package:
    def __init__(self, raw: bytes) -> None:
        self._zip, self._bytes, self._tags = ZipFile(BytesIO(raw)), 0, 0
        self.names = set(self._zip.namelist())

    def xml(self, name: str) -> Element:
        if self._zip.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refusal(_DAMAGED)
        with self._zip.open(name) as part:
            raw = part.read(MAX_WORKBOOK_BYTES - self._bytes + 1)
        self._bytes += len(raw)
        self._tags += raw.count(b"<") + raw.count(b"=")
        if self._bytes > MAX_WORKBOOK_BYTES or self._tags > MAX_WORKBOOK_TAGS:
            limit = f"{MAX_WORKBOOK_BYTES // 2**20} MB and {MAX_WORKBOOK_TAGS:,} tags and attributes"
            raise Refusal(f"That workbook unpacks to more than the limit of {limit}. Copy the roster to a new one.")
        return _parsed(raw)

    def links(self, name: str) -> dict[str, tuple[str, str]]:
        """By id, the kind and the name of each part that this one refers to."""
        folder, file = posixpath.split(name)
        return {
            each.attrib["Id"]: (
                posixpath.basename(each.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, each.attrib["Target"])).lstrip("/"),
            )
            for each in self.xml(posixpath.join(folder, "_rels", f"{file}.rels"))
        }


def _parsed(raw: bytes) -> Element:
    """With bare tags. A namespace would be copied into every tag, and an entity would unpack further still."""
    tree, parser, depth = TreeBuilder(), ParserCreate(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > MAX_WORKBOOK_NESTING:
            raise Refusal(f"That workbook's XML is nested deeper than the limit of {MAX_WORKBOOK_NESTING}.")
        tree.start(tag.rpartition(":")[2], attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        tree.end(tag.rpartition(":")[2])

    def doctype(*_: object) -> None:
        raise Refusal(_DAMAGED)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = tree.data, doctype
    parser.Parse(raw, True)
    return tree.close()


def read(raw: bytes) -> Book:
    try:
        return _book(_Package(raw))
    except _UNREADABLE:
        raise Refusal(_DAMAGED) from None


def _book(package: _Package) -> Book:
    main = dict(package.links("").values()).get("officeDocument", "") if "_rels/.rels" in package.names else ""
    if not main.endswith(".xml") or not (tabs := package.xml(main).findall("sheets/sheet")):
        raise Refusal("That is not an XLSX workbook: it may be ODS, Numbers, XLSB or a ZIP. Save it as XLSX or CSV.")
    if len(tabs) > MAX_SHEETS:
        raise Refusal(f"A workbook can have {MAX_SHEETS} sheets at most, and this has {len(tabs):,}.")
    links, book = package.links(main), Book()
    parts = dict(links.values())
    strings = [_text(each) for each in package.xml(parts["sharedStrings"])] if "sharedStrings" in parts else []
    dates = _date_styles(package.xml(parts["styles"])) if "styles" in parts else set()
    for tab in tabs:
        sheet = Sheet(tab.attrib["name"][:40], hidden=tab.get("state", "visible") != "visible")
        link = {key.rpartition(":")[2]: value for key, value in tab.items()}["id"]
        xml = package.xml(links[link][1])
        for row, column, cell in _cells(xml, sheet):
            text, spoilt = _value(cell, strings, dates)
            book.put(sheet, row, column, text)
            if spoilt:
                sheet.spoilt[row, column] = spoilt
        _unmerge(xml, sheet, book)
        book.sheets.append(sheet)
    return book


def _cells(xml: Element, sheet: Sheet) -> Iterator[tuple[int, int, Element]]:
    row = 0
    for line in xml.iterfind("sheetData/row"):
        row, column = int(line.get("r", row + 1)), 0
        if line.get("hidden") in ("1", "true"):
            sheet.hidden_rows.add(row)
        for cell in line:
            column = _place(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
            if len(cell):
                yield row, column, cell


def _place(reference: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([A-Z]{1,3})([0-9]{1,7})", reference)):
        raise Refusal(_DAMAGED)
    return int(found[2]), sum((ord(each) - 64) * 26**power for power, each in enumerate(reversed(found[1])))


def _text(holder: Element) -> str:
    """Its runs, without their phonetic guides."""
    runs = [each for child in holder for each in (child if child.tag == "r" else [child])]
    text = "".join(each.text or "" for each in runs if each.tag == "t")
    if len(text) > 32_767:
        raise Refusal("A cell in that workbook has more than 32,767 characters, which is the limit.")
    return re.sub(r"_x(00[0-9A-Fa-f]{2})_", lambda found: chr(int(found[1], 16)), text).strip()


def _date_styles(styles: Element) -> set[str]:
    formats = set(_DATE_FORMATS)
    for each in styles.iterfind("numFmts/numFmt"):
        code = re.sub(r'"[^"]*"|\[[^]]*]|[\\_*].|general', "", each.get("formatCode", "")[:255].lower())
        if re.search("[dmyhs]", code):
            formats.add(each.get("numFmtId", ""))
    used = enumerate(styles.iterfind("cellXfs/xf"))
    return {str(index) for index, each in used if each.get("numFmtId") in formats}


def _value(cell: Element, strings: list[str], dates: set[str]) -> tuple[str, str | None]:
    """Its text, and what is wrong with it."""
    parts = {child.tag: child for child in cell}
    kind, value = cell.get("t", "n"), (parts["v"].text or "") if "v" in parts else ""
    if "is" in parts:
        return _text(parts["is"]), None
    if not value:
        if "f" in parts and not (kind == "str" and "v" in parts):
            advice = "This formula has no saved result. Open the file in a spreadsheet and save it, or type the value."
            return f"={parts['f'].text or ''}", advice
        return "", None
    if kind == "d" or (kind == "n" and cell.get("s") in dates):
        return "(a date)", "The spreadsheet has made this a date. Format the cell as text, and type it again."
    match kind:
        case "s":
            return strings[int(value)], None
        case "b":
            return "yes" if value in ("1", "true") else "no", None
        case "e":
            return value, f"This formula gives {value[:20]}. Mend it, or type the value."
        case "n":
            # As a spreadsheet shows it: 2.9999999999999996 is 3.
            return f"{float(value):.15g}", None
    return value, None


def _unmerge(xml: Element, sheet: Sheet, book: Book) -> None:
    """A cell that is merged down a column stands for each row beside it."""
    last, left = max(sheet.rows, default=0), MAX_SHEET_CELLS
    for merged in xml.iterfind("mergeCells/mergeCell"):
        first, _, end = merged.attrib["ref"].partition(":")
        top, column = _place(first)
        if text := sheet.rows.get(top, {}).get(column):
            below = range(top + 1, min(last, _place(end or first)[0]) + 1)
            if (left := left - len(below)) < 0:
                raise Refusal(f"A sheet can merge {MAX_SHEET_CELLS:,} cells at most.")
            for row in filter(sheet.rows.__contains__, below):
                book.put(sheet, row, column, text)
                if (top, column) in sheet.spoilt:
                    sheet.spoilt[row, column] = sheet.spoilt[top, column]
