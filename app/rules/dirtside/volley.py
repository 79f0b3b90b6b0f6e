"""Resolving declared shots: area defence, the effectiveness roll, hits, draws and spill-over."""

from dataclasses import replace as altered
from math import dist

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.ladder import LADDER, shifted
from app.engine.options import Choice
from app.engine.orders import along, at_longest_range
from app.engine.questions import Pick
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.dirtside import forecast, obeying
from app.rules.dirtside.aftermath import Aftermath
from app.rules.dirtside.aiming import BANDS, Aim, LineOfFire, vehicle_draw
from app.rules.dirtside.arms import arms_of
from app.rules.dirtside.confidence import attacked
from app.rules.dirtside.damage import Hit, infantry_draw, strike
from app.rules.dirtside.equipment import level_die
from app.rules.dirtside.field import SLACK, Field, field_for
from app.rules.dirtside.gunnery import Shot, aim_shot
from app.rules.dirtside.hooks import Cause
from app.rules.dirtside.nearby import elements_near, which
from app.rules.dirtside.obeying import Shooting
from app.rules.dirtside.order import amend, change, names, tell
from app.rules.dirtside.ranging import measured, measured_lines
from app.rules.dirtside.state import Element, Umpire, Unit

ADS_RANGE = 12
# DS-FIRE-6, by true band: how far a SLAM spills, and the roll that it needs.
_SPILL = {1: (1, 5), 2: (2, 6)}


def missiles_in(field: Field, shot: Shot) -> int:
    arms = (arm for arm in arms_of(field, field.elements[shot.element]) if arm.id == shot.weapon)
    return sum(arm.barrels for arm in arms if arm.weapon.kind == "missile")


def _active_defences(field: Field, side: str) -> list[Element]:
    working = (each for each in field.on_table if each.sensors_on and not each.systems_down)
    return [each for each in working if each.side == side and each.seen_by == PUBLIC]


def guards(field: Field, target: Element) -> list[Element]:
    """The area defences that cover an element."""
    near = (each for each in _active_defences(field, target.side) if dist(each.at, target.at) <= ADS_RANGE + SLACK)
    return [each for each in near if each.id == target.id or field.sees(each, target)]


def _measured_guards(umpire: Umpire, field: Field, target: Element) -> list[Element]:
    if not (active := _active_defences(field, target.side)):
        return []
    about = f'which active ADS are within {ADS_RANGE}" of {target.name}, and in sight of it'
    return which(umpire, target.side, about, active, lambda: guards(field, target))


