"""Damage that a table keeps from battle to battle, and a weakened bridge's timer (EN-11, EN-12)."""

import msgspec
import pytest
from msgspec.structs import replace

from app.engine.campaigning import Scar
from app.engine.views import view
from app.lab.simulation import play
from app.library.fielding import Fielding
from app.rules.dirtside.campaign import CAMPAIGNING
from app.rules.dirtside.campaign.scars import Structure
from app.rules.dirtside.scenario import Scenario
from app.rules.dirtside.secrets import known_setup
from tests.support.api import fix_seeds
from tests.support.dirtside import FAR, scenario, tanks, teams
from tests.support.engineering import BRIDGE, CHARGES, RIVER, ROAD, blown, crossing, drive, kinds_on, refusal

HOUSE = {"kind": "building", "points": [[9, 40], [11, 40], [11, 42], [9, 42]]}
WEAKENED = ["Mill Bridge stands, weakened by a failed demolition."]
DOWN = ["Mill Bridge is down."]
# The secret rolls: what it bears, the row of EN-11, and that row's dice.
FOR_GOOD, THREE_VEHICLES, A_DAY, TWO_DAYS = (4, 1), (4, 2, 1, 2), (4, 5, 1), (4, 5, 2)


def left_by(game, before=(), hours=0):
    """As the campaign stores them."""
    scars = tuple(CAMPAIGNING.weather(tuple(CAMPAIGNING.scars(game.game, before)), hours))
    return msgspec.json.decode(msgspec.json.encode(scars), type=tuple[Scar, ...])


def texts(scars):
    return [each.text for each in scars]


@pytest.fixture
def again(stage, library):
    """The next battle on a table with those scars."""

    def staged(scars, blue=None, features=None, engineering=True, **fields):
        blue = blue or [tanks("alpha", 10, 10), teams("reserve", 40, 2)]
        rigged = {"preparations": [CHARGES]} if features is None else {}
        table = msgspec.convert(scenario(blue, [FAR], features or crossing(), rigged), Scenario)
        plain = msgspec.to_builtins(Fielding(library, "dirtside").table(table, scars))
        return stage(
            blue,
            features=plain["table"]["features"],
            blue_force={"preparations": plain["forces"]["blue"].get("preparations", [])},
            weaknesses=plain.get("weaknesses", []),
            modules={"engineering": {}} if engineering else {},
            **fields,
        )

    return staged


@pytest.fixture
def wreckage(stage):
    blue = [teams("sappers", 10.8, 14.2, role="engineer"), teams("wreckers", 10, 39.7, role="engineer")]
    game = stage(blue, features=[*crossing(), HOUSE])
    game.act("blue", "demolish", unit="sappers", element="sappers-1", site="bridge")
    game.next_turn()
    game.act("blue", "demolish", unit="wreckers", element="wreckers-1", site="feature-4")
    return left_by(game, hours=1000)


def test_a_blown_bridge_and_a_ruin_stay_so_battle_after_battle(again, wreckage):
    assert texts(wreckage) == [*DOWN, "The building in the north-west is in ruins."]
    game = again(wreckage, features=[*crossing(), HOUSE])
    assert kinds_on(game) == ["water", "road", "fallen-bridge", "ruin"]
    assert refusal(drive, game, 20).rule == "DS-ENG-5"
    assert left_by(game, wreckage) == wreckage


def test_nobody_rigs_a_fallen_bridge_and_a_referee_who_clears_it_mends_it(again, wreckage):
    game = again(wreckage)
    assert game.game.setup.preparations == {}
    game.referee("remove_terrain", feature="bridge")
    assert left_by(game, wreckage) == ()


def test_scars_touch_nothing_on_a_table_that_has_been_redrawn(stage, again, wreckage):
    odd = (Scar(kind="ruin", text="?", details={"points": "none"}), Scar(kind="flood", text="?"))
    scars = (*wreckage, *left_by(blown(stage, *A_DAY)), *odd)
    game = again(scars, features=[RIVER, ROAD, BRIDGE | {"points": [[30, 14.5], [30, 15.5]]}])
    assert (kinds_on(game), game.game.setup.weaknesses) == (["water", "road", "bridge"], ())
    assert left_by(game, scars) == ()


