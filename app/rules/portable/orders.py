"""The question of a side's half-turn: which unit does what. Every order is checked here and nowhere else."""

from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.questions import Question
from app.engine.stored import stored
from app.rules.portable import house
from app.rules.portable.actions import Attack, EndTurn, Fire, Limber, Move, Order, Remount
from app.rules.portable.field import Field, field_of
from app.rules.portable.fire import check_shot, target_named
from app.rules.portable.hooks import Clash
from app.rules.portable.movement import Path, facings_after, mover_of, path_of
from app.rules.portable.real_table import orders as unmapped
from app.rules.portable.situations import attack_forbidden, forbidden, range_of
from app.rules.portable.state import Activation, Battle, Unit


@stored("portable.orders")
class Orders(Question[Order], frozen=True):
    @property
    def task(self) -> str:
        return "give orders"

    def answer_type(self) -> Any:
        return Order

    def prompt(self, view: Battle) -> str:
        left = view.progress.left
        if not any(unit.id not in view.progress.acted for unit in self.ready(view)):
            return "No fresh unit is left to order. End your turn when you are done."
        limit = "" if left is None else f" ({left} activation{'s' * (left != 1)} left)"
        return f"Pick a unit to order{limit}, or end your turn."

    def check(self, view: Battle, action: Order) -> Order:
        if isinstance(action, EndTurn):
            return action
        field = field_of(view)
        unit = field.standing(action.unit)
        if unit is None or unit.side != self.side:
            ready = listing(each.id for each in self.ready(view)) or "none: end your turn"
            raise Refusal(f"You have no unit {action.unit!r} on the board. You can order {ready}.", "PW-TS-3")
        so_far = activation_of(field, unit)
        match action:
            case Move() if view.setup.mapless:
                return unmapped.check_move(field, unit, so_far, action)
            case Move():
                return _check_move(field, unit, so_far, action)
            case Fire():
                return _check_fire(field, unit, so_far, action)
            case Attack():
                attack = _check_attack(field, unit, so_far, action)
                if refusal := barred_by_house_rule(field, attack):
                    raise refusal
                return attack
            case Remount() | Limber():
                return _check_drill(field, unit, so_far, action)

    def ready(self, view: Battle) -> list[Unit]:
        """The units that may still be given an order."""
        field = field_of(view)
        return [unit for unit in field.army(self.side) if view.may_order(unit.id) and _why_not(field, unit) is None]

    def actors(self, view: Battle) -> list[str] | None:
        return [unit.id for unit in self.ready(view)] if view.setup.mapless else None

    def offers_for(self, view: Battle, unit: Unit) -> list[Order]:
        return list(self.legal(view, _candidates(field_of(view), unit)))

    def candidates(self, view: Battle) -> Iterator[Order]:
        yield EndTurn()
        for unit in self.ready(view):
            yield from _candidates(field_of(view), unit)

    def random_answer(self, view: Battle, rng: Random) -> Order:
        """Any offer of any ready unit; listing every unit's offers first would be far slower."""
        ready = self.ready(view)
        fresh = sum(unit.id not in view.progress.acted for unit in ready)
        if rng.random() < (0.03 if fresh else 0.5):
            return EndTurn()
        rng.shuffle(ready)
        return next((rng.choice(offers) for unit in ready if (offers := self.offers_for(view, unit))), EndTurn())


def activation_of(field: Field, unit: Unit) -> Activation:
    """What the unit has done so far in its activation, refusing if it cannot have one."""
    if why := _why_not(field, unit):
        raise Refusal(*why)
    active = field.game.progress.active
    if active is None or active.unit != unit.id:
        return Activation(unit=unit.id)
    # If the referee has put the unit elsewhere, its move is still spent but its path means nothing.
    return replace(active, path=(unit.square,)) if active.path and active.path[-1] != unit.at else active


def clash_of(field: Field, so_far: Activation, order: Attack) -> Clash:
    """An attack is a charge if it directly follows a move that began out of touch with the defender."""
    if field.setup.mapless:
        # The path of a charge is on the board, and only the fact of one matters here.
        return Clash(order.unit, order.target, (field.game.units[order.unit].square,) * 2 * order.charge)
    path = so_far.path or path_of(field.game.units[order.unit], order.to, order.via)
    touched = field.game.units[order.target].at in field.grid.neighbours[path[0]]
    return Clash(order.unit, order.target, () if touched or not so_far.may_move else path)


