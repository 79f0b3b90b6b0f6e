"""The odds of a close assault, by playing it out many times with the fight's own pairings, chits and tests."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from random import Random

from app.engine.odds import chance
from app.rules.dirtside import chits, house, obeying
from app.rules.dirtside.assault import nerve
from app.rules.dirtside.assault.melee import Duel, fighters, grounded, melee_of, openings, paired_off
from app.rules.dirtside.chits import Draw, Effect
from app.rules.dirtside.confidence import confidence_check
from app.rules.dirtside.field import Field
from app.rules.dirtside.state import Unit

SAMPLES = 400


@dataclass(frozen=True)
class Prospects:
    """`charges` and `gives_way` are exact. `wins` and `losses`, in elements, are sampled, and count a failed charge."""

    charges: float
    gives_way: float
    wins: float
    losses: float
    # The house rules that they allow for, each with its id.
    house: tuple[tuple[str, str], ...] = ()


@cache
def _effects(draw: Draw) -> tuple[list[Effect], list[float]]:
    chances = chits.chances(draw)
    return list(chances), list(accumulate(map(float, chances.values())))


class _Rehearsal:
    """`field` has the attackers where their charge ends. Passengers' fates and changes of leader are left out."""

    def __init__(self, field: Field, attackers: Sequence[Unit], defender: Unit) -> None:
        self.field, self.attackers, self.defender = field, attackers, defender
        # The same order always shows the same odds.
        self.rng = Random(0)
        melee = melee_of(field, grounded(field, *attackers), grounded(field, defender))
        ours, theirs = fighters(field, melee, *attackers), fighters(field, melee, defender)
        self.rounds = (openings(field, ours, theirs, melee), openings(field, ours, theirs, None))
        self.fighters = {unit.id: fighters(field, melee, unit) for unit in (*attackers, defender)}
        self.ids = {key: frozenset(each.id for each in elements) for key, elements in self.fighters.items()}
        self.strengths = {unit.id: len(field.members(unit)) for unit in (*attackers, defender)}
        self.charges = {unit.id: chance(nerve.test_to_charge(field, unit)) for unit in attackers}
        self.duels: Callable[[bool, frozenset[str]], list[Duel]] = cache(self._duels)
        self.stands: Callable[[tuple[str, ...]], float] = cache(self._stands)
        self.holds: Callable[[str, bool, bool], float] = cache(self._holds)

    def _duels(self, later: bool, out: frozenset[str]) -> list[Duel]:
        return paired_off(self.rounds[later], out)

    def _stands(self, keys: tuple[str, ...]) -> float:
        threats = nerve.facing_a_charge(self.field, self.defender, [e for key in keys for e in self.fighters[key]])
        return (
            0
            if nerve.gives_way(self.field, self.defender)
            else chance(confidence_check(self.field, self.defender, *threats))
        )

    def _holds(self, key: str, lost_half: bool, deserted: bool) -> float:
        unit = self.field.units[key]
        return chance(confidence_check(self.field, unit, *nerve.after_a_round(self.field, unit, lost_half, deserted)))

    def _passes(self, key: str, hurt: set[str], deserted: bool) -> bool:
        return self.rng.random() < self.holds(key, 2 * len(hurt & self.ids[key]) >= self.strengths[key], deserted)

    def house_notes(self) -> tuple[tuple[str, str], ...]:
        field, notes = self.field, []
        for duel in self.duels(False, frozenset()):
            name = field.units[duel.firer.unit].name
            notes += [(f"{text[:-1]}, when {name} strikes.", rule) for text, rule in obeying.notes(duel.draw.house)]
        for unit in (*self.attackers, self.defender):
            found = house.CONFIDENCE.modifiers(field.game, obeying.alone(field, unit, "assault"))
            notes += [
                (f"{each.reason}: {each.amount:+} to the confidence tests of {unit.name}.", each.rule) for each in found
            ]
        return tuple(dict.fromkeys(notes))

    def play(self) -> tuple[bool, int]:
        """Whether the position is taken, and how many attacking elements are casualties."""
        pressing = [key for key, odds in self.charges.items() if self.rng.random() < odds]
        if not pressing or self.rng.random() >= self.stands(tuple(pressing)):
            return bool(pressing), 0
        fallen, hurt, silenced, later, deserted = set[str](), set[str](), set[str](), False, False
        while pressing:
            absent = (element for key in self.charges if key not in pressing for element in self.ids[key])
            for duel in [e for e in self.duels(later, frozenset((*fallen, *absent))) if e.firer.id not in silenced]:
                effects, weights = _effects(duel.draw)
                for effect in self.rng.choices(effects, cum_weights=weights, k=duel.arm.barrels):
                    is_loss = effect.destroys or (effect.is_casualty and not duel.target.damaged)
                    for tally, counts in ((fallen, effect.destroys), (hurt, is_loss), (silenced, effect.systems_down)):
                        if counts:
                            tally.add(duel.target.id)
            pressing, later = [key for key in pressing if self.ids[key] - fallen], True
            if not (self.ids[self.defender.id] - fallen and self._passes(self.defender.id, hurt, False)):
                break
            for key in tuple(pressing):
                if not self._passes(key, hurt, deserted):
                    pressing.remove(key)
                    deserted = True
        return bool(pressing), len(hurt - self.ids[self.defender.id])


def prospects(field: Field, attackers: Sequence[Unit], defender: Unit) -> Prospects:
    """Against a defender that tries to stand, with no opportunity fire on the way in."""
    rehearsal, refuse = _Rehearsal(field, attackers, defender), 1.0
    for odds in rehearsal.charges.values():
        refuse *= 1 - odds
    results = [rehearsal.play() for _ in range(SAMPLES)]
    wins, losses = (sum(each) / SAMPLES for each in zip(*results, strict=True))
    return Prospects(1 - refuse, 1 - rehearsal.stands(tuple(rehearsal.charges)), wins, losses, rehearsal.house_notes())
