"""Breaching wire and ditches (EN-1 to EN-5, EN-15, EN-16)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.dice import Modifier
from app.engine.errors import Refusal
from app.engine.odds import chance
from app.engine.orders import Preview, Word
from app.engine.state import Marker
from app.engine.table.shapes import place
from app.engine.table.terrain import Feature
from app.rules.dirtside import limits
from app.rules.dirtside.confidence import confidence_check, confidence_test
from app.rules.dirtside.drills import ElementsOrder
from app.rules.dirtside.equipment import Terrain
from app.rules.dirtside.field import Field, field_for, field_of, so_far
from app.rules.dirtside.fire import Fire, target_units
from app.rules.dirtside.gunnery import Shot, firers, shared_out, shot_of
from app.rules.dirtside.mines.fields import is_engineer
from app.rules.dirtside.modules.engineering.lanes import BREACHING, LANE_WIDTH, breach_key
from app.rules.dirtside.modules.engineering.obstacles import (
    DELIBERATE,
    EXPEDIENT,
    KINDS,
    MODULE_ID,
    WIRE,
    on_centre_line,
)
from app.rules.dirtside.opportunity import Advance
from app.rules.dirtside.order import UnitOrder, names, tell
from app.rules.dirtside.state import Battle, Element, Umpire, Unit
from app.rules.dirtside.walking import Leg
from app.rules.dirtside.works import sites
from app.rules.dirtside.works.crews import is_engineering_vehicle, tie_up, why_not_work
from app.rules.dirtside.works.loads import OBSTACLE

NEXT_TO = 1.0
PLOUGH_SIZE = 3


def is_obstacle(kind: Terrain) -> bool:
    return OBSTACLE in kind.traits


def why_not_breach(field: Field, element: Element, obstacle: Feature) -> Refusal | None:
    """What it is, wherever it stands."""
    design, mobility = field.design(element), field.mobility(element)
    ploughs = bool(design and mobility and mobility.kind == "tracked" and design.size >= PLOUGH_SIZE)
    if obstacle.kind not in (WIRE, EXPEDIENT, DELIBERATE) or not obstacle.width:
        return Refusal("That cannot be breached. Go round it, or span it with a bridgelayer.", "EN-13")
    if obstacle.kind == DELIBERATE and field.setup.conditions.get("soil") == "clay":
        return Refusal("Nothing breaches a deliberate ditch in hard clay. Span it with a bridgelayer.", "EN-15")
    if obstacle.kind == WIRE or is_engineering_vehicle(field, element) or (obstacle.kind == EXPEDIENT and ploughs):
        return None
    able = "an engineering vehicle" + " or a tracked vehicle of size 3 or more" * (obstacle.kind == EXPEDIENT)
    return Refusal(f"{element.name} cannot breach that ditch. It takes {able}.", "EN-15")


class Breach(ElementsOrder, frozen=True, tag="breach"):
    """The `elements` breach the `site`. The rest fire at any `target` unit, or take the `shots` listed."""

    site: Word = ""
    target: Word = ""
    shots: Annotated[tuple[Shot, ...], Meta(max_length=40)] = ()

    rule: ClassVar[str] = "EN-1"
    title: ClassVar[str] = "Breach"

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        """All who can, or only the engineers; and with fire at each enemy, one or half of those."""
        standing = () if so_far(unit).done else field.standing(unit)
        obstacles = sites.sites_of(field, is_obstacle)
        if field.mapless:
            # One stretch of wire stands for all.
            obstacles = dict({sites.name_of(field, each): (key, each) for key, each in obstacles.items()}.values())
        for key, obstacle in obstacles.items():
            if not any(sites.reaches(field, obstacle, each.at, NEXT_TO) for each in standing):
                continue
            able = [each for each in standing if not cls(unit.id, site=key).why_not(field, each)]
            best = tuple(each.id for each in [each for each in able if is_engineer(field, each)] or able)
            parties = dict.fromkeys((tuple(each.id for each in able), best)) if able else {}
            yield from (cls(unit.id, party, key) for party in parties)
            for target in target_units(field, unit.side) if able else ():
                parties = dict.fromkeys((best, best[: (len(best) + 1) // 2], best[:1]))
                yield from (cls(unit.id, party, key, target) for party in parties)

    def label(self, field: Field) -> str:
        text = f"Breach {sites.name_of(field, sites.sites(field)[self.site])} with {len(self.elements)}"
        return f"{text}, fire at {field.units[self.target].name} with {len(self.shots)}" if self.shots else text

    def actors(self) -> tuple[str, ...]:
        return (*self.elements, *(shot.element for shot in self.shots))

    def why_not(self, field: Field, element: Element) -> Refusal | None:
        obstacle = sites.sites(field)[self.site]
        if any(shot.element == element.id for shot in self.shots):
            return Refusal(f"{element.name} either breaches or fires. List it once.", "EN-3")
        if refusal := why_not_work(element, self.rule) or why_not_breach(field, element, obstacle):
            return refusal
        if not sites.reaches(field, obstacle, element.at, NEXT_TO):
            text = (
                f'{element.name} is not within 1" of {sites.name_of(field, obstacle)}. Move up, and breach next turn.'
            )
            return Refusal(text, self.rule)
        return None

    def check(self, field: Field, unit: Unit) -> Self:
        if so_far(unit).done:
            raise Refusal(f"A breach is declared before any element acts, and {unit.name} has begun.", "EN-3")
        sites.site_named(field, self.site, is_obstacle, "obstacle", self.rule)
        order = super().check(field, unit)
        if not (self.target or self.shots):
            return order
        free = [each for each in firers(field, unit) if each.id not in order.elements]
        aims = [] if self.shots else shared_out(field, free, target_units(field, unit.side).get(self.target, []))
        if not (shots := self.shots or tuple(shot_of(field, aim) for aim in aims)):
            raise Refusal("No element that is left has a shot at that unit. Breach with fewer, or name none.", "EN-3")
        volley = limits.check_order(field, unit, Fire(unit.id, shots=shots), None)
        return replace(order, target=volley.target, shots=volley.shots)

    def _threat(self, field: Field) -> Modifier | None:
        if all(is_engineer(field, field.elements[key]) for key in self.elements):
            return None
        under_fire = field.units[self.unit].under_fire
        return Modifier(1 + under_fire, "breaching" + " under fire" * under_fire, "EN-4")

    def preview(self, field: Field) -> Preview:
        obstacle, party = sites.sites(field)[self.site], [field.elements[key] for key in self.elements]
        volley = Fire(self.unit, self.target, self.shots).preview(field) if self.shots else Preview()
        checks = tuple(
            confidence_check(field, field.units[self.unit], each) for each in filter(None, [self._threat(field)])
        )
        notes = (
            (f"{names(party)} will neither move nor fire. The lane opens as the activation ends.", self.rule),
            ("It fails if opportunity fire damages or destroys every breaching element.", "EN-2"),
            ("Those breaching are in the open, with no secondary die.", "EN-5"),
        )
        return Preview(
            (*(("Has the nerve to breach", chance(check)) for check in checks), *volley.chances),
            checks,
            (*notes, *volley.notes),
            circles=tuple((on_centre_line(obstacle, each.at)[0], LANE_WIDTH / 2) for each in party),
        )

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit, obstacle = field.units[self.unit], sites.sites(field)[self.site]
        party, threat = [field.elements[key] for key in self.elements], self._threat(field)
        firing = f", while {names(field.elements[shot.element] for shot in self.shots)} fired" * bool(self.shots)
        text = f"{names(party)} set about breaching {sites.name_of(field, obstacle)}{firing}."
        rules = ["EN-15"] * (obstacle.kind != WIRE)
        tell(umpire, party[0], text, self.rule, "EN-3", KINDS[obstacle.kind].rule, *rules)
        goes_ahead = threat is None or confidence_test(umpire, unit.id, threat)
        tie_up(umpire, self.elements)
        if self.shots:
            Fire(unit.id, self.target, self.shots).perform(umpire)
        if not goes_ahead:
            tell(umpire, unit, f"{unit.name} balked, and made no breach.", "EN-4")
            return
        for each in party:
            key, at = breach_key(each.id, self.site), place(on_centre_line(obstacle, each.at)[0])
            umpire.place(Marker(id=key, kind=BREACHING, label="Breaching", unit=each.id, at=at, module=MODULE_ID))
        umpire.then(Advance(unit.id, tuple(Leg(each.id, (each.at,)) for each in party), verb="breaching"))


def refusal(found: Refusal | None, game: Battle, order: UnitOrder) -> Refusal | None:
    unit = field_of(game).units[order.unit]
    if order.is_fire and Breach.kind() in so_far(unit).done:
        return Refusal(
            f"{unit.name} named those who fire when it declared its breach. The rest can still move.", "EN-3"
        )
    return found
