"""The machines of a battle. Each is one Marker, so switching the module off leaves plain infantry."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal, Self, cast, get_args

from app.engine.state import Marker
from app.engine.table.shapes import Point, place, point_of
from app.rules.stargrunt.state import Battle, Umpire, Unit

MODULE_ID = "mech-cavalry"
# How near a figure must be to mount a machine, how far it walks in dismounting, and how far it may stray from one.
AT_HAND = 6
OBSERVER = "observer"
# A machine's mobility, with its column of SG-MOVE-4 (MC-6) and its name.
GOINGS = {"grav": "grav", "gev": "gev", "tracked": "tracked", "wheeled": "high-wheeled"}
NAMES = {"grav": "grav bike", "gev": "hover scooter", "tracked": "tracked bike", "wheeled": "motorcycle"}

# A `led` machine goes along with its rider on foot. A `parked` one stands where he left it, and is still his.
State = Literal["mounted", "led", "parked", "abandoned"]
_ID = re.compile(
    rf"{MODULE_ID}:(?P<unit>[^:]*):(?P<figure>\d{{1,4}}):(?P<going>{'|'.join(GOINGS)}):(?P<power>\w+)"
    r":(?P<fitting>[^:]*):(?P<fired>\d{1,2})"
)


@dataclass(frozen=True, kw_only=True)
class Machine:
    """Its rider is figure `figure` of `unit`. An abandoned machine has no unit, and `figure` only tells it apart."""

    unit: str
    figure: int
    state: State
    going: str
    power: str = "hmt"
    # Its one capacity point (MC-2): nothing, `observer`, `forward-<weapon>` or `aft-<weapon>`.
    fitting: str = ""
    fired: int = 0
    at: Point | None = None

    @property
    def id(self) -> str:
        """A Marker has no field for a module's own data, so the id holds it."""
        return f"{MODULE_ID}:{self.unit}:{self.figure}:{self.going}:{self.power}:{self.fitting}:{self.fired}"

    @property
    def weapon(self) -> str:
        return self.fitting.partition("-")[2]

    @property
    def in_hand(self) -> bool:
        return self.state in ("mounted", "led")

    def name(self, game: Battle) -> str:
        weapon = game.setup.weapons.get(self.weapon)
        fitting = weapon.name if weapon else "observer gear" if self.fitting == OBSERVER else ""
        return NAMES[self.going] + f" with {fitting}" * bool(fitting)

    def marker(self, game: Battle) -> Marker:
        """One that is in hand sits on its unit, and so is hidden whenever that is."""
        if self.at is None:
            label = "Mounted" if self.state == "mounted" else "Leading machines"
            return Marker(id=self.id, kind=self.state, label=label, unit=self.unit, module=MODULE_ID)
        label = f"{self.state.capitalize()} {self.name(game)}"[:80]
        return Marker(id=self.id, kind=self.state, label=label, at=place(self.at), module=MODULE_ID)

    def parked(self, at: Point) -> Self:
        return replace(self, state="parked", at=at)


def _read(marker: Marker) -> Machine | None:
    found, at = _ID.fullmatch(marker.id), point_of(marker.at or "")
    if not found or marker.kind not in get_args(State) or (at is None) != (marker.kind in ("mounted", "led")):
        return None
    return Machine(
        unit=found["unit"],
        figure=int(found["figure"]),
        state=cast(State, marker.kind),
        going=found["going"],
        power=found["power"],
        fitting=found["fitting"],
        fired=int(found["fired"]),
        at=at,
    )


class Garage:
    """The machines that a view shows."""

    def __init__(self, game: Battle) -> None:
        self.machines = [machine for marker in game.markers.values() if (machine := _read(marker))]
        self.abandoned = [machine for machine in self.machines if machine.state == "abandoned"]
        self._by_rider = {(machine.unit, machine.figure): machine for machine in self.machines}

    def of(self, unit: Unit, figure_id: int) -> Machine | None:
        return self._by_rider.get((unit.id, figure_id))

    def owned(self, unit: Unit, *states: State) -> list[Machine]:
        """Those of its fit figures, in any of these states."""
        machines = (self.of(unit, figure.id) for figure in unit.fit)
        return [machine for machine in machines if machine and machine.state in states]

    def is_mounted(self, unit: Unit) -> bool:
        return 0 < len(self.owned(unit, "mounted")) == len(unit.fit)

    def riding(self, unit: Unit) -> str | None:
        """The mobility of its machines, if it is mounted."""
        return self.owned(unit, "mounted")[0].going if self.is_mounted(unit) else None


def garage_of(game: Battle) -> Garage:
    return game.derived(Garage)


def exchange(umpire: Umpire, old: Iterable[Machine], new: Iterable[Machine]) -> None:
    umpire.lift(*(machine.id for machine in old))
    umpire.place(*(machine.marker(umpire.game) for machine in new))


def abandon(umpire: Umpire, machine: Machine, at: Point) -> None:
    taken = {each.figure for each in garage_of(umpire.game).abandoned}
    number = next(number for number in count(1) if number not in taken)
    exchange(umpire, [machine], [replace(machine, unit="", figure=number, state="abandoned", at=at)])


def detached_marker(unit_id: str) -> Marker:
    return Marker(
        id=f"{MODULE_ID}:detached:{unit_id}", kind="detached", label="Detached", unit=unit_id, module=MODULE_ID
    )


def counted(machines: list[Machine]) -> str:
    return f"{len(machines)} machine{'s' * (len(machines) != 1)}"
