"""Out-of-turn and sealed questions to a side with two seats, with scripted dice."""

import pytest

from app.engine.system import Command
from app.engine.views import view
from tests.support import portable
from tests.support.stargrunt import area, scenario, squad
from tests.support.table import Table, with_scenario

MISS = (6, 1, 1)
ASK, NEVER, ALWAYS = {"answer": "ask"}, {"answer": "never"}, {"answer": "when"}
BLUE = [squad("alpha", 20, 10), squad("bravo", 60, 4), squad("charlie", 68, 4)]
IN_THE_OPEN = [squad("near", 20, 28), squad("far", 32, 32)]


def a_seat_each(side, *units):
    return [Command(id=unit, name=unit.title(), side=side, units=(unit,)) for unit in units]


@pytest.fixture
def dash(sqlite, library):
    """Alpha moves twice in front of Red, whose seats Near and Far have those orders for reaction fire."""

    def dash(near, far, dice=(), red=IN_THE_OPEN, features=()):
        extended = with_scenario(library, "stargrunt", scenario(BLUE, red, features))
        table = Table(sqlite, extended, "test", dice=(), modules={}, commands=a_seat_each("red", "near", "far"))
        for seat in ("blue", "near", "far"):
            table.act(seat, "deploy")
        table.choose("near", "blue")
        table.stand("near", side={"reaction": near})
        table.stand("far", side={"reaction": far})
        table.act("blue", "move", unit="alpha", path=[[20, 16]])
        table.act("blue", "move", dice, unit="alpha", path=[[20, 22]])
        return table

    return dash


def reacting(table):
    paused = table.game.flow.asked[0].task == "decide on reaction fire"
    return [seat.id for seat in table.match.players if seat.owes_move and paused]


@pytest.mark.parametrize(
    ("near", "far", "fired", "asked"),
    [
        (NEVER, ALWAYS, ["far"], []),
        (ALWAYS, NEVER, ["near"], []),
        (NEVER, NEVER, [], []),
        (NEVER, ASK, [], ["far"]),
        (ASK, NEVER, [], ["near"]),
        (ASK, ASK, [], ["near", "far"]),
        (ASK, ALWAYS, ["far"], []),
    ],
)
def test_each_seats_standing_orders_decide_for_its_own_units(dash, near, far, fired, asked):
    table = dash(near, far, MISS if fired else ())
    assert [unit for unit in ("near", "far") if table.unit(unit).activated] == fired
    assert reacting(table) == asked


def test_a_pause_does_not_tell_whose_unit_is_under_the_marker(dash):
    ground = [area("bushes", 10, 24, 40, 38), area("bushes", 55, 38, 70, 47), area("dense-woods", 45, 28, 60, 37)]
    in_sight, out_of_sight = (20, 28), (62, 43)
    tables = [
        dash(NEVER, ASK, red=[squad("near", *near, hidden=True), squad("far", *far, hidden=True)], features=ground)
        for near, far in [(in_sight, out_of_sight), (out_of_sight, in_sight)]
    ]
    assert [reacting(table) for table in tables] == [["far"], ["far"]]
    assert view(tables[0].game, "blue") == view(tables[1].game, "blue")
    assert len({table.match.stamp(table.match.seats["blue"]) for table in tables}) == 1


def test_the_guns_of_two_seats_fire_in_one_artillery_phase(sqlite, library):
    drill = with_scenario(library, "portable", portable.scenario("saker D4, saker F4", "pike D6, pike F6"))
    table = Table(sqlite, drill, "drill", dice=(), modules={}, commands=a_seat_each("red", "r1", "r2"))
    assert not table.act("r1", "aim", targets={"r1": "b1"}).rolls
    text = table.act("r2", "aim", (1, 1), targets={"r2": "b2"}).text
    assert "r1 fired at b1" in text and "r2 fired at b2" in text
