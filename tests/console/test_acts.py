"""Each of the referee's acts, with scripted dice."""

import json
import time

import pytest

from app.engine.errors import Refusal
from app.engine.views import view
from app.resolver import console, exports, reading
from app.resolver.errors import NotYours
from app.rules.stargrunt.vehicles.damage import Damage
from tests.resolver.moves import assert_stored_whole, exported
from tests.support import dirtside, shadowrun, staging
from tests.support.dirtside import chits, tanks
from tests.support.stargrunt import area, squad
from tests.support.table import Table


@pytest.fixture
def powick(sqlite, library):
    table = Table(sqlite, library, "powick-bridge", referee=True)
    table.visit("referee")
    return table


@pytest.fixture
def patrol(sqlite, library):
    """Red's Lurker is under Marker A, and its dummy under Marker B."""
    wood = area("light-woods", 50, 30, 70, 46)
    red = [squad("foe", 20, 28), squad("lurker", 55, 40, hidden=True), squad("dummy", 65, 40, role="dummy")]
    table = staging.Stage(sqlite, library, [squad("alpha", 20, 10)], red, [wood])
    for seat in ("referee", "spectator"):
        table.visit(seat)
    return table


def overview(table, seat="referee"):
    return console.overview(table.resolver.library, table.match, table.match.seats[seat])


def ready_made(table, key=None):
    builder = table.resolver.library.builder(table.match.system.id)
    ready = builder.ready_made[key] if key else next(e for e in builder.ready_made.values() if e.table == "units")
    return {name: list(rows) for name, rows in ready.tables.items()}


def test_the_referee_must_give_a_reason(powick):
    with pytest.raises(Refusal, match="Give a reason"):
        powick.referee("move_unit", unit="digby", to="G3", reason=" ")


def test_the_console_says_who_is_waited_for_and_since_when(powick, monkeypatch):
    [first] = overview(powick).waits
    assert (first.seat.id, first.task) == ("royalists", "give orders")
    monkeypatch.setattr(time, "time", lambda: 2_000_000_000)
    powick.referee("move_unit", unit="digby", to="G3")
    powick.restart()
    assert overview(powick).waits[0].since == first.since
    powick.act("royalists", "end_turn")
    assert [(each.seat.id, each.since.timestamp()) for each in overview(powick).waits] == [("parliament", 2e9)]


def test_terrain_is_kept_by_a_restart_a_replay_an_export_and_a_rewind(powick):
    laid, entry = powick.game.setup, len(powick.log("referee"))
    powick.referee("place_terrain", kind="built-up", places=["C3", "C4"])
    powick.referee("place_terrain", kind="road", places=["A1"])
    powick.restart()
    assert powick.game.setup.board.terrain["C3"] == "built-up" and "A1" in powick.game.setup.board.roads
    assert_stored_whole(powick)
    assert reading.replay(powick.resolver, powick.visit("referee"), entry)[0].setup == laid
    assert exports.import_game(powick.resolver, json.dumps(exported(powick)).encode()).match.game == powick.game
    powick.referee("remove_terrain", feature="C4")
    assert "C4" not in powick.game.setup.board.terrain
    powick.referee("rewind", entry=entry)
    assert powick.game.setup == laid
    assert_stored_whole(powick)


def test_an_export_cannot_change_its_sides_in_mid_game(powick):
    powick.referee("place_terrain", kind="road", places=["A1"])
    document = exported(powick)
    next(each["changes"] for each in document["log"] if "setup" in each.get("changes", ()))["setup"]["sides"] = []
    with pytest.raises(Refusal, match="cannot be made"):
        exports.import_game(powick.resolver, json.dumps(document).encode())


def test_a_wood_blocks_sight_until_it_is_removed(patrol):
    patrol.referee("place_terrain", kind="light-woods", places=["20,19"], size=8)
    assert not patrol.offers("fire")
    patrol.referee("remove_terrain", feature="2")
    assert patrol.offers("fire")


def test_an_edit_during_a_reaction_says_that_the_step_stands_or_that_it_is_over(patrol):
    patrol.move(20, 16)
    patrol.move(20, 22)
    patrol.referee("edit_unit", unit="foe", values={"confidence": "3"})
    assert patrol.log()[-1]["text"] == "The waiting step was rechecked: Red still have to decide on reaction fire."
    patrol.referee("remove_unit", unit="foe")
    assert "Red no longer have to decide on reaction fire." in patrol.log().text
    assert patrol.centre() == (20, 22)


