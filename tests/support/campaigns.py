"""A club's campaign, through the JSON API. Each faction's id is also the name of the member who commands it."""

import secrets
from collections import Counter
from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from app.campaigns.acts import ACTS
from app.db import channels
from app.db.tables import notices as tables
from app.site import Site
from tests.support.accounts import found_club, sign_up
from tests.support.api import ApiGame

ROYALISTS, PARLIAMENT = "powick-bridge/royalists", "powick-bridge/parliament"
ROSTERS = {"red": ROYALISTS, "blue": PARLIAMENT, "green": ROYALISTS}
# Each territory's first owner, and its links to those above it. The armies start at Mill, Ford and Fen.
#   Home - Mill - Ford - Keep - Coast
#           |    /   \
#          Heath ---- Fen
MAP = {
    "home": ("red", []),
    "mill": ("red", ["home"]),
    "ford": ("blue", ["mill"]),
    "keep": ("blue", ["ford"]),
    "coast": ("blue", ["keep"]),
    "heath": (None, ["mill", "ford"]),
    "fen": ("green", ["ford", "heath"]),
}


class Seated(ApiGame):
    """A battle's game, which each member opens with their account's token."""

    def __init__(self, war, game_id):
        self.client, self.id, self.url = war.client, game_id, f"/api/v1/games/{game_id}"
        self.tokens = {name: person.token for name, person in war.people.items()}

    def agree(self, proposer, other, kind, **fields):
        proposal = self.referee(proposer, kind, **fields).raise_for_status().json()["proposal"]
        vote = {"proposal": proposal["number"], "approve": True}
        self.send(other, "POST", "/referee/votes", json=vote).raise_for_status()

    def reopen(self, proposer, other):
        entry = [each for each in self.log(proposer) if each["kind"] == "seat"][-1]
        self.agree(proposer, other, "rewind", entry=entry["id"])


