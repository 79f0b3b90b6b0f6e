"""Seeded random legal play never crashes, sticks or runs on. SANDTABLE_SOAK=N plays N times as many fights."""

import os

import msgspec
import pytest

from app.engine import runner
from app.engine.changes import apply
from app.engine.questions import question_for
from app.engine.views import view
from app.lab.simulation import play
from app.resolver.storage import game_type
from app.rules.shadowrun.action import Orders
from app.rules.shadowrun.field import field_of
from tests.support.api import ApiGame, client_for
from tests.support.shadowrun import SCENARIOS, area, held, person, staged
from tests.web.visitors import Visitor

SOAK = int(os.environ.get("SANDTABLE_SOAK", "1"))


def brawl(library, seed):
    """Every kind of weapon and character, at close quarters."""
    gunner = [held("assault-rifle", ammunition="explosive"), {"weapon": "throwing-knife"}]
    blue = [person(key, 10 + 2 * n, 10, character=key) for n, key in enumerate(("mountie", "gaucho", "paladyne"))]
    red = [
        person(key, 10 + 2 * n, 12, character=key) for n, key in enumerate(("corporate-guard", "road-bandit", "horse"))
    ]
    red += [person("gunner", 20, 14, arms=gunner, threat=2), person("lurker", 8, 18, hidden=True, ambush=6)]
    features = [area("wall", 5, 13, 12, 13.4), area("rubble", 13, 5, 20, 9)]
    fields = {"surprise": seed % 2 == 1, "by_hand": ("measures",) * (seed % 3 == 2), "turns": 4}
    declarations = "on" if seed % 3 else "off"
    return staged(library, blue, red, features, **fields).lay_out(
        "test", {}, {"nerve": "test", "declarations": declarations}
    )


FIGHTS = [(key, modules, seed) for key in SCENARIOS for modules in ("horses", "") for seed in range(SOAK)]
FIGHTS += [("brawl", "", seed) for seed in range(3 * SOAK)]


@pytest.mark.parametrize(("scenario", "modules", "seed"), FIGHTS)
def test_a_fight_ends_and_its_log_rebuilds_it(library, scenario, modules, seed):
    rules, chosen = library.games["shadowrun"], {key: {} for key in modules.split()}
    laid_out = brawl(library, seed) if scenario == "brawl" else library.lay_out(scenario, chosen)
    rebuilt, sides = runner.blank(rules.system, laid_out), [side.id for side in laid_out.setup.sides]
    for number, outcome in enumerate(play(rules.system, laid_out, f"random:{modules}{seed}", at_random=sides)):
        for entry in outcome.entries:
            rebuilt = apply(rebuilt, entry.changes)
            assert set(entry.rules) <= set(library.rules)
        assert rebuilt == outcome.game
        rules.validate(rebuilt)
        for asked in rebuilt.flow.asked if number % 8 == 0 else ():
            assert msgspec.json.decode(msgspec.json.encode(rebuilt), type=game_type(rules.system)) == rebuilt
            seen = view(rebuilt, asked.side)
            question = question_for(seen, asked.side)
            advice = rules.system.advise(seen, question)
            assert question.check(seen, advice) == advice
            for order in question.offers(seen) if isinstance(question, Orders) and number % 24 == 0 else ():
                assert order.label(field_of(seen))
                assert all(0 <= chance <= 1.000001 for _, chance in order.preview(field_of(seen)).chances)
    assert rebuilt.result


def test_hints_alone_finish_the_street_fight_and_its_export_imports(sqlite, library):
    game = ApiGame(client_for(sqlite, library), "street-fight").sit_down()
    browser = Visitor(game.client.app).enter(f"/join/{game.tokens['spectator']}")
    assert "Razor" in browser.page("").source
    while seat := next((side for side in ("runners", "gangers") if game.get(side)["my_move"]), None):
        assert game.post(seat, game.send(seat, "GET", "/hint").json()["action"]).status_code == 200
    assert game.get("runners")["result"]["text"] in browser.page("/log").source
    exported = game.send("runners", "GET", "/export").json()
    assert game.client.post("/api/v1/games/import", json=exported).status_code == 201
