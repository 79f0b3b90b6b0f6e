import pytest

from tests.support.shadowrun import ace, area, foe, held, hits, person, refused

MISS = [1] * 4
STOWED = {"weapon": "predator"}


def test_an_action_is_one_free_and_two_simple_and_a_free_can_replace_a_simple(stage):
    table = stage([ace()], [foe(y=11)])
    table.order("improvise", deed="speak")
    table.order("improvise", deed="gesture")
    refused("SR-ACT-1", table.strike)
    refused("SR-ACT-1", table.fire, called=True)
    table.fire(*MISS)
    assert table.acting == (5, "foe")


def test_a_free_action_in_another_phase_comes_only_after_the_first_action(stage):
    table = stage([ace(), person("pal", 20, 10)], [foe()], dice=(6, 1, 4))
    refused("SR-ACT-1", table.order, "drop_prone", unit="pal")
    table.end()
    refused("SR-ACT-1", table.fire)
    table.order("drop_prone")
    refused("SR-ACT-1", table.order, "drop", weapon="predator")
    assert (table.unit("ace").prone, table.game.progress.acting.free) == (True, 1)
    refused("SR-INIT-2", table.act, "blue", "drop_prone", unit="foe")


def test_the_wounded_need_willpower_to_stand(stage):
    table = stage([ace(state={"prone": True, "stun": 3})], [foe()])
    table.order("stand_up", 3, 3, 3, 3)
    assert table.unit("ace").prone
    table.order("stand_up", 3, 3, 3, 4)
    assert not table.unit("ace").prone


def test_a_weapon_is_readied_first_and_needs_a_hand(stage):
    table = stage([ace(arms=[held("t-250"), STOWED])], [foe()])
    refused("SR-ACT-2", table.fire, weapon="predator")
    refused("SR-ACT-2", table.order, "ready", weapon="predator")
    table.order("drop", weapon="t-250")
    table.order("ready", weapon="predator")
    assert table.shot().arm.id == "predator"
    table.move(14, 10)
    refused("SR-ACT-2", table.order, "ready", weapon="t-250")


def test_a_quick_draw_fires_in_the_same_simple_action(stage):
    table = stage([ace(arms=[STOWED])], [foe()])
    table.order("quick_draw", 4, 1, 1, 1, *MISS, target="foe")
    assert (table.unit("ace").arms[0].rounds, table.game.progress.acting.simple) == (14, 1)


def test_a_failed_draw_cannot_fire_in_that_phase(stage):
    table = stage([ace(arms=[STOWED | {"holster": False}])], [foe()])
    table.order("quick_draw", 5, 5, 5, 5, target="foe")
    refused("SR-ACT-2", table.fire)


def test_aim_builds_to_half_the_skill_and_spans_actions(stage):
    table = stage([ace(reaction=10)], [foe(y=40)])
    table.order("take_aim", target="foe")
    table.order("take_aim", target="foe")
    table.end()
    refused("SR-ACT-3", table.order, "take_aim", target="foe")
    assert (table.shot().test().target, table.shot(called=True).test().target) == (3, 7)
    table.order("improvise", deed="speak")
    assert table.shot().test().target == 5


def test_changing_a_clip(stage):
    table = stage([ace(spare={"gel": 20}, state={"arms": {"rounds": 2}})], [foe()])
    refused("SR-ACT-4", table.order, "reload", weapon="predator", ammunition="gel")
    table.order("remove_clip", weapon="predator")
    refused("SR-ACT-4", table.fire)
    table.order("reload", weapon="predator", ammunition="gel")
    unit = table.unit("ace")
    assert (unit.arms[0].rounds, unit.spare, table.game.progress.acting.simple) == (15, {"gel": 5, "regular": 2}, 0)


@pytest.mark.parametrize(("gear", "rounds"), [({}, 5), ({"speed-loader": 1}, 6)])
def test_loading_a_cylinder(stage, gear, rounds):
    table = stage(
        [ace(arms=[held("warhawk")], gear=gear, spare={"regular": 9}, state={"arms": {"rounds": 1}})], [foe()]
    )
    table.order("reload", weapon="warhawk")
    assert (table.unit("ace").arms[0].rounds, table.game.progress.acting.simple) == (rounds, 0)


@pytest.mark.parametrize(("race", "metres"), [("human", 12), ("dwarf", 8), ("troll", 8)])
def test_running_is_once_a_turn(stage, race, metres):
    table = stage([ace(race=race, reaction=10)], [foe()])
    refused("SR-MOVE-1", table.move, 14.1, 10)
    refused("SR-MOVE-1", table.move, 10.1 + metres, 10, run=True)
    table.move(10 + metres, 10, run=True)
    table.end()
    refused("SR-MOVE-1", table.move, 12 + metres, 10, run=True)


