"""Each thing that a house rule can change, on and off. Ace and Foe have 4 in everything, and a Predator does 9M."""

import pytest
from msgspec.structs import replace

from app.lab.simulation import play
from app.rules.shadowrun import SYSTEM, house
from app.rules.shadowrun.character import pace
from app.rules.shadowrun.chase.handling import driving_test
from app.rules.shadowrun.page.counters import _badges
from tests.support.house_terms import extremes, rule
from tests.support.shadowrun import SCENARIOS, ace, area, foe, hits, person, refused, staged
from tests.support.twins import fight_on_a_real_table

RUBBLE = [area("rubble", 8, 8, 12, 11)]


@pytest.fixture
def under(stage):
    """`under(*rules)` is Ace against Foe, 5 m apart unless they are given."""
    return lambda *rules, blue=None, red=None, **fields: stage(
        [blue or ace()], [red or foe()], house_rules=rules, **fields
    )


@pytest.mark.parametrize(("y", "target"), [(15, 5), (14, 3)])
def test_a_shot_by_terrain_and_range(under, y, target):
    table = under(rule(house.RANGED, 2, "terrain rubble", at_least=5), red=foe(y=y), features=RUBBLE)
    assert table.shot().test().chance == pytest.approx(1 - ((target - 1) / 6) ** 4)
    assert (("+2 Ours", "HR-OURS") in table.preview("fire", target="foe").notes) == (y == 15)
    entries = table.fire(*[target - 1] * 4)
    assert "0 successes" in entries.text
    assert ("HR-OURS" in entries.rules) == (y == 15)


def test_a_real_table_is_offered_the_range_at_which_a_rule_starts_and_is_left_its_terrain(under):
    rules = rule(house.RANGED, 2, at_least=4), rule(house.MAY_SHOOT, 0, "not terrain rubble", id="hr-b")
    table = under(*rules, by_hand=("measures",))
    table.fire()
    assert [metres for metres, _ in table.question("blue").asks[0].answers][:2] == [3, 5]
    assert "HR-OURS" in table.act("blue", "measured", [4] * 4, values={"metres": 5}).rules


@pytest.mark.parametrize(("amount", "dice"), [(2, 6), (-12, 1)])
def test_dice_in_a_shot_for_a_marked_character(under, amount, dice):
    table = under(rule(house.RANGED_DICE, amount, "marker own", marker="Wired"))
    assert table.shot().test().dice == 4
    table.referee("place_marker", kind="hr-ours", unit="ace")
    assert [badge.text for badge in _badges(table.field, table.unit("ace"), True)] == ["Wired"]
    assert table.shot().test().chance == pytest.approx(1 - (2 / 6) ** dice)
    assert "HR-OURS" in table.fire(*[2] * dice).rules


def test_power_armour_resistance_and_knockdown(under):
    table = under(
        rule(house.RANGED_POWER, -2, id="hr-power"),
        rule(house.BALLISTIC, 3, id="hr-armour"),
        rule(house.IMPACT, 3, id="hr-impact"),
        rule(house.RESISTANCE, 1, "not circumstance melee", id="hr-resist"),
        rule(house.KNOCKDOWN, 2, "marker wounded", id="hr-fall"),
    )
    # Moderate stands unless the margin is 2 or more either way: 4 dice at 3 against 4 dice at 7 - 3 + 1.
    shooter, victim = ([n * p**k * (1 - p) ** (4 - k) for k, n in enumerate((1, 4, 6, 4, 1))] for p in (4 / 6, 2 / 6))
    moderate = sum(shooter[a] * victim[b] for a in range(1, 5) for b in range(5) if abs(a - b) < 2)
    assert table.shot().outcomes()[2] == pytest.approx(moderate)
    entries = table.fire(*hits(1, 4), *[4] * 4, *[4] * 4)
    assert (table.boxes(), table.unit("foe").prone) == ((3, 0), True)
    assert {"HR-POWER", "HR-ARMOUR", "HR-RESIST", "HR-FALL"} == {each for each in entries.rules if "HR-" in each}


def test_melee(under):
    table = under(
        rule(house.MELEE, -2, "circumstance attacking", "other trait npc", id="hr-attack"),
        rule(house.MELEE_DICE, -1, "circumstance defending", id="hr-dice"),
        rule(house.MELEE_POWER, 3, id="hr-power"),
        rule(house.IMPACT, 2, id="hr-armour"),
        red=foe(y=10.9),
    )
    assert ("-2 Ours", "HR-ATTACK") in table.preview("strike", target="foe").notes
    entries = table.strike(2, 1, 1, 1, *[3] * 3, *[4] * 4, *hits(4, 4))
    assert "resisted 7M Stun: 0 successes, with Body 4 against 5" in entries.text
    assert {"HR-ATTACK", "HR-DICE", "HR-POWER", "HR-ARMOUR"} <= entries.rules


