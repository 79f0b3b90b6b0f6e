"""Units that part and join: carriers far from their troops (DS-UNIT-4), and regrouping (DS-UNIT-6, DS-UNIT-7)."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil, dist, inf
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.measures import Measure, asked
from app.engine.orders import Preview, Waypoints, Word
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.table.shapes import mean, rounded, towards
from app.engine.umpire import Step
from app.rules.dirtside import formation
from app.rules.dirtside.field import SLACK, Field, field_for, field_of, so_far
from app.rules.dirtside.formation import FOOT_LINK, VEHICLE_LINK
from app.rules.dirtside.hidden import recount, reveal
from app.rules.dirtside.leaders import LEADER, appoint, leader_marker, leader_of
from app.rules.dirtside.limits import duty_of
from app.rules.dirtside.movement import (
    advances,
    arrivals,
    check_nerve,
    check_paths,
    movers_of,
    obeys,
    with_test_to_move,
)
from app.rules.dirtside.opportunity import Advance
from app.rules.dirtside.order import UnitOrder, amend, change, tell
from app.rules.dirtside.state import QUALITIES, Confidence, Element, Umpire, Unit
from app.rules.dirtside.transport import is_carrier
from app.rules.dirtside.walking import set_off

TETHER = 10.0
# No more of a unit's nearest friends than this are offered for regrouping.
_HOSTS_OFFERED = 2


@stored("dirtside.gap")
class Gap(Measure, frozen=True):
    inches: Annotated[float, Meta(ge=0, le=2000), asked("Gap", quick=(2, 3, 10, 11), unit='"')] = 2


def _gap(some: Sequence[Element], others: Sequence[Element]) -> float:
    return min((dist(one.at, other.at) for one in some for other in others), default=inf)


def _measured_gap(umpire: Umpire, about: str, some: Sequence[Element], others: Sequence[Element]) -> float:
    if not (some and others):
        return inf
    about = f"the shortest gap between {about}"
    return umpire.measure(some[0].side, about, Gap, lambda: Gap(round(_gap(some, others), 2))).inches


def _merge(umpire: Umpire, part: Unit, whole: Unit, led_by: Unit) -> None:
    """`whole` is the record as it will stand. The part stays in the battle's records, with no elements."""
    field = field_of(umpire.peek())
    leader = leader_of(field, led_by)
    shared = {key: getattr(part, key) or getattr(whole, key) for key in ("command", "under_fire", "panicked")}
    split_from = next(
        (key for key in (whole.split_from, part.split_from) if key not in (None, part.id, whole.id)), None
    )
    umpire.put(
        replace(
            whole,
            **shared,
            panic_tested=part.panic_tested or whole.panic_tested,
            evading=part.evading and whole.evading,
            attacked_by=part.attacked_by | whole.attacked_by,
            split_from=split_from,
        ),
        replace(part, gone=True, command=False, merged_into=whole.id, split_from=None),
        *(replace(each, merged_into=whole.id) for each in field.units.values() if each.merged_into == part.id),
        *(replace(each, unit=whole.id) for each in field.roster(part)),
        *(
            replace(e, split_from=whole.id)
            for e in field.units.values()
            if e.split_from == part.id and e.id != whole.id
        ),
    )
    umpire.lift(f"{LEADER}-{part.id}")
    umpire.place(*[leader_marker(replace(leader, unit=whole.id))] if leader else [])
    recount(umpire)


def _parts(field: Field, unit: Unit) -> tuple[list[Element], list[Element]]:
    """Its carriers that can still move, and its troops on foot."""
    standing = field.standing(unit)
    carriers = [each for each in standing if is_carrier(field, each) and not each.immobilised]
    return carriers, [each for each in standing if each.troops]


