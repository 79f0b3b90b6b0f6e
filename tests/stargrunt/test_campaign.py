from itertools import product
from random import Random

import pytest
from msgspec import to_builtins

from app.engine.campaigning import Casualties, Condition
from app.lab.simulation import play
from app.library.fielding import Fielding
from app.rules.stargrunt import SYSTEM
from app.rules.stargrunt.modules.mech_cavalry.machines import garage_of
from app.rules.stargrunt.state import Confidence
from tests.support.armour import vehicle
from tests.support.staging import FAR, alpha, armed, foe
from tests.support.stargrunt import scenario, squad
from tests.support.stargrunt_twins import twins_of
from tests.support.table import with_scenario

TABLES = ("farm-patrol", "ridge-assault", "depot-raid")
FRESH = Condition()
RIFLES, SAW = "figures-1", "figures-2"
SECTION = armed((3, "advanced-rifle"), (1, "saw"), (1, "advanced-rifle"))
GUN_TEAM = armed((1, "rfac-1-tripod", "smg"), (2, "advanced-rifle"))
RESERVE = squad("reserve", 60, 4)
# Worked example 11: a major hit, then impact and armour, and both of the crew get out unhurt.
DISABLES, DESTROYS = (4, 7, 5, 7, 4, 2, 2), (4, 7, 5, 9, 4, 3, 3)


@pytest.fixture
def fielding(library):
    return Fielding(library, "stargrunt")


@pytest.fixture
def bundled(library):
    return lambda key, side: library.builder("stargrunt").force_of(library.scenarios[key][1], side)


@pytest.fixture
def meeting(library, fielding, stage):
    """Blue's units go through a roster and come back where they stood. Gives the game, and what it has cost them."""

    def meet(blue, red=(FAR,), picked=None, **fields):
        staged = {each["id"]: {key: each[key] for key in each.keys() & {"state", "conditions"}} for each in blue}
        plain = [{key: each[key] for key in each.keys() - {"state", "conditions"}} for each in blue]
        drill = with_scenario(library, "stargrunt", scenario(plain, list(red))).scenarios["test"][1]
        roster = library.builder("stargrunt").force_of(drill, "blue")
        picked = picked or {each["name"]: FRESH for each in blue}
        enlisted, ids = fielding.enlist(drill, "blue", roster, picked)
        units = [to_builtins(each) | staged[each.id] for each in enlisted.forces["blue"].units]
        table = stage(units, red, **fields)
        return table, lambda game=None: fielding.casualties(game or table.game, "blue", roster, picked, ids)

    return meet


def laid_out(library, fielding, key, roster, picked):
    """A roster against itself, with what each side picked; and each side's ids."""
    table, ids = fielding.table(library.scenarios[key][1], ()), {}
    for side, units in zip(table.sides, picked, strict=True):
        table, ids[side.id] = fielding.enlist(table, side.id, roster, units)
    return library.lay_out(table), ids


def arms(unit):
    return [[arm.weapon for arm in figure.arms] for figure in unit.figures]


def test_a_roster_shows_each_unit_as_it_now_is(fielding, bundled):
    conditions = {
        "1 Squad": Condition(lost={RIFLES: 2}, wounded={SAW: 1}, promotions=3),
        "Carrier 1": Condition(wounded={"vehicle": 1}),
        "Carrier 2": Condition(lost={RIFLES: 2}),
        "Tank": Condition(lost={RIFLES: 1}, promotions=1),
    }
    units = {unit.name: unit for unit in fielding.serving(bundled("ridge-assault", "regulars"), conditions)}
    assert [(part.name, part.full, part.price) for part in units["1 Squad"].parts] == [
        ("Troopers (assault rifle)", 6, 1),
        ("Troopers (SAW)", 1, 2),
        ("Troopers (plasma gun)", 1, 2),
    ]
    assert (units["1 Squad"].kind, units["1 Squad"].value) == ("Elite squad", 4 + 2)
    assert (units["Tank"].kind, units["Tank"].value) == ("Medium tank, veteran crew", 3 + 2 * 3 + 3 + 1)
    assert [name for name, unit in units.items() if not unit.fit] == ["Carrier 1", "Carrier 2"]
    assert (units["Battalion howitzers"].value, units["Battalion howitzers"].fights) == (3 * 3, False)


