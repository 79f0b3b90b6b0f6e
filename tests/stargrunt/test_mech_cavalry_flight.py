"""Riders under suppression: MC-20 to MC-24. Regulars reach 40", and elites 60"."""

from math import dist

import pytest
from pytest import approx

from app.engine.errors import Refusal
from app.engine.questions import as_json
from tests.support.mech_cavalry import ON, kinds, offered, offered_kinds, preview, riders
from tests.support.stargrunt import area, squad


def bushes(west):
    return area("bushes", west, 18, west + 8, 30)


@pytest.fixture
def pinned(battle):
    """Riders at (30, 24), suppressed by a squad 8" to the west and about to activate."""

    def make(features=(), foe="regular", modules=ON, at=(30, 24), markers=1, **fields):
        blue = [riders("bikes", *at, **fields)]
        red = [squad("foe", at[0] - 8, at[1], quality=foe), squad("spare", 2, 46)]
        table = battle(blue, red, features, first="red", modules=modules, blue_force={"motivation": "high"})
        table.referee("edit_unit", unit="spare", values={"activated": "yes"})
        table.act("red", "fire", (2, 3, 1), unit="foe", target="bikes")
        if markers > 1:
            table.referee("edit_unit", unit="bikes", values={"suppression": str(markers)})
        table.act("red", "end_activation")
        return table

    return make


def first(table, kind, combat=False):
    return next(order for order in offered(table, "bikes") if order.kind() == kind and order.combat == combat)


def give(table, order, *dice):
    fields = as_json(order)
    return table.act("blue", fields.pop("type"), dice, **fields)


def rule_against(table, kind, **fields):
    with pytest.raises(Refusal) as refusal:
        table.act("blue", kind, **fields)
    return refusal.value.rule


@pytest.mark.parametrize(("modules", "mounted"), [(ON, False), ({}, True)])
def test_mc_20_on_foot_or_without_the_module_suppression_is_removed_as_usual(pinned, modules, mounted):
    table = pinned([bushes(40)], modules=modules, mounted=mounted)
    assert ("MC-20" in table.log().rules) == bool(modules)
    assert rule_against(table, "move", unit="bikes", path=[[32, 24]]) == "SG-SUP-2"
    assert not offered_kinds(table, "bikes") & {"mount", "run_for_cover", "run_out_of_range"}
    table.act("blue", "remove_suppression", (3,), unit="bikes")
    assert not table.unit("bikes").suppression


def test_mc_21_suppressed_riders_must_flee_and_pick_between_the_open_ways(pinned):
    table = pinned([bushes(40)])
    assert offered_kinds(table, "bikes") == {"run_for_cover", "run_out_of_range"}
    for kind, fields in {"remove_suppression": {}, "dismount": {}, "move": {"path": [[32, 24]]}}.items():
        assert rule_against(table, kind, unit="bikes", **fields) == "MC-21"
    assert rule_against(table, "finish_turn") == "MC-21"


def test_mc_21_unsuppressed_riders_cannot_use_the_escapes(battle):
    table = battle([riders("bikes", 30, 24)], [squad("foe", 22, 24)], [bushes(40)], modules=ON)
    assert rule_against(table, "run_for_cover", unit="bikes", at=[41, 24]) == "MC-21"


def test_mc_21_panic_is_removed_first(pinned):
    table = pinned([bushes(40)])
    table.referee("edit_unit", unit="bikes", values={"panic": "yes"})
    assert offered_kinds(table, "bikes") == {"remove_panic"}


@pytest.mark.parametrize(("west", "left"), [(40, 0), (50, 1)])
def test_mc_21_broken_riders_withdraw_while_suppressed_and_shed_it_in_cover(pinned, west, left):
    table = pinned([bushes(west)])
    table.referee("edit_unit", unit="bikes", values={"confidence": "1"})
    assert offered_kinds(table, "bikes") == {"withdraw"}
    entries = table.act("blue", "withdraw", unit="bikes")
    assert len(table.unit("bikes").suppression) == left
    assert ("MC-21" in entries.rules) == (not left)


def test_mc_21_riders_suppressed_by_reaction_fire_lose_their_second_move(battle):
    table = battle([riders("bikes", 30, 12)], [squad("foe", 22, 24)], modules=ON, blue_force={"motivation": "high"})
    table.act("blue", "move", unit="bikes", path=[[30, 24]])
    table.act("blue", "move", unit="bikes", path=[[30, 36]])
    table.act("red", "fire", (2, 3, 1, 12, 1), unit="foe", target="bikes")
    assert table.unit("bikes").centre == approx((30, 24), abs=0.05)


def test_mc_22_reaching_cover_removes_every_marker_and_leaves_the_other_action_free(pinned):
    table = pinned([bushes(40)], markers=3)
    order = first(table, "run_for_cover")
    assert preview(table, order).path[-1][0] > 40
    assert {"MC-21", "MC-22"} <= give(table, order).rules
    assert not table.unit("bikes").suppression
    assert "fire" in offered_kinds(table, "bikes")


def test_mc_22_the_second_action_must_be_used_if_the_first_falls_short(pinned):
    table = pinned([bushes(50)], markers=2)
    give(table, first(table, "run_for_cover"))
    assert (table.unit("bikes").centre[0], len(table.unit("bikes").suppression)) == (approx(42, abs=0.05), 2)
    assert offered_kinds(table, "bikes") == {"run_for_cover"}
    assert rule_against(table, "end_activation") == "MC-22"
    give(table, first(table, "run_for_cover"))
    assert not table.unit("bikes").suppression


