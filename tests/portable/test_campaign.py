from itertools import product
from random import Random

import pytest
from msgspec import to_builtins

from app.engine.campaigning import Casualties, Condition
from app.lab.simulation import play
from app.library.fielding import Fielding
from app.rules.portable import SYSTEM
from app.rules.portable.victory import exhaustion_point, lost_sp, starting_sp
from tests.support.api import client_for
from tests.support.portable import scenario
from tests.support.scenarios import Kept
from tests.support.table import Table, with_scenario

TABLES = ("marston-moor", "powick-bridge", "the-crossing")
FRESH = Condition()
UNITS = [
    {"name": "Bluecoats", "type": "foot", "quality": "poor"},
    {"name": "Guards", "type": "pike", "quality": "elite"},
    {"name": "Okey", "type": "dragoons"},
    {"name": "Battery", "type": "field-artillery", "limbered": True},
    {"name": "Team", "type": "transport"},
    {"name": "General", "type": "commander"},
]


def short(lost, wounded=0, promotions=0):
    return Condition(lost={"sp": lost}, wounded={"sp": wounded}, promotions=promotions)


@pytest.fixture
def fielding(library):
    return Fielding(library, "portable")


@pytest.fixture
def roster(library):
    return library.builder("portable").force("Regulars", {"units": UNITS})


@pytest.fixture
def meeting(sqlite, library, fielding, roster):
    """The picked units as Red, against one body of Blue's pike. Gives the game, their ids and what it has cost."""

    def meet(picked, **wanted):
        drill = with_scenario(library, "portable", scenario("foot D4", "pike D5", reserves=False)).scenarios["drill"][1]
        enlisted, ids = fielding.enlist(drill, "red", roster, picked)
        table = Table(sqlite, with_scenario(library, "portable", to_builtins(enlisted)), "drill", (), **wanted)
        return table, ids, lambda: fielding.casualties(table.game, "red", roster, picked, ids)

    return meet


def test_a_roster_shows_each_unit_as_it_now_is(fielding, roster):
    conditions = {"Bluecoats": short(1, 1, 1), "Guards": short(0, 0, 3), "Okey": short(2, 1), "Team": short(0, 0, 1)}
    shown = [(u.kind, u.parts[0].full, u.value, u.fit, u.fights) for u in fielding.serving(roster, conditions)]
    assert shown == [
        ("Average foot", 4, 2, True, True),
        ("Elite pike", 4, 4, True, True),
        ("Average mounted dragoons", 3, 0, False, True),
        ("Average field artillery", 2, 2, True, True),
        ("Transport", 1, 1, True, False),
        ("Commander", 1, 1, True, False),
    ]


def test_a_mauled_unit_starts_at_that_strength_and_exhaustion_counts_only_what_was_brought(meeting):
    table, ids, _ = meeting({"Bluecoats": short(2, 1, promotions=2), "Guards": short(0, 2)})
    bluecoats = table.unit(ids["Bluecoats"])
    assert (bluecoats.sp, bluecoats.quality, table.unit(ids["Guards"]).sp) == (1, "elite", 2)
    assert (starting_sp(table.game, "red"), lost_sp(table.game, "red"), exhaustion_point(table.game, "red")) == (
        3,
        0,
        1,
    )


def test_a_hit_in_battle_is_the_only_loss_reported(meeting):
    table, ids, cost = meeting({"Bluecoats": short(1), "Guards": FRESH})
    table.act("red", "attack", (1, 6, 1), unit=ids["Bluecoats"], target="b1")
    assert cost() == {"Bluecoats": Casualties(lost={"sp": 1}), "Guards": Casualties()}


@pytest.mark.parametrize(
    ("options", "condition", "starts", "ends", "lost"),
    [
        ({"strength": "sheet"}, FRESH, 3, 2, 1),
        ({"strength": "sheet"}, FRESH, 3, 0, 4),
        ({"strength": "sheet"}, short(3), 1, 0, 1),
        ({"quality_sp": "on"}, FRESH, 5, 1, 3),
        ({"quality_sp": "on"}, short(1), 4, 0, 3),
    ],
)
def test_options_that_change_strength_neither_spare_nor_wipe_out_a_unit(
    meeting, options, condition, starts, ends, lost
):
    table, ids, cost = meeting({"Guards": condition, "Okey": FRESH}, options=options, referee=True)
    assert table.unit(ids["Guards"]).sp == starts
    table.referee("edit_unit", unit=ids["Guards"], values={"sp": str(ends)})
    assert cost()["Guards"] == Casualties(lost={"sp": lost}, fate="" if ends else "destroyed")


