"""What the computer player does in positions where one choice is plainly best."""

import pytest
from msgspec.structs import replace

from app.engine.questions import as_json, question_for
from app.engine.views import view
from app.rules.shadowrun import SYSTEM
from tests.support.chases import bike, car, chase, driven, opened, steer
from tests.support.horses import RIDER, animal, novice, pair, ride
from tests.support.shadowrun import ace, area, foe, held, hits, person

SMART = {"gear": {"smartlink": 1}}
SWORDSMAN = {"arms": [held("sword"), held("predator")], "skills": {"armed-combat": 7, "firearms": 1}}


def hint(table, side="blue", off_limits=()):
    seen = view(table.game, side)
    seen = replace(seen, flow=replace(seen.flow, off_limits=off_limits))
    return as_json(SYSTEM.advise(seen, question_for(seen, side)))


def follow(table, *dice, side="blue"):
    fields = hint(table, side)
    table.act(side, kind := fields.pop("type"), dice, **fields)
    return kind


def test_it_shoots_the_one_in_the_open_and_not_the_one_in_cover(stage):
    table = stage([ace()], [foe(10, 14), person("open", 15, 10)], [area("parked-car", 8, 12, 12, 13.5)])
    assert hint(table).items() >= {"type": "fire", "target": "open"}.items()


def test_it_takes_cover_from_guns_that_it_cannot_answer(stage):
    rifles = [
        person(key, x, 40, arms=[held("sporting-rifle")], armour=["tir-plate"]) for key, x in (("x", 9), ("y", 11))
    ]
    table = stage([ace()], rifles, [area("parked-car", 12, 11, 14, 12)])
    assert follow(table) == "move"
    assert table.field.sighting(table.unit("x"), table.unit("ace")).cover


def test_it_aims_a_gun_that_fires_only_once(stage):
    table = stage([ace(arms=[held("warhawk")])], [foe(y=28)])
    assert [follow(table), hint(table)["type"]] == ["take_aim", "fire"]


def test_it_puts_pool_dice_into_a_fair_shot_and_keeps_them_from_a_hopeless_one(stage):
    assert hint(stage([ace()], [foe()]))["pool"] >= 2
    assert hint(stage([ace()], [foe()], visibility=["full-dark", "heavy-smoke"])).get("pool", 0) == 0


@pytest.mark.parametrize(("mode", "y", "compensation", "best"), [("SA", 14, 10, {"BF", "FA"}), ("FA", 60, 0, {"SA"})])
def test_it_picks_the_fire_mode_by_the_odds(stage, mode, y, compensation, best):
    gunner = ace(arms=[held("assault-rifle", smart=True)], state={"arms": {"mode": mode}}, **SMART)
    target = foe(y=y, body=8, armour=["armour-jacket"] * bool(compensation))
    table = stage([gunner], [target], weapons={"assault-rifle": {"compensation": compensation}})
    assert follow(table) == "change_mode"
    assert table.unit("ace").arms[0].mode in best


def test_it_reloads(stage):
    table = stage([ace(spare={"regular": 15}, state={"arms": {"rounds": 0}})], [foe(y=28)])
    assert [follow(table), follow(table), table.unit("ace").arms[0].rounds] == ["remove_clip", "reload", 15]


def test_a_swordsman_closes_and_a_marksman_does_not(stage):
    table = stage([ace(**SWORDSMAN)], [foe()])
    assert follow(table) == "move"
    assert hint(table).items() >= {"type": "strike", "weapon": "sword"}.items()
    assert hint(stage([ace(**SWORDSMAN | {"skills": {"armed-combat": 1, "firearms": 7}})], [foe()]))["type"] == "fire"


def test_it_goes_round_a_wall_to_find_the_enemy(stage):
    table = stage([ace()], [foe(y=20)], [area("building", 4, 13, 16, 17)])
    assert follow(table) == "move"
    assert abs(table.unit("ace").at[0] - 10) > 5


def test_it_calls_out_a_hidden_friend_who_has_a_target(stage):
    table = stage([ace(), person("lurker", 14, 20, hidden=True)], [foe()])
    assert hint(table) == {"type": "signal", "unit": "ace", "friend": "lurker"}


@pytest.mark.parametrize(("skill", "choice"), [(3, "4"), (20, "full")])
def test_it_fights_back_unless_outclassed(stage, skill, choice):
    table = stage([ace(arms=[held("sword")], skills={"armed-combat": skill})], [foe(y=11, threat=None)])
    table.strike()
    assert hint(table, "red")["choice"] == choice


def test_the_quarry_flees_and_a_pursuer_fights_only_once_it_can_close(stage):
    for lead, choice in ((0, "fight"), (60, "pursue")):
        table = chase(stage, car(lead), bike())
        assert (hint(table)["choice"], hint(table, "red")["choice"]) == ("flee", choice)


def test_a_quarry_that_can_neither_escape_nor_shoot_back_turns_at_bay(stage):
    table = chase(stage, novice(x=10, y=0), bike(), modules={"horses": {}})
    assert hint(table)["choice"] == "fight"


def test_a_van_rams_a_bike(stage):
    table = opened(stage, car(kind="van", arms=[]), bike(skills={}), route=("normal",))
    assert hint(table) == {"type": "ram", "unit": "ace", "target": "bike"}


@pytest.mark.parametrize(("route", "order"), [("open", "fire"), ("restricted", "control")])
def test_a_driver_with_one_action_risks_a_shot_only_on_an_easy_road(stage, route, order):
    table = chase(stage, car(), bike(-5), route=(route,))
    steer(table, "ace", "fight", gap=5)
    steer(table, "foe", "fight", 6, 1, 1, 1, *hits(0, 4), 6, 1)
    assert hint(table)["type"] == order


def test_it_leaves_a_team_mates_vehicle_alone(stage):
    table = stage([ace(), driven("pal", "bike", "rapier", 10.8, 10)[1]], [foe(190, 90)], dice=[6, 1])
    assert hint(table)["type"] == "board"
    assert hint(table, off_limits=("bike",))["type"] == "move"


def test_a_lancer_charges(stage):
    table = ride(stage, pair(arms=[held("lance")]), [foe(y=28)])
    assert follow(table) == "move"
    assert table.unit("ace").gait == "run"
    assert hint(table).items() >= {"type": "strike", "weapon": "lance"}.items()


def test_it_ropes_what_bullets_cannot_hurt_and_the_captive_struggles(stage):
    roper = pair(arms=[held("predator"), held("lariat")], skills=RIDER | {"lariat": 6})
    table = ride(stage, roper, [foe(y=13, body=12, armour=["tir-plate"])], dice=(1, 4))
    assert follow(table, *hits(3, 12), *hits(0, 4)) == "lasso"
    assert [follow(table), hint(table, "red")["type"]] == ["end_action", "struggle"]


@pytest.mark.parametrize(("skills", "mounts"), [(RIDER, True), ({"firearms": 4}, False)])
def test_only_a_trained_rider_mounts(stage, skills, mounts):
    table = ride(stage, [ace(skills=skills), animal(x=10.8)], [foe(y=55)], dice=(6, 1, 1))
    assert (hint(table)["type"] == "board") == mounts


def test_an_untrained_rider_gives_the_animal_an_order(stage):
    table = ride(stage, novice(), [foe(y=35)], dice=(6, 1, 1))
    assert hint(table) == {"type": "command", "unit": "ace", "target": "foe", "run": True}
