"""Vehicles for a `Stage`, and chases in which blue is the quarry."""

from tests.support.shadowrun import hits, person

DRIVER = {"bike": 4, "car": 4, "firearms": 4, "armed-combat": 4, "unarmed-combat": 4}
RIG = {"gear": {"control-rig": 1}}
# Handling 4, speeds 30 and 90, Body 4, Armour 6, armoured glass.
VAN = {"name": "Van", "skill": "car", "handling": 4, "cruising": 30, "top": 90, "body": 4, "armour": 6, "glass": 8}


def vehicle(unit_id, kind, x, y=0, state=None):
    placed = {"id": unit_id, "name": unit_id.title(), "vehicle": kind, "at": [x, y]}
    return {"placed": placed, "profile": None, "state": state or {}}


def aboard(unit_id, mount, passenger=False, **fields):
    """A `person` with Bike 4 and Car 4, and no Combat Pool unless it has a rig."""
    own = {"skills": DRIVER} | ({} if "gear" in fields else {"threat": 0})
    rider = person(unit_id, *mount["placed"]["at"], mount=mount["placed"]["id"], **own | fields)
    rider["placed"]["passenger"] = passenger
    return rider


def driven(driver_id, unit_id, kind, x, y=0, state=None, **fields):
    mount = vehicle(unit_id, kind, x, y, state)
    return [aboard(driver_id, mount, **fields), mount]


def car(x=0, kind="americar", **fields):
    """Ace in Car."""
    return driven("ace", "car", kind, x, **fields)


def bike(x=0, kind="rapier", **fields):
    """Foe on Bike."""
    return driven("foe", "bike", kind, x, **fields)


def chase(stage, blue, red, route=("open",), **fields):
    """Waiting for the first manoeuvres."""
    fields = {"dice": (), "vehicles": {"van": VAN}} | fields
    return stage(blue, red, chase={"quarry": "blue", "route": route}, **fields)


def steer(table, unit, choice, *dice, **fields):
    return table.act(table.unit(unit).side, "manoeuvre", dice, unit=unit, choice=choice, **fields)


def opened(stage, blue, red, ace=("fight", 1), foe=("fight", 0), initiative=(6, 1), **fields):
    """A chase at its first action. Each driver has that manoeuvre and those successes, and takes the nearest gap."""
    table = chase(stage, blue, red, **fields)
    for side in ("blue", "red"):
        table.stand(side, side={"control_pool": {"answer": "ask"}, "defence_pool": {"answer": "ask"}})
    steer(table, "ace", ace[0])
    steer(table, "foe", foe[0], *hits(ace[1], 4), *hits(foe[1], 4), *initiative)
    return table


def places(table, *unit_ids):
    return tuple(table.unit(key).at[0] for key in unit_ids)
