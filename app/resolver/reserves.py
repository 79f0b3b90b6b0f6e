"""Handing a seat to a reserve by a link. The holder plays on until it is claimed, and then loses every way in."""

from dataclasses import dataclass

from app.db import keys as stored_keys
from app.db.accounts import Account
from app.db.database import Connection
from app.db.keys import Key
from app.engine.errors import Refusal
from app.engine.state import PUBLIC
from app.resolver import clocks, holding, keys, seating
from app.resolver import sitting as sittings
from app.resolver.deadlines import DAY, HOUR, Clock, worked
from app.resolver.door import Caller, Resolver, Visit
from app.resolver.errors import NotFound, NotYours
from app.resolver.match import Match, Seat
from app.resolver.seating import Browser, Invitation
from app.resolver.sitting import Sitting
from app.resolver.text import one_line
from app.settings import ABSENT_AFTER_DAYS, MAX_NAME


@dataclass(frozen=True)
class Call:
    """A link that is out. Only the browser that made it can be shown it again."""

    by: Seat
    link: str | None


def objection(match: Match, by: Seat, seat: Seat, now: int) -> Refusal | None:
    """A team-mate learns nothing from the seat that its side did not know. An opponent is refused whatever the case."""
    if seat.role == "spectator" or not (by.role == "referee" or by.id == seat.id or by in match.mates(seat)):
        return NotYours("Only its holder, the referee or a team-mate can hand a seat to a reserve.")
    if match.game.result:
        return Refusal("The battle is over.")
    if not seat.claimed:
        return Refusal("Nobody holds that seat. Send its own link, from the Seats page.")
    if by.role == "referee" or by.id == seat.id:
        return None
    if match.has_referee:
        return NotYours("This game has a referee, and that is theirs to do. Ask in the table talk.")
    if not _is_absent(match, seat, now):
        absent = f"has missed a deadline, or has kept the game waiting for {ABSENT_AFTER_DAYS} days"
        return NotYours(f"A team-mate can do that only when {seat.name} {absent}, and is not on holiday.")
    return None


def relievable(visit: Visit) -> list[str]:
    """The seats for which this one could make a link."""
    match, now = visit.match, sittings.time_now()
    return [seat.id for seat in match.seats.values() if not objection(match, visit.seat, seat, now)]


def _is_absent(match: Match, seat: Seat, now: int) -> bool:
    taken = match.ledger.holidays.get(seat.id, ())
    if any(each.start <= now < each.end for each in taken):
        return False
    if match.ledger.deadline:
        return seat.id in match.ledger.absent
    return worked(match.ledger.waiting_since.get(seat.id, now), now, taken) >= ABSENT_AFTER_DAYS * DAY


def call_up(resolver: Resolver, caller: Caller, seat_id: str) -> str:
    """A link for the reserve, in place of any earlier one."""
    with resolver.sit(caller) as (sitting, by):
        seat = sitting.match.seat(seat_id)
        if refusal := objection(sitting.match, by, seat, sitting.now):
            raise refusal
        sitting.require_room()
        # A team-mate's doing so would tell the enemy which seat had been asked.
        audience = seat.viewer if by.role == "player" and by.id != seat.id else PUBLIC
        sitting.note(f"{by.name} made a link for a reserve to take the {seat.title} seat.", "seat", by, audience)
        maker = caller.browser or caller.sign_in
        return keys.issue(sitting.connection, sitting.match.id, seat.id, "reserve", maker, label=by.id)


def stand_down(resolver: Resolver, caller: Caller, seat_id: str) -> None:
    with resolver.sit(caller) as (sitting, by):
        connection, seat = sitting.connection, sitting.match.seat(seat_id)
        if not (key := _out(connection, sitting.match, by, seat)):
            raise NotFound("That seat has no reserve's link that you can withdraw.")
        stored_keys.revoke(connection, key.game_id, seat.id, id=key.id)
        sitting.note(f"{by.name} withdrew the reserve's link for the {seat.title} seat.", "seat", by, seat.viewer)


