"""The trotters and gallopers module (TG). Horse are safe on 4 to their front."""

import pytest

from app.lab.simulation import play
from tests.support.portable import MODULE, crowded, laid_out, modifiers, outcomes, refused

ON, OFF = {}, None
SHOCK = ("TG-5", -1)
GALLOPER, TROTTER = "horse D2 galloper", "horse D6 trotter"


def charge(table, dice):
    return table.attack("r1", "b1", dice, to="D5")


def rolled(entries):
    """Who rolled, and for what."""
    return [(roll["label"][:2], roll["check"]["rule"]) for roll in entries.rolls]


def labels(table):
    return {marker.unit: marker.kind for marker in table.game.markers.values()}


def module_rules(entries):
    return {rule for rule in entries.rules if rule.startswith("TG-")}


def is_plain_round(entries):
    return rolled(entries) == [("r1", "PW-CC-3"), ("b1", "PW-CC-3")] and not any(map(modifiers, entries.rolls))


@pytest.mark.parametrize("quality", ["elite", "average", "poor"])
def test_the_posts_first_example(battle, quality):
    table = battle(f"{GALLOPER} {quality}", TROTTER, module=ON)
    assert table.unit("r1").sp == 3
    entries = charge(table, [6, 1, 3, 1])
    assert rolled(entries) == [("b1", "TG-2"), ("r1", "PW-RH-1"), ("b1", "PW-CC-3"), ("b1", "PW-RH-1")]
    assert (entries.rolls[2]["value"], modifiers(entries.rolls[2]), outcomes(entries)[2]) == (3, [SHOCK], "hit")
    assert table.state("r1") == ("D5", 2)
    assert module_rules(entries) == {"TG-2", "TG-4", "TG-5", "TG-6"}


@pytest.mark.parametrize("quality", ["elite", "average", "poor"])
def test_the_posts_second_example(battle, quality):
    table = battle(f"{GALLOPER} {quality}", TROTTER, module=ON)
    entries = charge(table, [6, 6])
    assert rolled(entries) == [("b1", "TG-2"), ("r1", "PW-RH-1")]
    assert (table.state("r1"), table.state("b1")) == (("D4", 3), ("D6", 3))
    assert module_rules(entries) == {"TG-2", "TG-3"}


def test_tg_1_a_scenario_presets_the_labels_of_horse_but_not_of_dragoons(battle):
    red = "horse A1 galloper, lobsters B1 trotter, cavalry C1 galloper, dragoons D1 trotter, pike E1"
    table = battle(red, TROTTER, module=ON)
    assert labels(table) == {"r1": "galloper", "r2": "trotter", "r3": "galloper", "b1": "trotter"}
    assert "TG-1" in table.log().rules


def test_tg_1_players_label_what_the_scenario_has_not(battle):
    table = battle("horse D2", TROTTER, module=ON)
    assert table.waiting_for == ["red"]
    with refused("TG-1"):
        table.choose("red", "dragoon")
    assert "TG-1" in table.choose("red", "galloper").rules
    assert labels(table) == {"r1": "galloper", "b1": "trotter"}


def test_tg_1_option_labels_players_label_all_their_horse_in_secret(battle):
    def after_reds_choices(*kinds):
        table = battle(f"{GALLOPER}, horse E2 galloper", TROTTER, module={"labels": "players"})
        for kind in kinds:
            table.choose("red", kind)
        assert (labels(table), table.waiting_for) == ({}, ["blue"])
        return table, [entry["text"] for entry in table.log("blue") if entry["kind"] == "play"][1:]

    table, seen = after_reds_choices("trotter", "galloper")
    assert seen == after_reds_choices("galloper", "galloper")[1]
    table.choose("blue", "galloper")
    assert labels(table) == {"r1": "trotter", "r2": "galloper", "b1": "galloper"}


def test_tg_1_off_nothing_is_labelled_or_asked(battle):
    table = battle("horse D2", TROTTER, module=OFF)
    assert (labels(table), module_rules(table.log()), table.question("red").task) == ({}, set(), "give orders")


@pytest.mark.parametrize(("dice", "shot"), [([5, 6], "miss"), ([6, 6], "hit")])
def test_tg_2_only_an_unmodified_6_hits(battle, dice, shot):
    table = battle(GALLOPER, f"{TROTTER}, commander D6", module=ON, terrain={"ditch": "D5"})
    entries = charge(table, dice)
    assert (outcomes(entries)[0], modifiers(entries.rolls[0])) == (shot, [])
    assert "TG-2" in entries.rules


@pytest.mark.parametrize("charger", ["pike D3", "dragoons D3"])
def test_tg_2_any_charger_but_a_trotter_is_shot_at(battle, charger):
    entries = charge(battle(charger, TROTTER, module=ON), [1, 6, 6])
    assert rolled(entries) == [("b1", "TG-2"), ("r1", "PW-CC-3"), ("b1", "PW-CC-3")]


