"""Rosters that last. A medium tank costs 172, a wheeled APC 70 and a rifle team 20."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from app.engine.campaigning import Casualties, Condition
from app.engine.errors import Refusal
from app.lab.simulation import play
from app.library.fielding import Fielding
from app.rules.dirtside.artillery.ammunition import SPARE, rounds_of
from app.rules.dirtside.field import Field
from app.rules.dirtside.scenario import Scenario
from app.rules.dirtside.state import Confidence
from tests.support.dirtside import DAMAGE, FAR, KILL, chits, scenario, tanks, teams, unit

FRESH = Condition()
TABLES = ("crossroads-skirmish", "aller-bridge", "widows-reef", "cape-sorrel")
BOATS = {"Boat Company", "Gunboats", "Chasers", "Moray", "Darts", "Terriers", "Minnows"}
WHEELS = {"Mortars", "Missile troop", "Scouts", "Flak", "Howitzers"}
# By side: what cannot stand in its zone, which is all dry or all sea.
BARRED = {"federals": BOATS, "league": BOATS, "battle-group": BOATS, "marines": WHEELS}
NEWCOMERS = {"units": [{"name": "Alpha"}], "elements": [{"unit": "Alpha", "type": "line"}]}
BATTERY = ({"count": 2, "design": "medium-artillery"}, {"count": 2, "design": "supply-truck"})


@pytest.fixture
def fielding(library):
    return Fielding(library, "dirtside")


def bundled(library, scenario_id, side):
    return library.builder("dirtside").force_of(library.scenario(scenario_id)[1], side)


def roster_of(library, *units):
    return library.builder("dirtside").force_of(msgspec.convert(scenario(units, [FAR]), Scenario), "blue")


@pytest.fixture
def group(library):
    return bundled(library, "aller-bridge", "battle-group")


def short(**missing):
    """Such as `short(g1=2)`, for two lost from the first group."""
    return Condition(lost={f"group-{key[1:]}": count for key, count in missing.items()})


def now(fielding, roster, name, condition=FRESH):
    return next(each for each in fielding.serving(roster, {name: condition}) if each.name == name)


def taken_to(fielding, roster, picked):
    """The crossroads, with those units as the Federals."""
    table, _ = fielding.enlist(fielding.library.scenario(TABLES[0])[1], "federals", roster, picked)
    return Field(fielding.library.lay_out(table))


def cost(fielding, table, *units):
    """What a staged battle cost those units of blue."""
    ids = {each["name"]: each["id"] for each in units}
    return fielding.casualties(table.game, "blue", roster_of(fielding.library, *units), dict.fromkeys(ids, FRESH), ids)


def test_each_group_is_a_part_at_its_price_and_a_unit_is_worth_what_is_left(fielding, group):
    fresh = now(fielding, group, "Rifles")
    assert [(part.name, part.full, part.price) for part in fresh.parts] == [
        ("Wheeled APC", 2, 70),
        ("Line infantry rifle team", 3, 20),
        ("Line infantry APSW team", 1, 30),
    ]
    mauled = now(fielding, group, "Rifles", Condition(lost={"group-1": 1}, wounded={"group-2": 2}))
    assert (fresh.value, mauled.value, mauled.parts, mauled.fit) == (230, 120, fresh.parts, True)
    wiped_out = now(fielding, group, "Lance", short(g1=9))
    assert (wiped_out.value, wiped_out.fit) == (0, False)


@pytest.mark.parametrize(
    ("quality", "promotions", "kind", "ratings"),
    [
        ("green", 1, "Regular tank platoon, leadership 3", (8, 3)),
        ("green", 3, "Veteran tank platoon, leadership 2", (10, 2)),
        ("veteran", 9, "Veteran tank platoon, leadership 1", (10, 1)),
        ("drawn", 0, "Regular tank platoon, leadership 3", (8, 3)),
    ],
)
def test_promotions_raise_quality_and_then_leadership(fielding, library, quality, promotions, kind, ratings):
    roster = roster_of(library, tanks("alpha", 10, 10, 2, quality=quality, leadership=3))
    alpha = taken_to(fielding, roster, {"Alpha": Condition(promotions=promotions)}).units["alpha"]
    assert (alpha.quality, alpha.leadership, alpha.traits) == (*ratings, ())
    assert now(fielding, roster, "Alpha", Condition(promotions=promotions)).kind == kind


def test_a_mauled_unit_starts_at_that_strength_and_teams_with_no_seat_walk(fielding, group):
    field = taken_to(fielding, group, {"Rifles": short(g1=1), "Sabre": Condition(wounded={"group-1": 3})})
    assert [each.id for each in field.army("federals")] == ["rifles", "sabre"]
    assert len(field.roster(field.units["sabre"])) == 1
    assert [(each.design or each.role, each.status) for each in field.roster(field.units["rifles"])] == [
        ("wheeled-apc", "on_table"),
        *[("rifle", "aboard")] * 2,
        ("rifle", "on_table"),
        ("apsw", "on_table"),
    ]
    assert "assault-bridgelayer" not in field.setup.designs


def test_the_best_led_unit_on_the_table_stands_in_for_an_absent_command(fielding, group):
    def commands(**picked):
        return [each.id for each in taken_to(fielding, group, picked).army("federals") if each.command]

    assert commands(Lance=FRESH, Wraith=FRESH, Thunder=Condition(promotions=2)) == ["wraith"]
    assert commands(Sabre=FRESH, Wraith=Condition(promotions=1)) == ["sabre"]


def test_a_battery_keeps_the_rounds_that_it_can_still_carry_and_fire(fielding, library):
    rounds = {"ammunition": ["hef"], "spares": ["smoke"] * 4}
    roster = roster_of(library, unit("guns", None, None, *BATTERY, **rounds), unit("near", 10, 10, *BATTERY, **rounds))
    field = taken_to(fielding, roster, {"Guns": short(g2=1), "Near": short(g1=2)})
    held = [rounds_of(field.game, field.units[key], *kind) for key in ("guns", "near") for kind in ((), (SPARE,))]
    assert held == [["hef"], ["smoke"] * 2, [], []]
    assert [(each.fights, each.fit) for each in fielding.serving(roster, {"Guns": short(g1=2)})] == [
        (False, False),
        (True, True),
    ]


def test_the_destroyed_are_lost_and_the_damaged_and_immobilised_go_to_the_workshops(stage, fielding):
    states = {3: {"immobilised": True}, 4: {"systems_down": True}}
    alpha = unit("alpha", 10, 20, {"design": {}}, {"count": 4, "design": {}}, states=states)
    table = stage([alpha, idle := teams("idle", 2, 2)], [tanks("foe", 10, 30, 2), FAR])
    table.act("blue", "finish_turn")
    pairs = [{"element": f"foe-{number}", "target": f"alpha-{number}"} for number in (1, 2)]
    table.order("fire", *KILL, *DAMAGE, 8, unit="foe", shots=pairs)
    table.referee("remove_unit", unit="alpha-2")
    table.act("blue", "concede")
    assert cost(fielding, table, alpha, idle) == {
        "Alpha": Casualties(lost={"group-1": 1}, wounded={"group-2": 2}),
        "Idle": Casualties(),
    }


@pytest.mark.parametrize(
    ("y", "state", "expected"),
    [
        (8, {}, Casualties(fate="routed")),
        (20, {"immobilised": True}, Casualties(lost={"group-1": 1}, fate="surrendered")),
    ],
)
def test_those_who_flee_come_back_and_those_who_surrender_do_not(stage, fielding, y, state, expected):
    alpha = tanks("alpha", 10, y, state={"confidence": Confidence.ROUTED}, states={1: state})
    table = stage([alpha, teams("spare", 40, 5)])
    table.order("withdraw")
    assert table.unit("alpha").gone
    assert cost(fielding, table, alpha) == {"Alpha": expected}


def test_a_gun_destroyed_off_the_table_is_lost(stage, fielding):
    light = {"artillery": "light", "weapons": []}
    guns, foe = tanks("guns", None, None, 3, light), tanks("foe", None, None, 2, light | {"radar": "basic"})
    blue = [teams("alpha", 10, 10, role="observer"), guns, teams("idle", 2, 2)]
    table = stage(blue, [foe, FAR, teams("more", 66, 46)])
    table.order("call_fire", 12, at=(10, 30), round="harassing")
    table.end()
    table.order("activate", unit="far")
    table.end()
    table.order("fire_mission", unit="guns")
    table.order("counter_battery", 6, *chits("B"), *chits("G1") * 4, 8, unit="foe", target="guns")
    assert cost(fielding, table, guns) == {"Guns": Casualties(lost={"group-1": 1})}


def test_an_element_that_joined_another_unit_is_still_its_own_units_loss(stage, fielding):
    alpha, bravo = tanks("alpha", 10, 10, states={1: {"casualty": True}}), tanks("bravo", 10, 12, 2)
    table = stage([alpha, bravo], by_hand=("measures",))
    table.order("regroup", into="bravo")
    while table.question(table.waiting_for[0]).stored_as != "dirtside.orders":
        table.referee("answer_for", side=table.waiting_for[0])
    table.referee("edit_unit", unit="alpha-1", values={"in_play": "no"})
    table.referee("add_units", side="blue", tables=NEWCOMERS)
    assert table.unit("alpha-1").unit == "bravo"
    assert cost(fielding, table, alpha, bravo) == {
        "Alpha": Casualties(lost={"group-1": 1}, fate="wiped out"),
        "Bravo": Casualties(),
    }


def test_a_battle_conceded_in_deployment_costs_nothing(stage, fielding):
    table = stage([alpha := tanks("alpha", 10, 10)], begin=False)
    table.act("blue", "concede")
    assert cost(fielding, table, alpha) == {"Alpha": Casualties()}


def test_the_attacker_is_whoever_does_not_defend(fielding, library):
    tables = [library.scenario(each)[1] for each in TABLES]
    tables.append(replace(tables[0], defender="federals"))
    assert list(map(fielding.rules.attacker, tables)) == ["federals", "battle-group", "salvors", "marines", "league"]


def test_boats_are_refused_a_dry_table(fielding, library):
    with pytest.raises(Refusal, match=r"Moray to stand.*Leave it out"):
        taken_to(fielding, bundled(library, "widows-reef", "salvors"), {"Moray": FRESH})


def _picked(fielding, roster, side, rng):
    """With no `rng`, all that can go there, fresh."""
    fresh = [each for each in fielding.serving(roster, {}) if each.name not in BARRED.get(side, ())]
    if rng is None:
        return {each.name: FRESH for each in fresh}
    worn = {
        each.name: Condition(
            lost={part.id: rng.randint(0, part.full) for part in each.parts}, promotions=rng.randrange(3)
        )
        for each in rng.sample(fresh, 3)
    }
    worn[next(each.name for each in fresh if each.fights)] = FRESH
    return {each.name: worn[each.name] for each in fielding.serving(roster, worn) if each.fit and each.name in worn}


@pytest.mark.parametrize("table_id", TABLES)
def test_every_bundled_side_meets_its_mauled_twin_on_every_table(fielding, library, table_id):
    rng, builder = Random(table_id), library.builder("dirtside")
    rosters = [bundled(library, key, side) for key in TABLES for side in library.scenario(key)[1].forces]
    for roster in rosters:
        table = fielding.table(library.scenario(table_id)[1], ())
        for side, chance in zip(rng.sample(list(table.forces), 2), (None, rng), strict=True):
            picked = _picked(fielding, roster, side, chance)
            table, ids = fielding.enlist(table, side, roster, picked)
            worth = sum(each.value for each in fielding.serving(roster, picked) if each.name in picked)
            assert (set(ids), builder.appraise(builder.force_of(table, side)).points) == (set(picked), worth)
        assert next(play(builder.system, library.lay_out(table), "start")).game.flow.asked


def test_one_battles_losses_are_missing_from_the_next(fielding, library):
    roster, table = bundled(library, TABLES[0], "federals"), fielding.table(library.scenario(TABLES[0])[1], ())
    picked = dict.fromkeys(("Able", "Baker", "Charlie"), FRESH)
    table, _ = fielding.enlist(table, "federals", roster, picked)
    table, ids = fielding.enlist(table, "league", roster, picked)
    *_, end = play(library.builder("dirtside").system, library.lay_out(replace(table, turns=2)), "first")
    left = [each for each in Field(end.game).elements.values() if each.side == "league" and each.status != "destroyed"]
    sound = sum(not (each.damaged or each.immobilised or each.lost_as) for each in left)
    losses = fielding.casualties(end.game, "league", roster, picked, ids)
    after = {name: Condition(lost=each.lost, wounded=each.wounded) for name, each in losses.items()}
    field = taken_to(fielding, roster, {e.name: after[e.name] for e in fielding.serving(roster, after) if e.fit})
    assert 0 < sum(each.side == "federals" for each in field.elements.values()) == sound < 9
