"""Each edit, and the faults that the editor explains."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from app.engine.drafting.forms import settings_of
from app.engine.errors import Refusal
from app.library import reviewing
from app.library.reviewing import Review
from app.shelf.scenarios import read_edit
from app.web.editing import Sheet
from tests.support.api import refused
from tests.support.scenarios import BUNDLED, SMALL, Kept, a_picture


def unit(kept, side, key):
    return next(each for each in kept.scenario["forces"][side]["units"] if each["id"] == key)


def test_areas_lines_and_boxes_are_drawn_named_moved_and_removed(client):
    kept = Kept(client, game="stargrunt").edit("draw", brush="hill", places=[[2, 2], [8, 2], [5, 7]])
    kept.edit("draw", brush="wall", places=[[10, 10], [14, 10]]).edit(
        "draw", brush="building", places=[[1, 9], [4, 11]]
    )
    kept.set("table.features.0.name", "Hill 60").set("table.features.0.level", "2")
    kept.edit("move", path="table.features.0", to=[3, 4]).edit("move", path="table.features.1", corner=1, to=[15, 12])
    assert kept.scenario["table"]["features"] == [
        {"kind": "hill", "name": "Hill 60", "level": 2, "points": [[3, 4], [9, 4], [6, 9]]},
        {"kind": "wall", "width": 0.4, "points": [[10, 10], [15, 12]]},
        {"kind": "building", "points": [[1, 9], [4, 9], [4, 11], [1, 11]]},
    ]
    kept.edit("remove", path="table.features.1")
    assert [each["kind"] for each in kept.scenario["table"]["features"]] == ["hill", "building"]


def test_a_stroke_that_overshoots_its_start_keeps_its_loop(client):
    stroke = [[x, 2] for x in range(1, 10)] + [[10, y] for y in range(2, 9)] + [[2, y] for y in range(8, 0, -1)]
    points = Kept(client, game="stargrunt").edit("draw", brush="swamp", places=stroke).scenario["table"]["features"][0]
    assert {tuple(each) for each in points["points"]} == {(2, 2), (10, 2), (10, 8), (2, 8)}


@pytest.mark.parametrize(
    ("kind", "fields", "said"),
    [
        ("draw", {"brush": "hill", "places": [[0, 0], [4, 4], [4, 0], [0, 4]]}, "crosses itself"),
        ("draw", {"brush": "lava", "places": [[0, 0], [4, 4]]}, "no terrain 'lava'"),
        ("draw", {"brush": "hill", "places": ["A1"]}, "no cells"),
        ("set", {"path": "turns", "value": "101"}, "Turn limit does not fit the scenario. Expected a whole number of"),
        ("set", {"path": "sides.0.id", "value": "green"}, "two sides"),
        ("set", {"path": "modules", "value": ["horses"]}, "no module 'horses'"),
        ("move", {"path": "objectives.0", "to": [1, 1]}, "nothing on the map"),
        ("enlist", {"side": "blue", "force": "powick-bridge/royalists"}, "another game"),
        ("fit_table", {}, "no picture"),
    ],
)
def test_a_refused_edit_says_why_and_changes_nothing(client, kind, fields, said):
    kept = Kept(client, game="stargrunt")
    assert said in refused(kept.try_to(kind, **fields), 422)["detail"]
    assert kept.send("GET").json()["revision"] == 1


def test_cells_are_painted_over_and_a_road_lies_on_top(client):
    kept = Kept(client, game="portable").edit("draw", brush="wood", places=["A1", "B1", "C1"])
    kept.edit("draw", brush="river", places=[[1.5, 0.5]]).edit("draw", brush="road", places=["B1", "C1"])
    kept.edit("draw", brush="open", places=["C1"]).edit("add", path="map.labels", at="B1").set("map.labels.B1", "Ford")
    kept.edit("move", path="map.labels.B1", to="B2").edit("add", path="tie_break.hold", at="E5")
    drawn = {"terrain": {"wood": ["A1"], "river": ["B1"]}, "roads": ["B1"], "labels": {"B2": "Ford"}}
    assert kept.scenario["map"] == {"columns": 10, "rows": 9, **drawn}
    assert kept.scenario["tie_break"] == {"hold": ["E5"]}


def test_a_board_changes_size_and_shape_with_its_armies_still_on_it(client):
    kept = Kept(client, copy_of="the-crossing").set("map.rows", 12)
    assert (unit(kept, "prussians", "grenadiers")["at"], unit(kept, "french", "zouaves")["at"]) == ("F3", "F10")
    kept.set("map.shape", "square").set("map.columns", 8)
    assert kept.scenario["tie_break"]["hold"] == ["F6", "F7"]
    assert kept.faults == []


def test_a_side_keeps_its_distance_from_its_baseline(client):
    kept = Kept(client, copy_of="farm-patrol").set("table.depth", 40)
    assert (unit(kept, "marines", "alpha")["at"], unit(kept, "militia", "hawks")["at"]) == ([11, 3], [11, 37])
    assert unit(kept.set("forces.marines.baseline", "east"), "marines", "alpha")["at"] == [33, 12.22]


def test_a_fault_is_kept_explained_and_traced_to_its_unit(client):
    kept = Kept(client, copy_of="powick-bridge")
    first, second = (each["at"] for each in kept.scenario["forces"]["royalists"]["units"][:2])
    (fault,) = kept.edit("move", path="forces.royalists.units.0", to=second).faults
    assert (fault["rule"], fault["path"], fault["warning"]) == ("PW-GR-6", "forces.royalists.units.0", False)
    assert refused(kept.start(), 422)["rule"] == "PW-GR-6"
    assert kept.edit("move", path="forces.royalists.units.0", to=first).faults == []


def test_a_unit_beyond_its_zone_is_only_a_warning(client):
    kept = Kept(client, copy_of="farm-patrol").edit("move", path="forces.marines.units.1", to=[24, 13])
    assert [(each["rule"], each["warning"]) for each in kept.faults] == [("SG-UNIT-6", True)]
    assert kept.start().status_code == 201


def test_removing_a_unit_leaves_nothing_that_names_it(client):
    kept = Kept(client, copy_of="farm-patrol").edit("remove", path="forces.marines.units.0")
    assert "commander" not in unit(kept, "marines", "bravo")
    kept = Kept(client, copy_of="aller-bridge").edit("remove", path="forces.battle-group.units.1")
    assert kept.scenario["commands"][0]["units"] == ["sabre", "rapier", "wraith"]


def test_a_rider_goes_with_the_mount_and_a_chase_stays_on_its_line(client):
    kept = Kept(client, copy_of="stolen-horse")
    units = [(side, each) for side, force in kept.scenario["forces"].items() for each in force["units"]]
    side, rider = next((side, each) for side, each in units if "mount" in each)
    index = [each["id"] for each in kept.scenario["forces"][side]["units"]].index(rider["mount"])
    assert unit(kept.edit("move", path=f"forces.{side}.units.{index}", to=[12, 5]), side, rider["id"])["at"] == [12, 0]
    assert "chase" not in kept.set("chase.quarry", "").scenario


def test_a_modules_terrain_switches_it_on_and_its_tools_appear(client):
    kept = Kept(client, game="dirtside").edit("draw", brush="current", places=[[0, 10], [60, 14]])
    assert (kept.scenario["modules"], kept.scenario["table"]["features"][0]["flow"]) == (["underwater"], 90)
    assert kept.send("GET", "/tools").json()["lists"]["neutrals"] == "Wildlife"
    assert kept.edit("add", path="neutrals", at=[30, 12]).scenario["neutrals"][0]["at"] == [30, 12]


def test_a_picture_is_scaled_by_two_points_and_the_table_fitted_to_it(client):
    kept = Kept(client, game="stargrunt").upload(a_picture((120, 60)))
    assert kept.scenario["picture"]["width"] == 48
    kept.edit("scale_picture", points=[[0, 0], [6, 8]], distance=15).edit("fit_table")
    assert kept.scenario["table"] == {"width": 72, "depth": 36}


@pytest.mark.parametrize("game", SMALL)
def test_a_seed_always_gives_the_same_sound_table(library, game):
    modules = tuple(library.games[game].modules)
    for small in (reviewing.blank(library, game, "Bare"), library.scenario(SMALL[game])[1]):
        draft = Review(library, replace(small, modules=modules)).draft
        for landscape in draft.drafting.landscapes:
            edits = [read_edit({"type": "generate", "landscape": landscape, "seed": s}) for s in ("Oak", "oak ", "2")]
            first, again, other = (edit.made_to(draft)[0] for edit in edits)
            assert first == again != other
            for each in (first, other):
                Review(library, each).check()


@pytest.mark.parametrize("game", SMALL)
def test_generated_terrain_leaves_room_for_the_units(library, game):
    draft = Review(library, library.scenario(SMALL[game])[1]).draft
    for seed in "12":
        generated, _ = read_edit({"type": "generate", "seed": seed}).made_to(draft)
        assert [each for each in Review(library, generated).faults() if not each.warning] == []


@pytest.mark.parametrize("scenario_id", BUNDLED)
def test_every_bundled_scenario_opens_in_the_editor_with_every_form(client, library, scenario_id):
    page = client.post("/scenarios", data={"copy_of": scenario_id})
    assert page.status_code == 200 and 'class="warning' not in page.text
    sheet = Sheet(library, library.scenario(scenario_id)[1])
    for path, thing in sheet.things.items():
        assert all(each.setting.path.startswith(path) for each in sheet.form(thing.kind.settings, path))


_VALUES = st.sampled_from([None, "", "0", "1", "26", "-1", "1e308", "nan", "east", "hex", "NE", True, [], {}, [1, 2]])
_PLACES = st.sampled_from([[0, 0], [5, 5], [5, 5.001], [9, 1], [-1000, 2000], "A1", "Z99", ""])


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.data(), st.sampled_from(sorted(SMALL.values())))
def test_any_edit_is_refused_or_leaves_a_scenario_that_can_be_shown(library, data, scenario_id):
    sheet = Sheet(library, library.scenario(scenario_id)[1])
    for _ in range(3):
        paths = st.sampled_from([*settings_of(sheet.scenario, sheet.drafting), *sheet.things, "sides", "forces", ""])
        edit = data.draw(
            st.fixed_dictionaries({"type": st.just("set"), "path": paths, "value": _VALUES})
            | st.fixed_dictionaries({"type": st.just("move"), "path": st.sampled_from([*sheet.things]), "to": _PLACES})
            | st.fixed_dictionaries({"type": st.just("remove"), "path": paths})
            | st.fixed_dictionaries({"type": st.just("generate"), "seed": st.just("1")})
            | st.fixed_dictionaries(
                {"type": st.just("draw"), "brush": st.sampled_from([*sheet.brushes]), "places": st.lists(_PLACES)}
            )
        )
        with suppress(Refusal):
            edited = Sheet(library, sheet.draft.read(Sheet(library, read_edit(edit).made_to(sheet.draft)[0]).document))
            edited.check()
            sheet = edited
        assert sheet.scene and sheet.frame and sheet.handles.keys() == sheet.things.keys()
        assert all(fault.text for fault in sheet.faults())
