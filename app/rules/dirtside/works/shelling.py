"""Direct fire at a feature of the table, and what it does to a building (DS-ENG-4)."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import dist, prod
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.ladder import LADDER, shifted
from app.engine.odds import distribution
from app.engine.orders import Preview, Word, along
from app.engine.table.shapes import Path, rounded, towards
from app.engine.table.terrain import Feature
from app.rules.dirtside import chits, forecast, obeying
from app.rules.dirtside.aiming import ARCS, UNMEASURED, LineOfFire, line_of_fire, reach_of
from app.rules.dirtside.arms import Arm, arms_of
from app.rules.dirtside.chits import Draw
from app.rules.dirtside.drills import ElementsOrder
from app.rules.dirtside.equipment import LEVELS, Terrain, level_die
from app.rules.dirtside.field import SLACK, Field, field_for
from app.rules.dirtside.gunnery import firers, is_fast, why_not_fire
from app.rules.dirtside.obeying import Changes, Shooting
from app.rules.dirtside.order import change, tell
from app.rules.dirtside.ranging import measured_lines
from app.rules.dirtside.state import Element, Umpire, Unit
from app.rules.dirtside.works import sites
from app.rules.dirtside.works.demolition import ruin

HOUSE_ARMOUR, BUILDING_DIE = 3, 4
# So many of the nearest are offered, and an order can name any.
_OFFERED = 2


def aiming_mark(field: Field, firer: Element, site: Feature) -> Element:
    """Lines of fire run between elements, so this stands in for one just short of the feature."""
    at = rounded(towards(sites.nearest(site, firer.at), firer.at, 2 * SLACK))
    name = sites.name_of(field, site)
    return replace(firer, name=name, at=at, mode="grounded", popped_up=False, puff=0)


def bearing_on(field: Field, firer: Element, mark: Element, line: LineOfFire) -> Iterator[tuple[Arm, int]]:
    """Each weapon that has a shot, with its band."""
    smoked = line.puff
    for arm in arms_of(field, firer) if line.sight else ():
        is_gun, share = arm.weapon.kind == "gun", 0.5 if firer.damaged and arm.weapon.kind == "missile" else 1
        limits = reach_of(field, firer, arm, mark).limits
        band = next((band for band, limit in enumerate(limits) if line.inches <= share * limit + SLACK), 3)
        band += is_gun * (firer.damaged + smoked)
        is_barred = (smoked and arm.weapon.stopped_by_smoke) or (arm.arc == "ahead" and firer.moved)
        if band < 3 and line.arc in ARCS[arm.arc] and not is_barred and (arm.level or not is_gun):
            yield arm, band


class FireAtSite(ElementsOrder, frozen=True):
    """With no `elements` listed, all that have a shot at the `site` fire."""

    site: Word = ""

    is_fire: ClassVar[bool] = True
    what: ClassVar[str]

    @staticmethod
    def is_target(kind: Terrain) -> bool:
        raise NotImplementedError

    def counts(self, arm: Arm) -> bool:
        return True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if (targets := sites.sites_of(field, cls.is_target)) and firers(field, unit):
            centre = field.centre(unit)
            near = sorted(targets, key=lambda key: dist(centre, sites.middle(targets[key])))
            yield from (cls(unit.id, site=key) for key in (targets if field.mapless else near[:_OFFERED]))

    def label(self, field: Field) -> str:
        return f"Fire at {sites.name_of(field, sites.sites(field)[self.site])}"

    def actors(self) -> tuple[str, ...]:
        return self.elements

    def mark(self, field: Field, firer: Element) -> Element:
        return aiming_mark(field, firer, sites.sites(field)[self.site])

    def _shots(
        self, field: Field, firer: Element, line: LineOfFire | None
    ) -> Iterator[tuple[Shooting, int, Refusal | None]]:
        """Each that the book allows, with its band and any house rule against it."""
        mark = self.mark(field, firer)
        line = line or line_of_fire(field, firer, mark)
        for arm, band in bearing_on(field, firer, mark, line):
            if self.counts(arm):
                shot = Shooting(field, firer, arm, None, line.inches, fast=is_fast(field, firer, False))
                yield shot, band, shot.refusal(line is not UNMEASURED)

    def weapons(self, field: Field, firer: Element, line: LineOfFire | None = None) -> list[tuple[Shooting, int]]:
        return [(shot, band) for shot, band, refusal in self._shots(field, firer, line) if not refusal]

    def check(self, field: Field, unit: Unit) -> Self:
        sites.site_named(field, self.site, self.is_target, self.what, self.rule)
        return super().check(field, unit)

    def why_not(self, field: Field, element: Element) -> Refusal | None:
        if (refusal := why_not_fire(field, element)) or self.weapons(field, element):
            return refusal
        for *_, forbidden in self._shots(field, element, None):
            return forbidden
        text = f"{element.name} has no shot at that {self.what}. It needs sight, arc, range and a weapon that tells."
        return Refusal(text, self.rule)

    def measured(self, umpire: Umpire, field: Field) -> dict[str, LineOfFire]:
        pairs = [(field.elements[key], self.mark(field, field.elements[key])) for key in self.elements]
        return measured_lines(umpire, field, pairs, pairs[0][1].name)

    def line_of_aim(self, field: Field) -> Path:
        firer = field.elements[self.elements[0]]
        return firer.at, self.mark(field, firer).at


@dataclass(frozen=True)
class _Blast:
    """With no `die` it hits without a roll."""

    arm: Arm
    die: int | None
    draw: Draw
    house: Changes = ()

    @property
    def terms(self) -> str:
        dice, draw = f"D{self.die} against D{BUILDING_DIE}" if self.die else "no roll", self.draw
        count = f"{draw.chits} chit{'s' * (draw.chits > 1)}"
        return f"{self.arm.name}: {dice}; {count}, {draw.colours}, against {draw.target}"

    @property
    def chance(self) -> float:
        """Of a ruin."""
        falls = float(sum(weight for effect, weight in chits.chances(self.draw).items() if effect.destroys))
        scores = distribution(forecast.highest, (BUILDING_DIE,)).items()
        hits = ((w, distribution(forecast.beats, self.die, s).get(True, 0) if self.die else 1) for s, w in scores)
        return sum(float(weight) * (1 - (1 - float(hit) * falls) ** self.arm.barrels) for weight, hit in hits)


class FireAtBuilding(FireAtSite, frozen=True, tag="fire_at_building"):
    rule: ClassVar[str] = "DS-ENG-4"
    title: ClassVar[str] = "Fire at a building"
    what: ClassVar[str] = "building"

    @staticmethod
    def is_target(kind: Terrain) -> bool:
        return kind.building

    def counts(self, arm: Arm) -> bool:
        return arm.weapon.kind != "small_arms"

    def _best(self, field: Field, firer: Element, line: LineOfFire | None = None) -> _Blast | None:
        armour, blasts = sites.sites(field)[self.site].grade or HOUSE_ARMOUR, []
        for shot, band in self.weapons(field, firer, line):
            arm = shot.arm
            close = LADDER[2 + LEVELS.index(arm.level or "basic") - shot.fast]
            die = {"gun": close, "missile": level_die(arm.level)}.get(arm.weapon.kind)
            draw = Draw(arm.chits, arm.weapon.valid[band], armour, arm.weapon.factors[band], specials="B")
            draw, shifts = shot.drawing(draw), shot.to_hit() if die else ()
            house = (*reach_of(field, firer, arm, self.mark(field, firer)).house, *shifts, *draw.house)
            blasts.append(_Blast(arm, die and shifted(die, obeying.total(shifts)), draw, house))
        return max(blasts, key=lambda blast: blast.chance, default=None)

    def preview(self, field: Field) -> Preview:
        blasts = {key: blast for key in self.elements if (blast := self._best(field, field.elements[key]))}
        notes = tuple((f"{field.elements[key].name}, {blast.terms}.", self.rule) for key, blast in blasts.items())
        notes += obeying.notes(each for blast in blasts.values() for each in blast.house)
        falls = 1 - prod(1 - blast.chance for blast in blasts.values())
        return Preview((("Makes it a ruin", falls),), notes=notes, path=self.line_of_aim(field))

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        for key, line in self.measured(umpire, field).items():
            mark = self.mark(field, firer := field.elements[key])
            if not (blast := self._best(field, firer, line)):
                tell(umpire, firer, f"{firer.name} had no shot at {mark.name}.", self.rule)
                continue
            change(umpire, firer.id, held_to_half=blast.arm.weapon.kind == "gun")
            if self._falls(umpire, firer, mark, blast):
                ruin(umpire, self.site, firer.side, f"Fire left {mark.name} a ruin.")
                return

    def _falls(self, umpire: Umpire, firer: Element, mark: Element, blast: _Blast) -> bool:
        arm, hits, marks = blast.arm, blast.arm.barrels, along("fire", firer.at, mark.at)
        what, house = f"The {arm.name} of {firer.name}", obeying.cited(blast.house)
        if blast.die:
            score = umpire.resolve(firer.side, f"For {mark.name}", forecast.highest, (BUILDING_DIE,))
            label = f"{firer.name}, {arm.name}"
            hits = sum(
                umpire.resolve(firer.side, label, forecast.beats, blast.die, score, luck_of=firer.side)
                for _ in range(arm.barrels)
            )
        if not hits:
            umpire.log(f"{what} missed {mark.name}.", self.rule, *house, side=firer.side, marks=marks)
        for _ in range(hits):
            drawn = chits.draw(umpire, firer.side, f"Chit against {mark.name}", blast.draw.chits)
            effect = chits.effect(blast.draw, drawn)
            total = f"{chits.total(blast.draw, drawn):g} ({blast.draw.colours}) against {blast.draw.target}"
            outcome = {"boom": "BOOM", "knocked_out": "it fell"}.get(effect.result, "it stood")
            text = f"{what} hit {mark.name}, for {total}: {outcome}."
            umpire.log(text, self.rule, "DS-DMG-1", "DS-DMG-2", *house, side=firer.side, marks=marks)
            if effect.destroys:
                return True
        return False
