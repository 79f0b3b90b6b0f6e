"""Which dice a character rolls for a skill, and what every one of its tests suffers."""

from dataclasses import dataclass, replace

from app.engine.dice import Modifier
from app.engine.house.terms import Term
from app.rules.shadowrun import hooks, house
from app.rules.shadowrun.character import ATTRIBUTES, attribute, rating, wounds
from app.rules.shadowrun.dice import Test
from app.rules.shadowrun.hooks import Derived, Testing, TestKind
from app.rules.shadowrun.situations import changed, changes
from app.rules.shadowrun.state import Arm, Fight, Setup, Unit

RATINGS = (*ATTRIBUTES, "reaction", "perception")
_GAITS = {"walk": (1, "walking"), "run": (4, "running")}
MOST_DICE = 40
# What house rules call each test's target number, and its dice.
_TERMS: dict[TestKind, tuple[Term, Term | None]] = {
    "ranged": (house.RANGED, house.RANGED_DICE),
    "melee": (house.MELEE, house.MELEE_DICE),
    "defence": (house.MELEE, house.MELEE_DICE),
    "interception": (house.MELEE, house.MELEE_DICE),
    "running": (house.OTHER_TESTS, None),
    "other": (house.OTHER_TESTS, None),
}


@dataclass(frozen=True)
class Ability:
    """`cap` is the most pool dice that can join these."""

    label: str
    dice: int
    cap: int
    modifiers: tuple[Modifier, ...] = ()
    rules: tuple[str, ...] = ()


def lineage(setup: Setup, skill: str) -> list[str]:
    """The skill, then each broader one."""
    line = [skill]
    while (broader := setup.skills[line[-1]].within) and broader not in line:
        line.append(broader)
    return line


def narrowest(game: Fight, unit: Unit, skill: str) -> str | None:
    """SR-CHAR-3: the most specific of its skills that fits."""
    return next((each for each in lineage(game.setup, skill) if each in unit.profile.skills), None)


def skill_rating(game: Fight, unit: Unit, known: str) -> Derived:
    """One of the character's own skills."""
    profile, general = unit.profile, lineage(game.setup, known)[-1]
    adept = profile.adept.get(general, 0)
    if game.setup.skills[general].combat:
        adept = min(adept, profile.skills.get(general, 0))
    parts = (Modifier(profile.skills[known], "skill", "SR-CHAR-3"), Modifier(adept, "Improved Ability", "SR-CHAR-4"))
    return Derived(game.setup.skills[known].name, parts if adept else parts[:1])


def ability(game: Fight, unit: Unit, name: str) -> Ability:
    """For a skill or one of `RATINGS`. With neither the skill nor a default for it there are no dice."""
    if name in RATINGS:
        value = attribute(game, unit, name)
        return Ability(value.name, value.value, 0)
    if known := narrowest(game, unit, name):
        value = skill_rating(game, unit, known)
        rules = value.rules if game.setup.skills[known].within else value.rules[1:]
        return Ability(value.name, value.value, value.value, (), rules)
    general = game.setup.skills[lineage(game.setup, name)[-1]]
    routes = []
    for source, penalty in general.defaults.items():
        if source in RATINGS or source in unit.profile.skills:
            other = ability(game, unit, source)
            modifier = Modifier(penalty, f"no {general.name}", "SR-CHAR-5")
            routes.append(Ability(other.label, other.dice, 0, (modifier,), ("SR-CHAR-6",)))
    none = Ability(general.name, 0, 0, (), ("SR-CHAR-6",))
    return max(routes, key=lambda each: Test("", each.dice, 4, each.modifiers).chance, default=none)


def weapon_skill(game: Fight, unit: Unit, arm: Arm) -> str:
    """A specialisation in that very weapon, if the character has one."""
    return arm.weapon if arm.weapon in unit.profile.skills else game.setup.weapons[arm.weapon].skill


def weapon_ability(game: Fight, unit: Unit, arm: Arm) -> Ability:
    if unit.profile.race == "critter":
        return Ability("Reaction", rating(game, unit, "reaction"), 0)
    own = ability(game, unit, weapon_skill(game, unit, arm))
    return Ability(
        own.label, own.dice + arm.focus, own.cap, own.modifiers, own.rules + ("SR-CHAR-4",) * bool(arm.focus)
    )


def personal(game: Fight, unit: Unit, kind: TestKind) -> list[Modifier]:
    """Wounds, shock and the character's own movement."""
    modifiers = [Modifier(wounds(unit), "wounds", "SR-DMG-3")]
    if kind != "interception":
        modifiers += [Modifier(2 * bool(unit.shocked), "shock", "SR-MEL-4")]
        modifiers += [Modifier(2 * unit.cornered, "driven against something", "SR-DMG-6")]
    acting = game.progress.acting
    if acting and acting.unit == unit.id and unit.gait != "still" and kind not in ("defence", "running"):
        amount, doing = _GAITS[unit.gait]
        if acting.rough:
            amount, doing = amount + (1 if unit.gait == "walk" else 2), f"{doing} on rough ground"
        modifiers.append(Modifier(amount, doing, "SR-MOVE-2"))
    return modifiers


def make_test(game: Fight, testing: Testing, able: Ability, base: int, *situation: Modifier, pool: int = 0) -> Test:
    """A Threat Rating stands in for pool dice in attack and defence."""
    unit = testing.unit
    own = (*able.modifiers, *situation, *personal(game, unit, testing.kind))
    modifiers = hooks.MODIFIERS(tuple(each for each in own if each.amount), game, testing)
    threat = (unit.profile.threat or 0) * (testing.kind not in ("running", "other"))
    rules = able.rules + ("SR-POOL-3",) * bool(pool) + ("SR-POOL-4",) * bool(threat)
    test = Test(able.label, able.dice, base, tuple(each for each in modifiers if each.amount), pool + threat, rules)
    return by_house_rules(game, testing, test)


def by_house_rules(game: Fight, testing: Testing, test: Test) -> Test:
    if not game.setup.house_rules:
        return test
    target_number, dice = _TERMS[testing.kind]
    occasion = game, testing.unit, testing.other, testing.circumstances, testing.metres
    extra = changes(dice, *occasion) if dice and test.dice else ()
    return replace(
        test,
        modifiers=test.modifiers + changes(target_number, *occasion),
        dice=min(max(MOST_DICE, test.dice), changed(test.dice, extra)),
        extra_dice=extra,
    )


def plain_test(game: Fight, unit: Unit, name: str, base: int, *situation: Modifier) -> Test:
    """A test of a skill or an attribute, with no pool dice."""
    return make_test(game, Testing(unit, "other"), ability(game, unit, name), base, *situation)
