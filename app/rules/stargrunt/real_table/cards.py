"""The unit cards, and where the turn stands."""

from collections import Counter
from collections.abc import Iterable, Iterator

from app.engine.real_table import Running, Slot, UnitCard
from app.rules.stargrunt.counts import missions_due, unactivated
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.flight import may_flee
from app.rules.stargrunt.formation import combat_pace, pace_of
from app.rules.stargrunt.hooks import ARMS, Shot
from app.rules.stargrunt.situations import armour_die, band_of, vehicle_armour
from app.rules.stargrunt.state import QUALITIES, Battle, Confidence, Unit
from app.rules.stargrunt.tape import models


def cards(view: Battle) -> list[UnitCard]:
    field = field_of(view)
    return [
        _card(field, unit) if unit.is_real else _marker(field, unit) for unit in view.units.values() if _shown(unit)
    ]


def _shown(unit: Unit) -> bool:
    """A dummy is named on its marker's card, and a hull without its crew is only a model."""
    if not unit.is_real:
        return unit.role == "marker" and unit.status == "on_table"
    return not (unit.vehicle and (unit.vehicle.wrecked or unit.vehicle.parked_by))


def _marker(field: Field, marker: Unit) -> UnitCard:
    hidden = next((unit for unit in field.units.values() if unit.under == marker.id and unit.status != "gone"), None)
    known = (hidden.name if hidden.is_real else "a dummy") if hidden else marker.turned_up
    kind = f"Hides {known}" if known else "A hidden unit, or a dummy"
    return UnitCard(id=marker.id, name=marker.name, side=marker.side, kind=kind, tags=_tags(field, marker))


def _card(field: Field, unit: Unit) -> UnitCard:
    design = field.setup.designs[unit.vehicle.design] if unit.vehicle else None
    what = design.name if design else field.setup.troops[unit.troops].name
    keys = [each.weapon for each in design.weapons] if design else list(_loaded(field, unit))
    worn, _ = armour_die(field, unit, unit.figures[0].armour)
    details = {
        "Move": f'{pace_of(field, unit).inches}", or d{combat_pace(field, unit).inches} × 2',
        "Range band": "" if design else f'{band_of(field, unit)}"',
        "Weapons": _tally(field.setup.weapons[key].name for key in keys),
        "Armour": f"class {vehicle_armour(field, unit, design.armour)[0]}" if design else f"d{worn}",
        "Casualties": models(field.setup, (each for each in unit.figures if each.condition != "fit")),
    }
    return UnitCard(
        id=unit.id,
        name=unit.name,
        side=unit.side,
        kind=f"{what}, {QUALITIES[unit.quality]} d{unit.quality}, leadership {unit.leadership}",
        strength=(len(unit.fit), len(unit.figures), "crew" if design else "fit"),
        tags=() if unit.status == "gone" else _tags(field, unit),
        details=tuple((heading, text) for heading, text in details.items() if text),
        out=unit.status == "gone",
    )


def _loaded(field: Field, unit: Unit) -> Iterator[str]:
    """What its figures carry, and any weapon that a module gives them."""
    for figure in unit.fit:
        given = (arm for arm in ARMS(figure.arms, field.game, Shot(unit, figure, None)) if arm not in figure.arms)
        yield from (arm.weapon for arm in (*figure.arms, *given) if arm.fired != field.setup.weapons[arm.weapon].shots)


def _tally(names: Iterable[str]) -> str:
    return ", ".join(f"{count} × {name}" for name, count in Counter(names).items())


def _tags(field: Field, unit: Unit) -> tuple[str, ...]:
    def name(unit_id: str | None) -> str:
        other = field.in_play(unit_id)
        return other.name if other else ""

    untreated = sum(figure.condition == "wounded" for figure in unit.carried)
    left = sum(figure.is_casualty and figure.left for figure in unit.figures)
    tags = {
        unit.confidence.name.capitalize(): unit.is_real and unit.confidence != Confidence.CONFIDENT,
        "Must withdraw if in the open": unit.confidence == Confidence.BROKEN and may_flee(field, unit),
        f"Suppressed {len(unit.suppression)}": unit.suppression,
        "Panic": unit.panic,
        "In position": unit.in_position,
        "In column": unit.travelling,
        "Scattered": unit.scattered,
        f"{untreated} untreated": untreated,
        f"{left} wounded {'abandoned' if unit.abandoned_wounded else 'left behind'}": left,
        "Immobilised": unit.vehicle and unit.vehicle.immobilised,
        "Systems down": unit.vehicle and unit.vehicle.systems_down,
        "Yet to enter": unit.status == "to_enter",
        f"Aboard {name(unit.aboard)}": unit.aboard,
        f"With {name(unit.attached_to)}": name(unit.attached_to),
        f"Under {name(unit.under)}": unit.under,
        "Activated": unit.activated and not unit.parent,
    }
    return tuple(tag for tag, applies in tags.items() if applies)


def running(view: Battle) -> Running:
    field, progress = field_of(view), view.progress
    if not progress.turn:
        return Running("Set-up")
    phase = f"Turn {progress.turn} of {view.setup.turns}"
    if progress.phase != "activations":
        return Running(phase)

    def slot(side: str) -> Slot:
        left, due = unactivated(field, side), missions_due(field, side)
        label = f"{view.setup.side_name(side)}: {left} to activate" + f", {due} of them fire missions" * bool(due)
        return Slot(label, "now" if side == progress.side else "waiting" if left else "done", side)

    return Running(
        phase + ", with smoke down" * bool(progress.smoke), tuple(slot(each.id) for each in view.setup.sides)
    )
