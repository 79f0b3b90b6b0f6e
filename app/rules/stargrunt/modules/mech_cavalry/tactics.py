"""What the module's orders are worth to the computer player: ride far, get off to fight, and take the surest escape."""

from app.rules.stargrunt.bot.hooks import Prospect
from app.rules.stargrunt.cover import cover_of
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.modules.mech_cavalry.escapes import is_fleeing
from app.rules.stargrunt.modules.mech_cavalry.mounting import Dismount, LeaveMachines, Mount
from app.rules.stargrunt.modules.mech_cavalry.running import Run, RunForCover
from app.rules.stargrunt.state import Battle

# Inches to go: beyond the first it is worth riding, and within the second, walking.
FAR, NEAR = 14, 5
SAFE, GOOD_SHOT = 0.3, 0.5


def worth(usual: float, game: Battle, prospect: Prospect) -> float:
    order, unit = prospect.order, prospect.unit
    if isinstance(order, Run):
        chances = order.preview(field_of(game)).chances
        return 3 + chances[-1][1] + 0.3 * chances[0][1] + 0.1 * isinstance(order, RunForCover)
    if isinstance(order, LeaveMachines):
        return 1.2 if prospect.to_go <= FAR else usual
    if not isinstance(order, Mount | Dismount) or order.who(unit):
        return usual
    # In the open, speed is the only protection that riders have.
    sheltered = cover_of(field_of(game), unit) or (isinstance(order, Dismount) and order.toward)
    arrived, has_target = prospect.to_go < NEAR, prospect.opportunity > GOOD_SHOT
    fights = (arrived or has_target) if sheltered else (arrived and has_target)
    if isinstance(order, Mount):
        return 1.2 if prospect.to_go > FAR and (prospect.danger < SAFE or not sheltered) and not fights else usual
    if order.keep or not (fights or is_fleeing(game, unit)):
        return usual
    # The only walk that it is offered is into cover.
    return 1.5 + 0.2 * bool(order.toward)
