"""Dirtside on the referee's console. What is done to a unit is done to all its elements."""

from collections.abc import Iterator, Mapping
from math import dist
from typing import Any

from msgspec.structs import replace

from app.engine.console import Console, Glance, Landscaping, Plot, flags, on_the_table, waived
from app.engine.errors import Refusal
from app.engine.orders import at_longest_range
from app.engine.questions import Action, AnyQuestion
from app.engine.state import PUBLIC, Packed
from app.engine.stored import stored
from app.engine.table.landscaping import feature_of, landmarks
from app.engine.table.shapes import Point, bearing, place, rounded, towards
from app.engine.umpire import Step
from app.engine.views import table_view
from app.rules.dirtside import catalogue
from app.rules.dirtside.activation import rested
from app.rules.dirtside.damage import remove
from app.rules.dirtside.field import OPEN, Field, field_of
from app.rules.dirtside.fire import Fire
from app.rules.dirtside.hidden import marker_place, recount, reveal
from app.rules.dirtside.leaders import NewLeader, appoint, leader_of, lose_command
from app.rules.dirtside.movement import Move
from app.rules.dirtside.opportunity import Advance
from app.rules.dirtside.orders import Orders
from app.rules.dirtside.reinforcements import bring_on
from app.rules.dirtside.state import NEUTRAL, Battle, Confidence, Element, Piece, Umpire, Unit
from app.rules.dirtside.walking import Walk
from app.rules.dirtside.works import sites


def _glance(game: Battle) -> Iterator[Glance]:
    field = field_of(game)
    for unit in (each for each in field.units.values() if field.roster(each)):
        state = (f"{len(field.members(unit))}/{len(field.roster(unit))} elements", unit.confidence.name.lower())
        states = (*state, *flags(under_fire=unit.under_fire, panic=unit.panicked, activated=unit.activated))
        yield Glance(unit=unit, state=states, at=place(rounded(field.centre(unit))), out=unit.gone)
        for each in field.roster(unit):
            hurt = flags(damaged=each.damaged, immobilised=each.immobilised, systems_down=each.systems_down)
            where = flags(dug_in=each.dug_in, aboard=each.status == "aboard", off_table=each.status == "off_table")
            yield Glance(unit=each, state=(*hurt, *where), at=place(each.at), out=not each.is_live, part_of=unit.id)


def _elements(field: Field, piece: Piece) -> list[Element]:
    return field.members(piece) if isinstance(piece, Unit) else [piece]


def _unit_of(field: Field, piece: Piece) -> Unit:
    return piece if isinstance(piece, Unit) else field.units[piece.unit]


def _move(umpire: Umpire, piece: Piece, to: str) -> None:
    """A unit keeps its formation, and one under a face-down marker moves whole. A team that is moved gets out."""
    field, (x, y) = field_of(umpire.whole), on_the_table(umpire.whole, to)
    unit = _unit_of(field, piece)
    if isinstance(piece, Element) and not unit.under:
        movers, centre = [piece], piece.at
    else:
        movers, centre = field.standing(unit), field.centre(unit)
    if not movers or any(each.status == "off_table" for each in movers):
        raise Refusal(f"{piece.name} is off the table, or aboard another unit. Pick an element that is on it.")
    for each in movers:
        at: Point = rounded(field.ground.clamped((each.at[0] + x - centre[0], each.at[1] + y - centre[1])))
        umpire.put(replace(each, at=at, status="on_table", carrier=None, dug_in=False))
        umpire.put(*(replace(team, at=at) for team in field.passengers(each)))
    if unit.under:
        umpire.place(replace(field.game.markers[unit.under], at=place(marker_place((x, y)))))


def _remove(umpire: Umpire, piece: Piece) -> None:
    """Passengers go with their carrier."""
    field = field_of(umpire.whole)
    for each in _elements(field, piece):
        for leaving in (*field.passengers(each), each):
            remove(umpire, leaving.id)
    for unit in (each for each in field_of(umpire.whole).units.values() if each.gone and (each.acting or each.under)):
        umpire.lift(*filter(None, [unit.under]))
        umpire.put(replace(unit, acting=None, under=None))


def _reveal(umpire: Umpire, piece: Piece) -> None:
    reveal(umpire, [each.id for each in _elements(field_of(umpire.whole), piece)], "by the referee")


def _audience(game: Battle, piece: Piece) -> str:
    field = field_of(game)
    return next((each.seen_by for each in (piece, *_elements(field, piece)) if each.seen_by != PUBLIC), PUBLIC)


@stored("dirtside.draw_leader")
class DrawLeader(Step, frozen=True):
    """With no question asked, since a pause would tell of a hidden unit."""

    unit: str

    def run(self, umpire: Umpire) -> None:
        appoint(umpire, field_of(umpire.peek()).units[self.unit], None)


