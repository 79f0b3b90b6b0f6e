"""Deployment, objectives, face-down markers, dug-in positions, the referee's edits, and what stays secret."""

from random import Random

import pytest

from app.engine import runner
from app.engine.dice import Cup, Seed
from app.engine.errors import Refusal
from app.engine.questions import as_json, question_for
from app.engine.system import Command
from app.engine.views import entry_view, view
from app.resolver.errors import NotYours
from app.resolver.play import can_take_back
from app.rules.dirtside.field import field_of
from app.rules.dirtside.leaders import leader_of
from app.rules.dirtside.objectives import value_of
from app.rules.dirtside.orders import FinishTurn
from app.rules.dirtside.state import Confidence
from app.rules.dirtside.withdrawal import Withdraw
from tests.support.dirtside import FAR, KILL, MISS, refused, scenario, sides, tanks, teams
from tests.support.stargrunt import area
from tests.support.table import with_scenario

RIDGE = area("hill", 0, 20, 40, 22)
SHALLOW = {"zone": None}


def prizes(*rows):
    return {"objectives": [{"name": f"Point {x}", "at": [x, y], "value": value} for x, y, value in rows]}


def known_values(table, viewer):
    field = field_of(view(table.game, viewer))
    return [value_of(field, each) for each in field.progress.objectives]


def test_quality_and_leadership_are_drawn_from_66_markers(stage):
    blue = [teams(key, x, 5, quality="drawn") for key, x in (("alpha", 5), ("bravo", 9), ("charlie", 13))]
    table = stage(blue, begin=False, dice=(18, 18, 59))
    assert [roll["sides"] for roll in table.log("blue").rolls] == [66, 65, 64]
    assert [(each.quality, each.leadership) for each in table.field.army("blue")] == [(6, 3), (8, 1), (10, 3)]
    assert "DS-UNIT-3" in table.log("blue").rules


def test_an_encounter_is_deployed_within_six_inches_unseen_and_at_once(stage):
    table = stage([tanks("alpha", 10, 3, 2)], features=[area("swamp", 30, 0, 40, 9)], begin=False, blue_force=SHALLOW)
    faults = {
        "DS-TURN-2": {"alpha": [10, 6.1]},
        "DS-MOVE-3": {"alpha": [35, 3]},
        "DS-UNIT-4": {"alpha-1": [7.8, 3]},
        "DS-GEN-2": {"alpha-1": [10.8, 3]},
    }
    for rule, places in (*faults.items(), ("DS-TURN-2", {"far": [10, 3]})):
        with refused(rule):
            table.act("blue", "deploy", places=places)
    with refused("DS-HID-1"):
        table.act("blue", "deploy", hidden={"alpha": True})
    table.act("blue", "deploy", places={"alpha": [20, 6]}, facings={"alpha": 90}, leaders={"alpha": "alpha-1"})
    assert "alpha" not in view(table.game, "red").units
    assert "DS-TURN-2" in table.act("red", "deploy", (6, 1)).rules
    assert (table.at(), view(table.game, "red").units["alpha-2"].facing) == ((19.1, 6), 90)
    leaders = [leader_of(field_of(view(table.game, side)), table.unit("alpha")) for side in ("blue", "red")]
    assert leaders == [table.unit("alpha-1"), None]


def test_a_defender_deploys_first_in_two_thirds_of_the_table(stage):
    table = stage([tanks("alpha", 10, 3)], begin=False, defender="red", red_force=SHALLOW)
    assert table.waiting_for == ["red"]
    with refused("DS-TURN-2"):
        table.act("red", "deploy", places={"far": [30, 15.9]})
    table.act("red", "deploy", places={"far": [30, 16]})
    assert view(table.game, "blue").units["far-1"].at == (30, 16)


