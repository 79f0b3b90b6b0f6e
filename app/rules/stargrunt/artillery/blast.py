"""Who is under a salvo, and in what cover (SG-ART-5, SG-ART-6)."""

from typing import Annotated

from msgspec import Meta

from app.engine.measures import Measure, asked
from app.engine.stored import stored
from app.engine.table.shapes import Point, in_blast
from app.rules.stargrunt.artillery.state import Battery
from app.rules.stargrunt.cover import cover_at
from app.rules.stargrunt.field import SLACK, Field, field_of
from app.rules.stargrunt.state import Figure, Umpire, Unit
from app.rules.stargrunt.tape import known_as, which
from app.rules.stargrunt.vehicles import guns
from app.rules.stargrunt.vehicles.hull import from_hull

BASE_RADIUS = 0.5
# Figures, each with its cover against the burst.
Reached = list[tuple[Figure, int]]


@stored("stargrunt.rounds")
class Rounds(Measure, frozen=True):
    count: Annotated[int, Meta(ge=1, le=12), asked("Rounds", remember="never")] = 1


@stored("stargrunt.under_a_burst")
class UnderABurst(Measure, frozen=True):
    """Figures by id. One that is ticked twice has the better cover."""

    open: Annotated[tuple[int, ...], asked("In the open", remember="never")] = ()
    soft: Annotated[tuple[int, ...], asked("In soft cover", remember="never")] = ()
    hard: Annotated[tuple[int, ...], asked("In hard cover", remember="never")] = ()


def _living(field: Field, unit: Unit) -> list[Figure]:
    living = [each for each in unit.figures if each.condition == "fit" or each.is_casualty]
    return living + guns.as_figure(field.setup, unit)


def is_shielded(field: Field, impact: Point, at: Point) -> bool:
    """By a building that is between the two, and holds neither."""
    ends = {*field.ground.at(impact), *field.ground.at(at)}
    buildings = (each for each in field.setup.table.features if field.terrain(each).building and each not in ends)
    return any(field.ground.crosses(impact, at, building) for building in buildings)


def caught(field: Field, unit: Unit, impact: Point, radius: float) -> list[Figure]:
    """The living figures that a burst reaches. For a vehicle, all or none of its crew."""
    if unit.vehicle:
        reached = from_hull(field.setup, unit, impact) <= radius + SLACK
        return unit.fit if reached and not is_shielded(field, impact, unit.centre) else []
    near = (each for each in _living(field, unit) if in_blast(impact, radius, each.at, BASE_RADIUS))
    return [each for each in near if not is_shielded(field, impact, each.at)]


def victims(umpire: Umpire, battery: Battery, rounds: tuple[Point, ...]) -> list[tuple[Unit, list[Reached]]]:
    """Each unit that is caught, with what each round that catches it reaches."""
    field = field_of(umpire.game)
    names = {key: unit.name for key, unit in field.units.items() if unit.is_real and unit.status == "on_table"}
    impacts = {
        key: [at for at in rounds if not field.mapless and caught(field, field.units[key], at, battery.radius)]
        for key in names
    }
    about = f'units are within {battery.radius}" of a round, with no building between'
    units = [field.units[key] for key in which(umpire, battery.side, about, names, impacts.get)]
    found = [(unit, _bursts_on(umpire, battery, unit, impacts[unit.id])) for unit in units]
    return [(unit, bursts) for unit, bursts in found if bursts]


def _bursts_on(umpire: Umpire, battery: Battery, unit: Unit, impacts: list[Point]) -> list[Reached]:
    count = umpire.measure(
        battery.side,
        f"how many rounds reach {unit.name}",
        Rounds,
        lambda: Rounds(len(impacts)),
        offered={"count": {number: str(number) for number in range(1, battery.tubes + 1)}},
        skip=["count"] * (battery.tubes == 1),
    ).count
    numbers = range(min(count, battery.tubes))
    if unit.vehicle:
        return [[] for _ in numbers]
    return list(filter(None, (_reached(umpire, battery, unit, impacts, number) for number in numbers)))


def _reached(umpire: Umpire, battery: Battery, unit: Unit, impacts: list[Point], number: int) -> Reached:
    field = field_of(umpire.game)

    def on_the_map() -> UnderABurst:
        at = impacts[number]
        covers = {each.id: cover_at(field, each.at, at) for each in caught(field, unit, at, battery.radius)}
        return UnderABurst(*(tuple(key for key in covers if covers[key] == grade) for grade in range(3)))

    def name(figure: Figure) -> str:
        hurt = ", a casualty" * figure.is_casualty
        return "the gun" if figure.id == guns.GUN else f"{known_as(field.setup, figure)} {figure.id}{hurt}"

    living = _living(field, unit)
    names, about = {each.id: name(each) for each in living}, f"who in {unit.name} is under burst {number + 1}"
    told = umpire.measure(
        battery.side, about, UnderABurst, on_the_map, offered=dict.fromkeys(("open", "soft", "hard"), names)
    )
    covers = {key: grade for grade, keys in enumerate((told.open, told.soft, told.hard)) for key in keys}
    return [(each, covers[each.id]) for each in living if each.id in covers]
