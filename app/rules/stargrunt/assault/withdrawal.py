"""Giving ground (SG-CA-3, SG-CA-12)."""

from math import inf

from msgspec.structs import replace

from app.engine.orders import along, spot
from app.engine.table.shapes import Path, bearing, length, moved, rounded
from app.rules.stargrunt.assault.approach import bystanders
from app.rules.stargrunt.assault.fight import centre_of
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.flight import with_captured
from app.rules.stargrunt.formation import can_stand, going_of, pace_of, relocated
from app.rules.stargrunt.hooks import AFTER_LOSSES
from app.rules.stargrunt.state import Umpire, Unit
from app.rules.stargrunt.tape import whether
from app.rules.stargrunt.vehicles import guns

AT_LEAST = 6
_TURNS = (0, *(sign * degrees for degrees in range(15, 91, 15) for sign in (1, -1)))


def line_of_retreat(field: Field, unit: Unit, away: float, enemies: list[Unit]) -> Path | None:
    """Six inches whatever the going, or its base move if that takes it further. It never turns toward the enemy."""
    going, base, keep_out = going_of(field, unit), pace_of(field, unit).inches, bystanders(field, unit.side, enemies)
    for heading in (away + turn for turn in _TURNS):
        least = (unit.centre, rounded(moved(unit.centre, heading, AT_LEAST)))
        if field.ground.cost(least, going, keep_out) == inf:
            continue
        paced = field.ground.cut((unit.centre, moved(unit.centre, heading, base)), going, base, keep_out)
        if can_stand(field, unit.side, going, (path := max(least, paced, key=length))[-1]):
            return path
    return None


def _way_out(umpire: Umpire, field: Field, unit: Unit, away: float, enemies: list[Unit]) -> Path | None:
    path = (unit.centre,) if field.mapless else line_of_retreat(field, unit, away, enemies)
    claim = f'{unit.name}, who must give way, has room to go 6" back'
    return path if whether(umpire, unit.side, claim, lambda: path, True) else None


def retire(umpire: Umpire, unit: Unit, path: Path, text: str, *rules: str) -> None:
    umpire.put(relocated(field_of(umpire.game), unit, path[-1]))
    umpire.log(text, *rules, side=unit.side, marks=along("retreat", *path))


def withdraw(umpire: Umpire, unit_ids: tuple[str, ...], enemies: list[Unit], from_melee: bool, *rules: str) -> None:
    """The units go the same way, so that attached figures stay with their squad."""
    away = bearing(centre_of(enemies), umpire.game.units[unit_ids[0]].centre)
    for key in unit_ids:
        field = field_of(umpire.game)
        unit = guns.unless_portable(field.setup, field.units[key])
        if unit != field.units[key]:
            text = f"{unit.name} left its gun behind."
            umpire.log(text, "SG-VEH-7", "SG-CA-12", side=unit.side, marks=spot(unit.centre))
        lost = unit.carried if from_melee else []
        unit = with_captured(unit, lost)
        if (path := _way_out(umpire, field, unit, away, enemies)) is None:
            umpire.put(replace(with_captured(unit, [*unit.fit, *unit.carried]), status="gone"))
            text = f"{unit.name} had nowhere to go, and surrendered."
            umpire.log(text, *rules, "SG-CA-12", side=unit.side, marks=spot(unit.centre))
            umpire.then(*AFTER_LOSSES((), umpire.game, umpire.game.units[key]))
            continue
        after = relocated(field, unit, path[-1], carry=not from_melee)
        # Those who lie where the melee was are not abandoned: their fate is still to be rolled.
        umpire.put(replace(after, abandoned_wounded=unit.abandoned_wounded) if from_melee else after)
        far = '6", or a normal move if that is further' if field.mapless else f'{length(path):.1f}"'
        text = f"{unit.name} withdrew {far}{', and its casualties were captured' if lost else ''}."
        cited = (*rules, "SG-CA-3", "SG-CA-12", *pace_of(field, unit).rules)
        umpire.log(text, *cited, side=unit.side, marks=along("retreat", *path))