def test_tg_2_the_shot_is_free_and_meets_every_charge(battle):
    table = battle(f"{GALLOPER}, horse A6 galloper", "cavalry D6 trotter", module=ON)
    charge(table, [1, 6])
    assert rolled(table.attack("r2", "b1", [1, 6], to="C6"))[0] == ("b1", "TG-2")
    table.end("red")
    assert outcomes(table.fire("b1", "r1", [1])) == ["miss"]


def test_tg_2_a_move_and_then_an_attack_is_a_charge(battle):
    table = battle(GALLOPER, TROTTER, module=ON)
    assert table.move("r1", "D5").rolls == []
    table.attack("r1", "b1", [6, 6])
    assert table.unit("r1").at == "D4"


def test_tg_2_it_is_no_charge_from_a_start_in_contact(battle):
    assert is_plain_round(battle("horse D5 E galloper", TROTTER, module=ON).attack("r1", "b1", [4, 4]))
    table = battle("horse C6 galloper", TROTTER, module=ON)
    assert is_plain_round(table.attack("r1", "b1", [4, 4], to="D5"))


@pytest.mark.parametrize("move", [{"facing": "E"}, {"to": "C2"}])
def test_tg_2_being_put_in_contact_by_the_referee_is_no_charge(battle, move):
    table = battle(GALLOPER, TROTTER, module=ON)
    table.move("r1", **move)
    table.edit("r1", at="D5")
    assert is_plain_round(table.attack("r1", "b1", [6, 6]))


def test_tg_2_fire_before_the_move_leaves_a_charge_and_fire_after_it_does_not(battle):
    table = battle("cavalry D4 galloper", TROTTER, module=ON)
    table.fire("r1", "b1", [1], will_move=True)
    assert rolled(charge(table, [1, 6]))[0] == ("b1", "TG-2")
    table = battle("cavalry D4 galloper", TROTTER, module=ON)
    table.move("r1", "D5")
    table.fire("r1", "b1", [1])
    assert is_plain_round(table.attack("r1", "b1", [4, 4]))


@pytest.mark.parametrize(
    ("module", "facing", "shoots"),
    [({}, "E", True), ({}, "N", True), *(({"trotter_arc": "front"}, facing, facing == "S") for facing in "NES")],
)
def test_tg_2_option_trotter_arc(battle, module, facing, shoots):
    entries = charge(battle(GALLOPER, f"{TROTTER} {facing}", module=module), [1, 6] if shoots else [6])
    assert ("TG-2" in entries.rules) == shoots
    assert modifiers(entries.rolls[-1]) == [SHOCK]


def test_tg_3_the_charger_stops_one_short_on_its_own_path_with_no_choice(battle):
    table = battle("horse C3 galloper, commander C3", TROTTER, module=ON)
    assert "TG-3" in table.attack("r1", "b1", [6, 4], to="D5", via=["C4", "C5"]).rules
    assert (table.state("r1"), table.unit("r2").at, table.state("b1")) == (("C5", 3), "C5", ("D6", 3))
    with refused("PW-TS-3"):
        table.move("r1", "C4")


def test_tg_3_an_ordinary_retreat_if_that_square_is_taken(battle):
    table = battle("horse D3 galloper, pike D4", TROTTER, module=ON)
    table.attack("r1", "b1", [6, 6], to="D5", via=["D4"])
    assert set(table.choices("red")) == {"C5", "E5"}
    assert {"TG-3", "PW-RH-3"} <= table.choose("red", "E5").rules
    assert table.state("r1") == ("E5", 3)


def test_tg_3_if_that_is_blocked_it_loses_1_sp_and_makes_contact(battle):
    table = battle("horse D3 galloper, pike D4", TROTTER, module=ON, terrain={"impassable": "C5 E5"})
    entries = charge(table, [6, 6, 5])
    assert (table.state("r1"), rolled(entries)[-1]) == (("D5", 2), ("b1", "PW-CC-3"))
    assert "TG-3" in entries.rules


@pytest.mark.parametrize(("dice", "sp"), [([5, 5], 3), ([6, 3, 5], 2)])
def test_tg_4_the_defender_rolls_after_a_miss_or_a_lost_sp(battle, dice, sp):
    table = battle(GALLOPER, TROTTER, module=ON)
    entries = charge(table, dice)
    assert (table.state("r1"), rolled(entries)[-1]) == (("D5", sp), ("b1", "PW-CC-3"))
    assert "TG-4" in entries.rules


