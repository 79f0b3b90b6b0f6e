"""The out-of-turn questions that a player can leave to standing orders."""

from app.engine.questions import AnyQuestion, Choose, Pick
from app.engine.standing import ASK, NEVER, Doctrine, Fixed, Topic
from app.rules.shadowrun.chase.handling import CONTROL_POOL
from app.rules.shadowrun.damage import DEFENCE_POOL
from app.rules.shadowrun.declarations import DECLARATION
from app.rules.shadowrun.initiative import RELEASE
from app.rules.shadowrun.interception import INTERCEPTION
from app.rules.shadowrun.melee import MELEE_DEFENCE
from app.rules.shadowrun.state import Fight, Unit


def _whose_go(view: Fight) -> str | None:
    unit = view.units.get(view.progress.acting.unit) if view.progress.acting else None
    return unit.side if unit else None


def _most_dice(view: Fight, question: AnyQuestion) -> Choose:
    choices = question.choices if isinstance(question, Pick) else ()
    return Choose(str(max((int(choice.id) for choice in choices if choice.id.isdigit()), default=0)))


_NO_DICE = Fixed("none", "No pool dice", lambda view, question: Choose("0"))
_ALL_DICE = Fixed("all", "All that are allowed", _most_dice)

DOCTRINE = Doctrine(
    topics=(
        Topic(
            id=DEFENCE_POOL,
            name="Pool dice against damage",
            text="How many Combat Pool dice a character adds to Body when hit. Any die costs it a held action.",
            default=NEVER,
            never="Half of what is left, rounded up",
            fixed=(_NO_DICE, _ALL_DICE),
        ),
        Topic(
            id=MELEE_DEFENCE,
            name="Defence in melee",
            text="A character who is attacked fights back with pool dice, or keeps them for Full Defence.",
            default=NEVER,
            never="Fight back with half the pool, rounded up",
            fixed=(_NO_DICE, _ALL_DICE),
        ),
        Topic(
            id=INTERCEPTION,
            name="Interception",
            text="A character can strike for free at an enemy who passes within 1 m.",
            default=NEVER,
            never="Strike, with no pool dice",
        ),
        Topic(
            id=RELEASE,
            name="Held actions",
            text="A character who holds an action is offered it in each phase in which anyone acts, and in phase 1.",
            default=ASK,
            never="Keep holding",
        ),
        Topic(
            id=DECLARATION,
            name="Declarations",
            text="If the game has them: whom a character will attack first, when others act before it in the phase.",
            default=ASK,
            never="Declare an attack on the nearest enemy",
        ),
        Topic(
            id=CONTROL_POOL,
            name="Pool dice to keep control",
            text="How many Control or Riding Pool dice go into a Crash Test, or into meeting a ram.",
            default=NEVER,
            never="As many as are allowed",
        ),
        Topic(
            id="manoeuvre",
            name="Flee, pursue or fight",
            text="Each driver's secret choice at the start of a turn in a chase.",
            default=ASK,
            never="Flee if you are the quarry, or else pursue the nearest, with half the pool",
            by_unit=False,
        ),
        Topic(
            id="gap",
            name="The gap in a chase",
            text="A driver who gains ground picks how near to come, once the Position Tests are rolled.",
            default=NEVER,
            never="As near as it can to the gap given with the manoeuvre",
            by_unit=False,
        ),
        Topic(
            id="deploy",
            name="Deployment",
            text="Where your characters stand when the fight begins.",
            default=ASK,
            never="Accept the suggested places",
            by_unit=False,
        ),
    ),
    whose_go=_whose_go,
    length="metres",
    takes_orders=lambda unit: isinstance(unit, Unit) and unit.fighting,
)
