"""The battle as house rules see it, and the statistics and refusals that follow."""

from collections.abc import Collection, Iterable, Mapping
from itertools import compress
from typing import Annotated, NamedTuple

from app.engine.dice import Modifier
from app.engine.errors import Refusal
from app.engine.house.terms import Occasion, Party, Situation, Term
from app.engine.measures import Measure, asked
from app.engine.stored import stored
from app.rules.portable import house
from app.rules.portable.field import Field, field_of
from app.rules.portable.state import Umpire, Unit

FURTHEST, MOST_DICE = 30, 12
_SLOPES = {"level": "Neither", "downhill": "Downhill", "uphill": "Uphill"}
_MIRRORED = {"level": "level", "downhill": "uphill", "uphill": "downhill"}


@stored("portable.ground")
class Ground(Measure, frozen=True):
    """What house rules may need to know of where a unit and its enemy stand."""

    own: Annotated[str, asked("It is in")] = house.OPEN_GROUND
    other: Annotated[str, asked("The enemy is in")] = house.OPEN_GROUND
    slope: Annotated[str, asked("It is attacking", _SLOPES)] = "level"

    def mirrored(self) -> "Ground":
        return Ground(self.other, self.own, _MIRRORED[self.slope])


class Statistic(NamedTuple):
    value: int
    changes: tuple[Modifier, ...] = ()

    @property
    def rules(self) -> list[str]:
        return [change.rule for change in self.changes]

    def __str__(self) -> str:
        why = ", ".join(f"{change.amount:+} {change.reason}" for change in self.changes)
        return f"{self.value} ({why})" if why else str(self.value)


def ground_of(field: Field, unit: Unit, other: Unit | None = None, charge: tuple[str, ...] = ()) -> Ground | None:
    """None at a real table."""
    if field.setup.mapless:
        return None
    if other is None:
        return Ground(_terrain_at(field, unit.square))
    high, higher = field.terrain(unit.square).hill, field.terrain(other.square).hill
    from_a_hill = high or any(field.terrain(start).hill for start in charge[:1])
    slope = "uphill" if higher and not high else "downhill" if from_a_hill and not higher else "level"
    return Ground(_terrain_at(field, unit.square), _terrain_at(field, other.square), slope)


def _terrain_at(field: Field, cell: str) -> str:
    """A bridge is not the river (PW-TE-8)."""
    key = field.setup.board.terrain.get(cell)
    return key if key and field.terrain(cell) is field.setup.terrain[key] else house.OPEN_GROUND


def measure_ground(
    umpire: Umpire, terms: Collection[Term], unit: Unit, other: Unit | None = None, charge: tuple[str, ...] = ()
) -> Ground | None:
    """A real table is asked only what a rule that is on turns on."""
    game = umpire.game
    if not (game.setup.mapless and game.setup.house_rules):
        return None
    terrain = any(term.turns_on(game, "terrain") for term in terms)
    slope = any(term.turns_on(game, way) for term in terms for way in ("downhill", "uphill"))
    if not (terrain or slope):
        return None
    kinds = {key: words.capitalize() for key, words in house.terrain_words(game.setup.terrain).items()}
    return umpire.measure(
        unit.side,
        f"the ground of {unit.name}{f' and {other.name}' if other else ''}, for a house rule",
        Ground,
        lambda: ground_of(field_of(game), unit, other, charge) or Ground(),
        offered={"own": kinds, "other": kinds},
        skip=list(compress(("own", "other", "slope"), (not terrain, not (terrain and other), not slope))),
    )


def _party(field: Field, unit: Unit, terrain: str) -> Party:
    kind = field.type(unit)
    arms = house.arms_of(kind, field.setup.types.get(kind.remount or ""))
    states = {"weakened": unit.sp < unit.full_sp, "exhausted": field.is_exhausted(unit.side), "limbered": unit.limbered}
    return Party((unit.id,), (*arms, unit.quality, house.type_trait(unit.type)), (terrain,), those_true(states))


def those_true(facts: Mapping[str, object]) -> tuple[str, ...]:
    return tuple(key for key, is_so in facts.items() if is_so)


def occasion(
    field: Field,
    unit: Unit,
    other: Unit | None = None,
    ground: Ground | None = None,
    circumstances: Iterable[str] = (),
    distance: int | None = None,
) -> Occasion:
    """The map gives whatever of `ground` and `distance` is left out."""

    def situation() -> Situation:
        known = ground or ground_of(field, unit, other)
        found, squares = known or Ground(), distance
        if other and squares is None and not field.setup.mapless:
            squares = field.grid.distance(unit.square, other.square)
        return Situation(
            _party(field, unit, found.own),
            _party(field, other, found.other) if other else None,
            squares,
            (*circumstances, found.slope),
            unknown=() if known else ("terrain", "downhill", "uphill"),
        )

    return situation


def _changed(term: Term, field: Field, when: Occasion, base: int, least: int, most: int) -> Statistic:
    changes = term.modifiers(field.game, when)
    return Statistic(max(least, min(most, base + sum(change.amount for change in changes))), changes)


def move_of(field: Field, unit: Unit) -> Statistic:
    """A limbered gun has its transport's."""
    base = field.type(field.with_limber(unit)[-1]).move
    if not field.setup.house_rules:
        return Statistic(base)
    return _changed(house.MOVE, field, occasion(field, unit), base, 0, FURTHEST)


def range_of(field: Field, unit: Unit) -> Statistic:
    base = field.type(unit).range
    if not (base and field.setup.house_rules):
        return Statistic(base)
    return _changed(house.RANGE, field, occasion(field, unit), base, 1, FURTHEST)


def dice_of(
    field: Field, firer: Unit, target: Unit, ground: Ground | None = None, distance: int | None = None
) -> Statistic:
    base = field.type(firer).fire_dice
    if not field.setup.house_rules:
        return Statistic(base)
    return _changed(house.FIRE_DICE, field, occasion(field, firer, target, ground, (), distance), base, 1, MOST_DICE)


def forbidden(
    term: Term, field: Field, unit: Unit, other: Unit | None = None, ground: Ground | None = None
) -> Refusal | None:
    return term.refusal(field.game, occasion(field, unit, other, ground)) if field.setup.house_rules else None


def attack_forbidden(field: Field, unit: Unit, target: Unit, charge: tuple[str, ...] = ()) -> Refusal | None:
    """`unit` stands where it would fight."""
    ground = ground_of(field, unit, target, charge)
    return house.MAY_ATTACK.refusal(field.game, occasion(field, unit, target, ground, ["charging"] * bool(charge)))
