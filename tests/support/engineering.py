"""A stream from west to east at y = 15, a road north over it at x = 10, and those who work on them."""

import pytest

from app.engine.errors import Refusal
from app.rules.dirtside.works.sites import sites
from tests.support.dirtside import FAR, tanks, teams

STREAM = {"kind": "stream", "id": "stream", "points": [[-5, 15], [80, 15]], "width": 1}
RIVER = STREAM | {"kind": "water"}
ROAD = {"kind": "road", "points": [[10, -5], [10, 55]], "width": 1}
BRIDGE = {"kind": "bridge", "id": "bridge", "name": "Mill Bridge", "points": [[10, 14.5], [10, 15.5]], "width": 1}
SAPPER = {"engineering_package": True}
AVLB = {"bridge": 3}


def crossing(grade=0):
    """Water that only the bridge crosses. The bridge covers y = 14 to 16."""
    return [RIVER, ROAD, BRIDGE | {"grade": grade}]


def line(kind, y=12):
    return {"kind": kind, "points": [[0, y], [72, y]]}


def crater(x, y):
    return {"kind": "crater", "points": [[x, y]]}


CHARGES = {"kind": "charges", "points": [[10, 15]]}


def engineered(stage, blue, *obstacles, red=(FAR,), options=None, **fields):
    """The module is on, and the scenario gives blue those obstacles."""
    modules = {"engineering": options or {}}
    return stage(blue, red, modules=modules, **{"blue_force": {"preparations": list(obstacles)}} | fields)


def drive(game, y, *dice, unit="alpha", x=10):
    """Its first element goes exactly there."""
    return game.order("move", *dice, unit=unit, paths={f"{unit}-1": [[x, y]]})


def kinds_on(game):
    return [feature.kind for feature in sites(game.field).values()]


def refusal(attempt, *args, **fields):
    with pytest.raises(Refusal) as caught:
        attempt(*args, **fields)
    return caught.value


def blown(stage, *secret_dice, blue=(), grade=0, options=None, **fields):
    """Engineers under fire have failed to drop the bridge with a 3, and blue is to move again."""
    sappers = teams("sappers", 30, 5, role="engineer", state={"under_fire": True})
    army = [sappers, *(blue or [tanks("alpha", 10, 10)]), teams("reserve", 40, 2)]
    game = engineered(stage, army, CHARGES, features=crossing(grade), options=options, **fields)
    game.failure = game.order("fire_charges", 3, *secret_dice, unit="sappers", site="bridge")
    game.act("red", "finish_turn")
    return game