@stored("dirtside.volley")
class Volley(Step, frozen=True):
    """`downed` counts each firer's missiles that have been shot down, by the area defences in `engaged`."""

    unit: str
    shots: tuple[Shot, ...]
    engaged: tuple[str, ...] = ()
    downed: dict[str, int] = {}
    # By the referee, at any range and whatever is in the way.
    allowed: bool = False

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        covered: dict[str, list[Shot]] = {}
        guarded: dict[str, list[Element]] = {}
        for shot in self.shots:
            if (flying := missiles_in(field, shot) - self.downed.get(shot.element, 0)) > 0:
                if shot.target not in guarded:
                    guarded[shot.target] = _measured_guards(umpire, field, field.elements[shot.target])
                for guard in guarded[shot.target]:
                    covered.setdefault(guard.id, []).extend([shot] * flying)
        if guard_id := next((key for key in covered if key not in self.engaged), None):
            self._area_defence(umpire, field, field.elements[guard_id], covered[guard_id])
        else:
            self._fire(umpire, field, field.units[self.unit])

    def _area_defence(self, umpire: Umpire, field: Field, guard: Element, missiles: list[Shot]) -> None:
        best = level_die(field.setup.designs[str(guard.design)].ads)
        counts = range(min(len(missiles), LADDER.index(best) + 1), 0, -1)
        question = Pick(
            guard.side,
            topic="area_defence",
            text=f"{len(missiles)} missiles are in flight. How many does {guard.name} engage?",
            doing="aim an area defence",
            choices=tuple(Choice(str(n), f"{n}, with a D{shifted(best, 1 - n)}{' each' * (n > 1)}") for n in counts),
            rule="DS-GMS-1",
            unit=guard.unit,
            absent=str(counts[0]),
        )
        count, downed = int(umpire.ask(question).choice), dict(self.downed)
        for shot in missiles[:count]:
            firer = field.elements[shot.element]
            guidance = level_die(next(arm.level for arm in arms_of(field, firer) if arm.id == shot.weapon))
            score = umpire.roll(firer.side, f"{firer.name}, guidance", guidance, luck_of=firer.side)
            stopped = umpire.resolve(
                guard.side, f"{guard.name}, ADS", forecast.beats, shifted(best, 1 - count), score, luck_of=guard.side
            )
            downed[firer.id] = downed.get(firer.id, 0) + stopped
            text = f"{guard.name} {'shot down' if stopped else 'missed'} a missile from {firer.name}."
            tell(umpire, guard, text, "DS-GMS-1", "DS-GMS-4")
        umpire.then(replace(self, engaged=(*self.engaged, guard.id), downed=downed))

    def _fire(self, umpire: Umpire, field: Field, unit: Unit) -> None:
        aims, shots = [], [each for each in self.shots if field.elements[each.element].is_live]
        pairs = [(field.elements[shot.element], field.elements[shot.target]) for shot in shots]
        lines: dict[str, LineOfFire] = {}
        for key in dict.fromkeys(target.unit for _, target in pairs):
            at_unit = [pair for pair in pairs if pair[1].unit == key]
            lines |= measured_lines(umpire, field, at_unit, field.units[key].name)
        for shot, (firer, target) in zip(shots, pairs, strict=True):
            try:
                aims.append(self._aim(field, firer, target, shot, lines[firer.id]))
            except Refusal as refusal:
                tell(umpire, firer, f"{firer.name} had no shot. {refusal.detail}", *filter(None, [refusal.rule]))
        if field.mapless and len(aims) < len(shots):
            _give_back(umpire, unit, [a for a, _ in pairs if all(aim.firer is not a for aim in aims)], not aims)
        for target_unit in dict.fromkeys(aim.target.unit for aim in aims):
            at_infantry = any(aim.target.troops for aim in aims if aim.target.unit == target_unit)
            attacked(umpire, target_unit, unit.id, marks=at_infantry)
        teams = [aim for aim in aims if aim.in_firefight]
        idle = teams[_effectiveness(umpire, unit, len(teams)) :] if teams else []
        for aim in (aim for aim in aims if aim not in idle):
            resolve_shot(umpire, aim, aim.arm.barrels - self.downed.get(aim.firer.id, 0))
        umpire.then(Aftermath())

    def _aim(self, field: Field, firer: Element, target: Element, shot: Shot, line: LineOfFire) -> Aim:
        if not self.allowed:
            return aim_shot(field, firer, target, shot, line)
        return at_longest_range(
            line.inches, lambda inches: aim_shot(field, firer, target, shot, replace(line, sight=True, inches=inches))
        )


def _give_back(umpire: Umpire, unit: Unit, firers: list[Element], is_all: bool) -> None:
    """The map would have refused their shots, so they have not fired."""
    change(umpire, *(each.id for each in firers), acted=False, held_to_half=False)
    if is_all and unit.acting:
        amend(umpire, unit.id, volleys=unit.acting.volleys[:-1])
    elif is_all:
        change(umpire, unit.id, activated=False)
    tell(umpire, unit, f"{names(firers)} did not fire.", "DS-TURN-6")


def _effectiveness(umpire: Umpire, unit: Unit, teams: int) -> int:
    (die, shifts), label = forecast.effectiveness(field_for(umpire), unit), f"{unit.name}, fire effectiveness"
    count = umpire.resolve(unit.side, label, forecast.teams_drawing, die, unit.leadership, teams, luck_of=unit.side)
    share = "all its teams" if count == teams else f"{count} of {teams} teams" if count else "no team"
    text = f"{unit.name} opened fire, with {share} on target."
    umpire.log(text, "DS-INF-1", "DS-INF-5", "DS-CONF-5", *obeying.cited(shifts), side=unit.side)
    return count


