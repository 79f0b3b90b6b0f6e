"""A seat's view, as JSON."""

import logging
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from app.api.schemas import Created, Headline, ProposalInfo, SeatInfo, SeatLink, View
from app.engine.measures import TakeMeasure
from app.engine.state import REFEREE, AnyGame, sees
from app.engine.views import view
from app.resolver import entries, teams
from app.resolver.answering import can_stand_by
from app.resolver.creation import Started
from app.resolver.door import Visit
from app.resolver.handover import units_of
from app.resolver.match import Match, Proposal, Seat
from app.resolver.play import can_take_back
from app.site import REACHING_A_FRIEND, Site

logger = logging.getLogger(__name__)


def plain(record: msgspec.Struct) -> dict[str, Any]:
    """Every field, defaults included, all the way down."""
    return {name: _spelled_out(value) for name, value in asdict(record).items()}


def _spelled_out(value: object) -> object:
    if isinstance(value, msgspec.Struct):
        return plain(value)
    if isinstance(value, dict):
        return {key: _spelled_out(each) for key, each in value.items()}
    return [_spelled_out(each) for each in value] if isinstance(value, tuple | list) else value


def seat_link(site: Site, match: Match, seat_id: str, token: str) -> SeatLink:
    seat = match.seats[seat_id]
    return SeatLink(id=seat.id, role=seat.role, side=seat.side, token=token, url=site.seat_link(token))


def created(site: Site, started: Started, warnings: Iterable[str] = ()) -> Created:
    seats = [seat_link(site, started.match, seat_id, token) for seat_id, token in started.tokens.items()]
    notice = REACHING_A_FRIEND if site.is_loopback else None
    return Created(id=started.match.id, seats=seats, notice=notice, warnings=list(warnings))


def proposal_info(proposal: Proposal | None) -> ProposalInfo | None:
    return ProposalInfo(**plain(proposal)) if proposal else None


def headline(visit: Visit) -> Headline:
    match, seat = visit.match, visit.seat
    length = match.ledger.length_for(seat.viewer)
    return Headline(version=match.version(seat), status=match.status, my_move=seat.owes_move, log_length=length)


def _seat_info(match: Match, seat: Seat, viewer: str) -> SeatInfo:
    # Which seat of the enemy is asked could tell whose unit is under a marker.
    waited_for = seat.owes_move if seat.side and sees(viewer, seat.side) else None
    units = [unit.id for unit in units_of(match, seat, viewer)]
    return SeatInfo.model_validate(asdict(seat) | {"units": units, "waited_for": waited_for})


def question_json(match: Match, seat: Seat) -> dict[str, Any] | None:
    game = teams.seen_from(match, seat)
    question = teams.question(game, seat)
    if isinstance(question, TakeMeasure):
        question = replace(question, asks=entries.suggested(match, question))
    try:
        return plain(question) | {"kind": question.stored_as, "prompt": question.prompt(game)} if question else None
    except Exception:
        # A fault in the rules must leave the game open to view.
        logger.exception("A question could not be worded")
        return None


def _setup(match: Match, game: AnyGame, viewer: str) -> dict[str, Any]:
    """What the referee's changes replaced is kept only for replays, and may hold secrets."""
    return plain(game.setup if viewer == REFEREE else replace(match.system.known_setup(game, viewer), as_laid={}))


def seat_view(visit: Visit) -> View:
    match, seat = visit.match, visit.seat
    game = view(match.game, seat.viewer)
    waiting = dict.fromkeys((asked.side, asked.task) for asked in game.flow.asked)
    return View(
        **headline(visit).model_dump(),
        id=match.id,
        name=match.name,
        system=match.system.id,
        seat=seat.id,
        origin=match.origin,
        seats=[_seat_info(match, each, seat.viewer) for each in match.seats.values()],
        setup=_setup(match, game, seat.viewer),
        progress=plain(game.progress),
        modules=list(game.modules),
        module_options=game.modules,
        units=[plain(unit) for unit in game.units.values()],
        markers=[plain(marker) for marker in game.markers.values()],
        waiting_for=[{"side": side, "task": task} for side, task in waiting],
        question=question_json(match, seat),
        can_take_back=can_take_back(match, seat),
        can_stand_by=can_stand_by(match, seat),
        standing_by=bool(seat.standing_by),
        proposal=proposal_info(match.ledger.proposal),
        dice=[{"hash": seed.hash, "seed": seed.secret if game.result else None} for seed in match.ledger.seeds],
        result=plain(game.result) if game.result else None,
    )
