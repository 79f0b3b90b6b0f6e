"""Belts of anti-personnel fragmentation charges (DS-INF-3, DS-INF-5)."""

from collections.abc import Iterator
from math import dist

from app.engine.orders import along
from app.engine.stored import stored
from app.engine.table.shapes import entering
from app.engine.umpire import Step
from app.rules.dirtside.aftermath import Aftermath
from app.rules.dirtside.aiming import FIREFIGHT_COLOURS, protection_of
from app.rules.dirtside.arms import Arm
from app.rules.dirtside.confidence import attacked
from app.rules.dirtside.damage import Hit, infantry_draw, strike
from app.rules.dirtside.field import SLACK, Field, field_for
from app.rules.dirtside.hidden import reveal
from app.rules.dirtside.hooks import Encounter, Walked
from app.rules.dirtside.nearby import elements_near
from app.rules.dirtside.ranging import measured
from app.rules.dirtside.state import Element, Umpire

REACH, SAFE_DISTANCE, CHITS = 1.0, 2.0, 2


def has_belt(field: Field, element: Element) -> bool:
    design = field.design(element)
    return bool(design and design.apfc) and not (element.is_airborne or element.systems_down)


def belts_met(field: Field, walked: Walked) -> Iterator[Encounter]:
    """Where a team and an enemy's belt come together, whichever of them is moving."""
    mover = walked.element
    if not (mover.troops or has_belt(field, mover)):
        return
    for other in (each for each in field.on_table if each.side == field.setup.opponent(mover.side)):
        team, vehicle = (mover, other) if mover.troops else (other, mover)
        is_threat = team.troops and has_belt(field, vehicle) and dist(mover.at, other.at) > REACH - SLACK
        if is_threat and (inches := entering(walked.path, (other.at, REACH))) is not None:
            yield Encounter(inches, f"apfc:{other.id}", Belt(vehicle.id, team.id))


@stored("dirtside.belt")
class Belt(Step, frozen=True):
    vehicle: str
    team: str

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        vehicle, team = field.elements[self.vehicle], field.elements[self.team]

        def is_friend(element: Element) -> bool:
            return bool(element.troops) and element.side == vehicle.side

        if not (vehicle.is_live and team.is_live):
            return
        if elements_near(umpire, vehicle.side, vehicle.at, SAFE_DISTANCE, vehicle.name, is_friend):
            return
        arm = Arm("apfc", "APFC", field.setup.weapons["apsw"], "apsw", CHITS)
        protection = protection_of(field, vehicle, arm, team, measured(umpire, field, vehicle, team, "cover"))
        reveal(umpire, (vehicle.id, team.id), "by an APFC belt")
        attacked(umpire, team.unit, vehicle.unit, marks=True)
        hit = Hit(
            draw=infantry_draw(field, team, CHITS, FIREFIGHT_COLOURS[protection.cover]),
            cause="small_arms",
            side=vehicle.side,
            what=f"The APFC belt of {vehicle.name}",
            rules=("DS-INF-3", "DS-INF-5", *protection.rules),
            marks=tuple(along("fire", vehicle.at, team.at)),
        )
        strike(umpire, team.id, hit)
        umpire.then(Aftermath())
