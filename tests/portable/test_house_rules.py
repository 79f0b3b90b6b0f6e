"""Each thing that a house rule can change, on and off."""

import pytest
from msgspec.structs import replace

from app.lab.simulation import play
from app.rules.portable import SYSTEM, house
from app.rules.portable.actions import Attack, Fire
from app.rules.portable.field import field_of
from app.rules.portable.forecast import attack_odds, order_odds
from app.rules.portable.page.scene import draw_scene
from tests.support.house_terms import extremes, rule
from tests.support.portable import MODULE, crowded, modifiers, outcomes, refused
from tests.support.table import Table, with_scenario
from tests.support.twins import fight_on_a_real_table

DOWNHILL = rule(house.CLOSE_COMBAT, 1, "trait cavalry", "circumstance charging", "circumstance downhill")
HILL = {"hill": "D3"}


def odds_of(table, order):
    order = table.question("red").check(table.game, order)
    return (attack_odds if isinstance(order, Attack) else order_odds)(field_of(table.game), order)


@pytest.mark.parametrize("module", [None, {}])
def test_cavalry_charging_downhill_add_one_until_the_rule_is_switched_off(battle, module):
    table = battle("horse D3 trotter", "pike D6", terrain=HILL, module=module, house_rules=[DOWNHILL])
    charge = Attack("r1", "b1", "D5")
    assert odds_of(table, charge).attacker_hit == pytest.approx(2 / 6)
    off = replace(table.game, modules={key: each for key, each in table.game.modules.items() if key != DOWNHILL.id})
    assert attack_odds(field_of(off), charge).attacker_hit == pytest.approx(3 / 6)
    (card,) = draw_scene(table.game, table.question("red"), {"unit": "r1", "target": "b1", "to": "D5"}, ()).cards
    assert [each.rule for each in card.preview.checks[0].modifiers] == ["HR-OURS"]

    entries = table.attack("r1", "b1", [3, 3], to="D5")
    assert [modifiers(roll) for roll in entries.rolls] == [[("HR-OURS", 1)], []]
    assert outcomes(entries) == ["safe", "safe"]
    assert "HR-OURS" in entries.rules


@pytest.mark.parametrize(
    ("red", "hills", "applies"),
    [
        ("lobsters D3", "D3", True),
        ("cavalry D3", "D5", True),
        ("dragoons D3", "D3", True),
        ("dragoons-on-foot D3", "D3", False),
        ("horse D3", "D3 D6", False),
        ("horse D3", "A1", False),
        ("horse D5", "D5", False),
    ],
)
def test_it_takes_mounted_troops_a_charge_and_a_slope(battle, red, hills, applies):
    table = battle(red, "pike D6", terrain={"hill": hills}, house_rules=[DOWNHILL])
    assert ("HR-OURS" in odds_of(table, Attack("r1", "b1", "D5")).terms.attacker.rules) == applies


def test_a_galloper_that_does_not_roll_gains_nothing_but_its_enemy_can_lose(battle):
    shaken = rule(
        house.CLOSE_COMBAT, -1, "circumstance charged", "circumstance uphill", "other marker galloper", id="hr-b"
    )
    table = battle("horse D3 galloper", "horse D6 trotter", terrain=HILL, module={}, house_rules=[DOWNHILL, shaken])
    entries = table.attack("r1", "b1", [1, 6], to="D5")
    assert modifiers(entries.rolls[1]) == [("HR-B", -1), ("TG-5", -1)]
    assert "“Ours” does nothing" in entries.text
    assert "HR-OURS" not in entries.rules


def test_it_comes_up_on_the_first_turn_at_marston_moor(sqlite, library):
    table = Table(sqlite, library, "marston-moor", [], house_rules=[DOWNHILL])
    while table.game.progress.phase == "artillery":
        table.act(table.waiting_for[0], "aim")
    entries = table.act("allies", "attack", [6, 6], unit="eastern-association", target="forlorn-west", to="C5")
    assert ("HR-OURS", 1) in modifiers(entries.rolls[0])


