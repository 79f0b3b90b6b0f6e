"""Alpha is caught at (20, 16). By SG-FIRE-5, Near's shot is 12" at 76% and Far's 20" at 60%."""

import pytest

from app.engine.errors import Refusal
from app.engine.views import view
from tests.support.assault import PASS, armed, assault, face_off
from tests.support.stargrunt import area, squad

MISS = (6, 1, 1)
RIFLE = "advanced-rifle"
# Four pairs tie, and both sides hold.
TIED_ROUND = [*[3] * 8, PASS, PASS]
ASK, NEVER = {"answer": "ask"}, {"answer": "never"}
BLUE = [squad("alpha", 20, 10), squad("bravo", 60, 4)]
RED = [squad("near", 20, 28), squad("far", 32, 32)]
BUSHES = [area("bushes", 10, 24, 40, 38)]


def when(**limits):
    return {"answer": "when", **limits}


def move(unit, *to):
    return {"type": "move", "unit": unit, "path": [to]}


def dash(table, dice=()):
    table.act("blue", "move", unit="alpha", path=[[20, 16]])
    return table.act("blue", "move", dice, unit="alpha", path=[[20, 22]])


def step(table, side, unit, *to, dice=()):
    table.act(side, "move", unit=unit, path=[to])
    return table.act(side, "end_activation", dice)


@pytest.mark.parametrize(
    ("side", "units", "firer"),
    [
        (None, {}, "near"),
        (NEVER, {}, None),
        (when(within=11), {}, None),
        (when(within=12, percent=76), {}, "near"),
        (when(percent=77), {}, None),
        (None, {"near": NEVER}, "far"),
        (NEVER, {"far": when(percent=60)}, "far"),
        (ASK, {"near": NEVER, "far": NEVER}, None),
    ],
)
def test_reaction_fire_takes_the_best_shot_that_the_orders_allow(battle, side, units, firer):
    table = battle(BLUE, RED)
    table.stand("red", side={"reaction": side} if side else {}, units={"reaction": units})
    dash(table, MISS if firer else ())
    assert [unit["id"] for unit in RED if table.unit(unit["id"]).activated] == ([firer] if firer else [])
    assert table.question("blue" if firer else "red").task == "give orders"


def test_ask_me_on_a_unit_in_the_open_pauses_and_new_orders_answer_the_open_question(battle):
    table = battle(BLUE, RED)
    table.stand("red", units={"reaction": {"far": ASK}})
    dash(table)
    assert table.question("red").task == "decide on reaction fire"
    table.stand("red", MISS)
    assert table.unit("near").activated


def test_the_default_chooses_to_go_first(battle):
    table = battle(BLUE, RED[:1])
    table.stand("red")
    table.act("blue", "finish_turn")
    assert "Red chose to go first" in table.act("red", "finish_turn").text


def ambush(battle, real_at, dummy_at):
    """The same two markers, whichever hides the squad."""
    red = [
        squad("lurker", *real_at, hidden=True),
        {"id": "decoy", "name": "Decoy", "role": "dummy", "at": dummy_at, "hidden": True},
    ]
    return battle(BLUE, red, [*BUSHES, area("bushes", 55, 38, 70, 47), area("dense-woods", 45, 28, 60, 37)])


def blue_knows(table):
    visit = table.visit("blue")
    log = [entry for entry in table.log("blue") if entry["kind"] != "seat"]
    return view(table.game, "blue"), log, visit.match.stamp(visit.seat), visit.match.ledger.undo


@pytest.mark.parametrize(("side", "task"), [(NEVER, "give orders"), (ASK, "decide on reaction fire")])
@pytest.mark.parametrize("lurker", [ASK, NEVER])
def test_sg_rf_3_only_the_sides_order_decides_whether_a_marker_pauses_play(battle, side, task, lurker):
    tables = [ambush(battle, [20, 28], [62, 43]), ambush(battle, [62, 43], [20, 28])]
    for table in tables:
        table.stand("red", side={"reaction": side}, units={"reaction": {"lurker": lurker}})
        dash(table)
        assert table.question("red").task == task
    assert blue_knows(tables[0]) == blue_knows(tables[1])
    told = ["not asked about Lurker" in table.log("red").text for table in tables]
    assert told == [side == NEVER and lurker == ASK, False]