def test_each_seat_of_a_side_deploys_its_own_units(stage):
    commands = [Command(id=f"{key}-wing", name=key, side="blue", units=(key,)) for key in ("alpha", "bravo")]
    table = stage([tanks("alpha", 10, 3, 2), tanks("bravo", 30, 3, 2)], begin=False, commands=commands)
    for theirs in ({"places": {"bravo-1": [29, 4]}}, {"facings": {"bravo": 90}}, {"leaders": {"bravo": "bravo-1"}}):
        with pytest.raises(NotYours):
            table.act("alpha-wing", "deploy", **theirs)
    table.act("alpha-wing", "deploy", places={"alpha": [12, 5]}, facings={"alpha": 45}, leaders={"alpha": "alpha-1"})
    table.restart()
    table.act("bravo-wing", "deploy", places={"bravo": [32, 5]}, facings={"bravo-2": 90})
    table.act("red", "deploy")
    assert (table.at(), table.at("bravo-1")) == ((11.1, 5), (31.1, 5))
    assert [table.unit(key).facing for key in ("alpha-1", "bravo-1", "bravo-2")] == [45, 0, 90]
    assert leader_of(table.field, table.unit("alpha")).id == "alpha-1"


def test_objectives_are_drawn_from_the_pool_and_known_to_the_referee_alone(stage):
    forces = {"blue_force": prizes((10, 5, None), (20, 5, None), (30, 5, None))}
    table = stage([teams("alpha", 60, 3)], begin=False, dice=(7, 7, 10), **forces)
    assert [roll["sides"] for roll in table.log("referee").rolls] == [14, 13, 12]
    assert (known_values(table, "referee"), known_values(table, "blue")) == ([1, 2, 3], [None] * 3)


@pytest.fixture
def encounter(stage):
    forces = {"blue_force": prizes((10, 5, 1), (10, 20, 3)), "red_force": prizes((40, 40, 2))}
    return lambda red=(FAR,), **fields: stage([tanks("alpha", 11, 14)], red, **forces | fields)


def test_objectives_keep_to_their_thirds_and_six_inches_apart(encounter):
    table = encounter(begin=False, red_force=prizes((40, 30, 2)))
    faults = (("DS-TURN-2", "1", [20, 16.1]), ("DS-TURN-2", "2", [10, 32.1]), ("DS-TURN-1", "2", [10, 10.9]))
    for rule, number, at in (*faults, ("DS-TURN-1", "2", [40, 29])):
        with refused(rule):
            table.act("blue", "deploy", places={f"objective-{number}": at})
    table.act("blue", "deploy", places={"objective-2": [40, 30]})
    table.act("red", "deploy", (6, 1))
    assert table.game.progress.objectives[1].at == (40, 30)


def test_sealed_plans_that_crowd_each_other_leave_the_objectives_where_they_were(encounter):
    table = encounter(begin=False)
    table.act("blue", "deploy", places={"objective-2": [30, 24]})
    assert "all stayed" in table.act("red", "deploy", (6, 1), places={"objective-3": [32, 24]}).text
    assert [each.at for each in table.game.progress.objectives] == [(10, 5), (10, 20), (40, 40)]


@pytest.mark.parametrize(
    ("x", "red", "taken"),
    [(11, FAR, True), (11.1, FAR, False), (11, teams("foe", 9, 20, state={"activated": True}), False)],
)
def test_an_unguarded_objective_is_taken_by_passing_within_an_inch(encounter, x, red, taken):
    table = encounter([red])
    entries = table.order("move", paths={"alpha-1": [[x, 15], [x, 25]]})
    assert ("DS-TURN-3" in entries.rules) == taken
    assert (known_values(table, "blue")[1], known_values(table, "red")[1]) == (3 if taken else None, None)
    assert can_take_back(table.match, table.match.seats["blue"]) != taken


def test_holding_most_objectives_lets_a_side_end_an_encounter(encounter):
    table = encounter()
    table.move(10, 20)
    table.next_turn()
    with refused("DS-TURN-2"):
        table.act("blue", "end_battle")
    table.move(10, 9)
    table.next_turn()
    table.move(10, 5)
    table.next_turn()
    assert "worth 4 to 0" in table.act("blue", "end_battle").text
    assert table.game.result.winner == "blue" and known_values(table, "spectator") == [1, 3, 2]


def test_the_attacker_alone_ends_an_attack_and_level_scores_draw(stage):
    table = stage([tanks("alpha", 10, 14)], defender="red", red_force=prizes((10, 20, 2), (40, 40, 2)), turns=1)
    assert known_values(table, "red") == [2, 2]
    assert "end_battle" in [order.kind() for order in table.question("blue").side_offers(table.game)]
    table.move(10, 20)
    table.end()
    with refused("DS-TURN-2"):
        table.act("red", "end_battle")
    table.act("red", "finish_turn")
    assert table.game.result.winner is None


