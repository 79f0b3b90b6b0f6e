"""A referee's own rules. Everyone is regular with leadership 2, and a tank rolls a D10 against a D8 at close range."""

from itertools import islice

import pytest
from msgspec.structs import replace

from app.engine.odds import chance
from app.lab.simulation import play
from app.rules.dirtside import SYSTEM, house
from app.rules.dirtside.limits import why_forbidden
from app.rules.dirtside.page.cards import summary_of
from app.rules.dirtside.state import Confidence
from tests.dirtside.test_artillery import IDLE, OBSERVER, guns, shell
from tests.dirtside.test_transport import beside, mounted
from tests.dirtside.test_works import HOUSE
from tests.support.dirtside import DAMAGE, FAR, HIT, MISS, armed, chits, refused, sides, tanks, teams, unit
from tests.support.house_terms import extremes, rule
from tests.support.replay import SOAK
from tests.support.stargrunt import area

OURS = "HR-OURS"
SPENT = {"activated": True}
SHAKEN = {"state": {"confidence": Confidence.SHAKEN}}
HILL = area("hill", 5, 5, 15, 13.8)
REAL = {"by_hand": ("measures",)}


@pytest.fixture
def duel(stage):
    """Alpha, and 10" to its north Foe, which has had its activation."""

    def staged(*rules, alpha=None, foe=None, blue=(), **fields):
        alpha, foe = alpha or tanks("alpha", 10, 10), foe or tanks("foe", 10, 20, state=SPENT)
        return stage([alpha, *blue, IDLE], [foe, FAR], house_rules=rules, **fields)

    return staged


def cites(preview):
    return OURS in {rule for _, rule in preview.notes} | {rule for check in preview.checks for rule in check.rules}


def hit_chance(table):
    return table.checked("fire", target="foe").odds(table.field).hit


@pytest.mark.parametrize(
    ("term", "amount", "dice", "odds"),
    [
        (house.TO_HIT, 1, [8, 12], 60 / 96),
        (house.TO_HIT, -12, [8, 4], 6 / 32),
        (house.DEFENCE, -1, [6, 10], 39 / 60),
        (house.DEFENCE, 12, [12, 10], 45 / 120),
    ],
)
def test_a_shift_changes_the_dice_and_the_odds_of_a_shot(duel, term, amount, dice, odds):
    table = duel(rule(term, amount))
    assert hit_chance(table) == pytest.approx(odds) and cites(table.preview("fire", target="foe"))
    entries = table.fire(*MISS)
    assert sides(entries) == dice and OURS in entries.rules


def test_a_rule_that_is_switched_off_does_nothing(duel):
    table = duel(rule(house.TO_HIT, 1))
    table.referee("toggle_module", module="hr-ours", on=False)
    assert hit_chance(table) == pytest.approx(44 / 80) and not cites(table.preview("fire", target="foe"))
    entries = table.fire(*MISS)
    assert sides(entries) == [8, 10] and OURS not in entries.rules


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        *((each, True) for each in ("trait tracked", "trait regular", "trait size-3", "other trait armoured")),
        *((each, True) for each in ("terrain hill", "other terrain open", "marker confident", "not marker damaged")),
        *((f"circumstance {each}", True) for each in ("above", "gun", "hkp")),
        *((each, False) for each in ("trait gev", "other trait infantry", "terrain open", "marker own")),
        *((f"circumstance {each}", False) for each in ("below", "opportunity", "fast", "flank", "at-cover", "hel")),
    ],
)
def test_conditions(duel, when, holds):
    table = duel(rule(house.TO_HIT, 1, when, marker="Ace"), features=[HILL])
    assert cites(table.preview("fire", target="foe")) == holds


@pytest.mark.parametrize(("marked", "dice"), [("alpha-2", [10, 12]), ("alpha", [12, 12])])
def test_a_marker_on_a_unit_is_on_all_its_elements(duel, marked, dice):
    table = duel(rule(house.TO_HIT, 1, "marker own", marker="Ace"), alpha=tanks("alpha", 10, 10, 2))
    table.referee("place_marker", kind="hr-ours", unit=marked)
    assert sides(table.fire(*MISS * 2))[1::2] == dice


