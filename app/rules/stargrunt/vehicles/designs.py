"""What fits in a hull (SG-VEH-1), and whether a battle's vehicles and guns are possible ones."""

from collections.abc import Mapping

from app.engine.errors import Refusal
from app.rules.stargrunt.state import Battle, Setup, Unit, Weapon
from app.rules.stargrunt.vehicles.guns import is_heavy
from app.rules.stargrunt.vehicles.state import Design

COMMAND_SUITE = 8


def design_of(setup: Setup, unit: Unit) -> Design:
    if unit.vehicle is None:
        raise ValueError(f"{unit.id} is not a vehicle")
    return setup.designs[unit.vehicle.design]


def capacity(design: Design) -> int:
    return 5 * design.size


def capacity_used(design: Design, weapons: Mapping[str, Weapon]) -> int:
    """The largest turret gun counts as the first."""
    fitted = [(each.mount, weapons[each.weapon]) for each in design.weapons]
    heavy = sum(2 * weapon.weapon_class for _, weapon in fitted if is_heavy(weapon))
    turreted = [weapon.weapon_class for mount, weapon in fitted if mount == "turret" and weapon.kind == "heavy"]
    support = sum(not is_heavy(weapon) for _, weapon in fitted)
    free_saw = any(mount == "external" and not weapon.anti_vehicle for mount, weapon in fitted)
    armament = heavy + max(turreted, default=0) + support - free_saw
    return armament + design.passengers + COMMAND_SUITE * design.command_suite


def check_design(design: Design, weapons: Mapping[str, Weapon]) -> None:
    for key in (each.weapon for each in design.weapons):
        if key not in weapons or weapons[key].kind not in ("support", "missile", "heavy"):
            raise Refusal(f"{design.name} cannot mount {key!r}. Use a support, missile or heavy weapon.", "SG-VEH-1")
    if (used := capacity_used(design, weapons)) > capacity(design):
        raise Refusal(f"{design.name} uses {used} of {capacity(design)} capacity. Take something out.", "SG-VEH-1")
    if design.armour > design.size:
        raise Refusal(f"{design.name} has too much armour. Its class can be at most {design.size}.", "SG-VEH-2")


def passengers_of(game: Battle, carrier: Unit) -> list[Unit]:
    return [unit for unit in game.units.values() if unit.aboard == carrier.id and unit.status == "aboard"]


def room_taken(setup: Setup, unit: Unit) -> int:
    """Casualties who are carried need room too."""
    return (len(unit.fit) + len(unit.carried)) * (2 if setup.troops[unit.troops].power_armour else 1)


def room_left(game: Battle, carrier: Unit) -> int:
    taken = sum(room_taken(game.setup, unit) for unit in passengers_of(game, carrier))
    return design_of(game.setup, carrier).passengers - taken


def validate(game: Battle) -> None:
    """For a battle whose units refer only to things that exist."""
    setup = game.setup
    for design in setup.designs.values():
        check_design(design, setup.weapons)
    for unit in game.units.values():
        if carrier := game.units.get(unit.aboard or ""):
            # When its whole crew falls, a vehicle is gone for a moment before its passengers bail out.
            has_left = carrier.status == "gone" and bool(carrier.fit)
            if not (carrier.vehicle and unit.is_infantry) or carrier.side != unit.side or has_left:
                raise Refusal(f"{unit.name} cannot ride in {carrier.name}. Infantry ride in a vehicle.", "SG-VEH-4")
            if room_left(game, carrier) < 0:
                raise Refusal(f"{carrier.name} has no room for all its passengers. Put some on foot.", "SG-VEH-1")
        arms = (setup.weapons[arm.weapon] for figure in unit.figures for arm in figure.arms)
        guns = [weapon for weapon in arms if is_heavy(weapon)]
        if guns and (len(guns) > 1 or guns[0].weapon_class > 1 or unit.role != "squad"):
            raise Refusal(f"{unit.name} cannot serve that. A squad serves one heavy weapon, of class 1.", "SG-VEH-7")
