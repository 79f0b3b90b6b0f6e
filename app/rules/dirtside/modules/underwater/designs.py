"""What can be built (UW-10), and what a scenario can ask for (UW-1, UW-15, UW-16, UW-18)."""

from dataclasses import replace

from app.engine.errors import Refusal, listing
from app.rules.dirtside.equipment import Design
from app.rules.dirtside.hooks import Specification, Surcharge
from app.rules.dirtside.modules.underwater.sea import WATERS
from app.rules.dirtside.state import Battle

_SUBMERSIBLE = Surcharge("Submersible", 20, "UW-10")
_SCOOTER_ARMOUR, _PREDATOR_ARMOUR = 1, 2
_SMALL_PREDATOR_BMF = (8, 10)


def specification(found: Specification, game: None, design: Design) -> Specification:
    if design.mobility == "scooter":
        return replace(found, most_armour=_SCOOTER_ARMOUR, armour_rule="UW-10")
    return replace(found, surcharges=(*found.surcharges, _SUBMERSIBLE)) if "submersible" in design.traits else found


def fault(found: Refusal | None, game: Battle, _: None) -> Refusal | None:
    setup = game.setup
    if (water := setup.conditions.get("water", WATERS[0])) not in WATERS:
        return Refusal(f"There is no water {water!r}. Use {listing(WATERS)}.", "UW-1")
    if any("current" in setup.terrain[each.kind].traits and each.flow is None for each in setup.table.features):
        return Refusal("Give each current a `flow`: the bearing that it runs towards.", "UW-8")
    for design in (setup.designs[each.design] for each in setup.neutrals):
        slowest, fastest = _SMALL_PREDATOR_BMF
        if "creature" in design.traits and design.armour > _PREDATOR_ARMOUR:
            return Refusal(f"The {design.name} can have armour {_PREDATOR_ARMOUR} at most.", "UW-15")
        if {"lone", "pack"} & set(design.traits) and not slowest <= setup.mobility[design.mobility].bmf <= fastest:
            return Refusal(f"The {design.name} needs a BMF of {slowest} to {fastest}.", "UW-16")
    return found
