"""The engineering module's obstacles, and breaching them."""

import pytest

from app.engine.errors import Refusal
from tests.support.dirtside import FAR, chits, tanks, teams
from tests.support.engineering import AVLB, ROAD, SAPPER, crater, drive, engineered, kinds_on, line, refusal

KILL, DAMAGE = chits("R3", "R3", "R3"), chits("R3", "R0", "R0")
SCRUB = {"kind": "light-woods", "points": [[0, 11], [30, 11], [30, 11.8], [0, 11.8]]}
SAFE = teams("safe", 60, 2)


def mover(mobility):
    if mobility == "infantry":
        return teams("alpha", 10, 11, troops="powered")
    return tanks("alpha", 10, 11, design={"mobility": mobility, "plant": "fgp", "size": 4})


GOINGS = {
    "EN-16": (line("wire"), {"infantry": "X", "high-wheeled": "X", "fast-tracked": "D", "slow-gev": "D"}),
    "EN-13": (crater(10, 12), {"infantry": "D", "high-wheeled": "X", "fast-tracked": "X", "combat-walker": "X"}),
    "EN-14": (line("expedient-ditch"), {"infantry": "D", "slow-gev": "X", "fast-tracked": "X", "combat-walker": "D"}),
}


def going_over(game, rule):
    """Two inches, of which at most one is the obstacle."""
    try:
        assert rule in drive(game, 13).rules
    except Refusal as refused:
        return "X" if refused.rule == rule else refused.detail
    return "D" if game.unit("alpha-1").spent >= 4 else "N"


@pytest.mark.parametrize(("rule", "mobility"), [(rule, each) for rule, (_, rows) in GOINGS.items() for each in rows])
def test_the_going_over_an_obstacle_on_a_road(stage, rule, mobility):
    obstacle, rows = GOINGS[rule]
    assert going_over(engineered(stage, [mover(mobility), SAFE], obstacle, features=[ROAD]), rule) == rows[mobility]


@pytest.mark.parametrize(("option", "going"), [("hop", "N"), ("as_tracked", "X"), ("difficult", "D")])
def test_grav_takes_an_obstacle_as_the_option_says(stage, option, going):
    game = engineered(stage, [mover("grav")], line("deliberate-ditch"), options={"grav": option})
    assert going_over(game, "EN-7") == going


def test_a_crater_is_as_wide_as_its_road_or_else_an_inch(stage):
    game = engineered(stage, [SAFE], crater(10.4, 12), crater(20, 12), features=[ROAD | {"width": 2}])
    spans = [sorted(x for x, _ in each.points) for each in game.game.progress.works]
    assert [(each[0], each[-1]) for each in spans] == [(9, 11), (19.5, 20.5)]


def test_a_move_finds_its_way_round_a_crater(stage):
    game = engineered(stage, [tanks("alpha", 10, 9)], crater(10, 12), features=[ROAD])
    game.move(10, 15)
    assert game.at() == (10, 15)


@pytest.mark.parametrize(
    ("obstacle", "y", "rule"), [(crater(10, 12), 10.7, "EN-13"), (line("deliberate-ditch"), 11.4, "EN-14")]
)
def test_a_bridgelayer_spans_a_wide_crater_or_a_ditch_in_clay(stage, obstacle, y, rule):
    blue, road = [tanks("alpha", 10, y, design=AVLB)], ROAD | {"width": 2}
    game = engineered(stage, blue, obstacle, features=[road], conditions={"soil": "clay"})
    assert rule in game.order("lay_bridge", element="alpha-1", site=f"{obstacle['kind']}-1").rules
    game.next_turn()
    game.move(10, 16)
    assert game.at() == (10, 16)


def platoon_of_six(stage):
    """Engineering vehicles along the wire, and the two enemy tanks that watch them."""
    six = tanks("alpha", 10, 11.5, 6, SAPPER)
    return engineered(stage, [six], line("wire"), red=[tanks("foe", 10, 22, 2), FAR])


def shoot(game, *targets, dice):
    shots = [{"element": f"foe-{number}", "target": target} for number, target in enumerate(targets, 1)]
    return game.act("red", "opportunity_fire", dice, unit="foe", shots=shots)


def test_the_post_five_fire_and_the_one_that_breaches_is_destroyed(stage):
    game = platoon_of_six(stage)
    entries = game.order("breach", *(8, 1) * 5, site="wire-1", elements=["alpha-1"], target="foe")
    assert entries.rules >= {"EN-1", "EN-3"}
    entries = shoot(game, "alpha-1", dice=(1, 10, *KILL, 8))
    assert "the breach failed" in entries.text
    assert entries.rules >= {"EN-2", "EN-5"}
    game.end()
    assert kinds_on(game) == ["wire"]


