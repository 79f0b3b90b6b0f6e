"""What every order is made of. Each chapter defines its own, with the check, the odds and the effect together."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.log import Mark
from app.engine.orders import Order, Word
from app.engine.table.shapes import Point
from app.rules.shadowrun.field import Field, field_for
from app.rules.shadowrun.hooks import Cost
from app.rules.shadowrun.state import Arm, Umpire, Unit

PoolDice = Annotated[int, Meta(ge=0, le=100)]


class CharacterOrder(Order, frozen=True):
    """Part of a character's action. `limits.py` enforces the class variables and the cost."""

    unit: Word

    takes: ClassVar[Cost] = ("simple",)
    # It makes a test that movement modifies, so the gait cannot change after it.
    commits: ClassVar[bool] = False
    keeps_aim: ClassVar[bool] = False
    ends_action: ClassVar[bool] = False
    # As a Free Action it can be given during another character's action.
    out_of_turn: ClassVar[bool] = False
    # Its field that is picked on the map, if it has one: `path` takes waypoints.
    aimed_by: ClassVar[str | None] = None
    # What the map would check, and the players at a real table see to.
    proviso: ClassVar[str] = ""

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        yield cls(unit.id)

    def cost(self, field: Field, unit: Unit) -> Cost:
        return self.takes

    def check(self, field: Field, unit: Unit) -> Self:
        """The order with its blanks filled in, or a Refusal."""
        return self

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        """Its cost is already paid. It cannot ask, so any choice goes in a step of its own."""
        raise NotImplementedError


class Attack(CharacterOrder, frozen=True):
    """`weapon` is the id of one of the character's arms, and `pool` the Combat Pool dice to add."""

    target: Word
    weapon: Word | None = None
    pool: PoolDice = 0
    called: bool = False

    commits: ClassVar[bool] = True

    def outcomes(self, field: Field) -> tuple[float, ...]:
        """The chance of each level of wound to the target, from none to Deadly, if it defends as SR-POOL-5 says."""
        raise NotImplementedError


def enemy_named(field: Field, unit: Unit, target_id: str, rule: str) -> Unit:
    """Says the same of a hidden character as of one that does not exist."""
    targets = {each.id: each for each in field.present() if each.side != unit.side and not each.dead}
    if target_id not in targets:
        raise Refusal(f"There is no enemy {target_id!r} in view. Pick {listing(targets) or 'another action'}.", rule)
    if target_id in unit.barred:
        name = targets[target_id].name
        raise Refusal(f"{unit.name} was not quicker than {name}, and cannot act against them yet.", "SR-INIT-9")
    return targets[target_id]


def arm_named(unit: Unit, arm_id: str | None, fitting: Iterable[Arm], what: str, rule: str) -> Arm:
    """The first that fits, if none is named. `what` completes "has no ..."."""
    arms = {arm.id: arm for arm in fitting}
    if arms and (arm_id is None or arm_id in arms):
        return arms[arm_id or next(iter(arms))]
    named = f" called {arm_id!r}" if arm_id else ""
    raise Refusal(f"{unit.name} has no {what}{named}. Pick {listing(arms) or 'another action'}.", rule)


def change(umpire: Umpire, unit_id: str, **fields: Any) -> Unit:
    unit = replace(field_for(umpire, unit_id).units[unit_id], **fields)
    umpire.put(unit)
    return unit


def change_arm(umpire: Umpire, unit_id: str, arm_id: str, **fields: Any) -> None:
    arms = umpire.game.units[unit_id].arms
    change(umpire, unit_id, arms=tuple(replace(arm, **fields) if arm.id == arm_id else arm for arm in arms))


def relocate(umpire: Umpire, unit_id: str, at: Point, **fields: Any) -> None:
    """Rider and mount go together. On a real table the players move the models."""
    field = field_for(umpire, unit_id)
    fields |= {"at": at} if field.has_places else {}
    umpire.put(*(replace(each, **fields) for each in field.party(field.units[unit_id])))


def amend(umpire: Umpire, unit_id: str, **fields: Any) -> None:
    """Change the unit's action, if it is the one acting."""
    acting = umpire.game.progress.acting
    if acting and acting.unit == unit_id:
        umpire.advance(acting=replace(acting, **fields))


def say(umpire: Umpire, unit: Unit, did: str, *rules: str, marks: Iterable[Mark] = ()) -> None:
    """Log what a character did, for those who can see it."""
    umpire.log(f"{unit.name} {did}.", *rules, side=unit.side, marks=marks, seen_by=unit.seen_by)
