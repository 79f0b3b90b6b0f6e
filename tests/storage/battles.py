"""Playing a battle, through the resolver or over HTTP."""

import json
from contextlib import contextmanager
from random import Random

import httpx

from app.engine.questions import as_json
from app.engine.views import view


def random_action(table, rng):
    side = table.waiting_for[0]
    action = as_json(table.question(side).random_answer(view(table.game, side), rng))
    table.act(side, action.pop("type"), **action)


def play_some(table, actions):
    rng = Random(1)
    for _ in range(actions):
        random_action(table, rng)


class Remote:
    """A game on a running server. Each request has a connection of its own, so a restart breaks nothing."""

    def __init__(self, server, scenario="marston-moor", **wanted):
        self.client = httpx.Client(trust_env=False, timeout=60, limits=httpx.Limits(max_keepalive_connections=0))
        self.server = server
        created = self.client.post(f"{server.url}/api/v1/games", json={"scenario": scenario, "ask_me": True, **wanted})
        self.id = created.raise_for_status().json()["id"]
        self.tokens = {seat["id"]: seat["token"] for seat in created.json()["seats"]}
        self.sides = [seat["id"] for seat in created.json()["seats"] if seat["role"] == "player"]

    def get(self, seat, path=""):
        return self.client.get(self._url(path), headers=self._as(seat)).raise_for_status().json()

    def post(self, seat, path, body, server=None, **headers):
        return self.client.post(self._url(path, server), json=body, headers=self._as(seat) | headers)

    def next_move(self):
        """Who is to move, and a body for them to post."""
        side = self.get(self.sides[0])["waiting_for"][0]["side"]
        return side, {"version": self.get(side)["version"], "action": self.get(side, "/hint")["action"]}

    def move(self):
        side, body = self.next_move()
        return side, self.post(side, "/actions", body).raise_for_status().json()

    def log(self, seat):
        entries, after = [], 0
        while after is not None:
            page = self.get(seat, f"/log?after={after}")
            entries, after = entries + page["entries"], page["next"]
        return entries

    @contextmanager
    def events(self, seat, server=None, timeout=60):
        with self.client.stream("GET", self._url("/events", server), headers=self._as(seat), timeout=timeout) as reply:
            yield (json.loads(line[5:]) for line in reply.raise_for_status().iter_lines() if line.startswith("data:"))

    def _url(self, path, server=None):
        return f"{(server or self.server).url}/api/v1/games/{self.id}{path}"

    def _as(self, seat):
        return {"Authorization": f"Bearer {self.tokens[seat]}"}
