"""A team that lasts from fight to fight: its wounds, its Karma and its pay."""

from app.engine.campaigning import Campaigning, Rates
from app.rules.shadowrun.campaign.fights import attacker, casualties, force, seat_walkers
from app.rules.shadowrun.campaign.members import serving

CAMPAIGNING = Campaigning(
    tables=("cattle-market", "street-fight"),
    limit_in="street points",
    supply_in="nuyen",
    # Half of a full team costs 20,000¥ to replace, which is about two rounds' pay.
    rates=Rates(limit=80, starting_supply=10_000, income=4000, ground_income=1500, victory_pay=3000, promotion=4),
    serving=serving,
    force=force,
    weaken=seat_walkers,
    casualties=casualties,
    attacker=attacker,
)
