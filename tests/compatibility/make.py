"""`python -m tests.compatibility.make` plays on a new site, and keeps what that stores in the next folder."""

import io
import json
import shutil
import sqlite3
import tempfile
import threading
import time
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from fastapi.testclient import TestClient
from PIL import Image

from app import backup
from app.playtests.working import play_next
from app.server import create_app, open_resolver
from app.settings import Settings
from tests.compatibility import formats
from tests.support.api import ApiGame
from tests.support.campaigns import War, lost

PASSWORD = "pike and shot 1644"
# For each game: the scenario, the question to stop at, and the house rule's effect.
BATTLES = {
    "portable": ("marston-moor", "portable.aim_guns", {"kind": "modify", "term": "close-combat", "amount": 1}),
    "stargrunt": ("depot-raid", "stargrunt.reaction", {"kind": "shift", "term": "fire", "amount": 1}),
    "dirtside": ("aller-bridge", "dirtside.opportunity", {"kind": "shift", "term": "to-hit", "amount": 1}),
    "shadowrun": ("cattle-market", "engine.pick", {"kind": "modify", "term": "ranged", "amount": -1}),
}


class Maker:
    def __init__(self, client, folder):
        self.client, self.folder, self.war = client, folder, War(client)
        signed_up = {"name": "Author", "email": "author@example.org", "password": PASSWORD}
        self.token = self.call("POST", "/accounts", json=signed_up, token="").json()["token"]
        self.record = {"sign_in": signed_up, "games": {}, "files": {}, "campaigns": {}, "replies": []}
        self.note(self.token, "/account")

    def call(self, method, path, token=None, **request):
        token = self.token if token is None else token
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        reply = self.client.request(method, f"/api/v1{path}", headers=headers, **request)
        assert reply.is_success, reply.text
        return reply

    def note(self, token, path, *fields):
        """A reply that later releases must give again; only some fields of it, if the rest is worked out afresh."""
        reply = self.call("GET", path, token).json()
        kept = {name: reply[name] for name in fields} if fields else reply
        self.record["replies"].append({"token": token, "path": path, "reply": kept})
        return kept

    def shelf(self, game, scenario, rule):
        side = self.call("GET", f"/scenarios/{scenario}").json()["scenario"]["sides"][0]["id"]
        force = self.call("GET", f"/forces/sides/{scenario}/{side}").json()
        bodies = {"scenario": {"copy_of": scenario}, "force": force, "house-rule": {"game": game, "rule": rule}}
        ids = {kind: self.call("POST", f"/{kind}s", json=body).json()["id"] for kind, body in bodies.items()}
        Image.new("RGB", (32, 32), "green").save(picture := io.BytesIO(), "PNG")
        self.call("PUT", f"/scenarios/{ids['scenario']}/picture", content=picture.getvalue())
        for kind, key in ids.items():
            name, field = f"{game}.{kind}.yaml", kind.removeprefix("house-")
            formats.write(self.folder, name, self.call("GET", f"/{kind}s/{key}/export").content)
            self.record["files"][name] = {
                "route": f"/{kind}s",
                "holds": self.note(self.token, f"/{kind}s/{key}", field),
            }
        return ids["scenario"]

    def battle(self, key, scenario, question, rule):
        """Played again until the dice bring that question up, after the first turn has begun and dice have rolled."""
        for _ in range(10):
            wanted = {"scenario": scenario, "referee": True, "ask_me": True, "house_rules": [rule]}
            game = _Started(self.client, self.call("POST", "/games", json=wanted | {"deadline": {"hours": 48}}).json())
            if asked := _play_until(game.sit_down(), question):
                break
        else:
            raise SystemExit(f"No battle of {key} came to {question}. Choose another in BATTLES.")
        other = next(side for side in game.sides if side != asked)
        topic = game.get(other, "/standing")["topics"][0]["id"]
        game.send(other, "PUT", "/standing", json={"side": {topic: {"answer": "never"}}}).raise_for_status()
        game.send(other, "POST", "/talk", json={"text": "Für den König"}).raise_for_status()
        game.referee("referee", "write", text="For your eyes alone", to=other).raise_for_status()
        self._queue_an_order(game, other)
        self._keep(key, game, {"seat": asked, "action": game.get(asked, "/hint")["action"]})

    def _queue_an_order(self, game, seat):
        if (menu := game.send(seat, "GET", "/queue/offers")).is_success:
            for unit in menu.json()["units"][:1]:
                actions = [each["action"] for each in game.get(seat, f"/queue/offers?unit={unit}")["orders"][:1]]
                game.send(seat, "POST", "/queue", json={"actions": actions}).raise_for_status()

    def finished_battle(self):
        game = ApiGame(self.client, referee=True).sit_down()
        assert game.play_out()["result"]
        self._keep("finished", game, None)

    def _keep(self, name, game, answer):
        formats.write(self.folder, f"{name}.json", game.send("referee", "GET", "/export").raise_for_status().content)
        seats = {seat: {"view": game.get(seat), "log": game.log(seat)} for seat in game.tokens}
        for side in game.sides:
            orders = game.get(side, "/standing")
            seats[side]["standing"] = {part: orders[part] for part in ("side", "units")}
            seats[side]["queue"] = [each["action"] for each in game.get(side, "/queue")["queue"]]
        self.record["games"][name] = {"id": game.id, "tokens": game.tokens, "seats": seats, "answer": answer}

    def campaigns(self):
        """Both are in round 2, with losses from round 1: one has a battle under way, and one a sealed order."""
        war = self.war
        for phase in ("battles", "orders"):
            war.on_a_map().orders(red="attack ford").settle("blue", red={"Wilmot": lost(1)})
            if phase == "battles":
                war.orders(green="attack ford").muster("online", 2)
                game = war.game(2)
                game.sides = ["green", "blue"]
                for _ in range(6):
                    assert game.follow_hint()
            else:
                war.do("red", "order", round=2, order="attack", to="ford")
            assert war.moment == (2, phase)
            tokens = {name: war.people[name].token for name in ("red", "blue", "green", "referee")}
            for token in tokens.values():
                self.note(token, war.path)
            self.note(tokens["referee"], f"{war.path}/ledger")
            self.record["campaigns"][war.path] = {"referee": tokens.pop("referee"), "commanders": tokens}

    def club(self):
        club, token = f"/clubs/{self.war.club}", self.war.people["red"].token
        modules = {"trotters-gallopers": {"labels": "players"}}
        self.call("POST", f"{club}/rule-sets", token, json={"game": "portable", "name": "Ours", "modules": modules})
        for part in ("members", "rule-sets"):
            self.note(token, f"{club}/{part}")

    def lab_run(self):
        wanted = {"scenario": "powick-bridge", "compare": "trotters-gallopers", "games": 2}
        run = f"/lab/runs/{self.call('POST', '/lab/runs', json=wanted).json()['id']}"
        while play_next(self.war.database, 0, threading.Event()):
            pass
        self.note(self.token, run, "status", "scenario", "sides", "seed", "played")
        self.note(self.token, f"{run}/battles")


