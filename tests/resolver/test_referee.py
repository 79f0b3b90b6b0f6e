from random import Random

import pytest

from app.engine.errors import Refusal
from app.engine.state import Result
from app.resolver import play, refereeing, seating
from app.resolver.errors import NotYours, Stale
from tests.resolver.moves import (
    LABELLING,
    advance,
    agree,
    assert_stored_whole,
    play_until_dice,
    random_action,
    vote,
)
from tests.support.table import Table

TG = "trotters-gallopers"
# Each act's fields, words of its announcement, and what it leaves true. All follow one Royalist move.
ACTS = {
    "edit_unit": (
        {"unit": "digby", "values": {"sp": "1", "at": "G3"}},
        "edit Digby: position from F2 to G3 and strength from",
        lambda match: (match.game.units["digby"].at, match.game.units["digby"].sp) == ("G3", 1),
    ),
    "place_marker": (
        {"label": "Smoke", "at": "A2"},
        "place the marker “Smoke” on A2",
        lambda match: any((each.label, each.at) == ("Smoke", "A2") for each in match.game.markers.values()),
    ),
    "remove_marker": (
        {"marker": f"{TG}:digby"},
        "remove the marker “Galloper” on Digby",
        lambda match: f"{TG}:digby" not in match.game.markers,
    ),
    "toggle_module": (
        {"module": TG, "on": False},
        "switch Trotters and gallopers off",
        lambda match: not match.game.modules and not match.game.markers,
    ),
    "cancel_step": (
        {},
        "cancel the step that is waiting for Royalists to give orders",
        lambda match: match.seats["parliament"].owes_move,
    ),
    "end_game": (
        {"winner": "parliament"},
        "as a win for",
        lambda match: match.game.result and match.game.result.winner == "parliament",
    ),
    "rewind": ({"entry": 2}, "rewind to turn 1", lambda match: match.game.units["wilmot"].at == "C2"),
    "answer_for": ({"side": "royalists"}, "answer once for", lambda match: match.seats["royalists"].version >= 3),
    "export": ({}, "let the players export", lambda match: match.ledger.export == "agreed"),
}


@pytest.mark.parametrize("kind", ACTS)
def test_the_referee_acts_alone_and_in_public(start, kind):
    table, (fields, words, done) = start(referee=True), ACTS[kind]
    advance(table)
    for seat in ("royalists", "spectator"):
        with pytest.raises(NotYours):
            table.referee(kind, by=seat, **fields)
    assert not done(table.match)
    assert table.referee(kind, reason="As agreed", **fields) is None
    assert done(table.match)
    [entry] = [entry for entry in table.log() if entry["kind"] == "referee"]
    assert entry["text"].startswith("The referee decided to") and words in entry["text"]
    assert "As agreed" in entry["text"] and entry["actor"] == "referee"
    assert_stored_whole(table)


@pytest.mark.parametrize("kind", ACTS)
def test_without_a_referee_all_the_players_can_agree_to_any_act(start, kind):
    table, (fields, words, done) = start(), ACTS[kind]
    advance(table)
    before = table.game
    assert words in table.referee(kind, by="parliament", **fields).text
    assert vote(table, "parliament").approved == ("parliament",)
    with pytest.raises(NotYours):
        vote(table, "spectator")
    assert table.game == before and not done(table.match)
    assert vote(table, "royalists") is None
    assert done(table.match)
    proposed, _, announced = [entry["text"] for entry in table.log() if entry["kind"] == "referee"]
    assert words in proposed and words in announced and announced.startswith("The players agreed to")
    assert_stored_whole(table)


@pytest.mark.parametrize(
    ("kind", "fields", "words"),
    [
        ("edit_unit", {"unit": "nobody", "values": {}}, "no unit"),
        ("edit_unit", {"unit": "digby", "values": {}}, "as it is"),
        ("edit_unit", {"unit": "digby", "values": {"sp": "99"}}, "cannot be '99'"),
        ("edit_unit", {"unit": "digby", "values": {"at": "C2"}}, "cannot share"),
        ("place_marker", {"label": "Smoke"}, "either on a unit or on a place"),
        ("place_marker", {"label": "Smoke", "at": "Z9"}, "not a place"),
        ("place_marker", {"at": "A2"}, "cannot be empty"),
        ("place_marker", {"kind": "trotter", "unit": "digby", "label": "\ud800"}, "control characters"),
        ("place_marker", {"kind": "lancer", "unit": "digby"}, "note, trotter or galloper"),
        ("place_marker", {"label": "Smoke", "at": "A2", "seen_by": "scots"}, "no side"),
        ("remove_marker", {"marker": "nothing"}, "no marker"),
        ("toggle_module", {"module": TG, "on": True}, "already on"),
        ("toggle_module", {"module": "horses", "on": False}, "no module"),
        ("end_game", {"winner": "scots"}, "no side"),
        ("rewind", {"entry": 1}, "before the armies"),
        ("rewind", {"entry": 2}, "already stands"),
        ("rewind", {"entry": 10**30}, "no entry"),
        ("answer_for", {"side": "parliament"}, "Nothing is asked"),
    ],
)
def test_an_act_that_makes_no_sense_is_refused(start, kind, fields, words):
    table = start(referee=True)
    before = table.match
    with pytest.raises(Refusal, match=words):
        refereeing.request(
            table.resolver, table.caller("referee"), refereeing.ACTS.validate_python({"type": kind} | fields)
        )
    assert table.match == before


