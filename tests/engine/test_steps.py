import pytest
from msgspec.structs import replace

from app.engine.errors import Refusal, RuleFault
from app.engine.questions import Pick
from app.engine.state import Result
from tests.support.toy import RED, Improvised, March, Plot, Toy, pick


def fault_of(improvise, script):
    with pytest.raises(RuleFault) as raised:
        improvise(script)
    assert raised.value.step == "toy.improvised"
    return str(raised.value.__cause__)


@pytest.mark.parametrize("first", [lambda umpire: umpire.roll("red", "Die"), lambda umpire: umpire.put(RED)])
def test_asking_after_a_roll_or_a_change_is_an_error(improvise, first):
    def script(umpire):
        first(umpire)
        umpire.ask(pick("red", "late", "a", "b"))

    assert "asks its choices before" in fault_of(improvise, script)


def test_an_unlogged_die_is_an_error(improvise):
    assert "log every die" in fault_of(improvise, lambda umpire: umpire.roll("red", "Die"))


def test_steps_that_never_end_are_a_fault(improvise):
    with pytest.raises(RuleFault):
        improvise(lambda umpire: umpire.then(Improvised()))


def test_a_refusal_after_a_legal_answer_is_a_fault_and_tells_the_player_nothing(improvise):
    def script(umpire):
        umpire.ask(pick("red", "try", "a", "b"))
        raise Refusal(f"You would have rolled {umpire.roll('red', 'Die')}.")

    with pytest.raises(RuleFault):
        improvise(script).choose("red", "a")


def test_an_error_in_the_reminder_of_an_answer_is_a_fault(monkeypatch):
    toy = Toy(Plot())
    monkeypatch.setattr(Pick, "describe", lambda *_: 1 / 0)
    with pytest.raises(RuleFault):
        toy.choose("red", "owl")


@pytest.mark.parametrize(
    ("side", "action", "words"),
    [
        ("red", {"type": "choose", "choice": "backwards"}, "Choose on or slowly"),
        ("red", {"type": "measured"}, "does not answer"),
        ("red", {"choice": "on"}, "object with a type"),
        ("blue", {"type": "choose", "choice": "on"}, "Nothing is asked"),
    ],
)
def test_a_bad_answer_is_refused_with_what_would_do(side, action, words):
    with pytest.raises(Refusal, match=words):
        Toy(March()).run(lambda run: run.answer(side, action))


def test_a_question_with_one_answer_is_answered_for_the_player(improvise):
    toy = improvise(lambda umpire: umpire.log(umpire.ask(pick("blue", "forced", "only")).choice))
    assert "only" in toy.texts()
    assert toy.waiting == [("red", "rest")]


def test_a_step_resumes_from_json_with_its_earlier_answers(improvise):
    def script(umpire):
        first = umpire.ask(pick("red", "first", "a", "b")).choice
        umpire.log(first + umpire.ask(pick("blue", "second", "c", "d")).choice)

    toy = improvise(script)
    toy.choose("red", "b")
    assert toy.waiting == [("blue", "second")]
    toy.choose("blue", "c")
    assert toy.texts()[-1] == "bc"


def test_an_answer_to_a_question_that_is_no_longer_asked_is_not_kept(improvise):
    topics = ["old"]
    toy = improvise(lambda umpire: umpire.ask(pick("red", topics[0], "a", "b")))
    topics[0] = "new"
    toy.choose("red", "unchecked")
    assert toy.waiting == [("red", "new")]
    assert toy.game.flow.stack[-1].answers == {}


@pytest.mark.parametrize(("reaction", "stops_at"), [("fire", 2), ("hold", 3)])
def test_the_enemy_reacts_in_the_middle_of_a_move(reaction, stops_at):
    toy = Toy(March())
    toy.choose("red", "on")
    assert (toy.game.units["fox"].at, toy.waiting) == (2, [("blue", "react")])
    toy.choose("blue", reaction)
    assert (toy.game.units["fox"].at, toy.waiting) == (stops_at, [("red", "rest")])


def test_each_entry_records_its_own_changes():
    toy = Toy(March())
    entries = toy.choose("red", "on").entries
    assert [entry.changes.units["fox"].at for entry in entries] == [1, 2]
    assert [entry.opens for entry in entries] == [True, False]


def test_an_answer_that_changes_nothing_is_still_logged(improvise):
    def script(umpire):
        umpire.ask(pick("red", "dither", "a", "b"))
        umpire.then(Improvised())

    assert [entry.text for entry in improvise(script).choose("red", "a").entries] == ["Play went on."]


def test_a_result_drops_the_steps_that_were_waiting(improvise):
    def script(umpire):
        umpire.then(March())
        umpire.finish(Result("red", "Red won."))

    game = improvise(script).game
    assert (game.result.winner, game.flow.stack, game.flow.asked) == ("red", (), ())


def test_what_is_derived_from_a_game_is_not_carried_into_the_next():
    def count(game):
        return len(game.units)

    game = Toy().game
    assert (game.derived(count), replace(game, units={}).derived(count)) == (2, 0)
