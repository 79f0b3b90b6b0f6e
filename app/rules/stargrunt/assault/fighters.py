"""The dice of a melee round, and its odds (SG-CA-6, SG-CA-14)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import prod

from msgspec.structs import replace

from app.engine.dice import Dice, Modifier
from app.engine.house.terms import Party, Situation
from app.engine.ladder import overflow, shifted
from app.engine.odds import distribution
from app.engine.table.shapes import Point
from app.rules.stargrunt import house
from app.rules.stargrunt.assault.fight import Fight, Pair, Who, forces
from app.rules.stargrunt.cover import cover_of
from app.rules.stargrunt.field import Field
from app.rules.stargrunt.situations import is_higher, party, those_true, unknown
from app.rules.stargrunt.state import Unit
from app.rules.stargrunt.volley import fighting_quality


@dataclass(frozen=True)
class Fighter:
    name: str
    side: str
    attacking: bool
    leader: bool
    # Its die after its own shifts, and how far those ran past a d12.
    die: int
    overflow: int
    times: int
    rules: tuple[str, ...]

    @property
    def might(self) -> tuple[int, int]:
        return (self.die + 1) * self.times, self.overflow


Fighters = Mapping[Who, Fighter]


@dataclass(frozen=True)
class Stakes:
    """Of one round, each for (attackers, defenders): how many figures, and how many leaders, can expect to fall."""

    figures: tuple[float, float]
    leaders: tuple[float, float]

    def told(self, attacking: bool) -> str:
        ours, theirs = self.figures if attacking else self.figures[::-1]
        return f"a round fells about {theirs:.1f} of theirs and {ours:.1f} of yours"


def score(dice: Dice, die: int, times: int) -> int:
    return dice.roll(die) * times


def has_cover(field: Field, fight: Fight, defender: Unit) -> bool:
    return all(cover_of(field, defender, fight.starts[key]) for key in fight.attackers)


def fighters(field: Field, fight: Fight, melee_round: int) -> dict[Who, Fighter]:
    """Everyone standing: the attackers and then the defenders, each in roster order."""
    attackers, defenders = forces(field, fight)
    found: dict[Who, Fighter] = {}
    for unit in attackers:
        found |= _of_unit(field, fight, unit, melee_round, attacking=True, sheltered=False)
    for unit in defenders:
        covered = has_cover(field, fight, unit) if fight.covered is None else unit.id in fight.covered
        sheltered = melee_round == 1 and (unit.in_position or covered)
        found |= _of_unit(field, fight, unit, melee_round, attacking=False, sheltered=sheltered)
    return found


def house_shifts(field: Field, fight: Fight, unit: Unit, melee_round: int) -> tuple[Modifier, ...]:
    """An attacker is judged as it charges, from where it began, so that the odds before a charge hold after it."""

    def side_of(one: Unit) -> tuple[Party, Point]:
        charges = one.id in fight.attackers
        at = fight.starts[one.id] if charges else one.centre
        return party(field, replace(one, in_position=False) if charges else one, at), at

    def situation() -> Situation:
        charging = unit.id in fight.attackers
        enemy = field.units[(fight.defenders if charging else fight.attackers)[0]]
        (ours, here), (theirs, there) = side_of(unit), side_of(enemy)
        so = {"charging": charging, "first-round": melee_round == 1, "higher": is_higher(field, here, there)}
        return Situation(ours, theirs, circumstances=those_true(so), unknown=unknown(field))

    return house.MELEE.modifiers(field.game, situation)


def _of_unit(
    field: Field, fight: Fight, unit: Unit, melee_round: int, attacking: bool, sheltered: bool
) -> dict[Who, Fighter]:
    quality, notes = fighting_quality(field, unit, melee_round, house_shifts(field, fight, unit, melee_round))
    powered, found = field.setup.troops[unit.troops].power_armour, {}
    for figure in unit.fit:
        weapons = [field.setup.weapons[arm.weapon] for arm in figure.arms]
        best = max(weapons, key=lambda weapon: weapon.melee, default=None)
        shift = (best.melee if best else 0) + sheltered
        about = [*[best.name if best else "unarmed"], *["in cover"] * sheltered, *["doubled"] * powered]
        found[unit.id, figure.id] = Fighter(
            name=f"{unit.name}, {'leader' if figure.leader else f'figure {figure.id}'} ({', '.join(about)})",
            side=unit.side,
            attacking=attacking,
            leader=figure.leader,
            die=shifted(quality, shift),
            overflow=overflow(quality, shift),
            times=2 if powered else 1,
            rules=tuple(rule for _, rule in notes),
        )
    return found


def opponents(pairs: Iterable[Pair]) -> dict[Who, list[Who]]:
    facing: dict[Who, list[Who]] = {}
    for attacker, defender in pairs:
        facing.setdefault(attacker, []).append(defender)
        facing.setdefault(defender, []).append(attacker)
    return facing


def dice_of(everyone: Fighters, facing: Mapping[Who, list[Who]]) -> dict[Who, tuple[int, int]]:
    """The arguments of `score` for each figure, lowered by the largest overflow among its opponents."""
    return {
        who: (shifted(each.die, -max(everyone[other].overflow for other in facing[who])), each.times)
        for who, each in everyone.items()
    }


def stakes(everyone: Fighters, pairs: Iterable[Pair]) -> Stakes:
    facing = opponents(pairs)
    odds = {
        who: {value: float(share) for value, share in distribution(score, *dice).items()}
        for who, dice in dice_of(everyone, facing).items()
    }

    def at_most(who: Who, limit: int) -> float:
        return sum(share for value, share in odds[who].items() if value <= limit)

    falls = {
        who: 1 - sum(share * prod(at_most(other, value) for other in facing[who]) for value, share in odds[who].items())
        for who in everyone
    }

    def totals(among: list[Who]) -> tuple[float, float]:
        attackers = sum(falls[who] for who in among if everyone[who].attacking)
        return round(attackers, 3), round(sum(falls[who] for who in among) - attackers, 3)

    return Stakes(totals(list(everyone)), totals([who for who, each in everyone.items() if each.leader]))
