"""Real dice a handful at a time, and the form that asks for a measurement."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta

from app.engine.errors import Refusal
from app.engine.measures import Measure, asked
from app.engine.options import Choice
from app.engine.stored import stored

REAL = ("measures", "dice")


def wanted(toy, side="red"):
    return [die.title for die in toy.question(side).dice]


def open_ended(dice):
    total = last = dice.roll(6)
    while last == 6:
        total += (last := dice.roll(6))
    return total


def test_dice_that_are_certain_come_together_and_the_rest_wait(improvise):
    def shoot(umpire):
        against = umpire.roll("blue", "Range", 8)
        beats = [umpire.roll("red", label, 10) > against for label in ("Quality", "Firepower")]
        umpire.log(f"Impact {umpire.roll('red', 'Impact', 12)}" if all(beats) else "Missed")

    toy = improvise(shoot, by_hand=REAL)
    assert toy.waiting == [("red", "roll")]
    assert wanted(toy) == ["Range, d8", "Quality, d10", "Firepower, d10"]
    toy.roll("red", 4, 5, 9)
    assert wanted(toy) == ["Impact, d12"]
    toy.roll("red", 11)
    assert "Impact 11" in toy.texts()
    assert [(roll.source, roll.value) for roll in toy.rolls()] == [("typed", value) for value in (4, 5, 9, 11)]
    assert toy.seeds[0].drawn == {}


def test_a_six_rolled_again_does_not_take_the_next_dies_score(improvise):
    toy = improvise(
        lambda umpire: umpire.log(str([umpire.resolve("red", "Skill", open_ended) for _ in range(3)])), by_hand=REAL
    )
    toy.roll("red", 6, 2, 6)
    assert len(wanted(toy)) == 2
    toy.roll("red", 1, 4)
    assert "[7, 2, 10]" in toy.texts()


def test_a_chit_cannot_be_drawn_twice(improvise):
    def draw(umpire):
        bag = [Choice("boom", "Boom"), *[Choice("red-1", "Red 1")] * 3]
        umpire.log(" ".join(bag.pop(umpire.draw("red", "Damage", bag)).label for _ in range(2)))

    toy = improvise(draw, by_hand=REAL)
    toy.roll("red", "boom", "boom")
    assert [die.faces for die in toy.question("red").dice] == [(("red-1", "Red 1"),)]
    toy.roll("red", "red-1")
    assert "Boom Red 1" in toy.texts()


@pytest.mark.parametrize("faces", [(), (0,), (7,), ("3",), (True,), (1, 2)])
def test_a_score_that_the_die_cannot_show_is_refused(improvise, faces):
    toy = improvise(lambda umpire: umpire.log(str(umpire.roll("red", "Nerve"))), by_hand=REAL)
    with pytest.raises(Refusal):
        toy.roll("red", *faces)


@stored("toy.burst")
class Burst(Measure, frozen=True):
    inches: Annotated[float, Meta(ge=0), asked("Range", quick=(6, 12), unit='"')] = 12
    arc: Literal["front", "rear"] = "front"
    dug_in: bool = False
    caught: Annotated[tuple[str, ...], asked("Who is caught?")] = ()


def bursting(**how):
    return lambda umpire: umpire.log(repr(umpire.measure("red", "the burst", Burst, Burst, **how)))


def test_a_measurement_is_asked_from_its_fields_and_logged_in_words(improvise):
    toy = improvise(bursting(offered={"caught": {"owl": "Owl", "crow": "Crow"}}, skip=["arc"]), by_hand=REAL)
    assert [(ask.title, ask.kind, ask.answers) for ask in toy.question("red").asks] == [
        ("Range", "number", ((6, '6"'), (12, '12"'))),
        ("Dug in", "one", ((False, "No"), (True, "Yes"))),
        ("Who is caught?", "several", (("owl", "Owl"), ("crow", "Crow"))),
    ]
    toy.measure("red", inches=7.5, caught=["owl", "owl"])
    assert 'Measured the burst. Range: 7.5"; Dug in: No; Who is caught: Owl.' in toy.texts()
    assert repr(Burst(7.5, caught=("owl",))) in toy.texts()


@pytest.mark.parametrize("values", [{"caught": ["fox"]}, {"arc": "rear"}, {"inches": -1}, {"height": 2}])
def test_only_what_was_offered_can_be_measured(improvise, values):
    toy = improvise(bursting(offered={"caught": {"owl": "Owl"}}, skip=["arc"]), by_hand=REAL)
    with pytest.raises(Refusal):
        toy.measure("red", **values)


def test_a_measurement_with_nothing_to_ask_does_not_pause(improvise):
    toy = improvise(bursting(skip=["inches", "arc", "dug_in"], usual=Burst(3.0)), by_hand=REAL)
    assert repr(Burst(3.0)) in toy.texts()