def test_a_mauled_squad_starts_short_and_promoted_with_a_rifleman_to_lead_it(meeting):
    table, _ = meeting([alpha(figures=SECTION)], picked={"Alpha": Condition(lost={RIFLES: 2}, promotions=1)})
    unit = table.unit("alpha")
    assert arms(unit) == [["advanced-rifle"], ["saw"], ["advanced-rifle"]]
    assert (unit.quality, unit.figures[-1].leader, len(unit.fit)) == (10, True, 3)


def test_the_dead_and_prisoners_are_lost_and_the_hurt_are_wounded(meeting):
    fallen = {1: "dead", 2: "captured", 3: "stabilised", 4: "wounded"}
    _, cost = meeting([alpha(figures=SECTION, conditions=fallen), RESERVE])
    assert cost() == {"Alpha": Casualties(lost={RIFLES: 2}, wounded={RIFLES: 1, SAW: 1}), "Reserve": Casualties()}


@pytest.mark.parametrize(("loser", "outcome"), [("red", "wounded"), ("blue", "lost")])
def test_wounded_who_were_left_lying_are_lost_with_the_battle(meeting, loser, outcome):
    table, cost = meeting([alpha(conditions={1: "wounded"}), RESERVE])
    table.move(10, 15, leave_wounded=True)
    table.act(loser, "concede")
    assert cost()["Alpha"] == Casualties(**{outcome: {RIFLES: 1}})


def test_a_figure_is_charged_to_his_own_squad_after_it_regroups_with_another(meeting):
    table, cost = meeting([alpha(figures=SECTION, conditions={4: "wounded"}), squad("bravo", 12.5, 10)])
    table.order("regroup", to="bravo")
    assert len(table.unit("bravo").figures) == 9
    assert cost() == {"Alpha": Casualties(wounded={SAW: 1}), "Bravo": Casualties()}


def test_a_detachment_is_charged_to_its_squad(meeting):
    table, cost = meeting([alpha(figures=SECTION)])
    table.order("detach", figures=[1, 4])
    table.referee("edit_unit", unit="alpha-d1", values={"fit": "0"})
    assert cost() == {"Alpha": Casualties(lost={RIFLES: 1, SAW: 1})}


@pytest.mark.parametrize(
    ("enemy_y", "expected"), [(18, Casualties(lost={RIFLES: 1}, fate="overrun")), (17.9, Casualties(fate="routed"))]
)
def test_the_routed_come_home_unless_they_surrender(meeting, enemy_y, expected):
    red = [squad(key, x, y, 1) for key, x, y in [("foe", 10, enemy_y), ("west", 0, 20), ("east", 20, 20)]]
    table, cost = meeting([alpha(y=30, size=1, state={"confidence": Confidence.ROUTED}), RESERVE], red)
    table.order("withdraw")
    assert cost()["Alpha"] == expected


@pytest.mark.parametrize(
    ("dice", "loser", "expected"),
    [
        (DISABLES, "red", Casualties(wounded={"vehicle": 1}, fate="disabled")),
        (DISABLES, "blue", Casualties(lost={"vehicle": 1}, fate="captured")),
        (DESTROYS, "red", Casualties(lost={"vehicle": 1}, fate="destroyed")),
    ],
)
def test_only_a_disabled_vehicle_on_ground_that_was_held_is_recovered(meeting, dice, loser, expected):
    table, cost = meeting([vehicle("apc", 30, 4)], [vehicle("gun", 30, 44)])
    table.act("blue", "finish_turn")
    table.order("fire_heavy", *dice, unit="gun", target="apc")
    table.act(loser, "concede")
    assert cost() == {"Apc": expected}


