"""What the players tell the umpire: whatever a map would have noticed, and direct records."""

from collections.abc import Callable, Iterator
from functools import partial

from app.engine.real_table import Declaration
from app.engine.state import PUBLIC, Marker
from app.rules.dirtside import hooks
from app.rules.dirtside.apfc import has_belt
from app.rules.dirtside.confidence import shift_confidence
from app.rules.dirtside.damage import destroy, shake_passengers
from app.rules.dirtside.field import FACE_DOWN, IN_COVER, Field, field_of
from app.rules.dirtside.hidden import reveal, turn_up
from app.rules.dirtside.mines.entering import threatens
from app.rules.dirtside.objectives import take
from app.rules.dirtside.order import change
from app.rules.dirtside.real_table.steps import AmongMines, Recorded, TripBelt
from app.rules.dirtside.state import Battle, Confidence, Element, Piece, Umpire, Unit

TABLE = "On the table"


def about(
    piece: Piece, key: str, label: str, text: str, do: Callable[[Umpire], object], *rules: str, group: str = TABLE
) -> Declaration:
    """On the card of that unit, or of that element's. `text` follows its name."""
    return Declaration(
        id=f"{key}:{piece.id}",
        label=label,
        text=f"{piece.name} {text}",
        change=do,
        unit=piece.unit if isinstance(piece, Element) else piece.id,
        group=group,
        rules=rules,
        seen_by=piece.seen_by,
    )


def declarations(view: Battle, side: str) -> Iterator[Declaration]:
    field = field_of(view)
    if not field.progress.turn:
        return
    yield from _of_the_battle(field, side)
    for unit in (each for each in field.units.values() if each.side == side and not each.merged_into):
        if not unit.gone:
            yield from _noticed(field, unit)
            yield from _records(unit)
        for element in field.roster(unit):
            yield from _losses(field, element)
    yield from hooks.DECLARATIONS((), view, side)


def _of_the_battle(field: Field, side: str) -> Iterator[Declaration]:
    for objective in (each for each in field.progress.objectives if each.holder != side):
        yield Declaration(
            id=f"take:{objective.id}",
            label=f"Take {objective.name}",
            text=f'they had moved over {objective.name}, with no enemy within 1" of it',
            change=partial(take, objective=objective, side=side, who=field.setup.side_name(side)),
            group="Objectives",
        )
    for marker, _ in field.markers(FACE_DOWN):
        yield Declaration(
            id=f"seen:{marker.id}",
            label=f"{marker.label} is seen",
            text=f"the attacker could see {marker.label}",
            change=partial(turn_up, marker=marker, why="by an enemy in sight of it"),
            group="Face-down markers",
        )


def _setting(*ids: str, **fields: object) -> Callable[[Umpire], None]:
    return lambda umpire: change(umpire, *ids, **fields)


def _then(step: AmongMines | TripBelt) -> Callable[[Umpire], None]:
    return lambda umpire: umpire.then(step)


def _noticed(field: Field, unit: Unit) -> Iterator[Declaration]:
    if not (standing := field.standing(unit)):
        return
    for mines in field.progress.minefields:
        if any(threatens(field, mines, each) and mines.id not in each.met for each in standing):
            text, do = f"moved or acted in {mines.name}", _then(AmongMines(unit.id, mines.id))
            yield about(unit, mines.id, f"In {mines.name}", text, do, "DS-MINE-1")
    for each in (each for each in standing if has_belt(field, each)):
        text = 'had enemy infantry within 1"'
        yield about(each, "apfc", f"APFC of {each.name}", text, _then(TripBelt(each.id)), "DS-INF-3")
    cover = Marker(id=f"{IN_COVER}:{unit.id}", kind=IN_COVER, label="In cover", unit=unit.id)
    if cover.id in field.game.markers:
        yield about(unit, "open", "In the open", "was in the open", lambda umpire: umpire.lift(cover.id))
    elif unit.confidence <= Confidence.BROKEN:
        yield about(unit, "cover", "In cover", "was in cover", lambda umpire: umpire.place(cover), "DS-CONF-3")
    if grounded := [each for each in standing if not each.is_airborne]:
        digs = not any(each.dug_in for each in grounded)
        label, do = f"{'In' if digs else 'Out of'} a dug-in position", _setting(*(e.id for e in grounded), dug_in=digs)
        yield about(unit, "dug-in" if digs else "dug-out", label, f"was {label.lower()}", do, "DS-LOS-7")


def _records(unit: Unit) -> Iterator[Declaration]:
    record = partial(about, unit, group="Record")
    for flag, words in (("under_fire", "under fire"), ("panicked", "in a panic")):
        state = f"{'no longer ' * getattr(unit, flag)}{words}"
        yield record(flag, state.capitalize(), f"was {state}", _setting(unit.id, **{flag: not getattr(unit, flag)}))
    for levels, way in ((-1, "down"), (1, "up")):
        if Confidence.ROUTED <= unit.confidence + levels <= Confidence.CONFIDENT:
            text = f"was {Confidence(unit.confidence + levels).name.lower()}"
            do = partial(shift_confidence, unit=unit, levels=levels)
            yield record(f"confidence-{way}", f"Confidence {way}", text, do, "DS-CONF-1")


def _losses(field: Field, element: Element) -> Iterator[Declaration]:
    record = partial(about, element, group="Losses")
    if element.status == "on_table":
        yield record("lose", f"Lose {element.name}", "was lost", partial(_lose, element))
        if element.damaged or element.immobilised or element.systems_down:
            mended = _setting(element.id, damaged=False, immobilised=False, systems_down=False)
            yield record("mend", f"Mend {element.name}", "was undamaged", mended)
        elif element.design:
            yield record(
                "damage", f"Damage {element.name}", "was damaged", _setting(element.id, damaged=True, casualty=True)
            )
    elif element.status == "destroyed" and not ((way := field.mobility(element)) and way.kind == "aerospace"):
        yield record("restore", f"Bring back {element.name}", "had not been lost", partial(_restore, element))


def _lose(element: Element, umpire: Umpire) -> None:
    if element.seen_by != PUBLIC:
        reveal(umpire, [element.id], "by a casualty")
    destroy(umpire, element.id)
    shake_passengers(umpire, element, None)
    umpire.then(Recorded())


def _restore(element: Element, umpire: Umpire) -> None:
    change(umpire, element.id, status="on_table", carrier=None, casualty=element.damaged)
    change(umpire, element.unit, gone=False)
