"""UW-7, UW-8 and UW-10."""

import pytest
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.table.terrain import Feature
from app.rules.dirtside.designs import appraise
from app.rules.dirtside.going import Mover, pace_of
from app.rules.dirtside.modules.underwater.mobility import going_through, going_vertically
from app.rules.dirtside.modules.underwater.sea import sea_of
from tests.support.dirtside import tanks, teams, unit
from tests.support.stargrunt import area
from tests.support.underwater import BAY, SUB, at_depth, everywhere, marker

WALKER = {"mobility": "combat-walker", "size": 4}
COLUMNS = [
    {"troops": "line"},
    {"troops": "powered"},
    {"troops": "line", "cavalry": True},
    {"design": "sea-scooter"},
    {"design": {"mobility": "low-wheeled", "amphibious": True}},
    {"design": {"mobility": "high-wheeled", "amphibious": True}},
    {"design": {"mobility": "slow-tracked"}},
    {"design": {"mobility": "grav"}},
    {"design": SUB | {"mobility": "monitor", "amphibious": True}},
    {"design": WALKER},
    {"design": WALKER | {"amphibious": True}},
]
# The sheet's rows, with a dash for no effect. The boat is amphibious (note 3).
SEABEDS = {
    "pebble-flats": "N N N N E E E E E N E",
    "sand-flats": "N N N N N N N E E N E",
    "mud-flats": "N N N N P P P E E N E",
    "low-kelp": "N N N N D D P N N N N",
    "kelp-forest": "P P P P X X D X D P P",
    "reef": "P P P P X X D P P P P",
    "rough-seabed": "P P P P X D P N N P P",
    "seamount": "P P P P X X D D D P P",
}
WATERS = {
    ("shallows", 0): "- - - - - - - - N - -",
    ("current", 0): "N N N N - - - - - N -",
    ("wave-zone", 0): "D P P P P P P N P P N",
    ("turbulence", 0): "D P P P P P P N P P N",
    ("high-turbulence", 0): "X X X X X D P P P D D",
    ("strong-current", 0): "E E E E - - - - - E E",
    ("strong-current", 180): "D P P P P P P N P P N",
    ("very-strong-current", 0): "X D D D X D P P P D P",
    ("frigid-water", 0): "X D X X - - - - - - -",
}
DEEP = "X D X X X X X D D X N"


def one_of_each(dive, features=()):
    blue = [unit(f"u{n}", 5 + 5 * n, 5, group | {"traits": ["bottom"]}) for n, group in enumerate(COLUMNS)]
    table = dive(blue, features=features)
    return table, [table.unit(f"u{n}-1") for n in range(len(COLUMNS))]


def row(table, elements, *kinds, heading=0):
    features = tuple(Feature(kind=kind, points=((0, 0), (1, 1)), flow=0) for kind in kinds)
    return [going_through(sea_of(table.game), each, features, heading) for each in elements]


def test_every_cell_of_the_mobility_table(dive):
    table, elements = one_of_each(dive)
    assert [pace_of(table.field, each).bmf for each in elements] == [2, 6, 8, 6, 4, 6, 6, 15, 8, 10, 10]
    for kind, cells in SEABEDS.items():
        assert row(table, elements, kind) == cells.split(), kind
    assert row(table, elements, "water") == SEABEDS["sand-flats"].split()
    pebbles = SEABEDS["pebble-flats"].split()
    for (kind, heading), cells in WATERS.items():
        expected = [under if cell == "-" else cell for cell, under in zip(cells.split(), pebbles, strict=True)]
        assert row(table, elements, "pebble-flats", kind, heading=heading) == expected, kind


def test_deep_water_governs_depth_for_swimmers_and_walkers_and_everything_for_the_rest(dive):
    table, elements = one_of_each(dive, [everywhere("deep-water")])
    assert [going_vertically(sea_of(table.game), each, True) for each in elements] == DEEP.split()
    assert " ".join(row(table, elements, "deep-water")) == "N N N N X X X D D N E"


