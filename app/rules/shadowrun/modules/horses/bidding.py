"""An untrained rider's orders to an animal, which keeps to them on its own actions (HO-10)."""

from collections.abc import Iterator
from math import dist
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import Preview, Spot, Word
from app.engine.stored import stored
from app.engine.table.shapes import Point, moved, rounded
from app.engine.umpire import Step
from app.rules.shadowrun.character import own_pace, rating
from app.rules.shadowrun.chase.crashes import set_course
from app.rules.shadowrun.dice import counted
from app.rules.shadowrun.field import ELBOW_ROOM, Field, field_of
from app.rules.shadowrun.hooks import Cost
from app.rules.shadowrun.modules.horses.animals import is_novice, mount_of, rider_of
from app.rules.shadowrun.modules.horses.ropes import rope_on
from app.rules.shadowrun.movement import CONTACT, Move, route_to
from app.rules.shadowrun.order import CharacterOrder, change, enemy_named, say
from app.rules.shadowrun.state import Bidden, Fight, Umpire, Unit


def heeded_for(game: Fight, animal: Unit) -> int:
    """Its next action, and the further ones."""
    return 1 + rating(game, animal, "intelligence") // 2


def bid(umpire: Umpire, rider: Unit, animal: Unit, bidden: Bidden, what: str) -> None:
    change(umpire, animal.id, bidden=bidden)
    say(umpire, rider, f"told {animal.name} to {what}, for {counted(bidden.actions, 'action')}", "HO-10")


def _can_go(field: Field, unit: Unit, to: Point) -> bool:
    return not field.has_places or (field.ground.passable(to, field.going) and dist(to, unit.at) >= ELBOW_ROOM)


class Command(CharacterOrder, frozen=True, tag="command"):
    """To go `to` a place, to go for a `target`, or with neither to stand. In a chase, `control` is the order."""

    to: Spot | None = None
    target: Word | None = None
    run: bool = False

    rule: ClassVar[str] = "HO-10"
    title: ClassVar[str] = "Order the mount"
    takes: ClassVar[Cost] = ("complex",)
    aimed_by: ClassVar[str | None] = "to"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if (mount := mount_of(field.game, unit)) is None or not is_novice(field.game, unit):
            return
        going, actions = own_pace(field.game, mount), heeded_for(field.game, mount)
        for run, metres in ((False, going.walk), (True, going.run)):
            ends = (field.ground.clamped(moved(unit.at, bearing, metres * actions)) for bearing in range(0, 360, 45))
            # On a real table the player points the place out, and any point stands for it.
            yield from (cls(unit.id, end, run=run) for end in (dict.fromkeys(ends) if field.has_places else [unit.at]))
            yield from (cls(unit.id, target=enemy.id, run=run) for enemy in field.enemies(unit))
        yield cls(unit.id)

    def mount(self, field: Field) -> Unit:
        return field.units[str(field.units[self.unit].mount)]

    def check(self, field: Field, unit: Unit) -> Self:
        if not is_novice(field.game, unit) or unit.passenger:
            raise Refusal("Only an untrained rider at the reins gives an animal orders. Move instead.", self.rule)
        if self.to and self.target:
            raise Refusal("An animal takes one order at a time. Give a place or a target.", self.rule)
        if self.target:
            enemy_named(field, unit, self.target, self.rule)
        elif self.to is None and not self.mount(field).bidden:
            raise Refusal(f"{self.mount(field).name} stands unless it is told otherwise. Pick a place.", self.rule)
        elif self.to and not _can_go(field, unit, self.to):
            raise Refusal("An animal cannot go there. Pick open ground on the table, some way off.", self.rule)
        return replace(self, to=self.to and rounded(self.to))

    def _task(self, field: Field) -> str:
        gait = "gallop" if self.run else "walk"
        if self.target:
            return f"{gait} at {field.units[self.target].name}"
        if self.to and not field.has_places:
            return f"{gait} to a place on the table"
        return f"{gait} to a place {dist(self.to, self.mount(field).at):.0f} m off" if self.to else "stand"

    def label(self, field: Field) -> str:
        return f"Tell {self.mount(field).name} to {self._task(field)}"

    def preview(self, field: Field) -> Preview:
        mount = self.mount(field)
        end = field.units[self.target].at if self.target else self.to
        note = f"It keeps to this for {counted(heeded_for(field.game, mount), 'action')} of its own."
        return Preview(notes=((note, self.rule),), path=(mount.at, end) if end else ())

    def perform(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        mount = self.mount(field)
        bidden = Bidden(actions=heeded_for(field.game, mount), to=self.to, target=self.target, run=self.run)
        bid(umpire, unit, mount, bidden, self._task(field))


def _next_move(field: Field, animal: Unit, bidden: Bidden) -> Move | None:
    """It walks once it has had the turn's run."""
    target = next((each for each in field.enemies(animal) if each.id == bidden.target), None)
    goal, run = target.at if target else bidden.to, bidden.run and not animal.ran
    if goal is None or rope_on(field.game, animal):
        return None
    try:
        path = route_to(field, animal, goal, run, CONTACT * bool(target)) if field.has_places else ()
        return Move(animal.id, path, run).check(field, animal)
    except Refusal:
        return None


@stored("horses.obey")
class Obey(Step, frozen=True):
    """At the start of the action of an animal that has an untrained rider."""

    unit: str

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        animal = field.units[self.unit]
        if (rider := rider_of(field.game, animal)) is None:
            return
        if animal.bidden is None:
            say(umpire, animal, f"had no order from {rider.name}", "HO-10")
            return
        say(umpire, animal, f"did as {rider.name} had told it", "HO-10")
        if not field.has_ground:
            set_course(umpire, animal.id, controlled=True)
        elif move := _next_move(field, animal, animal.bidden):
            move.perform(umpire, field, animal)


@stored("horses.tire_of_order")
class TireOfOrder(Step, frozen=True):
    unit: str

    def run(self, umpire: Umpire) -> None:
        animal = umpire.game.units[self.unit]
        if animal.bidden and animal.bidden.actions > 1 and rider_of(umpire.game, animal):
            change(umpire, animal.id, bidden=replace(animal.bidden, actions=animal.bidden.actions - 1))
        else:
            say(umpire, change(umpire, animal.id, bidden=None), "will need a new order", "HO-10")


@stored("horses.urge_on")
class UrgeOn(Step, frozen=True):
    """What an untrained rider's control comes to in a chase."""

    unit: str

    def run(self, umpire: Umpire) -> None:
        rider = umpire.game.units[self.unit]
        if mount := mount_of(umpire.game, rider):
            bid(umpire, rider, mount, Bidden(actions=heeded_for(umpire.game, mount)), "keep going")
