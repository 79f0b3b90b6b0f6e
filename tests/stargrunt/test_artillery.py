"""SG-ART. A mission rolls accuracy, then direction and distance for a miss and for each further round."""

import pytest

from app.engine.ladder import open_shift
from app.engine.questions import as_json
from app.engine.views import view
from app.rules.stargrunt import SYSTEM
from app.rules.stargrunt.artillery.orders import FireMission, RequestFire
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.state import Confidence
from tests.support.api import fix_seeds
from tests.support.armour import conditions, refused, sizes, vehicle
from tests.support.stargrunt import area, line, squad

ON_TARGET, KEEPS_NERVE, UNHURT = 8, 8, (1, 1)
FAR_OFF = squad("reserve", 68, 44)


@pytest.fixture
def shoot(battle):
    """Blue's caller, with a one-tube company battery of small guns, against the red units given and a reserve."""

    def start(*red, caller=None, friends=(), features=(), red_force=None, **battery):
        guns = {"id": "guns", "name": "Guns", "side": "blue", "tubes": 1} | battery
        blue = [squad("caller", 30, 4, **(caller or {})), *friends]
        return battle(blue, [*red, FAR_OFF], features, batteries=[guns], red_force=red_force)

    return start


def call(table, at=(30, 30), score=6, **fields):
    return table.act("blue", "request_fire", (score,), unit="caller", battery="guns", at=list(at), **fields)


def wait(table):
    table.act("blue", "end_activation")
    table.act("red", "finish_turn")


def fire(table, *dice):
    return table.act("blue", "fire_mission", dice, battery="guns")


def shell(table, *dice, **request):
    """Call and fire. Red stays in the turn, so that it does not end."""
    call(table, **request)
    table.act("blue", "end_activation")
    table.act("red", "reorganise", (8,) * table.unit("reserve").in_position, unit="reserve")
    table.act("red", "end_activation")
    return fire(table, *dice)


def landed(log):
    entry = next(entry for entry in log if "came down" in entry["text"])
    return [mark["places"][0] for mark in entry["marks"]]


@pytest.fixture
def idle():
    """A red unit that is out of the way and never activates."""
    return squad("idle", 5, 44)


@pytest.mark.parametrize(("chits", "die"), [(0, 6), (2, 10)])
def test_art_1_worked_example_14_and_chits_are_lost_either_way(shoot, chits, die):
    table = shoot()
    log = call(table, score=4, chits=chits)
    assert sizes(log) == [die]
    assert "SG-ART-1" in log.rules
    assert (table.game.progress.support.missions, table.game.markers) == ((), {})
    assert table.game.progress.support.chits_left("blue") == 3 - chits
    assert (
        refused(table, "blue", "request_fire", unit="caller", battery="guns", at=[30, 30], chits=4 - chits)
        == "SG-ART-6"
    )


@pytest.mark.parametrize(
    ("caller", "battery", "die", "needs"),
    [
        ({"level": "platoon"}, {}, 8, 5),
        ({"level": "platoon"}, {"level": "battalion"}, 6, 5),
        ({"traits": ["observer-guns"]}, {"level": "regiment"}, 8, 3),
        ({"level": "platoon", "leadership": 1}, {"orbital": True}, 8, 8),
        ({"traits": ["observer-guns"]}, {"orbital": True}, 8, 6),
    ],
)
def test_art_1_the_die_and_score_of_a_request(shoot, caller, battery, die, needs):
    table = shoot(caller=caller, **battery)
    assert "turned down" in call(table, score=needs - 1).text
    log = call(table, score=needs)
    assert sizes(log) == [die]
    assert "is due" in log.text


def test_art_1_the_caller_must_see_every_point_and_own_the_battery(shoot):
    table = shoot(features=[area("building", 28, 14, 32, 18)])
    order = {"unit": "caller", "battery": "guns", "at": [50, 30]}
    for fault in ({"at": [30, 30]}, {"dummies": [[30, 30]]}, {"at": [90, 30]}, {"battery": "navy"}):
        assert refused(table, "blue", "request_fire", **order | fault) == "SG-ART-1"


@pytest.mark.parametrize(("level", "due"), [("company", 1), ("battalion", 2), ("regiment", 3)])
def test_art_2_when_fire_is_due(shoot, level, due):
    table = shoot(caller={"traits": ["observer-guns"]}, level=level, friends=[squad("rest", 60, 4)])
    call(table)
    wait(table)
    for _ in range(due - 1):
        assert refused(table, "blue", "fire_mission", battery="guns") == "SG-ART-2"
        table.act("blue", "finish_turn")
        table.choose("red", "red")
        table.act("red", "finish_turn")
    assert refused(table, "blue", "finish_turn") == "SG-ART-2"
    assert "SG-ART-2" in fire(table, ON_TARGET).rules
    assert (table.game.progress.turn, table.game.progress.support.missions, table.game.markers) == (due, (), {})


