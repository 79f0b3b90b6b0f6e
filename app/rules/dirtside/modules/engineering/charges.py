"""Rigged bridges: firing the charges, and the fire that makes it uncertain (EN-8, EN-9)."""

from collections.abc import Iterator
from math import dist
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.errors import Refusal, listing
from app.engine.measures import Measure, asked
from app.engine.odds import chance
from app.engine.orders import Preview, Word, along, spot
from app.engine.stored import stored
from app.engine.table.footprint import footprint
from app.engine.table.shapes import Point, gap
from app.engine.table.terrain import Feature
from app.engine.umpire import Step
from app.rules.dirtside.equipment import Terrain
from app.rules.dirtside.field import CONTACT, SLACK, Field, field_for, field_of
from app.rules.dirtside.hooks import Landed, Steps
from app.rules.dirtside.mines.fields import is_engineer
from app.rules.dirtside.modules.engineering import markers
from app.rules.dirtside.modules.engineering.markers import SHELLED, UNDER_FIRE
from app.rules.dirtside.modules.engineering.obstacles import CHARGES
from app.rules.dirtside.modules.engineering.weakening import weaken
from app.rules.dirtside.order import names, tell
from app.rules.dirtside.state import Battle, Umpire, Unit
from app.rules.dirtside.works import sites
from app.rules.dirtside.works.crews import Task, tie_up, why_not_work
from app.rules.dirtside.works.demolition import drop_bridge, elements_on, losses_note
from app.rules.dirtside.works.loads import LAID
from app.rules.dirtside.works.shelling import FireAtSite

DROPS_ON = 4


def is_permanent(kind: Terrain) -> bool:
    return kind.bridge and LAID not in kind.traits


def bridge_at(field: Field, at: Point) -> str | None:
    near = [key for key, each in sites.sites_of(field, is_permanent).items() if sites.is_within(each, at, CONTACT)]
    return min(near, key=lambda key: dist(at, sites.nearest(sites.sites(field)[key], at)), default=None)


def _charges(side: str, key: str) -> str:
    return f"{CHARGES}:{side}:{key}"


def rig(umpire: Umpire, side: str, at: Point) -> None:
    """Only that side knows."""
    field = field_of(umpire.game)
    if key := bridge_at(field, at):
        bridge = sites.sites(field)[key]
        umpire.place(markers.on_bridge(CHARGES, key, bridge, "Rigged with charges", side, _charges(side, key)))
        text = f"Charges were laid on {sites.name_of(field, bridge)}."
        umpire.log(text, "EN-8", side=side, marks=spot(sites.middle(bridge)), seen_by=side)


def rigged_by(field: Field, side: str) -> list[str]:
    return [key for key in sites.sites_of(field, is_permanent) if _charges(side, key) in field.game.markers]


class FireCharges(Task, frozen=True, tag="fire_charges"):
    """With no `element` named, the unit's first free engineer does it, from anywhere on the table."""

    site: Word = ""

    rule: ClassVar[str] = "EN-8"
    title: ClassVar[str] = "Fire the charges"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if any(is_engineer(field, each) for each in field.standing(unit)):
            yield from (cls(unit.id, site=key) for key in rigged_by(field, unit.side))

    def label(self, field: Field) -> str:
        return f"Blow {sites.name_of(field, sites.sites(field)[self.site])}"

    def check(self, field: Field, unit: Unit) -> Self:
        if self.site not in (rigged := rigged_by(field, unit.side)):
            raise Refusal(
                f"You have no charges there. You have them on {listing(rigged, 'and') or 'no bridge'}.", "EN-8"
            )
        free = (each.id for each in field.standing(unit) if is_engineer(field, each) and not why_not_work(each, "EN-8"))
        order = replace(self, element=self.element or next(free, ""))
        if not (order.element and is_engineer(field, order.worker(field, unit))):
            raise Refusal("Firing the charges takes an engineer element that has neither moved nor acted.", self.rule)
        return order

    def _hazards(self, field: Field) -> list[str]:
        unit, lying = field.units[self.unit], field.game.markers
        rows = (
            (unit.under_fire, f"{unit.name} is under fire"),
            (markers.key_of(SHELLED, self.site) in lying, "artillery has fired on the bridge"),
            (markers.key_of(UNDER_FIRE, self.site) in lying, "the bridge is under fire"),
        )
        return [reason for applies, reason in rows if applies]

    def _test(self, field: Field) -> Check | None:
        label, die = f"{field.elements[self.element].name}, demolition", field.units[self.unit].quality
        return Check(label, "EN-9", DROPS_ON, "it drops", "it stands", sides=die) if self._hazards(field) else None

    def preview(self, field: Field) -> Preview:
        bridge, check = sites.sites(field)[self.site], self._test(field)
        notes = [("The charges fire once, and this is all that the engineer does.", self.rule)]
        if check:
            notes.append((f"It takes a roll, since {listing(self._hazards(field), 'and')}.", "EN-9"))
            notes.append(("If it fails, the bridge is weakened by a secret amount.", "EN-10"))
        return Preview(
            (("The bridge drops", chance(check) if check else 1),),
            (check,) if check else (),
            (*notes, *losses_note(field, bridge)),
            circles=((sites.middle(bridge), 1),),
        )

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        engineer, bridge, check = field.elements[self.element], sites.sites(field)[self.site], self._test(field)
        on_it, side = elements_on(umpire, engineer.side, bridge), engineer.side
        tie_up(umpire, [engineer.id])
        umpire.lift(_charges(side, self.site))
        text = f"{engineer.name} fired the charges on {sites.name_of(field, bridge)}"
        if check is None or umpire.test(side, check):
            drop_bridge(umpire, self.site, on_it, side, f"{text}, and it dropped.", self.rule)
        else:
            weaken(umpire, self.site, on_it, side, f"{text}, but it stood, weakened.")


