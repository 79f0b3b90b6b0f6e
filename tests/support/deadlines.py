"""Time that passes only when a test says so."""

import secrets
from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from app.db import channels
from app.db.channels import Channel
from app.db.tables import notices as tables
from app.resolver import holding, sitting
from app.site import Site
from app.worker import JOBS

START = datetime(2031, 3, 1, 12, tzinfo=UTC)


def at(hours):
    return START + timedelta(hours=hours)


class Time:
    def __init__(self, app, monkeypatch):
        self.site, self.now = Site(app.state.settings, app.state.resolver, "http://testserver"), START
        monkeypatch.setattr(sitting, "time_now", lambda: int(self.now.timestamp()))

    def jump(self, hours):
        """To that many hours from the start, with the site down meanwhile."""
        self.now = at(hours)
        for _ in range(20):
            if not JOBS["deadlines"](self.site, self.now):
                return
        raise AssertionError("the worker never ran out of work")

    def run(self, hours):
        """With the worker looking at every full hour."""
        for hour in range(int((self.now - START) / timedelta(hours=1)) + 1, hours + 1):
            self.jump(hour)


def timed(then, hours=24):
    return {"deadline": {"hours": hours, "then": then}}


def due(game, seat="spectator"):
    """In hours from the start, by side."""
    found = game.get(seat, "/deadlines")["due"]
    return {each["side"]: (datetime.fromisoformat(each["due_at"]) - START) / timedelta(hours=1) for each in found}


def told(game, seat="spectator"):
    return " ".join(entry["text"] for entry in game.log(seat))


def listen(game, seat, person):
    """Put the seat on that person's account too, with a channel that no worker serves here."""
    with game.client.app.state.resolver.locked(game.id) as locked:
        holding.add_holder(locked, locked.match.seats[seat], person.account)
        own = {"id": secrets.token_hex(8), "account_id": person.account.id, "stop_key": secrets.token_hex(8)}
        channels.add(
            locked.connection, Channel(**own, service="email", address="a@example.org", state="on", brief=False)
        )
    return person


def unsent(database, person):
    """The subjects of the notices that are already in words, without the game's name."""
    query = select(tables.notices.c.subject).join(tables.channels).filter_by(account_id=person.account.id)
    with database.reading() as connection:
        return sorted(subject.partition(":")[0] for subject in connection.scalars(query))