def test_a_missile_and_opportunity_fire_are_shifted(duel):
    rules = rule(house.TO_HIT, 2, "circumstance opportunity"), rule(house.DEFENCE, 1, "circumstance missile", id="hr-b")
    table = duel(*rules, foe=tanks("foe", 10, 20, design=armed("gms-h")))
    table.move(10, 12)
    assert sides(table.act("red", "opportunity_fire", MISS, unit="foe")) == [6, 10]


def test_a_shift_up_gives_a_shot_that_was_below_a_d4(duel):
    alpha, foe = tanks("alpha", 10, 5, design={"fire_control": "basic"}), tanks("foe", 10, 45)
    assert sides(duel(rule(house.TO_HIT, 1), alpha=alpha, foe=foe).fire(*MISS, fast=True)) == [8, 4]


def test_fire_at_a_building_obeys_too(duel):
    table = duel(rule(house.TO_HIT, 1), rule(house.FIRE_CHITS, -2, id="hr-b"), features=[HOUSE])
    assert cites(table.preview("fire_at_building", site="house"))
    entries = table.order("fire_at_building", 1, 12, *chits("R1"), site="house")
    assert sides(entries) == [4, 12] and {OURS, "HR-B"} <= entries.rules
    with refused(OURS):
        duel(rule(house.NO_FIRE), features=[HOUSE]).order("fire_at_building", site="house")


def test_fire_effectiveness(duel):
    table = duel(rule(house.EFFECTIVENESS, 2), alpha=teams("alpha", 10, 15), foe=teams("foe", 10, 20))
    assert hit_chance(table) == pytest.approx(11 / 12) and cites(table.preview("fire", target="foe"))
    entries = table.fire(1)
    assert sides(entries) == [12] and OURS in entries.rules


@pytest.mark.parametrize(("amount", "count"), [(1, 4), (-12, 1), (12, 7)])
def test_the_chits_of_direct_fire(duel, amount, count):
    table = duel(rule(house.FIRE_CHITS, amount))
    assert f"{count} chit" in table.preview("fire", target="foe").notes[0][0]
    assert OURS in table.fire(*HIT, *chits(*(["R0"] * 5 + ["G0"] * 2)[:count])).rules


def test_one_chit_kills_a_tank_only_by_a_boom(duel):
    odds = dict(duel(rule(house.FIRE_CHITS, -2)).preview("fire", target="foe").chances)
    assert odds["Destroys an element"] == pytest.approx(44 / 80 * 5 / 119)


def test_armour_counts_against_guns_and_shells(duel):
    table = duel(rule(house.ARMOUR, 1))
    assert "Armour 4 front, 3 side" in summary_of(table.field, table.unit("foe-1"))[1]
    assert cites(table.preview("fire", target="foe"))
    entries = table.fire(*DAMAGE)
    assert "against armour 4: no effect" in entries.text and OURS in entries.rules
    table = duel(rule(house.ARMOUR, -12), alpha=OBSERVER, foe=tanks("foe", 10, 30), blue=[guns(count=2)])
    assert cites(table.preview("call_fire", at=(10, 30), round="mak"))
    assert "against armour 0: knocked out" in shell(table, "mak", *chits("R1")).text


def test_the_points_that_kill_a_team(duel):
    table = duel(rule(house.TOUGHNESS, 1), alpha=teams("alpha", 10, 15), foe=teams("foe", 10, 20))
    assert cites(table.preview("fire", target="foe"))
    entries = table.fire(8, *chits("R2", "R2"))
    assert "against 5 to kill: no effect" in entries.text and OURS in entries.rules


def test_range_moves_every_band(duel):
    table = duel(rule(house.RANGE, -10, "circumstance gun"))
    assert 'HKP/3 8/20/32" · APSW 12"' in summary_of(table.field, table.unit("alpha-1"))[1]
    entries = table.fire(*MISS)
    assert sides(entries) == [8, 8] and OURS in entries.rules
    with refused(OURS, 'reaches 30"'):
        duel(rule(house.RANGE, -12), foe=tanks("foe", 10, 45)).fire()


def test_the_base_movement_factor(duel):
    table = duel(rule(house.BMF, 3))
    assert cites(table.preview("move", path=[[40, 10]]))
    assert OURS in table.move(40, 10).rules and table.at() == (25, 10)
    table = duel(rule(house.BMF, -12))
    with refused(OURS, "of its 1 factors"):
        table.order("move", paths={"alpha-1": [[12, 10]]})


