"""Commanders and transports, who are of use only beside other units and safe only in a square with one."""

from collections.abc import Callable

from app.rules.portable.actions import Move
from app.rules.portable.artillery import guns
from app.rules.portable.bot import weights
from app.rules.portable.bot.danger import Danger
from app.rules.portable.bot.outlook import Outlook, Plan
from app.rules.portable.movement import mover_of
from app.rules.portable.state import Unit


def plan_commander(outlook: Outlook, commander: Unit) -> Plan | None:
    field, distance = outlook.field, outlook.chart.distance
    others = [unit.square for unit in field.army(outlook.side) if field.type(unit).role == "commander"]
    others.remove(commander.square)
    # PW-CM-2: a second commander adds nothing. The nearer the enemy, the more a unit needs the first.
    needs = {
        unit.square: weights.LEADERSHIP / max(1, outlook.to_enemy(unit.square) - 1)
        for unit in field.army(outlook.side)
        if field.type(unit).fights and all(distance[unit.square][other] > 1 for other in others)
    }
    neediest = max(needs, key=lambda cell: needs[cell] / (1 + distance[commander.square][cell]), default=None)

    def use(cell: str) -> float:
        led = needs.get(cell, 0.0) + sum(needs.get(near, 0.0) for near in field.grid.neighbours[cell])
        return led - (weights.FOLLOWING_PACE * max(0, distance[neediest][cell] - 1) if neediest else 0.0)

    return _follow(outlook, commander, use)


def plan_transport(outlook: Outlook, transport: Unit) -> Plan | None:
    field, march = outlook.field, outlook.chart.march
    teamless = [gun.square for gun in guns(field, outlook.side) if field.has_room(gun.square, transport)]
    return _follow(
        outlook,
        transport,
        lambda cell: -weights.FOLLOWING_PACE * min((march[gun][cell] for gun in teamless), default=0),
    )


def _follow(outlook: Outlook, unit: Unit, use: Callable[[str], float]) -> Plan | None:
    field = outlook.field
    danger = Danger(outlook, unit, field.type(unit).move + 1)

    def hope(cell: str) -> float:
        escort = field.stacks.get(cell, {}).get("fighting")
        return use(cell) + (weights.ESCORT if escort and escort.sp > 1 else 0.0)

    def risk(cell: str) -> float:
        escort = field.stacks.get(cell, {}).get("fighting")
        if escort and escort.sp > 1:
            return 0.0
        # An escort on its last SP has to be destroyed first (PW-CM-4).
        return danger.at(cell, unit.facing) / (4 if escort else 1)

    idle = hope(unit.square) - risk(unit.square)
    best_worth, best_cell = idle + weights.WORTH_AN_ORDER, None
    hopes = {cell: hope(cell) for cell in mover_of(field, unit).routes}
    for cell in sorted(hopes, key=lambda cell: -hopes[cell]):
        if hopes[cell] <= best_worth:
            break
        if (worth := hopes[cell] - risk(cell)) > best_worth:
            best_worth, best_cell = worth, cell
    return Plan(best_worth - idle, Move(unit.id, best_cell)) if best_cell else None
