"""What shells and deadfall ordnance do to whatever lies under them (DS-ART-4, DS-ART-5, DS-AIR-2)."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import prod

from app.engine.dice import Modifier
from app.engine.orders import Preview, spot
from app.engine.state import PUBLIC
from app.engine.table.shapes import Point
from app.rules.dirtside import chits, hooks, obeying
from app.rules.dirtside.arms import armour_of
from app.rules.dirtside.chits import Draw
from app.rules.dirtside.confidence import attacked
from app.rules.dirtside.damage import Hit, infantry_draw, strike
from app.rules.dirtside.equipment import ROUNDS
from app.rules.dirtside.field import Field, field_for
from app.rules.dirtside.hooks import Cause
from app.rules.dirtside.nearby import elements_near
from app.rules.dirtside.order import tell
from app.rules.dirtside.state import Element, Umpire

RADIUS = 2.0
CHITS_A_LOAD = 2
# DS-ART-5: against infantry and against vehicles, each in the open and dug in. With no colour there is no draw.
_VALID = {"hef": (("RY", "R"), ("Y", "")), "mak": (("Y", ""), ("RY", "R"))}


@dataclass(frozen=True)
class Burst:
    """Each element under it takes that many separate `draws`."""

    round: str
    vehicle_chits: int
    infantry_chits: int
    cause: Cause
    rules: tuple[str, ...]
    draws: int = 1

    def draw_for(self, field: Field, target: Element) -> Draw | None:
        design = field.design(target)
        valid = _VALID[self.round][bool(design)][target.dug_in]
        if not valid or target.is_airborne:
            return None
        if not design:
            return infantry_draw(field, target, self.infantry_chits, valid)
        armour = 0 if design.open_topped else armour_of(design, "top")
        return obeying.against(field, target, Draw(self.vehicle_chits, valid, armour, specials="BMT"))

    def odds(self, field: Field, target: Element) -> tuple[float, float]:
        """That it becomes a casualty, and that it is destroyed."""
        draw = self.draw_for(field, target)
        effects = chits.chances(draw).items() if draw else ()
        casualty = sum(weight for effect, weight in effects if effect.is_casualty)
        destroyed = sum(weight for effect, weight in effects if effect.destroys)
        return float(1 - (1 - casualty) ** self.draws), float(1 - (1 - destroyed) ** self.draws)

    def preview(self, field: Field, side: str, under: Iterable[Element], arrives: float = 1) -> Preview:
        """The odds against the enemy, given the chance that it `arrives`, and a line for everyone under it."""
        enemy, notes, house = [], [], list[Modifier]()
        for each in under:
            odds, draw = self.odds(field, each), self.draw_for(field, each)
            enemy += [odds] * (each.side != side)
            terms = "immune"
            if draw:
                house += draw.house
                count = f"{self.draws} × " * (self.draws > 1) + f"{draw.chits} chit{'s' * (draw.chits > 1)}"
                terms = f"{count}, {draw.colours}, against {draw.target}. {odds[1]:.0%} to destroy"
            notes.append((f"{each.name}{', your own' * (each.side == side)}: {terms}.", "DS-ART-5"))
        casualty, destroyed = (arrives * (1 - prod(1 - odds[n] for odds in enemy)) for n in (0, 1))
        return Preview(
            (("Causes a casualty", casualty), ("Destroys an element", destroyed)), notes=(*notes, *obeying.notes(house))
        )

    def fall_on(self, umpire: Umpire, side: str, by: str | None, under: Iterable[Element], what: str) -> None:
        """`by` is the attacking unit. Once the whole attack is over, resolve `Aftermath`."""
        for target in (each for each in under if not each.is_airborne):
            marks = self.cause == "artillery" or bool(target.troops)
            attacked(umpire, target.unit, by, marks=marks, shelled=bool(target.troops))
            if not (draw := self.draw_for(field_for(umpire), target)):
                tell(umpire, target, f"{target.name} was dug in, and safe from {ROUNDS[self.round]}.", "DS-ART-5")
                continue
            hit = Hit(draw=draw, cause=self.cause, side=side, what=what, rules=(*self.rules, "DS-ART-5"))
            for _ in range(self.draws):
                if field_for(umpire).elements[target.id].is_live:
                    strike(umpire, target.id, hit)


def deadfall(round_: str, loads: int = 1, *rules: str) -> Burst:
    """DS-AIR-4: loads that are dropped together form one draw."""
    return Burst(round_, CHITS_A_LOAD * loads, CHITS_A_LOAD * loads, "dfo", (*rules, "DS-AIR-2"))


def known_under(field: Field, side: str, at: Point) -> list[Element]:
    """What that side knows to be under a burst."""
    return [each for each in field.near(at, RADIUS) if each.seen_by in (PUBLIC, side) and not each.is_airborne]


def drop(umpire: Umpire, dropper: Element, at: Point, burst: Burst, what: str = "deadfall ordnance") -> list[Element]:
    """Burst at a place, and give those under it. The caller uses up `Element.loads` and resolves `Aftermath`."""
    under = elements_near(umpire, dropper.side, at, RADIUS, f"where the {what} fell")
    text = f"{dropper.name} dropped {ROUNDS[burst.round]} {what}."
    umpire.log(text, *burst.rules, side=dropper.side, marks=spot(at))
    burst.fall_on(umpire, dropper.side, dropper.unit, under, f"The {what}")
    struck = tuple(each.id for each in under)
    landed = hooks.Landed(dropper.side, dropper.unit, (at,), RADIUS, "mak" if burst.round == "mak" else "hef", struck)
    umpire.then(*hooks.AFTER_DROP((), field_for(umpire).game, landed))
    return under
