"""The features that engineers work on: naming one, reaching it, building it and taking it away."""

from collections.abc import Callable, Iterator
from math import dist

from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.table.footprint import footprint
from app.engine.table.shapes import Point, length, mean, point_along, rounded
from app.engine.table.terrain import Feature
from app.rules.dirtside.equipment import Terrain
from app.rules.dirtside.field import SLACK, Field
from app.rules.dirtside.state import Battle, Element, Umpire


def _key(feature: Feature, where: str, number: int) -> str:
    return feature.id or f"{where}-{number + 1}"


def key_on_the_table(feature: Feature, number: int) -> str:
    return _key(feature, "feature", number)


def of_the_table(game: Battle) -> dict[str, Feature]:
    """Those that the battle began with."""
    return {key_on_the_table(each, number): each for number, each in enumerate(game.setup.table.features)}


def _standing(game: Battle) -> dict[str, Feature]:
    table, progress = enumerate(game.setup.table.features), game.progress
    found = {key_on_the_table(each, number): each for number, each in table if number not in progress.razed}
    found |= {_key(each, "work", number): each for number, each in enumerate(progress.works)}
    return {key: each for key, each in found.items() if game.setup.terrain[each.kind].module in (None, *game.modules)}


def sites(field: Field) -> dict[str, Feature]:
    """Each feature now on the table, by the key that names it in an order: its id, or else its number."""
    return field.game.derived(_standing)


def sites_of(field: Field, wanted: Callable[[Terrain], bool]) -> dict[str, Feature]:
    return {key: each for key, each in sites(field).items() if wanted(field.terrain(each))}


def site_named(field: Field, key: str, wanted: Callable[[Terrain], bool], what: str, rule: str) -> Feature:
    if key not in (found := sites_of(field, wanted)):
        raise Refusal(f"There is no {what} {key!r}. Pick {listing(found) or 'another order'}.", rule)
    return found[key]


def sites_near(field: Field, at: Point, inches: float, wanted: Callable[[Terrain], bool]) -> Iterator[str]:
    return (key for key, each in sites_of(field, wanted).items() if reaches(field, each, at, inches))


def name_of(field: Field, feature: Feature) -> str:
    """For the middle of a sentence."""
    return feature.name or f"the {field.terrain(feature).name.lower()}"


def middle(feature: Feature) -> Point:
    return rounded(point_along(feature.points, length(feature.points) / 2) if feature.width else mean(feature.points))


def nearest(feature: Feature, at: Point) -> Point:
    ground = footprint(feature)
    return at if ground.holds(at) else ground.border(at)


def is_within(feature: Feature, at: Point, inches: float) -> bool:
    west, south, east, north = footprint(feature).box
    reach = inches + SLACK
    is_close = west - reach <= at[0] <= east + reach and south - reach <= at[1] <= north + reach
    return is_close and dist(at, nearest(feature, at)) <= reach


def reaches(field: Field, feature: Feature, at: Point, inches: float) -> bool:
    """On a real table the players see to it."""
    return field.mapless or is_within(feature, at, inches)


def check_within(field: Field, element: Element, feature: Feature, inches: float, rule: str) -> None:
    if not reaches(field, feature, element.at, inches):
        raise Refusal(f'{element.name} is not within {inches:g}" of {name_of(field, feature)}. Move up to it.', rule)


def build(umpire: Umpire, *features: Feature) -> None:
    """Each takes the first free id of its kind."""
    game = umpire.whole
    works = list(game.progress.works)
    for feature in features:
        taken = {each.id for each in (*game.setup.table.features, *works)}
        keys = (f"{feature.kind[:40]}-{number}" for number in range(1, len(taken) + 2))
        works.append(replace(feature, id=next(key for key in keys if key not in taken)))
    umpire.advance(works=tuple(works))


def raze(umpire: Umpire, key: str, *remains: Feature) -> None:
    """The remains are built first, so that none of them takes its key."""
    build(umpire, *remains)
    game = umpire.whole
    listed = [number for number, each in enumerate(game.setup.table.features) if key_on_the_table(each, number) == key]
    works = (each for number, each in enumerate(game.progress.works) if _key(each, "work", number) != key)
    umpire.advance(works=tuple(works), razed=tuple(sorted({*game.progress.razed, *listed})))
