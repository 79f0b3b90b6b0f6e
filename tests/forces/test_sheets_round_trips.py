"""A force loses nothing in a spreadsheet, and no file crashes the readers."""

import csv
import re
from contextlib import suppress
from io import BytesIO, StringIO
from pathlib import Path

import pytest
from hypothesis import example, given, reject, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from openpyxl import load_workbook

from app.engine.errors import Refusal
from app.library.sheets.exporting import template, written
from app.library.sheets.importing import preview
from tests.support.forces import SIDES
from tests.support.sheets import parts_of, workbook, zipped

GAMES, KINDS = ("portable", "stargrunt", "dirtside", "shadowrun"), ("csv", "xlsx")
AWKWARD = ["=1+1", "+44", "-x", "@A1", "'=1", "'Ere", "[Units]", "007", "1-2", "TRUE", '"a', "a;=1", "_x0041_", "#N/A"]
AWKWARD += ["Units", "Name", "Total", '="7"']
PIECES = st.sampled_from([*AWKWARD, *'\n\r\t,;"', "Quality", "Game", "Unit", "Figures", "[Force]", "sep=", "D8", "2"])
TEXT = st.lists(PIECES | st.text(max_size=3), min_size=1, max_size=4).map("".join)
PARTS = parts_of(workbook(lambda book: book["Units"].merge_cells("B2:B3"), Units=[["Name", "LV"], ["A", 1], ["=B2"]]))


@pytest.mark.parametrize(("scenario_id", "side"), SIDES)
def test_a_bundled_side_comes_back_from_both_kinds_with_nothing_left_out(library, scenario_id, side):
    rules, scenario = library.scenario(scenario_id)
    builder = library.builder(rules.system.id)
    force = builder.force_of(scenario, side)
    for kind in KINDS:
        found = preview(library, written(builder, force, kind))
        assert found.force == force
        assert [each.text for each in found.messages] == [each.text for each in builder.appraise(force).faults]


@pytest.mark.parametrize("game", GAMES)
def test_a_template_is_a_legal_force_and_every_ready_made_row_comes_back(library, game):
    builder = library.builder(game)
    forces = [preview(library, template(builder, kind)).force for kind in KINDS]
    assert forces[0] == forces[1]
    assert builder.appraise(forces[0]).is_legal
    made = builder.ready_made.values()
    force = builder.force(
        "All", {key: [row for each in made for row in each.tables.get(key, ())] for key in builder.tables}
    )
    assert preview(library, written(builder, force, "csv")).force == force


@settings(max_examples=15, deadline=None)
@given(names=st.lists(TEXT, min_size=1, max_size=3), notes=TEXT)
@example(names=AWKWARD, notes='=A1\n\n[Units]\n"x"\t_x000D_')
def test_any_text_comes_back_unchanged(library, names, notes):
    builder = library.builder("portable")
    try:
        force = builder.force(names[0], {"units": [{"name": name, "type": "pike"} for name in names]})
        force = builder.clean(replace(force, notes=notes))
    except Refusal:
        reject()
    assert [preview(library, written(builder, force, kind)).force for kind in KINDS] == [force, force]


def test_other_programs_find_text_and_no_formula(library):
    builder = library.builder("portable")
    force = builder.force("=SUM(1)", {"units": [{"name": name, "type": "pike"} for name in AWKWARD]})
    book = load_workbook(BytesIO(written(builder, force, "xlsx")))
    assert {cell.data_type for cell in (*book["Units"]["A"], book["Force"]["B2"])} == {"s"}
    assert [cell.value for cell in book["Units"]["A"][1:5]] == ["=1+1", "+44", "-x", "@A1"]
    rows = list(csv.reader(StringIO(written(builder, force, "csv").decode("utf-8-sig"))))
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    assert {"'=1+1", "'007", "'1-2", "'TRUE", "'Ere"} <= {row[0] for row in rows if row}


def _is_read_or_refused(library, raw, game):
    with suppress(Refusal):
        found = preview(library, raw, game)
        assert (found.force is None) == bool(found.of_level("error"))
        assert found.force is None or found.builder.clean(found.force) == found.force


@settings(max_examples=80, deadline=None)
@given(
    start=st.sampled_from([b"", b"\xff\xfe", b"PK\x03\x04", b"Name,Quality\n", b"Game;Name\n"]),
    pieces=st.lists(PIECES.map(str.encode) | st.binary(max_size=6), max_size=30),
    game=st.sampled_from(["", *GAMES]),
)
def test_any_bytes_are_read_or_refused(library, start, pieces, game):
    _is_read_or_refused(library, start + b"".join(pieces), game)


@settings(max_examples=80, deadline=None)
@given(data=st.data(), word=st.sampled_from([b"", b"-1", b"0", b"s", b"inf", b"A0", b"9" * 30, b"<", b"\xff"]))
def test_a_damaged_workbook_is_read_or_refused(library, data, word):
    name = data.draw(st.sampled_from([name for name in PARTS if re.search("sheet1|workbook|rels", name)]))
    start, end = data.draw(st.sampled_from([each.span() for each in re.finditer(rb"[\w:]+", PARTS[name])]))
    _is_read_or_refused(library, zipped(PARTS | {name: PARTS[name][:start] + word + PARTS[name][end:]}), "stargrunt")
    whole = zipped(PARTS)
    at = data.draw(st.integers(1, 700))
    _is_read_or_refused(library, whole[:-at] + word + whole[len(whole) - at + len(word) :], "stargrunt")


def test_the_manuals_example_is_a_legal_force(library):
    text = (Path(__file__).parents[2] / "docs/spreadsheets.md").read_text("utf-8")
    found = preview(library, re.search(r"```csv\n(.*?)```", text, re.DOTALL)[1].encode())
    assert (found.force.name, found.messages) == ("Recce troop", [])
