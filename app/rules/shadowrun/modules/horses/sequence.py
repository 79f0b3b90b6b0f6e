"""Where the module's steps come in an action."""

from app.engine.umpire import Step
from app.rules.shadowrun.chase.boarding import Board
from app.rules.shadowrun.chase.driving import Control
from app.rules.shadowrun.modules.horses.animals import is_novice, mount_of, rider_of
from app.rules.shadowrun.modules.horses.bidding import Command, Obey, TireOfOrder, UrgeOn
from app.rules.shadowrun.modules.horses.charges import Trample
from app.rules.shadowrun.modules.horses.falls import Fall, RideOff, Spook, spooks, unseated
from app.rules.shadowrun.modules.horses.lariat import Lasso
from app.rules.shadowrun.modules.horses.ropes import CheckRopes, CutRope, Struggle, catches
from app.rules.shadowrun.modules.horses.stable import TakeSeat
from app.rules.shadowrun.order import CharacterOrder
from app.rules.shadowrun.state import CHASE, Fight, Unit, Wound

Steps = tuple[Step, ...]
Kinds = tuple[type[CharacterOrder], ...]


def orders(kinds: Kinds, game: Fight, _: None) -> Kinds:
    return (*kinds, Lasso, Trample, Struggle, CutRope, *[Command] * (game.progress.arena != CHASE))


def _ropes(game: Fight, mover: str | None = None) -> Steps:
    return (CheckRopes(mover),) if catches(game) else ()


def before_action(steps: Steps, game: Fight, unit: Unit) -> Steps:
    falls = [Fall(each.id) for each in game.units.values() if unseated(game, each)]
    obeying = (Obey(unit.id), *_ropes(game, unit.id)) if rider_of(game, unit) else ()
    return (*steps, *falls, *_ropes(game), *obeying)


def after_order(steps: Steps, game: Fight, order: CharacterOrder) -> Steps:
    unit = game.units[order.unit]
    seating = [TakeSeat(unit.id)] * (isinstance(order, Board) and mount_of(game, unit) is not None)
    urging = [UrgeOn(unit.id)] * (isinstance(order, Control) and is_novice(game, unit))
    return (*steps, *seating, *urging, *_ropes(game, unit.id if order.aimed_by == "path" else None))


def after_action(steps: Steps, game: Fight, unit: Unit) -> Steps:
    return (*steps, *[TireOfOrder(unit.id)] * bool(unit.bidden))


def after_wound(steps: Steps, game: Fight, wound: Wound) -> Steps:
    victim = game.units[wound.hit.victim]
    riding_off = [RideOff(victim.id)] * (mount_of(game, victim) is not None)
    return (*steps, *[Spook(victim.id)] * spooks(game, victim), *riding_off, *_ropes(game))