def barred_by_house_rule(field: Field, order: Attack) -> Refusal | None:
    """For an attack that the book allows."""
    if not house.MAY_ATTACK.is_changed(field.game):
        return None
    unit, target = field.game.units[order.unit], field.game.units[order.target]
    charge = clash_of(field, activation_of(field, unit), order).charge
    return attack_forbidden(field, replace(unit, at=order.to or unit.at), target, charge)


def _why_not(field: Field, unit: Unit) -> tuple[str, str] | None:
    progress = field.game.progress
    if progress.active and progress.active.unit == unit.id:
        return None
    if unit.id in progress.acted:
        if field.type(unit).role == "gun" and unit.last_target:
            return f"{unit.name} fired this turn and cannot move. Order another unit or end your turn.", "PW-MV-1"
        return f"{unit.name} has already acted this turn. Order another unit or end your turn.", "PW-TS-3"
    if progress.left == 0:
        return "You have no activations left. End your turn.", "PW-OP-8" if field.setup.cards else "PW-OP-6"
    gun = field.stacks[unit.square].get("fighting")
    if gun and field.limber(gun) is unit:
        return f"{unit.name} is towing {gun.name}, and the two act as one. Order the gun.", "PW-MV-7"
    return None


def _check_move(field: Field, unit: Unit, so_far: Activation, move: Move) -> Move:
    path = _path(field, unit, so_far, move.to or unit.square, move.via)
    # A unit that has just moved may still settle its facing, within the limits of that move.
    allowed = facings_after(field, unit, so_far.path or path)
    facing = _facing(field, move.facing) or allowed[0]
    if facing not in allowed:
        raise Refusal(f"{unit.name} must face an enemy that it has met. Choose {listing(allowed)}.", "PW-MV-2")
    if len(path) == 1 and facing == unit.facing:
        raise Refusal(f"{unit.name} is already there, facing that way. Give a new square or facing.", "PW-MV-4")
    return Move(unit.id, path[-1], facing, path[1:-1], _rides(field, unit, path, move.with_commander))


def _path(field: Field, unit: Unit, so_far: Activation, to: str, via: Path) -> Path:
    if not so_far.may_move:
        raise Refusal(f"{unit.name} has fired and stays as it is. It can only attack to its front.", "PW-TS-5")
    if so_far.path and (to != unit.at or via):
        raise Refusal(f"{unit.name} has made its move. It can still turn, or you can take the move back.", "PW-TS-4")
    return mover_of(field, unit, so_far.fired).path_to(to, via)


def _facing(field: Field, facing: str | None) -> str | None:
    if facing is not None and facing not in field.grid.facings:
        raise Refusal(f"There is no facing {facing!r} here. Choose {listing(field.grid.facings)}.", "PW-GR-3")
    return facing


def _rides(field: Field, unit: Unit, path: Path, wanted: bool | None) -> bool:
    """PW-CM-2: unless told otherwise, a commander rides along, but does not leave troops to follow a transport."""
    commander = field.commander_with(unit)
    able = commander and commander.id not in field.game.progress.acted and field.has_room(path[-1], commander)
    if commander and (refusal := forbidden(house.MAY_MOVE, field, commander)):
        if wanted:
            raise refusal
        return False
    if wanted and not able:
        detail = f"{unit.name} has no commander who can ride there with it. He needs his activation, and room."
        raise Refusal(detail, "PW-CM-2")
    return bool(able) and len(path) > 1 and (field.exposed(unit.at) is unit if wanted is None else wanted)


