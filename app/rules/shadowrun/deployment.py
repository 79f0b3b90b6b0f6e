"""Deployment (SR-SET-1). Both sides place their characters at once, and neither sees the other's until both have."""

from collections.abc import Iterator
from math import dist
from typing import Any, ClassVar

from app.engine.errors import Refusal, listing
from app.engine.orders import Spot, Word
from app.engine.questions import Action, Question
from app.engine.stored import stored
from app.engine.table.baselines import from_edge
from app.engine.table.shapes import Point, rounded
from app.engine.umpire import Step
from app.rules.shadowrun.field import ELBOW_ROOM, SLACK, Field, field_of
from app.rules.shadowrun.order import relocate
from app.rules.shadowrun.state import Fight, Umpire, Unit


class Deployment(Action, frozen=True, tag="deploy"):
    """New places by character. The rest stay where the scenario suggests."""

    places: dict[Word, Spot] = {}


def deployable(field: Field, side: str) -> list[Unit]:
    """A mount goes with its rider."""
    ridden = {unit.mount for unit in field.units.values()}
    return [unit for unit in field.units.values() if unit.side == side and unit.id not in ridden and not unit.passenger]


def check_place(field: Field, unit: Unit, at: Point) -> None:
    setup = field.setup
    if not field.ground.passable(at, field.going):
        raise Refusal(f"{unit.name} cannot stand there. Pick open ground on the table.", "SR-SET-1")
    if from_edge(setup.table, setup.baselines[unit.side], at) > setup.zones[unit.side] + SLACK:
        raise Refusal(f"{unit.name} starts within {setup.zones[unit.side]:g} m of your edge.", "SR-SET-1")


@stored("shadowrun.deploy")
class Deploy(Question[Deployment], frozen=True):
    in_parts: ClassVar[str] = "places"

    @property
    def task(self) -> str:
        return "deploy"

    def answer_type(self) -> Any:
        return Deployment

    def prompt(self, view: Fight) -> str:
        return "Deploy: place your characters within your zone, or accept these places."

    def check(self, view: Fight, action: Deployment) -> Deployment:
        field = field_of(view)
        units = {unit.id: unit for unit in deployable(field, self.side)}
        places = {key: rounded(at) for key, at in sorted(action.places.items())}
        everyone = {key: unit.at for key, unit in units.items()} | places
        for key, at in places.items():
            if key not in units:
                raise Refusal(f"You have no character {key!r} to deploy. You have {listing(units, 'and')}.", "SR-SET-1")
            check_place(field, units[key], at)
            if any(other != key and dist(at, there) < ELBOW_ROOM for other, there in everyone.items()):
                raise Refusal(f"{units[key].name} needs half a metre of room. Pick a clear place.", "SR-SET-1")
        return Deployment(places)

    def candidates(self, view: Fight) -> Iterator[Deployment]:
        yield Deployment()

    def only_answer(self, view: Fight) -> None:
        """The places are free, however few are listed."""

    def fallback(self, view: Fight) -> Deployment:
        return Deployment()


@stored("shadowrun.deployment")
class DeployBoth(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        setup = umpire.game.setup
        zones = setup.zones if field_of(umpire.game).has_places else {}
        answers = umpire.ask_all([Deploy(side.id) for side in setup.sides if side.id in zones])
        for key, at in (placed for answer in answers for placed in answer.places.items()):
            relocate(umpire, key, at)
        umpire.log("Both sides took their places.", "SR-SET-1")