def test_moving_a_unit_overrules_the_move_that_was_waiting_on_a_reaction(patrol):
    patrol.move(20, 16)
    patrol.move(20, 22)
    patrol.referee("move_unit", unit="alpha", to="12.5,14")
    assert "was cancelled, since the move was overruled" in patrol.log().text
    assert (patrol.centre(), patrol.waiting_for, patrol.actions_left) == ((12.5, 14), ["blue"], 1)


@pytest.mark.parametrize("kind", ["move_unit", "remove_unit", "reveal_unit"])
def test_an_act_on_a_hidden_unit_is_announced_as_one_on_a_dummy_is(patrol, kind):
    told = []
    for unit, to in (("lurker", "56,41"), ("dummy", "66,41")):
        seen = len(patrol.log("blue"))
        patrol.referee(kind, unit=unit, reason="Lurker slipped", **{"to": to} if kind == "move_unit" else {})
        told.append(patrol.log("blue", after=seen))
    assert told[0][0]["text"] == told[1][0]["text"]
    assert ("Lurker" in told[0].text) == (kind == "reveal_unit")
    assert "Lurker slipped" in patrol.log("red").text
    markers = [unit.centre for unit in patrol.field.targets("blue") if unit.role == "marker"]
    assert markers == ([(56, 41), (66, 41)] if kind == "move_unit" else [])


def test_hidden_reinforcements_come_under_a_marker(patrol):
    tables = ready_made(patrol)
    patrol.referee("add_units", side="red", tables=tables, at="60,34", hidden=True)
    name = tables["units"][0]["name"]
    assert [unit.name for unit in view(patrol.game, "blue").units.values() if unit.centre == (60, 34)] == ["Marker C"]
    assert name in patrol.log("red").text and name not in patrol.log("blue").text
    assert patrol.game.progress.hidden["red"] == (2, 2)


def test_reinforcements_of_a_new_type_come_on_at_their_edge_and_can_act(powick):
    before = set(powick.game.units)
    powick.referee("add_units", side="royalists", tables={"units": [{"name": "Levies", "type": "dragoons"}]})
    [new] = set(powick.game.units) - before
    assert (powick.unit(new).at, powick.unit(new).facing) == ("E1", "N")
    powick.act("royalists", "move", unit=new, to="E2")
    assert_stored_whole(powick)


def test_a_removed_dirtside_leader_is_replaced_at_once(sqlite, library):
    table = dirtside.Stage(sqlite, library, [tanks("alpha", 10, 10, 3)])
    table.referee("remove_unit", unit="alpha-3")
    assert "Blue will be asked again to give orders." in table.log().text
    assert "leadership 1" in table.choose("blue", "alpha-1", dice=[6]).text
    assert table.question("blue").task == "give orders"


def test_wildlife_goes_in_the_water_and_leaves_with_its_module(sqlite, library):
    sea = [area(kind, 0, 20, 60, 40) for kind in ("water", "sand-flats")]
    table = dirtside.Stage(sqlite, library, [tanks("alpha", 10, 10)], features=sea, modules={"underwater": {}})
    with pytest.raises(Refusal, match="in the water"):
        table.referee("place_wildlife", kind="large-predator", at="5,5")
    table.referee("place_wildlife", kind="large-predator", at="30,30")
    assert table.unit("neutral-1-1").at == (30, 30)
    assert "wildlife leave the table" in " ".join(overview(table).switching_off["underwater"])
    table.referee("toggle_module", module="underwater", on=False)
    assert table.unit("neutral-1").gone


def test_switching_off_is_foretold_with_the_markers_and_their_units(powick):
    markers, units, _ = overview(powick).switching_off["trotters-gallopers"]
    assert "3 × Galloper" in markers and "3 × Trotter" in markers and "Digby" in units


