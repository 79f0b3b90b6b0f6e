"""Measuring lines of fire: one element's, or on a real table a whole volley's on one screen."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from app.engine.measures import Measure, asked
from app.engine.orders import Word
from app.engine.stored import stored
from app.rules.dirtside import obeying
from app.rules.dirtside.aiming import (
    Arc,
    Cover,
    Face,
    LineOfFire,
    Puff,
    Range,
    can_harm,
    line_of_fire,
    reach_of,
    stretched,
)
from app.rules.dirtside.arms import arms_of
from app.rules.dirtside.field import Field
from app.rules.dirtside.state import Element, Umpire

# A firer and its target.
Pair = tuple[Element, Element]
_Firers = Annotated[tuple[Word, ...], Meta(max_length=40)]


@stored("dirtside.volley_lines")
class VolleyLines(Measure, frozen=True):
    """One line of fire for all but the firers that are `blind` or `apart`."""

    inches: Range = 12
    cover: Cover = "open"
    face: Face = "front"
    arc: Arc = "ahead"
    puff: Puff = False
    blind: Annotated[_Firers, asked("Any that cannot see their target", remember="never")] = ()
    apart: Annotated[_Firers, asked("Any that differ, to measure one by one", remember="never")] = ()


def _form(field: Field, pairs: Sequence[Pair]) -> tuple[float, dict[str, Any]]:
    """A range at which all can fire, and what to ask: the limits of the weapons' bands, and no fact that is idle."""
    shots = [(a, arm, b) for a, b in pairs for arm in arms_of(field, a) if can_harm(field, arm, b)]
    limits = set[float]()
    for firer, arm, target in shots:
        share = 0.5 if firer.damaged and arm.weapon.kind == "missile" else 1
        reach, at_infantry = reach_of(field, firer, arm, target), arm.weapon.infantry_range
        limits |= {round(share * limit, 2) for limit in reach.limits}
        limits |= {stretched(at_infantry, reach.house)} if target.troops and at_infantry else set()
    limits |= {each for each in obeying.range_limits(field) if each < max(limits, default=0)}
    # The mark that stands in for a building has its firer's id.
    targets = [target for firer, target in pairs if target.id != firer.id]
    matters = {
        "face": any(each.design for each in targets),
        "cover": any(not each.is_airborne for each in targets),
        "arc": any(arm.arc != "all_round" and firer.status != "off_table" for firer, arm, _ in shots),
        "puff": any(each.puff for pair in pairs for each in pair),
    }
    offered = {"inches": {limit: f'Up to {limit:g}"' for limit in sorted(limits)}} if limits else {}
    return min(limits, default=12), {"offered": offered, "skip": [key for key, does in matters.items() if not does]}


def measured(umpire: Umpire, field: Field, firer: Element, target: Element, *only: str) -> LineOfFire:
    """`only` names the facts that are needed, if not all are."""
    inches, form = _form(field, [(firer, target)]) if field.mapless else (0, {})
    if only:
        form = {"skip": [key for key in LineOfFire.__struct_fields__ if key not in only]}
    about, usual = f"from {firer.name} to {target.name}", LineOfFire(inches)
    return umpire.measure(
        firer.side, about, LineOfFire, lambda: line_of_fire(field, firer, target), usual=usual, **form
    )


def measured_lines(umpire: Umpire, field: Field, pairs: Sequence[Pair], target: str) -> dict[str, LineOfFire]:
    """By firer, for those of one unit. The map measures each apart."""
    firers = {firer.id: firer.name for firer, _ in pairs}
    found = each_apart = VolleyLines(apart=tuple(firers))
    if len(pairs) > 1:
        inches, form = _form(field, pairs) if field.mapless else (0, {"offered": {}})
        form["offered"] |= {"blind": firers, "apart": firers}
        unit = field.units[pairs[0][0].unit]
        about = f"from {unit.name} to {target}"
        found = umpire.measure(unit.side, about, VolleyLines, lambda: each_apart, usual=VolleyLines(inches), **form)
    return {
        firer.id: measured(umpire, field, firer, aimed_at)
        if firer.id in found.apart and firer.id not in found.blind
        else LineOfFire(found.inches, firer.id not in found.blind, found.arc, found.face, found.cover, found.puff)
        for firer, aimed_at in pairs
    }
