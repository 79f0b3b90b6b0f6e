"""The same orders, measurements and dice give the same battle on the map and on a real table."""

from random import Random

import pytest
from msgspec.structs import replace

from app.engine.asks import filled_in
from app.engine.questions import Pick, as_json
from app.engine.views import view
from app.rules.dirtside import SYSTEM
from app.rules.dirtside.field import field_of
from app.rules.dirtside.opportunity import Opportunity
from app.rules.dirtside.orders import Orders
from app.rules.dirtside.state import Confidence, Element
from tests.support.dirtside import FAR, HIT, MISS, armed, chits, refused, shots, spread, tanks, teams, unit
from tests.support.engineering import AVLB, SAPPER, STREAM, blown, engineered, line
from tests.support.stargrunt import area
from tests.support.twins import Played, Twins, fight_on_a_real_table, off_the_map
from tests.support.underwater import DEAF, at_depth, ears, flooded

SEEDS = range(3)
IDLE, SPENT = teams("idle", 70, 2), {"activated": True}
REAL = {"by_hand": ("measures",)}
WOOD = area("light-woods", 5, 29.5, 10.5, 35)


def outcome(game):
    """All but places, and how far each has gone towards one."""
    bare = {"at": (0, 0), "facing": 0, "spent": 0, "travelled": 0, "met": (), "moved": False}
    pieces = [
        replace(each, **bare)
        if isinstance(each, Element)
        else replace(each, fired=None, acting=each.acting and replace(each.acting, towards=None))
        for each in game.units.values()
    ]
    progress = game.progress
    markers = {key: each.label for key, each in game.markers.items() if each.kind != "wake"}
    held = [each.holder for each in progress.objectives], [each.kind for each in progress.minefields]
    return pieces, markers, held, progress.turn, progress.side, progress.hidden, game.result


def scramble(game):
    rng = Random(0)
    elements = (each for each in game.units.values() if isinstance(each, Element))
    moved = {each.id: replace(each, at=(rng.randrange(72), rng.randrange(48)), facing=200) for each in elements}
    return replace(game, units=game.units | moved)


def twins_of(table, seeds=SEEDS):
    return (Twins(SYSTEM, table.game, outcome, scramble, seed) for seed in seeds)


def settle(twins):
    """Both give the absent player's answer to whatever is asked out of turn."""
    for played, act in ((twins.map, twins.on_map), (twins.table, twins.on_table)):
        while isinstance(asked := played.question, Pick | Opportunity) and asked.fallback(played.game):
            answer = as_json(asked.fallback(played.game))
            act(asked.side, answer.pop("type"), **answer)
    twins.check()


def both(twins, kind, side="blue", on_table=None, **fields):
    own = None if on_table is None else {"unit": fields.get("unit", "alpha")} | on_table
    twins.act(side, kind, own, check=False, **{"unit": "alpha"} | fields)
    settle(twins)


def deployed(library, scenario):
    table = Played(SYSTEM, off_the_map(library.lay_out(scenario)), 1)
    table.start()
    while not isinstance(asked := table.question, Orders):
        table.answer(asked.side, as_json(SYSTEM.real_table.advise(view(table.game, asked.side), asked, Random(1))))
    return table


def offers(table, unit_id="alpha", side="blue"):
    return list(SYSTEM.real_table.offers(view(table.game, side), table.question(side), unit_id))


@pytest.mark.parametrize(
    ("firers", "targets"),
    [
        (spread("alpha", [(10, 20), (12, 18), (14, 16)]), spread("foe", [(10, 30), (12, 31), (14, 32)], facing=90)),
        (spread("alpha", [(10, 4), (12, 4), (14, 4)], armed("slam", 3)), tanks("foe", 11, 30, 3)),
        (tanks("alpha", 10, 10, 3, armed("gms-h")), tanks("foe", 10, 30, 3, {"pds": "basic"})),
        (teams("alpha", 10, 27, 3), teams("foe", 10, 30, 3, quality="green")),
    ],
)
def test_a_volley_is_the_same(stage, firers, targets):
    guard = tanks("guard", 20, 32, design={"size": 4, "ads": "basic"}, states={1: {"sensors_on": True}})
    for twins in twins_of(stage([firers, IDLE], [targets, guard], [WOOD])):
        both(twins, "fire", shots=shots((1, 1), (2, 2), (3, 3)))
        assert twins.table.dice


