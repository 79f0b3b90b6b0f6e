"""A volley on the page: a line for each element, with its odds or why it has no shot, and ways to change it."""

from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import replace as altered
from math import dist

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.page.panel import Button, Card, Selection, toggle
from app.engine.questions import as_json
from app.rules.dirtside import obeying
from app.rules.dirtside.aiming import BANDS, Aim, line_of_fire
from app.rules.dirtside.field import Field
from app.rules.dirtside.fire import Fire, described
from app.rules.dirtside.forecast import Odds, odds_of
from app.rules.dirtside.gunnery import Shot, aim_shot, aims_at, why_not_fire, worth
from app.rules.dirtside.page.offering import Desk, read_pairs, write_pairs
from app.rules.dirtside.state import Element

HOLD = "hold"


@dataclass(frozen=True)
class FireLine:
    firer: Element
    aim: Aim | None
    why_not: str = ""
    change: Button | None = None
    # While it is being changed: (heading, buttons).
    choices: tuple[tuple[str, list[Button]], ...] = ()

    @property
    def odds(self) -> Odds | None:
        return odds_of(self.aim) if self.aim else None

    @property
    def slowed(self) -> str:
        """Why its die is lower than that of a neighbour at the same range."""
        return "on the move" if self.aim and "DS-FIRE-8" in self.aim.rules else ""

    @property
    def band(self) -> str:
        return f"({BANDS[self.aim.band]} range)" if self.aim and self.aim.arm.weapon.kind == "gun" else ""


@dataclass(frozen=True)
class VolleyCard(Card):
    lines: tuple[FireLine, ...] = ()


def offer_volley(desk: Desk, usual: Fire, field: Field, targets: list[Element], risen: Field | None = None) -> None:
    """`usual` is a checked order, `field` the table as it will stand, and `targets` all that could be fired at.

    If the firers pop up, they look for other shots on the `risen` table.
    """
    scene, selection, looking = desk.scene, desk.selection, risen or field
    shots, opened = f"{usual.kind()}.shots", f"{usual.kind()}.firer"
    changes = {key: value for key, value in read_pairs(selection.get(shots, "")).items() if key in field.elements}
    order, fast = _changed(usual, changes), any(shot.fast for shot in usual.shots)
    if refused := desk.why_not(order) if order.shots else "":
        scene.remark, order, changes = refused, usual, {}
    scene.selection |= {shots: write_pairs(changes)} if changes else {}
    order = desk.question.check(desk.view, order) if order.shots else order
    aims, here = {aim.firer.id: aim for aim in order.aims(field)}, dict(scene.selection)
    named = [each for each in targets if each.unit == usual.target]
    unit = field.units[usual.unit]
    firing = [aim.firer for aim in aims.values()]
    lines = []
    for firer in (*firing, *(each for each in field.standing(unit) if each.id not in aims)):
        aim, is_open = aims.get(firer.id), selection.get(opened) == firer.id
        barred = why_not_fire(field, firer)
        why = "" if aim else barred.detail if barred else _why_not(looking, looking.elements[firer.id], named, fast)
        change = None if barred else Button("Change", pick=here | {opened: "" if is_open else firer.id}, on=is_open)
        lines.append(FireLine(firer, aim, why, change))
        if aim:
            scene.line("aim", (firer.at, aim.target.at), short_by=0.8)
        if is_open and not barred:
            scene.selection[opened] = firer.id
            options = list(aims_at(looking, looking.elements[firer.id], targets, fast))
            choices = tuple(_choices(desk, firer, aim, options, changes, usual))
            lines[-1] = altered(lines[-1], choices=choices)

    preview = order.preview(field)
    drawn = {described(aim) for aim in aims.values()}
    drawn |= {text for aim in aims.values() for text, _ in obeying.notes(aim.house)}
    preview = altered(preview, notes=tuple(note for note in preview.notes if note[0] not in drawn))
    confirm = Button("Fire", as_json(order)) if order.shots else None
    scene.cards.append(VolleyCard(usual.label(field), preview, confirm, lines=tuple(lines)))


def offer_speed(desk: Desk, usual: Fire, here: Selection) -> None:
    """DS-FIRE-8: guns that fire before they move must say how far they will go."""
    aims = usual.aims(desk.field)
    if any(aim.die and aim.arm.weapon.kind == "gun" and not aim.firer.moved for aim in aims):
        desk.scene.group("Afterwards", [toggle("Move more than half (fire one die lower)", here, "fast")])


def _changed(usual: Fire, changes: dict[str, str]) -> Fire:
    """Each change is `<target>/<weapon>`, or to hold."""
    fast = any(shot.fast for shot in usual.shots)
    named = (Shot(key, *value.partition("/")[::2], fast) for key, value in changes.items() if value != HOLD)
    shots = {shot.element: shot for shot in usual.shots if changes.get(shot.element) != HOLD}
    return replace(usual, shots=tuple((shots | {shot.element: shot for shot in named}).values()))


def _why_not(field: Field, firer: Element, targets: list[Element], fast: bool) -> str:
    if any(aims_at(field, firer, targets, fast)):
        return "Holds its fire."
    lines = [(each, line_of_fire(field, firer, each)) for each in targets]
    target, line = min(lines, key=lambda each: (not each[1].sight, dist(firer.at, each[0].at)))
    try:
        aim_shot(field, firer, target, Shot(firer.id, target.id, fast=fast), line)
    except Refusal as refusal:
        return refusal.detail
    return "Holds its fire."


def _choices(
    desk: Desk, firer: Element, now: Aim | None, options: list[Aim], changes: dict[str, str], usual: Fire
) -> Iterator[tuple[str, list[Button]]]:
    """Each element of the unit that is named, and the best of any other. On the map, any of them can be picked."""
    scene, named = desk.scene, usual.target

    def setting(value: str) -> Selection:
        return scene.selection | {f"{usual.kind()}.shots": write_pairs(changes | {firer.id: value})}

    def button(aim: Aim, label: str, on: bool) -> Button:
        return Button(f"{label} ({odds_of(aim).destroyed:.0%})", pick=setting(f"{aim.target.id}/{aim.arm.id}"), on=on)

    best = {aim.target.id: aim for aim in sorted(options, key=worth)}
    for key, aim in best.items():
        if platoon := scene.platoon(aim.target.unit):
            platoon.in_reach = True
            platoon.handle(key, setting(f"{key}/{aim.arm.id}"))
    aimed_at = now.target.id if now else None
    listed = {key if aim.target.unit == named or key == aimed_at else aim.target.unit: aim for key, aim in best.items()}
    ranked = sorted(listed.values(), key=lambda aim: (aim.target.unit != named, aim.target.id))
    hold = Button("Hold fire", pick=setting(HOLD), on=not now)
    yield "Target", [*(button(aim, aim.target.name, aim.target.id == aimed_at) for aim in ranked), hold]
    arms = [aim for aim in options if aim.target.id == aimed_at]
    if now and arms[1:]:
        yield "Weapon", [button(aim, aim.arm.name, aim.arm.id == now.arm.id) for aim in arms]
