"""Any order on the page, from its own label and preview, so that a new kind of order needs nothing here.

An order's `unit` and `target` fields, if it has them, are ids of counters.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import replace as altered
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import AnOrder, Order, Preview
from app.engine.page.counters import Counter
from app.engine.page.moves import Mover, steps
from app.engine.page.panel import Button, Card, Selection, hint_in, placed_choices, why_not
from app.engine.page.scene import Scene
from app.engine.questions import Action, AnyQuestion, Pick, as_json
from app.engine.state import AnyGame
from app.engine.table.shapes import Point, length, place, point_of

F = TypeVar("F")


def part(order: Order, name: str) -> str:
    """The id in an order's `unit` or `target`, if it has one."""
    value = getattr(order, name, "")
    return value if isinstance(value, str) else ""


def by_kind(orders: Sequence[AnOrder]) -> list[list[AnOrder]]:
    """Grouped by kind and unit, in the order offered."""
    groups: dict[tuple[str, str], list[AnOrder]] = {}
    for order in orders:
        groups.setdefault((order.kind(), part(order, "unit")), []).append(order)
    return list(groups.values())


def blank(kind: type[AnOrder], **fields: object) -> Iterator[AnOrder]:
    """An order of that kind, if those fields are enough to make one."""
    try:
        yield msgspec.convert({"type": kind.kind(), **fields}, kind)
    except msgspec.ValidationError:
        return


def _way(order: Order, number: int) -> str:
    return f"{order.kind()}.{part(order, 'unit')}.{number}"


