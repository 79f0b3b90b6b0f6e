import sqlite3
from contextlib import closing

import pytest

from app.engine.errors import Refusal
from app.resolver import creation, keys, lists, seating
from app.resolver.door import Caller
from app.resolver.errors import NoSeat, NotFound, NotYours
from app.resolver.seating import Browser
from app.settings import MAX_DEVICES
from tests.support.table import Table


def browser(name=""):
    return Browser(keys.new_secret(), name=name)


class Seats(Table):
    def at(self, device):
        return Caller(self.id, browser=device.cookie)

    def claim(self, link, device=None):
        device = device or browser()
        seating.claim(self.resolver, link, device)
        return device

    def seat_of(self, device):
        return self.resolver.look(self.at(device)).seat.id

    def keyring(self, device):
        return seating.keyring(self.resolver, self.resolver.look(self.at(device)), device.cookie)

    def add_device(self, device):
        seating.renew(self.resolver, self.at(device), "device_link")
        return self.claim(self.keyring(device).device_link)

    def assert_shut_out(self, device):
        with pytest.raises(NoSeat):
            self.seat_of(device)


@pytest.fixture
def table(sqlite, library):
    return Seats(sqlite, library, "powick-bridge", referee=True)


def test_opening_a_link_changes_nothing(table):
    before = table.match
    assert seating.invitation(table.resolver, table.tokens["royalists"]).seat.id == "royalists"
    assert table.match == before


def test_a_claim_is_public_and_revokes_the_token(table):
    phone = table.claim(table.tokens["royalists"], browser("Ann"))
    assert table.seat_of(phone) == "royalists"
    assert "The Royalists seat was claimed by Ann." in table.log().text
    with pytest.raises(NoSeat):
        table.visit("royalists")
    with pytest.raises(NotFound, match="used or replaced"):
        table.claim(table.tokens["royalists"])


def test_a_refused_claim_leaves_the_link_good(table):
    with pytest.raises(Refusal, match="at most"):
        table.claim(table.tokens["royalists"], browser("A" * 500))
    assert table.seat_of(table.claim(table.tokens["royalists"])) == "royalists"


def test_one_browser_in_two_seats_is_announced_and_follows_the_move(table):
    laptop = table.claim(table.tokens["royalists"], table.claim(table.tokens["parliament"]))
    assert "also holds the Parliamentarians seat" in table.log().text
    assert table.seat_of(laptop) == "royalists"
    [listed] = lists.games_of(table.resolver, laptop.cookie, None).games
    assert (listed.id, listed.seats, listed.my_move) == (table.id, ["Royalists", "Parliamentarians"], True)


def test_a_tokens_first_use_is_logged_once(table):
    assert table.visit("parliament").seat.claimed
    table.visit("parliament")
    assert table.log().text.count("Parliamentarians seat was first used") == 1


def test_the_spectators_link_is_reusable(table):
    assert [table.seat_of(table.claim(table.tokens["spectator"])) for _ in range(MAX_DEVICES + 1)][-1] == "spectator"
    assert table.log().text.count("The spectators' link was first used") == 1


def test_the_starter_is_shown_a_link_only_until_someone_uses_it(table):
    starter = browser()
    wanted = creation.NewGame(scenario="powick-bridge", referee=True, mine=["royalists"])
    started = creation.create(table.resolver, wanted, starter)
    table.id, table.tokens = started.match.id, started.tokens
    assert table.keyring(starter).links == table.tokens | {"royalists": None}
    table.claim(table.tokens["parliament"])
    table.visit("referee")
    table.visit("spectator")
    assert [seat for seat, link in table.keyring(starter).links.items() if link] == ["spectator"]


def test_a_device_link_works_once_and_is_logged(table):
    phone = table.claim(table.tokens["royalists"])
    seating.renew(table.resolver, table.at(phone), "device_link")
    link = table.keyring(phone).device_link
    assert table.seat_of(table.claim(link)) == table.seat_of(phone) == "royalists"
    assert "added another device" in table.log().text
    with pytest.raises(NotFound):
        table.claim(link)