def _cause(aim: Aim) -> Cause:
    return "slam" if aim.arm.weapon.spills else aim.arm.weapon.kind


def _count_hits(umpire: Umpire, aim: Aim, barrels: int) -> int:
    """The target rolls first: once against a gun's barrels, and afresh against each missile."""
    if aim.die is None:
        return barrels
    hits, score, firer, target = 0, 0, aim.firer, aim.target
    for number in range(barrels):
        if not number or aim.arm.weapon.kind == "missile":
            score = max(
                umpire.resolve(
                    firer.side, f"{target.name}, {each.reason}", forecast.highest, (each.die,), luck_of=target.side
                )
                for each in aim.against
            )
        hits += umpire.resolve(
            firer.side, f"{firer.name}, {aim.arm.name}", forecast.beats, aim.die, score, luck_of=firer.side
        )
    return hits


def resolve_shot(umpire: Umpire, aim: Aim, barrels: int) -> None:
    """Roll, draw and log. Once the whole attack is over, resolve `Aftermath`."""
    firer, target, marks = aim.firer, aim.target, tuple(along("fire", aim.firer.at, aim.target.at))
    what = f"The {aim.arm.name} of {firer.name}"
    if not barrels:
        return
    if not field_for(umpire).elements[target.id].is_live:
        umpire.log(f"{what} was wasted on what was left of {target.name}.", "DS-FIRE-3", side=firer.side, marks=marks)
        return
    hits = _count_hits(umpire, aim, barrels)
    if not hits:
        band = f", {BANDS[aim.band]} range" * (aim.arm.weapon.kind == "gun")
        umpire.log(f'{what} missed {target.name} at {aim.inches:.1f}"{band}.', *aim.rules, side=firer.side, marks=marks)
    # An F chit from an infantry weapon has no lasting effect (DS-DMG-6).
    fails = firer.id if firer.design and aim.arm.weapon.kind != "small_arms" else None
    hit = Hit(draw=aim.draw, cause=_cause(aim), side=firer.side, what=what, rules=aim.rules, firer=fails, marks=marks)
    for _ in range(hits):
        effect = strike(umpire, target.id, hit)
        if effect.result == "void":
            break
        if aim.arm.weapon.spills and aim.true_band in _SPILL and target.design:
            _spill(umpire, aim)
        if effect.destroys:
            break


def _spill(umpire: Umpire, aim: Aim) -> None:
    inches, needs = _SPILL[aim.true_band]
    for other in elements_near(
        umpire, aim.firer.side, aim.target.at, inches, aim.target.name, lambda each: each.id != aim.target.id
    ):
        field = field_for(umpire)
        if other.mode == "high" or not field.elements[other.id].is_live:
            continue
        if umpire.roll(aim.firer.side, f"{other.name}, spill-over", 6, other.seen_by) < needs:
            tell(umpire, other, f"The spill-over missed {other.name}.", "DS-FIRE-6")
            continue
        face = "front"
        if design := field.design(other):
            face = "top" if aim.face == "top" else measured(umpire, field, aim.firer, other, "face").face
            draw = altered(vehicle_draw(field, aim.arm, other, aim.band, face), specials="BMT")
        else:
            draw = infantry_draw(field, other, aim.arm.chits, aim.arm.weapon.infantry_valid)
        draw = Shooting(field, aim.firer, aim.arm, other, aim.inches, face=face).drawing(draw)
        attacked(umpire, other.unit, aim.firer.unit, marks=not design)
        rules = ("DS-FIRE-6", "DS-FIRE-8")
        strike(umpire, other.id, Hit(draw=draw, cause="other", side=aim.firer.side, what="The spill-over", rules=rules))
