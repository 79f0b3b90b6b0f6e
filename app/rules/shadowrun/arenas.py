"""Where a turn is played. A scenario names its arena, and a step can change it with `umpire.advance(arena=...)`."""

from collections.abc import Callable
from dataclasses import dataclass

from app.engine.umpire import Step
from app.rules.shadowrun import victory
from app.rules.shadowrun.chase.boarding import Alight, Board
from app.rules.shadowrun.chase.crashes import CheckDrivers
from app.rules.shadowrun.chase.driving import Control, Ram
from app.rules.shadowrun.chase.escapes import EscapeTests, check_chase
from app.rules.shadowrun.chase.line import ChaseField
from app.rules.shadowrun.chase.motoring import Drive, Smash
from app.rules.shadowrun.chase.positions import LineUp, PositionTest
from app.rules.shadowrun.deployment import DeployBoth
from app.rules.shadowrun.field import FIELDS
from app.rules.shadowrun.hidden import Search, SpringAmbushes
from app.rules.shadowrun.movement import DeclareMove, Move, Sprint
from app.rules.shadowrun.order import CharacterOrder
from app.rules.shadowrun.state import CHASE, Umpire


@dataclass(frozen=True, kw_only=True)
class Arena:
    """What it puts round the initiative and phases that every turn has, and the orders that only it offers."""

    set_up: tuple[Step, ...] = ()
    before_initiative: tuple[Step, ...] = ()
    after_phases: tuple[Step, ...] = ()
    orders: tuple[type[CharacterOrder], ...] = ()
    # Ends the fight if it is decided, and says whether it did.
    decide: Callable[[Umpire], bool] = victory.check_sides


ARENAS = {
    "table": Arena(
        set_up=(DeployBoth(), SpringAmbushes()),
        after_phases=(CheckDrivers(),),
        orders=(Move, DeclareMove, Sprint, Search, Drive, Smash, Ram, Board, Alight),
    ),
    CHASE: Arena(
        set_up=(LineUp(),),
        before_initiative=(PositionTest(),),
        after_phases=(CheckDrivers(), EscapeTests()),
        orders=(Control, Ram, Board, Alight),
        decide=check_chase,
    ),
}
FIELDS[CHASE] = ChaseField
