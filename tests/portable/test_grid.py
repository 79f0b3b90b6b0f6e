"""The board, facing and sight (PW-GR)."""

from collections import defaultdict
from fractions import Fraction

import pytest

from app.engine.errors import Refusal
from app.engine.grid import grid
from tests.support.portable import laid_out, outcomes, refused, scenario


def rule_against(library, drill):
    with pytest.raises(Refusal) as caught:
        laid_out(library, drill)
    return caught.value.rule


def test_pw_gr_1_the_board_is_at_least_8_by_8(battle, library):
    assert "PW-GR-1" in battle("pike A1", "pike A7", size=8, reserves=False).log().rules
    assert rule_against(library, scenario("pike A1", "pike A7", size=7, reserves=False)) == "PW-GR-1"


def test_pw_gr_1_a_square_has_one_terrain(library):
    assert rule_against(library, scenario("pike A1", "pike A7", terrain={"wood": "C3", "hill": "C3"})) == "PW-GR-1"


def test_pw_gr_1_example_7_a_baseline_of_8_allows_12_units(library):
    def army_of(count):
        red = ",".join(f"pike {'ABCDEFGH'[number % 8]}{number // 8 + 1}" for number in range(count))
        return scenario(red, "pike A8", size=8, reserves=False, pick_up=True)

    assert len(laid_out(library, army_of(12)).units) == 12 + 1
    assert rule_against(library, army_of(13)) == "PW-GR-1"


def test_pw_gr_2_moves_count_edges_and_never_corners(battle):
    table = battle("pike D4", "pike D10")
    assert table.reach("r1") == {"D5", "D6", "D3", "D2", "C4", "B4", "E4", "F4", "C5", "E5", "C3", "E3"}
    with refused("PW-GR-2"):
        table.move("r1", "E6", via=["E5"])
    assert "PW-GR-2" in table.log().rules


def test_pw_gr_2_ranges_count_edges_too(battle):
    table = battle("shot D4", "pike E5, pike C6")
    with refused("PW-FI-1"):
        table.fire("r1", "b2")
    assert outcomes(table.fire("r1", "b1", [1])) == ["miss"]


@pytest.mark.parametrize(("attacker", "safe"), [("D4 N", 3), ("C5 E", 5), ("E5 W", 5), ("D6 S", 5)])
def test_pw_gr_3_one_front_two_flanks_and_a_rear(battle, attacker, safe):
    entries = battle(f"pike {attacker}", "pike D5").attack("r1", "b1", [6, 6])
    assert entries.rolls[1]["check"]["needs"] == safe
    assert ("PW-GR-3" in entries.rules) == (safe == 5)


def test_pw_gr_3_a_unit_faces_an_edge(battle):
    with refused("PW-GR-3"):
        battle("pike D4", "pike D10").move("r1", facing="NE")


def test_pw_gr_4_the_arc_includes_the_diagonals_and_no_more(battle):
    table = battle("rifles D4", "pike E5, pike B5, pike E4, pike D3")
    for outside in ("b2", "b3", "b4"):
        with refused("PW-GR-4"):
            table.fire("r1", outside)
    assert "PW-GR-4" in table.fire("r1", "b1", [1]).rules


@pytest.mark.parametrize(("facing", "ahead"), [("N", (0, 1)), ("E", (1, 0)), ("S", (0, -1)), ("W", (-1, 0))])
def test_pw_gr_4_the_whole_arc(facing, ahead):
    board = grid("square", 9, 9)
    for cell in board.cells:
        x, y = ord(cell[0]) - ord("E"), int(cell[1:]) - 5
        forward, side = x * ahead[0] + y * ahead[1], x * ahead[1] - y * ahead[0]
        assert board.in_arc("E5", facing, cell) == (forward >= 1 and abs(side) <= forward), cell


def test_pw_gr_5_only_commanders_and_transports_share_a_square(battle):
    table = battle("pike D4, pike D3, commander C4, transport E4", "pike D10")
    with refused("PW-GR-5"):
        table.move("r2", "D4")
    assert "PW-GR-5" in table.move("r3", "D4").rules
    table.move("r4", "D4")
    assert [table.unit(unit).at for unit in ("r1", "r3", "r4")] == ["D4"] * 3