def test_an_assault_downhill_draws_more_chits(duel):
    sides_ = {"alpha": teams("alpha", 10, 12), "foe": teams("foe", 10, 15), "features": [HILL]}
    table = duel(rule(house.ASSAULT_CHITS, 1, "circumstance attacking", "circumstance above"), **sides_)
    ours, book = (each.preview("close_assault", target="foe") for each in (table, duel(**sides_)))
    assert cites(ours) and ours.chances[2][1] > book.chances[2][1]
    table.order("close_assault", 8, target="foe")
    entries = table.choose("red", "stand", (8, *chits("R0", "R0", "R0"), *chits("R0", "R0"), 8, 1))
    assert [len(entry["rolls"]) for entry in entries if OURS in entry["rules"]] == [3]


@pytest.mark.parametrize(
    ("amount", "roll", "level"),
    [(1, 3, Confidence.CONFIDENT), (-2, 3, Confidence.STEADY), (-2, 2, Confidence.SHAKEN), (12, 1, Confidence.STEADY)],
)
def test_a_confidence_test_for_a_first_casualty(duel, amount, roll, level):
    table = duel(rule(house.CONFIDENCE, amount), foe=tanks("foe", 10, 20, 3))
    assert OURS in table.fire(*DAMAGE, roll).rules
    assert table.unit("foe").confidence == level


@pytest.mark.parametrize(
    ("term", "amount", "alpha", "order", "needs", "die", "passed"),
    [
        (house.REACTION, -2, tanks("alpha", 10, 10, state={"under_fire": True}), {"path": [[12, 10]]}, 5, 8, "nerve"),
        (house.RALLY, 2, tanks("alpha", 10, 10, command=True, **SHAKEN), {}, 3, 8, "rallied"),
        (house.RALLY, 12, tanks("alpha", 10, 10, command=True, **SHAKEN), {}, 2, 8, "rallied"),
        (house.CALL, 1, OBSERVER, {"at": (10, 30)}, 5, 12, "laid its guns"),
    ],
)
def test_a_modified_test(duel, term, amount, alpha, order, needs, die, passed):
    kind = {"reaction": "move", "call": "call_fire"}.get(term.id, term.id)
    for roll in (needs - 1, needs):
        table = duel(rule(term, amount), alpha=alpha, blue=[guns()])
        assert chance(table.preview(kind, **order).checks[0]) == pytest.approx((die + 1 - needs) / die)
        entries = table.order(kind, roll, **order)
        assert (passed in entries.text) == (roll == needs) and OURS in entries.rules


@pytest.mark.parametrize(
    ("term", "alpha", "kind", "order"),
    [
        (house.NO_FIRE, None, "fire", {"target": "foe"}),
        (house.NO_MOVE, None, "move", {"path": [[12, 10]]}),
        (house.NO_TRAVEL, None, "move", {"path": [[12, 10]], "gait": "travel"}),
        (
            house.NO_EVASION,
            tanks("alpha", 10, 10, design={"mobility": "grav"}),
            "move",
            {"path": [[40, 10]], "gait": "evade"},
        ),
        (house.NO_ASSAULT, teams("alpha", 10, 16), "close_assault", {"target": "foe"}),
        (house.NO_CALL, OBSERVER, "call_fire", {"at": (10, 30)}),
        (house.NO_RALLY, tanks("alpha", 10, 10, command=True, **SHAKEN), "rally", {}),
        (house.NO_LOADING, beside([10, 10.8]), "load", {}),
        (house.NO_UNLOADING, mounted(), "unload", {}),
        (house.NO_POSTURE, None, "take_posture", {}),
        (house.NO_SMOKE, None, "discharge_smoke", {}),
    ],
)
def test_a_forbidden_order_is_refused_and_not_offered(duel, term, alpha, kind, order):
    table = duel(
        rule(term), alpha=alpha, blue=[guns()], features=[area("hill", 9, 9, 10.3, 10.3)] * (kind == "take_posture")
    )

    def offered():
        return [each for each in table.offers(kind) if order.get("gait") in (None, getattr(each, "gait", None))]

    with refused(OURS, "forbids that"):
        table.order(kind, **order)
    assert not offered()
    table.referee("toggle_module", module="hr-ours", on=False)
    assert offered() and table.checked(kind, **order)