class _Started(ApiGame):
    def __init__(self, client, created):
        self.client, self.id, self.url = client, created["id"], f"/api/v1/games/{created['id']}"
        self.tokens = {seat["id"]: seat["token"] for seat in created["seats"]}
        self.sides = [seat["id"] for seat in created["seats"] if seat["role"] == "player"]


def _play_until(game, question):
    """Gives the seat that is asked. Where both sides are, it goes on until one answer is in, and sealed."""
    for count in range(150):
        if not (waiting := game.get("spectator")["waiting_for"]):
            break
        seat = waiting[0]["side"]
        seen = game.get(seat)
        if count > 15 and len(waiting) == 1 and seen["question"]["kind"] == question and _is_under_way(game, seen):
            return seat
        game.post(seat, game.get(seat, "/hint")["action"], seen["version"]).raise_for_status()
    return None


def _is_under_way(game, seen):
    """A `pick` is also how a turn begins, which interrupts nothing."""
    return seen["question"]["kind"] != "engine.pick" or len(game.stored.game.flow.stack) > 1


def make(folder, data_dir):
    settings = Settings(data_dir=data_dir, database_url=None)
    resolver = open_resolver(settings)
    with closing(resolver.database), TestClient(create_app(settings, resolver)) as client:
        maker = Maker(client, folder)
        for key in resolver.library.games:
            scenario, question, effect = BATTLES[key]
            when = [{"kind": "marker", "value": "own", "negated": True}]
            rule = {"name": "Club custom", "text": "As we play it.", "marker": "Spent", "when": when, "effect": effect}
            maker.battle(key, maker.shelf(key, scenario, rule), question, rule)
        maker.finished_battle()
        maker.campaigns()
        maker.club()
        maker.lab_run()
        text = (resolver.library.games["portable"].folder / "scenarios/powick-bridge.yaml").read_text(encoding="utf-8")
        (own := data_dir / "portable/scenarios/club-night.yaml").parent.mkdir(parents=True)
        own.write_text(text.replace("id: powick-bridge", "id: club-night"), encoding="utf-8")
    backup.save(settings, folder / "backup.zip")
    with closing(sqlite3.connect(resolver.database.file)) as connection:
        connection.execute("VACUUM INTO ?", [str(data_dir / "copy.db")])
    formats.write(folder, "sandtable.db", (data_dir / "copy.db").read_bytes())
    formats.write(folder, "record.json", json.dumps(maker.record | {"made_at": int(time.time())}).encode())
    label = {"sandtable": version("sandtable"), "schema": formats.schema(), "formats": formats.versions()}
    (folder / "formats.json").write_text(json.dumps(label, indent=2) + "\n")


def main():
    target = formats.FIXTURES / str(max((int(each.name) for each in formats.FOLDERS), default=0) + 1)
    with tempfile.TemporaryDirectory() as made, tempfile.TemporaryDirectory() as data_dir:
        make(Path(made), Path(data_dir))
        shutil.copytree(made, target, copy_function=shutil.copyfile)
    print(f"Made {target}")


if __name__ == "__main__":
    main()
