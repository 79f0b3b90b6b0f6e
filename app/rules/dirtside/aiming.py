"""The terms of one element's shot at another (DS-FIRE, DS-GMS, DS-INF), or why there is none."""

from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import replace as altered
from itertools import compress
from math import dist
from typing import Annotated, Literal

from msgspec import Meta

from app.engine.errors import Refusal
from app.engine.ladder import LADDER, shifted
from app.engine.measures import Measure, asked
from app.engine.stored import stored
from app.engine.table.shapes import in_arc
from app.rules.dirtside import hooks, obeying
from app.rules.dirtside.arms import Arm, armour_of, signature
from app.rules.dirtside.chits import Draw
from app.rules.dirtside.damage import infantry_draw
from app.rules.dirtside.equipment import LEVELS, Design, level_die
from app.rules.dirtside.field import SLACK, Field
from app.rules.dirtside.hooks import Defence, Engaging, Protection, Reach
from app.rules.dirtside.obeying import Changes, Shooting
from app.rules.dirtside.state import Element

BANDS = ("close", "medium", "long")
FIREFIGHT_COLOURS = {"open": "RY", "soft": "R", "dug_in": "Y"}
SOFT_SKIN_POINTS = 5
_SECONDARY_DICE = (
    Defence(12, "turret down", "DS-LOS-5"),
    Defence(10, "hull down", "DS-LOS-5"),
    Defence(10, "dug in", "DS-LOS-6"),
    Defence(8, "evading", "DS-MOVE-7"),
    Defence(6, "popping up", "DS-VTOL-2"),
    Defence(6, "soft cover", "DS-LOS-3"),
)
ARCS = {"ahead": ("ahead",), "front": ("ahead", "front"), "all_round": ("ahead", "front", "behind")}


Range = Annotated[float, Meta(ge=0, le=1000), asked("Range", quick=(6, 12, 24, 36), unit='"', remember="always")]
Face = Annotated[Literal["front", "side"], asked("Armour struck", {"front": "Front", "side": "Side or rear"})]
Cover = Annotated[
    Literal["open", "soft", "urban"], asked("Cover", {"open": "Open", "soft": "Soft, or a crest", "urban": "Urban"})
]
Arc = Annotated[
    Literal["ahead", "front", "behind"],
    asked("The target lies", {"ahead": "Within 15° of ahead", "front": "In the front half", "behind": "Behind"}),
]
Puff = Annotated[bool, asked("Through a puff of smoke?")]


@stored("dirtside.line_of_fire")
class LineOfFire(Measure, frozen=True):
    inches: Range = 12
    sight: Annotated[bool, asked("In sight?")] = True
    # Where the target lies: within 15 degrees of the firer's facing, in its front half, or behind it.
    arc: Arc = "ahead"
    face: Face = "front"
    cover: Cover = "open"
    # The line runs through a puff of smoke in front of either end.
    puff: Puff = False


# On a real table, until a line is measured, any shot may be possible.
UNMEASURED = LineOfFire(0)


def line_of_fire(field: Field, firer: Element, target: Element) -> LineOfFire:
    if field.mapless:
        return UNMEASURED
    inches = round(dist(firer.at, target.at), 2)
    if not field.sees(firer, target):
        return LineOfFire(inches, sight=False)
    arc: Literal["ahead", "front", "behind"] = "front" if in_arc(firer.at, firer.facing, 180, target.at) else "behind"
    return LineOfFire(
        inches,
        arc="ahead" if in_arc(firer.at, firer.facing, 30, target.at) else arc,
        face="front" if _fronts(target, firer) else "side",
        cover=_cover(field, firer, target),
        puff=any(one.puff and _fronts(one, other) for one, other in ((firer, target), (target, firer))),
    )


def _fronts(element: Element, other: Element) -> bool:
    """DS-FIRE-5: the other is within 45 degrees of its facing."""
    return in_arc(element.at, element.facing, 90, other.at)


