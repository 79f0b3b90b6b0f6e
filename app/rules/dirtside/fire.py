"""The order to fire: one volley, with every element's target named before any roll (DS-TURN-7)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import Preview, Word
from app.rules.dirtside import obeying
from app.rules.dirtside.aiming import BANDS, Aim, line_of_fire
from app.rules.dirtside.arms import arms_of
from app.rules.dirtside.field import Field, field_for, so_far
from app.rules.dirtside.forecast import Odds, effectiveness, odds_of, volley_odds
from app.rules.dirtside.gunnery import Shot, aim_shot, firers, shared_out, shot_of, why_not_fire
from app.rules.dirtside.order import UnitOrder, change, own_element, target_named
from app.rules.dirtside.state import Confidence, Element, Umpire, Unit
from app.rules.dirtside.volley import Volley, guards


def target_units(field: Field, side: str) -> dict[str, list[Element]]:
    units: dict[str, list[Element]] = {}
    for target in field.targets(side):
        units.setdefault(target.unit, []).append(target)
    return units


def described(aim: Aim) -> str:
    """A shot's terms and odds, in a line."""
    odds, draw = odds_of(aim), aim.draw
    band = f", {BANDS[aim.band]}" * (aim.arm.weapon.kind == "gun")
    against = " and ".join(f"D{each.die} ({each.reason})" for each in aim.against)
    dice = f"{aim.arm.barrels} × " * (aim.arm.barrels > 1) + (f"D{aim.die} against {against}" if aim.die else "no roll")
    return (
        f'{aim.firer.name}, {aim.arm.name}, at {aim.target.name}: {aim.inches:.1f}"{band}; {dice}; '
        f"{draw.chits} chit{'s' * (draw.chits > 1)}, {draw.colours}, against {f'{aim.face} ' * (not draw.to_kill)}"
        f"{draw.target}. {odds.hit:.0%} to hit, {odds.destroyed:.0%} to destroy."
    )


class Fire(UnitOrder, frozen=True, tag="fire"):
    """Name a `target` unit and every element that has a shot takes its best, or list the `shots`.

    If a firefight lets only some teams draw, they are the first listed.
    """

    target: Word = ""
    shots: Annotated[tuple[Shot, ...], Meta(max_length=40)] = ()
    # For shots that are filled in: see `Shot.fast`.
    fast: bool = False

    rule: ClassVar[str] = "DS-FIRE-3"
    title: ClassVar[str] = "Fire"
    is_fire: ClassVar[bool] = True
    while_routed: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        able = firers(field, unit)
        for key, targets in target_units(field, unit.side).items() if able else ():
            if aims := shared_out(field, able, targets):
                yield cls(unit.id, key, tuple(shot_of(field, aim) for aim in aims))

    def label(self, field: Field) -> str:
        return f"Fire at {field.units[self.target].name}"

    def actors(self) -> tuple[str, ...]:
        return tuple(shot.element for shot in self.shots)

    def check(self, field: Field, unit: Unit) -> Self:
        if "second" in so_far(unit).volleys:
            raise Refusal(f"{unit.name} has fired its last volley. End its activation.", "DS-TURN-7")
        shots = self.shots or self._filled(field, unit)
        if len({shot.element for shot in shots}) < len(shots):
            raise Refusal("An element fires one weapon system at one target. List it once.", "DS-TURN-6")
        aims = replace(self, shots=shots).aims(field)
        _check_confidence(field, unit, aims)
        shots = tuple(
            shot if shot.weapon else shot_of(field, aim, shot.fast) for shot, aim in zip(shots, aims, strict=True)
        )
        return replace(self, target=aims[0].target.unit, shots=shots, fast=False)

    def _filled(self, field: Field, unit: Unit) -> tuple[Shot, ...]:
        targets = target_units(field, unit.side).get(self.target) or [
            target_named(field, unit.side, self.target, "DS-FIRE-3")
        ]
        aims = shared_out(field, firers(field, unit), targets, self.fast)
        if not aims:
            raise _why_no_shot(field, unit, targets, self.fast)
        return tuple(shot_of(field, aim, self.fast) for aim in aims)

    def aims(self, field: Field) -> list[Aim]:
        unit, aims = field.units[self.unit], []
        for shot in self.shots:
            firer = own_element(field, unit, shot.element, self.rule)
            if refusal := why_not_fire(field, firer):
                raise refusal
            target = target_named(field, unit.side, shot.target, self.rule)
            aims.append(aim_shot(field, firer, target, shot, line_of_fire(field, firer, target)))
        return aims

    def odds(self, field: Field) -> Odds:
        return volley_odds(field, field.units[self.unit], self.aims(field))

    def preview(self, field: Field) -> Preview:
        unit, aims = field.units[self.unit], self.aims(field)
        odds, notes = volley_odds(field, unit, aims), [(described(aim), aim.rules[0]) for aim in aims]
        notes += obeying.notes(each for aim in aims for each in aim.house)
        if any(aim.in_firefight for aim in aims):
            (die, shifts), half, whole = effectiveness(field, unit), unit.leadership, 2 * unit.leadership
            notes.append((f"On a D{die}, half the teams draw on {half}+ and all on {whole}+.", "DS-INF-1"))
            notes += obeying.notes(shifts)
        if any(aim.arm.weapon.kind == "missile" and guards(field, aim.target) for aim in aims):
            notes.append(("These odds are for missiles that get past the area defence.", "DS-GMS-1"))
        return Preview(
            (("Causes a casualty", odds.casualty), ("Destroys an element", odds.destroyed)), notes=tuple(notes)
        )

    def steady(self, field: Field) -> list[str]:
        """The firers that it holds to half their BMF. Only a gun's roll to hit suffers from speed."""
        return [
            shot.element
            for shot in self.shots
            if not shot.fast and field.elements[shot.target].design and _is_gun(field, shot)
        ]

    def perform(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        change(umpire, *self.steady(field), held_to_half=True)
        if acting := field.units[self.unit].acting:
            change(umpire, self.unit, acting=acting.with_volley())
        umpire.then(Volley(self.unit, self.shots, allowed=umpire.allowed))


def _is_gun(field: Field, shot: Shot) -> bool:
    return any(
        shot.weapon in ("", arm.id) and arm.weapon.kind == "gun" for arm in arms_of(field, field.elements[shot.element])
    )


def _check_confidence(field: Field, unit: Unit, aims: list[Aim]) -> None:
    if unit.confidence > Confidence.ROUTED:
        return
    if field.is_infantry(unit):
        raise Refusal(f"{unit.name} is routed, and will not fire.", "DS-CONF-3")
    if any(unit.attacked_by.get(aim.target.unit, -2) < field.progress.turn - 1 for aim in aims):
        raise Refusal(
            f"{unit.name} is routed. It fires only at a unit that attacked it this turn or last.", "DS-CONF-4"
        )


def _why_no_shot(field: Field, unit: Unit, targets: list[Element], fast: bool) -> Refusal:
    """The reason of the pair that comes nearest to having one."""
    able = firers(field, unit)
    if not able:
        reasons = (why_not_fire(field, each) for each in field.members(unit))
        return next(filter(None, reasons))
    lines = [(firer, target, line_of_fire(field, firer, target)) for firer in able for target in targets]
    firer, target, line = min(lines, key=lambda each: (not arms_of(field, each[0]), not each[2].sight, each[2].inches))
    try:
        aim_shot(field, firer, target, Shot(firer.id, target.id, fast=fast), line)
    except Refusal as refusal:
        return refusal
    raise AssertionError("A shot that can be aimed is shared out")
