"""The unit cards and the sequence of play."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from app.engine.real_table import RealTable, Running, Slot, UnitCard
from app.engine.state import PUBLIC
from app.rules.dirtside.field import Field, field_of
from app.rules.dirtside.page.cards import facts_of, summary_of
from app.rules.dirtside.page.models import conditions_of
from app.rules.dirtside.real_table.declarations import declarations
from app.rules.dirtside.real_table.offers import offers
from app.rules.dirtside.state import NEUTRAL, Battle, Element, Unit


def cards(view: Battle) -> list[UnitCard]:
    field = field_of(view)
    return [_card(field, unit) for unit in field.units.values() if not unit.merged_into]


def _card(field: Field, unit: Unit) -> UnitCard:
    roster, marker = field.roster(unit), field.game.markers.get(unit.under or "")
    tags = {
        "Activated": unit.activated and not unit.acting,
        "Under fire": unit.under_fire,
        "Panic": unit.panicked,
        "Evading": unit.evading,
        "Command": unit.command,
        f"Under {marker.label}" if marker else "Hidden": unit.seen_by != PUBLIC,
    }
    conditions = Counter(meaning for each in field.members(unit) for _, meaning in conditions_of(each))
    tags |= {f"{count} {meaning}": True for meaning, count in conditions.items()}
    kinds = dict.fromkeys(summary_of(field, each) for each in roster)
    states = ((each.name, ", ".join(_state(field, each))) for each in roster)
    return UnitCard(
        id=unit.id,
        name=unit.name,
        side=unit.side,
        kind="Wildlife" if unit.side == NEUTRAL else facts_of(unit),
        strength=(len(field.members(unit)), len(roster), "elements"),
        tags=tuple(tag for tag, applies in tags.items() if applies and not unit.gone),
        details=(*kinds, *((name, state) for name, state in states if state)),
        parts=tuple(each.id for each in roster),
        out=unit.gone,
    )


def _state(field: Field, element: Element) -> Iterator[str]:
    if not element.is_live:
        yield element.status
        return
    yield from (meaning for _, meaning in conditions_of(element))
    if element.status == "aboard" and (carrier := field.elements.get(element.carrier or "")):
        yield f"aboard {carrier.name}"
    if element.loads:
        yield f"carries {', '.join(element.loads).upper()}"


def running(view: Battle) -> Running:
    field = field_of(view)
    if not view.progress.turn:
        return Running("Deployment")
    units = (unit for unit in field.units.values() if not unit.gone and unit.side != NEUTRAL)
    slots = sorted((Slot(unit.name, _standing(unit), unit.side) for unit in units), key=lambda slot: slot.state)
    return Running(f"Turn {view.progress.turn} of {view.setup.turns}", tuple(slots))


def _standing(unit: Unit) -> Literal["done", "now", "waiting"]:
    return "now" if unit.acting else "done" if unit.activated else "waiting"


REAL_TABLE = RealTable(cards=cards, running=running, offers=offers, declarations=declarations)
