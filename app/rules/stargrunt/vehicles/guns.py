"""A crew-served heavy weapon (SG-VEH-7). One figure lists it among his arms, and the whole unit serves it."""

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import spot
from app.rules.stargrunt.state import Arm, Figure, Setup, Umpire, Unit, Weapon

PACKED = "packed"
# The figure id under which the weapon itself is hit.
GUN = 9999


def is_heavy(weapon: Weapon) -> bool:
    return weapon.rule == "SG-HVY-1"


def gun_of(setup: Setup, unit: Unit) -> Arm | None:
    arms = (arm for figure in unit.figures for arm in figure.arms)
    return next((arm for arm in arms if is_heavy(setup.weapons[arm.weapon])), None) if unit.is_infantry else None


def as_figure(setup: Setup, unit: Unit) -> list[Figure]:
    """The extra figure that it counts as for hits, if the unit has one."""
    return [Figure(id=GUN, at=unit.centre, armour=8)] if gun_of(setup, unit) else []


def with_gun(setup: Setup, unit: Unit, gun: Arm | None) -> Unit:
    """The unit with its gun changed for that one, or for none."""

    def rearmed(figure: Figure) -> Figure:
        arms = (gun if is_heavy(setup.weapons[arm.weapon]) else arm for arm in figure.arms)
        return replace(figure, arms=tuple(filter(None, arms)))

    traits = tuple(trait for trait in unit.traits if gun or trait != PACKED)
    return replace(unit, figures=tuple(map(rearmed, unit.figures)), traits=traits)


def knock_out(umpire: Umpire, unit_id: str) -> None:
    unit = umpire.game.units[unit_id]
    umpire.put(with_gun(umpire.game.setup, unit, None))
    umpire.log(f"The gun of {unit.name} was knocked out.", "SG-VEH-7", side=unit.side, marks=spot(unit.centre))


def _has_bearers(unit: Unit) -> bool:
    return 2 * len(unit.fit) > len(unit.figures)


def check_portable(setup: Setup, unit: Unit) -> None:
    if not gun_of(setup, unit) or unit.status == "to_enter":
        return
    if not _has_bearers(unit):
        raise Refusal(f"{unit.name} has too few left to carry its gun. Abandon the gun, or stay.", "SG-VEH-7")
    if PACKED not in unit.traits:
        raise Refusal(f"The gun of {unit.name} is set up. Pack it or abandon it first.", "SG-VEH-7")


def unless_portable(setup: Setup, unit: Unit) -> Unit:
    """The unit as it is forced to move: without a gun that it cannot carry."""
    stuck = gun_of(setup, unit) and not (PACKED in unit.traits and _has_bearers(unit))
    return with_gun(setup, unit, None) if stuck else unit
