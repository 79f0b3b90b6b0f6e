"""UW-5, UW-6, UW-9 and UW-11 to UW-14."""

from dataclasses import replace

import pytest

from app.engine.errors import Refusal
from app.rules.dirtside.aiming import reach_of
from app.rules.dirtside.arms import arms_of
from tests.support.dirtside import FAR, chits, tanks, teams, unit
from tests.support.stargrunt import area
from tests.support.underwater import BAY, DEAF, SUB, at_depth, is_seen

TABLE = {
    **{"rfac-1": (2, 3, 4), "rfac-2": (3, 4, 5)},
    **{"hvc-3": (4, 6, 8), "hvc-4": (5, 8, 11), "hvc-5": (6, 10, 14)},
    **{"hkp-3": (5, 10, 15), "hkp-4": (8, 13, 18), "hkp-5": (11, 16, 21)},
    **{"mdc-1": (4, 8, 12), "mdc-2": (6, 10, 14), "mdc-3": (12, 18, 24), "mdc-4": (15, 21, 27), "mdc-5": (18, 24, 30)},
    **{"dffg-1": (2, 4, 6), "dffg-2": (3, 6, 9), "dffg-3": (4, 8, 12), "dffg-4": (5, 10, 15), "dffg-5": (6, 12, 18)},
    **{f"slam-{n}": (12, 24, 36) for n in (3, 4, 5)},
    **{"gms-l": (36,), "gms-h": (48,), "iavr": (4,), "apsw": (4,)},
    **{"militia-rifles": (1,), "line-rifles": (2,), "powered-rifles": (3,)},
}
DIVIDED = {
    **{"militia-rifles": (1,), "line-rifles": (1.5,), "powered-rifles": (2,), "apsw": (3,), "rfac-2": (3, 4.5, 6)},
    **{"hvc-4": (4.5, 6.75, 9), "hkp-3": (6, 10, 14), "mdc-2": (6, 12, 18), "dffg-4": (5, 10, 15)},
    **{"slam-3": (12, 24, 36), "gms-l": (36,), "gms-h": (48,), "iavr": (4,)},
}
LAUNCHER = {"weapons": [{"weapon": "gms-l"}]}
NOTHING = chits("R0", "R0", "R0")


@pytest.mark.parametrize(("water", "hel"), [("clear", 30), ("coastal", 10), ("turbid", 5)])
@pytest.mark.parametrize(("option", "expected"), [("table", TABLE), ("divided", DIVIDED)])
def test_every_range(dive, water, hel, option, expected):
    table = dive([tanks("alpha", 10, 10)], water=water, settings={"ranges": option})
    firer, expected = table.unit("alpha-1"), expected | {f"hel-{n}": (hel,) for n in range(1, 6)}
    arms = {key: replace(arms_of(table.field, firer)[0], ranged_as=key) for key in expected}
    assert {key: reach_of(table.field, firer, arm, firer).limits for key, arm in arms.items()} == expected


@pytest.mark.parametrize(("option", "limit", "rule"), [("table", 15, "UW-5"), ("divided", 14, "UW-6")])
def test_a_shot_is_held_to_the_underwater_range(dive, option, limit, rule):
    red = [tanks("foe", 10, 10 + limit), tanks("beyond", 10.1 + limit, 10)]
    table = dive([tanks("alpha", 10, 10)], red, settings={"ranges": option})
    with pytest.raises(Refusal) as refused:
        table.fire(target="beyond")
    entries = table.fire(8, 1)
    assert refused.value.rule == rule and rule in entries.rules and entries.rolls[1]["sides"] == 6


def test_guns_reach_infantry_only_to_the_underwater_medium_limit(dive):
    gun = {"weapons": [{"weapon": "hvc", "size": 3}]}
    table = dive([tanks("alpha", 10, 10, design=gun)], [teams("foe", 10, 16), teams("beyond", 16.1, 10)])
    assert [offer.target for offer in table.offers("fire")] == ["foe"]


def test_land_ranges_hold_between_the_surface_and_the_shore(dive):
    red = [tanks("foe", 10, 35), tanks("diver", 35, 10)]
    table = dive([at_depth("alpha", 10, 10, "surface")], red, [area("seamount", 0, 18, 20, 22)], sea=BAY)
    assert [offer.target for offer in table.offers("fire")] == ["foe"]
    assert "UW-5" not in table.fire(8, 1).rules


