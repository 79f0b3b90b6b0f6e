"""Where a module tells the computer player what its orders are worth."""

from dataclasses import dataclass

from app.engine.modules import Hook
from app.rules.stargrunt.order import UnitOrder
from app.rules.stargrunt.state import Unit


@dataclass(frozen=True)
class Prospect:
    """A legal order, and how things stand for the unit that would carry it out."""

    order: UnitOrder
    unit: Unit
    # Inches to where it is going: 0 once it is there.
    to_go: float
    # The fire that it could give from here, and can expect here. 0 is none, and 1 a squad's at short range.
    opportunity: float
    danger: float


# The unit is given its best order, and none that is worth 0 or less unless it must. A move toward its goal is worth
# about 0.4, a good volley 1, and removing suppression 2. An order that the computer does not know starts at 0.
WORTH: Hook[float, Prospect] = Hook("stargrunt.worth")
