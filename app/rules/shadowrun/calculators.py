"""The odds calculators."""

from typing import Annotated

from msgspec import Meta, Struct

from app.engine.calculators import Calculator
from app.rules.shadowrun.dice import counted, odds

MOST = 100


class SuccessTest(Struct, frozen=True, forbid_unknown_fields=True):
    dice: Annotated[int, Meta(title="Dice", ge=0, le=MOST, examples=[6])]
    target: Annotated[int, Meta(title="Target number", ge=1, le=MOST, examples=[4])]


def _test(given: SuccessTest, _: object) -> dict[str, float]:
    return {str(successes): chance for successes, chance in enumerate(odds(given.dice, given.target))}


CALCULATORS = (
    Calculator(
        id="shadowrun-test",
        name="A success test",
        text="Each die that reaches the target number is a success. Above 6, a six is rolled again and added.",
        parameters=SuccessTest,
        outcomes={str(n): counted(n, "success", "successes") for n in range(MOST + 1)},
        run=_test,
        rules=("SR-TEST-1", "SR-TEST-2"),
    ),
)
