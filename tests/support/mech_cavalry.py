"""Riders for small Stargrunt battles, and ways to look at them."""

from app.engine.views import view
from app.rules.stargrunt.field import field_of
from tests.support.stargrunt import squad

ON = {"mech-cavalry": {}}


def riders(unit_id, x, y, size=3, going="grav", mounted=True, traits=(), **fields):
    """Regular unless `fields` say otherwise. Those who are not mounted lead their machines."""
    return squad(unit_id, x, y, size, traits=[f"mcv-{going}", *["mcv-mounted"] * mounted, *traits], **fields)


def kinds(table, unit_id=None):
    """The markers on a unit or, with none given, on the ground."""
    return sorted(marker.kind for marker in table.game.markers.values() if marker.unit == unit_id)


def offered(table, unit_id):
    side = table.unit(unit_id).side
    return list(table.question(side).offers_for(view(table.game, side), table.unit(unit_id)))


def offered_kinds(table, unit_id):
    return {order.kind() for order in offered(table, unit_id)}


def preview(table, order):
    return order.preview(field_of(view(table.game, table.unit(order.unit).side)))


def sides(entries):
    return [roll["sides"] for roll in entries.rolls]
