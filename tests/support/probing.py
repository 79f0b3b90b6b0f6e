"""Puts real credentials, ids and names into generated requests, so that they get past the door."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from urllib.parse import quote

from tests.permissions.asking import credentials, filled, send
from tests.permissions.lines import LINES, PEOPLE, SUCCESSES
from tests.support.api import ApiGame

GAME = "/api/v1/games/{game_id}"
NUMBERS = (0, -1, 1, 99, 2**31, 2**63, -(2**63) - 1, 10**400, 0.5, 1e308, -1e308, 1e-320)
TEXTS = ("", " ", "\n", "²", "٣", "nan", "inf", "-1", "1e999", "9" * 5000, "1,1", "nan,nan", "%", "\\", "İß😀", "\0")
ODD = (*NUMBERS, *TEXTS, None, True, [], {}, [[]], [None], [{}], [0, 0], [1e308, -1e308], {"": None})
_SCRAPS = (b"", b"null", b"[]", b"{}", b"-1", b"9" * 30, b"1e999", b".nan", b"\0", b"\xff", b'"', b"\n", b"2020-13-45")


@dataclass(frozen=True)
class Request:
    method: str
    route: str
    ids: dict
    headers: dict
    query: dict = field(default_factory=dict)
    # JSON as Python values, or a file as bytes.
    body: object = None
    # Real values, by the name of the field that would hold them.
    names: dict = field(default_factory=dict, repr=False)

    def path(self, route=None):
        return (route or self.route).format_map({key: _segment(each) for key, each in self.ids.items()})


def _segment(value):
    return quote(str(value), safe="", errors="surrogatepass").replace(".", "%2E")


class Prober:
    """Sends requests to a world, and puts the world back after each that changed it."""

    def __init__(self, world, document):
        self.world, self.statuses, self._starts = world, Counter(), {}
        self.readable = [route for route, methods in document["paths"].items() if "get" in methods]
        self.battles = [_battle(world, game) for game in world.site.resolver.library.games]
        self.shelves = [_shelf(world, game) for game in world.site.resolver.library.games]
        self.names = _names(world)
        self.restore = None

    def starts(self, method, route):
        """Real requests: those that succeed in the permissions table, and their like in each of the games."""
        if (method, route) not in self._starts:
            self._starts[method, route] = self._find_starts(method, route)
        return self._starts[method, route]

    def _find_starts(self, method, route):
        found = []
        for line in (each for each in LINES if each.route == f"{method} {route}"):
            for person in [each for each in PEOPLE if line.outcomes[each] in SUCCESSES][:1]:
                given = filled({name: f"${name}" for name in line.parameters} | line.request, self.world, person)
                ids, headers = {name: given[name] for name in line.parameters}, credentials(self.world, person, route)
                body = given.get("json", given.get("body"))
                found.append(Request(method, route, ids, headers, given.get("query", {}), body, self.names))
        if route.startswith(GAME):
            found += [each for battle in self.battles for each in _in_battle(found[0], *battle)]
        for ids, bodies in self.shelves:
            own = {key: ids.get(key, each) for key, each in found[0].ids.items()}
            found += [replace(found[0], ids=own, body=body) for body in bodies.get(f"{method} {route}", ())]
        if route == "/api/v1/odds/{calculator}":
            found += [replace(found[0], ids={"calculator": key}, body=body) for key, body in _ODDS.items()]
        return found

    def prepare(self, method, route):
        """What has to come first, such as the holiday that this route ends."""
        for line in (each for each in LINES if each.route == f"{method} {route}" and "first" in each.request):
            send(self.world, next(each for each in LINES if each.route == line.request["first"]), "owner")

    def probe(self, request):
        reply = self._send(request)
        if reply.is_success and request.method != "GET":
            # What was let in must also come out again.
            for route in self._showing(request.route):
                self._send(replace(request, method="GET", route=route, query={}, body=None), after=request)
        if (reply.is_success and request.method != "GET") or reply.status_code == 429:
            self.restore()
        return reply

    def _showing(self, route):
        thing = re.match(r"/api/v1/(account\b|\w+/{\w+}|)", route)[0]
        return [each for each in (thing, *(f"{thing}/{part}" for part in _PARTS)) if each in self.readable]

    def _send(self, request, after=None):
        is_file = isinstance(request.body, bytes)
        content = request.body if is_file or request.body is None else json.dumps(request.body)
        query = "&".join(f"{_segment(key)}={_segment(each)}" for key, each in request.query.items())
        headers = ({} if is_file else {"Content-Type": "application/json"}) | request.headers
        try:
            reply = self.world.client.request(
                request.method, f"{request.path()}?{query}", headers=headers, content=content
            )
            self.statuses[reply.status_code] += 1
            assert reply.status_code < 500, reply.text
        except Exception as error:
            error.add_note(f"{request!r:.3000}" + f"\nafter {after!r:.3000}" * bool(after))
            self.restore()
            raise
        return reply


_PARTS = ("log", "offers", "ledger", "cards", "export")
_ODDS = {
    "portable-charge": {"charger": "trotter", "defender": "galloper"},
    "stargrunt-fire": {"firer_dice": [8, 8], "range_die": 6},
    "stargrunt-wound": {"impact_die": 8, "armour_die": 6},
    "dirtside-damage": {"chits": 2, "valid": ["red"], "armour": 2, "factor": 1},
}


def _battle(world, game_id):
    scenarios = world.site.resolver.library.scenarios_of(game_id)
    game = ApiGame(world.client, max(scenarios, key=lambda each: bool(each.modules)).id, referee=True).sit_down()
    for _ in range(6):
        side = game.get("spectator")["waiting_for"][0]["side"]
        game.post(side, game.get(side, "/hint")["action"]).raise_for_status()
    side = game.get("spectator")["waiting_for"][0]["side"]
    seen, calls = game.get("referee"), game.get("referee", "/referee/calls")
    units, version = [unit["id"] for unit in seen["units"]], game.get(side)["version"]
    actions = list({each["type"]: each for each in game.get(side, "/offers")["actions"]}.values())
    actions.append(game.get(side, "/hint")["action"])
    names = dict.fromkeys(("side", "seat", "winner", "seen_by"), game.sides) | {
        "unit": units,
        "units": [units[:1], units],
        "to": [*game.sides, "C4", "12.5,30"],
        "at": ["C4", "12.5,30"],
        "module": seen["modules"],
        "call": [call["id"] for call in calls],
        "action": actions,
        "version": [version],
        "reason": ["A test"],
    }
    return game, side, names


def _in_battle(start, game, side, names):
    unit = names["unit"][0]
    ids = {key: {"game_id": game.id, "unit_id": unit, "seat_id": side}.get(key, own) for key, own in start.ids.items()}
    start = replace(start, ids=ids, names=names, query={})
    if start.route.endswith("/actions"):
        bodies = [{"version": names["version"][0], "action": action} for action in names["action"]]
        return [replace(start, headers=game.bearer(side), body=body) for body in bodies]
    if start.route.endswith("/referee/acts"):
        values = {each["id"]: each["choices"][0]["id"] for each in _fields(game, unit)[:3]}
        edit = {"type": "edit_unit", "unit": unit, "values": values, "reason": "A test"}
        return [replace(start, headers=game.bearer("referee"), body=edit)]
    return [replace(start, headers=game.bearer(seat)) for seat in (side, "referee")]


def _fields(game, unit):
    return [each for each in game.get("referee", f"/referee/units/{unit}") if each["choices"]]


def _shelf(world, game_id):
    """A scenario and a force of that game, and good bodies for the routes that take them."""
    bundled = world.site.resolver.library.scenarios_of(game_id)[0]
    scenario = world.post("owner", "/scenarios", copy_of=bundled.id)
    force = world.get(None, f"/forces/sides/{bundled.id}/{bundled.sides[0].id}")
    ids = {"scenario_id": scenario["id"], "force_id": world.post("owner", "/forces", **force)["id"]}
    place = "C4" if game_id == "portable" else [10, 10]
    brush = world.get("owner", f"/scenarios/{scenario['id']}/tools")["brushes"][0]["id"]
    edits = [
        {"type": "draw", "brush": brush, "places": [place]},
        {"type": "generate", "seed": "heath"},
        {"type": "move", "path": "terrain.0", "to": place, "corner": 0},
        {"type": "remove", "path": "terrain.0"},
        {"type": "scale_picture", "points": [[0, 0], [5, 5]], "distance": 10},
        {"type": "replace", "scenario": scenario["scenario"]},
    ]
    return ids, {
        "POST /api/v1/forces": [force],
        "PUT /api/v1/forces/{force_id}": [force],
        "POST /api/v1/forces/appraise": [force],
        "POST /api/v1/forces/import": [world.get("owner", f"/forces/{ids['force_id']}/export")],
        "POST /api/v1/forces/sheets": [world.get("owner", f"/forces/{ids['force_id']}/sheet.csv")],
        "PUT /api/v1/scenarios/{scenario_id}": [{"scenario": scenario["scenario"]}],
        "POST /api/v1/scenarios/{scenario_id}/edits": edits,
        "POST /api/v1/scenarios/import": [world.get("owner", f"/scenarios/{scenario['id']}/export")],
    }


def _names(world):
    values = world.values
    campaign = world.get("owner", f"/campaigns/{values['campaign_id']}")
    sides, factions = ["royalists", "parliament"], list(campaign["factions"])
    return {
        "game": list(world.site.resolver.library.games),
        "scenario": ["powick-bridge", values["scenario_id"]],
        "copy_of": ["powick-bridge", values["scenario_id"], values["force_id"], values["house_rule_id"]],
        "club": [values["club_id"]],
        "rule_set": [values["rule_set_id"]],
        "roster": ["powick-bridge/royalists", values["document_id"]],
        "commander": [values["ally"]],
        "password": [values["password"]],
        "email": ["owner@example.org", "new@example.org"],
        "round": [campaign["round"]],
        "battle": [1],
        "sheet": [campaign["battles"][0]["sheet"]["stamp"]],
        "unit": ["wilmot", "sandys"],
        "module": ["trotters-gallopers"],
        "reason": ["A test"],
        **dict.fromkeys(("side", "seat"), sides),
        **dict.fromkeys(("faction", "owner", "winner"), factions),
        **dict.fromkeys(("territory", "to"), tuple(campaign["territories"])),
    }


def named(value, names, random):
    """With most of the fields that name something naming a real one."""
    if not isinstance(value, dict):
        return value
    return {
        key: random.choice(names[key]) if names.get(key) and random.random() < 0.85 else each
        for key, each in value.items()
    }


def spoiled(value, random):
    """With one part, at any depth, made odd or left out."""
    if isinstance(value, bytes):
        word = random.choice(list(re.finditer(rb"[\w.-]+", value)))
        return value[: word.start()] + random.choice(_SCRAPS) + value[word.end() :]
    if not value or not isinstance(value, dict | list) or random.random() < 0.1:
        alike = TEXTS if isinstance(value, str) else NUMBERS if isinstance(value, int | float) else ODD
        return random.choice(random.choice((alike, alike, ODD)))
    copy = value.copy()
    key = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if random.random() < 0.1:
        del copy[key]
    else:
        copy[key] = spoiled(copy[key], random)
    return copy
