"""Weapons against a vehicle (SR-VEH-16, SR-VEH-19)."""

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.rules.shadowrun.state import Hit, Unit


def against_vehicle(hit: Hit, vehicle: Unit, single_power: int, single_level: int) -> Hit:
    """`hit` is as a character would face it, before staging. The rest describe one round of it, with no burst."""
    return replace(
        hit,
        level=max(0, hit.level - 1),
        armour=hit.armour + vehicle.profile.body,
        harmless=hit.stun or single_level < 2 or single_power <= hit.armour,
        knockdown=None,
        shock=False,
        rules=(*hit.rules, "SR-VEH-19", "SR-VEH-16"),
    )


def check_harm(hit: Hit, weapon: str, vehicle: Unit) -> None:
    if hit.harmless:
        needs = "Physical damage, Moderate or worse, whose Power beats its Armour"
        raise Refusal(f"The {weapon} cannot hurt {vehicle.name}. That takes {needs}.", "SR-VEH-16")
