"""Who holds a seat. Every way into a player's or the referee's seat is written in the public log."""

import secrets
from dataclasses import dataclass

from app.db import keys as stored_keys
from app.db.accounts import Account
from app.db.database import Connection
from app.db.keys import Key
from app.engine.errors import Refusal
from app.resolver import holding, keys
from app.resolver.door import Caller, Resolver, Visit
from app.resolver.errors import NotFound, NotYours
from app.resolver.match import Autopilot, Match, Seat
from app.resolver.sitting import Sitting
from app.resolver.text import one_line
from app.settings import MAX_DEVICES, MAX_NAME

_DEAD_LINK = "This link has been used or replaced. If the seat is yours, use your recovery code or ask for a new link."


@dataclass(frozen=True)
class Browser:
    cookie: str
    device: str = "A browser"
    # What its user wants to be called.
    name: str = ""
    # Whoever is signed in, whose account then holds the seats in place of the cookie.
    account: Account | None = None

    @classmethod
    def of_program(cls, account: Account) -> "Browser":
        """A caller of the API, which has no cookie."""
        return cls("", account=account)


@dataclass(frozen=True)
class Invitation:
    match: Match
    seat: Seat
    key: Key


@dataclass(frozen=True)
class Keyring:
    """What one browser can be shown of a game's keys."""

    links: dict[str, str | None]
    recovery: str | None
    device_link: str | None
    devices: list[Key]
    this_device: str | None
    on_an_account: bool = False


def invitation(resolver: Resolver, link: str) -> Invitation:
    """What a link opens. Looking changes nothing, since chat apps fetch the links that they carry."""
    with resolver.database.reading() as connection:
        key = _link_key(connection, link)
    match = resolver.match(key.game_id)
    return Invitation(match, match.seats[key.seat_id], key)


def claim(resolver: Resolver, link: str, browser: Browser) -> Invitation:
    with resolver.locked(invitation(resolver, link).match.id) as sitting:
        key = _link_key(sitting.connection, link)
        seat = sitting.match.seats[key.seat_id]
        if key.kind == "device_link":
            stored_keys.revoke(sitting.connection, key.game_id, seat.id, id=key.id)
            sitting.note(f"{seat.name} added another device.", "seat", seat)
            _let_back_in(sitting, seat, browser)
        else:
            take(sitting, seat, browser)
    return Invitation(sitting.match, seat, key)


def take(sitting: Sitting, seat: Seat, browser: Browser) -> None:
    """Give a seat to a browser. Its token dies, unless it is the spectators', which anyone may use again."""
    if browser.account:
        holding.add_holder(sitting, seat, browser.account)
    else:
        _add_device(sitting, seat, browser)
    if seat.role == "spectator":
        if not seat.claimed:
            sitting.note("The spectators' link was first used.", "seat", sitting.reseat(seat.id, claimed=True))
        return
    stored_keys.revoke(sitting.connection, sitting.match.id, seat.id, kind="token")
    _new_code(sitting, seat, browser.cookie)
    holder = browser.account.name if browser.account else one_line(browser.name, "A name", MAX_NAME)
    others = [each.title for each in _seats_of(sitting, browser) if each.id != seat.id and each.role != "spectator"]
    seat = sitting.reseat(seat.id, claimed=True, holder=holder, autopilot="off")
    who = "who" if browser.account else "in a browser that"
    shared = f", {who} also holds the {' and '.join(others)} seat" if others else ""
    sitting.note(f"The {seat.title} seat was claimed{f' by {holder}' if holder else ''}{shared}.", "seat", seat)


def claim_for_account(resolver: Resolver, game_id: str, token: str, account: Account) -> Visit:
    """A program's way to do what a signed-in browser does with a link."""
    if invitation(resolver, token).match.id != game_id:
        raise NotFound("That token is for a seat in another game.")
    claimed = claim(resolver, token, Browser.of_program(account))
    seat = claimed.match.seats[claimed.seat.id]
    return Visit(claimed.match, seat, (seat,))


