"""What riding does to initiative, pools, pace and tests, and how a mount is rated in a chase."""

from dataclasses import replace

from app.engine.dice import Modifier
from app.engine.options import Option, choices
from app.rules.shadowrun.character import has_pools, own_initiative, own_pace, rating, wounds
from app.rules.shadowrun.hooks import Conveyance, Cost, Derived, Driving, Initiative, Pace, Testing
from app.rules.shadowrun.modules.horses import animals
from app.rules.shadowrun.modules.horses.animals import MODULE_ID, RIDING_POOL, modifier, mount_of, partner, rider_of
from app.rules.shadowrun.situations import cited
from app.rules.shadowrun.state import CHASE, COMBAT, Fight, Unit

MODERATE = 2
POWERS = Option(
    id="paladyne_powers",
    name="The Paladyne's powers",
    text="Two of her adept powers come from a magazine, and need the referee's approval.",
    choices=choices({"printed": "Both, left to the referee", "pool": "2 more Combat Pool dice instead"}),
    rules=("HO-24",),
)


def _mount_wounds(mount: Unit, sign: int) -> tuple[Modifier, ...]:
    return (modifier(sign * wounds(mount), "the mount's wounds", "HO-16"),) * bool(wounds(mount))


def initiative(own: Initiative | None, game: Fight, unit: Unit) -> Initiative | None:
    if rider := rider_of(game, unit):
        if partner(game, rider):
            return None
        own = own_initiative(game, unit)
        return _with(own, modifier(0, "no trained rider", "HO-7"))
    if unit.profile.animal:
        return own_initiative(game, unit)
    if own is None or (mount := mount_of(game, unit)) is None:
        return own
    if not partner(game, unit):
        return _with(own, *_mount_wounds(mount, -1))
    parts = (
        modifier(rating(game, mount, "reaction"), "the mount's Reaction", "HO-7"),
        animals.initiative_bonus(game, unit, mount),
        *_mount_wounds(mount, -1),
        *[Modifier(-wounds(unit), "wounds", "SR-DMG-3")] * bool(wounds(unit)),
    )
    return replace(own_initiative(game, mount), score=Derived("Mounted initiative", parts))


def _with(own: Initiative, *parts: Modifier) -> Initiative:
    return replace(own, score=replace(own.score, parts=(*own.score.parts, *parts)))


def pools(full: dict[str, Derived], game: Fight, unit: Unit) -> dict[str, Derived]:
    if unit.profile.powers and COMBAT in full and game.modules[MODULE_ID][POWERS.id] == "pool":
        traded = modifier(2, "in place of two adept powers", "HO-24")
        full = full | {COMBAT: replace(full[COMBAT], parts=(*full[COMBAT].parts, traded))}
    if (mount := partner(game, unit)) and has_pools(unit):
        full = full | {RIDING_POOL: animals.riding_pool(game, unit, mount)}
    return full


def pace(own: Pace, game: Fight, unit: Unit) -> Pace:
    if mount := mount_of(game, unit):
        return replace(own_pace(game, mount), rules=("HO-2", *["HO-8"] * bool(partner(game, unit))))
    return replace(own, rules=("HO-2", *own.rules)) if unit.profile.animal and not unit.prone else own


def modifiers(found: tuple[Modifier, ...], game: Fight, testing: Testing) -> tuple[Modifier, ...]:
    if (mount := mount_of(game, testing.unit)) is None:
        return found
    if testing.other and testing.other.id == mount.id:
        # A test to handle it takes nothing for its gait, any more than a driver's does (SR-VEH-19).
        found = tuple(each for each in found if each.rule != "SR-MOVE-2")
    unruly = modifier(animals.spiritedness(game, mount).value, "untrained, against Spiritedness", "HO-11")
    return (*found, *_mount_wounds(mount, 1), *[unruly] * animals.is_novice(game, testing.unit))


def _control(game: Fight, animal: Unit) -> Cost | None:
    rider = rider_of(game, animal)
    if rider and partner(game, rider):
        return ("simple",)
    return None if animal.bidden else ("complex",)


def conveyance(own: Conveyance | None, game: Fight, unit: Unit) -> Conveyance | None:
    """SR-ANI-4. Barding is not vehicle Armour."""
    if unit.profile.animal is None:
        return own
    going, rider = own_pace(game, unit), rider_of(game, unit)
    chasing = ("HO-2", "HO-12", "SR-ANI-4") * (game.progress.arena == CHASE)
    return Conveyance(
        skill=animals.riding_skill(unit),
        handling=animals.difficulty(game, unit).value,
        cruising=going.walk,
        top=going.run,
        body=rating(game, unit, "body"),
        seats=unit.profile.animal.seats,
        pool=RIDING_POOL,
        crash_level=MODERATE,
        control=_control(game, unit),
        rules=("HO-1", "HO-3", *chasing, *cited(going.changes), *["HO-6"] * bool(rider and partner(game, rider))),
    )


def terrain(own: Modifier, game: Fight, driving: Driving) -> Modifier:
    if driving.conveyance.profile.animal is None or driving.kind == "position":
        return own
    if driving.kind == "crash":
        return modifier(0, "terrain is nothing to an animal", "HO-13")
    return modifier(own.amount, own.reason, "HO-14")
