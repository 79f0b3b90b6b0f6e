"""Bringing wildlife into play and taking it out (UW-15 to UW-17)."""

from math import dist, inf

from app.engine.console import on_the_table
from app.engine.errors import Refusal
from app.engine.modules import Wildlife
from app.engine.orders import spot
from app.engine.state import PUBLIC, Marker
from app.engine.table.shapes import Point, bearing, moved, rounded
from app.rules.dirtside.damage import remove
from app.rules.dirtside.field import Field, field_for, field_of
from app.rules.dirtside.modules.underwater.sea import sea_of, token
from app.rules.dirtside.state import NEUTRAL, NOWHERE, Battle, Element, Umpire, Unit

ENTERS_AT = 12.0
CALL = "call"
# The designs that a referee can call, by putting a marker of that kind on a unit.
CALLS = {
    "large-predator": "Stalked by a large predator",
    "small-predator": "Stalked by a small predator",
    "predator-pack": "Stalked by a pack",
    "stinging-swarm": "A swarm is coming",
}


def call_marker(design: str, unit_id: str) -> Marker:
    return token(design, CALLS[design], unit_id, f"{CALL}:{design}")


def creatures_of(field: Field) -> list[Element]:
    designs = ((each, field.design(each)) for each in field.on_table if each.side == NEUTRAL)
    return [each for each, design in designs if design and "creature" in design.traits]


def rule_of(field: Field, design: str) -> str:
    traits = field.setup.designs[design].traits
    return "UW-18" if "swarm" in traits else "UW-15" if "large" in traits else "UW-16"


def release(umpire: Umpire, design: str, at: Point, why: str, facing: float = 0) -> None:
    """Its id is one that no scenario can give, so it says nothing of what is hidden."""
    field = field_of(umpire.game)
    number = 1 + sum(unit.side == NEUTRAL for unit in field.units.values())
    key, name = f"neutral-{number}", f"{field.setup.designs[design].name[:70]} {number}"
    body = Element(id=f"{key}-1", name=name, side=NEUTRAL, unit=key, at=rounded(at), facing=facing, design=design)
    umpire.put(Unit(id=key, name=name, side=NEUTRAL), body)
    umpire.log(f"{name} {why}.", "UW-17", rule_of(field, design), marks=spot(at))


def draw_in(umpire: Umpire, design: str, lure: Point, why: str) -> bool:
    """It enters through the water, as far from everyone as it can. False if there is none at that distance."""
    field = field_of(umpire.game)
    if field.mapless:
        release(umpire, design, NOWHERE, why)
        return True
    ring = (rounded(moved(lure, angle, ENTERS_AT)) for angle in range(0, 360, 15))
    places = [at for at in ring if field.ground.contains(at) and sea_of(field.game).covers(at)]
    known = [each.at for each in field.on_table if each.seen_by == PUBLIC]
    if places:
        at = max(places, key=lambda at: round(min((dist(at, each) for each in known), default=inf), 1))
        release(umpire, design, at, why, round(bearing(at, lure)))
    return bool(places)


def send_off(umpire: Umpire, creature: Element, why: str, *rules: str) -> None:
    remove(umpire, creature.id)
    umpire.log(f"{creature.name} {why}.", *rules, marks=spot(creature.at))


def answer_calls(umpire: Umpire) -> None:
    """A call on an undetected unit waits until that is found."""
    field = field_for(umpire)
    for marker in [each for each in umpire.game.markers.values() if each.kind in CALLS and each.unit]:
        piece, seen = field.game.units[str(marker.unit)], field_of(umpire.game)
        lure = piece.at if isinstance(piece, Element) else seen.centre(piece) if seen.roster(piece) else None
        umpire.lift(marker.id)
        if not (lure and draw_in(umpire, marker.kind, lure, f'appeared 12" from {piece.name}')):
            umpire.log(f'There was no open water 12" from {piece.name} for a creature to come from.', "UW-17")


def _kinds(game: Battle) -> dict[str, str]:
    designs = game.setup.designs if sea_of(game).exists and sea_of(game).option("wildlife") != "off" else {}
    return {key: design.name for key, design in designs.items() if "creature" in design.traits}


def _place(umpire: Umpire, design: str, where: str) -> None:
    at = on_the_table(umpire.game, where)
    if not sea_of(umpire.game).covers(at):
        raise Refusal("A creature lives in the sea. Pick a place in the water.", "UW-17")
    release(umpire, design, at, "appeared")


WILDLIFE = Wildlife(_kinds, _place)
