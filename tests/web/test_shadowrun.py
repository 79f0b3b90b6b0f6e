"""The Shadowrun page through seeded random play. The autouse fixture fails a test if the page logs a fault."""

import re
from collections import Counter
from contextlib import ExitStack
from math import dist
from random import Random
from urllib.parse import parse_qsl

import pytest

from app.engine.questions import as_json, question_for
from app.engine.views import view
from app.rules.shadowrun.action import Orders
from app.rules.shadowrun.page.scene import draw_scene
from tests.support import chases
from tests.support.shadowrun import ace, area, foe, held, person, staged
from tests.web.test_rendering import LIBRARY, seeded_site
from tests.web.test_stargrunt import wander
from tests.web.visitors import Visitor

ORDERS = 5
SMALL = {"width": 40, "depth": 30, "features": [area("wall", 20, 5, 21, 25)]}


def asked(player, page):
    seat = page["state"].attrs["data-seat"]
    seen = view(player.app.state.resolver.match(player.game_id).game, seat)
    return seen, question_for(seen, seat)


def button(page, label, group=None):
    """The selection that it asks for."""
    after = page.elements[page.elements.index(page.having("aria-label", group)[0]) :] if group else page.elements
    found = next(each for each in after if each.tag == "button" and each.text.startswith(label))
    return dict(parse_qsl(found.attrs["data-pick"]))


@pytest.fixture
def fight(sqlite, library):
    """Both sides at one screen, where every die is a 4."""

    class Fours(Random):
        def randint(self, least, most):
            return min(4, most)

    def begin(blue, red, fields=None, **more):
        app = seeded_site(sqlite, staged(library, blue, red, **{"table": SMALL} | more), Fours())
        wanted = {"scenario": "test", "side.blue": "me", "side.red": "me"} | (fields or {})
        return stack.enter_context(Visitor(app)).enter("/new", wanted)

    with ExitStack() as stack:
        yield begin


@pytest.mark.parametrize("scenario", LIBRARY.scenarios_of("shadowrun"), ids=lambda scenario: scenario.id)
def test_the_page_renders_and_offers_only_what_is_legal(sqlite, library, scenario):
    rng = Random(scenario.id)
    fields = {f"side.{side.id}": "me" for side in scenario.sides} | {f"module.{key}": "on" for key in scenario.modules}
    with Visitor(seeded_site(sqlite, library, rng)) as player:
        page, offered = player.enter("/new", {"scenario": scenario.id} | fields).page(), set()
        met = Counter()
        while met[Orders] < ORDERS and not page.having("id", "result"):
            seen, question = asked(player, page)
            met[type(question)] += 1
            tour = isinstance(question, Orders) or met[type(question)] == 1
            for each in (page, *wander(player, page, rng), player.page("/table", hint=1)) if tour else (page,):
                assert max(Counter(each.values("id")).values()) == 1
                offered |= {question.read(seen, action).__struct_config__.tag for action in each.actions}
            page = player.play(as_json(question.random_answer(seen, rng)), page)
        assert len(offered) > 2
        assert player.page("/log")["slider"]
        assert player.page("/standing")["topic-defence_pool"]
        assert player.page("/console", unit=min(seen.units))["tool-call-test"]
        assert player.read("/new", scenario=scenario.id).having("class", "map thumbnail")


def test_the_reference_sheet_lists_the_data(visitor):
    rows = {each.text for each in visitor().read("/rules/shadowrun").elements if each.tag == "tr"}
    assert "Ares Predator9MSA15 5204060" in rows
    assert "Sword(Str+2)M1Edged Weapons" in rows


def test_every_drag_is_snapped_to_a_move_that_is_accepted(fight):
    rng, player = Random(1), fight([ace(17, 10, reaction=9), person("pal", 17, 13)], [foe(14, 10)])
    seen, question = asked(player, player.page())
    places = [(17, 13), (14, 10), (20.5, 10), *((rng.uniform(0, 40), rng.uniform(0, 30)) for _ in range(8))]
    for x, y in places:
        page = player.page("/table", unit="ace", order="move", at=f"{x},{y}", pace=rng.choice(["", "walk", "run"]))
        (move,) = (each for each in page.actions if each["type"] == "move")
        assert question.read(seen, move).path
    for odd in ("nan,1", "1e400,2", "@", "17,10"):
        keys = ("at", "via", "pace", "way", "pool", "rounds", "called")
        assert player.page("/table", unit="ace", order="move", **dict.fromkeys(keys, odd))["state"]
        assert player.page("/table", unit="ace", target="foe", **dict.fromkeys(keys, odd))["state"]


def test_an_attack_is_set_by_buttons_and_shows_its_working(fight):
    player = fight([ace(reaction=9, arms=[held("assault-rifle")], state={"arms": {"mode": "FA"}})], [foe(10, 28)])
    page = player.page("/table", **button(player.page(), "Foe", "Attack"))
    page = player.page("/table", **button(page, "4", "Pool dice"))
    page = player.page("/table", **button(page, "5", "Rounds"))
    (order,) = (each for each in page.actions if each["type"] == "fire")
    assert (order["pool"], order["rounds"]) == (4, 5)
    # 4, +1 at medium range, +5 for recoil and -1 for a target that stands still.
    assert "Firearms 4 + 4 against 9" in page.source
    assert not page.having("aria-label", "Called shot")
    page = player.play(order, page)
    assert "FA, 33/38" in page["character"].text
    tapped = player.page("/table", **dict(parse_qsl(page.values("data-aim")[0])), at="12,10")
    assert "declare the move before the test" in tapped["remark"].text


