"""The same orders, measurements and dice give the same battle on the map and on a real board."""

from random import Random

import pytest
from msgspec.structs import replace

from app.engine.questions import Pick, as_json
from app.engine.views import view
from app.rules.portable import SYSTEM
from app.rules.portable.actions import Attack, Fire, Move
from app.rules.portable.artillery import AimGuns
from app.rules.portable.field import field_of
from app.rules.portable.orders import activation_of, clash_of
from tests.support.portable import MODULE, crowded, laid_out, modifiers, refused, scenario
from tests.support.twins import Twins, fight_on_a_real_table


def outcome(game):
    units = {key: (unit.sp, unit.type, unit.limbered, unit.last_target) for key, unit in game.units.items()}
    return units, game.progress.turn, game.progress.exhausted, game.result


def scramble(game):
    """Every stack somewhere else, all facing the wrong way."""
    field = field_of(game)
    moved = dict(
        zip(field.stacks, (cell for cell in field.grid.cells if cell not in game.setup.board.terrain), strict=False)
    )
    return replace(game, units={key: replace(unit, at=moved[unit.at], facing="N") for key, unit in game.units.items()})


def mirror_order(twins, side, order):
    """Give the table the order that a player would, having moved the figures as the map did."""
    field, fields = field_of(twins.map.game), as_json(order)
    kind, active = fields.pop("type"), twins.table.game.progress.active
    has_moved = active and active.unit == fields.get("unit") and active.path
    charge = (
        isinstance(order, Attack) and clash_of(field, activation_of(field, field.game.units[order.unit]), order).charge
    )
    twins.on_map(side, kind, **fields)
    if isinstance(order, Move):
        if not has_moved:
            twins.on_table(side, "move", unit=order.unit, short=True)
    elif isinstance(order, Attack):
        twins.on_table(side, "attack", unit=order.unit, target=order.target, charge=bool(charge))
    else:
        if isinstance(order, Fire) and order.facing and not has_moved:
            twins.on_table(side, "move", unit=order.unit, short=True)
        twins.on_table(side, kind, **{key: value for key, value in fields.items() if key != "facing"})


def mirror_choice(twins, side, choice):
    twins.on_map(side, "choose", choice=choice)
    offered = [each.id for each in twins.table.question.choices] if isinstance(twins.table.question, Pick) else []
    twins.on_table(side, "choose", choice=next(each for each in (choice.partition(":")[0], "back") if each in offered))


def catch_up(twins):
    """What the map sees for itself: no room to retreat or advance, and a side with nothing to do."""
    while (
        isinstance(asked := twins.map.question, Pick) and asked.topic == "retreat" and asked.choices[-1].id != "stand"
    ):
        # Where a commander flees to is settled on the board.
        twins.on_map(asked.side, "choose", choice=asked.absent)
    if turns_ended(twins.table) > turns_ended(twins.map):
        # The last unit could still have changed its facing.
        twins.on_map(twins.map.question.side, "end_turn")
    while (asked := twins.table.question) and not same(asked, twins.map.question):
        if isinstance(asked, Pick):
            twins.on_table(asked.side, "choose", choice={"retreat": "stand", "advance": "stay"}[asked.topic])
        else:
            twins.on_table(asked.side, "aim" if isinstance(asked, AimGuns) else "end_turn")


def turns_ended(played):
    return sum(entry.text.endswith("ended their turn.") for entry in played.log)


def same(asked, on_map):
    return on_map and (asked.key, getattr(asked, "unit", None)) == (on_map.key, getattr(on_map, "unit", None))


ARMIES = (
    "horse B4 galloper, commander B4, lobsters C4 trotter elite, foot D4, dragoons E3, saker F3, cavalry H4 poor",
    "horse B6 trotter, horse C6 galloper poor, pike D6 elite, shot E6, commander E6, falconet F7, heavy-artillery E8",
)
GROUND = {"wood": "A5 C6", "river": "E4-H4", "hill": "D6", "built-up": "E6"}


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_battle_comes_out_the_same_on_the_map_and_off_it(library, seed):
    drill = scenario(*ARMIES, size=8, terrain=GROUND, reserves=False, turns=4, tie_break={"hold": ["D6", "D4"]})
    game = laid_out(library, drill, {MODULE: {"trotter_arc": ("all", "front")[seed % 2]}})
    twins, rng = Twins(SYSTEM, game, outcome, scramble, seed), Random(seed)
    while not twins.map.game.result:
        asked = twins.map.question
        seen = view(twins.map.game, asked.side)
        answer = asked.random_answer(seen, rng) if isinstance(asked, Pick) else SYSTEM.advise(seen, asked)
        if isinstance(asked, Pick):
            mirror_choice(twins, asked.side, answer.choice)
        else:
            mirror_order(twins, asked.side, answer)
        catch_up(twins)
        twins.check()
    assert {"PW-FI-2", "PW-AR-4", "PW-CC-3", "PW-RH-1"} <= twins.table.rules


@pytest.mark.parametrize("seed", range(3))
def test_whatever_the_page_offers_leads_to_an_end(library, seed):
    options = {"activation": ("all", "die", "cards")[seed % 3], "fight_to_finish": "on"}
    game = laid_out(library, crowded("square") | {"turns": 3}, {MODULE: {}}, options)
    assert fight_on_a_real_table(SYSTEM, game, seed, typed=seed > 0).game.result


def test_fire_takes_its_cover_and_its_commander_from_the_player(battle):
    table = battle("foot A1, commander H1", "foot A12", real_table=True)
    table.fire("r1", "b1")
    assert [ask.name for ask in table.question("red").asks] == ["cover", "leader"]
    (roll,) = table.act("red", "measured", [3], values={"cover": True, "leader": "r2"}).rolls
    assert modifiers(roll) == [("PW-CM-1", 1), ("PW-FI-2", -1), ("PW-FI-2", 1)]
    assert roll["outcome"] == "miss"


def test_a_full_move_still_leaves_no_shot(battle):
    table = battle("foot A1", "foot A12", real_table=True)
    assert "moved up to 2" in table.move("r1").text
    with refused("PW-MV-1"):
        table.fire("r1", "b1")


def test_a_gun_that_proves_to_be_out_of_range_rolls_nothing(battle):
    table = battle("saker A1", "foot A12", real_table=True)
    table.aim("red", r1="b1")
    assert "can fire only up to" in table.act("red", "measured", values={"distance": 11}).text


def test_a_recorded_loss_can_end_the_battle(battle):
    table = battle("foot A1", "foot A12", real_table=True, reserves=False)
    for _ in range(table.unit("b1").sp):
        table.act("blue", "declare", id="lose:b1")
    assert table.game.result.winner == "red"
