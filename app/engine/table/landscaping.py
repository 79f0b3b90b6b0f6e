"""Terrain that a referee lays on a free-measure table, or clears from it, in mid-game."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from app.engine.console import Landmark, Landscaping, Plot, on_the_table
from app.engine.state import AnyGame
from app.engine.table.shapes import mean, moved, place, rounded
from app.engine.table.terrain import Feature
from app.engine.umpire import AnyUmpire

OPEN = "open"


def feature_of(game: AnyGame, plot: Plot, kind: Any) -> Feature:
    points = tuple(on_the_table(game, each) for each in plot.places)
    # A kind that has a height of its own needs none here.
    level = int(kind.looks == "hill" and not getattr(kind, "level", 0))
    if len(points) == 1:
        corners = range(45, 360, 90) if kind.looks == "building" else range(0, 360, 30)
        points = tuple(rounded(moved(points[0], angle, plot.size / 2)) for angle in corners)
    elif plot.is_line or len(points) == 2:
        return Feature(kind=plot.kind, points=points, width=plot.size, level=level)
    return Feature(kind=plot.kind, points=points, level=level)


def landmarks(game: AnyGame, features: Mapping[str, Feature]) -> dict[str, Landmark]:
    return {
        key: Landmark(each.name or game.setup.terrain[each.kind].name, place(rounded(mean(each.points))))
        for key, each in features.items()
    }


def _kinds(game: AnyGame, data: Any) -> dict[str, str]:
    return {key: kind.name for key, kind in (data.terrain | game.setup.terrain).items() if key != OPEN}


def _standing(game: AnyGame) -> dict[str, Landmark]:
    return landmarks(game, {str(number): each for number, each in enumerate(game.setup.table.features, 1)})


def _lay(umpire: AnyUmpire, data: Any, plot: Plot) -> None:
    setup = umpire.whole.setup
    kind = (data.terrain | setup.terrain)[plot.kind]
    features = (*setup.table.features, feature_of(umpire.whole, plot, kind))
    umpire.amend_setup(table=replace(setup.table, features=features), terrain=setup.terrain | {plot.kind: kind})


def _clear(umpire: AnyUmpire, key: str) -> None:
    table = umpire.whole.setup.table
    features = tuple(each for number, each in enumerate(table.features, 1) if str(number) != key)
    umpire.amend_setup(table=replace(table, features=features))


# For a game whose setup has a `table` and its kinds of `terrain`.
TABLETOP = Landscaping(kinds=_kinds, standing=_standing, lay=_lay, clear=_clear)
