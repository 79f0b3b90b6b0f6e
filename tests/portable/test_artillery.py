"""Artillery fire (PW-AR)."""

import pytest

from tests.support.portable import RED_FIRST, modifiers, outcomes, refused


def test_pw_ar_1_every_gun_fires_before_any_hit_is_resolved(battle):
    table = battle("saker D4", "saker D7")
    table.edit("b1", sp=1)
    table.aim("red", r1="b1")
    entries = table.aim("blue", [6, 6, 1, 1], b1="r1")
    assert outcomes(entries) == ["hit", "hit", "lose 1 SP", "lose 1 SP"]
    assert "PW-AR-1" in entries.rules
    assert (table.unit("r1").sp, table.unit("b1").sp) == (1, 0)


def test_pw_ar_1_only_guns_only_in_arc_and_only_in_their_phase(battle):
    table = battle("saker D4, shot E4", "pike D6, pike B4")
    with refused("PW-GR-4"):
        table.aim("red", r1="b2")
    with refused("PW-AR-1"):
        table.aim("red", r2="b1")
    table.hold_fire()
    with refused("PW-AR-1"):
        table.fire("r1", "b1")


def test_pw_ar_2_a_civil_war_gun_needs_sight(battle):
    with refused("PW-GR-7"):
        battle("saker D4", "pike D7, pike D6").aim("red", r1="b1")


def test_pw_ar_2_a_later_gun_fires_unseen(battle):
    entries = battle("field-artillery D4, pike D5", "pike D8", terrain={"hill": "D6"}).aim("red", [4], r1="b1")
    assert (modifiers(entries.rolls[0]), outcomes(entries)) == ([], ["miss"])
    assert "PW-AR-2" in entries.rules


@pytest.mark.parametrize("kind", ["wood", "built-up", "fortification"])
def test_pw_ar_3_fire_goes_into_cover_and_out_from_its_edge(battle, kind):
    assert "PW-AR-3" in battle("saker D4", "pike D7", terrain={kind: "D7"}).aim("red", [1], r1="b1").rules
    table = battle("field-artillery D4, field-artillery F4", "pike E8", terrain={kind: "D4 D5 F4"})
    with refused("PW-AR-3"):
        table.aim("red", r1="b1")
    assert "PW-AR-3" in table.aim("red", [1], r2="b1").rules


@pytest.mark.parametrize(
    ("red", "terrain", "expected", "lowest_hit"),
    [
        ("", {}, [("PW-AR-4", 2)], 3),
        ("", {"ditch": "D7"}, [("PW-AR-4", -1), ("PW-AR-4", 2)], 4),
        (", commander D3", {}, [("PW-AR-4", 2), ("PW-CM-1", 1)], 2),
        ("", {"wood": "D6"}, [], 5),
    ],
)
def test_pw_ar_4_five_or_more_hits(battle, red, terrain, expected, lowest_hit):
    def fire(dice):
        return battle(f"field-artillery D4{red}", "pike D7", terrain=terrain).aim("red", dice, r1="b1")

    missed, hit = fire([lowest_hit - 1]), fire([lowest_hit, 1])
    assert (outcomes(missed), outcomes(hit)) == (["miss"], ["hit", "lose 1 SP"])
    assert modifiers(hit.rolls[0]) == expected
    assert "PW-AR-4" in hit.rules


@pytest.mark.parametrize(("targets", "bonus"), [(["b1", "b1"], 3), (["b2", "b1"], 2), (["b1", None, "b1"], 2)])
def test_pw_ar_4_the_same_target_as_last_turn(battle, targets, bonus):
    table = battle("culverin D2", "pike D7, pike F6")
    for turn, target in enumerate(targets):
        initiative = RED_FIRST if turn else ()
        entries = table.aim("red", [1, *initiative], r1=target) if target else table.aim("red", initiative)
        table.next_turn(())
    assert sum(amount for _, amount in modifiers(entries.rolls[0])) == bonus


@pytest.mark.parametrize(
    ("gun", "target", "grape"),
    [(gun, target, target == "D6") for gun in ("culverin", "saker", "falconet") for target in ("D6", "D7")]
    + [("field-artillery", "D6", False)],
)
def test_pw_ar_5_grapeshot_up_to_range_2(battle, gun, target, grape):
    entries = battle(f"{gun} D4", f"pike {target}").aim("red", [1], r1="b1")
    assert (("PW-AR-5", 1) in modifiers(entries.rolls[0])) == ("PW-AR-5" in entries.rules) == grape


def test_pw_ar_5_the_same_target_is_the_same_unit_wherever_it_stands(battle):
    table = battle("culverin D2", "pike D7")
    table.aim("red", [1], r1="b1")
    table.end("red")
    table.move("b1", "E6")
    table.next_turn(())
    assert ("PW-AR-4", 1) in modifiers(table.aim("red", [1, *RED_FIRST], r1="b1").rolls[0])


def test_pw_ar_5_fire_at_an_adjacent_enemy_from_deep_cover_and_beside_friends(battle):
    table = battle("saker D4, shot E5 W", "pike D5", terrain={"built-up": "D4-E5"})
    assert outcomes(table.aim("red", [1], r1="b1")) == ["miss"]
    assert outcomes(table.fire("r2", "b1", [1])) == ["miss"]


def test_pw_ar_6_targets_are_sealed_until_both_sides_have_chosen(battle):
    def what_blue_sees(**targets):
        table = battle("saker D4", "saker D7, pike E6")
        table.aim("red", **targets)
        return [entry for entry in table.log("blue") if entry["kind"] == "play" and entry["turn"]]

    assert what_blue_sees(r1="b1") == what_blue_sees(r1="b2") == what_blue_sees()


def test_pw_ar_6_the_first_listed_side_suffers_first_and_each_owner_picks_the_order(battle):
    table = battle("saker C4, saker G4", "saker C7, pike G7")
    table.aim("blue", b1="r1")
    entries = table.aim("red", [6, 6, 6, 1], r1="b1", r2="b2")
    assert "PW-AR-6" in entries.rules
    assert (table.unit("r1").sp, table.choices("blue")) == (1, ["b1", "b2"])
    assert [roll["label"][:2] for roll in table.choose("blue", "b2", [1, 1]).rolls] == ["b2", "b1"]


def test_pw_ar_6_a_hit_follows_a_unit_that_was_pushed_out_of_range(battle):
    table = battle("falconet D4, falconet E5", "pike D7")
    table.aim("red", [6, 6, 6], r1="b1", r2="b1")
    table.choose("blue", "D8", [1])
    assert table.state("b1") == ("D8", 3)
