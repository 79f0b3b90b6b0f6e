"""What the battle page's templates receive: one seat's view, never the whole game."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from app.engine.log import AnyEntry
from app.engine.modules import Module
from app.engine.questions import AnyQuestion, Pick
from app.engine.state import AnyGame, sees
from app.engine.system import AnySystem
from app.engine.views import view
from app.memo import Memo
from app.resolver import computer, reading, standing, teams
from app.resolver.answering import STAND_BY, can_stand_by
from app.resolver.door import Caller, Resolver, Visit
from app.resolver.match import Appeal, Proposal, Seat
from app.resolver.play import can_take_back, fighting_on
from app.resolver.reading import Line
from app.resolver.timetable import Timetable, timetable
from app.web.rendering import render

REPORT_LINES = 80
TALK_LINES = 50
CACHED_TABLES = 256
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sheet:
    """What every page of a game shows about it."""

    id: str
    name: str
    # The page of the campaign battle that it is.
    campaign_page: str
    system: AnySystem
    modules: dict[str, Module]
    origin: str
    game: AnyGame
    seat: Seat
    held: tuple[Seat, ...]
    seats: dict[str, Seat]
    has_referee: bool
    # (hash, seed), the seed once the game is over.
    dice: list[tuple[str, str | None]]
    can_export: bool
    # The seat that the address names, as a query, for a browser that holds several.
    pinned: str
    # The referee is looking through this seat's eyes.
    borrowed: bool
    # For the referee: an order that waits for a ruling.
    appeal: Appeal | None
    timetable: Timetable
    # Of this seat's log.
    length: int
    # The caller holds the seat through an account.
    on_account: bool

    def url(self, path: str = "") -> str:
        return f"/games/{self.id}{path}{self.pinned}"

    @property
    def mates(self) -> list[Seat]:
        return [each for each in self.seats.values() if each.side and each.side == self.seat.side and each != self.seat]

    @property
    def role_name(self) -> str:
        """What the seat plays as."""
        side = self.seat.side
        return self.game.setup.side_name(side) if side and self.seat.role == "referee" else self.seat.title

    def waited_for(self, side: str) -> list[Seat]:
        """Only for those who see that side's secrets: which seat is asked could tell whose unit is under a marker."""
        team = [each for each in self.seats.values() if each.side == side]
        return [each for each in team if each.owes_move] if len(team) > 1 and sees(self.seat.viewer, side) else []

    @property
    def can_rule(self) -> bool:
        return self.seat.role == "referee" or (self.seat.role == "player" and not self.has_referee)

    def army(self, side: str | None) -> str:
        """The class that colours a side."""
        return next((f"army-{n}" for n, each in enumerate(self.game.setup.sides) if each.id == side), "")


def sheet_of(visit: Visit, caller: Caller) -> Sheet:
    match, seat = visit.match, visit.seat
    over = match.game.result is not None
    return Sheet(
        id=match.id,
        name=match.name,
        campaign_page="/campaigns/{}/battles/{}".format(*match.ledger.campaign) if match.ledger.campaign else "",
        system=match.system,
        modules=match.modules,
        origin=match.origin,
        game=view(match.game, seat.viewer),
        seat=seat,
        held=visit.held,
        seats=match.seats,
        has_referee=match.has_referee,
        dice=[(seed.hash, seed.secret if over else None) for seed in match.ledger.seeds],
        can_export=over or seat.role == "referee" or (seat.role == "player" and match.ledger.export == "agreed"),
        pinned=f"?as={seat.id}" if visit.borrowed else f"?seat={seat.id}" if caller.seat_id else "",
        borrowed=visit.borrowed,
        appeal=match.ledger.appeal if seat.role == "referee" else None,
        timetable=timetable(match),
        length=match.ledger.length_for(seat.viewer),
        on_account=_on_account(visit),
    )


def _on_account(visit: Visit) -> bool:
    return any(key.kind == "account" and key.seat_id == visit.seat.id for key in visit.keys)


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    version: str
    stamp: str
    scene: Any
    selection: dict[str, str]
    prompt: str
    pick: Pick | None
    hinted: dict[str, Any] | None
    faulty: bool
    lines: list[Line]
    # Since this seat's last action began.
    recent: list[Line]
    talk: list[AnyEntry]
    proposal: Proposal | None
    # The held seat that can take an action back, with its version.
    undo: tuple[str, str] | None
    # The ground, once the referee has changed it.
    relaid: Any
    # A seat that waits can plan: the scene is then of its next go, and its orders are queued.
    can_plan: bool
    planning: bool
    can_stand_by: bool
    # The team-mates whose say an answer for the whole side would cut short.
    yet_to_speak: list[Seat]
    # Those who would carry on if this seat conceded.
    fighting_on: list[Seat]
    # The team-mate who holds the unit that is picked.
    picked_from: Seat | None