def _settle(umpire: Umpire, before: Battle) -> None:
    """DS-CONF-7, with no confidence test: the referee can call one. A unit that is new, or back, draws a leader."""
    was, field = field_of(before), field_of(umpire.whole)
    if not field.progress.turn:
        return
    recount(umpire)
    for unit in (each for each in field.units.values() if each.side != NEUTRAL):
        leader, old = leader_of(field, unit), was.units.get(unit.id)
        if leader and leader.is_live:
            continue
        if old is None or old.gone:
            umpire.then(*[DrawLeader(unit.id)] * (not unit.gone))
        elif leader and was.elements[leader.id].is_live:
            umpire.then(*[NewLeader(unit.id) if unit.seen_by == PUBLIC else DrawLeader(unit.id)] * (not unit.gone))
            if unit.command:
                lose_command(umpire, unit.side)


def _is_move_of(game: Battle, step: Packed, piece: Piece) -> bool:
    moving = {each.id for each in _elements(field_of(game), piece)}
    is_a_move = step.name in (Advance.stored_as, Walk.stored_as)
    return is_a_move and any(leg["element"] in moving for leg in step.args["legs"])


def _kinds(game: Battle, _: object) -> dict[str, str]:
    usable = ((key, kind) for key, kind in game.setup.terrain.items() if kind.module in (None, *game.modules))
    return {key: kind.name for key, kind in usable if key != OPEN}


def _lay(umpire: Umpire, _: object, plot: Plot) -> None:
    """A current flows the way that its line was drawn."""
    kind = umpire.whole.setup.terrain[plot.kind]
    feature = feature_of(umpire.whole, plot, kind)
    flow = round(bearing(*feature.points[:2])) if "current" in kind.traits else None
    sites.build(umpire, replace(feature, flow=flow))


def _orders(view: Battle, question: AnyQuestion) -> Mapping[str, type[Action]]:
    return {kind.title: kind for kind in catalogue.unit_kinds(view) if isinstance(question, Orders)}


def _allow(umpire: Umpire, question: AnyQuestion, order: Any) -> Action:
    """Its blanks are filled in as for a fresh and confident unit, with nothing in the way of its fire."""
    view = table_view(umpire.whole, question.side)
    field = field_of(view)
    unit = field.units.get(order.unit)
    if unit is None or unit.gone or field.acting() not in (None, unit):
        raise Refusal("That unit is out of the battle, or another is still acting.", "DS-TURN-6")
    if isinstance(order, Move):
        waived(view, order, None)
        return _straight_there(field, unit, order)
    fresh = replace(unit, acting=None, confidence=Confidence.CONFIDENT, panicked=False)
    view = replace(view, units=view.units | {each.id: each for each in (fresh, *map(rested, field.members(unit)))})
    if order.is_fire:
        bare = replace(view.progress, clouds=(), works=(), razed=_sight_blockers(view))
        view = replace(view, progress=bare)
    if isinstance(order, Fire):
        return _at_any_range(Field(view), fresh, order)
    return waived(view, order, lambda: order.check(Field(view), fresh))


def _at_any_range(field: Field, unit: Unit, order: Fire) -> Fire:
    """Each firer is tried ever nearer to its nearest target."""
    named = {order.target, *(shot.target for shot in order.shots)}
    targets = [each.at for each in field.targets(unit.side) if named & {each.id, each.unit}]
    pairs = [(each, min(targets, key=lambda at: dist(at, each.at))) for each in field.standing(unit) if targets]

    def filled(inches: float) -> Fire:
        nearer = {each.id: replace(each, at=towards(at, each.at, min(inches, dist(at, each.at)))) for each, at in pairs}
        return order.check(Field(replace(field.game, units=field.game.units | nearer)), unit)

    return at_longest_range(max((dist(each.at, at) for each, at in pairs), default=0), filled)


def _sight_blockers(game: Battle) -> tuple[int, ...]:
    kinds = enumerate(game.setup.terrain[each.kind] for each in game.setup.table.features)
    return tuple(number for number, kind in kinds if kind.level or kind.wood or kind.urban or kind.building)


def _straight_there(field: Field, unit: Unit, order: Move) -> Move:
    (x, y), standing = field.centre(unit), field.standing(unit)
    paths = {
        each.id: tuple(rounded(field.ground.clamped((a + each.at[0] - x, b + each.at[1] - y))) for a, b in order.path)
        for each in standing
        if order.path
    }
    paths |= {each.id: path for each in standing if (path := order.paths.get(each.id))}
    if not paths:
        raise Refusal("That move goes nowhere. Pick a place.", "DS-MOVE-2")
    return Move(unit.id, paths=paths, gait=order.gait)


CONSOLE = Console(
    glance=_glance,
    move=_move,
    remove=_remove,
    reveal=_reveal,
    bring_on=bring_on,
    landscaping=Landscaping(
        kinds=_kinds, standing=lambda game: landmarks(game, sites.sites(field_of(game))), lay=_lay, clear=sites.raze
    ),
    settle=_settle,
    is_move_of=_is_move_of,
    audience=_audience,
    orders=_orders,
    allow=_allow,
)