def _cover(field: Field, firer: Element, target: Element) -> Literal["open", "soft", "urban"]:
    level, is_urban, is_sheltered = field.lie_of(target.at)
    has_crest = not (firer.mode == "high" or firer.popped_up) and level > field.lie_of(firer.at)[0]
    return "urban" if is_urban else "soft" if is_sheltered or has_crest else "open"


@dataclass(frozen=True)
class Aim:
    """With no `die` the shot hits without a roll. Otherwise each barrel must beat the highest of `against`."""

    firer: Element
    arm: Arm
    target: Element
    inches: float
    draw: Draw
    rules: tuple[str, ...]
    die: int | None = None
    against: tuple[Defence, ...] = ()
    # By the true range, and as the shot is treated.
    true_band: int = 0
    band: int = 0
    face: str = ""
    # The house rules that its range and its dice allow for. The draw has its own.
    shifts: Changes = ()

    @property
    def house(self) -> Changes:
        return (*self.shifts, *self.draw.house)

    @property
    def in_firefight(self) -> bool:
        """It needs a place among the teams that the effectiveness roll allows (DS-INF-1, DS-INF-5)."""
        return bool(self.firer.troops) and self.arm.weapon.kind != "missile"


def can_harm(field: Field, arm: Arm, target: Element) -> bool:
    design = field.design(target)
    if arm.weapon.kind == "small_arms":
        return not (design and design.armour)
    return bool(design or arm.weapon.infantry_valid)


def reach_of(field: Field, firer: Element, arm: Arm, target: Element) -> Reach:
    reach = hooks.REACH(Reach(field.setup.ranges["land"][arm.ranged_as]), field.game, Engaging(firer, arm, target))
    if not (field.setup.house_rules and (found := obeying.range_changes(field, firer, arm, target))):
        return reach
    limits = tuple(stretched(limit, found) for limit in reach.limits)
    return Reach(limits, (*obeying.cited(found), *reach.rules), found)


def stretched(limit: float, found: Changes) -> float:
    return max(min(1, limit), limit + obeying.total(found))


def take_aim(field: Field, firer: Element, arm: Arm, target: Element, line: LineOfFire, fast: bool) -> Aim:
    """`fast` says that the firer has spent, or will spend, more than half its BMF."""
    if target.mode == "high":
        raise Refusal(f"{target.name} is in high mode, where only air defence reaches it.", "DS-VTOL-1")
    if not can_harm(field, arm, target):
        rule = "DS-INF-2" if target.design else "DS-DMG-2"
        raise Refusal(f"{arm.name} fire cannot harm {target.name}. Pick another weapon or target.", rule)
    if not line.sight:
        raise Refusal(f"{firer.name} cannot see {target.name}.", "DS-LOS-1")
    if line.arc not in ARCS[arm.arc]:
        raise Refusal(f"{target.name} is outside the arc of the {arm.name} of {firer.name}. Turn first.", "DS-VEH-3")
    if arm.arc == "ahead" and firer.moved:
        raise Refusal(f"The {arm.name} of {firer.name} is fixed, and fires only before moving.", "DS-TURN-6")
    if line.puff and arm.weapon.stopped_by_smoke:
        raise Refusal(f"{arm.name} fire has no effect through a puff of smoke.", "DS-SMK-2")
    reach = reach_of(field, firer, arm, target)
    halved = arm.weapon.kind == "missile" and firer.damaged
    limits = [limit / 2 if halved else limit for limit in reach.limits]
    band = next((band for band, limit in enumerate(limits) if line.inches <= limit + SLACK), None)
    if band is None:
        text = f'{target.name} is {line.inches:.1f}" away. The {arm.name} of {firer.name} reaches {limits[-1]:.3g}".'
        raise Refusal(text, next(iter(reach.rules), "DS-GMS-3" if halved else "DS-FIRE-1"))
    shot = _Shot(field, firer, arm, target, line, band, reach, fast)
    if (house := shot.house) and (refusal := house.refusal(line is not UNMEASURED)):
        raise refusal
    design = field.design(target)
    if arm.weapon.kind == "small_arms":
        return shot.with_small_arms()
    if design is None:
        return shot.at_infantry()
    return shot.with_gun(design) if arm.weapon.kind == "gun" else shot.with_missile(design)


