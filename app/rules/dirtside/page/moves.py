"""Planning a move: one gesture for the unit, then any single elements. A drag is snapped to a legal move."""

from collections.abc import Mapping
from math import inf
from typing import Any

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.page.layout import write_named
from app.engine.page.moves import MOST_WAYPOINTS, facing_in, facings, steps, waypoint_button
from app.engine.page.panel import Button, Selection
from app.engine.table.shapes import Path, Point, mean, place
from app.rules.dirtside import limits
from app.rules.dirtside.field import Field
from app.rules.dirtside.going import Mover
from app.rules.dirtside.movement import Move, movers_of
from app.rules.dirtside.page.counters import Platoon, short_name
from app.rules.dirtside.page.offering import Desk, read_pairs, write_pairs
from app.rules.dirtside.state import Element, Unit
from app.rules.dirtside.walking import stepped

_CHOICES = {
    "gait": {"normal": "Normal", "travel": "Travel mode", "run": "Run", "evade": "Evade"},
    "formation": {"keep": "As it is", "line": "Line", "column": "Column", "close": "Close up"},
    "group": {"all": "All", "vehicles": "Vehicles", "foot": "Troops on foot"},
}
_RAYS = 32


def why_no_move(field: Field, unit: Unit) -> str:
    try:
        limits.check_kind(field, unit, Move, limits.duty_of(field, unit))
    except Refusal as refusal:
        return refusal.detail
    return "" if movers_of(field, unit) else f"No element of {unit.name} has a move left."


def draw_reach(desk: Desk, movers: list[Mover], via: Path = ()) -> None:
    """Where the centre could go at the pace of the slowest, on from the waypoints."""
    if not movers:
        return
    slowest, centre = min(movers, key=lambda mover: mover.allowance), mean([mover.element.at for mover in movers])
    element = replace(slowest.element, at=centre) if slowest.can_stand(centre) else slowest.element
    if via:
        spent = Mover(desk.field, element, slowest.gait).cost((element.at, *via))
        element = replace(element, at=via[-1], spent=element.spent + (spent if spent < inf else 0))
    mover = Mover(desk.field, element, slowest.gait)
    if not mover.allowance:
        return
    outline, steady = mover.reach(_RAYS), Mover(desk.field, replace(element, held_to_half=True))
    design = desk.field.design(element)
    # DS-FIRE-3: within the solid outline, guns still fire with their usual die.
    if (
        design
        and design.weapons
        and not element.acted
        and mover.gait == "normal"
        and 0 < steady.allowance < mover.allowance
    ):
        desk.scene.area("reach far", outline)
        outline = tuple(steady.cut((element.at, end))[-1] if end != element.at else end for end in outline)
    desk.scene.area("reach", outline)


def plan_move(desk: Desk, unit: Unit) -> None:
    """The selection's `at` is where the unit goes, or with an `element` picked where that goes, and the unit `to`."""
    scene, field, selection, layout = desk.scene, desk.field, desk.selection, desk.scene.layout
    chosen: dict[str, Any] = {key: selection[key] for key in _CHOICES if selection.get(key) in _CHOICES[key]}
    blank = Move(unit.id, facing=facing_in(selection), **chosen)
    movers = {mover.element.id: mover for mover in movers_of(field, unit, blank.gait)}
    single, at = movers.get(selection.get("element", "")), layout.read(selection.get("at"))
    via = layout.read_path(selection.get("via", ""))[: MOST_WAYPOINTS - 1]
    apart = {key: end for key, end in layout.read_named(selection.get("apart", "")).items() if key in movers}
    turned = {
        key: angle
        for key, text in read_pairs(selection.get("turned", "")).items()
        if key in movers and (angle := facing_in({"facing": text})) is not None
    }
    to = layout.read(selection.get("to")) if single else at
    if single and at:
        apart[single.element.id] = at

    order = replace(blank, path=(*via, to) if to else via, facings=turned)
    order, refused = _checked(desk, order, movers, apart)
    settings = {"via": " ".join(map(place, via)), "facing": selection.get("facing", "") * (blank.facing is not None)}
    aim = {"unit": unit.id, "order": Move.kind()} | chosen | {key: value for key, value in settings.items() if value}
    adjusted = {"apart": write_named(apart)} if apart else {}
    adjusted |= {"turned": write_pairs({key: f"{angle:g}" for key, angle in turned.items()})} if turned else {}
    whole = aim | adjusted | ({"at": place(to)} if to else {})
    singly = aim | adjusted | ({"to": place(to)} if to else {})
    scene.selection = singly | {"element": single.element.id} if single else whole
    scene.aim = dict(scene.selection) if single else aim
    if counter := scene.counters.get(unit.id):
        counter.drag = aim

    ends = _arrivals(field, unit, order) if not refused else field.standing(unit)
    if refused:
        scene.remark = refused if to or apart or turned or "facing" in aim else ""
        scene.prompt = f"{single.element.name if single else unit.name}: pick a place on the map."
    else:
        desk.confirm(order)
        scene.prompt = "Confirm the move, or pick another place."
        ghost = draw_plan(desk, unit, order)
        for key in order.paths if len(ends) > 1 else ():
            ghost.handle(key, drag=singly | {"element": key}, chosen=key == selection.get("element"))
    for waypoint in via:
        scene.circle("waypoint", waypoint, 0.25)
    if single:
        _offer_single(desk, single, next(each.at for each in ends if each.id == single.element.id), turned)
    else:
        draw_reach(desk, movers_of(field, unit, blank.gait, blank.group), via)
        _offer_whole(desk, unit, blank, aim, (*via, to) if to else ())
    if len(movers) > 1:
        buttons = [
            Button(short_name(mover.element), pick=singly | {"element": key}, on=mover is single)
            for key, mover in movers.items()
        ]
        scene.group("Adjust", [Button("Whole unit", pick=whole, on=not single), *buttons])


