"""A team from one fight to the next."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from app.engine.campaigning import Casualties, Condition
from app.engine.errors import Refusal
from app.lab.simulation import play
from app.library.fielding import Fielding
from app.rules.shadowrun import SYSTEM
from app.rules.shadowrun.character import initiative
from app.rules.shadowrun.chase.conveyances import rated
from app.rules.shadowrun.roster.rows import FIELDED
from app.rules.shadowrun.skills import plain_test, weapon_ability
from app.rules.shadowrun.state import Hit, Wound
from tests.support.api import client_for
from tests.support.forces import SIDES, built
from tests.support.scenarios import Kept
from tests.support.shadowrun import SCENARIOS
from tests.support.table import Table

TEAMS = {side: key for key, side in SIDES if key in SCENARIOS}
FRESH = Condition()


def wounded(boxes, **fields):
    return Condition(wounded={"physical": boxes}, **fields)


def lost(boxes, **fields):
    return Condition(lost={"physical": boxes}, **fields)


def after(condition, cost):
    boxes = {
        key: sum(getattr(each, key).get("physical", 0) for each in (condition, cost)) for key in ("lost", "wounded")
    }
    return replace(condition, **{key: {"physical": count} for key, count in boxes.items()})


class Outing:
    """A roster, given or a bundled side's, whose picked units take one side of a bundled table."""

    def __init__(self, library, roster, picked=None, table="street-fight", side="runners"):
        self.library, self.fielding, self.side = library, Fielding(library, "shadowrun"), side
        if isinstance(roster, str):
            roster = library.builder("shadowrun").force_of(library.scenario(TEAMS[roster])[1], roster)
        self.roster, self.people = roster, [row["name"] for row in roster.rows("characters")]
        self.picked = picked or {row["name"]: FRESH for key in FIELDED for row in roster.rows(key)}
        self.table = self.fielding.table(library.scenario(table)[1], ()) if isinstance(table, str) else table

    def serving(self, **conditions):
        return {each.name: each for each in self.fielding.serving(self.roster, conditions)}

    def enlist(self):
        scenario, self.ids = self.fielding.enlist(self.table, self.side, self.roster, self.picked)
        return scenario

    def laid_out(self):
        game = self.library.lay_out(self.enlist())
        return game, {name: game.units[key] for name, key in self.ids.items()}

    def start(self, database, **wanted):
        return Table(database, self.library, self.enlist(), referee=True, **wanted)

    def cost(self, game):
        return self.fielding.casualties(game, self.side, self.roster, self.picked, self.ids)


def test_street_points_and_prices(library):
    serving = Outing(library, "rustlers").serving()
    # Pike: (3 dice + pool 5 + Body 4 + armour 2) x 6.5. Slab: (6 + 6 - 2 for heavy armour + 11 + 7) x 13.
    expected = {"Pike": (9, 450), "Slab": (36, 1800), "Bonny": (15, 750), "Jax's Rapier": (6, 300)}
    assert {name: (serving[name].value, serving[name].parts[0].price) for name in expected} == expected
    assert [name for name, each in serving.items() if not (each.fights or each.learns)] == [
        "Bonny",
        "Jax's Rapier",
        "Nitro's Rapier",
    ]


@pytest.mark.parametrize(
    ("name", "condition", "kind", "value", "fit"),
    [
        ("Slab", wounded(5), "Troll gang boss, Moderate wound", 27, True),
        ("Slab", wounded(9), "Troll gang boss, Serious wound", 19, True),
        ("Slab", wounded(10), "Troll gang boss, Deadly wound", 18, False),
        ("Slab", lost(10), "Troll gang boss, dead", 18, False),
        # He died with four boxes already filled, and those have since healed.
        ("Slab", lost(6), "Troll gang boss, dead", 25, False),
        ("Slab", Condition(promotions=9), "Troll gang boss, Firearms +3", 39, True),
        ("Bonny", Condition(promotions=1), "Horse", 15, True),
        ("Jax's Rapier", lost(6), "Yamaha Rapier, Serious damage", 4, True),
        ("Jax's Rapier", lost(10), "Yamaha Rapier, wrecked", 3, False),
    ],
)
def test_a_unit_serves_as_it_now_is(library, name, condition, kind, value, fit):
    outing = Outing(library, "rustlers")
    now = outing.serving(**{name: condition})[name]
    assert (now.kind, now.value, now.fit, now.parts) == (kind, value, fit, outing.serving()[name].parts)


