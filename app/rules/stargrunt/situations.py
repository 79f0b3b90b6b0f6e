"""What a house rule's conditions find true of a unit, and what the rules that apply to it come to."""

from collections.abc import Iterable, Iterator, Mapping
from math import dist

from msgspec.structs import replace

from app.engine.dice import Check, Modifier
from app.engine.house.terms import Occasion, Party, Situation, Term
from app.engine.ladder import shifted
from app.engine.table.shapes import Point
from app.rules.stargrunt import house
from app.rules.stargrunt.field import OPEN, TOUCHING, Field
from app.rules.stargrunt.hooks import TRAITS
from app.rules.stargrunt.state import QUALITIES, SNIPER, Unit

# Words for the page, each with its rule.
Notes = tuple[tuple[str, str], ...]
_TRAITS = (SNIPER, "medical", "amphibious")


def party(field: Field, unit: Unit, at: Point | None = None) -> Party:
    """A face-down marker shows nothing of what it hides."""
    states = {
        "suppressed": unit.suppression,
        "in-position": unit.in_position,
        "travelling": unit.travelling,
        "panic": unit.panic,
        "casualties": unit.carried,
        "immobilised": unit.vehicle and unit.vehicle.immobilised,
        unit.confidence.name.lower(): unit.is_real and unit.role != "individual",
    }
    return Party(
        ids=(unit.id,),
        traits=TRAITS(tuple(_traits(field, unit)), field.game, unit) if unit.is_real else ("face-down",),
        terrain=_terrain(field, at or unit.centre),
        markers=[state for state, so in states.items() if so],
    )


def _traits(field: Field, unit: Unit) -> Iterator[str]:
    yield from (
        unit.role,
        QUALITIES[unit.quality],
        *["command"] * bool(unit.level),
        *["detachment"] * bool(unit.parent),
    )
    yield from (trait for trait in unit.traits if trait in _TRAITS)
    if unit.vehicle:
        yield from (f"design-{unit.vehicle.design}", field.setup.designs[unit.vehicle.design].going)
        return
    yield from ("infantry", f"troops-{unit.troops}", *["power-armour"] * field.setup.troops[unit.troops].power_armour)


def _terrain(field: Field, at: Point) -> list[str]:
    lined = (each for each in field.ground.touching(at, TOUCHING) if field.terrain(each).linear)
    return [each.kind for each in (*field.ground.at(at), *lined)] or [OPEN]


def unknown(field: Field, distance: float | None = None) -> tuple[str, ...]:
    """A real table declares no ground, and cover only along with the range of a shot."""
    return ("terrain", "higher", *["in-cover", "target-in-cover"] * (distance is None)) if field.mapless else ()


def is_higher(field: Field, at: Point, than: Point) -> bool:
    return field.ground.level(at) > field.ground.level(than)


def those_true(circumstances: Mapping[str, object]) -> list[str]:
    return [name for name, so in circumstances.items() if so]


def _has_moved(field: Field, unit: Unit) -> bool:
    return any(each.unit == unit.id and each.moves for each in field.game.progress.active[-1:])


def acting(field: Field, unit: Unit, other: Unit | None = None) -> Occasion:
    def situation() -> Situation:
        distance = None if other is None or field.mapless else round(dist(unit.centre, other.centre), 1)
        moved = those_true({"moved": _has_moved(field, unit)})
        return Situation(party(field, unit), party(field, other) if other else None, distance, moved, unknown(field))

    return situation


def firing(field: Field, unit: Unit, target: Unit, distance: float | None, cover: int) -> Occasion:
    def situation() -> Situation:
        circumstances = {
            "moved": _has_moved(field, unit),
            "out-of-turn": field.game.progress.side != unit.side,
            "higher": is_higher(field, unit.centre, target.centre),
            "target-in-cover": cover,
        }
        return Situation(
            party(field, unit), party(field, target), distance, those_true(circumstances), unknown(field, distance)
        )

    return situation


def fired_at(field: Field, unit: Unit, firer: Unit, distance: float | None, cover: int) -> Occasion:
    def situation() -> Situation:
        circumstances = {"in-cover": cover, "higher": is_higher(field, unit.centre, firer.centre)}
        return Situation(
            party(field, unit), party(field, firer), distance, those_true(circumstances), unknown(field, distance)
        )

    return situation


def sniping_unseen(field: Field, target: Unit) -> Occasion:
    """For a die that both sides see, which must not tell where the sniper is or which one he is."""
    return lambda: Situation(
        Party((), ("individual", "infantry", SNIPER)), party(field, target), unknown=unknown(field)
    )


def total(changes: Iterable[Modifier]) -> int:
    return sum(each.amount for each in changes)


def noted(what: str, changes: Iterable[Modifier], unit: str = "") -> Notes:
    return tuple((f"{what} {each.amount:+}{unit}: {each.reason}", each.rule) for each in changes)


def cited(notes: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    return tuple(rule for _, rule in notes)


def house_rules_in(field: Field, notes: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    return tuple(rule for rule in cited(notes) if any(rule == each.cited_as for each in field.setup.house_rules))


def die_for(term: Term, field: Field, occasion: Occasion, what: str, die: int) -> tuple[int, Notes]:
    if not (shifts := term.modifiers(field.game, occasion)):
        return die, ()
    return shifted(die, total(shifts)), noted(what, shifts)


def helped(check: Check, term: Term, field: Field, unit: Unit, other: Unit | None = None) -> Check:
    changes = term.modifiers(field.game, acting(field, unit, other))
    return replace(check, modifiers=(*check.modifiers, *changes)) if changes else check


def inches_for(term: Term, field: Field, unit: Unit, what: str, inches: int) -> tuple[int, Notes]:
    if not field.setup.house_rules or not (changes := term.modifiers(field.game, acting(field, unit))):
        return inches, ()
    return max(house.LEAST_INCHES, inches + total(changes)), noted(what, changes, '"')


def band_of(field: Field, unit: Unit, usual: int | None = None) -> int:
    """Its range band, which is usually its quality (SG-UNIT-1)."""
    return inches_for(house.BAND, field, unit, "Range band", usual or unit.quality)[0]


def band_notes(field: Field, unit: Unit) -> Notes:
    return inches_for(house.BAND, field, unit, "Range band", unit.quality)[1]


def armour_die(field: Field, unit: Unit, worn: int) -> tuple[int, Notes]:
    # The computer asks this of every figure that it might fire at.
    if not field.setup.house_rules:
        return worn, ()
    return die_for(house.ARMOUR, field, acting(field, unit), "Armour die", worn)


def vehicle_armour(field: Field, unit: Unit, usual: int) -> tuple[int, Notes]:
    if not (changes := house.VEHICLE_ARMOUR.modifiers(field.game, acting(field, unit))):
        return usual, ()
    return max(0, min(house.MOST_ARMOUR, usual + total(changes))), noted("Armour class", changes)
