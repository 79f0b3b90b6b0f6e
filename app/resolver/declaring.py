"""What a player tells the umpire unasked at a real table, and the referee standing in for a side there."""

from app.engine.errors import Refusal, blaming
from app.engine.real_table import Declaration, RealTable
from app.engine.views import view
from app.resolver.match import Match, Seat
from app.resolver.sitting import Sitting


def real_table_of(match: Match) -> RealTable:
    if not match.game.setup.mapless or match.system.real_table is None:
        raise Refusal("That is for a game on a real table. This one is played on the map.")
    return match.system.real_table


def open_to(match: Match, seat: Seat) -> list[Declaration]:
    """Any seat of a side may record for the whole of it: whoever is nearest the figures does."""
    table = real_table_of(match)
    if seat.side is None or match.game.result:
        return []
    with blaming("declarations"):
        return list(table.declarations(view(match.game, seat.side), seat.side))


def declare(sitting: Sitting, seat: Seat, declaration_id: object) -> None:
    declaration = next((each for each in open_to(sitting.match, seat) if each.id == declaration_id), None)
    if declaration is None:
        raise Refusal("That cannot be declared just now. Pick one of those on offer.")
    sitting.run(seat, lambda run: run.declare(seat.own_side, declaration), undoable=True)


def acts_for(match: Match, seat: Seat) -> list[Seat]:
    """The seats that it can act as: at a real table, the referee can for every player."""
    return match.players if seat.role == "referee" and match.game.setup.mapless else [seat] * bool(seat.side)


def meant(match: Match, seat: Seat, version: str) -> Seat:
    """A version names its seat, so the referee acts for a player by posting that player's."""
    return next((each for each in acts_for(match, seat) if each.id == version.rpartition(".")[0]), seat)
