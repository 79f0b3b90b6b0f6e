"""Declaring a close assault (SG-CA-1, SG-CA-9, SG-CA-11)."""

from collections.abc import Iterator
from math import dist, inf, prod
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from app.engine.errors import Refusal
from app.engine.odds import chance
from app.engine.orders import Order, Preview, Word
from app.engine.state import PUBLIC
from app.rules.stargrunt import limits
from app.rules.stargrunt.assault.approach import OWN_COVER, approach, unburdened
from app.rules.stargrunt.assault.charge import charge_checks, declare
from app.rules.stargrunt.assault.fight import names, opened
from app.rules.stargrunt.assault.fighters import house_shifts
from app.rules.stargrunt.assault.pairing import first_round
from app.rules.stargrunt.assault.sequence import CloseAssault
from app.rules.stargrunt.assault.stand import stand_check, will_not_stand
from app.rules.stargrunt.field import TOUCHING, Field, field_of
from app.rules.stargrunt.formation import combat_pace
from app.rules.stargrunt.nerve import LEAVE_POSITION
from app.rules.stargrunt.order import UnitOrder, enemy_named, friend_named
from app.rules.stargrunt.situations import noted
from app.rules.stargrunt.state import Activation, Confidence, Role, Umpire, Unit
from app.rules.stargrunt.vehicles import guns

MOST_ALLIES = 5


class Assault(UnitOrder, frozen=True, tag="assault"):
    """`allies` are the other units of a combined assault, which spend their activations on it."""

    target: Word
    allies: Annotated[tuple[Word, ...], Meta(max_length=MOST_ALLIES)] = ()

    rule: ClassVar[str] = "SG-CA-1"
    title: ClassVar[str] = "Assault"
    actions: ClassVar[int] = 2
    roles: ClassVar[tuple[Role, ...]] = ("squad", "individual")

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        for target in field.located(unit.side):
            if not target.is_infantry or not _is_near(field, unit, target):
                continue
            yield cls(unit.id, target.id)
            near = (each for each in field.army(unit.side) if each.id != unit.id and _is_near(field, each, target))
            able = tuple(each.id for each in near if _can_join(field, each, target))
            yield from (cls(unit.id, target.id, (key,)) for key in able)
            if len(able) > 1:
                yield cls(unit.id, target.id, able[:MOST_ALLIES])

    def forces(self, field: Field) -> tuple[list[Unit], list[Unit]]:
        target = field.units[self.target]
        return [field.units[key] for key in (self.unit, *self.allies)], [target, *field.attached(target)]

    def label(self, field: Field) -> str:
        allies = f", together with {names(field.units[key] for key in self.allies)}" if self.allies else ""
        return f"Assault {field.units[self.target].name}{allies}"

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        target = enemy_named(field, unit, self.target, self.rule)
        _check_target(field, unit, target)
        if unit.role != "individual" and unit.confidence <= Confidence.BROKEN:
            raise Refusal(f"{unit.name} is {unit.confidence.name.lower()} and will not charge. Rally it.", "SG-MOR-6")
        if unit.in_position and LEAVE_POSITION in unit.failed:
            raise Refusal(f"{unit.name} has failed to move from position. Spend an action leaving it.", "SG-MOR-7")
        guns.check_portable(field.setup, unit)
        if not field.mapless:
            _check_way(field, unit, target)
        if len(set(self.allies)) < len(self.allies):
            raise Refusal("Name each unit of a combined assault once.", "SG-CA-9")
        for key in self.allies:
            _check_ally(field, friend_named(field, unit, key, "SG-CA-9"), target)
        return self

    def preview(self, field: Field) -> Preview:
        attackers, defenders = self.forces(field)
        chances, checks, notes = [], [], []
        for unit in attackers:
            tests, way = list(charge_checks(field, unit).values()), approach(field, unit, defenders)
            who = f"{unit.name}: " if self.allies else ""
            chances += [
                (f"{who}Charges", prod(map(chance, tests))),
                (f"{who}Reaches them in one move", way.chance(1)),
                (f"{who}Reaches them in two, unless fire stops it", way.chance(2)),
            ]
            checks += tests
            notes.append((f'{who}Contact costs {way.cost:.1f}", at d{way.die} × 2 a move.', "SG-CA-4"))
            notes += [(who + words, rule) for words, rule in combat_pace(field, unburdened(unit)).notes]
        stands = None if will_not_stand(defenders[0]) else stand_check(field, attackers, defenders)
        chances.append((f"{defenders[0].name} is driven out without a fight", 1 - chance(stands) if stands else 1.0))
        stakes = first_round(field, fight := opened(attackers, defenders))
        notes.append((f"In a melee, {stakes.told(attacking=True)}.", "SG-CA-6"))
        for unit in (*attackers, *defenders):
            notes += noted(f"{unit.name} in a melee, quality", house_shifts(field, fight, unit, 1))
        notes += [("Casualties are left at the start.", "SG-CA-11")] * any(unit.carried for unit in attackers)
        path = approach(field, attackers[0], defenders).path
        return Preview(tuple(chances), (*checks, *filter(None, [stands])), tuple(notes), path)

    def perform(self, umpire: Umpire) -> None:
        umpire.then(CloseAssault(declare(umpire, *self.forces(field_of(umpire.game)))))


def _is_near(field: Field, unit: Unit, target: Unit) -> bool:
    """A quick test that spares finding a way to every enemy on the table."""
    if not unit.is_infantry or unit.status != "on_table":
        return False
    gap = min(dist(unit.centre, figure.at) for figure in target.fit)
    return field.mapless or gap <= 4 * combat_pace(field, unburdened(unit)).inches + OWN_COVER + TOUCHING


def _check_way(field: Field, unit: Unit, target: Unit) -> None:
    wood = field.wood_at(unit.centre)
    if not field.sees(unit, target) and (wood is None or wood != field.wood_at(target.centre)):
        raise Refusal(f"{unit.name} must see {target.name}, or be in the same wood. Move first.", "SG-CA-11")
    way = approach(field, unit, [target, *field.attached(target)])
    if not way.is_within(way.die, way.die):
        why = "There is no way through" if way.cost == inf else f'The way costs {way.cost:.1f}"'
        raise Refusal(f'{why}, and {unit.name} can charge {4 * way.die}" at most. Get closer.', "SG-CA-11")


def _check_target(field: Field, unit: Unit, target: Unit) -> None:
    if not target.is_real:
        raise Refusal(f'{target.name} is only a marker. Spot it, or move within 2" of it, first.', "SG-CA-11")
    if not target.is_infantry:
        raise Refusal(f"{target.name} is a vehicle, and cannot be assaulted. Fire at it.", "SG-CA-11")
    hosts = (
        squad for squad in field.located(unit.side) if target.role == "individual" and target in field.attached(squad)
    )
    if host := next(hosts, None):
        raise Refusal(f"{target.name} is with {host.name}. Assault that unit.", "SG-IND-1")


def _check_ally(field: Field, ally: Unit, target: Unit) -> None:
    if ally.activated or ally.parent or ally.seen_by != PUBLIC:
        text = f"{ally.name} cannot join in. That takes a unit that is not hidden, with its own activation to spend."
        raise Refusal(text, "SG-CA-9")
    limits.check_order(field, ally, field.activation(ally), Assault(ally.id, target.id), limits.duty_of(field, ally))


def _can_join(field: Field, ally: Unit, target: Unit) -> bool:
    try:
        _check_ally(field, ally, target)
    except Refusal:
        return False
    return True


ORDERS: tuple[type[Order], ...] = (Assault,)