def test_sg_rf_3_a_hidden_unit_fires_by_standing_order_and_is_revealed(battle):
    table = ambush(battle, [20, 28], [62, 43])
    table.stand("red")
    assert "revealed by its own fire: Lurker" in dash(table, MISS).text


def test_an_order_for_a_hidden_enemy_is_refused_as_one_for_no_unit_is(battle):
    table, refusals = ambush(battle, [20, 28], [62, 43]), []
    for name in ("lurker", "nobody"):
        with pytest.raises(Refusal) as refusal:
            table.stand("blue", units={"reaction": {name: NEVER}})
        refusals.append(refusal.value.detail.replace(name, ""))
    assert refusals[0] == refusals[1]


def test_queued_activations_run_one_to_a_go_and_survive_a_restart(battle):
    table = battle(BLUE, RED)
    table.stand("blue", side={"reaction": NEVER})
    table.queue("red", move("near", 14, 28), move("near", 8, 28), move("far", 36, 32), {"type": "end_activation"})
    table.restart()
    step(table, "blue", "bravo", 60, 5)
    assert table.unit("near").centre == pytest.approx((8, 28), abs=0.05)
    assert (table.waiting_for, table.unit("far").activated) == (["blue"], False)
    step(table, "blue", "alpha", 20, 11, dice=(12, 1))
    assert table.unit("far").centre == pytest.approx((36, 32), abs=0.05)
    assert table.match.seats["red"].queue == ()


def test_a_queued_pass(battle):
    table = battle([*BLUE, squad("charlie", 40, 4)], RED[:1])
    table.queue("red", {"type": "pass"})
    assert "Red passed" in step(table, "blue", "bravo", 60, 5).text
    assert table.waiting_for == ["blue"]


def test_a_queue_lapses_when_its_unit_is_suppressed_and_only_its_owner_is_told(battle):
    tables = [battle([squad("alpha", 20, 16), BLUE[1]], RED) for _ in range(2)]
    tables[0].queue("red", move("near", 14, 28), move("near", 8, 28))
    for table in tables:
        table.visit("red")
        table.act("blue", "fire", (3, 4, 1, 8), unit="alpha", target="near")
        table.act("blue", "end_activation")
    lapse = 'Near: Move 6.0", to the west”, and the 1 after it, lapsed. Suppression on Near: 0 before, 1 now.'
    assert tables[0].log("red")[-1]["text"].endswith(lapse)
    assert blue_knows(tables[0]) == blue_knows(tables[1])


def test_a_queue_lapses_when_a_new_enemy_comes_into_sight(battle):
    table = battle(BLUE, RED, [area("dense-woods", 16, 13, 22, 17)])
    table.queue("red", move("near", 14, 28))
    step(table, "blue", "alpha", 26, 10)
    assert "Enemies that Near can see: Bravo before, Alpha and Bravo now." in table.log("red").text
    assert not table.unit("near").activated


def test_a_hidden_units_queued_order_stays_secret_until_it_runs(battle):
    table = ambush(battle, [20, 28], [62, 43])
    before = blue_knows(table)
    table.queue("red", move("lurker", 14, 28))
    assert blue_knows(table) == before
    assert 'Lurker moved 6.0"' in step(table, "blue", "bravo", 60, 5).text


def test_a_side_with_nothing_left_queues_for_the_next_turn(battle):
    table = battle(BLUE, RED[:1], first="red")
    table.stand("red")
    step(table, "red", "near", 20, 29)
    table.queue("red", move("near", 20, 33))
    table.act("blue", "finish_turn")
    assert (table.game.progress.turn, table.unit("near").centre) == (2, pytest.approx((20, 33), abs=0.05))