def test_mc_22_falling_short_with_both_actions_keeps_every_marker(pinned):
    table = pinned([bushes(50)], markers=2)
    order = first(table, "run_for_cover", combat=True)
    # 20.6" takes an 11 or a 12.
    assert preview(table, order).chances[0][1] == approx(2 / 12)
    give(table, order, 1)
    assert "kept all its suppression" in give(table, first(table, "run_for_cover", combat=True), 2).text
    assert (table.unit("bikes").centre[0], len(table.unit("bikes").suppression)) == (approx(36, abs=0.05), 2)


@pytest.mark.parametrize(
    ("features", "going", "is_open"),
    [
        ([bushes(53)], "grav", True),
        ([bushes(55.5)], "grav", False),
        ([bushes(50), area("swamp", 32, 0, 49, 48)], "wheeled", True),
        ([bushes(50), area("water", 38, 4, 42, 44)], "wheeled", False),
        ([bushes(50), area("water", 38, 4, 42, 44)], "grav", True),
        ([area("building", 40, 18, 48, 30)], "grav", True),
    ],
    ids=["near", "too far", "slow going", "too far round", "over water", "beside a building"],
)
def test_mc_22_cover_must_be_within_24_inches_along_a_passable_path(pinned, features, going, is_open):
    assert ("run_for_cover" in offered_kinds(pinned(features, going=going), "bikes")) == is_open


def test_mc_22_a_place_that_is_not_cover_is_refused(pinned):
    assert rule_against(pinned([bushes(40)]), "run_for_cover", unit="bikes", at=[35, 24]) == "MC-22"


def test_mc_22_riders_in_cover_clear_their_markers_with_one_action(pinned):
    table = pinned([bushes(26)], markers=3)
    table.act("blue", "run_for_cover", unit="bikes")
    assert (table.unit("bikes").suppression, table.game.progress.active[-1].actions) == ((), 1)
    assert table.unit("bikes").centre == approx((30, 24), abs=0.05)


def test_mc_23_getting_out_of_range_removes_every_marker(pinned):
    table = pinned(markers=2)
    assert offered_kinds(table, "bikes") == {"run_out_of_range"}
    table.act("blue", "run_out_of_range", (12,), unit="bikes", toward=[70, 24], combat=True)
    assert len(table.unit("bikes").suppression) == 2
    assert rule_against(table, "end_activation") == "MC-23"
    assert "MC-23" in table.act("blue", "run_out_of_range", unit="bikes", toward=[70, 24]).rules
    assert (table.unit("bikes").centre[0], table.unit("bikes").suppression) == (approx(66, abs=0.05), ())


def test_mc_23_the_second_action_goes_on_even_with_no_hope_and_the_markers_stay(pinned):
    table = pinned(markers=2)
    give(table, first(table, "run_out_of_range", combat=True), 1)
    before = dist(table.unit("bikes").centre, table.unit("foe").centre)
    give(table, first(table, "run_out_of_range"))
    assert before < dist(table.unit("bikes").centre, table.unit("foe").centre) < 40
    assert len(table.unit("bikes").suppression) == 2


@pytest.mark.parametrize("toward", [[60, 24], [2, 2]], ids=["still in range", "past the enemy"])
def test_mc_23_the_way_must_lead_away_and_out_of_range(pinned, toward):
    assert rule_against(pinned(), "run_out_of_range", unit="bikes", toward=toward) == "MC-23"


def test_mc_23_every_offered_way_is_drawn_and_ends_out_of_range(pinned):
    table = pinned()
    shown = [preview(table, order) for order in offered(table, "bikes")]
    assert shown
    assert all(dist(each.path[-1], (22, 24)) > 40 and each.circles[0][1] == 40 for each in shown)


def test_mc_23_artillery_cannot_be_outrun(battle):
    mortars = [{"id": "mortars", "name": "Mortars", "side": "red", "tubes": 1}]
    blue, red = [riders("bikes", 30, 24, size=1)], [squad("foe", 2, 2)]
    table = battle(blue, red, first="red", modules=ON, batteries=mortars, blue_force={"motivation": "high"})
    table.act("red", "request_fire", (6,), unit="foe", battery="mortars", at=[30, 24])
    table.act("red", "end_activation")
    table.act("blue", "finish_turn")
    table.act("red", "fire_mission", (8, 1, 6, 12, 1), battery="mortars")
    table.choose("blue", "blue")
    assert offered_kinds(table, "bikes") == {"dismount"}


def test_mc_23_a_marker_with_no_firer_is_ignored(battle):
    table = battle([riders("bikes", 30, 24)], [squad("foe", 22, 24)], modules=ON)
    table.referee("edit_unit", unit="bikes", values={"suppression": "1"})
    give(table, first(table, "run_out_of_range"))
    assert not table.unit("bikes").suppression


@pytest.mark.parametrize(
    "fields", [{"foe": "elite"}, {"at": (66, 24), "features": [area("water", 0, 0, 50, 48)], "going": "wheeled"}]
)
def test_mc_24_with_no_escape_riders_dismount_and_may_then_remove_suppression(pinned, fields):
    table = pinned(**fields)
    assert offered_kinds(table, "bikes") == {"dismount"}
    assert rule_against(table, "dismount", unit="bikes", figures=[1]) == "MC-24"
    assert "MC-24" in table.act("blue", "dismount", unit="bikes").rules
    assert (kinds(table, "bikes"), len(table.unit("bikes").suppression)) == ([], 1)
    assert rule_against(table, "move", unit="bikes", path=[[60, 20]]) == "SG-SUP-2"
    table.act("blue", "remove_suppression", (3,), unit="bikes")
    assert not table.unit("bikes").suppression
