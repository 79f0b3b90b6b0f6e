"""What a referee can change about a character."""

from collections.abc import Mapping
from typing import get_args

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.options import Option, choices
from app.engine.state import PUBLIC
from app.engine.table.shapes import place, point_of
from app.rules.shadowrun.character import full_pools
from app.rules.shadowrun.chase.conveyances import ratings
from app.rules.shadowrun.field import field_of
from app.rules.shadowrun.kit import Country
from app.rules.shadowrun.state import BOXES, Fight, Unit
from app.rules.shadowrun.wounds import settled

_FLAGS = {"prone": "Prone", "holding": "Holding an action", "stabilised": "Stabilised", "quit": "Out of the fight"}


def places(game: Fight) -> list[str]:
    """In a chase, places along the line near each unit. On a table any point will do."""
    near = () if field_of(game).has_ground else (0, 2, 5, 10, 20, 50, 100, 200)
    metres = {unit.at[0] + sign * each for unit in game.units.values() for each in near for sign in (-1, 1)}
    return [place((x, 0)) for x in sorted(metres)]


def _number(key: str, name: str, now: int, most: int) -> Option:
    return Option(id=key, name=name, choices=choices({str(n): str(n) for n in (now, *range(most + 1))}))


def _flag(key: str, name: str, now: bool) -> Option:
    return Option(id=key, name=name, choices=choices({each: each for each in ("no", "yes")[:: -1 if now else 1]}))


def _country(unit: Unit) -> Option:
    """SR-VEH-4."""
    labels = {"route": "As the route says"} | {each: each.title() for each in get_args(Country)}
    return Option(id="country", name="Terrain", choices=choices({unit.country or "route": ""} | labels))


def unit_fields(game: Fight, unit: Unit) -> tuple[Option, ...]:
    weapons = game.setup.weapons
    return (
        Option(id="at", name="Position", choices=choices({at: at for at in (place(unit.at), *places(game))})),
        *[_country(unit)] * bool(ratings(game, unit)),
        _number("physical", "Physical boxes", unit.physical, BOXES + unit.profile.body + 1),
        _number("stun", "Stun boxes", unit.stun, BOXES),
        *(
            _number(f"pool-{key}", pool.name, unit.pools.get(key, 0), max(pool.value, unit.pools.get(key, 0)))
            for key, pool in full_pools(game, unit).items()
        ),
        _number("next_phase", "Phase of next action", max(0, unit.next_phase), 50),
        _number("shocked", "Turns of shock", unit.shocked, 12),
        *(_flag(key, name, getattr(unit, key)) for key, name in _FLAGS.items()),
        _flag("hidden", "Hidden", unit.seen_by != PUBLIC),
        *(
            _number(f"rounds-{arm.id}", f"Rounds in the {weapons[arm.weapon].name}", arm.rounds, capacity)
            for arm in unit.arms
            if (capacity := weapons[arm.weapon].capacity)
        ),
    )


def edit_unit(game: Fight, unit: Unit, values: Mapping[str, str]) -> tuple[Unit, ...]:
    field, at = field_of(game), point_of(values["at"]) or unit.at
    seen_by = PUBLIC if values["hidden"] == "no" else unit.side
    if seen_by != unit.seen_by and seen_by != PUBLIC and game.progress.turn:
        raise Refusal("A character who has been seen in the fight stays on the map. Leave it shown.", "SR-HID-1")
    if at != unit.at and field.has_ground and not field.ground.passable(at, field.going):
        raise Refusal(f"{unit.name} cannot stand there. Pick open ground.", "SR-MOVE-4")
    rounds = {arm.id: int(values.get(f"rounds-{arm.id}", 0)) for arm in unit.arms}
    edited = replace(
        unit,
        at=at,
        seen_by=seen_by,
        country=next((each for each in get_args(Country) if each == values.get("country")), None),
        pools={key: int(values[f"pool-{key}"]) for key in full_pools(game, unit)},
        arms=tuple(
            replace(arm, rounds=rounds[arm.id], clip_out=arm.clip_out and not rounds[arm.id]) for arm in unit.arms
        ),
        **{key: int(values[key]) for key in ("physical", "stun", "next_phase", "shocked")},
        **{key: values[key] == "yes" for key in _FLAGS},
    )
    others = (replace(each, at=at, seen_by=seen_by) for each in field.party(unit) if each.id != unit.id)
    return (settled(edited), *others)
