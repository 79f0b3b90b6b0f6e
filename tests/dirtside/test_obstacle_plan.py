"""The obstacle plan and its review (EN-6), and switching the engineering module."""

import pytest

from app.lab.simulation import play
from app.resolver.door import Resolver
from app.server import create_app
from app.settings import Settings
from tests.support.api import ApiGame, client_for, refused
from tests.support.dirtside import FAR, chits, scenario, tanks, teams
from tests.support.engineering import CHARGES, blown, crater, crossing, drive, engineered, kinds_on, line, refusal
from tests.support.table import with_scenario
from tests.web.visitors import Visitor

WIRE = {"kind": "wire", "points": [[5, 12], [15, 12]]}
ALPHA = tanks("alpha", 10, 5)


def planning(stage, defender="blue", **force):
    force = {"zone": 20, "preparations": [WIRE]} | force
    return engineered(stage, [ALPHA], begin=False, defender=defender, blue_force=force, features=crossing())


def test_one_click_accepts_the_suggestion_and_an_unclaimed_referee_is_absent(stage):
    game = planning(stage)
    assert game.act("blue", "plan_obstacles").rules >= {"EN-6", "EN-16"}
    assert kinds_on(game)[-1] == "wire"
    assert game.question("blue").stored_as == "dirtside.deploy"


@pytest.mark.parametrize(
    ("obstacle", "rule"),
    [
        ({"kind": "moat", "points": [[1, 1]]}, "EN-6"),
        ({"kind": "wire", "points": [[1, 1]]}, "EN-16"),
        ({"kind": "wire", "points": [[1, 1], [1, 1]]}, "EN-16"),
        ({"kind": "wire", "points": [[1, 1], [-1, 1]]}, "EN-6"),
        ({"kind": "wire", "points": [[1, 1], [38, 1]]}, "EN-6"),
        (crater(10, 21), "EN-6"),
        (crater(10, 15), "EN-13"),
        ({"kind": "charges", "points": [[30, 15]]}, "EN-8"),
    ],
)
def test_a_plan_keeps_to_its_ground_and_its_allowance(stage, obstacle, rule):
    assert refusal(planning(stage).act, "blue", "plan_obstacles", obstacles=[obstacle]).rule == rule


def test_without_control_of_the_ground_only_wire_and_expedient_ditches_are_allowed(stage):
    game = planning(stage, defender=None)
    for obstacle in (crater(20, 5), CHARGES, WIRE | {"kind": "deliberate-ditch"}):
        assert refusal(game.act, "blue", "plan_obstacles", obstacles=[obstacle]).rule == "EN-6"
    game.act("blue", "plan_obstacles", obstacles=[WIRE | {"kind": "expedient-ditch"}])
    game.act("red", "plan_obstacles")
    assert kinds_on(game)[-1] == "expedient-ditch"


def test_a_scenario_with_a_bad_suggestion_is_refused(stage):
    assert "no bridge" in refusal(engineered, stage, [ALPHA], CHARGES).detail


def test_the_referee_sends_a_plan_back_and_approves_the_next(stage):
    game = planning(stage)
    game.visit("referee")
    game.act("blue", "plan_obstacles", obstacles=[WIRE, CHARGES])
    assert game.waiting_for == ["referee"]
    assert "rigged" not in game.log("red").text
    game.restart()
    assert "EN-6" in game.choose("referee", "send_back").rules
    assert "sent your obstacle plan back" in game.question("blue").prompt(game.game)
    game.act("blue", "plan_obstacles", obstacles=[crater(10, 8)])
    assert not game.game.progress.works
    game.choose("referee", "approve")
    assert [each.kind for each in game.game.progress.works] == ["crater"]
    assert not game.field.markers("charges")


@pytest.fixture
def club(library):
    fields = {
        "defender": "blue",
        "turns": 1,
        "modules": ["engineering"],
        "blue_force": {"preparations": [WIRE, CHARGES]},
    }
    return with_scenario(library, "dirtside", scenario([ALPHA], [FAR], crossing(), **fields))


