"""Each term of the vocabulary, on and off. Units are regular (d8) with leadership 2 unless a test says otherwise."""

import pytest

from app.engine.errors import Refusal
from app.engine.page.counters import Badge
from app.engine.state import Effect, HouseRule, Proviso
from app.engine.views import view
from app.lab.simulation import play
from app.rules.stargrunt import SYSTEM, house
from app.rules.stargrunt.state import Confidence
from tests.support.armour import vehicle
from tests.support.mech_cavalry import ON, riders
from tests.support.staging import FAR, PINNED, alpha, armed, foe, loner, sizes
from tests.support.stargrunt import area, squad
from tests.support.twins import fight_on_a_real_table

CITED = "HR-TEST"
BUSHES, HILL = area("bushes", 2, 15, 18, 24), area("hill", 2, 4, 18, 13, level=1)
GUNS = [{"id": "guns", "name": "Guns", "side": "blue", "tubes": 1}]
SNIPER = {"traits": ["sniper"], "figures": armed((1, "sniper-rifle"))}
REAL = {"by_hand": ("measures",), "begin": False, "dice": (12, 1)}
# The range die and the firer's two. A hit then takes a figure, impact and armour.
MISS, ONE_HIT, KEEPS_NERVE = (4, 1, 1), (1, 2, 2), 8
on_and_off = pytest.mark.parametrize("on", [True, False])


def rule(term, amount=0, *when, **fields):
    """A condition is such as "trait green", "other terrain bushes" or "not marker own"."""
    provisos = (
        Proviso(of="other" if "other" in words else "unit", kind=words[-2], value=words[-1], negated="not" in words)
        for words in map(str.split, when)
    )
    effect = Effect(kind=term.kind, term=term.id, amount=amount)
    return HouseRule(**{"id": "hr-test", "name": "Test", "when": tuple(provisos), "effect": effect} | fields)


@pytest.fixture
def under(stage):
    def start(house_rule, blue, red=(FAR,), on=True, **fields):
        table = stage(blue, red, house_rules=[house_rule], **fields)
        if not on:
            table.referee("toggle_module", module=house_rule.id, on=False)
        return table

    return start


def listed(preview):
    return CITED in [*(rule for _, rule in preview.notes), *(rule for check in preview.checks for rule in check.rules)]


def refusal(table, kind, **fields):
    with pytest.raises(Refusal) as refused:
        table.checked(kind, **fields)
    return refused.value.rule


@pytest.mark.parametrize(
    ("term", "amount", "on", "dice"),
    [
        (house.FIRE_DIE, 1, False, [4, 8, 8, 4, 10, 6]),
        (house.FIRE_DIE, 1, True, [4, 10, 8, 4, 10, 6]),
        (house.FIRE_DIE, -12, True, [4, 4, 8, 4, 10, 6]),
        (house.IMPACT, 1, True, [4, 8, 8, 4, 12, 6]),
        (house.ARMOUR, 2, True, [4, 8, 8, 4, 10, 10]),
    ],
)
def test_the_dice_of_a_volley(under, term, amount, on, dice):
    table = under(rule(term, amount), [alpha()], [foe()], on)
    assert listed(table.preview("fire", target="foe")) == on
    entries = table.fire(*ONE_HIT, 1, 1, 1, KEEPS_NERVE)
    assert (sizes(entries)[:6], CITED in entries.rules) == (dice, on)


def test_the_odds_are_those_of_troops_who_really_have_such_dice(under, stage):
    def odds(table):
        return table.preview("fire", target="foe").chances

    plain = odds(stage([alpha()], [foe(y=16)]))
    veterans, armoured = (
        odds(stage([alpha(quality="veteran")], [foe(y=16)])),
        odds(stage([alpha()], [foe(y=16, armour=10)])),
    )
    assert odds(under(rule(house.FIRE_DIE, 1), [alpha()], [foe(y=16)])) == veterans != plain
    assert odds(under(rule(house.ARMOUR, 2), [alpha()], [foe(y=16)])) == armoured != plain