def protection_of(field: Field, firer: Element, arm: Arm, target: Element, line: LineOfFire) -> Protection:
    """DS-FIRE-3: the single best secondary die."""
    posture = target.posture if line.face == "front" and not firer.is_airborne else None
    in_cover = line.cover != "open" and not target.is_airborne
    rows = (
        posture == "turret_down",
        posture == "hull_down",
        target.dug_in,
        field.units[target.unit].evading,
        target.popped_up,
        in_cover,
    )
    secondary = next(compress(_SECONDARY_DICE, rows), None)
    found = Protection(
        secondary, "dug_in" if target.dug_in or line.cover == "urban" else "soft" if in_cover else "open"
    )
    return hooks.PROTECTION(found, field.game, Engaging(firer, arm, target))


def vehicle_draw(field: Field, arm: Arm, target: Element, band: int, face: str) -> Draw:
    """DS-DMG-2. An APFC belt's colours come before those of special armour (DS-DMG-6)."""
    weapon, design = arm.weapon, field.setup.designs[str(target.design)]
    valid = weapon.valid[band]
    if design.special_armour:
        valid = weapon.against.get(design.special_armour, valid)
    if design.apfc:
        valid = weapon.against.get("apfc", valid)
    armour = 0 if design.open_topped and weapon.spills else armour_of(design, face)
    return obeying.against(field, target, Draw(arm.chits, valid, armour, weapon.factors[band]))


