"""Vehicles for small Stargrunt battles."""

import pytest

from app.engine.errors import Refusal


def vehicle(unit_id, x, y, design="apc", **fields):
    """Regular, with the default crew. Blue's face north and red's south."""
    return {"id": unit_id, "name": unit_id.title(), "at": [x, y], "design": design} | fields


def armed(*arms):
    """One figure for each weapon, as a squad's `figures`."""
    return [{"arms": [arm]} for arm in arms]


def sizes(entries):
    return [roll["sides"] for roll in entries.rolls]


def conditions(unit):
    return [figure.condition for figure in unit.figures]


def refused(table, side, kind, **fields):
    """The rule under which an order is refused."""
    with pytest.raises(Refusal) as refusal:
        table.act(side, kind, **fields)
    return refusal.value.rule