def test_forbidden_opportunity_fire_is_not_asked_for(duel):
    table = duel(rule(house.NO_FIRE, 0, "circumstance opportunity"), foe=tanks("foe", 10, 20))
    table.move(10, 12)
    assert table.waiting_for == ["blue"] and sides(table.fire(*MISS)) == [8, 10]


def test_a_unit_that_may_not_move_still_withdraws(duel):
    table = duel(rule(house.NO_MOVE), alpha=tanks("alpha", 10, 16, state={"confidence": Confidence.ROUTED}))
    table.order("withdraw")
    assert table.at() == (10, 4)


def test_an_unseen_element_does_not_count_towards_its_unit(duel):
    alpha = unit("alpha", 10, 10, {"design": {}}, {"troops": "line"}, command=True, **SHAKEN)
    table = duel(rule(house.RALLY, 1, "trait infantry"), alpha=alpha)
    unseen = table.field.supposing([replace(table.unit("alpha-2"), seen_by="blue")])
    assert cites(table.preview("rally")) and not cites(table.checked("rally").preview(unseen))


@pytest.mark.parametrize(("inches", "dice"), [(6, ()), (18, MISS)])
def test_on_a_real_table_a_least_range_waits_for_the_tape(duel, inches, dice):
    table = duel(rule(house.NO_FIRE, at_most=6), **REAL)
    table.fire()
    assert [each for each, _ in table.question("blue").asks[0].answers] == [6, 18, 30, 42]
    entries = table.act("blue", "measured", dice, values={"inches": inches})
    assert (OURS in entries.rules) == (not dice) and table.unit("alpha-1").acted == bool(dice)


def test_on_a_real_table_a_move_and_a_town_count(duel):
    table = duel(rule(house.BMF, 3), rule(house.TO_HIT, -1, "other terrain urban", id="hr-b"), **REAL)
    table.fire(fast=True)
    assert sides(table.act("blue", "measured", (1, 1, 1), values={"inches": 18, "cover": "urban"})) == [8, 6, 6]
    table.order("move")
    entries = table.hold()
    assert "up to 15 movement factors" in entries.text and OURS in entries.rules


@pytest.mark.parametrize(
    ("term", "condition", "cover", "applies"),
    [
        (house.TO_HIT, "not terrain light-woods", "open", False),
        (house.TO_HIT, "not terrain urban", "open", False),
        (house.TO_HIT, "not other terrain light-woods", "open", False),
        (house.TO_HIT, "not circumstance above", "open", False),
        (house.TO_HIT, "not other terrain urban", "open", True),
        (house.TO_HIT, "not other terrain urban", "urban", False),
        (house.DEFENCE, "not other terrain urban", "open", False),
        (house.DEFENCE, "not terrain urban", "open", True),
    ],
)
def test_on_a_real_table_the_only_ground_known_is_a_target_s_town(duel, term, condition, cover, applies):
    table = duel(rule(term, 1, condition), **REAL)
    table.fire()
    dice = (1, 1, 1) if cover == "urban" else (1, 1)
    assert (OURS in table.act("blue", "measured", dice, values={"inches": 18, "cover": cover}).rules) == applies


@pytest.mark.parametrize(("fields", "moves"), [({}, False), (REAL, True)])
def test_a_ban_outside_woods_holds_only_where_the_ground_is_known(duel, fields, moves):
    table = duel(rule(house.NO_MOVE, 0, "not terrain light-woods"), **fields)
    assert (why_forbidden(table.field, table.unit("alpha"), "move") is None) == moves


@pytest.mark.parametrize("seed", range(SOAK))
@pytest.mark.parametrize("name", extremes(house.VOCABULARY))
def test_play_goes_on_under_extreme_rules(library, name, seed):
    """One side plays at random, and the computer plays the other. Only a soak plays the battles out."""
    scenarios = ("crossroads-skirmish", *("aller-bridge", "widows-reef", "cape-sorrel") * (SOAK > 1))
    for scenario in scenarios:
        laid_out = library.lay_out(scenario, house_rules=extremes(house.VOCABULARY)[name])
        ids = [side.id for side in laid_out.setup.sides]
        outcomes = list(islice(play(SYSTEM, laid_out, f"house:{seed}", ids[seed % 2 :][:1]), 60 if SOAK == 1 else None))
        SYSTEM.validate(outcomes[-1].game)
        assert outcomes[-1].game.result or outcomes[-1].game.progress.turn > 1
