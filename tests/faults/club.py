"""Thirty-two games, with their players, streams and pages."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

from playwright.sync_api import expect

from app.resolver.match import Match
from app.resolver.reading import RECHECK_SECONDS
from tests.faults.clients import Player, Stream
from tests.faults.waiting import until
from tests.support.browser import Person

# The first two have a page open, and are long enough to last.
SCENARIOS = ["marston-moor"] * 2 + ["crossroads-skirmish", "farm-patrol", "street-fight"] * 2 + ["powick-bridge"] * 24
# In each game, around each kill.
ACTIONS = 2
# Games that each kill is sure to catch in mid-commit. It finds the others wherever they happen to be.
HELD = 3
# Less than a stream waits before it looks again of its own accord, which would hide a lost notice.
CATCH_UP_SECONDS = RECHECK_SECONDS / 2


@dataclass
class Game:
    player: Player
    stream: Stream
    at_first: Match


class Club:
    """A game of each of the scenarios is always running. A page and half of the streams are on each replica."""

    def __init__(self, replicas, resolver, gate, browser):
        self._urls, self._resolver, self._gate = [each.url for each in replicas], resolver, gate
        self._random, self._stopping = Random(0), threading.Event()
        self._pool, self._plays = ThreadPoolExecutor(len(SCENARIOS)), []
        self.games, self.over, self.people = [None] * len(SCENARIOS), [], []
        for number in range(len(SCENARIOS)):
            self._start(number, browser if number < len(replicas) else None)

    def close(self):
        self._stopping.set()
        self._pool.shutdown()
        for game in [*self.games, *self.over]:
            game.player.client.close()

    @property
    def actions(self):
        return sum(len(game.player.acknowledged) for game in self.games)

    @property
    def setbacks(self):
        return Counter(each for game in [*self.games, *self.over] for each in game.player.setbacks)

    @contextmanager
    def playing(self, through):
        """Entered once some games are held in mid-commit on that replica, and the others are well under way."""
        players = [game.player for game in self.games]
        held = self._random.sample(players, HELD)
        others = [player for player in players if player not in held]
        under_way = self.actions + self._random.randint(1, len(others) // 2)
        for player in players:
            player.replica = through if player in held else self._random.randrange(2)
        with self._gate.holding([player.id for player in held]) as all_held:
            self._plays = [self._pool.submit(player.play, ACTIONS) for player in held]
            until(all_held, "actions to reach their commit")
            self._plays += [self._pool.submit(player.play, ACTIONS) for player in others]
            until(lambda: self.actions >= under_way, "play to begin")
            yield

    def finish_playing(self):
        assert min(play.result() for play in self._plays) > 0, "A game made no progress"

    def catch_up(self):
        """Waits for the streams and pages, which are given no help. Then replaces the games that have ended."""
        matches = [self._resolver.match(game.player.id) for game in self.games]
        pairs = list(zip(self.games, matches, strict=True))
        until(lambda: all(game.stream.is_level_with(match) for game, match in pairs), "the streams", CATCH_UP_SECONDS)
        for person, match in zip(self.people, matches, strict=False):
            seat, timeout = match.seats["spectator"], CATCH_UP_SECONDS * 1000
            expect(person("#state")).to_have_attribute("data-stamp", match.stamp(seat), timeout=timeout)
            expect(person(f"#line-{match.ledger.length_for(seat.viewer)}")).to_be_attached()
            expect(person(".offline")).to_have_count(0)
            assert person.page.evaluate("window.neverReloaded")
            assert not person.errors
            assert not match.game.result
        for number, (game, match) in enumerate(pairs):
            if match.game.result:
                self.over.append(game)
                self._start(number)

    def _start(self, number, browser=None):
        player, url = Player(self._urls, SCENARIOS[number], self._stopping), self._urls[number % 2]
        if browser:
            person = Person(browser, url).join(f"/join/{player.tokens['spectator']}")
            person.page.evaluate("window.neverReloaded = true")
            self.people.append(person)
        for side in player.sides:
            player.get(side)
        self.games[number] = Game(player, Stream(url, player, self._stopping), self._resolver.match(player.id))
