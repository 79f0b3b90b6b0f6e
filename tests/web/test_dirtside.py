"""The Dirtside page through seeded random play. The autouse fixture fails a test if the page logs a fault."""

import json
import re
from collections import Counter
from contextlib import ExitStack
from itertools import islice
from random import Random
from urllib.parse import parse_qsl

import pytest

from app.engine.questions import as_json, question_for
from app.engine.views import view
from app.rules.dirtside import house
from app.server import create_app
from app.settings import Settings
from tests.support.dirtside import Stage, scenario, tanks, teams
from tests.support.house_terms import rule
from tests.support.table import with_scenario
from tests.web.test_rendering import LIBRARY, seeded_site
from tests.web.test_stargrunt import wander
from tests.web.visitors import Visitor

STEPS = 6
WOOD = {"kind": "light-woods", "points": [[20, 30], [40, 30], [40, 40], [20, 40]]}
SEA = {"kind": "water", "points": [[50, -1], [73, -1], [73, 49], [50, 49]]}


def asked(player, page):
    seat = page["state"].attrs["data-seat"]
    seen = view(player.app.state.resolver.match(player.game_id).game, seat)
    return seen, question_for(seen, seat)


def follow(player, page, *labels):
    """Press the buttons whose names start so, and give the last page."""
    for label in labels:
        buttons = (each for each in page.elements if each.tag == "button")
        button = next(each for each in buttons if each.attrs.get("aria-label", each.text).startswith(label))
        if "data-pick" in button.attrs:
            page = player.page("/table", **dict(parse_qsl(button.attrs["data-pick"])))
        else:
            page = player.play(json.loads(button.attrs["data-action"]), page)
    return page


def tap(player, page, x, y):
    return player.page("/table", **dict(parse_qsl(page.values("data-aim")[0])), at=f"{x},{y}")


def order_on(page, kind):
    (order,) = (action for action in page.actions if action["type"] == kind)
    return order


@pytest.fixture
def battle(sqlite, library):
    """Makes a site for a small battle, and gives Blue's player, who holds both sides unless told otherwise."""
    with ExitStack() as stack:

        def start(blue, red, features=(), holds="me", **fields):
            extended = with_scenario(library, "dirtside", scenario(blue, red, features, **fields))
            player = stack.enter_context(Visitor(seeded_site(sqlite, extended, Random(1))))
            form = {"scenario": "test", "side.blue": "me", "ask_me": "on"} | ({"side.red": holds} if holds else {})
            return player.enter("/new", form | {f"module.{key}": "on" for key in fields.get("modules", ())})

        yield start


def test_a_house_rule_shows_on_the_card_and_beside_the_shot(sqlite, library):
    ace = rule(house.TO_HIT, 1, "marker own", marker="Ace crew")
    table = Stage(sqlite, library, [tanks("alpha", 10, 10, 2)], [tanks("foe", 10, 20)], house_rules=[ace])
    table.referee("place_marker", kind=ace.id, unit="alpha-2")
    with Visitor(create_app(Settings(), table.resolver)) as player:
        player.enter(f"/join/{table.tokens['blue']}")
        shown = player.get(f"{player.game}/table", params={"unit": "alpha", "target": "foe"}).text
    assert "Ace crew" in shown and 'href="#t-ds-pip-house"' in shown
    assert shown.count("Ours: +1 die type to hit") == 1 and "HR-OURS" in shown


def begun(player, deployments=2):
    """Blue goes first."""
    page = follow(player, player.page("/table"), *["Deploy"] * deployments)
    return player.play({"type": "choose", "choice": "blue"}, page)


