"""All that stands on the map, and what one seat can do with it."""

from collections.abc import Mapping

from app.engine.log import Mark
from app.engine.page.deployment import draw_zone
from app.engine.page.offering import Offering
from app.engine.page.panel import phase_of
from app.engine.page.scene import Army, Token, tokens_of
from app.engine.questions import AnyQuestion, Pick
from app.engine.state import Side
from app.engine.table.shapes import Point
from app.engine.table.terrain import Feature
from app.rules.shadowrun.action import Orders
from app.rules.shadowrun.chase.conveyances import at_the_wheel
from app.rules.shadowrun.chase.manoeuvres import ChooseManoeuvre
from app.rules.shadowrun.chase.positions import ChooseGap
from app.rules.shadowrun.deployment import Deploy
from app.rules.shadowrun.field import Field, field_of
from app.rules.shadowrun.page.board import Board, action_left, track_of
from app.rules.shadowrun.page.counters import party_counters, poses_of
from app.rules.shadowrun.page.deployment import offer_deployment
from app.rules.shadowrun.page.ground import layout_of
from app.rules.shadowrun.page.orders import offer_orders
from app.rules.shadowrun.page.road import RoadBoard, draw_road
from app.rules.shadowrun.page.sheets import record_of
from app.rules.shadowrun.page.steering import offer_manoeuvres
from app.rules.shadowrun.page.tips import tip_for
from app.rules.shadowrun.state import Fight
from app.rules.shadowrun.victory import team


def draw_scene(
    view: Fight, question: AnyQuestion | None, selection: Mapping[str, str], marks: tuple[Mark, ...]
) -> Board:
    field = field_of(view)
    board = _standing(field)
    board.track, board.action = track_of(view), action_left(field)
    board.draw_marks(marks)
    _draw_ropes(board, field)
    board.focus(selection.get("unit"))
    if question:
        _offer(Offering(board, view, field, question, selection), board)
        board.tip = tip_for(board, field, question) if view.setup.teaching else ""
    if shown := board.target or board.selected:
        board.record = record_of(view, view.units[shown.id])
    if field.has_ground:
        board.measure(selection, lambda start, end: _blocker(field, start, end))
    for counter in board.counters.values():
        # A mount has no name tag to carry the figure.
        counter.odds = counter.odds if counter.label else None
    board.pin_tags()
    return board


def _offer(offering: Offering[Field], board: Board) -> None:
    question = offering.question
    if isinstance(question, Orders):
        offer_orders(offering, board, question)
    elif isinstance(question, ChooseManoeuvre):
        offer_manoeuvres(offering, board, question)
    elif isinstance(question, Deploy):
        offer_deployment(offering)
    else:
        offering.answers()
        if isinstance(question, ChooseGap):
            board.counters[question.unit].ready = board.counters[question.target].in_reach = True
        elif isinstance(question, Pick) and (other := board.counters.get(question.other or "")):
            other.in_reach = True


def _standing(field: Field) -> Board:
    view, layout = field.game, layout_of(field.setup)
    phase = phase_of(view.progress.turn, view.setup.turns)
    armies = [_army(view, side) for side in view.setup.sides]
    if not field.has_ground:
        road, counters, drawn = draw_road(field, layout)
        by_id = {each.id: each for each in counters}
        return RoadBoard(layout=layout, phase=phase, armies=armies, counters=by_id, road=road, drawn=drawn)

    # The fallen lie under the living.
    bases = sorted((unit for unit in view.units.values() if unit.mount not in view.units), key=lambda u: u.conscious)
    parties = (party_counters(field, layout, *each) for each in zip(bases, poses_of(layout, bases), strict=True))
    board = Board(layout=layout, phase=phase, armies=armies, counters={c.id: c for each in parties for c in each})
    dropped = ((arm.weapon, arm.dropped_at) for unit in view.units.values() for arm in unit.arms)
    board.tokens = tokens_of(view, layout)
    board.tokens += [Token("chit", view.setup.weapons[key].name, layout.xy(at)) for key, at in dropped if at]
    for unit in bases:
        if unit.quit:
            name = (at_the_wheel(view, unit) or unit).name
            board.tokens.append(Token("chit", f"{name} quit", layout.xy(unit.at)))
        if unit.bidden and unit.bidden.to and unit.bidden.to != unit.at:
            board.line("escape", (unit.at, unit.bidden.to))
    for side, deep in view.setup.zones.items() if not view.progress.turn else ():
        draw_zone(board, view.setup.baselines[side], deep, view.setup.army_of(side))
    return board


def _draw_ropes(board: Board, field: Field) -> None:
    """A rope holds only while its marker is there."""
    caught = {marker.unit for marker in field.game.markers.values() if marker.kind == "entangled"}
    for unit in field.units.values():
        if unit.entangled and unit.id in caught and {unit.id, unit.entangled.by} <= set(board.counters):
            ends = (board.counters[key].at for key in (unit.entangled.by, unit.id))
            board.lines.append(("sr-tether", board.layout.points(ends)))


def _army(view: Fight, side: Side) -> Army:
    people = team(view, side.id)
    fighting, away = sum(unit.fighting for unit in people), sum(unit.parted == "escaped" for unit in people)
    lost = len(people) - fighting - away
    counts = {"fighting": fighting, "escaped": away, "out": lost}
    summary = ", ".join(f"{count} {what}" for what, count in counts.items() if count) or "Not in sight"
    return Army(side, len(people), lost, summary)


def _blocker(field: Field, start: Point, end: Point) -> str:
    blocker = field.ground.blocker(start, end)
    return (blocker.name or field.terrain(blocker).name.lower()) if isinstance(blocker, Feature) else ""
