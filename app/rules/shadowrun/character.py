"""Values derived from a character, each with its working."""

from dataclasses import replace

from app.engine.dice import Modifier
from app.rules.shadowrun import hooks, house
from app.rules.shadowrun.hooks import Derived, Initiative, Pace
from app.rules.shadowrun.kit import Armour, Gear
from app.rules.shadowrun.situations import changed, changes, cited
from app.rules.shadowrun.state import CHASE, COMBAT, CONTROL, Fight, Unit

ATTRIBUTES = ("body", "quickness", "strength", "charisma", "intelligence", "willpower")
# By damage level (SR-DMG-2).
BOXES_FILLED = (0, 1, 3, 6, 10)


def is_person(unit: Unit) -> bool:
    return not (unit.profile.vehicle or unit.profile.animal)


def gear_of(game: Fight, unit: Unit) -> list[Gear]:
    return [game.setup.gear[key] for key in unit.profile.gear]


def _boosts(game: Fight, unit: Unit, what: str, rigging: bool = False) -> tuple[Modifier, ...]:
    fitted = ((game.setup.gear[key], level) for key, level in unit.profile.gear.items())
    return tuple(
        Modifier(level * amount, f"{gear.name} {level}", "SR-CHAR-2")
        for gear, level in fitted
        if (amount := getattr(gear, what, 0)) and gear.rig == rigging
    )


def attribute(game: Fight, unit: Unit, name: str) -> Derived:
    """One of `ATTRIBUTES`, or `reaction` or `perception`."""
    if name == "reaction":
        return reaction(game, unit)
    if name == "perception":
        score = unit.profile.perception or unit.profile.intelligence
        return Derived("Perception", (Modifier(score, "Intelligence", "SR-CHAR-1"),))
    return Derived(
        name.title(), (Modifier(getattr(unit.profile, name), "natural", "SR-CHAR-1"), *_boosts(game, unit, name))
    )


def rating(game: Fight, unit: Unit, name: str) -> int:
    """`attribute`'s value. Most have no boost, and so no working to build."""
    if name in ATTRIBUTES and not unit.profile.gear:
        return int(getattr(unit.profile, name))
    return attribute(game, unit, name).value


