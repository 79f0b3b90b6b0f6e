"""Whatever carries people: its ratings, who is aboard, and how fast it is going. A module can add kinds."""

from msgspec.structs import replace

from app.engine.dice import Modifier
from app.rules.shadowrun import hooks
from app.rules.shadowrun.character import BOXES_FILLED, own_pace, vehicle_damage
from app.rules.shadowrun.hooks import Conveyance
from app.rules.shadowrun.situations import cited
from app.rules.shadowrun.state import CHASE, Fight, Unit

# SR-VEH-17: the quarters of its speeds that each damage modifier leaves.
_QUARTERS = (4, 4, 3, 2)
# SR-VEH-18
STATIONARY_SHOOTER = 5
# SR-ANI-1
RIDING, ANIMAL_HANDLING = "riding", 4


def ratings(game: Fight, unit: Unit) -> Conveyance | None:
    """As they now stand, or None for a unit that carries nobody."""
    own = None
    if vehicle := unit.profile.vehicle:
        left = _QUARTERS[vehicle_damage(unit)]
        own = Conveyance(
            skill=vehicle.skill,
            handling=vehicle.handling,
            cruising=vehicle.cruising * left // 4,
            top=vehicle.top * left // 4,
            body=vehicle.body,
            armour=vehicle.armour,
            seats=vehicle.seats,
            ridden=not vehicle.glass,
            rules=("SR-VEH-1",),
        )
    elif (animal := unit.profile.animal) and game.progress.arena == CHASE:
        going = own_pace(game, unit)
        own = Conveyance(
            skill=animal.skill or RIDING,
            handling=ANIMAL_HANDLING,
            cruising=going.walk,
            top=going.run,
            body=unit.profile.body,
            seats=animal.seats,
            rules=("SR-ANI-1", *cited(going.changes)),
        )
    return hooks.CONVEYANCE(own, game, unit)


def rated(game: Fight, conveyance: Unit) -> Conveyance:
    if (found := ratings(game, conveyance)) is None:
        raise ValueError(f"{conveyance.id} is not a conveyance")
    return found


def conveyance_of(game: Fight, unit: Unit) -> Unit | None:
    """What it is aboard, or itself if it is one."""
    base = game.units.get(unit.mount or "", unit)
    return base if ratings(game, base) else None


def vehicle_of(game: Fight, unit: Unit) -> Unit | None:
    """As `conveyance_of`, for machines alone."""
    base = game.units.get(unit.mount or "", unit)
    return base if base.profile.vehicle else None


def occupants(game: Fight, conveyance: Unit) -> list[Unit]:
    return [unit for unit in game.units.values() if unit.mount == conveyance.id]


def at_the_wheel(game: Fight, conveyance: Unit) -> Unit | None:
    return next((unit for unit in occupants(game, conveyance) if not unit.passenger), None)


def driver_of(game: Fight, conveyance: Unit) -> Unit | None:
    """None if whoever is at the wheel is out of action."""
    unit = at_the_wheel(game, conveyance)
    return unit if unit and unit.fighting else None


def driven_by(game: Fight, unit: Unit) -> Unit | None:
    return conveyance_of(game, unit) if unit.mount and not unit.passenger else None


def speed(game: Fight, unit: Unit) -> int:
    """Of a conveyance or of anyone aboard one: cruising speed in a chase, and its latest move on the table."""
    conveyance = conveyance_of(game, unit)
    if conveyance is None or conveyance.course.crashed:
        return 0
    course, turn = conveyance.course, game.progress.turn
    if game.progress.arena == CHASE:
        return rated(game, conveyance).cruising if course.manoeuvre else 0
    if not conveyance.profile.vehicle:
        return round(conveyance.moved)
    # Last turn's move stands until the driver has had the chance of another.
    driver = at_the_wheel(game, conveyance)
    rolling = course.driven_in == turn or (course.driven_in == turn - 1 and driver and not driver.actions)
    return course.speed if rolling else 0


def target_speed(game: Fight, shooter: Unit, target: Unit) -> Modifier | None:
    """SR-VEH-18, where it replaces the modifiers for a running or stationary target (SR-VEH-19)."""
    if game.progress.arena != CHASE and not vehicle_of(game, target):
        return None
    own, theirs = speed(game, shooter) or STATIONARY_SHOOTER, speed(game, target)
    return Modifier(2 * sum(theirs > times * own for times in (1, 2, 3)), f"speed {theirs} against {own}", "SR-VEH-18")


def jolted(game: Fight, before: Unit, after: Unit, level: int) -> Unit:
    """A unit that has just been damaged, marked for a Crash Test if one is due (SR-VEH-13)."""
    own = ratings(game, before)
    if not (own and (before.profile.vehicle or occupants(game, before)) and (going := speed(game, before))):
        return after
    boxes = BOXES_FILLED[own.crash_level]
    reached = any(getattr(before, track) < boxes <= getattr(after, track) for track in ("physical", "stun"))
    if level < own.crash_level and not reached and after.conscious:
        return after
    return replace(after, course=replace(after.course, jolted_at=after.course.jolted_at or going))