class War:
    """Red organises the club and also plays. The referee and the reserve command nothing."""

    def __init__(self, client):
        self.client, self.site = client, Site(client.app.state.settings, client.app.state.resolver, "http://testserver")
        self.database = self.site.resolver.database
        names = ("red", "blue", "green", "gold", "reserve", "referee")
        self.people = {name: sign_up(self.database, f"Member {number}") for number, name in enumerate(names)}
        *members, referee = self.people.values()
        self.club = found_club(self.database, *members, referee=referee)

    def account(self, who):
        return self.people[who].account.id

    def send(self, who, method, path, **request):
        return self.client.request(method, f"/api/v1{path}", headers=self.people[who].bearer if who else {}, **request)

    def try_to_create(self, who="red", **wanted):
        return self.send(who, "POST", "/campaigns", json={"club": self.club, "name": "The War"} | wanted)

    def create(self, **wanted):
        reply = self.try_to_create(**wanted)
        assert reply.status_code == 201, reply.text
        self.id = reply.json()["id"]
        self.path = f"/campaigns/{self.id}"
        return reply.json()

    def enrol(self, rosters):
        for name, roster in rosters.items():
            commander = self.account(name) if name in self.people else None
            self.do("red", "add_faction", name=name.title(), roster=roster, commander=commander)

    def on_a_map(self, rosters=ROSTERS, **wanted):
        first = self.create(**{"game": "portable", "tables": ["powick-bridge"], "territories": 2} | wanted)
        self.enrol(rosters)
        for key in first["territories"]:
            self.do("red", "remove_territory", territory=key)
        for number, (key, (owner, links)) in enumerate(MAP.items()):
            self.do("red", "put_territory", name=key.title(), links=links, x=100 + 100 * number, y=300)
            if owner in rosters:
                self.do("red", "set_owner", territory=key, owner=owner)
        self.do("red", "start")
        return self

    def as_a_league(self, rosters=None, **wanted):
        """Of red and blue, unless it is given others."""
        usual = {} if "other_game" in wanted else {"game": "portable", "tables": ["powick-bridge"]}
        self.create(kind="league", **usual | wanted)
        self.enrol(rosters or {"red": ROYALISTS, "blue": PARLIAMENT})
        self.do("red", "start")
        return self

    def attempt(self, who, kind, /, **fields):
        return self.send(who, "POST", f"{self.path}/acts", json={"type": kind, **fields})

    def act(self, who, kind, /, **fields):
        reply = self.attempt(who, kind, **fields)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def do(self, who, kind, /, **fields):
        """Straight to the service, which is quicker, for setting the scene."""
        self.site.campaigns.act(self.people[who].account, self.id, ACTS.validate_python({"type": kind, **fields}))

    def get(self, who, path=""):
        reply = self.send(who, "GET", self.path + path)
        assert reply.status_code == 200, reply.text
        return reply

    def view(self, who="referee"):
        return self.get(who).json()

    def ledger(self, *kinds):
        return [each for each in self.get("referee", "/ledger").json() if each["kind"] in (kinds or [each["kind"]])]

    def battle(self, number=1, who="referee"):
        return self.view(who)["battles"][number - 1]

    def game(self, number=1):
        return Seated(self, self.battle(number)["game_id"])

    @property
    def moment(self):
        seen = self.view()
        return seen["round"], seen["phase"]

    @property
    def owners(self):
        return {key: each["owner"] for key, each in self.view()["territories"].items()}

    def faction(self, key):
        return self.view()["factions"][key]

    def unit(self, faction, name):
        return next(each for each in self.faction(faction)["units"] if each["name"] == name)

    def orders(self, **given):
        """Such as `red="attack ford"`. Every other commander holds."""
        seen = self.view()
        for who in (key for key, each in seen["factions"].items() if each["commander"] and not each["has_ordered"]):
            order, *to = given.get(who, "hold").split()
            self.do(who, "order", round=seen["round"], order=order, to=to[0] if to else None)
        return self

    def muster(self, way, number=1):
        for side in self.battle(number)["sides"]:
            self.do(side["faction"], "muster", battle=number, way=way)
        return self

    def confirm(self, who, number=1):
        self.do(who, "confirm", battle=number, sheet=self.battle(number)["sheet"]["stamp"])
        return self

    def settle(self, winner, number=1, **losses):
        """The attacker enters a result, and the defender confirms it."""
        attacker, defender = (side["faction"] for side in self.battle(number)["sides"])
        if self.battle(number)["stage"] == "mustering":
            self.muster("entered", number)
        self.do(attacker, "enter_result", battle=number, winner=winner, losses=losses)
        self.confirm(defender, number)
        return self

    def correct(self, number=1, **fields):
        stamp = self.battle(number)["sheet"]["stamp"]
        return self.attempt("referee", "correct", battle=number, sheet=stamp, reason="Misread", **fields)

    def close(self, **fields):
        number, phase = self.moment
        self.do("red", "close", round=number, phase=phase, **fields)
        return self

    def work(self, hours=0):
        """The worker does all that is due that many hours from now."""
        now = datetime.now(UTC) + timedelta(hours=hours, seconds=1)
        for _ in range(400):
            if not self.site.campaigns.attend(now):
                return self
        raise AssertionError("the worker never ran out of work")

    def listen(self):
        """Everybody has a channel, which no worker serves here."""
        with self.database.writing() as connection:
            for who in self.people:
                own = {"id": secrets.token_hex(8), "account_id": self.account(who), "stop_key": secrets.token_hex(8)}
                mail = {"service": "email", "address": "a@example.org", "state": "on", "brief": False}
                channels.add(connection, channels.Channel(**own, **mail))
        return self

    def notices(self, who):
        """Those unsent: a campaign's by its subject, and a game's by its cause."""
        query = select(tables.notices).join(tables.channels).filter_by(account_id=self.account(who))
        with self.database.reading() as connection:
            rows = connection.execute(query).all()
        return sorted(row.subject.removeprefix("The War: ") or row.topic.partition(":")[0] for row in rows)

    def audit(self):
        """Every figure in the view is the sum of the ledger's postings."""
        sums, seen = Counter(), self.view()
        for each in (posting for entry in self.ledger() for posting in entry["postings"]):
            sums[each["faction"], each["tally"], each["of"], each["part"]] += each["amount"]
        for key, faction in seen["factions"].items():
            tallies = {"supply": "supply", "points": "points", "won": "won", "drawn": "drawn", "lost": "defeated"}
            assert [faction[each] for each in tallies] == [sums[key, each, "", ""] for each in tallies.values()]
            for name, place in seen["territories"].items():
                assert sums[key, "ground", name, ""] == (place["owner"] == key)
            for unit in faction["units"]:
                short = [
                    sums[key, tally, unit["name"], part["id"]]
                    for part in unit["parts"]
                    for tally in ("lost", "wounded")
                ]
                assert min(short, default=0) >= 0
                assert unit["strength"] == unit["full"] - sum(short) >= 0
                assert unit["experience"] == sums[key, "experience", unit["name"], ""] >= 0


def lost(count, wounded=0):
    """Strength points."""
    return {"lost": {"sp": count}, "wounded": {"sp": wounded}}