@pytest.mark.parametrize("kind", ["commander", "transport"])
def test_pw_gr_6_a_square_holds_one_of_each(battle, library, kind):
    with refused("PW-GR-5"):
        battle(f"{kind} D4, {kind} D3", "pike D10").move("r2", "D4")
    assert rule_against(library, scenario(f"{kind} D4, {kind} D4", "pike D10")) == "PW-GR-6"


@pytest.mark.parametrize("stack", ["pike D5, transport D5, commander D5", "transport D5, commander D5"])
def test_pw_gr_6_blows_fall_on_troops_then_transport_then_commander(battle, stack):
    table = battle("shot D4", stack)
    with refused("PW-GR-6"):
        table.fire("r1", "b2")
    with refused("PW-GR-6"):
        table.attack("r1", "b2")
    assert "PW-GR-6" in table.fire("r1", "b1", [1]).rules


def sees(table):
    """Whether r1 can fire at b1."""
    try:
        entries = table.fire("r1", "b1", [1])
    except Refusal as refusal:
        assert refusal.rule == "PW-GR-7"
        return False
    assert {"PW-GR-7", "PW-GR-8"} <= entries.rules
    return True


@pytest.mark.parametrize(
    ("terrain", "clear"),
    {
        "wood": False,
        "built-up": False,
        "hill": False,
        "fortification": False,
        "ditch": True,
        "river": True,
        "impassable": True,
    }.items(),
)
def test_pw_gr_7_terrain_in_the_way(battle, terrain, clear):
    assert sees(battle("rifles D4", "pike D7", terrain={terrain: "D6"})) == clear


@pytest.mark.parametrize(("red", "blue"), [(", pike D5", ""), ("", ", pike D6"), (", commander D5", "")])
def test_pw_gr_7_a_unit_of_either_side_blocks_unless_seen_over_from_a_hill(battle, red, blue):
    assert not sees(battle(f"rifles D4{red}", f"pike D7{blue}"))
    assert sees(battle(f"rifles D4{red}", f"pike D7{blue}", terrain={"hill": "D4"}))


@pytest.mark.parametrize(
    ("target", "woods", "clear"),
    [
        ("E5", "D5", True),
        ("E5", "E4", True),
        ("E5", "D5 E4", False),
        ("E6", "D5", False),
        ("E6", "E5", False),
        ("E6", "D6 E4", True),
        ("D6", "D6", True),
    ],
)
def test_pw_gr_8_a_crossed_square_blocks_and_a_corner_needs_both_sides(battle, target, woods, clear):
    assert sees(battle("rifles D4", f"pike {target}", terrain={"wood": woods})) == clear


@pytest.mark.parametrize(
    ("terrain", "between", "clear"),
    [
        ({"hill": "D7"}, ", pike D5", True),
        ({"hill": "D4 D5"}, "", False),
        ({"hill": "D6 D7"}, "", False),
        ({"hill": "D4 D5 D7"}, "", True),
        ({"hill": "D4 D6 D7"}, ", pike D5", True),
        ({"hill": "D4 D5 D7"}, ", pike D5", False),
        ({"hill": "D4 D7", "wood": "D5"}, "", False),
    ],
)
def test_pw_gr_8_hills(battle, terrain, between, clear):
    assert sees(battle(f"rifles D4{between}", "pike D7", terrain=terrain)) == clear


@pytest.mark.parametrize(("woods", "clear"), [("E6", True), ("F5", True), ("E6 F5", False)])
def test_pw_gr_8_a_line_along_a_hex_edge_needs_both_sides(battle, woods, clear):
    assert sees(battle("rifles E5", "pike F6", shape="hex", terrain={"wood": woods})) == clear


def test_pw_gr_8_the_edge_of_the_board_blocks_nothing(battle):
    assert sees(battle("rifles A1 NE", "pike C1", shape="hex", terrain={"wood": "B1"}))


