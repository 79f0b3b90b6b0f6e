"""Planning a move. Whatever is dragged is snapped to one that the rules accept."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.engine.page.moves import Mover, draw_waypoints, steps, waypoint_button
from app.engine.page.offering import Offering
from app.engine.page.panel import Button
from app.engine.table.shapes import Path, bearing
from app.rules.shadowrun.chase.conveyances import rated
from app.rules.shadowrun.chase.motoring import Drive, vehicle_to_move
from app.rules.shadowrun.field import SLACK, Field
from app.rules.shadowrun.movement import Move, allowance
from app.rules.shadowrun.order import CharacterOrder
from app.rules.shadowrun.page.counters import Pose, party_counters, size_on
from app.rules.shadowrun.state import Unit

# A move that would end on somebody stops this much short.
_SHORT_BY = (0, 0.3, 0.6, 1.1)


@dataclass(frozen=True)
class Gaits:
    """The kind of order that moves a character, and the metres left to it at each pace, the slowest first."""

    kind: str
    metres: dict[str, float]

    def __bool__(self) -> bool:
        return bool(self.metres)

    def mover(self, field: Field, unit: Unit) -> Mover:
        return Mover(field.ground, unit.at, field.going, tuple(self.metres.values()), field.keep_out(unit))

    def order(self, unit: Unit, path: Path, pace: str) -> CharacterOrder:
        return Drive(unit.id, path) if self.kind == Drive.kind() else Move(unit.id, path, pace == "run")


def gaits_of(field: Field, unit: Unit, offers: Sequence[CharacterOrder]) -> Gaits:
    if any(type(order) is Drive for order in offers):
        return Gaits(Drive.kind(), {"drive": rated(field.game, vehicle_to_move(field, unit)).top})
    runs = sorted({order.run for order in offers if type(order) is Move})
    return Gaits(Move.kind(), {"run" if run else "walk": allowance(field, unit, run) for run in runs})


def plan_move(offering: Offering[Field], unit: Unit, gaits: Gaits) -> None:
    scene, field, selection = offering.scene, offering.field, offering.selection
    aim = {"unit": unit.id, "order": gaits.kind} | {key: selection[key] for key in ("via", "pace") if key in selection}
    mover, at = gaits.mover(field, unit), scene.layout.read(selection.get("at"))
    wanted = mover.cut(mover.towards(draw_waypoints(scene, mover, aim, at), at))
    enough = (pace for pace, metres in gaits.metres.items() if mover.cost(wanted) <= metres + SLACK)
    pace = aim["pace"] if aim.get("pace") in gaits.metres else next(enough, list(gaits.metres)[-1])
    most = min(gaits.metres[pace], mover.cost(wanted) + SLACK)
    paths = (mover.cut(wanted, max(0, most - short)) for short in _SHORT_BY)
    path = next((each for each in paths if each and not offering.why_not(gaits.order(unit, each, pace))), ())

    if path:
        offering.confirm(gaits.order(unit, path, pace))
        pose = Pose(path[-1], round(bearing(*(unit.at, *path)[-2:])), size_on(scene.layout))
        scene.ghost, *riders = party_counters(field, scene.layout, unit, pose)
        scene.ghost.models += [model for rider in riders for model in rider.models]
    else:
        scene.prompt = f"{unit.name}: pick a place on the map."
        scene.remark = "The way there is blocked. Pick another place." if at else ""
    paces = [
        Button(f"{each.title()}, {metres:.3g} m", pick=scene.selection | {"pace": each}, on=each == pace)
        for each, metres in gaits.metres.items()
    ]
    scene.group("Move", paces * (len(paces) > 1) + (waypoint_button(aim, path) if at else []))
    scene.group("Shift the place", steps(scene, aim, path[-1] if path else unit.at))
    scene.back = Button(f"Other orders for {unit.name}", pick={"unit": unit.id})