def test_art_6_one_mission_at_a_time_which_counts_as_a_unit_for_passing(shoot):
    table = shoot(friends=[squad("rest", 60, 4)])
    call(table)
    assert refused(table, "blue", "request_fire", unit="caller", battery="guns", at=[20, 30]) == "SG-ART-6"
    table.act("blue", "end_activation")
    assert "passed" in table.act("red", "pass").text


def test_art_3_worked_example_15(shoot, idle):
    log = shell(shoot(idle, tubes=3), 5, 9, 4, 6, 2)
    assert landed(log) == ["30,30", "26,30", "30,28"]
    assert sizes(log) == [8, 12, 6, 12, 6]
    assert "SG-ART-3" in log.rules


def test_art_3_a_miss_goes_d8_times_the_failed_score(shoot, idle):
    log = shell(shoot(idle), 4, 3, 2)
    assert (landed(log), sizes(log)) == (["38,30"], [8, 12, 8])


def test_art_3_a_specialist_needs_only_beat_his_leadership_while_he_sees(shoot, idle):
    observer, building = {"traits": ["observer-guns"]}, [area("building", 33, 7, 39, 9)]
    assert landed(shell(shoot(idle, caller=observer), 3)) == ["30,30"]
    table = shoot(idle, caller=observer, features=building)
    call(table)
    table.act("blue", "move", unit="caller", path=[[36, 4]])
    table.act("red", "reorganise", unit="reserve")
    table.act("red", "end_activation")
    assert landed(fire(table, 3, 12, 1)) == ["30,33"]


def test_art_6_a_lost_caller_is_no_specialist(shoot):
    lone = {"traits": ["observer-guns"], "size": 1, "quality": "veteran"}
    table = shoot(squad("foe", 30, 11), caller=lone, friends=[squad("rest", 60, 4), squad("more", 50, 4)])
    call(table)
    table.act("blue", "end_activation")
    table.act("red", "fire", (1, 3, 3, 9, 1), unit="foe", target="caller")
    table.act("red", "end_activation")
    log = fire(table, 4, 12, 1)
    assert (sizes(log)[0], landed(log)) == (10, ["30,34"])


@pytest.mark.parametrize(("burst", "radius"), [("small", 3), ("medium", 4), ("large", 6), ("very-large", 10)])
def test_art_4_a_burst_reaches_any_base_within_its_radius(shoot, burst, radius):
    table = shoot(squad("inside", 30.4 + radius, 30, size=1), squad("outside", 29.4 - radius, 30, size=1), burst=burst)
    assert {"SG-ART-4", "SG-ART-5"} <= shell(table, ON_TARGET, *UNHURT, KEEPS_NERVE).rules
    assert [len(table.unit(key).suppression) for key in ("inside", "outside")] == [1, 0]


@pytest.mark.parametrize(
    ("warhead", "on_infantry", "on_vehicles", "result"),
    [("general-purpose", 8, 8, "held"), ("anti-personnel", 12, 8, "held"), ("anti-armour", 6, 12, "disabled")],
)
def test_art_4_art_5_warheads_and_a_minor_hit_on_top_armour(shoot, warhead, on_infantry, on_vehicles, result):
    table = shoot(vehicle("apc", 29, 30), squad("foe", 32, 30, size=1))
    then = (3, KEEPS_NERVE) if result == "held" else (2, 2)
    log = shell(table, ON_TARGET, 4, 4, *then, *UNHURT, KEEPS_NERVE, warhead=warhead)
    assert (sizes(log)[1], sizes(log)[5]) == (on_vehicles, on_infantry)
    assert result in log.text
    assert len(table.unit("apc").suppression) == 1


def test_hvy_10_a_large_burst_is_class_3(shoot):
    table = shoot(vehicle("apc", 30, 30), burst="large")
    shell(table, ON_TARGET, 5, 4, 3, 1, 4, KEEPS_NERVE)
    assert conditions(table.unit("apc")) == ["dead", "fit"]


