"""The records of off-table artillery that everyone may see. Aim points are hidden markers."""

from typing import Annotated, Literal

from msgspec import Meta

from app.engine.state import Id, Name, Record

CHITS = 3
LEVELS = ("squad", "platoon", "company", "battalion", "regiment")
Warhead = Literal["general-purpose", "anti-personnel", "anti-armour"]
# SG-ART-4: the radius of each burst, smallest first; and each warhead's impact die against infantry, then its die and
# multiplier against vehicles.
BURSTS = {"small": 3, "medium": 4, "large": 6, "very-large": 10}
WARHEADS: dict[Warhead, tuple[int, int, int]] = {
    "general-purpose": (8, 8, 1),
    "anti-personnel": (12, 8, 1),
    "anti-armour": (6, 12, 2),
}


class Battery(Record, frozen=True, kw_only=True):
    """Its forward observer, or an orbital battery's liaison, is a unit with the trait `observer-<id>`."""

    id: Id
    name: Name
    side: Id
    level: Literal["company", "battalion", "regiment"] = "company"
    burst: Literal["small", "medium", "large", "very-large"] = "small"
    tubes: Annotated[int, Meta(ge=1, le=12)] = 3
    orbital: bool = False

    @property
    def radius(self) -> int:
        return BURSTS[self.burst]

    @property
    def weapon_class(self) -> int:
        """SG-HVY-10."""
        return list(BURSTS).index(self.burst) + 1

    @property
    def delay(self) -> int:
        """SG-ART-2: in turns."""
        return LEVELS.index(self.level) - LEVELS.index("company")


class Mission(Record, frozen=True, kw_only=True):
    side: Id
    battery: Id
    caller: Id
    # The turn in which it must be fired.
    due: int


class Support(Record, frozen=True, kw_only=True):
    missions: tuple[Mission, ...] = ()
    chits_spent: dict[Id, int] = {}

    def chits_left(self, side: str) -> int:
        return CHITS - self.chits_spent.get(side, 0)
