"""A close assault from the charge to its last round (DS-CA-1, DS-CA-3)."""

from msgspec.structs import replace

from app.engine.options import Choice
from app.engine.orders import along
from app.engine.questions import Pick
from app.engine.stored import stored
from app.engine.table.shapes import Path, mean
from app.engine.umpire import Step
from app.rules.dirtside.aftermath import Aftermath
from app.rules.dirtside.assault import nerve
from app.rules.dirtside.assault.ground import plan_charge
from app.rules.dirtside.assault.melee import (
    Duel,
    FaceStruck,
    Melee,
    duel_of,
    face_struck,
    fighters,
    measured_duel,
    measured_melee,
    openings,
    paired_off,
)
from app.rules.dirtside.assault.outcome import Fight, fall_back, victory
from app.rules.dirtside.confidence import attacked, confidence_test
from app.rules.dirtside.damage import Hit, strike
from app.rules.dirtside.field import Field, field_for
from app.rules.dirtside.hidden import reveal
from app.rules.dirtside.movement import advances
from app.rules.dirtside.opportunity import Advance
from app.rules.dirtside.order import amend, change, names, tell
from app.rules.dirtside.state import Confidence, Umpire, Unit
from app.rules.dirtside.walking import set_off

STAND, FALL_BACK = "stand", "fall_back"


@stored("dirtside.charge")
class Charge(Step, frozen=True):
    """With no `paths`, they are planned once the units before it have moved."""

    unit: str
    defender: str
    vehicles: bool = True
    paths: dict[str, Path] | None = None

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit = field.units[self.unit]
        paths = (
            plan_charge(field, unit, field.units[self.defender], self.vehicles) if self.paths is None else self.paths
        )
        amend(umpire, unit.id, gait="charge", advanced=field.mapless or advances(field, unit, paths))
        umpire.then(Advance(unit.id, set_off(umpire, paths), "charge", verb="charging"))


def _in_earnest(field: Field, keys: tuple[str, ...]) -> list[Unit]:
    """Those that opportunity fire has left willing."""
    units = (field.units[key] for key in keys)
    return [each for each in units if not (each.gone or each.panicked) and each.confidence > Confidence.BROKEN]


@stored("dirtside.receive_charge")
class ReceiveCharge(Step, frozen=True):
    attackers: tuple[str, ...]
    defender: str

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        attackers, defender = _in_earnest(field, self.attackers), field.units[self.defender]
        melee = measured_melee(umpire, field, attackers, defender) if attackers else Melee(closed=False)
        ours, theirs = fighters(field, melee, *attackers), fighters(field, melee, defender)
        if not (melee.closed and ours and theirs):
            side = field.units[self.attackers[0]].side
            umpire.log(f"The assault on {defender.name} came to nothing.", "DS-CA-1", "DS-CA-3", side=side)
            return
        attackers = [unit for unit in attackers if any(each.unit == unit.id for each in ours)]
        fight = Fight.between(field, attackers, defender, mean([each.at for each in theirs]))
        if nerve.gives_way(field, defender):
            change(umpire, defender.id, confidence=Confidence.ROUTED)
            tell(umpire, defender, f"{defender.name} fled from the assault, routed.", "DS-CONF-3")
        elif umpire.ask(_stand_or_go(attackers, defender)).choice == FALL_BACK:
            tell(umpire, defender, f"{defender.name} chose to give up its position.", "DS-CA-1")
        elif confidence_test(umpire, defender.id, *nerve.facing_a_charge(field, defender, ours)):
            umpire.then(Round(fight, melee=melee if field.mapless else None))
            return
        umpire.then(*fall_back(umpire, defender.id, fight, melee), *victory(fight))


def _stand_or_go(attackers: list[Unit], defender: Unit) -> Pick:
    return Pick(
        defender.side,
        topic="assaulted",
        text=f"{defender.name} is being assaulted by {names(attackers)}. Does it try to hold?",
        doing="meet a close assault",
        choices=(Choice(STAND, "Stand, if it passes its test"), Choice(FALL_BACK, "Fall back, with no test")),
        rule="DS-CA-1",
        unit=defender.id,
        other=attackers[0].id,
        absent=STAND,
    )