@pytest.mark.parametrize("kind", ["reef", "kelp-forest", "rough-seabed", "seamount"])
def test_the_seabed_blocks_fire_along_the_bottom_but_not_detection(dive, kind):
    table = dive(
        [at_depth("alpha", 10, 10, "bottom")], [tanks("foe", 10, 20, design=DEAF)], [area(kind, 0, 13, 20, 17)]
    )
    assert is_seen(table, "foe-1") and not table.offers("fire")
    assert bool(table.offers("pop_up")) == (kind in ("reef", "kelp-forest", "rough-seabed"))
    table.order("change_depth", depth="swimming")
    assert table.offers("fire")


@pytest.mark.parametrize(("depth", "y", "dice"), [("bottom", 18.5, 3), ("swimming", 18.5, 2), ("swimming", 20, 2)])
def test_kelp_covers_only_what_is_on_the_bottom(dive, depth, y, dice):
    table = dive([tanks("alpha", 10, 10)], [at_depth("foe", 10, y, depth)], [area("kelp-forest", 0, 18, 20, 30)])
    assert len(table.fire(*[1] * dice).rolls) == dice


def test_nothing_sees_into_the_depths_of_kelp(dive):
    red = [at_depth("foe", 10, 20, "bottom")]
    assert not dive([at_depth("alpha", 10, 10, "swimming")], red, [area("kelp-forest", 0, 18, 20, 30)]).offers("fire")


def test_who_can_pop_up(dive):
    walker = {"mobility": "combat-walker"}
    groups = {
        "grav": {"design": {"mobility": "grav"}},
        "sub": {"design": SUB},
        "scooter": {"design": "sea-scooter"},
        "walker": {"design": walker | {"amphibious": True}},
        "team": {"troops": "line", "role": "gms"},
        "suit": {"troops": "powered", "role": "gms"},
        "rider": {"troops": "line", "role": "gms", "cavalry": True},
        "tank": {"design": {}},
        "wader": {"design": walker},
        "car": {"design": {"mobility": "high-wheeled", "amphibious": True}},
    }
    blue = [unit(key, 5 + n, 10, group | {"traits": ["bottom"]}) for n, (key, group) in enumerate(groups.items())]
    table = dive(blue, [tanks("foe", 10, 20, design=DEAF)], [area("reef", 0, 13, 20, 17)])
    assert [key for key in groups if table.offers("pop_up", key)] == list(groups)[:7]
    assert "UW-9" in table.order("pop_up", 8, 1, unit="sub", target="foe").rules


def crowd(dive, design=LAUNCHER):
    red = [tanks("foe", 10, 20), tanks("near", 13, 20), tanks("outside", 6.9, 20), FAR]
    return dive([tanks("alpha", 10, 10, design=design), teams("friend", 10, 17)], red)


def test_a_missile_hit_shakes_friend_and_foe_within_three_inches(dive):
    table = crowd(dive)
    entries = table.fire(1, 6, *NOTHING, 6, *chits("G3", "Y1"), 5)
    assert [roll["label"] for roll in entries.rolls if "shock" in roll["label"]] == [
        "Friend 1, shock wave",
        "Near 1, shock wave",
    ]
    assert not table.unit("friend-1").is_live and "UW-11" in entries.rules


def test_every_special_but_the_firers_counts_in_a_wave(dive):
    table = crowd(dive)
    table.fire(1, 6, *NOTHING, 1, 6, *chits("F", "M"))
    assert table.unit("near-1").immobilised and not table.unit("alpha-1").systems_down


def test_a_boom_makes_a_wave_and_a_boom_in_that_another(dive):
    table = crowd(dive, {})
    entries = table.fire(1, 8, *chits("B", "R0", "R0"), 1, 6, *chits("B", "R0"))
    assert entries.text.count("A shock wave spread") == 2


@pytest.mark.parametrize(
    ("design", "dice", "waves"),
    [
        ({}, (1, 8, *chits("R3", "R3", "R3")), 0),
        (LAUNCHER, (4, 1), 0),
        (LAUNCHER, (1, 6, *chits("F", "R0", "R0")), 0),
        (LAUNCHER, (1, 6, *chits("B", "R0", "R0"), 1, 1), 1),
        ({"weapons": [{"weapon": "slam", "size": 3}]}, (1, 8, *NOTHING, 1, 1), 1),
    ],
)
def test_what_makes_a_wave(dive, design, dice, waves):
    assert crowd(dive, design).fire(*dice).text.count("A shock wave spread") == waves


def test_an_iavr_makes_a_wave_that_can_reach_its_own_team(dive):
    entries = dive([teams("alpha", 10, 10)], [tanks("foe", 10, 13)]).fire(8, *chits("R0", "R0"), 1)
    assert "Alpha 1 rode out the shock wave" in entries.text


