"""The odds, against icepool and against playing out every roll of the dice."""

from collections import Counter
from itertools import product

import msgspec
import pytest
from icepool import d6

from app.engine import runner
from app.engine.dice import Seed
from app.engine.questions import Pick, as_json, question_for
from app.rules.portable.actions import Attack, Fire
from app.rules.portable.field import field_of
from app.rules.portable.forecast import attack_odds, fire_odds, order_odds
from tests.support.portable import MODULE, laid_out, scenario
from tests.support.table import Script

RETREATS_ON = {"elite": 3, "average": 4, "poor": 5}


def chance_of(event):
    return float(event.probability(True))


def calculate(library, **chosen):
    _, calculator = library.calculators["portable-charge"]
    return calculator.run(msgspec.convert(chosen, calculator.parameters), library.data["portable"])


def charge_by_icepool(charger, defender, quality, aspect, ground, commander):
    shock = (charger, defender) == ("galloper", "trotter")
    own_bonus = (commander in ("charger", "both")) - (ground in ("hill", "ditch"))
    their_bonus = (commander in ("defender", "both")) + (ground == "wood") - shock
    repulsed = (d6 == 6) & (d6 >= RETREATS_ON[quality]) & shock
    contact = repulsed.map(lambda stopped: not stopped)
    return {
        "repulsed": chance_of(repulsed),
        "defender_hit": chance_of(contact & (d6 + their_bonus < (4 if aspect == "front" else 5))),
        "charger_hit_in_melee": chance_of(contact & (d6 + own_bonus < 4) & (not shock)),
    }


@pytest.mark.parametrize("charger", ["galloper", "trotter"])
@pytest.mark.parametrize("defender", ["galloper", "trotter"])
def test_the_charge_calculator_agrees_with_icepool_for_every_input(library, charger, defender):
    grounds, commanders = ("open", "hill", "ditch", "wood"), ("neither", "charger", "defender", "both")
    for rest in product(RETREATS_ON, ("front", "flank"), grounds, commanders):
        chosen = dict(zip(("quality", "aspect", "ground", "commander"), rest, strict=True))
        chosen |= {"charger": charger, "defender": defender}
        assert calculate(library, **chosen) == pytest.approx(charge_by_icepool(**chosen)), chosen


def test_the_posts_charge_worked_by_hand(library):
    expected = {"repulsed": 1 / 6 * 3 / 6, "defender_hit": 11 / 12 * 4 / 6, "charger_hit_in_melee": 0}
    assert calculate(library, charger="galloper", defender="trotter") == pytest.approx(expected)


@pytest.mark.parametrize(
    ("red", "terrain", "order", "dice", "bonus"),
    [
        ("shot D4", {}, {}, 1, 1),
        ("shot D4", {}, {"will_move": True}, 1, 0),
        ("shot D4 E", {"wood": "D6"}, {"facing": "N"}, 1, -1),
        ("machine-gun D4, commander D3", {"ditch": "D6"}, {}, 3, 1),
    ],
)
def test_the_odds_of_small_arms_agree_with_icepool(battle, red, terrain, order, dice, bonus):
    table = battle(red, "pike D6", terrain=terrain)
    odds = order_odds(field_of(table.game), table.question("red").check(table.game, Fire("r1", "b1", **order)))
    assert odds.hit == pytest.approx(chance_of(dice @ (d6 + bonus >= 5) >= 1))
    assert table.fire("r1", "b1", [1] * dice, **order).rolls[0]["check"] == msgspec.json.decode(
        msgspec.json.encode(odds.check)
    )


@pytest.mark.parametrize(
    ("red", "terrain", "bonus"),
    [("saker D4", {}, 3), ("saker D2", {"wood": "D6"}, 1), ("field-artillery D2", {"wood": "D5-D6"}, -1)],
)
def test_the_odds_of_a_gun_agree_with_icepool(battle, red, terrain, bonus):
    table = battle(red, "pike D6", terrain=terrain)
    odds = fire_odds(field_of(table.game), table.unit("r1"), table.unit("b1"))
    assert odds.hit == pytest.approx(chance_of(d6 + bonus >= 5))


def cup_of(dice):
    script = Script()
    script.dice = list(dice)
    return script((Seed.of(bytes(32)),))


def first_round(system, game, order, dice):
    """The rolls up to the end of the first round, and the game once every choice has had its standing answer."""
    cup = cup_of([*dice, 1, 1, 1, 1, 1, 1])
    outcome = runner.answer(system, game, cup, "red", as_json(order))
    entries = outcome.entries
    while isinstance(question := question_for(outcome.game, outcome.game.flow.asked[0].side), Pick):
        outcome = runner.answer(system, outcome.game, cup, question.side, as_json(question.fallback(outcome.game)))
        entries += outcome.entries
    rolls = [roll for entry in entries for roll in entry.rolls]
    melee = [number for number, roll in enumerate(rolls, 1) if roll.check.rule == "PW-CC-3"]
    return rolls[: max(melee, default=None)], outcome.game


def played_out(system, game, order):
    chances, untried = Counter(), [()]
    while untried:
        dice = untried.pop()
        rolls, after = first_round(system, game, order, dice)
        if len(rolls) > len(dice):
            untried += [(*dice, face) for face in range(1, 7)]
            continue
        melee = {roll.label[:2]: roll.outcome for roll in rolls if roll.check.rule == "PW-CC-3"}
        repulsed = not melee and after.units["r1"].at is not None
        happened = {
            "contact": bool(melee),
            "repulsed": repulsed,
            "weakened": any(roll.check.rule == "PW-RH-1" for roll in rolls) and not repulsed,
            "attacker_hit": melee.get("r1") == "hit",
            "defender_hit": melee.get("b1") == "hit",
        }
        chances.update({event: did / 6 ** len(dice) for event, did in happened.items()})
    return dict(chances)


@pytest.mark.parametrize(
    ("red", "blue", "terrain", "module", "sp"),
    [
        ("horse D2 galloper", "horse D6 trotter", {}, {}, 3),
        ("horse D2 galloper", "horse D6 trotter", {}, None, 3),
        ("horse D2 galloper poor", "horse D6 trotter E, commander D7", {"wood": "D6"}, {}, 1),
        ("horse D3 galloper elite, pike D4", "lobsters D6 trotter", {"impassable": "C5 E5"}, {}, 3),
        ("horse D2 galloper", "horse D6 trotter N", {}, {"trotter_arc": "front"}, 3),
        ("horse D2 galloper", "pike D6", {}, {"galloper_shock": "all"}, 3),
        ("pike D3, commander D3", "horse D6 trotter", {"hill": "D6"}, {}, 4),
    ],
)
def test_the_odds_of_a_charge_agree_with_playing_every_roll(library, red, blue, terrain, module, sp):
    system = library.games["portable"].system
    table = laid_out(library, scenario(red, blue, terrain=terrain), {} if module is None else {MODULE: module})
    table = msgspec.structs.replace(
        table, units=table.units | {"r1": msgspec.structs.replace(table.units["r1"], sp=sp)}
    )
    game = runner.start(system, table, cup_of([])).game
    order = question_for(game, "red").check(game, Attack("r1", "b1", "D5"))
    odds = attack_odds(field_of(game), order)
    forecast = {event: getattr(odds.approach, event) for event in ("contact", "repulsed", "weakened")}
    forecast |= {"attacker_hit": odds.attacker_hit, "defender_hit": odds.defender_hit}
    assert forecast == pytest.approx(played_out(system, game, order))