def test_the_worst_counts_and_a_current_astern_helps_only_normal_going(dive):
    table, elements = one_of_each(dive)
    assert " ".join(row(table, elements, "reef", "strong-current")) == SEABEDS["reef"]
    assert " ".join(row(table, elements, "low-kelp", "wave-zone")) == "D P P P D D P N P P N"
    by_heading = [row(table, elements[:1], "strong-current", heading=h)[0] for h in (45, 46, 134, 135, 315)]
    assert by_heading == ["E", "N", "N", "D", "E"]


def test_the_faster_kinds_have_their_own_bmf(dive):
    kinds = {"fast-tracked": 9, "gunboat": 12, "assault-boat": 15, "slow-gev": 12, "fast-gev": 15}
    table = dive([tanks(key, 5 + 5 * n, 5, design={"mobility": key}) for n, key in enumerate(kinds)])
    assert {key: pace_of(table.field, table.unit(f"{key}-1")).bmf for key in kinds} == kinds


def test_a_move_pays_for_the_seabed_and_cites_the_table(dive):
    table = dive([tanks("alpha", 10, 10)], features=[area("mud-flats", 0, 13, 30, 30)])
    with pytest.raises(Refusal, match="11 of its 9") as refused:
        table.order("move", paths={"alpha-1": [[10, 17]]})
    assert refused.value.rule == "UW-8"
    assert "UW-8" in table.move(10, 30).rules
    assert table.at() == (10, 16)


def test_a_swimmer_passes_over_a_reef_as_normal_going(dive):
    table = dive([teams("alpha", 10, 10, troops="powered")], features=[everywhere("reef")])
    table.order("change_depth", depth="swimming")
    table.move(10, 30)
    assert (marker(table, "depth").kind, table.at()) == ("swimming", (10, 14))


@pytest.mark.parametrize(("kind", "cost"), [("sand-flats", 2), ("deep-water", 6)])
def test_each_step_of_depth_costs_as_an_inch(dive, kind, cost):
    table = dive([at_depth("alpha", 10, 10, "bottom")], features=[everywhere(kind)])
    assert "UW-8" in table.order("change_depth", depth="surface").rules
    assert (table.unit("alpha-1").spent, marker(table, "depth").kind) == (cost, "surface")


def test_who_can_change_depth(dive):
    designs = {"boat": {"mobility": "gunboat"}, "gev": {"mobility": "fast-gev"}, "walker": WALKER, "tank": {}}
    blue = [tanks(key, 5 + 5 * n, 5, design=design) for n, (key, design) in enumerate(designs.items())]
    table = dive([*blue, tanks("alpha", 40, 5, design=WALKER | {"amphibious": True})])
    assert not any(table.offers("change_depth", key) for key in designs)
    assert [offer.depth for offer in table.offers("change_depth")] == ["swimming", "surface"]
    assert [marker(table, "depth", f"{key}-1").kind for key in designs] == ["surface", "surface", "bottom", "bottom"]
    assert Mover(table.field, table.unit("gev-1"), "travel").cost(((10, 5), (10, 15))) == 5


def test_only_a_riderless_animal_descends_in_deep_water(dive):
    def horse(key, x, *traits):
        return unit(key, x, 5, {"troops": "line", "cavalry": True, "traits": ["surface", *traits]})

    table = dive([horse("alpha", 5, "riderless"), horse("beta", 10)], features=[everywhere("deep-water")])
    with pytest.raises(Refusal, match="cannot change depth in this water"):
        table.order("change_depth", unit="beta", depth="swimming")
    table.order("change_depth", depth="swimming")
    assert table.unit("alpha-1").spent == 1


@pytest.mark.parametrize(
    ("design", "kind", "passes"),
    [
        (SUB, "shallows", False),
        (SUB, "wave-zone", False),
        (SUB | {"amphibious": True}, "shallows", True),
        (WALKER | {"amphibious": True}, "abyss", False),
        (WALKER | {"amphibious": True, "traits": ["pressurised"]}, "abyss", True),
    ],
)
def test_the_notes_that_bar_the_way(dive, design, kind, passes):
    table = dive([tanks("alpha", 10, 10, design=design)], features=[area(kind, -1, 12, 73, 30)])
    table.move(10, 16)
    assert table.at() == ((10, 16) if passes else (10, 12))


