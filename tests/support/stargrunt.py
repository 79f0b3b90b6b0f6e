"""Small Stargrunt battles: blue from the south and red from the north of a bare 72 by 48 table."""

from tests.support.table import Table, with_scenario


def squad(unit_id, x, y, size=4, **fields):
    """Regular, leadership 2, assault rifles and d6 armour unless `fields` (those of a scenario file) say otherwise."""
    return {"id": unit_id, "name": unit_id.title(), "at": [x, y], "figures": [{"count": size}]} | fields


def area(kind, west, south, east, north, **fields):
    return {"kind": kind, "points": [[west, south], [east, south], [east, north], [west, north]]} | fields


def line(kind, *points, width=0.4):
    return {"kind": kind, "points": [list(point) for point in points], "width": width}


def scenario(blue, red, features=(), blue_force=None, red_force=None, **fields):
    return {
        "id": "test",
        "name": "Test",
        "sides": [{"id": "blue", "name": "Blue"}, {"id": "red", "name": "Red"}],
        "table": {"width": 72, "depth": 48, "features": list(features)},
        "forces": {
            "blue": {"baseline": "south", "zone": 48, "units": blue} | (blue_force or {}),
            "red": {"baseline": "north", "zone": 48, "units": red} | (red_force or {}),
        },
    } | fields


def skirmish(database, library, blue, red, features=(), first="blue", modules=None, **fields):
    """Deployed as given, with a referee, and waiting for the first activation of `first`."""
    extended = with_scenario(library, "stargrunt", scenario(blue, red, features, **fields))
    table = Table(database, extended, "test", dice=(), modules=modules or {}, referee=True)
    counts = [sum(unit.get("role") != "dummy" for unit in units) for units in (blue, red)]
    table.act("blue", "deploy")
    table.act("red", "deploy", dice=(12, 1) if counts[0] == counts[1] else ())
    table.choose(table.waiting_for[0], first)
    return table
