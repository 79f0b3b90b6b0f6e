"""A force loses nothing in a file, and a side loses nothing as a force."""

from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.lab.simulation import play
from app.library.drafting import Draft
from app.library.files import dump, parse
from app.library.force_files import read_force, written
from app.rules.dirtside import scenario as dirtside
from app.rules.portable import scenario as portable
from app.rules.shadowrun import kit
from app.rules.shadowrun import scenario as shadowrun
from app.rules.stargrunt import scenario as stargrunt
from app.settings import MAX_FORCE_BYTES
from tests.support.forces import SIDES, built, laid_out

GAMES = ("portable", "stargrunt", "dirtside", "shadowrun")


def _table(game):
    """Everything that play reads. A Shadowrun profile's `ready` is only where each arm's own came from."""
    units = game.units.values()
    units = [
        replace(each, profile=replace(each.profile, arms=())) if hasattr(each, "profile") else each for each in units
    ]
    return game.setup, game.progress, game.modules, game.markers, units


@pytest.mark.parametrize(("scenario_id", "side"), SIDES)
def test_a_bundled_side_comes_back_from_its_file_and_lays_out_the_same(library, scenario_id, side):
    rules, scenario = library.scenario(scenario_id)
    builder = library.builder(rules.system.id)
    force = builder.force_of(scenario, side)
    assert read_force(library, written(force).encode()) == force
    enlisted = builder.enlist(force, scenario, side)
    assert _table(laid_out(library, builder.game, enlisted)) == _table(library.lay_out(scenario_id))
    assert enlisted.commands == scenario.commands


@pytest.mark.parametrize("game", GAMES)
def test_a_battle_between_two_enlisted_sides_has_the_same_log(library, game):
    builder, scenario = library.builder(game), library.scenarios_of(game)[0]
    enlisted = scenario
    for side in scenario.sides:
        enlisted = builder.enlist(builder.force_of(scenario, side.id), enlisted, side.id)

    def log(each):
        outcomes = islice(play(builder.system, laid_out(library, game, each), "same"), 10)
        return [entry.text for outcome in outcomes for entry in outcome.entries]

    assert log(enlisted) == log(scenario) != []


@pytest.mark.parametrize("game", GAMES)
def test_everything_ready_made_is_legal_and_survives_its_file(library, game):
    builder = library.builder(game)
    draft = Draft(builder, built(library, game))
    for key in builder.ready_made:
        draft.add_ready_made(key)
    force = builder.clean(draft.force)
    assert [each.text for each in builder.appraise(force).faults if each.table and not each.warning] == []
    assert len(builder.cards(force)) >= len(builder.ready_made)
    assert read_force(library, written(force).encode("utf-16")) == force


@pytest.mark.parametrize(
    ("home", "side", "away", "place"),
    [
        ("marston-moor", "allies", "the-crossing", "french"),
        ("the-crossing", "prussians", "powick-bridge", "parliament"),
        ("ridge-assault", "rebels", "depot-raid", "garrison"),
        ("ridge-assault", "rebels", "depot-raid", "raiders"),
        ("ridge-assault", "regulars", "ridge-assault", "rebels"),
        ("aller-bridge", "garrison", "crossroads-skirmish", "league"),
        ("aller-bridge", "battle-group", "aller-bridge", "garrison"),
        ("street-fight", "gangers", "street-fight", "runners"),
    ],
)
def test_a_force_is_given_legal_places_in_another_battle(library, home, side, away, place):
    rules, scenario = library.scenario(away)
    builder = library.builder(rules.system.id)
    force = builder.force_of(library.scenario(home)[1], side)
    enlisted = builder.enlist(force, scenario, place)
    assert parse(dump(enlisted).encode(), type(scenario), "It") == enlisted
    real = {row["name"] for key in ("units", "characters") for row in force.rows(key) if row.get("role") != "dummy"}
    assert real <= {unit.name for unit in enlisted.forces[place].units}
    assert len(list(islice(play(rules.system, laid_out(library, builder.game, enlisted), "away"), 5))) == 5


def test_two_sides_designs_of_one_name_stay_apart(library):
    builder, scenario = library.builder("stargrunt"), library.scenario("farm-patrol")[1]
    for size, side in enumerate(scenario.sides, 2):
        design = {"name": "Tank", "size": size}
        force = built(
            library, "stargrunt", designs=[design], units=[{"name": "One", "role": "vehicle", "design": "Tank"}]
        )
        scenario = builder.enlist(force, scenario, side.id)
    game = laid_out(library, "stargrunt", scenario)
    sizes = {unit.side: game.setup.designs[unit.vehicle.design].size for unit in game.units.values()}
    assert sizes == {scenario.sides[0].id: 2, scenario.sides[1].id: 3}
    assert game.setup.designs["tank"] == library.data["stargrunt"].vehicles["tank"]