def test_a_seat_has_a_limit_of_devices(table):
    phone = table.claim(table.tokens["royalists"])
    for _ in range(MAX_DEVICES - 1):
        table.add_device(phone)
    with pytest.raises(Refusal, match="Drop one first"):
        table.add_device(phone)


def test_a_dropped_device_cannot_come_back_with_the_code_it_was_shown(table):
    phone = table.claim(table.tokens["royalists"])
    laptop, lost = table.add_device(phone), table.keyring(phone)
    for other in (phone, table.claim(table.tokens["parliament"])):
        with pytest.raises(NotFound):
            seating.drop_device(table.resolver, table.at(other), lost.this_device)
    seating.drop_device(table.resolver, table.at(laptop), lost.this_device)
    table.assert_shut_out(phone)
    with pytest.raises(NotFound):
        seating.recover(table.resolver, lost.recovery, phone)
    assert table.keyring(laptop).recovery and "dropped a device" in table.log().text


def test_a_recovery_code_moves_the_seat_once_however_it_is_typed(table):
    lost, new = table.claim(table.tokens["royalists"]), browser()
    code = table.keyring(lost).recovery
    seating.recover(table.resolver, f" {code.lower().replace('-', ' ').replace('o', '0')} ", new)
    assert table.seat_of(new) == "royalists" and "used a recovery code" in table.log().text
    table.assert_shut_out(lost)
    assert table.keyring(new).recovery not in (None, code)
    with pytest.raises(NotFound):
        seating.recover(table.resolver, code, lost)


@pytest.mark.parametrize("by", ["The site's operator", "Referee"])
def test_a_reissue_ends_every_other_way_into_the_seat(table, by):
    phone = table.claim(table.tokens["royalists"])
    code = table.keyring(phone).recovery
    if by == "Referee":
        link = seating.reissue(table.resolver, table.caller("referee"), "royalists")
    else:
        link = seating.reissue_as_operator(table.resolver, table.id, "royalists")
    table.assert_shut_out(phone)
    with pytest.raises(NotFound):
        seating.recover(table.resolver, code, phone)
    assert f"{by} made a new link for the Royalists seat" in table.log().text
    assert table.seat_of(table.claim(link)) == "royalists"


def test_a_player_can_reissue_only_a_seat_that_nobody_has_used(table):
    table.claim(seating.reissue(table.resolver, table.caller("royalists"), "parliament"))
    for by, seat in [("royalists", "parliament"), ("royalists", "royalists"), ("spectator", "referee")]:
        with pytest.raises(NotYours):
            seating.reissue(table.resolver, table.caller(by), seat)


def test_one_kind_of_secret_does_not_stand_in_for_another(table):
    phone = table.claim(table.tokens["royalists"])
    for caller in (Caller(table.id, token=phone.cookie), Caller(table.id, browser=table.tokens["parliament"])):
        with pytest.raises(NoSeat):
            table.resolver.look(caller)
    with pytest.raises(NoSeat):
        table.resolver.look(Caller(table.id, browser=phone.cookie, seat_id="parliament"))
    with pytest.raises(NotFound):
        table.claim(phone.cookie)


def test_no_secret_is_stored_in_clear(table, sqlite):
    phone = table.claim(table.tokens["royalists"])
    seating.renew(table.resolver, table.at(phone), "device_link")
    ring = table.keyring(phone)
    with closing(sqlite3.connect(sqlite.file)) as connection:
        dump = "\n".join(line for line in connection.iterdump() if table.id in line)
    secrets = [*table.tokens.values(), phone.cookie, ring.device_link, ring.recovery, ring.recovery.replace("-", "")]
    assert keys.digest(phone.cookie) in dump
    assert not [secret for secret in secrets if secret in dump]
