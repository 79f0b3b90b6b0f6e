"""Answers given out of turn: how many pool dice, and how to meet a blow."""

from math import ceil

from app.engine.questions import Choose, Pick
from app.rules.shadowrun import pools
from app.rules.shadowrun.blows import Exchange, guard
from app.rules.shadowrun.bot.attacks import exposure
from app.rules.shadowrun.damage import DEFENCE_POOL
from app.rules.shadowrun.dice import Test
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.initiative import RELEASE
from app.rules.shadowrun.interception import INTERCEPTION
from app.rules.shadowrun.melee import FULL, MELEE_DEFENCE
from app.rules.shadowrun.state import Unit


def expected(test: Test) -> float:
    return sum(successes * chance for successes, chance in enumerate(test.odds))


def answer(field: Field, question: Pick) -> Choose | None:
    """None where the standing answer is the best."""
    unit, other = field.units.get(question.unit or ""), field.units.get(question.other or "")
    most = max((int(choice.id) for choice in question.choices if choice.id.isdigit()), default=0)
    if question.topic == RELEASE:
        return Choose("act")
    if unit and question.topic == DEFENCE_POOL:
        return Choose(str(_share(field, unit, most)))
    if unit and question.topic == INTERCEPTION:
        return Choose(str(pools.standing_share(most)))
    if unit and other and question.topic == MELEE_DEFENCE:
        can_dodge = any(choice.id == FULL for choice in question.choices)
        return Choose(FULL if can_dodge and _outclassed(field, unit, other, most) else str(most))
    return None


def _share(field: Field, unit: Unit, most: int) -> int:
    """This hit is certain, and those still to come before its pool refills may well miss."""
    acting = field.game.progress.acting
    second_shot = bool(acting and acting.unit != unit.id and acting.simple)
    return ceil(most / (1 + 0.4 * (second_shot + min(2, exposure(field, unit)))))


def _outclassed(field: Field, unit: Unit, attacker: Unit, most: int) -> bool:
    """Dice that cannot win the exchange do more good against the damage."""
    game, footing = field.game, field.footing(attacker, unit)
    exchange = Exchange(game=game, attacker=attacker, defender=unit, arm=guard(game, attacker), footing=footing)
    return exchange.blow(attacking=False).parries or expected(exchange.test(False, most)) < 0.3 * expected(
        exchange.test(True, 0)
    )
