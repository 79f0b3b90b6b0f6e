import pytest
from msgspec.structs import replace

from app.engine.errors import RuleFault
from app.engine.state import Flow, Frame, Packed
from tests.support.toy import BLUE, RED, March, Plot, Scout, Toy

CROW = Scout(id="crow", name="Crow", side="blue")


def defect(unit, side):
    return lambda umpire: umpire.put(replace(unit, side=side))


def test_a_rebuild_with_no_change_logs_nothing():
    toy = Toy(Plot())
    toy.choose("red", "owl")
    before = toy.game
    assert toy.run(lambda run: run.rebuild()).entries == []
    assert toy.game == before


def test_a_sealed_answer_that_still_fits_survives_an_edit():
    toy = Toy(Plot(), units=(RED, BLUE, CROW))
    toy.choose("red", "owl")
    toy.edit(defect(CROW, "red"))
    assert toy.waiting == [("blue", "plot")]
    assert [choice.id for choice in toy.question("blue").choices] == ["crow", "fox", "nobody"]
    toy.choose("blue", "crow")
    assert toy.texts()[-1] == "owl and crow"


def test_a_sealed_answer_that_no_longer_fits_lapses_and_only_its_side_is_told_why():
    toy = Toy(Plot(), units=(RED, BLUE, CROW))
    toy.choose("red", "crow")
    toy.edit(defect(CROW, "red"))
    assert toy.waiting == [("red", "plot"), ("blue", "plot")]
    assert ["no longer fits" in " ".join(toy.texts(side)) for side in ("red", "blue")] == [True, False]


def test_a_question_that_an_edit_removes_is_withdrawn_in_the_log():
    toy = Toy(Plot())
    toy.edit(defect(BLUE, "red"))
    assert toy.waiting == [("blue", "plot")]
    assert toy.texts()[-1] == "Red no longer have to plot."


@pytest.mark.parametrize("step", [Packed("toy.forgotten"), Packed("toy.march", {"forgotten": 1})])
def test_a_step_that_these_rules_do_not_know_is_cancelled_and_logged(step):
    toy = Toy(March())
    toy.game = replace(toy.game, flow=Flow((Frame(step),), toy.game.flow.asked))
    with pytest.raises(RuleFault):
        toy.choose("red", "on")
    toy.run(lambda run: run.rebuild())
    assert "could not be resolved and was cancelled" in toy.texts()[-2]
    assert toy.waiting == [("red", "rest")]


def test_the_dice_of_a_cancelled_step_are_logged(improvise):
    def script(umpire):
        umpire.ask(Plot()._question(umpire.game, "red"))
        umpire.roll("red", "Die")
        raise ZeroDivisionError

    toy = improvise(script)
    toy.edit(defect(BLUE, "red"))
    assert [roll.counter for roll in toy.rolls()] == [0]
    assert toy.seeds[0].drawn == {"public": 1}
