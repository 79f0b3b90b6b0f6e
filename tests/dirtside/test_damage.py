"""The pot, what a draw does, and exact odds checked against independent sums."""

from collections import Counter
from fractions import Fraction
from functools import cache

import icepool
import pytest

from app.engine.errors import Refusal
from app.library.calculating import calculate, form
from app.rules.dirtside.chits import POT, Draw, chances
from tests.support.dirtside import DAMAGE, FAR, HIT, armed, chits, refused, shots, sides, tanks, teams, unit

NUMBERED = {"R": (5, 20, 15, 10), "Y": (3, 10, 7, 5), "G": (3, 10, 7, 5)}
SPECIAL = {"B": 5, "M": 7, "T": 5, "F": 2}
SHEET = {f"{colour}{n}": count for colour, row in NUMBERED.items() for n, count in enumerate(row)} | SPECIAL


def test_the_pot_holds_119_chits():
    assert Counter(POT) == SHEET and len(POT) == 119


def flags(element):
    return {name for name in ("damaged", "immobilised", "systems_down") if getattr(element, name)}


@pytest.mark.parametrize(
    ("drawn", "armour", "result"),
    [
        ("R1 Y1 G0", 3, set()),
        ("R1 Y1 G1", 3, {"damaged"}),
        ("R2 Y1 G1", 3, None),
        ("B R0 R0", 7, None),
        ("M T R0", 3, {"immobilised", "systems_down"}),
        ("M R3 R0", 3, {"immobilised", "damaged"}),
        ("T T G0", 0, {"systems_down", "damaged"}),
        ("T T M", 0, {"systems_down", "immobilised"}),
    ],
)
def test_a_draw_against_a_vehicle(stage, drawn, armour, result):
    table = stage([tanks("alpha", 10, 2)], [tanks("foe", 10, 12, design={"armour": armour}), FAR])
    is_damaged = "damaged" in (result or ())
    entries = table.fire(*HIT, *chits(*drawn.split()), *[8] * is_damaged, shots=shots((1, 1), weapon="hkp-3"))
    assert (flags(table.unit("foe-1")) if table.unit("foe-1").is_live else None) == result
    assert [roll["sides"] for roll in entries.rolls[2:5]] == [119, 118, 117]
    assert table.unit("foe").under_fire == (is_damaged or result is None)
    assert {"DS-DMG-1", "DS-DMG-3"} <= entries.rules


def test_an_f_voids_even_a_boom_and_the_rest_of_the_mounts_draws(stage):
    table = stage([tanks("alpha", 10, 2, design=armed("hkp", 3, barrels=2))], [tanks("foe", 10, 12)])
    table.fire(1, 9, 9, *chits("B", "M", "F"))
    assert (flags(table.unit("alpha-1")), flags(table.unit("foe-1"))) == ({"systems_down"}, set())
    assert table.unit("foe-1").is_live


def test_an_f_has_no_lasting_effect_on_a_team(stage):
    table = stage([teams("alpha", 10, 10)], [tanks("foe", 10, 12)])
    table.fire(8, *chits("B", "F"))
    assert table.unit("foe-1").is_live and not flags(table.unit("alpha-1"))


def test_a_halved_total_keeps_its_half(stage):
    table = stage([tanks("alpha", 10, 2, design=armed("dffg", 3))], [tanks("foe", 10, 22), FAR])
    assert "for 3.5" in table.fire(*HIT, *chits("R3", "Y3", "G1")).text
    assert not table.unit("foe-1").is_live


def test_damaging_a_vehicle_again_adds_nothing(stage):
    foe = unit("foe", 10, 12, {"design": {"teams": 1}}, {"troops": "line", "mounted": True})
    table = stage([tanks("alpha", 10, 2)], [foe | {"states": {1: {"damaged": True, "casualty": True}}}])
    casualty, destroyed = table.preview("fire", target="foe").chances
    assert casualty[1] == destroyed[1]
    assert "DS-DMG-6" in table.fire(*DAMAGE).rules
    assert table.unit("foe-1").is_live and not table.unit("foe").under_fire


@pytest.mark.parametrize(
    ("troops", "short", "enough"), [("militia", "R1", "R2"), ("line", "R2", "R3"), ("powered", "R2", "R3")]
)
def test_one_draw_must_reach_a_teams_points_to_kill(stage, troops, short, enough):
    other = "Y2" if troops == "powered" else "Y1"
    table = stage([teams("alpha", 10, 10, 3, "powered")], [teams("foe", 10, 14, troops=troops), FAR])
    entries = table.fire(8, *chits(short, other, "B"), *chits(short, other, "M"), *chits(enough, other, "F"))
    assert (entries.text.count("no effect"), entries.text.count("killed")) == (2, 1)
    assert "DS-DMG-5" in entries.rules


def test_a_damaged_vehicle_has_half_its_move_and_an_immobilised_one_cannot_even_turn(stage):
    table = stage(
        [tanks("alpha", 10, 2, 2, {"mobility": "grav"}, states={1: {"damaged": True}, 2: {"immobilised": True}})]
    )
    with refused("DS-DMG-6"):
        table.order("move", facings={"alpha-2": 90})
    table.move(9.1, 40)
    assert (table.at(), table.at("alpha-2")) == ((9.1, 9.5), (10.9, 2))


