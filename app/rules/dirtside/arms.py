"""The weapon systems that an element can fire (DS-VEH-2, DS-VEH-3, DS-UNIT-8)."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from app.rules.dirtside.equipment import Design, Level, Mount, Weapon
from app.rules.dirtside.field import Field, Kept
from app.rules.dirtside.state import Element

Arc = Literal["all_round", "front", "ahead"]
_TEAM_WEAPONS = {"rifle": ("rifles", "iavr"), "apsw": ("apsw",), "gms": ("gms-l",)}


@dataclass(frozen=True)
class Arm:
    """`id` names it in an order, and `ranged_as` in a table of ranges. `level` is its fire control or guidance."""

    id: str
    name: str
    weapon: Weapon
    ranged_as: str
    chits: int
    barrels: int = 1
    arc: Arc = "all_round"
    level: Level | None = None


def arms_of(field: Field, element: Element) -> list[Arm]:
    if element.design:
        return list(_vehicle_arms(field.kept, element.design, element.sensors_on))
    weapons = field.setup.weapons
    troops, arms = field.setup.troops[str(element.troops)], []
    guidance: Level = "superior" if "superior" in element.traits else "basic"
    guidance = "enhanced" if "enhanced" in element.traits else guidance
    for key in _TEAM_WEAPONS.get(element.role, ()):
        ranged_as = f"{element.troops}-rifles" if key == "rifles" else key
        chits = weapons[key].chits or troops.rifle_chits
        arms.append(Arm(key, weapons[key].name, weapons[key], ranged_as, chits, level=guidance))
    return arms


@lru_cache(maxsize=512)
def _vehicle_arms(kept: Kept, design_id: str, sensors_on: bool) -> tuple[Arm, ...]:
    design = kept.setup.designs[design_id]
    weapons, walks = kept.setup.weapons, kept.setup.mobility[design.mobility].kind == "walker"
    arms: list[Arm] = []
    for mount in design.weapons:
        weapon, key = weapons[mount.weapon], mount.ranged_as
        name = f"{weapon.name}/{mount.size}" if mount.size else weapon.name
        level = mount.guidance if weapon.kind == "missile" else design.fire_control
        # Two systems of one kind are told apart by their place in the design.
        arm_id = f"{key}-{len(arms) + 1}" if any(arm.id == key for arm in arms) else key
        arc = "all_round" if weapon.kind == "missile" else _arc(mount, walks)
        arms.append(Arm(arm_id, name, weapon, key, weapon.chits or mount.size, mount.barrels, arc, level))
    if design.ads and not sensors_on:
        # DS-GMS-4, DS-GMS-5
        arms.append(Arm("ads", "ADS", weapons["rfac"], "rfac-2", 2, level=design.ads))
    apsw = weapons["apsw"]
    return (*arms, Arm("apsw", apsw.name, apsw, "apsw", apsw.chits or 1, 1 + design.extra_apsw))


def _arc(mount: Mount, walks: bool) -> Arc:
    return "ahead" if mount.mount == "fixed" else "all_round" if mount.mount == "turret" and not walks else "front"


def signature(field: Field, element: Element, design: Design) -> int:
    if element.sensors_on:
        return design.size + 1
    return max(1, design.size + field.setup.mobility[design.mobility].tall - design.stealth)


def armour_of(design: Design, face: str) -> int:
    """DS-VEH-1. The face is the front, side, top or belly."""
    return max(0, design.armour - {"front": 0, "belly": 2}.get(face, 1))
