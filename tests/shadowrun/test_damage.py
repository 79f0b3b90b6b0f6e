"""Condition monitors, mostly by way of the referee's calls."""

import pytest

from app.engine.errors import Refusal
from app.rules.shadowrun.character import wounds
from tests.support.api import ApiGame, client_for
from tests.support.shadowrun import ace, foe, held, hits, person, refused
from tests.web.visitors import Visitor

MISS = [1] * 4
GUARD = person("guard", 50, 50)


@pytest.mark.parametrize(("level", "boxes", "modifier"), [("L", 4, 2), ("M", 6, 3), ("S", 9, 3)])
def test_wounds_add_to_three_boxes(stage, level, boxes, modifier):
    table = stage([ace()], [foe(state={"physical": 3})])
    table.call("damage", unit="foe", level=level, resisted="none")
    assert (table.boxes(), wounds(table.unit("foe")), table.acting) == ((boxes, 0), modifier, (10, "ace"))


def test_stun_overflows_and_the_last_one_down_ends_the_fight(stage):
    table = stage([ace()], [foe(state={"stun": 7})])
    table.call("damage", unit="foe", level="S", track="stun", resisted="none")
    assert (table.boxes(), table.unit("foe").prone, table.game.result.winner) == ((3, 10), True, "blue")


def test_bleeding_kills_past_ten_and_natural_body(stage):
    table = stage([ace()], [foe(gear={"dermal-plating": 2}), GUARD])
    table.call("damage", unit="foe", level="D", resisted="none")
    table.call("time", minutes=40)
    assert not table.unit("foe").dead
    table.call("time", minutes=10)
    assert table.unit("foe").dead


@pytest.mark.parametrize(("scored", "y", "prone"), [(3, 15, False), (2, 16, False), (1, 16, False), (0, 15, True)])
def test_knockdown_from_a_moderate_wound(stage, scored, y, prone):
    table = stage([ace()], [foe(armour=["armour-jacket"])])
    table.fire(*hits(1, 4), *MISS, *[4] * scored, *[3] * (4 - scored))
    assert (table.unit("foe").at, table.unit("foe").prone) == ((10, y), prone)


def test_gel_knocks_down_at_its_full_power(stage):
    table = stage([ace(arms=[held("predator", ammunition="gel")])], [foe()])
    assert "stand firm: 0 successes, with Body 4 against 7." in table.fire(*hits(1, 4), *MISS, 5, 5, 5, 5).text


@pytest.mark.parametrize(
    ("level", "nerve", "dice", "quits"),
    [
        ("L", "quit", (), False),
        ("M", "quit", (), True),
        ("M", "test", (6, 1, 1, 1), False),
        ("M", "test", (5,) * 4, True),
    ],
)
def test_professional_rating(stage, level, nerve, dice, quits):
    table = stage([ace()], [foe(professional=2), GUARD], options={"nerve": nerve})
    table.call("damage", *dice, unit="foe", level=level, resisted="none")
    assert table.unit("foe").quit == quits


def test_called_damage_is_resisted_and_play_then_resumes(stage):
    table = stage([ace()], [foe(threat=None, armour=["armour-jacket"])])
    table.call("damage", unit="foe", power=8, level="S", successes=1)
    assert table.waiting_for == ["red"]
    table.choose("red", "1", [5, 5, 4, 4, 5])
    assert (table.boxes(), table.waiting_for, table.acting) == ((3, 0), ["blue"], (10, "ace"))


def test_felling_the_one_who_is_acting_moves_play_on(stage):
    table = stage([ace(), person("pal", 20, 10)], [foe()], dice=(6, 2, 1))
    table.call("damage", unit="ace", level="D", resisted="none")
    assert table.acting == (6, "foe")


@pytest.mark.parametrize(
    ("dice", "result"),
    [((6, 6, 2), "1 success"), ((6, 6, 1), "0 successes"), ((6, 5), "0 successes"), ((1,), "a fumble")],
)
def test_one_die_against_fourteen(stage, dice, result):
    table = stage([ace()], [foe()])
    table.referee("call", dice=dice, call="test", values={"unit": "ace", "rating": "none", "dice": "1", "target": "14"})
    assert f"Ace made the test: {result}" in table.log().text


def test_a_secret_opposed_test_reaches_only_the_referee(stage):
    table = stage([ace(state={"stun": 1})], [foe()])
    table.call("test", 5, 5, 5, 4, 4, 1, 1, 1, unit="ace", rating="willpower", opponent="foe", seen_by="referee")
    assert "Ace won by 2." in table.log("referee").text
    assert "made the test" not in table.log("blue").text + table.log("red").text


@pytest.mark.parametrize(
    ("call", "values"),
    [
        ("spell", {}),
        ("test", {}),
        ("test", {"unit": "nobody"}),
        ("test", {"unit": "ace", "opponent": "ace"}),
        ("damage", {"unit": "ace", "power": 0}),
    ],
)
def test_a_bad_call_changes_nothing(stage, call, values):
    table = stage([ace()], [foe()])
    before = table.game
    with pytest.raises(Refusal):
        table.call(call, **values)
    assert table.game == before


def test_the_referee_edits_a_character(stage):
    table = stage([ace()], [foe(), GUARD])
    table.referee("edit_unit", unit="ace", values={"stun": "3", "pool-combat": "1", "rounds-predator": "0"})
    assert (table.boxes("ace"), table.unit("ace").pools, table.offers("fire")) == ((0, 3), {"combat": 1}, [])
    refused("SR-HID-1", table.referee, "edit_unit", unit="foe", values={"hidden": "yes"})


def test_calls_by_api_and_on_the_referees_panel(sqlite, library):
    game = ApiGame(client_for(sqlite, library), "street-fight", referee=True).sit_down()
    calls = game.send("referee", "GET", "/referee/calls").json()
    assert [call["id"] for call in calls] == ["test", "damage", "time", "collision"]
    values = {"unit": "brick", "level": "M", "resisted": "none"}
    act = {"type": "call", "call": "damage", "values": values, "reason": "A spell"}
    assert game.send("runners", "POST", "/referee/acts", json=act).status_code == 403
    assert game.send("referee", "POST", "/referee/acts", json=act).status_code == 200
    assert next(unit for unit in game.get("runners")["units"] if unit["id"] == "brick")["physical"] == 3
    browser = Visitor(game.client.app).enter(f"/join/{game.tokens['referee']}")
    assert "Call a test" in browser.page("/console").source
