"""SG-VEH."""

import msgspec
import pytest
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.rules.stargrunt.cover import cover_at
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.state import Confidence
from app.rules.stargrunt.vehicles import designs, hull
from app.rules.stargrunt.vehicles.guns import gun_of
from app.rules.stargrunt.vehicles.state import Design
from tests.support.armour import armed, conditions, refused, sizes, vehicle
from tests.support.stargrunt import area, squad

FOE = [squad("foe", 30, 44)]
GUN_CREW = armed("rfac-1-tripod", "advanced-rifle", "advanced-rifle", "advanced-rifle")


def design(**fields):
    return msgspec.convert({"name": "Test", "size": 3, "armour": 2, "going": "tracked"} | fields, Design)


def next_turn(table):
    """In a battle where blue has the more units."""
    table.act("red", "finish_turn")
    if table.game.progress.phase == "activations":
        table.act("blue", "finish_turn")
    table.choose("red", "blue")


@pytest.fixture
def weapons(battle):
    return battle([squad("a", 5, 5)], FOE).game.setup.weapons


def test_veh_1_worked_example_6_and_the_other_costs(weapons):
    example = design(weapons=[{"weapon": "hkp-4", "mount": "fixed"}, {"weapon": "rfac-2"}])
    assert (designs.capacity_used(example, weapons), designs.capacity(example)) == (8 + 6, 15)
    outside = {"weapon": "saw", "mount": "external"}
    fitted = [*({"weapon": key} for key in ("rfac-1", "hvc-3", "gms-l", "gms-h", "plasma-gun")), outside, outside]
    crammed = design(weapons=fitted, passengers=3, command_suite=True)
    assert designs.capacity_used(crammed, weapons) == 2 + 9 + 2 + 4 + 1 + 0 + 1 + 3 + 8


@pytest.mark.parametrize(
    ("fields", "rule"),
    [({"passengers": 16}, "SG-VEH-1"), ({"weapons": [{"weapon": "blade"}]}, "SG-VEH-1"), ({"armour": 4}, "SG-VEH-2")],
)
def test_veh_1_veh_2_an_impossible_design_is_refused(weapons, fields, rule):
    with pytest.raises(Refusal) as refusal:
        designs.check_design(design(**fields), weapons)
    assert refusal.value.rule == rule


def test_veh_1_a_scenario_cannot_overfill_a_carrier(battle):
    with pytest.raises(Refusal, match="no room"):
        battle([vehicle("apc", 30, 4), squad("crowd", 30, 4, size=11, aboard="apc")], FOE)


def test_veh_1_power_armour_takes_two_places(battle):
    table = battle([vehicle("apc", 30, 4), squad("suits", 34, 4, size=6, troops="slow-power-armour")], FOE)
    assert refused(table, "blue", "embark", unit="suits", carrier="apc") == "SG-VEH-1"


@pytest.mark.parametrize(
    ("at", "told"),
    [((34.9, 14), "front armour of Apc held"), ((35.1, 14), "disabled through its side"), ((30, 34), "its rear")],
)
def test_veh_2_the_diagonals_decide_the_face_and_only_the_front_has_full_armour(battle, at, told):
    table = battle([vehicle("gun", *at)], [vehicle("apc", 30, 24)])
    # An impact of 8 against a 4, which the front doubles.
    dice = (1, 2, 1, 8, 4, *((3, 8) if "held" in told else (4, 4)))
    log = table.act("blue", "fire_heavy", dice, unit="gun", target="apc")
    assert told in log.text
    assert "SG-VEH-2" in log.rules


def test_veh_2_unarmoured_and_open_topped_roll_d6(battle):
    table = battle([vehicle("gun", 30, 14)], [vehicle("jeep", 30, 24, "jeep")])
    assert sizes(table.act("blue", "fire_heavy", (1, 2, 1, 1, 6, 3, 8), unit="gun", target="jeep"))[4] == 6
    assert [hull.armour_class(design(armour=1, open_topped=open_), "top") for open_ in (False, True)] == [1, 0]