def reaction(game: Fight, unit: Unit, rigging: bool = False) -> Derived:
    """Its first part is natural Reaction. Muscle Replacement does not count."""
    profile = unit.profile
    quick, wits = profile.quickness, profile.intelligence
    natural = Modifier((quick + wits) // 2, f"(Quickness {quick} + Intelligence {wits}) / 2", "SR-CHAR-1")
    if profile.reaction is not None:
        natural = Modifier(profile.reaction, "as printed", "SR-CHAR-1")
    return Derived("Reaction", (natural, *_boosts(game, unit, "reaction", rigging)))


def track_level(boxes: int) -> int:
    return sum(boxes >= filled for filled in BOXES_FILLED[1:])


def wounds(unit: Unit) -> int:
    """SR-DMG-3."""
    return sum(min(3, track_level(boxes)) for boxes in (unit.physical, unit.stun))


def vehicle_damage(unit: Unit) -> int:
    """SR-VEH-17."""
    return min(3, track_level(unit.physical)) if unit.profile.vehicle else 0


def is_rigging(game: Fight, unit: Unit) -> bool:
    mount = game.units.get(unit.mount or "")
    return bool(mount and mount.profile.vehicle and not unit.passenger) and any(
        gear.rig for gear in gear_of(game, unit)
    )


def own_initiative(game: Fight, unit: Unit, rigging: bool = False) -> Initiative:
    """Before any module has its say."""
    parts = reaction(game, unit, rigging).parts
    hurt = (Modifier(-wounds(unit), "wounds", "SR-DMG-3"),) * bool(wounds(unit))
    if unit.mount in game.units and not unit.passenger and (damage := vehicle_damage(game.units[unit.mount])):
        hurt += (Modifier(-damage, "vehicle damage", "SR-VEH-17"),)
    dice = unit.profile.initiative_dice + sum(each.amount for each in _boosts(game, unit, "initiative_dice", rigging))
    return Initiative(Derived("Initiative", (*parts, *hurt)), dice, parts[0].amount)


def initiative(game: Fight, unit: Unit) -> Initiative | None:
    """An animal that is ridden in a chase has no actions, any more than a vehicle (SR-ANI-1)."""
    ridden = game.progress.arena == CHASE and any(each.mount == unit.id for each in game.units.values())
    own = None if unit.profile.vehicle or ridden else own_initiative(game, unit, is_rigging(game, unit))
    found = hooks.INITIATIVE(own, game, unit)
    if not (found and found.score.value and (by := changes(house.INITIATIVE, game, unit))):
        return found
    # A score of 0 means too badly hurt to act, which is not a house rule's to say.
    short = 1 - found.score.value - sum(each.amount for each in by)
    floor = (Modifier(short, "never below 1", by[-1].rule),) * (short > 0)
    return replace(found, score=replace(found.score, parts=(*found.score.parts, *by, *floor)))


def worn(game: Fight, unit: Unit) -> list[Armour]:
    return [game.setup.armour[key] for key in unit.profile.armour]


def armour(game: Fight, unit: Unit, kind: str) -> Derived:
    """`ballistic` or `impact`."""
    pieces = [(getattr(piece, kind), piece) for piece in worn(game, unit)]
    layers = sorted(((value, piece.name) for value, piece in pieces if not piece.adds), reverse=True)
    parts = [Modifier(value, name, "SR-ARM-1") for value, name in layers[:1]]
    if game.setup.options["layering"] == "on":
        parts += [Modifier(value // 2, f"half of {name}", "SR-ARM-2") for value, name in layers[1:2]]
    parts += [Modifier(value, piece.name, "SR-ARM-1") for value, piece in pieces if piece.adds]
    parts += [Modifier(unit.profile.natural_armour, "natural armour", "SR-ARM-1")]
    if game.setup.house_rules and not unit.profile.vehicle:
        parts += changes(house.BALLISTIC if kind == "ballistic" else house.IMPACT, game, unit)
    return Derived(f"{kind.title()} armour", tuple(part for part in parts if part.amount))


def has_pools(unit: Unit) -> bool:
    return unit.profile.race != "critter" and unit.profile.threat is None


def combat_pool(game: Fight, unit: Unit) -> Derived:
    quick, wits, will = (rating(game, unit, name) for name in ("quickness", "intelligence", "willpower"))
    working = f"(Quickness {quick} + Intelligence {wits} + Willpower {will}) / 2"
    heavy = max((piece.ballistic for piece in worn(game, unit) if piece.heavy), default=0)
    burden = (Modifier(quick - heavy, "heavy armour", "SR-POOL-1"),) * (heavy > quick)
    own = Modifier((quick + wits + will) // 2, working, "SR-POOL-1")
    return Derived("Combat Pool", (own, *burden, *changes(house.COMBAT_POOL, game, unit)))


def full_pools(game: Fight, unit: Unit) -> dict[str, Derived]:
    own = {COMBAT: combat_pool(game, unit)} if has_pools(unit) else {}
    if own and is_rigging(game, unit):
        rigged = Modifier(reaction(game, unit, rigging=True).value, "Reaction with the rig", "SR-VEH-2")
        own[CONTROL] = Derived("Control Pool", (rigged,))
    return hooks.POOLS(own, game, unit)


def own_pace(game: Fight, unit: Unit) -> Pace:
    by = changes(house.WALK, game, unit)
    walk = changed(rating(game, unit, "quickness"), by)
    multiplier = unit.profile.multiplier or (2 if unit.profile.race in ("dwarf", "troll") else 3)
    return Pace(walk, walk * multiplier, multiplier, changes=by)


def pace(game: Fight, unit: Unit) -> Pace:
    """Its first rule is the one that sets its limit."""
    going = hooks.PACE(Pace(1, 0, 0, ("SR-MOVE-4",)) if unit.prone else own_pace(game, unit), game, unit)
    return replace(going, rules=(*cited(going.changes), *going.rules)) if going.changes else going


def free_hands(game: Fight, unit: Unit) -> int:
    held = sum(game.setup.weapons[arm.weapon].hands for arm in unit.arms if arm.ready)
    return 2 - held - sum(piece.hands for piece in worn(game, unit))
