"""What the scenario editor gains under water: the water's clarity, wildlife, and a seabed from a seed."""

from dataclasses import replace

from msgspec import structs

from app.engine.drafting.format import Drafting, Setting
from app.engine.drafting.tabletop import scenery
from app.engine.table.scenery import Country, Patch
from app.rules.dirtside.equipment import Data
from app.rules.dirtside.modules.underwater.sea import WATERS
from app.rules.dirtside.scenario import Scenario

_SEABED = Country(
    ground="water",
    patches=(
        Patch("rough-seabed", 1.5, 4.6, ("{} Bank",)),
        Patch("deep-water", 0.8, 5, ("{} Deep",)),
        Patch("reef", 2, 2.8, ("{} Reef",)),
        Patch("kelp-forest", 2, 3.4),
        Patch("low-kelp", 2, 3),
        Patch("mud-flats", 1, 4),
        Patch("pebble-flats", 1, 3.4),
    ),
)
_WATER = Setting(
    "conditions.water",
    "The water",
    "Choose one, and all open water on the table counts as sea.",
    lambda scenario, data: {each: each.capitalize() for each in WATERS},
    "Not set",
)


def offered(drafting: Drafting, game: None, data: Data) -> Drafting:
    creatures = {key: design.name for key, design in data.vehicles.items() if "creature" in design.traits}
    things = tuple(
        replace(
            each,
            name="Wildlife",
            settings=(Setting("design", "Creature", choices=lambda scenario, data: creatures),),
            new=lambda at, data: {"design": next(iter(creatures)), "at": at},
        )
        if each.path == "neutrals"
        else each
        for each in drafting.things
    )
    name, generate = scenery("Seabed", _SEABED)

    def flooded(scenario: Scenario, data: Data, seed: str) -> Scenario:
        sea: Scenario = generate(scenario, data, seed)
        return structs.replace(sea, conditions={"water": WATERS[0]} | scenario.conditions)

    landscapes = {"seabed": (name, flooded), **drafting.landscapes}
    return replace(drafting, battle=(*drafting.battle, _WATER), things=things, landscapes=landscapes)
