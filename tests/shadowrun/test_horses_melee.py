"""HO-18 to HO-23."""

from math import comb

import pytest

from tests.support.chases import driven
from tests.support.horses import FIGHTER, animal, hurt, pair, ride
from tests.support.shadowrun import ace, foe, held, hits, person, refused

SWORD, LANCE, ROPE = [held("sword")], [held("lance")], [held("lariat")]


def exchange(table):
    return table.checked("strike", target="foe").exchange(table.field)


def charged(stage, kind="unicorn", metres=30, arms=LANCE, **defender):
    """Ace has run north, to 2 m short of Foe."""
    table = ride(stage, pair(kind, arms=arms, threat=0), [foe(y=12 + metres, **defender)])
    table.move(10, 10 + metres, run=True)
    return table


@pytest.mark.parametrize(
    ("kind", "metres", "penalty", "power", "level"),
    [("horse", 9, 0, 6, 2), ("horse", 16, 0, 7, 2), ("unicorn", 29, 0, 8, 2), ("unicorn", 30, 1, 9, 3)],
)
def test_speed_raises_the_target_number_and_the_damage(stage, kind, metres, penalty, power, level):
    met = exchange(charged(stage, kind, metres, SWORD))
    # Less 1 for reach and 1 for height, with nothing for running.
    assert met.test(True, 0).target == 2 + penalty
    assert (met.blow(True).power, met.blow(True).level) == (power, level)


@pytest.mark.parametrize(
    ("heading", "gain"), [(180, 4), (136, 4), (135, 3), (90, 3), (46, 3), (45, 1), (0, 1), (330, 1)]
)
def test_relative_speed_follows_the_headings(stage, heading, gain):
    table = charged(stage, state={"moved": 12, "heading": heading})
    assert exchange(table).blow(True).power == 4 + gain


def test_a_lance_charge_home(stage):
    table = charged(stage)
    entries = table.strike(*hits(1, 4), *hits(0, 4), *hits(0, 4))
    assert {"HO-18", "HO-19", "HO-20", "SR-ANI-5"} <= entries.rules
    assert "resisted 7D" in entries.text
    assert table.boxes() == (10, 0)


@pytest.mark.parametrize(("blue", "ending"), [(pair(), "+1, except in melee."), ([ace()], "+1.")])
def test_a_move_says_whether_it_hinders_a_blow(stage, blue, ending):
    assert ride(stage, blue).preview("move", path=[[10, 12]]).notes[0][0].endswith(ending)


def test_a_defender_who_stands_and_is_outreached_only_parries(stage):
    table = charged(stage)
    assert dict(table.preview("strike", target="foe").chances)["Hurt by the counterattack"] == 0
    assert "HO-20" in table.strike(*hits(0, 4), 6, 5, 6, 5, 1, 1).rules
    assert table.boxes("ace") == (0, 0)


@pytest.mark.parametrize("defender", [{"state": {"moved": 3, "heading": 180}}, {"state": {"moved": 3, "heading": 90}}])
def test_a_defender_on_the_move_can_counterattack(stage, defender):
    assert not exchange(charged(stage, **defender)).blow(False).parries


def test_equal_reach_or_a_pass_alongside_is_no_parry(stage):
    for at, arms in (((10, 42), LANCE), ((12, 40), SWORD)):
        table = ride(stage, pair("unicorn", arms=LANCE), [foe(*at, arms=arms)])
        table.move(10, 40, run=True)
        assert not exchange(table).blow(False).parries


def test_the_same_rules_serve_on_a_bike(stage):
    table = ride(stage, driven("ace", "bike", "rapier", 10, 10, arms=SWORD), [foe(y=77)])
    table.order("drive", path=[[10, 75]])
    met = exchange(table)
    assert (met.test(True, 0).target, met.blow(True).power, met.blow(True).level) == (4 - 1 + 2, 6 + 6, 4)
    assert met.blow(False).parries


def test_a_knife_reaches_a_rider_or_a_horse_but_not_the_ground(stage):
    riders = [person("goon", 11, 10, mount="hack", skills={"riding": 1}), animal(x=11, unit_id="hack")]
    table = ride(stage, pair(arms=[held("knife")]), [foe(y=11), *riders], dice=[6, 1, 1])
    refused("HO-21", table.strike, weapon="knife")
    assert {offer.target for offer in table.offers("strike")} == {"goon", "hack"}


def test_a_rider_with_no_reach_can_only_parry_and_cannot_intercept(stage):
    table = ride(stage, pair(threat=0), [foe(y=11)], dice=[1, 6])
    assert "HO-21" in table.strike(*hits(0, 4), *hits(2, 4), unit="foe", target="ace").rules
    assert table.boxes() == (0, 0)
    table = ride(stage, pair(), [foe(y=11)], dice=[1, 6])
    assert not table.move(10, 14, unit="foe").rolls


