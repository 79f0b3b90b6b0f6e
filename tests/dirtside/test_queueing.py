"""Activations queued while the other side has the go."""

import pytest

from app.engine.errors import Refusal
from app.engine.standing import NEVER
from tests.support.dirtside import chits, tanks, teams, unit
from tests.support.stargrunt import area

# Hides the north of the table from the south.
RIDGE = area("hill", 0, 22, 72, 25)
BLUE = [tanks("alpha", 20, 5), tanks("bravo", 50, 5)]
RED = [tanks("foe", 20, 40), tanks("other", 50, 40)]
END = {"type": "end_activation"}


def move(unit_id, x, y):
    return {"type": "move", "unit": unit_id, "path": [[x, y]]}


def stand_still(table, unit_id):
    table.order("activate", unit=unit_id)
    return table.act("blue", "end_activation")


def test_queued_activations_run_one_to_a_go_and_survive_a_restart(stage):
    table = stage([*BLUE, tanks("charlie", 60, 5)], RED, [RIDGE])
    table.queue("red", move("foe", 20, 32), END, move("other", 44, 40), END)
    assert table.match.seats["red"].queue[0].label == 'Foe: Move 8.0", to the south'
    table.restart()
    stand_still(table, "alpha")
    assert (table.at("foe-1"), table.at("other-1"), table.waiting_for) == ((20, 32), (50, 40), ["blue"])
    stand_still(table, "bravo")
    assert (table.at("other-1"), table.match.seats["red"].queue) == ((44, 40), ())


def test_a_volley_can_be_queued_from_where_a_move_will_end(stage):
    table = stage(BLUE, [tanks("foe", 20, 27), RED[1]], [area("dense-woods", 18, 22, 22, 25)])
    fire = {"type": "fire", "unit": "foe", "target": "alpha"}
    with pytest.raises(Refusal, match="cannot see"):
        table.queue("red", fire)
    table.queue("red", move("foe", 25, 27), fire)
    assert table.match.seats["red"].queue[1].label.startswith("Foe: Fire at Alpha (")


def test_a_plan_keeps_a_unit_that_fires_steadily_to_half_its_move(stage):
    table = stage(BLUE, RED)
    table.queue("red", {"type": "fire", "unit": "foe", "target": "alpha"}, move("foe", 20, 28))
    assert table.match.seats["red"].queue[1].label == 'Foe: Move 6.0", to the south'


def test_troops_can_be_queued_to_get_out_and_walk(stage):
    riders = unit("foe", 20, 40, {"design": "wheeled-apc"}, {"troops": "line", "mounted": True})
    table = stage(BLUE, [riders, RED[1]], [RIDGE])
    table.queue("red", {"type": "unload", "unit": "foe"}, move("foe", 20, 46) | {"group": "foot"})
    assert table.match.seats["red"].queue[1].label.startswith('Foe: Move 1.0"')


def test_a_queue_lapses_when_a_new_enemy_comes_into_sight(stage):
    table = stage([tanks("alpha", 20, 19), BLUE[1]], [teams("foe", 20, 40), teams("other", 50, 40)], [RIDGE])
    table.queue("red", move("foe", 20, 38))
    table.move(20, 23)
    table.end()
    assert "Enemies that Foe can see: none before, Alpha now." in table.log("red").text
    assert "lapsed" not in table.log("blue").text
    assert not table.unit("foe").activated


def test_a_queue_lapses_when_its_unit_is_hurt(stage):
    table = stage(BLUE, [tanks("foe", 20, 20), RED[1]])
    table.stand("blue", side={"opportunity": NEVER})
    table.queue("red", move("foe", 20, 25))
    # A hit for 3 against armour 3 damages it, and it passes its test.
    table.fire(1, 10, *chits("R3", "R0", "Y0"), 8)
    table.end()
    assert "Unhurt elements in Foe: 1 before, 0 now." in table.log("red").text


def test_a_side_with_nothing_left_queues_for_the_next_turn(stage):
    table = stage(BLUE, RED[:1], [RIDGE])
    stand_still(table, "alpha")
    table.move(20, 36, unit="foe")
    table.end()
    table.queue("red", move("foe", 20, 30), END)
    stand_still(table, "bravo")
    table.choose("red", "red")
    assert (table.game.progress.turn, table.at("foe-1")) == (2, (20, 30))