def test_the_review_through_the_api_and_hints_to_the_end(sqlite, club):
    game = ApiGame(client_for(sqlite, club), "test", referee=True, ask_me=False).sit_down()
    refused(game.post("referee", {"type": "choose", "choice": "approve"}), 403)
    game.follow_hint()
    asked = game.get("referee")
    assert (asked["my_move"], len(asked["question"]["obstacles"])) == (True, 2)
    assert game.get("red")["waiting_for"] == [{"side": "referee", "task": "review an obstacle plan"}]
    assert len(game.get("referee", "/offers")["actions"]) == 2
    for seat in ("blue", "spectator"):
        refused(game.post(seat, {"type": "choose", "choice": "approve"}), 403)
    refused(game.post("referee", {"type": "concede"}), 403)
    copy = ApiGame(game.client, document=game.get("referee", "/export"))
    assert len(copy.get("blue")["progress"]["works"]) == 1
    game.post("referee", game.get("referee", "/hint")["action"]).raise_for_status()
    assert game.play_out()["status"] == "finished"


def test_a_referee_who_runs_a_side_is_still_asked(sqlite, club):
    game = ApiGame(client_for(sqlite, club), "test", referee_side="red", ask_me=False).sit_down()
    game.act("blue", "plan_obstacles")
    assert game.get("referee")["question"]["kind"] == "engineering.review_plan"
    game.act("referee", "choose", choice="approve")
    assert game.get("blue")["my_move"]


def test_the_review_on_the_referees_page(sqlite, club):
    host = Visitor(create_app(Settings(), Resolver(sqlite, club)))
    host.enter("/new", {"scenario": "test", "module.engineering": "on", "side.blue": "me", "referee": "friend"})
    referee = Visitor(host.app).enter(host.link("referee"), {"name": ""})
    assert "Waiting for the referee to review" in host.play({"type": "plan_obstacles"})["whose-move"].text
    page = referee.page()
    assert '10" of wire and 1 rigged bridge' in page["whose-move"].text
    assert [action["choice"] for action in page.actions] == ["approve", "send_back"]
    assert referee.page("/console")["tool-game"]
    assert "to deploy" in referee.play(page.actions[0], page)["whose-move"].text


def test_a_battle_in_memory_needs_no_referee(club):
    *_, last = play(club.games["dirtside"].system, club.lay_out("test"), "seed")
    assert last.game.result


@pytest.mark.parametrize(("attackers", "dug_in", "noted"), [(2, True, True), (3, True, False), (2, False, False)])
def test_an_attack_on_a_dug_in_force_at_under_3_to_1_is_noted(stage, attackers, dug_in, noted):
    red = [teams(f"foe{number}", 60 + 3 * number, 46) for number in range(attackers)]
    game = engineered(stage, [ALPHA | {"dug_in": dug_in}], red=red, defender="blue")
    assert ("3 to 1 is advised" in game.log("red").text) == noted


def test_a_battle_that_meets_no_obstacle_is_the_same_with_the_module_on(stage):
    stories = []
    for modules in ({}, {"engineering": {}}):
        game = stage([tanks("alpha", 10, 10)], [tanks("foe", 10, 35), FAR], crossing(), modules=modules, turns=1)
        entries = [*drive(game, 16), *game.hold(), *game.fire(2, 7, *chits("R3", "Y3", "G1"))]
        game.next_turn()
        told = [(each["text"], each["rules"], each["rolls"]) for each in entries]
        stories.append((told, game.game.units, game.game.markers, game.game.progress, game.game.result))
    assert stories[0] == stories[1]


def test_the_referee_switches_the_module_on_and_off_in_mid_game(stage):
    game = stage([tanks("alpha", 10, 10)], blue_force={"preparations": [line("expedient-ditch")]}, defender="blue")
    game.referee("toggle_module", module="engineering", on=True)
    game.act("blue", "plan_obstacles")
    game.choose("referee", "approve")
    assert refusal(drive, game, 14).rule == "EN-14"
    game.referee("toggle_module", module="engineering", on=False)
    assert game.checked("move", paths={"alpha-1": [[10, 14]]})
    game.referee("toggle_module", module="engineering", on=True)
    assert refusal(drive, game, 14).rule == "EN-14"


def test_switching_off_during_the_review_lets_play_go_on(stage):
    game = planning(stage)
    game.visit("referee")
    game.act("blue", "plan_obstacles")
    game.referee("toggle_module", module="engineering", on=False)
    assert game.question("blue").stored_as == "dirtside.deploy"


def test_switching_off_makes_a_weakened_bridge_sound(stage):
    game = blown(stage, 1, 1)
    game.referee("toggle_module", module="engineering", on=False)
    drive(game, 20)
    assert game.at() == (10, 20)