def test_the_post_three_breach_two_are_destroyed_and_the_lane_opens(stage):
    game = platoon_of_six(stage)
    game.order("breach", *(8, 1) * 3, site="wire-1", elements=["alpha-1", "alpha-2", "alpha-3"], target="foe")
    shoot(game, "alpha-1", "alpha-2", dice=(1, 10, *KILL, 1, 10, *KILL, 8))
    assert kinds_on(game) == ["wire"]
    game.end()
    x = game.unit("alpha-3").at[0]
    wired = [bool(game.field.ground.at((x + aside, 12))[-1].kind == "wire") for aside in (-0.52, -0.48, 0.48, 0.52)]
    assert wired == [True, False, False, True]


def test_damage_stops_a_breach(stage):
    game = engineered(stage, [tanks("alpha", 10, 11.5, design=SAPPER)], line("wire"), red=[tanks("foe", 10, 22), FAR])
    game.order("breach", site="wire-1")
    shoot(game, "alpha-1", dice=(1, 10, *DAMAGE, 8))
    assert game.unit("alpha-1").damaged
    assert kinds_on(game) == ["wire"]


def test_infantry_walks_through_its_lane_in_the_next_turn(stage):
    game = engineered(stage, [teams("alpha", 10, 11.2, role="engineer")], line("wire"))
    assert "opened a lane" in game.order("breach", site="wire-1").text
    assert not game.field.acting()
    game.next_turn()
    game.move(10, 13)
    assert game.at() == (10, 13)


def test_a_breacher_is_within_an_inch(stage):
    game = engineered(stage, [teams("alpha", 10, 10.8, role="engineer")], line("wire"))
    assert not game.offers("breach")
    assert refusal(game.order, "breach", site="wire-1").rule == "EN-1"


def test_a_breach_is_declared_first_with_all_who_fire(stage):
    game = platoon_of_six(stage)
    assert {(len(each.elements), len(each.shots)) for each in game.offers("breach")} == {(6, 0), (3, 3), (1, 5)}
    both = {"elements": ["alpha-1"], "shots": [{"element": "alpha-1", "target": "foe-1"}]}
    assert refusal(game.order, "breach", site="wire-1", **both).rule == "EN-3"
    game.order("breach", site="wire-1", elements=["alpha-1"])
    game.hold()
    assert refusal(game.fire).rule == "EN-3"
    assert refusal(game.order, "breach", site="wire-1", elements=["alpha-2"]).rule == "EN-3"
    assert refusal(drive, game, 11, x=5.5).rule == "DS-TURN-7"


@pytest.mark.parametrize(
    ("under_fire", "die", "opens"), [(False, 4, True), (False, 3, False), (True, 5, True), (True, 4, False)]
)
def test_other_troops_take_a_confidence_test(stage, under_fire, die, opens):
    game = engineered(stage, [teams("alpha", 10, 11.5, state={"under_fire": under_fire})], line("wire"))
    assert "EN-4" in game.order("breach", die, site="wire-1").rules
    assert ("lane" in kinds_on(game)) == opens
    assert game.unit("alpha").confidence.name == ("CONFIDENT" if opens else "STEADY")


def test_a_breaching_vehicle_rolls_no_secondary_die(stage):
    blue = [tanks("alpha", 10, 11.5, design=SAPPER, states={1: {"dug_in": True}})]
    game = engineered(stage, blue, line("wire"), red=[tanks("foe", 10, 22), FAR], features=[SCRUB])
    game.order("breach", site="wire-1")
    assert [roll["sides"] for roll in shoot(game, "alpha-1", dice=(8, 1)).rolls] == [8, 10]
    assert "lane" in kinds_on(game)


def test_breaching_infantry_takes_the_colours_of_the_open(stage):
    blue = [teams("alpha", 10, 11.5, role="engineer"), SAFE]
    game = engineered(stage, blue, line("wire"), red=[teams("foe", 10, 16)], features=[SCRUB])
    game.order("breach", site="wire-1")
    assert "EN-5" in shoot(game, "alpha-1", dice=(8, *chits("Y2", "Y2"))).rules
    assert game.unit("alpha").gone


@pytest.mark.parametrize(
    ("kind", "design", "soil", "can"),
    [
        ("expedient-ditch", {}, "clay", True),
        ("expedient-ditch", {"size": 2, "armour": 2}, "loam", False),
        ("expedient-ditch", {"mobility": "high-wheeled"}, "loam", False),
        ("deliberate-ditch", {}, "loam", False),
        ("deliberate-ditch", SAPPER, "loam", True),
        ("deliberate-ditch", SAPPER, "clay", False),
    ],
)
def test_who_can_breach_a_ditch(stage, kind, design, soil, can):
    game = engineered(stage, [tanks("alpha", 10, 11.2, design=design)], line(kind), conditions={"soil": soil})
    if can:
        assert "EN-15" in game.order("breach", *[8] * (not design), site=f"{kind}-1").rules
        game.next_turn()
        drive(game, 14)
    else:
        assert refusal(game.order, "breach", site=f"{kind}-1").rule == "EN-15"


def test_a_crater_cannot_be_breached(stage):
    game = engineered(stage, [tanks("alpha", 10, 11.2, design=SAPPER)], crater(10, 12))
    assert refusal(game.order, "breach", site="crater-1").rule == "EN-13"