@stored("dirtside.assault_round")
class Round(Step, frozen=True):
    fight: Fight
    number: int = 1
    # Nobody moves during the fight, so a person measures it once.
    melee: Melee | None = None

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        attackers, defender = [field.units[key] for key in self.fight.attackers], field.units[self.fight.defender]
        melee = self.melee or measured_melee(umpire, field, attackers, defender)
        ours, theirs = fighters(field, melee, *attackers), fighters(field, melee, defender)
        if not (ours and theirs):
            tell(umpire, defender, f"The assault on {defender.name} ended, with nobody left in reach.", "DS-CA-3")
            return
        cover = melee if self.number == 1 else None
        reveal(umpire, (each.id for each in (*ours, *theirs)), "in close combat")
        # All are settled before any chit is drawn, so an element that falls still strikes.
        open_to = openings(field, ours, theirs, cover)
        duels = [measured_duel(umpire, each, open_to) if melee.paired else each for each in paired_off(open_to)]
        duels = [self._measured(umpire, field, each) for each in duels]
        bare = "" if cover else ", with no cover"
        text = f"{names(attackers)} fought {defender.name} hand to hand: round {self.number}{bare}."
        marks = along("clash", mean([each.at for each in ours]), mean([each.at for each in theirs]))
        umpire.log(text, "DS-CA-1", "DS-CA-3", side=attackers[0].side, marks=marks)
        for duel in duels:
            _draw(umpire, duel)
        umpire.then(AfterRound(self.fight, self.number, melee))

    def _measured(self, umpire: Umpire, field: Field, duel: Duel) -> Duel:
        firer, target = duel.firer, duel.target
        if duel.arm.id != "iavr":
            return duel
        about = f"the face of {target.name} that {firer.name} strikes"
        face = umpire.measure(firer.side, about, FaceStruck, lambda: face_struck(firer, target))
        return duel_of(field, firer, target, None, face, duel.attacking) or duel


def _draw(umpire: Umpire, duel: Duel) -> None:
    firer, target = duel.firer, duel.target
    attacked(umpire, target.unit, firer.unit, marks=bool(target.troops))
    hit = Hit(
        draw=duel.draw,
        cause="iavr" if duel.arm.id == "iavr" and firer.troops else "assault",
        side=firer.side,
        what=f"The {duel.arm.name} of {firer.name}",
        rules=("DS-CA-1", *duel.rules),
        marks=tuple(along("fire", firer.at, target.at)),
    )
    for _ in range(duel.arm.barrels):
        if field_for(umpire).elements[target.id].is_live:
            strike(umpire, target.id, hit)


@stored("dirtside.after_assault_round")
class AfterRound(Step, frozen=True):
    """The defender tests and, if it holds, so does each attacker. A unit with nobody left in the fight is out of it."""

    fight: Fight
    number: int
    melee: Melee

    def run(self, umpire: Umpire) -> None:
        field, fight = field_for(umpire), self.fight
        pressing = [key for key in fight.attackers if fighters(field, self.melee, field.units[key])]
        replace_leaders = Aftermath(untested=(*fight.attackers, fight.defender))
        if not pressing:
            umpire.log("No attacker was left in the fight.", "DS-CA-1", side=field.units[fight.attackers[0]].side)
            umpire.then(replace_leaders)
            return
        if not self._holds(umpire, fight, fight.defender) or not fighters(
            field, self.melee, field.units[fight.defender]
        ):
            retreat = fall_back(umpire, fight.defender, fight, self.melee)
            umpire.then(replace_leaders, *retreat, *victory(replace(fight, attackers=tuple(pressing))))
            return
        retreats: list[Step] = []
        for key in tuple(pressing):
            if not self._holds(umpire, fight, key):
                pressing.remove(key)
                fight = replace(fight, deserted=True)
                retreats += fall_back(umpire, key, fight, self.melee)
        melee = self.melee if field.mapless else None
        onward = [Round(replace(fight, attackers=tuple(pressing)), self.number + 1, melee)] if pressing else []
        umpire.then(replace_leaders, *retreats, *onward)

    def _holds(self, umpire: Umpire, fight: Fight, unit_id: str) -> bool:
        field = field_for(umpire)
        unit, deserted = field.units[unit_id], fight.deserted and unit_id != fight.defender
        threats = nerve.after_a_round(field, unit, fight.has_lost_half(field, unit), deserted)
        return not unit.gone and confidence_test(umpire, unit_id, *threats)
