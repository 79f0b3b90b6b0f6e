"""What the scenario editor offers for Stargrunt."""

from collections.abc import Callable, Iterator
from functools import partial

from app.engine.drafting.format import Setting, Things
from app.engine.drafting.tabletop import TabletopDrafting, features, scenery, size_in
from app.engine.table.scenery import Country, Patch
from app.rules.stargrunt.deployment import check_place
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.state import Battle

_HILL = Patch("hill", 2, 5.5, ("{} Hill", "{} Knoll"), level=1, summit="hill")
_FARMLAND = Country(
    river="river",
    ford="ford",
    road="road",
    building="building",
    fields=("field", "crops"),
    hedges=("hedge", "hedge", "wall"),
    patches=(_HILL, Patch("light-woods", 3, 4, ("{} Wood", "{} Copse")), Patch("bushes", 3, 1.8), Patch("scrub", 2, 3)),
)
_FOREST = Country(
    river="river",
    ford="ford",
    road="road",
    patches=(
        Patch("dense-woods", 3, 5.5, ("{} Wood",)),
        Patch("light-woods", 6, 4.2),
        Patch("swamp", 1, 3, ("{} Moss",)),
        Patch("bushes", 5, 1.8),
    ),
)
_BADLANDS = Country(
    road="road",
    building="building",
    patches=(_HILL, _HILL, Patch("rough", 3, 3.6), Patch("rocks", 6, 1.8), Patch("scrub", 4, 3)),
)


def _place_checks(game: Battle) -> Iterator[tuple[str, Callable[[], object]]]:
    field = field_of(game)
    for unit in (each for each in game.units.values() if each.status == "on_table"):
        yield unit.id, partial(check_place, field, unit, unit.centre)


DRAFTING = TabletopDrafting(
    blank={
        "table": {"width": 48, "depth": 36},
        "forces": {
            "blue": {"baseline": "south", "zone": 6, "units": []},
            "red": {"baseline": "north", "zone": 6, "units": []},
        },
    },
    lengths="inches",
    size=size_in("inches"),
    lines={"road": 1.5, "water": 1.2, "ford": 2, "trench": 0.8, "crest": 0.4, "wall": 0.4, "hedge": 0.6},
    force=(
        Setting("baseline", "Baseline"),
        Setting("zone", "Zone, inches deep", "With none, the force enters over its baseline on turn 1."),
        Setting("motivation", "Motivation"),
        Setting("in_position", "Its infantry start in position"),
    ),
    things=(
        features(),
        Things(
            "objectives",
            "Objective",
            "objective",
            (Setting("name", "Name"),),
            lambda at, data: {"name": "Objective", "at": at},
        ),
        Things(
            "forces.*.units",
            "Unit",
            "unit",
            (
                Setting("name", "Name"),
                Setting("quality", "Quality"),
                Setting("fatigue", "Fatigue"),
                Setting("hidden", "Starts hidden"),
                Setting("travelling", "Starts in a travelling column", when=lambda unit, data: not unit.design),
            ),
            links=("commander", "aboard", "decoy_for"),
            carrier="aboard",
        ),
    ),
    landscapes={
        "farmland": scenery("Farmland", _FARMLAND),
        "forest": scenery("Forest", _FOREST),
        "badlands": scenery("Badlands", _BADLANDS),
    },
    place_checks=_place_checks,
)
