"""Who in a unit can fire, and the best way to share out a target among them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from app.engine.errors import Refusal, listing
from app.engine.orders import Word
from app.engine.state import Record
from app.rules.dirtside.aiming import Aim, LineOfFire, can_harm, line_of_fire, reach_of, take_aim
from app.rules.dirtside.arms import Arm, arms_of
from app.rules.dirtside.field import SLACK, Field
from app.rules.dirtside.forecast import odds_of
from app.rules.dirtside.going import pace_of
from app.rules.dirtside.state import Element, Unit


class Shot(Record, frozen=True):
    """With no weapon named, the best is used. `fast` takes the moving penalty now, to move over half its BMF after."""

    element: Word
    target: Word
    weapon: Word = ""
    fast: bool = False


def why_not_act(element: Element) -> Refusal | None:
    """Why an element has no combat action."""
    if element.acted:
        return Refusal(f"{element.name} has had its combat action in this activation.", "DS-TURN-6")
    if element.systems_down:
        return Refusal(f"The systems of {element.name} are down, so it has no combat action.", "DS-DMG-4")
    return None


def why_not_fire(field: Field, element: Element) -> Refusal | None:
    mobility = field.mobility(element)
    if element.status != "on_table":
        return Refusal(f"{element.name} is not standing on the table, so it cannot fire like that.", "DS-TRN-1")
    if element.posture == "turret_down":
        return Refusal(f"{element.name} is turret down, and cannot fire until it changes posture.", "DS-LOS-5")
    if mobility and mobility.runs and "combat-walker" in pace_of(field, element).columns and field.in_water(element.at):
        return Refusal(f"{element.name} is wading, and cannot fire.", "DS-MOVE-3")
    return why_not_act(element)


def firers(field: Field, unit: Unit) -> list[Element]:
    return [each for each in field.standing(unit) if not why_not_fire(field, each)]


def is_fast(field: Field, element: Element, declared: bool) -> bool:
    """DS-FIRE-3, DS-FIRE-8."""
    return (declared and not element.moved) or element.spent > pace_of(field, element).bmf / 2 + SLACK


def aim_shot(field: Field, firer: Element, target: Element, shot: Shot, line: LineOfFire) -> Aim:
    arms = [arm for arm in arms_of(field, firer) if shot.weapon in ("", arm.id)]
    if not arms:
        known = listing(arm.id for arm in arms_of(field, firer)) or "none that fires at a distance"
        raise Refusal(f"{firer.name} has no weapon {shot.weapon!r}. It has {known}.", "DS-UNIT-8")
    aims, refusals = [], []
    for arm in sorted(arms, key=lambda arm: not can_harm(field, arm, target)):
        try:
            aims.append(take_aim(field, firer, arm, target, line, is_fast(field, firer, shot.fast)))
        except Refusal as refusal:
            refusals.append(refusal)
    if not aims:
        raise refusals[0]
    return max(aims, key=worth)


def shot_of(field: Field, aim: Aim, fast: bool = False) -> Shot:
    """On a real table the weapon is picked once the range is known, unless area defence must hear of it first."""
    waits = field.mapless and all(arm.weapon.kind != "missile" for arm in arms_of(field, aim.firer))
    return Shot(aim.firer.id, aim.target.id, "" if waits else aim.arm.id, fast)


def worth(aim: Aim) -> float:
    odds = odds_of(aim)
    return (odds.casualty + odds.destroyed) / 2


def _bearing_on(field: Field, firer: Element, arms: list[Arm], target: Element) -> list[Arm]:
    """Those that are worth tracing a line for."""
    inches = field.apart(firer.at, target.at) - SLACK
    return [
        arm for arm in arms if can_harm(field, arm, target) and inches <= reach_of(field, firer, arm, target).limits[-1]
    ]


def aims_at(field: Field, firer: Element, targets: Sequence[Element], declared_fast: bool = False) -> Iterator[Aim]:
    """Every shot that it has at any of them."""
    arms, fast = arms_of(field, firer), None
    for target in targets:
        if (usable := _bearing_on(field, firer, arms, target)) and (line := line_of_fire(field, firer, target)).sight:
            fast = is_fast(field, firer, declared_fast) if fast is None else fast
            for arm in usable:
                with suppress(Refusal):
                    yield take_aim(field, firer, arm, target, line, fast)


def shared_out(field: Field, elements: Sequence[Element], targets: Sequence[Element], fast: bool = False) -> list[Aim]:
    """A shot for each that has one, spread so that few are wasted. The likeliest come first, as a firefight wants."""
    survives = dict.fromkeys((each.id for each in targets), 1.0)
    chosen = []
    for firer in elements:
        aims = aims_at(field, firer, targets, fast)
        if best := max(aims, key=lambda aim: (worth(aim) * survives[aim.target.id], -aim.inches), default=None):
            survives[best.target.id] *= 1 - worth(best)
            chosen.append(best)
    return sorted(chosen, key=lambda aim: -worth(aim) * aim.in_firefight)
