"""The seats of one side: who holds which unit, who may answer what, and who is waited for."""

import dataclasses
import logging
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from app.engine.log import AnyEntry
from app.engine.questions import Action, AnyQuestion, question_for, question_of
from app.engine.state import REFEREE, AnyGame, Asked, sees
from app.engine.views import entry_view, seat_view, view
from app.resolver.match import Match, Seat

AT_THE_TABLE: dict[str, Any] = {"standing_by": "", "part": {}}
logger = logging.getLogger(__name__)


def holder(match: Match, side: str, unit_id: object) -> Seat | None:
    """None for anything but a unit that this side knows to be its own."""
    unit = view(match.game, side).units.get(unit_id) if isinstance(unit_id, str) else None
    if unit is None or unit.side != side:
        return None
    team = match.team(side)
    return next((seat for seat in team if unit_id in seat.units), team[0])


def addressee(match: Match, asked: Asked) -> Seat | None:
    """The seat whose unit a question is about. Any seat of the side may answer the others."""
    return holder(match, asked.side, getattr(question_of(asked), "unit", None))


def ruling_for(game: AnyGame, seat: Seat) -> Asked | None:
    """A question put to the referee, if this is the referee's seat."""
    return game.asked_of(REFEREE) if seat.role == "referee" else None


def open_to(match: Match, seat: Seat) -> list[Asked]:
    """The questions that a seat may answer, those about its own units first."""
    if ruling := ruling_for(match.game, seat):
        return [ruling]
    of_the_side = [asked for asked in match.game.flow.asked if asked.side == seat.side]
    if not match.mates(seat):
        return of_the_side
    to = [(asked, each.id if (each := addressee(match, asked)) else None) for asked in of_the_side]
    return [asked for wanted in (seat.id, None) for asked, seat_id in to if seat_id == wanted]


def seen_from(match: Match, seat: Seat) -> AnyGame:
    """What a seat plays from. Even the referee plays from the side's view, since that is what checks an order."""
    if ruling_for(match.game, seat):
        return match.game
    if not (mates := match.mates(seat)):
        return view(match.game, seat.side or seat.viewer)
    off_limits = frozenset(unit_id for mate in mates for unit_id in mate.units)
    return seat_view(match.game, seat.own_side, off_limits, open_to(match, seat))


def entry_for(match: Match, entry: AnyEntry, viewer: str) -> AnyEntry | None:
    """Outsiders read a team's orders as its side's, since the seat would tell whose unit is under a marker."""
    shown, seat = entry_view(entry, viewer), match.seats.get(entry.actor or "")
    if shown and shown.kind == "play" and seat and seat.role == "player" and not sees(viewer, seat.viewer):
        return replace(shown, actor=seat.side) if match.mates(seat) else shown
    return shown


def question(seen: AnyGame, seat: Seat) -> AnyQuestion | None:
    return question_for(seen, REFEREE if ruling_for(seen, seat) else seat.side) if seat.owes_move else None


def offers(seen: AnyGame, asked: AnyQuestion) -> Iterator[Action]:
    return (action for action in asked.offers(seen) if seen.may_order(getattr(action, "unit", None)))


def in_play(match: Match, seat: Seat) -> bool:
    """It holds a unit that can still be given orders."""
    units = (match.game.units.get(unit_id) for unit_id in seat.units)
    return any(unit and match.system.doctrine.takes_orders(unit) for unit in units)


def sharing(match: Match, seat: Seat) -> list[Seat]:
    """The team-mates who also have a say in this seat's question."""
    asked = open_to(match, seat)[:1] if match.mates(seat) else []
    if not asked or addressee(match, asked[0]):
        return []
    return [each for each in _concerned(match, asked[0]) if each.id != seat.id]


def yet_to_speak(match: Match, seat: Seat) -> list[Seat]:
    return [mate for mate in sharing(match, seat) if not mate.standing_by]


def voters(match: Match) -> list[Seat]:
    """Those whose agreement a proposal needs. An empty seat, or one with no units, leaves it to its team-mates."""
    found: list[Seat] = []
    for side in match.game.setup.sides:
        people = [seat for seat in match.team(side.id) if not seat.is_computer]
        claimed = [seat for seat in people if seat.claimed]
        found += [seat for seat in claimed if seat.units] or claimed or people
    return found


