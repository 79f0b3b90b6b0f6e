"""Stargrunt on the map and on a real table at once."""

import msgspec
from msgspec.structs import replace

from app.engine.questions import Pick, as_json
from app.rules.stargrunt import SYSTEM
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.orders import Orders
from app.rules.stargrunt.reaction import Reaction
from tests.support.stargrunt import scenario
from tests.support.table import with_scenario
from tests.support.twins import Played, Twins

CORNER = (1.0, 1.0)


def _in_the_corner(unit, **fields):
    return replace(unit, figures=tuple(replace(each, at=CORNER) for each in unit.figures), facing=0, **fields)


def all_in_one_corner(game):
    """With what the players would have declared by now."""
    field = field_of(game)
    hosts = {each.id: squad.id for squad in game.units.values() for each in field.attached(squad)}
    units = {
        key: _in_the_corner(unit, attached_to=hosts.get(key), scattered=field.is_scattered(unit))
        for key, unit in game.units.items()
    }
    return replace(game, units=units)


def without_places(game):
    units = {key: _in_the_corner(unit, attached_to=None, scattered=False) for key, unit in game.units.items()}
    active = tuple(
        replace(each, used=tuple(key for key in each.used if not key.startswith("bound-for")))
        for each in game.progress.active
    )
    progress = replace(game.progress, smoke=game.progress.smoke and (CORNER,), active=active)
    markers = {key: marker.kind for key, marker in game.markers.items()}
    return msgspec.to_builtins({"units": units, "progress": progress, "markers": markers, "result": game.result})


def under_way(library, blue, red, features=(), **fields):
    """On the map, with blue to activate. A unit's `state` is fields of its record, and `hurt` conditions by figure."""
    plain = [[{key: each[key] for key in each.keys() - {"state", "hurt"}} for each in units] for units in (blue, red)]
    played = Played(
        SYSTEM, with_scenario(library, "stargrunt", scenario(*plain, features, **fields)).lay_out("test"), 0
    )
    played.start()
    for side in ("blue", "red"):
        played.answer(side, {"type": "deploy"})
    played.answer(played.question.side, {"type": "choose", "choice": "blue"})
    units = dict(played.game.units)
    for each in (*blue, *red):
        unit, hurt = units[each["id"]], each.get("hurt", {})
        figures = tuple(replace(one, condition=hurt.get(one.id, "fit")) for one in unit.figures)
        units[unit.id] = replace(unit, figures=figures, **each.get("state", {}))
    return replace(played.game, units=units)


def twins_of(game, seed):
    return Twins(SYSTEM, game, without_places, all_in_one_corner, seed)


def play(twins, side, kind, **fields):
    """One order, with the usual answer to every choice that follows. Nobody takes reaction fire."""
    twins.act(side, kind, check=False, **fields)
    while True:
        asked, on_table = twins.map.question, twins.table.question
        if isinstance(on_table, Reaction) and not isinstance(asked, Reaction):
            twins.on_table(on_table.side, "hold_fire")
        elif isinstance(asked, Pick | Reaction) and not isinstance(on_table, Orders) and asked.fallback(twins.map.game):
            answer = as_json(asked.fallback(twins.map.game))
            twins.act(asked.side, answer.pop("type"), check=False, **answer)
        else:
            return
