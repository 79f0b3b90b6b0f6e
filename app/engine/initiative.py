"""The choice of who activates first, in games where two sides take turns unit by unit."""

from app.engine.options import choices
from app.engine.questions import Pick
from app.engine.standing import NEVER, Topic
from app.engine.umpire import AnyUmpire

FIRST_ACTIVATION = Topic(
    id="first_activation",
    name="Who goes first",
    text="The side with fewer units chooses who activates first in each turn.",
    default=NEVER,
    never="Never give way: go first",
    by_unit=False,
)


def choose_first(umpire: AnyUmpire, side: str, rule: str) -> str:
    """Ask that side, log its answer, and give the side that goes first."""
    setup = umpire.game.setup
    other = next(each.id for each in setup.sides if each.id != side)
    question = Pick(
        side,
        topic=FIRST_ACTIVATION.id,
        text="You choose who activates first this turn.",
        doing="choose who goes first",
        choices=choices({side: "We go first", other: "They go first"}),
        rule=rule,
        absent=side,
    )
    first = umpire.ask(question).choice
    umpire.log(f"{setup.side_name(side)} chose to go {'first' if first == side else 'second'}.", rule, side=side)
    return first
