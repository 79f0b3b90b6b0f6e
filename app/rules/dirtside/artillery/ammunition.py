"""Ammunition markers, which only their own side sees (DS-ART-6). A step has to peek for them."""

from collections.abc import Iterable

from app.engine.errors import Refusal, listing
from app.engine.state import Marker
from app.rules.dirtside.artillery.battery import calibre_of
from app.rules.dirtside.equipment import ROUNDS
from app.rules.dirtside.field import Field
from app.rules.dirtside.state import Battle, Element, Unit

READY, SPARE, COMMITTED = "ammunition", "spare-ammunition", "committed-round"
HELD = 3
STANDARD_LOAD = ("hef", "mak", "smoke")
_BY_LABEL = {label: key for key, label in ROUNDS.items()}


def markers_for(unit: Unit, kind: str, rounds: Iterable[str]) -> list[Marker]:
    return [
        Marker(id=f"{kind}-{unit.id}-{number:02}", kind=kind, label=ROUNDS[each], unit=unit.id, seen_by=unit.side)
        for number, each in enumerate(rounds, 1)
    ]


def markers_on(game: Battle, unit: Unit, kind: str) -> list[Marker]:
    return [each for each in game.markers.values() if each.kind == kind and each.unit == unit.id]


def rounds_of(game: Battle, unit: Unit, kind: str = READY) -> list[str]:
    return [_BY_LABEL[each.label] for each in markers_on(game, unit, kind) if each.label in _BY_LABEL]


def restocked(game: Battle, unit: Unit, kind: str, rounds: Iterable[str]) -> tuple[list[str], list[Marker]]:
    """The markers to lift, and those to place, for it to hold just these rounds."""
    return [each.id for each in markers_on(game, unit, kind)], markers_for(unit, kind, rounds)


def spoken(rounds: Iterable[str]) -> str:
    return listing((ROUNDS[each] for each in rounds), "and") or "nothing"


def check_in_stock(field: Field, unit: Unit, round_: str) -> None:
    held = rounds_of(field.game, unit)
    if round_ != "harassing" and round_ not in held:
        text = f"{unit.name} has no {ROUNDS[round_]} left. It holds {spoken(held)}, and harassing fire is free."
        raise Refusal(text, "DS-ART-6")


def carriers_of(field: Field, unit: Unit) -> list[Element]:
    return [each for each in field.members(unit) if (design := field.design(each)) and design.cargo]


def room_for_spares(field: Field, unit: Unit) -> int:
    """Each takes one cargo load for every gun that the battery began with."""
    guns = sum(bool(calibre_of(field, each)) for each in field.roster(unit))
    cargo = sum(field.setup.designs[str(each.design)].cargo for each in carriers_of(field, unit))
    return cargo // guns if guns else 0


def check_load(field: Field, unit: Unit) -> None:
    """That what a unit begins with is something that it could carry and fire."""
    ready, spare = rounds_of(field.game, unit), rounds_of(field.game, unit, SPARE)
    calibres = set(filter(None, (calibre_of(field, each) for each in field.roster(unit))))
    if len(calibres) > 1 or (ready and not calibres):
        raise Refusal(f"To be a battery, {unit.name} needs guns, all light, all medium or all heavy.", "DS-ART-1")
    if "light" in calibres and "mines" in (*ready, *spare):
        raise Refusal(f"The light guns of {unit.name} cannot fire mines. Give it other rounds.", "DS-ART-6")
    if len(spare) > (room := room_for_spares(field, unit)):
        raise Refusal(f"{unit.name} has room for {room} spare markers. Each takes a cargo load a gun.", "DS-ART-6")


def check_exchange(field: Field, unit: Unit, rounds: tuple[str, ...]) -> None:
    """A load picked at deployment, in place of the scenario's, which anyone can read."""
    given = rounds_of(field.game, unit)
    if len(rounds) != len(given) or rounds.count("mines") > given.count("mines"):
        text = f"{unit.name} carries {len(given)} markers, of which at most {given.count('mines')} are mines."
        raise Refusal(text, "DS-ART-6")
