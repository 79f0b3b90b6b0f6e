"""Resisting damage, and the odds of a wound."""

from functools import lru_cache

from msgspec.structs import replace

from app.engine.dice import Modifier
from app.engine.questions import Pick
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.shadowrun import house, pools
from app.rules.shadowrun.character import rating
from app.rules.shadowrun.chase.conveyances import driver_of
from app.rules.shadowrun.dice import Test, counted, odds, roll_test
from app.rules.shadowrun.field import field_for
from app.rules.shadowrun.order import say
from app.rules.shadowrun.situations import changes, those_true
from app.rules.shadowrun.state import COMBAT, CONTROL, Fight, Hit, Umpire, Unit, Wound
from app.rules.shadowrun.wounds import DEADLY, LEVELS, TakeWound

DEFENCE_POOL = "defence_pool"


def level_of(letter: str) -> int:
    return "LMSD".index(letter) + 1


def code(power: int, level: int, stun: bool = False) -> str:
    """SR-DMG-1."""
    return f"{power}{'-LMSD'[level]}{' Stun' * stun}"


def staged(level: int, net: int) -> int:
    """A step for every two full successes, either way."""
    return max(0, min(DEADLY, level + int(net / 2)))


def level_taken(level: int, successes: int, dodge: int | None, resisted: int, from_pool: int) -> int:
    return 0 if dodge is not None and from_pool > dodge else staged(level, successes - resisted)


def resistance(game: Fight, hit: Hit, pool: int) -> Test:
    """Wounds never modify it."""
    victim = game.units[hit.victim]
    threat = (victim.profile.threat or 0) * (victim.conscious and hit.takes_pool)
    reason = "Body and Armour" if "SR-VEH-16" in hit.rules else "armour"
    modifiers = (Modifier(-hit.armour, reason, "SR-DMG-1"),) * bool(hit.armour)
    if game.setup.house_rules:
        modifiers += changes(house.RESISTANCE, game, victim, None, those_true(melee=hit.melee, stun=hit.stun))
    rules = hit.rules + ("SR-POOL-3",) * bool(pool) + ("SR-POOL-4",) * bool(threat)
    plating = victim.profile.vehicle.armour // 2 if victim.profile.vehicle else 0
    dice = rating(game, victim, "body") + plating + hit.extra_dice
    return Test("Body", dice, hit.power, modifiers, pool + threat, rules)


def _payer(game: Fight, hit: Hit) -> tuple[Unit, str]:
    """Whose pool helps, and which. A vehicle has its driver's Control Pool (SR-VEH-16)."""
    victim = game.units[hit.victim]
    return (driver_of(game, victim) or victim, CONTROL) if victim.profile.vehicle else (victim, COMBAT)


def pool_against(game: Fight, hit: Hit) -> int:
    payer, pool = _payer(game, hit)
    return pools.for_defence(payer, hit.by, pool) if hit.takes_pool else 0


def wound_odds(game: Fight, hit: Hit, pool: int) -> tuple[float, ...]:
    """The chance of each level, from none to Deadly."""
    if hit.harmless:
        return (1, 0, 0, 0, 0)
    test = resistance(game, hit, pool)
    return _wound_odds(hit.level, hit.successes, hit.dodge, test.dice, test.pool, test.target)


@lru_cache(maxsize=1 << 14)
def _wound_odds(level: int, successes: int, dodge: int | None, body: int, pool: int, target: int) -> tuple[float, ...]:
    chances = [0.0] * (DEADLY + 1)
    for own, p in enumerate(odds(body, target)):
        for from_pool, q in enumerate(odds(pool, target)):
            chances[level_taken(level, successes, dodge, own + from_pool, from_pool)] += p * q
    return tuple(chances)


def mixed(weighted: list[tuple[float, tuple[float, ...]]]) -> tuple[float, ...]:
    """Wound odds, each with its chance of coming about. The rest of the time there is no wound."""
    wounds = [sum(weight * each[level] for weight, each in weighted) for level in range(1, DEADLY + 1)]
    return (max(0.0, 1 - sum(wounds)), *wounds)


def chances(outcomes: tuple[float, ...]) -> tuple[tuple[str, float], ...]:
    """For a preview."""
    return (("No wound", outcomes[0]), *zip(LEVELS[1:], outcomes[1:], strict=True))


def _prospect(outcomes: tuple[float, ...]) -> str:
    """Wound odds in a few words: of the worst that can come, and of the level below it."""
    worst = max(level for level, chance in enumerate(outcomes) if chance)
    levels = (level for level in (worst, worst - 1) if level >= 0)
    return ", ".join(f"{outcomes[level]:.0%} {LEVELS[level] if level else 'unhurt'}" for level in levels)


@stored("shadowrun.resist")
class Resist(Step, frozen=True):
    """The Damage Resistance Test."""

    hit: Hit

    def run(self, umpire: Umpire) -> None:
        hit, game = self.hit, field_for(umpire, self.hit.victim).game
        victim, pool = game.units[hit.victim], 0
        if hit.harmless:
            say(umpire, victim, "was not even dented", "SR-VEH-16", "SR-VEH-19")
            return
        if most := pool_against(game, hit):
            pool = int(umpire.ask(self._question(game, most)).choice)
        payer, which = _payer(game, hit)
        pools.spend(umpire, payer.id, pool, which)
        test = resistance(game, hit, pool)
        score = roll_test(umpire, victim, test, f"resisted {code(hit.power, hit.level, hit.stun)}", "SR-TEST-4")
        if level := level_taken(hit.level, hit.successes, hit.dodge, score.successes, score.from_pool):
            umpire.then(TakeWound(Wound(hit, level)))
        elif hit.dodge is not None and score.from_pool > hit.dodge:
            say(umpire, victim, "got out of the way: a clean miss", "SR-MEL-3" if hit.melee else "SR-RNG-1")
        else:
            say(umpire, victim, "was unhurt", *hit.rules[:1])

    def _question(self, game: Fight, most: int) -> Pick:
        hit, victim = self.hit, game.units[self.hit.victim]
        payer = _payer(game, hit)[0]
        behind = f" with {counted(hit.successes, 'success', 'successes')} behind it" if hit.successes else ""
        return Pick(
            victim.side,
            topic=DEFENCE_POOL,
            text=f"{victim.name} resists {code(hit.power, hit.level, hit.stun)}{behind}, rolling "
            f"{resistance(game, hit, 0).heading}. How many pool dice?{pools.at_stake(payer)}",
            doing="resist damage",
            choices=tuple(
                replace(each, note=_prospect(wound_odds(game, hit, int(each.id)))) for each in pools.dice_choices(most)
            ),
            rule="SR-POOL-3",
            unit=payer.id,
            other=hit.by,
            absent=str(pools.standing_share(most)),
        )
