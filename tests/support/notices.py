"""A site whose worker is run by hand, at whatever time a test says."""

import re
from datetime import UTC, datetime, timedelta

from app.db import notices
from app.resolver import holding
from app.site import Site
from app.worker import JOBS
from tests.support.accounts import sign_up
from tests.support.api import ApiGame
from tests.support.post import ADDRESSES

ORIGIN = "https://games.example.org"
NOTICES = "/api/v1/account/notices"
CHANNELS = f"{NOTICES}/channels"


def link_in(text, kind):
    return re.search(rf"{ORIGIN}(/notices/{kind}/[\w-]+)", text)[1]


class Noticing:
    def __init__(self, client, settings, resolver, mailbox):
        self.client, self.site, self.mailbox = client, Site(settings, resolver, ORIGIN), mailbox
        self.resolver, self.database = resolver, resolver.database

    def person(self, *services, name="Ann", brief=False):
        person = sign_up(self.database, name)
        for service in services:
            self.add(person, service, brief=brief).raise_for_status()
            if service == "email":
                self.client.post(link_in(self.mailbox.mails.pop().text, "confirm")).raise_for_status()
        return person

    def add(self, person, service, address=None, **more):
        address = ADDRESSES.get(service, person.account.email) if address is None else address
        return self.client.post(CHANNELS, json={"service": service, "address": address, **more}, headers=person.bearer)

    def state(self, person):
        return self.client.get(NOTICES, headers=person.bearer).raise_for_status().json()

    def press(self, person, button):
        return self.client.post(f"{CHANNELS}/{self.state(person)['channels'][0]['id']}/{button}", headers=person.bearer)

    def game(self, mover=None, waiter=None, **wanted):
        """At a point where one side is to move and the other waits. Either may be on an account."""
        game = ApiGame(self.client, **wanted).sit_down()
        while len(owing := [side for side in game.sides if game.get(side)["my_move"]]) > 1:
            game.follow_hint()
        game.mover, game.waiter = owing[0], next(side for side in game.sides if side != owing[0])
        for seat_id, person in ((game.mover, mover), (game.waiter, waiter)):
            if person:
                self.seat(game, seat_id, person)
        return game

    def seat(self, game, seat_id, person):
        with self.resolver.locked(game.id) as sitting:
            holding.add_holder(sitting, sitting.match.seats[seat_id], person.account)

    def post(self, person, topic="round", subject="Round 2", text="Give your orders."):
        with self.database.writing() as connection:
            notices.post(connection, person.account.id, topic=topic, subject=subject, text=text, path="/campaigns/a")

    def work(self, **later):
        """Do all that is due that long from now, and say how many pieces there were."""
        now, pieces = datetime.now(UTC) + timedelta(**later), 0
        while JOBS["notices"](self.site, now):
            pieces += 1
        return pieces


def step(game, side):
    return game.post(side, game.get(side, "/hint")["action"]).raise_for_status().json()


def hand_over(game, side):
    """Play until it is no longer that side's move."""
    while game.get(side)["my_move"]:
        step(game, side)