@pytest.mark.parametrize(
    ("secret", "hours", "expected"),
    [
        (A_DAY, 23, WEAKENED),
        (A_DAY, 24, DOWN),
        (TWO_DAYS, 24, WEAKENED),
        (THREE_VEHICLES, 10_000, WEAKENED),
        (FOR_GOOD, 10_000, WEAKENED),
    ],
)
def test_only_a_clock_runs_down_between_battles(stage, secret, hours, expected):
    assert texts(left_by(blown(stage, *secret), hours=hours)) == expected


def test_a_clock_goes_on_ticking_in_the_next_battle(stage, again):
    first = blown(stage, *A_DAY)
    first.next_turn()
    # Of 24 hours, a turn went in the first battle and 23 hours since. That leaves three turns.
    scars = left_by(first, hours=23)
    game = again(scars)
    assert "In secret: Mill Bridge bears vehicles up to class 4, and will collapse in 45" in game.log("referee").text
    game.next_turn()
    game.next_turn()
    assert "bridge" in kinds_on(game)
    game.next_turn()
    told = [(entry["text"], "EN-11" in entry["rules"]) for entry in game.log("red") if "Mill Bridge" in entry["text"]]
    assert told == [
        ("Mill Bridge was still weakened by an earlier demolition.", True),
        ("Mill Bridge collapsed by itself.", True),
    ]
    assert texts(left_by(game, scars)) == DOWN


def test_it_ticks_on_a_real_table_too(stage, again):
    game = again(left_by(blown(stage, *A_DAY), hours=23), by_hand=("measures",))
    game.next_turn()
    assert [each.details["weakness"]["minutes"] for each in left_by(game)] == [30]


def test_vehicles_are_counted_from_battle_to_battle(stage, again):
    game, scars, seen = blown(stage, *THREE_VEHICLES), (), []
    for _ in range(3):
        drive(game, 20)
        scars = left_by(game, scars, hours=24)
        seen.append(texts(scars))
        game = again(scars)
    assert seen == [WEAKENED, WEAKENED, DOWN]


def test_it_still_bears_only_what_it_bore(stage, again):
    game = again(left_by(blown(stage, 2, 1)))
    assert "collapsed under Alpha 1" in drive(game, 20).text


def test_with_the_module_off_it_is_sound_for_that_battle_alone(stage, again):
    scars = left_by(blown(stage, 2, 5, 2))
    game = again(scars, engineering=False)
    drive(game, 20)
    assert "bridge" in kinds_on(game) and "Mill Bridge" not in game.log("referee").text
    assert left_by(game, scars) == scars


@pytest.mark.parametrize(
    ("second", "told"),
    [
        ((1, 1), "class 3, and will collapse in 23 hours 45 minutes."),
        ((2, 5, 6), "class 2, and will collapse in 23 hours 45 minutes."),
        ((1, 4, 1, 1), "class 3, and will collapse in 2 hours."),
        ((1, 2, 1, 1), "class 3, and will collapse after 2 more vehicles or in 23 hours 45 minutes."),
    ],
)
def test_a_second_failed_demolition_never_mends_it(stage, again, second, told):
    first = blown(stage, *A_DAY)
    sappers = teams("sappers", 30, 5, role="engineer", state={"under_fire": True})
    game = again(left_by(first), blue=[sappers, teams("reserve", 40, 2)])
    game.order("fire_charges", 3, *second, unit="sappers", site="bridge")
    game.act("blue", "concede")
    # A day's timer has lost the first turn of this battle.
    assert game.game.result.text.endswith(told)


def test_no_side_of_the_next_battle_can_tell_one_secret_from_another(stage, again, monkeypatch):
    twins = []
    for secret in (FOR_GOOD, (3, 5, 2), THREE_VEHICLES):
        scars = left_by(blown(stage, *secret))
        fix_seeds(monkeypatch)
        game = again(scars)
        seen = view(game.game, "blue")
        told = [(entry["text"], entry["rules"]) for entry in game.log("blue")]
        twins.append((replace(seen, setup=known_setup(seen, "blue")), told))
    assert twins[0] == twins[1] == twins[2]


def test_the_computer_fights_on_at_aller_with_the_bridge_down(library):
    aller = library.scenario("aller-bridge")[1]
    bridge = next(each for each in aller.table.features if each.kind == "bridge")
    scar = Structure(name=bridge.name, points=bridge.points).scar("fallen-bridge")
    table = replace(Fielding(library, "dirtside").table(aller, (scar,)), turns=1)
    *_, end = play(library.builder("dirtside").system, library.lay_out(table), "down")
    assert end.game.progress.turn == 1 and tuple(CAMPAIGNING.scars(end.game, (scar,))) == (scar,)
