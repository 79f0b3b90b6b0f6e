"""With one seed, fights that differ only in a hidden character look alike until a rule discloses it."""

from random import Random

import pytest

from app.engine import runner
from app.engine.dice import Cup, Seed
from app.engine.questions import as_json, question_for
from app.engine.views import entry_view, view
from tests.support.shadowrun import ace, area, foe, hits, person, refused, staged

DISCLOSING = {"SR-HID-1", "SR-END-1"}
WALL = [area("wall", 40, 0, 41, 60)]


def lurker(x=10, y=30, **fields):
    return person("lurker", x, y, hidden=True, **fields)


def known_to(viewer, system, outcome):
    seen = view(outcome.game, viewer)
    question = question_for(seen, viewer)
    entries = [shown for entry in outcome.entries if (shown := entry_view(entry, viewer))]
    return seen, entries, outcome.final, question and (list(question.offers(seen)), system.advise(seen, question))


def actions_alike(library, seed):
    """Against no hidden character at all, a slow one in sight and a fast one out of it."""
    secrets = [[], [lurker(reaction=1)], [person("ghost", 60, 10, hidden=True, reaction=25, initiative_dice=3)]]
    blue, red = [ace(), person("pal", 14, 10)], [foe(y=22, threat=None), person("guard", 16, 22)]
    games = [
        staged(library, blue, red + secret, WALL, turns=3, surprise=seed % 2 == 1).lay_out("test") for secret in secrets
    ]
    system, rng = library.games["shadowrun"].system, Random(seed)
    cups = [Cup((Seed.of(bytes([seed]) * 32),)) for _ in games]
    outcomes, actions = [runner.start(system, game, cup) for game, cup in zip(games, cups, strict=True)], 0
    while not outcomes[0].game.result:
        known = [(known_to("blue", system, each), known_to("public", system, each)) for each in outcomes]
        if not known[0] == known[1] == known[2]:
            break
        side = outcomes[0].game.flow.asked[0].side
        seen = view(outcomes[0].game, side)
        action = as_json(question_for(seen, side).random_answer(seen, rng))
        outcomes = [
            runner.answer(system, each.game, cup, side, action) for each, cup in zip(outcomes, cups, strict=True)
        ]
        actions += 1
    shown = [entry for outcome in outcomes for entry in outcome.entries if entry.seen_by == "public"]
    assert DISCLOSING & {rule for entry in shown for rule in entry.rules}
    return actions


def test_random_play_diverges_only_where_a_rule_discloses(library):
    assert sum(actions_alike(library, seed) for seed in range(6)) > 100


def test_nobody_is_asked_to_type_in_a_hidden_characters_dice(stage):
    table = stage([ace()], [foe(), lurker()], dice=(), by_hand=("dice",))
    table.choose("blue", "6")
    table.choose("red", "1", dice=[4])
    assert (table.acting, table.unit("lurker").next_phase) == ((10, "ace"), 8)


def test_a_hidden_character_holds_its_action_unseen_until_signalled(stage):
    table = stage([ace()], [foe(), lurker(reaction=20)])
    assert "Lurker has initiative 21" in table.log("red").text
    refused("SR-RNG-1", table.fire, target="lurker")
    table.call("damage", *hits(4, 4), unit="lurker", power=2)
    table.call("test", *hits(4, 4), unit="lurker")
    assert "Lurker" not in repr(table.log("blue")) + repr(view(table.game, "blue"))
    table.end()
    table.order("signal", unit="foe", friend="lurker")
    table.end()
    table.choose("red", "act")
    assert table.acting == (5, "lurker")


def test_an_ambush_is_sprung_by_an_enemy_in_range(stage):
    table = stage([ace()], [foe(30), lurker(ambush=17)])
    table.move(10, 12)
    assert table.unit("lurker").seen_by == "red"
    assert "Lurker came out of hiding" in table.move(10, 13).text


@pytest.mark.parametrize(("stealth", "seen_by"), [(1, "public"), (2, "red")])
def test_observing_in_detail_must_outscore_stealth(stage, stealth, seen_by):
    table = stage([ace()], [foe(), lurker(skills={"stealth": 3})])
    assert len(table.order("search", *hits(2, 4), *hits(stealth, 3)).rolls) == 4
    assert table.unit("lurker").seen_by == seen_by


def test_the_last_of_a_side_comes_out(stage):
    table = stage([ace()], [foe(), lurker()])
    table.call("damage", unit="foe", level="D", resisted="none")
    assert (table.game.result, table.unit("lurker").seen_by) == (None, "public")
