"""Troops firing from inside an APC (DS-TRN-1)."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import Preview, Word, along
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.dirtside.aftermath import Aftermath
from app.rules.dirtside.confidence import attacked
from app.rules.dirtside.field import Field, field_for
from app.rules.dirtside.fire import target_units
from app.rules.dirtside.gunnery import Shot, aim_shot, aims_at
from app.rules.dirtside.order import UnitOrder, tell
from app.rules.dirtside.ranging import measured
from app.rules.dirtside.state import Element, Umpire, Unit
from app.rules.dirtside.vtol import is_vtol


def _can_fire_out(field: Field, team: Element) -> bool:
    carrier = field.elements.get(team.carrier or "")
    if not (team.troops and team.status == "aboard" and carrier and carrier.status == "on_table") or team.acted:
        return False
    is_apc = field.setup.designs[str(carrier.design)].armour and not is_vtol(field, carrier)
    return bool(is_apc) and carrier.posture != "turret_down"


class FireFromCarriers(UnitOrder, frozen=True, tag="fire_from_carriers"):
    """One team is enough, since all that it can do is to put infantry under fire."""

    target: Word = ""
    shot: Shot | None = None

    rule: ClassVar[str] = "DS-TRN-1"
    title: ClassVar[str] = "Fire from the carriers"
    is_fire: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if any(_can_fire_out(field, each) for each in field.roster(unit)):
            on_foot = (each.unit for each in field.enemies(unit.side) if each.troops)
            yield from (cls(unit.id, key) for key in dict.fromkeys(on_foot))

    def label(self, field: Field) -> str:
        return f"Fire from the carriers at {field.units[self.target].name}"

    def actors(self) -> tuple[str, ...]:
        return (self.shot.element,) if self.shot else ()

    def check(self, field: Field, unit: Unit) -> Self:
        if not (teams := [each for each in field.roster(unit) if _can_fire_out(field, each)]):
            text = f"{unit.name} has no team free to fire from an APC. Those in trucks and VTOLs must get out first."
            raise Refusal(text, self.rule)
        targets = [each for each in target_units(field, unit.side).get(self.target, []) if each.troops]
        if not (aim := next((aim for team in teams for aim in aims_at(field, team, targets)), None)):
            raise Refusal("Troops aboard fire only at infantry on foot that is in their sight and range.", self.rule)
        return replace(self, shot=Shot(aim.firer.id, aim.target.id, aim.arm.id))

    def preview(self, field: Field) -> Preview:
        return Preview(notes=((f"Puts {field.units[self.target].name} under fire, and draws no chits.", self.rule),))

    def perform(self, umpire: Umpire) -> None:
        umpire.then(*[KeepHeadsDown(self.shot)] if self.shot else [])


@stored("dirtside.keep_heads_down")
class KeepHeadsDown(Step, frozen=True):
    shot: Shot

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        team, target = field.elements[self.shot.element], field.elements[self.shot.target]
        try:
            aim_shot(field, team, target, self.shot, measured(umpire, field, team, target))
        except Refusal as refusal:
            tell(umpire, team, f"{team.name} had no shot. {refusal.detail}", "DS-TRN-1")
            return
        attacked(umpire, target.unit, team.unit, marks=True)
        carrier = field.elements[str(team.carrier)]
        text = f"The troops aboard {carrier.name} put {field.units[target.unit].name} under fire."
        umpire.log(text, "DS-TRN-1", "DS-CONF-5", side=team.side, marks=along("fire", team.at, target.at))
        umpire.then(Aftermath())
