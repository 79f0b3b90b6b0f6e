"""What a machine changes about moving, seeing and fighting: the module's side of the base game's hooks."""

from app.engine.dice import Modifier
from app.engine.errors import Refusal
from app.engine.umpire import Step
from app.rules.stargrunt.detachments import Regroup
from app.rules.stargrunt.flight import LeaveTable, Withdraw
from app.rules.stargrunt.hooks import Fighting, Pace, Reassigned, Shot
from app.rules.stargrunt.modules.mech_cavalry import upkeep
from app.rules.stargrunt.modules.mech_cavalry.escapes import BASE_MOVE, is_fleeing
from app.rules.stargrunt.modules.mech_cavalry.machines import GOINGS, MODULE_ID, OBSERVER, garage_of
from app.rules.stargrunt.modules.mech_cavalry.running import Withdrew
from app.rules.stargrunt.modules.mech_cavalry.set_up import traits_of
from app.rules.stargrunt.movement import Move
from app.rules.stargrunt.order import UnitOrder
from app.rules.stargrunt.state import Arm, Battle, Figure, Unit
from app.rules.stargrunt.vehicles.gunnery import FireHeavy
from app.rules.stargrunt.vehicles.hull import FIXED_ARC
from app.rules.stargrunt.vehicles.orders import SetUpGun

Steps = tuple[Step, ...]
ENHANCED_SENSORS = 8
SADDLE_SHIFT = -2


def _is_cavalry(game: Battle, unit: Unit) -> bool:
    """It has machines, or started with them."""
    has_machines = bool(garage_of(game).owned(unit, "mounted", "led", "parked"))
    return has_machines or (unit.is_infantry and any(traits_of(unit, figure) for figure in unit.fit))


def traits(usual: tuple[str, ...], game: Battle, unit: Unit) -> tuple[str, ...]:
    return (*usual, "cavalry") if _is_cavalry(game, unit) else usual


def pace(usual: Pace, game: Battle, unit: Unit) -> Pace:
    if going := garage_of(game).riding(unit):
        return Pace(BASE_MOVE, GOINGS[going], ("MC-5", "MC-6"))
    if garage_of(game).owned(unit, "led"):
        return Pace(game.setup.troops[unit.troops].encumbered, usual.going, (*usual.rules, "MC-6", "MC-7"))
    return usual


def refusal(usual: Refusal | None, game: Battle, order: UnitOrder) -> Refusal | None:
    unit, garage = game.units[order.unit], garage_of(game)
    if isinstance(order, Withdraw) and is_fleeing(game, unit) and usual and usual.rule == "SG-SUP-2":
        return None
    if usual:
        return usual
    if order.kind() in ("embark", "remount_vehicle") and garage.owned(unit, "mounted", "led"):
        return Refusal(f"{unit.name} cannot take its machines aboard. Leave them first.", "MC-1")
    if isinstance(order, FireHeavy | SetUpGun) and garage.is_mounted(unit):
        return Refusal(f"{unit.name} cannot serve a gun from the saddle. Dismount first.", "MC-14")
    joining = order.escorts if isinstance(order, Move) else ()
    joining += (order.to,) if order.kind() in (Regroup.kind(), "move_to_regroup") and hasattr(order, "to") else ()
    for other in (game.units[key] for key in joining if key in game.units):
        if other.side == unit.side and garage.riding(other) != garage.riding(unit):
            why = "They go together only when both are on foot, or both on the same kind of machine."
            return Refusal(f"{unit.name} and {other.name} move differently. {why}", "MC-11")
    return None


def needs_cover(usual: Refusal | None, game: Battle, unit: Unit) -> Refusal | None:
    if usual or not garage_of(game).owned(unit, "mounted", "led"):
        return usual
    return Refusal(f"{unit.name} cannot go in position in the open with machines. Leave them, or find cover.", "MC-8")


def may_merge(usual: bool, game: Battle, parts: tuple[Unit, Unit]) -> bool:
    """MC-11."""
    return usual and garage_of(game).riding(parts[0]) == garage_of(game).riding(parts[1])


