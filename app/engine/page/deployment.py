"""Deployment on a free-measure table: the zones, and dragging units about in them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from app.engine.errors import Refusal
from app.engine.page.counters import Counter
from app.engine.page.layout import write_named
from app.engine.page.moves import steps
from app.engine.page.offering import Offering
from app.engine.page.panel import Button
from app.engine.page.scene import Scene
from app.engine.questions import Action, as_json
from app.engine.table.baselines import BEARINGS, Edge, from_edge, strip
from app.engine.table.shapes import Point, moved
from app.engine.table.terrain import Tabletop


@dataclass(frozen=True)
class Placing:
    """What a game says of its deployment, by counter id."""

    units: list[str]
    # Where one that is dropped at a place would stand, or a Refusal.
    settle: Callable[[str, Point], Point]
    counter: Callable[[str, Point], Counter]
    # From the places of those that have been moved.
    answer: Callable[[dict[str, Point]], Action]


def draw_zone(scene: Scene, edge: Edge, deep: float, army: int) -> None:
    scene.area(f"zone army-{army}", strip(scene.layout.table, edge, deep))


def into_zone(table: Tabletop, edge: Edge, deep: float, at: Point) -> Point:
    x, y = moved(at, BEARINGS[edge], max(0, from_edge(table, edge, at) - deep))
    return round(x, 1), round(y, 1)


def offer_places(offering: Offering[Any], placing: Placing, hinted: Mapping[str, Point] | None) -> None:
    """The draft lives in the selection until it is confirmed."""
    scene, selection = offering.scene, offering.selection
    draft = scene.layout.read_named(selection.get("places", "")) if hinted is None else hinted
    draft = {key: at for key, at in draft.items() if key in placing.units}
    picked, at = selection.get("unit", ""), scene.layout.read(selection.get("at"))
    if picked in placing.units and at:
        try:
            draft[picked] = placing.settle(picked, at)
        except Refusal as refusal:
            scene.remark = refusal.detail
    kept = {"places": write_named(draft)} if draft else {}
    scene.counters |= {key: placing.counter(key, at) for key, at in draft.items()}
    for key, counter in scene.counters.items():
        counter.pick |= kept
        counter.ready = key in placing.units
        counter.drag = counter.pick if counter.ready else None
    scene.focus(picked)
    scene.selection |= kept
    scene.cleared |= kept

    try:
        scene.finish = Button("Deploy", as_json(offering.question.check(offering.view, placing.answer(draft))), on=True)
    except Refusal as refusal:
        scene.remark = refusal.detail
    if scene.selected and scene.selected.ready:
        scene.aim = dict(scene.selection)
        scene.prompt = f"Drag {scene.selected.name} or pick its place. Deploy when all is set."
        scene.group("Shift the place", steps(scene, scene.aim, scene.selected.at))
    buttons = [Button(scene.counters[key].name, pick=kept | {"unit": key}, on=key == picked) for key in placing.units]
    scene.group("Place", buttons + [Button("Start again", pick={"unit": ""})] * bool(draft))
    if hinted is not None:
        scene.remark = "The computer would deploy like this."