class FireAtBridge(FireAtSite, frozen=True, tag="fire_at_bridge"):
    """It is open against any permanent bridge, since which are rigged is a secret."""

    rule: ClassVar[str] = "EN-9"
    title: ClassVar[str] = "Fire at a bridge"
    what: ClassVar[str] = "bridge"

    @staticmethod
    def is_target(kind: Terrain) -> bool:
        return is_permanent(kind)

    def check(self, field: Field, unit: Unit) -> Self:
        order = super().check(field, unit)
        # One element does all that fire can do, so the rest are left free unless they are listed.
        return order if self.elements else replace(order, elements=order.elements[:1])

    def preview(self, field: Field) -> Preview:
        note = ("It does no damage. For the rest of this turn, any charges there need a roll to drop it.", self.rule)
        return Preview(notes=(note,), path=self.line_of_aim(field))

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        bridge, listed = sites.sites(field)[self.site], [field.elements[key] for key in self.elements]
        lines = self.measured(umpire, field)
        firers = [each for each in listed if self.weapons(field, each, lines[each.id])]
        if not firers:
            tell(umpire, listed[0], f"{names(listed)} had no shot at {sites.name_of(field, bridge)}.", self.rule)
            return
        umpire.place(markers.on_bridge(UNDER_FIRE, self.site, bridge, "Under fire this turn"))
        marks = [mark for each in firers for mark in along("fire", each.at, sites.middle(bridge))]
        text = f"{names(firers)} put {sites.name_of(field, bridge)} under fire for the rest of the turn."
        tell(umpire, firers[0], text, self.rule, marks=marks)


@stored("engineering.bridges_hit")
class BridgesHit(Measure, frozen=True):
    bridges: Annotated[tuple[Word, ...], Meta(max_length=300), asked("Tick each", remember="never")] = ()


@stored("engineering.shell_bridges")
class ShellBridges(Step, frozen=True):
    """The beaten zone is all within `radius` of the line through `points`."""

    side: str
    points: tuple[Point, ...]
    radius: float

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        bridges = sites.sites_of(field, is_permanent)
        on_the_map = BridgesHit(tuple(key for key, each in bridges.items() if self._covers(each)))
        about, named = "which bridges are in the beaten zone", {k: sites.name_of(field, e) for k, e in bridges.items()}
        hit = umpire.measure(self.side, about, BridgesHit, lambda: on_the_map, offered={"bridges": named})
        for key in (key for key in bridges if key in hit.bridges):
            umpire.place(markers.on_bridge(SHELLED, key, bridges[key], "Shelled"))
            text = f"Shells fell on {sites.name_of(field, bridges[key])}. Any charges there now need a roll to drop it."
            umpire.log(text, "EN-9", side=self.side, marks=spot(sites.middle(bridges[key])))

    def _covers(self, bridge: Feature) -> bool:
        start, end = self.points[0], self.points[-1]
        edges = footprint(bridge).edges
        return sites.is_within(bridge, start, 0) or any(gap(start, end, *edge) <= self.radius + SLACK for edge in edges)


def after_mission(steps: Steps, game: Battle, landed: Landed) -> Steps:
    counts = (landed.effective or landed.round == "harassing") and sites.sites_of(field_of(game), is_permanent)
    return (*steps, ShellBridges(landed.side, landed.points, landed.radius)) if counts else steps


@stored("engineering.lift_fire")
class LiftFire(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        umpire.lift(*(marker.id for marker, _ in field_of(umpire.game).markers(UNDER_FIRE)))


def end_of_turn(steps: Steps, game: Battle, _: None) -> Steps:
    return (*steps, LiftFire()) if field_of(game).markers(UNDER_FIRE) else steps
