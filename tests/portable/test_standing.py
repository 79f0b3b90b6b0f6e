import json

import pytest

from app.engine.errors import Refusal
from app.engine.questions import as_json
from app.resolver import creation, exports, standing
from app.resolver.door import Resolver
from app.resolver.seating import Browser

ASK, COMPUTER = {"answer": "ask"}, {"answer": "computer"}
END = {"type": "end_turn"}


def move(unit, to):
    return {"type": "move", "unit": unit, "to": to}


@pytest.mark.parametrize(
    ("wanted", "asked"),
    [
        ({"mine": ["royalists"]}, False),
        ({"mine": ["royalists", "parliament"]}, True),
        ({"computer": ["parliament"]}, True),
        ({"ask_me": True}, True),
        ({"computer": ["parliament"], "ask_me": False}, False),
    ],
)
def test_seats_start_on_ask_me_where_nobody_is_kept_waiting(sqlite, library, wanted, asked):
    new_game = creation.NewGame(scenario="powick-bridge", **wanted)
    match = creation.create(Resolver(sqlite, library), new_game, Browser("c" * 43)).match
    answers = {match.seats["royalists"].standing.order(topic).answer for topic in match.system.doctrine.all_topics}
    assert answers == {"ask" if asked else "never"}


def test_pw_ts_6_a_units_order_overrides_the_sides(battle):
    table = battle("shot D3, shot H3", "pike D5, pike H5")
    table.stand("blue", units={"retreat": {"b2": ASK}})
    assert "PW-TS-6" in table.fire("r1", "b1", [6, 6]).rules
    assert (table.unit("b1").at, table.waiting_for) == ("D6", ["red"])
    table.fire("r2", "b2", [6, 6])
    assert table.waiting_for == ["blue"]


def test_the_computer_can_be_left_to_pick_a_retreat(battle):
    table = battle("shot D3", "saker D9, pike D5").hold_fire()
    table.fire("r1", "b2", [6, 6])
    advised = as_json(table.match.system.advise(table.game, table.question("blue")))["choice"]
    table.stand("blue", side={"retreat": COMPUTER})
    assert table.state("b2") == (("D5", 3) if advised == "stand" else (advised, 4))
    assert table.waiting_for == ["red"]


def test_a_player_is_asked_in_their_own_go_unless_it_runs_from_the_queue(battle):
    table = battle("pike D4, pike H4", "pike D5, pike H5")
    table.stand("red")
    table.stand("blue")
    table.attack("r1", "b1", [6, 1, 6])
    assert table.question("red").topic == "advance"
    table.choose("red", "stay")
    table.queue("blue", {"type": "attack", "unit": "b2", "target": "r2"})
    table.end("red", [6, 1, 6])
    assert (table.unit("r2").at, table.unit("b2").at, table.question("blue").task) == ("H3", "H5", "give orders")


@pytest.mark.parametrize(
    ("orders", "words"),
    [
        ({"side": {"tea": ASK}}, "Use retreat, advance"),
        ({"side": {"retreat": {"answer": "when"}}}, "Choose ask, never or computer"),
        ({"side": {"retreat": ASK | {"within": 3}}}, "Leave them out"),
        ({"side": {"retreat": {"answer": "maybe"}}}, "cannot be 'maybe'. Choose ask, never or computer"),
        ({"units": {"retreat": {"r1": ASK}}}, "You have no unit 'r1'"),
        ({"units": {"commander": {"b1": ASK}}}, "for the whole side"),
    ],
)
def test_bad_standing_orders_are_refused(battle, orders, words):
    with pytest.raises(Refusal, match=words):
        battle("pike D4", "pike D10").stand("blue", **orders)


def test_a_whole_half_turn_is_queued_from_the_offers(battle):
    table = battle("pike D2", "shot D9")
    table.queue("blue", move("b1", "D8"))
    visit = table.visit("blue")
    offered = dict(standing.menu(visit.match, visit.seat, "b1").orders)
    assert not any("move to" in label for label in offered)
    table.queue("blue", as_json(offered["b1: turn to face E"]), END)
    table.end("red", [6, 1])
    assert (table.unit("b1").at, table.unit("b1").facing) == ("D8", "E")
    assert (table.game.progress.turn, table.waiting_for) == (2, ["red"])


def test_an_illegal_order_is_not_queued_and_nor_are_those_sent_with_it(battle):
    table = battle("pike D2", "pike D9")
    with pytest.raises(Refusal, match="has made its move"):
        table.queue("blue", move("b1", "D8"), move("b1", "D7"))
    with pytest.raises(Refusal, match="It is your go"):
        table.queue("red", END)
    with pytest.raises(Refusal, match="at most 40"):
        table.queue("blue", *[END] * 41)
    assert [seat.queue for seat in table.match.players] == [(), ()]


def test_the_queue_runs_up_to_the_order_whose_unit_has_changed(battle):
    table = battle("shot H3", "pike D9, pike H5")
    table.queue("blue", move("b1", "D8"), move("b2", "G5"), END)
    table.fire("r1", "b2", [6, 1])
    table.end("red")
    assert (table.unit("b1").at, table.unit("b2").at, table.waiting_for) == ("D8", "H5", ["blue"])
    assert table.log("blue")[-1]["text"].endswith("lapsed. The strength of b2: 4 SP before, 3 SP now.")
    assert "queue" not in table.log("red").text + table.log().text


def test_a_queued_order_that_has_become_illegal_lapses_with_its_rule(battle):
    table = battle("pike D7", "shot D9")
    table.queue("blue", {"type": "fire", "unit": "b1", "target": "r1"})
    table.move("r1", "D6")
    table.end("red")
    last = table.log("blue")[-1]
    assert "“b1: fire at r1” lapsed" in last["text"] and "at range 3" in last["text"] and last["rules"]


def test_orders_change_nothing_that_the_enemy_can_see(battle):
    table = battle("pike D2", "pike D9")
    table.visit("blue")
    table.move("r1", "D3")
    stamp = table.match.stamp(table.visit("red").seat)
    table.stand("blue")
    table.queue("blue", END)
    assert table.match.stamp(table.visit("red").seat) == stamp
    table.act("red", "take_back")
    assert (table.unit("r1").at, len(table.match.seats["blue"].queue)) == ("D2", 1)


def test_a_rewind_keeps_standing_orders_and_stops_the_queue(battle):
    table = battle("pike D2, pike H2", "pike D9")
    entry = table.move("r1", "D3")[-1]["id"]
    table.move("r2", "H3")
    table.stand("blue", side={"retreat": COMPUTER})
    table.queue("blue", END)
    table.referee("rewind", entry=entry)
    blue = table.match.seats["blue"]
    assert (table.unit("r2").at, blue.standing.side["retreat"].answer, blue.queue) == ("H2", "computer", ())
    assert "lapsed. Play went back" in table.log("blue").text


def test_export_and_import_keep_both_and_vet_the_standing_orders(battle):
    table = battle("pike D2", "pike D9")
    table.stand("blue", units={"retreat": {"b1": COMPUTER}})
    table.queue("blue", move("b1", "D8"))
    raw = exports.export(table.resolver, table.caller("referee"))
    old, new = table.match.seats["blue"], exports.import_game(table.resolver, raw).match.seats["blue"]
    assert (new.standing, new.queue, len(new.queue)) == (old.standing, old.queue, 1)
    document = json.loads(raw)
    document["seats"][1]["standing"] = {"side": {"tea": ASK}}
    with pytest.raises(Refusal, match="no standing order called 'tea'"):
        exports.import_game(table.resolver, json.dumps(document).encode())
