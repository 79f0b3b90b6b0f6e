"""What the scenario editor offers for Shadowrun."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from app.engine.drafting.format import Place, Setting, Things, sides
from app.engine.drafting.tabletop import TabletopDrafting, features, scenery, size_in
from app.engine.table.scenery import Country, Patch
from app.engine.table.shapes import Point
from app.rules.shadowrun.scenario import Scenario
from app.rules.shadowrun.streets import streets

_BARRENS = Country(
    road="road",
    road_width=5,
    building="building",
    house=6,
    patches=(Patch("rubble", 6, 3.4), Patch("bushes", 5, 1.8), Patch("steam", 1, 1.6)),
)


@dataclass(frozen=True, kw_only=True)
class _Drafting(TabletopDrafting):
    """A chase is run along a line, for which the table's south edge stands."""

    def place(self, scenario: Scenario, point: Point) -> Place:
        return super().place(scenario, (point[0], 0) if scenario.chase else point)

    def refit(self, before: Scenario, after: Scenario, data: Any) -> Any:
        if after.chase and not before.chase:
            lined_up = {
                side: replace(force, zone=None, units=tuple(replace(u, at=(u.at[0], 0)) for u in force.units))
                for side, force in after.forces.items()
            }
            return replace(after, forces=lined_up)
        return super().refit(before, after, data)


def _leg(turn: int) -> Setting:
    return Setting(
        f"chase.route.{turn}",
        f"Terrain, turn {turn + 1}",
        blank="As before" if turn else "Normal",
        when=lambda scenario, data: scenario.chase and len(scenario.chase.route) >= turn,
    )


DRAFTING = _Drafting(
    blank={
        "table": {"width": 40, "depth": 28},
        "forces": {
            "blue": {"baseline": "west", "zone": 6, "units": []},
            "red": {"baseline": "east", "zone": 6, "units": []},
        },
    },
    lengths="metres",
    size=size_in("metres"),
    lines={"road": 8, "wall": 0.4, "glass": 0.2},
    boxes=("building", "car", "crate"),
    battle=(
        Setting("visibility", "Light and weather"),
        Setting("surprise", "Both sides test for surprise"),
        Setting("ambushers", "Lying in ambush", choices=sides, blank="Neither side"),
        Setting(
            "chase.quarry",
            "A chase, fled by",
            "A chase uses no table. Line everyone up along the south edge, mounted or driving, heading east.",
            sides,
            "No chase",
            clears="chase",
        ),
        *map(_leg, range(12)),
    ),
    force=(
        Setting("baseline", "Baseline"),
        Setting("zone", "Zone, metres deep", "With none, its characters start just where you put them."),
    ),
    things=(
        features(),
        Things(
            "forces.*.units",
            "Character",
            "unit",
            (Setting("name", "Name"), Setting("hidden", "Starts hidden"), Setting("physical", "Boxes of damage")),
            links=("mount",),
            carrier="mount",
        ),
    ),
    landscapes={"streets": scenery("City streets", streets), "barrens": scenery("The barrens", _BARRENS)},
    undrawn=("chase",),
)
