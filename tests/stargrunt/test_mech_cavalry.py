"""Machines, moving and mounting: MC-1 to MC-12."""

import pytest
from pytest import approx

from app.engine.errors import Refusal
from app.engine.views import view
from tests.support.mech_cavalry import ON, kinds, offered, offered_kinds, riders, sides
from tests.support.stargrunt import area, squad

FAR = [squad("foe", 68, 45)]


def refused(table, kind, side="blue", **fields):
    with pytest.raises(Refusal) as refusal:
        table.act(side, kind, **fields)
    return refusal.value.rule


def next_turn(table):
    """From the end of an activation by blue, which has fewer units, to its first of the next turn."""
    turn = table.game.progress.turn
    while table.game.progress.turn == turn:
        table.act(table.waiting_for[0], "end_activation" if table.game.progress.active else "finish_turn")
    table.choose("blue", "blue")


@pytest.fixture
def ride(battle):
    return lambda *blue, features=(), modules=ON: battle(
        list(blue), [*FAR, squad("b", 60, 45), squad("c", 52, 45)], features, modules=modules
    )


def test_mc_1_each_rider_has_a_machine_and_a_vehicle_gets_none(ride, library):
    design = next(iter(library.lay_out("depot-raid", {}, {}).setup.designs))
    table = ride(riders("bikes", 10, 10), riders("car", 30, 10, size=2, design=design))
    assert (kinds(table, "bikes"), kinds(table, "car")) == (["mounted"] * 3, [])
    assert "Car got no machines" in table.log().text
    assert "MC-1" in table.log().rules


def test_mc_2_a_machine_carries_one_thing_of_those_allowed(ride):
    table = ride(riders("bikes", 10, 10, size=1, traits=["mcv-forward-saw", "mcv-observer", "mcv-aft-plasma-gun"]))
    assert "1 × grav bike with SAW." in table.log().text
    assert "only the first was fitted" in table.log().text
    assert "No machine can have mcv-aft-plasma-gun" in table.log().text


@pytest.mark.parametrize(("modules", "die"), [(ON, 8), ({}, 6)])
def test_mc_2_observer_gear_is_enhanced_sensors(battle, modules, die):
    blue, red = [riders("bikes", 10, 10, traits=["mcv-observer"])], [squad("foe", 10, 20, hidden=True)]
    table = battle(blue, red, [area("bushes", 6, 17, 14, 23)], modules=modules)
    entries = table.act("blue", "observe", (4, 1, 1), unit="bikes", target="marker-a")
    assert sides(entries)[1:] == [8, die]
    assert ("MC-2" in entries.rules) == bool(modules)


@pytest.mark.parametrize(("traits", "needs"), [(["mcv-observer"], "MC-2"), ([], None)])
def test_mc_2_observer_gear_makes_a_specialist_who_need_only_beat_his_leadership(battle, traits, needs):
    mortars = [{"id": "mortars", "name": "Mortars", "side": "blue", "tubes": 1}]
    table = battle([riders("bikes", 10, 10, traits=traits)], FAR, modules=ON, batteries=mortars)
    table.act("blue", "request_fire", (6,), unit="bikes", battery="mortars", at=[30, 30])
    table.act("blue", "end_activation")
    table.act("red", "finish_turn")
    # A 3 beats leadership 2, but not twice that. A miss rolls a direction and a distance, and then the turn ends.
    entries = table.act("blue", "fire_mission", (3, *[1, 1] * (not needs), 12, 1), battery="mortars")
    assert ("MC-2" in entries.rules) == bool(needs)


@pytest.mark.parametrize(
    ("going", "power", "modules", "hidden"),
    [
        ("wheeled", "cfe", ON, False),
        ("tracked", "cfe", ON, False),
        ("wheeled", "hmt", ON, True),
        ("grav", "cfe", ON, True),
        ("wheeled", "cfe", {}, True),
    ],
)
def test_mc_3_fuel_engines_on_wheels_or_tracks_cannot_start_hidden(ride, going, power, modules, hidden):
    bikes = riders("bikes", 10, 10, going=going, traits=[f"mcv-{power}"], hidden=True)
    table = ride(bikes, features=[area("bushes", 6, 6, 14, 14)], modules=modules)
    assert ("bikes" not in view(table.game, "red").units) == hidden
    assert ("MC-3" in table.log("red").rules) != hidden


