"""With the same dice and measurements, a real table comes out as the map does."""

import pytest

from app.engine.measures import TakeMeasure
from app.engine.questions import as_json
from app.engine.runner import WENT_ON
from app.engine.views import view
from app.rules.stargrunt import SYSTEM
from app.rules.stargrunt.state import Confidence
from tests.support.armour import vehicle
from tests.support.mech_cavalry import riders
from tests.support.staging import FAR, alpha, armed, foe, loner
from tests.support.stargrunt import area, squad
from tests.support.stargrunt_twins import play, twins_of, under_way
from tests.support.twins import fight_on_a_real_table

RESERVE = squad("reserve", 60, 4)
BUSHES = area("bushes", 2, 16, 18, 24)
CAVALRY = {"modules": ["mech-cavalry"]}
GUNS = {"batteries": [{"id": "guns", "name": "Guns", "side": "blue", "tubes": 3}]}
SHAKEN, BROKEN, ROUTED = ({"confidence": Confidence(level)} for level in (2, 1, 0))
PINNED = {"suppression": ("foe",)}
MIXED = armed((2, "smg"), (2, "advanced-rifle"), (1, "saw"))
HUNTERS = armed((1, "gms-p"), (2, "iavr"), (1, "advanced-rifle"))
SNIPER = loner("alpha", 10, 10, traits=["sniper"], figures=armed((1, "sniper-rifle")))
FIRE, ASSAULT, NORTH = ("fire", {"target": "foe"}), ("assault", {"target": "foe"}), ("move", {"path": [[10, 13]]})


def case(rule, blue, red, *orders, features=(), **fields):
    """`rule` is one that the real table must cite with some seed. Orders are alpha's unless they name a side."""
    return rule, ([*blue, RESERVE], [*red, FAR], features), fields, orders


def bikes(**fields):
    return riders("alpha", 10, 10, **fields)


