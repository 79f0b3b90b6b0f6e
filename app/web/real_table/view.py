"""What the templates of a real table receive: one seat's view, never the whole game."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from app.engine.commands import SPECTATOR
from app.engine.log import AnyEntry
from app.engine.measures import TakeMeasure
from app.engine.real_table import Declaration, Running, UnitCard
from app.engine.runner import WENT_ON
from app.engine.state import PUBLIC, Marker
from app.resolver import declaring, entries, reading, teams
from app.resolver.answering import can_stand_by
from app.resolver.door import Caller, Resolver, Visit
from app.resolver.match import Match, Proposal, Seat
from app.resolver.play import can_take_back
from app.resolver.reading import Line
from app.web.real_table.menus import Form, Menu, menu_of, reading_form
from app.web.rendering import render
from app.web.table import REPORT_LINES, TALK_LINES, Sheet, sheet_of, stamp_of

CORRECTIONS = 4
JUST_NOW = 4
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class As:
    """Who posts an action: a seat that the browser holds, with the version of the seat that it acts as."""

    seat: str
    version: str


@dataclass(kw_only=True)
class Tableside:
    sheet: Sheet
    stamp: str
    running: Running
    cards: dict[str, UnitCard]
    lines: list[Line]
    talk: list[AnyEntry]
    proposal: Proposal | None
    # The player whose question is shown: for the referee, any who is waited for.
    player: Seat | None = None
    poster: As
    others_waited_for: list[Seat] = field(default_factory=list)
    prompt: str = ""
    menu: Menu = field(default_factory=Menu)
    can_stand_by: bool = False
    faulty: bool = False
    selected: UnitCard | None = None
    selection: dict[str, str] = field(default_factory=dict)
    # By the card that they are on, or None, and then by group.
    declarations: dict[str | None, dict[str, list[tuple[Declaration, As]]]] = field(default_factory=dict)
    corrections: list[tuple[Form, As]] = field(default_factory=list)
    # No order has been given since the latest of them, which therefore lies open.
    just_entered: bool = False
    undo: As | None = None

    def markers_on(self, card: UnitCard) -> list[Marker]:
        """A module may put the same marker on each figure, and it is shown once."""
        on_it = (each for each in self.sheet.game.markers.values() if each.unit in (card.id, *card.parts))
        return list({(each.unit, each.label, each.seen_by): each for each in on_it}.values())

    @property
    def loose_markers(self) -> list[Marker]:
        return [each for each in self.sheet.game.markers.values() if each.unit is None]

    @property
    def armies(self) -> list[tuple[str, list[UnitCard]]]:
        """The seat's own first, and in each the lost units last."""
        sides = [self.sheet.seat.side, *(side.id for side in self.sheet.game.setup.sides)]
        cards = sorted(self.cards.values(), key=lambda card: card.out)
        sides += [card.side for card in cards]
        return [(side, own) for side in dict.fromkeys(sides) if side and (own := [c for c in cards if c.side == side])]

    @property
    def told(self) -> list[Line]:
        """The lines that tell of the battle, and not of how it was entered."""
        return [line for line in self.lines if line.entry.rules or line.entry.rolls or line.entry.kind != "play"]

    @property
    def just_now(self) -> list[Line]:
        return [line for line in self.told if line.entry.kind != "talk"][-JUST_NOW:]


def for_the_room(resolver: Resolver, visit: Visit, caller: Caller) -> Tableside:
    """What a spectator sees, whichever seat opened it."""
    watching = visit.match.seats[SPECTATOR]
    room = tableside_of(resolver, Visit(visit.match, watching, (watching,)), replace(caller, seat_id=None), {})
    room.stamp = stamp_of(visit)
    return room


def changes(resolver: Resolver, visit: Visit, caller: Caller, selection: Mapping[str, str]) -> str:
    return render("real_table/changes.html", table=tableside_of(resolver, visit, caller, selection))


