"""Rosters as people really save them."""

import datetime
import unicodedata

import pytest

from app.engine.errors import Refusal
from app.library.sheets.importing import preview
from tests.support.sheets import parts_of, with_rows, workbook, zipped

CLEAN = """[Units]
Name,Quality,Leadership,Armour
Zoë’s,Veteran,1,D8
Bravo,Green,3,D10

[Figures]
Unit,Figures,Arms
Zoë’s,5,Gauss rifle
Bravo,4,Gauss rifle
"""
UNITS = [["Name", "Quality", "Leadership", "Armour"], ["Zoë’s", "Veteran", 1, "D8"], ["Bravo", "Green", "3", 10.0]]
FIGURES = [["Unit", "Figures", "Arms"], ["Zoë’s", 5, "Gauss rifle"], ["Bravo", 4, "Gauss rifle"]]
TABLES = {
    "units": (
        {"name": "Zoë’s", "quality": "veteran", "leadership": 1, "armour": 8},
        {"name": "Bravo", "quality": "green", "leadership": 3, "armour": 10},
    ),
    "figures": (
        {"unit": "Zoë’s", "count": 5, "arms": ("gauss-rifle",)},
        {"unit": "Bravo", "count": 4, "arms": ("gauss-rifle",)},
    ),
}


@pytest.fixture
def read(library):
    return lambda raw, game="stargrunt": preview(library, raw.encode() if isinstance(raw, str) else raw, game)


def said(found):
    return [(each.level, str(each)) for each in found.messages]


def each_line(change):
    return "\n".join(map(change, CLEAN.splitlines()))


def hide(name):
    return lambda book: setattr(book[name], "sheet_state", "hidden")


SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "pasted": CLEAN.replace(",", "\t").replace("\n", "\r\n"),
    "sep line": "sep=|\n" + CLEAN.replace(",", "|"),
    "old line ends": CLEAN.replace("\n", "\r"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")},
    "accents apart": unicodedata.normalize("NFD", CLEAN),
    "blank rows": CLEAN.replace("\n", "\n,,,\n"),
    "blank columns": each_line(lambda line: f",{line.replace(',', ',,')},,"),
    "quoted and spaced": each_line(lambda line: " , ".join(f'"{cell}\xa0"' for cell in line.split(","))),
    "columns reversed": each_line(lambda line: ",".join(reversed(line.split(",")))),
    "other words": CLEAN.replace("Leadership,Armour", "LV,armor").replace("Veteran", "VETERAN"),
    "dice and floats": CLEAN.replace("D8", "d8").replace("D10", "10").replace(",5,", ",5.0,"),
    "no brackets": CLEAN.replace("[", "").replace("]", ""),
    "no titles": CLEAN.replace("[Units]\n", "").replace("[Figures]\n", ""),
    "headings again": CLEAN.replace("Bravo,Green", "Name,Quality,Leadership,Armour\nBravo,Green"),
    "from a forum": f"```csv\n{CLEAN}```\n",
    "workbook": workbook(Units=UNITS, Figures=FIGURES),
    "unnamed sheets": workbook(Sheet1=FIGURES, Sheet2=UNITS, Sheet3=[]),
    "one sheet": workbook(Sheet1=[*UNITS, [], *FIGURES]),
}


@pytest.mark.parametrize("name", SAME)
def test_it_reads_as_the_clean_file_does_with_nothing_to_say(read, name):
    found = read(SAME[name], game="")
    assert (found.force.game, found.force.tables, found.messages) == ("stargrunt", TABLES, [])


NOTED = [
    (CLEAN.encode("cp1252"), "The file is not in UTF-8"),
    (CLEAN.replace("\n", "\r").encode("mac-roman"), "The file is not in UTF-8"),
    ("Club night; 3 May\nUnit,3rd Foot\n" + CLEAN.removeprefix("[Units]\n"), "Row 1: 'Club night; 3 May' is not part"),
    (CLEAN.replace("[Figures]", "[Figures],painted"), "Row 6: 'painted' is not part of a table"),
    (CLEAN + "Total,9\n", "Row 10: 'Total 9' is not part of a table"),
    (
        CLEAN.replace("Armour", "Armour,Sensers").replace("D8", "D8,D4"),
        "Row 2, column E: This column was left out. There is no 'Sensers' in Units. Did you mean Sensors?",
    ),
    (
        workbook(Units=UNITS, Figures=[*FIGURES[:2], [*FIGURES[2], "new"]]),
        "Sheet Figures, row 1, column D: This column",
    ),
    (
        workbook(Units=UNITS, Figures=FIGURES, Club=[["Name", "Paid"], ["Nat", 5]]),
        "Sheet Club: This sheet was left out",
    ),
    (workbook(hide("Old"), Units=UNITS, Figures=FIGURES, Old=UNITS), "Sheet Old: This sheet is hidden, so it was left"),
    (workbook(hide("Figures"), Units=UNITS, Figures=FIGURES), "Sheet Figures: This sheet is hidden, but was read"),
]


@pytest.mark.parametrize(("raw", "note"), NOTED, ids=[note[:40] for _, note in NOTED])
def test_what_is_left_out_or_guessed_is_said(read, raw, note):
    found = read(raw)
    assert found.force.tables == TABLES
    assert [(level, text[: len(note)]) for level, text in said(found)] == [("note", note)]


