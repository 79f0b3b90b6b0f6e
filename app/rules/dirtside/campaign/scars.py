"""Damage that outlasts a battle: structures that are down, and bridges that a module has weakened.

A scar knows its structure by its shape, so one whose structure has since been moved or removed touches nothing.
Its details hold secrets, and its text never does.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from app.engine.campaigning import Scar
from app.engine.state import Record
from app.engine.table.shapes import Point
from app.engine.table.terrain import Feature, Tabletop
from app.rules.dirtside import hooks
from app.rules.dirtside.equipment import Data
from app.rules.dirtside.field import CONTACT, Field, field_of
from app.rules.dirtside.scenario import Force, Scenario
from app.rules.dirtside.state import Battle, Weakness
from app.rules.dirtside.works import sites
from app.rules.dirtside.works.demolition import FALLEN_BRIDGE, RUIN, is_structure, remains

WEAKENED_BRIDGE = "weakened-bridge"
_WORDS = {FALLEN_BRIDGE: "is down", RUIN: "is in ruins", WEAKENED_BRIDGE: "stands, weakened by a failed demolition"}


class Structure(Record, frozen=True, kw_only=True):
    """The details of a scar. `name` can open a sentence."""

    name: str
    points: tuple[Point, ...]
    weakness: Weakness | None = None

    def scar(self, kind: str) -> Scar:
        details = msgspec.json.decode(msgspec.json.encode(self))
        return Scar(kind=kind, text=f"{self.name} {_WORDS[kind]}.", details=details)


def _read(listed: Iterable[Scar]) -> Iterator[tuple[str, Structure]]:
    for scar in (each for each in listed if each.kind in _WORDS):
        with suppress(msgspec.ValidationError):
            yield scar.kind, msgspec.convert(scar.details, Structure)


def _quarter(table: Tabletop, at: Point) -> str:
    def third(share: float, low: str, high: str) -> list[str]:
        return [low] if share < 1 / 3 else [high] if share > 2 / 3 else []

    return "-".join(third(at[1] / table.depth, "south", "north") + third(at[0] / table.width, "west", "east"))


def _structure(field: Field, feature: Feature, weakness: Weakness | None = None) -> Structure:
    where = _quarter(field.setup.table, sites.middle(feature)) or "centre"
    name = feature.name or f"The {field.terrain(feature).name.lower()} in the {where}"
    return Structure(name=name, points=feature.points, weakness=weakness)


def scars(game: Battle, before: tuple[Scar, ...]) -> Iterator[Scar]:
    """A scar lasts as long as its remains lie there, so a referee who clears them away has mended it."""
    field = field_of(game)
    wrecks = {each.points: each.kind for each in sites.sites(field).values() if each.kind in (FALLEN_BRIDGE, RUIN)}
    known = {structure.points: structure for kind, structure in _read(before) if kind != WEAKENED_BRIDGE}
    weak = {each.site: each for each in hooks.WEAKNESSES(game.setup.weaknesses, game, None)}
    for number, feature in enumerate(game.setup.table.features):
        key = sites.key_on_the_table(feature, number)
        if number in game.progress.razed:
            if is_structure(field.terrain(feature)) and feature.points in wrecks:
                yield _structure(field, feature).scar(wrecks[feature.points])
        elif feature.kind in (FALLEN_BRIDGE, RUIN) and feature.points in known:
            yield known[feature.points].scar(feature.kind)
        elif key in weak and field.terrain(feature).bridge:
            yield _structure(field, feature, weak[key]).scar(WEAKENED_BRIDGE)


def weather(listed: tuple[Scar, ...], hours: int) -> Iterator[Scar]:
    """Only a clock runs down between battles. No vehicle is counted."""
    for kind, structure in _read(listed):
        weakness = structure.weakness
        if weakness is None or weakness.minutes is None:
            yield structure.scar(kind)
        elif (left := weakness.minutes - 60 * hours) > 0:
            yield replace(structure, weakness=replace(weakness, minutes=left)).scar(kind)
        else:
            yield replace(structure, weakness=None).scar(FALLEN_BRIDGE)


def scarred(scenario: Scenario, data: Data, listed: tuple[Scar, ...]) -> Scenario:
    """Remains take their structure's place in the list, so that every site keeps its key."""
    marked = {(kind, structure.points): structure for kind, structure in _read(listed)}
    features, fallen = list(scenario.table.features), []
    weak = {each.site: each for each in scenario.weaknesses}
    for number, feature in enumerate(features):
        if not ((terrain := data.terrain.get(feature.kind)) and is_structure(terrain)):
            continue
        key, wreck = sites.key_on_the_table(feature, number), FALLEN_BRIDGE if terrain.bridge else RUIN
        if (wreck, feature.points) in marked:
            features[number] = remains(feature, wreck)
            fallen += [feature] * terrain.bridge
            weak.pop(key, None)
        elif terrain.bridge and (found := marked.get((WEAKENED_BRIDGE, feature.points))) and found.weakness:
            weak[key] = replace(found.weakness, site=key)
    return replace(
        scenario,
        table=replace(scenario.table, features=tuple(features)),
        forces={side: _unprepared(force, fallen) for side, force in scenario.forces.items()},
        weaknesses=tuple(weak.values()),
    )


def _unprepared(force: Force, fallen: list[Feature]) -> Force:
    """Without whatever the scenario suggests doing to a bridge that is down, such as rigging it."""
    kept = (
        each
        for each in force.preparations
        if each.points[1:] or not any(sites.is_within(bridge, each.points[0], CONTACT) for bridge in fallen)
    )
    return replace(force, preparations=tuple(kept))
