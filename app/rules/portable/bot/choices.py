"""The short questions that come up in the middle of a fight."""

from collections.abc import Callable

from msgspec.structs import replace

from app.engine.changes import merged
from app.engine.options import Choice
from app.engine.questions import Choose, Pick
from app.rules.portable.bot import weights
from app.rules.portable.bot.danger import Danger
from app.rules.portable.bot.outlook import Outlook
from app.rules.portable.bot.worth import attack_worth, placed, sp_worth
from app.rules.portable.close_combat import FIGHT_ON
from app.rules.portable.forecast import clash_odds
from app.rules.portable.hooks import Clash
from app.rules.portable.state import Unit

Worth = Callable[[Choice], float]


def choose(outlook: Outlook, pick: Pick) -> Choose:
    unit = outlook.field.standing(pick.unit or "")
    worth: Worth
    if pick.topic == "retreat" and unit:
        worth = _retreat(outlook, unit)
    elif pick.topic == "advance" and unit:
        worth = _advance(outlook, unit, pick.other)
    elif pick.topic == "first_hit":
        # The rearmost first: if it falls back, it leaves room for the others.
        return Choose(max(pick.choices, key=lambda choice: outlook.to_enemy(choice.at) if choice.at else 0).id)
    else:
        # This covers `commander` too. Its first choice is the sure SP, which is worth twice the gamble.
        return Choose(pick.choices[0].id)
    return Choose(max(pick.choices, key=worth).id)


def _retreat(outlook: Outlook, unit: Unit) -> Worth:
    danger = Danger(outlook, unit, 1)

    def worth(choice: Choice) -> float:
        cell = choice.at or unit.square
        if not choice.at and unit.sp == 1:
            return float("-inf")
        standing = outlook.ground_worth(cell) - outlook.stance.caution * danger.at(cell, unit.facing)
        return standing if choice.at else standing - sp_worth(outlook.field, unit)

    return worth


def _advance(outlook: Outlook, unit: Unit, pursued: str | None) -> Worth:
    field, danger = outlook.field, Danger(outlook, unit, 1)

    def worth(choice: Choice) -> float:
        cell, facing, gain = choice.at or unit.square, unit.facing, 0.0
        if choice.at:
            gain = outlook.stance.pace / 2 - weights.WORTH_AN_ORDER
        if choice.id == FIGHT_ON and (enemy := field.standing(pursued or "")):
            facing = field.grid.neighbours[cell][enemy.square]
            gain += _further_round(outlook, unit, cell, facing, enemy)
        elif faced := field.standing(choice.id.partition(":")[2]):
            facing = field.grid.neighbours[cell][faced.square]
        return gain + outlook.ground_worth(cell) - outlook.stance.caution * danger.at(cell, facing)

    return worth


def _further_round(outlook: Outlook, unit: Unit, cell: str, facing: str, enemy: Unit) -> float:
    arrived = {member.id: placed(member, cell, facing) for member in outlook.field.party(unit)}
    then = Outlook(replace(outlook.view, units=merged(outlook.view.units, arrived)), outlook.side)
    return attack_worth(then, arrived[unit.id], cell, enemy, clash_odds(then.field, Clash(unit.id, enemy.id)))