@stored("dirtside.split_carriers")
class SplitCarriers(Step, frozen=True):
    """At the end of a unit's activation. The vehicles go, with whoever is aboard."""

    unit: str

    @classmethod
    def if_due(cls, field: Field, unit: Unit) -> list[Self]:
        # A unit that is partly unseen would give itself away by parting.
        is_open = all(each.seen_by == PUBLIC for each in field.members(unit))
        return [cls(unit.id)] * (is_open and all(_parts(field, unit)))

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit = field.units[self.unit]
        gap = _measured_gap(umpire, f"the carriers and the troops of {unit.name}", *_parts(field, unit))
        if gap <= TETHER + SLACK or gap == inf:
            return
        keys = (f"{unit.id[:32]}-carriers{f'-{number}' * (number > 1)}" for number in count(1))
        key = next(k for k in keys if k not in field.game.units or (k in field.units and field.units[k].merged_into))
        carriers = replace(unit, id=key, name=f"{unit.name[:70]} carriers", command=False, split_from=unit.id)
        leader = leader_of(field_of(umpire.peek()), unit)
        going = [each for each in field.roster(unit) if each.design or each.status == "aboard"]
        umpire.put(replace(carriers, acting=None), *(replace(each, unit=key) for each in going))
        tell(umpire, unit, f'Over 10" from their troops, {carriers.name} became a unit of their own.', "DS-UNIT-4")
        for part in (unit, carriers):
            has_leader = leader and field_for(umpire).elements[leader.id].unit == part.id
            appoint(umpire, part, leader.id if leader and has_leader else None)


@stored("dirtside.rejoin_carriers")
class RejoinCarriers(Step, frozen=True):
    """At the end of a turn, so that neither part loses an activation."""

    def run(self, umpire: Umpire) -> None:
        for key in [unit.id for unit in field_for(umpire).units.values() if unit.split_from]:
            field = field_for(umpire)
            carriers = field.units[key]
            if not (troops := field.units.get(carriers.split_from or "")):
                continue
            about = f"{carriers.name} and {troops.name}"
            if _measured_gap(umpire, about, field.standing(carriers), field.standing(troops)) <= TETHER + SLACK:
                confidence = min(troops.confidence, carriers.confidence)
                _merge(umpire, carriers, replace(troops, confidence=confidence), troops)
                tell(umpire, troops, f"{carriers.name} rejoined {troops.name}, {confidence.name.lower()}.", "DS-UNIT-4")


def regrouped(field: Field, unit: Unit, host: Unit) -> Unit:
    _, quality = max((len(field.members(each)), each.quality) for each in (unit, host))
    confidence = Confidence(ceil((unit.confidence + host.confidence) / 2))
    return replace(host, quality=quality, leadership=min(unit.leadership, host.leadership), confidence=confidence)


def _ratings(unit: Unit) -> str:
    return f"{QUALITIES[unit.quality]}, leadership {unit.leadership} and {unit.confidence.name.lower()}"


def _link(*elements: Element) -> float:
    return (FOOT_LINK if all(each.troops for each in elements) else VEHICLE_LINK) + SLACK


def _has_reason(field: Field, unit: Unit, host: Unit) -> bool:
    """One has had losses, or has carriers where the other has only troops on foot."""
    pairs = ((field.roster(unit), field.roster(host)), (field.roster(host), field.roster(unit)))
    return any(
        any(each.casualty for each in one)
        or (any(is_carrier(field, each) for each in one) and all(each.troops for each in other))
        for one, other in pairs
    )


