"""Which unit acts next."""

from collections.abc import Callable, Iterator

from app.rules.portable.actions import EndTurn, Order
from app.rules.portable.bot import weights
from app.rules.portable.bot.followers import plan_commander, plan_transport
from app.rules.portable.bot.guns import plan_gun
from app.rules.portable.bot.outlook import Outlook, Plan
from app.rules.portable.bot.troops import carry_on, plan_troops
from app.rules.portable.state import Role, Unit

# In the order that they act. Commanders go last, so that they can ride with a unit or else follow the fighting.
PLANNERS: dict[Role, Callable[[Outlook, Unit], Plan | None]] = {
    "gun": plan_gun,
    "transport": plan_transport,
    "machine_gun": plan_troops,
    "troops": plan_troops,
    "commander": plan_commander,
}
_RANK = {role: rank for rank, role in enumerate(PLANNERS)}


def next_order(outlook: Outlook, ready: list[Unit]) -> Order:
    field, progress = outlook.field, outlook.view.progress
    active = field.standing(progress.active.unit) if progress.active else None
    fights_on = active and active in ready and PLANNERS[field.type(active).role] is plan_troops
    if active and progress.active and fights_on and (order := carry_on(outlook, active, progress.active)):
        return order
    fresh = _in_turn(outlook, [unit for unit in ready if unit.id not in progress.acted and unit is not active])
    rationed = progress.left is not None and progress.left < len(fresh)
    if rationed or len(field.army(outlook.side)) <= weights.FEW_UNITS:
        chosen = _best(outlook, fresh)
    else:
        chosen = next(_plans(outlook, fresh), None)
    return chosen.order if chosen else EndTurn()


def _plans(outlook: Outlook, units: list[Unit]) -> Iterator[Plan]:
    return (plan for unit in units if (plan := PLANNERS[outlook.field.type(unit).role](outlook, unit)))


def _best(outlook: Outlook, fresh: list[Unit]) -> Plan | None:
    commanders = [unit for unit in fresh if outlook.field.type(unit).role == "commander"]
    for units in ([unit for unit in fresh if unit not in commanders], commanders):
        if plan := max(_plans(outlook, units), key=lambda plan: plan.gain, default=None):
            return plan
    return None


def _in_turn(outlook: Outlook, fresh: list[Unit]) -> list[Unit]:
    """A fixed order, resumed after the last unit that acted. Those that stood idle get a second look at the end."""
    field, progress = outlook.field, outlook.view.progress

    def place(unit: Unit) -> tuple[int, bool, str]:
        # Fire goes in before the charge.
        return _RANK[field.type(unit).role], not field.type(unit).range, unit.id

    acted = [unit for key in progress.acted if (unit := field.game.units.get(key)) and unit.side == outlook.side]
    # A commander may have only ridden along, which says nothing of whose turn it is.
    leaders = [unit for unit in acted if field.type(unit).role != "commander"]
    last = place(leaders[-1]) if leaders else (-1, False, "")
    return sorted(fresh, key=lambda unit: (place(unit) < last, place(unit)))