def test_other_tests(under):
    table = under(rule(house.OTHER_TESTS, -2, "circumstance sprinting"), blue=ace(skills={"running": 2}))
    assert table.preview("sprint").chances[0][1] == pytest.approx(35 / 36)
    assert "HR-OURS" in table.order("sprint", 2, 2).rules
    assert table.game.progress.acting.sprint == 2


def test_a_rider_drives_and_goes_at_the_pace_of_the_mount(library):
    rules = rule(house.OTHER_TESTS, 1, "circumstance driving"), rule(house.WALK, 2, "trait animal", id="hr-b")
    plain, ours = (library.lay_out("stolen-horse", None, None, each) for each in ((), rules))
    rider = next(unit for unit in ours.units.values() if unit.mount and ours.units[unit.mount].profile.animal)
    before, after = (driving_test(game, rider, game.units[rider.mount], "crash") for game in (plain, ours))
    assert (after.target - before.target, pace(ours, rider).walk - pace(plain, rider).walk) == (1, 2)
    assert {"HR-OURS", "HR-B"} <= set(after.cited)


@pytest.mark.parametrize(("amount", "total", "pool"), [(3, 13, 9), (-12, 7, 0)])
def test_initiative_and_the_combat_pool(under, amount, total, pool):
    table = under(rule(house.INITIATIVE, amount), rule(house.COMBAT_POOL, amount, id="hr-b"))
    assert (table.unit("ace").initiative[0], table.unit("ace").pools["combat"]) == (total, pool)
    assert {"HR-OURS", "HR-B"} <= table.log().rules


def test_walk(under):
    table = under(rule(house.WALK, -1))
    refused("HR-OURS", table.move, 14, 10)
    refused("HR-OURS", table.move, 20, 10, run=True)
    assert "HR-OURS" in table.move(19, 10, run=True).rules


def test_ranges(under):
    table = under(rule(house.RANGES, -1))
    assert table.shot().test().target == 4
    assert "HR-OURS" in table.fire(*[3] * 4).rules


@pytest.mark.parametrize(
    ("term", "kind", "fields"),
    [
        (house.MAY_SHOOT, "fire", {"target": "foe"}),
        (house.MAY_STRIKE, "strike", {"target": "foe"}),
        (house.MAY_MOVE, "move", {"path": [[12, 10]]}),
        (house.MAY_RUN, "sprint", {}),
        (house.MAY_AIM, "take_aim", {"target": "foe"}),
        (house.MAY_HOLD, "delay", {}),
    ],
)
def test_a_forbidden_order_is_refused_and_not_offered_while_its_condition_holds(under, term, kind, fields):
    table = under(rule(term, 0, "not marker own", marker="Excused"), red=foe(y=10.9))
    refused("HR-OURS", table.order, kind, **fields)
    assert not table.offers(kind)
    table.referee("place_marker", kind="hr-ours", unit="ace")
    assert table.offers(kind)


def test_called_shots_alone_can_be_forbidden(under):
    table = under(rule(house.MAY_SHOOT, 0, "circumstance called"))
    assert {offer.called for offer in table.offers("fire")} == {False}


@pytest.mark.parametrize(("rules", "waiting"), [((), "red"), ([rule(house.MAY_STRIKE)], "blue")])
def test_nobody_intercepts_who_may_not_strike(under, rules, waiting):
    table = under(*rules, red=foe(11, 10.8))
    table.move(14, 10)
    assert table.waiting_for == [waiting]


EXTREMES = extremes(house.VOCABULARY)


@pytest.mark.parametrize("name", EXTREMES)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_fights_end_under_extreme_rules(library, scenario, name):
    game = library.lay_out(scenario, None, None, EXTREMES[name])
    game = replace(game, setup=replace(game.setup, turns=1))
    *_, last = play(SYSTEM, game, name, [game.setup.sides[len(name) % 2].id])
    assert last.game.result


@pytest.mark.parametrize("name", EXTREMES)
def test_a_real_table_plays_on_under_extreme_rules(library, name):
    library = staged(library, [ace(), person("pal", 12, 10)], [foe()], turns=2)
    assert fight_on_a_real_table(SYSTEM, library.lay_out("test", {}, None, EXTREMES[name]), 1).game.result
