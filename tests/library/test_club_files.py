import pytest

from app.library.catalogue import Library
from app.library.files import BadFile
from app.resolver.door import Resolver
from app.settings import MAX_DATA_FILE_BYTES
from tests.support.table import Table

SCENARIO = """\
id: club-night
name: Château Field
teaching: false
modules: [trotters-gallopers]
sides:
  - {id: red, name: Red}
  - {id: blue, name: 1644}
map:
  columns: 8
  rows: 8
  terrain:
    wood: [A4]
forces:
  red:
    facing: N
    units:
      - {id: guard, name: Guard, type: horse, quality: elite, at: D2}
  blue:
    facing: S
    units:
      - {id: levy, name: Levy, type: foot, at: D7}
"""
NIGHT, UNITS, TERRAIN = "scenarios/night.yaml", "data/units.yaml", "data/terrain.yaml"
SLOW_HORSE = "horse: {name: Nags, rule: PW-UN-1, symbol: horse, sp: 2, move: 1, safe: [4, 5]}"


@pytest.fixture
def club(tmp_path):
    def with_files(files):
        for name, content in files.items():
            path = tmp_path / "portable" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Library(tmp_path)

    return with_files


def edited(old, new):
    assert old in SCENARIO
    return SCENARIO.replace(old, new)


def test_a_club_adds_a_scenario_with_its_own_units_and_terrain(club, library):
    own = club(
        {
            NIGHT: edited("type: horse", "type: camels").replace("wood:", "dunes:"),
            UNITS: SLOW_HORSE.replace("horse:", "camels:"),
            TERRAIN: "dunes: {name: Dunes, stops: yes}",
        }
    )
    game = own.lay_out("club-night")
    assert (game.units["guard"].sp, game.units["guard"].facing, game.setup.sides[1].name) == (2, "N", "1644")
    assert game.setup.terrain[game.setup.board.terrain["A4"]].stops is True
    assert set(own.scenarios) == {*library.scenarios, "club-night"}
    assert own.lay_out("marston-moor") == library.lay_out("marston-moor")


def test_a_club_overrides_a_bundled_scenario_and_a_bundled_row(club, library):
    own = club({NIGHT: edited("club-night", "powick-bridge"), UNITS: SLOW_HORSE})
    assert set(own.lay_out("powick-bridge").units) == {"guard", "levy"}
    types, bundled = own.lay_out("marston-moor").setup.types, library.lay_out("marston-moor").setup.types
    assert [key for key in bundled if types[key] != bundled[key]] == ["horse"]
    assert types["horse"].move == 1