def tableside_of(resolver: Resolver, visit: Visit, caller: Caller, selection: Mapping[str, str]) -> Tableside:
    referee = next((seat for seat in visit.held if seat.role == "referee"), None)
    if referee and not caller.seat_id and not visit.seat.owes_move:
        # A referee who also plays a side from this browser can still act for the other.
        visit = replace(visit, seat=referee)
    match, sheet, rules = visit.match, sheet_of(visit, caller), declaring.real_table_of(visit.match)
    lines = reading.latest_lines(resolver, visit, REPORT_LINES)
    table = Tableside(
        sheet=sheet,
        stamp=stamp_of(visit),
        running=rules.running(sheet.game),
        cards={card.id: card for card in rules.cards(sheet.game)},
        lines=[line for line in lines if line.entry.kind != "seat" and line.entry.text != WENT_ON],
        talk=reading.latest_talk(resolver, visit, TALK_LINES),
        proposal=match.ledger.proposal,
        poster=As(visit.seat.id, match.version(visit.seat)),
    )
    # A referee's own questions come first. A browser that holds several seats acts for each of them.
    seats = [visit.seat, *(each for each in visit.held if each != visit.seat)]
    posters = [(each, As(seat.id, match.version(each))) for seat in seats for each in declaring.acts_for(match, seat)]
    try:
        _ask(table, visit, selection)
        _declarations(table, match, posters)
    except Exception:
        # A broken rule must not shut the players out of their game.
        logger.exception("The rules could not say what is on offer in game %s", match.id)
        table.faulty = True
    table.selected = table.cards.get(selection.get("unit") or table.menu.unit or "")
    kept = {key: selection[key] for key in ("unit", "for") if selection.get(key)}
    table.selection = kept | table.menu.selection
    table.undo = next((poster for seat, poster in posters if can_take_back(match, seat)), None)
    table.corrections = _corrections(match, seats)
    table.just_entered = bool(table.corrections) and not entries.ordered_since(
        match, table.corrections[0][0].action["entry"]
    )
    return table


def _ask(table: Tableside, visit: Visit, selection: Mapping[str, str]) -> None:
    match = visit.match
    waited_for = {each.id: each for each in (visit.seat, *declaring.acts_for(match, visit.seat)) if each.owes_move}
    if not waited_for:
        return
    player = table.player = waited_for.get(selection.get("for", ""), next(iter(waited_for.values())))
    table.poster = As(visit.seat.id, match.version(player))
    table.others_waited_for = [each for each in waited_for.values() if each != player]
    table.can_stand_by = can_stand_by(match, player)
    seen = teams.seen_from(match, player)
    if (question := teams.question(seen, player)) is None:
        table.faulty = True
        return
    table.prompt = question.prompt(seen)
    if isinstance(question, entries.Reading):
        action = {"type": "measured" if isinstance(question, TakeMeasure) else "rolled"}
        table.menu = Menu(form=reading_form(question, entries.suggested(match, question), action, "Resolve"))
    else:
        table.menu = menu_of(declaring.real_table_of(match), seen, question, selection)


def _declarations(table: Tableside, match: Match, posters: list[tuple[Seat, As]]) -> None:
    """Where both sides could say the same of a unit, its own side says it."""
    by_side = {seat.side: (seat, poster) for seat, poster in reversed(posters)}
    found: dict[tuple[str | None, str], tuple[Declaration, As]] = {}
    for seat, poster in by_side.values():
        for each in declaring.open_to(match, seat):
            card = table.cards.get(each.unit or "")
            if (each.unit, each.text) not in found or (card and card.side == seat.side):
                found[each.unit, each.text] = (each, poster)
    for each, poster in found.values():
        # One screen that is passed between the sides shows only the secrets of the side that has it.
        if each.seen_by in (PUBLIC, table.sheet.seat.viewer) or table.sheet.seat.role == "referee":
            table.declarations.setdefault(each.unit, {}).setdefault(each.group, []).append((each, poster))


def _corrections(match: Match, seats: list[Seat]) -> list[tuple[Form, As]]:
    found = {}
    for seat in reversed(seats):
        for entered, question in entries.correctable(match, seat):
            if question.seen_by == PUBLIC or seat == seats[0]:
                action = {"type": "correct", "entry": entered.number}
                form = reading_form(question, entries.as_entered(entered, question), action, "Correct")
                found[entered.number] = (form, As(seat.id, match.version(seat)))
    return [found[number] for number in sorted(found, reverse=True)[:CORRECTIONS]]
