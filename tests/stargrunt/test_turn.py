"""The turn sequence, and how a battle ends."""

import pytest

from app.rules.stargrunt.state import Confidence
from tests.support.portable import refused
from tests.support.staging import FAR, PINNED, alpha, foe, sizes
from tests.support.stargrunt import squad

BRAVO, CHARLIE = squad("bravo", 20, 4), squad("charlie", 30, 4)
FARM = {"name": "Farm", "at": [10, 16]}


def rest(table, unit):
    table.order("reorganise", unit=unit)
    table.act(table.unit(unit).side, "end_activation")


def test_sg_turn_1_the_side_with_fewer_units_chooses_who_goes_first(stage):
    table = stage([alpha(), BRAVO], begin=False)
    table.act("blue", "deploy")
    table.act("red", "deploy")
    assert table.waiting_for == ["red"]
    assert "SG-TURN-1" in table.choose("red", "blue").rules
    assert table.waiting_for == ["blue"]


def test_sg_turn_5_equal_sides_roll_off_until_one_is_higher(stage):
    table = stage([alpha()], begin=False)
    table.act("blue", "deploy")
    entries = table.act("red", "deploy", dice=(7, 7, 3, 4))
    assert sizes(entries) == [12] * 4
    assert "SG-TURN-5" in entries.rules
    assert table.waiting_for == ["red"]


def test_sg_turn_5_a_detachment_is_not_counted(stage):
    table = stage([alpha()])
    table.order("detach", figures=[1])
    table.act("blue", "end_activation")
    assert sizes(table.act("red", "finish_turn", dice=(12, 1))) == [12, 12]


def test_sg_turn_1_and_3_sides_alternate_and_then_the_larger_goes_on_alone(stage):
    table, order = stage([alpha(), BRAVO, CHARLIE]), []
    for unit in ("alpha", "far", "bravo"):
        rest(table, unit)
        order += table.waiting_for
    assert order == ["red", "blue", "blue"]
    with refused("SG-TURN-1"):
        table.order("reorganise")


def test_sg_turn_2_an_activation_is_two_actions_by_one_unit(stage):
    table = stage([alpha(), BRAVO])
    table.move(10, 12)
    with refused("SG-TURN-1"):
        table.order("reorganise", unit="bravo")
    with refused("SG-TURN-2"):
        table.act("blue", "finish_turn")
    table.order("reorganise")
    assert table.waiting_for == ["red"]


def test_sg_turn_3_a_side_passes_only_with_strictly_fewer_units_left(stage):
    table = stage([alpha()], [FAR, squad("other", 60, 44)])
    assert "SG-TURN-3" in table.act("blue", "pass").rules
    rest(table, "far")
    with refused("SG-TURN-3"):
        table.act("blue", "pass")


def test_sg_turn_4_the_end_of_a_turn_clears_activations_and_smoke_but_no_marker(stage):
    table = stage([alpha(traits=["smoke"]), squad("bravo", 20, 4, state=PINNED | {"panic": 1, "in_position": True})])
    table.order("lay_smoke")
    table.next_turn()
    bravo = table.unit("bravo")
    assert (table.game.progress.turn, table.game.progress.smoke, table.unit("alpha").activated) == (2, (), False)
    assert (len(bravo.suppression), bravo.panic, bravo.in_position) == (1, 1, True)
    assert "SG-TURN-4" in table.log().rules


def test_sg_turn_5_finishing_is_final(stage):
    table = stage([alpha()], [FAR, squad("other", 60, 44)])
    assert "SG-TURN-5" in table.act("blue", "finish_turn").rules
    rest(table, "far")
    assert table.waiting_for == ["red"]


def test_sg_turn_5_a_side_cannot_finish_while_it_owes_a_compulsory_move(stage):
    table = stage([alpha(state={"confidence": Confidence.ROUTED}), BRAVO])
    with refused("SG-MOR-6"):
        table.act("blue", "finish_turn")


def test_sg_unit_7_a_side_with_only_routed_units_loses(stage):
    table = stage([alpha()], [foe(state={"confidence": Confidence.BROKEN})])
    assert "SG-UNIT-7" in table.fire(3, 4, 1, 3).rules
    assert table.game.result.winner == "blue"


def test_sg_unit_7_a_unit_still_to_enter_keeps_its_side_in_the_battle(stage):
    waiting = squad("late", 60, 47, state={"status": "to_enter"})
    table = stage([alpha()], [foe(state={"confidence": Confidence.BROKEN}), waiting])
    table.fire(3, 4, 1, 3)
    assert (table.unit("foe").confidence, table.game.result) == (Confidence.ROUTED, None)


@pytest.mark.parametrize(
    ("blue", "red", "winner"),
    [
        (alpha(), FAR, "blue"),
        (alpha(y=9.9), FAR, None),
        (alpha(fatigue="exhausted"), FAR, "blue"),
        (alpha(), foe(y=22), None),
        (alpha(), foe(y=22.1), "blue"),
    ],
)
def test_sg_unit_7_after_the_last_turn_objectives_decide(stage, blue, red, winner):
    table = stage([blue], [red], objectives=[FARM], turns=1)
    table.next_turn()
    assert table.game.result.winner == winner
    assert "SG-UNIT-7" in next(each["rules"] for each in table.log() if each["text"] == table.game.result.text)


def test_sg_unit_7_a_broken_unit_holds_nothing(stage):
    bushes = {"kind": "bushes", "points": [[5, 5], [15, 5], [15, 15], [5, 15]]}
    table = stage([alpha(state={"confidence": Confidence.BROKEN})], features=[bushes], objectives=[FARM], turns=1)
    table.next_turn()
    assert table.game.result.winner is None


def test_sg_unit_7_the_defaults_of_a_scenario(stage):
    table = stage([alpha()])
    unit = table.unit("alpha")
    assert (unit.quality, unit.leadership, unit.confidence, unit.sensors) == (8, 2, Confidence.CONFIDENT, 6)
    assert {(each.arms[0].weapon, each.armour) for each in unit.figures} == {("advanced-rifle", 6)}
    assert (unit.motivation, table.game.setup.turns) == ("medium", 12)
