"""The step that takes an assault through its stages. Each stage asks its choice first, and names the next."""

from collections.abc import Callable

from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.stargrunt.assault import aftermath, charge, dashes, defensive_fire, follow_through, melee, pairing, stand
from app.rules.stargrunt.assault.fight import Fight, Stage, pruned
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.state import Umpire

_STAGES: dict[Stage, Callable[[Umpire, Fight], Fight]] = {
    "charge_test": charge.charge_test,
    "go_on": charge.go_on,
    "set_off": charge.set_off,
    "stand_test": stand.stand_test,
    "stand": stand.stand,
    "first_dash": dashes.first_dash,
    "defensive_fire": defensive_fire.defensive_fire,
    "fall_back": dashes.fall_back,
    "second_dash": dashes.second_dash,
    "still_short": dashes.still_short,
    "round": melee.begin_round,
    "pair": pairing.pair,
    "melee": melee.melee,
    "nerve": melee.nerve,
    "fight_on": melee.fight_on,
    "won": aftermath.won,
    "lost": aftermath.lost,
    "follow_through": follow_through.follow_through,
    "pursue": follow_through.pursue,
}


def _due(fight: Fight) -> Stage:
    """SG-CA-14: a side with nobody standing has lost, and the attacker has if neither has anyone."""
    if fight.stage in ("lost", "end"):
        return fight.stage
    if not fight.attackers:
        return "lost" if fight.down else "end"
    if not fight.defenders and fight.stage not in ("follow_through", "pursue"):
        return "won"
    return fight.stage


@stored("stargrunt.close_assault")
class CloseAssault(Step, frozen=True):
    fight: Fight

    def run(self, umpire: Umpire) -> None:
        fight = pruned(field_of(umpire.game), self.fight)
        if (stage := _due(fight)) == "end":
            aftermath.end(umpire, fight)
        else:
            umpire.then(CloseAssault(_STAGES[stage](umpire, fight)))
