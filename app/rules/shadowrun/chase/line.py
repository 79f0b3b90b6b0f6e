"""The ground of a chase: one line, on which a unit's place is the first number of its `at` (SR-VEH-7)."""

from app.engine.errors import Refusal
from app.engine.table.shapes import Point
from app.rules.shadowrun.chase.conveyances import conveyance_of, driver_of, occupants, ratings
from app.rules.shadowrun.dice import counted
from app.rules.shadowrun.field import ARMS_LENGTH, Field
from app.rules.shadowrun.kit import Visibility
from app.rules.shadowrun.state import Fight, Unit

FORWARDS = 90


def gap(unit: Unit, other: Unit) -> float:
    return round(abs(unit.at[0] - other.at[0]), 2)


def attacks_bought(manoeuvre: str | None, successes: int) -> int:
    """SR-VEH-6."""
    return successes if manoeuvre == "fight" else successes // 2


def metres_bought(manoeuvre: str | None, successes: int, cruising: int) -> int:
    """SR-VEH-6."""
    return cruising * (successes // 2 if manoeuvre == "fight" else successes)


def crew(game: Fight, conveyance: Unit) -> list[Unit]:
    """Those fighting who are aboard it, or on foot beside it and able to get on."""
    people = (unit for unit in game.units.values() if unit.side == conveyance.side and unit.fighting)
    beside = [unit for unit in people if not conveyance_of(game, unit) and gap(unit, conveyance) <= ARMS_LENGTH]
    return [unit for unit in occupants(game, conveyance) if unit.fighting] or beside


def runners(game: Fight) -> list[Unit]:
    """The conveyances that are still in the chase."""
    able = (unit for unit in game.units.values() if unit.conscious and not unit.quit and ratings(game, unit))
    return [unit for unit in able if crew(game, unit)]


def rivals(game: Fight, unit: Unit) -> list[Unit]:
    """The enemy's, nearest first."""
    return sorted((each for each in game.derived(runners) if each.side != unit.side), key=lambda each: gap(unit, each))


def drivers(game: Fight) -> list[tuple[Unit, Unit]]:
    """Each with its conveyance, in the order in which they roll."""
    pairs = [(driver, each) for each in game.derived(runners) if (driver := driver_of(game, each))]
    return sorted(pairs, key=lambda pair: pair[0].id)


class ChaseField(Field):
    has_ground = False

    def runners(self) -> list[Unit]:
        return self.game.derived(runners)

    def distance(self, unit: Unit, other: Unit) -> float:
        return gap(unit, other)

    def allowance(self, unit: Unit) -> int | None:
        """The actions in which it can attack this turn. There is no limit on foot, or standing still."""
        conveyance = conveyance_of(self.game, unit)
        if conveyance is None or not conveyance.course.manoeuvre:
            return 0 if unit.thrown else None
        return attacks_bought(conveyance.course.manoeuvre, conveyance.course.successes)

    def check_attack(self, unit: Unit) -> None:
        allowed = self.allowance(unit)
        if allowed is not None and unit.attacks >= allowed and not self.acting(unit).attacked:
            bought = f"The Position Test allows {unit.name} {counted(allowed, 'attack')} this turn"
            raise Refusal(f"{bought}{', and none is left' * bool(allowed)}. Do something else.", "SR-VEH-6")

    def _trace(self, start: Point, end: Point) -> tuple[bool, bool, int, tuple[Visibility, ...]]:
        return True, False, 0, self.setup.visibility
