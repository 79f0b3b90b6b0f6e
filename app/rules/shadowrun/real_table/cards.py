"""A card for each character, animal and vehicle, and the initiative track."""

from collections.abc import Iterator

from app.engine.real_table import Running, Slot, UnitCard
from app.rules.shadowrun.character import full_pools
from app.rules.shadowrun.chase.conveyances import speed
from app.rules.shadowrun.chase.line import gap, rivals, runners
from app.rules.shadowrun.field import Field, field_of
from app.rules.shadowrun.page.board import track_of
from app.rules.shadowrun.page.counters import conditions_of, kind_of, status_of
from app.rules.shadowrun.page.sheets import record_of
from app.rules.shadowrun.state import BOXES, Fight, Unit


def cards(view: Fight) -> list[UnitCard]:
    field = field_of(view)
    return [
        UnitCard(
            id=unit.id,
            name=unit.name,
            side=unit.side,
            kind=kind_of(field, unit),
            strength=(max(0, BOXES - max(unit.physical, unit.stun)), BOXES, "boxes"),
            tags=tuple(_tags(field, unit)),
            details=tuple(_details(view, unit)),
            out=unit.quit or not unit.conscious,
        )
        for unit in view.units.values()
    ]


def _tags(field: Field, unit: Unit) -> Iterator[str]:
    view = field.game
    yield from (badge.meaning for badge in conditions_of(field, unit, labelled=True))
    if unit.quit or not unit.conscious:
        return
    if status := status_of(unit):
        yield status.meaning
    pools = full_pools(view, unit).items()
    yield from (f"{pool.name} {unit.pools.get(key, 0)}/{pool.value}" for key, pool in pools if pool.value)
    if not unit.mount and (going := speed(view, unit)):
        yield f"Speed {going}"
    if not field.has_ground and unit in view.derived(runners):
        yield from (f"{gap(unit, other):g} m from {other.name}" for other in rivals(view, unit))


def _details(view: Fight, unit: Unit) -> Iterator[tuple[str, str]]:
    record = record_of(view, unit)
    yield "Boxes filled", ", ".join(f"{boxes} {name}" for name, boxes in record.monitors)
    for arm in record.arms:
        yield arm.name, ", ".join(filter(None, (arm.damage, arm.state, arm.stowed)))
    if own := record.ratings:
        yield "To drive or ride", f"Handling {own.handling}, speed {own.cruising}/{own.top}, Body {own.body}"
    if sheet := record.sheet:
        for heading, lines in (("Attributes", sheet.attributes), ("Skills", sheet.skills), ("Also", sheet.others)):
            if text := ", ".join(f"{line.name} {line.value}" for line in lines if line.value):
                yield heading, text
    if unit.ambush:
        yield "Ambush", f"Comes out on seeing an enemy within {unit.ambush:g} m"
    yield from record.belongings


def running(view: Fight) -> Running:
    order = (
        Slot(f"{stop.label}: {view.units[key].name}", "now" if stop.style == "now" else "waiting", view.units[key].side)
        for stop in track_of(view)
        for key in stop.units
    )
    progress = view.progress
    phase = f"Phase {progress.phase}" if progress.phase else "Start of the turn" if progress.turn else "Setting up"
    return Running(phase, tuple(order))