def test_an_unclaimed_referee_is_absent_until_they_arrive(sqlite, library):
    table = Table(sqlite, library, "powick-bridge", referee=True)
    agree(table, "place_marker", label="Smoke", at="A2")
    table.referee("cancel_step", by="royalists")
    table.visit("referee")
    with pytest.raises(NotYours, match="has a referee"):
        vote(table, "parliament")


def test_players_can_agree_a_draw_with_a_referee_present(start):
    table = start(referee=True)
    agree(table, "end_game")
    assert table.game.result == Result(None, "The battle was drawn, by decision.")


def test_players_cannot_place_a_hidden_marker(start):
    with pytest.raises(Refusal, match="Only a referee"):
        start().referee("place_marker", by="royalists", label="Mine", at="A2", seen_by="royalists")


def test_the_computer_agrees_at_once(start):
    table = start(computer=["parliament"])
    assert table.referee("end_game", by="royalists") is None
    assert table.game.result


def test_a_person_on_autopilot_keeps_their_vote(start):
    table = start()
    seating.set_autopilot(table.resolver, table.caller("parliament"), "all")
    assert table.referee("end_game", by="royalists", winner="royalists").approved == ("royalists",)
    assert not table.game.result


@pytest.mark.parametrize(("seat", "verb"), [("royalists", "withdrew"), ("parliament", "declined")])
def test_one_no_closes_a_proposal(start, seat, verb):
    table = start()
    number = table.referee("end_game", by="royalists").number
    with pytest.raises(Refusal, match="First settle"):
        table.referee("export", by="parliament")
    assert vote(table, seat, approve=False) is None
    assert verb in table.log()[-1]["text"]
    assert table.referee("end_game", by="royalists").number != number
    with pytest.raises(Stale):
        refereeing.vote(table.resolver, table.caller("parliament"), number, True)


def test_a_proposal_lapses_when_a_player_who_has_not_agreed_plays_on(start):
    table = start()
    table.referee("end_game", by="royalists")
    table.act("royalists", "end_turn")
    play.say(table.resolver, table.caller("parliament"), "Let me think.")
    assert table.match.ledger.proposal
    assert "lapsed" in table.act("parliament", "move", unit="wingate", to="F5").text
    assert table.match.ledger.proposal is None


@pytest.mark.parametrize(
    ("kind", "fields"), [("edit_unit", {"unit": "wilmot", "values": {"at": "A4"}}), ("cancel_step", {})]
)
def test_a_proposal_whose_meaning_has_changed_cannot_be_agreed(start, kind, fields):
    table = start()
    table.referee(kind, by="royalists", **fields)
    advance(table)
    table.act("royalists", "end_turn")
    with pytest.raises(Refusal, match="table has changed"):
        vote(table, "parliament")


def test_switching_a_module_on_runs_its_set_up_and_then_play_resumes(start):
    table = start(referee=True, modules={})
    advance(table)
    waiting = table.game.flow
    table.referee("toggle_module", module=TG, on=True, options={"labels": "players"})
    for side in ["parliament", "royalists"] * 3:
        table.choose(side, "trotter")
    assert (len(table.game.markers), table.game.flow) == (6, waiting)


def test_switching_a_module_off_cancels_its_waiting_step(start):
    table = start(referee=True, **LABELLING)
    table.referee("toggle_module", module=TG, on=False)
    assert "cancelled with its module" in table.log().text
    assert table.log().text.count("Royalists no longer have to label their horse") == 1
    assert table.waiting_for == ["royalists"]


def test_removing_one_of_several_questions_does_not_announce_the_task_done(start):
    table = start(referee=True, **LABELLING)
    table.referee("edit_unit", unit="digby", values={"at": "off"})
    assert len(table.game.flow.asked) == 5
    assert "no longer" not in table.log().text


def test_a_rewind_never_turns_the_dice_back(start):
    table = start(referee=True)
    first = table.game
    for total in (4, 8):
        play_until_dice(table, 4)
        table.referee("rewind", entry=2)
        assert table.game == first
        counters = [roll["counter"] for roll in table.log().rolls]
        assert counters == list(range(len(counters))) and len(counters) >= total


def test_reopening_a_finished_game_starts_a_new_seed(start):
    table = start(referee=True)
    play_until_dice(table, 2)
    table.act("royalists", "concede")
    [old] = table.match.ledger.seeds
    with pytest.raises(Refusal, match="battle is over"):
        table.referee("cancel_step")
    table.referee("rewind", entry=2)
    play_until_dice(table, 2)
    kept, new = table.match.ledger.seeds
    assert kept == old and new.hash != old.hash and new.hash in table.log().text
    assert table.log().rolls[-1]["seed"] == 1


@pytest.mark.parametrize("scenario", ["powick-bridge", "the-crossing"])
def test_random_acts_in_random_play_never_break_a_game(start, scenario):
    table, rng, done = start(scenario, referee=True), Random(3), set()
    for _ in range(100):
        if not table.game.result:
            random_action(table, rng)
        unit = table.unit(rng.choice(list(table.game.units)))
        field = rng.choice(table.match.system.unit_fields(table.game, unit))
        kind, fields = rng.choice(
            [("edit_unit", {"unit": unit.id, "values": {field.id: rng.choice(field.choices).id}})] * 9
            + [("toggle_module", {"module": TG, "on": not table.game.modules}), ("cancel_step", {})]
            + [("rewind", {"entry": rng.randint(2, table.match.ledger.length)})]
        )
        try:
            table.referee(kind, **fields)
            done.add(kind)
        except Refusal:
            continue
    assert len(done) == 4 and "could not be resolved" not in table.log().text
    assert_stored_whole(table)