CASES = {
    "fire at cover": case("SG-COV-7", [alpha(size=8)], [foe(y=20)], FIRE, features=[BUSHES]),
    "close weapons in reach": case("SG-CAS-1", [alpha(figures=MIXED)], [foe(y=17)], FIRE),
    "close weapons out of reach": case("SG-FIRE-7", [alpha(figures=MIXED)], [foe(y=22)], FIRE),
    "an attached figure": case("SG-CAS-1", [alpha(size=8)], [foe(size=2), loner("aide", 11, 19)], FIRE),
    "a sniper": case("SG-SNP-2", [SNIPER], [foe(y=35)], ("snipe", {"target": "foe"})),
    "spotting": case(
        "SG-HID-3", [alpha(y=4)], [foe(y=20, hidden=True)], ("observe", {"target": "marker-a"}), features=[BUSHES]
    ),
    "a gun at a flank": case(
        "SG-HVY-3",
        [vehicle("alpha", 10, 10, "tank")],
        [vehicle("foe", 50, 10, "apc")],
        ("fire_heavy", {"target": "foe"}),
    ),
    "a gun at infantry": case(
        "SG-HVY-6", [vehicle("alpha", 10, 10, "tank")], [foe(y=30)], ("fire_heavy", {"target": "foe"})
    ),
    "a missile and rockets": case(
        "SG-HVY-7",
        [alpha(figures=HUNTERS)],
        [vehicle("foe", 10, 20, "tank")],
        ("fire_at_vehicle", {"target": "foe"}),
    ),
    "a shaken advance": case("SG-MOR-8", [alpha(state=SHAKEN)], [foe(y=30)], NORTH),
    "a combat move": case(
        "SG-MOVE-2", [alpha(hurt={1: "wounded"})], [], ("move", {"path": [[10, 30]], "combat": True})
    ),
    "a rout": case("SG-MOR-6", [alpha(state=ROUTED)], [], ("withdraw", {}), ("withdraw", {})),
    "a broken unit": case("SG-MOR-6", [alpha(state=BROKEN)], [], ("withdraw", {})),
    "going in position": case("SG-ACT-2", [alpha(y=20)], [], ("go_in_position", {}), features=[BUSHES]),
    "first aid": case(
        "SG-CAS-5",
        [alpha(figures=MIXED[::-1], hurt={1: "dead", 2: "wounded"}), squad("aid", 14, 10, traits=["medical"])],
        [],
        ("reorganise", {}),
    ),
    "a call by radio": case(
        "SG-ACT-7",
        [alpha(level="platoon"), squad("bravo", 30, 10, commander="alpha")],
        [],
        ("transfer", {"to": "bravo"}),
    ),
    "regrouping": case("SG-ACT-13", [alpha(), squad("bravo", 12, 10)], [], ("regroup", {"to": "bravo"})),
    "a carrier": case("SG-VEH-4", [alpha(), vehicle("bus", 13, 10, "apc")], [], ("embark", {"carrier": "bus"})),
    "a melee in cover": case("SG-CA-6", [alpha(quality="elite")], [foe(quality="elite")], ASSAULT, features=[BUSHES]),
    "a long charge": case("SG-CA-13", [alpha(quality="elite")], [foe(y=27, quality="elite")], ASSAULT),
    "a cornered defender": case("SG-CA-12", [alpha(x=2, y=9, size=9)], [foe(x=2, y=2, state=BROKEN)], ASSAULT),
    "a salvo": case(
        "SG-ART-5",
        [alpha(y=4, quality="elite", leadership=1, traits=["observer-guns"])],
        [foe(y=16, size=6), vehicle("bus", 14, 14, "truck"), squad("lurker", 6, 19, hidden=True)],
        ("request_fire", {"battery": "guns", "at": [10, 16], "chits": 2}),
        ("blue", "end_activation", {}),
        ("red", "finish_turn", {}),
        ("blue", "fire_mission", {"battery": "guns"}),
        features=[BUSHES],
        **GUNS,
    ),
    "a bike's gun ahead": case("MC-14", [bikes(traits=["mcv-forward-saw"])], [foe()], FIRE, **CAVALRY),
    "a bike's gun abeam": case("MC-13", [bikes(traits=["mcv-forward-saw"])], [foe(20, 10)], FIRE, **CAVALRY),
    "off and on again": case("MC-9", [bikes()], [], ("dismount", {}), ("mount", {}), **CAVALRY),
    "a mounted charge": case("MC-17", [bikes(quality="elite")], [foe(quality="elite")], ASSAULT, **CAVALRY),
    "a run for cover": case(
        "MC-22",
        [bikes(state=PINNED)],
        [foe(2, 10)],
        ("run_for_cover", {"at": [22.6, 10], "combat": True}),
        features=[area("bushes", 22, 2, 30, 18)],
        **CAVALRY,
    ),
    "a run out of range": case(
        "MC-23",
        [bikes(state=PINNED)],
        [foe(2, 10, quality="untrained", state={"panic_tested": True})],
        ("run_out_of_range", {"toward": [40, 10], "combat": True}),
        **CAVALRY,
    ),
    "routed riders": case(
        "MC-21",
        [bikes(state=PINNED | ROUTED) | {"at": [30, 30]}],
        [foe(30, 40, figures=MIXED[:1])],
        ("withdraw", {}),
        **CAVALRY,
    ),
    "the objectives": case(
        "SG-UNIT-7",
        [alpha()],
        [foe(y=40)],
        ("blue", "finish_turn", {}),
        ("red", "finish_turn", {}),
        turns=1,
        objectives=[{"name": "Well", "at": [10, 12]}, {"name": "Mill", "at": [40, 20]}],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_real_table_comes_out_as_the_map_does(library, name):
    rule, forces, fields, orders = CASES[name]
    game, cited = under_way(library, *forces, **fields), set()
    for seed in range(1, 4):
        twins = twins_of(game, seed)
        for *side, kind, given in orders:
            play(twins, *(side or ["blue"]), kind, **(given if side else {"unit": "alpha"} | given))
            twins.check()
        cited |= twins.table.rules
    assert rule in cited


@pytest.mark.parametrize("scenario", ["farm-patrol", "ridge-assault", "depot-raid"])
def test_a_battle_is_fought_with_what_the_page_offers(library, scenario):
    assert fight_on_a_real_table(SYSTEM, library.lay_out(scenario), 1, typed=True).game.result


def test_hints_alone_finish_a_battle(library):
    assert fight_on_a_real_table(SYSTEM, library.lay_out("depot-raid"), 2, hints=True).game.result


@pytest.fixture
def real(library):
    return lambda blue, red, **fields: twins_of(under_way(library, [*blue, RESERVE], [*red, FAR], **fields), 1).table


def order(table, kind, unit="alpha", **fields):
    table.answer(table.game.units[unit].side, {"type": kind, "unit": unit, **fields})


def measure(table, **values):
    table.answer(table.question.side, {"type": "measured", "values": values})


def offers(table, unit):
    return list(SYSTEM.real_table.offers(view(table.game, table.question.side), table.question, unit))


def test_a_squad_fires_after_one_screen_of_range_and_cover(real):
    table = real([alpha()], [foe()])
    table.answer("blue", as_json(next(each for each in offers(table, "alpha") if each.title == "Fire").action))
    distance, cover = table.question.asks
    assert ([inches for inches, _ in distance.answers], cover.name) == ([8, 16, 24, 32, 40], "cover")
    measure(table, distance=16, cover=1)
    assert table.dice[0][1] == 8
    assert not isinstance(table.question, TakeMeasure)


@pytest.mark.parametrize(
    ("unit", "given", "values", "rule"),
    [
        (alpha(figures=MIXED[:1]), FIRE, {"distance": 9}, "SG-FIRE-1"),
        (SNIPER, ("snipe", {"target": "foe"}), {"distance": 81}, "SG-FIRE-5"),
        (alpha(state=PINNED), ("reorganise", {}), {"so": False}, "SG-ACT-1"),
        (alpha(state=SHAKEN | {"failed": ("go_forward",)}), ("move", {}), {"so": True}, "SG-MOR-7"),
        (bikes(), ("go_in_position", {}), {"so": False}, "MC-8"),
    ],
)
def test_what_a_measurement_rules_out_costs_nothing(real, unit, given, values, rule):
    table = real([unit], [foe()], **CAVALRY)
    order(table, given[0], **given[1])
    measure(table, **values)
    (activation,) = table.game.progress.active
    assert (activation.actions, activation.moves, activation.done, table.dice) == (2, 0, (), [])
    assert rule in table.rules


def test_reaction_fire_that_is_out_of_range_keeps_the_activation(real):
    table = real([alpha()], [foe()])
    order(table, "move")
    order(table, "move")
    order(table, "fire", "foe", target="alpha")
    measure(table, distance=41)
    assert not table.game.units["foe"].activated
    assert offers(table, None)[0].title == "Hold fire"


def test_a_target_that_is_lost_while_the_range_is_measured_is_not_fired_at(real):
    table = real([alpha()], [loner("foe", 10, 18)])
    order(table, "fire", target="foe")
    table.declare("red", "dead-1:foe")
    assert table.dice == []
    table.declare("red", "fit-1:foe")
    assert table.game.units["foe"].status == "on_table"


def test_only_its_owner_reveals_a_marker(real):
    table = real([alpha()], [foe(y=20, hidden=True)], features=[BUSHES])
    assert "reveal:marker-a" not in table.declarations("blue")
    assert "Foe" not in str(SYSTEM.real_table.cards(view(table.game, "blue")))
    table.declare("red", "reveal:marker-a")
    assert "foe" in view(table.game, "blue").units


@pytest.mark.parametrize("place", range(3))
def test_a_sniper_picks_which_new_marker_is_his(real, place):
    table = real([SNIPER | {"quality": "elite", "leadership": 1}], [])
    order(table, "hide", place=place)
    assert table.game.units["alpha"].under == f"marker-{'abc'[place]}"


def test_the_first_sight_of_the_enemy_is_declared_once(real):
    table = real([alpha(quality="untrained", state={"panic_tested": False, "panic": 0})], [foe()])
    order(table, "move")
    assert table.dice == []
    table.declare("blue", "sight:alpha")
    assert [sides for _, sides, _ in table.dice] == [4]
    assert "sight:alpha" not in table.declarations("blue")


def test_a_scattered_squad_must_reorganise(real):
    table = real([alpha()], [foe()])
    table.declare("blue", "integrity:alpha")
    assert {each.action.kind() for each in offers(table, "alpha")} == {"reorganise"}
    order(table, "reorganise")
    assert not table.game.units["alpha"].scattered


def test_a_detachment_rejoins_when_that_is_declared(real):
    table = real([alpha()], [foe()])
    order(table, "detach", figures=[1, 2])
    order(table, "move")
    assert len(table.game.units["alpha"].fit) == 2
    table.declare("blue", "rejoin:alpha-d1")
    assert len(table.game.units["alpha"].fit) == 4


def test_parked_machines_are_abandoned_when_that_is_declared(real):
    table = real([bikes()], [], **CAVALRY)
    order(table, "dismount")
    table.declare("blue", "strayed:alpha")
    assert [marker.kind for marker in table.game.markers.values()] == ["abandoned"] * 3


def test_what_markers_hide_is_swapped_in_secret_until_the_first_activation(real):
    table = real([alpha()], [foe(5, 20, hidden=True), squad("other", 14, 20, hidden=True)], features=[BUSHES])
    before, told = view(table.game, "blue").units, len(table.log)
    table.declare("red", "swap-marker-b:marker-a")
    assert (table.game.units["foe"].under, view(table.game, "blue").units) == ("marker-b", before)
    assert [entry.text for entry in table.log[told:] if entry.seen_by != "red"] == [WENT_ON]
    order(table, "move")
    assert "swap-marker-b:marker-a" not in table.declarations("red")


def test_the_log_names_the_model_to_take_off(real):
    table = real([alpha(figures=MIXED[::-1])], [foe()])
    table.declare("blue", "dead-1:alpha")
    assert "Alpha lost 1 SAW gunner dead." in [entry.text for entry in table.log]
