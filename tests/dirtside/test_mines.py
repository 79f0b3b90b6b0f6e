"""Minefields (DS-MINE)."""

import pytest

from app.engine.errors import Refusal
from app.engine.views import view
from tests.support.dirtside import FAR, chits, tanks, teams

MISS = chits("G1", "G2")
IDLE = teams("idle", 70, 2)
VTOL = {"mobility": "attack-vtol"}


def mined(stage, *blue, kind="mines", **fields):
    """A face-down field at (10, 15), whose rim is 3" ahead of (10, 10)."""
    return stage([*blue, IDLE], red_force={"minefields": [{"at": [10, 15], "kind": kind}]}, **fields)


def kinds(table):
    return [each.kind for each in table.game.progress.minefields]


@pytest.mark.parametrize(("choice", "ends"), [("finish", (10, 20)), ("stop", (10, 13))])
def test_a_field_is_turned_up_on_entry_and_a_survivor_finishes_or_stops(stage, choice, ends):
    table = mined(stage, tanks("alpha", 10, 10))
    assert "DS-MINE-1" in table.move(10, 20, *MISS).rules
    assert kinds(table) == ["mines"] and table.at() == (10, 13)
    table.choose("blue", choice)
    assert table.at() == ends


def test_a_dummy_is_lifted_and_the_move_goes_on(stage):
    table = mined(stage, tanks("alpha", 10, 10), kind="dummy")
    assert "a dummy" in table.move(10, 20).text
    assert not kinds(table) and table.at() == (10, 20)


def test_a_total_that_equals_the_belly_armour_immobilises(stage):
    table = mined(stage, tanks("alpha", 10, 10))
    table.move(10, 20, *chits("Y1", "F"))
    assert table.unit("alpha-1").immobilised and not table.unit("alpha-1").damaged and table.at() == (10, 13)


def test_the_rest_of_a_unit_can_be_held_back_and_it_tests_once(stage):
    table = mined(stage, tanks("alpha", 10, 10, 2))
    table.move(10, 20, *chits("R1", "Y1"))
    table.choose("blue", "stop-unit", [8])
    assert not table.unit("alpha-1").is_live and table.at("alpha-2")[1] == 10


def test_an_element_draws_again_when_it_acts_in_a_later_activation(stage):
    table = mined(stage, tanks("alpha", 10, 10))
    table.move(10, 15, *MISS)
    table.choose("blue", "finish")
    assert not table.order("discharge_smoke").rolls
    table.next_turn()
    assert "DS-MINE-1" in table.order("discharge_smoke", *MISS).rules


def test_infantry_reads_mines_as_hef(stage):
    table = mined(stage, teams("alpha", 10, 12))
    table.move(10, 14, *chits("R2", "Y2"))
    assert table.unit("alpha").gone


@pytest.mark.parametrize(
    ("kind", "mode", "struck"), [("jumping", "low", True), ("mines", "low", False), ("jumping", "high", False)]
)
def test_only_jumping_mines_reach_a_low_vtol(stage, kind, mode, struck):
    table = mined(stage, tanks("alpha", 10, 10, design=VTOL, states={1: {"mode": mode}}), kind=kind)
    entries = table.move(10, 20, *MISS * struck)
    assert ("against armour 3" in entries.text) == struck
    assert kinds(table) == ["jumping" if struck else "face_down"]


@pytest.mark.parametrize(("roll", "left"), [(6, []), (5, ["mines"])])
def test_engineers_are_safe_once_a_field_is_face_up_and_clear_it_on_six(stage, roll, left):
    table = mined(stage, tanks("alpha", 10, 10, 2, {"engineering_package": True}))
    assert not table.offers("clear_mines")
    table.move(10, 15, *MISS)
    table.choose("blue", "finish")
    assert dict(table.preview("clear_mines").chances)["Clears it"] == 3 / 8
    entries = table.order("clear_mines", roll)
    assert entries.rolls[0]["sides"] == 8 and "DS-MINE-3" in entries.rules and kinds(table) == left


def test_a_minelayer_has_one_load_which_goes_live_behind_it(stage):
    table = stage([tanks("alpha", 10, 10, design={"minelayer": True}), IDLE])
    table.order("lay_mines", element="alpha-1")
    assert table.game.progress.minefields[0].at == (10, 9.5)
    assert "went live" in table.move(10, 14).text
    table.next_turn()
    assert not table.offers("lay_mines")
    assert any("crosses Minefield 1" in note for note, _ in table.preview("move", path=[[10, 5]]).notes)
    assert "DS-MINE-4" in table.move(10, 5, *MISS).rules


def fired(table, round_, *dice):
    table.order("call_fire", 12, at=(10, 16), round=round_)
    table.end()
    table.order("activate", unit="far")
    table.end()
    return table.order("fire_mission", *dice, unit="guns")


def battery(*rounds):
    return teams("alpha", 30, 10, role="observer"), tanks(
        "guns", None, None, 2, {"artillery": "medium"}, ammunition=rounds
    )


def test_a_mine_round_spares_those_under_it_until_they_stir(stage):
    table = stage([*battery("mines"), IDLE], [tanks("foe", 10, 16), FAR])
    assert "DS-MINE-2" in fired(table, "mines").rules and kinds(table) == ["mines"]
    assert "DS-MINE-1" in table.order("move", *MISS, unit="foe", facing=90).rules


@pytest.mark.parametrize(("round_", "left"), [("hef", []), ("harassing", ["face_down"])])
def test_effective_fire_removes_a_marker(stage, round_, left):
    table = mined(stage, *battery("hef"))
    fired(table, round_)
    assert kinds(table) == left


def test_twin_games_look_alike_whichever_field_is_real(stage):
    seen = []
    for first, second in (("jumping", "dummy"), ("dummy", "mines")):
        fields = [{"at": [40, 30], "kind": first}, {"at": [50, 30], "kind": second}]
        table = stage([tanks("alpha", 10, 10), IDLE], begin=False, red_force={"minefields": fields, "zone": 36})
        with pytest.raises(Refusal, match="A minefield is outside your zone"):
            table.act("red", "deploy", places={"mines-red-1": [10, 5]})
        places = [[10, 15], [30, 30]][:: 1 if first == "dummy" else -1]
        table.act("red", "deploy", places=dict(zip(("mines-red-1", "mines-red-2"), places, strict=True)))
        table.begin()
        seen.append([view(table.game, "blue"), table.preview("move", path=[[10, 20]])])
        table.move(10, 20)
        seen[-1] += [view(table.game, "blue"), [entry["text"] for entry in table.log("blue") if entry["rules"]]]
    assert seen[0] == seen[1] and kinds(table) == ["face_down"]