def test_hidden_riders_look_to_the_enemy_like_hidden_infantry(ride):
    def seen(unit):
        table = ride(unit, features=[area("bushes", 6, 6, 14, 14)])
        game = view(table.game, "red")
        # The first entry gives the hash of each game's own dice.
        return game.units, game.markers, [(entry["text"], entry["rules"]) for entry in table.log("red")[1:]]

    assert seen(riders("lurkers", 10, 10, size=4, hidden=True)) == seen(squad("lurkers", 10, 10, hidden=True))


@pytest.mark.parametrize(("size", "noted"), [(3, False), (4, True)])
def test_mc_4_a_unit_of_more_than_three_is_noted_and_allowed(ride, size, noted):
    table = ride(riders("bikes", 10, 10, size))
    assert ("MC-4" in table.log().rules) == noted
    assert kinds(table, "bikes") == ["mounted"] * size


def test_mc_5_riders_move_12_inches_or_a_doubled_d12(ride):
    table = ride(riders("bikes", 10, 5))
    assert refused(table, "move", unit="bikes", path=[[10, 17.5]]) == "SG-MOVE-2"
    assert "MC-5" in table.act("blue", "move", unit="bikes", path=[[10, 17]]).rules
    table.referee("edit_unit", unit="foe", values={"activated": "yes"})
    table.referee("edit_unit", unit="b", values={"activated": "yes"})
    table.referee("edit_unit", unit="c", values={"activated": "yes"})
    entries = table.act("blue", "move", (11,), unit="bikes", path=[[10, 45]], combat=True)
    assert sides(entries) == [12]
    assert table.unit("bikes").centre == approx((10, 39), abs=0.05)


def test_with_the_module_off_riders_are_plain_infantry(ride):
    table = ride(riders("bikes", 10, 5), modules={})
    assert not table.game.markers
    assert refused(table, "move", unit="bikes", path=[[10, 11.5]]) == "SG-MOVE-2"
    assert refused(table, "dismount", unit="bikes") is None
    assert not any(rule.startswith("MC-") for rule in table.log().rules)


def test_switching_the_module_off_removes_every_machine_and_on_issues_them_again(ride):
    table = ride(riders("bikes", 10, 5))
    table.act("blue", "dismount", unit="bikes", figures=[1])
    table.referee("toggle_module", module="mech-cavalry", on=False)
    assert not table.game.markers
    assert refused(table, "move", unit="bikes", path=[[10, 17]]) == "SG-MOVE-2"
    table.referee("toggle_module", module="mech-cavalry", on=True)
    assert kinds(table, "bikes") == ["mounted"] * 2


@pytest.mark.parametrize(
    ("going", "kind", "inches"),
    [
        ("grav", "field", 12),
        ("wheeled", "field", 6),
        ("gev", "rough", 4),
        ("tracked", "rough", 6),
        ("gev", "swamp", 12),
    ],
)
def test_mc_6_riders_pay_for_terrain_as_their_machines_do(ride, going, kind, inches):
    table = ride(riders("bikes", 10, 5, going=going), features=[area(kind, 0, 0, 30, 30)])
    assert refused(table, "move", unit="bikes", path=[[10, 5.3 + inches]]) == "SG-MOVE-2"
    assert "MC-6" in table.act("blue", "move", unit="bikes", path=[[10, 5 + inches]]).rules


def test_mc_6_a_wood_stops_riders_but_not_figures_on_foot(ride):
    table = ride(riders("bikes", 10, 8), features=[area("light-woods", 0, 10, 30, 30)])
    assert refused(table, "move", unit="bikes", path=[[10, 12]]) == "SG-MOVE-4"
    table.act("blue", "dismount", unit="bikes", toward=[10, 20])
    # 2" of open ground, then 2" of wood at double cost.
    assert table.unit("bikes").centre == approx((10, 12), abs=0.05)


