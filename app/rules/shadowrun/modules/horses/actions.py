"""What can be done from the saddle, and what it takes (HO-8, HO-9)."""

from app.engine.errors import Refusal
from app.rules.shadowrun.chase.boarding import Alight, Board
from app.rules.shadowrun.chase.driving import Control
from app.rules.shadowrun.drills import DropProne, EndAction, Improvise
from app.rules.shadowrun.field import field_of
from app.rules.shadowrun.handling import ChangeMode
from app.rules.shadowrun.hidden import Signal
from app.rules.shadowrun.hooks import Cost
from app.rules.shadowrun.melee import Strike
from app.rules.shadowrun.modules.horses.animals import is_novice, mount_of, partner, rider_of
from app.rules.shadowrun.modules.horses.bidding import Command
from app.rules.shadowrun.modules.horses.ropes import Struggle
from app.rules.shadowrun.movement import DeclareMove, Move, Sprint
from app.rules.shadowrun.order import Attack, CharacterOrder
from app.rules.shadowrun.state import Fight, Unit

# The mount's half of a trained rider's action.
_RIDING = (Move, DeclareMove, Control)
# The only Complex Actions of an untrained rider.
_WHOLE_ACTIONS = (Board, Alight, Command, Control, Struggle)
_AWKWARD_DEEDS = ("speak", "gesture", "observe")


def _has_ridden(game: Fight, unit: Unit) -> bool:
    done = field_of(game).acting(unit).done
    return any(kind.kind() in done for kind in _RIDING)


def _is_awkward(order: CharacterOrder) -> bool:
    """Whether its Free Action is one that HO-9 lists. An attack's is the called shot."""
    if isinstance(order, Improvise):
        return order.deed in _AWKWARD_DEEDS
    return isinstance(order, (Attack, ChangeMode, Signal))


def cost(own: Cost, game: Fight, order: CharacterOrder) -> Cost:
    unit = game.units[order.unit]
    if is_novice(game, unit):
        return tuple(("simple" if _is_awkward(order) else "free") if each == "free" else "complex" for each in own)
    if not partner(game, unit):
        return own
    if isinstance(order, (Move, DeclareMove)):
        return () if _has_ridden(game, unit) else ("simple",)
    if isinstance(order, Attack) and _has_ridden(game, unit):
        return tuple("simple" if each == "complex" else each for each in own)
    return own


def refusal(found: Refusal | None, game: Fight, order: CharacterOrder) -> Refusal | None:
    unit = game.units[order.unit]
    if rider := rider_of(game, unit):
        return found or _for_mount(game, unit, rider, order)
    if mount := mount_of(game, unit):
        return found or _for_rider(game, unit, mount, order)
    return found


def _for_mount(game: Fight, animal: Unit, rider: Unit, order: CharacterOrder) -> Refusal | None:
    target = animal.bidden and animal.bidden.target
    if isinstance(order, (EndAction, Struggle)) or (isinstance(order, Strike) and order.target == target):
        return None
    if partner(game, rider):
        return Refusal(f"{animal.name} acts as one with {rider.name}. Give the order to {rider.id}.", "HO-8")
    return Refusal(f"{animal.name} does only what it is told. Have {rider.name} give it an order.", "HO-10")


def _for_rider(game: Fight, unit: Unit, mount: Unit, order: CharacterOrder) -> Refusal | None:
    field = field_of(game)
    if isinstance(order, DropProne):
        return Refusal(f"{unit.name} cannot drop prone in the saddle. Get off {mount.name} first.", "HO-9")
    if isinstance(order, (Move, DeclareMove, Sprint)) and not partner(game, unit):
        if unit.passenger:
            return Refusal(f"{unit.name} goes where {mount.name} goes. Take the reins, or get off.", "HO-8")
        return Refusal(f"{unit.name} is untrained, and moves by giving {mount.name} an order.", "HO-10")
    if isinstance(order, Sprint):
        return Refusal(f"{mount.name} has no more to give than its sprint. Run instead.", "HO-2")
    if is_novice(game, unit) and not isinstance(order, _WHOLE_ACTIONS) and "complex" in order.cost(field, unit):
        return Refusal(f"{unit.name} is untrained, and takes no Complex Action in the saddle. Get off first.", "HO-9")
    if isinstance(order, Strike) and _has_ridden(game, unit) and field.acting(unit).attacked:
        return Refusal(f"The mount's move leaves {unit.name} one attack, and that has been made.", "HO-8")
    return None


def action_rules(rules: tuple[str, ...], game: Fight, unit: Unit) -> tuple[str, ...]:
    return (*rules, *["HO-8"] * bool(partner(game, unit)), *["HO-9"] * is_novice(game, unit))


def carried(found: bool, game: Fight, unit: Unit) -> bool:
    return found or (mount_of(game, unit) is not None and not partner(game, unit))
