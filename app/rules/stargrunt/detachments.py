"""Splitting a squad and putting units together (SG-ACT-11 to SG-ACT-14)."""

from collections.abc import Collection, Iterator
from itertools import count
from math import ceil, dist
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.orders import Order, Word, spot
from app.engine.table.shapes import towards
from app.rules.stargrunt.field import LINK, SPREAD, Field, field_of, in_integrity
from app.rules.stargrunt.hooks import MAY_MERGE, REASSIGNED, Reassigned
from app.rules.stargrunt.movement import Move, allowance, snapped
from app.rules.stargrunt.order import UnitOrder, amend, friend_named
from app.rules.stargrunt.state import Activation, Confidence, Figure, Role, Umpire, Unit
from app.rules.stargrunt.tape import whether
from app.rules.stargrunt.vehicles.guns import gun_of


def split(umpire: Umpire, unit: Unit, figure_ids: Collection[int]) -> Unit:
    """Make a detachment of those figures. The caller logs it."""
    head = umpire.game.units[unit.parent or unit.id]
    number = next(number for number in count(1) if f"{head.id[:40]}-d{number}" not in umpire.game.units)
    detachment = replace(
        unit,
        id=f"{head.id[:40]}-d{number}",
        name=f"{head.name[:70]} team {number}",
        parent=head.id,
        figures=tuple(figure for figure in unit.figures if figure.id in figure_ids),
    )
    umpire.put(replace(unit, figures=tuple(each for each in unit.figures if each.id not in figure_ids)), detachment)
    _reassign(umpire, unit, detachment, {each.id: each.id for each in detachment.figures})
    return detachment


def _reassign(umpire: Umpire, source: Unit, to: Unit, new_ids: dict[int, int]) -> None:
    umpire.then(*REASSIGNED((), umpire.game, Reassigned(source.id, to.id, tuple(new_ids.items()))))


def _in_roster_order(figures: Collection[Figure]) -> tuple[Figure, ...]:
    return tuple(sorted(figures, key=lambda figure: figure.id))


def _absorbed(unit: Unit) -> Unit:
    """What is left on the books of a unit whose figures now belong to another."""
    return replace(unit, status="gone", role="dummy", parent=None, figures=(Figure(id=0, at=unit.figures[0].at),))


def _joined(host: Unit, other: Unit, figures: tuple[Figure, ...]) -> Unit:
    """The host with those figures, and with whatever either part has been through."""
    return replace(
        host,
        figures=figures,
        suppression=max(host.suppression, other.suppression, key=len),
        panic=max(host.panic, other.panic),
        fired_on_by=tuple(dict.fromkeys((*host.fired_on_by, *other.fired_on_by))),
        was_suppressed=host.was_suppressed or other.was_suppressed,
        panic_tested=host.panic_tested or other.panic_tested,
        abandoned_wounded=host.abandoned_wounded or other.abandoned_wounded,
    )


def _carry_over_fire(umpire: Umpire, part: Unit) -> None:
    """SG-FIRE-4: figures who fired as a detachment do not fire again in what is left of their squad's activation."""
    active = umpire.game.progress.active
    if [each.unit for each in active[-2:]] == [part.parent, part.id]:
        *above, own, its = active
        umpire.advance(active=(*above, replace(own, used=(*own.used, *its.used)), its))


def may_rejoin(field: Field, part: Unit) -> bool:
    """Once it is in integrity with its parent."""
    parent = field.units.get(part.parent or "")
    if parent is None or {part.status, parent.status} != {"on_table"}:
        return False
    return MAY_MERGE(not parent.vehicle and not part.vehicle, field.game, (parent, part))