def test_tg_4_a_destroyed_charger_ends_the_matter(battle):
    table = battle(GALLOPER, TROTTER, module=ON)
    table.edit("r1", sp=1)
    assert "TG-4" in charge(table, [6, 1]).rules
    assert (table.state("r1"), table.state("b1"), table.waiting_for) == ((None, 0), ("D6", 3), ["red"])


@pytest.mark.parametrize(("dice", "sp"), [([1, 5], 3), ([1, 4, 1], 2)])
def test_tg_5_the_defender_rolls_at_minus_1(battle, dice, sp):
    table = battle(GALLOPER, TROTTER, module=ON)
    entries = charge(table, dice)
    assert entries.rolls[1]["check"]["modifiers"][0]["module"] == MODULE
    assert (table.unit("b1").sp, "TG-5" in entries.rules) == (sp, True)


def test_tg_5_tg_6_a_follow_up_is_a_plain_round(battle):
    table = battle(GALLOPER, TROTTER, module=ON)
    first = charge(table, [1, 1, 6])
    assert ("r1", "PW-CC-3") not in rolled(first)
    assert "TG-6" in first.rules
    table.choose("blue", "D7")
    assert is_plain_round(table.choose("red", "fight_on", [4, 4]))


def test_tg_5_tg_6_so_is_an_attack_in_a_later_activation(battle):
    table = battle(GALLOPER, TROTTER, module=ON)
    charge(table, [1, 6])
    table.next_turn()
    assert is_plain_round(table.attack("r1", "b1", [4, 4]))


def test_tg_5_tg_6_so_is_the_second_round_of_a_fight_to_a_finish(battle):
    table = battle(GALLOPER, TROTTER, module=ON, options={"fight_to_finish": "on"})
    entries = charge(table, [1, 5, 3, 4, 6])
    assert outcomes(entries) == ["miss", "safe", "hit", "safe", "retreat"]


@pytest.mark.parametrize(
    ("charger", "defender"), [("trotter", "trotter"), ("galloper", "galloper"), ("trotter", "galloper")]
)
@pytest.mark.parametrize("shock", ["trotters", "all"])
def test_tg_7_every_other_pairing_of_horse_is_the_base_game(battle, charger, defender, shock):
    entries = charge(battle(f"horse D2 {charger}", f"horse D6 {defender}", module={"galloper_shock": shock}), [4, 4])
    assert is_plain_round(entries)
    assert module_rules(entries) == {"TG-7"}


@pytest.mark.parametrize("defender", ["pike", "dragoons", "machine-gun"])
def test_tg_8_shock_tells_only_against_trotters(battle, defender):
    entries = charge(battle(GALLOPER, f"{defender} D6", module=ON), [6, 6])
    assert is_plain_round(entries)
    assert module_rules(entries) == {"TG-8"}


def test_tg_8_option_galloper_shock_extends_it_to_all_but_gallopers(battle):
    table = battle(GALLOPER, "pike D6", module={"galloper_shock": "all"})
    entries = charge(table, [3, 1])
    assert (modifiers(entries.rolls[0]), table.unit("b1").sp) == ([SHOCK], 3)
    assert module_rules(entries) == {"TG-5", "TG-6", "TG-8"}


@pytest.mark.parametrize("charger", ["horse D2 galloper", "horse D2 trotter", "pike D3"])
@pytest.mark.parametrize("defender", ["horse D6 galloper", "horse D6 trotter", "pike D6"])
def test_tg_2_tg_3_tg_4_tg_5_tg_6_tg_7_tg_8_off_every_charge_is_a_plain_round(battle, charger, defender):
    table = battle(charger, defender, module=OFF)
    assert is_plain_round(charge(table, [6, 4]))
    assert (table.unit("r1").at, module_rules(table.log())) == ("D5", set())


def test_the_referee_can_switch_the_module_off_and_on_in_mid_battle(battle):
    table = battle(f"{GALLOPER}, horse G2 galloper", f"{TROTTER}, horse G6 trotter", module=ON)
    table.referee("toggle_module", module=MODULE, on=False)
    assert labels(table) == {}
    assert is_plain_round(charge(table, [4, 4]))
    table.referee("toggle_module", module=MODULE, on=True)
    assert rolled(table.attack("r2", "b2", [1, 6], to="G5")) == [("b2", "TG-2"), ("b2", "PW-CC-3")]


def test_with_the_module_off_a_battle_is_the_base_game_die_for_die(library):
    def report(drill, modules):
        played = play(library.games["portable"].system, laid_out(library, drill, modules), "off", ("red", "blue"))
        return [(entry.text, entry.rules, entry.rolls, entry.marks) for each in played for entry in each.entries]

    with_module, plain = crowded("square") | {"modules": [MODULE]}, crowded("square")
    for force in plain["forces"].values():
        for unit in force["units"]:
            unit.pop("traits", None)
    assert report(with_module, {}) == report(plain, None) != report(with_module, None)
