"""Whether vehicles, their occupants and a chase fit together."""

from app.engine.errors import Refusal, listing
from app.engine.state import PUBLIC
from app.rules.shadowrun.chase.conveyances import occupants, ratings
from app.rules.shadowrun.state import CHASE, Fight, Unit


def validate_vehicles(game: Fight) -> None:
    if game.progress.arena == CHASE:
        _validate_chase(game)
    for unit in game.units.values():
        _validate_unit(game, unit)


def _validate_chase(game: Fight) -> None:
    setup, sides = game.setup, [side.id for side in game.setup.sides]
    if setup.chase is None or setup.chase.quarry not in sides:
        raise Refusal(f"A chase needs a side as its quarry. Use {listing(sides)}.", "SR-END-2")
    if setup.zones or any(unit.seen_by != PUBLIC for unit in game.units.values()):
        raise Refusal("A chase has no deployment zones, and nobody in it is hidden. Leave them out.", "SR-VEH-7")
    if {unit.side for unit in game.units.values() if unit.profile.vehicle or unit.profile.animal} != set(sides):
        raise Refusal("Each side in a chase needs a vehicle or a mount.", "SR-END-2")


def _validate_unit(game: Fight, unit: Unit) -> None:
    vehicle, aboard = unit.profile.vehicle, occupants(game, unit)
    if vehicle and (vehicle.skill not in game.setup.skills or vehicle.top < vehicle.cruising or unit.mount):
        advice = "a skill from skills.yaml, a top speed no lower than its cruising speed, and no mount"
        raise Refusal(f"{unit.name} needs {advice}.", "SR-VEH-1")
    if unit.course.target not in (None, *game.units):
        raise Refusal(f"{unit.name} is after {unit.course.target!r}, which does not exist.", "SR-VEH-7")
    if not aboard:
        return
    if sum(not each.passenger for each in aboard) > 1 or any(each.side != unit.side for each in aboard):
        raise Refusal(f"{unit.name} carries its own side, with one driver. Make the rest passengers.", "SR-VEH-21")
    if (own := ratings(game, unit)) and len(aboard) > own.seats:
        raise Refusal(f"{unit.name} has room for {own.seats}. Put fewer aboard.", "SR-VEH-21")