@pytest.mark.parametrize(("rough", "run", "penalty"), [(0, False, 1), (1, False, 2), (0, True, 4), (1, True, 6)])
def test_movement_modifies_the_movers_shot(stage, rough, run, penalty):
    table = stage([ace()], [foe()], [area("rubble", 5, 10.5, 15, 11)] * rough)
    table.move(10, 12, run=run)
    assert table.shot().test().target == 3 + penalty


def test_a_move_is_split_round_a_shot_only_if_declared(stage):
    table = stage([ace(reaction=10)], [foe()])
    table.fire(*MISS)
    refused("SR-MOVE-4", table.move, 11, 10)
    table.end()
    table.order("declare_move", gait="walk")
    assert "+1 walking" in table.fire(*MISS).text
    table.move(13, 10)
    refused("SR-MOVE-4", table.move, 14, 10, run=True)
    refused("SR-MOVE-1", table.move, 14.5, 10)


def test_each_running_success_adds_to_quickness(stage):
    table = stage([ace(skills={"athletics": 3})], [foe()])
    table.order("sprint", 4, 4, 3)
    refused("SR-MOVE-1", table.move, 28.1, 10)
    table.move(28, 10)
    table.end()
    assert "target running" in table.shot("ace", unit="foe").test().working


def test_the_prone_crawl_and_nobody_walks_through_a_wall(stage):
    table = stage([ace(state={"prone": True})], [foe()], [area("wall", 10.4, 5, 10.6, 12)])
    for x, run in ((8.9, False), (9.5, True), (11, False)):
        refused("SR-MOVE-4", table.move, x, 10, run=run)
    assert "crawled 1.0 m" in table.move(9, 10).text


def test_an_interception_that_wounds_stops_the_mover(stage):
    table = stage([ace(threat=0, armour=["armour-vest"])], [foe(12, 10.8)])
    table.move(14, 10)
    assert (table.unit("ace").at, table.question("red").unit) == ((12, 10), "foe")
    entries = table.choose("red", "0", [*hits(2, 4), *hits(1, 4), *MISS, *hits(4, 4)])
    assert {"SR-MOVE-3", "SR-MEL-3"} <= entries.rules
    assert (table.unit("ace").at, table.boxes("ace")) == ((12, 10), (0, 3))
    refused("SR-MOVE-3", table.move, 11, 9)


def test_leaving_melee_is_passing_and_the_mover_cannot_counterattack(stage):
    table = stage([ace(threat=0)], [foe(y=11)])
    table.move(10, 7)
    table.choose("red", "0", [*hits(1, 4), *hits(4, 4)])
    assert (table.unit("ace").at, table.boxes()) == ((10, 7), (0, 0))


def test_closing_to_melee_is_not_passing(stage):
    table = stage([ace()], [foe(y=14)])
    table.move(10, 13.2)
    assert table.waiting_for == ["blue"]


def test_biotech_against_ten_stops_bleeding(stage):
    blue = [ace(skills={"biotech": 1}), person("pal", 11, 10, {"physical": 10})]
    table = stage(blue, [foe()], dice=(6, 1))
    table.order("stabilise", 6, 4, patient="pal")
    table.call("time", minutes=120)
    assert table.boxes("pal") == (10, 0)


def test_a_mount_moves_with_its_rider(stage):
    pair = [ace(mount="nag", skills={"riding": 1}), person("nag", 10, 10, character="horse")]
    table = stage(pair, [foe()], dice=[6, 1], modules={"horses": {}})
    table.move(20, 10, run=True)
    nag = table.unit("nag")
    assert (nag.at, nag.gait, nag.moved, nag.heading) == ((20, 10), "run", 10, 90)


def test_rough_ground_after_a_test_has_to_be_declared(stage):
    table = stage([ace()], [foe()], [area("rubble", 11, 5, 20, 12)])
    table.order("declare_move", gait="walk")
    table.fire(*hits(0, 4))
    refused("SR-MOVE-4", table.move, 13, 10)
    assert "walked 3.0 m" in table.move(7, 10).text


def test_a_declared_walk_over_rough_ground_is_at_plus_two(stage):
    table = stage([ace()], [foe()], [area("rubble", 11, 5, 20, 12)])
    table.order("declare_move", gait="walk", rough=True)
    assert "+2 walking on rough ground" in table.fire(*hits(0, 4)).text
    assert "walked 3.0 m" in table.move(13, 10).text


def test_a_complex_object_is_not_used_and_then_run_with(stage):
    table = stage([ace()], [foe()])
    table.order("improvise", deed="use_complex_object")
    refused("SR-MOVE-4", table.move, 20, 10, run=True)


def test_holding_takes_the_free_action_and_not_a_simple_one(stage):
    table = stage([ace()], [foe()])
    table.order("drop_prone")
    refused("SR-INIT-6", table.order, "delay")


def test_someone_too_hurt_to_act_is_no_longer_running(stage):
    fallen = foe(reaction=3, state={"physical": 6, "gait": "run", "moved": 12})
    table = stage([ace()], [fallen], dice=[6])
    assert table.shot().test().target == 3
