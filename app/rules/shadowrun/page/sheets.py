"""A character's sheet as the page shows it."""

from dataclasses import dataclass

from app.rules.shadowrun.character import rating
from app.rules.shadowrun.chase.conveyances import ratings
from app.rules.shadowrun.hooks import Conveyance
from app.rules.shadowrun.sheet import Sheet, sheet
from app.rules.shadowrun.state import Arm, Fight, Unit


@dataclass(frozen=True)
class Carried:
    name: str
    damage: str
    # Its fire mode and rounds, or its reach.
    state: str
    # Empty if it is in hand.
    stowed: str


@dataclass(frozen=True)
class Record:
    unit: Unit
    # None for a vehicle.
    sheet: Sheet | None
    # As a vehicle or a mount.
    ratings: Conveyance | None
    # (name, boxes filled)
    monitors: list[tuple[str, int]]
    arms: list[Carried]
    # (heading, text)
    belongings: list[tuple[str, str]]


def record_of(game: Fight, unit: Unit) -> Record:
    setup, profile = game.setup, unit.profile
    gear = (f"{setup.gear[key].name}{f' {level}' * (level > 1)}" for key, level in profile.gear.items())
    belongings = {
        "Spare rounds": ", ".join(f"{count} {setup.ammunition[key].name}" for key, count in unit.spare.items()),
        "Gear": ", ".join(gear),
        "Vision": ", ".join(profile.vision),
        "Threat Rating": str(profile.threat or ""),
        "Money": f"{profile.nuyen:,}¥" * bool(profile.nuyen),
        "Notes": " ".join((profile.text, *profile.notes)).strip(),
    }
    people = [("Physical", unit.physical), ("Stun", unit.stun)]
    return Record(
        unit=unit,
        sheet=None if profile.vehicle else sheet(game, unit),
        ratings=ratings(game, unit),
        monitors=[("Damage", unit.physical)] if profile.vehicle else people,
        arms=[_carried(game, unit, arm) for arm in unit.arms],
        belongings=[(heading, text) for heading, text in belongings.items() if text],
    )


def _carried(game: Fight, unit: Unit, arm: Arm) -> Carried:
    weapon = game.setup.weapons[arm.weapon]
    power = weapon.power + weapon.strength * rating(game, unit, "strength")
    if weapon.kind == "gun":
        load = f" {game.setup.ammunition[arm.ammunition].name}" * (arm.ammunition != "regular")
        state = f"{arm.mode}, " + ("clip out" if arm.clip_out else f"{arm.rounds}/{weapon.capacity}{load}")
    else:
        state = f"reach {weapon.reach}" if weapon.kind == "melee" else "thrown"
    return Carried(
        name=weapon.name[0].upper() + weapon.name[1:],
        damage="" if weapon.kind == "special" else f"{power}{weapon.level}{' Stun' * weapon.stun}",
        state=state,
        stowed="dropped" if arm.dropped_at else "" if arm.ready else "stowed",
    )
