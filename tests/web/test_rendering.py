"""Seeded random play by what the page offers. The autouse fixture fails it if the page ever logs a fault."""

from collections import Counter
from random import Random

import pytest

from app.engine.dice import Cup
from app.engine.questions import question_for
from app.engine.views import view
from app.library.catalogue import Library, installed
from app.resolver.door import Resolver
from app.rules.portable.actions import EndTurn
from app.server import create_app
from app.settings import Settings
from tests.web.visitors import Visitor

STEPS = 16
LIBRARY = Library()


def variants():
    """Each scenario as it comes, then every value of every option, several to a game and the scenarios in turn."""
    for game_id, rules in installed().items():
        # Play on a free-measure table needs taps and drags, and has a test file of its own.
        if game_id != "portable":
            continue
        scenarios = [scenario.id for scenario in LIBRARY.scenarios_of(game_id)]
        yield from ((scenario, {}) for scenario in scenarios)
        modules = {f"module.{module}": "on" for module in rules.modules}
        options = {f"option.{option.id}": option for option in rules.system.options}
        options |= {f"{key}.{option.id}": option for key, module in rules.modules.items() for option in module.options}
        for n in range(max(len(scenarios), *(len(option.choices) for option in options.values()))):
            # Staggered, so that one option which replaces a rule does not always hide another.
            chosen = {
                name: each.choices[(n + i) % len(each.choices)].id for i, (name, each) in enumerate(options.items())
            }
            yield scenarios[n % len(scenarios)], modules | chosen
    yield "powick-bridge", {"module.trotters-gallopers": "on", "dice": "typed"}
    yield "the-crossing", {"module.trotters-gallopers": "on", "trotters-gallopers.labels": "players"}


VARIANTS = list(variants())


def seeded_site(database, library, rng):
    class SeededCup(Cup):
        def value(self, stream, counter, sides):
            return rng.randint(1, sides)

    return create_app(Settings(), Resolver(database, library, SeededCup))


def wander(player, page, rng):
    """Follow the page's picks, enemies in reach first, and give each page on the way."""
    yield page
    for wanted in ("ready", "in-reach"):
        marked = [each for each in page.having("data-pick") if wanted in (each.attrs.get("class") or "").split()]
        if marked:
            pick = page.picks[page.having("data-pick").index(rng.choice(marked))]
            page = player.page("/table", **pick)
            yield page


@pytest.mark.parametrize(("scenario", "fields"), VARIANTS, ids=[f"{n}-{each[0]}" for n, each in enumerate(VARIANTS)])
def test_every_page_renders_and_every_offer_is_accepted(sqlite, library, scenario, fields):
    rng = Random(f"{scenario}{fields}")
    app = seeded_site(sqlite, library, rng)
    sides = [side.id for side in library.scenario(scenario)[1].sides]
    seats = {f"side.{side}": "me" for side in sides} | {"referee": "me"}
    with Visitor(app) as player:
        player.enter("/new", {"scenario": scenario} | seats | fields).enter(player.link("spectator"))
        page, played = player.page(), Counter()
        for step in range(STEPS):
            match = app.state.resolver.match(player.game_id)
            if match.game.result:
                break
            seen = view(match.game, page["state"].attrs["data-seat"])
            question = question_for(seen, page["state"].attrs["data-seat"])
            pages = list(wander(player, page, rng))
            if step % 3 == 0:
                pages.append(player.page("/table", hint=1))
            else:
                seat = rng.choice([*sides, "spectator", "referee"])
                assert player.page("/table", seat=seat, unit=rng.choice(list(seen.units)))
            for action in (action for each in pages for action in each.actions):
                question.read(seen, action)
            offers = pages[-1].actions
            action = rng.choice([each for each in offers if each["type"] != "end_turn"] or offers)
            page = player.play(
                {"type": "end_turn"} if step % 8 == 7 and {"type": "end_turn"} in offers else action, page
            )
            played[action["type"]] += 1
        assert len(played) > 1, played

        for seat in [*sides, "spectator", "referee"]:
            path = "/console" * (seat == "referee")
            whole = player.page(path, seat=seat, unit=rng.choice(list(seen.units)))
            assert max(Counter(whole.values("id")).values()) == 1
        length = int(player.page("/log", seat="referee")["slider"].attrs["max"])
        for entry in rng.sample(range(1, length + 1), 4):
            assert player.page("/replay", seat="referee", entry=entry).values("data-shown") == [str(entry)]


def test_a_whole_battle_replays_at_every_entry(sqlite, library):
    with Visitor(seeded_site(sqlite, library, Random(1))) as watcher:
        assert watcher.start(royalists="computer", parliament="computer").page()["result"]
        entries = watcher.page("/log", entry=1).values("data-entry")
        assert len(entries) > 20
        for entry in entries:
            assert watcher.page("/replay", entry=entry).values("data-shown") == [entry]


@pytest.mark.parametrize("game_id", installed())
def test_the_rules_page_has_an_anchor_for_each_rule(visitor, game_id):
    chapters = [chapter for part in installed()[game_id].chapters.values() for chapter in part]
    page = visitor().read(f"/rules/{game_id}")
    anchors = Counter(page.values("id"))
    assert {anchors[rule.id] for chapter in chapters for rule in chapter.rules} == {1}
    assert {link[1:] for link in page.values("href") if link.startswith("#")} <= set(anchors)


@pytest.mark.parametrize(
    ("path", "marked"), [("/", []), ("/rules/portable", ["Rules"]), ("/house-rules", ["House rules"])]
)
def test_the_masthead_marks_the_section_that_is_open(visitor, path, marked):
    assert [each.text for each in visitor().read(path).having("aria-current", "true")] == marked


def test_the_teaching_battle_says_how_to_win(visitor):
    # A third of Parliament's 10 SP, rounded up.
    assert "take 4 SP off the Parliamentarians" in visitor().start(royalists="me").page()["to-win"].text


def test_a_hint_to_end_the_turn_lights_that_button(visitor, monkeypatch):
    player = visitor().start(royalists="me")
    assert not player.page()["finish"].attrs["class"]
    monkeypatch.setattr("app.rules.portable.page.scene.hint_in", lambda *_: EndTurn())
    assert player.page("/table", hint=1)["finish"].attrs["class"] == "primary"
