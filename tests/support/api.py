"""The JSON API as an outside program uses it."""

from fastapi.testclient import TestClient

from app.engine.dice import Seed
from app.resolver import sitting
from app.resolver.door import Resolver
from app.server import create_app
from app.settings import Settings

# Both sides label their horse in secret before play.
LABELLING = {"module_options": {"trotters-gallopers": {"labels": "players"}}}


def client_for(database, library, public_url=None):
    """Faster in a `with` block, but the end of that closes the database's live updates."""
    return TestClient(create_app(Settings(public_url=public_url), Resolver(database, library)))


def fix_seeds(monkeypatch):
    """Gives the same run of seeds from here on, so that a test plays the same battle every time."""
    numbers = iter(range(256))
    monkeypatch.setattr(sitting, "fresh_seed", lambda: Seed.of(bytes([next(numbers)]) * 32))


def refused(reply, status):
    assert reply.status_code == status, reply.text
    assert reply.headers["content-type"] == "application/problem+json"
    problem = reply.json()
    assert problem["status"] == status
    assert isinstance(problem["detail"], str) and problem["detail"]
    return problem


class ApiGame:
    def __init__(self, client, scenario="powick-bridge", *, document=None, **wanted):
        self.client = client
        if document is None:
            reply = client.post("/api/v1/games", json={"scenario": scenario, "ask_me": True, **wanted})
        else:
            reply = client.post("/api/v1/games/import", json=document)
        assert reply.status_code == 201, reply.text
        self.created = reply.json()
        self.id, self.url = self.created["id"], f"/api/v1/games/{self.created['id']}"
        self.tokens = {seat["id"]: seat["token"] for seat in self.created["seats"]}
        self.sides = [seat["id"] for seat in self.created["seats"] if seat["role"] == "player"]

    def bearer(self, seat):
        return {"Authorization": f"Bearer {self.tokens[seat]}"} if seat else {}

    def send(self, seat, method, path="", headers=None, **request):
        return self.client.request(method, self.url + path, headers=self.bearer(seat) | (headers or {}), **request)

    def get(self, seat, path=""):
        reply = self.send(seat, "GET", path)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def post(self, seat, action, version=None, **headers):
        body = {"version": self.get(seat)["version"] if version is None else version, "action": action}
        return self.send(seat, "POST", "/actions", headers, json=body)

    def act(self, seat, kind, **fields):
        return self.post(seat, {"type": kind, **fields}).raise_for_status().json()

    def referee(self, seat, kind, /, **fields):
        reason = "A test" * (seat == "referee")
        return self.send(seat, "POST", "/referee/acts", json={"type": kind, "reason": reason, **fields})

    def log(self, seat):
        entries, page = [], {"next": 0}
        while page["next"] is not None:
            page = self.get(seat, f"/log?after={page['next']}")
            entries += page["entries"]
        return entries

    def follow_hint(self):
        """False once nobody has a move."""
        for side in self.sides:
            if (seen := self.get(side))["my_move"]:
                self.post(side, self.get(side, "/hint")["action"], seen["version"]).raise_for_status()
                return True
        return False

    def play_out(self, goes=500):
        """Follow hints to the end, or for that many goes. Each side plays on until its hint is null."""
        for _ in range(goes):
            if not (waiting := self.get("spectator")["waiting_for"]):
                break
            side = waiting[0]["side"]
            seen = self.get(side)
            assert seen["my_move"]
            while action := self.get(side, "/hint")["action"]:
                seen = self.post(side, action, seen["version"]).raise_for_status().json()
        return self.get("spectator")

    def sit_down(self):
        """Use every token once, so that no later request logs a first use."""
        for seat in self.tokens:
            self.get(seat)
        return self

    @property
    def stored(self):
        """The match as the server has it. Its revision rises with every write."""
        return self.client.app.state.resolver.match(self.id)
