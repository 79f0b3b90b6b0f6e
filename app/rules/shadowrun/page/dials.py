"""Rows of buttons that adjust one field of the order on the card, such as its pool dice."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from app.engine.orders import AnOrder
from app.engine.page.offering import Offering
from app.engine.page.panel import Button
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.page.board import Board


@dataclass(frozen=True)
class Dial:
    """`name` is the order's field, and its key in the selection. `labels` are by value."""

    name: str
    heading: str
    labels: Mapping[object, str]


def numbers(name: str, heading: str, values: Iterable[int]) -> Dial:
    return Dial(name, heading, {value: str(value) for value in values})


def tuned(offering: Offering[Field], board: Board, order: AnOrder, dials: Sequence[Dial]) -> AnOrder:
    """The order as the selection sets it. Only settings that the rules accept are taken, or offered."""

    def allowed(dial: Dial, value: object) -> bool:
        return not offering.why_not(replace(order, **{dial.name: value}))

    for dial in dials:
        for value in dial.labels:
            if str(value) == offering.selection.get(dial.name) and allowed(dial, value):
                order, board.selection[dial.name] = replace(order, **{dial.name: value}), str(value)
    for dial in dials:
        buttons = [
            Button(label, pick=board.selection | {dial.name: str(value)}, on=value == getattr(order, dial.name))
            for value, label in dial.labels.items()
            if allowed(dial, value)
        ]
        if len(buttons) > 1:
            board.settings.append((dial.heading, buttons))
    return order