def test_a_platoon_fires_on_one_screen_with_the_bands_of_its_guns(stage):
    table = stage([tanks("alpha", 10, 10, 3), IDLE], [tanks("foe", 60, 40, 3), FAR], **REAL)
    table.fire()
    asks = {ask.name: ask for ask in table.question("blue").asks}
    assert list(asks) == ["inches", "cover", "face", "blind", "apart"]
    assert [inches for inches, _ in asks["inches"].answers] == [18, 30, 42]
    dice = (*MISS, *HIT, *chits("R1", "R1", "R0"), 8)
    text = table.act("blue", "measured", dice, values={"inches": 18, "face": "side", "blind": ["alpha-3"]}).text
    assert "against armour 2: damaged" in text
    assert [table.unit(f"alpha-{number}").acted for number in (1, 2, 3)] == [True, True, False]


def test_opportunity_fire_with_no_shot_costs_no_activation(stage):
    table = stage([tanks("alpha", 10, 10), IDLE], [tanks("foe", 60, 40)], **REAL)
    table.order("move")
    table.act("red", "opportunity_fire", unit="foe")
    assert "had no shot" in table.act("red", "measured", values={"inches": 90}).text
    assert not table.unit("foe").activated


@pytest.mark.parametrize(("inches", "half"), [(5, True), (11, False)])
def test_a_move_draws_opportunity_fire_and_its_speed_tells_on_the_guns(stage, inches, half):
    table = stage([tanks("alpha", 10, 10, state={"under_fire": True}), IDLE], [tanks("foe", 10, 36), FAR])
    for twins in twins_of(table, range(4)):
        twins.act("blue", "move", {"unit": "alpha", "half": half}, False, unit="alpha", path=[[10, 10 + inches]])
        if isinstance(twins.map.question, Opportunity):
            both(twins, "opportunity_fire", "red", unit="foe")
        if twins.map.game.units["alpha"].acting and not twins.map.game.units["alpha-1"].systems_down:
            both(twins, "fire", target="foe")


def test_the_player_says_whether_troops_with_lost_nerve_advance(stage):
    shaken, broken = ({"confidence": level} for level in (Confidence.SHAKEN, Confidence.BROKEN))
    table = stage([teams("alpha", 10, 10, state=shaken), teams("beta", 20, 10, state=broken)], **REAL)
    assert {each.target for each in offers(table) if each.title == "Move"} == {
        "Towards the enemy",
        "Out of cover",
        "No nearer the enemy",
    }
    assert {each.title for each in offers(table, "beta")} == {"Withdraw"}
    with refused("DS-MOVE-2", "no map"):
        table.move(10, 12)
    assert "refused to move" in table.order("move", 1, heading="break_cover").text


@pytest.mark.parametrize("y", [1, 20])
def test_a_routed_unit_flees_the_same(stage, y):
    for twins in twins_of(stage([tanks("alpha", 10, y, state={"confidence": Confidence.ROUTED}), IDLE]), [1]):
        both(twins, "withdraw")
        assert twins.table.game.units["alpha"].gone == (y == 1)


def test_an_assault_is_the_same(stage):
    table = stage([teams("alpha", 10, 27, 3, quality="veteran"), IDLE], [teams("foe", 10, 30, 3), FAR], [WOOD])
    fought = set()
    for twins in twins_of(table, range(5)):
        both(twins, "close_assault", target="foe")
        fought |= twins.table.rules
    assert {"DS-CA-2", "DS-DMG-5"} <= fought


