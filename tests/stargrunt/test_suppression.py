"""Section 8 of the rules."""

import pytest

from tests.support.portable import refused
from tests.support.staging import PINNED, alpha, foe
from tests.support.stargrunt import area, squad

STEELY = {"motivation": "high"}


@pytest.mark.parametrize(("had", "has"), [(0, 1), (2, 3), (3, 3)])
def test_sg_sup_1_a_fire_action_gives_one_marker_up_to_three(stage, had, has):
    table = stage([alpha()], [foe(state={"suppression": ("",) * had})], red_force=STEELY)
    assert "SG-SUP-1" in table.fire(1, 4, 4, 1, 1, 1, 2, 1, 1).rules
    assert len(table.unit("foe").suppression) == has


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("move", {"path": [[10, 5]]}),
        ("fire", {"target": "foe"}),
        ("go_in_position", {}),
        ("leave_position", {}),
        ("detach", {"figures": [1]}),
    ],
)
def test_sg_sup_2_suppressed_infantry_is_barred_from_most_actions(stage, kind, fields):
    with refused("SG-SUP-2"):
        stage([alpha(state=PINNED)], [foe()]).order(kind, **fields)


def test_sg_sup_2_it_can_communicate_and_reorganises_only_in_cover(stage):
    blue = [alpha(state=PINNED, commander="hq"), squad("hq", 20, 4, level="platoon")]
    table = stage(blue)
    assert {offer.kind() for offer in table.offers()} == {"remove_suppression", "communicate"}
    with refused("SG-ACT-1"):
        table.order("reorganise")
    assert "SG-ACT-4" in stage(blue, features=[area("bushes", 5, 5, 15, 15)]).order("reorganise").rules


@pytest.mark.parametrize(("leadership", "scores", "left"), [(1, (1, 2), 2), (3, (3, 3), 3), (3, (4, 8), 1)])
def test_sg_sup_3_each_action_that_beats_leadership_removes_one_marker(stage, leadership, scores, left):
    table = stage([alpha(leadership=leadership, state={"suppression": ("",) * 3})])
    assert all("SG-SUP-3" in table.order("remove_suppression", score).rules for score in scores)
    assert len(table.unit("alpha").suppression) == left


def test_sg_sup_3_a_unit_that_gets_clear_can_use_its_other_action(stage):
    table = stage([alpha(state=PINNED)])
    table.order("remove_suppression", 3)
    with refused("SG-SUP-3"):
        table.order("remove_suppression")
    assert "SG-MOVE-2" in table.move(10, 16).rules


def test_sg_sup_4_a_suppressed_vehicle_still_moves(stage, library):
    design = next(iter(library.data["stargrunt"].vehicles))
    table = stage([{"id": "alpha", "name": "Alpha", "at": [10, 10], "design": design, "state": PINNED}])
    table.move(10, 15)
    assert "SG-SUP-4" in table.order("remove_suppression", 3).rules
    assert (table.centre(), table.unit("alpha").suppression) == ((10, 15), ())