@dataclass
class Offering(Generic[F]):
    """One question, being put on one scene. `field` is what the game's orders take."""

    scene: Scene
    view: AnyGame
    field: F
    question: AnyQuestion
    selection: Mapping[str, str]
    # By unit id. With it, a path that is refused is cut to what a move would pay for, if that helps.
    mover: Callable[[str], Mover] | None = None

    @cached_property
    def hinted(self) -> Any:
        return hint_in(self.selection, self.view, self.question)

    def why_not(self, action: Action) -> str:
        return why_not(self.view, self.question, action)

    def confirm(self, order: Order, ways: Sequence[Button] = ()) -> str:
        """A card for the order, and its preview on the map; or else why it is refused."""
        try:
            order = self.question.check(self.view, order)
        except Refusal as refusal:
            return refusal.detail
        self._show(order, "Fire" if order.is_fire else "Confirm", ways)
        return ""

    def _show(self, order: Order, verb: str, ways: Sequence[Button] = ()) -> None:
        scene, preview = self.scene, order.preview(self.field)
        scene.cards.append(Card(order.label(self.field), preview, Button(verb, as_json(order)), tuple(ways)))
        if len(preview.path) > 1 and length(preview.path):
            short_by = 30 / scene.layout.scale if part(order, "target") else 0
            scene.line("aim" if order.is_fire else "plan", preview.path, short_by)
            scene.caption(preview.path)
        for centre, radius in preview.circles:
            scene.circle("template", centre, radius)

    def hint(self) -> bool:
        """Show the computer's order, if one was asked for."""
        if not isinstance(order := self.hinted, Order):
            return False
        scene = self.scene
        scene.focus(part(order, "unit"))
        scene.target = scene.counters.get(part(order, "target"))
        scene.remark = f"The computer would give this order{f' to {scene.selected.name}' if scene.selected else ''}."
        self._show(order, "Do that")
        scene.back = Button("Other orders", pick=scene.selection or scene.cleared)
        return True

    def explain(self, purposes: Mapping[str, tuple[str, str]]) -> None:
        """Head each card's notes with what its kind of order is for."""
        for number, card in enumerate(self.scene.cards):
            if card.confirm and card.confirm.action and (purpose := purposes.get(card.confirm.action["type"])):
                preview = altered(card.preview, notes=(purpose, *card.preview.notes))
                self.scene.cards[number] = altered(card, preview=preview)

    def kind_buttons(self, orders: Sequence[Order], here: Selection) -> list[Button]:
        """One for each kind, which `picked` then opens."""
        return [
            Button(
                f"{first.title}…" if others or first.aimed_by else first.label(self.field),
                pick=here | {"order": first.kind()},
            )
            for first, *others in by_kind(orders)
        ]

    def picked(self, orders: Sequence[Order]) -> bool:
        """Open the kind of order that the selection names, if it is among these."""
        scene, picked = self.scene, [order for order in orders if order.kind() == self.selection.get("order")]
        if picked:
            scene.back = Button("Other orders", pick=dict(scene.selection) or scene.cleared)
            scene.selection["order"], scene.prompt = picked[0].kind(), "Check the order, then confirm."
            self.one_of(picked)
        return bool(picked)

    def against(self, enemy: Counter, orders: Sequence[Order]) -> None:
        """A card for each kind of order that the selected unit has for this target."""
        scene = self.scene
        whose = f" for {scene.selected.name}" if scene.selected else ""
        scene.back = Button(f"Other orders{whose}", pick=dict(scene.selection) or scene.cleared)
        scene.target, scene.selection["target"] = enemy, enemy.id
        scene.prompt = "Check the odds, then confirm." if orders else "Pick another enemy, or another order."
        for group in by_kind(orders):
            self.one_of(group)

    def one_of(self, orders: Sequence[Order]) -> None:
        """Orders of one kind: a card for the way that is picked, aimed at the place that is picked, and the rest."""
        scene, keys = self.scene, [_way(order, number) for number, order in enumerate(orders)]
        chosen = keys.index(self.selection["way"]) if self.selection.get("way") in keys else 0
        order, here = orders[chosen], dict(scene.selection)
        at = scene.layout.read(self.selection.get("at")) if order.aimed_by else None
        # A path belongs to its way, but a point of aim outlasts a change of weapon.
        kept = {"at": place(at)} if at and order.aimed_by != "path" else {}
        ways = [
            Button(label, pick=here | kept | {"way": key}, on=key == keys[chosen])
            for key, label in zip(keys, self._labels(orders), strict=True)
            if len(orders) > 1
        ]
        if self.selection.get("way") in keys:
            scene.selection["way"] = keys[chosen]
        if order.aimed_by:
            self._aim_at_will(order, here | {"way": keys[chosen]}, at)
        if refused := self.confirm(self._pointed(order, at) if at else order, ways):
            scene.remark = refused
            scene.group("Ways", ways)
            if at:
                scene.circle("barred", at, 14 / scene.layout.scale)

    def _labels(self, orders: Sequence[Order]) -> list[str]:
        """Without a beginning that they all share, and numbered where two are alike."""
        labels = [each.label(self.field) for each in orders]
        if len({label.partition(": ")[0] for label in labels}) == 1:
            labels = [label.partition(": ")[2] or label for label in labels]
        return [f"{label} ({n})" if labels.count(label) > 1 else label for n, label in enumerate(labels, 1)]

    def _aim_at_will(self, order: Order, aim: Selection, at: Point | None) -> None:
        scene = self.scene
        scene.aim, scene.prompt = aim, "Pick a place on the map, or confirm."
        scene.selection |= {"at": place(at)} if at else {}
        if order.aimed_by != "path":
            for counter in scene.counters.values():
                counter.pick = aim | {"at": counter.place}
        value, unit = getattr(order, str(order.aimed_by)), scene.counters.get(part(order, "unit"))
        suggested = value[-1] if value and order.aimed_by == "path" else value
        if start := at or suggested or (unit and unit.at):
            scene.group("Shift the place", steps(scene, aim, start))

    def _pointed(self, order: Order, at: Point) -> Order:
        if order.aimed_by != "path":
            return replace(order, **{str(order.aimed_by): at})
        mover = self.mover(unit) if self.mover and (unit := part(order, "unit")) else None
        cut = [mover.cut((at,), allowance) for allowance in reversed(mover.allowances)] if mover else []
        tries = [replace(order, path=path) for path in ((at,), *cut)]
        return next(self.question.legal(self.view, iter(tries)), tries[0])

    def draw_escapes(self, orders: Sequence[Order], here: Selection) -> None:
        """Moves whose path the rules choose, such as a withdrawal: each ends at a spot that picks it."""
        for group in by_kind(orders):
            for number, order in enumerate(group):
                if len(path := order.preview(self.field).path) > 1:
                    pick = here | {"order": order.kind(), "way": _way(order, number)}
                    self.scene.line("escape", path)
                    self.scene.spot(path[-1], Button(order.label(self.field), pick=pick))

    def answers(self) -> None:
        """Any question that needs no gestures of its own."""
        if isinstance(self.question, Pick):
            self._choices(self.question)
        elif not self.hint():
            self._orders()

    def _choices(self, question: Pick) -> None:
        """The page itself lists them. This puts those that have a place on the map."""
        self.scene.focus(self.selection.get("unit") or question.unit)
        for where, button in placed_choices(question):
            if at := point_of(where):
                self.scene.spot(at, button)

    def _orders(self) -> None:
        """A card for each unit and kind of order, and a plain button for an answer with nothing to weigh."""
        scene, offers = self.scene, list(self.question.offers(self.view))
        plain = [Button(str(as_json(each)["type"]), as_json(each)) for each in offers if not isinstance(each, Order)]
        for group in by_kind([each for each in offers if isinstance(each, Order)]):
            if not group[0].aimed_by and all(order.preview(self.field) == Preview() for order in group):
                plain += [Button(order.label(self.field), as_json(order)) for order in group]
                continue
            before = len(scene.cards)
            self.one_of(group)
            if counter := scene.counters.get(part(group[0], "unit")):
                counter.ready = True
                scene.cards[before:] = [
                    altered(card, title=f"{counter.name}: {card.title}") for card in scene.cards[before:]
                ]
        if len(plain) == 1:
            scene.finish = plain[0]
        else:
            scene.group("Answer", plain)
