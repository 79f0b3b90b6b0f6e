"""Every cell of the tables of ranges, colours and terrain."""

import re

import pytest

from tests.support.dirtside import FAR, HIT, MISS, armed, chits, refused, shots, sides, spread, tanks, teams, unit
from tests.support.stargrunt import area

BANDS = {
    "rfac": {1: (8, 12, 16), 2: (12, 18, 24)},
    "hvc": {3: (16, 24, 32), 4: (18, 27, 36), 5: (20, 30, 40)},
    "hkp": {3: (18, 30, 42), 4: (24, 36, 48), 5: (30, 42, 54)},
    "mdc": {1: (8, 16, 24), 2: (12, 24, 36), 3: (24, 36, 48), 4: (30, 42, 54), 5: (36, 48, 60)},
    "dffg": {1: (4, 8, 12), 2: (6, 12, 18), 3: (8, 16, 24), 4: (10, 20, 30), 5: (12, 24, 36)},
    "slam": dict.fromkeys((3, 4, 5), (12, 24, 36)),
    "hel": dict.fromkeys((1, 2, 3, 4, 5), (60,)),
}


def firing_line(stage, ranges, target=None, **firers):
    """Alpha's elements at those ranges, due east of a target that faces them."""
    foe = target or tanks("foe", 2, 10, facing=90)
    return stage([spread("alpha", [(2 + inches, 10) for inches in ranges], **firers)], [foe, FAR])


@pytest.mark.parametrize(("weapon", "size"), [(weapon, size) for weapon in BANDS for size in BANDS[weapon]])
def test_each_band_runs_to_its_limit_and_no_further(stage, weapon, size):
    ranges = [limit + over for limit in BANDS[weapon][size] for over in (0, 0.1)]
    table = firing_line(stage, ranges, design=armed(weapon, size))
    with refused("DS-LOS-1" if ranges[-1] > 60 else "DS-FIRE-1"):
        table.fire(shots=shots((len(ranges), 1)))
    entries = table.fire(*MISS * (len(ranges) - 1), shots=shots(*((n, 1) for n in range(1, len(ranges)))))
    assert sides(entries)[1::2] == [10, 8, 8, 6, 6][: len(ranges) - 1]
    assert "DS-FIRE-1" in entries.rules and ("DS-FIRE-2" in entries.rules) == (weapon == "hel")


@pytest.mark.parametrize(
    ("firers", "weapon", "limit", "dice"),
    [
        ({"design": armed("gms-l")}, "gms-l", 36, MISS),
        ({"design": armed("gms-h")}, "gms-h", 48, MISS),
        ({"design": {}}, "apsw", 12, chits("R0", "R0", "R0")),
        ({"troops": "line"}, "iavr", 4, (1,)),
        ({"troops": "militia"}, "rifles", 4, (1,)),
        ({"troops": "line"}, "rifles", 6, (1,)),
        ({"troops": "powered"}, "rifles", 8, (1,)),
    ],
)
def test_weapons_with_no_bands(stage, firers, weapon, limit, dice):
    table = firing_line(stage, (limit, limit + 0.1), tanks("foe", 2, 10, design={"armour": 0}), **firers)
    with refused("DS-FIRE-1"):
        table.fire(shots=shots((2, 1), weapon=weapon))
    assert len(table.fire(*dice, shots=shots((1, 1), weapon=weapon)).rolls) == len(dice)


def scores(entries):
    return re.findall(r"for ([\d.]+ \(.*?\))", entries.text)


RED, YELLOW, GREEN, RED_YELLOW, ALL = "1 (red)", "2 (yellow)", "3 (green)", "3 (red and yellow)", "6 (all colours)"
ONE_OF_EACH = ("R1", "Y2", "G3", "R0", "R0")


