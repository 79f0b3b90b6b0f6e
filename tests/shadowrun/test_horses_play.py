"""Whole fights with the module on, off, and switched off on the way. SANDTABLE_SOAK=N plays N times as many."""

import os
import re
from pathlib import Path

import msgspec
import pytest

from app.engine.questions import question_for
from app.engine.views import view
from app.lab.simulation import play
from app.resolver.storage import game_type
from app.rules import shadowrun
from app.rules.shadowrun.field import field_of
from app.rules.shadowrun.sheet import sheet
from tests.support.chases import bike, chase, driven, places, steer
from tests.support.horses import HORSES, animal, hurt, novice, pair, ride
from tests.support.shadowrun import area, foe, held, hits, person, refused, staged

SOAK = int(os.environ.get("SANDTABLE_SOAK", "1"))
READY = {"mountie": ["az-150"], "gaucho": ["warhawk", "lariat"], "paladyne": ["lance"]}


def rodeo(library, arena, modules, seed):
    """The templates and a beginner, against a bike, a rider with a passenger and, on the table, a loose griffin."""
    y = 10 * (arena == "table")
    blue = [
        person(key[:4], 10 + 2 * n, y, character=key, mounted=True, ready=READY[key]) for n, key in enumerate(READY)
    ]
    blue += novice("spirited-horse", x=8, y=y)
    roper = {"skills": {"animal-handling": 3, "armed-combat": 6}, "arms": [held("heavy-lariat"), held("sword")]}
    pillion = person("pillion", 7, 1.5 * y, mount="hack")
    pillion["placed"]["passenger"] = True
    red = [person("roper", 7, 1.5 * y, mount="hack", **roper), pillion, animal("elephant", 7, 1.5 * y, "hack")]
    red += driven("foe", "bike", "rapier", 5, 1.5 * y, arms=[held("sword"), held("predator")])
    fields = {"turns": 4, "surprise": seed % 2 == 1, "by_hand": ("measures",) * (seed % 3 == 2)}
    if arena == "chase":
        return staged(library, blue, red, chase={"quarry": "blue"}, **fields).lay_out("test", modules)
    red += [
        animal("griffin", 14, 14, "griffin"),
        person("lurker", 20, 20, character="gaucho", mounted=True, hidden=True),
    ]
    return staged(library, blue, red, [area("wall", 15, 13, 22, 13.4)], **fields).lay_out("test", modules)


@pytest.mark.parametrize("seed", range(SOAK))
@pytest.mark.parametrize("modules", [HORSES, {}], ids=["on", "off"])
@pytest.mark.parametrize("arena", ["table", "chase"])
def test_random_legal_play_finishes(library, arena, modules, seed):
    rules, cited = library.games["shadowrun"], set()
    for number, outcome in enumerate(
        play(rules.system, rodeo(library, arena, modules, seed), f"{seed}", ("blue", "red"))
    ):
        game = outcome.game
        cited |= {rule for entry in outcome.entries for rule in entry.rules}
        rules.validate(game)
        for asked in game.flow.asked if number % 10 == 0 else ():
            assert msgspec.json.decode(msgspec.json.encode(game), type=game_type(rules.system)) == game
            seen = view(game, asked.side)
            assert all(sheet(seen, unit) for unit in seen.units.values())
            for order in (each for each in question_for(seen, asked.side).offers(seen) if hasattr(each, "preview")):
                assert order.label(field_of(seen))
                assert all(-1e-9 <= chance <= 1 + 1e-9 for _, chance in order.preview(field_of(seen)).chances)
    assert game.result
    assert cited <= set(library.rules)
    assert any(rule.startswith("HO-") for rule in cited) == bool(modules)


def test_a_fight_on_foot_is_the_same_with_the_module_on_or_off(library):
    def log(modules):
        outcomes = play(shadowrun.SYSTEM, library.lay_out("street-fight", modules), "fixed")
        return [(entry.text, entry.rules, entry.rolls) for outcome in outcomes for entry in outcome.entries]

    assert log(HORSES) == log({})


def test_with_the_module_off_a_blow_from_a_bike_is_the_base_games(stage):
    table = ride(stage, driven("ace", "bike", "rapier", 10, 10, arms=[held("knife")]), [foe(y=76)], modules={})
    table.order("drive", path=[[10, 75]])
    entries = table.strike(4, 1, 1, 1, *hits(0, 4), *hits(0, 4), *hits(4, 4))
    assert "against 4" in entries.text and "resisted 4L" in entries.text


def test_with_the_module_off_riders_fight_on_foot(stage):
    table = ride(stage, pair(arms=[held("lariat")]), dice=[6, 1, 1], modules={})
    assert (table.unit("ace").mount, table.acting, table.unit("ace").pools) == (None, (10, "ace"), {"combat": 6})
    refused(None, table.order, "lasso", target="foe")


def test_with_the_module_off_a_horse_in_a_chase_is_a_plain_conveyance(stage):
    table = chase(stage, pair(x=20, y=0), bike())
    steer(table, "ace", "flee")
    steer(table, "foe", "pursue", 4, 4, 3, 3, *hits(0, 4), 6, 1)
    assert (places(table, "nag"), table.acting) == ((28,), (10, "ace"))


def test_switching_it_off_frees_captives_and_puts_riders_down(stage):
    table = ride(stage, pair(arms=[held("lariat")]), [foe(y=13)])
    table.order("lasso", *hits(2, 4), *hits(0, 4), target="foe")
    table.referee("toggle_module", module="horses", on=False)
    table.end()
    assert (table.unit("ace").mount, table.game.markers) == (None, {})
    table.referee("toggle_module", module="horses", on=True)
    assert table.offers("move", unit="foe")


def test_switching_it_off_drops_a_crash_test_that_is_waiting(stage):
    table = ride(stage)
    hurt(table, "nag", "M")
    assert table.question("blue").topic == "control_pool"
    table.referee("toggle_module", module="horses", on=False)
    assert (table.unit("ace").mount, table.boxes("ace"), table.acting) == (None, (0, 0), (13, "ace"))


def test_no_base_file_names_the_module():
    folder = Path(shadowrun.__file__).parent
    base = [path for path in folder.rglob("*.py") if "modules" not in path.relative_to(folder).parts]
    assert [path.name for path in base if re.search(r"horses|\bHO-\d", path.read_text("utf-8"))] == []