def test_mc_7_leading_machines_encumbers_until_they_are_left(ride):
    table = ride(riders("bikes", 10, 5, mounted=False))
    assert refused(table, "move", unit="bikes", path=[[10, 9.5]]) == "SG-MOVE-2"
    assert "MC-7" in table.act("blue", "move", unit="bikes", path=[[10, 9]]).rules
    table.act("blue", "leave_machines", unit="bikes")
    assert (kinds(table, "bikes"), kinds(table)) == ([], ["parked"] * 3)
    assert table.game.progress.active[-1].actions == 1
    table.act("blue", "move", unit="bikes", path=[[10, 15]])
    assert table.unit("bikes").centre == approx((10, 15), abs=0.05)


@pytest.mark.parametrize("mounted", [True, False])
def test_mc_8_nobody_goes_in_position_in_the_open_with_a_machine(ride, mounted):
    table = ride(riders("bikes", 10, 5, mounted=mounted))
    assert refused(table, "go_in_position", unit="bikes") == "MC-8"
    table.act("blue", "dismount" if mounted else "leave_machines", unit="bikes")
    table.act("blue", "go_in_position", (5,), unit="bikes")
    assert table.unit("bikes").in_position


def test_mc_8_riders_can_go_in_position_in_cover(ride):
    table = ride(riders("bikes", 10, 10), features=[area("bushes", 6, 6, 14, 14)])
    table.act("blue", "go_in_position", (3,), unit="bikes")
    assert table.unit("bikes").in_position


def test_mc_8_riders_do_not_start_in_position_in_the_open(battle):
    table = battle([riders("bikes", 10, 10)], FAR, modules=ON, blue_force={"in_position": True})
    assert not table.unit("bikes").in_position
    assert "MC-8" in table.log().rules


def test_mc_9_and_mc_10_getting_off_and_on_each_take_a_move_action(ride):
    table = ride(riders("bikes", 10, 5))
    assert "MC-10" in table.act("blue", "dismount", unit="bikes", toward=[10, 30]).rules
    assert table.unit("bikes").centre == approx((10, 11), abs=0.05)
    assert (kinds(table, "bikes"), kinds(table)) == ([], ["parked"] * 3)
    assert "MC-9" in table.act("blue", "mount", unit="bikes").rules
    assert table.unit("bikes").centre == approx((10, 5), abs=0.05)
    assert (kinds(table, "bikes"), kinds(table), table.waiting_for) == (["mounted"] * 3, [], ["red"])


def test_mc_9_mounting_from_position_takes_the_test_of_any_move(ride):
    table = ride(riders("bikes", 10, 10, mounted=False), features=[area("bushes", 6, 6, 14, 14)])
    table.act("blue", "go_in_position", (3,), unit="bikes")
    table.act("blue", "mount", (4,), unit="bikes")
    assert (kinds(table, "bikes"), table.unit("bikes").in_position) == (["led"] * 3, True)


def test_mc_10_riders_can_keep_their_machines(ride):
    table = ride(riders("bikes", 10, 5))
    assert refused(table, "dismount", unit="bikes", figures=[9]) == "MC-10"
    table.act("blue", "dismount", unit="bikes", keep=True)
    assert (kinds(table, "bikes"), kinds(table)) == (["led"] * 3, [])


@pytest.mark.parametrize(
    ("figures", "parent", "detachment"),
    [([1], ["mounted"] * 2, []), ([3], [], ["mounted"] * 2)],
    ids=["trooper", "leader"],
)
def test_mc_11_the_part_without_the_leader_is_detached_at_no_extra_action(ride, figures, parent, detachment):
    table = ride(riders("bikes", 10, 5))
    assert "MC-11" in table.act("blue", "dismount", unit="bikes", figures=figures).rules
    assert (kinds(table, "bikes"), kinds(table, "bikes-d1")) == (parent, ["detached", *detachment])
    assert any(figure.leader for figure in table.unit("bikes").fit)
    assert (table.unit("bikes-d1").parent, table.game.progress.active[-1].actions) == ("bikes", 1)


