"""Every kind of order in a game."""

from app.engine.orders import Order
from app.rules.stargrunt import command, detachments, drills, hooks, snipers
from app.rules.stargrunt.artillery import orders as artillery
from app.rules.stargrunt.assault import orders as assault
from app.rules.stargrunt.fire import Fire
from app.rules.stargrunt.flight import LeaveTable, Withdraw
from app.rules.stargrunt.movement import Move
from app.rules.stargrunt.order import FireOrder, UnitOrder
from app.rules.stargrunt.spotting import Observe
from app.rules.stargrunt.state import Battle
from app.rules.stargrunt.vehicles import orders as vehicles

_CHAPTERS = (drills, assault, command, detachments, snipers, vehicles, artillery)
_BASE: tuple[type[Order], ...] = (Move, Withdraw, Fire, Observe, *(kind for each in _CHAPTERS for kind in each.ORDERS))


def kinds(game: Battle) -> tuple[type[Order], ...]:
    # Leaving the table cannot be taken back, so it is offered last.
    return (*hooks.ORDERS(_BASE, game, None), LeaveTable)


def unit_kinds(game: Battle) -> list[type[UnitOrder]]:
    return [kind for kind in kinds(game) if issubclass(kind, UnitOrder)]


def fire_kinds(game: Battle) -> list[type[FireOrder]]:
    return [kind for kind in kinds(game) if issubclass(kind, FireOrder)]
