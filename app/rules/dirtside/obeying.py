"""What the house rules that are on do to a roll, a statistic, a draw or an order."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from dataclasses import replace as altered

from msgspec.structs import replace

from app.engine.dice import Check, Modifier
from app.engine.errors import Refusal
from app.engine.house.terms import Occasion, Situation, Term, forbidden_by
from app.rules.dirtside import house
from app.rules.dirtside.arms import Arm
from app.rules.dirtside.chits import Draw
from app.rules.dirtside.field import Field
from app.rules.dirtside.parties import element_party, heights, unit_party, unknown
from app.rules.dirtside.state import Element, Unit

Changes = tuple[Modifier, ...]
# The odds of a larger draw take too long to count.
MOST_CHITS = 7
_CHANGED = {
    "to-hit": "die type to hit",
    "defence": "die type for the target",
    "effectiveness": "die type for fire effectiveness",
    "fire-chits": "to the chits drawn",
    "assault-chits": "to the chits drawn",
    "move": "to the BMF",
    "range": "to the range",
    "armour": "to the armour",
    "toughness": "to the points that kill",
}


def changes(term: Term, field: Field, occasion: Occasion) -> Changes:
    """Each says what it changes, since one shot can have several sorts."""
    found = term.modifiers(field.game, occasion)
    return found and tuple(
        replace(each, reason=f"{each.reason}: {each.amount:+} {_CHANGED[term.id]}") for each in found
    )


def total(found: Changes) -> int:
    return sum(each.amount for each in found)


def cited(found: Changes) -> tuple[str, ...]:
    return tuple(each.rule for each in found)


def notes(found: Iterable[Modifier]) -> tuple[tuple[str, str], ...]:
    """For a preview."""
    return tuple(dict.fromkeys((f"{each.reason}.", each.rule) for each in found))


def alone(field: Field, piece: Unit | Element, *circumstances: str) -> Occasion:
    return lambda: Situation(
        unit_party(field, piece) if isinstance(piece, Unit) else element_party(field, piece),
        circumstances=circumstances,
        unknown=unknown(field),
    )


def tested(check: Check, term: Term, field: Field, occasion: Occasion) -> Check:
    """A 1 still fails, as it does in every test of the book's. Otherwise a close assault might never end."""
    if not (found := term.modifiers(field.game, occasion)):
        return check
    if (excess := 2 + check.bonus + total(found) - check.needs) > 0:
        found += (replace(found[-1], amount=-excess, reason="a 1 always fails"),)
    return replace(check, modifiers=(*check.modifiers, *found))


def against(field: Field, target: Element, draw: Draw) -> Draw:
    """A draw at an element, with its armour or the points that kill it."""
    if not field.setup.house_rules or (target.design and draw.to_kill):
        return draw
    found = changes(house.ARMOUR if target.design else house.TOUGHNESS, field, alone(field, target))
    return altered(draw, against=max(int(draw.to_kill), draw.against + total(found)), house=(*draw.house, *found))


def with_chits(draw: Draw, found: Changes) -> Draw:
    if not found:
        return draw
    return altered(draw, chits=max(1, min(MOST_CHITS, draw.chits + total(found))), house=(*found, *draw.house))


def weapon_words(arm: Arm) -> tuple[str, ...]:
    return arm.weapon.kind.replace("_", "-"), arm.ranged_as.partition("-")[0]


@dataclass(frozen=True)
class Shooting:
    """A shot as house rules see it. A building or a bridge is no `target`."""

    field: Field
    firer: Element
    arm: Arm
    target: Element | None
    inches: float
    # Nobody judges it for a spill-over.
    cover: str | None = None
    face: str = "front"
    fast: bool = False

    def _facts(self) -> tuple[bool, bool]:
        """Whether the target is interrupted in its own activation, and whether it is covered."""
        if not (target := self.target):
            return False, False
        is_covered = target.dug_in or (self.cover not in (None, "open") and not target.is_airborne)
        return bool(self.field.units[target.unit].acting), is_covered

    def for_firer(self) -> Situation:
        field, target, (is_moving, is_covered) = self.field, self.target, self._facts()
        is_flank = bool(target and target.design) and self.face != "front"
        facts = {"opportunity": is_moving, "fast": self.fast, "flank": is_flank, "at-cover": is_covered}
        return Situation(
            element_party(field, self.firer),
            element_party(field, target, self.cover == "urban") if target else None,
            self.inches,
            (*_true(facts), *weapon_words(self.arm), *(heights(field, self.firer, target) if target else ())),
            unknown(field),
            declared=[("other", "urban")] if self.cover else (),
        )

    def for_target(self) -> Situation:
        assert self.target
        field, (is_moving, is_covered) = self.field, self._facts()
        facts = {"moving": is_moving, "missile": self.arm.weapon.kind == "missile", "in-cover": is_covered}
        return Situation(
            element_party(field, self.target, self.cover == "urban"),
            element_party(field, self.firer),
            self.inches,
            (*_true(facts), *heights(field, self.target, self.firer)),
            unknown(field),
            declared=[("unit", "urban")],
        )

    def refusal(self, is_measured: bool = True) -> Refusal | None:
        """On a real table, a rule that turns on the line of fire waits until that has been measured."""
        for rule in house.NO_FIRE.applying(self.field.game, self.for_firer):
            of_the_line = (
                (each.kind == "terrain" and each.of == "other") or each.value in ("flank", "at-cover")
                for each in rule.when
            )
            if is_measured or not (rule.at_least is not None or rule.at_most is not None or any(of_the_line)):
                return forbidden_by(rule)
        return None

    def to_hit(self) -> Changes:
        return changes(house.TO_HIT, self.field, self.for_firer)

    def defence(self) -> Changes:
        return changes(house.DEFENCE, self.field, self.for_target)

    def drawing(self, draw: Draw) -> Draw:
        return with_chits(draw, changes(house.FIRE_CHITS, self.field, self.for_firer))


def _true(facts: dict[str, bool]) -> Collection[str]:
    return [key for key in facts if facts[key]]


def range_changes(field: Field, firer: Element, arm: Arm, target: Element) -> Changes:
    """On a card, and against a building, the firer stands in for the target."""

    def occasion() -> Situation:
        other = element_party(field, target) if target.id != firer.id else None
        return Situation(element_party(field, firer), other, circumstances=weapon_words(arm), unknown=unknown(field))

    return changes(house.RANGE, field, occasion)


def range_limits(field: Field) -> set[float]:
    """The ranges beyond which a rule that is on starts or stops, for a person with a tape."""
    on = [rule for rule in field.setup.house_rules if rule.id in field.game.modules]
    ends = (end for rule in on for end in (rule.at_most, rule.at_least and round(rule.at_least - 0.1, 2)))
    return {end for end in ends if end and end > 0}
