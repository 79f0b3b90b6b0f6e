"""Every kind of order in a game."""

from app.engine.orders import Order
from app.rules.dirtside import drills, hooks, support
from app.rules.dirtside.assault.order import CloseAssault
from app.rules.dirtside.fire import Fire
from app.rules.dirtside.mounted_fire import FireFromCarriers
from app.rules.dirtside.movement import Move
from app.rules.dirtside.order import UnitOrder
from app.rules.dirtside.organisation import Regroup
from app.rules.dirtside.real_table.orders import FireByHand, MoveByHand
from app.rules.dirtside.state import Battle
from app.rules.dirtside.transport import Load, Unload
from app.rules.dirtside.victory import EndBattle
from app.rules.dirtside.vtol import ChangeMode, PopUp
from app.rules.dirtside.withdrawal import Withdraw
from app.rules.dirtside.works.orders import WORKS

_BASE: tuple[type[Order], ...] = (
    Move,
    Withdraw,
    Fire,
    CloseAssault,
    PopUp,
    ChangeMode,
    Unload,
    Load,
    FireFromCarriers,
    *support.ORDERS,
    *drills.ORDERS,
    Regroup,
    *WORKS,
)
_BY_HAND: dict[type[Order], type[Order]] = {Move: MoveByHand, Fire: FireByHand}
_ON_A_REAL_TABLE = tuple(_BY_HAND.get(kind, kind) for kind in _BASE)


def kinds(game: Battle) -> tuple[type[Order], ...]:
    return (*hooks.ORDERS(_ON_A_REAL_TABLE if game.setup.mapless else _BASE, game, None), drills.Activate, EndBattle)


def unit_kinds(game: Battle) -> list[type[UnitOrder]]:
    return [kind for kind in kinds(game) if issubclass(kind, UnitOrder)]
