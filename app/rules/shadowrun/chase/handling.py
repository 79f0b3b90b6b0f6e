"""A driver's tests, and the terrain that modifies them."""

from dataclasses import replace

from app.engine.dice import Modifier
from app.engine.errors import Refusal
from app.engine.options import Option, choices
from app.engine.questions import Pick
from app.rules.shadowrun import hooks, pools
from app.rules.shadowrun.character import vehicle_damage
from app.rules.shadowrun.chase.conveyances import rated
from app.rules.shadowrun.dice import Test
from app.rules.shadowrun.hooks import Driving, DrivingKind, Testing
from app.rules.shadowrun.kit import Country
from app.rules.shadowrun.skills import ability, make_test
from app.rules.shadowrun.state import Fight, Unit

CONTROL_POOL = "control_pool"
CRASH_TERRAIN = Option(
    id="crash_terrain",
    name="Terrain in Crash Tests",
    text="The book makes Restricted terrain worse than Tight for a Crash Test, which may be a misprint.",
    choices=choices({"printed": "Restricted +4, Tight +2", "swapped": "Restricted +2, Tight +4"}),
    rules=("SR-VEH-5",),
)

# SR-VEH-4
_COUNTRIES: tuple[Country, ...] = ("open", "normal", "restricted", "tight")
_TERRAIN = {"position": (0, 1, 2, 4), "crash": (-1, 0, 4, 2), "ram": (0, -2, -3, -4), "escape": (-4, -2, 0, 2)}
_SWAPPED = (-1, 0, 2, 4)


def country(game: Fight, conveyance: Unit) -> Country:
    """Its terrain this turn, as the light and the weather leave it."""
    route = game.setup.chase.route if game.setup.chase else ("normal",)
    ground: Country = conveyance.country or route[min(max(1, game.progress.turn), len(route)) - 1]
    conditions = set(game.setup.visibility)
    if ground == "normal" and conditions & {"full-dark", "heavy-smoke"}:
        return "tight"
    if ground == "normal" and conditions & {"minimal-light", "light-smoke"}:
        return "restricted"
    return "tight" if ground == "restricted" and conditions else ground


def terrain(game: Fight, conveyance: Unit, kind: DrivingKind) -> Modifier:
    ground, swapped = country(game, conveyance), kind == "crash" and game.setup.options["crash_terrain"] == "swapped"
    amount = (_SWAPPED if swapped else _TERRAIN[kind])[_COUNTRIES.index(ground)]
    own = Modifier(amount, f"{ground} terrain", "SR-VEH-5" if swapped else "SR-VEH-4")
    return hooks.TERRAIN_MODIFIER(own, game, Driving(conveyance, kind))


def _test(game: Fight, driver: Unit, conveyance: Unit, base: int, ground: Modifier, pool: int) -> Test:
    own = rated(game, conveyance)
    damage = Modifier(vehicle_damage(conveyance), "vehicle damage", "SR-VEH-17")
    testing = Testing(driver, "other", conveyance, ("driving",))
    test = make_test(game, testing, ability(game, driver, own.skill), base, ground, damage, pool=pool)
    return replace(test, rules=(*test.rules, *own.rules, ground.rule, *("SR-VEH-2",) * bool(pool)))


def driving_test(game: Fight, driver: Unit, conveyance: Unit, kind: DrivingKind, pool: int = 0) -> Test:
    """A Position Test or a Crash Test."""
    return _test(game, driver, conveyance, rated(game, conveyance).handling, terrain(game, conveyance, kind), pool)


def ram_test(game: Fight, driver: Unit, conveyance: Unit, other: Unit, pursuer: Unit, pool: int = 0) -> Test:
    """SR-VEH-8, SR-VEH-9."""
    own, theirs = rated(game, conveyance), rated(game, other)
    test = _test(game, driver, conveyance, theirs.body + theirs.armour // 2, terrain(game, pursuer, "ram"), pool)
    return replace(test, label="Ramming", dice=max(1, test.dice + own.body + own.armour // 2 - own.handling))


def pool_cap(game: Fight, driver: Unit, conveyance: Unit) -> int:
    """The most dice that it can now add to a test (SR-VEH-2)."""
    own = rated(game, conveyance)
    return min(pools.left(driver, own.pool), ability(game, driver, own.skill).cap)


def check_pool(driver: Unit, dice: int, most: int) -> None:
    if dice > most:
        advice = f"Use {most} or fewer." if most else "Use none."
        raise Refusal(f"That is more pool dice than {driver.name} can add to this test. {advice}", "SR-VEH-2")


def pool_question(driver: Unit, most: int, text: str, doing: str, other: str | None = None) -> Pick:
    """An absent driver spends all that it can, since losing control costs more than anything the dice could save."""
    return Pick(
        driver.side,
        topic=CONTROL_POOL,
        text=f"{text} How many pool dice?{pools.at_stake(driver)}",
        doing=doing,
        choices=pools.dice_choices(most),
        rule="SR-VEH-2",
        unit=driver.id,
        other=other,
        absent=str(most),
    )
