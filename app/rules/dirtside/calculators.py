"""The odds calculator."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from app.engine.calculators import Calculator
from app.rules.dirtside.chits import COLOURS, Draw, chances

FACTORS = (0.5, 1, 2)


class Chits(Struct, frozen=True, forbid_unknown_fields=True):
    chits: Annotated[int, Meta(title="Chits drawn", ge=1, le=10, examples=[3])]
    valid: Annotated[
        tuple[Literal["red", "yellow", "green"], ...],
        Meta(title="Valid colours", max_length=3, examples=[["red", "yellow"]]),
    ]
    armour: Annotated[int, Meta(title="Armour", ge=0, le=10, examples=[3])]
    factor: Annotated[float, Meta(title="The total counts", extra={"choices": FACTORS, "label": "× {}"})] = 1

    def __post_init__(self) -> None:
        if self.factor not in FACTORS:
            raise ValueError("The factor is 0.5, 1 or 2")


def _damage(given: Chits, _: object) -> dict[str, float]:
    valid = "".join(letter for letter, colour in COLOURS.items() if colour in given.valid)
    effects = chances(Draw(given.chits, valid, given.armour, given.factor))
    outcomes = {
        "destroyed": [each for each in effects if each.destroys],
        "damaged": [each for each in effects if each.result == "damaged"],
        "firer_systems_down": [each for each in effects if each.result == "void"],
        "undamaged": [each for each in effects if each.result == "nothing"],
        "boom": [each for each in effects if each.result == "boom"],
        "immobilised": [each for each in effects if each.immobilised],
        "target_systems_down": [each for each in effects if each.systems_down],
    }
    return {name: float(sum(effects[each] for each in counted)) for name, counted in outcomes.items()}


CALCULATORS = (
    Calculator(
        id="dirtside-damage",
        name="A hit on a vehicle",
        text="One draw from the pot of 119 chits. Exactly one of the first four outcomes happens.",
        parameters=Chits,
        outcomes={
            "destroyed": "Destroyed",
            "damaged": "Damaged",
            "firer_systems_down": "Void, with the firer's systems down",
            "undamaged": "Neither damaged nor destroyed",
            "boom": "Destroyed by a BOOM",
            "immobilised": "Survives, immobilised",
            "target_systems_down": "Survives, with its systems down",
        },
        run=_damage,
        rules=("DS-DMG-1", "DS-DMG-3"),
    ),
)
