"""The wind, and clouds of smoke (DS-SMK-1, DS-SMK-3). `Field.clear_line` is what they block."""

from math import dist

from msgspec.structs import replace

from app.engine.orders import spot
from app.engine.table.shapes import Point, moved, rounded, towards
from app.rules.dirtside import hooks
from app.rules.dirtside.field import SLACK, field_for
from app.rules.dirtside.hooks import Smoke
from app.rules.dirtside.state import Battle, Cloud, Umpire

# What each gun adds to a cloud, and each turn takes from it.
LENGTH = 2.0


def smoke_in(game: Battle) -> Smoke:
    return hooks.SMOKE(Smoke("smoke"), game, None)


def downwind(hour: int) -> float:
    return 30 * hour % 360


def roll_wind(umpire: Umpire) -> int:
    """It is rolled once: after that, this only gives it."""
    if hour := umpire.game.progress.wind:
        return hour
    hour = umpire.roll(umpire.game.setup.sides[0].id, "The wind", 12)
    umpire.advance(wind=hour)
    umpire.log(f"The wind blew towards {hour} o'clock, with 12 to the north.", "DS-SMK-1")
    return hour


def lay_cloud(umpire: Umpire, start: Point, end: Point) -> None:
    """Without a word in the log. From the end of the next turn it thins from `start`."""
    progress = umpire.game.progress
    umpire.advance(clouds=(*progress.clouds, Cloud(start=rounded(start), end=rounded(end), turn=progress.turn)))


def lay_smoke(umpire: Umpire, side: str, at: Point, inches: float, what: str) -> None:
    """A cloud that runs downwind from a place. `what` opens the log's sentence."""
    lay_cloud(umpire, at, moved(at, downwind(roll_wind(umpire)), inches))
    smoke = smoke_in(umpire.game)
    text = f'{what} laid {inches:g}" of {smoke.name}.'
    umpire.log(text, "DS-SMK-1", "DS-SMK-3", *smoke.rules, side=side, marks=spot(at))


def thin_puffs(umpire: Umpire, unit_id: str) -> None:
    """DS-SMK-2: at the end of the unit's activation."""
    field = field_for(umpire)
    umpire.put(*(replace(each, puff=each.puff - 1) for each in field.roster(field.units[unit_id]) if each.puff))


def thin_clouds(umpire: Umpire) -> None:
    progress = umpire.game.progress
    fresh = [each for each in progress.clouds if each.turn >= progress.turn]
    if not (old := [each for each in progress.clouds if each.turn < progress.turn]):
        return
    lasting = (each for each in old if dist(each.start, each.end) > LENGTH + 2 * SLACK)
    left = [replace(each, start=rounded(towards(each.start, each.end, LENGTH))) for each in lasting]
    umpire.advance(clouds=(*left, *fresh))
    smoke = smoke_in(umpire.game)
    umpire.log(f"The {smoke.name} {'thinned' if left else 'cleared'}.", "DS-SMK-1", *smoke.rules)