def test_every_form_starts_with_a_legal_answer(library):
    table = deployed(library, "cape-sorrel")
    forms = set()
    for _ in range(2):
        question = table.question
        seen = view(table.game, question.side)
        for offer in (o for key in question.actors(seen) for o in SYSTEM.real_table.offers(seen, question, key)):
            if offer.asks and offer.title not in forms:
                forms.add(offer.title)
                question.read(seen, filled_in(as_json(offer.action), ((ask.name, ask.value) for ask in offer.asks)))
        table.answer(question.side, {"type": "finish_turn"})
    assert {"Fire", "Close assault", "Air strike", "Unload", "Move some elements"} <= forms


def test_loading_is_the_same(stage):
    carrier = {"design": {"teams": 2, "weapons": []}}
    for twins in twins_of(stage([unit("alpha", 10, 10, carrier, {"troops": "line", "count": 2}), IDLE]), [1]):
        both(twins, "load", carriers={"alpha-2": "alpha-1"})
        assert twins.table.game.units["alpha-2"].status == "aboard"


def test_artillery_is_the_same(stage):
    guns = tanks("guns", 30, 2, 2, {"artillery": "medium", "weapons": []})
    red = [tanks("foe", 10, 30), teams("foot", 11, 30), FAR]
    for twins in twins_of(stage([teams("alpha", 10, 10, role="observer"), guns, IDLE], red)):
        both(twins, "call_fire", at=[10, 30], round="hef", on_table={"at": [0, 0], "round": "hef"})
        if twins.map.game.progress.missions:
            twins.act("blue", "end_activation")
            twins.act("red", "finish_turn")
            both(twins, "fire_mission", unit="guns")
            assert "DS-ART-5" in twins.table.rules


@pytest.mark.parametrize(
    ("kind", "fields"), [("air_strike", {"target": "foe", "weapon": "hkp-3"}), ("drop_ordnance", {"at": [10, 30]})]
)
def test_a_pass_through_air_defence_is_the_same(stage, kind, fields):
    design = {"mobility": "aerospace", "plant": "fgp", "armour": 2, "dfo_loads": 3} | armed("hkp", 3, mount="fixed")
    guard = tanks("guard", 30, 40, design={"size": 4, "ads": "basic"}, states={1: {"sensors_on": True}})
    jet = tanks("alpha", None, None, design=design, quality="veteran", leadership=1)
    for twins in twins_of(stage([jet, IDLE], [tanks("foe", 10, 30, design={"lad": 1}), guard])):
        both(twins, kind, **fields)
        assert "DS-AIR-3" in twins.table.rules


def test_a_declared_minefield_is_the_same(stage):
    red = {"minefields": [{"at": [10, 15], "kind": "mines"}]}
    for twins in twins_of(stage([tanks("alpha", 10, 10), IDLE], red_force=red)):
        twins.act("blue", "move", {"unit": "alpha"}, False, unit="alpha", path=[[10, 14]])
        twins.declare("blue", "minefield-1:alpha")
        settle(twins)
        assert "DS-MINE-4" in twins.table.rules


def test_markers_seen_and_objectives_taken_are_declared(library):
    table = deployed(library, "aller-bridge")
    hidden = next(unit for unit in field_of(table.game).units.values() if unit.under)
    attacker, objective = table.game.setup.opponent(hidden.side), table.game.progress.objectives[0]
    assert not any(each.unit == hidden.id for each in table.declarations(attacker).values())
    table.declare(attacker, f"seen:{hidden.under}")
    table.declare(attacker, f"take:{objective.id}")
    assert table.game.units[hidden.id].seen_by == "public"
    assert table.game.progress.objectives[0].holder == attacker


def test_a_declared_apfc_belt_is_the_same(stage):
    table = stage([teams("alpha", 10, 28), IDLE], [tanks("foe", 10, 30, design={"apfc": True}, state=SPENT), FAR])
    for twins in twins_of(table, range(2)):
        twins.act("blue", "move", {"unit": "alpha"}, False, unit="alpha", path=[[10, 29.2]])
        twins.declare("red", "apfc:foe-1")
        twins.on_table("red", "measured", values={"elements": ["alpha-1"]})
        assert "DS-INF-3" in twins.table.rules and twins.table.dice == twins.map.dice


