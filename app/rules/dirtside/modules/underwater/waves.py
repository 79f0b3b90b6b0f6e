"""Shock waves (UW-11), and the marks that explosions and kills leave for the wildlife (UW-17)."""

from typing import Annotated

from app.engine.measures import Measure, asked
from app.engine.orders import spot
from app.engine.state import Marker
from app.engine.stored import stored
from app.engine.table.shapes import Point, place
from app.engine.umpire import Step
from app.rules.dirtside import obeying
from app.rules.dirtside.arms import armour_of
from app.rules.dirtside.chits import ALL_COLOURS, Draw
from app.rules.dirtside.confidence import attacked
from app.rules.dirtside.damage import Hit, infantry_draw, strike
from app.rules.dirtside.field import field_for
from app.rules.dirtside.hooks import Landed, Steps, Struck
from app.rules.dirtside.modules.underwater.sea import MODULE_ID, sea_of
from app.rules.dirtside.nearby import elements_near
from app.rules.dirtside.order import tell
from app.rules.dirtside.state import NEUTRAL, Battle, Element, Umpire

RADIUS, CHITS, HITS_ON = 3.0, 2, 6
EXPLOSION, BLOOD = "explosion", "blood"
_MISSILES = ("missile", "slam", "iavr")
_DIRECT_FIRE = ("gun", "small_arms", *_MISSILES)


def leave_trace(umpire: Umpire, kind: str, at: Point) -> None:
    """It lies until the end of the turn. Ids sort in the order of laying."""
    if sea_of(umpire.game).option("wildlife") != "off":
        number = 1 + max(
            (int(each.id[-4:]) for each in traces(umpire.game, kind) if each.id[-4:].isdecimal()), default=0
        )
        umpire.place(Marker(id=f"{kind}:{number:04}", kind=kind, label=kind.title(), at=place(at), module=MODULE_ID))


def traces(game: Battle, kind: str) -> list[Marker]:
    return [each for each in game.markers.values() if (each.module, each.kind) == (MODULE_ID, kind)]


@stored("underwater.shock_wave")
class ShockWave(Step, frozen=True):
    """`side` rolls. The `spared` were struck by the explosion itself. The attack's `Aftermath` follows."""

    at: Point
    side: str
    spared: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()

    def run(self, umpire: Umpire) -> None:
        sea = sea_of(field_for(umpire).game)
        near = elements_near(
            umpire,
            self.side,
            self.at,
            RADIUS,
            "the explosion",
            lambda each: sea.holds(each) and each.id not in self.spared,
        )
        leave_trace(umpire, EXPLOSION, self.at)
        umpire.log("A shock wave spread through the water.", "UW-11", *self.rules, side=self.side, marks=spot(self.at))
        for key in (each.id for each in near):
            field = field_for(umpire)
            if not sea_of(field.game).holds(element := field.elements[key]):
                continue
            if umpire.roll(self.side, f"{element.name}, shock wave", 6, element.seen_by) < HITS_ON:
                tell(umpire, element, f"{element.name} rode out the shock wave.", "UW-11")
                continue
            if design := field.design(element):
                draw = obeying.against(
                    field, element, Draw(CHITS, ALL_COLOURS, armour_of(design, "side"), specials="BMT")
                )
            else:
                draw = infantry_draw(field, element, CHITS, ALL_COLOURS)
            assail(
                umpire, element, Hit(draw=draw, cause="other", side=self.side, what="The shock wave", rules=("UW-11",))
            )


@stored("underwater.impact")
class Impact(Measure, frozen=True):
    in_the_sea: Annotated[bool, asked("In the sea?", remember="always")] = True


@stored("underwater.splash")
class Splash(Step, frozen=True):
    """Shells or ordnance that fell in the sea or, on a real table, may have."""

    wave: ShockWave

    def run(self, umpire: Umpire) -> None:
        if umpire.measure(self.wave.side, "the point of impact", Impact, Impact).in_the_sea:
            umpire.then(self.wave)


def assail(umpire: Umpire, target: Element, hit: Hit) -> None:
    """A hit from no unit. One on the undetected part of a unit shows on the rest only if it causes a casualty."""
    if target.seen_by == field_for(umpire).units[target.unit].seen_by:
        attacked(umpire, target.unit, None, marks=bool(target.troops))
    strike(umpire, target.id, hit)


@stored("underwater.blood")
class Blood(Step, frozen=True):
    at: Point

    def run(self, umpire: Umpire) -> None:
        leave_trace(umpire, BLOOD, self.at)


def after_hit(steps: Steps, game: Battle, struck: Struck) -> Steps:
    element, effect = struck.element, struck.effect
    if not sea_of(game).holds(element) or effect.result == "void":
        return steps
    if effect.destroys and struck.cause in _DIRECT_FIRE:
        steps += (Blood(struck.at),)
    if struck.cause in _MISSILES or (effect.result == "boom" and element.side != NEUTRAL):
        steps += (ShockWave(struck.at, struck.side, (element.id,)),)
    return steps


def after_mission(steps: Steps, game: Battle, landed: Landed, *rules: str) -> Steps:
    sea = sea_of(game)
    impacts = (at for at in landed.points if landed.effective and sea.covers(at))
    return (*steps, *(Splash(ShockWave(at, landed.side, landed.struck, rules)) for at in impacts))


def after_drop(steps: Steps, game: Battle, landed: Landed) -> Steps:
    """Whoever drops it, deadfall ordnance that falls in the sea is a depth charge."""
    return after_mission(steps, game, landed, "UW-13")
