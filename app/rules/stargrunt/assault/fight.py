"""A close assault in progress. It travels in the step that resolves it, from one stage to the next."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from app.engine.dice import Modifier
from app.engine.errors import listing
from app.engine.state import Record
from app.engine.table.shapes import Point, mean
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.hooks import BEFORE_MELEE, Fighting
from app.rules.stargrunt.state import Umpire, Unit

Stage = Literal[
    "charge_test",
    "go_on",
    "set_off",
    "stand_test",
    "stand",
    "first_dash",
    "defensive_fire",
    "fall_back",
    "second_dash",
    "still_short",
    "round",
    "pair",
    "melee",
    "nerve",
    "fight_on",
    "won",
    "lost",
    "follow_through",
    "pursue",
    "end",
]
# A unit's id, and the id of one of its figures.
Who = tuple[str, int]
# An attacker and a defender.
Pair = tuple[Who, Who]


class Fight(Record, frozen=True, kw_only=True):
    stage: Stage = "charge_test"
    side: str
    # The units still in it. The first defender is the target, and any others are figures attached to it.
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    starts: dict[str, Point]
    position: Point
    # Attackers who have not made contact. The first is the one that a stage is dealing with.
    short: tuple[str, ...] = ()
    # One unit of a combined assault has dropped out, and `resume` is where the others go on from.
    weakened: bool = False
    resume: Stage = "end"
    round: int = 0
    # The defenders with cover against the charge, once that has been measured for the first round.
    covered: tuple[str, ...] | None = None
    pairs: tuple[Pair, ...] = ()
    by_hand: bool = False
    # They lie as wounded until their fate is rolled.
    down: tuple[Who, ...] = ()
    # A unit for each leader lost, whose suppression marker waits for the end (SG-CA-13).
    lost_leaders: tuple[str, ...] = ()
    # This is the assault that a follow-through caused (SG-CA-15).
    pursuit: bool = False

    def at(self, stage: Stage) -> "Fight":
        return replace(self, stage=stage)

    def without(self, *unit_ids: str) -> "Fight":
        def rest(keys: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(key for key in keys if key not in unit_ids)

        return replace(self, attackers=rest(self.attackers), defenders=rest(self.defenders), short=rest(self.short))

    def dropped(self, *unit_ids: str, resume: Stage) -> "Fight":
        """SG-CA-9: those attackers are out, and whoever is left has to decide whether to go on."""
        return replace(self.without(*unit_ids), weakened=True, stage="go_on", resume=resume)

    def down_in(self, unit_ids: Iterable[str]) -> int:
        keys = set(unit_ids)
        return sum(key in keys for key, _ in self.down)

    @property
    def extra_threat(self) -> Modifier:
        return Modifier(int(self.weakened), "a unit has dropped out", "SG-CA-9")


def opened(attackers: list[Unit], defenders: list[Unit]) -> Fight:
    return Fight(
        side=attackers[0].side,
        attackers=tuple(unit.id for unit in attackers),
        defenders=tuple(unit.id for unit in defenders),
        starts={unit.id: unit.centre for unit in attackers},
        position=defenders[0].centre,
    )


def forces(field: Field, fight: Fight) -> tuple[list[Unit], list[Unit]]:
    return [field.units[key] for key in fight.attackers], [field.units[key] for key in fight.defenders]


def pruned(field: Field, fight: Fight) -> Fight:
    """Without the units that have been wiped out, or that the referee has taken away."""
    present = {unit.id for unit in field.units.values() if unit.status == "on_table"}
    return fight.without(*(key for key in (*fight.attackers, *fight.defenders) if key not in present))


def names(units: Iterable[Unit]) -> str:
    return listing((unit.name for unit in units), "and")


def centre_of(units: Iterable[Unit]) -> Point:
    return mean([figure.at for unit in units for figure in unit.fit])


def call_modules(umpire: Umpire, unit_ids: Iterable[str], melee_round: int) -> None:
    units = field_of(umpire.game).units
    for key in unit_ids:
        umpire.then(*BEFORE_MELEE((), umpire.game, Fighting(units[key], melee_round)))