def test_veh_3_a_fixed_gun_needs_a_move_to_bear(battle):
    table = battle([vehicle("hunter", 30, 4, "tank-destroyer")], [vehicle("apc", 36, 24)])
    assert refused(table, "blue", "fire_heavy", unit="hunter", target="apc") == "SG-VEH-3"
    table.act("blue", "move", unit="hunter", facing=2)
    assert "SG-VEH-3" in table.act("blue", "fire_heavy", (4, 1, 1), unit="hunter", target="apc").rules


def test_veh_3_a_fixed_launcher_covers_the_front_half_and_a_turret_all_round(battle):
    table = battle([vehicle("car", 30, 20, "armoured-car")], [vehicle("ahead", 50, 21), vehicle("behind", 50, 19)])
    assert refused(table, "blue", "fire_heavy", unit="car", target="behind", mount=1) == "SG-VEH-3"
    table.act("blue", "fire_heavy", (4, 1, 1), unit="car", target="behind", mount=0)
    assert "a miss" in table.act("blue", "fire_heavy", (4, 1, 1), unit="car", target="ahead", mount=1).text


def test_veh_4_veh_6_a_squad_embarks_rides_and_gets_out(battle):
    table = battle([vehicle("apc", 30, 4), squad("near", 34, 4), squad("far", 40, 4)], FOE)
    assert refused(table, "blue", "embark", unit="far", carrier="apc") == "SG-VEH-4"
    assert "SG-VEH-4" in table.act("blue", "embark", unit="near", carrier="apc").rules
    assert not table.unit("apc").activated
    assert refused(table, "blue", "fire", unit="near", target="foe") == "SG-VEH-6"
    table.act("blue", "end_activation")
    assert refused(table, "red", "fire", unit="foe", target="near") == "SG-FIRE-7"
    table.act("red", "finish_turn")
    table.act("blue", "move", unit="apc", path=[[30, 16]])
    table.act("blue", "end_activation")
    table.act("blue", "finish_turn")
    table.choose("red", "blue")
    assert refused(table, "blue", "disembark", unit="near", at=[30, 24.5]) == "SG-VEH-4"
    table.act("blue", "disembark", unit="near", at=[30, 22])
    assert table.unit("near").centre == pytest.approx((30, 22), abs=0.02)
    assert "no effect" in table.act("blue", "fire", (8, 1, 1), unit="near", target="foe").text


def test_veh_4_rf_3_disembarking_counts_as_a_move(battle):
    table = battle([vehicle("apc", 30, 20), squad("riders", 30, 20, aboard="apc")], FOE)
    table.act("blue", "disembark", unit="riders", at=[35, 20])
    table.act("blue", "move", unit="riders", path=[[39, 20]])
    assert table.waiting_for == ["red"]
    assert table.unit("riders").centre == pytest.approx((35, 20), abs=0.02)


def test_veh_4_act_3_embarking_from_position_needs_a_test(battle):
    table = battle([vehicle("apc", 30, 4), squad("dug", 34, 4)], FOE, blue_force={"in_position": True})
    table.act("blue", "embark", (4,), unit="dug", carrier="apc")
    assert table.unit("dug").status == "on_table"
    assert refused(table, "blue", "embark", unit="dug", carrier="apc") == "SG-MOR-7"


def test_veh_6_nobody_gets_out_across_impassable_ground(battle):
    table = battle([vehicle("apc", 30, 10), squad("riders", 30, 10, aboard="apc")], FOE, [area("water", 32, 0, 33, 20)])
    assert refused(table, "blue", "disembark", unit="riders", at=[35, 10]) == "SG-VEH-4"


