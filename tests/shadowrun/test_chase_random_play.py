"""Seeded random play with vehicles ends, in a chase and on the table. SANDTABLE_SOAK=N plays N times as much."""

import os

import msgspec
import pytest

from app.engine import runner
from app.engine.changes import apply
from app.engine.orders import Order
from app.engine.questions import question_for
from app.engine.views import view
from app.lab.simulation import play
from app.resolver.storage import game_type
from app.rules.shadowrun.field import field_of
from tests.support.chases import RIG, VAN, aboard, driven, vehicle
from tests.support.shadowrun import area, held, person, staged

SOAK = int(os.environ.get("SANDTABLE_SOAK", "1"))


def traffic(library, arena, seed):
    shot = [held("t-250", ammunition="flechette"), {"weapon": "throwing-knife"}]
    blue = [*driven("ace", "car", "americar", 20, 10, **RIG), *driven("pal", "van", "van", 20.6, 10, professional=1)]
    blue += [aboard("gunner", blue[1], True, arms=shot), vehicle("spare", "rapier", 22, 10)]
    red = [*driven("foe", "bike", "rapier", 19.3, 10, **RIG), *driven("mate", "trike", "rapier", 10, 10)]
    red += [aboard("pillion", red[1], True, arms=[held("sword")]), person("walker", 24, 10)]
    fields = {"vehicles": {"van": VAN}, "turns": 5, "surprise": seed % 2 == 1}
    fields["by_hand"] = ("measures",) * (seed % 3 == 2)
    if arena == "chase":
        fields["chase"] = {"quarry": "blue", "route": ["open", "normal", "restricted", "tight"]}
    return staged(library, blue, red, [area("wall", 30, 0, 31, 30)], **fields).lay_out("test")


@pytest.mark.parametrize("seed", range(2 * SOAK))
@pytest.mark.parametrize(("arena", "at_random"), [("chase", "blue red"), ("chase", ""), ("table", "blue red")])
def test_it_ends_and_its_log_rebuilds_it(library, arena, at_random, seed):
    rules, laid_out = library.games["shadowrun"], traffic(library, arena, seed)
    rebuilt = runner.blank(rules.system, laid_out)
    for number, outcome in enumerate(play(rules.system, laid_out, f"random:{seed}", at_random=at_random.split())):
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
            for order in (each for each in question.offers(seen) if isinstance(each, Order)):
                assert order.label(field_of(seen))
                assert all(0 <= chance <= 1.000001 for _, chance in order.preview(field_of(seen)).chances)
    assert rebuilt.result