def arms(usual: tuple[Arm, ...], game: Battle, shot: Shot) -> tuple[Arm, ...]:
    """MC-2, MC-14."""
    machine = garage_of(game).of(shot.unit, shot.figure.id)
    if machine is None or machine.state != "mounted":
        return usual
    small_arms = tuple(arm for arm in usual if game.setup.weapons[arm.weapon].kind == "small_arm")
    points = shot.unit.facing + 180 * machine.fitting.startswith("aft-")
    bears = shot.bearing is None or abs((shot.bearing - points + 180) % 360 - 180) <= FIXED_ARC / 2 + 1e-6
    if bears and machine.weapon in game.setup.weapons:
        return *small_arms, Arm(machine.weapon, machine.fired)
    return small_arms


def fired(steps: Steps, game: Battle, firing: tuple[Unit, Figure, str]) -> Steps:
    unit, figure, weapon = firing
    machine = garage_of(game).of(unit, figure.id)
    built_in = machine is not None and machine.state == "mounted" and machine.weapon == weapon
    return (*steps, upkeep.BuiltInFired(unit.id, figure.id)) if built_in else steps


def quality_shifts(shifts: tuple[Modifier, ...], game: Battle, fighting: Fighting) -> tuple[Modifier, ...]:
    if garage_of(game).is_mounted(fighting.unit) and fighting.round <= 1:
        return *shifts, Modifier(SADDLE_SHIFT, "mounted", "MC-17" if fighting.round else "MC-13", MODULE_ID)
    if not fighting.round and _is_cavalry(game, fighting.unit):
        return *shifts, Modifier(0, "dismounted", "MC-15", MODULE_ID)
    return shifts


def target_rules(rules: tuple[str, ...], game: Battle, unit: Unit) -> tuple[str, ...]:
    if garage_of(game).is_mounted(unit):
        return *rules, "MC-16"
    return (*rules, "MC-16", "MC-20") if _is_cavalry(game, unit) else rules


def _has_observer_gear(game: Battle, unit: Unit) -> bool:
    return any(machine.fitting == OBSERVER for machine in garage_of(game).owned(unit, "mounted", "led"))


def sensors(usual: tuple[int, tuple[str, ...]], game: Battle, unit: Unit) -> tuple[int, tuple[str, ...]]:
    return (max(usual[0], ENHANCED_SENSORS), (*usual[1], "MC-2")) if _has_observer_gear(game, unit) else usual


def specialist(usual: str | None, game: Battle, unit: Unit) -> str | None:
    return "MC-2" if _has_observer_gear(game, unit) else usual


def no_stealth(usual: Refusal | None, game: Battle, unit: Unit) -> Refusal | None:
    if any(machine.power == "cfe" for machine in garage_of(game).owned(unit, "mounted", "led")):
        return usual or Refusal(f"The fuel engines of {unit.name} are too loud for it to hide.", "MC-3")
    return usual


def follow_through_rules(rules: tuple[str, ...], game: Battle, unit: Unit) -> tuple[str, ...]:
    return (*rules, "MC-19") if _is_cavalry(game, unit) else rules


def before_melee(steps: Steps, game: Battle, fighting: Fighting) -> Steps:
    in_hand = any(each.unit == fighting.unit.id and each.in_hand for each in garage_of(game).machines)
    # A defender keeps hold of its machines until it has to fight.
    fights = fighting.round or fighting.unit.side == game.progress.side
    return (*steps, upkeep.IntoMelee(fighting.unit.id, fighting.round)) if in_hand and fights else steps


def after_action(steps: Steps, game: Battle, order: UnitOrder) -> Steps:
    if isinstance(order, Withdraw | LeaveTable) and game.units[order.unit].status == "gone":
        steps += (upkeep.RodeOff(order.unit),)
    elif isinstance(order, Withdraw):
        steps += (Withdrew(order.unit),)
    return *steps, upkeep.Tidy()


def after_losses(steps: Steps, game: Battle, unit: Unit) -> Steps:
    return *steps, upkeep.RidersDown(unit.id)


def reassigned(steps: Steps, game: Battle, change: Reassigned) -> Steps:
    return *steps, upkeep.Reassign(change.source, change.to, change.figures)
