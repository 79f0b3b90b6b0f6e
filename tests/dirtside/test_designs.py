"""Vehicle design and points."""

import msgspec
import pytest

from app.engine import modules
from app.engine.modules import Module
from app.rules.dirtside import hooks
from app.rules.dirtside.designs import appraise, appraise_team
from app.rules.dirtside.equipment import LEVELS, Design
from app.rules.dirtside.hooks import Specification, Surcharge
from app.rules.dirtside.points import ammunition_line, minefield_line

BARE = {"name": "Hull", "size": 5, "plant": "fgp", "mobility": "slow-tracked"}


@pytest.fixture
def data(library):
    return library.data["dirtside"]


@pytest.fixture
def built(data):
    return lambda on=(), **fields: appraise(data, msgspec.convert(BARE | fields, Design), on)


def gun(weapon, size, **fields):
    return {"weapon": weapon, "size": size} | fields


def armed(*weapons, **fields):
    return {"weapons": weapons, "fire_control": "basic"} | fields


@pytest.mark.parametrize(
    ("fields", "used"),
    [
        (armed(gun("hkp", 3, mount="fixed")), 6),
        (armed(gun("hkp", 3)), 9),
        (armed(gun("hkp", 3, barrels=2)), 15),
        (armed(gun("rfac", 1), gun("hkp", 3, mount="restricted")), 11),
        (armed(gun("hkp", 4, mount="fixed"), gun("rfac", 2)), 14),
        (armed(gun("hkp", 3), gun("hkp", 3)), 15),
        (armed(gun("hkp", 3), mobility="combat-walker"), 6),
    ],
)
def test_only_the_first_barrel_of_the_largest_turreted_gun_takes_three_times_its_class(built, fields, used):
    assert (built(**fields).capacity_used, built(**fields).capacity) == (used, 25)


def test_the_worked_tank_costs_172(data):
    tank = appraise(data, data.vehicles["medium-tank"])
    assert [line.points for line in tank.lines] == [15, 9, 10, 10, 30, 5, 18, 30, 45]
    assert (tank.points, tank.capacity_used, tank.faults) == (172, 14, ())


def test_the_worked_apc_costs_70(data):
    apc = appraise(data, data.vehicles["wheeled-apc"])
    assert [line.points for line in apc.lines] == [15, 9, 5, 7, 5, 10, 4, 15, 0]
    assert (apc.points, apc.faults) == (70, ())


def test_every_bundled_design_is_legal_and_draws_no_warning(data):
    designs = [design for design in data.vehicles.values() if "creature" not in design.traits]
    faults = {each.name: appraise(data, each, filter(None, [each.module])).faults for each in designs}
    assert len(faults) >= 20
    assert {name: found for name, found in faults.items() if found} == {}


def test_special_armour_costs_three_tenths_a_level_and_halves_round_up(built):
    assert built(size=3, armour=1, special_armour="ablative").lines[1].points == 5
    assert built(size=4, armour=4, special_armour="reactive").lines[1].points == 24


