"""Opportunity fire on the page: the enemy's paths, the point at which to interrupt them, and the unit that does."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from math import dist

from app.engine.errors import Refusal
from app.engine.page.panel import Button, Selection
from app.engine.questions import as_json
from app.engine.table.shapes import Point, closest, length
from app.rules.dirtside.opportunity import HoldFire, Opportunity, OpportunityFire
from app.rules.dirtside.page.offering import Desk
from app.rules.dirtside.page.volleys import offer_volley

# An element, and how far along its path it is.
Moment = tuple[str, float]


def offer_opportunity(desk: Desk, question: Opportunity) -> None:
    scene, field = desk.scene, desk.field
    doing = f"{field.units[question.moving].name} is {question.verb}"
    scene.finish = Button(HoldFire.title, as_json(HoldFire()))
    for leg in (each for each in question.legs if length(each.path)):
        scene.line("escape", leg.path)
    hinted, picked = desk.hinted, _moment(desk, question)
    if hinted is not None:
        scene.remark = f"The computer would {'fire like this' if isinstance(hinted, OpportunityFire) else 'hold fire'}."
    chances = {unit.id: chance for unit, chance in question.chances(field) if desk.view.may_order(unit.id)}
    if not chances:
        scene.focus(desk.selection.get("unit"))
        scene.prompt = f"{doing}, but none of your units has a shot."
        return

    odds = {key: _odds(desk, question, key, chance) for key, chance in chances.items()}
    key = asked if (asked := desk.selection.get("unit", "")) in chances else max(odds, key=odds.__getitem__)
    order = OpportunityFire(key, question.moving, mover=(moment := picked or chances[key])[0], inches=moment[1])
    order = hinted if isinstance(hinted, OpportunityFire) else order
    moment, key = (order.mover, order.inches or 0), order.unit
    scene.focus(key)
    scene.aim, scene.target = {"unit": key}, scene.counters.get(question.moving)
    scene.selection |= _selected(moment)
    for each in chances:
        scene.counters[each].ready = True
    now = question.moment(desk.view, order)
    placed = question.placed(field, *moment)
    moves = any(length(leg.path) for leg in question.legs)
    scene.ghost = scene.painter.counter(field.units[question.moving], placed) if moves else None
    try:
        offer_volley(desk, desk.question.check(desk.view, order), now, placed)
    except Refusal as refusal:
        scene.remark = f"No shot there. {refusal.detail}"
    buttons = [
        Button(f"{field.units[each].name} {odds[each]:.0%}", pick={"unit": each}, on=each == key) for each in odds
    ]
    scene.group("Who fires", buttons)
    scene.group("When", list(_moments(desk, question, key, moment)))
    scene.prompt = f"{doing}. Fire{', pick a point of its path,' * moves} or hold your fire."


def _odds(desk: Desk, question: Opportunity, unit: str, moment: Moment) -> float:
    """Of a casualty, from the volley that the unit is first offered."""
    order = OpportunityFire(unit, question.moving, mover=moment[0], inches=moment[1])
    try:
        checked: OpportunityFire = desk.question.check(desk.view, order)
    except Refusal:
        return 0
    return checked.odds(question.moment(desk.view, order)).casualty


def _selected(moment: Moment) -> Selection:
    return {"mover": moment[0], "inches": f"{moment[1]:.2f}"}


def _moment(desk: Desk, question: Opportunity) -> Moment | None:
    """The one that the selection names, or the nearest to a tap."""
    if at := desk.scene.layout.read(desk.selection.get("at")):
        return min(_nearest(question, at), default=(0, None))[1]
    for leg in (each for each in question.legs if each.element == desk.selection.get("mover")):
        with suppress(ValueError):
            return leg.element, min(round(length(leg.path), 2), max(0, float(desk.selection.get("inches", ""))))
    return None


def _nearest(question: Opportunity, at: Point) -> Iterator[tuple[float, Moment]]:
    for leg in question.legs:
        for number, (start, end) in enumerate(pairwise(leg.path)):
            near = closest(start, end, at)
            yield dist(near, at), (leg.element, round(length((*leg.path[: number + 1], near)), 2))


def _moments(desk: Desk, question: Opportunity, unit: str, now: Moment) -> Iterator[Button]:
    lengths = {leg.element: round(length(leg.path), 2) for leg in question.legs}
    for label, inches in (("An inch sooner", max(0, now[1] - 1)), ("An inch later", min(lengths[now[0]], now[1] + 1))):
        if inches != now[1]:
            yield Button(label, pick={"unit": unit} | _selected((now[0], inches)))
    for moment in (each for each in lengths.items() if each[1]):
        label = f"As {desk.field.elements[moment[0]].name} stops"
        yield Button(label, pick={"unit": unit} | _selected(moment), on=moment == now)