WRONG = [
    (CLEAN.replace("Green", "Gren"), "Row 4, column B (Quality): There is no 'Gren' to choose. Did you mean 'Green'?"),
    (CLEAN.replace("D8", "D7"), "Row 3, column D (Armour): 'D7' will not do."),
    (CLEAN.replace("Bravo,G", '"Bravo,G'), "Row 4, column A (Name): A quotation mark opens here"),
    (CLEAN.replace("4,Gauss rifle", "4,Gauss rifle,SAW"), "Row 9, column D: This row has more cells than headings"),
    (CLEAN.replace("Leadership", "Armor"), "Row 2, column D (Armour): Column C is also Armour."),
    (CLEAN.replace("Unit,", "Whose,"), "Row 7: Figures need a column headed Unit."),
    ("Game,Name\nChess,Mine\n\n" + CLEAN, "Row 2, column A (Game): There is no 'Chess'"),
    ("Name\n" + "A\n" * 1001, "A force has at most 1,000 rows, and this has 1,001."),
    (
        workbook(Units=[["Name"], [datetime.date(2026, 1, 2)]]),
        "Sheet Units, row 2, column A (Name): The spreadsheet has",
    ),
    (workbook(Units=[["Name", "LV"], ["A", "=1+1"]]), "Sheet Units, row 2, column B (Leadership): This formula has no"),
    (workbook(Units=[["Name"], ["#REF!"]]), "Sheet Units, row 2, column A (Name): This formula gives #REF!"),
]


@pytest.mark.parametrize(("raw", "error"), WRONG, ids=[error[:40] for _, error in WRONG])
def test_an_error_has_its_place_and_leaves_no_force(read, raw, error):
    found = read(raw)
    assert found.force is None
    assert [str(each)[: len(error)] for each in found.of_level("error")] == [error]


def test_a_fault_is_placed_in_the_file_and_can_be_kept(read):
    found = read(CLEAN.replace("Bravo,4", "Brovo,4"))
    assert said(found) == [("fault", "Row 9, column A (Unit): There is no 'Brovo' to choose. Did you mean 'Bravo'?")]
    assert found.accepted().rows("figures")[1]["unit"] == "Brovo"


def test_a_decimal_comma_is_read_but_thousands_are_not_guessed(read):
    assert read('Name;Essence\n"Doc" Ray;2,5', "shadowrun").force.rows("characters") == (
        {"name": '"Doc" Ray', "essence": 2.5},
    )
    assert "nothing between the thousands" in read("Name;Nuyen\nRay;1.000", "shadowrun").messages[0].text


def test_shared_text_saved_results_and_merged_cells_are_read_as_they_are_shown(read):
    words = ("Name", "Quality", "LV", "Elite")
    strings = "".join(f"<si><t>{each}</t></si>" for each in words) + "<si><r><t>Al</t></r><r><t>pha</t></r></si>"
    text = '<c t="s"><v>{}</v></c>'.format
    rows = (
        f"<row>{text(0)}{text(1)}{text(2)}</row>"
        f"<row>{text(4)}{text(3)}<c><f>0.1*30</f><v>2.9999999999999996</v></c></row>"
        '<row><c t="str"><f>A9</f><v>Bravo</v></c><c r="C3" t="str"><f>""</f><v/></c></row>'
    )
    found = read(with_rows(rows, strings, '<mergeCells><mergeCell ref="B2:B1048576"/></mergeCells>'))
    assert found.force.rows("units") == (
        {"name": "Alpha", "quality": "elite", "leadership": 3},
        {"name": "Bravo", "quality": "elite"},
    )


def test_the_game_is_asked_for_when_in_doubt_and_never_overruled(read):
    with pytest.raises(Refusal, match=r"could be for .*Stargrunt II.* Choose its game"):
        read("Name,Leadership\nAlpha,1", game="")
    with pytest.raises(Refusal, match="says that it is for Dirtside II"):
        read("[Force]\nGame\nDirtside\n" + CLEAN)


def _with_doctype():
    parts = parts_of(with_rows(""))
    return zipped(parts | {"xl/sharedStrings.xml": '<!DOCTYPE s [<!ENTITY a "b">]><sst/>'.encode("utf-16")})


REFUSED = {
    "nothing to read": lambda: b" \n,,\n",
    "No row of headings": lambda: b"Alpha,Green\nBravo,Elite",
    "old XLS workbook": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1",
    "neither CSV nor XLSX": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "may be ODS": lambda: zipped({"content.xml": ""}),
    "cut short": lambda: SAME["workbook"][:-200],
    "damaged": _with_doctype,
    "2 MB at most": lambda: b"a" * (2**21 + 1),
    "5,000 rows": lambda: b"Name" + b"\n" * 10**6 + b"A",
    "200 columns": lambda: b"Name" + b"," * 200 + b"A",
    "50,000 cells": lambda: (b"1," * 100 + b"\n") * 501,
    "row 1048576, column XFD": lambda: with_rows('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "limit of 16 MB": lambda: with_rows(" " * 2**24),
    "nested deeper": lambda: with_rows("<a>" * 40 + "</a>" * 40),
    "600,000 tags": lambda: with_rows("<row/>" * 600_000),
    "2 MB of text": lambda: with_rows('<row><c t="s"><v>0</v></c></row>' * 99, f"<si><t>{'a' * 30_000}</t></si>"),
    "40 sheets": lambda: workbook(**{f"S{number}": [] for number in range(41)}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_no_roster_or_too_large_is_refused_with_its_cause(read, cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause]())