def test_plants_and_mobility_cost_their_share_of_the_basic_points(built):
    shares = {
        10: "low-wheeled monitor landing-craft gunboat assault-boat",
        20: "slow-tracked",
        30: "high-wheeled",
        40: "fast-tracked slow-gev hydrofoil air-cushion-boat",
        50: "infantry-walker",
        60: "fast-gev",
        80: "transport-walker",
        100: "grav combat-walker",
        500: "transport-vtol attack-vtol",
        1000: "aerospace",
    }
    # With armour 5, the BVP is 50.
    for share, kinds in shares.items():
        assert {built(armour=5, mobility=kind).lines[3].points for kind in kinds.split()} == {share // 2}
    assert [built(armour=5, plant=plant).lines[2].points for plant in ("cfe", "hmt", "fgp")] == [10, 20, 30]


def by_level(make, capacities, prices):
    return [(make(level), *figures) for level, *figures in zip(LEVELS, capacities, prices, strict=True)]


EQUIPMENT = [
    *(
        ({"weapons": [gun(weapon, size, mount="fixed", barrels=2)]}, 4 * size, 2 * size * each)
        for weapon, size, each in [
            ("rfac", 2, 5),
            ("hvc", 3, 8),
            ("hkp", 4, 10),
            ("mdc", 5, 10),
            ("hel", 1, 12),
            ("slam", 3, 12),
            ("dffg", 2, 15),
        ]
    ),
    *by_level(lambda level: {"weapons": [gun("rfac", 2)], "fire_control": level}, [6] * 3, [14, 18, 22]),
    *by_level(lambda level: {"weapons": [gun("gms-l", 0, guidance=level)]}, [2] * 3, [20, 30, 40]),
    *by_level(lambda level: {"weapons": [gun("gms-h", 0, guidance=level, barrels=2)]}, [8] * 3, [60, 90, 120]),
    *by_level(lambda level: {"ecm": level}, [0] * 3, [15, 30, 45]),
    *by_level(lambda level: {"pds": level}, [2, 3, 4], [30, 45, 60]),
    *by_level(lambda level: {"ads": level}, [10, 15, 20], [200, 300, 400]),
    *by_level(lambda level: {"radar": level}, [14] * 3, [150, 200, 250]),
    ({"lad": 2}, 4, 150),
    ({"extra_apsw": 3}, 3, 12),
    ({"apfc": True}, 1, 25),
    ({"stealth": 2}, 0, 200),
    ({"teams": 3}, 12, 0),
    ({"cargo": 2}, 8, 0),
    ({"carries": 3}, 24, 0),
    ({"command_centre": True}, 8, 100),
    ({"artillery": "light"}, 6, 50),
    ({"artillery": "medium"}, 12, 100),
    ({"artillery": "heavy"}, 18, 200),
    ({"dfo_loads": 2}, 8, 60),
    ({"repair_package": True}, 0, 375),
    ({"engineering_package": True}, 0, 100),
    ({"bridge": 3}, 0, 150),
    ({"minelayer": True}, 0, 200),
]


@pytest.mark.parametrize(("fields", "capacity", "points"), EQUIPMENT)
def test_the_equipment_table(built, fields, capacity, points):
    assert (built(**fields).capacity_used, built(**fields).points - built().points) == (capacity, points)


def test_backup_systems_cost_a_share_of_fire_control_ecm_stealth_and_missiles_alone(built):
    fields = armed(gun("hkp", 3), gun("gms-l", 0), ecm="basic", stealth=1, pds="basic", backup_systems=True)
    assert built(**fields).lines[-1].points == 42  # 30% of 6 + 15 + 100 + 20


# Each is a legal design, the change that takes it just past a limit, and the rule.
LIMITS = [
    ({"size": 4, "teams": 5}, {"apfc": True}, "DS-VEH-1"),
    ({"size": 3, "armour": 3}, {"armour": 4}, "DS-VEH-1"),
    *(
        ({"size": size, "plant": plant, "mobility": mobility}, {"size": size + 1}, "DS-VEH-4")
        for mobility, sizes in {"slow-gev": (3, 4), "air-cushion-boat": (3, 4), "fast-gev": (2, 3)}.items()
        for plant, size in zip(("cfe", "hmt"), sizes, strict=True)
    ),
    *(({"mobility": each}, {"plant": "hmt"}, "DS-VEH-4") for each in ("grav", "combat-walker", "attack-vtol")),
    ({"mobility": "aerospace"}, {"plant": "cfe"}, "DS-VEH-4"),
    (armed(gun("hel", 3), plant="cfe"), {"size": 4}, "DS-VEH-4"),
    (armed(gun("mdc", 4), plant="hmt"), {"size": 4}, "DS-VEH-4"),
    (armed(gun("rfac", 1, barrels=2), size=4, pds="basic", lad=1), {"extra_apsw": 1}, "DS-VEH-5"),
    ({"size": 4, "ads": "basic", "extra_apsw": 3}, {"artillery": "light"}, "DS-VEH-5"),
    ({"mobility": "gunboat", "armour": 3}, {"armour": 4}, "DS-VEH-5"),
    (armed(gun("hkp", 3), mobility="gunboat", size=4), {"size": 3}, "DS-VEH-5"),
    (armed(gun("rfac", 1), mobility="gunboat", size=1), armed(gun("rfac", 2, mount="fixed")), "DS-VEH-5"),
    ({"mobility": "attack-vtol", "armour": 2}, {"armour": 3}, "DS-VEH-5"),
    ({"mobility": "aerospace", "armour": 3}, {"armour": 4}, "DS-VEH-5"),
    ({"mobility": "aerospace", "armour": 2, "size": 3}, {"size": 2}, "DS-VEH-5"),
    (armed(gun("hkp", 3, mount="fixed"), mobility="aerospace"), armed(gun("hkp", 4, mount="fixed")), "DS-VEH-5"),
    (armed(gun("rfac", 1, mount="chin"), mobility="attack-vtol"), armed(gun("rfac", 2, mount="chin")), "DS-VEH-5"),
    (armed(gun("rfac", 1, mount="chin"), mobility="attack-vtol"), armed(gun("rfac", 1)), "DS-VEH-5"),
    (armed(gun("rfac", 1, mount="chin"), mobility="attack-vtol"), {"mobility": "aerospace"}, "DS-VEH-5"),
    ({"mobility": "transport-walker", "size": 4}, {"size": 3}, "DS-VEH-5"),
    ({"mobility": "infantry-walker", "size": 1}, {"size": 2}, "DS-MOVE-1"),
    ({"bridge": 5}, {"size": 4}, "DS-VEH-7"),
    ({}, {"mobility": "legs"}, "DS-MOVE-1"),
    (armed(gun("hkp", 3)), armed(gun("hkp", 2)), "DS-FIRE-1"),
    (armed(gun("gms-l", 0)), armed(gun("gms-l", 2)), "DS-FIRE-1"),
    ({}, armed(gun("iavr", 0)), "DS-FIRE-1"),
]


@pytest.mark.parametrize(("legal", "change", "rule"), LIMITS)
def test_each_limit_is_met_exactly_and_broken_by_one_more(built, legal, change, rule):
    assert built(**legal).faults == ()
    broken = built(**legal | change)
    assert ([fault.rule for fault in broken.faults], broken.is_legal) == ([rule], False)


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        (armed(gun("hkp", 4, mount="fixed"), size=2), "DS-VEH-5"),
        ({"size": 6}, "DS-VEH-1"),
        ({"size": 2, "stealth": 2}, "DS-VEH-2"),
        ({"weapons": [gun("hkp", 3)]}, "DS-FIRE-8"),
    ],
)
def test_a_warning_leaves_a_design_legal(built, fields, rule):
    assert ([fault.rule for fault in built(**fields).faults], built(**fields).is_legal) == ([rule], True)


