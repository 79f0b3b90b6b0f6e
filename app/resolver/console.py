"""What the console shows. It is made from the asker's view, so a player who proposes a change can use it too."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from app.engine.console import Glance, Landmark
from app.engine.state import AnyGame, Marker, sees
from app.engine.views import view
from app.library.catalogue import Library
from app.resolver import teams
from app.resolver.acts.base import console_of
from app.resolver.acts.ground import audience_of, wildlife_of
from app.resolver.acts.toggles import switching_off
from app.resolver.door import Visit
from app.resolver.errors import NotYours
from app.resolver.match import Appeal, Match, Seat


@dataclass(frozen=True)
class Wait:
    seat: Seat
    task: str
    since: datetime | None


@dataclass(frozen=True)
class Overview:
    game: AnyGame
    units: list[Glance]
    # Each with those who can see it.
    markers: list[tuple[Marker, str]]
    waits: list[Wait]
    appeal: Appeal | None
    terrain_kinds: Mapping[str, str]
    terrain: Mapping[str, Landmark]
    wildlife: Mapping[str, str]
    # For each module that is on, what switching it off would do.
    switching_off: dict[str, list[str]]


def overview(library: Library, match: Match, seat: Seat) -> Overview:
    if seat.role == "spectator":
        raise NotYours("The console is for the referee and the players.")
    game, console, appeal = view(match.game, seat.viewer), console_of(match), match.ledger.appeal
    has_map = not game.setup.mapless
    return Overview(
        game=game,
        units=list(console.glance(game)),
        markers=[(marker, audience_of(game, marker)) for marker in game.markers.values()],
        waits=_waits(match, seat),
        appeal=appeal if appeal and sees(seat.viewer, match.seats[appeal.by].own_side) else None,
        terrain_kinds=console.landscaping.kinds(game, library.data[match.system.id]) if has_map else {},
        terrain=console.landscaping.standing(game) if has_map else {},
        wildlife={kind: name for kind, (name, _) in wildlife_of(match).items() if has_map},
        switching_off={key: switching_off(game, match.modules[key]) for key in game.modules},
    )


def _waits(match: Match, viewer: Seat) -> list[Wait]:
    """Which seat of the enemy is asked could tell whose unit is under a marker."""
    since = {key: datetime.fromtimestamp(when, UTC) for key, when in match.ledger.waiting_since.items()}
    waited = (seat for seat in match.seats.values() if seat.owes_move and sees(viewer.viewer, seat.viewer))
    return [Wait(seat, asked.task, since.get(seat.id)) for seat in waited for asked in teams.open_to(match, seat)[:1]]


def seen_as(visit: Visit, seat_id: str) -> Visit:
    """The referee's look through another seat's eyes. It is for reading: no act takes its seat from a visit."""
    if not any(seat.role == "referee" for seat in visit.held):
        raise NotYours("Only the referee can see the game as another seat does.")
    seat = visit.match.seat(seat_id)
    return dataclasses.replace(visit, seat=seat, held=(seat,), borrowed=True)