def test_amphibians_cross_the_shore_and_other_wheels_do_not(dive):
    wheels = {"mobility": "high-wheeled"}
    blue = [tanks("alpha", 10, 33, design=wheels | {"amphibious": True}), tanks("beta", 20, 33, design=wheels)]
    table = dive(blue, sea=BAY)
    assert not marker(table, "depth")
    with pytest.raises(Refusal, match="cannot cross"):
        table.order("move", unit="beta", paths={"beta-1": [[20, 28]]})
    table.move(10, 26)
    assert (marker(table, "depth").kind, pace_of(table.field, table.unit("alpha-1")).bmf) == ("bottom", 6)
    table.next_turn()
    table.move(10, 40)
    assert (table.at(), marker(table, "depth")) == ((10, 32), None)


def test_passengers_get_out_at_their_carriers_depth_and_board_only_there(dive):
    groups = ({"design": SUB | {"teams": 2}, "traits": ["swimming"]}, {"troops": "powered", "mounted": True})
    table = dive([unit("alpha", 10, 10, *groups)])
    table.order("unload")
    assert (table.unit("alpha-2").status, marker(table, "depth", "alpha-2").kind) == ("on_table", "swimming")
    table.next_turn()
    table.order("change_depth", depth="bottom", elements=["alpha-2"])
    with pytest.raises(Refusal, match="same depth"):
        table.order("load")


def out_of_air(dive, design, **fields):
    table = dive([tanks("alpha", 10, 10, design=design | {"plant": "cfe"})], **fields)
    for _ in range(7):
        table.next_turn()
    assert marker(table, "air").label == "Air for 1 turn" and table.offers("run_silent")
    table.next_turn()
    assert "UW-7" in table.log("blue").rules
    return table


def test_a_cfe_must_surface_after_eight_turns_and_then_has_fresh_air(dive):
    table = out_of_air(dive, SUB)
    assert [(offer.kind(), offer.depth) for offer in table.offers()] == [("change_depth", "surface")]
    with pytest.raises(Refusal, match="out of air"):
        table.act("blue", "finish_turn")
    table.order("change_depth", depth="surface")
    with pytest.raises(Refusal, match="out of air"):
        table.order("change_depth", depth="swimming")
    table.next_turn()
    assert not marker(table, "air") and len(table.offers("change_depth")) == 2


def test_a_crawler_out_of_air_can_only_make_for_the_shore(dive):
    table = out_of_air(dive, {}, sea=BAY)
    with pytest.raises(Refusal, match="nearer the shore"):
        table.move(10, 5)
    table.move(10, 15)
    with pytest.raises(Refusal, match="nearer the shore"):
        table.order("discharge_smoke")


def test_other_plants_need_no_air(dive):
    table = dive([tanks("alpha", 10, 10)])
    table.next_turn()
    assert not marker(table, "air")


def test_a_scooter_is_a_size_one_boat_that_can_have_armour(library):
    data = library.data["dirtside"]
    scooter = data.vehicles["sea-scooter"]
    # Hull 5, armour 1, turbine 2, boat 1 and a basic GMS/L 20.
    assert appraise(data, scooter, ["underwater"]).points == 29
    assert [fault.rule for fault in appraise(data, replace(scooter, armour=2), ["underwater"]).faults] == ["UW-10"]
    assert not appraise(data, replace(scooter, size=2), ["underwater"]).is_legal
    assert not appraise(data, replace(scooter, mobility="gunboat"), ["underwater"]).is_legal


def test_a_submersible_costs_a_fifth_of_its_bvp_more_and_every_design_is_legal(library):
    data = library.data["dirtside"]
    boat = data.vehicles["hunter-submarine"]
    prices = [appraise(data, each, ["underwater"]).points for each in (boat, replace(boat, traits=()))]
    # Size 4 with armour 2 has a BVP of 28.
    assert prices[0] - prices[1] == 6
    built = [each for each in data.vehicles.values() if each.module == "underwater" and "creature" not in each.traits]
    assert [each.name for each in built if appraise(data, each, ["underwater"]).faults] == []
