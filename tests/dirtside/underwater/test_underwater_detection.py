"""UW-1 to UW-4, and what the undetected give away."""

import pytest

from app.engine.errors import Refusal
from app.engine.questions import as_json
from app.engine.views import view
from app.resolver import play
from app.rules.dirtside.counts import on_the_table
from app.rules.dirtside.field import field_of
from tests.support.api import fix_seeds
from tests.support.dirtside import FAR, tanks, teams, unit
from tests.support.stargrunt import area
from tests.support.underwater import BAY, DEAF, SUB, at_depth, ears, everywhere, is_seen, marker

BASIC = {"fire_control": "basic"}
LONG_GUN = BASIC | {"weapons": [{"weapon": "mdc", "size": 5}]}


@pytest.mark.parametrize(
    ("control", "water", "inches"),
    [
        ("superior", "turbid", 60),
        ("enhanced", "clear", 40),
        ("basic", "clear", 20),
        (None, "clear", 4),
        (None, "coastal", 4),
        (None, "turbid", 1),
    ],
)
def test_detection_ranges(dive, control, water, inches):
    pair = unit("foe", 0, 0, {"count": 2, "troops": "line", "at": [[5 + inches, 5], [5.1 + inches, 5.3]]})
    table = dive([tanks("alpha", 5, 5, design={"fire_control": control})], [pair], water=water)
    assert (is_seen(table, "foe-1"), is_seen(table, "foe-2")) == (True, False)
    assert "foe-2" not in view(table.game, "blue").units and "Foe 2" not in table.log("blue").text
    assert {"UW-1", "UW-2"} <= table.log().rules


def test_a_mover_detects_along_its_path_through_a_reef_and_what_is_found_stays_found(dive):
    blue = [tanks("alpha", 10, 10, design=BASIC | {"mobility": "grav"})]
    table = dive(blue, [teams("foe", 17, 29.9), FAR], [area("reef", 0, 20, 40, 24)])
    assert not is_seen(table, "foe-1")
    assert "UW-1" in table.move(24, 10).rules
    table.next_turn()
    assert is_seen(table, "foe-1") and not is_seen(table, "alpha-1")


def test_a_hidden_mover_is_shown_only_from_where_it_is_found_and_can_be_shot_on_the_rest(dive):
    table = dive([tanks("alpha", 10, 10, design={"mobility": "grav"})], [tanks("foe", 10, 35, design=LONG_GUN)])
    table.order("move", paths={"alpha-1": [[10, 18], [10, 11]]})
    assert [leg.path for leg in table.question("red").legs] == [((10, 15), (10, 18), (10, 11))]
    assert "10,10" not in str(table.log("red"))
    table.act("red", "opportunity_fire", (8, 1), unit="foe", inches=3)
    assert 'missed Alpha 1 at 17.0"' in table.log().text
    assert (table.at(), table.unit("alpha-1").spent) == ((10, 11), 15)


def test_being_found_in_poor_going_does_not_shorten_a_move(dive):
    table = dive([tanks("alpha", 10, 10)], [tanks("foe", 10, 31.5, design=DEAF | BASIC)], [everywhere("mud-flats")])
    table.order("move", paths={"alpha-1": [[10, 14]]})
    table.hold()
    assert is_seen(table, "alpha-1") and table.at() == (10, 14)


def test_a_move_stops_short_of_an_enemy_found_on_the_way(dive):
    table = dive([tanks("alpha", 10, 10, design=DEAF)], [tanks("foe", 10, 17, design=DEAF)])
    table.order("move", paths={"alpha-1": [[10, 19]]})
    table.hold()
    assert table.at() == (10, 16.5) and "stopped short" in table.log().text


def test_firing_or_coming_ashore_reveals_and_a_quiet_order_does_not(dive):
    table = dive([tanks("alpha", 10, 10), tanks("beta", 40, 28)], [tanks("foe", 10, 20, design=DEAF)], sea=BAY)
    table.fire(8, 1)
    assert is_seen(table, "alpha-1")
    table.next_turn()
    table.order("run_silent", 8, unit="beta")
    assert not is_seen(table, "beta-1") and "Beta" not in table.log("red").text
    table.next_turn()
    table.move(40, 34, unit="beta")
    assert is_seen(table, "beta-1") and not marker(table, "silent", "beta-1") and table.at("beta-1") == (40, 34)