@dataclass(frozen=True)
class _Shot:
    field: Field
    firer: Element
    arm: Arm
    target: Element
    line: LineOfFire
    band: int
    reach: Reach
    fast: bool

    @property
    def house(self) -> Shooting | None:
        if not self.field.setup.house_rules:
            return None
        line = self.line
        return Shooting(self.field, self.firer, self.arm, self.target, line.inches, line.cover, self.face, self.fast)

    @property
    def face(self) -> str:
        return "top" if self.firer.is_airborne or self.firer.status == "off_table" else self.line.face

    @property
    def protection(self) -> Protection:
        return protection_of(self.field, self.firer, self.arm, self.target, self.line)

    def aim(
        self, draw: Draw, *rules: str, die: int | None = None, against: tuple[Defence, ...] = (), band: int = 0
    ) -> Aim:
        shifts = self.reach.house
        if house := self.house:
            draw = house.drawing(draw)
        if house and die:
            primary, defence = against[0], house.defence()
            against = (altered(primary, die=shifted(primary.die, obeying.total(defence))), *against[1:])
            shifts += (*house.to_hit(), *defence)
        cited = (*rules, *self.reach.rules, *(each.rule for each in against), *self._setting(), *obeying.cited(shifts))
        face = self.face if self.target.design else ""
        return Aim(
            self.firer,
            self.arm,
            self.target,
            self.line.inches,
            draw,
            cited,
            die,
            against,
            self.band,
            band,
            face,
            shifts,
        )

    @property
    def rungs(self) -> int:
        """How far house rules shift the firer's die."""
        return obeying.total(house.to_hit()) if (house := self.house) else 0

    def _setting(self) -> Iterator[str]:
        """The rules of armour, height and cover that bear on any shot."""
        if self.target.design:
            yield "DS-VEH-1"
        if any(self.field.lie_of(each.at)[0] for each in (self.firer, self.target)):
            yield "DS-LOS-2"
        if self.line.cover != "open":
            yield from ("DS-LOS-3", "DS-LOS-4")

    def shifted_band(self, last: int) -> tuple[int, list[str]]:
        """DS-FIRE-8: damage and smoke each make it one further out."""
        rules = ["DS-DMG-4"] * self.firer.damaged + ["DS-SMK-2", "DS-SMK-3"] * self.line.puff
        band = self.band + self.firer.damaged + self.line.puff
        if band > last:
            why = ", counting damage and smoke" * (band > self.band)
            text = f"{self.target.name} is beyond the {BANDS[last]} range of the {self.arm.name}{why}. Get closer."
            raise Refusal(text, next(iter(rules), "DS-INF-4"))
        if self.arm.level is None:
            raise Refusal(f"{self.firer.name} has no fire control, so its guns cannot fire.", "DS-FIRE-8")
        return band, rules

    def with_small_arms(self) -> Aim:
        protection = self.protection
        valid, rules = FIREFIGHT_COLOURS[protection.cover], protection.rules
        if self.target.design:
            return self.aim(Draw(self.arm.chits, valid, SOFT_SKIN_POINTS, to_kill=True), "DS-INF-2", "DS-INF-5", *rules)
        draw = infantry_draw(self.field, self.target, self.arm.chits, valid)
        return self.aim(draw, "DS-INF-2" if self.firer.design else "DS-INF-1", *rules)

    def at_infantry(self) -> Aim:
        weapon = self.arm.weapon
        band, rules = self.shifted_band(weapon.infantry_band)
        limit = weapon.infantry_range and stretched(weapon.infantry_range, self.reach.house)
        if limit and self.line.inches > limit + SLACK:
            rule = next(iter(obeying.cited(self.reach.house)), "DS-INF-4")
            raise Refusal(f'Against infantry the {self.arm.name} reaches {limit:g}".', rule)
        draw = infantry_draw(self.field, self.target, weapon.infantry_chits or self.arm.chits, weapon.infantry_valid)
        return self.aim(draw, "DS-INF-4", "DS-DMG-2", *rules, band=band)

    def with_gun(self, design: Design) -> Aim:
        band, rules = self.shifted_band(len(BANDS) - 1)
        fast, rungs = self.fast, self.rungs
        size, protection = signature(self.field, self.target, design), self.protection
        rung = 2 + LEVELS.index(self.arm.level or "basic") - max(0, band - max(0, size - 5)) - fast
        if rung + max(0, rungs) < 0:
            raise Refusal(f"At that range and speed {self.firer.name} has less than a D4. Get closer.", "DS-FIRE-3")
        primary = Defence(LADDER[max(0, 5 - size)], f"signature {size}", "DS-VEH-2")
        against = (primary, *filter(None, [protection.secondary]), *protection.extra)
        rules += ["DS-FIRE-2"] * (self.arm.ranged_as.startswith("hel")) + ["DS-FIRE-4"] * (self.arm.barrels > 1)
        rules += ["DS-FIRE-7"] * (size > 5) + ["DS-FIRE-8"] * fast + ["DS-GMS-4", "DS-GMS-5"] * (self.arm.id == "ads")
        draw = vehicle_draw(self.field, self.arm, self.target, band, self.face)
        cited = ("DS-FIRE-1", "DS-FIRE-3", "DS-FIRE-5", "DS-DMG-2")
        return self.aim(
            draw, *cited, *rules, *protection.rules, die=shifted(LADDER[0], rung + rungs), against=against, band=band
        )

    def with_missile(self, design: Design) -> Aim:
        draw = vehicle_draw(self.field, self.arm, self.target, 0, self.face)
        if self.arm.weapon.kind == "iavr":
            return self.aim(draw, "DS-INF-3", "DS-DMG-2")
        ecm = None if self.target.sensors_on else design.ecm
        against = [Defence(level_die(ecm), f"{ecm or 'no'} ECM", "DS-GMS-1")]
        if design.pds and not self.target.systems_down:
            against.append(Defence(level_die(design.pds), "point defence", "DS-GMS-1"))
        rules, die = ("DS-GMS-1", "DS-GMS-2", "DS-GMS-3", "DS-DMG-2"), shifted(level_die(self.arm.level), self.rungs)
        return self.aim(draw, *rules, die=die, against=(*against, *self.protection.extra))
