"""Face-down markers, and what lies under them (SG-HID-1, SG-HID-2, SG-HID-4, SG-HID-5)."""

from collections.abc import Sequence
from math import dist
from string import ascii_uppercase

from msgspec.structs import replace

from app.engine.orders import spot
from app.engine.state import PUBLIC
from app.rules.stargrunt.cover import cover_of
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.morale import suppressed
from app.rules.stargrunt.state import Battle, Figure, Umpire, Unit

STUMBLED_ON = 2


def conceal(umpire: Umpire, units: list[Unit]) -> None:
    """Put a marker on each. They are lettered by position, which says nothing of what is real."""
    taken = sum(unit.role == "marker" for unit in umpire.game.units.values())
    for number, unit in enumerate(sorted(units, key=_grid_point), taken):
        letters = ascii_uppercase[number % 26] + str(number // 26 or "")
        marker = Unit(
            id=f"marker-{letters.lower()}",
            name=f"Marker {letters}",
            side=unit.side,
            role="marker",
            figures=(Figure(id=1, at=_grid_point(unit)),),
            in_position=unit.in_position,
        )
        umpire.put(marker, replace(unit, under=marker.id, seen_by=unit.side))
    recount(umpire)


def _grid_point(unit: Unit) -> tuple[float, float]:
    # A squad's centre is a mean of rounded places, and its last digit would tell it from a dummy's.
    return round(unit.centre[0], 1), round(unit.centre[1], 1)


def recount(umpire: Umpire) -> None:
    whole, hidden = umpire.peek(), {}
    for side in whole.setup.sides:
        units = [unit for unit in field_of(whole).army(side.id) if unit.seen_by != PUBLIC]
        hidden[side.id] = (len(units), sum(not unit.activated for unit in units))
    umpire.advance(hidden=hidden)


def beneath(whole: Battle, marker: Unit) -> Unit:
    return next(unit for unit in whole.units.values() if unit.under == marker.id and unit.status != "gone")


def reveal(umpire: Umpire, marker: Unit, why: str, *rules: str) -> Unit | None:
    """Lift a marker, and place the unit if there is one."""
    whole = umpire.peek()
    found = beneath(whole, marker)
    decoys = [unit for unit in whole.units.values() if unit.decoy_for == found.id and unit.status != "gone"]
    lifted = [marker, *decoys, *(whole.units[decoy.under] for decoy in decoys if decoy.under)]
    shown = replace(found, seen_by=PUBLIC, under=None) if found.is_real else None
    umpire.put(*(replace(unit, status="gone") for unit in lifted), shown or replace(found, status="gone"))
    recount(umpire)
    text = f"{marker.name} was revealed {why}: {found.name if shown else 'a dummy'}."
    umpire.log(text, "SG-HID-2", *rules, side=marker.side, marks=spot(marker.centre))
    return shown


def reveal_unit(umpire: Umpire, unit_id: str, why: str) -> None:
    """Does nothing to a unit that is not hidden."""
    if unit_id not in umpire.game.units and (under := umpire.peek().units[unit_id].under):
        reveal(umpire, umpire.game.units[under], why)


def cite_in_secret(umpire: Umpire, unit: Unit, rules: Sequence[str]) -> None:
    """The house rules that changed a hidden unit's secret dice. Which ones did could tell where it is."""
    if rules:
        umpire.log(f"House rules changed the dice of {unit.name}.", *rules, side=unit.side, seen_by=unit.side)


def reveal_the_exposed(umpire: Umpire) -> None:
    """Whether anything is looked under depends only on what both sides can see."""
    field = field_of(umpire.game)
    if field.mapless:
        return
    for marker in (unit for unit in field.units.values() if unit.role == "marker" and unit.status == "on_table"):
        enemies = field.located(marker.side)
        if umpire.game.units[marker.id].status == "gone":
            continue
        if any(dist(figure.at, marker.centre) <= STUMBLED_ON for enemy in enemies for figure in enemy.fit):
            reveal(umpire, marker, "by an enemy close by", "SG-HID-5")
        elif not cover_of(field, marker) and any(field.sees(enemy, marker) for enemy in enemies):
            reveal(umpire, marker, "in the open")


def hit_marker(umpire: Umpire, marker: Unit, by: str) -> None:
    """SG-HID-4: a major success turns up and suppresses a real unit."""
    found = beneath(umpire.peek(), marker)
    if found.is_real:
        pinned = replace(suppressed(found, by), was_suppressed=True, fired_on_by=(*found.fired_on_by, by))
        umpire.put(pinned, replace(marker, turned_up=found.name, suppression=pinned.suppression))
    text = f"{marker.name} was turned up and suppressed: {found.name}." if found.is_real else "Nothing stirred."
    umpire.log(text, "SG-HID-4", side=marker.side, marks=spot(marker.centre))
