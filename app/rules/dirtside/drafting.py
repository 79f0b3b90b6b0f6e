"""What the scenario editor offers for Dirtside."""

from collections.abc import Callable, Iterator
from functools import partial

from app.engine.drafting.format import Setting, Things, sides
from app.engine.drafting.tabletop import TabletopDrafting, features, scenery, size_in
from app.engine.table.scenery import Country, Patch
from app.rules.dirtside.deployment import check_objectives, check_unit
from app.rules.dirtside.field import field_of
from app.rules.dirtside.state import Battle

_HILL = Patch("hill", 2, 4.6, ("{} Down", "{} Ridge"))
_FARMLAND = Country(
    river="stream",
    river_width=1,
    bridge="bridge",
    ford="ford",
    road="road",
    road_width=1,
    town="urban",
    building="building",
    house=1.7,
    fields=("cultivated",),
    patches=(
        _HILL,
        Patch("light-woods", 2.5, 3.2, ("{} Copse",)),
        Patch("dense-woods", 1, 3.6, ("{} Wood",)),
        Patch("scrub", 2, 2.6),
        Patch("swamp", 0.5, 2.6, ("{} Moss",)),
    ),
)
_HIGHLANDS = Country(
    road="road",
    road_width=1,
    building="building",
    house=1.7,
    patches=(
        Patch("hill", 3, 6, ("{} Fell", "{} Pike"), summit="mountain"),
        Patch("rough", 3, 3),
        Patch("dense-woods", 2, 3),
        Patch("scrub", 3, 2.6),
    ),
)


def _place_checks(game: Battle) -> Iterator[tuple[str, Callable[[], object]]]:
    field = field_of(game)
    for side in game.setup.baselines:
        yield side, partial(check_objectives, field, side)
        yield from ((unit.id, partial(check_unit, field, unit)) for unit in field.army(side) if field.standing(unit))


DRAFTING = TabletopDrafting(
    blank={
        "table": {"width": 60, "depth": 42},
        "forces": {"blue": {"baseline": "south", "units": []}, "red": {"baseline": "north", "units": []}},
    },
    lengths="inches",
    size=size_in("inches"),
    lines={"road": 1, "water": 1, "ford": 2, "bridge": 1.4, "wire": 0.25, "ditch": 0.5, "deep-ditch": 0.5},
    unlisted=("laid-bridge", "fallen-bridge", "lane"),
    usual={"current": {"flow": 90.0}},
    battle=(
        Setting("defender", "Defender", "It deploys deep, and may start hidden or dug in.", sides, "Neither side"),
        Setting("wind", "Wind, towards o'clock", blank="Rolled"),
    ),
    force=(Setting("baseline", "Baseline"), Setting("zone", "Zone, inches deep", blank="By the rules")),
    things=(
        features(
            Setting("grade", "Class", "0 is the usual.", when=lambda each, data: data.terrain[each.kind].bridge),
            Setting("grade", "Armour", "0 is the usual.", when=lambda each, data: data.terrain[each.kind].building),
            Setting(
                "flow", "Flows towards, degrees", when=lambda each, data: data.terrain[each.kind].looks == "current"
            ),
        ),
        Things("forces.*.preparations", "Planned obstacle", "marker"),
        Things(
            "forces.*.objectives",
            "Objective",
            "objective",
            (Setting("name", "Name"), Setting("value", "Value", blank="Drawn in secret")),
            lambda at, data: {"name": "Objective", "at": at},
        ),
        Things("forces.*.minefields", "Minefield", "marker", (Setting("kind", "Kind"),), lambda at, data: {"at": at}),
        Things("forces.*.dummies", "Dummy", "marker", new=lambda at, data: at),
        Things("neutrals", "Neutral", "marker"),
        Things(
            "forces.*.units",
            "Unit",
            "unit",
            (
                Setting("name", "Name"),
                Setting("quality", "Quality"),
                Setting("formation", "Formation"),
                Setting("facing", "Facing, degrees", blank="The enemy"),
                Setting("hidden", "Starts hidden"),
                Setting("dug_in", "Starts dug in"),
            ),
        ),
    ),
    place_checks=_place_checks,
    landscapes={"farmland": scenery("Farmland", _FARMLAND), "highlands": scenery("Highlands", _HIGHLANDS)},
)