@pytest.mark.parametrize(
    ("weapon", "special", "close_to_long"),
    [
        ("hel", None, [RED] * 3),
        ("hel", "ablative", [GREEN] * 3),
        ("hel", "reactive", [RED] * 3),
        ("hvc", None, [RED_YELLOW, RED, GREEN]),
        ("hkp", None, [ALL, RED_YELLOW, RED]),
        ("mdc", "ablative", [ALL, RED_YELLOW, RED]),
        ("dffg", "reactive", ["12 (all colours, doubled)", ALL, "3 (all colours, halved)"]),
        ("slam", None, [RED_YELLOW] * 3),
        ("slam", "reactive", [RED] * 3),
    ],
)
def test_valid_colours_of_guns(stage, weapon, special, close_to_long):
    foe = tanks("foe", 2, 10, facing=90, design={"armour": 7, "special_armour": special})
    table = firing_line(stage, (BANDS[weapon][3] * 3)[2::-1], foe, design=armed(weapon, 3))
    entries = table.fire(*(*HIT, *chits(*ONE_OF_EACH[:3])) * 3, shots=shots((1, 1), (2, 1), (3, 1)))
    assert scores(entries)[::-1] == close_to_long
    assert "DS-DMG-2" in entries.rules


def test_valid_colours_of_an_rfac(stage):
    table = firing_line(stage, (12, 18, 24), tanks("foe", 2, 10, design={"armour": 7}), design=armed("rfac", 2))
    draws = (*HIT, *chits("R1", "Y2")) * 2 + (*HIT, *chits("R1", "G3"))
    assert scores(table.fire(*draws, shots=shots((1, 1), (2, 1), (3, 1)))) == [RED_YELLOW, RED, GREEN]


@pytest.mark.parametrize(
    ("weapon", "count", "fitted", "score"),
    [
        ("gms-l", 3, {}, RED_YELLOW),
        ("gms-h", 5, {"special_armour": "ablative", "apfc": True}, RED_YELLOW),
        ("gms-l", 3, {"special_armour": "reactive"}, RED),
        ("gms-h", 5, {"special_armour": "reactive"}, RED),
        ("iavr", 2, {}, RED_YELLOW),
        ("iavr", 2, {"special_armour": "reactive"}, RED),
        ("iavr", 2, {"apfc": True}, YELLOW),
        ("iavr", 2, {"apfc": True, "special_armour": "reactive"}, YELLOW),
    ],
)
def test_valid_colours_of_missiles(stage, weapon, count, fitted, score):
    firers, roll = ({"troops": "line"}, (8,)) if weapon == "iavr" else ({"design": armed(weapon)}, HIT)
    table = firing_line(stage, [4], tanks("foe", 2, 10, design={"armour": 7} | fitted), **firers)
    assert scores(table.fire(*roll, *chits(*ONE_OF_EACH[:count]))) == [score]


@pytest.mark.parametrize(
    ("weapon", "size", "limit", "count", "score"),
    [
        ("hel", 5, 36, 2, YELLOW),
        ("rfac", 1, 12, 2, YELLOW),
        ("hvc", 4, 27, 2, YELLOW),
        ("mdc", 3, 36, 2, YELLOW),
        ("dffg", 2, 12, 3, RED),
        ("slam", 4, 12, 4, YELLOW),
    ],
)
def test_each_barrel_hits_infantry_without_a_roll(stage, weapon, size, limit, count, score):
    table = firing_line(stage, (limit, limit + 0.1), teams("foe", 2, 10), design=armed(weapon, size, barrels=2))
    with refused("DS-INF-4"):
        table.fire(shots=shots((2, 1), weapon=f"{weapon}-{size}"))
    entries = table.fire(*chits(*ONE_OF_EACH[:count]) * 2, shots=shots((1, 1), weapon=f"{weapon}-{size}"))
    assert scores(entries) == [score] * 2
    assert "DS-INF-4" in entries.rules and table.unit("foe").under_fire


@pytest.mark.parametrize(
    ("firers", "weapon"), [({}, "hkp-3"), ({"design": armed("gms-h")}, "gms-h"), ({"troops": "line"}, "iavr")]
)
def test_some_weapons_do_nothing_to_infantry(stage, firers, weapon):
    with refused("DS-DMG-2"):
        firing_line(stage, [3], teams("foe", 2, 10), **firers).fire(shots=shots((1, 1), weapon=weapon))


COLUMNS = ("powered", "low-wheeled", "high-wheeled", "slow-tracked", "slow-gev", "grav", "transport-walker")
GOING = {
    "road": "EEEEEEN",
    "open": "NPNNEEN",
    "scrub": "NDPNPNN",
    "rough": "NXDPDNN",
    "cultivated": "NDPPDNN",
    "urban": "NPPPDPD",
    "hill": "NPPPPPN",
    "mountain": "PXXDXDP",
    "swamp": "PXDXNNP",
    "light-woods": "NXXDXXP",
    "dense-woods": "PXXXXXP",
    "stream": "DXDDDEN",
    "water": "PXXXEEX",
}
FACTORS_FOR_TWO_INCHES = {"E": 1, "N": 2, "P": 4, "D": 6}


