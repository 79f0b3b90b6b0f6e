"""Filling and spending dice pools."""

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.options import Choice
from app.engine.state import PUBLIC
from app.rules.shadowrun.character import full_pools
from app.rules.shadowrun.dice import counted
from app.rules.shadowrun.order import change, say
from app.rules.shadowrun.skills import Ability
from app.rules.shadowrun.state import COMBAT, Fight, Umpire, Unit


def refreshed(game: Fight, unit: Unit) -> Unit:
    """SR-POOL-2, less any dice that went into the Position Test (SR-VEH-3)."""
    full = full_pools(game, unit).items()
    return replace(unit, pools={key: max(0, pool.value - unit.withheld.get(key, 0)) for key, pool in full})


def left(unit: Unit, pool: str = COMBAT) -> int:
    return unit.pools.get(pool, 0) if unit.conscious else 0


def for_defence(unit: Unit, attacker: str | None, pool: str = COMBAT) -> int:
    """None against someone who surprised it. Nor for a hidden character, since to ask would tell."""
    return 0 if attacker in unit.barred or unit.surprised or unit.seen_by != PUBLIC else left(unit, pool)


def standing_share(dice: int) -> int:
    """SR-POOL-5."""
    return (dice + 1) // 2


def most_for(unit: Unit, able: Ability) -> int:
    return min(left(unit), able.cap)


def amounts(most: int) -> list[int]:
    """Those worth offering."""
    return sorted({0, standing_share(most), most})


def check_pool(unit: Unit, able: Ability, dice: int) -> None:
    if dice > (most := most_for(unit, able)):
        why = f"has {left(unit)} left" if most == left(unit) else f"can add {most} to this {able.label} test"
        raise Refusal(f"That is too many pool dice: {unit.name} {why}. Use {most} or fewer.", "SR-POOL-3")


def dice_choices(most: int) -> tuple[Choice, ...]:
    return tuple(Choice(str(n), counted(n, "pool die", "pool dice")) for n in range(most + 1))


def at_stake(unit: Unit) -> str:
    """A warning to follow a question."""
    lost = "held action" if unit.holding else "aim" if unit.aim else ""
    return f" Spending any loses its {lost}." if lost else ""


def spend(umpire: Umpire, unit_id: str, dice: int, pool: str = COMBAT) -> None:
    """Any die costs a waiting character its aim (SR-ACT-3) and its held action."""
    if not dice:
        return
    unit = umpire.game.units[unit_id]
    change(umpire, unit_id, pools=unit.pools | {pool: unit.pools[pool] - dice}, aim=None)
    if unit.holding:
        due, phase = unit.next_phase, umpire.game.progress.phase
        change(umpire, unit_id, holding=False, next_phase=next((n for n in range(due, 0, -10) if n < phase), 0))
        say(umpire, unit, "spent pool dice, and lost the held action", "SR-INIT-6")
