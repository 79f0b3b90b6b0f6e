"""The sides of the table, from which armies deploy and towards which they fall back."""

from typing import Literal

from app.engine.table.shapes import Path, Point
from app.engine.table.terrain import Tabletop

Edge = Literal["north", "east", "south", "west"]
BEARINGS = {"north": 0.0, "east": 90.0, "south": 180.0, "west": 270.0}


def from_edge(table: Tabletop, edge: Edge, at: Point) -> float:
    return {"south": at[1], "north": table.depth - at[1], "west": at[0], "east": table.width - at[0]}[edge]


def across(table: Tabletop, edge: Edge) -> float:
    """From that side to the opposite one."""
    return table.depth if edge in ("north", "south") else table.width


def strip(table: Tabletop, edge: Edge, deep: float) -> Path:
    """The corners of the ground within that distance of a side."""
    deep = min(deep, across(table, edge))
    west, south, east, north = {
        "south": (0, 0, table.width, deep),
        "north": (0, table.depth - deep, table.width, table.depth),
        "west": (0, 0, deep, table.depth),
        "east": (table.width - deep, 0, table.width, table.depth),
    }[edge]
    return (west, south), (east, south), (east, north), (west, north)