def test_a_target_that_cannot_be_hit_says_why_and_offers_to_close_in(fight):
    player = fight([ace(reaction=9, arms=[held("sword")])], [foe(10, 20)])
    page = player.page("/table", **button(player.page(), "Foe", "Enemies"))
    assert page["remark"].text == "Foe is out of reach. Move to within 2 m."
    page = player.page("/table", **button(page, "Close in"))
    player.play(next(each for each in page.actions if each["type"] == "move"), page)
    assert "strike" in {each["type"] for each in player.page("/table", unit="ace", target="foe").actions}


def test_the_track_shows_who_acts_who_holds_and_who_is_to_come(fight):
    player = fight([ace(reaction=19)], [foe(reaction=11)])
    assert player.page()["track"].text == "Now 23 Ace 15 Foe 13 Ace 5 Foe 3 Ace"
    assert player.play({"type": "delay", "unit": "ace"})["track"].text == "Held Ace 15 Foe 5 Foe"


def test_a_manoeuvre_is_set_by_buttons(fight):
    player = fight(chases.car(30, **chases.RIG), chases.bike(), chase={"quarry": "blue"})
    page = player.page()
    for label, group in (("Fight", "Manoeuvre"), ("20 m", "Aim for a gap of"), ("1", "Pool dice")):
        page = player.page("/table", **button(page, label, group))
    assert page.actions == [
        {"type": "manoeuvre", "unit": "ace", "choice": "fight", "target": "bike", "pool": 1, "gap": 20}
    ]
    assert player.page("/table", **button(page, "Flee", "Manoeuvre")).actions[0]["choice"] == "flee"


def test_a_seat_deploys_only_its_own_characters(fight):
    fields = {"side.blue": "several", "side.red": "friend"}
    for number, (key, who) in enumerate({"ace": "me", "pal": "friend"}.items()):
        split = {f"name.{number}": key, f"who.{number}": who, f"unit.{key}": number}
        fields |= {f"split.blue.{name}": value for name, value in split.items()}
    player = fight([ace(10, 3), person("pal", 14, 3)], [foe(10, 28)], fields, zone=6)
    assert player.page().values("data-drag") == ["unit=ace"]


def test_a_hidden_character_leaves_no_trace_on_the_other_pages(fight):
    def pages(hidden):
        fields = {"side.red": "friend", "referee": "friend"}
        blue = fight([ace(reaction=9)], [foe(), *hidden], fields)
        people = {"blue": blue} | {key: Visitor(blue.app).enter(blue.link(key)) for key in ("red", "spectator")}
        blue.play({"type": "end_action", "unit": "ace"})
        people["red"].play({"type": "end_action", "unit": "foe"})
        picks = ("", "unit=lurker", "unit=ace&target=lurker", "unit=ace&order=move&at=14,10", "hint=1")
        paths = ("", "/log", *(f"/table?{pick}" for pick in picks))
        return {
            seat: [re.sub(r"[0-9a-f]{16,}", "", each.get(each.game + path).raise_for_status().text) for path in paths]
            for seat, each in people.items()
        }

    without, with_one = pages([]), pages([person("lurker", 14, 10, hidden=True, reaction=20)])
    assert "Lurker" in with_one["red"][0]
    assert (without["blue"], without["spectator"]) == (with_one["blue"], with_one["spectator"])


@pytest.mark.parametrize(("answer", "left"), [("none", 6), ("never", 3), ("all", 0)])
def test_SR_POOL_5_the_defence_pool_follows_its_standing_order(fight, answer, left):
    blue = fight([ace(reaction=9)], [foe(threat=None, natural_armour=9)], {"side.red": "friend"})
    red = Visitor(blue.app).enter(blue.link("red"))
    form = red.page("/standing")["topic-defence_pool"].text
    assert all(words in form for words in ("Ask me", "Half", "No pool dice", "All that", "computer"))
    red.do("/standing", topic="defence_pool", **{"side.answer": answer})
    blue.play({"type": "fire", "unit": "ace", "target": "foe"})
    assert red.page(unit="foe").having("aria-label", f"{left} of 6 left")
    assert red.submit("/standing", topic="release", **{"side.answer": "all"}).status_code == 422


def test_a_target_out_of_reach_is_measured_by_the_longest_weapon(fight):
    player = fight([ace(reaction=9, arms=[held("knife"), held("sword")])], [foe(10, 20)])
    assert player.page("/table", unit="ace", target="foe")["remark"].text.endswith("Move to within 2 m.")


def test_counters_in_a_melee_are_drawn_apart_but_keep_their_places(fight):
    player = fight([ace(reaction=9)], [foe(10, 10.3)])
    seen, _ = asked(player, player.page())
    one, other = draw_scene(seen, None, {}, ()).counters.values()
    assert dist(one.stands[0], other.stands[0]) >= one.girth
    assert {one.at, other.at} == {(10, 10), (10, 10.3)}
