"""The Vehicle Combat Turn: manoeuvres, positions, attacks allowed, escapes and results."""

import pytest

from app.engine.errors import Refusal
from app.engine.system import Command
from app.engine.views import view
from app.resolver.errors import NotYours
from app.rules.shadowrun.chase.escapes import escape_test
from app.rules.shadowrun.chase.handling import country, terrain
from app.rules.shadowrun.sheet import sheet
from tests.support.chases import RIG, VAN, aboard, bike, car, chase, driven, opened, places, steer, vehicle
from tests.support.shadowrun import hits, person, refused, staged
from tests.support.table import Table


def finish_turn(table, *dice):
    """Ace and then Foe keep control. `dice` are those of the Escape Tests."""
    table.order("control")
    table.end()
    table.order("control", unit="foe")
    return table.end(*dice)


def test_the_two_vehicles_have_their_published_ratings(stage):
    table = chase(stage, car(), bike())
    rows = [table.unit(key).profile.vehicle for key in ("bike", "car")]
    ratings = [(each.handling, each.cruising, each.top, each.body, each.armour, each.signature) for each in rows]
    assert ratings == [(3, 65, 195, 1, 0, 1), (4, 35, 105, 2, 0, 2)]


def test_the_books_example_of_a_gap(stage):
    """From 20 m, the quarry makes 30 m and the pursuer 45 m."""
    kinds = {"van": VAN, "coupe": VAN | {"cruising": 45}}
    table = chase(stage, car(20, "van"), bike(0, "coupe"), vehicles=kinds)
    steer(table, "ace", "flee")
    steer(table, "foe", "pursue", *hits(1, 4), *hits(1, 4))
    assert (table.question("red").least, table.question("red").most) == (5, 20)
    for metres in (4, 21):
        refused("SR-VEH-6", table.act, "red", "gap", unit="foe", metres=metres)
    assert "SR-VEH-6" in table.act("red", "gap", (6, 1), unit="foe", metres=12).rules
    assert places(table, "car", "ace", "bike", "foe") == (50, 50, 38, 38)


@pytest.mark.parametrize(
    ("ace", "foe", "expected", "attacks"),
    [
        (("flee", 3), ("pursue", 1), (205, 65), (1, 0)),
        (("flee", 1), ("pursue", 4), (135, 135), (0, 2)),
        (("flee", 0), ("fight", 3), (100, 65), (0, 3)),
        (("pursue", 1), ("pursue", 2), (65, 65), (0, 1)),
        (("pursue", 1), ("flee", 1), (65, -65), (0, 0)),
    ],
)
def test_what_successes_buy(stage, ace, foe, expected, attacks):
    table = opened(stage, car(100), bike(0), ace, foe)
    assert places(table, "car", "bike") == expected
    assert tuple(table.field.allowance(table.unit(key)) for key in ("ace", "foe")) == attacks


def test_a_driver_who_fights_can_open_the_gap_and_its_standing_order_follows_its_wish(stage):
    table = chase(stage, car(10), bike(), ask_me=False)
    steer(table, "ace", "fight", gap=60)
    steer(table, "foe", "fight", *hits(2, 4), *hits(0, 4), 6, 1)
    assert places(table, "car", "bike") == (45, 0)


@pytest.mark.parametrize(("reaction", "toss", "meeting"), [(3, (), 45), (5, (), 65), (4, (1,), 45), (4, (2,), 65)])
def test_equal_successes_move_by_reaction_and_then_by_a_toss(stage, reaction, toss, meeting):
    table = chase(stage, car(80, reaction=reaction), bike(), ask_me=False)
    steer(table, "ace", "pursue")
    steer(table, "foe", "pursue", *hits(1, 4), *hits(1, 4), *toss, 6, 1)
    assert places(table, "car", "bike") == (meeting, meeting)


def test_only_a_driver_with_a_rig_has_a_control_pool_and_no_other_boost_counts(stage):
    blue = car(gear={"control-rig": 2, "wired-reflexes": 1})
    table = chase(stage, [*blue, aboard("pal", blue[1], True, **RIG)], bike(threat=None))
    sheets = {key: sheet(table.game, table.unit(key)) for key in ("ace", "pal", "foe")}
    assert [list(each.pools) for each in sheets.values()] == [["combat", "control"], ["combat"], ["combat"]]
    own = sheets["ace"]
    assert (own.pools["control"].value, own.initiative.score.value, own.initiative.dice) == (8, 8, 3)
    refused("SR-VEH-2", steer, table, "ace", "flee", pool=5)
    refused("SR-VEH-2", steer, table, "foe", "pursue", pool=1)


