"""Deployment on the page."""

from app.engine.page.counters import Counter
from app.engine.page.deployment import Placing, into_zone, offer_places
from app.engine.page.offering import Offering
from app.engine.table.shapes import Point
from app.rules.shadowrun.deployment import Deployment, check_place, deployable
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.page.counters import Pose, party_counters, size_on


def offer_deployment(offering: Offering[Field]) -> None:
    scene, field, side = offering.scene, offering.field, offering.question.side
    units = [unit for unit in deployable(field, side) if offering.view.may_order(unit.id)]

    def settle(key: str, at: Point) -> Point:
        at = into_zone(field.setup.table, field.setup.baselines[side], field.setup.zones[side], at)
        check_place(field, field.units[key], at)
        return at

    def counter(key: str, at: Point) -> Counter:
        """Its mount and passengers are redrawn with it."""
        pose = Pose(at, field.units[key].heading, size_on(scene.layout))
        scene.counters.update({each.id: each for each in party_counters(field, scene.layout, field.units[key], pose)})
        return scene.counters[key]

    placing = Placing([unit.id for unit in units], settle, counter, Deployment)
    offer_places(offering, placing, offering.hinted and offering.hinted.places)
    for unit in units:
        if mount := scene.counters.get(unit.mount or ""):
            mount.pick = mount.drag = scene.counters[unit.id].pick
