"""The weapons that infantry carry: which can fire now, and the dice that they give together (SG-FIRE)."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.ladder import smallest_die
from app.engine.orders import Word
from app.engine.table.shapes import bearing
from app.rules.stargrunt.field import SLACK, Field
from app.rules.stargrunt.formation import sharers
from app.rules.stargrunt.hooks import ARMS, FIRED, Shot
from app.rules.stargrunt.line_of_fire import TURNS, Lie, LineOfFire, ban_on_fire, line_of_fire
from app.rules.stargrunt.order import FireOrder, use_up
from app.rules.stargrunt.situations import band_of
from app.rules.stargrunt.state import Activation, Figure, Role, Umpire, Unit, Weapon


@dataclass(frozen=True)
class Barrel:
    """One weapon that can fire now. `key` names it in an order, and `uses` is what firing it uses up."""

    key: str
    unit: Unit
    figure: Figure
    weapon_id: str
    weapon: Weapon
    uses: str


def barrels(field: Field, unit: Unit, target: Unit, so_far: Activation, lies: Lie | None = None) -> list[Barrel]:
    """SG-FIRE-4, SG-FIRE-9, SG-FIRE-11: loaded weapons of figures that have not fired, attached figures' too."""
    found: dict[str, Barrel] = {}
    for member in (unit, *sharers(field, unit, so_far)):
        heading = lies and member.facing + TURNS[lies] if field.mapless else bearing(unit.centre, target.centre)
        for figure in member.fit:
            for arm in ARMS(figure.arms, field.game, Shot(member, figure, heading)):
                weapon, who = field.setup.weapons[arm.weapon], str(figure.id) if member is unit else member.id
                # A suit's launcher pack fires as well as its small arm.
                extra = field.setup.troops[member.troops].power_armour and arm.weapon == "launcher-pack"
                uses = f"fire:{who}{':pack' * extra}"
                if weapon.kind != "melee" and uses not in so_far.used and arm.fired != weapon.shots:
                    key = f"{who}:{arm.weapon}"
                    found[key] = Barrel(key, member, figure, arm.weapon, weapon, uses)
    return list(found.values())


def _less_a_shot(figure: Figure, barrel: Barrel) -> Figure:
    """Of two like rockets, only the first that is loaded is used."""
    for number, arm in enumerate(figure.arms if figure.id == barrel.figure.id else ()):
        if arm.weapon == barrel.weapon_id and arm.fired != barrel.weapon.shots:
            arms = (*figure.arms[:number], replace(arm, fired=arm.fired + 1), *figure.arms[number + 1 :])
            return replace(figure, arms=arms)
    return figure


def spend(umpire: Umpire, unit: Unit, fired: list[Barrel], counts: bool = True) -> None:
    """Use up shots and, unless the fire is free, each figure's fire for this activation."""
    for barrel in fired:
        member = umpire.whole.units[barrel.unit.id]
        if steps := FIRED((), umpire.game, (member, barrel.figure, barrel.weapon_id)):
            umpire.then(*steps)
        elif barrel.weapon.shots is not None:
            member = replace(member, figures=tuple(_less_a_shot(figure, barrel) for figure in member.figures))
            umpire.put(member)
        if counts and member.id != unit.id:
            umpire.put(replace(member, activated=True))
            use_up(umpire, unit.id, member.id)
    if counts:
        use_up(umpire, unit.id, *(barrel.uses for barrel in fired))


def _in_one_band(field: Field, unit: Unit, line: LineOfFire) -> bool:
    return line.distance <= band_of(field, unit) + SLACK


def in_reach(field: Field, unit: Unit, target: Unit, so_far: Activation, line: LineOfFire) -> list[Barrel]:
    """SG-FIRE-11: close weapons drop out beyond one band."""
    near = _in_one_band(field, unit, line)
    found = [each for each in barrels(field, unit, target, so_far, line.lies) if near or not each.weapon.close]
    # An attached figure does not escape a house rule by joining in.
    return [each for each in found if each.unit is unit or not ban_on_fire(field, each.unit, target, line)]


def one_each(usable: list[Barrel]) -> list[Barrel]:
    """Each figure's strongest."""
    ranked = sorted(usable, key=lambda each: (each.weapon.die or 0, each.weapon.firepower, each.weapon.impact))
    best = {each.uses: each.key for each in ranked}
    return [each for each in usable if best[each.uses] == each.key]


