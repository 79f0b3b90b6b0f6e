"""The Position Test, and the gaps that come of it (SR-VEH-6, SR-VEH-7)."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, Any, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import Order, Word
from app.engine.questions import Question
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.shadowrun.character import is_rigging, reaction
from app.rules.shadowrun.chase.conveyances import rated, ratings
from app.rules.shadowrun.chase.line import FORWARDS, attacks_bought, drivers, gap, metres_bought, rivals
from app.rules.shadowrun.chase.manoeuvres import ChooseManoeuvre, Steer
from app.rules.shadowrun.dice import counted, roll_test
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.order import change, relocate, say
from app.rules.shadowrun.state import Course, Fight, Umpire, Unit

_DID = {"flee": "fled", "pursue": "pursued", "fight": "fought"}


@stored("shadowrun.line_up")
class LineUp(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        umpire.put(*(replace(unit, at=(unit.at[0], 0), heading=FORWARDS) for unit in umpire.game.units.values()))
        umpire.log("The chase was on.", "SR-VEH-3", "SR-VEH-7")


def reach(game: Fight, conveyance: Unit) -> int:
    course = conveyance.course
    return metres_bought(course.manoeuvre, course.successes, rated(game, conveyance).cruising)


@stored("shadowrun.position_test")
class PositionTest(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        orders = umpire.ask_all([ChooseManoeuvre(driver.side, driver.id) for driver, _ in drivers(umpire.game)])
        for unit in umpire.game.units.values():
            course = Course(start=unit.at[0]) if ratings(umpire.game, unit) else Course()
            umpire.put(replace(unit, course=course, withheld={}, thrown=False))
        game = umpire.game
        for order in orders:
            self._roll(umpire, game, order)
        for order in (each for each in orders if each.choice == "flee"):
            conveyance = umpire.game.units[order.conveyance(game).id]
            # Judged from where everyone was, so that two who flee from each other do so at once.
            back = any(nearest.at[0] > conveyance.at[0] for nearest in rivals(game, conveyance)[:1])
            if metres := reach(game, conveyance):
                relocate(umpire, conveyance.id, (conveyance.at[0] + (-metres if back else metres), 0))
                say(umpire, conveyance, f"pulled {metres} m away", "SR-VEH-6", "SR-VEH-7")
        closing = _in_order(umpire, [order for order in orders if order.target])
        umpire.then(*(Close(order.unit, order.gap) for order in closing))

    def _roll(self, umpire: Umpire, game: Fight, order: Steer) -> None:
        driver, conveyance = game.units[order.unit], order.conveyance(game)
        if order.pool:
            pool = rated(game, conveyance).pool
            left = max(0, driver.pools.get(pool, 0) - order.pool)
            change(umpire, driver.id, withheld={pool: order.pool}, pools=driver.pools | {pool: left})
        doing = f"{_DID[order.choice]} {game.units[order.target].name}" if order.target else _DID[order.choice]
        successes = roll_test(umpire, driver, order.test(game), doing, "SR-VEH-3", "SR-VEH-15").successes
        course = replace(conveyance.course, manoeuvre=order.choice, target=order.target, successes=successes)
        change(umpire, conveyance.id, course=course)
        attacks = counted(attacks_bought(order.choice, successes), "attack")
        umpire.log(f"Each occupant of {conveyance.name} has {attacks} this turn.", "SR-VEH-6", side=driver.side)


def _in_order(umpire: Umpire, orders: list[Steer]) -> list[Steer]:
    """Those with anywhere to go, fewest successes first. A tie is diced for only where one of them follows another."""
    game = umpire.game

    def rank(order: Steer) -> tuple[int, int]:
        driver = game.units[order.unit]
        return order.conveyance(game).course.successes, reaction(game, driver, is_rigging(game, driver)).value

    found: list[Steer] = []
    for _, group in groupby(sorted((each for each in orders if reach(game, each.conveyance(game))), key=rank), rank):
        tied = list(group)
        while {each.target for each in tied} & {each.conveyance(game).id for each in tied}:
            found.append(tied.pop(umpire.roll(PUBLIC, "who moves first", len(tied)) - 1))
            say(umpire, game.units[found[-1].unit], "lost the toss, and moved first", "SR-VEH-7")
        found += tied
    return found


class TakeGap(Order, frozen=True, tag="gap"):
    unit: Word
    metres: Annotated[float, Meta(ge=0, le=10_000_000)]

    rule: ClassVar[str] = "SR-VEH-6"
    title: ClassVar[str] = "Pick the gap"

    def label(self, field: Field) -> str:
        return f"A gap of {self.metres:g} m"


@stored("shadowrun.gap")
class ChooseGap(Question[TakeGap], frozen=True):
    """`wanted` is the gap that went with the driver's manoeuvre."""

    unit: str
    target: str
    least: float
    most: float
    wanted: float = 0

    @property
    def task(self) -> str:
        return "pick a gap"

    def answer_type(self) -> Any:
        return TakeGap

    def prompt(self, view: Fight) -> str:
        driver, target = view.units[self.unit], view.units[self.target]
        return f"{driver.name} can be {self.least:g} to {self.most:g} m from {target.name}. Which gap?"

    def check(self, view: Fight, action: TakeGap) -> TakeGap:
        if action.unit != self.unit or not self.least <= action.metres <= self.most:
            raise Refusal(f"Give {self.unit} a gap from {self.least:g} to {self.most:g} m.", action.rule)
        return TakeGap(self.unit, round(action.metres, 2))

    def candidates(self, view: Fight) -> Iterator[TakeGap]:
        """The two ends, and the limits of the range bands of anyone aboard."""
        aboard = [unit for unit in view.units.values() if unit.mount == view.units[self.unit].mount]
        weapons = (view.setup.weapons[arm.weapon] for unit in aboard for arm in unit.arms if arm.ready)
        bands = {limit for weapon in weapons if weapon.kind == "gun" for limit in weapon.ranges or ()}
        return (TakeGap(self.unit, metres) for metres in sorted({self.least, self.most, self.wanted, *bands}))

    def fallback(self, view: Fight) -> TakeGap:
        return TakeGap(self.unit, max(self.least, min(self.most, self.wanted)))


@stored("shadowrun.close")
class Close(Step, frozen=True):
    """The move of a driver who pursues or fights."""

    unit: str
    wanted: int = 0

    def run(self, umpire: Umpire) -> None:
        game = umpire.game
        driver = game.units[self.unit]
        conveyance = game.units.get(driver.mount or "")
        if not (conveyance and conveyance.course.target):
            return
        course, target = conveyance.course, game.units[conveyance.course.target]
        now, before, metres = gap(conveyance, target), abs(course.start - target.course.start), reach(game, conveyance)
        least = max(0, now - metres)
        most = now + metres if course.manoeuvre == "fight" else max(least, min(now, before))
        chosen = umpire.ask(ChooseGap(driver.side, driver.id, target.id, round(least, 2), round(most, 2), self.wanted))
        ahead = conveyance.at[0] > target.at[0]
        relocate(umpire, conveyance.id, (round(target.at[0] + chosen.metres * (1 if ahead else -1), 2), 0))
        where = f"{chosen.metres:g} m from" if chosen.metres else "alongside"
        say(umpire, conveyance, f"ended up {where} {target.name}", "SR-VEH-6", "SR-VEH-7")
