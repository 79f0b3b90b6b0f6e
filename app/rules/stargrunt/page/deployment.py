"""Deployment on the page."""

from app.engine.page.deployment import Placing, into_zone, offer_places
from app.engine.page.offering import Offering
from app.engine.table.shapes import Point
from app.rules.stargrunt.deployment import Deployment, check_place, deployable, deployed, zone_depth
from app.rules.stargrunt.field import Field
from app.rules.stargrunt.page.counters import counter_of


def offer_deployment(offering: Offering[Field]) -> None:
    field, side, layout = offering.field, offering.question.side, offering.scene.layout

    def settle(key: str, at: Point) -> Point:
        at = into_zone(layout.table, field.setup.baselines[side], zone_depth(field, field.units[key]), at)
        check_place(field, field.units[key], at)
        return at

    placing = Placing(
        units=[unit.id for unit in deployable(field, side)],
        settle=settle,
        counter=lambda key, at: counter_of(field, layout, deployed(field, field.units[key], at)),
        answer=Deployment,
    )
    offer_places(offering, placing, offering.hinted and offering.hinted.places)