def partly_found(dive):
    """Foe 1 has no gun and is detected. Foe 2 has one, and is not."""
    groups = ({"design": DEAF, "at": [[10, 29]]}, {"design": LONG_GUN | {"fire_control": "superior"}, "at": [[10, 32]]})
    table = dive([tanks("alpha", 10, 10, design=BASIC)], [unit("foe", 10, 30, *groups)])
    assert (is_seen(table, "foe-1"), is_seen(table, "foe-2")) == (True, False)
    return table


def test_the_undetected_part_of_a_unit_fires_by_standing_order(dive):
    table = partly_found(dive)
    table.stand("red", side={"opportunity": {"answer": "when", "percent": 0}})
    assert "took opportunity fire" in table.move(8, 9, 8, 1).text
    assert is_seen(table, "foe-2")


def test_asking_for_a_unit_whose_only_shot_is_undetected_does_not_pause(dive):
    table = partly_found(dive)
    table.stand("red", side={"opportunity": {"answer": "never"}}, units={"opportunity": {"foe": {"answer": "ask"}}})
    table.move(8, 9)
    assert table.waiting_for == ["blue"] and table.at() == (8, 9)


def seen_by_blue(table):
    question, game = table.question("blue"), view(table.game, "blue")
    entries = [(each["text"], each["rules"], each["rolls"], each.get("marks")) for each in table.log("blue")]
    offers = [as_json(offer) for offer in question.offers(game)] if question else None
    public_dice = {stream: n for stream, n in table.match.ledger.seeds[-1].drawn.items() if stream != "red"}
    return game.units, game.markers, game.progress, game.flow, entries, offers, public_dice


def attempt(act):
    try:
        act()
    except Refusal as refusal:
        return refusal.detail, refusal.rule
    return None


@pytest.mark.parametrize("asks", [False, True])
def test_twin_battles_that_differ_in_what_is_undetected_look_the_same(dive, asks, monkeypatch):
    """In one, the undetected have a shot at the mover and go silent. In the other they are far off and unarmed."""
    seen = []
    for x, y, depth, design in (
        (10, 32, "bottom", SUB | LONG_GUN),
        (60, 40, "swimming", SUB | DEAF | {"plant": "cfe"}),
    ):
        fix_seeds(monkeypatch)
        straggler = {"design": design, "at": [[x + 3, y]], "traits": [depth]}
        red = [
            at_depth("lurker", x, y, depth, design),
            unit("foe", 0, 0, {"design": BASIC | {"weapons": []}, "at": [[14, 22]]}, straggler),
        ]
        table = dive(
            [tanks("alpha", 10, 10, design=BASIC)], red, neutrals=[{"design": "large-predator", "at": [40, 30]}]
        )
        if not asks:
            table.stand(
                "red", side={"opportunity": {"answer": "never"}}, units={"opportunity": {"lurker": {"answer": "ask"}}}
            )
        steps = [seen_by_blue(table), attempt(lambda: table.fire(target="lurker"))]  # noqa: B023
        steps.append(attempt(lambda: table.order("sweep", target="lurker")))  # noqa: B023
        table.move(9, 9)
        steps += [seen_by_blue(table), table.waiting_for]
        steps.append(play.can_take_back(table.match, table.visit("blue").seat))
        table.hold()
        table.fire(8, 1)
        table.end()
        table.order("run_silent", 8 if x == 10 else 1, unit="lurker")
        steps.append(seen_by_blue(table))
        table.next_turn()
        table.act("blue", "finish_turn")
        # The undetected part of a detected unit moves.
        table.order("move", unit="foe", paths={"foe-2": [[x + 2, y - 1]]})
        seen.append([*steps, seen_by_blue(table)])
    for one, other in zip(*seen, strict=True):
        assert one == other


@pytest.mark.parametrize(
    ("design", "kind", "needs"),
    [
        (SUB, "deep-water", 4),
        (SUB | {"amphibious": True}, "shallows", 5),
        ({"mobility": "combat-walker", "amphibious": True}, "deep-water", 4),
        ({"mobility": "combat-walker", "amphibious": True}, "shallows", 5),
        ({"mobility": "grav"}, "deep-water", 5),
    ],
)
def test_the_threat_to_go_silent(dive, design, kind, needs):
    table = dive([tanks("alpha", 10, 10, design=design)], features=[everywhere(kind)])
    assert table.preview("run_silent").chances == (("Goes silent", (9 - needs) / 8),)
    table.order("run_silent", needs - 1)
    assert not marker(table, "silent") and not table.field.acting()
    table.next_turn()
    assert "UW-3" in table.order("run_silent", needs).rules and marker(table, "silent")