def test_a_module_changes_limits_and_prices(built, monkeypatch):
    def refit(_, game, design):
        return Specification(design.size + 1, "X-1", surcharges=(Surcharge("Refit", 20, "X-1"),))

    module = Module(id="refit", name="Refit", description="", credit="", hooks=(hooks.DESIGN.filled_by(refit),))
    monkeypatch.setattr(modules, "_INSTALLED", dict(modules._INSTALLED))
    monkeypatch.setattr(modules, "_FILLS", dict(modules._FILLS))
    modules.install(module)
    plain, refitted = built(armour=6), built(["refit"], armour=6)
    assert (plain.is_legal, refitted.is_legal, refitted.points - plain.points) == (False, True, 11)


@pytest.mark.parametrize(
    ("team", "points"),
    [
        (("militia",), 15),
        (("line",), 20),
        (("powered",), 40),
        (("line", "assault"), 20),
        (("line", "apsw"), 30),
        (("line", "engineer"), 70),
        (("line", "observer"), 70),
        (("line", "lad"), 95),
        (("line", "gms", False, "enhanced"), 50),
        (("militia", "rifle", True), 23),
        (("line", "apsw", True), 45),
    ],
)
def test_team_costs(data, team, points):
    assert (appraise_team(data, *team).points, appraise_team(data, *team).faults) == (points, ())


@pytest.mark.parametrize("team", [("powered", "assault"), ("clones",)])
def test_a_team_that_does_not_exist_is_faulted(data, team):
    assert [fault.rule for fault in appraise_team(data, *team).faults] == ["DS-UNIT-8"]


def test_ammunition_is_bought_by_the_gun_except_for_mines(data):
    kinds, calibres = ("hef", "mak", "smoke", "mines"), ("light", "medium", "heavy")
    prices = [[ammunition_line(data, kind, calibre, 3).points for calibre in calibres] for kind in kinds]
    assert prices == [[60, 90, 120], [60, 90, 120], [30] * 3, [100] * 3]
    assert [minefield_line(data, jumping).points for jumping in (False, True)] == [80, 150]