@pytest.mark.parametrize(
    ("term", "amount", "die"), [(house.RANGE_DIE, 2, 8), (house.BAND, -4, 6), (house.BAND, -12, 10)]
)
def test_the_range_die_at_eight_inches(under, term, amount, die):
    table = under(rule(term, amount), [alpha()], [foe()])
    assert listed(table.preview("fire", target="foe"))
    entries = table.fire(*MISS)
    assert (sizes(entries)[0], CITED in entries.rules) == (die, True)


@pytest.mark.parametrize(("term", "amount"), [(house.RANGE_DIE, 12), (house.BAND, -6)])
def test_a_shot_that_a_rule_puts_out_of_range_is_refused_in_its_name(under, term, amount):
    table = under(rule(term, amount), [alpha()], [foe(y=22)])
    assert (refusal(table, "fire", target="foe"), table.offers("fire")) == (CITED, [])


@pytest.mark.parametrize(
    ("when", "limits", "applies"),
    [
        (["trait regular", "trait troops-infantry", "marker confident", "other marker in-position"], {}, True),
        (["terrain hill", "circumstance higher", "other terrain bushes", "circumstance target-in-cover"], {}, True),
        (["not trait vehicle", "not circumstance moved"], {"at_least": 8, "at_most": 8}, True),
        (["other trait power-armour"], {}, False),
        (["terrain open"], {}, False),
        (["circumstance out-of-turn"], {}, False),
        ([], {"at_most": 7.9}, False),
    ],
)
def test_conditions(under, when, limits, applies):
    dug_in = foe(state={"in_position": True})
    table = under(rule(house.FIRE_DIE, 1, *when, **limits), [alpha()], [dug_in], features=[HILL, BUSHES])
    assert sizes(table.fire(*MISS)) == [8, 10 if applies else 8, 8]


def test_a_rules_marker_is_on_the_counter_and_counts_from_when_it_is_placed(under):
    table = under(rule(house.NO_FIRE, 0, "marker own", marker="Out of ammunition"), [alpha()], [foe()])
    assert table.offers("fire")
    table.referee("place_marker", kind="hr-test", unit="alpha")
    assert (refusal(table, "fire", target="foe"), table.offers("fire")) == (CITED, [])
    counter = SYSTEM.draw_scene(view(table.game, "red"), None, {}, ()).counters["alpha"]
    assert counter.badges == [Badge("plain", "Out of ammu…", "Out of ammunition")]


def test_reaction_fire_is_shifted_or_not_offered(under):
    def run_past(term):
        table = under(rule(term, -1 * (term.kind == "shift"), "circumstance out-of-turn"), [alpha()], [foe(), FAR])
        table.move(11, 10)
        table.move(12, 10)
        return table

    assert sizes(run_past(house.FIRE_DIE).fire(*MISS, unit="foe", target="alpha")) == [6, 6, 8]
    assert run_past(house.NO_FIRE).centre() == (12, 10)


@pytest.mark.parametrize(
    ("term", "amount", "dice"),
    [(house.FIRE_DIE, 1, [4, 10, 6, 10]), (house.IMPACT, -1, [4, 8, 6, 8]), (house.RANGE_DIE, 1, [6, 8, 6, 10])],
)
def test_a_gun_at_a_vehicle(under, term, amount, dice):
    table = under(rule(term, amount), [vehicle("alpha", 10, 10)], [vehicle("foe", 10, 30)])
    assert listed(table.preview("fire_heavy", target="foe"))
    entries = table.order("fire_heavy", 4, 7, 2, 1, 12, 3, KEEPS_NERVE, target="foe")
    assert (sizes(entries)[:4], CITED in entries.rules) == (dice, True)


@on_and_off
def test_vehicle_armour(under, on):
    """An impact of 10 against a 5 on the armour die: held by class 2, but not by class 1."""
    table = under(
        rule(house.VEHICLE_ARMOUR, -1, "trait tracked"), [vehicle("alpha", 10, 10)], [vehicle("foe", 10, 30), FAR], on
    )
    assert listed(table.preview("fire_heavy", target="foe")) == on
    entries = table.order("fire_heavy", 4, 7, 2, 10, 5, *((4, 4) if on else (3, KEEPS_NERVE)), target="foe")
    assert ("was disabled" in entries.text, CITED in entries.rules) == (on, on)


