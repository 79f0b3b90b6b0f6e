"""Orders for horse, foot and machine guns: each square in reach is weighed with the shot or attack that it offers."""

from collections.abc import Iterator

from app.rules.portable.actions import Attack, Fire, Move, Order, Remount
from app.rules.portable.bot import weights
from app.rules.portable.bot.danger import Danger
from app.rules.portable.bot.goals import goal_of
from app.rules.portable.bot.outlook import Outlook, Plan
from app.rules.portable.bot.worth import attack_worth, best_shot, placed
from app.rules.portable.forecast import attack_odds
from app.rules.portable.movement import facings_after, mover_of
from app.rules.portable.orders import barred_by_house_rule
from app.rules.portable.situations import move_of, range_of
from app.rules.portable.state import Activation, Unit

# A way to act from one square: its worth, the facing that it ends with, and its first order.
Option = tuple[float, str, Order | None]
ROUNDING = 1e-9


def plan_troops(outlook: Outlook, unit: Unit, has_fired: bool = False) -> Plan | None:
    plan = Planner(outlook, unit, has_fired).best()
    drill = None if has_fired else _remount(outlook, unit)
    return drill if drill and (plan is None or plan.gain < drill.gain) else plan


def carry_on(outlook: Outlook, unit: Unit, so_far: Activation) -> Order | None:
    """The rest of an activation. It never turns a unit that has moved, so it cannot go round in circles."""
    if so_far.fired and so_far.may_move and not so_far.path:
        plan = plan_troops(outlook, unit, has_fired=True)
        return plan.order if plan else None
    if so_far.may_fire and not so_far.fired and (shot := best_shot(outlook, unit, stationary=False)):
        return Fire(unit.id, shot.target.id)
    attacks = [each for each in _attacks(outlook, unit, unit.square) if outlook.field.faces(unit, each[1])]
    worth, target = max(attacks, key=lambda attack: attack[0], default=(0.0, unit))
    return Attack(unit.id, target.id) if worth > 0 else None


def _attacks(outlook: Outlook, unit: Unit, cell: str) -> Iterator[tuple[float, Unit]]:
    field = outlook.field
    if outlook.exhausted or field.type(unit).role != "troops" or cell not in field.enemy_zone(unit.side):
        return
    commander = field.commander_with(unit)
    rides = bool(commander and commander.id not in field.game.progress.acted and field.has_room(cell, commander))
    for enemy in field.enemies_beside(unit.side, cell):
        attack = Attack(unit.id, enemy.id, cell, (), rides)
        if not barred_by_house_rule(field, attack):
            yield attack_worth(outlook, unit, cell, enemy, attack_odds(field, attack)), enemy


class Planner:
    def __init__(self, outlook: Outlook, unit: Unit, has_fired: bool) -> None:
        self.outlook, self.field, self.unit, self.kind = outlook, outlook.field, unit, outlook.field.type(unit)
        self.shoots = self.kind.range > 0 and not has_fired
        self.mover = mover_of(self.field, unit, has_fired)
        self.danger = Danger(outlook, unit, move_of(self.field, unit).value + 1)
        self.goal = goal_of(outlook, unit)

    def best(self) -> Plan | None:
        unit, caution = self.unit, self.outlook.stance.caution
        idle = self._standing(unit.square) - caution * self.danger.at(unit.square, unit.facing)
        best_worth, best_order = idle + weights.WORTH_AN_ORDER, None
        options = [
            (self._standing(cell) + worth, cell, facing, order)
            for cell in (unit.square, *self.mover.routes)
            for worth, facing, order in self._options(cell)
        ]
        # Danger only subtracts, so the search can stop at the first option that could not win even without it.
        for hope, cell, facing, order in sorted(options, key=lambda option: -option[0]):
            if hope <= best_worth:
                break
            facing = facing or self.danger.front(cell)
            worth = hope - caution * self.danger.at(cell, facing, too_much=(hope - best_worth) / caution + ROUNDING)
            if worth > best_worth:
                best_worth, best_order = worth, order or Move(unit.id, cell, facing)
        return Plan(best_worth - idle, self._parting_shot(best_order)) if best_order else None

    def _range(self, cell: str) -> int:
        if not self.field.setup.house_rules:
            return self.kind.range
        return range_of(self.field, placed(self.unit, cell, self.unit.facing)).value

    def _standing(self, cell: str) -> float:
        return self.outlook.ground_worth(cell) + self.goal.worth(cell)

    def _options(self, cell: str) -> Iterator[Option]:
        """A blank facing means toward the enemy, and no order a plain move; both are filled in only if needed."""
        unit, field, outlook = self.unit, self.field, self.outlook
        stays, touching = cell == unit.at, cell in field.enemy_zone(unit.side)
        path = (cell,) if stays else self.mover.routes[cell]
        fires = self.shoots and outlook.to_enemy(cell) <= self._range(cell) and self.mover.leaves_fire(path)
        if not (stays or touching or fires):
            yield 0.0, "", None
            return
        squarely = self.danger.facings(cell)
        front = max(facings_after(field, unit, path), key=squarely.__getitem__)
        attacks = {
            field.grid.neighbours[cell][enemy.square]: (worth, enemy) for worth, enemy in _attacks(outlook, unit, cell)
        }
        for facing in dict.fromkeys((*[unit.facing] * stays, front, *attacks)):
            still = stays and facing == unit.facing
            shot = best_shot(outlook, placed(unit, cell, facing), stationary=still) if fires else None
            attack, enemy = attacks.get(facing, (0.0, unit))
            if shot:
                order = Fire(unit.id, shot.target.id, facing) if stays else Move(unit.id, cell, facing)
                yield shot.worth + max(0.0, attack), facing, order
            elif attack > 0:
                yield attack, facing, Attack(unit.id, enemy.id, cell)
            elif not still:
                turned = squarely[facing] - squarely[unit.facing] if stays else 0.0
                yield weights.FRONT_TO_ENEMY * turned, facing, Move(unit.id, cell, facing)

    def _parting_shot(self, order: Order) -> Order:
        """A unit about to make a short move with no shot at the end of it fires first (PW-TS-5)."""
        unit = self.unit
        if not (self.shoots and isinstance(order, Move) and order.to and order.facing):
            return order
        if not self.mover.leaves_fire(self.mover.path_to(order.to)):
            return order
        shot = best_shot(self.outlook, unit, stationary=False)
        if shot and not best_shot(self.outlook, placed(unit, order.to, order.facing), stationary=False):
            return Fire(unit.id, shot.target.id, will_move=True)
        return order


def _remount(outlook: Outlook, unit: Unit) -> Plan | None:
    """PW-UN-4: dragoons ride to the fight and get down for it."""
    kind = outlook.field.type(unit)
    if not kind.remount:
        return None
    other, distance = outlook.view.setup.types[kind.remount], outlook.to_enemy(unit.square)
    if other.range > kind.range:
        wanted = distance <= weights.DISMOUNT_WITHIN
    else:
        wanted = distance > weights.MOUNT_BEYOND and outlook.stance is not weights.HOLD
    return Plan(weights.DRILL, Remount(unit.id, Danger(outlook, unit, 0).front(unit.square))) if wanted else None