def _checked(desk: Desk, order: Move, movers: Mapping[str, Mover], apart: Mapping[str, Point]) -> tuple[Move, str]:
    """An element that is set apart follows the unit's waypoints, and then makes for its own place."""
    try:
        planned = desk.question.check(desk.view, order).paths if order.path and apart else {}
        paths = {}
        for key, end in apart.items():
            start = movers[key].element.at
            paths[key] = movers[key].cut((start, *planned.get(key, ())[:-1], end))[1:] if end != start else ()
        return desk.question.check(desk.view, replace(order, paths=paths)), ""
    except Refusal as refusal:
        return order, refusal.detail


def _arrivals(field: Field, unit: Unit, order: Move) -> list[Element]:
    ends = (
        stepped(replace(each, travelled=0), (each.at, *order.paths[each.id]), inf) if each.id in order.paths else each
        for each in field.standing(unit)
    )
    return [replace(each, facing=order.facings.get(each.id, each.facing)) for each in ends]


def draw_plan(desk: Desk, unit: Unit, order: Move) -> Platoon:
    """Each element's path in place of the unit's, and the unit where it would end."""
    scene = desk.scene
    scene.captions, scene.lines = [], [line for line in scene.lines if line[0] != "plan"]
    for key, path in order.paths.items():
        scene.line("plan ds-thin", (desk.field.elements[key].at, *path), short_by=0.9)
    scene.ghost = ghost = scene.painter.counter(unit, _arrivals(desk.field, unit, order))
    return ghost


def _offer_whole(desk: Desk, unit: Unit, blank: Move, aim: Selection, path: Path) -> None:
    scene, standing = desk.scene, desk.field.standing(unit)
    mobilities = [desk.field.mobility(each) for each in standing]
    is_fresh = not any(each.acted for each in standing)
    open_to_it = {
        "travel": is_fresh and not unit.under_fire,
        "run": is_fresh and all(each and each.runs for each in mobilities),
        "evade": is_fresh and all(each and each.evades for each in mobilities),
    }
    open_to_it |= {gait: False for gait in open_to_it if limits.why_forbidden(desk.field, unit, gait)}
    open_to_it |= dict.fromkeys(("line", "column", "close"), len(standing) > 1)
    open_to_it |= dict.fromkeys(("vehicles", "foot"), any(mobilities) and not all(mobilities))
    for key, heading in (("gait", "Pace"), ("formation", "Formation"), ("group", "Who moves")):
        buttons = [
            Button(label, pick=scene.selection | {key: value}, on=getattr(blank, key) == value)
            for value, label in _CHOICES[key].items()
            if open_to_it.get(value, True)
        ]
        scene.group(heading, buttons if buttons[1:] else [])
    end = scene.ghost.at if scene.ghost else desk.field.centre(unit)
    reached = (*path[:-1], end) if path and scene.ghost else ()
    scene.group("Shift", steps(scene, aim, end) + waypoint_button(aim, reached))
    if any(mobilities):
        scene.group("Face", facings(scene.selection))


def _offer_single(desk: Desk, mover: Mover, end: Point, turned: Mapping[str, float]) -> None:
    scene, element = desk.scene, mover.element
    draw_reach(desk, [mover])
    stay = Button("Stay behind", pick=scene.selection | {"at": place(element.at)})
    scene.group(f"Shift {element.name}", [*steps(scene, scene.selection, end), stay])
    if element.design:
        others = {key: f"{angle:g}" for key, angle in turned.items()}
        turns = [
            Button(
                each.label,
                pick=scene.selection | {"turned": write_pairs(others | {element.id: each.angle})},
                on=turned.get(element.id) == each.angle,
                angle=each.angle,
            )
            for each in facings({})
        ]
        scene.group("Face", turns)