def test_sup_4_a_suppressed_vehicle_keeps_its_hatches_shut(battle):
    table = battle([vehicle("apc", 30, 37), squad("riders", 30, 37, aboard="apc")], FOE, first="red")
    table.act("red", "fire_at_vehicle", (1, 2, 1, 8), unit="foe", target="apc")
    table.act("red", "end_activation")
    assert refused(table, "blue", "disembark", unit="riders") == "SG-SUP-4"
    assert refused(table, "blue", "fire_heavy", unit="apc", target="foe", mount=1) == "SG-SUP-4"
    assert "SG-SUP-4" in table.act("blue", "fire_heavy", (4, 1, 1), unit="apc", target="foe").rules
    assert table.unit("riders").suppression == ()


def test_veh_6_a_crew_of_two_fires_each_weapon_once_and_never_goes_in_position(battle):
    table = battle([vehicle("apc", 30, 37)], FOE)
    assert [figure.armour for figure in table.unit("apc").figures] == [4, 4]
    assert refused(table, "blue", "go_in_position", unit="apc") == "SG-ACT-2"
    table.act("blue", "fire_heavy", (4, 1, 1), unit="apc", target="foe")
    assert refused(table, "blue", "fire_heavy", unit="apc", target="foe") == "SG-FIRE-4"


def test_veh_6_a_wreck_is_hard_cover(battle):
    table = battle([vehicle("gun", 30, 4)], [vehicle("apc", 30, 44)])
    table.act("blue", "fire_heavy", (4, 7, 5, 7, 4, 2, 2), unit="gun", target="apc")
    assert cover_at(field_of(table.game), (30, 46.5), (30, 4)) == 2


@pytest.fixture
def patrol(battle):
    scouts = vehicle("scouts", 30, 10, "jeep", traits=["squad-crewed"], figures=[{"count": 4}])
    return battle([scouts, squad("rest", 60, 4)], FOE, [area("building", 0, 30, 72, 32)])


def test_veh_5_a_vehicle_that_its_squad_has_left_is_inert_until_they_return(patrol):
    assert "SG-VEH-5" in patrol.act("blue", "dismount_vehicle", unit="scouts", at=[34, 10]).rules
    assert (patrol.unit("scouts").role, patrol.unit("scouts-empty").status) == ("squad", "gone")
    patrol.act("blue", "remount_vehicle", unit="scouts")
    scouts = patrol.unit("scouts")
    assert (scouts.role, scouts.centre, len(scouts.fit)) == ("vehicle", (30, 10), 4)


def test_veh_5_the_part_without_the_leader_is_a_detachment_however_near(patrol):
    patrol.act("blue", "dismount_vehicle", unit="scouts", stay=[1], at=[31.5, 10])
    jeep = patrol.unit("scouts-d1")
    assert (jeep.role, jeep.parent, len(patrol.unit("scouts").fit)) == ("vehicle", "scouts", 3)
    patrol.act("blue", "transfer", unit="scouts", to="scouts-d1")
    patrol.act("blue", "move", unit="scouts-d1", path=[[30, 15]])
    patrol.act("blue", "end_activation")
    next_turn(patrol)
    patrol.act("blue", "remount_vehicle", unit="scouts")
    assert (patrol.unit("scouts").centre, len(patrol.unit("scouts").fit)) == ((30, 15), 4)


def test_veh_5_with_the_leader_aboard_those_on_foot_are_the_detachment(patrol):
    patrol.act("blue", "dismount_vehicle", unit="scouts", stay=[4], at=[34, 10])
    assert (patrol.unit("scouts").role, patrol.unit("scouts-d1").role) == ("vehicle", "squad")
    patrol.act("blue", "transfer", unit="scouts", to="scouts-d1")
    patrol.act("blue", "remount_vehicle", unit="scouts-d1")
    assert len(patrol.unit("scouts").fit) == 4


@pytest.fixture
def gun_team(battle):
    return lambda first, **fields: battle(
        [squad("gun", 30, 37, figures=GUN_CREW, **fields), squad("rest", 60, 4)], FOE, first=first
    )


