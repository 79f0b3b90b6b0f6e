import pytest

from app.engine.errors import Refusal
from app.engine.modules import toggles
from app.engine.options import Option, choices, settle
from app.engine.stored import stored
from tests.support.toy import MODULES, RED, March, Toy

PACE = Option(id="pace", name="Pace", choices=choices({"walk": "Walk", "run": "Run"}))


@pytest.mark.parametrize(
    ("chosen", "paces"),
    [("", 3), ("toy-boots", 4), ("toy-horses", 6), ("toy-boots toy-horses", 8), ("toy-horses toy-boots", 8)],
)
def test_hooks_combine_in_order_of_id(chosen, paces):
    toy = Toy(March(), units=(RED,), modules=toggles(MODULES, {module: {} for module in chosen.split()}))
    toy.choose("red", "on")
    assert toy.game.units["fox"].at == paces


@pytest.mark.parametrize(
    ("chosen", "words"),
    [
        ({"toy-mud": {}, "toy-horses": {}}, "cannot be used with"),
        ({"toy-horses": {}, "toy-mud": {}}, "cannot be used with"),
        ({"toy-wings": {}}, "no module 'toy-wings'"),
        ({"toy-mud": {"depth": "deep"}}, "no setting called 'depth'"),
    ],
)
def test_conflicts_and_unknown_names_are_refused(chosen, words):
    with pytest.raises(Refusal, match=words):
        toggles(MODULES, chosen)


def test_an_option_defaults_to_its_first_choice_and_takes_no_other_value():
    assert (settle([PACE], {}), settle([PACE], {"pace": "run"})) == ({"pace": "walk"}, {"pace": "run"})
    with pytest.raises(Refusal, match="Choose walk or run"):
        settle([PACE], {"pace": "fly"})


def test_a_stored_name_cannot_be_used_twice():
    with pytest.raises(ValueError, match="already"):
        stored("toy.march")(March)
