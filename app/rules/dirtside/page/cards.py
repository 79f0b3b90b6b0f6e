"""What a unit's card says of its elements."""

from dataclasses import dataclass

from app.engine.page.counters import Model
from app.rules.dirtside import obeying
from app.rules.dirtside.aiming import reach_of
from app.rules.dirtside.arms import Arm, armour_of, arms_of, signature
from app.rules.dirtside.chits import Draw
from app.rules.dirtside.damage import infantry_draw
from app.rules.dirtside.field import Field
from app.rules.dirtside.going import pace_of
from app.rules.dirtside.page.counters import Painter
from app.rules.dirtside.page.models import body_of
from app.rules.dirtside.state import Element, Unit

ROLES = {"rifle": "rifle", "assault": "assault", "apsw": "APSW", "gms": "GMS", "lad": "air-defence"}
_ARCS = {"all_round": "", "front": ", front arc", "ahead": ", fixed"}


@dataclass(frozen=True)
class Record:
    """Elements that are alike."""

    title: str
    models: list[Model]
    facts: str
    weapons: list[str]
    # (names, what is so of them)
    states: list[tuple[str, str]]


def facts_of(unit: Unit) -> str:
    return f"{unit.confidence.name.capitalize()} · quality D{unit.quality} · leadership {unit.leadership}"


def records_of(painter: Painter, unit: Unit) -> list[Record]:
    field = painter.field
    alike: dict[object, list[Element]] = {}
    for each in field.roster(unit):
        # A house rule can set some of one design apart.
        figures = summary_of(field, each) if field.setup.house_rules else None
        alike.setdefault((each.design, each.troops, each.role, each.cavalry, figures), []).append(each)
    return [
        Record(
            f"{sum(each.is_live for each in (first, *others))} × {_title(field, first)}",
            [Model(model.symbol, (0, 0)) for model in body_of(field, first, (0, 0))],
            " · ".join(_facts(field, first)),
            [_weapon(field, first, arm) for arm in arms_of(field, first)],
            _states(painter, [first, *others]),
        )
        for first, *others in alike.values()
    ]


def summary_of(field: Field, element: Element) -> tuple[str, str]:
    """What it is, and its facts and weapons, for a card with no pictures."""
    weapons = (_weapon(field, element, arm) for arm in arms_of(field, element))
    return _title(field, element), " · ".join((*_facts(field, element), *weapons))


def _states(painter: Painter, elements: list[Element]) -> list[tuple[str, str]]:
    sharing: dict[str, list[str]] = {}
    for each in elements:
        for state in painter.state_of(each):
            sharing.setdefault(state, []).append(each.name.rpartition(" ")[2])
    named = (
        (state, "All" if len(some) == len(elements) > 1 else f"No. {', '.join(some)}")
        for state, some in sharing.items()
    )
    return [(who, state) for state, who in named]


def _title(field: Field, element: Element) -> str:
    if design := field.design(element):
        return design.name
    troops = field.setup.troops[str(element.troops)]
    return f"{troops.name}, {'mounted ' * element.cavalry}{ROLES.get(element.role, element.role)} team"


def _facts(field: Field, element: Element) -> list[str]:
    design, mobility, moves = field.design(element), field.mobility(element), f'moves {pace_of(field, element).bmf:g}"'
    if not (design and mobility):
        return [moves.capitalize(), f"{infantry_draw(field, element, 1, '').against} points kill it"]
    front, side = (
        obeying.against(field, element, Draw(1, "", armour_of(design, face))).against for face in ("front", "side")
    )
    fitted = {"fire control": design.fire_control, "ECM": design.ecm, "PDS": design.pds, "ADS": design.ads}
    facts = [
        f"Armour {front} front, {side} side" if front else "Unarmoured",
        design.special_armour,
        f"size {design.size}, signature {signature(field, element, design)}",
        f"{mobility.name}, {moves}" if mobility.bmf else "",
        *(f"{level} {name}" for name, level in fitted.items() if level),
        design.artillery and f"{design.artillery} artillery",
        f"carries {design.teams} teams" * bool(design.teams),
        "engineering package" * design.engineering_package,
    ]
    return list(filter(None, facts))


def _weapon(field: Field, element: Element, arm: Arm) -> str:
    """With its bands against a target that stands beside it."""
    bands = "/".join(f"{limit:.3g}" for limit in reach_of(field, element, arm, element).limits)
    barrels = f"{arm.barrels} × " * (arm.barrels > 1)
    return f'{barrels}{arm.name} {bands}"{_ARCS[arm.arc]}'