def pooled(fired: list[Barrel]) -> tuple[tuple[tuple[str, int], ...], Weapon]:
    """SG-FIRE-6, SG-FIRE-8, SG-FIRE-11: the dice that join the quality die, and the weapon whose impact is used."""
    rifles = [each.weapon for each in fired if each.weapon.kind == "small_arm"]
    support = [each.weapon for each in fired if each.weapon.kind != "small_arm"]
    dice = tuple((each.name, each.die or 4) for each in support)
    if not rifles:
        return dice, min(support, key=lambda each: each.impact * each.times)
    main = max(rifles, key=lambda one: (sum(each.firepower for each in rifles if each == one), -one.impact))
    return (("firepower", smallest_die(sum(each.firepower for each in rifles))), *dice), main


class CarriedFire(FireOrder, frozen=True):
    """Fire with what the figures carry. `weapons` lists "figure:weapon"."""

    weapons: Annotated[tuple[Word, ...], Meta(max_length=80)] = ()

    roles: ClassVar[tuple[Role, ...]] = ("squad", "individual")

    def choose(self, field: Field, so_far: Activation, line: LineOfFire) -> list[Barrel]:
        """What fires along that line, or a Refusal."""
        raise NotImplementedError

    def naming(self, field: Field, chosen: list[Barrel]) -> Self:
        """On a real table the usual weapons stay unnamed, since the tape decides which they are."""
        return self if field.mapless and not self.weapons else replace(self, weapons=tuple(each.key for each in chosen))

    def has_fixed_weapons(self, field: Field) -> bool:
        unit, target = field.units[self.unit], field.units[self.target]
        bearing_on = (barrels(field, unit, target, field.activation(unit), lies) for lies in TURNS)
        return field.mapless and len({tuple(each.key for each in found) for found in bearing_on}) > 1

    def firing(self, field: Field, line: LineOfFire | None = None) -> list[Barrel]:
        """For an order that has been checked."""
        unit, target = field.units[self.unit], field.units[self.target]
        if field.mapless:
            return self.choose(field, field.activation(unit), line or line_of_fire(field, unit, target))
        everything = barrels(field, unit, target, Activation(unit=unit.id, used=tuple(field.units)))
        return [barrel for barrel in everything if barrel.key in self.weapons]

    def label(self, field: Field) -> str:
        counts = Counter(barrel.weapon.name for barrel in self.firing(field))
        return "Fire " + listing((name if count == 1 else f"{count} × {name}" for name, count in counts.items()), "and")

    def chosen(
        self, field: Field, so_far: Activation, line: LineOfFire, usable: list[Barrel], usual: list[Barrel]
    ) -> list[Barrel]:
        """Those that the order names or, if it names none, the usual ones."""
        chosen = [each for each in usable if each.key in self.weapons] if self.weapons else usual
        if not chosen or len({each.uses for each in chosen}) < max(len(chosen), len(set(self.weapons))):
            left = listing((each.key for each in usable), "and")
            ready = f"These can fire: {left}." if left else "Nothing that it has left can fire at that target."
            why, rule = self._fault(field, field.units[self.unit], field.units[self.target], so_far, line)
            raise Refusal(f"{why} {ready}", rule)
        return chosen

    def _fault(self, field: Field, unit: Unit, target: Unit, so_far: Activation, line: LineOfFire) -> tuple[str, str]:
        """Why its weapons cannot all fire, with the rule."""
        loaded = [each for each in barrels(field, unit, target, so_far) if each.key in self.weapons or not self.weapons]
        if any(each.weapon.close for each in loaded) and not _in_one_band(field, unit, line):
            return f'Close weapons reach one range band, {band_of(field, unit)}".', "SG-FIRE-1"
        if any(each not in barrels(field, unit, target, so_far, line.lies) for each in loaded):
            return "A fixed weapon does not bear on that target.", "SG-VEH-3"
        if not target.vehicle and any(each.weapon.kind == "missile" and each.key in self.weapons for each in loaded):
            return "A guided missile is fired by itself, at a vehicle.", "SG-FIRE-9"
        arms = {f"{figure.id}:{arm.weapon}": arm for figure in unit.fit for arm in figure.arms}
        if any(arms[key].fired == field.setup.weapons[arms[key].weapon].shots for key in arms.keys() & self.weapons):
            return "That launcher has no shots left.", "SG-FIRE-9"
        if self.weapons and len({each.uses for each in loaded}) < len(loaded):
            return "A figure fires only one of its weapons.", "SG-FIRE-11"
        return "Each figure fires one loaded weapon, once in an activation.", "SG-FIRE-4"
