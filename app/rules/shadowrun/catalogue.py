"""Every kind of order in a game."""

from app.rules.shadowrun import drills, handling, hooks
from app.rules.shadowrun.arenas import ARENAS
from app.rules.shadowrun.fire import Fire, QuickDraw
from app.rules.shadowrun.hidden import Signal
from app.rules.shadowrun.melee import Strike
from app.rules.shadowrun.order import CharacterOrder
from app.rules.shadowrun.state import Fight
from app.rules.shadowrun.throwing import TakeAim, Throw

_ANYWHERE = (Fire, Strike, QuickDraw, Throw, TakeAim, *handling.ORDERS, Signal, *drills.ORDERS)


def kinds(game: Fight) -> tuple[type[CharacterOrder], ...]:
    return (drills.EndAction, *hooks.ORDERS((*_ANYWHERE, *ARENAS[game.progress.arena].orders), game, None))