@pytest.mark.parametrize("listed", LIBRARY.scenarios_of("dirtside"), ids=lambda listed: listed.id)
def test_the_page_renders_and_offers_only_what_is_legal(sqlite, library, listed):
    rng = Random(listed.id)
    fields = {f"side.{side.id}": "me" for side in listed.sides} | {f"module.{key}": "on" for key in listed.modules}
    with Visitor(seeded_site(sqlite, library, rng)) as player:
        page, offered = player.enter("/new", {"scenario": listed.id} | fields).page(), set()
        for _ in range(STEPS):
            seen, question = asked(player, page)
            for each in (page, *islice(wander(player, page, rng), 2)):
                assert max(Counter(each.values("id")).values()) == 1
                offered |= {question.read(seen, action).__struct_config__.tag for action in each.actions}
            page = player.play(as_json(question.random_answer(seen, rng)), page)
        assert {"deploy", "finish_turn"} < offered
        assert player.page("/table", hint=1).actions
        assert player.page("/log")["slider"]


def test_every_drag_is_snapped_to_a_move_that_is_accepted(battle):
    player, rng = battle([tanks("alpha", 30, 26, 3)], [teams("far", 70, 46)], [WOOD]), Random(1)
    seen, question = asked(player, begun(player))
    aim = {"unit": "alpha", "order": "move"}
    for formation in ("keep", "line", "column", "close") * 2:
        via, at = (f"{rng.uniform(0, 60)},{rng.uniform(0, 48)}" for _ in range(2))
        (move,) = player.page("/table", **aim, at=at, formation=formation, via=rng.choice(["", via])).actions
        assert question.read(seen, move).paths
    for odd in ("nan,1", "1e400,2", "@", "=", "9e99,-9e99", "alpha-1"):
        keys = ("at", "via", "element", "apart", "turned", "to", "facing", "gait")
        assert player.page("/table", **aim, **dict.fromkeys(keys, odd))["state"]


def test_one_element_stays_behind_or_turns_on_its_own(battle):
    player = battle([tanks("alpha", 30, 10, 3)], [teams("far", 70, 46)])
    page = tap(player, follow(player, begun(player), "Alpha"), 30, 11.5)
    move = order_on(follow(player, page, "Alpha 1", "Stay behind", "Alpha 3", "Face east"), "move")
    assert move["paths"] == {"alpha-2": [[30, 11.5]], "alpha-3": [[31.8, 11.5]]}
    assert move["facings"] == {"alpha-3": 90}


def test_each_shot_of_a_volley_shows_its_odds_and_can_be_changed(battle):
    blue = [tanks("alpha", 30, 10, 3)]
    player = battle(blue, [tanks("foe", 30, 25), teams("squad", 30, 16)])
    page = follow(player, begun(player), "Alpha", "Foe")
    # Enhanced fire control at close range is a D10, which beats a D8 in 44 cases of 80.
    assert page.having("class", "ds-shots")[0].text.count("D10 against D8 signature 3 55% hit") == 3
    page = follow(player, page, "Change the shot of Alpha 1", "Hold fire", "Change the shot of Alpha 2", "Squad 1")
    shots = [(shot["element"], shot["target"], shot["weapon"]) for shot in order_on(page, "fire")["shots"]]
    assert sorted(shots) == [("alpha-2", "squad-1", "apsw"), ("alpha-3", "foe-1", "hkp-3")]
    for odd in ("alpha-1=far/gun", "foe-1=alpha-1", "alpha-1", "=/="):
        assert (
            len(order_on(player.page("/table", unit="alpha", target="foe", **{"fire.shots": odd}), "fire")["shots"])
            == 3
        )


def test_an_orders_elements_and_options_are_adjusted_by_buttons(battle):
    guns = tanks("guns", None, None, 2, "medium-artillery", ammunition=["hef", "mak", "smoke"])
    player = battle([tanks("alpha", 30, 10, 3), guns], [tanks("foe", 30, 25), teams("a", 70, 46), teams("b", 60, 46)])
    start = begun(player)
    page = follow(player, start, "Alpha", "Discharge smoke", "Alpha 2")
    assert order_on(page, "discharge_smoke")["elements"] == ["alpha-1", "alpha-3"]
    call = order_on(tap(player, follow(player, start, "Alpha", "Call artillery", "Along", "HEF"), 33, 22), "call_fire")
    assert (call["at"], call["round"], call["sheaf"], call["battery"]) == ([33, 22], "hef", "along", "guns")