def centre(shape, cell):
    """On hexes every second column is half a hex further north."""
    column, row = ord(cell[0]) - ord("A"), int(cell[1:])
    return (column, 2 * row + column % 2) if shape == "hex" else (column, row)


def squared_distance(shape, a, b):
    return (3 if shape == "hex" else 1) * (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def stretch_within(shape, start, end, cell):
    """The part of the line, from 0 to 1, that is no nearer to a neighbouring centre than to this one."""
    steps = (
        [(0, 2), (0, -2), (1, 1), (1, -1), (-1, 1), (-1, -1)] if shape == "hex" else [(0, 1), (1, 0), (0, -1), (-1, 0)]
    )
    low, high = Fraction(0), Fraction(1)
    for near in ((cell[0] + x, cell[1] + y) for x, y in steps):
        first, last = (squared_distance(shape, at, near) - squared_distance(shape, at, cell) for at in (start, end))
        if first < 0 and last < 0:
            return None
        if first < 0:
            low = max(low, Fraction(first, first - last))
        if last < 0:
            high = min(high, Fraction(first, first - last))
    return (low, high) if low <= high else None


@pytest.mark.parametrize(("shape", "start"), [("square", "G7"), ("square", "B2"), ("hex", "G7"), ("hex", "B2")])
def test_pw_gr_8_what_a_line_passes_agrees_with_clipping_it_to_each_cell(shape, start):
    board = grid(shape, 14, 14)
    for end in (cell for cell in board.cells if "A" < cell[0] < "N" and 1 < int(cell[1:]) < 14 and cell != start):
        stretches = defaultdict(set)
        for cell in set(board.cells) - {start, end}:
            if stretch := stretch_within(shape, *(centre(shape, each) for each in (start, end, cell))):
                stretches[stretch].add(cell)
        expected = [cells for (low, high), cells in stretches.items() if low < high or len(cells) == 2]
        assert sorted(map(sorted, board.between(start, end))) == sorted(map(sorted, expected)), end


def test_pw_gr_9_hex_distance(battle):
    table = battle("saker E5", "pike E12", shape="hex")
    assert table.reach("r1") == {"E6", "F5", "F4", "E4", "D4", "D5"}
    assert "PW-GR-9" in table.log().rules
    assert len(battle("pike E5", "pike E12", shape="hex").reach("r1")) == 6 + 12


@pytest.mark.parametrize(
    ("attacker", "safe"), [("E4 N", 3), ("F4 NW", 3), ("D4 NE", 3), ("F5 SW", 5), ("D5 SE", 5), ("E6 S", 5)]
)
def test_pw_gr_9_three_hexes_are_the_front(battle, attacker, safe):
    entries = battle(f"pike {attacker}", "pike E5", shape="hex").attack("r1", "b1", [6, 6])
    assert entries.rolls[1]["check"]["needs"] == safe
    assert ("PW-GR-9" in entries.rules) == (safe == 5)


def test_pw_gr_9_the_arc_includes_the_rows_through_the_outer_front_sides(battle):
    table = battle("rifles E5", "pike G6, pike C5", shape="hex")
    with refused("PW-GR-9"):
        table.fire("r1", "b2")
    assert "PW-GR-9" in table.fire("r1", "b1", [1]).rules


@pytest.mark.parametrize("facing", ["N", "NE", "SE", "S", "SW", "NW"])
def test_pw_gr_9_the_whole_arc_is_60_degrees_each_way(facing):
    board = grid("hex", 11, 11)
    ahead = {"N": (0, 2), "NE": (1, 1), "SE": (1, -1), "S": (0, -2), "SW": (-1, -1), "NW": (-1, 1)}[facing]
    for cell in board.cells:
        x, y = (a - b for a, b in zip(centre("hex", cell), centre("hex", "F6"), strict=True))
        dot = 3 * x * ahead[0] + y * ahead[1]
        # The cosine is at least a half, and `ahead` is 2 long.
        assert board.in_arc("F6", facing, cell) == (dot > 0 and dot**2 >= 3 * x * x + y * y), cell
