"""Battles that are worked out beforehand, so that a load spends no time in choosing its actions."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

from app.db import keys
from app.db.database import Database
from app.db.migrate import migrate
from app.engine.dice import Seed
from app.engine.system import Scenario
from app.library.catalogue import Library
from app.resolver import computer, creation, play, sitting
from app.resolver.door import Caller, Resolver
from app.resolver.keys import digest, new_secret

# Dirtside II with the engineering module. It has 60 units.
SCENARIO = "aller-bridge"


@dataclass(frozen=True)
class Script:
    scenario: str | Scenario
    seed: int
    # {seat, version, action, seen}, where `seen` says that the opponent's view changes.
    actions: list[dict[str, Any]]


@contextmanager
def resolver_on(database_url: str | None = None) -> Iterator[Resolver]:
    with tempfile.TemporaryDirectory() as folder:
        database = Database(database_url or f"sqlite:///{Path(folder) / 'sandtable.db'}")
        migrate(database)
        try:
            yield Resolver(database, Library())
        finally:
            database.close()


def start(resolver: Resolver, scenario: str | Scenario, seed: int) -> creation.Started:
    """A game whose dice are those of every other with this seed, and whose tokens have had their first use."""
    with patch.object(sitting, "fresh_seed", lambda: Seed.of(bytes([seed]) * 32)):
        started = creation.create(resolver, creation.NewGame(scenario=scenario))
    for token in started.tokens.values():
        resolver.look(Caller(started.match.id, token))
    return started


def record(scenario: str | Scenario = SCENARIO, seed: int = 1, most: int = 10_000) -> Script:
    """The computer's play for both sides, to the end of the battle or for so many actions."""
    actions: list[dict[str, Any]] = []
    with resolver_on() as resolver:
        started = start(resolver, scenario, seed)
        match = resolver.match(started.match.id)
        while not match.game.result and len(actions) < most:
            seat, other = sorted(match.players, key=lambda seat: not seat.owes_move)
            step: dict[str, Any] = {"version": match.version(seat), "action": computer.hint(match, seat)}
            play.act(resolver, Caller(match.id, started.tokens[seat.id]), play.Posted(**step))
            stamp, match = match.stamp(other), resolver.match(match.id)
            actions.append(step | {"seat": seat.id, "seen": match.stamp(other) != stamp})
    return Script(scenario, seed, actions)


def deal(resolver: Resolver, scripts: list[Script], number: int, played: int = 0, watchers: int = 0) -> dict[str, Any]:
    """A game for the load to play, so many actions in, with a browser for each player and each watcher."""
    script = scripts[number % len(scripts)]
    started = start(resolver, script.scenario, script.seed)
    game_id = started.match.id
    for step in script.actions[:played]:
        caller = Caller(game_id, started.tokens[step["seat"]])
        play.act(resolver, caller, play.Posted(step["version"], step["action"]))
    seats = [*(seat.id for seat in started.match.players), *["spectator"] * watchers]
    pages = [(seat, new_secret()) for seat in seats]
    # Claiming a seat in a browser would revoke the token that the load acts with.
    with resolver.database.writing() as connection:
        for seat, cookie in pages:
            keys.add(connection, keys.Key(secrets.token_hex(8), game_id, seat, "browser", digest(cookie)))
    return {"id": game_id, "script": number % len(scripts), "played": played, "tokens": started.tokens, "pages": pages}