def test_a_missile_meets_the_range_shift_on_the_ecm_die(under):
    table = under(rule(house.RANGE_DIE, 2), [alpha(figures=armed((1, "gms-p")))], [vehicle("foe", 10, 30)])
    entries = table.order("fire_at_vehicle", *MISS, target="foe")
    assert (sizes(entries)[0], CITED in entries.rules) == (10, True)


@pytest.mark.parametrize(
    ("term", "target", "dice", "shown"),
    [
        (house.ARMOUR, foe(30, 30, size=1), (1, 8, KEEPS_NERVE), "Nobody in Foe was hurt"),
        # A 3 against a 2: held by class 2, though not by the roof's own class 1.
        (house.VEHICLE_ARMOUR, vehicle("foe", 30, 30), (3, 2, 3, KEEPS_NERVE), "suppression 1"),
    ],
)
def test_armour_under_shelling(under, term, target, dice, shown):
    table = under(rule(term, 1), [alpha()], [target, FAR], batteries=GUNS)
    table.order("request_fire", 6, battery="guns", at=[30, 30])
    table.act("blue", "end_activation")
    table.order("reorganise", unit="far")
    table.act("red", "end_activation")
    entries = table.act("blue", "fire_mission", (8, *dice), battery="guns")
    assert shown in entries.text
    assert CITED in entries.rules


@on_and_off
def test_charging_downhill(under, on):
    downhill = rule(house.MELEE, 1, "circumstance charging", "circumstance higher", "terrain hill")
    table = under(downhill, [alpha(size=1)], [foe(size=1), FAR], on, features=[HILL])
    preview = table.preview("assault", target="foe")
    # A d10 beats a d8 55 times in 100 and loses 35; two d8s each win 44.
    stakes = "0.6 of theirs and 0.3 of yours" if on else "0.4 of theirs and 0.4 of yours"
    assert (listed(preview), stakes in str(preview.notes)) == (on, True)
    table.order("assault", 8, 8, target="foe")
    entries = table.choose("red", "stand", [6, 3, 3, KEEPS_NERVE, KEEPS_NERVE])
    assert (sizes(entries)[1:3], CITED in entries.rules) == ([10 if on else 8, 8], on)


def test_a_charge_rolls_the_shifted_combat_die_and_tests_are_modified(stage):
    rules = [rule(house.COMBAT_MOVE, 1), rule(house.REACTION, -2, id="hr-a"), rule(house.CONFIDENCE, 1, id="hr-b")]
    table = stage([alpha()], [foe()], house_rules=[*rules, rule(house.NO_FIRE, id="hr-c")])
    charges, _, _, driven_out = (chance for _, chance in table.preview("assault", target="foe").chances)
    assert (charges, driven_out) == (4 / 8, 2 / 8)
    assert {"HR-A", "HR-B"} <= table.order("assault", 5, 3, target="foe").rules
    entries = table.choose("red", "stand", [1, 1])
    assert (sizes(entries), CITED in entries.rules, "had no shot" in entries.text) == ([8, 8], True, True)


@on_and_off
def test_a_confidence_test_under_fire(under, on):
    """A 3 does not beat leadership 2 and threat 1."""
    table = under(rule(house.CONFIDENCE, 1, "marker suppressed"), [alpha()], [foe()], on)
    entries = table.fire(3, 4, 1, 3)
    assert (table.unit("foe").confidence == Confidence.CONFIDENT, CITED in entries.rules) == (on, on)


SUBORDINATE = squad("bravo", 14, 10, commander="alpha", state={"confidence": Confidence.SHAKEN})


