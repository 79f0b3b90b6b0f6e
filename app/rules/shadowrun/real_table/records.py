"""What a player can put on record for their own side: an ambush sprung, wounds, posture and leaving the fight."""

from collections.abc import Callable, Iterator
from functools import partial

from app.engine.real_table import Declaration
from app.engine.state import PUBLIC
from app.rules.shadowrun.calls import CheckSides
from app.rules.shadowrun.field import HINDERING, Field, field_of
from app.rules.shadowrun.hidden import reveal
from app.rules.shadowrun.order import change
from app.rules.shadowrun.state import Fight, Hit, Umpire, Unit, Wound
from app.rules.shadowrun.wounds import DEADLY, LEVELS, TakeWound


def declarations(view: Fight, side: str) -> Iterator[Declaration]:
    field = field_of(view)
    for unit in (each for each in view.units.values() if each.side == side and not each.quit):
        if unit.seen_by == PUBLIC:
            yield from _wounds(unit)
            yield from _standing(field, unit)
        elif unit.fighting:
            sees = f"an enemy within {max(HINDERING, unit.ambush):g} m"
            come_out = partial(reveal, unit_id=unit.id, how="came out of hiding")
            yield _about(unit, "Hiding", "reveal", f"Sees {sees}", f"saw {sees}", come_out, "SR-HID-1")


def _about(
    unit: Unit, group: str, key: str, label: str, text: str, effect: Callable[[Umpire], object], rule: str
) -> Declaration:
    """`text` follows the unit's name."""
    return Declaration(
        id=f"{key}:{unit.id}",
        label=label,
        text=f"{unit.name} {text}",
        change=effect,
        unit=unit.id,
        group=group,
        rules=(rule,),
        seen_by=unit.seen_by,
    )


def _wounds(unit: Unit) -> Iterator[Declaration]:
    """A record, and not an attack: nothing resists it, and it knocks nobody back."""
    for track in ("physical",) if unit.profile.vehicle else ("physical", "stun"):
        group = "Damage" if unit.profile.vehicle else f"{track.title()} damage"
        for level in () if unit.dead else range(1, DEADLY + 1):
            wound = Wound(Hit(victim=unit.id, power=0, level=level, stun=track == "stun"), level)
            text = f"suffered {LEVELS[level]} {group.replace('Damage', 'damage')}"
            yield _about(unit, group, f"{track}-{level}", LEVELS[level], text, partial(_suffer, wound), "SR-DMG-2")
        if boxes := getattr(unit, track):
            rub_out = partial(change, unit_id=unit.id, **{track: boxes - 1})
            text = f"had one box fewer of {group.replace('Damage', 'damage')}"
            yield _about(unit, group, f"{track}-less", "Rub out a box", text, rub_out, "SR-DMG-2")


def _suffer(wound: Wound, umpire: Umpire) -> None:
    umpire.then(TakeWound(wound), CheckSides())


def _standing(field: Field, unit: Unit) -> Iterator[Declaration]:
    """Only for someone on their own feet: a rider's posture, and leaving a chase, have rules of their own."""
    if not unit.fighting or len(field.party(unit)) > 1:
        return
    posture = "standing" if unit.prone else "prone"
    turn_over = partial(change, unit_id=unit.id, prone=not unit.prone)
    yield _about(unit, "Record", posture, f"Is {posture}", f"was {posture}", turn_over, "SR-ACT-1")
    if field.has_ground:
        yield _about(unit, "Record", "quit", "Quits the fight", "quit the fight", partial(_quit, unit.id), "SR-END-1")


def _quit(unit_id: str, umpire: Umpire) -> None:
    change(umpire, unit_id, quit=True, holding=False, next_phase=0)
    umpire.then(CheckSides())
