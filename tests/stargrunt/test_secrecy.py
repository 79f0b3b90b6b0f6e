"""With one seed, battles that differ only in what lies under the markers look alike until a rule discloses it."""

from random import Random

import pytest

from app.api.views import headline
from app.engine import runner
from app.engine.dice import Cup, Seed
from app.engine.questions import as_json, question_for
from app.engine.views import entry_view, view
from app.resolver.door import Caller
from tests.support.api import ApiGame, client_for, fix_seeds
from tests.support.stargrunt import area, scenario, squad
from tests.support.table import with_scenario
from tests.web.visitors import Visitor

DISCLOSING = {"SG-HID-2", "SG-HID-3", "SG-HID-4", "SG-UNIT-7"}
COPSES = [area("bushes", x - 4, 27, x + 4, 33) for x in (15, 35, 55)]


def twin(library, places):
    """Red's two squads and its dummy lie under the same three markers, in that order."""
    first, second, third = places
    red = [
        squad("rifles", first, 30, size=5, hidden=True),
        squad("gunners", second, 30, figures=[{"count": 2}, {"arms": ["saw"]}], quality="veteran", hidden=True),
        {"id": "dummy", "name": "Dummy", "role": "dummy", "at": [third, 30]},
        squad("reserve", 35, 45),
    ]
    blue = [squad("left", 20, 8), squad("right", 50, 8)]
    return with_scenario(library, "stargrunt", scenario(blue, red, COPSES, red_force={"in_position": True}, turns=4))


@pytest.fixture(scope="module")
def libraries(library):
    return [twin(library, places) for places in ((15, 35, 55), (55, 15, 35))]


def known_to_blue(system, outcome):
    seen = view(outcome.game, "blue")
    question = question_for(seen, "blue")
    entries = [shown for entry in outcome.entries if (shown := entry_view(entry, "blue"))]
    return seen, entries, outcome.final, question and (list(question.offers(seen)), system.advise(seen, question))


def keeping_hidden(question, seen):
    """Red does what it would do wherever its units lay."""
    quiet = [
        each for each in map(as_json, question.offers(seen)) if each["type"] in ("pass", "finish_turn", "hold_fire")
    ]
    return quiet[0] if quiet else as_json(question.fallback(seen))


@pytest.mark.parametrize("seed", range(12))
def test_random_play_diverges_only_where_a_rule_discloses(libraries, seed):
    system, rng = libraries[0].games["stargrunt"].system, Random(seed)
    cups = [Cup((Seed.of(bytes([seed]) * 32),)) for _ in libraries]
    outcomes = [runner.start(system, each.lay_out("test"), cup) for each, cup in zip(libraries, cups, strict=True)]
    actions = 0
    while known_to_blue(system, outcomes[0]) == known_to_blue(system, outcomes[1]) and not outcomes[0].game.result:
        side = outcomes[0].game.flow.asked[0].side
        seen = view(outcomes[0].game, side)
        question = question_for(seen, side)
        action = as_json(question.random_answer(seen, rng)) if side == "blue" else keeping_hidden(question, seen)
        outcomes = [
            runner.answer(system, each.game, cup, side, action) for each, cup in zip(outcomes, cups, strict=True)
        ]
        actions += 1
    assert actions > 3
    assert DISCLOSING & {rule for outcome in outcomes for entry in outcome.entries for rule in entry.rules}


def begun(sqlite, library, monkeypatch, first):
    fix_seeds(monkeypatch)
    game = ApiGame(client_for(sqlite, library), "test", referee=True).sit_down()
    for side in ("blue", "red"):
        game.act(side, "deploy")
    game.act("blue", "choose", choice=first)
    return game


def told_to_blue(game, picks):
    """The JSON, the hint, what an event stream would send and when, and the pages with those selections."""
    paths, seats = ("", "/log", "/hint", "/offers"), ("blue", "spectator")
    seen = [game.send(seat, "GET", path).text for seat in seats for path in paths]
    visit = game.client.app.state.resolver.look(Caller(game.id, token=game.tokens["blue"]))
    seen += [headline(visit), visit.match.stamp(visit.seat)]
    browser = Visitor(game.client.app).enter(f"/join/{game.tokens['blue']}")
    seen += [browser.page("/table", **pick).source for pick in ({}, {"hint": 1}, *picks)]
    return seen + [browser.page(path).source for path in ("", "/log")]


def test_the_api_the_events_and_the_pages_say_the_same_of_both(sqlite, libraries, monkeypatch):
    observed = []
    for library in libraries:
        game, seen = begun(sqlite, library, monkeypatch, "blue"), []
        for target in ("rifles", "gunners", "dummy", "marker-a"):
            seen.append(game.post("blue", {"type": "assault", "unit": "left", "target": target}).text)
            seen.append(game.send("blue", "GET", f"/referee/units/{target}").text)
        seen.append(game.act("blue", "move", unit="left", path=[[20, 13]]))
        seen += told_to_blue(game, [{"unit": "rifles"}, *({"unit": "left", "target": f"marker-{x}"} for x in "abc")])
        observed.append(repr(seen).replace(game.id, ""))
        assert "Gunners" not in observed[-1]
        assert "Gunners" in game.send("referee", "GET").text
    assert observed[0] == observed[1]


def test_they_say_the_same_wherever_the_artillery_is_aimed(sqlite, library, monkeypatch):
    # With three chits the observer rolls a d12, and needs a 2.
    red = [squad("caller", 35, 45, leadership=1, traits=["observer-guns"]), squad("reserve", 60, 45)]
    guns = [{"id": "guns", "name": "Guns", "side": "red", "level": "battalion"}]
    library = with_scenario(library, "stargrunt", scenario([squad("left", 20, 8)], red, batteries=guns))
    observed = []
    for at, warhead in (([20, 12], "anti-personnel"), ([50, 20], "anti-armour")):
        game = begun(sqlite, library, monkeypatch, "red")
        game.act("red", "request_fire", unit="caller", battery="guns", at=at, warhead=warhead, chits=3)
        game.act("red", "end_activation")
        seen = [game.post("blue", {"type": "fire_mission", "battery": "guns"}).text]
        seen += told_to_blue(game, [{"unit": "left"}, {"unit": "left", "target": "caller"}, {"unit": "caller"}])
        observed.append(repr(seen).replace(game.id, ""))
        assert f"aim-{warhead}" in game.send("red", "GET").text
    assert observed[0] == observed[1]