def test_art_5_worked_example_2_cover_and_position_shift_armour_openly(shoot):
    assert open_shift(8, 3, 10) == (12, 8)
    # No warhead is a d10, so the same three shifts are shown on a d12.
    trench, dug_in = [line("trench", (25, 30), (35, 30), width=2)], {"in_position": True}
    table = shoot(squad("foe", 30, 30, size=1, armour=8), features=trench, red_force=dug_in)
    assert sizes(shell(table, ON_TARGET, *UNHURT, KEEPS_NERVE, warhead="anti-personnel"))[1:3] == [10, 12]


@pytest.mark.parametrize(("x", "armour"), [(28, 10), (32, 6)])
def test_art_5_cover_is_judged_from_the_point_of_impact(shoot, x, armour):
    table = shoot(squad("foe", 30, 30, size=1), features=[line("wall", (29.3, 25), (29.3, 35))])
    assert sizes(shell(table, ON_TARGET, *UNHURT, KEEPS_NERVE, at=(x, 30)))[2] == armour


def test_art_5_a_building_in_between_shields_completely(shoot):
    table = shoot(squad("foe", 33, 30, size=1), features=[area("building", 31, 28, 32, 32)])
    shell(table, ON_TARGET)
    assert table.unit("foe").suppression == ()


def test_art_5_art_6_two_wounds_kill_but_a_mission_gives_one_marker_and_one_test(shoot):
    table = shoot(squad("foe", 30, 30, size=2), tubes=2)
    # Casualties are TL 1, and artillery adds 1, so a 4 fails.
    log = shell(table, ON_TARGET, 12, 1, *(4, 3, *UNHURT) * 2, 4)
    foe = table.unit("foe")
    assert (conditions(foe), len(foe.suppression), foe.confidence) == (["dead", "fit"], 1, Confidence.STEADY)
    assert "SG-ART-6" in log.rules


def test_art_6_friends_are_hit_and_the_preview_warns_of_it(shoot, idle):
    table = shoot(idle, friends=[squad("friend", 31, 30, size=1)])
    preview = RequestFire("caller", "guns", (30, 30)).preview(field_of(table.game))
    assert dict(preview.chances) == pytest.approx({"Request granted": 2 / 6, "Then lands on target": 4 / 8})
    assert preview.circles == (((30, 30), 3),)
    assert any("Friend" in text for text, _ in preview.notes)
    shell(table, ON_TARGET, *UNHURT, KEEPS_NERVE)
    assert len(table.unit("friend").suppression) == 1


def test_hid_5_a_burst_reveals_the_markers_that_it_covers(shoot):
    hidden = [squad("foe", 29, 30, size=1, hidden=True), squad("decoy", 32, 30, size=1, role="dummy")]
    table = shoot(*hidden, squad("safe", 40, 30, hidden=True), features=[area("bushes", 25, 27, 45, 33)])
    assert "SG-HID-5" in shell(table, ON_TARGET, *UNHURT, KEEPS_NERVE).rules
    assert [table.unit(key).seen_by for key in ("foe", "safe")] == ["public", "red"]
    assert (len(table.unit("foe").suppression), table.unit("decoy").status) == (1, "gone")


def what_red_gets(table):
    seen, question = view(table.game, "red"), table.question("red")
    visit, field = table.visit("red"), field_of(seen)
    offers = list(question.offers(seen))
    return (
        seen,
        visit.match.version(visit.seat),
        [[entry[key] for key in ("text", "rules", "marks")] for entry in table.log("red")],
        [(roll["label"], roll["sides"], roll["value"]) for roll in table.log("red").rolls],
        [(as_json(order), order.label(field), order.preview(field)) for order in offers],
        SYSTEM.advise(seen, question),
        FireMission("guns").preview(field),
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"at": (30, 30)}, {"at": (50, 20), "warhead": "anti-armour"}),
        ({"at": (30, 30), "dummies": [[50, 20], [10, 25]]}, {"at": (10, 25), "dummies": [[30, 30], [50, 20]]}),
    ],
)
def test_art_2_two_games_that_differ_only_in_the_aim_look_the_same_to_the_enemy(shoot, monkeypatch, one, other):
    tables = []
    for request in (one, other):
        fix_seeds(monkeypatch)
        tables.append(table := shoot(squad("foe", 30, 30)))
        call(table, **request)
        table.act("blue", "end_activation")
    assert what_red_gets(tables[0]) == what_red_gets(tables[1])
    assert len(view(tables[0].game, "red").markers) == (3 if "dummies" in one else 0)
    assert [view(table.game, "blue").markers["aim-guns"].at == "30,30" for table in tables] == [True, False]