def roped(stage, net=2, red=None, dice=(6, 1), **fields):
    table = ride(stage, [ace(arms=ROPE, **fields)], red or [foe(y=13)], dice=dice)
    table.order("lasso", *hits(net, 4), *hits(0, 4), target="foe")
    return table


@pytest.mark.parametrize(("rope", "power"), [("lariat", 1), ("heavy-lariat", 3)])
def test_a_lariat_is_resisted_with_quickness_alone(stage, rope, power):
    table = ride(stage, [ace(arms=[held(rope)])], [foe(y=13, quickness=3, armour=["full-heavy"], threat=None)])
    assert "HO-22" in table.order("lasso", *hits(3, 4), 4, 5, 1, target="foe").rules
    assert (table.unit("foe").entangled.power, table.boxes()) == (power, (0, 0))


def test_a_rope_that_is_slipped_has_to_be_readied_again(stage):
    table = ride(stage, [ace(arms=ROPE)], [foe(y=13)])
    table.order("lasso", *hits(2, 4), *hits(2, 4), target="foe")
    assert (table.unit("foe").entangled, table.unit("ace").arms[0].ready) == (None, False)


def test_the_odds_of_a_throw_and_its_range(stage):
    table = ride(stage, [ace(arms=ROPE)], [foe(y=15), person("goon", 10, 26)], dice=[6, 1, 1])
    refused("SR-GEAR-3", table.order, "lasso", target="goon")
    # Four dice each against 4: half of all that is not a tie.
    assert dict(table.preview("lasso", target="foe").chances)["Entangled"] == pytest.approx((1 - comb(8, 4) / 256) / 2)


def test_a_captive_can_only_speak_or_struggle_and_each_try_is_easier(stage):
    table = roped(stage)
    table.end()
    assert [offer.label(table.field) for offer in table.offers(unit="foe")] == [
        "End action",
        "Speak a word",
        "Struggle free",
    ]
    refused("HO-23", table.move, 10, 15, unit="foe")
    assert table.preview("struggle", unit="foe").chances == (("Breaks free", 5 / 16),)
    assert "HO-23" in table.order("struggle", 4, 4, 3, 3, unit="foe").rules
    assert [marker.label for marker in table.game.markers.values()] == ["Entangled 1"]
    table.end(1, 6)
    table.order("struggle", 3, 3, 1, 1, unit="foe")
    assert (table.unit("foe").entangled, table.game.markers) == (None, {})


def test_a_captive_parries_but_does_not_hit_back(stage):
    table = ride(stage, [ace(arms=ROPE), person("pal", 10, 14)], [foe(y=13)], dice=[6, 1, 3])
    table.order("lasso", *hits(2, 4), *hits(0, 4), target="foe")
    table.end()
    assert "HO-23" in table.strike(*hits(0, 4), *hits(3, 4), unit="pal").rules
    assert table.boxes("pal") == (0, 0)


def test_the_rope_lets_go_when_dropped(stage):
    table = roped(stage)
    assert "HO-23" in table.order("drop", weapon="lariat").rules
    assert table.unit("foe").entangled is None


def test_the_rope_lets_go_when_its_holder_falls_or_goes_too_far(stage):
    table = ride(stage, [ace(arms=ROPE), person("pal", 50, 50)], [foe(y=13)], dice=[6, 1, 1])
    table.order("lasso", *hits(1, 4), *hits(0, 4), target="foe")
    hurt(table, "ace", "D")
    assert table.unit("foe").entangled is None
    table = roped(stage, quickness=6, dice=(5, 1))
    table.end()
    table.end(5, 1)
    table.move(25, 13, run=True)
    assert table.unit("foe").entangled
    table.move(26, 13)
    assert table.unit("foe").entangled is None


def test_a_friend_with_a_blade_cuts_the_rope(stage):
    table = roped(stage, red=[foe(y=13), person("goon", 10, 14, arms=[held("knife")], skills=FIGHTER)], dice=[6, 1, 3])
    table.end()
    table.order("cut_rope", unit="goon", captive="foe")
    assert (table.unit("foe").entangled, table.unit("ace").arms) == (None, ())


def test_a_roped_mount_stands_until_its_rider_has_it_struggle_free(stage):
    table = ride(stage, red=[foe(y=13, arms=ROPE)], dice=[1, 6])
    table.order("lasso", *hits(1, 4), *hits(0, 4), unit="foe", target="nag")
    table.end()
    refused("HO-23", table.move, 12, 10)
    table.order("struggle", *hits(2, 8))
    assert table.unit("nag").entangled is None


def test_on_a_real_table_a_person_says_how_the_two_are_heading(stage):
    crossing = foe(y=42, state={"moved": 12, "heading": 90})
    table = ride(stage, pair("unicorn", arms=LANCE, threat=0), [crossing], by_hand=("measures",))
    table.order("move", run=True)
    table.act("blue", "measured", values={"metres": 30})
    table.strike()
    dice = [*hits(1, 4), *hits(0, 4), *hits(0, 4)]
    assert "resisted 8D" in table.act("blue", "measured", dice, values={"headings": "opposed"}).text