def test_dice_set_aside_miss_every_refresh_of_that_turn_alone(stage):
    table = chase(stage, car(**RIG), bike(), ask_me=False)
    steer(table, "ace", "fight", pool=4)
    assert "SR-VEH-2" in steer(table, "foe", "fight", *hits(1, 8), *hits(0, 4), 3, 3, 1).rules
    assert (table.acting, table.unit("ace").pools["control"]) == ((12, "ace"), 2)
    finish_turn(table)
    assert (table.acting, table.unit("ace").pools["control"]) == ((2, "ace"), 2)
    table.end()
    steer(table, "ace", "fight")
    steer(table, "foe", "fight", *hits(0, 4), *hits(0, 4), 3, 3, 1)
    assert table.unit("ace").pools["control"] == 6


def test_a_manoeuvre_is_checked_and_previewed_exactly(stage):
    table = chase(stage, car(), bike(), route=["normal"])
    refused("SR-VEH-7", steer, table, "ace", "pursue", target="foe")
    refused("SR-VEH-7", steer, table, "ace", "flee", target="bike")
    refused("SR-VEH-3", table.act, "blue", "manoeuvre", unit="foe", choice="flee")
    chances = table.checked("manoeuvre", choice="flee").preview(table.field).chances
    assert [round(100 * chance, 2) for _, chance in chances[:3]] == [80.25, 40.74, 11.11]
    assert chances[1][0] == "70 m and 1 attack, or better"


def test_a_sealed_manoeuvre_reaches_nobody_else(stage):
    known = []
    for choice in ({"choice": "flee"}, {"choice": "fight", "pool": 3, "gap": 17}):
        table = chase(stage, car(**RIG), bike())
        assert "You chose" in table.act("blue", "manoeuvre", unit="ace", **choice).text
        logs = [[(each["text"], each["rules"]) for each in table.log(seat)[1:]] for seat in ("red", "spectator")]
        known.append((view(table.game, "red"), view(table.game, "public"), logs))
    assert known[0] == known[1]


def test_each_seat_chooses_for_its_own_vehicle(sqlite, library):
    seats = {"one": ("ace", "car"), "two": ("pal", "cab")}
    commands = [Command(id=key, name=key.title(), side="blue", units=units) for key, units in seats.items()]
    extended = staged(library, [*car(), *driven("pal", "cab", "americar", 0)], bike(), chase={"quarry": "blue"})
    table = Table(sqlite, extended, "test", dice=(), commands=commands)
    with pytest.raises(NotYours):
        table.act("two", "manoeuvre", unit="ace", choice="flee")
    table.act("two", "manoeuvre", unit="pal", choice="flee")
    steer(table, "foe", "fight")
    table.act("one", "manoeuvre", (*hits(0, 12), 6, 1, 2), unit="ace", choice="fight")
    assert [table.unit(key).course.manoeuvre for key in ("car", "cab")] == ["fight", "flee"]


def test_standing_orders_flee_and_pursue(stage):
    table = chase(stage, car(10), bike())
    table.stand("blue", side={"manoeuvre": {"answer": "never"}})
    table.stand("red", (*hits(1, 4), *hits(1, 4), 6, 1), side={"manoeuvre": {"answer": "never"}})
    assert places(table, "car", "bike") == (45, 45)


@pytest.mark.parametrize(
    ("ground", "option", "expected"),
    [
        ("open", "printed", [0, -1, 0, -4]),
        ("normal", "printed", [1, 0, -2, -2]),
        ("restricted", "printed", [2, 4, -3, 0]),
        ("tight", "printed", [4, 2, -4, 2]),
        ("restricted", "swapped", [2, 2, -3, 0]),
        ("tight", "swapped", [4, 4, -4, 2]),
    ],
)
def test_the_terrain_table(stage, ground, option, expected):
    table = chase(stage, car(), bike(), route=[ground], options={"crash_terrain": option})
    kinds = ("position", "crash", "ram", "escape")
    assert [terrain(table.game, table.unit("car"), kind).amount for kind in kinds] == expected


@pytest.mark.parametrize(
    ("ground", "condition", "expected"),
    [
        ("normal", "light-smoke", "restricted"),
        ("normal", "full-dark", "tight"),
        ("normal", "glare", "normal"),
        ("restricted", "mist", "tight"),
        ("open", "heavy-smoke", "open"),
    ],
)
def test_weather_worsens_the_terrain(library, ground, condition, expected):
    fields = {"chase": {"quarry": "blue", "route": [ground]}, "visibility": [condition]}
    game = staged(library, car(), bike(), **fields).lay_out("test")
    assert country(game, game.units["car"]) == expected