def rejoin(umpire: Umpire, part: Unit) -> None:
    parent = umpire.game.units[str(part.parent)]
    merged = _joined(parent, part, _in_roster_order((*parent.figures, *part.figures)))
    umpire.put(replace(merged, in_position=parent.in_position and part.in_position), _absorbed(part))
    _carry_over_fire(umpire, part)
    _reassign(umpire, part, parent, {each.id: each.id for each in part.figures})
    text = f"{part.name} rejoined {parent.name}."
    umpire.log(text, "SG-ACT-11", "SG-ACT-12", side=part.side, marks=spot(part.centre))


def merge_detachments(umpire: Umpire, mover_id: str) -> None:
    """At the end of a move. On a real table it is declared."""
    field = field_of(umpire.game)
    mover = field.in_play(mover_id)
    for part in field.family(mover) if mover and not field.mapless else []:
        concerned = mover_id in (part.id, part.parent) and may_rejoin(field_of(umpire.game), part)
        if concerned and in_integrity([*umpire.game.units[str(part.parent)].fit, *part.fit]):
            rejoin(umpire, part)


def _check_no_gun(field: Field, *units: Unit) -> None:
    if crew := next((unit for unit in units if gun_of(field.setup, unit)), None):
        raise Refusal(f"{crew.name} serves a gun, and stays a unit of its own. Abandon the gun first.", "SG-VEH-7")


class Detach(UnitOrder, frozen=True, tag="detach"):
    figures: Annotated[tuple[int, ...], Meta(max_length=60)]

    rule: ClassVar[str] = "SG-ACT-11"
    title: ClassVar[str] = "Form a detachment"
    repeats: ClassVar[bool] = True
    roles: ClassVar[tuple[Role, ...]] = ("squad",)

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        troopers = tuple(figure.id for figure in unit.fit if not figure.leader)
        half = len(unit.fit) // 2
        return (cls(unit.id, ids) for ids in dict.fromkeys((troopers[:half], troopers[-half:], troopers[:1])))

    def label(self, field: Field) -> str:
        chosen = [figure for figure in field.units[self.unit].fit if figure.id in self.figures]
        weapons = (field.setup.weapons[arm.weapon] for figure in chosen for arm in figure.arms)
        support = listing(dict.fromkeys(weapon.name for weapon in weapons if weapon.kind != "small_arm"), "and")
        return f"Detach {len(chosen)}" + (f", with the {support}" if support else "")

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        _check_no_gun(field, unit)
        troopers = {figure.id for figure in unit.fit if not figure.leader}
        if (
            unit.parent
            or not self.figures
            or not troopers.issuperset(self.figures)
            or len(unit.fit) == len(set(self.figures))
        ):
            raise Refusal("That is no detachment. Pick some fit figures of a squad, other than its leader.", self.rule)
        return replace(self, figures=tuple(sorted(set(self.figures))))

    def perform(self, umpire: Umpire) -> None:
        unit = umpire.game.units[self.unit]
        text = f"{unit.name} detached {len(self.figures)} as {split(umpire, unit, self.figures).name}."
        umpire.log(text, self.rule, "SG-ACT-12", side=unit.side, marks=spot(unit.centre))


def _host(field: Field, unit: Unit, host_id: str) -> Unit:
    """The squad with which the unit may regroup, wherever they stand."""
    host = friend_named(field, unit, host_id, "SG-ACT-13")
    _check_no_gun(field, unit, host)
    whole_squads = all(each.role == "squad" and len(field.family(each)) == 1 for each in (unit, host))
    alike = unit.troops == host.troops and len(unit.figures) + len(host.figures) <= 60
    if not whole_squads or not alike or host.status != "on_table" or host.under or host.activated:
        raise Refusal(
            "Those cannot regroup. Pick a whole squad of the same troops that has yet to activate.", "SG-ACT-13"
        )
    return host