def test_a_real_table_is_asked_for_the_slope(battle):
    table = battle("horse A1", "pike A12", real_table=True, house_rules=[DOWNHILL])
    table.attack("r1", "b1", charge=True)
    table.act("red", "measured")
    assert [ask.name for ask in table.question("red").asks] == ["slope"]
    assert outcomes(table.act("red", "measured", [3, 3], values={"slope": "downhill"})) == ["safe", "safe"]


def test_a_real_table_is_asked_for_range_and_terrain_and_cannot_forbid_by_them(battle):
    rules = [
        rule(house.FIRE, -2, "other terrain hill", at_least=2),
        rule(house.MAY_FIRE, 0, "not terrain hill", id="hr-b"),
    ]
    table = battle("foot A1", "pike A12", terrain=HILL, real_table=True, house_rules=rules)
    table.fire("r1", "b1")
    table.act("red", "measured", values={"distance": 2})
    assert outcomes(table.act("red", "measured", [5], values={"other": "hill"})) == ["miss"]


def test_a_fight_to_a_finish_that_nobody_can_lose_ends_at_a_real_table(battle):
    rules, options = [rule(house.CLOSE_COMBAT, 12, "terrain hill")], {"fight_to_finish": "on"}
    table = battle("pike A1", "pike A12", terrain=HILL, real_table=True, options=options, house_rules=rules)
    table.attack("r1", "b1")
    table.act("red", "measured")
    assert "PW-OP-5" not in table.act("red", "measured", [1, 1], values={"own": "hill", "other": "hill"}).rules


@pytest.mark.parametrize(("at", "chance"), [("D5", 5 / 6), ("D6", 3 / 6)])
def test_fire_at_close_range(battle, at, chance):
    table = battle("foot D4", f"pike {at}", house_rules=[rule(house.FIRE, 2, at_most=1)])
    assert odds_of(table, Fire("r1", "b1")).hit == pytest.approx(chance)
    assert outcomes(table.fire("r1", "b1", [2, 1] if at == "D5" else [2]))[0] == ("hit" if at == "D5" else "miss")


def test_guns_take_their_modifier_their_range_and_their_dice(battle):
    rules = [
        rule(house.FIRE, -1, "trait artillery"),
        rule(house.RANGE, 1, "terrain hill", id="hr-range"),
        rule(house.FIRE_DICE, 1, "other trait type-pike", id="hr-dice"),
    ]
    table = battle("saker D3, saker E3", "pike D8, pike E8", terrain=HILL, house_rules=rules)
    with refused("PW-AR-1"):
        table.aim("red", r2="b2")
    (card,) = draw_scene(table.game, table.question("red"), {}, ()).cards
    assert card.preview.chances[0][1] == pytest.approx(3 / 4)
    entries = table.aim("red", [3, 3], r1="b1")
    assert outcomes(entries) == ["miss", "miss"]
    assert {"HR-OURS", "HR-RANGE", "HR-DICE"} <= entries.rules


def test_a_shortened_range_refuses_with_the_rule(battle):
    table = battle("foot D4", "pike D6, pike E4", house_rules=[rule(house.RANGE, -12)])
    with refused("HR-OURS"):
        table.fire("r1", "b1")
    assert "HR-OURS" in table.fire("r1", "b2", [1], facing="E").rules


def test_pistols_and_resolving_hits_count_in_the_odds_of_a_charge(battle):
    rules = [rule(house.FIRE, 1, "circumstance charged"), rule(house.RESOLVING_HITS, 1, "trait horse", id="hr-b")]
    table = battle("horse D3 galloper", "horse D6 trotter", module={}, house_rules=rules)
    assert odds_of(table, Attack("r1", "b1", "D5")).approach.repulsed == pytest.approx(2 / 6 * 4 / 6)
    entries = table.attack("r1", "b1", [5, 3], to="D5")
    assert outcomes(entries) == ["hit", "retreat"]
    assert {"HR-OURS", "HR-B"} <= entries.rules