@pytest.mark.parametrize(
    ("declared", "outcome", "fate"), [("wreck", "wounded", "disabled"), ("destroy", "lost", "destroyed")]
)
def test_on_a_real_table_the_players_say_how_bad_a_wreck_is(meeting, declared, outcome, fate):
    table, cost = meeting([vehicle("apc", 30, 4), alpha()])
    real = twins_of(table.game, 1).table
    real.declare("blue", f"{declared}:apc")
    real.declare("blue", "dead-1:alpha")
    assert cost(real.game) == {
        "Apc": Casualties(**{outcome: {"vehicle": 1}}, fate=fate),
        "Alpha": Casualties(lost={RIFLES: 1}),
    }


def test_a_squad_keeps_the_vehicle_that_it_parked_and_walks_if_it_has_none(meeting):
    scouts = vehicle("alpha", 30, 10, "jeep", traits=["squad-crewed"], figures=[{"count": 4}])
    table, cost = meeting([scouts])
    table.order("dismount_vehicle", at=[34, 10])
    table.act("blue", "concede")
    assert cost() == {"Alpha": Casualties()}
    table, _ = meeting([scouts], picked={"Alpha": Condition(lost={"vehicle": 1})})
    assert (table.unit("alpha").role, len(table.unit("alpha").fit)) == ("squad", 4)


@pytest.mark.parametrize(
    ("missing", "expected"),
    [
        ("gun", [["smg"], ["advanced-rifle"], ["advanced-rifle"]]),
        ("figures-1", [["rfac-1-tripod", "advanced-rifle"], ["advanced-rifle"]]),
    ],
)
def test_a_gun_and_the_man_who_carries_it_are_lost_apart(meeting, missing, expected):
    table, cost = meeting([alpha(figures=GUN_TEAM)], picked={"Alpha": Condition(lost={missing: 1})})
    assert arms(table.unit("alpha")) == expected
    assert cost() == {"Alpha": Casualties()}


def test_an_abandoned_gun_is_lost(meeting):
    table, cost = meeting([alpha(figures=GUN_TEAM)])
    table.order("abandon_gun")
    assert cost() == {"Alpha": Casualties(lost={"gun": 1})}


def test_figures_absent_by_attrition_are_not_casualties(meeting):
    table, cost = meeting([alpha()], [foe(size=1)], begin=False, options={"attrition": "on"}, dice=(1, 1, 5, 5, 5))
    assert len(table.unit("alpha").figures) == 2
    assert cost() == {"Alpha": Casualties()}


def test_units_take_the_field_without_those_that_stayed_behind(library, fielding, bundled):
    picked = dict.fromkeys(("1 Squad", "2 Squad", "Carrier 2"), FRESH), dict.fromkeys(("Platoon HQ",), FRESH)
    game, ids = laid_out(library, fielding, "ridge-assault", bundled("ridge-assault", "regulars"), picked)
    first, second = (game.units[ids["regulars"][name]] for name in ("1 Squad", "2 Squad"))
    assert (first.aboard, first.commander, second.aboard) == (None, None, ids["regulars"]["Carrier 2"])
    assert (game.setup.batteries, game.units[ids["rebels"]["Platoon HQ"]].traits) == ((), ("smoke",))


def test_a_unit_answers_to_the_next_commander_up_who_came(meeting):
    chain = [
        alpha(commander="hq"),
        squad("hq", 20, 4, level="platoon", commander="top"),
        squad("top", 30, 4, level="company"),
    ]
    table, _ = meeting(chain, picked={"Alpha": FRESH, "Top": FRESH})
    assert table.unit("alpha").commander == "top"


def test_a_battery_comes_when_it_is_picked_even_with_a_units_name(library, fielding):
    rows = {"units": [{"name": "Guns", "observes": "Guns"}], "batteries": [{"name": "Guns"}]}
    roster = library.builder("stargrunt").force("Gunners", rows)
    assert [unit.name for unit in fielding.serving(roster, {})] == ["Guns", "Guns 2"]
    game, ids = laid_out(library, fielding, "farm-patrol", roster, ({"Guns": FRESH, "Guns 2": FRESH}, {"Guns": FRESH}))
    (battery,) = game.setup.batteries
    assert (battery.side, game.units[ids["marines"]["Guns"]].traits) == ("marines", (f"observer-{battery.id}",))


