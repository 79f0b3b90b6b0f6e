"""Small battles under the sea: the Dirtside stage, flooded from edge to edge unless a test draws a shore."""

from tests.support.dirtside import FAR, Stage, tanks, unit
from tests.support.stargrunt import area

SEA = area("water", -1, -1, 73, 49)
# The land begins 30" from the south edge.
BAY = area("water", -1, -1, 73, 30)
SUB = {"mobility": "gunboat", "traits": ["submersible"]}
# It detects the whole of the south-west, and has no gun.
LISTENER = {"fire_control": "superior", "weapons": []}
DEAF = {"fire_control": None, "weapons": []}


def flooded(database, library, blue, red=(FAR,), features=(), sea=SEA, water="clear", settings=None, **fields):
    fields = {"modules": {"underwater": settings or {}}, "conditions": {"water": water}} | fields
    return Stage(database, library, blue, red, [sea, *features], **fields)


def everywhere(kind, **fields):
    return area(kind, 0, 0, 72, 48, **fields)


def at_depth(unit_id, x, y, depth, design=None, count=1, **fields):
    return unit(unit_id, x, y, {"count": count, "design": design or SUB, "traits": [depth]}, **fields)


def ears(unit_id, x, y):
    """It has already been activated, so it only listens."""
    return tanks(unit_id, x, y, design=LISTENER, state={"activated": True})


def marker(table, slot, element="alpha-1"):
    return table.game.markers.get(f"{slot}:{element}")


def is_seen(table, element):
    return table.unit(element).seen_by == "public"
