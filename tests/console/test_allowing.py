"""An order that the rules refuse, put to the referee."""

import pytest

from app.engine.errors import Refusal
from app.resolver import refereeing
from app.resolver.errors import NotYours, Stale
from app.rules.stargrunt.movement import Move
from tests.resolver.moves import assert_stored_whole
from tests.support import dirtside, shadowrun, staging
from tests.support.dirtside import tanks
from tests.support.staging import PINNED, alpha, foe
from tests.support.stargrunt import area
from tests.support.table import Table


def appeal(table, seat, kind, **fields):
    table.visit("referee")
    refereeing.appeal(table.resolver, table.caller(seat), {"type": kind, **fields})


@pytest.fixture
def powick(sqlite, library):
    return Table(sqlite, library, "powick-bridge", referee=True)


def test_a_move_that_is_too_long_is_allowed_and_so_is_a_second(powick):
    for square in ("B7", "A1"):
        appeal(powick, "royalists", "move", unit="wilmot", to=square)
        assert powick.match.ledger.appeal.rule in ("PW-MV-1", "PW-TS-4")
        powick.referee("allow")
        assert (powick.unit("wilmot").at, powick.match.ledger.appeal) == (square, None)
    powick.act("royalists", "move", unit="wilmot", facing="E")
    assert_stored_whole(powick)


def test_the_other_side_hears_nothing_of_an_order_that_is_turned_down(powick):
    appeal(powick, "royalists", "move", unit="wilmot", to="B7")
    with pytest.raises(NotYours):
        powick.referee("allow", by="royalists")
    powick.referee("uphold", reason="Wilmot has no wings")
    assert "no wings" in powick.log("royalists").text and "Wilmot" not in powick.log("parliament", after=8).text
    assert powick.unit("wilmot").at == "C2"


def test_only_a_refused_order_of_ones_own_can_be_put_and_it_lapses(powick):
    with pytest.raises(Refusal, match="usual way"):
        appeal(powick, "royalists", "move", unit="wilmot", to="C3")
    with pytest.raises(Refusal, match="own units"):
        appeal(powick, "royalists", "move", unit="sandys", to="D5")
    appeal(powick, "royalists", "move", unit="wilmot", to="B7")
    powick.act("royalists", "move", unit="wilmot", to="C3")
    with pytest.raises(Stale):
        powick.referee("allow")


def test_an_order_that_would_break_the_table_changes_nothing(powick):
    appeal(powick, "royalists", "move", unit="wilmot", to="D6")
    before = powick.match
    with pytest.raises(Refusal, match=r"cannot share D6.*Nothing was changed"):
        powick.referee("allow")
    assert powick.match == before


def test_a_suppressed_squad_is_allowed_to_fire_through_a_wood(sqlite, library):
    table = staging.Stage(sqlite, library, [alpha(state=PINNED)], [foe(y=18)], [area("light-woods", 0, 12.5, 30, 15.5)])
    appeal(table, "blue", "fire", unit="alpha", target="foe")
    table.referee("allow", dice=[4, 1, 1])
    assert "Alpha fired at Foe: no effect." in table.log().text and table.actions_left == 1


def test_fire_that_has_no_dice_cannot_be_allowed(sqlite, library):
    table = staging.Stage(sqlite, library, [alpha(2, 3)])
    order = {"type": "fire", "unit": "alpha", "target": "far", "weapons": ["1:catapult"]}
    with pytest.raises(Refusal, match="cannot resolve"):
        table.referee("allow", seat="blue", action=order)


def test_a_squad_is_allowed_to_fire_beyond_its_last_band_against_a_d12(sqlite, library):
    table = staging.Stage(sqlite, library, [alpha(2, 3)])
    appeal(table, "blue", "fire", unit="alpha", target="far")
    assert table.match.ledger.appeal.rule == "SG-FIRE-5"
    table.referee("allow", dice=[4, 1, 1])
    assert [roll["sides"] for roll in table.log().rolls if roll["label"] == "Range die"] == [12]


