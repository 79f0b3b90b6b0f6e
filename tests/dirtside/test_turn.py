"""The turn, the order of an activation, opportunity fire and take-backs."""

import pytest

from app.engine.errors import Refusal
from tests.support.dirtside import DAMAGE, FAR, HIT, KILL, MISS, armed, chits, refused, shots, sides, tanks, teams
from tests.support.stargrunt import area

SPENT = {"activated": True}


def idle(table, unit_id):
    table.order("activate", unit=unit_id)
    table.end()


def test_the_side_with_fewer_units_on_the_table_chooses(stage):
    guns = [tanks(key, None, None, 2, "medium-artillery") for key in ("guns", "more")]
    table = stage([teams("alpha", 5, 5), *guns], [teams("foe", 60, 40), FAR], begin=False, wind=3)
    table.act("blue", "deploy")
    table.act("red", "deploy")
    assert "DS-TURN-4" in table.choose("blue", "red").rules
    assert table.waiting_for == ["red"]


def test_equal_sides_roll_for_the_choice_until_one_is_higher(stage):
    table = stage([teams("alpha", 5, 5)], begin=False)
    table.act("blue", "deploy")
    assert "DS-TURN-5" in table.act("red", "deploy", (3, 3, 2, 5)).rules
    assert table.waiting_for == ["red"]


def test_sides_alternate_and_pass_only_with_fewer_units_left(stage):
    table = stage([teams("alpha", 5, 5), teams("bravo", 9, 5)], [teams("foe", 60, 40), FAR])
    with refused("DS-TURN-4"):
        table.act("blue", "pass")
    idle(table, "alpha")
    idle(table, "foe")
    with refused("DS-TURN-4"):
        table.order("activate")
    idle(table, "bravo")
    table.order("activate", unit="far")
    table.end(6, 1)
    assert table.game.progress.turn == 2
    assert not any(unit.activated for unit in table.field.units.values())


def test_a_pass_gives_the_enemy_two_goes_and_finishing_gives_it_all_the_rest(stage):
    table = stage([teams("alpha", 5, 5)], [teams(f"foe{n}", 20 * n, 40) for n in (1, 2, 3)])
    table.act("blue", "pass")
    idle(table, "foe1")
    assert "DS-TURN-5" in table.act("blue", "finish_turn").rules
    idle(table, "foe2")
    assert table.waiting_for == ["red"]


def test_an_activation_is_a_volley_then_moves_then_a_volley(stage):
    table = stage([tanks("alpha", 10, 10, 3), teams("bravo", 30, 5)], [tanks("foe", 10, 20, state=SPENT), FAR])
    table.fire(*MISS, shots=shots((1, 1)))
    for rule, kind, fields in (("DS-TURN-6", "finish_turn", {}), ("DS-TURN-4", "activate", {"unit": "bravo"})):
        with refused(rule):
            table.act("blue", kind, **fields)
    table.order("move", paths={"alpha-1": [[8.2, 11]], "alpha-2": [[10, 11]]})
    with refused("DS-TURN-7"):
        table.order("move", paths={"alpha-1": [[8.2, 12]]})
    for again in (shots((1, 1), weapon="hkp-3"), shots((2, 1), (2, 1))):
        with refused("DS-TURN-6"):
            table.fire(shots=again)
    table.fire(*MISS, shots=shots((2, 1)))
    for kind, fields in (("move", {"paths": {"alpha-3": [[11.8, 11]]}}), ("fire", {"shots": shots((3, 1))})):
        with refused("DS-TURN-7"):
            table.order(kind, **fields)


@pytest.fixture
def crossing(stage):
    """Alpha's tanks drive 12" east, side on to Foe, which is then asked."""

    def staged(count=1, red=(), features=(), alpha=None, gait="normal", **fields):
        blue = [tanks("alpha", 10, 10, count, facing=90, **alpha or {}), teams("spare", 2, 2)]
        table = stage(blue, [*(red or [tanks("foe", 16, 22)]), FAR], features, **fields)
        table.move(22, 10, gait=gait)
        return table

    return staged


def interrupt(table, *dice, unit="foe", **fields):
    return table.act("red", "opportunity_fire", dice, unit=unit, **fields)


def test_opportunity_fire_spends_the_unit_but_not_its_sides_go(crossing):
    table = crossing()
    table.restart()
    assert table.at() == (10, 10)
    entries = interrupt(table, *MISS, inches=6)
    assert '12.0"' in entries.text and {"DS-OPP-1", "DS-OPP-2"} <= entries.rules
    assert table.at() == (22, 10) and table.unit("foe").activated
    table.end()
    assert table.waiting_for == ["red"]


def test_holding_fire_costs_nothing_and_a_point_must_be_on_the_path(crossing):
    table = crossing()
    with refused("DS-OPP-2"):
        interrupt(table, inches=12.1)
    table.hold()
    assert table.at() == (22, 10) and not table.unit("foe").activated


@pytest.mark.parametrize("state", [SPENT, {"evading": True}, {"panicked": True}])
def test_nobody_is_asked_without_a_free_unit(crossing, state):
    assert crossing(red=[tanks("foe", 16, 22, state=state)]).at() == (22, 10)


def test_a_side_that_has_finished_the_turn_can_still_fire(stage):
    table = stage([tanks("alpha", 10, 10), teams("spare", 2, 2)], [tanks("foe", 16, 22)])
    idle(table, "spare")
    table.act("red", "finish_turn")
    table.move(22, 10)
    assert "DS-OPP-1" in interrupt(table, *MISS).rules