def test_a_predator_hunts_the_same(sqlite, library):
    neutrals = [{"design": "large-predator", "at": [10, 16]}]
    table = flooded(sqlite, library, [tanks("alpha", 10, 10)], [ears("foe", 40, 10)], neutrals=neutrals, turns=1)
    for twins in twins_of(table, range(2)):
        twins.act("blue", "finish_turn", check=False)
        settle(twins)
        assert "UW-16" in twins.table.rules


def test_a_loss_can_be_recorded_and_undone(stage):
    (twins,) = twins_of(stage([tanks("alpha", 10, 10, 2), IDLE]), [1])
    twins.declare("blue", "lose:alpha-1")
    assert twins.table.game.units["alpha-1"].status == "destroyed" and "DS-CONF-1" in twins.table.rules
    twins.declare("blue", "restore:alpha-1")
    assert twins.table.game.units["alpha-1"] == scramble(twins.map.game).units["alpha-1"]
    twins.declare("red", "lose:far-1")
    assert twins.table.game.result.winner == "blue"


def test_breaching_and_bridging_are_the_same(stage):
    blue = [tanks("alpha", 10, 11.2, 2), tanks("layer", 30, 14.2, design=AVLB | SAPPER), IDLE]
    for twins in twins_of(engineered(stage, blue, line("wire"), features=[STREAM]), range(2)):
        both(twins, "breach", site="wire-1")
        twins.act("red", "finish_turn")
        both(twins, "lay_bridge", unit="layer", element="layer-1", site="stream")
        assert {"EN-1", "DS-ENG-1"} <= twins.table.rules


def test_a_weakened_bridge_falls_under_a_declared_crossing(stage):
    (twins,) = twins_of(blown(stage, 1, 1), [1])
    twins.on_map("blue", "move", unit="alpha", paths={"alpha-1": [[10, 18]]})
    twins.on_table("blue", "move", unit="alpha")
    twins.declare("blue", "cross:bridge:alpha-1")
    settle(twins)
    assert twins.table.game.units["alpha-1"].status == "destroyed"


def test_missiles_and_shock_waves_under_water_are_the_same(sqlite, library):
    blue = [at_depth("alpha", 10, 20, "bottom", armed("gms-h")), IDLE]
    table = flooded(sqlite, library, blue, [tanks("foe", 10, 26, 2), FAR])
    waves = set()
    for twins in twins_of(table):
        both(twins, "fire", shots=shots((1, 1)))
        waves |= twins.table.rules
    assert "UW-11" in waves


def test_the_owner_declares_what_sonar_has_found(sqlite, library):
    table = flooded(
        sqlite, library, [tanks("alpha", 10, 5, design=DEAF), ears("ears", 60, 5)], [tanks("foe", 10, 30)], **REAL
    )
    assert table.game.markers["depth:foe-1"].kind == "bottom"
    declared = {
        side: {e.id for e in SYSTEM.real_table.declarations(view(table.game, side), side)} for side in ("blue", "red")
    }
    assert "detected:foe" in declared["red"] and not any("foe" in key for key in declared["blue"])
    (twins,) = twins_of(table, [1])
    twins.declare("red", "detected:foe")
    twins.declare("blue", "ashore:alpha")
    assert {twins.table.game.units[key].seen_by for key in ("foe-1", "alpha-1")} == {"public"}


@pytest.mark.parametrize(
    ("scenario", "how"),
    [
        ("crossroads-skirmish", {"typed": True}),
        ("crossroads-skirmish", {"hints": True}),
        ("aller-bridge", {}),
        ("widows-reef", {}),
        ("cape-sorrel", {}),
    ],
)
def test_each_scenario_is_fought_to_its_end(library, scenario, how):
    game = library.lay_out(scenario)
    assert fight_on_a_real_table(SYSTEM, replace(game, setup=replace(game.setup, turns=2)), 1, **how).game.result
