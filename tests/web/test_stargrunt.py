"""The Stargrunt page through seeded random play. The autouse fixture fails a test if the page logs a fault."""

import json
from collections import Counter
from random import Random
from urllib.parse import parse_qsl

import pytest

from app.engine.questions import as_json, question_for
from app.engine.views import view
from tests.web.test_rendering import LIBRARY, seeded_site
from tests.web.visitors import Visitor

STEPS = 14


def wander(player, page, rng):
    """Pick, drag and tap at random, and give each page on the way."""
    for _ in range(3):
        x, y = (rng.uniform(-2, 50) for _ in range(2))
        aims = [dict(parse_qsl(aim)) for name in ("data-aim", "data-drag") for aim in page.values(name)]
        buttons = [
            dict(parse_qsl(each.attrs["data-pick"])) for each in page.having("data-pick") if each.tag == "button"
        ]
        picks = [pick for pick in buttons if "hint" not in pick]
        taps = [aim | {"at": f"{x},{y}"} for aim in aims]
        page = player.page("/table", **rng.choice((taps if rng.random() < 0.3 else picks) or [{}]))
        yield page


@pytest.mark.parametrize("scenario", LIBRARY.scenarios_of("stargrunt"), ids=lambda scenario: scenario.id)
def test_the_page_renders_and_offers_only_what_is_legal(sqlite, library, scenario):
    rng = Random(scenario.id)
    app = seeded_site(sqlite, library, rng)
    fields = {f"side.{side.id}": "me" for side in scenario.sides} | {f"module.{key}": "on" for key in scenario.modules}
    with Visitor(app) as player:
        page, offered = player.enter("/new", {"scenario": scenario.id} | fields).page(), set()
        for _ in range(STEPS):
            seat = page["state"].attrs["data-seat"]
            seen = view(app.state.resolver.match(player.game_id).game, seat)
            question = question_for(seen, seat)
            for each in (page, *wander(player, page, rng)):
                assert max(Counter(each.values("id")).values()) == 1
                offered |= {question.read(seen, action).__struct_config__.tag for action in each.actions}
            page = player.play(as_json(question.random_answer(seen, rng)), page)
        assert {"deploy", "move"} < offered
        assert player.page("/table", hint=1).actions
        assert player.page("/log")["slider"]


def test_every_drag_is_snapped_to_a_move_that_is_accepted(visitor):
    rng = Random(1)
    player = visitor().enter("/new", {"scenario": "farm-patrol", "side.marines": "me", "side.militia": "me"})
    page = player.page()
    while not page.having("data-aim"):
        ready = [each for each in page.having("data-drag") if "order=move" in each.attrs["data-drag"]]
        page = player.page(**dict(parse_qsl(ready[0].attrs["data-pick"]))) if ready else player.play(page.actions[0])
    seat, aim = page["state"].attrs["data-seat"], dict(parse_qsl(page.values("data-aim")[0]))
    seen = view(player.app.state.resolver.match(player.game_id).game, seat)
    for pace in ("", "normal", "combat") * 5:
        via, at = (f"{rng.uniform(0, 36)},{rng.uniform(8, 22)}" for _ in range(2))
        (move,) = player.page("/table", **aim, at=at, pace=pace, via=rng.choice(["", via])).actions
        assert question_for(seen, seat).read(seen, move).path
    for odd in ("nan,1", "1e400,2", "@", "1,2,3", "9e99,-9e99"):
        assert player.page("/table", **aim, **dict.fromkeys(("at", "via", "figure", "figures", "to", "facing"), odd))[
            "state"
        ]


def test_a_card_says_what_its_order_is_for_and_a_finished_battle_has_nobody_to_act(visitor):
    player = visitor().enter("/new", {"scenario": "farm-patrol", "side.marines": "me", "side.militia": "me"})
    page = player.page()
    while not (ready := [each for each in page.values("data-drag") if "order=move" in each]):
        page = player.play(page.actions[0])
    unit = dict(parse_qsl(ready[0]))["unit"]
    assert "range die against it" in player.page("/table", unit=unit, order="go_in_position").source
    assert "Most tests" not in player.page("/table", unit=unit, order="reorganise").source
    assert "to act" in player.page()["armies"].text
    player.play({"type": "concede"})
    assert "to act" not in player.page()["armies"].text


def test_a_plan_is_its_seats_own_and_closes_when_the_go_comes(visitor):
    marines = visitor().enter("/new", {"scenario": "farm-patrol", "side.marines": "me"})
    players = [marines, visitor().enter(marines.link("militia"))]
    for player in players:
        player.play(player.page().actions[0])
    moving, waiting = sorted(players, key=lambda player: len(player.page().having("id", "open-plan")))
    before = moving.page("/table").source
    aim = dict(parse_qsl(waiting.page(planning=1).values("data-drag")[0])) | {"at": "18,15", "planning": "1"}
    (move,) = waiting.page("/table", **aim).actions
    waiting.do("/plan", action=json.dumps(move))
    assert "Queued" in waiting.page(planning=1)["plan"].text
    assert moving.page("/table").source == before
    assert waiting.submit("/plan", action='{"type": "concede"}').status_code == 422
    assert moving.submit("/plan", action='{"type": "finish_turn"}').status_code == 422

    waiting.do("/plan/undo")
    moving.play({"type": "finish_turn"})
    page = waiting.page("/table", **aim)
    assert "Your move" in page["whose-move"].text
    assert move not in page.actions


def test_a_thumbnail_shows_no_hidden_unit(visitor, library):
    units = library.lay_out("ridge-assault").units.values()
    titles = {
        each.text.split(",")[0]
        for each in visitor().read("/new", scenario="ridge-assault").elements
        if each.tag == "title"
    }
    assert {unit.name for unit in units if unit.seen_by == "public" and not unit.aboard} <= titles
    assert {unit.name in titles for unit in units if unit.seen_by != "public"} == {False}


def test_SG_DICE_5_the_odds_page_takes_a_list_of_dice(visitor):
    dice = {"firer_dice": [4, ""], "range_die": 4}
    # A d4 beats a d4 in 6 cases of 16.
    assert "37.5%" in visitor().read("/odds", calculator="stargrunt-fire", **dice)["outcomes"].text
    assert visitor().read("/odds", calculator="stargrunt-wound")["outcomes"].text


@pytest.mark.parametrize("dice", [[], [7], 8, None])
def test_bad_dice_are_refused_with_what_is_allowed(visitor, dice):
    reply = visitor().post("/api/v1/odds/stargrunt-fire", json={"firer_dice": dice, "range_die": 4})
    assert reply.status_code == 422
    assert "firer_dice: a list, each 4, 6, 8, 10 or 12" in reply.text