def cross_each(stage, cases):
    """Each case is the kinds of terrain on a plot, the group that starts in it, and the going."""
    plots = [area(kind, 5 * n, 6, 5 * n + 4.5, 18) for n, (kinds, _, _) in enumerate(cases) for kind in kinds.split()]
    units = [unit(f"u{n}", 5 * n + 2.25, 10, group) for n, (_, group, _) in enumerate(cases)]
    table = stage(units, features=plots)
    for n, (kinds, _, going) in enumerate(cases):
        move = {"unit": f"u{n}", "paths": {f"u{n}-1": [[5 * n + 2.25, 12]]}, "gait": "travel"}
        if going == "X":
            with refused("DS-MOVE-3", "cannot cross"):
                table.order("move", **move)
            continue
        assert f"up to {FACTORS_FOR_TWO_INCHES[going]} of" in table.preview("move", **move).notes[0][0], kinds
        assert "DS-MOVE-3" in table.order("move", **move).rules
        assert table.at(f"u{n}-1")[1] == 12
        if table.waiting_for == ["red"] and n < len(cases) - 1:
            table.act("red", "finish_turn")


def driving(mobility, **fields):
    return {"design": {"mobility": mobility} | fields}


@pytest.mark.parametrize("column", COLUMNS)
def test_the_terrain_table(stage, column):
    group = {"troops": column} if column == "powered" else driving(column)
    cross_each(stage, [(kind, group, row[COLUMNS.index(column)]) for kind, row in GOING.items()])


def test_the_notes_to_the_terrain_table_and_overlaps(stage):
    cases = [
        ("water", {"troops": "line"}, "X"),
        *(("water", driving(each, amphibious=True), "P") for each in COLUMNS[1:4]),
        ("water", driving("combat-walker"), "P"),
        ("water", driving("infantry-walker"), "P"),
        ("stream ford", driving("low-wheeled"), "D"),
        ("urban road", driving("slow-gev"), "D"),
        ("urban highway", driving("slow-gev"), "E"),
        ("swamp road", driving("slow-tracked"), "E"),
        ("water bridge", driving("slow-tracked"), "E"),
        ("hill light-woods", driving("slow-tracked"), "D"),
    ]
    cross_each(stage, cases)


def test_boats_keep_to_open_water(stage):
    afloat = {"gunboat": "N", "monitor": "N", "hydrofoil": "E", "air-cushion-boat": "E"}
    cases = [(kinds, driving("assault-boat"), "X") for kinds in ("open", "stream", "road")]
    cross_each(stage, [*cases, *(("water", driving(boat), going) for boat, going in afloat.items())])


def test_base_movement_factors(stage):
    afloat = {"monitor": 8, "landing-craft": 8, "gunboat": 12, "assault-boat": 15}
    ashore = {"low-wheeled": 10, "high-wheeled": 10, "slow-tracked": 8, "fast-tracked": 12, "slow-gev": 12}
    ashore |= {"fast-gev": 15, "grav": 15, "combat-walker": 12, "transport-walker": 8, "infantry-walker": 6}
    groups = [(driving(kind), bmf) for kind, bmf in (afloat | ashore).items()]
    groups += [({"troops": "militia"}, 2), ({"troops": "line"}, 2), ({"troops": "powered"}, 6)]
    groups += [({"troops": "line", "cavalry": True}, 4)]
    units = [unit(f"u{n}", 1 + 3 * n, 2, group) for n, (group, _) in enumerate(groups)]
    table = stage([*units, teams("spare", 70, 2)], features=[area("water", 0, 0, 11, 30), area("road", 12, 0, 60, 30)])
    for n, (_, bmf) in enumerate(groups):
        assert "DS-MOVE-1" in table.move(1 + 3 * n, 40, unit=f"u{n}").rules
        assert table.at(f"u{n}-1")[1] == 2 + bmf
        table.end()
        if not n:
            table.act("red", "finish_turn")
