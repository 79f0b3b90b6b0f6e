"""Seeded random legal play never crashes, sticks or runs on, and the computer has a legal answer all the way."""

from itertools import count

import pytest

from app.rules.dirtside import SYSTEM
from tests.support.replay import SOAK, check_hints, check_random_battle

ENGINEERING, UNDERWATER = {"engineering": {}}, {"underwater": {"wildlife": "attracted"}}
BATTLES = [
    ("crossroads-skirmish", {}),
    ("aller-bridge", ENGINEERING),
    ("widows-reef", UNDERWATER),
    ("widows-reef", {}),
    ("cape-sorrel", ENGINEERING | UNDERWATER),
]
# Too slow for every run.
SOAKED = [("aller-bridge", {}), *(("cape-sorrel", modules) for modules in ({}, ENGINEERING, UNDERWATER))]
HINT_EVERY = 3


@pytest.mark.parametrize("seed", range(SOAK))
@pytest.mark.parametrize(("scenario", "modules"), BATTLES + SOAKED * (SOAK > 1))
def test_a_battle_ends_and_its_log_rebuilds_it(library, scenario, modules, seed):
    actions = count()

    def check(game):
        if SOAK > 1 or next(actions) % HINT_EVERY == 0:
            check_hints(SYSTEM, game)

    assert check_random_battle(library, scenario, modules, seed, check) == {None, *modules}
