"""A force from battle to battle: the dead stay dead, the wounded mend, and experience raises quality."""

from app.engine.campaigning import Campaigning, Rates
from app.rules.stargrunt.campaign.fielding import attacker, force, serving, tagged
from app.rules.stargrunt.campaign.returns import casualties

CAMPAIGNING = Campaigning(
    tables=("farm-patrol", "ridge-assault", "depot-raid"),
    limit_in="points",
    supply_in="supply",
    rates=Rates(limit=45, starting_supply=8, income=2, ground_income=1, victory_pay=3),
    serving=serving,
    force=force,
    weaken=tagged,
    casualties=casualties,
    attacker=attacker,
)