def recover(resolver: Resolver, code: str, browser: Browser) -> Invitation:
    """Move a seat to this browser alone, since its other devices may be lost. The code is replaced."""

    def recovery_key(connection: Connection) -> Key:
        for key in stored_keys.with_hash(connection, keys.recovery_digest(code)):
            if key.kind == "recovery":
                return key
        raise NotFound("That recovery code opens no seat. Check it for slips; a code works once and is then replaced.")

    with resolver.database.reading() as connection:
        game_id = recovery_key(connection).game_id
    with resolver.locked(game_id) as sitting:
        key = recovery_key(sitting.connection)
        seat = sitting.match.seats[key.seat_id]
        stored_keys.revoke(sitting.connection, game_id, seat.id)
        sitting.note(f"{seat.name} used a recovery code, which signed out the seat's other devices.", "seat", seat)
        _let_back_in(sitting, seat, browser)
        _new_code(sitting, seat, browser.cookie)
    return Invitation(sitting.match, seat, key)


def may_reissue(match: Match, by: Seat, seat: Seat) -> bool:
    """A player can replace a link that went astray, but never one that a person has used."""
    if by.role == "spectator" or by.id == seat.id:
        return False
    # In a campaign the unclaimed seat is the computer's, and whoever took it could give the battle away.
    return by.role == "referee" or seat.role == "spectator" or not (seat.claimed or match.ledger.campaign)


def reissue(resolver: Resolver, caller: Caller, seat_id: str) -> str:
    with resolver.sit(caller) as (sitting, by):
        seat = sitting.match.seat(seat_id)
        if not may_reissue(sitting.match, by, seat):
            raise NotYours("Only the referee or the site's operator can reissue another person's seat.")
        sitting.require_room()
        return _reissue(sitting, seat, by.name, caller.browser or caller.sign_in)


def reissue_as_operator(resolver: Resolver, game_id: str, seat_id: str) -> str:
    with resolver.locked(game_id) as sitting:
        return _reissue(sitting, sitting.match.seat(seat_id), "The site's operator", None)


def _reissue(sitting: Sitting, seat: Seat, by: str, browser: str | None) -> str:
    if seat.role != "spectator":
        stored_keys.revoke(sitting.connection, sitting.match.id, seat.id)
    sitting.note(f"{by} made a new link for the {seat.title} seat. The old one no longer works.", "seat")
    return keys.issue(sitting.connection, sitting.match.id, seat.id, "token", browser)


def renew(resolver: Resolver, caller: Caller, kind: stored_keys.Kind) -> None:
    """Make a new recovery code, or a link for another device."""
    with resolver.sit(caller) as (sitting, seat):
        _require_holder(seat)
        if holding.is_on_an_account(sitting.connection, sitting.match.id, seat.id):
            raise Refusal("This seat is on an account, so it needs no code or link. Sign in on the other device.")
        keys.issue(sitting.connection, sitting.match.id, seat.id, kind, caller.browser)


def drop_device(resolver: Resolver, caller: Caller, key_id: str) -> None:
    with resolver.sit(caller) as (sitting, seat):
        _require_holder(seat)
        connection, game_id = sitting.connection, sitting.match.id
        others = [key for key in stored_keys.of_seat(connection, game_id, seat.id, "browser") if not _is(key, caller)]
        if all(key.id != key_id for key in others):
            raise NotFound("That is not another device of this seat. A device is dropped from one of the others.")
        stored_keys.revoke(connection, game_id, seat.id, id=key_id)
        # The dropped device may have been shown these.
        stored_keys.revoke(connection, game_id, seat.id, kind="device_link")
        stored_keys.revoke(connection, game_id, seat.id, kind="reserve", label=seat.id)
        _new_code(sitting, seat, caller.browser)
        sitting.note(f"{seat.name} dropped a device.", "seat", seat)