def _regroup(umpire: Umpire, mover: Unit, host: Unit) -> None:
    leading = mover if mover.leadership < host.leadership else host
    first = max(figure.id for figure in host.figures) + 1
    figures = [replace(each, leader=each.leader and leading is host) for each in host.figures]
    figures += [
        replace(each, id=first + n, leader=each.leader and leading is mover) for n, each in enumerate(mover.figures)
    ]
    merged = replace(
        _joined(host, mover, tuple(figures)),
        leadership=leading.leadership,
        quality=mover.quality if len(mover.fit) > len(host.fit) else host.quality,
        confidence=Confidence(ceil((mover.confidence + host.confidence) / 2)),
        best_confidence=min(mover.best_confidence, host.best_confidence),
        in_position=False,
        activated=True,
        activations=host.activations + 1,
    )
    amend(umpire, mover.id, actions=0)
    umpire.put(merged, _absorbed(mover))
    _reassign(umpire, mover, host, {each.id: first + n for n, each in enumerate(mover.figures)})
    text = f"{mover.name} regrouped with {host.name}."
    umpire.log(text, "SG-ACT-13", "SG-ACT-14", side=host.side, marks=spot(host.centre))


class Regroup(UnitOrder, frozen=True, tag="regroup"):
    """Become part of a squad with which the unit is in integrity."""

    to: Word

    rule: ClassVar[str] = "SG-ACT-13"
    title: ClassVar[str] = "Regroup with"
    roles: ClassVar[tuple[Role, ...]] = ("squad",)

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        others = (each for each in field.army(unit.side) if each.id != unit.id and not each.activated)
        return (cls(unit.id, each.id) for each in others if field.mapless or _gap(unit, each) <= SPREAD)

    def label(self, field: Field) -> str:
        return f"{self.title} {field.units[self.to].name}"

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        host = _host(field, unit, self.to)
        if not field.mapless and not in_integrity([*unit.fit, *host.fit]):
            raise Refusal(f"{unit.name} is not in integrity with {host.name}. Move up to it first.", self.rule)
        return self

    def cost(self, field: Field, unit: Unit) -> int:
        """The move that brought them together was the action."""
        return 0

    def perform(self, umpire: Umpire) -> None:
        _regroup(umpire, umpire.game.units[self.unit], umpire.game.units[self.to])


def _gap(unit: Unit, other: Unit) -> float:
    return min(dist(one.at, another.at) for one in unit.fit for another in other.fit)


class MoveToRegroup(Move, frozen=True, tag="move_to_regroup"):
    """A move that ends in regrouping, so that it can be a unit's last action."""

    to: Word = ""

    rule: ClassVar[str] = "SG-ACT-13"
    title: ClassVar[str] = "Move up and regroup"
    roles: ClassVar[tuple[Role, ...]] = ("squad",)
    while_travelling: ClassVar[bool] = False
    aimed_by: ClassVar[str | None] = None

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        spend = allowance(field, unit, False)
        for host in (each for each in field.army(unit.side) if each.role == "squad" and not each.activated):
            if field.mapless:
                yield cls(unit.id, to=host.id)
            elif LINK < (gap := _gap(unit, host)) <= spend + LINK:
                beside = towards(unit.centre, host.centre, gap - 1)
                yield cls(unit.id, snapped(field, unit, (beside,), spend), to=host.id)

    def label(self, field: Field) -> str:
        return f"{self.title} with {field.units[self.to].name}"

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        host, order = _host(field, unit, self.to), super().check(field, unit, so_far)
        if not field.mapless and not in_integrity([*order.arrival(field).fit, *host.fit]):
            raise Refusal(f"That ends out of integrity with {host.name}. Move nearer to it.", self.rule)
        return order

    def perform(self, umpire: Umpire) -> None:
        super().perform(umpire)
        mover, host = umpire.game.units[self.unit], umpire.game.units[self.to]
        claim = f"{mover.name} has moved into integrity with {host.name}"
        if whether(umpire, mover.side, claim, lambda: in_integrity([*mover.fit, *host.fit]), True):
            _regroup(umpire, mover, host)


ORDERS: tuple[type[Order], ...] = (Detach, Regroup, MoveToRegroup)
