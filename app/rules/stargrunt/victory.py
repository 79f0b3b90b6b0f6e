"""How a battle ends (SG-UNIT-7)."""

from math import dist

from app.engine.state import Result
from app.rules.stargrunt.field import SLACK, Field, field_of
from app.rules.stargrunt.state import Confidence, Objective, Umpire
from app.rules.stargrunt.tape import which

HOLDING_RANGE = 6


def _claimants(field: Field, objective: Objective) -> set[str]:
    return {
        unit.side
        for unit in field.units.values()
        if unit.is_real and unit.status == "on_table" and unit.confidence >= Confidence.SHAKEN
        if dist(unit.centre, objective.at) <= HOLDING_RANGE + SLACK
    }


def holder(field: Field, objective: Objective) -> str | None:
    """As far as this view shows."""
    near = _claimants(field, objective)
    return near.pop() if len(near) == 1 else None


def _claimed(umpire: Umpire, field: Field, side: str) -> set[str]:
    objectives = {str(number): each for number, each in enumerate(field.setup.objectives)}
    about = f'objectives have a unit of {field.setup.side_name(side)}, not broken or routed, within 6"'
    names = {key: each.name for key, each in objectives.items()}
    return set(which(umpire, side, about, names, lambda key: side in _claimants(field, objectives[key])))


def _end(umpire: Umpire, winner: str | None, why: str) -> None:
    verdict = f"{umpire.game.setup.side_name(winner)} won" if winner else "The battle was drawn"
    umpire.finish(Result(winner, f"{verdict}: {why}."))
    umpire.log(f"{verdict}: {why}.", "SG-UNIT-7", side=winner)


def check_armies(umpire: Umpire) -> bool:
    """End the battle if a side has nothing left but routed units. A hidden unit has never been routed."""
    field, hidden = field_of(umpire.game), umpire.game.progress.hidden
    beaten = [
        side
        for side in field.setup.sides
        if not hidden.get(side.id, (0, 0))[0]
        and all(unit.confidence == Confidence.ROUTED for unit in field.army(side.id))
    ]
    if len(beaten) == 2:
        _end(umpire, None, "neither side had a unit left to fight")
    elif beaten:
        _end(umpire, field.setup.opponent(beaten[0].id), f"{beaten[0].name} had no unit left to fight")
    return bool(beaten)


def judge(umpire: Umpire) -> None:
    field = field_of(umpire.peek())
    claims = {side.id: _claimed(umpire, field, side.id) for side in field.setup.sides}
    (fewer, _), (more, leader) = sorted(
        (len(claims[side] - claims[field.setup.opponent(side)]), side) for side in claims
    )
    if more > fewer:
        _end(umpire, leader, f"they held {more} objective{'s' * (more > 1)} to {fewer}")
    else:
        _end(umpire, None, "neither side held more objectives")
