"""An animal's ratings, and what its rider's training is worth (HO-1 to HO-7)."""

from app.engine.dice import Modifier
from app.rules.shadowrun.character import rating
from app.rules.shadowrun.chase.conveyances import RIDING, driver_of
from app.rules.shadowrun.hooks import Derived
from app.rules.shadowrun.kit import Animal
from app.rules.shadowrun.skills import lineage, narrowest, skill_rating
from app.rules.shadowrun.state import Fight, Unit

MODULE_ID = "horses"
HANDLING = "animal-handling"
RIDING_POOL = "riding"


def modifier(amount: int, reason: str, rule: str) -> Modifier:
    return Modifier(amount, reason, rule, MODULE_ID)


def nature(animal: Unit) -> Animal:
    return animal.profile.animal or Animal()


def mount_of(game: Fight, unit: Unit) -> Unit | None:
    """The animal that it sits on, with the reins or behind."""
    mount = game.units.get(unit.mount or "")
    return mount if mount and mount.profile.animal else None


def is_trained(game: Fight, unit: Unit) -> bool:
    """HO-5. Training and Teamster come with the general skill, which is what makes a rider."""
    return any(skill == HANDLING or RIDING in lineage(game.setup, skill) for skill in unit.profile.skills)


def is_novice(game: Fight, unit: Unit) -> bool:
    """Mounted, and untrained."""
    return mount_of(game, unit) is not None and not is_trained(game, unit)


def partner(game: Fight, unit: Unit) -> Unit | None:
    """The animal that acts as one with this trained rider (HO-8)."""
    mount = mount_of(game, unit)
    return mount if mount and unit.fighting and not unit.passenger and is_trained(game, unit) else None


def rider_of(game: Fight, unit: Unit) -> Unit | None:
    """Whoever holds this animal's reins."""
    return driver_of(game, unit) if unit.profile.animal else None


def difficulty(game: Fight, animal: Unit) -> Derived:
    names = ("intelligence", "charisma") if nature(animal).broken else ("body", "strength")
    return Derived("Difficulty", tuple(modifier(rating(game, animal, name), name.title(), "HO-1") for name in names))


def spiritedness(game: Fight, animal: Unit) -> Derived:
    own, hard = nature(animal).spiritedness, difficulty(game, animal).value
    part = modifier(hard // 2, f"Difficulty {hard} / 2", "HO-4") if own is None else modifier(own, "its own", "HO-4")
    return Derived("Spiritedness", (part,))


def riding_skill(animal: Unit) -> str:
    return nature(animal).skill or RIDING


def _best(game: Fight, rider: Unit, animal: Unit) -> tuple[str, Derived]:
    """The most specific of its skills that fits this animal."""
    known = narrowest(game, rider, riding_skill(animal))
    return (known, skill_rating(game, rider, known)) if known else (HANDLING, Derived("Animal Handling", ()))


def riding_pool(game: Fight, rider: Unit, animal: Unit) -> Derived:
    skill = _best(game, rider, animal)[1]
    spirit = modifier(-spiritedness(game, animal).value, "Spiritedness", "HO-4")
    return Derived("Riding Pool", (modifier(skill.value, skill.name, "HO-6"), spirit))


def initiative_bonus(game: Fight, rider: Unit, animal: Unit) -> Modifier:
    known, skill = _best(game, rider, animal)
    tiers = {HANDLING: (skill.value // 2, " / 2"), RIDING: (skill.value, "")}
    amount, working = tiers.get(known, (2 * skill.value, " × 2"))
    return modifier(amount, f"{skill.name} {skill.value}{working}", "HO-7")
