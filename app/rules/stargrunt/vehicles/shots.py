"""Shots at a vehicle: their dice, their odds, and resolving them (SG-HVY-2, SG-HVY-3, SG-HVY-7 to SG-HVY-10)."""

from dataclasses import dataclass, replace
from math import prod

from app.engine.ladder import shifted
from app.engine.orders import Preview, along
from app.rules.stargrunt import volley
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.hooks import TARGET_RULES
from app.rules.stargrunt.line_of_fire import LineOfFire
from app.rules.stargrunt.opposed import FAILURE, MAJOR, MINOR, SUCCESSES, success_odds
from app.rules.stargrunt.situations import noted, total, vehicle_armour
from app.rules.stargrunt.state import Umpire, Unit, Weapon
from app.rules.stargrunt.vehicles.damage import Damage
from app.rules.stargrunt.vehicles.designs import design_of
from app.rules.stargrunt.vehicles.hull import armour_class
from app.rules.stargrunt.vehicles.penetration import DESTROYED, DISABLED, Blow, chance_of

HULL_DOWN = 1


@dataclass(frozen=True)
class PointShot:
    """One opposed roll at a vehicle. `raking` is small arms and SAWs, which follow SG-HVY-8."""

    name: str
    dice: tuple[tuple[str, int], ...]
    against: tuple[str, int]
    blow: Blow
    notes: tuple[tuple[str, str], ...]
    raking: bool = False

    @property
    def odds(self) -> tuple[float, ...]:
        return success_odds(tuple(sorted(size for _, size in self.dice)), self.against[1])

    def blow_for(self, success: int) -> Blow | None:
        if self.raking:
            return self.blow if success == MAJOR and self.blow.armour <= 1 else None
        return replace(self.blow, times=self.blow.times * (2 if success == MAJOR else 1)) if success else None

    @property
    def knock_out(self) -> float:
        results = (DESTROYED,) if self.raking else (DISABLED, DESTROYED)
        blows = ((self.odds[success], self.blow_for(success)) for success in (MINOR, MAJOR))
        return sum(chance * chance_of(blow, *results) for chance, blow in blows if blow)


def aim(
    field: Field,
    firer: Unit,
    target: Unit,
    line: LineOfFire,
    weapon: Weapon,
    dice: tuple[tuple[str, int], ...],
    band: float,
) -> PointShot:
    """`dice` are those that join the firer's quality. A shot that could have no effect is refused."""
    design, face = design_of(field.setup, target), line.face
    quality, notes = volley.firing_quality(field, firer, target, line)
    impact, harder = volley.impact_die(field, firer, target, line, weapon.impact)
    armour, thicker = vehicle_armour(field, target, armour_class(design, face))
    # SG-COV-4: the best that a vehicle gets is to be hull down.
    line = LineOfFire(line.distance, HULL_DOWN) if line.cover > HULL_DOWN else line
    if weapon.kind == "missile":
        shifts = volley.range_shifts(field, firer, target, line)
        against = ("ECM", shifted(design.ecm, line.cover + total(shifts)))
        notes += noted("ECM", shifts)
        notes.append((f"A missile has no range limit{', but cover shifts ECM +1' * line.cover}", "SG-HVY-7"))
    else:
        die, working = volley.range_die(field, firer, target, line, band)
        against, notes = ("Range die", die), [*working, *notes]
    raking = not weapon.anti_vehicle and weapon.kind not in ("heavy", "missile")
    blow = Blow(impact, 1 if raking else weapon.times, weapon.weapon_class, face, armour)
    if not raking:
        notes.append((f"{blow}; a major hit doubles the impact", "SG-HVY-3"))
    else:
        notes.append((f"{blow}, on a major success" if blow.armour <= 1 else "It can only suppress", "SG-HVY-8"))
    name = "small arms" if raking else weapon.name
    return PointShot(name, (("quality", quality), *dice), against, blow, (*notes, *harder, *thicker), raking)


def effect_chance(target: Unit, shots: list[PointShot]) -> float:
    return 1.0 if target.travelling else 1 - prod(shot.odds[FAILURE] for shot in shots)


def knock_out_chance(shots: list[PointShot]) -> float:
    return 1 - prod(1 - shot.knock_out for shot in shots)


def preview(firer: Unit, target: Unit, shots: list[PointShot]) -> Preview:
    chances = (("Suppressed", effect_chance(target, shots)), ("Disabled or destroyed", knock_out_chance(shots)))
    notes = []
    for shot in shots:
        dice = ", ".join(f"{label} d{size}" for label, size in shot.dice)
        notes += [(f"{dice[0].upper()}{dice[1:]} against d{shot.against[1]}", "SG-DICE-5"), *shot.notes]
    return Preview(chances, (), tuple(dict.fromkeys(notes)), (firer.centre, target.centre))


def resolve(umpire: Umpire, firer: Unit, target: Unit, shots: list[PointShot], *rules: str) -> None:
    damage, marks = Damage(umpire, target), along("fire", firer.centre, target.centre)
    cited = [*rules, "SG-DICE-5", "SG-HVY-10", *TARGET_RULES((), field_of(umpire.game).game, target)]
    for shot in shots:
        if damage.lost:
            break
        success, _ = volley.roll_opposed(umpire, firer.side, shot.dice, *shot.against)
        outcome = f"a {SUCCESSES[success]} {'success' if shot.raking else 'hit'}" if success else "a miss"
        text = f"{firer.name} fired {'' if shot.raking else 'its '}{shot.name} at {target.name}: {outcome}."
        umpire.log(text, *cited, *(rule for _, rule in shot.notes), side=firer.side, marks=marks)
        blow = shot.blow_for(success)
        if success and shot.raking:
            damage.rake(blow)
        elif blow:
            damage.hit(blow)
    damage.settle(firer.id)