def reseated(before: Match, after: Match, actor: Seat | None) -> dict[str, Seat]:
    """The seats, brought up to date with a change to the game or to one of them."""
    for side in (side.id for side in after.game.setup.sides if len(after.team(side.id)) > 1):
        after = _with(after, _units_shared_out(before, after, side, actor))
        after = _with(after, {seat.id: AT_THE_TABLE for seat in after.team(side) if _recalled(before, after, seat)})
        if asked := _for_the_side(after, side):
            # Somebody has to answer: if all have left it to the others, the last to do so is the one excused.
            concerned = _concerned(after, asked)
            if all(seat.standing_by for seat in concerned):
                called = [seat for seat in concerned if not actor or seat.id != actor.id] or concerned
                after = _with(after, {seat.id: AT_THE_TABLE for seat in called})
    changes = {}
    for seat in (seat for seat in after.seats.values() if seat.role != "spectator"):
        owes, acted = _is_waited_for(after, seat), bool(seat.side and actor and actor.id == seat.id)
        if acted or owes != seat.owes_move or (owes and _question_changed(before, after, seat)):
            changes[seat.id] = {"version": seat.version + 1, "owes_move": owes}
    return _with(after, changes).seats


def _with(match: Match, changes: dict[str, dict[str, Any]]) -> Match:
    changed = {seat_id: replace(match.seats[seat_id], **fields) for seat_id, fields in changes.items()}
    return dataclasses.replace(match, seats=match.seats | changed) if changed else match


def _units_shared_out(before: Match, match: Match, side: str, actor: Seat | None) -> dict[str, dict[str, Any]]:
    """A unit new to the table goes to the seat that made it. One that has left stays listed, in case of a rewind."""
    team = match.team(side)
    first = next((seat for seat in team if seat.units or not before.game.units), team[0])
    heir = actor if actor and actor.side == side else first
    own = [unit for unit in match.game.units.values() if unit.side == side]
    held = {unit.id: heir.id for unit in own} | {unit_id: seat.id for seat in team for unit_id in seat.units}
    held |= {unit.id: held[unit.goes_with] for unit in own if unit.goes_with in held}
    return {seat.id: {"units": tuple(sorted(key for key in held if held[key] == seat.id))} for seat in team}


def _for_the_side(match: Match, side: str) -> Asked | None:
    return next((asked for asked in match.game.flow.asked if asked.side == side and not addressee(match, asked)), None)


def _concerned(match: Match, asked: Asked) -> list[Seat]:
    """Never empty, so that a side cannot be stuck."""
    team, asking = match.team(asked.side), question_of(asked)
    try:
        actors = set(asking.actors(view(match.game, asked.side)) or ()) if asking else set()
    except Exception:
        logger.exception("The rules could not say which units can act in game %s", match.id)
        actors = set()
    able = [seat for seat in team if actors.intersection(seat.units)]
    return able or [seat for seat in team if in_play(match, seat)] or team


def _is_waited_for(match: Match, seat: Seat) -> bool:
    asked = open_to(match, seat)
    if not asked or not match.mates(seat) or addressee(match, asked[0]):
        return bool(asked)
    return not seat.standing_by and seat in _concerned(match, asked[0])


def _recalled(before: Match, after: Match, seat: Seat) -> bool:
    """A seat stands by for one question or, if that is the side's go, for as long as the go lasts."""
    if not seat.standing_by or before.game is after.game:
        return False
    side, system = seat.own_side, after.system
    if system.queueing and seat.standing_by == system.queueing.question(side).key:
        goes = {(game.progress.turn, system.doctrine.whose_go(game)) for game in (before.game, after.game)}
        return goes != {(after.game.progress.turn, side)}
    return _for_the_side(before, side) != _for_the_side(after, side) or _table_changed(before.game, after.game, side)


def _question_changed(before: Match, after: Match, seat: Seat) -> bool:
    """The same question is a new one if the table that this side sees, or the seat's share of it, is not the same."""
    was = before.seats[seat.id]
    if (open_to(before, was), was.units) != (open_to(after, seat), seat.units):
        return True
    return _table_changed(before.game, after.game, seat.side or seat.viewer)


def _table_changed(before: AnyGame, after: AnyGame, side: str) -> bool:
    return replace(view(before, side), flow=after.flow) != replace(view(after, side), flow=after.flow)
