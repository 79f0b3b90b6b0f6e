"""Demolition at close quarters, and what it leaves (DS-ENG-2, DS-ENG-4, DS-ENG-5)."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import Preview, Word, spot
from app.engine.state import PUBLIC
from app.engine.table.terrain import Feature
from app.rules.dirtside import hooks
from app.rules.dirtside.aftermath import Aftermath
from app.rules.dirtside.damage import destroy, shake_passengers
from app.rules.dirtside.equipment import Terrain
from app.rules.dirtside.field import CONTACT, SLACK, Field, field_for
from app.rules.dirtside.hidden import reveal, reveal_the_seen
from app.rules.dirtside.mines.fields import is_engineer
from app.rules.dirtside.nearby import which
from app.rules.dirtside.order import names, tell
from app.rules.dirtside.state import Element, Umpire, Unit
from app.rules.dirtside.works import sites
from app.rules.dirtside.works.crews import Task
from app.rules.dirtside.works.loads import borne_by, would_load

# No move may end in true contact with an enemy, so this is what touching a vehicle means.
ALONGSIDE = 1.0
RUIN, FALLEN_BRIDGE = "ruin", "fallen-bridge"
# DS-TRN-2, as for a carrier that is knocked out.
_PASSENGERS_LOST_ON = 3


def is_structure(kind: Terrain) -> bool:
    return kind.building or kind.bridge


def remains(feature: Feature, kind: str) -> Feature:
    return replace(feature, kind=kind, grade=0, traits=(), name="")


def ruin(umpire: Umpire, key: str, side: str, text: str, *rules: str) -> None:
    building = sites.sites(field_for(umpire))[key]
    sites.raze(umpire, key, remains(building, RUIN))
    umpire.log(text, *rules, "DS-ENG-4", side=side, marks=spot(sites.middle(building)))
    reveal_the_seen(umpire)


def elements_on(umpire: Umpire, side: str, bridge: Feature) -> list[Element]:
    field = field_for(umpire)
    about = f"who is on {sites.name_of(field, bridge)}"
    among = [each for each in field.on_table if would_load(field, each, bridge)]
    return which(umpire, side, about, among, lambda: borne_by(field, bridge))


def drop_bridge(umpire: Umpire, key: str, lost: list[Element], side: str | None, text: str, *rules: str) -> None:
    """Log its fall with that text, and lose those elements with it."""
    field = field_for(umpire)
    bridge = sites.sites(field)[key]
    sites.raze(umpire, key, remains(bridge, FALLEN_BRIDGE))
    umpire.log(text, *rules, side=side, marks=spot(sites.middle(bridge)))
    reveal(umpire, (each.id for each in lost), "by a casualty")
    for element in lost:
        destroy(umpire, element.id)
        text = f"{element.name} was lost with {sites.name_of(field, bridge)}."
        umpire.log(text, "DS-ENG-5", side=element.side if element.side in field.setup.baselines else None)
        shake_passengers(umpire, element, None)
    umpire.then(*hooks.AFTER_COLLAPSE((), field_for(umpire).game, key), Aftermath())


def losses_note(field: Field, bridge: Feature) -> tuple[tuple[str, str], ...]:
    on_it = borne_by(field, bridge)
    return ((f"{names(on_it)} would be lost with it.", "DS-ENG-5"),) if on_it else ()


def vehicles_alongside(field: Field, element: Element) -> list[Element]:
    around = field.on_table if field.mapless else field.near(element.at, ALONGSIDE)
    near = (each for each in around if each.id != element.id)
    return [each for each in near if each.design and not each.is_airborne]


def vehicle_alongside(field: Field, element: Element, key: str, rule: str) -> Element:
    """Says the same of a hidden vehicle as of one that does not exist."""
    other = field.elements.get(key)
    if not (other and other.design and other.status == "on_table" and other.seen_by in (PUBLIC, element.side)):
        raise Refusal(f"There is no vehicle {key!r} on the table. Pick one that you can see.", rule)
    if other.id == element.id or other.is_airborne or field.apart(other.at, element.at) > ALONGSIDE + SLACK:
        raise Refusal(f'{element.name} works on another vehicle, on the ground within 1" of it. Move up to one.', rule)
    return other


class Demolish(Task, frozen=True, tag="demolish"):
    """Name a `site`, which is a building or a bridge, or an immobilised `vehicle`."""

    site: Word = ""
    vehicle: Word = ""

    rule: ClassVar[str] = "DS-ENG-2"
    title: ClassVar[str] = "Demolish"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        for each in (each for each in field.standing(unit) if is_engineer(field, each)):
            yield from (cls(unit.id, each.id, key) for key in sites.sites_near(field, each.at, CONTACT, is_structure))
            hulks = (
                other for other in vehicles_alongside(field, each) if other.immobilised and other.side != unit.side
            )
            yield from (cls(unit.id, each.id, vehicle=other.id) for other in hulks)

    def _what(self, field: Field) -> str:
        return sites.name_of(field, sites.sites(field)[self.site]) if self.site else field.elements[self.vehicle].name

    def label(self, field: Field) -> str:
        return f"{field.elements[self.element].name} demolishes {self._what(field)}"

    def check(self, field: Field, unit: Unit) -> Self:
        engineer = self.worker(field, unit, whole=False)
        if not is_engineer(field, engineer):
            raise Refusal("Demolition takes an engineer team, or a vehicle with the general package.", "DS-ENG-5")
        if engineer.troops and unit.under_fire:
            raise Refusal(f"{unit.name} is under fire, and engineers on foot cannot set charges then.", self.rule)
        if bool(self.site) == bool(self.vehicle):
            raise Refusal("Name either a site or a vehicle to demolish.", self.rule)
        if self.site:
            site = sites.site_named(field, self.site, is_structure, "building or bridge", self.rule)
            sites.check_within(field, engineer, site, CONTACT, self.rule)
        elif not vehicle_alongside(field, engineer, self.vehicle, self.rule).immobilised:
            raise Refusal(f"{self._what(field)} can still move. Only an immobilised vehicle is demolished.", "DS-ENG-5")
        return self

    def preview(self, field: Field) -> Preview:
        site = sites.sites(field).get(self.site)
        losses = losses_note(field, site) if site and field.terrain(site).bridge else ()
        at = sites.middle(site) if site else field.elements[self.vehicle].at
        return Preview(notes=(("It is destroyed with no roll.", self.rule), *losses), circles=((at, CONTACT),))

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        engineer, site = field.elements[self.element], sites.sites(field).get(self.site)
        text = f"{engineer.name} demolished {self._what(field)}."
        if site is None:
            destroy(umpire, self.vehicle)
            tell(umpire, engineer, text, self.rule, "DS-ENG-5")
            shake_passengers(umpire, field.elements[self.vehicle], _PASSENGERS_LOST_ON)
            umpire.then(Aftermath())
        elif field.terrain(site).bridge:
            drop_bridge(umpire, self.site, elements_on(umpire, engineer.side, site), engineer.side, text, self.rule)
        else:
            ruin(umpire, self.site, engineer.side, text, self.rule)
