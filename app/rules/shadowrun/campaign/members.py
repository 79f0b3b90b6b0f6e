"""What a member of a lasting team is worth, and what Karma does for it. The book has no points, so these are ours."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from app.engine.campaigning import Condition, Part, Serving
from app.engine.columns import Row
from app.rules.shadowrun.character import armour, combat_pool, has_pools, is_person, own_initiative, rating, track_level
from app.rules.shadowrun.roster.rows import FIELDED, Team, paraded
from app.rules.shadowrun.roster.tables import HIGHEST
from app.rules.shadowrun.skills import narrowest, weapon_ability, weapon_skill
from app.rules.shadowrun.state import BOXES, Arm, Fight, Unit
from app.rules.shadowrun.wounds import LEVELS

PHYSICAL = "physical"
MOST_PROMOTIONS = 3
# For each street point. It puts a horse at 5,000¥, the middle of the book's prices.
NUYEN_A_BOX = 50


@dataclass(frozen=True)
class Training:
    """What promotions have bought: dice in one rating, and the cells of the row that say so."""

    name: str
    dice: int
    cells: Row


def boxes(condition: Condition) -> int:
    """The Physical boxes that are filled."""
    return condition.missing(Part(id=PHYSICAL, name="", full=BOXES))


def _arms(unit: Unit) -> list[Arm]:
    """Those in hand first, and bare hands last."""
    bare = Arm(id=unit.profile.unarmed, weapon=unit.profile.unarmed)
    return [*sorted(unit.arms, key=lambda arm: not arm.ready), bare]


def street_points(game: Fight, unit: Unit) -> int:
    """A character's dice for attack and defence, times the actions that it can expect in a turn."""
    if vehicle := unit.profile.vehicle:
        return 4 * (vehicle.body + vehicle.armour) + vehicle.seats
    toughness = rating(game, unit, "body") + armour(game, unit, "ballistic").value
    if unit.profile.animal:
        return max(1, toughness)
    attack = max(weapon_ability(game, unit, arm).dice for arm in _arms(unit))
    # A Threat Rating is rolled both in attack and in defence.
    pool = combat_pool(game, unit).value if has_pools(unit) else 2 * (unit.profile.threat or 0)
    initiative = own_initiative(game, replace(unit, physical=0))
    return max(1, int((attack + pool + toughness) * (initiative.score.value + 3.5 * initiative.dice)) // 10)


def training(game: Fight, unit: Unit, condition: Condition) -> Training:
    """In the skill of the first weapon that it has a skill for. A critter rolls no skill, so it gains Body."""
    profile, earned = unit.profile, min(MOST_PROMOTIONS, condition.promotions) * is_person(unit)
    known = (narrowest(game, unit, weapon_skill(game, unit, arm)) for arm in _arms(unit))
    if profile.race != "critter" and (skill := next(filter(None, known), None)):
        dice = min(earned, HIGHEST - profile.skills[skill])
        skills = profile.skills | {skill: profile.skills[skill] + dice}
        return Training(game.setup.skills[skill].name, dice, {"skills": skills} if dice else {})
    dice = min(earned, HIGHEST - profile.body)
    return Training("Body", dice, {"body": profile.body + dice} if dice else {})


def serving(team: Team, conditions: Mapping[str, Condition]) -> Iterator[Serving]:
    game, units = paraded(team)
    for entry in team.rows(*FIELDED):
        yield _serving(game, units[entry.name], conditions.get(entry.name, Condition()))


def _serving(game: Fight, unit: Unit, condition: Condition) -> Serving:
    points, trained, filled = street_points(game, unit), training(game, unit, condition), boxes(condition)
    is_vehicle = unit.profile.vehicle is not None
    # One who died already wounded lost fewer than ten boxes, and must not rise as the rest heal.
    gone = filled == BOXES if is_vehicle else condition.lost.get(PHYSICAL, 0) > 0
    hurt = f"{LEVELS[track_level(filled)]} {'damage' if is_vehicle else 'wound'}" * bool(filled)
    kind = (
        unit.profile.name,
        f"{trained.name} +{trained.dice}" * bool(trained.dice),
        ("wrecked" if is_vehicle else "dead") if gone else hurt,
    )
    name = "Damage boxes" if is_vehicle else "Physical boxes"
    return Serving(
        name=unit.name,
        kind=", ".join(filter(None, kind)),
        parts=(Part(id=PHYSICAL, name=name, full=BOXES, price=NUYEN_A_BOX * points),),
        value=max(1, (points + trained.dice) * (2 * BOXES - filled) // (2 * BOXES)),
        fit=not gone and filled < BOXES,
        fights=is_person(unit),
        learns=is_person(unit),
        dead=gone,
    )