def test_wounds_and_damage_start_the_next_fight_with_their_modifiers(library):
    picked = {"Jax": wounded(1), "Jax's Rapier": lost(3), "Nitro": FRESH, "Pike": wounded(6)}
    game, units = Outing(library, "rustlers", picked).laid_out()
    assert [plain_test(game, units[name], "firearms", 4).target for name in ("Nitro", "Jax", "Pike")] == [4, 5, 7]
    # Reaction 4, less 1 for the wound and 2 for the bike, which has three quarters of its 195 left.
    assert (initiative(game, units["Jax"]).score.value, rated(game, units["Jax's Rapier"]).top) == (1, 146)


def test_a_roster_joins_a_campaign_unhurt(library):
    hurt, whole = (built(library, "shadowrun", characters=[{"name": "Ace", "physical": boxes}]) for boxes in (6, 0))
    assert Outing(library, hurt).serving() == Outing(library, whole).serving()
    assert Outing(library, hurt).laid_out()[1]["Ace"].physical == 0


def test_a_promotion_adds_a_die_to_one_character_alone(library):
    game, units = Outing(library, "gangers", {"Moth": Condition(promotions=2), "Tick": FRESH}).laid_out()
    dice = {name: [weapon_ability(game, unit, arm).dice for arm in unit.arms] for name, unit in units.items()}
    assert dice == {"Moth": [5, 3], "Tick": [3, 3]}


@pytest.mark.parametrize(
    ("cells", "skills", "body"),
    [
        ({"skills": {"firearms": 2, "predator": 6}}, {"firearms": 2, "predator": 7}, 3),
        ({"skills": {"firearms": 2, "armed-combat": 5}}, {"firearms": 3, "armed-combat": 5}, 3),
        ({"skills": {"armed-combat": 5}}, {"armed-combat": 6}, 3),
        ({"skills": {"firearms": 60}}, {"firearms": 60}, 3),
        ({"skills": {"firearms": 2}, "race": "critter"}, {"firearms": 2}, 4),
        ({}, {}, 4),
    ],
)
def test_a_promotion_goes_where_it_will_be_rolled(library, cells, skills, body):
    arms = [{"carrier": "Ace", "weapon": "knife"}, {"carrier": "Ace", "weapon": "predator", "ready": True}]
    roster = built(library, "shadowrun", characters=[{"name": "Ace"} | cells], arms=arms)
    profile = Outing(library, roster, {"Ace": Condition(promotions=1)}).laid_out()[1]["Ace"].profile
    assert (profile.skills, profile.body) == (skills, body)


@pytest.mark.parametrize("real_table", [False, True])
def test_what_a_fight_costs(sqlite, library, real_table):
    picked = dict.fromkeys(("Slab", "Nitro", "Runt", "Magpie", "Bonny", "Nitro's Rapier"), FRESH)
    picked |= {"Jax": wounded(3), "Pike": wounded(4), "Wick": wounded(2), "Jax's Rapier": lost(1)}
    outing = Outing(library, "rustlers", picked, "cattle-market", "rustlers")
    table = outing.start(sqlite, real_table=real_table)
    for side in () if real_table else ("riders", "rustlers"):
        table.act(side, "deploy")
    assert table.unit("jax").physical == 3
    # Body 4 survives 14 boxes, and dies of 15.
    marks = {"jax": 6, "pike": 15, "wick": 1, "runt": 14, "magpie": 1, "mare": 21, "jax-bike": 4, "nitro-bike": 10}
    for key, boxes in marks.items():
        table.referee("edit_unit", unit=key, values={"physical": str(boxes)})
    table.referee("edit_unit", unit="slab", values={"stun": "10"})
    table.referee("remove_unit", unit="nitro")
    table.referee("add_units", side="rustlers", tables={"characters": [{"name": "Latecomer"}]})
    table.referee("end_game", winner="riders")
    assert outing.cost(table.game) == {
        "Slab": Casualties(fate="unconscious"),
        "Jax": Casualties(wounded={"physical": 3}),
        "Nitro": Casualties(fate="quit the fight"),
        "Pike": Casualties(lost={"physical": 6}, fate="dead"),
        "Wick": Casualties(),
        "Runt": Casualties(wounded={"physical": 10}, fate="unconscious"),
        "Magpie": Casualties(wounded={"physical": 1}),
        "Bonny": Casualties(lost={"physical": 10}, fate="dead"),
        "Jax's Rapier": Casualties(lost={"physical": 3}),
        "Nitro's Rapier": Casualties(lost={"physical": 10}, fate="wrecked"),
    }


def test_a_wound_that_had_yet_to_land_is_counted(library):
    outing = Outing(library, "runners", {"Razor": wounded(1)})
    game, _ = outing.laid_out()
    waiting = (Wound(Hit(victim="razor", power=9, level=2), 2),)
    game = replace(game, progress=replace(game.progress, deferred=waiting))
    assert outing.cost(game) == {"Razor": Casualties(wounded={"physical": 3})}