def test_a_rider_goes_with_his_machine_so_the_rest_start_mounted(library, fielding, bundled):
    roster = bundled("depot-raid", "raiders")
    sabre = next(unit for unit in fielding.serving(roster, {}) if unit.name == "Sabre")
    assert [(part.full, part.price) for part in sabre.parts] == [(2, 2), (1, 2)]
    picked = {"Sabre": Condition(lost={"figures-1": 1})}
    game, ids = laid_out(library, fielding, "farm-patrol", roster, (picked, picked))
    game = next(each.game for each in play(SYSTEM, game, "ride") if each.game.markers)
    machines = garage_of(game).owned(game.units[ids["marines"]["Sabre"]], "mounted")
    assert [(each.going, each.fitting) for each in machines] == [("grav", "forward-saw"), ("grav", "")]


def test_the_attacker_is_the_side_that_has_to_come_on(library, fielding):
    assert [fielding.rules.attacker(library.scenarios[key][1]) for key in TABLES] == ["marines", "regulars", "raiders"]
    held = with_scenario(library, "stargrunt", scenario([alpha()], [foe()], red_force={"zone": None}))
    assert fielding.rules.attacker(held.scenarios["test"][1]) == "red"


def battered(fielding, roster, rng):
    """A random pick of what is fit after random losses. The first unit always comes, whole."""
    first, *rest = fielding.serving(roster, {})
    conditions = {
        unit.name: Condition(lost={part.id: rng.randint(0, part.full) for part in unit.parts if rng.random() < 0.4})
        for unit in rest
    }
    fit = (unit.name for unit in fielding.serving(roster, conditions)[1:] if unit.fit and rng.random() < 0.7)
    return {first.name: FRESH} | {name: conditions[name] for name in fit}


def figures_left(unit, condition):
    return sum(part.full - condition.missing(part) for part in unit.parts if part.id.startswith("figures-"))


@pytest.mark.parametrize(("key", "source"), list(product(TABLES, TABLES)))
def test_every_bundled_side_takes_every_table_fresh_or_battered(library, fielding, bundled, key, source):
    for roster in (bundled(source, side.id) for side in library.scenarios[source][1].sides):
        units, rng = {unit.name: unit for unit in fielding.serving(roster, {})}, Random(key + roster.name)
        picked = rng.sample([dict.fromkeys(units, FRESH), battered(fielding, roster, rng)], 2)
        game, ids = laid_out(library, fielding, key, roster, picked)
        game = next(play(SYSTEM, game, key)).game
        for (side, own), brought in zip(ids.items(), picked, strict=True):
            expected = {name: figures_left(units[name], brought[name]) for name in brought if units[name].fights}
            assert {name: len(game.units[own[name]].fit) for name in expected} == expected
            assert set(map(repr, fielding.casualties(game, side, roster, brought, own).values())) == {
                repr(Casualties())
            }


def test_one_battle_of_the_computers_feeds_the_next(library, fielding, bundled):
    roster, picked = bundled("farm-patrol", "marines"), [{"Alpha": FRESH, "Bravo": FRESH}] * 2
    game, ids = laid_out(library, fielding, "farm-patrol", roster, picked)
    *_, last = play(SYSTEM, game, "first")
    after = []
    for side, own in ids.items():
        cost = fielding.casualties(last.game, side, roster, picked[0], own)
        conditions = {name: Condition(lost=each.lost, wounded=each.wounded) for name, each in cost.items()}
        after.append({unit.name: conditions[unit.name] for unit in fielding.serving(roster, conditions) if unit.fit})
    second, _ = laid_out(library, fielding, "farm-patrol", roster, after)

    def fit(game, side):
        return sum(len(unit.fit) for unit in game.units.values() if unit.side == side and unit.is_real)

    assert [fit(second, side) for side in ids] == [fit(last.game, side) for side in ids] != [12, 12]
