"""Whether a fight's records fit together. Scenario files, imports and a referee's edits all come through here."""

from app.engine.errors import Refusal, listing
from app.engine.table import terrain
from app.rules.shadowrun.arenas import ARENAS
from app.rules.shadowrun.character import free_hands
from app.rules.shadowrun.chase.validation import validate_vehicles
from app.rules.shadowrun.deployment import check_place
from app.rules.shadowrun.field import field_of
from app.rules.shadowrun.skills import RATINGS
from app.rules.shadowrun.state import BOXES, Fight, Setup, Unit

MOST_UNITS = 100
# The skills that rules roll by name.
_NEEDED = ("running", "stealth", "biotech")


def validate(game: Fight) -> None:
    setup, progress, sides = game.setup, game.progress, {side.id for side in game.setup.sides}
    if len(sides) != 2 or set(setup.baselines) != sides or any(unit.side not in sides for unit in game.units.values()):
        raise Refusal("A fight has exactly two sides, each with a force and a baseline.")
    if not sides.issuperset(setup.zones) or setup.ambushers not in (*sides, None):
        raise Refusal(f"A zone or an ambush belongs to a side that is not in the fight. Use {listing(sorted(sides))}.")
    if progress.arena not in ARENAS:
        raise Refusal(f"There is no arena {progress.arena!r}. Use {listing(ARENAS)}.")
    if len(game.units) > MOST_UNITS:
        raise Refusal(f"A fight has at most {MOST_UNITS} characters.")
    _validate_data(setup)
    named = [*progress.together, *(wound.hit.victim for wound in progress.deferred)]
    named += [progress.acting.unit] if progress.acting else []
    if any(key not in game.units for key in named):
        raise Refusal("The turn refers to a character that does not exist.")
    for unit in game.units.values():
        _validate_unit(game, unit)
    validate_vehicles(game)


def _validate_data(setup: Setup) -> None:
    terrain.validate(setup.table)
    if unknown := {feature.kind for feature in setup.table.features} - set(setup.terrain):
        raise Refusal(f"The fight uses the terrain {min(unknown)!r} without describing it.")
    skills = {*_NEEDED, *(weapon.skill for weapon in setup.weapons.values())}
    skills |= {key for skill in setup.skills.values() for key in (skill.within, *skill.defaults) if key}
    if unknown := skills - {*setup.skills, *RATINGS} | {each.within or "" for each in setup.skills.values()} & {
        *RATINGS
    }:
        raise Refusal(f"There is no skill {min(unknown)!r}. Add it to skills.yaml.")
    for weapon in setup.weapons.values():
        if weapon.kind in ("gun", "thrown") and not weapon.ranges:
            raise Refusal(f"The {weapon.name} needs its four ranges.", "SR-RNG-2")
        if weapon.kind == "gun" and not (weapon.modes and weapon.capacity):
            raise Refusal(f"The {weapon.name} needs its fire modes and its capacity.", "SR-RNG-7")


def _validate_unit(game: Fight, unit: Unit) -> None:
    setup, profile = game.setup, unit.profile
    unknown = [key for key in (profile.unarmed, *(arm.weapon for arm in unit.arms)) if key not in setup.weapons]
    unknown += [key for key in (*unit.spare, *(arm.ammunition for arm in unit.arms)) if key not in setup.ammunition]
    unknown += [key for key in (*profile.skills, *profile.adept) if key not in setup.skills]
    unknown += [key for key in profile.armour if key not in setup.armour]
    unknown += [key for key in profile.gear if key not in setup.gear]
    unknown += [key for key in (unit.mount, unit.entangled and unit.entangled.by) if key and key not in game.units]
    if unknown:
        raise Refusal(f"{unit.name} refers to {unknown[0]!r}, which does not exist.")
    if free_hands(game, unit) < 0:
        raise Refusal(f"{unit.name} holds more than two hands can. Ready fewer weapons.", "SR-ACT-2")
    if unit.stun > BOXES:
        raise Refusal(f"{unit.name} has more than {BOXES} Stun boxes.", "SR-DMG-4")
    mount = game.units.get(unit.mount or "")
    if mount and (profile.animal or not (mount.profile.animal or mount.profile.vehicle)):
        raise Refusal(f"{unit.name} cannot ride {mount.name}. People ride animals and vehicles.", "SR-VEH-21")
    if profile.animal and profile.animal.skill not in (None, *setup.skills):
        raise Refusal(f"Riding {unit.name} needs a skill from skills.yaml.", "SR-ANI-1")
    if mount and (mount.mount or (mount.at, mount.seen_by) != (unit.at, unit.seen_by)):
        raise Refusal(f"{unit.name} and {mount.name} need the same place, and are hidden together or not at all.")
    field = field_of(game)
    if field.has_ground and not field.ground.contains(unit.at):
        raise Refusal(f"{unit.name} is off the table.")
    if field.has_places and not game.progress.turn and unit.side in setup.zones:
        check_place(field, unit, unit.at)
