"""Correcting, declaring, remembering and acting for a side at a real table."""

import pytest

from app.engine.errors import Refusal
from app.resolver import entries, exports, play, seating
from app.resolver.audit import audit
from app.resolver.errors import NotYours, Stale
from tests.support.portable import Battle, scenario
from tests.support.table import Table, with_scenario

COVER, OPEN = {"cover": True}, {"cover": False}


@pytest.fixture
def table(sqlite, library):
    return Battle(sqlite, library, "foot A1, foot B1", "foot A12", real_table=True)


@pytest.fixture
def start(sqlite, library):
    drill = with_scenario(library, "portable", scenario("foot A1, foot B1", "foot A12"))
    return lambda **wanted: Table(sqlite, drill, "drill", **{"real_table": True, "referee": True} | wanted)


def latest(table, side="red"):
    return entries.correctable(table.match, table.match.seats[side])[0][0].number


def shoot(table, values, *dice, unit="r1"):
    table.act("red", "fire", unit=unit, target="b1")
    return table.act("red", "measured", dice, values=values)


def test_a_corrected_measurement_keeps_the_die_that_was_rolled(table):
    assert "missed" in shoot(table, COVER, 4).text
    before = table.log()
    # Only the die for the hit is new.
    told = table.act("red", "correct", [1], entry=latest(table), values=OPEN)
    assert "corrected “Target” from In cover to In the open" in told.text
    assert [(roll["source"], roll["value"]) for roll in told.rolls] == [("kept", 4), ("drawn", 1)]
    assert table.unit("b1").sp == table.unit("b1").full_sp - 1
    assert table.log()[: len(before)] == before


def test_a_corrected_die_undoes_what_came_of_it_and_later_orders_stand(start):
    table = start(typed_dice=True)
    shoot(table, OPEN)
    table.act("red", "rolled", faces=[6])
    wrong = latest(table)
    table.act("blue", "rolled", faces=[1])
    table.act("red", "move", unit="r2")
    assert table.unit("b1").sp < table.unit("b1").full_sp
    told = table.act("red", "correct", entry=wrong, faces=[1])
    assert table.unit("b1").sp == table.unit("b1").full_sp
    assert table.game.progress.acted == ("r1", "r2")
    assert "1 later answer no longer fitted" in told.text


@pytest.mark.parametrize("typed", [False, True])
def test_the_dice_still_verify_after_corrections(start, typed):
    table = start(typed_dice=typed)
    shoot(table, COVER)
    if typed:
        table.act("red", "rolled", faces=[2])
    measured = entries.correctable(table.match, table.match.seats["red"])[-1][0].number
    table.act("red", "correct", entry=measured, values=OPEN)
    table.act("red", "concede")
    document = exports.export(table.resolver, table.caller("referee"))
    found = audit(exports.read(document)[1])
    assert not found.faults
    assert found.typed if typed else found.checked


@pytest.mark.parametrize("fields", [{"values": COVER}, {"values": {"cover": 3}}, {"values": []}, {"faces": [1]}])
def test_a_correction_that_changes_nothing_or_makes_no_sense_is_refused(table, fields):
    shoot(table, COVER, 1)
    with pytest.raises(Refusal):
        table.act("red", "correct", entry=latest(table), **fields)


def test_only_its_own_side_or_the_referee_corrects_an_entry(table):
    shoot(table, COVER, 1)
    for seat in ("blue", "spectator"):
        with pytest.raises(Refusal):
            table.act(seat, "correct", entry=latest(table), values=OPEN)
    assert "Referee corrected" in table.act("referee", "correct", entry=latest(table), values=OPEN).text


def test_a_record_closes_earlier_entries_to_correction(table):
    shoot(table, COVER, 1)
    entry = latest(table)
    table.act("blue", "declare", id="lose:b1")
    with pytest.raises(Refusal, match="rewind"):
        table.act("red", "correct", entry=entry, values=OPEN)


def test_the_last_answer_is_suggested_for_the_same_shot_and_no_other(table):
    def suggested():
        return entries.suggested(table.match, table.question("red"))[0].value

    shoot(table, COVER, 1)
    table.next_turn()
    table.restart()
    table.act("red", "fire", unit="r1", target="b1")
    assert suggested() is True
    assert "In cover" in table.act("red", "measured", [1]).text
    table.act("red", "fire", unit="r2", target="b1")
    assert suggested() is False


def test_a_player_records_a_loss_out_of_turn_and_can_take_it_back(table):
    full = table.unit("b1").sp
    assert "Blue declared that b1 took a loss" in table.act("blue", "declare", id="lose:b1").text
    assert (table.unit("b1").sp, table.waiting_for) == (full - 1, ["red"])
    table.act("blue", "take_back")
    assert table.unit("b1").sp == full


@pytest.mark.parametrize("declared", ["lose:b1", "regain:r1", None, ["lose:r1"]])
def test_only_what_is_on_offer_can_be_declared(table, declared):
    with pytest.raises(Refusal):
        table.act("red", "declare", id=declared)


def act_as(table, caller, seat, action):
    table.visit(caller)
    posted = play.Posted(table.match.version(table.match.seats[seat]), action)
    return play.act(table.resolver, table.caller(caller), posted)


def test_the_referee_acts_for_a_side_and_the_log_says_who_did(table):
    (entry,) = act_as(table, "referee", "red", {"type": "move", "unit": "r1"})["entries"]
    assert (entry["actor"], entry["side"]) == ("referee", "red")
    with pytest.raises((NotYours, Stale)):
        act_as(table, "blue", "red", {"type": "move", "unit": "r2"})


def test_none_of_it_is_open_on_the_map(start):
    table = start(real_table=False)
    with pytest.raises(NotYours):
        act_as(table, "referee", "red", {"type": "end_turn"})
    with pytest.raises(Refusal, match="real table"):
        table.act("red", "declare", id="lose:r1")


def test_the_computer_takes_no_seat_at_a_real_table(start):
    with pytest.raises(Refusal, match="cannot see"):
        start(computer=["blue"])
    table = start()
    with pytest.raises(Refusal, match="cannot see"):
        seating.set_autopilot(table.resolver, table.caller("red"), "all")
