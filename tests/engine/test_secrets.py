import pytest
from msgspec.structs import replace

from app.engine.questions import Pick
from app.engine.state import PUBLIC, REFEREE, Marker
from app.engine.views import view
from tests.support.toy import BLUE, RED, March, Plot, Scout, Toy, pick

MOLE = Scout(id="mole", name="Mole", side="blue", seen_by="blue")
MARKERS = (
    Marker(id="dug-in", kind="note", label="Dug in", unit="mole"),
    Marker(id="flag", kind="note", label="Flag", at="1"),
    Marker(id="mine", kind="note", label="Mine", at="2", seen_by=REFEREE),
)


@pytest.mark.parametrize("order", [("red", "blue"), ("blue", "red")])
def test_sealed_answers_come_in_any_order_and_open_together(order):
    toy, answers = Toy(Plot()), {"red": "owl", "blue": "fox"}
    assert toy.waiting == [("red", "plot"), ("blue", "plot")]
    assert [toy.choose(side, answers[side]).final for side in order] == [False, True]
    assert toy.texts()[-1] == "owl and fox"


@pytest.mark.parametrize("viewer", ["blue", PUBLIC])
def test_a_sealed_answer_shows_neither_in_the_log_nor_in_a_replay(viewer, monkeypatch):
    # One answer has a reminder and the other has none.
    monkeypatch.setattr(Pick, "describe", lambda self, view, action: "At Owl." * (action.choice == "owl"))
    first, second = Toy(Plot()), Toy(Plot())
    first.choose("red", "owl")
    second.choose("red", "nobody")
    assert first.seen_by(viewer) == second.seen_by(viewer)
    assert first.texts("red")[-1] == "At Owl."


def test_a_step_that_logs_only_in_secret_looks_like_one_that_logs_nothing(improvise):
    def script(umpire):
        if umpire.ask(pick("red", "whisper", "yes", "no")).choice == "yes":
            umpire.log("Psst.", seen_by="red")

    first, second = improvise(script), improvise(script)
    first.choose("red", "yes")
    second.choose("red", "no")
    assert first.seen_by("blue") == second.seen_by("blue")


def test_a_view_holds_only_the_viewers_question_and_none_of_the_stack():
    flow = view(Toy(Plot()).game, "red").flow
    assert flow.stack == ()
    assert [(asked.side, bool(asked.question), bool(asked.key)) for asked in flow.asked] == [
        ("red", True, True),
        ("blue", False, False),
    ]


@pytest.mark.parametrize(
    ("viewer", "seen"),
    [
        (PUBLIC, "fox owl flag"),
        ("red", "fox owl flag"),
        ("blue", "fox mole owl dug-in flag"),
        (REFEREE, "fox mole owl dug-in flag mine"),
    ],
)
def test_hidden_units_and_markers_stay_out_of_views(viewer, seen):
    game = view(Toy(units=(RED, BLUE, MOLE), markers=MARKERS).game, viewer)
    assert [*game.units, *game.markers] == seen.split()


def test_a_step_sees_only_the_open_table_and_its_changes_keep_the_secrets(improvise):
    def script(umpire):
        umpire.put(replace(RED, at=1))
        umpire.log(" ".join([*umpire.game.units, *umpire.game.markers]))

    toy = improvise(script, units=(RED, BLUE, MOLE), markers=MARKERS)
    assert "fox owl flag" in toy.texts()
    assert (toy.game.units["mole"], len(toy.game.markers)) == (MOLE, 3)


@pytest.mark.parametrize("units", [(RED, BLUE), (RED, BLUE, MOLE)])
def test_peeking_makes_an_action_final_whether_or_not_it_finds_anything(improvise, units):
    def script(umpire):
        umpire.ask(pick("red", "search", "here", "there"))
        umpire.log(f"{len(umpire.peek().units)} units.")

    toy = improvise(script, units=units)
    assert toy.choose("red", "here").final
    assert toy.texts()[-1] == f"{len(units)} units."


def test_a_move_with_no_die_and_no_peek_is_not_final():
    assert not Toy(March(), units=(RED, BLUE, MOLE)).choose("red", "on").final
