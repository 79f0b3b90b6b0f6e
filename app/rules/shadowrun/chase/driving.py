"""A driver's orders in either arena: keeping control, and ramming."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from app.engine.errors import Refusal, listing
from app.engine.orders import Preview, Word, along
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.shadowrun import pools
from app.rules.shadowrun.chase.conveyances import driven_by, driver_of, rated, ratings, speed
from app.rules.shadowrun.chase.crashes import CrashTest, set_course
from app.rules.shadowrun.chase.handling import check_pool, driving_test, pool_cap, pool_question, ram_test
from app.rules.shadowrun.dice import Test, counted, roll_test
from app.rules.shadowrun.field import ARMS_LENGTH, Field, field_of, measure_distance
from app.rules.shadowrun.hooks import Cost
from app.rules.shadowrun.order import CharacterOrder, PoolDice, change, enemy_named, say
from app.rules.shadowrun.state import Fight, Umpire, Unit


def under_way(field: Field, unit: Unit, rule: str) -> Unit:
    """What it is driving."""
    if (conveyance := driven_by(field.game, unit)) is None:
        raise Refusal(f"{unit.name} is not driving anything. Pick another action.", rule)
    if not speed(field.game, conveyance):
        raise Refusal(f"{conveyance.name} is standing still. Pick another action.", rule)
    return conveyance


class Control(CharacterOrder, frozen=True, tag="control"):
    rule: ClassVar[str] = "SR-VEH-3"
    title: ClassVar[str] = "Keep control"

    def cost(self, field: Field, unit: Unit) -> Cost:
        return rated(field.game, under_way(field, unit, self.rule)).control or ()

    def check(self, field: Field, unit: Unit) -> Self:
        conveyance = under_way(field, unit, self.rule)
        if conveyance.course.controlled or not rated(field.game, conveyance).control:
            raise Refusal(f"{conveyance.name} is under control for this turn. Pick another action.", self.rule)
        return self

    def preview(self, field: Field) -> Preview:
        unit = field.units[self.unit]
        conveyance = under_way(field, unit, self.rule)
        test = driving_test(field.game, unit, conveyance, "crash", pool_cap(field.game, unit, conveyance))
        note = f"Without it, a Crash Test follows the last action: {test.working}."
        return Preview((("A crash, if it goes uncontrolled", 1 - test.chance),), notes=((note, "SR-VEH-10"),))

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        conveyance = under_way(field, unit, self.rule)
        set_course(umpire, conveyance.id, controlled=True)
        say(umpire, unit, f"kept {conveyance.name} under control", self.rule, *rated(field.game, conveyance).rules)


def _ram_test(game: Fight, rammer: Unit, target: Unit, attacking: bool, pool: int) -> Test:
    """One with no driver rolls nothing."""
    pursuer = target if target.course.manoeuvre == "pursue" != rammer.course.manoeuvre else rammer
    own, other = (rammer, target) if attacking else (target, rammer)
    driver = driver_of(game, own)
    return ram_test(game, driver, own, other, pursuer, pool) if driver else Test("Ramming", 0, 2)


def _defence_cap(game: Fight, target: Unit, attacker: Unit) -> int:
    driver = driver_of(game, target)
    free = driver and pools.for_defence(driver, attacker.id, rated(game, target).pool)
    return pool_cap(game, driver, target) if driver and free else 0


def _crash_chance(game: Fight, conveyance: Unit, spent: int) -> float:
    """After losing a ram on which it spent those dice."""
    driver = driver_of(game, conveyance)
    if conveyance.course.crashed or (driver and conveyance.course.tested_in == game.progress.phase):
        return 0
    if not driver:
        return 1
    most = min(pool_cap(game, driver, conveyance), pools.left(driver, rated(game, conveyance).pool) - spent)
    return 1 - driving_test(game, driver, conveyance, "crash", most).chance


@dataclass(frozen=True)
class RamOdds:
    """`wrecks` is the chance that the target crashes, and `crashes` that the rammer does."""

    attack: Test
    defence: Test
    won: float
    wrecks: float
    lost: float
    crashes: float


class Ram(CharacterOrder, frozen=True, tag="ram"):
    """`target` is an enemy conveyance, and `pool` the driver's pool dice to add."""

    target: Word
    pool: PoolDice = 0

    rule: ClassVar[str] = "SR-VEH-8"
    title: ClassVar[str] = "Ram"
    takes: ClassVar[Cost] = ("complex",)
    commits: ClassVar[bool] = True

    @staticmethod
    def targets(field: Field, unit: Unit) -> list[Unit]:
        return [each for each in field.targets(unit) if ratings(field.game, each)]

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if conveyance := driven_by(field.game, unit):
            for pool in pools.amounts(pool_cap(field.game, unit, conveyance)):
                yield from (cls(unit.id, each.id, pool) for each in cls.targets(field, unit))

    def check(self, field: Field, unit: Unit) -> Self:
        conveyance, target = under_way(field, unit, self.rule), enemy_named(field, unit, self.target, self.rule)
        if target not in (targets := self.targets(field, unit)):
            advice = listing(each.id for each in targets) or "another action"
            raise Refusal(f"Only a vehicle or a mount can be rammed. Pick {advice}.", self.rule)
        if (metres := field.distance(conveyance, target)) >= ARMS_LENGTH:
            raise Refusal(f"{target.name} is {metres:.0f} m away. Close to less than 1 m first.", self.rule)
        field.check_attack(unit)
        check_pool(unit, self.pool, pool_cap(field.game, unit, conveyance))
        return self

    def label(self, field: Field) -> str:
        dice = [counted(self.pool, "pool die", "pool dice")] * bool(self.pool)
        return ", ".join([f"Ram {field.units[self.target].name}", *dice])

    def odds(self, field: Field) -> RamOdds:
        game, unit, target = field.game, field.units[self.unit], field.units[self.target]
        own, theirs = under_way(field, unit, self.rule), _defence_cap(game, target, unit)
        attack, defence = _ram_test(game, own, target, True, self.pool), _ram_test(game, own, target, False, theirs)
        won = sum(p * sum(defence.odds[:n]) for n, p in enumerate(attack.odds))
        lost = sum(p * sum(defence.odds[n + 1 :]) for n, p in enumerate(attack.odds))
        wrecks, crashes = won * _crash_chance(game, target, theirs), lost * _crash_chance(game, own, self.pool)
        return RamOdds(attack, defence, won, wrecks, lost, crashes)

    def preview(self, field: Field) -> Preview:
        own, target = under_way(field, field.units[self.unit], self.rule), field.units[self.target]
        odds = self.odds(field)
        chances = (
            ("Wins the ram", odds.won),
            (f"{target.name} crashes", odds.wrecks),
            ("Loses the ram", odds.lost),
            (f"{own.name} crashes", odds.crashes),
        )
        notes = (
            *odds.attack.notes,
            (f"If {target.name} meets it with {odds.defence.working}.", self.rule),
            ("A ram is one of the turn's attacks, and does not count as control.", "SR-VEH-9"),
        )
        return Preview(chances, notes=notes, path=(own.at, target.at))

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        own, target = under_way(field, unit, self.rule), field.units[self.target]
        change(umpire, unit.id, attacks=unit.attacks + 1)
        if field.has_ground and measure_distance(umpire, field, unit.side, (own, target), ARMS_LENGTH) > ARMS_LENGTH:
            say(umpire, unit, f"was too far from {target.name} to ram", self.rule)
            return
        umpire.then(Ramming(own.id, target.id, self.pool))