def seating(outing):
    game, units = outing.laid_out()
    return {name: (game.units[unit.mount].name, unit.passenger) for name, unit in units.items() if unit.mount}


def test_a_passenger_takes_the_wheel_and_one_with_no_car_walks(library):
    crew = [{"name": name, "mount": "Car", "passenger": name != "Ann"} for name in ("Ann", "Bob", "Cy")]
    roster = built(library, "shadowrun", characters=crew, vehicles=[{"name": "Car", "seats": 4}])
    assert seating(Outing(library, roster, dict.fromkeys(("Bob", "Cy", "Car"), FRESH))) == {
        "Bob": ("Car", False),
        "Cy": ("Car", True),
    }
    assert seating(Outing(library, roster, dict.fromkeys(("Ann", "Bob"), FRESH))) == {}


def test_in_a_chase_walkers_take_empty_saddles_and_then_spare_seats(library):
    picked = dict.fromkeys(("Slab", "Jax", "Pike", "Wick", "Runt", "Jax's Rapier", "Nitro's Rapier"), FRESH)
    assert seating(Outing(library, "rustlers", picked, "stolen-horse", "ranchers")) == {
        "Jax": ("Jax's Rapier", False),
        "Slab": ("Nitro's Rapier", False),
        "Pike": ("Jax's Rapier", True),
        "Wick": ("Nitro's Rapier", True),
    }


def test_the_attacker_pursues_or_is_ambushed(library):
    street, chase = (library.scenario(key)[1] for key in ("street-fight", "stolen-horse"))
    tables = (street, replace(street, ambushers="runners"), chase)
    assert list(map(SYSTEM.campaigning.attacker, tables)) == ["runners", "gangers", "ranchers"]


def some_of(outing, rng):
    """Any fit units, in any condition, with one at least that fights."""
    conditions = {
        name: (lost if "Rapier" in name else wounded)(rng.randrange(10), promotions=rng.randrange(3))
        for name in outing.picked
    }
    leader = rng.choice(outing.people)
    return {name: each for name, each in conditions.items() if name == leader or rng.random() < 0.6}


@pytest.mark.parametrize(("team", "table"), list(product(TEAMS, SCENARIOS)))
def test_every_team_can_meet_itself_on_every_table(library, team, table):
    for rng in (None, Random(f"{team} {table}")):
        scenario, outings = library.scenario(table)[1], []
        for side in scenario.sides:
            outing = Outing(library, team, table=scenario, side=side.id)
            outing.picked = some_of(outing, rng) if rng else outing.picked
            if scenario.chase and set(outing.picked) <= set(outing.people):
                with pytest.raises(Refusal, match="needs a vehicle or a mount"):
                    outing.enlist()
            else:
                scenario, outings = outing.enlist(), [*outings, outing]
        game = next(play(SYSTEM, library.lay_out(scenario), "start")).game
        assert game.flow.asked
        for outing in outings:
            own = {unit.name: unit.physical for unit in game.units.values() if unit.side == outing.side}
            assert own == {name: sum((each.lost | each.wounded).values()) for name, each in outing.picked.items()}
            assert outing.cost(game) == dict.fromkeys(outing.picked, Casualties())


def test_one_computer_fight_feeds_the_next(library):
    first = Outing(library, "gangers", side="gangers")
    *_, last = play(SYSTEM, first.laid_out()[0], "first")
    conditions = {name: after(FRESH, cost) for name, cost in first.cost(last.game).items()}
    standing = {unit.name: unit.physical for unit in last.game.units.values() if unit.side == "gangers"}
    standing = {name: boxes for name, boxes in standing.items() if boxes < 10}
    assert any(standing.values())

    fit = {name: conditions[name] for name, each in first.serving(**conditions).items() if each.fit}
    second = Outing(library, "gangers", fit, side="gangers")
    game, units = second.laid_out()
    assert {name: (unit.physical, unit.stun) for name, unit in units.items()} == {
        name: (boxes, 0) for name, boxes in standing.items()
    }
    *_, last = play(SYSTEM, game, "second")
    for name, cost in second.cost(last.game).items():
        total = after(fit[name], cost)
        assert total.lost["physical"] + total.wounded["physical"] == min(10, last.game.units[second.ids[name]].physical)


def test_the_editor_sets_and_keeps_starting_wounds(sqlite, library):
    kept = Kept(client_for(sqlite, library), game="shadowrun").edit("enlist", side="blue", force="street-fight/runners")
    path = "forces.blue.units.0"
    kept.set(f"{path}.physical", "3").edit("move", path=path, to=[2, 2])
    assert kept.try_to("set", path=f"{path}.physical", value="10").status_code == 422
    assert kept.scenario["forces"]["blue"]["units"][0]["physical"] == 3