def test_mc_11_the_parts_merge_only_when_all_are_mounted_or_all_on_foot(ride):
    table = ride(riders("bikes", 10, 5))
    table.act("blue", "dismount", unit="bikes", figures=[1])
    table.act("blue", "move", unit="bikes", path=[[10, 6]])
    assert table.unit("bikes-d1").status == "on_table"
    next_turn(table)
    table.act("blue", "transfer", unit="bikes", to="bikes-d1")
    table.act("blue", "mount", unit="bikes-d1")
    assert len(table.unit("bikes").fit) == 3
    assert (kinds(table, "bikes"), kinds(table, "bikes-d1"), kinds(table)) == (["mounted"] * 3, [], [])


def test_machines_go_with_their_riders_into_a_detachment_or_another_unit(ride):
    table = ride(riders("bikes", 10, 5), riders("more", 12, 5, size=2))
    table.act("blue", "regroup", unit="more", to="bikes")
    assert (kinds(table, "bikes"), kinds(table, "more")) == (["mounted"] * 5, [])
    next_turn(table)
    table.act("blue", "detach", unit="bikes", figures=[1, 4])
    assert (kinds(table, "bikes"), kinds(table, "bikes-d1")) == (["mounted"] * 3, ["mounted"] * 2)


def test_mc_11_riders_do_not_regroup_with_figures_on_foot(ride):
    table = ride(riders("bikes", 10, 5), squad("foot", 12, 5, size=2))
    assert refused(table, "regroup", unit="bikes", to="foot") == "MC-11"


@pytest.mark.parametrize(("troops", "base"), [("infantry", 6), ("light-infantry", 8)])
def test_mc_12_a_machine_over_6_inches_from_its_rider_is_abandoned(ride, troops, base):
    table = ride(riders("bikes", 10, 5, troops=troops))
    table.act("blue", "dismount", unit="bikes", toward=[10, 11])
    assert kinds(table) == ["parked"] * 3
    assert "MC-12" in table.act("blue", "move", unit="bikes", path=[[10, 11 + base]]).rules
    assert kinds(table) == ["abandoned"] * 3
    next_turn(table)
    assert refused(table, "mount", unit="bikes") == "MC-9"


def test_mc_12_the_enemy_can_take_abandoned_machines_and_is_split_if_they_are_too_few(battle):
    table = battle([riders("bikes", 20, 20, size=2)], [squad("foe", 20, 24)], modules=ON)
    table.referee("edit_unit", unit="foe", values={"activated": "yes"})
    table.act("blue", "dismount", unit="bikes", toward=[20, 14])
    table.referee("edit_unit", unit="foe", values={"activated": "no"})
    table.act("blue", "move", unit="bikes", path=[[20, 8]])
    table.act("red", "hold_fire")
    assert "mount" in offered_kinds(table, "foe")
    assert {"MC-9", "MC-11", "MC-12"} <= table.act("red", "mount", unit="foe").rules
    assert sorted(kinds(table, "foe") + kinds(table, "foe-d1")) == ["detached", "mounted", "mounted"]
    assert kinds(table) == []


def test_mc_12_nobody_takes_a_machine_whose_rider_is_near(battle):
    table = battle([riders("bikes", 20, 20)], [squad("foe", 20, 24)], modules=ON)
    table.act("blue", "dismount", unit="bikes")
    table.act("blue", "end_activation")
    assert not [order for order in offered(table, "foe") if order.kind() == "mount"]


def test_mc_12_riders_who_leave_the_table_take_their_machines(battle):
    table = battle([riders("bikes", 10, 5), squad("rest", 40, 5)], FAR, modules=ON)
    table.act("blue", "leave_table", unit="bikes")
    assert (table.unit("bikes").status, table.game.markers) == ("gone", {})


def test_mc_14_a_gun_is_packed_before_mounting_and_is_not_served_from_the_saddle(battle):
    crew = riders("crew", 10, 10, mounted=False, figures=[{"arms": ["rfac-1-tripod"]}, {}])
    assert refused(battle([crew], FAR, modules=ON), "mount", unit="crew") == "SG-VEH-7"
    table = battle([crew | {"traits": [*crew["traits"], "packed"]}], FAR, modules=ON)
    table.act("blue", "mount", unit="crew")
    assert refused(table, "set_up_gun", unit="crew") == "MC-14"
