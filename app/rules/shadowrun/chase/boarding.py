"""Getting on and off a vehicle or a mount (SR-VEH-21)."""

from collections.abc import Iterator
from typing import ClassVar, Self

from app.engine.errors import Refusal, listing
from app.engine.orders import Word
from app.engine.stored import stored
from app.engine.table.shapes import Point, moved, rounded
from app.engine.umpire import Step
from app.rules.shadowrun.chase.conveyances import at_the_wheel, conveyance_of, occupants, rated, ratings, speed
from app.rules.shadowrun.chase.crashes import set_course
from app.rules.shadowrun.field import ARMS_LENGTH, ELBOW_ROOM, Field, field_of
from app.rules.shadowrun.hooks import Cost
from app.rules.shadowrun.order import CharacterOrder, amend, change, say
from app.rules.shadowrun.state import Fight, Umpire, Unit

_STEP_DOWN = (ELBOW_ROOM + ARMS_LENGTH) / 2


def _check_stopped(field: Field, conveyance: Unit) -> None:
    """An animal on the table stops at the end of each move."""
    if speed(field.game, conveyance) and (conveyance.profile.vehicle or not field.has_ground):
        raise Refusal(f"{conveyance.name} is moving. Wait until it has stopped.", "SR-VEH-21")


def beside(field: Field, unit: Unit) -> Point:
    """On its left if there is room, or else wherever there is."""
    turns = (270, 90, 180, 0) if field.has_ground and field.has_places else ()
    places = (rounded(moved(unit.at, unit.heading + turn, _STEP_DOWN)) for turn in turns)
    clear = (at for at in places if field.ground.cost((unit.at, at), field.going) <= ARMS_LENGTH)
    return next((at for at in clear if not field.is_taken(unit, at)), unit.at)


class Board(CharacterOrder, frozen=True, tag="board"):
    """A passenger gives this order to take the wheel, from nobody or from a driver who is out of action."""

    conveyance: Word
    passenger: bool = False

    rule: ClassVar[str] = "SR-VEH-21"
    title: ClassVar[str] = "Get on"
    proviso: ClassVar[str] = "From within 1 m"
    takes: ClassVar[Cost] = ("complex",)

    @staticmethod
    def within_reach(field: Field, unit: Unit) -> list[Unit]:
        if unit.mount or unit.profile.race == "critter":
            return [field.units[unit.mount]] if unit.mount and conveyance_of(field.game, unit) else []
        friends = (each for each in field.present() if each.side == unit.side and each.conscious)
        return [each for each in friends if field.distance(unit, each) <= ARMS_LENGTH and ratings(field.game, each)]

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        return (cls(unit.id, each.id, rides) for each in cls.within_reach(field, unit) for rides in (False, True))

    def check(self, field: Field, unit: Unit) -> Self:
        if self.conveyance not in (near := [each.id for each in self.within_reach(field, unit)]):
            advice = f"Pick {listing(near)}" if near else "Come within 1 m of one of your side's"
            raise Refusal(f"{unit.name} cannot get on {self.conveyance!r} from here. {advice}.", self.rule)
        conveyance = field.units[self.conveyance]
        if unit.mount and (self.passenger or not unit.passenger):
            raise Refusal(f"{unit.name} is already aboard {conveyance.name}.", self.rule)
        if not self.passenger and (driver := at_the_wheel(field.game, conveyance)) and driver.fighting:
            raise Refusal(f"{driver.name} is driving {conveyance.name}. Ride as a passenger.", self.rule)
        if not unit.mount:
            _check_stopped(field, conveyance)
            if down := next((each for each in (unit, conveyance) if each.prone), None):
                raise Refusal(f"{down.name} is prone, and has to stand up first.", self.rule)
            if len(occupants(field.game, conveyance)) >= rated(field.game, conveyance).seats:
                raise Refusal(f"{conveyance.name} is full. Pick another action.", self.rule)
        return self

    def label(self, field: Field) -> str:
        name = field.units[self.conveyance].name
        if field.units[self.unit].mount:
            return f"Take control of {name}"
        return f"Get on {name}{' as a passenger' * self.passenger}"

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        conveyance = field.units[self.conveyance]
        if not self.passenger and (driver := at_the_wheel(field.game, conveyance)):
            change(umpire, driver.id, passenger=True)
        place = {"at": conveyance.at, "heading": conveyance.heading, "gait": "still", "moved": 0, "cornered": False}
        change(umpire, unit.id, mount=conveyance.id, passenger=self.passenger, **place)
        amend(umpire, unit.id, stopped=True)
        if not self.passenger:
            change(umpire, conveyance.id, keeper=unit.id)
        if unit.mount:
            set_course(umpire, conveyance.id, controlled=True)
        say(umpire, unit, f"{'took control of' if unit.mount else 'got on'} {conveyance.name}", self.rule)


class Alight(CharacterOrder, frozen=True, tag="alight"):
    rule: ClassVar[str] = "SR-VEH-21"
    title: ClassVar[str] = "Get off"
    takes: ClassVar[Cost] = ("complex",)

    def check(self, field: Field, unit: Unit) -> Self:
        if not unit.mount:
            raise Refusal(f"{unit.name} is on foot already.", self.rule)
        _check_stopped(field, field.units[unit.mount])
        return self

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        change(umpire, unit.id, mount=None, passenger=False, at=beside(field, unit))
        amend(umpire, unit.id, stopped=True)
        say(umpire, unit, f"got off {field.units[str(unit.mount)].name}", self.rule)


def stranded(game: Fight) -> list[Unit]:
    """Those on an animal that the rules in play give no way to ride (SR-ANI-1)."""
    return [unit for unit in game.units.values() if unit.mount and not conveyance_of(game, unit)]


@stored("shadowrun.step_down")
class StepDown(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        for unit in stranded(umpire.game):
            change(umpire, unit.id, mount=None, passenger=False, at=beside(field_of(umpire.game), unit))
            say(umpire, unit, f"got down from {umpire.game.units[str(unit.mount)].name} to fight on foot", "SR-ANI-1")
