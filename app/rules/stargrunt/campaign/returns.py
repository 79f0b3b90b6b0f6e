"""What a battle cost. The side that lost it lost the ground too, and whatever it left lying there."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal

from app.engine.campaigning import Casualties, Fielded
from app.rules.stargrunt.campaign.establishment import GUN, VEHICLE, Establishment
from app.rules.stargrunt.campaign.fielding import on_the_table, tag
from app.rules.stargrunt.scenario import Data
from app.rules.stargrunt.state import Battle, Confidence, Figure, Unit
from app.rules.stargrunt.vehicles.guns import gun_of

Outcome = Literal["whole", "wounded", "lost"]
# A figure, in the unit with which he ended the battle.
Found = tuple[Unit, Figure]


def casualties(game: Battle, fielded: Fielded[Data]) -> dict[str, Casualties]:
    beaten = game.result is not None and game.result.winner not in (None, fielded.side)
    figures: dict[str | None, list[Found]] = defaultdict(list)
    for unit in game.units.values():
        for figure in unit.figures:
            figures[figure.tag].append((unit, figure))
    hulls = {unit.vehicle.tag: unit for unit in game.units.values() if unit.vehicle}
    costs = {}
    for unit_id, standing in on_the_table(fielded).items():
        found = {key: figures[tag(unit_id, key)] for key in standing.parts}
        hull = hulls.get(tag(unit_id, VEHICLE))
        counts = Counter(_outcomes(game, standing, found, hull, beaten))
        costs[standing.unit.name] = Casualties(
            lost={key: count for (key, outcome), count in counts.items() if outcome == "lost"},
            wounded={key: count for (key, outcome), count in counts.items() if outcome == "wounded"},
            fate=_fate([each for part in found.values() for each in part], hull, beaten),
        )
    return costs


def _outcomes(
    game: Battle, standing: Establishment, found: dict[str, list[Found]], hull: Unit | None, beaten: bool
) -> Iterator[tuple[str, Outcome]]:
    everyone = [(key, unit, figure) for key, part in found.items() for unit, figure in part]
    for key, unit, figure in everyone:
        yield key, _of_figure(unit, figure, beaten)
    if hull:
        yield VEHICLE, _of_vehicle(hull, beaten)
    if standing.left(GUN) and everyone:
        crews = [unit for _, unit, _ in everyone if gun_of(game.setup, unit)]
        kept = any(unit.fit or not (beaten or _surrendered(unit)) for unit in crews)
        yield GUN, "whole" if kept else "lost"


def _surrendered(unit: Unit) -> bool:
    return not unit.fit and any(figure.condition == "captured" for figure in unit.figures)


def _of_figure(unit: Unit, figure: Figure, beaten: bool) -> Outcome:
    if not figure.is_casualty:
        return "whole" if figure.condition == "fit" else "lost"
    return "lost" if beaten and (figure.left or not unit.fit) else "wounded"


def _of_vehicle(hull: Unit, beaten: bool) -> Outcome:
    assert hull.vehicle
    if hull.vehicle.destroyed or _surrendered(hull):
        return "lost"
    if hull.vehicle.wrecked or hull.vehicle.immobilised or not hull.fit:
        return "lost" if beaten else "wounded"
    return "whole"


def _fate(found: list[Found], hull: Unit | None, beaten: bool) -> str:
    if hull and hull.vehicle and (outcome := _of_vehicle(hull, beaten)) != "whole":
        return "destroyed" if hull.vehicle.destroyed else "captured" if outcome == "lost" else "disabled"
    standing = [unit for unit, figure in found if figure.condition == "fit"]
    if not standing:
        return "" if not found else "overrun" if any(_surrendered(unit) for unit, _ in found) else "wiped out"
    if all(unit.confidence == Confidence.ROUTED for unit in standing):
        return "routed"
    return "left the table" if all(unit.status == "gone" for unit in standing) else ""
