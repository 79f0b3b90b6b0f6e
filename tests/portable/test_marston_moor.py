"""The scenario of Marston Moor (PW-MM)."""

import pytest

from app.rules.portable.victory import exhaustion_point, starting_sp
from tests.support.portable import MODULE, RED_FIRST
from tests.support.table import Table

# Each unit as its square and type, then any quality but average and any school of horse.
FORCES = {
    "allies": "B3 horse elite trotter, C3 horse trotter, B2 horse trotter, J3 horse trotter, K3 horse poor trotter, "
    "A3 dragoons, E3 foot, F3 foot poor, H3 foot, E2 foot, F2 foot poor, H2 foot, I3 shot, G3 culverin, "
    "B3 commander, G2 commander",
    "royalists": "B7 horse galloper, C8 horse galloper, E9 horse elite galloper, J7 horse elite galloper, "
    "K8 horse galloper, E7 foot, G7 foot, F8 foot, H8 pike elite, C6 shot, H6 shot, F7 saker, E9 commander, "
    "J7 commander",
}


@pytest.fixture
def table(sqlite, library):
    return Table(sqlite, library, "marston-moor", dice=())


def hold_fire(table, dice=()):
    *others, last = table.waiting_for
    for side in others:
        table.act(side, "aim")
    return table.act(last, "aim", dice)


def test_pw_mm_2_the_board(table):
    board = table.game.setup.board
    expected = {f"{column}{row}": "hill" for column in "CDEFGHIJ" for row in (2, 3)}
    expected |= {f"{column}6": "ditch" for column in "BCFGHIJK"} | {"I9": "ditch"}
    expected |= {f"{column}10": "wood" for column in "CDE"} | {"A5": "built-up", "L5": "built-up"}
    assert (board.shape, board.columns, board.rows, board.terrain) == ("square", 12, 10, expected)
    assert set(board.roads) == {f"{column}5" for column in "BCDEFGHIJK"}
    assert "PW-MM-2" in table.log().rules


@pytest.mark.parametrize(
    ("side", "facing", "totals"), [("allies", "N", (16, 49, 17)), ("royalists", "S", (14, 41, 14))]
)
def test_pw_mm_3_the_forces(table, side, facing, totals):
    game = table.game
    army = [unit for unit in game.units.values() if unit.side == side]
    schools = {marker.unit: marker.kind for marker in game.markers.values() if marker.module == MODULE}
    words = [(unit.at, unit.type, unit.quality.removeprefix("average"), schools.get(unit.id)) for unit in army]
    assert sorted(" ".join(filter(None, each)) for each in words) == sorted(FORCES[side].split(", "))
    assert {unit.facing for unit in army} == {facing}
    assert (len(army), starting_sp(game, side), exhaustion_point(game, side)) == totals
    assert "PW-MM-3" in table.log().rules


def test_pw_mm_4_the_allies_open_without_a_roll_and_a_quiet_evening_goes_to_the_royalists(table):
    assert (hold_fire(table).rolls, table.waiting_for) == ([], ["allies"])
    for turn in range(1, 13):
        if turn > 1:
            hold_fire(table, RED_FIRST)
        assert (table.game.progress.turn, table.game.result) == (turn, None)
        table.act("allies", "end_turn")
        last = table.act("royalists", "end_turn")
    assert table.game.result.winner == "royalists"
    assert "PW-MM-4" in last.rules
