"""The out-of-turn questions that a player can leave to standing orders."""

from collections.abc import Iterator

from app.engine.initiative import FIRST_ACTIVATION
from app.engine.questions import AnyQuestion
from app.engine.standing import ASK, NEVER, Chance, Doctrine, StandingOrder, Topic
from app.rules.dirtside.forecast import volley_odds
from app.rules.dirtside.opportunity import Opportunity, OpportunityFire
from app.rules.dirtside.state import Battle, Unit


def opportunity_shots(view: Battle, question: AnyQuestion) -> Iterator[Chance]:
    assert isinstance(question, Opportunity)
    for order in question.offers(view):
        if isinstance(order, OpportunityFire):
            field = question.moment(view, order)
            aims = order.aims(field)
            odds = volley_odds(field, field.units[order.unit], aims).casualty
            yield Chance(order.unit, order, min(aim.inches for aim in aims), odds)


def _watchers(view: Battle, question: AnyQuestion) -> Iterator[str]:
    assert isinstance(question, Opportunity)
    return question.watchers(view)


DOCTRINE = Doctrine(
    topics=(
        Topic(
            id="opportunity",
            name="Opportunity fire",
            text="A unit can spend its activation to fire at an enemy on the move. The odds are those of causing a "
            "casualty, and the best volley is taken. A hidden unit that fires is revealed.",
            default=StandingOrder("when", percent=50),
            never="Never fire",
            chances=opportunity_shots,
            concerns=_watchers,
        ),
        Topic(
            id="area_defence",
            name="Area defence",
            text="An active ADS can engage several missiles, with a smaller die for each one that it adds.",
            default=NEVER,
            never="Never choose: engage as many as it can",
        ),
        Topic(
            id="new_leader",
            name="New leaders",
            text="When a unit's leader is destroyed, another of its elements takes over in secret.",
            default=NEVER,
            never="Never choose: draw one by lot",
        ),
        Topic(
            id="assaulted",
            name="Close assaults",
            text="A unit that is assaulted can fall back at once, or take a confidence test to stand and fight.",
            default=NEVER,
            never="Never give way: try to stand",
        ),
        Topic(
            id="air_defence",
            name="Air defence",
            text="An active ADS can fire at an aircraft as it comes in, or wait until it leaves. Firing costs no "
            "activation.",
            default=NEVER,
            never="Never wait: fire as it comes in",
        ),
        Topic(
            id="minefield",
            name="Minefields",
            text="An element that survives a minefield can finish its move or stop. If it stops inside, it draws again "
            "when it next moves or acts.",
            default=NEVER,
            never="Never stop: finish the move",
        ),
        FIRST_ACTIVATION,
        Topic(
            id="deploy",
            name="Deployment",
            text="Where your units and objectives lie when the battle begins, and who leads each unit.",
            default=ASK,
            never="Accept the suggested deployment",
            also=("obstacles",),
            by_unit=False,
        ),
    ),
    whose_go=lambda view: view.progress.side if view.progress.phase == "activations" else None,
    takes_orders=lambda piece: isinstance(piece, Unit) and not piece.gone,
)