def test_a_numbered_unit_does_not_take_the_id_of_an_element(library):
    names = ("Tanks", "Tanks 2", "Dummy")
    elements = [{"unit": name, "type": "medium-tank", "count": 2} for name in names]
    force = built(library, "dirtside", units=[{"name": name} for name in names], elements=elements)
    scenario = library.builder("dirtside").enlist(force, library.scenario("crossroads-skirmish")[1], "league")
    assert sum(each.side == "league" for each in laid_out(library, "dirtside", scenario).units.values()) == 9


def test_a_force_with_a_fault_is_not_enlisted(library):
    with pytest.raises(Refusal, match="cannot take the field") as refusal:
        library.builder("portable").enlist(
            built(library, "portable"), library.scenario("powick-bridge")[1], "royalists"
        )
    assert refusal.value.rule == "PW-EX-4"


WORDS = st.text(max_size=30) | st.sampled_from(["null", "~", "yes", "1644", "a: b", "- x", "#1", "[x]", "a,\xa0b", "'"])


@settings(max_examples=30, deadline=None)
@given(name=WORDS, notes=WORDS)
def test_any_words_that_a_force_accepts_survive_its_file(library, name, notes):
    try:
        force = built(
            library,
            "shadowrun",
            characters=[{"name": name, "notes": notes}],
            arms=[{"carrier": name, "weapon": "knife"}],
        )
        force = library.builder("shadowrun").clean(replace(force, name=name, notes=notes))
    except Refusal:
        return
    assert read_force(library, written(force).encode()) == force


@settings(max_examples=20, deadline=None)
@given(st.data())
def test_a_damaged_file_is_refused_or_appraised(library, data):
    builder = library.builder("stargrunt")
    raw = written(builder.force_of(library.scenario("farm-patrol")[1], "marines")).encode()
    at = data.draw(st.integers(0, len(raw)))
    damaged = raw[:at] + data.draw(st.binary(max_size=3)) + raw[at + data.draw(st.integers(0, 12)) :]
    try:
        force = read_force(library, damaged)
    except Refusal as refusal:
        assert refusal.detail.endswith((".", "?"))
    else:
        assert builder.clean(force) == force
        assert builder.cards(force) or builder.appraise(force).faults


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("force_format: 2\ngame: portable\nname: A", "later Sandtable"),
        ("game: portable\nname: A", "needs a value for force_format"),
        ("force_format: 1\ngame: chess\nname: A", "no game 'chess'"),
        (
            "force_format: 1\ngame: portable\nname: A\ntables: {units: [{name: B, type: hors}]}",
            r"Units, row 1 \(B\), Type",
        ),
        (
            "force_format: 1\ngame: portable\nname: A\ntables: {units: [{name: B, type: foot, grade: poor}]}",
            "mean 'quality'",
        ),
        ("force_format: 1\ngame: portable\nname: A\ntables: " + "[" * 30, "nesting deeper"),
        pytest.param("#" * (MAX_FORCE_BYTES + 1), "512 kB at most", id="too-large"),
        pytest.param("[" + "{}," * 50_000, "50,000 values at most", id="too-many-values"),
    ],
)
def test_a_bad_file_is_told_why(library, text, said):
    with pytest.raises(Refusal, match=said):
        read_force(library, text.encode())


def test_the_manuals_example_is_a_legal_force(library):
    example = (Path(__file__).parents[2] / "docs/forces.md").read_text().split("```")[1].removeprefix("yaml")
    assert library.builder("stargrunt").appraise(read_force(library, example.encode())).faults == ()


@pytest.mark.parametrize(
    ("game", "table", "records", "held_otherwise"),
    [
        ("portable", "units", [portable.Placed], "at facing under_strength"),
        ("stargrunt", "units", [stargrunt.Placed], "at figures tag"),
        ("stargrunt", "figures", [stargrunt.Troopers], "tag"),
        ("stargrunt", "designs", [stargrunt.Design], "weapons"),
        ("stargrunt", "batteries", [stargrunt.Battery], "side"),
        ("dirtside", "units", [dirtside.Placed], "at facing elements"),
        ("dirtside", "elements", [dirtside.Group], "at design troops"),
        ("dirtside", "designs", [dirtside.Design], "weapons module"),
        ("shadowrun", "characters", [shadowrun.Placed, kit.Profile], "at character vehicle ready mounted arms animal"),
        ("shadowrun", "mounts", [kit.Animal], "price"),
        ("shadowrun", "arms", [kit.Carried], ""),
        ("shadowrun", "vehicles", [kit.Vehicle], ""),
    ],
)
def test_every_field_of_a_scenarios_unit_has_a_column(library, game, table, records, held_otherwise):
    fields = {field for record in records for field in record.__struct_fields__}
    assert fields - set(library.builder(game).tables[table].by_id) == set(held_otherwise.split())