def test_a_side_with_no_unit_left_loses_whatever_it_holds(stage):
    table = stage([tanks("alpha", 10, 14)], [tanks("foe", 10, 24)], defender="red", red_force=prizes((40, 40, 3)))
    assert "DS-TURN-3" in table.fire(*KILL).rules
    assert table.game.result.winner == "blue"


@pytest.fixture
def ambush(stage):
    """Two units and a dummy lie behind a ridge, whose east end Alpha is near."""

    def staged(dummies=([30, 30],), **fields):
        red = [tanks("foe", 20, 30, 2, hidden=True, dug_in=True), tanks("deep", 5, 30, hidden=True)]
        forces = {"red_force": {"dummies": list(dummies)}, "blue_force": SHALLOW}
        return stage([tanks("alpha", 38, 19)], red, [RIDGE], defender="red", **forces | fields)

    return staged


def face_down(table):
    return [marker.at for marker in view(table.game, "blue").markers.values() if marker.kind == "face-down"]


def test_markers_are_all_that_the_attacker_sees_with_a_dummy_for_every_two(ambush):
    table = ambush(([30, 30], [12, 30]))
    assert face_down(table) == ["5,30", "20,30", "30,30"]
    assert set(view(table.game, "blue").units) == {"alpha", "alpha-1"}
    assert {each.kind for each in view(table.game, "blue").markers.values()} == {"face-down", "leader"}
    for target in ("foe", "nobody"):
        with refused("DS-FIRE-3", f"There is no enemy element '{target}'"):
            table.fire(target=target)


def test_a_unit_or_a_dummy_hides_only_where_it_could(ambush):
    table = ambush(begin=False)
    for places in ({"foe": [60, 30]}, {"dummy-1": [60, 30]}):
        with refused("DS-HID-2"):
            table.act("red", "deploy", places=places)
    table.act("red", "deploy", places={"foe": [60, 30]}, hidden={"foe": False})
    assert "foe-1" in view(table.game, "blue").units


def test_sight_at_any_inch_of_a_move_turns_markers_up(ambush):
    table = ambush()
    table.order("move", paths={"alpha-1": [[38, 20.5], [38, 19]]})
    assert "DS-HID-1" in table.hold().rules
    seen = view(table.game, "blue")
    assert face_down(table) == [] and "a dummy" in table.log("blue").text
    assert seen.units["foe-1"].dug_in and "dug-in-foe" in seen.markers


def test_opportunity_fire_or_activation_reveals_a_unit(ambush):
    table = ambush()
    table.move(38, 20.5)
    assert "revealed" in table.act("red", "opportunity_fire", (1, 1, 1) * 2, unit="foe").text
    table = ambush()
    table.move(38, 15)
    with pytest.raises(Refusal, match="nothing to take back"):
        table.act("blue", "take_back")
    table.end()
    table.order("activate", unit="deep")
    assert face_down(table) == ["20,30", "30,30"] and table.game.progress.hidden == {"red": (1, 1)}


def test_only_a_defender_starts_dug_in(stage):
    with refused("DS-HID-1"):
        stage([tanks("alpha", 10, 10, dug_in=True)])


def test_a_position_serves_one_unit_at_a_time_of_either_side(stage):
    red = [teams("foe", 10, 20, troops="powered", dug_in=True, state={"activated": True}), FAR]
    table = stage([tanks("alpha", 10, 10)], red, defender="red")
    table.move(10, 17)
    assert table.unit("foe-1").dug_in and not table.unit("alpha-1").dug_in
    table.next_turn()
    table.act("blue", "pass")
    table.move(10, 26, unit="foe")
    table.hold()
    table.end()
    assert not table.unit("foe-1").dug_in
    assert "DS-LOS-7" in table.move(10, 17.5).rules
    assert table.unit("alpha-1").dug_in


def test_turning_beside_a_neighbours_position_keeps_an_element_dug_in(stage):
    table = stage([tanks("alpha", 10, 10, dug_in=True), tanks("pal", 12, 10, dug_in=True)], defender="blue")
    table.order("move", facing=90)
    assert table.unit("alpha-1").dug_in


def edit(table, key, **values):
    table.referee("edit_unit", unit=key, values=values)


