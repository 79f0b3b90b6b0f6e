import copy
import json
from contextlib import suppress
from random import Random

import pytest

from app.api import views
from app.engine.errors import Refusal, RuleFault
from app.resolver import computer, exports, reading
from app.resolver.errors import NotYours
from tests.resolver.moves import LABELLING, advance, agree, assert_stored_whole, exported, play_until_dice


def imported(table, document):
    started = exports.import_game(table.resolver, json.dumps(document).encode())
    twin = copy.copy(table)
    twin.id, twin.tokens = started.match.id, started.tokens
    return twin


def count_games(table):
    with table.resolver.database.reading() as connection:
        return connection.exec_driver_sql("SELECT count(*) FROM games").scalar()


def test_the_referees_export_is_announced_and_withholds_the_seed(start):
    table = start(referee=True)
    [seed], raw = table.match.ledger.seeds, json.dumps(exported(table))
    assert seed.hash in raw and seed.secret not in raw
    exported(table)
    assert table.log().text.count("The referee exported the game") == 1
    with pytest.raises(NotYours):
        exported(table, "royalists")


def test_an_agreed_export_is_for_the_players_until_play_goes_on(start):
    table = start()
    agree(table, "export")
    assert exported(table, "parliament")["dice"][0]["seed"] is None
    with pytest.raises(NotYours):
        exported(table, "spectator")
    advance(table)
    with pytest.raises(NotYours):
        exported(table, "parliament")


def test_a_finished_game_loses_nothing_on_a_round_trip(start):
    table = start(referee=True, options={"activation": "die"})
    table.referee("place_marker", label="Ambush “é”", at="A2", seen_by="royalists")
    play_until_dice(table, 8)
    table.act("royalists", "concede")
    first = exported(table)
    twin = imported(table, first)
    second = exported(twin)
    assert "imported from a file" in second["log"].pop()["text"]
    assert second == first
    assert_stored_whole(twin)


def test_a_game_in_mid_question_plays_on_with_a_new_seed(start):
    table = start(referee=True, **LABELLING)
    table.choose("royalists", "trotter")
    twin = imported(table, exported(table))
    assert twin.game == table.game
    old, new = twin.match.ledger.seeds
    assert (old.hash, old.secret) == (table.match.ledger.seeds[0].hash, None)
    assert new.hash != old.hash and new.hash in twin.log().text
    assert ["You chose" in twin.log(seat).text for seat in ("royalists", "parliament")] == [True, False]
    for side in ["royalists"] * 2 + ["parliament"] * 3:
        twin.choose(side, "galloper")
    assert [marker.kind for marker in twin.game.markers.values()].count("trotter") == 1


def test_the_computer_keeps_its_seat(start):
    table = start(referee=True, computer=["parliament"])
    assert [seat.is_computer for seat in imported(table, exported(table)).match.players] == [False, True]


def in_every_flow(change):
    """Tampers with the game and its log alike, so that the two still agree."""

    def tamper(document):
        for holder in (document["game"], *(entry.get("changes", {}) for entry in document["log"])):
            if "flow" in holder:
                change(holder["flow"])

    return tamper


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (lambda document: document.pop("log"), "not a game exported"),
        (lambda document: document.update(version=99), "newer Sandtable"),
        (lambda document: document.update(system="chess"), "rules that this site lacks"),
        (lambda document: document.update(dice=[]), "hash of its dice"),
        (lambda document: document.update(log=[]), "a log of 1 to"),
        (lambda document: document["game"]["units"]["digby"].update(sp=1), "does not lead to the game"),
        (lambda document: document["game"]["units"]["digby"].update(at="Z9"), "not on a board"),
        (lambda document: document["log"][1]["changes"]["units"]["digby"].update(type="tank"), "unknown type"),
        (lambda document: document["log"][0].update(text="a\0b"), "null character"),
        (lambda document: document["log"][0].update(text="\ud800"), "not a game exported"),
        (lambda document: document["log"][0].update(seen_by="scots"), "not in the game"),
        (lambda document: document["seats"].pop(), "not in the game"),
        (lambda document: document["log"][0].update(marks=[{"kind": "spot", "places": ["Z9"]}]), "not on the table"),
        (lambda document: document["log"][0].update(rolls=[{"label": "", "sides": 6, "value": 7}]), "does not have"),
        (lambda document: document["seats"][0].update(holder="A" * 500), "at most"),
        (in_every_flow(lambda flow: flow.update(asked=[])), "neither finished nor waiting"),
        (in_every_flow(lambda flow: flow.update(stack=[])), "no step asked"),
        (in_every_flow(lambda flow: flow["asked"][0]["question"].update(name="engine.pick")), "do not ask"),
        (in_every_flow(lambda flow: flow["asked"][0].update(key="other")), "do not ask"),
        (in_every_flow(lambda flow: flow["stack"][-1]["step"].update(name="portable.gone")), "do not ask"),
        (in_every_flow(lambda flow: flow["stack"][-1].update(answers={"deep": nested(200)})), "nested"),
    ],
)
def test_a_damaged_export_is_refused_and_stores_nothing(start, tamper, words):
    table = start(referee=True)
    document, games = exported(table), count_games(table)
    tamper(document)
    with pytest.raises(Refusal, match=words):
        imported(table, document)
    assert count_games(table) == games


def leaves(node, path=()):
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield (*path, key)
            yield from leaves(node[key], (*path, key))


def damaged(document, rng):
    document = copy.deepcopy(document)
    part = rng.choice([document["log"], document["log"], document["game"]["setup"], document["dice"]])
    *path, last = rng.choice(list(leaves(part)))
    for key in path:
        part = part[key]
    like = {str: ["", "x", "A1", "royalists", "referee"], int: [0, 1, -1, 12, 2**70], bool: [True, False]}
    if rng.random() < 0.3:
        del part[last]
    else:
        part[last] = rng.choice(like.get(type(part[last]), [None, [], {}]))
    return document


def read_everything(table, rng):
    for seat in table.tokens:
        visit = table.visit(seat)
        assert views.seat_view(visit).log_length == len(table.log(seat))
        assert (computer.hint(visit.match, visit.seat) is not None) == visit.seat.owes_move
    assert reading.replay(table.resolver, visit, rng.randint(1, visit.match.ledger.length))
    assert exported(table)["log"]


def test_an_import_that_is_accepted_can_be_read_and_rewound(start):
    table, rng, accepted = start(referee=True), Random(5), 0
    play_until_dice(table, 4)
    document = exported(table)
    for _ in range(80):
        try:
            twin = imported(table, damaged(document, rng))
        except Refusal:
            continue
        accepted += 1
        read_everything(twin, rng)
        with suppress(Refusal, RuleFault):
            twin.referee("rewind", entry=rng.randint(1, len(document["log"])))
        read_everything(twin, rng)
    assert 10 < accepted < 70
