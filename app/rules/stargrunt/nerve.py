"""The tests that a unit takes before any kind of move (SG-ACT-3, SG-MOR-6)."""

from app.engine.dice import Check
from app.engine.errors import Refusal
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.morale import attempt, reaction
from app.rules.stargrunt.order import amend, give_back
from app.rules.stargrunt.state import Activation, Confidence, Umpire, Unit
from app.rules.stargrunt.tape import whether

LEAVE_POSITION, GO_FORWARD = "move_from_position", "go_forward"


def wavers(unit: Unit, so_far: Activation) -> bool:
    return unit.confidence <= Confidence.SHAKEN and not so_far.steeled and unit.role != "individual"


def forward_test(field: Field, unit: Unit) -> Check:
    return reaction(field, unit, "go forward while shaken", 2, "SG-MOR-6")


def sets_off(umpire: Umpire, unit: Unit, tests: dict[str, Check], doubt: str | None) -> bool:
    """Take the tests that the map shows a move to need. `doubt` is what would call for the one to go forward."""
    if doubt and wavers(unit, field_of(umpire.game).activation(unit)):
        forward = whether(umpire, unit.side, f"{unit.name} is {doubt}", lambda: GO_FORWARD in tests)
        if forward and GO_FORWARD in unit.failed and GO_FORWARD not in tests:
            why = f"{unit.name} has already failed to go forward this turn. Keep to cover, or fall back."
            give_back(umpire, unit, Refusal(why, "SG-MOR-7"), moved=True)
            return False
        tests = tests | {GO_FORWARD: forward_test(field_of(umpire.game), unit)} if forward else tests
    passed = all(attempt(umpire, unit, check, kind) for kind, check in tests.items())
    if passed and GO_FORWARD in tests:
        amend(umpire, unit.id, steeled=True)
    return passed
