"""From a question to what is tapped: a unit, an action, a target, and a form for whatever else is needed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from app.engine.asks import Ask
from app.engine.measures import TakeMeasure
from app.engine.page.panel import Button, Selection
from app.engine.questions import AnyQuestion, Choose, Pick, as_json
from app.engine.real_table import Offer, RealTable
from app.engine.state import AnyGame
from app.engine.throws import RollDice


@dataclass(frozen=True)
class Form:
    title: str
    asks: Sequence[Ask]
    action: dict[str, Any]
    # Where in the action the answers go: a measurement's `values`, the `faces` of dice, or its own fields.
    into: Literal["values", "faces", "fields"]
    verb: str


@dataclass(frozen=True)
class Option:
    button: Button
    note: str = ""
    # Other ways to give the same order.
    others: tuple[Button, ...] = ()


@dataclass
class Menu:
    heading: str = ""
    # The units that can be given an order, and the one that is being given one.
    ready: list[str] = field(default_factory=list)
    unit: str | None = None
    options: list[Option] = field(default_factory=list)
    # Answers that are for no one unit.
    general: list[Option] = field(default_factory=list)
    form: Form | None = None
    back: Selection | None = None
    rule: str | None = None
    selection: Selection = field(default_factory=dict)


def reading_form(question: TakeMeasure | RollDice, asks: Sequence[Ask], action: dict[str, Any], verb: str) -> Form:
    if isinstance(question, RollDice):
        return Form("Drawn" if question.dice[0].tokens else "Dice", asks, action, "faces", verb)
    return Form(question.about[:1].upper() + question.about[1:], asks, action, "values", verb)


def menu_of(table: RealTable, view: AnyGame, question: AnyQuestion, selection: Mapping[str, str]) -> Menu:
    if isinstance(question, Pick):
        buttons = (Button(choice.label, as_json(Choose(choice.id))) for choice in question.choices)
        return Menu(options=[Option(button) for button in buttons], rule=question.rule)
    actors = question.actors(view) or filter(None, [getattr(question, "unit", None)])
    # An answer that is given in parts covers all its units at once.
    menu = Menu(ready=[each for each in actors if view.may_order(each) and not question.in_parts])
    picked = view.units.get(selection.get("unit", ""))
    if picked and menu.ready and picked.side == question.side and view.may_order(picked.id):
        menu.unit = picked.id
    elif len(menu.ready) == 1:
        menu.unit = menu.ready[0]
    own = _titled(table.offers(view, question, menu.unit)) if menu.unit else {}
    general = _titled(table.offers(view, question, None))
    here = {"unit": menu.unit} if menu.unit else {}
    if offers := (general | own).get(selection.get("order", "")):
        _open(menu, offers, here, selection.get("way", ""))
    else:
        menu.options = [_first_tap(offers, here) for offers in own.values()]
        menu.general = [_first_tap(offers, here) for offers in general.values()]
    return menu


def _titled(offers: Any) -> dict[str, list[Offer]]:
    groups: dict[str, list[Offer]] = {}
    for offer in offers:
        groups.setdefault(offer.title, []).append(offer)
    return groups


def _first_tap(offers: list[Offer], here: Selection) -> Option:
    """An action with nothing more to choose is given at once."""
    first = offers[0]
    if len(offers) == 1 and not first.target and not first.asks:
        return Option(Button(first.title, as_json(first.action)), first.note)
    return Option(Button(f"{first.title}…", pick=here | {"order": first.title}))


def _open(menu: Menu, offers: list[Offer], here: Selection, way: str) -> None:
    """One kind of action: its targets or its ways, or the form of the one that is picked."""
    menu.heading, menu.back = offers[0].title, here
    menu.selection = opened = here | {"order": offers[0].title}
    by_way = {str(number): offer for number, offer in enumerate(offers)}
    picked = offers[0] if len(offers) == 1 else by_way.get(way)
    if picked and picked.asks:
        menu.form = Form(picked.target or picked.note, picked.asks, as_json(picked.action), "fields", picked.title)
        if len(offers) > 1:
            menu.back, menu.selection = opened, opened | {"way": way}
        return

    def button(label: str, key: str) -> Button:
        offer = by_way[key]
        return Button(label, pick=opened | {"way": key}) if offer.asks else Button(label, as_json(offer.action))

    targets: dict[tuple[str, str], list[str]] = {}
    for key, offer in by_way.items():
        targets.setdefault((offer.target, "" if offer.target else key), []).append(key)
    for first, *others in targets.values():
        offer = by_way[first]
        ways = tuple(button(by_way[key].way or offer.title, key) for key in others)
        menu.options.append(Option(button(offer.target or offer.way or offer.title, first), offer.note, ways))