def test_veh_7_a_gun_is_packed_to_move_and_then_encumbers(gun_team):
    table = gun_team("blue")
    assert refused(table, "blue", "move", unit="gun", path=[[30, 34]]) == "SG-VEH-7"
    assert "SG-VEH-7" in table.act("blue", "pack_gun", unit="gun").rules
    assert refused(table, "blue", "fire_heavy", unit="gun", target="foe") == "SG-VEH-7"
    assert refused(table, "blue", "move", unit="gun", path=[[30, 32]]) == "SG-MOVE-2"
    table.act("blue", "move", unit="gun", path=[[30, 33]])
    next_turn(table)
    table.act("blue", "set_up_gun", unit="gun")
    assert sizes(table.act("blue", "fire_heavy", (4, 1, 1), unit="gun", target="foe")) == [4, 8, 6]


def test_veh_7_the_gun_is_an_extra_figure_with_d8_armour(gun_team):
    table = gun_team("red")
    log = table.act("red", "fire", (1, 2, 2, 5, 9, 4, 8), unit="foe", target="gun")
    assert sizes(log)[3:6] == [6, 10, 8]
    assert "knocked out" in log.text
    assert conditions(table.unit("gun")) == ["fit"] * 4
    assert table.unit("gun").figures[0].arms == ()


def test_veh_7_half_a_crew_is_slow_and_cannot_carry_the_gun(gun_team):
    table = gun_team("red", traits=["packed"])
    table.act("red", "fire", (1, 4, 4, 1, 9, 1, 2, 9, 1, 8), unit="foe", target="gun")
    table.act("red", "end_activation")
    assert refused(table, "blue", "fire_heavy", unit="gun", target="foe") == "SG-SUP-2"
    table.act("blue", "remove_suppression", (8,), unit="gun")
    assert refused(table, "blue", "set_up_gun", unit="gun") == "SG-ACT-1"
    assert refused(table, "blue", "move", unit="gun", path=[[30, 34]]) == "SG-VEH-7"
    table.act("blue", "abandon_gun", unit="gun")
    table.act("blue", "move", unit="gun", path=[[30, 32]])
    assert table.unit("gun").centre == pytest.approx((30, 32), abs=0.02)


def test_veh_7_only_a_class_1_weapon_is_crew_served(gun_team):
    game = gun_team("blue").game
    heavier = game.setup.weapons | {"rfac-1-tripod": game.setup.weapons["rfac-2"]}
    with pytest.raises(Refusal, match="class 1"):
        designs.validate(replace(game, setup=replace(game.setup, weapons=heavier)))


@pytest.mark.parametrize(
    ("traits", "fallen", "kept"), [([], {}, False), (["packed"], {}, True), (["packed"], {2: "dead", 3: "dead"}, False)]
)
def test_ca_12_a_crew_that_withdraws_loses_a_gun_that_it_cannot_carry(stage, traits, fallen, kept):
    crew = squad("gun", 30, 20, figures=GUN_CREW, traits=traits, conditions=fallen)
    table = stage([squad("alpha", 30, 10)], [crew])
    table.order("assault", 8, 8, target="gun")
    entries = table.choose("red", "withdraw")
    assert table.unit("gun").centre[1] > 25
    assert bool(gun_of(table.game.setup, table.unit("gun"))) == kept
    assert ("left its gun behind" in entries.text, "SG-VEH-7" in entries.rules) == (not kept, not kept)


@pytest.mark.parametrize(("y", "boards"), [(14, False), (6, True)])
def test_veh_4_a_broken_squad_boards_only_if_that_takes_it_no_nearer_the_enemy(stage, y, boards):
    broken = squad("alpha", 30, 10, state={"confidence": Confidence.BROKEN})
    table = stage([broken, vehicle("apc", 30, y)], FOE, [area("bushes", 26, 8, 34, 12)])
    assert bool(table.offers("embark")) == boards
