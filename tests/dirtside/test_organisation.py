"""Carriers parting from their troops, and regrouping."""

import pytest

from app.engine.errors import Refusal
from app.engine.views import view
from app.rules.dirtside.field import field_of
from app.rules.dirtside.leaders import leader_of
from app.rules.dirtside.state import Confidence
from app.rules.dirtside.validation import validate
from tests.support.dirtside import FAR, chits, tanks, teams, unit


def platoon(**fields):
    return unit(
        "alpha", 10, 10, {"design": {"teams": 2}, "at": [[10, 11]]}, {"troops": "line", "at": [[10, 10]]}, **fields
    )


def drive(table, y, *dice, unit="alpha"):
    table.order("move", *dice, unit=unit, paths={"alpha-1": [[10, y]]})
    table.hold()
    table.end()


def test_carriers_ten_inches_from_their_troops_are_still_one_unit(stage):
    table = stage([platoon()])
    drive(table, 20)
    assert table.unit("alpha-1").unit == "alpha"


def test_beyond_that_they_are_a_unit_with_the_same_markers_and_a_secret_leader(stage):
    table = stage([platoon(quality="veteran", leadership=1, confidence="steady")])
    drive(table, 20.5)
    carriers = table.unit("alpha-carriers")
    assert (carriers.quality, carriers.leadership, carriers.confidence) == (10, 1, Confidence.STEADY)
    assert carriers.activated and table.unit("alpha-1").unit == carriers.id and "DS-UNIT-4" in table.log().rules
    assert leader_of(table.field, carriers).id == "alpha-1" and not leader_of(
        field_of(view(table.game, "red")), carriers
    )


def test_they_rejoin_with_the_lower_confidence_and_can_part_again(stage):
    table = stage([platoon()], [tanks("foe", 10, 35), FAR, teams("other", 68, 40)])
    drive(table, 21)
    table.fire(1, 8, *chits("R3", "R0", "R0"), 4, unit="foe", target="alpha-carriers")
    table.next_turn()
    drive(table, 19, 8, unit="alpha-carriers")
    table.next_turn()
    assert table.unit("alpha-1").unit == "alpha" and table.unit("alpha").confidence == Confidence.STEADY
    assert [each.id for each in table.field.army("blue")] == ["alpha"]
    validate(table.game)
    drive(table, 22)
    assert table.unit("alpha-1").unit == "alpha-carriers"
    validate(table.game)


@pytest.mark.parametrize(("count", "quality"), [(1, 6), (2, 10), (3, 10)])
def test_regrouping_takes_the_larger_parts_quality_the_better_leader_and_the_mean_confidence(stage, count, quality):
    alpha = tanks("alpha", 10, 10, count, quality="veteran", leadership=1, confidence="shaken")
    table = stage([alpha, tanks("bravo", 10, 20, 2, quality="green", leadership=3, confidence="steady")])
    entries = table.order("regroup", into="bravo")
    bravo = table.unit("bravo")
    assert (bravo.quality, bravo.leadership, bravo.confidence) == (quality, 1, Confidence.STEADY)
    assert len(table.field.roster(bravo)) == count + 2 and leader_of(table.field, bravo).id == f"alpha-{count}"
    assert bravo.activated and table.waiting_for == ["red"] and {"DS-UNIT-6", "DS-UNIT-7"} <= entries.rules
    validate(table.game)


def test_regrouping_needs_a_friend_in_reach_that_has_not_activated(stage):
    hurt = {"states": {1: {"casualty": True}}}
    friends = [teams("near", 10, 14), teams("distant", 14.5, 10), teams("busy", 8, 10, state={"activated": True})]
    table = stage([teams("alpha", 10, 10, **hurt), *friends])
    assert [offer.into for offer in table.offers("regroup")] == ["near"]
    for into, why in (("distant", "cannot get within"), ("busy", "yet to activate"), ("far", "your own units")):
        with pytest.raises(Refusal, match=why):
            table.order("regroup", into=into)