def test_a_marker_brings_the_rule_to_one_unit_and_shows_on_its_counter(battle):
    table = battle("pike D4, pike H4", "pike D12", house_rules=[rule(house.MOVE, 1, "marker own", marker="Eager")])
    assert "D7" not in table.reach("r1")
    table.referee("place_marker", kind="hr-ours", unit="r1")
    assert ("D7" in table.reach("r1"), "H7" in table.reach("r2")) == (True, False)
    counter = draw_scene(table.game, None, {}, ()).counters["r1"]
    assert ([each.label for each in counter.markers], str(counter.move)) == (["Eager"], "3 (+1 Ours)")
    assert "HR-OURS" in table.move("r1", "D7").rules


def test_a_changed_move_is_told_at_a_real_table(battle):
    entries = battle("pike A1", "pike A12", real_table=True, house_rules=[rule(house.MOVE, -1)]).move("r1")
    assert "moved up to 1" in entries.text
    assert "HR-OURS" in entries.rules


def test_a_unit_that_may_not_move_can_turn_and_a_commander_is_left_behind(battle):
    table = battle(
        "pike D4 poor, pike H4, commander H4 poor", "pike D7", house_rules=[rule(house.MAY_MOVE, 0, "trait poor")]
    )
    assert table.reach("r1") == set()
    with refused("HR-OURS"):
        table.attack("r1", "b1", to="D6")
    table.move("r1", facing="E")
    table.move("r2", "H5")
    assert table.unit("r3").at == "H4"


def test_forbidden_fire_is_not_offered_and_silences_pistols(battle):
    table = battle("cavalry D4 galloper", "horse D6 trotter", module={}, house_rules=[rule(house.MAY_FIRE)])
    assert not any(isinstance(offer, Fire) for offer in table.question("red").offers(table.game))
    with refused("HR-OURS"):
        table.fire("r1", "b1")
    assert odds_of(table, Attack("r1", "b1", "D5")).approach.contact == 1
    assert "HR-OURS" in table.attack("r1", "b1", [6], to="D5").rules


def test_horse_may_not_charge_pike_but_may_fight_it(battle):
    rules = [rule(house.MAY_ATTACK, 0, "circumstance charging", "other trait type-pike")]
    table = battle("horse D3, horse H5", "pike D6, pike H6", house_rules=rules)
    with refused("HR-OURS"):
        table.attack("r1", "b1", to="D5")
    assert "forbids" in draw_scene(table.game, table.question("red"), {"unit": "r1", "target": "b1"}, ()).remark
    assert outcomes(table.attack("r2", "b2", [6, 6])) == ["safe", "safe"]


def test_a_unit_that_may_not_fall_back_loses_strength(battle):
    table = battle("foot D4", "pike D6", house_rules=[rule(house.MAY_FALL_BACK)])
    assert "HR-OURS" in table.fire("r1", "b1", [6, 6]).rules
    assert table.state("b1") == ("D6", 3)


def test_a_unit_that_may_not_advance_is_not_asked(battle):
    table = battle("pike D5", "pike D6", house_rules=[rule(house.MAY_ADVANCE)])
    table.attack("r1", "b1", [6, 1, 6])
    assert "HR-OURS" in table.choose("blue", "D7").rules
    assert table.question("red").task == "give orders"


EXTREMES = extremes(house.VOCABULARY)


@pytest.mark.parametrize("name", EXTREMES)
def test_battles_end_under_extreme_rules(library, name):
    rules, library = EXTREMES[name], with_scenario(library, "portable", crowded("square") | {"turns": 3})
    game = library.lay_out("drill", {MODULE: {}}, {"fight_to_finish": "on"}, house_rules=rules)
    for at_random in ("red", "blue"):
        *_, last = play(SYSTEM, game, name, [at_random])
        assert last.game.result
    assert fight_on_a_real_table(SYSTEM, game, 1).game.result
