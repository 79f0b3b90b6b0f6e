"""Exhaustion and victory (PW-EX)."""

from math import ceil
from typing import Annotated

from app.engine.measures import Measure, asked
from app.engine.state import Result
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.portable.field import field_of
from app.rules.portable.state import Battle, Small, Umpire

CARDS_A_TURN = 4


def starting_sp(game: Battle, side: str) -> int:
    return sum(unit.full_sp for unit in game.units.values() if unit.side == side)


def lost_sp(game: Battle, side: str) -> int:
    return sum(unit.full_sp - unit.sp for unit in game.units.values() if unit.side == side)


def exhaustion_point(game: Battle, side: str) -> int:
    return ceil(starting_sp(game, side) / (2 if game.setup.options["exhaustion"] == "half" else 3))


def exhaustion_rules(game: Battle) -> list[str]:
    return ["PW-EX-1", "PW-EX-2", *["PW-OP-12"] * (game.setup.options["exhaustion"] == "half")]


def _end(umpire: Umpire, winner: str | None, why: str, *rules: str) -> None:
    verdict = f"{umpire.game.setup.side_name(winner)} won" if winner else "The battle was drawn"
    result = Result(winner, f"{verdict}: {why}.")
    umpire.finish(result)
    umpire.log(result.text, *rules, side=winner)


@stored("portable.check_armies")
class CheckArmies(Step, frozen=True):
    """PW-EX-4. It follows a whole combat or artillery phase, so that both sides can be lost together."""

    def run(self, umpire: Umpire) -> None:
        field, setup = field_of(umpire.game), umpire.game.setup
        beaten = [side for side in setup.sides if not any(field.type(unit).fights for unit in field.army(side.id))]
        if len(beaten) == 2:
            _end(umpire, None, "neither side had a fighting unit left", "PW-EX-4")
        elif beaten:
            _end(umpire, setup.opponent(beaten[0].id), f"{beaten[0].name} had no fighting unit left", "PW-EX-4")


@stored("portable.end_of_turn")
class EndOfTurn(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        game = umpire.game
        for side in game.setup.sides:
            lost, point = lost_sp(game, side.id), exhaustion_point(game, side.id)
            if lost >= point and side.id not in game.progress.exhausted:
                umpire.advance(exhausted=umpire.game.progress.exhausted | {side.id: game.progress.bound})
                text = f"{side.name} became exhausted, with {lost} SP lost against a limit of {point}."
                umpire.log(text, *exhaustion_rules(game), side=side.id)
        if len(umpire.game.progress.exhausted) == 2:
            umpire.log("Both sides were exhausted, and the fighting died away.", "PW-EX-1")
        elif game.progress.bound >= game.setup.turns * (CARDS_A_TURN if game.setup.cards else 1):
            umpire.log(f"Night fell at the end of turn {game.progress.turn}.", "PW-EX-4")
        else:
            return
        _judge(umpire)


def _judge(umpire: Umpire) -> None:
    """PW-EX-5: exhaustion first, then the scenario's tie-break, then the share of SP lost."""
    game, setup = umpire.game, umpire.game.setup
    sides, exhausted, tie_break = [side.id for side in setup.sides], game.progress.exhausted, setup.tie_break
    own_rules = [tie_break.rule] if tie_break.rule else []

    if winner := _highest({side: exhausted.get(side, game.progress.bound + 1) for side in sides}):
        loser = setup.side_name(setup.opponent(winner))
        _end(umpire, winner, f"{loser} became exhausted{' first' * (len(exhausted) == 2)}", "PW-EX-5")
    elif tie_break.side and not exhausted:
        _end(umpire, tie_break.side, "they held the field, with neither side exhausted", "PW-EX-5", *own_rules)
    elif winner := _highest(_objectives_held(umpire)):
        _end(umpire, winner, "they held more of the objectives", "PW-EX-5", *own_rules)
    else:
        winner = _highest({side: -lost_sp(game, side) / starting_sp(game, side) for side in sides})
        why = "they lost the smaller share of their strength" if winner else "both lost the same share of strength"
        _end(umpire, winner, why, "PW-EX-5")


@stored("portable.objectives")
class Objectives(Measure, frozen=True):
    held: Annotated[dict[str, Small], asked("Held", remember="never")] = {}


def _objectives_held(umpire: Umpire) -> dict[str, float]:
    field, setup = field_of(umpire.game), umpire.game.setup
    holders = [unit.side for cell in setup.tie_break.hold if (unit := field.stacks.get(cell, {}).get("fighting"))]
    on_the_map = Objectives({side.id: holders.count(side.id) for side in setup.sides})
    offered = {"held": {side.id: side.name for side in setup.sides if setup.tie_break.hold}}
    about = "how many objectives each side holds with a fighting unit"
    held = umpire.measure(setup.sides[0].id, about, Objectives, lambda: on_the_map, offered=offered).held
    return {side.id: held.get(side.id, 0) for side in setup.sides}


def _highest(scores: dict[str, float]) -> str | None:
    return max(scores, key=lambda side: scores[side]) if len(set(scores.values())) > 1 else None