def test_a_game_in_play_outlives_the_files_that_it_came_from(club, library, sqlite):
    table = Table(sqlite, club({NIGHT: SCENARIO, UNITS: SLOW_HORSE}), "club-night")
    assert Resolver(sqlite, library).match(table.id).game.setup.types["horse"].name == "Nags"


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(SCENARIO.replace("\n", "\r\n").encode("utf-8-sig"), id="windows-utf-8"),
        pytest.param(SCENARIO.encode("utf-16"), id="utf-16"),
        pytest.param(SCENARIO.encode("cp1252"), id="western-code-page"),
        pytest.param(SCENARIO.replace("  ", "\xa0 ").replace(": ", ":\xa0"), id="pasted-from-a-web-page"),
        pytest.param(edited("teaching: false", "teaching: No"), id="no"),
        pytest.param(edited("teaching: false", "teaching:\nsummary:\noptions:\nfirst: ~"), id="left-blank"),
        pytest.param(edited("elite", "Elite"), id="capital"),
        pytest.param(edited("[A4]", "A4"), id="list-of-one"),
        pytest.param(f"---\n# Ours\n{SCENARIO}...\n", id="document-marks"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(club, content):
    assert club({NIGHT: content}).lay_out("club-night") == club({NIGHT: SCENARIO}).lay_out("club-night")


@pytest.mark.parametrize("name", ["Night.YAML", "night.yml", "night.yaml.txt"])
def test_a_scenario_is_found_under_any_usual_ending(club, name):
    assert "club-night" in club({f"scenarios/{name}": SCENARIO}).scenarios


def test_notes_leftovers_and_an_empty_table_change_nothing(club, library):
    leftovers = dict.fromkeys(["scenarios/._night.yaml", "scenarios/night.yaml~", "data/notes.txt"], b"\0")
    own = club(leftovers | {UNITS: "# None yet\n"})
    assert (own.scenarios, own.data) == (library.scenarios, library.data)


BAD_FILES = [
    (NIGHT, "", "the file is empty"),
    (NIGHT, "#" * (MAX_DATA_FILE_BYTES + 1), "larger than 1024 kB"),
    (NIGHT, b"PK\x03\x04\x00", "not plain text"),
    (NIGHT, "Some notes", "line 1: the file must hold `name: value` pairs"),
    (NIGHT, f"{SCENARIO}---\n{SCENARIO}", "line 22: expected a single document"),
    (NIGHT, edited("Château Field", "Act 1: Dawn"), "line 2: a colon is out of place"),
    (NIGHT, edited("Château Field", r'"a\0"'), "line 2: name holds an escape"),
    (NIGHT, edited("Château Field", "[draft]"), "line 2: name must be a single value"),
    (NIGHT, edited("Château Field", ""), "needs a value for name"),
    (NIGHT, edited("club-night", "Club Night"), "line 1: id cannot be 'Club Night'. An id is"),
    (NIGHT, edited("false", "maybe"), "line 3: teaching cannot be 'maybe'. Use true or false."),
    (NIGHT, edited("  rows", "\trows"), "line 10: YAML takes spaces here"),
    (NIGHT, edited("rows", "columns"), "line 10: 'columns' is given twice"),
    (NIGHT, edited("rows: 8", "rows: eight"), "line 10: rows cannot be 'eight'. Expected a whole number."),
    (NIGHT, edited("rows: 8", "rows: 80"), "line 10: rows cannot be '80'. Expected a whole number <= 26."),
    (NIGHT, edited("[A4]", "[A4"), "from line 12"),
    (NIGHT, edited("[A4]", "&a [A4]\n    hill: *a"), "line 13: aliases"),
    (NIGHT, edited("[A4]", "[" * 5000), "nesting deeper than 20"),
    (NIGHT, edited("quality", "qualty"), "line 17: there is no field 'qualty'. Did you mean 'quality'?"),
    (NIGHT, edited("elite", "crack"), "line 17: quality cannot be 'crack'. Use elite, average or poor."),
    (NIGHT, edited(", at: D7", ""), "line 21: an entry of units needs a value for at"),
    (NIGHT, edited("- {id: levy", "{id: levy"), "line 21: units must be a list"),
    (NIGHT, edited("D7", "D17"), "'D17' is not on a board"),
    (NIGHT, edited("type: foot", "type: tanks"), "Levy has the unknown type 'tanks'"),
    (NIGHT, edited("wood:", "lava:"), "no terrain 'lava'"),
    (NIGHT, edited("trotters-gallopers", "zeppelins"), "zeppelins"),
    (NIGHT, SCENARIO.replace("blue", "referee"), "an id of its own"),
    (UNITS, SLOW_HORSE.replace("[4, 5]", "4"), "line 1: safe must be a list of 2 values"),
    (TERRAIN, "Salt Marsh: {name: Marsh}", "cannot be 'Salt Marsh'. An id is"),
    ("data/troops.yaml", SLOW_HORSE, "is called units.yaml or terrain.yaml"),
]


@pytest.mark.parametrize(("name", "content", "cause"), BAD_FILES, ids=[cause for *_, cause in BAD_FILES])
def test_a_bad_file_is_named_with_its_cause(club, tmp_path, name, content, cause):
    with pytest.raises(BadFile) as refused:
        club({name: content})
    path, _, problem = str(refused.value).partition(".yaml: ")
    assert f"{path}.yaml" == str(tmp_path / "portable" / name)
    assert cause in problem


def test_two_scenarios_with_one_id_are_both_named(club):
    with pytest.raises(BadFile, match=r"night\.yaml: copy\.yaml already has the id 'club-night'"):
        club({NIGHT: SCENARIO, "scenarios/copy.yaml": SCENARIO})


def test_data_that_breaks_a_bundled_scenario_is_blamed_until_that_is_replaced_too(club, library, tmp_path):
    with pytest.raises(BadFile, match=r"this breaks marston-moor\. .* is impassable") as refused:
        club({TERRAIN: "hill: {name: Crag, impassable: true}"})
    assert str(refused.value).startswith(f"{tmp_path / 'portable' / 'data'}: ")
    bundled = [scenario.id for scenario in library.scenarios_of("portable")]
    own = club({f"scenarios/{key}.yaml": edited("club-night", key) for key in bundled})
    assert own.scenario("marston-moor")[1].name == "Château Field"
