from typing import Annotated, Literal

import msgspec
import pytest
from msgspec import Meta, Struct

from app.engine.calculators import Calculator
from app.library.calculating import filled_in, form, parameters_of


class Draw(Struct, frozen=True):
    chits: Annotated[int, Meta(title="Chits", ge=1, le=20, examples=[3])]
    valid: Annotated[tuple[Literal["red", "green"], ...], Meta(title="Valid", examples=[["red", "green"]])]
    dice: Annotated[tuple[Literal[4, 6], ...], Meta(title="Dice", max_length=3, extra={"label": "d{}"})]
    factor: Annotated[float, Meta(title="Factor", extra={"choices": (0.5, 1, 2)})] = 1.0


FORM = form(Calculator(id="draw", name="", text="", parameters=Draw, outcomes={}, run=lambda *_: {}))


def test_a_form_is_made_from_the_types_of_the_parameters():
    chits, valid, dice, factor = FORM
    assert (chits.allowed, len(chits.choices)) == ("chits: 1 to 20", 20)
    assert (valid.kind, dice.kind, dice.slots) == ("set", "list", 3)
    assert dice.choices == {"4": "d4", "6": "d6"}
    assert (list(factor.choices), factor.usual) == (["0.5", "1", "2"], ["1"])


@pytest.mark.parametrize(
    ("posted", "given"),
    [
        ({}, Draw(3, ("red", "green"), (4,))),
        ({"valid": [""], "dice": ["6", "", "6"], "factor": ["0.5"]}, Draw(3, (), (6, 6), 0.5)),
    ],
)
def test_a_filled_in_form_gives_its_parameters(posted, given):
    assert msgspec.convert(parameters_of(FORM, filled_in(FORM, posted)), Draw, strict=False) == given