def test_a_mover_can_be_caught_between_two_covers(crossing):
    table = crossing(features=[area("hill", 5, 12, 14, 14), area("hill", 18, 12, 30, 14)])
    with refused("DS-LOS-1"):
        interrupt(table)
    assert [offer.inches for offer in table.question("red").shots(table.game)] == [6]


@pytest.mark.parametrize(("inches", "ends"), [(2, 16), (9, 19)])
def test_a_mover_that_is_damaged_goes_on_with_half_its_factors(crossing, inches, ends):
    table = crossing(red=[tanks("foe", 10 + inches, 22)])
    interrupt(table, *HIT, *chits("R1", "R1", "R0"), 8, inches=inches)
    assert table.unit("alpha-1").damaged and table.at() == (ends, 10)
    table.end()
    assert table.unit("alpha").under_fire


@pytest.mark.parametrize("dice", [(*KILL, 8), (*HIT, *chits("M", "R0", "R0"))])
def test_the_rest_move_on_past_one_that_is_stopped(crossing, dice):
    table = crossing(2)
    interrupt(table, *dice, mover="alpha-1", inches=3, shots=[{"element": "foe-1", "target": "alpha-1"}])
    assert (table.at()[0], table.at("alpha-2")[0]) == (13, 22)


def test_a_unit_that_is_wiped_out_on_the_move_loses_the_rest_of_its_activation(crossing):
    table = crossing()
    interrupt(table, *KILL, inches=3)
    assert table.unit("alpha").gone and table.waiting_for == ["red"] and not table.field.acting()


def test_a_unit_that_panics_stops(crossing):
    table = crossing(2, alpha={"quality": "green"})
    interrupt(table, *MISS, 4, mover="alpha-1", inches=3)
    assert (table.at()[0], table.at("alpha-2")[0]) == (13, 10) and not table.field.acting()


def test_each_element_is_offered_once_and_all_are_targets_where_they_stand(crossing):
    table = crossing(2, [tanks("foe", 16, 22), tanks("next", 20, 22), tanks("last", 24, 22)])
    interrupt(table, *MISS, mover="alpha-1", inches=3, shots=[{"element": "foe-1", "target": "alpha-2"}])
    table.restart()
    assert (table.at()[0], table.at("alpha-2")[0]) == (22, 10)
    with refused("DS-OPP-1"):
        interrupt(table)
    with refused("DS-OPP-2"):
        interrupt(table, unit="next", mover="alpha-1")
    interrupt(table, *MISS, unit="next")
    assert table.waiting_for == ["blue"] and table.at("alpha-2")[0] == 22


def test_opportunity_fire_is_at_the_moving_unit_alone(crossing):
    with refused("DS-OPP-1"):
        interrupt(crossing(red=[tanks("foe", 16, 22, design=armed("hel", 3))]), target="spare")


def test_evasion_counts_on_the_way_and_a_fixed_mount_fires_within_its_arc(crossing):
    red = [tanks("foe", 16, 22, design=armed("hkp", 3, mount="fixed"))]
    table = crossing(red=red, alpha={"design": {"mobility": "grav"}}, gait="evade")
    with refused("DS-VEH-3"):
        interrupt(table)
    assert sides(interrupt(table, 1, 1, 1, inches=6)) == [8, 8, 10]


def test_infantry_under_fire_take_their_opportunity_a_step_down_and_then_lose_the_marker(crossing):
    table = crossing(red=[teams("foe", 16, 13, state={"under_fire": True})])
    assert sides(interrupt(table, 1, inches=6)) == [6]
    assert not table.unit("foe").under_fire


def test_opportunity_fire_is_the_activation_that_ends_a_puff(crossing):
    table = crossing(red=[tanks("foe", 16, 22, states={1: {"puff": 1}})])
    assert sides(interrupt(table, *MISS)) == [8, 8]
    assert not table.unit("foe-1").puff


def test_a_shot_at_the_end_of_a_move_is_offered_on_the_terms_that_resolve_it(stage):
    table = stage([tanks("alpha", 10, 10)], [tanks("foe", 22, 22)])
    table.move(22, 10, facing=0)
    question = table.question("red")
    (offer,) = question.shots(table.game)
    assert "front armour 3" in offer.preview(question.moment(table.game, offer)).notes[0][0]
    assert "armour 3: damaged" in interrupt(table, *DAMAGE, 8).text


def test_typed_dice_pause_opportunity_fire_and_survive_a_restart(crossing):
    table = crossing(red=[tanks("foe", 12, 22), teams("rear", 60, 46)], by_hand=("dice",))
    interrupt(table, inches=2)
    for typed in (*HIT, *chits("R1", "R0", "Y1")):
        assert table.at() == (12, 10)
        table.restart()
        table.choose("red", str(typed))
    table.choose("blue", "8")
    assert table.unit("alpha-1").damaged and table.at() == (16, 10)


def test_a_move_can_be_taken_back_until_a_die_is_rolled(stage):
    table = stage([tanks("alpha", 10, 10, 2)], [tanks("foe", 10, 25, state=SPENT), FAR])
    before = table.game.units
    table.move(10, 14)
    table.act("blue", "take_back")
    assert table.game.units == before
    table.fire(*MISS * 2)
    with pytest.raises(Refusal, match="nothing to take back"):
        table.act("blue", "take_back")


def test_a_move_is_final_once_the_enemy_has_held_fire(crossing):
    table = crossing()
    table.hold()
    with pytest.raises(Refusal, match="nothing to take back"):
        table.act("blue", "take_back")
