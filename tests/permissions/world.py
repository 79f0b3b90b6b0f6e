"""The site that the table is tried on. All that is put in `values` can be named in a line."""

import io
import json
import threading
from dataclasses import dataclass

from PIL import Image

from app.db.keys import with_hash
from app.playtests.working import play_next
from app.resolver import keys, seating
from app.resolver.seating import Browser
from tests.permissions.lines import PEOPLE

PASSWORD = "pike and shot 1644"
CLUB = ("owner", "ally", "opponent")
WINGS = {
    "royalists": (["wilmot", "ruperts-horse", "rupert"], ["digby", "maurice"]),
    "parliament": (["sandys"], ["fiennes", "wingate", "brown"]),
}


@dataclass(frozen=True)
class Secret:
    text: str
    known_to: tuple
    # Where the owner can read it, which shows that looking for it can find it.
    shown_at: str


SECRETS = {
    "email": Secret("owner@example.org", ("owner",), "/account"),
    "channel": Secret("private-inbox@example.org", ("owner",), "/account/notices"),
    "force": Secret("Unshown Horse", ("owner",), "/forces"),
    "scenario": Secret("Unshown Heath", ("owner",), "/scenarios"),
    "house_rule": Secret("Unshown Custom", ("owner",), "/house-rules"),
    "talk": Secret("Feint on the left", ("owner", "ally"), "/games/$game_id"),
    "game": Secret("Thursday Grudge", CLUB, "/games/$game_id"),
    "name": Secret("Owner Player", CLUB, "/clubs/$club_id"),
    "club": Secret("Cellar Society", CLUB, "/clubs/$club_id"),
    "library": Secret("Cellar Foot", CLUB, "/clubs/$club_id"),
    "rule_set": Secret("Cellar Customs", CLUB, "/clubs/$club_id"),
    "campaign": Secret("Winter War", CLUB, "/campaigns/$campaign_id"),
    "id": Secret("$owner", CLUB, "/api/v1/account"),
    # Anyone who has a finished game's id can fetch its export, which names the players.
    "battle": Secret("$battle", CLUB, "/api/v1/games"),
}


class Each(dict):
    """A value that depends on who asks. Whoever has none tries the owner's."""

    def __missing__(self, person):
        return self["owner"]


