import hashlib
import hmac

import pytest
from msgspec.structs import replace

from app.engine.dice import Cup, Seed
from app.engine.errors import Refusal, RuleFault
from app.engine.state import PUBLIC, REFEREE
from tests.support.toy import BLUE, RED, Range, Scout, Shoot, Toy

CROW = Scout(id="crow", name="Crow", side="blue", at=2)


def test_a_roll_is_the_hmac_of_seed_stream_and_counter():
    secret = b"s" * 32
    cup = Cup((Seed.of(secret),))
    digests = [hmac.new(secret, b"public:%d" % counter, hashlib.sha256).hexdigest() for counter in range(20)]
    assert [cup.draw(PUBLIC, 6) for _ in digests] == [(n, int(each, 16) % 6 + 1) for n, each in enumerate(digests)]
    assert cup.seeds == (Seed(hashlib.sha256(secret).hexdigest(), secret.hex(), {PUBLIC: 20}),)


def rolling(secret_rolls, stream):
    def script(umpire):
        for _ in range(secret_rolls):
            umpire.roll("blue", "Secret", seen_by=stream)
            umpire.log("A secret roll.", seen_by=stream)
        umpire.measure("red", "the gap", Range, Range)
        umpire.log(str([umpire.roll("red", "Open", 100) for _ in range(2)]))

    return script


@pytest.mark.parametrize("stream", ["blue", REFEREE])
@pytest.mark.parametrize("by_hand", [(), ("measures",), ("measures", "dice")])
def test_secret_rolls_neither_shift_nor_show_in_the_public_ones(improvise, stream, by_hand):
    seen = []
    for secret_rolls in (0, 3):
        toy = improvise(rolling(secret_rolls, REFEREE if "dice" in by_hand else stream), by_hand=by_hand)
        if by_hand:
            toy.measure("red")
        if "dice" in by_hand:
            toy.roll("red", 50, 50)
        assert sum(roll.source == "drawn" and roll.stream != PUBLIC for roll in toy.rolls(REFEREE)) == secret_rolls
        seen.append([toy.seen_by("red"), toy.seen_by(PUBLIC)])
    assert seen[0] == seen[1]


def test_a_public_die_cannot_be_logged_in_secret(improvise):
    with pytest.raises(RuleFault):
        improvise(lambda umpire: umpire.log(str(umpire.roll("red", "Open")), seen_by="red"))


def test_a_public_entry_hides_its_secret_die(improvise):
    toy = improvise(lambda umpire: (umpire.roll("blue", "Secret", seen_by="blue"), umpire.log("Blue rolled.")))
    assert [len(toy.rolls(viewer)) for viewer in (PUBLIC, "red", "blue", REFEREE)] == [0, 0, 1, 1]


def on_the_map():
    toy = Toy(Shoot(), units=(RED, CROW))
    assert toy.choose("red", "crow").final
    return toy


def test_a_tape_gives_the_same_outcome_as_the_map_and_each_die_is_drawn_once():
    toy = Toy(Shoot(), units=(RED, CROW), by_hand=("measures",))
    assert toy.choose("red", "crow").final
    assert toy.waiting == [("red", "measure")]
    assert [(roll.label, roll.source) for roll in toy.rolls()] == [("Nerve", "drawn")]
    toy.measure("red", paces=2)
    nerve, kept, shot = toy.rolls()
    assert kept == replace(nerve, source="kept")
    assert [nerve, shot] == on_the_map().rolls()
    assert (toy.game.units, toy.seeds) == (on_the_map().game.units, on_the_map().seeds)


def test_typed_dice_give_the_same_outcome_and_leave_the_seed_alone():
    toy, values = Toy(Shoot(), units=(RED, CROW), by_hand=("dice",)), [roll.value for roll in on_the_map().rolls()]
    assert not toy.choose("red", "crow").final
    with pytest.raises(Refusal):
        toy.choose("red", "7")
    assert [toy.choose("red", str(value)).final for value in values] == [True, True]
    assert [(roll.source, roll.value) for roll in toy.rolls()] == [("typed", value) for value in values]
    assert (toy.game.units, toy.seeds[0].drawn) == (on_the_map().game.units, {})


def test_a_measurement_of_the_wrong_shape_is_refused():
    toy = Toy(Shoot(), by_hand=("measures",))
    toy.choose("red", "owl")
    with pytest.raises(Refusal, match="cannot be used"):
        toy.measure("red", paces="far")


def test_a_choice_made_again_gets_new_dice():
    toy = Toy(Shoot(), units=(RED, BLUE, CROW), by_hand=("measures",))
    toy.choose("red", "crow")
    toy.edit(lambda umpire: umpire.put(replace(CROW, side="red")))
    toy.choose("red", "owl")
    assert [(roll.source, roll.counter) for roll in toy.rolls()] == [("drawn", 0), ("drawn", 1)]


def test_a_choice_made_again_is_measured_again():
    toy = Toy(Shoot(), units=(RED, BLUE, CROW), by_hand=("measures", "dice"))
    toy.choose("red", "crow")
    toy.roll("red", 1)
    toy.measure("red", paces=2)
    toy.edit(lambda umpire: umpire.put(replace(CROW, side="red")))
    toy.choose("red", "owl")
    toy.roll("red", 1)
    assert toy.question("red").prompt(toy.game) == "Measure the range to Owl."