def calls(resolver: Resolver, visit: Visit, caller: Caller) -> dict[str, Call]:
    """The links that this seat could withdraw, by the seat that each is for."""
    match, browser, found = visit.match, caller.browser or caller.sign_in, {}
    with resolver.database.reading() as connection:
        for seat in match.seats.values():
            if key := _out(connection, match, visit.seat, seat):
                link = keys.recall(connection, match.id, seat.id, "reserve", browser) if browser else None
                found[seat.id] = Call(match.seats[key.label], link)
    return found


def invitation(resolver: Resolver, link: str) -> Invitation:
    """Looking changes nothing."""
    with resolver.database.reading() as connection:
        key = _key(connection, link)
    match = resolver.match(key.game_id)
    return Invitation(match, match.seats[key.seat_id], key)


def claim(resolver: Resolver, link: str, browser: Browser) -> Invitation:
    with resolver.locked(invitation(resolver, link).match.id) as sitting:
        key = _key(sitting.connection, link)
        seat = _relieve(sitting, key, browser.account, browser.cookie)
        seating.take(sitting, seat, browser)
    return Invitation(sitting.match, seat, key)


def claim_a_token(resolver: Resolver, link: str, name: str, account: Account | None) -> tuple[Invitation, str]:
    """For a program. The seat also goes on the account, if there is one."""
    with resolver.locked(invitation(resolver, link).match.id) as sitting:
        key = _key(sitting.connection, link)
        seat = _relieve(sitting, key, account, None)
        seat = sitting.reseat(seat.id, holder=account.name if account else one_line(name, "A name", MAX_NAME))
        sitting.note(f"The {seat.title} seat was claimed{f' by {seat.holder}' if seat.holder else ''}.", "seat", seat)
        if account:
            holding.add_holder(sitting, seat, account)
        token = keys.issue(sitting.connection, key.game_id, seat.id, "token", None)
    return Invitation(sitting.match, seat, key), token


def _relieve(sitting: Sitting, key: Key, account: Account | None, cookie: str | None) -> Seat:
    match, seat = sitting.match, sitting.match.seats[key.seat_id]
    if match.game.result:
        raise Refusal("The battle is over, so it needs no reserve.")
    if objection(match, match.seats[key.label], seat, sitting.now):
        raise Refusal("This link no longer holds: the player is back or on holiday, or a referee has come. Ask why.")
    held = stored_keys.with_hash(sitting.connection, keys.digest(cookie), match.id) if cookie else []
    held += stored_keys.of_account(sitting.connection, account.id, match.id) if account else []
    if any(each.seat_id == seat.id for each in held):
        raise Refusal("This seat is yours already. Send the link to your reserve.")
    if any(match.seats[each.seat_id].side not in (None, seat.side) for each in held):
        raise NotYours("You play another side in this battle, so you cannot be this seat's reserve.")
    sitting.note(f"{seat.name} was relieved by a reserve, and no longer has the seat.", "seat")
    holding.vacate(sitting, seat)
    sitting.lapse_queue(seat.id, "The seat passed to a reserve.")
    _renew_the_clock(sitting, seat)
    return sitting.reseat(seat.id, autopilot="off")


def _renew_the_clock(sitting: Sitting, seat: Seat) -> None:
    """Once in a move, or players could pass a seat to themselves for ever."""
    ledger = sitting.match.ledger
    for side in clocks.run_by(sitting.match, seat):
        if ledger.deadline and not (clock := ledger.clocks[side]).renewed:
            sitting.set_clock(side, Clock(left=ledger.deadline.hours * HOUR, stage=clock.stage, renewed=True))


def _out(connection: Connection, match: Match, by: Seat, seat: Seat) -> Key | None:
    found = stored_keys.of_seat(connection, match.id, seat.id, "reserve")
    return next((key for key in found if by.role == "referee" or by.id in (seat.id, key.label)), None)


def _key(connection: Connection, link: str) -> Key:
    for key in stored_keys.with_hash(connection, keys.digest(link)):
        if key.kind == "reserve":
            return key
    raise NotFound("This link has been used, replaced or withdrawn. Ask whoever sent it for a new one.")
