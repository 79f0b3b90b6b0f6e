"""The per-game options (PW-OP)."""

import pytest

from app.engine.errors import Refusal
from tests.support.portable import laid_out, modifiers, outcomes, refused, scenario

SHEET_SP = {
    "pike": 3,
    "shot": 2,
    "clubmen": 3,
    "dragoons": 2,
    "dragoons-on-foot": 2,
    "horse": 2,
    "lobsters": 2,
    "culverin": 1,
    "saker": 1,
    "falconet": 1,
    "foot": 3,
    # Not on the sheet, and so unchanged.
    "commander": 1,
    "infantry": 4,
}


def strengths(battle, kinds, options):
    red = ",".join(f"{kind} {chr(ord('A') + number)}2 {quality}" for number, (kind, quality) in enumerate(kinds))
    table = battle(red, "pike A12", size=14, options=options)
    return [table.unit(f"r{number + 1}").sp for number in range(len(kinds))], table.log().rules


def test_every_option_is_off_by_default(library):
    assert laid_out(library, scenario("pike A1", "pike A7")).setup.options == {
        "activation": "all",
        "strength": "standard",
        "quality_sp": "off",
        "fight_to_finish": "off",
        "exhaustion": "third",
    }


def test_an_unknown_value_is_refused_with_the_choices(library):
    with pytest.raises(Refusal, match="all, die or cards"):
        laid_out(library, scenario("pike A1", "pike A7"), options={"activation": "chits"})


def test_pw_op_1_strengths_as_on_the_sheet(battle):
    sp, rules = strengths(battle, [(kind, "") for kind in SHEET_SP], {"strength": "sheet"})
    assert sp == list(SHEET_SP.values())
    assert rules & {"PW-OP-1", "PW-UN-2"} == {"PW-OP-1"}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [4, 4, 4, 2, 1, 1]),
        ({"quality_sp": "on"}, [5, 4, 3, 1, 1, 1]),
        ({"quality_sp": "on", "strength": "sheet"}, [4, 3, 2, 1, 1, 1]),
    ],
)
def test_pw_op_2_quality_changes_strength_but_never_below_1(battle, options, expected):
    kinds = [("pike", "elite"), ("pike", ""), ("pike", "poor"), ("saker", "poor")]
    sp, rules = strengths(battle, [*kinds, ("commander", "elite"), ("transport", "elite")], options)
    assert sp == expected
    assert ("PW-OP-2" in rules) == bool(options)


def test_pw_op_5_rounds_repeat_until_a_unit_retreats(battle):
    table = battle("pike D4", "pike D5", options={"fight_to_finish": "on"})
    assert "PW-OP-5" in table.attack("r1", "b1", [6, 6, 1, 6, 1, 6, 1, 6]).rules
    table.choose("blue", "D6")
    assert table.choose("red", "stay").rolls == []
    assert (table.state("r1"), table.state("b1")) == (("D4", 3), ("D6", 4))


def test_pw_op_5_or_until_one_is_destroyed(battle):
    table = battle("pike D4", "shot D5", options={"fight_to_finish": "on"})
    table.attack("r1", "b1", [6, 1, 1] * 3)
    assert table.state("b1") == (None, 0)


def test_pw_op_5_or_at_once_if_neither_can_be_hit(battle):
    table = battle(
        "pike D4, commander D4", "pike D5, commander D5", terrain={"wood": "D4-D5"}, options={"fight_to_finish": "on"}
    )
    assert outcomes(table.attack("r1", "b1", [1, 1])) == ["safe", "safe"]


def test_pw_op_6_a_die_limits_each_sides_activations_but_not_its_guns(battle):
    table = battle("saker A4, shot D4, pike F4, pike H4", "pike A7, pike D7", options={"activation": "die"})
    assert "PW-OP-6" in table.aim("red", [1, 2], r1="b1").rules
    table.move("r3", "F5")
    table.move("r2", "D5")
    with refused("PW-OP-6"):
        table.move("r4", "H5")
    assert table.game.progress.left == 0
    assert outcomes(table.fire("r2", "b2", [1, 6]))[0] == "miss"


