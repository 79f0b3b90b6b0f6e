"""Movement (PW-MV)."""

import pytest

from tests.support.portable import outcomes, refused


def test_pw_mv_1_a_unit_moves_up_to_its_allowance_and_turns_freely(battle):
    table = battle("horse D4", "pike D12")
    with refused("PW-MV-1"):
        table.move("r1", "F7")
    with refused("PW-MV-1"):
        table.move("r1", "D5", via=["E4", "F4", "F5", "E5"])
    assert "PW-MV-1" in table.move("r1", "F6", via=["E4", "E5", "F5"], facing="W").rules
    assert (table.unit("r1").at, table.unit("r1").facing) == ("F6", "W")


def test_pw_mv_1_a_full_move_leaves_no_shot(battle):
    table = battle("shot D4, shot F5", "pike D8, pike F8")
    table.move("r1", "D6")
    with refused("PW-MV-1"):
        table.fire("r1", "b1")
    table.move("r2", "F6")
    assert outcomes(table.fire("r2", "b2", [1])) == ["miss"]


def test_pw_mv_1_a_shot_takes_1_off_the_move(battle):
    table = battle("shot D4", "pike D6")
    table.fire("r1", "b1", [1], will_move=True)
    assert table.reach("r1") == {"D5", "E4", "D3", "C4"}
    with refused("PW-MV-1"):
        table.move("r1", "D2")


def test_pw_mv_1_a_gun_that_fired_cannot_move_or_turn(battle):
    table = battle("falconet D4, falconet E4", "pike D6")
    table.aim("red", [1], r1="b1")
    with refused("PW-MV-1"):
        table.move("r1", "D3")
    with refused("PW-MV-1"):
        table.move("r1", facing="E")
    assert "PW-MV-1" in table.move("r2", "E2").rules


def test_pw_mv_2_a_unit_stops_beside_an_enemy_and_faces_it(battle):
    table = battle("horse D4", "pike E5")
    with refused("PW-MV-2"):
        table.move("r1", "D6", via=["D5"])
    with refused("PW-MV-2"):
        table.move("r1", "D5", facing="N")
    assert "PW-MV-2" in table.move("r1", "D5").rules
    assert table.unit("r1").facing == "E"


def test_pw_mv_2_a_diagonal_enemy_stops_nobody(battle):
    assert "PW-MV-2" not in battle("horse D4", "pike E6").move("r1", "C5", via=["D5"]).rules


def test_pw_mv_2_on_hexes_a_unit_turns_squarely_to_the_enemy(battle):
    table = battle("pike E4", "pike F5", shape="hex")
    with refused("PW-MV-2"):
        table.move("r1", "E5", facing="N")
    table.move("r1", "E5")
    assert table.unit("r1").facing == "NE"


def test_pw_mv_2_facing_can_be_settled_after_the_move_until_the_unit_fires(battle):
    table = battle("shot D4", "pike C5, pike E5")
    table.move("r1", "D5", facing="E")
    with refused("PW-MV-2"):
        table.move("r1", facing="S")
    table.move("r1", facing="W")
    table.fire("r1", "b1", [1])
    with refused("PW-TS-5"):
        table.move("r1", facing="E")


def test_pw_mv_3_a_pinned_unit_enters_no_square_beside_any_enemy(battle):
    table = battle("pike D4", "pike D5, pike F4")
    assert table.reach("r1") == {"C4", "B4", "C3", "D3", "D2", "E3"}
    with refused("PW-MV-3"):
        table.move("r1", "E4")
    assert "PW-MV-3" in table.move("r1", "D3").rules


def test_pw_mv_3_an_enemy_facing_away_does_not_pin(battle):
    assert "PW-MV-3" not in battle("pike D4", "pike D5 E, pike F4").move("r1", "E4").rules


@pytest.mark.parametrize(("stack", "pins"), [("pike D5 E, commander D5 S", False), ("pike D5 S, commander D5 E", True)])
def test_pw_mv_3_a_stack_pins_by_the_unit_that_would_be_struck(battle, stack, pins):
    assert ("C5" not in battle("pike D4", stack).reach("r1")) == pins


@pytest.mark.parametrize(("facing", "pins"), [("S", True), ("SE", True), ("SW", True), ("NE", False)])
def test_pw_mv_3_on_hexes_the_whole_front_pins(battle, facing, pins):
    assert ("F4" not in battle("pike E4", f"pike E5 {facing}", shape="hex").reach("r1")) == pins


