"""What a game declares so that it can be played on a real table, with no map."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

from app.engine.asks import Ask
from app.engine.orders import Order
from app.engine.questions import Action, AnyQuestion
from app.engine.state import PUBLIC, AnyGame
from app.engine.umpire import AnyUmpire


@dataclass(frozen=True, kw_only=True)
class UnitCard:
    """The page adds the game's markers that are on this unit or on one of its `parts`."""

    id: str
    name: str
    side: str
    # What it is: "Regular squad, leadership 2".
    kind: str = ""
    # (what is left, out of, of what)
    strength: tuple[int, int, str] | None = None
    # The counters that would lie beside it: "Suppressed 2", "In position".
    tags: tuple[str, ...] = ()
    # (heading, text), shown when the card is opened.
    details: tuple[tuple[str, str], ...] = ()
    parts: tuple[str, ...] = ()
    out: bool = False


@dataclass(frozen=True)
class Slot:
    """A place in the activation order."""

    label: str
    state: Literal["done", "now", "waiting"]
    side: str | None = None


@dataclass(frozen=True)
class Running:
    """Where the turn stands."""

    phase: str
    order: tuple[Slot, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Offer:
    """A legal answer. A player picks its `title`, then any `target`. Of several alike, the first leads."""

    action: Action
    title: str
    target: str = ""
    # Tells it from the others with that title and target.
    way: str = ""
    note: str = ""
    # Fields of the action that the player can set before giving it.
    asks: tuple[Ask, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Declaration:
    """Something that a player may tell the umpire at any time: a loss, a marker, or what a map would have noticed."""

    id: str
    label: str
    # Completes "<side> declared that ...".
    text: str
    # It may change, log and queue steps. Any die or question goes in a step.
    change: Callable[[AnyUmpire], object]
    # The card that it is on. None puts it under the battle as a whole.
    unit: str | None = None
    group: str = "Record"
    rules: tuple[str, ...] = ()
    seen_by: str = PUBLIC


def order_offers(view: AnyGame, field: Any, orders: Iterable[Order]) -> Iterator[Offer]:
    """Each order under its own title and label. Its `target`, if it has one, is a unit's id."""
    for order in orders:
        target = view.units.get(str(getattr(order, "target", "")))
        yield Offer(action=order, title=order.title, target=target.name if target else "", way=order.label(field))


def any_answer(view: AnyGame, question: AnyQuestion, rng: Random) -> Action:
    action: Action = question.fallback(view) or question.random_answer(view, rng)
    return action


@dataclass(frozen=True, kw_only=True)
class RealTable:
    """Each function is given one seat's view."""

    cards: Callable[[Any], Sequence[UnitCard]]
    running: Callable[[Any], Running]
    # (view, question, a card's id) to the answers for that unit or, with None, those that are for no one unit.
    # It is never given a `Pick`, a measurement or dice.
    offers: Callable[[Any, Any, str | None], Iterable[Offer]]
    # (a side's view, that side)
    declarations: Callable[[Any, str], Iterable[Declaration]]
    # A hint. It cannot see the table, so it need only be legal and lead to an end.
    advise: Callable[[Any, AnyQuestion, Random], Action] = any_answer