def _check_fire(field: Field, unit: Unit, so_far: Activation, fire: Fire) -> Fire:
    turns = not field.setup.mapless and _facing(field, fire.facing) not in (None, unit.facing)
    moved = turns or bool(so_far.path)
    if field.type(unit).role == "gun":
        if not field.setup.cards:
            raise Refusal("Guns fire in the artillery phase. In its activation a gun can only move.", "PW-AR-1")
        if moved or fire.will_move:
            raise Refusal("A gun cannot both fire and move or turn. It can do one or the other.", "PW-MV-1")
    if so_far.fired:
        raise Refusal(f"{unit.name} has already fired this turn. It can fire again next turn.", "PW-FI-1")
    if moved and fire.will_move:
        raise Refusal("A unit cannot fire in the middle of its move. It can fire now and stay put.", "PW-TS-5")
    if turns:
        _check_move(field, unit, so_far, Move(unit.id, facing=fire.facing))
    check_shot(field, replace(unit, facing=fire.facing or unit.facing), target_named(field, unit, fire.target))
    if not so_far.may_fire:
        raise Refusal(f"{unit.name} moved too far to fire. A unit can fire if it moves 1 less.", "PW-MV-1")
    return fire if turns else replace(fire, facing=None)


def _check_attack(field: Field, unit: Unit, so_far: Activation, attack: Attack) -> Attack:
    if field.type(unit).role != "troops":
        raise Refusal(f"{unit.name} cannot attack. Guns, transports and commanders only defend.", "PW-CC-2")
    if field.is_exhausted(unit.side):
        raise Refusal("Your side is exhausted and cannot attack. It can still fire and fall back.", "PW-EX-3")
    target, to = target_named(field, unit, attack.target), attack.to or unit.square
    if field.setup.mapless:
        return unmapped.check_charge(field, unit, so_far, attack)
    if to == unit.at and not attack.via and field.faces(unit, target):
        return Attack(unit.id, target.id, to, (), False)
    path = _path(field, unit, so_far, to, attack.via)
    if target.at not in field.grid.neighbours[to]:
        raise Refusal(f"{to} is not adjacent to {target.name}. Attack from a square beside it.", "PW-CC-1")
    return Attack(unit.id, target.id, to, path[1:-1], _rides(field, unit, path, attack.with_commander))


def _check_drill(field: Field, unit: Unit, so_far: Activation, drill: Remount | Limber) -> Order:
    rule = "PW-UN-4" if isinstance(drill, Remount) else "PW-MV-6"
    if isinstance(drill, Remount) and not field.type(unit).remount:
        raise Refusal(f"{unit.name} cannot mount or dismount. Only dragoons can.", rule)
    if isinstance(drill, Limber):
        transport = field.transport_for(unit)
        if field.type(unit).role != "gun" or transport is None:
            raise Refusal(f"{unit.name} cannot limber. That takes a gun with a transport in its square.", rule)
        if transport.id in field.game.progress.acted and not so_far.path:
            raise Refusal(f"{transport.name} has already acted. Do this next turn, before either acts.", rule)
    if so_far.path or so_far.fired:
        raise Refusal(f"{unit.name} has begun its activation. Do this next turn, as its only order.", rule)
    return replace(drill, facing=_facing(field, drill.facing) or unit.facing)


def _candidates(field: Field, unit: Unit) -> Iterator[Order]:
    if field.setup.mapless:
        yield from unmapped.candidates(field, unit)
        return
    kind, active = field.type(unit), field.game.progress.active
    so_far = active if active and active.unit == unit.id else Activation(unit=unit.id)
    yield from (Move(unit.id, facing=facing) for facing in field.grid.facings if facing != unit.facing)
    reach = list(mover_of(field, unit, so_far.fired).routes) if so_far.may_move and not so_far.path else []
    yield from (Move(unit.id, cell) for cell in reach)
    for cell in (unit.square, *reach):
        yield from (Attack(unit.id, enemy.id, cell) for enemy in field.enemies_beside(unit.side, cell))
    furthest = range_of(field, unit).value
    for enemy in field.targets(unit.side):
        if field.grid.distance(unit.square, enemy.square) <= furthest:
            arcs = [facing for facing in field.grid.facings if field.grid.in_arc(unit.square, facing, enemy.square)]
            if unit.facing in arcs:
                yield from (Fire(unit.id, enemy.id), Fire(unit.id, enemy.id, will_move=True))
            else:
                yield from (Fire(unit.id, enemy.id, facing) for facing in arcs)
    if kind.remount or kind.role == "gun":
        drill = Remount if kind.remount else Limber
        yield from (drill(unit.id, facing) for facing in field.grid.facings)
