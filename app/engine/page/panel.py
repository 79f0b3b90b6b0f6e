"""What stands beside any map. A `pick` is a selection to ask the server for; an `action` is ready to post."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import msgspec

from app.engine.errors import Refusal
from app.engine.orders import Preview
from app.engine.questions import Action, AnyQuestion, Choose, Pick, as_json
from app.engine.state import AnyGame

Selection = dict[str, str]
C = TypeVar("C")


@dataclass(frozen=True)
class Button:
    label: str
    action: dict[str, Any] | None = None
    pick: Selection | None = None
    on: bool = False
    # Drawn as an arrow on this bearing.
    angle: int | None = None


@dataclass(frozen=True)
class Card:
    """An order with its odds, to be confirmed."""

    title: str
    preview: Preview
    confirm: Button | None
    # Other ways to give it.
    ways: tuple[Button, ...] = ()


@dataclass(kw_only=True)
class Panel(Generic[C]):
    """The base of every game's scene. `C` is what it draws a unit as."""

    phase: str
    counters: dict[str, C]
    # (style, SVG points)
    lines: list[tuple[str, str]] = field(default_factory=list)
    # What the page sends back to see this scene again.
    selection: Selection = field(default_factory=dict)
    selected: C | None = None
    target: C | None = None
    prompt: str = ""
    tip: str = ""
    remark: str = ""
    cards: list[Card] = field(default_factory=list)
    # (heading, buttons)
    groups: list[tuple[str, list[Button]]] = field(default_factory=list)
    back: Button | None = None
    # The button that closes the question, such as ending a turn.
    finish: Button | None = None
    measured: str = ""

    def focus(self, unit_id: str | None) -> None:
        self.selected = self.counters.get(unit_id or "")
        self.selection = {"unit": unit_id} if unit_id and self.selected else {}

    def group(self, heading: str, buttons: list[Button]) -> None:
        if buttons:
            self.groups.append((heading, buttons))


def phase_of(turn: int, turns: int) -> str:
    return f"Turn {turn} of {turns}" if turn else "Set-up"


def hint_in(selection: Mapping[str, str], view: AnyGame, question: AnyQuestion | None) -> Any:
    """The computer's answer, if the player has asked to see it."""
    return question.read(view, msgspec.json.decode(selection["hint"])) if question and "hint" in selection else None


def why_not(view: AnyGame, question: AnyQuestion, action: Action) -> str:
    """Empty if the action is allowed."""
    try:
        question.check(view, action)
    except Refusal as refusal:
        return refusal.detail
    return ""


def placed_choices(question: Pick) -> Iterator[tuple[str, Button]]:
    """Those that have a place on the map to themselves."""
    places = [choice.at for choice in question.choices]
    for choice in question.choices:
        if choice.at and places.count(choice.at) == 1:
            yield choice.at, Button(choice.label, as_json(Choose(choice.id)))


def toggle(label: str, selection: Selection, key: str) -> Button:
    return Button(label, pick=selection | {key: "" if key in selection else "1"}, on=key in selection)
