"""Firing a vehicle's weapons, or a crew-served gun (SG-HVY-2, SG-HVY-6, SG-VEH-3, SG-VEH-7)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.orders import Preview
from app.engine.table.shapes import in_arc
from app.rules.stargrunt import volley
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.line_of_fire import LineOfFire, line_of_fire, measured
from app.rules.stargrunt.order import FireOrder, enemy_named, use_up
from app.rules.stargrunt.situations import band_of
from app.rules.stargrunt.state import Activation, Role, Umpire, Unit, Weapon
from app.rules.stargrunt.vehicles import guns, shots
from app.rules.stargrunt.vehicles.damage import change_vehicle
from app.rules.stargrunt.vehicles.designs import design_of
from app.rules.stargrunt.vehicles.hull import arc
from app.rules.stargrunt.vehicles.shots import PointShot
from app.rules.stargrunt.volley import Volley

HEAVY_BAND = 12
BLAST_IMPACT = 8


@dataclass(frozen=True)
class Piece:
    """A weapon as it is mounted. `die` is the one that it adds to the crew's quality."""

    weapon: Weapon
    die: tuple[str, int]
    fired: int
    arc: int = 360
    external: bool = False


def pieces(field: Field, unit: Unit) -> list[Piece]:
    def die(weapon: Weapon, fire_control: int) -> tuple[str, int]:
        if weapon.kind == "heavy":
            return "fire control", fire_control
        return "guidance" if weapon.kind == "missile" else weapon.name, weapon.die or 4

    weapons = field.setup.weapons
    if unit.vehicle is None:
        gun = guns.gun_of(field.setup, unit)
        return [Piece(served := weapons[gun.weapon], die(served, served.die or 4), gun.fired)] if gun else []
    design, fired = design_of(field.setup, unit), unit.vehicle.fired
    mounted = ((number, mount, weapons[mount.weapon]) for number, mount in enumerate(design.weapons))
    return [
        Piece(
            weapon, die(weapon, design.fire_control), fired.count(number), arc(mount, weapon), mount.mount == "external"
        )
        for number, mount, weapon in mounted
    ]


