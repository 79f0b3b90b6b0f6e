"""What a game is called."""

from app.resolver.door import Caller, Resolver
from app.resolver.errors import NotYours
from app.resolver.text import one_line
from app.settings import MAX_GAME_NAME


def tidy(name: str) -> str:
    return one_line(name, "A game's name", MAX_GAME_NAME)


def rename(resolver: Resolver, caller: Caller, name: str) -> None:
    """An empty name goes back to the scenario's."""
    with resolver.sit(caller) as (sitting, seat):
        if seat.role == "spectator":
            raise NotYours("Only a player or the referee can name the game.")
        name = tidy(name)
        if (name or sitting.match.game.setup.name) != sitting.match.name:
            sitting.require_room()
            sitting.book(name=name)
            sitting.note(f"{seat.name} named the game “{sitting.match.name}”.", "seat", seat)