def stamp_of(visit: Visit) -> str:
    return "+".join(visit.match.stamp(seat) for seat in visit.held)


def table_of(resolver: Resolver, visit: Visit, caller: Caller, selection: Mapping[str, str]) -> Table:
    match, seat, sheet = visit.match, visit.seat, sheet_of(visit, caller)
    lines = [line for line in reading.latest_lines(resolver, visit, REPORT_LINES) if line.entry.kind != "talk"]
    recent = _recent(lines, seat)
    marks = tuple(mark for line in recent for mark in line.entry.marks)
    chosen, faulty = {key: value for key, value in selection.items() if key != "hint"}, False
    can_plan = bool(seat.side) and not (seat.owes_move or visit.borrowed or standing.why_no_queue(match, seat))
    planning = can_plan and "planning" in selection
    if "planning" in selection and not planning:
        # The go has come, and an order that was being planned must not pass for one that is being given.
        chosen = {}
    version = match.version(seat)
    question: AnyQuestion | None
    try:
        seen = teams.seen_from(match, seat) if seat.owes_move else sheet.game
        question = teams.question(seen, seat)
        hinted = computer.hint(match, seat) if question and selection.get("hint") in ("1", version) else None
        if planning:
            (seen, question), marks = standing.plan(match, seat), ()
        hint = {"hint": msgspec.json.encode(hinted).decode()} if hinted and hinted["type"] != STAND_BY else {}
        scene = match.system.draw_scene(seen, question, chosen | hint, marks)
        prompt = (scene.prompt or question.prompt(seen)) if question else ""
    except Exception:
        # A broken rule must not shut the players out of their game.
        logger.exception("The rules could not say what is on offer in game %s", match.id)
        scene, question, hinted, prompt, faulty = (
            match.system.draw_scene(sheet.game, None, {}, marks),
            None,
            None,
            "",
            True,
        )
    picked = sheet.game.units.get(selection.get("unit", ""))
    # A hint is kept under the version that it was given for, so that it outlasts table talk but not a move.
    kept = scene.selection | ({"hint": version} if hinted else {}) | ({"planning": "1"} if planning else {})
    return Table(
        sheet=sheet,
        version=version,
        stamp=stamp_of(visit),
        scene=scene,
        selection=kept,
        prompt=prompt,
        pick=question if isinstance(question, Pick) else None,
        hinted=hinted,
        faulty=faulty,
        lines=lines,
        recent=recent,
        talk=reading.latest_talk(resolver, visit, TALK_LINES),
        proposal=match.ledger.proposal,
        undo=next(((each.id, match.version(each)) for each in visit.held if can_take_back(match, each)), None),
        relaid=match.system.draw_ground(sheet.game.setup) if match.ledger.relaid else None,
        can_plan=can_plan,
        planning=planning,
        can_stand_by=can_stand_by(match, seat),
        yet_to_speak=teams.yet_to_speak(match, seat) if question and not planning else [],
        fighting_on=fighting_on(match, seat),
        picked_from=next((mate for mate in sheet.mates if picked and picked.id in mate.units), None),
    )


def _recent(lines: list[Line], seat: Seat) -> list[Line]:
    recent = []
    for line in reversed([line for line in lines if line.entry.kind != "seat"]):
        if line.entry.actor is None and not line.entry.rolls:
            break
        recent.append(line)
        if line.entry.opens and (line.entry.actor == seat.id or not seat.side or line.entry.kind != "play"):
            break
    return recent[::-1]


_rendered = Memo(CACHED_TABLES)


def changes_of(resolver: Resolver, visit: Visit, caller: Caller, selection: Mapping[str, str]) -> str:
    """The changing parts of the page, rendered once for all who share a view."""

    def rendered() -> str:
        return render("battle/changes.html", table=table_of(resolver, visit, caller, selection))

    if selection or visit.borrowed:
        return rendered()
    viewer = (visit.seat.id, stamp_of(visit), caller.seat_id, _on_account(visit))
    return _rendered((visit.match.id, visit.match.revision, *viewer), rendered)