def test_dragoons_who_dismount_are_still_the_same_unit(meeting):
    table, ids, cost = meeting({"Okey": short(1), "Guards": FRESH}, referee=True)
    table.act("red", "remount", unit=ids["Okey"])
    assert (table.unit(ids["Okey"]).type, table.unit(ids["Okey"]).sp) == ("dragoons-on-foot", 2)
    table.referee("edit_unit", unit=ids["Okey"], values={"sp": "1"})
    assert cost()["Okey"] == Casualties(lost={"sp": 1})


@pytest.mark.parametrize("with_team", [True, False])
def test_a_gun_whose_team_stayed_behind_starts_unlimbered(meeting, with_team):
    table, ids, _ = meeting(dict.fromkeys(["Battery", *["Team"] * with_team], FRESH))
    assert table.unit(ids["Battery"]).limbered is with_team


def test_the_attacker_is_never_the_side_that_wins_by_holding_the_field(library, fielding):
    assert [fielding.rules.attacker(library.scenarios[key][1]) for key in TABLES] == [
        "allies",
        "royalists",
        "prussians",
    ]
    held = with_scenario(library, "portable", scenario("foot D4", "pike D5", tie_break={"side": "red"}))
    assert fielding.rules.attacker(held.scenarios["drill"][1]) == "blue"


def bundled_rosters(library):
    scenarios = [library.scenarios[key][1] for key in TABLES]
    return [library.builder("portable").force_of(each, side.id) for each in scenarios for side in each.sides]


def both_sides(library, fielding, key, roster, picked):
    """A roster against itself, laid out, and each side's ids."""
    table, ids = fielding.table(library.scenarios[key][1], ()), {}
    for side in table.sides:
        table, ids[side.id] = fielding.enlist(table, side.id, roster, picked[side.id])
    return library.lay_out(table, None, None), ids


@pytest.mark.parametrize("key", TABLES)
def test_every_bundled_side_takes_every_table_fresh_or_battered(library, fielding, key):
    rng, sides = Random(key), [side.id for side in library.scenarios[key][1].sides]
    for roster, battered in product(bundled_rosters(library), (False, True)):
        units = fielding.serving(roster, {})
        if battered:
            units = [units[0], *(unit for unit in units[1:] if rng.random() < 0.6)]
        losses = {unit.name: rng.randrange(unit.value) * battered for unit in units}
        picked = {name: short(lost) for name, lost in losses.items()}
        game, ids = both_sides(library, fielding, key, roster, dict.fromkeys(sides, picked))
        started = next(play(SYSTEM, game, key)).game
        for side, unit in product(sides, units):
            assert started.units[ids[side][unit.name]].sp == unit.value - losses[unit.name]


def test_one_battle_of_the_computers_feeds_the_next(library, fielding):
    roster, sides = bundled_rosters(library)[3], ("royalists", "parliament")
    picked = {side: {unit.name: FRESH for unit in fielding.serving(roster, {})} for side in sides}
    game, ids = both_sides(library, fielding, "powick-bridge", roster, picked)
    *_, last = play(SYSTEM, game, "first")
    assert sum(lost_sp(last.game, side) for side in sides) > 0
    for side in sides:
        cost = fielding.casualties(last.game, side, roster, picked[side], ids[side])
        after = {name: Condition(lost=each.lost) for name, each in cost.items()}
        picked[side] = {unit.name: after[unit.name] for unit in fielding.serving(roster, after) if unit.fit}
    second, new_ids = both_sides(library, fielding, "powick-bridge", roster, picked)
    for side in sides:
        survivors = {name: sp for name, key in ids[side].items() if (sp := last.game.units[key].sp)}
        assert {name: second.units[key].sp for name, key in new_ids[side].items()} == survivors


def test_the_editor_sets_and_keeps_a_units_shortfall(sqlite, library):
    kept = Kept(client_for(sqlite, library), game="portable").edit(
        "enlist", side="blue", force="powick-bridge/royalists"
    )
    kept.set("forces.blue.units.0.under_strength", "2").set("map.columns", "12")
    assert kept.scenario["forces"]["blue"]["units"][0]["under_strength"] == 2