def test_the_referees_edits_take_effect_in_the_next_shot(stage):
    table = stage([tanks("alpha", 10, 10)], [tanks("foe", 10, 45)])
    edit(table, "foe-1", at="11,21", dug_in="yes")
    edit(table, "alpha-1", damaged="yes")
    edit(table, "alpha", confidence="2", quality="10")
    assert (table.unit("alpha").confidence, table.unit("alpha").quality) == (Confidence.SHAKEN, 10)
    assert sides(table.fire(1, *MISS)) == [8, 10, 8]


def test_the_referee_removes_and_restores_a_unit_by_its_elements(stage):
    table = stage([tanks("alpha", 10, 10)], [tanks("foe", 10, 20), FAR])
    edit(table, "foe-1", in_play="no")
    assert table.unit("foe").gone and not table.offers("fire")
    edit(table, "foe-1", in_play="yes")
    assert not table.unit("foe").gone and not table.unit("foe-1").casualty and table.offers("fire")


def test_the_referee_restores_a_distant_gun_to_its_place_off_the_table(stage):
    table = stage([tanks("alpha", 10, 10), tanks("guns", None, None, 2, "medium-artillery")], wind=3)
    edit(table, "guns-1", in_play="no")
    edit(table, "guns-1", in_play="yes")
    assert table.unit("guns-1").status == "off_table"


def test_a_move_goes_on_without_an_element_that_the_referee_removes_in_the_middle(stage):
    table = stage([tanks("alpha", 10, 10, 2)], [tanks("foe", 10, 30)])
    table.move(10, 15)
    edit(table, "alpha-1", in_play="no")
    table.hold()
    assert (table.at()[1], table.at("alpha-2")[1]) == (10, 15)


def test_what_is_under_a_marker_is_not_moved_by_the_referee(ambush):
    with refused("DS-HID-1"):
        edit(ambush(), "foe-1", at="41,31")


def twin(library, places, leader, values):
    """Red's secrets: what is under three markers, who leads its open unit, and what its objectives are worth."""
    first, second, third = places
    red = [
        tanks("foe", first, 30, 3, hidden=True, dug_in=True),
        teams("foot", second, 30, 2, hidden=True, quality="veteran"),
        tanks("open", 60, 30, 3, leader=leader),
    ]
    force = {"dummies": [[third, 30]]} | prizes((50, 20, values[0]), (20, 40, values[1]))
    blue = [tanks("alpha", 20, 4, 2), tanks("bravo", 45, 4, 2)]
    return with_scenario(library, "dirtside", scenario(blue, red, [RIDGE], SHALLOW, force, defender="red", turns=3))


def known_to_blue(outcome):
    seen = view(outcome.game, "blue")
    return seen, [shown for entry in outcome.entries if (shown := entry_view(entry, "blue"))], outcome.final


@pytest.mark.parametrize("seed", range(6))
def test_twin_battles_look_alike_to_the_attacker_until_a_rule_discloses(library, seed):
    twins = twin(library, (6, 16, 26), 1, (1, 3)), twin(library, (26, 6, 16), 3, (2, 1))
    system, rng, actions = library.games["dirtside"].system, Random(seed), 0
    cups = [Cup((Seed.of(bytes([seed]) * 32),)) for _ in twins]
    outcomes = [runner.start(system, each.lay_out("test"), cup) for each, cup in zip(twins, cups, strict=True)]
    while known_to_blue(outcomes[0]) == known_to_blue(outcomes[1]) and not outcomes[0].game.result:
        side = outcomes[0].game.flow.asked[0].side
        question = question_for(seen := view(outcomes[0].game, side), side)
        quiet = question.fallback(seen) or FinishTurn()
        action = as_json(question.random_answer(seen, rng) if side == "blue" else quiet)
        if action["type"] == "finish_turn" and side == "red":
            action = as_json(next(question.legal(seen, iter([quiet])), None) or Withdraw("open"))
        if action["type"] != "end_battle":
            outcomes = [runner.answer(system, e.game, c, side, action) for e, c in zip(outcomes, cups, strict=True)]
            actions += 1
    cited = {rule for each in outcomes for entry in known_to_blue(each)[1] for rule in entry.rules}
    assert actions > 3 and cited & {"DS-HID-1", "DS-CONF-7", "DS-TURN-3"}
