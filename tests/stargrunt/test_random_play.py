"""Seeded random legal play never crashes, sticks or runs on. SANDTABLE_SOAK=N plays N times as many battles."""

from collections import Counter

import pytest

from app.rules.stargrunt.modules.mech_cavalry.machines import garage_of
from tests.support.replay import SOAK, check_random_battle

BATTLES = [
    ("farm-patrol", {}, 3),
    ("ridge-assault", {}, 1),
    ("depot-raid", {"mech-cavalry": {}}, 1),
    ("depot-raid", {}, 1),
]


def check_machines(game):
    garage = garage_of(game)
    assert max(Counter((each.unit, each.figure) for each in garage.machines).values()) == 1
    for machine in (each for each in garage.machines if each.state != "abandoned"):
        assert machine.figure in [figure.id for figure in game.units[machine.unit].figures]
    for unit in game.units.values():
        assert len(garage.owned(unit, "mounted")) in (0, len(unit.fit))


@pytest.mark.parametrize(
    ("scenario", "modules", "seed"),
    [(scenario, modules, seed) for scenario, modules, count in BATTLES for seed in range(count * SOAK)],
)
def test_a_battle_ends_and_its_log_rebuilds_it(library, scenario, modules, seed):
    check = check_machines if modules else lambda game: None
    assert check_random_battle(library, scenario, modules, seed, check) == {None, *modules}
