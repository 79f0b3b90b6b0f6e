"""Deployment (SG-UNIT-6, SG-HID-1). Both sides deploy at once, and neither sees the other's until both are done."""

from collections.abc import Iterator
from math import dist
from typing import Any, ClassVar

from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.options import Option, choices
from app.engine.orders import Spot, Word
from app.engine.questions import Action, Question
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.table.shapes import Point
from app.engine.umpire import Step
from app.rules.stargrunt import hooks
from app.rules.stargrunt.cover import cover_at
from app.rules.stargrunt.field import SLACK, Field, field_of
from app.rules.stargrunt.formation import going_of, relocated
from app.rules.stargrunt.hidden import conceal, reveal_the_exposed
from app.rules.stargrunt.state import Battle, Confidence, Umpire, Unit

# A unit that has yet to enter waits this near its baseline.
THRESHOLD = 3.0
DECOY_RANGE = 6

ATTRITION = Option(
    id="attrition",
    name="Attrition",
    text="Before deployment each figure of a squad may turn out to be absent, the more likely the wearier it is.",
    choices=choices({"off": "Squads are at full strength", "on": "Roll for absent figures"}),
    rules=("SG-UNIT-5",),
)
# By the best confidence that a unit's fatigue allows. An exhausted unit rolls a d6.
_MUSTER_DICE = {Confidence.CONFIDENT: 10, Confidence.STEADY: 8}


class Deployment(Action, frozen=True, tag="deploy"):
    """New centres by unit id. The rest stay where the scenario suggests."""

    places: dict[Word, Spot] = {}


def deployable(field: Field, side: str) -> list[Unit]:
    own = (unit for unit in field.units.values() if unit.side == side and field.game.may_order(unit.id))
    return [unit for unit in own if unit.status in ("on_table", "to_enter")]


def zone_depth(field: Field, unit: Unit) -> float:
    return THRESHOLD if unit.status == "to_enter" else field.setup.zones[unit.side]


def deployed(field: Field, unit: Unit, at: Point) -> Unit:
    return replace(relocated(field, unit, (round(at[0], 1), round(at[1], 1))), in_position=unit.in_position)


def check_place(field: Field, unit: Unit, at: Point) -> None:
    if not field.ground.passable(at, going_of(field, unit)):
        raise Refusal(f"{unit.name} cannot stand there. Pick passable ground on the table.", "SG-MOVE-4")
    if field.from_baseline(unit.side, at) > zone_depth(field, unit) + SLACK:
        raise Refusal(
            f'That is too far forward. {unit.name} starts within {zone_depth(field, unit):g}" of your edge.',
            "SG-UNIT-6",
        )
    if unit.seen_by != PUBLIC and not cover_at(field, at):
        raise Refusal(f"{unit.name} starts hidden. Put it in or beside cover.", "SG-HID-1")


@stored("stargrunt.muster")
class Muster(Step, frozen=True):
    """SG-UNIT-5's attrition. A hidden squad rolls in secret."""

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.peek())
        for unit in (each for each in field.units.values() if each.role == "squad"):
            die = _MUSTER_DICE.get(unit.best_confidence, 6)
            label = f"{unit.name}, attrition"
            # If everyone rolls a 1, the leader is there all the same.
            present = [
                each for each in unit.figures if umpire.roll(unit.side, label, die, unit.seen_by, luck_of=unit.side) > 1
            ]
            *troopers, leader = present or unit.figures[-1:]
            if absent := len(unit.figures) - len(troopers) - 1:
                thinned = replace(unit, figures=(*troopers, replace(leader, leader=True)))
                umpire.put(thinned if unit.aboard else deployed(field, thinned, unit.centre))
            text = f"{unit.name} mustered {f'with {absent} absent' if absent else 'at full strength'}."
            umpire.log(text, "SG-UNIT-5", side=unit.side, seen_by=unit.seen_by)


@stored("stargrunt.deploy")
class Deploy(Question[Deployment], frozen=True):
    in_parts: ClassVar[str] = "places"

    @property
    def task(self) -> str:
        return "deploy"

    def answer_type(self) -> Any:
        return Deployment

    def prompt(self, view: Battle) -> str:
        return "Deploy: drag any unit within your zone, or accept these places."

    def check(self, view: Battle, action: Deployment) -> Deployment:
        field = field_of(view)
        if field.mapless:
            return Deployment()
        units = {unit.id: unit for unit in deployable(field, self.side)}
        places = {key: (round(x, 1), round(y, 1)) for key, (x, y) in sorted(action.places.items())}
        for key, at in places.items():
            if key not in units:
                raise Refusal(f"You have no unit {key!r} to deploy. You have {listing(units, 'and')}.", "SG-UNIT-6")
            check_place(field, units[key], at)
        centres = {key: unit.centre for key, unit in units.items()} | places
        for decoy in (unit for unit in units.values() if unit.decoy_for in units):
            if dist(centres[decoy.id], centres[str(decoy.decoy_for)]) > DECOY_RANGE + 0.1:
                raise Refusal(f'{decoy.name} is too far from its sniper. Keep it within 6".', "SG-SNP-3")
        return Deployment(places)

    def candidates(self, view: Battle) -> Iterator[Deployment]:
        yield Deployment()

    def only_answer(self, view: Battle) -> Deployment | None:
        """On a map the places are free, however few are listed."""
        return Deployment() if view.setup.mapless else None

    def fallback(self, view: Battle) -> Deployment:
        return Deployment()


def _instructions(field: Field) -> str:
    def told(side: str) -> str:
        zone, edge = field.setup.zones.get(side), f"the {field.setup.baselines[side]} edge"
        how = f'deploy within {zone:g}" of' if zone else "come on from"
        return f"{field.setup.side_name(side)}: {how} {edge}."

    return " ".join(told(side.id) for side in field.setup.sides)


@stored("stargrunt.deployment")
class DeployBoth(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        answers = umpire.ask_all([Deploy(side.id) for side in umpire.game.setup.sides])
        field = field_of(umpire.peek())
        for key, at in (placed for answer in answers for placed in answer.places.items()):
            passengers = [unit for unit in field.units.values() if unit.aboard == key]
            umpire.put(deployed(field, field.units[key], at))
            umpire.put(
                *(replace(each, figures=tuple(replace(one, at=at) for one in each.figures)) for each in passengers)
            )
        whole = umpire.peek()
        hidden = [unit for unit in whole.units.values() if unit.seen_by != PUBLIC]
        loud = {unit.id: why for unit in hidden if unit.is_real and (why := hooks.NO_STEALTH(None, whole, unit))}
        for key, why in loud.items():
            umpire.put(replace(whole.units[key], seen_by=PUBLIC))
            umpire.log(why.detail, *filter(None, [why.rule]), side=whole.units[key].side)
        conceal(umpire, [unit for unit in hidden if unit.id not in loud])
        text = _instructions(field) if field.mapless else "Both sides deployed."
        umpire.log(text, "SG-UNIT-6", *["SG-HID-1"] * (len(hidden) > len(loud)))
        reveal_the_exposed(umpire)
