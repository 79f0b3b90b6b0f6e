"""Units that serve from battle to battle, and tables that keep their damage."""

from app.engine.campaigning import Campaigning, Rates
from app.rules.dirtside.campaign.losses import casualties
from app.rules.dirtside.campaign.scars import scarred, scars, weather
from app.rules.dirtside.campaign.service import force, serving
from app.rules.dirtside.equipment import Data
from app.rules.dirtside.scenario import Scenario


def attacker(scenario: Scenario) -> str:
    return next(side.id for side in scenario.sides if side.id != scenario.defender)


CAMPAIGNING: Campaigning[Data] = Campaigning(
    tables=("crossroads-skirmish", "aller-bridge"),
    limit_in="points",
    supply_in="points",
    # Three territories pay for half of a full force in two rounds.
    rates=Rates(limit=1800, starting_supply=400, income=200, ground_income=60, victory_pay=100),
    serving=serving,
    force=force,
    casualties=casualties,
    scars=scars,
    weather=weather,
    scarred=scarred,
    attacker=attacker,
)