@pytest.mark.parametrize("facing", ["E", "W"])
def test_pw_mv_4_the_mover_picks_which_enemy_to_face(battle, facing):
    table = battle("pike D4", "pike C5, pike E5")
    table.move("r1", "D5", facing=facing)
    assert table.unit("r1").facing == facing


@pytest.mark.parametrize("kind", ["commander", "transport"])
def test_pw_mv_4_every_enemy_stops_and_pins(battle, kind):
    with refused("PW-MV-2"):
        battle("horse D4", f"{kind} E5").move("r1", "D6", via=["D5"])
    with refused("PW-MV-3"):
        battle("horse D4", f"{kind} D5").move("r1", "C5")


def test_pw_mv_4_turning_in_contact_is_allowed_and_counts_as_moving(battle):
    table = battle("shot D4", "pike E4 W")
    with refused("PW-MV-4"):
        table.move("r1", facing="N")
    assert "PW-MV-4" in table.move("r1", facing="E").rules
    assert outcomes(table.fire("r1", "b1", [4])) == ["miss"]


def test_pw_mv_4_an_untowed_gun_can_turn(battle):
    table = battle("field-artillery A1", "pike K12")
    assert "PW-MV-4" in table.move("r1", facing="E").rules
    assert table.unit("r1").facing == "E"


def test_pw_mv_5_through_friends(battle):
    assert "PW-MV-5" in battle("pike D4, pike D5", "pike D12").move("r1", "D6").rules


def test_pw_mv_5_not_through_a_friend_where_the_unit_would_have_to_stop(battle):
    assert "D6" not in battle("pike D4, pike D5", "pike D12", terrain={"wood": "D5"}).reach("r1")
    assert not {"D5", "D6"} & battle("pike D4, pike D5", "pike E5").reach("r1")


@pytest.mark.parametrize("to", ["A2", "A0", "M1"])
def test_pw_mv_5_never_onto_an_enemy_or_off_the_board(battle, to):
    with refused("PW-MV-5"):
        battle("pike A1", "commander A2 N").move("r1", to)


def test_pw_mv_6_limbering_takes_the_whole_turn_of_gun_and_transport(battle):
    table = battle("saker D4, transport D4", "pike D12")
    assert "PW-MV-6" in table.order("limber", "r1").rules
    for unit in ("r1", "r2"):
        with refused("PW-TS-3"):
            table.move(unit, "D5")
    table.next_turn()
    with refused("PW-MV-1"):
        table.move("r1", "D7")
    table.move("r1", "D6")
    assert (table.unit("r1").at, table.unit("r2").at) == ("D6", "D6")
    with refused("PW-MV-6"):
        table.order("limber", "r1")
    table.next_turn()
    table.order("limber", "r1", facing="W")
    assert (table.unit("r1").limbered, table.unit("r1").facing) == (False, "W")


def test_pw_mv_6_the_transport_must_have_been_there_all_turn(battle):
    table = battle("saker D4, transport D3", "pike D12")
    with refused("PW-MV-6"):
        table.order("limber", "r1")
    table.move("r2", "D4")
    with refused("PW-MV-6"):
        table.order("limber", "r1")


def test_pw_mv_6_a_hit_falls_on_gun_and_transport_together(battle):
    table = battle("shot D4", "saker D6 limbered, transport D6")
    assert "PW-MV-6" in table.fire("r1", "b1", [6, 1]).rules
    assert (table.state("b1"), table.state("b2"), table.unit("b1").limbered) == (("D6", 1), (None, 0), False)


def test_pw_mv_7_a_limbered_pair_acts_as_one_and_cannot_fire(battle):
    table = battle("saker D4 limbered, transport D4, saker E4", "pike D7")
    with refused("PW-MV-7"):
        table.aim("red", r1="b1")
    table.hold_fire()
    with refused("PW-MV-7"):
        table.move("r2", "D3")
    assert "PW-MV-7" in table.move("r1", "D3").rules


def test_pw_mv_7_the_transports_safe_number_and_one_roll_at_the_guns_quality(battle):
    table = battle("pike D4", "field-artillery D5 limbered elite, transport D5 poor")
    entries = table.attack("r1", "b1", [6, 5, 3])
    assert outcomes(entries) == ["safe", "hit", "retreat"]
    assert "PW-MV-7" in entries.rules
    table.choose("blue", "D6")
    assert (table.state("b1"), table.state("b2")) == (("D6", 2), ("D6", 1))