@on_and_off
@pytest.mark.parametrize(
    ("term", "blue", "kind", "fields", "fails_on", "success"),
    [
        (house.REACTION, [alpha()], "go_in_position", {}, 4, "went in position"),
        (house.RECOVERY, [alpha(state=PINNED)], "remove_suppression", {}, 2, "shook off"),
        (house.RALLY, [alpha(level="platoon"), SUBORDINATE], "rally", {"to": "bravo"}, 4, "rallied to"),
        (
            house.COMMUNICATION,
            [alpha(x=30, level="platoon"), SUBORDINATE],
            "transfer",
            {"to": "bravo"},
            2,
            "two actions",
        ),
        (house.SUPPORT, [alpha(level="platoon")], "request_fire", {"battery": "guns", "at": [30, 30]}, 4, "passed"),
    ],
)
def test_one_more_on_a_test(under, on, term, blue, kind, fields, fails_on, success):
    table = under(rule(term, 1), blue, on=on, batteries=GUNS)
    preview = table.preview(kind, **fields)
    assert (preview.chances[0][1], listed(preview)) == ((8 - fails_on + on) / 8, on)
    entries = table.order(kind, fails_on, **fields)
    assert (success in f"{entries.text} {entries.rolls[0]['outcome']}", CITED in entries.rules) == (on, on)


@on_and_off
def test_spotting(under, on):
    table = under(
        rule(house.SPOTTING, 1, "other terrain bushes"), [alpha()], [foe(hidden=True), FAR], on, features=[BUSHES]
    )
    assert listed(table.preview("observe", target="marker-a")) == on
    entries = table.order("observe", *MISS, target="marker-a")
    assert (sizes(entries), CITED in entries.rules) == ([6, 10 if on else 8, 6], on)


def test_a_normal_move_and_a_combat_move_change_apart(stage):
    table = stage([alpha()], house_rules=[rule(house.MOVE, 3), rule(house.COMBAT_MOVE, -1, id="hr-dash")])
    assert refusal(table, "move", path=[[19.5, 10]]) == "SG-MOVE-2"
    assert table.preview("move", path=[[18, 10]], combat=True).chances == (("Gets there", 1 / 4),)
    assert listed(table.preview("move", path=[[19, 10]]))
    assert {CITED, "HR-DASH"} & table.move(19, 10).rules == {CITED}
    table.next_turn()
    entries = table.move(27, 10, 2, combat=True)
    assert (sizes(entries), table.centre(), {CITED, "HR-DASH"} & entries.rules) == ([4], (23, 10), {"HR-DASH"})


def test_a_rule_for_mounted_cavalry(under):
    table = under(rule(house.MOVE, 4, "trait cavalry", "marker mounted"), [riders("alpha", 10, 10)], modules=ON)
    assert CITED in table.move(26, 10).rules


@pytest.mark.parametrize(
    ("term", "kind", "fields"),
    [
        (house.NO_FIRE, "fire", {"target": "foe"}),
        (house.NO_MOVE, "move", {"path": [[10, 8]]}),
        (house.NO_COMBAT_MOVE, "move", {"path": [[10, 8]], "combat": True}),
        (house.NO_ASSAULT, "assault", {"target": "foe"}),
        (house.NO_POSITION, "go_in_position", {}),
        (house.NO_TRANSFER, "transfer", {"to": "bravo"}),
        (house.NO_RALLY, "rally", {"to": "bravo"}),
        (house.NO_SUPPORT, "request_fire", {"battery": "guns", "at": [10, 18]}),
        (house.NO_DETACHMENT, "detach", {"figures": [1]}),
    ],
)
def test_a_forbidden_order_is_refused_and_not_offered(under, term, kind, fields):
    def offered():
        return [each for each in table.offers(kind) if term is not house.NO_COMBAT_MOVE or each.combat]

    table = under(rule(term, 0, "trait command"), [alpha(level="platoon"), SUBORDINATE], [foe()], batteries=GUNS)
    assert (refusal(table, kind, **fields), offered()) == (CITED, [])
    table.referee("toggle_module", module="hr-test", on=False)
    assert table.checked(kind, **fields)
    assert offered()


def test_a_compelled_move_is_made_however_slow_and_whatever_is_forbidden(stage):
    rules = [rule(house.MOVE, -12), rule(house.NO_MOVE, id="hr-still")]
    table = stage([alpha(state={"confidence": Confidence.ROUTED}), squad("bravo", 40, 4)], house_rules=rules)
    assert CITED in table.order("withdraw").rules
    assert table.centre() == (10, 8)


