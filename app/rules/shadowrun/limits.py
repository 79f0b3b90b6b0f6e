"""What an action has room for (SR-ACT-1). Offers and acceptance both come through `check_order`."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from app.engine.errors import Refusal, listing
from app.rules.shadowrun import hooks
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.hooks import Cost
from app.rules.shadowrun.order import Attack, CharacterOrder
from app.rules.shadowrun.state import Acting, Unit

AnOrder = TypeVar("AnOrder", bound=CharacterOrder)


def cost_of(field: Field, unit: Unit, order: CharacterOrder) -> Cost:
    return hooks.COST(order.cost(field, unit), field.game, order)


def left_after(acting: Acting, cost: Cost) -> tuple[int, int]:
    """Simple and Free Actions. A further Free Action takes the place of a Simple one."""
    free = acting.free - cost.count("free")
    return acting.simple - cost.count("simple") - 2 * cost.count("complex") + min(0, free), max(0, free)


def in_words(acting: Acting) -> str:
    simple = ("", "one Simple Action", "two Simple Actions or a Complex one")[min(2, acting.simple)]
    return listing(filter(None, ["a Free Action" * bool(acting.free), simple]), "and") or "no actions"


def is_acting(field: Field, unit: Unit) -> bool:
    acting = field.game.progress.acting
    return acting is not None and acting.unit == unit.id


def bound_to(field: Field, unit: Unit) -> list[Unit] | None:
    """Whom its declaration lets it attack now: one enemy or nobody. None if it is free to choose."""
    declared = field.game.progress.declared
    if unit.id not in declared or field.acting(unit).attacked:
        return None
    return [each for each in field.targets(unit) if each.id == declared[unit.id]]


def _check_declared(field: Field, unit: Unit, order: Attack) -> None:
    bound = bound_to(field, unit)
    if bound and bound[0].id != order.target:
        raise Refusal(f"{unit.name} declared an attack on {bound[0].name}. Make that one first.", "SR-INIT-3")
    if bound == [] and field.game.progress.declared[unit.id]:
        raise Refusal(f"{unit.name}'s declared target is out of the fight, so the attack is lost.", "SR-INIT-5")
    if bound == []:
        raise Refusal(f"{unit.name} declared no attack in this phase. Pick another action.", "SR-INIT-3")


def check_order(field: Field, unit: Unit, order: AnOrder) -> AnOrder:
    if refusal := hooks.REFUSAL(None, field.game, order):
        raise refusal
    cost, acting = cost_of(field, unit, order), field.acting(unit)
    if not is_acting(field, unit):
        if not order.out_of_turn or cost != ("free",):
            raise Refusal(f"It is not {unit.name}'s action, so only a Free Action is allowed.", "SR-ACT-1")
        if not unit.alert or unit.free_in == field.game.progress.phase:
            raise Refusal(f"{unit.name} has one Free Action in each phase after its first action.", "SR-ACT-1")
    elif left_after(acting, cost)[0] < 0:
        needs = listing((f"a {each.title()} Action" for each in cost), "and")
        raise Refusal(f"That takes {needs}. {unit.name} has {in_words(acting)} left.", "SR-ACT-1")
    if isinstance(order, Attack):
        field.check_attack(unit)
        _check_declared(field, unit, order)
    return order.check(field, unit)


def offers(field: Field, unit: Unit, kinds: Iterable[type[CharacterOrder]]) -> Iterator[CharacterOrder]:
    for kind in kinds:
        for candidate in kind.candidates(field, unit) if kind.out_of_turn or is_acting(field, unit) else ():
            try:
                yield check_order(field, unit, candidate)
            except Refusal:
                continue