def charged(battle, dice, **orders):
    """Alpha passes its test, Near passes its own, and the first dash covers 2" of the 10"."""
    table = battle([squad("alpha", 20, 18), BLUE[1]], RED)
    table.stand("red", side=orders)
    return table, table.act("blue", "assault", (8, 8, 1, *dice), unit="alpha", target="near")


def test_by_default_a_charged_unit_stands_and_fires_and_the_attacker_is_asked_its_own_questions(battle):
    table, entries = charged(battle, (4, 1, 1, 1))
    assert "Near gave final defensive fire" in entries.text
    assert (table.waiting_for, table.question("blue").topic) == (["blue"], "assault_short")


@pytest.mark.parametrize("order", [NEVER, when(within=2)])
def test_final_defensive_fire_can_be_withheld(battle, order):
    assert "Near held their fire" in charged(battle, (1,), defensive_fire=order)[1].text


def test_sg_fire_4_the_same_weapons_cannot_be_queued_to_fire_twice(battle):
    fire = {"type": "fire", "unit": "near", "target": "alpha"}
    with pytest.raises(Refusal) as refusal:
        battle(BLUE, RED).queue("red", fire, fire)
    assert refusal.value.rule == "SG-FIRE-4"


@pytest.mark.parametrize("order", [NEVER, {"answer": "computer"}])
def test_sg_ca_5_a_larger_defender_is_paired_off_by_standing_order(battle, order):
    table = face_off(battle, {"figures": armed(RIFLE, "shotgun")}, {"figures": armed(RIFLE, "smg", RIFLE)})
    table.stand("red", side={"melee_pairs": order})
    assault(table, [PASS, PASS, 6])
    assert (table.waiting_for, table.question("blue").topic) == (["blue"], "melee_spares")


@pytest.mark.parametrize(("order", "waiting"), [(NEVER, "blue"), (ASK, "red")])
def test_sg_ca_5_the_order_for_pairings_also_places_the_attackers_spare_figures(battle, order, waiting):
    table = face_off(battle, {"figures": armed(RIFLE, RIFLE, RIFLE)}, {"figures": armed(RIFLE, "smg")})
    table.stand("red", side={"melee_pairs": order})
    assault(table, [PASS, PASS, 6])
    table.choose("blue", "roster", ([3] * 5 + [PASS, PASS]) * (order == NEVER))
    assert table.waiting_for == [waiting]
    assert table.question(waiting).topic == ("melee_fight_on" if order == NEVER else "melee_spares")


@pytest.mark.parametrize(("orders", "waiting"), [({}, {"blue"}), ({"melee_fight_on": ASK}, {"blue", "red"})])
def test_sg_ca_7_a_defender_fights_on_unless_it_wants_to_be_asked(battle, orders, waiting):
    table = face_off(battle)
    table.stand("red", side=orders)
    assault(table, [PASS, PASS, 6, *TIED_ROUND])
    assert set(table.waiting_for) == waiting
    if orders:
        table.choose("red", "fight")
    assert "SG-CA-6" in table.choose("blue", "fight", TIED_ROUND).rules


@pytest.mark.parametrize(("orders", "asked"), [({}, False), ({"follow_through": ASK}, True)])
def test_sg_ca_10_a_queued_assault_holds_the_position_unless_its_owner_wants_to_be_asked(battle, orders, asked):
    table = face_off(battle, first="red")
    table.stand("blue", side=orders)
    table.queue("blue", {"type": "assault", "unit": "alpha", "target": "xray"})
    entries = step(table, "red", "red-reserve", 68, 44, dice=(PASS, 3))
    assert table.unit("alpha").centre == pytest.approx((30, 20), abs=0.1)
    assert ("Alpha held the position" in entries.text, table.waiting_for) == (not asked, ["blue" if asked else "red"])


def test_sg_ca_10_an_attacker_who_gave_the_order_in_person_is_asked_to_follow_through(battle):
    table = face_off(battle)
    table.stand("blue", side={"follow_through": NEVER})
    assault(table, [PASS, 3])
    assert table.question("blue").topic == "follow_through"
