"""Close combat (PW-CC). Pike are safe on 3 to their front, and a 6 on Resolving Hits is a retreat."""

import pytest

from tests.support.portable import modifiers, outcomes, refused


def driven_back(table, to="D6"):
    table.attack("r1", "b1", [6, 1, 6])
    table.choose("blue", to)
    return table


def is_giving_orders(table):
    return table.waiting_for == ["red"] and table.question("red").task == "give orders"


def test_pw_cc_1_one_adjacent_enemy_with_or_without_a_move(battle):
    table = battle("pike D4, pike G4", "pike D5, pike G6")
    assert "PW-CC-1" in table.attack("r1", "b1", [6, 6]).rules
    with refused("PW-CC-1"):
        table.attack("r2", "b2")
    assert "PW-CC-1" in table.attack("r2", "b2", [6, 6], to="G5").rules


def test_pw_cc_1_attacking_is_optional(battle):
    table = battle("pike D4", "pike D6")
    assert table.move("r1", "D5").rolls + table.end("red").rolls == []


def test_pw_cc_1_the_attacker_must_face_the_defender(battle):
    table = battle("pike D4, foot G4", "pike E4, pike H4, pike G6")
    table.attack("r1", "b1", [6, 6])
    assert table.unit("r1").facing == "E"
    table.fire("r2", "b3", [1])
    with refused("PW-TS-5"):
        table.attack("r2", "b2")


def test_pw_cc_1_on_hexes_any_of_the_three_front_hexes_is_faced(battle):
    table = battle("foot E5", "pike F5", shape="hex")
    table.fire("r1", "b1", [1])
    assert table.attack("r1", "b1", [6, 6]).rolls[0]["check"]["needs"] == 4
    assert table.unit("r1").facing == "N"


@pytest.mark.parametrize("kind", ["saker", "field-artillery", "machine-gun", "transport", "commander"])
def test_pw_cc_2_these_never_attack(battle, kind):
    with refused("PW-CC-2"):
        battle(f"{kind} D4", "pike D5").hold_fire().attack("r1", "b1")


def test_pw_cc_2_a_defender_does_not_turn_and_fights_each_attacker_apart(battle):
    table = battle("pike C5 E, pike D4", "pike D5")
    assert "PW-CC-2" in table.attack("r1", "b1", [6, 4, 1]).rules
    assert outcomes(table.attack("r2", "b1", [6, 4])) == ["safe", "safe"]
    assert (table.unit("b1").facing, table.unit("b1").sp) == ("S", 3)


@pytest.mark.parametrize(
    ("dice", "left"), [([3, 4], (4, 3)), ([2, 4, 1], (3, 3)), ([3, 3, 1], (4, 2)), ([2, 3, 1, 1], (3, 2))]
)
def test_pw_cc_3_each_rolls_for_itself_and_is_hit_below_its_safe_number(battle, dice, left):
    table = battle("pike D4", "horse D5")
    assert "PW-CC-3" in table.attack("r1", "b1", dice).rules
    assert (table.unit("r1").sp, table.unit("b1").sp) == left


def test_pw_cc_3_no_roll_succeeds_or_fails_by_itself(battle):
    entries = battle("dragoons D4", "pike D5, commander D5", terrain={"river": "D4", "wood": "D5"}).attack(
        "r1", "b1", [6, 1, 6]
    )
    assert outcomes(entries)[:2] == ["hit", "safe"]


@pytest.mark.parametrize(
    ("terrain", "attacker", "defender"),
    [
        ({"wood": "D4"}, [1], []),
        ({"river": "D4"}, [-1], []),
        ({"river": "D5"}, [], [-1]),
        ({"hill": "D5"}, [-1], []),
        ({"hill": "D4"}, [], []),
        ({"hill": "D4 D5"}, [], []),
        ({"ditch": "D5"}, [-1], []),
        ({"built-up": "D5"}, [-1], []),
        ({"fortification": "D5"}, [-1], []),
        ({"fortification": "D4"}, [], []),
        ({"river": "D4", "hill": "D5"}, [-1, -1], []),
    ],
)
def test_pw_cc_4_modifiers_for_the_ground(battle, terrain, attacker, defender):
    entries = battle("pike D4", "pike D5", terrain=terrain).attack("r1", "b1", [3 - sum(attacker), 3 - sum(defender)])
    assert [modifiers(roll) for roll in entries.rolls] == [
        [("PW-CC-4", amount) for amount in amounts] for amounts in (attacker, defender)
    ]
    assert ("PW-CC-4" in entries.rules) == bool(attacker or defender)


def test_pw_cc_5_a_wood_counts_once_and_a_flank_attack_has_no_modifier(battle):
    entries = battle("pike C5 E", "pike D5", terrain={"wood": "D5"}).attack("r1", "b1", [3, 4])
    assert [modifiers(roll) for roll in entries.rolls] == [[], [("PW-CC-4", 1)]]
    assert "PW-CC-5" in entries.rules


