"""The computer player: how well it plays, that it always finishes, and positions with one right answer."""

from itertools import product

import msgspec
import pytest
from msgspec.structs import replace

from app.engine.options import Choice, choices, settle
from app.engine.questions import Choose, Pick, Question, question_for
from app.engine.views import view
from app.lab.simulation import play, simulate
from app.rules.portable import SYSTEM
from app.rules.portable.actions import Aim, Attack, EndTurn, Fire, Limber, Move, Remount
from app.rules.portable.artillery import AimGuns
from app.rules.portable.bot import advise
from app.rules.portable.field import field_of
from app.rules.portable.modules.trotters_gallopers.labels import label_marker
from app.rules.portable.options import OPTIONS
from app.rules.portable.orders import Orders
from app.rules.portable.scenario import Scenario, lay_out
from app.rules.portable.state import Activation

SCENARIOS = ("powick-bridge", "marston-moor", "the-crossing")
MODULE = "trotters-gallopers"


@pytest.mark.parametrize(("scenario", "games"), [("marston-moor", 20), ("powick-bridge", 40), ("the-crossing", 10)])
def test_it_beats_random_play_nine_times_in_ten(library, scenario, games):
    """`python -m benchmarks computer` plays 200 of each."""
    laid_out = library.lay_out(scenario)
    sides = [side.id for side in laid_out.setup.sides]
    won = sum(
        simulate(SYSTEM, laid_out, games // 2, seed=1, at_random=[other]).wins[side]
        for side, other in (sides, reversed(sides))
    )
    assert won >= 0.9 * games


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_same_seed_gives_the_same_battle(library, scenario):
    def report(seed):
        return [entry.text for outcome in play(SYSTEM, library.lay_out(scenario), seed) for entry in outcome.entries]

    assert report("one") == report("one") != report("two")


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_two_computers_draw_blood_and_mostly_fight_to_exhaustion(library, scenario):
    ends = [list(play(SYSTEM, library.lay_out(scenario), str(seed)))[-1].game for seed in range(5)]
    assert all(any(unit.sp < unit.full_sp for unit in game.units.values()) for game in ends)
    assert sum(bool(game.progress.exhausted) for game in ends) > len(ends) / 2


def test_the_royalists_usually_win_at_powick_bridge(library):
    tally = simulate(SYSTEM, library.lay_out("powick-bridge"), 30, seed=1)
    assert tally.wins["royalists"] > tally.wins["parliament"] > tally.draws


def test_the_first_hint_at_powick_bridge_is_a_charge(library):
    seen = view(next(play(SYSTEM, library.lay_out("powick-bridge"), "any")).game, "royalists")
    assert isinstance(advise(seen, question_for(seen, "royalists")), Attack)


def test_the_crossing_brings_in_limbers_the_river_and_hills(library):
    used = simulate(SYSTEM, library.lay_out("the-crossing"), 3, seed=1).rules_used
    assert {"PW-MV-6", "PW-MV-7", "PW-TE-3", "PW-TE-5"} <= set(used)


@pytest.mark.parametrize(
    ("scenario", "setting"),
    list(product(SCENARIOS, [(option.id, choice.id) for option in OPTIONS for choice in option.choices[1:]])),
    ids=lambda value: value if isinstance(value, str) else "=".join(value),
)
def test_it_finishes_under_every_option(library, scenario, setting):
    *_, last = play(SYSTEM, library.lay_out(scenario, options=dict([setting])), "options")
    assert last.game.result


@pytest.mark.parametrize(
    "modules",
    [{}, {MODULE: {"labels": "players"}}, {MODULE: {"trotter_arc": "front"}}, {MODULE: {"galloper_shock": "all"}}],
    ids=str,
)
def test_it_finishes_under_every_setting_of_the_module(library, modules):
    *_, last = play(SYSTEM, library.lay_out("marston-moor", modules), "modules")
    assert last.game.result


@pytest.mark.parametrize(("scenario", "activation"), list(product(SCENARIOS, ("all", "cards"))))
def test_a_hint_is_legal_whatever_the_player_did_before(library, scenario, activation):
    laid_out = library.lay_out(scenario, options={"activation": activation})
    hints = 0
    for outcome in play(SYSTEM, laid_out, "hints", at_random=[side.id for side in laid_out.setup.sides]):
        for asked in outcome.game.flow.asked:
            seen = view(outcome.game, asked.side)
            question = question_for(seen, asked.side)
            hint = advise(seen, question)
            assert question.check(seen, hint) == hint
            hints += 1
    assert hints > 10


@pytest.fixture
def position(library):
    """Blue, facing north, is to give orders. A unit is "id type square", then any of its fields as a dict."""

    def force(facing, units):
        placed = []
        for unit in units:
            text, fields = (unit, {}) if isinstance(unit, str) else unit
            key, kind, at = text.split()
            placed.append(({"id": key, "name": key, "type": kind, "at": at}, fields))
        return {"facing": facing, "units": [each for each, _ in placed]}, {each["id"]: more for each, more in placed}

    def build(blue, red, terrain=None, tie_break=None, options=None, **progress):
        (blue_force, blue_fields), (red_force, red_fields) = force("N", blue), force("S", red)
        scenario = {
            "id": "position",
            "name": "Position",
            "turns": 10,
            "tie_break": tie_break or {},
            "sides": [{"id": "blue", "name": "Blue"}, {"id": "red", "name": "Red"}],
            "map": {"columns": 10, "rows": 12, "terrain": terrain or {}},
            "forces": {"blue": blue_force, "red": red_force},
        }
        game = lay_out(msgspec.convert(scenario, Scenario), library.data["portable"], settle(OPTIONS, options or {}))
        fields = blue_fields | red_fields
        return replace(
            game,
            units={key: replace(unit, **fields[key]) for key, unit in game.units.items()},
            progress=replace(game.progress, **{"turn": 1, "bound": 1, "phase": "first", "side": "blue", **progress}),
        )

    return build


def order(game):
    return advise(game, Orders("blue"))


def test_horse_takes_pike_in_the_flank(position):
    given = order(position(["horse horse C4"], ["pike pike E5"]))
    assert (type(given), given.to) == (Attack, "D5")


def test_horse_does_not_charge_the_front_of_pike_on_a_hill(position):
    game = position(["horse horse E3"], ["pike pike E5"], {"hill": ["E5"], "impassable": ["A5-D5", "F5-J5"]})
    assert not isinstance(order(game), Attack)


def test_gallopers_charge_the_trotters_rather_than_other_gallopers(position, library):
    game = position(["own horse E2"], ["left horse D6", "right horse F6"])
    modules = library.lay_out("powick-bridge").modules
    for trotter, galloper in (("left", "right"), ("right", "left")):
        labels = (label_marker("own", "galloper"), label_marker(trotter, "trotter"), label_marker(galloper, "galloper"))
        given = order(replace(game, modules=modules, markers={marker.id: marker for marker in labels}))
        assert (type(given), given.target) == (Attack, trotter)


def test_shot_in_range_stands_and_fires(position):
    assert order(position(["shot shot E4"], ["pike pike E6"])) == Fire("shot", "pike")


def test_a_unit_turns_to_face_an_enemy_behind_it(position):
    game = position(["pike pike E8"], ["horse horse E2"], tie_break={"side": "blue"})
    assert order(game).facing == "S"


def test_a_unit_that_has_moved_is_not_turned_again(position):
    moved = Activation(unit="pike", path=("E7", "E8"))
    assert order(position(["pike pike E8"], ["horse horse E2"], acted=("pike",), active=moved)) == EndTurn()


def test_a_unit_on_its_last_sp_pulls_out(position):
    game = position([("horse horse E5", {"sp": 1}), "far pike A1"], ["pike pike E6"], acted=("far",))
    given = order(replace(game, setup=replace(game.setup, options=game.setup.options | {"exhaustion": "half"})))
    assert isinstance(given, Move)
    assert field_of(game).to_nearest_enemy("blue", given.to) > 3


def test_dragoons_dismount_near_the_enemy(position):
    assert order(position(["dragoons dragoons E3"], ["pike pike E7"])) == Remount("dragoons", "N")


def test_a_gun_is_towed_until_it_is_in_range(position):
    def battery(at, limbered):
        blue = [(f"gun mountain-artillery {at}", {"limbered": limbered}), f"team transport {at}"]
        return order(position(blue, ["foot infantry E12"]))

    assert battery("E1", limbered=False) == Limber("gun", "N")
    assert battery("E1", limbered=True).to == "E3"
    assert battery("E7", limbered=True) == Limber("gun", "N")


def test_a_gun_is_laid_on_the_target_in_the_open(position):
    game = position(["gun culverin E2"], ["covered foot D6", "open foot F6"], {"ditch": ["D6"]})
    assert advise(game, AimGuns("blue")) == Aim({"gun": "open"})


def test_a_commander_joins_the_unit_that_is_fighting(position):
    game = position(["foot foot E5", "general commander E2"], ["pike pike E6"], acted=("foot",))
    assert order(game).to == "E5"


def test_an_empty_objective_is_taken_on_the_last_turn(position):
    game = position(["foot foot E4"], ["pike pike J12"], tie_break={"hold": ["C4"]}, turn=10, bound=10)
    assert order(game).to == "C4"


def test_only_the_side_that_would_lose_at_nightfall_advances(position):
    def favouring(side):
        return order(position(["foot foot E2"], ["pike pike E11"], tie_break={"side": side}))

    assert favouring("blue") == EndTurn()
    assert favouring("red").to == "E4"


def test_a_single_activation_goes_to_the_unit_with_most_to_gain(position):
    game = position(["a-rear foot A1", "horse horse C8"], ["gun saker E9"], options={"activation": "die"}, left=1)
    assert order(game).unit == "horse"


def test_an_exhausted_side_still_fires(position):
    assert order(position(["foot foot E5"], ["gun saker E6"], exhausted={"blue": 1})) == Fire("foot", "gun")


def pick(topic, offered, unit=None):
    return Pick("blue", topic=topic, text="", doing="", choices=offered, unit=unit)


def test_it_gives_ground_rather_than_an_sp_unless_that_loses_the_battle(position):
    retreat = pick("retreat", (Choice("E4", "Fall back", "E4"), Choice("stand", "Stand")), "foot")
    forces = (["foot foot E5"], ["pike pike E6"])
    assert advise(position(*forces), retreat) == Choose("E4")
    assert advise(position(*forces, tie_break={"hold": ["E5"]}, turn=10, bound=10), retreat) == Choose("stand")


def test_it_follows_up_on_a_flank(position):
    game = position(["horse horse D5"], ["shot shot F5"])
    offered = (Choice("stay", "Stay"), Choice("fight_on", "Follow up and fight shot again", "E5"))
    assert advise(game, pick("advance", offered, "horse")) == Choose("fight_on")


def test_it_takes_the_sure_sp_rather_than_gamble_on_a_commander(position):
    game = position(["foot foot E5"], ["pike pike E6", "general commander E6"])
    assert advise(game, pick("commander", choices({"take": "Take", "roll": "Roll"}), "pike")) == Choose("take")


def test_a_question_that_it_does_not_know_gets_the_first_answer(position):
    class Riddle(Question, frozen=True):
        def offers(self, view):
            return iter([Choose("first"), Choose("second")])

    game = position(["foot foot E2"], ["pike pike E9"])
    assert advise(game, pick("weather", choices({"first": "Rain", "second": "Sun"}))) == Choose("first")
    assert advise(game, Riddle("blue")) == Choose("first")