def test_a_wave_neither_starts_ashore_nor_reaches_it_and_tells_nothing_of_the_undetected(dive):
    red = [tanks("foe", 10, 29, design=DEAF), tanks("ashore", 10, 31), teams("lurker", 12, 29.9)]
    table = dive([tanks("alpha", 10, 9, design=LAUNCHER | {"fire_control": "basic"})], red, sea=BAY)
    assert len(table.fire(1, 6, *NOTHING, 6, *chits("R0", "R0")).rolls) == 5
    assert "Lurker" not in table.log("blue").text and "shock wave hit Lurker 1" in table.log("red").text
    table.next_turn()
    assert "UW-11" not in table.fire(1, 6, *NOTHING, target="ashore").rules


def test_artillery_makes_one_wave_for_its_marker_which_spares_those_under_it(dive):
    guns = tanks("guns", 30, 35, 2, design={"artillery": "light", "weapons": []}, ammunition=["mak"], facing=270)
    table = dive([guns], [tanks("foe", 10, 20, design=DEAF), tanks("near", 12.5, 20, design=DEAF)], sea=BAY)
    table.order("call_fire", unit="guns", at=[10, 20], battery="guns", round="mak", sheaf="converged")
    table.end()
    table.act("red", "finish_turn")
    entries = table.order("fire_mission", *chits("R0"), *chits("R0"), 1, unit="guns")
    assert entries.text.count("A shock wave spread") == 1 and "Near 1 rode out" in entries.text


@pytest.mark.parametrize(("troops", "obeys"), [("line", False), ("powered", True)])
def test_unsuited_infantry_add_one_to_assault_threats(dive, troops, obeys):
    table = dive([teams("alpha", 10, 10, troops=troops)], [teams("foe", 10, 13)])
    check = table.preview("close_assault", target="foe").checks[0]
    assert check.bonus == (0 if obeys else -1)
    if not obeys:
        assert "UW-12" in table.order("close_assault", 3, target="foe").rules
        assert table.unit("alpha").acting.disarmed


def chaser(dive, depth="surface"):
    ship = unit("alpha", 10, 10, {"design": SUB | {"dfo_loads": 2}, "loads": ["mak", "mak"], "traits": [depth]})
    return dive([ship], [tanks("foe", 12, 14, design=DEAF), tanks("near", 7.2, 14, design=DEAF), FAR])


def test_depth_charges_fall_on_the_path_just_moved(dive):
    table = chaser(dive)
    table.move(10, 17)
    table.hold()
    with pytest.raises(Refusal, match="path that Alpha 1 has just moved"):
        table.order("drop_depth_charges", at=[12, 14])
    assert [offer.loads for offer in table.offers("drop_depth_charges")] == [1, 2]
    entries = table.order("drop_depth_charges", *chits("R3", "Y0", "G0", "G0"), 1, 1, at=[10.2, 14], loads=2)
    assert not table.unit("foe-1").is_live and table.unit("alpha-1").loads == ()
    assert "Alpha 1 rode out" in entries.text and "Near 1 rode out" in entries.text
    assert {"UW-13", "DS-AIR-2", "UW-11"} <= entries.rules
    assert not [each for each in table.game.markers.values() if each.kind == "wake"]


def test_a_ship_that_drops_where_it_lies_is_under_its_own_charge_and_none_drops_submerged(dive):
    assert not chaser(dive, "swimming").offers("drop_depth_charges")
    table = chaser(dive)
    table.order("drop_depth_charges", *chits("M", "G0"))
    assert table.unit("alpha-1").immobilised


def test_an_aircrafts_ordnance_is_a_depth_charge_in_the_sea(dive):
    jet = tanks("alpha", None, None, design={"mobility": "aerospace", "weapons": [], "dfo_loads": 1})
    table = dive([jet, tanks("beta", 30, 30)], [tanks("foe", 10, 30, design=DEAF), tanks("near", 13, 30, design=DEAF)])
    entries = table.order("drop_ordnance", *chits("R0", "R0"), 1, at=[10, 30])
    assert "Near 1 rode out" in entries.text and "UW-13" in entries.rules


def test_ink_is_smoke(dive):
    table = dive([tanks("alpha", 10, 10)], [tanks("foe", 10, 20, design=LAUNCHER)])
    entries = table.order("discharge_smoke")
    assert "puff of ink" in entries.text and "UW-14" in entries.rules
    table.end()
    with pytest.raises(Refusal, match="no effect through a puff"):
        table.fire(unit="foe", target="alpha")
