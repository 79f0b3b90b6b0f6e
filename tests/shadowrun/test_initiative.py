import pytest

from app.rules.shadowrun.initiative import track
from tests.support.shadowrun import ace, foe, hits, person, refused

MISS = [1] * 4


def phases(table, unit="ace"):
    return [phase for phase, each in track(table.game) if each.id == unit]


def test_a_total_of_twelve_acts_in_twelve_and_two_and_eight_acts_once(stage):
    table = stage([ace(reaction=5, initiative_dice=2)], [foe()], dice=(3, 4, 4))
    seen = [table.acting]
    for _ in range(2):
        table.end()
        seen.append(table.acting)
    assert seen == [(12, "ace"), (8, "foe"), (2, "ace")]
    table.end(6, 6, 1)
    assert (table.game.progress.turn, table.acting) == (2, (17, "ace"))


def test_a_total_of_forty_acts_four_times(stage):
    table = stage([ace(reaction=34)], [foe()])
    assert (table.acting, phases(table)) == ((40, "ace"), [30, 20, 10])


def test_wounds_lower_initiative_and_can_cost_the_turn(stage):
    table = stage([ace(state={"stun": 3})], [foe(state={"physical": 6, "stun": 1})], dice=[6])
    assert (table.acting, phases(table, "foe")) == ((8, "ace"), [])


def test_ties_go_to_the_total_then_adjusted_then_natural_reaction(stage):
    wired = person("wired", 20, 10, reaction=3, gear={"wired-reflexes": 1})
    red = [foe(reaction=5), person("quick", 30, 15, reaction=12)]
    table = stage([ace(), wired], red, dice=(3, 2, 5, 1, 1))
    order = []
    for _ in range(4):
        table.end()
        order.append(table.acting)
    assert order == [(7, "quick"), (7, "foe"), (7, "wired"), (7, "ace")]


def test_simultaneous_actors_both_roll_before_either_is_hurt(stage):
    table = stage([ace(threat=0)], [foe()], dice=(3, 3))
    assert "SR-INIT-5" in table.fire(*hits(4, 4), *MISS).rules
    table.end()
    assert table.shot("ace", unit="foe").test().target == 3
    table.fire(*hits(4, 4), *MISS, unit="foe", target="ace")
    table.end()
    assert (table.boxes("ace"), table.boxes(), table.game.result.winner) == ((10, 0), (10, 0), None)


def test_pools_refresh_on_each_action_and_not_with_the_turn(stage):
    table = stage([ace(reaction=5)], [foe()])
    table.fire(*[1] * 8, pool=4)
    table.end()
    assert table.unit("ace").pools == {"combat": 2}
    table.end()
    assert (table.acting, table.unit("ace").pools) == ((1, "ace"), {"combat": 6})
    table.fire(*[1] * 7, pool=3)
    table.end(1, 6)
    assert (table.acting, table.unit("ace").pools) == ((10, "foe"), {"combat": 3})


def test_a_held_action_goes_first_and_the_next_comes_ten_phases_later(stage):
    table = stage([ace(reaction=19)], [foe(reaction=12)])
    table.order("delay")
    assert (table.game.progress.phase, table.waiting_for) == (13, ["blue"])
    assert "SR-INIT-7" in table.choose("blue", "act").rules
    assert (table.acting, phases(table)) == ((13, "ace"), [3])
    refused("SR-INIT-6", table.order, "delay")
    table.end()
    assert table.acting == (13, "foe")


@pytest.mark.parametrize(("release", "following"), [(29, 17), (18, 8)])
def test_a_held_action_carried_into_a_turn_with_a_total_of_seventeen(stage, release, following):
    table = stage([ace(reaction=11, state={"holding": True})], [foe(reaction=release - 1)])
    table.choose("blue", "act")
    assert (table.acting, phases(table)[0]) == ((release, "ace"), following)


def test_a_holder_is_asked_in_phase_one_and_keeps_the_action_into_the_next_turn(stage):
    table = stage([ace()], [foe()])
    table.order("delay")
    table.choose("blue", "hold")
    table.end()
    assert table.game.progress.phase == 1
    table.choose("blue", "hold", (1, 3))
    assert (table.game.progress.turn, table.game.progress.phase, table.waiting_for) == (2, 7, ["blue"])


def test_a_pool_die_forfeits_a_held_action(stage):
    table = stage([ace(reaction=7)], [foe()])
    table.order("delay")
    table.choose("blue", "hold")
    table.fire(*hits(1, 4), unit="foe", target="ace")
    assert "lost the held action" in table.choose("blue", "2", [1] * 4 + [6, 3] * 2).text
    assert (table.unit("ace").holding, phases(table)) == (False, [3])


def test_surprise(stage):
    red = [foe(threat=None), person("guard", 20, 15), person("sharp", 30, 15)]
    reactions = [2, 2, 1, 1, *hits(1, 4), *hits(2, 4), *hits(3, 4)]
    table = stage([ace()], red, ambushers="blue", dice=[*reactions, 1, 6, 4, 3])
    assert [table.unit(key).pools.get("combat", 0) for key in ("ace", "foe", "guard", "sharp")] == [6, 0, 0, 6]
    table.choose("blue", "act")
    for quicker in ("guard", "sharp"):
        refused("SR-INIT-9", table.fire, target=quicker)
    assert table.offers("fire")[0].target == "foe"
    assert "Foe was caught flat-footed" in table.end().text
    assert table.acting == (8, "guard")
    refused("SR-INIT-9", table.fire, unit="guard", target="ace")
    assert table.unit("ace").barred == ()


@pytest.mark.parametrize(("state", "winner"), [({}, None), ({"stun": 10}, "blue")])
def test_the_last_turn_goes_to_the_greater_share_still_fighting(stage, state, winner):
    table = stage([ace()], [foe(), person("guard", 20, 15, state, reaction=0)], turns=1, dice=(6, 1))
    table.end()
    assert "SR-END-1" in table.end().rules
    assert table.game.result.winner == winner