def test_a_called_confidence_test_has_its_effect_in_the_open_and_none_in_secret(patrol):
    values = {"unit": "alpha", "threat": "2"}
    patrol.referee("call", call="confidence", values=values | {"seen_by": "referee"}, dice=[4])
    assert "confidence test: failed" in patrol.log("referee").text
    assert "confidence test" not in patrol.log("blue").text and patrol.unit("alpha").confidence == 4
    patrol.referee("call", call="confidence", values=values, dice=[4])
    assert patrol.unit("alpha").confidence == 3


def test_a_called_draw_knocks_out_a_tank(sqlite, library):
    table = dirtside.Stage(sqlite, library, [tanks("alpha", 10, 10)], [tanks("foe", 10, 30), dirtside.FAR])
    table.referee("call", call="chits", values={"unit": "foe-1", "chits": "2"}, dice=chits("R2", "Y2"))
    assert table.unit("foe").gone


@pytest.mark.parametrize(("seen_by", "readers"), [("public", 3), ("blue", 2), ("referee", 1)])
def test_a_free_roll_is_read_by_its_audience(patrol, seen_by, readers):
    patrol.referee("roll", count=2, sides=10, bonus=-1, label="Weather", seen_by=seen_by, dice=[7, 9])
    read = ["Weather: 2D10-1 came to 15." in patrol.log(seat).text for seat in ("referee", "blue", "red")]
    assert read == [True] * readers + [False] * (3 - readers)


def test_a_message_to_one_side_is_for_that_side_alone(patrol):
    seen = patrol.log("blue")
    patrol.referee("write", to="red", text="Engines to the west", reason="")
    assert patrol.log("red")[-1]["text"] == "To Red: Engines to the west" and patrol.log("blue") == seen


def test_the_referee_gives_an_absent_seats_order_under_the_usual_rules(powick):
    with pytest.raises(Refusal, match="cannot move"):
        powick.referee("order_for", seat="royalists", action={"type": "move", "unit": "wilmot", "to": "C8"})
    with pytest.raises(NotYours):
        powick.referee("order_for", seat="parliament", action={"type": "end_turn"})
    powick.referee("order_for", seat="royalists", action={"type": "move", "unit": "wilmot", "to": "C3"})
    assert powick.unit("wilmot").at == "C3" and "decided to act for Royalists" in powick.log().text


def test_a_shadowrun_character_is_moved_revealed_and_removed(sqlite, library):
    table = shadowrun.Stage(
        sqlite, library, [shadowrun.ace()], [shadowrun.foe(), shadowrun.person("spy", 90, 90, hidden=True)]
    )
    table.referee("move_unit", unit="spy", to="80.5,70")
    assert table.unit("spy").at == (80.5, 70) and "Spy" not in table.log("blue").text
    table.referee("reveal_unit", unit="spy")
    table.referee("remove_unit", unit="foe")
    assert [each.unit.id for each in overview(table, "blue").units if not each.out] == ["ace", "spy"]


def test_a_game_in_which_a_loaded_carrier_was_wrecked_can_be_imported(sqlite, library):
    """Its passengers are aboard in one entry and on foot a few later, and an import checks each between."""
    carrier = {"id": "carrier", "name": "Carrier", "at": [10, 10], "design": "apc"}
    table = staging.Stage(sqlite, library, [carrier, squad("alpha", 10, 10, 1, aboard="carrier")])
    with table.resolver.locked(table.id) as sitting:
        table.script.dice = [8] * 10

        def wreck(umpire):
            attack = Damage(umpire, umpire.game.units["carrier"])
            attack.lost = True
            attack.settle("far")

        sitting.run(None, lambda run: (run.intervene(wreck), run.rebuild())[1])
    assert table.unit("alpha").aboard is None
    assert exports.import_game(table.resolver, json.dumps(exported(table)).encode()).match.game == table.game


def test_a_dirtside_game_in_which_a_loaded_carrier_was_destroyed_can_be_imported(sqlite, library):
    groups = ({"design": "tracked-apc"}, {"troops": "line", "mounted": True})
    table = dirtside.Stage(
        sqlite, library, [tanks("alpha", 10, 10)], [dirtside.unit("foe", 10, 30, *groups), dirtside.FAR]
    )
    table.referee("call", call="chits", values={"unit": "foe-1", "chits": "2"}, dice=(*chits("R3", "Y3"), 6))
    assert table.unit("foe").gone
    assert exports.import_game(table.resolver, json.dumps(exported(table)).encode()).match.game == table.game