def test_pw_op_6_the_second_side_rolls_when_its_half_begins(battle):
    table = battle("pike D4", "pike D8", options={"activation": "die"}, dice=[1])
    assert "PW-OP-6" in table.end("red", [5]).rules
    assert table.game.progress.left == 5


def with_cards(battle, card, red="pike D4, pike F4, pike H4, pike B4", **fields):
    """Red has 5 units and blue 2. A roll picks from red's cards, then blue's, each lowest first, then the joker."""
    return battle(red, "pike D8", options={"activation": "cards"}, dice=[card], **fields)


@pytest.mark.parametrize(
    ("card", "side", "units"),
    [(card, "red", units) for card, units in enumerate([2, 2, 3, 3, 4, 4], 1)]
    + [(card, "blue", units) for card, units in enumerate([1, 1, 2, 2], 9)],
)
def test_pw_op_8_two_cards_each_around_half_the_army(battle, card, side, units):
    table = with_cards(battle, card)
    assert (table.waiting_for, table.game.progress.left) == ([side], units)
    assert table.log().rolls[0]["sides"] == 13
    assert "PW-OP-8" in table.log().rules


def test_pw_op_8_a_card_limits_the_units_and_a_card_of_0_passes(battle):
    table = with_cards(battle, 1)
    table.move("r1", "D5")
    table.move("r2", "F5")
    with refused("PW-OP-8"):
        table.move("r3", "H5")
    table.end("red", [6, 1])
    assert [(card.side, card.units) for card in table.game.progress.discards] == [("red", 2), ("blue", 0), ("red", 2)]


def test_pw_op_8_cards_are_discarded_until_the_joker_brings_all_13_back(battle):
    table = with_cards(battle, 1)
    assert [roll["sides"] for roll in table.end("red", [1]).rolls] == [12]
    assert [roll["sides"] for roll in table.end("red", [11, 1]).rolls] == [11, 13]


def test_pw_op_9_a_gun_fires_as_its_activation_and_remembers_its_last_one(battle):
    table = with_cards(battle, 3, red="culverin D4, pike F4, pike H4, pike B4")
    assert "PW-OP-9" in table.fire("r1", "b1", [6, 1]).rules
    assert (table.unit("b1").sp, table.game.progress.left) == (3, 2)
    with refused("PW-TS-5"):
        table.move("r1", "D5")
    table.end("red", [1])
    table.end("red", [1])
    assert ("PW-AR-4", 1) in modifiers(table.fire("r1", "b1", [1]).rolls[0])
    table.end("red", [1])
    table.move("r1", "D3")
    with refused("PW-MV-1"):
        table.fire("r1", "b1")
    table.end("red", [1])
    assert ("PW-AR-4", 1) not in modifiers(table.fire("r1", "b1", [1]).rolls[0])


def test_pw_op_9_each_card_is_a_turn_for_units_and_exhaustion(battle):
    table = with_cards(battle, 1)
    table.move("r1", "D5")
    table.edit("b1", sp=1)
    table.end("red", [1])
    assert list(table.game.progress.exhausted) == ["blue"]
    assert "D6" in table.reach("r1")


def test_pw_op_9_four_numbered_cards_make_a_turn_of_the_limit(battle):
    table = with_cards(battle, 1, turns=1)
    for dice in ([12, 1], [1], [1]):
        table.end("red", dice)
    assert table.game.result is None
    table.end("red")
    assert table.game.result is not None


@pytest.mark.parametrize(("lost", "exhausted"), [(12, False), (13, True)])
def test_pw_op_12_example_5_an_army_of_26_sp_is_exhausted_at_13(battle, lost, exhausted):
    red = "pike A1, pike B1, pike C1, pike D1, pike E1, horse F1, horse G1"
    table = battle(red, "pike D8", reserves=False, options={"exhaustion": "half"})
    for unit in ("r1", "r2", "r3"):
        table.edit(unit, sp=0)
    if lost == 13:
        table.edit("r4", sp=3)
    assert ("PW-OP-12" in table.next_turn().rules) == ("red" in table.game.progress.exhausted) == exhausted


def test_pw_op_12_the_half_rounds_up(battle):
    table = battle("pike A1, horse B1", "pike D8", reserves=False, options={"exhaustion": "half"})
    table.edit("r2", sp=0)
    table.next_turn()
    assert table.game.progress.exhausted == {}