@pytest.mark.parametrize(("at", "rule"), [((58, 3), "DS-FIRE-1"), ((68, 44), "DS-LOS-1")])
def test_every_tank_is_allowed_to_fire_beyond_long_range_as_at_long(sqlite, library, at, rule):
    table = dirtside.Stage(sqlite, library, [tanks("alpha", 3, 3, 2)], [tanks("foe", *at), dirtside.FAR])
    appeal(table, "blue", "fire", unit="alpha", target="foe")
    assert table.match.ledger.appeal.rule == rule
    table.referee("allow", dice=[6, 1, 6, 1])
    assert table.log().text.count("long range") == 2


def test_a_pistol_is_allowed_to_fire_beyond_extreme_range_as_at_extreme(sqlite, library):
    table = shadowrun.Stage(sqlite, library, [shadowrun.ace()], [shadowrun.foe(150, 50)])
    appeal(table, "blue", "fire", unit="ace", target="foe")
    assert table.match.ledger.appeal.rule == "SR-RNG-2"
    table.referee("allow", dice=[2] * 4)
    # 9 at extreme range, less 1 for a stationary target.
    assert "against 8" in table.log().text
    shadowrun.refused("SR-RNG-2", table.fire)


def test_a_blow_is_allowed_from_out_of_reach(sqlite, library):
    table = shadowrun.Stage(sqlite, library, [shadowrun.ace()], [shadowrun.foe()])
    appeal(table, "blue", "strike", unit="ace", target="foe", weapon="unarmed")
    table.referee("allow", dice=[2] * 8)
    assert "Neither landed a blow." in table.log().text


def test_an_allowed_second_move_draws_a_reaction_and_then_goes_the_whole_way(sqlite, library):
    table = staging.Stage(sqlite, library, [alpha(20, 10)], [foe(20, 28)])
    table.move(20, 16)
    table.referee("allow", seat="blue", action={"type": "move", "unit": "alpha", "path": [[40, 16]]})
    table.restart()
    table.act("red", "hold_fire")
    assert table.centre() == (40, 16)


def test_a_step_that_would_fail_after_the_reaction_is_found_beforehand(sqlite, library, monkeypatch):
    table = staging.Stage(sqlite, library, [alpha(20, 10)], [foe(20, 28)])
    table.move(20, 16)
    before = table.game
    monkeypatch.setattr(Move, "perform", lambda order, umpire: 1 / 0)
    with pytest.raises(Refusal, match="One of its steps cannot run"):
        table.referee("allow", seat="blue", action={"type": "move", "unit": "alpha", "path": [[40, 16]]})
    assert table.game == before


def test_tanks_are_allowed_to_outrun_their_factors(sqlite, library):
    table = dirtside.Stage(
        sqlite, library, [tanks("alpha", 10, 10)], [dirtside.FAR], [area("mountain", 40, 30, 71, 40)]
    )
    appeal(table, "blue", "move", unit="alpha", paths={"alpha-1": [[50, 10]]})
    table.referee("allow")
    table.hold()
    assert table.at() == (50, 10)


def test_a_tank_is_allowed_to_fire_through_a_wood(sqlite, library):
    red, wood = [tanks("foe", 10, 20), dirtside.FAR], area("dense-woods", 0, 13, 30, 17)
    table = dirtside.Stage(sqlite, library, [tanks("alpha", 10, 10)], red, [wood])
    appeal(table, "blue", "fire", unit="alpha", target="foe")
    table.referee("allow", dice=[6, 1])
    assert "missed Foe 1" in table.log().text


def test_a_runner_is_allowed_to_walk_further_than_they_can(sqlite, library):
    table = shadowrun.Stage(sqlite, library, [shadowrun.ace()], [shadowrun.foe(100, 50)])
    appeal(table, "blue", "move", unit="ace", path=[[40, 10]])
    table.referee("allow")
    assert table.unit("ace").at == (40, 10)
