"""Rules that raise, and rules that have changed since a game was stored."""

import dataclasses

import pytest

from app.engine import stored
from app.engine.errors import RuleFault
from app.library.catalogue import installed
from app.resolver import computer, exports, play
from app.resolver.door import Resolver
from tests.resolver.moves import advance, agree, assert_stored_whole, exported


@pytest.fixture
def break_step(monkeypatch):
    def fail(self, umpire):
        umpire.advance(turn=99)
        umpire.roll("royalists", "A doomed die")
        raise ZeroDivisionError

    return lambda name: monkeypatch.setattr(stored._BY_NAME[f"portable.{name}"], "run", fail)


@pytest.fixture
def upgrade(monkeypatch):
    """Restart a table's server with the system changed."""

    def upgrade(table, **fields):
        rules = installed()["portable"]
        system = dataclasses.replace(rules.system, **fields)
        monkeypatch.setitem(installed(), "portable", dataclasses.replace(rules, system=system))
        table.resolver = Resolver(table.resolver.database, table.resolver.library)

    return upgrade


@pytest.fixture(params=["give_orders", "sequence", "initiative"])
def stuck(request, start, break_step):
    """A game in which Parliament cannot end its turn."""
    table = start()
    advance(table)
    table.act("royalists", "end_turn")
    break_step(request.param)
    before = table.match
    with pytest.raises(RuleFault, match=request.param):
        table.act("parliament", "end_turn")
    assert table.match == before
    return table


def test_a_broken_rule_leaves_the_game_open_to_view_export_rewind_and_end(stuck):
    assert stuck.visit("parliament").seat.owes_move
    agree(stuck, "export")
    assert exported(stuck, "parliament")["game"]["progress"]["turn"] == 1
    agree(stuck, "rewind", entry=2)
    assert stuck.unit("wilmot").at == "C2"
    agree(stuck, "end_game")
    assert stuck.game.result
    assert_stored_whole(stuck)


def test_a_broken_rule_does_not_stop_a_concession(stuck):
    assert "PW-EX-4" in stuck.act("parliament", "concede").rules
    assert stuck.game.result.winner == "royalists"


def test_cancelling_gets_past_a_broken_phase_and_logs_its_dice(start, break_step):
    table = start()
    table.act("royalists", "end_turn")
    break_step("initiative")
    agree(table, "cancel_step")
    assert "“initiative” could not be resolved and was cancelled" in table.log().text
    assert (table.game.progress.turn, len(table.log().rolls)) == (2, 1)
    assert table.waiting_for


def test_a_fault_under_the_computer_keeps_the_persons_action_and_is_reported_once(start, break_step):
    table = start(computer=["parliament"])
    break_step("initiative")
    table.act("royalists", "end_turn")
    play.say(table.resolver, table.caller("royalists"), "Hello?")
    assert table.waiting_for == ["parliament"]
    assert table.log().text.count("The computer could not move") == 1
    table.referee("cancel_step", by="royalists")
    assert (table.game.progress.turn, table.waiting_for) == (2, ["royalists"])
    assert_stored_whole(table)


def test_a_fault_in_the_computer_itself_is_a_rule_fault(start, upgrade):
    table = start(referee=True)
    upgrade(table, advise=lambda view, question: 1 / 0)
    with pytest.raises(RuleFault):
        computer.hint(table.match, table.match.seats["royalists"])
    with pytest.raises(RuleFault):
        table.referee("answer_for", side="royalists")
    assert "answer once" not in table.log().text


def rename_the_orders_question(monkeypatch):
    orders = stored._BY_NAME["portable.orders"]
    monkeypatch.delitem(stored._BY_NAME, "portable.orders")
    monkeypatch.setitem(stored._BY_NAME, "portable.new_orders", orders)
    monkeypatch.setattr(orders, "stored_as", "portable.new_orders")


def test_a_new_revision_rebuilds_the_open_questions_once(start, upgrade, monkeypatch):
    table = start()
    advance(table)
    version = table.match.seats["royalists"].version
    rename_the_orders_question(monkeypatch)
    upgrade(table, revision=table.match.system.revision + 1)
    assert table.question("royalists") is None
    seat = table.visit("royalists").seat
    assert table.question("royalists").stored_as == "portable.new_orders"
    assert seat.version > version and not play.can_take_back(table.match, seat)
    assert table.log().text.count("The rules were updated") == 1


def test_a_rewind_to_before_an_upgrade_rebuilds_the_questions_too(start, upgrade, monkeypatch):
    table = start(referee=True)
    advance(table)
    rename_the_orders_question(monkeypatch)
    upgrade(table, revision=table.match.system.revision + 1)
    table.referee("rewind", entry=2)
    assert table.question("royalists").stored_as == "portable.new_orders"
    assert "moved from C2" in advance(table).text


def test_an_export_from_older_rules_is_brought_up_to_date(start, upgrade, monkeypatch):
    table = start(referee=True)
    raw = exports.export(table.resolver, table.caller("referee"))
    rename_the_orders_question(monkeypatch)
    upgrade(table, revision=table.match.system.revision + 1)
    [asked] = exports.import_game(table.resolver, raw).match.game.flow.asked
    assert asked.question.name == "portable.new_orders"


def test_an_upgrade_that_cannot_ask_anything_leaves_the_game_open(start, upgrade, monkeypatch):
    table = start(referee=True)
    units = table.game.units
    with monkeypatch.context() as broken:
        for name in ("give_orders", "sequence"):
            broken.setattr(stored._BY_NAME[f"portable.{name}"], "run", lambda *_: 1 / 0)
        upgrade(table, revision=table.match.system.revision + 1)
        assert "A fault in the rules stopped play" in table.log().text
        assert table.game.units == units
        raw = exports.export(table.resolver, table.caller("referee"))
    assert exports.import_game(table.resolver, raw).match.game.flow.asked[0].question
    table.referee("cancel_step")
    assert table.question("parliament")
