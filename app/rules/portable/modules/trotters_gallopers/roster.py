"""Choosing each body of horse's school when the army is built (TG-1)."""

from msgspec.structs import replace

from app.engine import forces
from app.engine.columns import Column, Table
from app.engine.forces import Appraisal, Card, Stat
from app.engine.options import choices
from app.rules.portable.modules.trotters_gallopers.labels import LABELS, MODULE_ID
from app.rules.portable.roster import Army, type_of

_SCHOOL = Column(
    "school",
    "School",
    "one",
    choices=choices(LABELS),
    help="For horse. Leave it blank to choose before each battle.",
    aliases=("tactics", "trotter or galloper"),
    rule="TG-1",
    trait="",
)


def _tables(tables: tuple[Table, ...], _: None, __: object) -> tuple[Table, ...]:
    return forces.with_columns(tables, MODULE_ID, {"units": [_SCHOOL]})


def _appraisal(appraisal: Appraisal, _: None, army: Army) -> Appraisal:
    faults = tuple(
        unit.fault(f"{unit.name} is not horse, so it is neither a trotter nor a galloper.", "TG-1", "school")
        for unit in army.rows("units")
        if unit["school"] and "horse" not in type_of(army, unit).traits
    )
    return replace(appraisal, faults=appraisal.faults + faults)


def _cards(cards: tuple[Card, ...], _: None, army: Army) -> tuple[Card, ...]:
    return tuple(
        replace(card, stats=(*card.stats, Stat("School", unit.label("school"), "TG-1"))) if unit["school"] else card
        for card, unit in zip(cards, army.rows("units"), strict=True)
    )


HOOKS = (forces.TABLES.filled_by(_tables), forces.APPRAISAL.filled_by(_appraisal), forces.CARDS.filled_by(_cards))