def test_an_attached_figure_does_not_escape_a_ban_by_sharing_an_action(stage):
    rules = [rule(house.NO_MOVE, 0, "trait sniper"), rule(house.NO_FIRE, 0, "trait sniper", id="hr-quiet")]
    table = stage([alpha(), loner("aide", 11, 11, **SNIPER)], [foe()], house_rules=rules)
    assert refusal(table, "move", path=[[10, 8]], escorts=["aide"]) == CITED
    assert {key.split(":")[0] for offer in table.offers("fire") for key in offer.weapons} == {"1", "2", "3", "4"}


def test_a_face_down_marker_shows_a_rule_nothing_of_what_it_hides(under):
    for condition, applies in (("other trait regular", False), ("other trait face-down", True)):
        table = under(rule(house.FIRE_DIE, 1, condition), [alpha()], [foe(hidden=True), FAR], features=[BUSHES])
        assert listed(table.preview("fire", target="marker-a")) == applies


def test_what_a_rule_finds_of_a_hidden_sniper_is_his_sides_secret(stage):
    rules = [rule(house.FIRE_DIE, 1, "terrain bushes"), rule(house.IMPACT, 1, "terrain bushes", id="hr-impact")]
    sniper = loner("foe", 10, 18, hidden=True, **SNIPER)
    table = stage([alpha(), squad("bravo", 40, 4)], [sniper], features=[BUSHES], begin=False, house_rules=rules)
    for side in ("blue", "red"):
        table.act(side, "deploy")
    table.choose("red", "red")
    entries = table.order("snipe", 1, 5, 5, 1, 1, KEEPS_NERVE, unit="foe", target="alpha")
    assert (sizes(entries)[:4], CITED in entries.rules) == ([4, 10, 10, 10], True)
    assert not {CITED, "HR-IMPACT"} & table.log("blue").rules


@pytest.mark.parametrize(("distance", "cover", "fires"), [(6, 0, False), (6, 1, True), (8, 0, True)])
def test_on_a_real_table_fire_is_judged_by_what_is_declared(under, distance, cover, fires):
    table = under(rule(house.NO_FIRE, 0, "not circumstance target-in-cover", at_most=6), [alpha()], [foe()], **REAL)
    table.choose(table.waiting_for[0], "blue")
    table.fire()
    assert dict(table.question("blue").asks[0].answers)[6] == 'Up to 6"'
    entries = table.act("blue", "measured", MISS * fires, values={"distance": distance, "cover": cover})
    assert (CITED in entries.rules, table.actions_left) == ((False, 1) if fires else (True, 2))


def test_on_a_real_table_a_rule_about_ground_does_not_apply(under):
    table = under(rule(house.NO_MOVE, 0, "not terrain road"), [alpha()], [foe()], **REAL)
    table.choose(table.waiting_for[0], "blue")
    assert table.offers("move")


def extreme(amount):
    """With no amount, everything is forbidden."""
    terms = (term for term in house.VOCABULARY.terms if (term.kind == "forbid") == (not amount))
    return [rule(term, amount, id=f"hr-{term.id}") for term in terms]


@pytest.mark.parametrize(
    ("scenario", "amount", "at_random"),
    [
        ("farm-patrol", 12, 1),
        ("farm-patrol", -12, 1),
        ("farm-patrol", 0, 2),
        ("depot-raid", -12, 0),
        ("depot-raid", 0, 0),
    ],
)
def test_a_battle_ends_under_extreme_rules(library, scenario, amount, at_random):
    laid_out = library.lay_out(scenario, house_rules=extreme(amount))
    *_, last = play(SYSTEM, laid_out, "extreme", [side.id for side in laid_out.setup.sides][:at_random])
    assert last.game.result


@pytest.mark.parametrize("amount", [12, -12, 0])
def test_a_battle_on_a_real_table_ends_under_extreme_rules(library, amount):
    laid_out = library.lay_out("farm-patrol", house_rules=extreme(amount))
    assert fight_on_a_real_table(SYSTEM, laid_out, seed=1).game.result