def test_a_deployment_is_drafted_on_the_map(battle):
    objectives = [{"name": "Farm", "at": [10, 44]}]
    red = {"zone": 20, "objectives": objectives, "dummies": [[38, 38]]}
    player = battle([teams("alpha", 5, 2)], [tanks("foe", 30, 35, 2)], [WOOD], defender="red", red_force=red)
    page = follow(player, player.page("/table"), "Foe", "Hidden", "Face west", "Foe 1", "Farm")
    page = tap(player, follow(player, tap(player, page, 12, 40), "Dummy 1"), 22, 38)
    draft = order_on(page, "deploy")
    assert draft["places"] == {"objective-1": [12, 40], "dummy-1": [22, 38]}
    assert (draft["hidden"], draft["facings"], draft["leaders"]) == ({"foe": True}, {"foe": 270}, {"foe": "foe-1"})
    # Outside the zone a unit is brought back to its border, where this one would have nothing to hide in.
    refused = tap(player, follow(player, page, "Foe"), 60, 5)
    assert "starts hidden" in refused["remark"].text
    assert order_on(refused, "deploy") == draft
    assert order_on(tap(player, follow(player, refused, "Hidden"), 60, 5), "deploy")["places"]["foe"] == [60, 28]
    for odd in ("{", "[]", '{"places": {"alpha": [1, 1]}}', '{"leaders": {"foe": "alpha-1"}}'):
        assert order_on(player.page("/table", draft=odd, unit="foe"), "deploy") == {"type": "deploy"}


def test_hidden_units_mines_values_and_leaders_leave_no_trace_on_the_enemys_pages(battle):
    def twin(real, dummy, count, leader, mines, value, boat):
        red = [
            tanks("ambush", *real, count, hidden=True),
            teams("pickets", 36, 38, 2, hidden=True),
            tanks("foe", 10, 30, 3, leader=leader),
            tanks("lurker", *boat, 1, "hunter-submarine"),
        ]
        force = {
            "dummies": [dummy],
            "minefields": [{"at": [16, 12], "kind": mines}],
            "objectives": [{"name": "Farm", "at": [10, 44], "value": value}],
        }
        blind = {"fire_control": "basic"}
        fields = {"defender": "red", "red_force": force, "modules": ["underwater"], "conditions": {"water": "turbid"}}
        blue = battle([tanks("alpha", 10, 10, 2, blind)], red, [WOOD, SEA], holds=None, **fields)
        enemy = Visitor(blue.app).enter(blue.link("red"))
        follow(enemy, enemy.page("/table"), "Deploy")
        start = begun(blue, 1)
        picked = follow(blue, start, "Alpha")
        pages = [blue.page(), picked, tap(blue, picked, 16, 12), blue.page("/table", hint=1), blue.page("/log")]
        pages.append(follow(blue, picked, "Foe", "Change the shot of Alpha 1"))
        for key in ("ambush", "ambush-1", "lurker", "marker-a"):
            pages += [blue.page("/table", unit=key), blue.page("/table", unit="alpha", target=key)]
        return [[re.sub(r"[0-9a-f]{16,}", "", page.source) for page in each] for each in (pages, [enemy.page()])]

    first = twin((24, 35), (30, 35), 2, 1, "mines", 1, (70, 45))
    second = twin((30, 35), (24, 35), 3, 3, "dummy", 3, (66, 40))
    assert first[0] == second[0]
    assert first[1] != second[1]