@stored("shadowrun.ramming")
class Ramming(Step, frozen=True):
    rammer: str
    target: str
    pool: int = 0

    def run(self, umpire: Umpire) -> None:
        game = field_of(umpire.game).game
        rammer, target = game.units[self.rammer], game.units[self.target]
        attacker, defender, pool = driver_of(game, rammer), driver_of(game, target), 0
        if attacker is None or not (ratings(game, rammer) and ratings(game, target)):
            umpire.log("The ram had become impossible, and was lost.", "SR-VEH-8")
            return
        if defender and (most := _defence_cap(game, target, attacker)):
            heading = _ram_test(game, rammer, target, False, 0).heading
            text = f"{attacker.name} rams {target.name}. {defender.name} rolls {heading}."
            pool = int(umpire.ask(pool_question(defender, most, text, "meet a ram", attacker.id)).choice)
        own = min(self.pool, pool_cap(game, attacker, rammer))
        pools.spend(umpire, attacker.id, own, rated(game, rammer).pool)
        test, marks = _ram_test(game, rammer, target, True, own), along("clash", rammer.at, target.at)
        net = roll_test(umpire, attacker, test, f"rammed {target.name}", "SR-VEH-8", "SR-VEH-9", marks=marks).successes
        if defender:
            pools.spend(umpire, defender.id, pool, rated(game, target).pool)
            test = _ram_test(game, rammer, target, False, pool)
            net -= roll_test(umpire, defender, test, "met the ram", "SR-VEH-8", "SR-TEST-4").successes
        if not net:
            umpire.log("Neither gave way.", "SR-VEH-8")
            return
        loser = target if net > 0 else rammer
        # One that is standing still is struck at the other's speed.
        umpire.then(CrashTest(loser.id, speed(game, loser) or speed(game, rammer), "lost the ram", ("SR-VEH-8",)))
