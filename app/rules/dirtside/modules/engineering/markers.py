"""What the module keeps on a bridge. A marker's label says in words the one number that it holds."""

import re

from app.engine.state import PUBLIC, Marker
from app.engine.table.shapes import place
from app.engine.table.terrain import Feature
from app.rules.dirtside.modules.engineering.obstacles import MODULE_ID
from app.rules.dirtside.state import Battle
from app.rules.dirtside.works import sites

# Everyone sees these.
SHELLED, UNDER_FIRE, WEAKENED = "bridge-shelled", "bridge-under-fire", "weakened"
# These are secret (EN-12): what it bears, how many vehicles it lasts, how many it has had, and the turn that it falls.
BEARS, LASTS, TRAFFIC, TIMER = "bridge-class", "bridge-life", "bridge-traffic", "bridge-timer"


def key_of(kind: str, bridge_key: str) -> str:
    return f"{kind}:{bridge_key}"


def on_bridge(kind: str, key: str, bridge: Feature, label: str, seen_by: str = PUBLIC, marker_id: str = "") -> Marker:
    at = place(sites.middle(bridge))
    return Marker(id=marker_id or key_of(kind, key), kind=kind, label=label, at=at, module=MODULE_ID, seen_by=seen_by)


def number_on(game: Battle, kind: str, bridge_key: str) -> int | None:
    marker = game.markers.get(key_of(kind, bridge_key))
    digits = marker and re.search(r"[0-9]+", marker.label)
    return int(digits[0]) if digits else None