def test_who_cannot_go_silent(dive):
    wheels, walker = {"mobility": "high-wheeled", "amphibious": True}, {"mobility": "combat-walker"}
    blue = [tanks("alpha", 10, 10, design=SUB), tanks("car", 20, 5, design=wheels), tanks("mech", 30, 5, design=walker)]
    table = dive(blue, [tanks("foe", 10, 25, design=DEAF)])
    assert not table.offers("run_silent", "car") and not table.offers("run_silent", "mech")
    table.move(15.9, 10)
    assert table.offers("run_silent")
    table.next_turn()
    table.move(9.9, 10)
    with pytest.raises(Refusal, match="half its BMF"):
        table.order("run_silent")
    table.next_turn()
    table.fire(8, 1)
    with pytest.raises(Refusal, match="used a weapon"):
        table.order("run_silent")


def silent_foe(dive, blue=None, y=20, **fields):
    table = dive([blue or tanks("alpha", 10, 10), ears("ears", 1, 1)], [tanks("foe", 10, y)], **fields)
    table.act("blue", "finish_turn")
    table.order("run_silent", 8, unit="foe")
    table.choose(table.waiting_for[0], "blue")
    return table


def test_a_silent_target_rolls_a_d6_on_top_of_cover_until_it_fires(dive):
    table = silent_foe(dive, features=[area("reef", 5, 19.5, 15, 25)])
    entries = table.fire(1, 1, 6, 6)
    assert [roll["sides"] for roll in entries.rolls] == [8, 6, 6, 8]
    assert "missed" in entries.text and {"UW-4", "UW-9"} <= entries.rules
    table.end()
    assert "broke silence" in table.fire(8, 1, unit="foe", target="alpha").text
    assert not marker(table, "silent", "foe-1")


@pytest.mark.parametrize(("dice", "found"), [((4, 2, 5), True), ((5, 2, 5), False), ((2, 5, 5), False)])
def test_a_sweep_must_beat_the_signature_die_and_a_d6(dive, dice, found):
    table = silent_foe(dive)
    # Of 8 x 8 x 6 throws, those where the D8 is above both others: the sum of (n - 1) x min(n - 1, 6).
    assert table.preview("sweep", target="foe").chances[0][1] == pytest.approx(133 / 384)
    entries = table.order("sweep", *dice, target="foe")
    assert [roll["sides"] for roll in entries.rolls] == [8, 6, 8] and "UW-4" in entries.rules
    assert (not marker(table, "silent", "foe-1")) == found and table.unit("alpha-1").acted


def test_a_sweep_without_fire_control_has_a_d4_and_four_inches(dive):
    with pytest.raises(Refusal, match='detects at 4"'):
        silent_foe(dive, teams("alpha", 10, 10), y=14.1).order("sweep", target="foe")
    assert silent_foe(dive, teams("alpha", 10, 10), y=14).order("sweep", 1, 1, 2, target="foe").rolls[2]["sides"] == 4


def test_the_silent_die_counts_against_a_missile_and_opportunity_fire_breaks_silence(dive):
    table = silent_foe(dive, tanks("alpha", 10, 10, design={"weapons": [{"weapon": "gms-l"}]}))
    assert [roll["sides"] for roll in table.fire(1, 6, 6).rolls] == [4, 6, 6]
    table.move(12, 10)
    table.act("red", "opportunity_fire", (8, 1), unit="foe")
    assert not marker(table, "silent", "foe-1")


def test_a_unit_whose_detected_elements_are_dead_still_counts(dive):
    table = partly_found(dive)
    table.referee("edit_unit", unit="foe-1", values={"in_play": "no"})
    assert on_the_table(field_of(view(table.game, "blue")), "red") == 1


def test_a_sweep_ends_the_sweepers_own_silence(dive):
    table = silent_foe(dive)
    table.order("run_silent", 8)
    table.next_turn()
    table.order("sweep", 8, 1, 1, target="foe")
    assert not marker(table, "silent") and marker(table, "silent", "foe-1")
