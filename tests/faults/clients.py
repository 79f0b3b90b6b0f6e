"""Programs that play and watch a game through the API, and keep a record of all that they were told."""

import json
import secrets
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

import httpx

from tests.faults.waiting import PATIENCE
from tests.support.api import ApiGame, refused

RETRY_SECONDS = 0.4


def client_at(url=""):
    # No certificates are loaded, which is slow. An idle connection is dropped before the server would drop it.
    limits = httpx.Limits(keepalive_expiry=2)
    return httpx.Client(base_url=url, verify=False, trust_env=False, timeout=PATIENCE, limits=limits)


@dataclass(frozen=True)
class Acknowledged:
    side: str
    entries: list
    # When the try that was answered was sent.
    sent_at: datetime


class Player(ApiGame):
    """Follows the hints for every side. It changes replica after each action, and whenever a request fails."""

    def __init__(self, urls, scenario, stopping):
        super().__init__(client_at(urls[0]), scenario)
        self._urls, self._stopping = urls, stopping
        self.replica = 0
        self.acknowledged, self.setbacks = [], []
        self._sent_at, self._next = None, self.sides[0]

    def send(self, seat, method, path="", headers=None, **request):
        headers, deadline = self.bearer(seat) | (headers or {}), time.monotonic() + PATIENCE
        while time.monotonic() < deadline and not self._stopping.is_set():
            url, self._sent_at = self._urls[self.replica] + self.url + path, datetime.now(UTC)
            try:
                reply = self.client.request(method, url, headers=headers, **request)
            except httpx.ConnectError:
                self.setbacks.append("not connected")
            except (httpx.NetworkError, httpx.RemoteProtocolError):
                self.setbacks.append(f"{method} cut off")
            else:
                if reply.status_code == 200:
                    return reply
                refused(reply, 503)
                self.setbacks.append(f"{method} 503")
                time.sleep(RETRY_SECONDS)
            self._change_replica()
        raise AssertionError(f"{method} {self.url}{path} was never answered")

    def play(self, actions):
        """Gives the number played, which is fewer if the game ends."""
        for played in range(actions):
            while not (seen := self.get(self._next))["my_move"]:
                if seen["result"]:
                    return played
                self._next = seen["waiting_for"][0]["side"]
            action, key = self.get(self._next, "/hint")["action"], {"Idempotency-Key": secrets.token_hex(8)}
            reply = self.post(self._next, action, seen["version"], **key).json()
            self.acknowledged.append(Acknowledged(self._next, reply["entries"], self._sent_at))
            self._change_replica()
        return actions

    def _change_replica(self):
        self.replica = (self.replica + 1) % len(self._urls)


class Stream(threading.Thread):
    """One side's events from one replica. It connects again when it is cut off, as an EventSource does."""

    def __init__(self, url, game, stopping):
        super().__init__(daemon=True)
        self.side, self.heard, self.statuses = game.sides[-1], [], set()
        self._url, self._headers, self._stopping = f"{url}{game.url}/events", game.bearer(self.side), stopping
        self.start()

    def run(self):
        with client_at() as client:
            while True:
                with suppress(httpx.TransportError), client.stream("GET", self._url, headers=self._headers) as reply:
                    self.statuses.add(reply.status_code)
                    for line in (line for line in reply.iter_lines() if line.startswith("data:")):
                        self.heard.append(json.loads(line.removeprefix("data:")))
                        if self.heard[-1]["status"] == "finished":
                            return
                if self._stopping.wait(RETRY_SECONDS):
                    return

    def is_level_with(self, match):
        seat = match.seats[self.side]
        latest = [(each["version"], each["log_length"]) for each in self.heard[-1:]]
        return latest == [(match.version(seat), match.ledger.length_for(seat.viewer))]
