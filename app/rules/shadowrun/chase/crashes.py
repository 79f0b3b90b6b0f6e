"""Crash Tests, crashes and walls."""

from msgspec.structs import replace

from app.engine.orders import spot
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.shadowrun import hooks, pools
from app.rules.shadowrun.character import armour
from app.rules.shadowrun.chase.conveyances import at_the_wheel, driver_of, occupants, rated, ratings, speed
from app.rules.shadowrun.chase.handling import driving_test, pool_cap, pool_question
from app.rules.shadowrun.damage import Resist, code, resistance, staged
from app.rules.shadowrun.dice import roll_test
from app.rules.shadowrun.field import field_for
from app.rules.shadowrun.hooks import Crashing
from app.rules.shadowrun.order import amend, change, relocate, say
from app.rules.shadowrun.state import CHASE, Fight, Hit, Umpire, Unit, Wound
from app.rules.shadowrun.wounds import TakeWound


def impact(metres: int) -> tuple[int, int]:
    """SR-VEH-11: the Power and the level of a crash at that speed."""
    return max(1, metres // 10), 1 + sum(metres > limit for limit in (20, 60, 200))


def breaks(metres: int, barrier: int) -> bool:
    """SR-VEH-21."""
    return impact(metres)[0] > 2 * barrier


def set_course(umpire: Umpire, unit_id: str, **fields: object) -> None:
    change(umpire, unit_id, course=replace(field_for(umpire, unit_id).units[unit_id].course, **fields))


def _uncontrolled(game: Fight, conveyance: Unit) -> bool:
    going = game.progress.arena == CHASE and not conveyance.quit and speed(game, conveyance)
    return bool(going and not conveyance.course.controlled and rated(game, conveyance).control)


def due(game: Fight) -> Step | None:
    """What a hit has called for; or else the test of a driver whose last action went by without control."""
    for unit in game.units.values():
        if going := unit.course.jolted_at:
            return CrashTest(unit.id, going, "was hit hard", ("SR-VEH-13",))
    for unit in game.units.values() if game.progress.phase and not game.progress.acting else ():
        driver = driver_of(game, unit) if unit.course.manoeuvre else None
        if driver and driver.next_phase <= 0 and not driver.holding and _uncontrolled(game, unit):
            return LoseControl(unit.id)
    return None


@stored("shadowrun.lose_control")
class LoseControl(Step, frozen=True):
    unit: str

    def run(self, umpire: Umpire) -> None:
        going = speed(umpire.game, umpire.game.units[self.unit])
        set_course(umpire, self.unit, controlled=True)
        umpire.then(CrashTest(self.unit, going, "went uncontrolled", ("SR-VEH-3",)))


@stored("shadowrun.check_drivers")
class CheckDrivers(Step, frozen=True):
    """At the end of a turn: for drivers who are still holding an action, or out of action."""

    def run(self, umpire: Umpire) -> None:
        game = umpire.game
        for unit in game.units.values():
            moving = (unit.course.manoeuvre or unit.profile.vehicle) and not unit.quit and speed(game, unit)
            if not moving:
                continue
            driver = at_the_wheel(game, unit)
            if driver and driver.fighting:
                umpire.then(*[LoseControl(unit.id)] * _uncontrolled(game, unit))
            elif driver and driver.conscious:
                set_course(umpire, unit.id, manoeuvre=None, successes=0, speed=0)
                say(umpire, driver, "pulled over", "SR-VEH-13", "SR-NPC-1")
            elif driver or unit.profile.vehicle:
                say(umpire, unit, "had nobody to drive it", "SR-VEH-13")
                umpire.then(Crash(unit.id, moving))


@stored("shadowrun.crash_test")
class CrashTest(Step, frozen=True):
    """`why` follows the conveyance's name. A wreck, or one with no driver, crashes untested."""

    unit: str
    speed: int
    why: str
    rules: tuple[str, ...] = ()

    def run(self, umpire: Umpire) -> None:
        game = field_for(umpire, self.unit).game
        conveyance, phase = game.units[self.unit], game.progress.phase
        if not ratings(game, conveyance):
            # The module that rated it has been switched off.
            set_course(umpire, self.unit, jolted_at=0)
            return
        driver = driver_of(game, conveyance) if conveyance.conscious else None
        excused = conveyance.course.crashed or (driver and 0 < phase == conveyance.course.tested_in)
        pool = 0
        if driver and not excused and driver.id in umpire.game.units and (most := pool_cap(game, driver, conveyance)):
            heading = driving_test(game, driver, conveyance, "crash").heading
            text = f"{conveyance.name} {self.why}. {driver.name} makes a Crash Test, rolling {heading}."
            pool = int(umpire.ask(pool_question(driver, most, text, "make a Crash Test")).choice)
        set_course(umpire, self.unit, jolted_at=0, tested_in=phase)
        if excused:
            if not conveyance.course.crashed:
                say(umpire, conveyance, f"{self.why}, but has been tested in this phase", "SR-VEH-13", *self.rules)
            return
        if driver:
            say(umpire, conveyance, self.why, "SR-VEH-10", *self.rules)
            pools.spend(umpire, driver.id, pool, rated(game, conveyance).pool)
            test = driving_test(game, driver, conveyance, "crash", pool)
            if roll_test(umpire, driver, test, "made a Crash Test", "SR-VEH-10", "SR-VEH-15").successes:
                return
        umpire.then(Crash(self.unit, self.speed, self.rules))


def _halt(umpire: Umpire, game: Fight, conveyance: Unit) -> tuple[Unit, ...]:
    """Stop it, and throw any riders. Gives its occupants as they then are."""
    aboard, chasing = occupants(game, conveyance), conveyance.course.manoeuvre is not None
    relocate(umpire, conveyance.id, (conveyance.course.start, 0) if chasing else conveyance.at, moved=0, gait="still")
    set_course(umpire, conveyance.id, crashed=chasing, successes=0, speed=0, jolted_at=0)
    thrown = {"mount": None, "passenger": False, "prone": True, "thrown": chasing}
    for each in aboard:
        amend(umpire, each.id, stopped=True)
    return tuple(change(umpire, each.id, **(thrown if rated(game, conveyance).ridden else {})) for each in aboard)


def _damage(game: Fight, crashing: Crashing, *impacts: Step) -> tuple[Step, ...]:
    return hooks.CRASH_DAMAGE(impacts, game, crashing)


@stored("shadowrun.crash")
class Crash(Step, frozen=True):
    unit: str
    speed: int
    rules: tuple[str, ...] = ()

    def run(self, umpire: Umpire) -> None:
        game = field_for(umpire, self.unit).game
        conveyance, (power, level) = game.units[self.unit], impact(self.speed)
        aboard = _halt(umpire, game, conveyance)
        did = f"crashed at speed {self.speed}, for {code(power, level)}"
        say(umpire, conveyance, did, "SR-VEH-10", "SR-VEH-11", "SR-VEH-13", *self.rules, marks=spot(conveyance.at))
        damage = Impact(self.unit, power, level, tuple(each.id for each in aboard))
        umpire.then(*_damage(field_for(umpire, self.unit).game, Crashing(conveyance, aboard, power, level), damage))


def _thrown_about(game: Fight, unit_id: str, power: int, level: int, rule: str) -> Resist:
    worn = armour(game, game.units[unit_id], "impact")
    rules = (rule, *worn.house_rules)
    return Resist(Hit(victim=unit_id, power=power, level=level, armour=worn.value, takes_pool=False, rules=rules))


@stored("shadowrun.impact")
class Impact(Step, frozen=True):
    """A vehicle resists a crash, and these occupants face whatever gets through (SR-VEH-12)."""

    unit: str
    power: int
    level: int
    occupants: tuple[str, ...] = ()

    def run(self, umpire: Umpire) -> None:
        game = field_for(umpire, self.unit).game
        vehicle = game.units[self.unit]
        plated = rated(game, vehicle).armour
        hit = Hit(victim=self.unit, power=self.power, level=self.level, armour=plated, takes_pool=False)
        doing = f"resisted {code(self.power, self.level)}"
        level = staged(self.level, -roll_test(umpire, vehicle, resistance(game, hit, 0), doing, "SR-VEH-11").successes)
        if not level:
            say(umpire, vehicle, "came through without a scratch", "SR-VEH-11", "SR-VEH-12")
            return
        umpire.then(*[TakeWound(Wound(hit, level))] * vehicle.conscious)
        alive = (key for key in self.occupants if not game.units[key].dead)
        umpire.then(*(_thrown_about(game, key, self.power, level, "SR-VEH-12") for key in alive))


@stored("shadowrun.hit_wall")
class HitWall(Step, frozen=True):
    """SR-VEH-20. `speed` is that of the collision, and `own` the conveyance's part of it."""

    unit: str
    speed: int
    own: int
    barrier: int

    def run(self, umpire: Umpire) -> None:
        game = field_for(umpire, self.unit).game
        conveyance, (power, level) = game.units[self.unit], impact(self.speed)
        did, rules = f"hit a wall at speed {self.speed}, for {code(power, level)}", ("SR-VEH-20", "SR-VEH-21")
        if breaks(self.speed, self.barrier):
            say(umpire, conveyance, f"{did}, and broke through", *rules, marks=spot(conveyance.at))
            umpire.then(*_damage(game, Crashing(conveyance, (), power, level), Impact(self.unit, power, level)))
            set_course(umpire, self.unit, tested_in=0)
            umpire.then(CrashTest(self.unit, self.own, "came out of the wall", rules[:1]))
            return
        aboard = _halt(umpire, game, conveyance)
        say(umpire, conveyance, f"{did}, and the wall held", *rules, marks=spot(conveyance.at))
        shaken = [each for each in aboard if level > 1 and not each.dead]
        steps = (_thrown_about(game, each.id, power, level - 1, rules[0]) for each in shaken)
        umpire.then(*_damage(game, Crashing(conveyance, aboard, power, level), Impact(self.unit, power, level), *steps))