class FireHeavy(FireOrder, frozen=True, tag="fire_heavy"):
    """`mount` counts a design's weapons from 0. A crew-served gun is 0."""

    mount: Annotated[int, Meta(ge=0, le=99)] = 0

    rule: ClassVar[str] = "SG-HVY-2"
    title: ClassVar[str] = "Fire a mounted weapon"
    roles: ClassVar[tuple[Role, ...]] = ("squad", "vehicle")

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        if count := len(pieces(field, unit)):
            seen = (target for target in field.targets(unit.side) if field.sees(unit, target))
            yield from (cls(unit.id, target.id, mount) for target in seen for mount in range(count))

    def piece(self, field: Field) -> Piece:
        return pieces(field, field.units[self.unit])[self.mount]

    def label(self, field: Field) -> str:
        piece = self.piece(field)
        left = f" ({piece.weapon.shots - piece.fired} left)" if piece.weapon.shots else ""
        return f"Fire {piece.weapon.name}{left}"

    def _uses(self, unit: Unit, so_far: Activation) -> list[str]:
        """A gun also takes the fire of one of its crew, if any has yet to fire."""
        free = (key for figure in unit.fit if (key := f"fire:{figure.id}") not in so_far.used)
        return [f"mount:{self.mount}", *([] if unit.vehicle else [next(free, f"fire:{unit.fit[0].id}")])]

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        target, fitted = enemy_named(field, unit, self.target, self.rule), pieces(field, unit)
        if self.mount >= len(fitted):
            mounts = listing(f"{number} ({each.weapon.name})" for number, each in enumerate(fitted))
            raise Refusal(f"{unit.name} has no such weapon. Pick {mounts or 'another action'}.", "SG-VEH-6")
        piece, name = fitted[self.mount], fitted[self.mount].weapon.name
        if unit.vehicle and unit.vehicle.systems_down:
            raise Refusal(f"The systems of {unit.name} are down. Repair them before firing.", "SG-HVY-4")
        if not unit.vehicle and guns.PACKED in unit.traits:
            raise Refusal(f"The {name} is packed. Set it up first.", "SG-VEH-7")
        if piece.external and unit.suppression:
            raise Refusal(f"The {name} is on an outside mount. Remove suppression, or fire another.", "SG-SUP-4")
        if any(key in so_far.used for key in self._uses(unit, so_far)):
            raise Refusal(f"The {name} or its gunner has fired in this activation. Pick another action.", "SG-FIRE-4")
        if piece.weapon.shots is not None and piece.fired >= piece.weapon.shots:
            raise Refusal(f"The {name} has no rounds left. Pick another weapon.", "SG-HVY-10")
        if piece.weapon.kind == "missile" and not target.vehicle:
            raise Refusal("Missiles attack only vehicles. Pick a vehicle, or another weapon.", "SG-HVY-10")
        if not field.mapless and not in_arc(unit.centre, unit.facing, piece.arc, target.centre):
            raise Refusal(f"The {name} bears {piece.arc // 2}° each side of ahead. Move to turn first.", "SG-VEH-3")
        volley.check_line(field, unit, target)
        self._aim(field)
        return self

    def _band(self, field: Field) -> int:
        unit, target = field.units[self.unit], field.units[self.target]
        band = band_of(field, unit, HEAVY_BAND if self.piece(field).weapon.kind == "heavy" else unit.quality)
        return band * (design_of(field.setup, target).size if target.vehicle else 1)

    def _aim(self, field: Field, line: LineOfFire | None = None) -> PointShot | Volley:
        unit, target, piece = field.units[self.unit], field.units[self.target], self.piece(field)
        weapon, line = piece.weapon, line or line_of_fire(field, unit, target)
        band = self._band(field)
        if target.vehicle:
            return shots.aim(field, unit, target, line, weapon, (piece.die,), band)
        quality, notes = volley.firing_quality(field, unit, target, line)
        die, working = volley.range_die(field, unit, target, line, band)
        impact, rule = (BLAST_IMPACT, "SG-HVY-6") if weapon.kind == "heavy" else (weapon.impact, "SG-FIRE-8")
        impact, harder = volley.impact_die(field, unit, target, line, impact)
        return Volley(
            dice=(("quality", quality), piece.die),
            range_die=die,
            impact=impact,
            cover=line.cover,
            notes=(*working, *notes, (f"Impact d{impact}", rule), *harder),
        )

    def chance(self, field: Field) -> float:
        aimed, target = self._aim(field), field.units[self.target]
        return (
            volley.effect_chance(target, aimed) if isinstance(aimed, Volley) else shots.effect_chance(target, [aimed])
        )

    def knock_out_chance(self, field: Field) -> float:
        """Of disabling a vehicle or, against infantry, of a casualty."""
        aimed, target = self._aim(field), field.units[self.target]
        if isinstance(aimed, Volley):
            return volley.casualty_chance(field, target, aimed) if target.is_real else 0.0
        return aimed.knock_out

    def preview(self, field: Field) -> Preview:
        aimed, unit, target = self._aim(field), field.units[self.unit], field.units[self.target]
        if isinstance(aimed, Volley):
            return volley.preview(field, unit, target, aimed)
        return shots.preview(unit, target, [aimed])

    def fire(self, umpire: Umpire, defensive: bool) -> bool:
        field = field_of(umpire.game)
        unit, target, weapon = field.units[self.unit], field.units[self.target], self.piece(field).weapon
        band = None if weapon.kind == "missile" else self._band(field)
        if (aimed := measured(umpire, unit, target, lambda line: self._aim(field, line), band)) is None:
            return False
        if not defensive:
            use_up(umpire, unit.id, *self._uses(unit, field.activation(unit)))
        if weapon.shots is not None and unit.vehicle:
            change_vehicle(umpire, unit.id, fired=(*unit.vehicle.fired, self.mount))
        elif weapon.shots is not None and (gun := guns.gun_of(field.setup, unit)):
            umpire.put(guns.with_gun(field.setup, unit, replace(gun, fired=gun.fired + 1)))
        rules = [weapon.rule, self.rule, *(["SG-VEH-3", "SG-VEH-6"] if unit.vehicle else ["SG-VEH-7"])]
        rules += ["SG-SUP-4"] * bool(unit.vehicle and unit.suppression)
        if isinstance(aimed, Volley):
            volley.resolve(umpire, unit, target, aimed, defensive, *rules)
        else:
            shots.resolve(umpire, unit, target, [aimed], *rules)
        return True