def set_autopilot(resolver: Resolver, caller: Caller, autopilot: Autopilot) -> None:
    with resolver.sit(caller) as (sitting, seat):
        if seat.side is None:
            raise NotYours("Only a player's seat has moves to hand over.")
        if autopilot == "all" and sitting.match.game.setup.mapless:
            raise Refusal("The computer cannot see a real table. Have the referee act for you.")
        if autopilot != seat.autopilot:
            sitting.require_room()
            did = "handed the seat to the computer" if autopilot == "all" else "took the seat back from the computer"
            sitting.note(f"{seat.name} {did}.", "seat", sitting.reseat(seat.id, autopilot=autopilot, queue=()))


def keyring(resolver: Resolver, visit: Visit, browser: str, sign_in: str | None = None) -> Keyring:
    """A browser with no cookie of its own makes links from its sign-in."""
    game_id, seat = visit.match.id, visit.seat
    with resolver.database.reading() as connection:

        def link_to(each: Seat) -> str | None:
            makers, shared = filter(None, (browser, sign_in)), each.role == "spectator"
            found = (keys.recall(connection, game_id, each.id, "token", maker, shared) for maker in makers)
            return next(filter(None, found), None)

        links = {each.id: link_to(each) for each in visit.match.seats.values()}
        if seat.role == "spectator":
            return Keyring(links, None, None, [], None)
        devices = stored_keys.of_seat(connection, game_id, seat.id, "browser")
        recovery = keys.recall(connection, game_id, seat.id, "recovery", browser)
        device_link = keys.recall(connection, game_id, seat.id, "device_link", browser)
        on_an_account = holding.is_on_an_account(connection, game_id, seat.id)
    this_device = next((key.id for key in devices if key.hash == keys.digest(browser)), None)
    return Keyring(links, recovery, device_link, devices, this_device, on_an_account)


def _link_key(connection: Connection, link: str) -> Key:
    for key in stored_keys.with_hash(connection, keys.digest(link)):
        if key.kind in ("token", "device_link"):
            return key
    raise NotFound(_DEAD_LINK)


def _seats_of(sitting: Sitting, browser: Browser) -> list[Seat]:
    connection, match = sitting.connection, sitting.match
    held = stored_keys.with_hash(connection, keys.digest(browser.cookie), match.id)
    held += stored_keys.of_account(connection, browser.account.id, match.id) if browser.account else []
    seat_ids = {key.seat_id for key in held if key.kind in ("browser", "account")}
    return [seat for seat in match.seats.values() if seat.id in seat_ids]


def _let_back_in(sitting: Sitting, seat: Seat, browser: Browser) -> None:
    if browser.account:
        holding.add_to_account(sitting, seat, browser.account)
    else:
        _add_device(sitting, seat, browser)


def _new_code(sitting: Sitting, seat: Seat, cookie: str | None) -> None:
    if not holding.is_on_an_account(sitting.connection, sitting.match.id, seat.id):
        keys.issue(sitting.connection, sitting.match.id, seat.id, "recovery", cookie)


def _add_device(sitting: Sitting, seat: Seat, browser: Browser) -> None:
    connection, game_id = sitting.connection, sitting.match.id
    if any(each.id == seat.id for each in _seats_of(sitting, browser)):
        return
    if seat.role != "spectator" and len(stored_keys.of_seat(connection, game_id, seat.id, "browser")) >= MAX_DEVICES:
        raise Refusal(f"A seat can be open on at most {MAX_DEVICES} devices. Drop one first.")
    key = Key(secrets.token_hex(12), game_id, seat.id, "browser", keys.digest(browser.cookie), browser.device, True)
    stored_keys.add(connection, key)


def _is(key: Key, caller: Caller) -> bool:
    return key.hash == keys.digest(caller.browser or "")


def _require_holder(seat: Seat) -> None:
    if seat.role == "spectator":
        raise NotYours("Spectators share one link, which works on any number of devices.")
