"""Spreadsheets for tests."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook


def workbook(change=None, **sheets):
    book, file = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(file)
    return file.getvalue()


def parts_of(raw):
    with ZipFile(BytesIO(raw)) as package:
        return {name: package.read(name) for name in package.namelist()}


def zipped(parts):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as package:
        for name, body in parts.items():
            package.writestr(name, body)
    return file.getvalue()


def with_rows(xml, strings="", after=""):
    """A workbook of one sheet, Units, written as Excel writes one: with shared strings and saved results."""
    links = "<Relationships>{}</Relationships>".format
    return zipped(
        {
            "_rels/.rels": links('<Relationship Id="a" Type="x/officeDocument" Target="xl/workbook.xml"/>'),
            "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet name="Units" r:id="a"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": links(
                '<Relationship Id="a" Type="x/worksheet" Target="worksheets/sheet1.xml"/>'
                '<Relationship Id="b" Type="x/sharedStrings" Target="sharedStrings.xml"/>'
            ),
            "xl/sharedStrings.xml": f"<sst>{strings}</sst>",
            "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{xml}</sheetData>{after}</worksheet>",
        }
    )