def test_an_obstacle_plan_outlasts_a_tap_on_a_unit(battle):
    player = battle([teams("alpha", 5, 2)], [tanks("foe", 30, 35)], defender="red", modules=["engineering"])
    page = tap(player, tap(player, follow(player, player.page("/table"), "Wire"), 20, 30), 26, 30)
    page = follow(player, page, "Keep it")
    page = player.page("/table", **dict(parse_qsl(page["unit-foe"].attrs["data-pick"])))
    assert order_on(page, "plan_obstacles")["obstacles"] == [{"kind": "wire", "points": [[20, 30], [26, 30]]}]
    assert order_on(follow(player, page, "1. Wire"), "plan_obstacles")["obstacles"] == []


def test_a_seat_that_waits_plans_a_move_and_the_referees_tools_pick_one_element(battle):
    blue = battle([tanks("alpha", 30, 10)], [tanks("foe", 30, 40, 2), teams("far", 70, 46)], holds=None)
    red = Visitor(blue.app).enter(blue.link("red"))
    follow(red, red.page("/table"), "Deploy")
    begun(blue, 1)
    move = order_on(red.page("/table", planning=1, unit="foe", order="move", at="30,36"), "move")
    red.do("/plan", action=json.dumps(move))
    assert red.page("/table", planning=1)["unit-foe"].attrs["data-at"] == "30,36"
    assert {"unit": "foe-2"} in red.page("/console").picks


def test_an_assault_that_is_asked_for_by_name_has_the_only_card(battle):
    player = battle([teams("alpha", 30, 10, 3, "powered")], [teams("foe", 30, 17), teams("far", 70, 46)])
    (named,) = (each for each in follow(player, begun(player), "Alpha").picks if "only" in each)
    pages = player.page("/table", unit="alpha", target="foe"), player.page("/table", **named)
    assert [[action["type"] for action in page.actions if "target" in action] for page in pages] == [
        ["fire", "close_assault"],
        ["close_assault"],
    ]


def test_a_shot_says_when_moving_has_cost_it_a_die(battle):
    player = battle([tanks("alpha", 30, 10)], [tanks("foe", 30, 25), teams("far", 70, 46)])
    page = follow(player, begun(player), "Alpha", "Foe", "Move more than half")
    assert "D8 on the move against D8" in page.having("class", "ds-shots")[0].text


def test_a_card_says_what_its_order_is_for(battle):
    player = battle([tanks("alpha", 30, 10)], [teams("far", 70, 46)])
    card = follow(player, begun(player), "Alpha", "Discharge smoke").having("class", "card")[0]
    assert "HELs and missiles cannot fire through" in card.text and "DS-SMK-2" in card.text


def test_opportunity_fire_suggests_the_unit_with_the_best_odds(battle):
    player = battle([tanks("alpha", 30, 10)], [tanks("distant", 5, 40), tanks("near", 30, 26)])
    page = follow(player, tap(player, follow(player, begun(player), "Alpha"), 30, 13), "Confirm")
    assert order_on(page, "opportunity_fire")["unit"] == "near"
    distant, near = map(int, re.findall(r"(\d+)%", page.having("aria-label", "Who fires")[0].text))
    assert 0 < distant < near


def test_a_scenarios_picture_shows_the_armies_but_not_what_hides(visitor):
    def pictured(scenario_id):
        return " ".join(
            each.text for each in visitor().read("/new", scenario=scenario_id).elements if each.tag == "title"
        )

    aller, reef = pictured("aller-bridge"), pictured("widows-reef")
    assert [name in aller for name in ("Sabre", "Reserve", "Hunters", "Mortars")] == [True, True, False, False]
    assert [name in reef for name in ("Crabs", "Lifeguards", "Minnows")] == [True, True, False]


def test_a_side_sees_its_own_mines_while_it_plans_its_obstacles(battle):
    force = {"minefields": [{"at": [16, 30], "kind": "mines"}]}
    armies = [teams("alpha", 5, 2)], [tanks("foe", 30, 35)]
    blue = battle(*armies, holds=None, defender="red", red_force=force, modules=["engineering"])
    red = Visitor(blue.app).enter(blue.link("red"))
    assert [len(each.page().having("class", "t-ds-minefield")) for each in (red, blue)] == [1, 0]