def test_pw_cc_5_the_defenders_hit_comes_first_and_its_loss_does_not_save_the_attacker(battle):
    table = battle("pike D4", "pike D5")
    table.edit("b1", sp=1)
    assert [roll["label"][:2] for roll in table.attack("r1", "b1", [1, 1, 1, 1]).rolls] == ["r1", "b1", "b1", "r1"]
    assert (table.unit("r1").sp, table.unit("b1").sp) == (3, 0)


@pytest.mark.parametrize(("choice", "square"), [("advance:b1", "D5"), ("stay", "D4")])
def test_pw_cc_6_the_attacker_may_step_into_the_square(battle, choice, square):
    table = driven_back(battle("pike D4", "pike D5"))
    assert "PW-CC-6" in table.choose("red", choice).rules
    assert table.unit("r1").at == square
    assert is_giving_orders(table)


def test_pw_cc_6_a_defender_may_advance_over_a_destroyed_attacker_and_keeps_its_facing(battle):
    table = battle("pike C5 E", "pike D5")
    table.edit("r1", sp=1)
    table.attack("r1", "b1", [1, 6, 1])
    assert "PW-CC-6" in table.choose("blue", "advance").rules
    assert (table.unit("b1").at, table.unit("b1").facing) == ("C5", "S")


def test_pw_cc_7_the_advance_ignores_pinning_takes_the_commander_and_faces_a_chosen_enemy(battle):
    table = driven_back(battle("pike D4, commander D4", "pike D5, pike C4 E, pike E5"))
    assert set(table.choices("red")) == {"fight_on", "advance:b1", "advance:b3", "stay"}
    assert "PW-CC-7" in table.choose("red", "advance:b3").rules
    assert (table.unit("r1").at, table.unit("r1").facing, table.unit("r2").at) == ("D5", "E", "D5")


def test_pw_cc_7_nobody_advances_when_both_retreat(battle):
    table = battle("pike D4", "pike D5")
    table.attack("r1", "b1", [1, 1, 6])
    table.choose("blue", "D6", [6])
    table.choose("red", "D3")
    assert is_giving_orders(table)


def test_pw_cc_7_no_advance_into_a_square_that_is_not_empty(battle):
    assert is_giving_orders(driven_back(battle("pike D4", "pike D5, transport D5")))


@pytest.mark.parametrize("kind", ["saker", "machine-gun", "transport", "commander"])
def test_pw_cc_7_these_never_advance(battle, kind):
    table = battle("pike D4", f"{kind} D5").hold_fire()
    table.attack("r1", "b1", [1, 6, 6])
    table.choose("red", "D3")
    assert is_giving_orders(table)


def test_pw_cc_8_example_4_a_charger_follows_up_and_is_thrown_back_in_the_same_turn(battle):
    table = battle("horse D2", "horse D5")
    table.attack("r1", "b1", [6, 1, 6], to="D4")
    table.choose("blue", "D6")
    assert "PW-CC-8" in table.choose("red", "fight_on", [1, 6, 6]).rules
    table.choose("red", "D4")
    table.choose("blue", "stay")
    assert (table.state("r1"), table.state("b1"), table.game.progress.turn) == (("D4", 3), ("D6", 3), 1)


def test_pw_cc_8_a_round_in_which_nobody_gives_ground_ends_it(battle):
    table = driven_back(battle("pike D4", "pike D5"))
    table.choose("red", "fight_on", [1, 1, 1, 1])
    assert (table.state("r1"), table.state("b1")) == (("D5", 3), ("D6", 3))
    assert is_giving_orders(table)


def test_pw_cc_9_it_repeats_with_facing_and_modifiers_worked_out_afresh(battle):
    table = driven_back(battle("pike D4", "pike D5", terrain={"hill": "E5"}), to="E5")
    second = table.choose("red", "fight_on", [6, 4, 6])
    assert (modifiers(second.rolls[0]), second.rolls[1]["check"]["needs"]) == ([("PW-CC-4", -1)], 5)
    table.choose("blue", "E6")
    third = table.choose("red", "fight_on", [3, 3])
    assert (modifiers(third.rolls[0]), third.rolls[1]["check"]["needs"]) == ([], 3)
    assert "PW-CC-9" in third.rules


def test_pw_cc_9_never_for_an_advancing_defender(battle):
    table = battle("pike D4", "pike D5")
    table.attack("r1", "b1", [1, 6, 6])
    table.choose("red", "D3")
    assert table.choices("blue") == ["advance:r1", "stay"]


def test_pw_cc_9_never_against_another_enemy(battle):
    table = battle("pike D4", "pike D5, pike D6")
    table.edit("b1", sp=1)
    table.attack("r1", "b1", [6, 1, 1])
    assert table.choices("red") == ["advance:b2", "stay"]


@pytest.mark.parametrize("kind", ["commander", "transport"])
def test_pw_cc_9_pw_gr_6_never_against_one_that_has_reached_shelter(battle, kind):
    assert driven_back(battle("pike D4", f"{kind} D5, pike D6")).choices("red") == ["advance:b2", "stay"]


def test_pw_cc_10_units_left_adjacent_fight_only_when_one_attacks(battle):
    table = battle("pike D4", "pike D5")
    table.attack("r1", "b1", [6, 6])
    assert table.end("red").rolls == []
    assert "PW-CC-10" in table.attack("b1", "r1", [6, 6]).rules