class World:
    def __init__(self, client, site, outbox):
        self.client, self.site, self.outbox = client, site, outbox
        self.accounts, self.sign_ins = {}, {}
        self.browsers = {person: keys.new_secret() for person in PEOPLE}
        self.values = {"password": PASSWORD}
        for build in (
            self._accounts,
            self._notices,
            self._shelf,
            self._clubs,
            self._games,
            self._links,
            self._campaign,
            self._lab,
        ):
            self.values |= build()

    def call(self, person, method, path, body=None, token=None):
        token = token or self.sign_ins.get(person)
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        reply = self.client.request(method, f"/api/v1{path}", json=body, headers=headers)
        assert reply.is_success, f"{method} {path}: {reply.text}"
        return reply.json() if reply.content and "json" in reply.headers["content-type"] else reply.content

    def get(self, person, path):
        return self.call(person, "GET", path)

    def post(self, person, path, /, **body):
        return self.call(person, "POST", path, body)

    def _accounts(self):
        for person in ("operator", *CLUB, "outsider"):
            made = self.site.accounts.sign_up(
                f"{person.title()} Player", f"{person}@example.org", PASSWORD, "A test", ""
            )
            self.accounts[person], self.sign_ins[person] = made.account, made.token
        # The only operator could not delete their account.
        deputy = self.site.accounts.create("Deputy", "deputy@example.org", PASSWORD)
        self.call("operator", "PATCH", f"/operator/accounts/{deputy.id}", {"is_operator": True})
        self.post("operator", "/operator/sign-up-links")
        return {person: account.id for person, account in self.accounts.items()} | {
            "email": Each({person: account.email for person, account in self.accounts.items()}),
            "reset": _end(self.site.resets.link_from_the_operator(self.accounts["owner"].email)),
        }

    def _notices(self):
        def add(address):
            channel = self.post("owner", "/account/notices/channels", service="email", address=address)
            return channel["id"], _end(self.outbox.pop().link)

        (channel, key), (unconfirmed, confirm_key) = add(SECRETS["channel"].text), add("second@example.org")
        self.post("owner", f"/notices/confirm/{key}")
        stop_key = next(each.stop_key for each in self.site.channels.of(self.accounts["owner"]) if each.id == channel)
        return {"channel_id": channel, "unconfirmed": unconfirmed, "confirm_key": confirm_key, "stop_key": stop_key}

    def _force(self, person, name):
        return self.post(
            person, "/forces", **self.get(person, "/forces/sides/powick-bridge/royalists") | {"name": name}
        )

    def _shelf(self):
        plain, shared = self._force("stranger", "Plain Horse"), self._force("owner", "Shared Horse")
        self.call("owner", "PATCH", f"/forces/{shared['id']}", {"shared": True})
        scenario = self.post("owner", "/scenarios", copy_of="powick-bridge", name=SECRETS["scenario"].text)
        Image.new("RGB", (64, 64), "green").save(picture := io.BytesIO(), "PNG")
        pictured = self.site.scenarios.set_picture(self.accounts["owner"].key, scenario["id"], picture.getvalue())
        for person in PEOPLE:
            self.site.forces.add(self.browsers[person], self.site.forces.of_side("powick-bridge", "parliament"))
        rule = {"name": "Plain Custom", "effect": {"kind": "modify", "term": "fire", "amount": 1}}
        kept = self.post("owner", "/house-rules", game="portable", rule=rule | {"name": SECRETS["house_rule"].text})
        return {
            "house_rule": rule,
            "house_rule_id": kept["id"],
            "house_rule_file": json.dumps({"house_rule_format": 1, "game": "portable"} | rule).encode(),
            "force_id": self._force("owner", SECRETS["force"].text)["id"],
            "shared_force": shared["id"],
            "own_force": Each({person: self._force(person, "Own Horse")["id"] for person in self.accounts}),
            "shelf_token": plain["token"],
            "force": plain["force"],
            "force_file": self.call(None, "GET", f"/forces/{plain['id']}/export", token=plain["token"]),
            "sheet_file": self.call(None, "GET", f"/forces/{plain['id']}/sheet.csv", token=plain["token"]),
            "table": next(iter(plain["force"]["tables"])),
            "ready_made": self.get(None, "/forces/rosters/portable")["ready_made"][0]["id"],
            "scenario_id": scenario["id"],
            "scenario_revision": pictured.revision,
            "scenario": self.get(None, "/scenarios/powick-bridge")["scenario"],
            "scenario_file": self.get(None, "/scenarios/powick-bridge/export"),
            "picture_id": pictured.scenario.picture.id,
            "picture_file": picture.getvalue(),
        }

    def _clubs(self):
        club_id = self.post("owner", "/clubs", name=SECRETS["club"].text)["id"]
        club = f"/clubs/{club_id}"
        for person, role in (("ally", "referee"), ("opponent", "member")):
            invitation = self.post("owner", f"{club}/invitations", role=role)
            self.post(person, f"/clubs/join/{invitation['token']}")

        def put_in(document):
            return self.post("owner", f"{club}/library", copy_of=document["id"])["id"]

        return {
            "club_id": club_id,
            "other_club": self.post("outsider", "/clubs", name="The Other Club")["id"],
            "invitation_id": invitation["id"],
            "invitation": invitation["token"],
            "document_id": put_in(self._force("owner", SECRETS["library"].text)),
            "club_scenario": put_in(self.post("owner", "/scenarios", copy_of="powick-bridge", name="Cellar Field")),
            "rule_set_id": self.post("owner", f"{club}/rule-sets", game="portable", name=SECRETS["rule_set"].text)[
                "id"
            ],
        }

    def _game(self, seats, shared=None, **wanted):
        """Gives its id, and its tokens by seat. The Royalists are to move."""
        commands = [
            {"id": wing, "name": wing.title(), "side": shared, "units": units}
            for wing, units in zip(("left", "right"), WINGS.get(shared, ()), strict=False)
        ]
        wanted = {"scenario": "powick-bridge", "name": SECRETS["game"].text, "commands": commands} | wanted
        made = self.post(None, "/games", deadline={"hours": 48}, **wanted)
        tokens = {seat["id"]: seat["token"] for seat in made["seats"]}
        for person, seat in seats.items():
            self.post(person, f"/games/{made['id']}/seats", token=tokens[seat])
        return made["id"], tokens

    def _versions(self, game_id):
        return Each({person: self.get(person, f"/games/{game_id}")["version"] for person in CLUB})

    def _games(self):
        seats = {"owner": "left", "ally": "right", "opponent": "parliament"}
        game, proposed, finished = (self._game(seats, "royalists")[0] for _ in range(3))
        self.post("owner", f"/games/{game}/talk", text=SECRETS["talk"].text, team_only=True)
        proposal = self.post("owner", f"/games/{proposed}/referee/acts", type="end_game", winner=None)["proposal"]
        version = self._versions(finished)["opponent"]
        self.post("opponent", f"/games/{finished}/actions", version=version, action={"type": "concede"})
        waiting, _ = self._game(seats | {"opponent": "royalists"}, "parliament")
        refereed, _ = self._game({"owner": "referee", "ally": "royalists", "opponent": "parliament"}, referee=True)
        swapped, _ = self._game({"owner": "referee", "ally": "parliament", "opponent": "royalists"}, referee=True)
        real_table, _ = self._game(seats, "royalists", real_table=True)
        reserves = {
            person: self.post(person, f"/games/{proposed}/seats/{seats[person]}/reserve")["code"]
            for person in ("owner", "opponent")
        }
        export = self.client.get(f"/api/v1/games/{finished}/export").raise_for_status().content
        return {
            "game_id": game,
            "seat_id": "left",
            "seat": Each(seats),
            "version": self._versions(game),
            "proposed": proposed,
            "proposal": proposal["number"],
            "finished": finished,
            "waiting": Each(owner=waiting, opponent=game),
            "refereed": refereed,
            "refereed_version": self._versions(refereed)["ally"],
            "to_move": Each(owner=refereed, opponent=swapped),
            "real_table": real_table,
            "real_table_version": self._versions(real_table),
            "game_file": export,
            "reserve": Each(dict.fromkeys(PEOPLE, reserves["owner"]), owner=reserves["opponent"]),
        }

    def _links(self):
        """A game that is on no account: the owner has it open in two browsers, and the other seat is free."""
        resolver, (game, tokens) = self.site.resolver, self._game({})
        seating.claim(resolver, tokens["royalists"], Browser(self.browsers["owner"]))
        with resolver.locked(game) as sitting:
            link = keys.issue(sitting.connection, game, "royalists", "device_link", None)
        seating.claim(resolver, link, Browser(second := keys.new_secret()))
        with resolver.locked(game) as sitting:
            code = keys.issue(sitting.connection, game, "royalists", "recovery", None)
            device = with_hash(sitting.connection, keys.digest(second), game)[0].id
        # A seat elsewhere must open nothing here.
        _, others = self._game({"outsider": "royalists"}, name="Another Game")
        seating.claim(resolver, others["parliament"], Browser(self.browsers["stranger"]))
        return {"unsigned": game, "link": tokens["parliament"], "recovery_code": code, "device": device}

    def _campaign(self):
        """In the orders of its second round, after a drawn battle. The ally has no faction."""
        wanted = {"name": SECRETS["campaign"].text, "game": "portable", "territories": 2, "tables": ["powick-bridge"]}
        campaign_id = self.post("owner", "/campaigns", club=self.values["club_id"], **wanted)["id"]

        def act(person, kind, **fields):
            return self.post(person, f"/campaigns/{campaign_id}/acts", type=kind, **fields)

        for person, side in (("owner", "royalists"), ("opponent", "parliament")):
            act("owner", "add_faction", name=side, roster=f"powick-bridge/{side}", commander=self.values[person])
        command = act("owner", "start")["command"]
        act("owner", "order", round=1, order="attack", to=command["can_attack"][0])
        act("opponent", "order", round=1, order="hold")
        for person in ("owner", "opponent"):
            act(person, "muster", battle=1, way="online")
        seen = act("owner", "decide", battle=1, winner=None, reason="Night fell")
        if seen["round"] == 1:
            act("owner", "confirm", battle=1, sheet=seen["battles"][0]["sheet"]["stamp"])
        act("owner", "publish", public=True)
        with self.site.campaigns.reading(self.accounts["owner"], campaign_id) as council:
            found = {"public_key": council.public_key, "battle": council.battle(1).game_id}
        return found | {"campaign_id": campaign_id, "faction_id": command["faction"], "number": 1}

    def _lab(self):
        def start():
            return self.post("owner", "/lab/runs", scenario="powick-bridge", games=1)["id"]

        played, shared = start(), start()
        while play_next(self.site.resolver.database, 0, threading.Event()):
            pass
        self.call("owner", "PATCH", f"/lab/runs/{shared}", {"shared": True})
        return {"run_id": played, "shared_run": shared, "waiting_run": start()}


def _end(link):
    return link.rpartition("/")[2]