class Regroup(UnitOrder, frozen=True, tag="regroup"):
    """Move up to the friendly unit `into` and become part of it, by `paths` if they are given."""

    into: Word = ""
    paths: dict[Word, Waypoints] = {}

    rule: ClassVar[str] = "DS-UNIT-6"
    title: ClassVar[str] = "Regroup"
    whole: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        friends = (each for each in field.army(unit.side) if each.id != unit.id and not each.activated)
        hosts = (each for each in friends if _has_reason(field, unit, each))
        if field.mapless:
            yield from (cls(unit.id, each.id) for each in hosts)
        elif gaps := sorted((_gap(field.standing(unit), field.standing(each)), each.id) for each in hosts):
            reach = VEHICLE_LINK + max((mover.allowance for mover in movers_of(field, unit)), default=0)
            yield from (cls(unit.id, key) for gap, key in gaps[:_HOSTS_OFFERED] if gap <= reach)

    def label(self, field: Field) -> str:
        return f"Regroup into {field.units[self.into].name}"

    def check(self, field: Field, unit: Unit) -> Self:
        host = self._host(field, unit)
        theirs, paths = field.standing(host), {key: tuple(map(rounded, way)) for key, way in self.paths.items() if way}
        link = _link(*field.standing(unit), *theirs)
        if field.mapless:
            return replace(self, paths=formation.by_hand(movers_of(field, unit)))
        if not paths and _gap(field.standing(unit), theirs) > link and (movers := movers_of(field, unit)):
            centre = field.centre(unit)
            pairs = ((mover.element.at, each.at) for mover in movers for each in theirs)
            start, end = min(pairs, key=lambda pair: dist(*pair))
            stop = towards(end, start, link - 0.7)
            goal = (centre[0] + stop[0] - start[0], centre[1] + stop[1] - start[1])
            paths = formation.plan(field, unit, movers, (goal,), "keep", {})
        check_paths(field, unit, "normal", paths)
        check_nerve(field, unit, paths)
        if _gap(arrivals(field, unit, paths), theirs) > link:
            raise Refusal(f'{unit.name} cannot get within {link:.0f}" of {host.name}. Move closer first.', self.rule)
        return replace(self, paths=paths)

    def _host(self, field: Field, unit: Unit) -> Unit:
        host = field.units.get(self.into)
        if not host or host.side != unit.side or host.gone or host.id == unit.id or not field.game.may_order(host.id):
            raise Refusal(f"Name another of your own units for {unit.name} to join.", self.rule)
        if host.activated or duty_of(field, host) or host.seen_by != PUBLIC:
            raise Refusal(f"{host.name} must be in the open, yet to activate and free to take orders.", self.rule)
        for each in (unit, host):
            if not field.standing(each) or any((d := field.design(e)) and d.artillery for e in field.members(each)):
                raise Refusal(f"{each.name} is a battery or is off the table, and does not regroup.", self.rule)
        return host

    def preview(self, field: Field) -> Preview:
        unit, host = field.units[self.unit], field.units[self.into]
        note = f"Spends both activations. {host.name} will be {_ratings(regrouped(field, unit, host))}."
        line = (field.centre(unit), mean([way[-1] for way in self.paths.values()])) if self.paths else ()
        found = Preview(notes=((note, self.rule),), path=line)
        return with_test_to_move(field, self.unit, found, self.paths) if self.paths else found

    def perform(self, umpire: Umpire) -> None:
        if self.paths and not obeys(umpire, self.unit, self.paths):
            amend(umpire, self.unit, stage="moves")
            return
        field = field_for(umpire)
        amend(umpire, self.unit, advanced=advances(field, field.units[self.unit], self.paths))
        umpire.then(Advance(self.unit, set_off(umpire, self.paths)), Join(self.unit, self.into))


@stored("dirtside.join")
class Join(Step, frozen=True):
    unit: str
    into: str

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit, host = field.units[self.unit], field.units[self.into]
        ours, theirs = field.standing(unit), field.standing(host)
        if _measured_gap(umpire, f"{unit.name} and {host.name}", ours, theirs) > _link(*ours, *theirs) or unit.panicked:
            tell(umpire, unit, f"{unit.name} did not manage to join {host.name}.", "DS-UNIT-6")
            return
        reveal(umpire, [each.id for each in ours] * (unit.seen_by != PUBLIC), "by regrouping")
        # Both activations end here, and with them any under-fire marker that is not new.
        change(umpire, unit.id, under_fire=so_far(unit).marked)
        whole = replace(regrouped(field, unit, host), activated=True, under_fire=False, advanced=False)
        led_by = min(host, unit, key=lambda each: (not each.command, each.leadership))
        _merge(umpire, field_for(umpire).units[unit.id], whole, led_by)
        tell(umpire, host, f"{unit.name} joined {host.name}, now {_ratings(whole)}.", "DS-UNIT-6", "DS-UNIT-7")