def test_the_route_changes_by_turn_and_the_referee_can_overrule_it(stage):
    table = opened(stage, car(), bike(), route=["open", "tight"])
    finish_turn(table)
    table.referee("edit_unit", unit="bike", values={"country": "normal"})
    tests = [table.checked("manoeuvre", key, choice="flee").test(table.game) for key in ("ace", "foe")]
    assert [test.target for test in tests] == [8, 4]


def test_one_allowance_covers_a_whole_action_of_attacks(stage):
    table = opened(stage, car(5, reaction=15), bike(), ("fight", 1))
    table.fire(*hits(0, 4))
    table.fire(*hits(0, 4))
    table.end()
    assert table.acting == (11, "ace")
    refused("SR-VEH-6", table.fire)
    assert not table.offers("fire")
    assert not table.offers("move")


def test_each_occupant_has_its_own_allowance(stage):
    blue = car(5)
    table = opened(stage, [*blue, aboard("pal", blue[1], True)], bike(), initiative=(5, 1, 6))
    table.fire(*hits(0, 4), unit="pal")
    refused("SR-VEH-3", table.order, "control", unit="pal")
    table.end()
    assert table.offers("fire")


@pytest.mark.parametrize("theirs", [2, 3])
def test_no_escape_without_outscoring_the_pursuer(stage, theirs):
    table = opened(stage, car(500), bike(), ("flee", 2), ("pursue", theirs))
    assert "could not shake it off" in finish_turn(table).text
    assert table.game.progress.turn == 2


@pytest.mark.parametrize(("die", "winner"), [(3, None), (2, "blue")])
def test_the_pursuer_rolls_intelligence_against_the_difference(stage, die, winner):
    table = opened(stage, car(), bike(), ("flee", 4), ("pursue", 1), route=["open"])
    table.referee("edit_unit", unit="bike", values={"country": "restricted"})
    assert {"SR-VEH-14", "SR-VEH-15"} <= finish_turn(table, die, 2, 2, 2).rules
    assert (table.game.result and table.game.result.winner) == winner
    assert table.unit("ace").parted == ("escaped" if winner else None)


def test_the_best_intelligence_aboard_looks_and_only_its_wounds_count(stage):
    red = bike(state={"physical": 3})
    pal = aboard("pal", red[1], True, intelligence=6)
    pal["state"] = {"stun": 1}
    table = chase(stage, car(), [*red, pal], route=["tight"])
    lookout, test = escape_test(table.game, table.unit("bike"), 2)
    assert (lookout.id, test.dice, test.pool, test.target) == ("pal", 6, 0, 5)


def test_each_pursuer_is_shaken_off_separately(stage):
    table = chase(stage, car(500), [*bike(), *driven("pal", "trike", "rapier", 0)], ask_me=False)
    steer(table, "ace", "flee")
    steer(table, "foe", "pursue")
    steer(table, "pal", "pursue", *hits(2, 4), *hits(0, 4), *hits(0, 4), 6, 2, 1)
    finish_turn(table)
    table.order("control", unit="pal")
    table.end(*hits(0, 4), *hits(1, 4))
    assert [table.unit(key).parted for key in ("ace", "foe", "pal")] == [None, "lost", None]
    assert [asked.key for asked in table.game.flow.asked] == ["shadowrun.manoeuvre:ace", "shadowrun.manoeuvre:pal"]


def test_the_quarry_gets_away_if_everyone_flees(stage):
    table = opened(stage, car(), bike(), ("flee", 0), ("flee", 3))
    assert "SR-END-2" in finish_turn(table).rules
    assert table.game.result.winner == "blue"


@pytest.mark.parametrize(("wrecked", "winner"), [("car", "red"), ("bike", "blue")])
def test_a_side_with_nothing_left_to_drive_loses(stage, wrecked, winner):
    table = chase(stage, car(), bike())
    table.call("damage", unit=wrecked, level="D", resisted="none")
    assert table.game.result.winner == winner


def test_time_runs_out(stage):
    table = opened(stage, car(), bike(), turns=1)
    finish_turn(table)
    assert table.game.result.winner is None


@pytest.mark.parametrize(
    ("red", "complaint"),
    [
        ([person("foe", 0, 0)], "needs a vehicle"),
        ([*bike(), person("lurker", 0, 0, hidden=True)], "hidden"),
        ([*bike(), aboard("pal", bike()[1])], "one driver"),
        ([*bike(), *(aboard(key, bike()[1], True) for key in ("pal", "mate"))], "room for 2"),
        ([*bike(), vehicle("tank", "tank", 0)], "one of the vehicles"),
    ],
)
def test_a_chase_that_does_not_fit_together_is_refused(stage, red, complaint):
    with pytest.raises(Refusal, match=complaint):
        chase(stage, car(), red)