@pytest.mark.parametrize(("backup", "needs"), [(False, 6), (True, 3)])
def test_systems_come_back_on_a_free_roll_as_the_activation_begins(stage, backup, needs):
    down = {"systems_down": True}
    alpha = tanks("alpha", 10, 2, 2, {"backup_systems": backup}, states={1: down, 2: down})
    table = stage([alpha], [tanks("foe", 10, 12)])
    assert "DS-DMG-4" in table.order("activate", needs - 1, needs).rules
    with refused("DS-DMG-4"):
        table.fire(shots=shots((1, 1)))
    assert sides(table.fire(1, 1)) == [8, 10]


@cache
def dealt(count, valid, armour, factor=1):
    """The result of a draw, by icepool and the wording of DS-DMG-3."""

    def result(hand):
        numbers = [chit for chit in hand if len(chit) == 2]
        score = factor * sum(int(chit[1]) for chit in numbers if chit[0] in valid)
        if "F" in hand:
            return "firer_systems_down"
        if "B" in hand or score > armour:
            return "destroyed"
        return "damaged" if score == armour and numbers else "undamaged"

    return icepool.Deck(SHEET).deal(count).expand().map(result, star=False)


@pytest.mark.parametrize(
    ("count", "valid", "armour", "factor"),
    [(1, "R", 0, 1), (2, "G", 0, 1), (2, "", 1, 1), (3, "RY", 3, 1), (3, "RYG", 2, 0.5), (4, "RYG", 6, 2)],
)
def test_chit_odds_and_the_calculator_agree_with_icepool(library, count, valid, armour, factor):
    expected, found = dealt(count, valid, armour, factor), chances(Draw(count, valid, armour, factor))
    assert sum(found.values()) == 1
    assert sum(weight for effect, weight in found.items() if effect.destroys) == expected.probability("destroyed")
    colours = [name for name in ("red", "yellow", "green") if name[0].upper() in valid]
    given = {"chits": count, "valid": colours, "armour": armour, "factor": factor}
    outcomes = calculate(library, "dirtside-damage", given)
    for name in ("destroyed", "damaged", "firer_systems_down", "undamaged"):
        assert outcomes[name] == float(expected.probability(name))


def test_the_calculators_further_outcomes_for_one_chit(library):
    outcomes = calculate(library, "dirtside-damage", {"chits": 1, "valid": ["red"], "armour": 2})
    counts = {"destroyed": 15, "damaged": 15, "firer_systems_down": 2, "undamaged": 87}
    counts |= {"boom": 5, "immobilised": 7, "target_systems_down": 5}
    assert outcomes == {name: count / 119 for name, count in counts.items()}
    assert [each.kind for each in form(library.calculators["dirtside-damage"][1])] == ["one", "set", "one", "one"]


@pytest.mark.parametrize("wrong", [{"chits": 0}, {"chits": 11}, {"valid": ["blue"]}, {"armour": -1}, {"factor": 3}])
def test_the_calculators_inputs_are_bounded(library, wrong):
    with pytest.raises(Refusal, match="This calculator takes"):
        calculate(library, "dirtside-damage", {"chits": 3, "valid": ["red"], "armour": 3} | wrong)


def mount(hits, draw):
    """The worst that a mount does, drawing for each hit until an F or a kill."""

    def outcome(count, *draws):
        made = draws[:count]
        made = made[: made.index("firer_systems_down")] if "firer_systems_down" in made else made
        return 2 if "destroyed" in made else int("damaged" in made)

    return icepool.map(outcome, hits, draw, draw)


def assert_previewed(table, worst):
    casualty, destroyed = (chance for _, chance in table.preview("fire", target="foe").chances)
    assert casualty == pytest.approx(float(1 - worst.probability(0)), abs=1e-12)
    assert destroyed == pytest.approx(float(worst.probability(2)), abs=1e-12)


def test_the_odds_of_two_twin_mounts_at_a_dug_in_tank(stage):
    foe = tanks("foe", 10, 27, states={1: {"dug_in": True}})
    table = stage([tanks("alpha", 10, 2, 2, armed("hkp", 3, barrels=2))], [foe])
    hits = icepool.highest(icepool.d8, icepool.d10).map(lambda score: 2 @ (icepool.d8 > score))
    each = mount(hits, dealt(3, "RY", 3))
    assert_previewed(table, icepool.highest(each, each))


def test_the_odds_of_missiles_which_each_meet_fresh_dice(stage):
    foe = tanks("foe", 10, 27, design={"ecm": "basic", "pds": "enhanced"})
    table = stage([tanks("alpha", 10, 2, design=armed("gms-l", barrels=2, guidance="superior"))], [foe])
    hits = 2 @ (icepool.d10 > icepool.highest(icepool.d6, icepool.d8))
    assert_previewed(table, mount(hits, dealt(3, "RY", 3)))


def test_the_odds_of_a_firefight_count_the_effectiveness_roll(stage):
    table = stage([teams("alpha", 10, 10, 3)], [teams("foe", 10, 14)])
    worth = [int(chit[1]) if chit[0] in "RY" else 0 for chit in Counter(SHEET).elements()]
    kills = sum(one + other >= 4 for n, one in enumerate(worth) for other in worth[:n])
    fails = 1 - Fraction(kills, 119 * 118 // 2)
    # On a D8, a 1 lets none draw, 2 or 3 two teams, and the rest all three.
    survives = (1 + 2 * fails**2 + 5 * fails**3) / 8
    assert table.preview("fire", target="foe").chances[1][1] == pytest.approx(float(1 - survives), abs=1e-12)
