"""Deployment (DS-TURN-1, DS-TURN-2, DS-HID-1). No unit is seen by the enemy until its side has deployed."""

from collections.abc import Iterator
from itertools import combinations
from math import dist
from typing import Annotated, Any, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.orders import Spot, Word
from app.engine.questions import Action, Question
from app.engine.state import Marker
from app.engine.stored import stored
from app.engine.table.baselines import across, strip
from app.engine.table.shapes import Point, paces, place, point_along, rounded
from app.engine.umpire import Step
from app.rules.dirtside import hooks
from app.rules.dirtside.artillery.ammunition import HELD, READY, check_exchange, markers_for
from app.rules.dirtside.drills import can_take_posture
from app.rules.dirtside.equipment import Ammunition
from app.rules.dirtside.field import SLACK, Field, field_for, field_of
from app.rules.dirtside.formation import ROOM, is_disorganised
from app.rules.dirtside.going import Mover
from app.rules.dirtside.hidden import DUG_IN, DUMMY, conceal, marker_place, recount, reveal_the_seen, show
from app.rules.dirtside.leaders import appoint, leader_of
from app.rules.dirtside.mines.fields import MINES, lay_face_down
from app.rules.dirtside.order import own_element
from app.rules.dirtside.state import Battle, Bearing, Element, Objective, Posture, Setup, Umpire, Unit
from app.rules.dirtside.walking import POSITION_RADIUS

# Traits that a scenario gives a unit, and deployment uses up.
FACE_DOWN_AT_START, DUG_IN_AT_START = "starts-hidden", "starts-dug-in"
OBJECTIVES_APART, ROUND_A_MARKER = 6, 4


class Deployment(Action, frozen=True, tag="deploy"):
    """Whatever is left out stays as the scenario suggests.

    `places` moves a unit by its centre, a single element, a dummy, a minefield or an objective, each by its id.
    """

    places: dict[Word, Spot] = {}
    facings: dict[Word, Bearing] = {}
    postures: dict[Word, Posture | None] = {}
    hidden: dict[Word, bool] = {}
    # A unit's leader is drawn by lot unless it is named here.
    leaders: dict[Word, Word] = {}
    # A battery's secret load, in place of the scenario's.
    ammunition: dict[Word, Annotated[tuple[Ammunition, ...], Meta(max_length=HELD)]] = {}


def deployed(view: Battle, side: str, plan: Deployment) -> Battle:
    """The table if that side deploys so. Ids that are not its own are passed over."""
    field, pieces = field_of(view), dict(view.units)
    for unit in field.army(side):
        centre = field.centre(unit)
        x, y = plan.places.get(unit.id, centre)
        for each in field.standing(unit):
            at = rounded(plan.places.get(each.id, (each.at[0] + x - centre[0], each.at[1] + y - centre[1])))
            each = replace(each, at=at, facing=plan.facings.get(each.id, plan.facings.get(unit.id, each.facing)))
            posture = plan.postures.get(each.id, plan.postures.get(unit.id, each.posture))
            pieces[each.id] = replace(each, posture=posture if can_take_posture(field, each) else None)
            pieces |= {rider.id: replace(rider, at=at) for rider in field.passengers(each)}
        if unit.id in plan.hidden:
            traits = (trait for trait in unit.traits if trait != FACE_DOWN_AT_START)
            pieces[unit.id] = replace(unit, traits=(*traits, *[FACE_DOWN_AT_START] * plan.hidden[unit.id]))
    lying = (*field.markers(DUMMY), *field.markers(MINES))
    dummies = (each for each, _ in lying if each.seen_by == side and each.id in plan.places)
    markers = view.markers | {each.id: replace(each, at=place(marker_place(plan.places[each.id]))) for each in dummies}
    for unit in (each for each in field.army(side) if each.id in plan.ammunition):
        markers |= {each.id: each for each in markers_for(unit, READY, plan.ammunition[unit.id])}
    objectives = tuple(
        replace(each, at=rounded(plan.places.get(each.id, each.at))) if each.placed_by == side else each
        for each in view.progress.objectives
    )
    return replace(view, units=pieces, markers=markers, progress=replace(view.progress, objectives=objectives))


def could_conceal(field: Field, side: str, at: Point) -> bool:
    """DS-HID-2. The attacker's zone is looked out of every 3" round its border."""
    attacker = field.setup.opponent(side)
    corners = strip(field.setup.table, field.setup.baselines[attacker], field.setup.zones[attacker])
    border = (*corners, corners[0])
    lookouts = (point_along(border, inches) for inches in paces(border, 3))
    return field.is_sheltered(at) or not any(field.clear_line(each, at) for each in lookouts)


def _check_zone(field: Field, side: str, name: str, at: Point) -> None:
    deep = field.setup.zones[side]
    if not field.ground.contains(at) or field.from_baseline(side, at) > deep + SLACK:
        raise Refusal(f'{name} is outside your zone. Keep it on the table, within {deep:g}" of your edge.', "DS-TURN-2")


def check_unit(field: Field, unit: Unit) -> None:
    standing, centre = field.standing(unit), field.centre(unit)
    for each in () if field.mapless else standing:
        _check_zone(field, unit.side, each.name, each.at)
        if not Mover(field, each).can_stand(each.at):
            raise Refusal(f"{each.name} cannot stand there. Pick ground that it can cross.", "DS-MOVE-3")
        if any(other is not each and other.side == unit.side for other in field.near(each.at, ROOM - 2 * SLACK)):
            raise Refusal(f"{each.name} is on top of another element. Move it aside.", "DS-GEN-2")
    if is_disorganised(field, unit):
        raise Refusal(f'{unit.name} is scattered. Keep vehicles within 3" of each other, and teams 2".', "DS-UNIT-4")
    if FACE_DOWN_AT_START not in unit.traits:
        return
    if unit.side != field.setup.defender or not standing:
        raise Refusal(f"{unit.name} cannot start hidden: only a defender's units on the table can.", "DS-HID-1")
    if field.mapless:
        return
    if not could_conceal(field, unit.side, marker_place(centre)) or any(
        dist(each.at, centre) > ROUND_A_MARKER + 0.1 for each in standing
    ):
        text = f"{unit.name} starts hidden. Put it in cover or out of the enemy's sight, all within 4\" of its centre."
        raise Refusal(text, "DS-HID-2")


def check_objectives(field: Field, side: str) -> None:
    objectives = field.progress.objectives
    own = [each for each in objectives if each.placed_by == side]
    third = across(field.setup.table, field.setup.baselines[side]) / 3
    depths = [field.from_baseline(side, each.at) for each in own]
    rear, middle = sum(deep <= third for deep in depths), sum(third < deep <= 2 * third for deep in depths)
    if field.setup.defender:
        fits, rule = (rear >= 1 and middle >= len(own) // 2) or not own, "one in your rear third and half in the middle"
    else:
        fits, rule = rear >= len(own) // 2, "half in your rear third"
    if not fits or rear + middle < len(own) or not all(field.ground.contains(each.at) for each in own):
        raise Refusal(f"Your objectives go in your own two thirds of the table, with at least {rule}.", "DS-TURN-2")
    for one, other in combinations(objectives, 2):
        if side in (one.placed_by, other.placed_by) and _crowd(one, other):
            raise Refusal(f'{one.name} and {other.name} are too close. Keep objectives 6" apart.', "DS-TURN-1")


def _crowd(one: Objective, other: Objective) -> bool:
    stacked = one.placed_by != other.placed_by and dist(one.at, other.at) <= SLACK
    return dist(one.at, other.at) < OBJECTIVES_APART - SLACK and not stacked


@stored("dirtside.deploy")
class Deploy(Question[Deployment], frozen=True):
    in_parts: ClassVar[tuple[str, ...]] = Deployment.__struct_fields__

    @property
    def task(self) -> str:
        return "deploy"

    def answer_type(self) -> Any:
        return Deployment

    def prompt(self, view: Battle) -> str:
        if view.setup.mapless:
            return f'Set your force out within {view.setup.zones[self.side]:g}" of your edge.'
        return "Deploy: drag any unit within your zone, or accept these places."

    def check(self, view: Battle, action: Deployment) -> Deployment:
        """Only what the player has changed is checked, so that a scenario's own suggestion always stands."""
        if view.setup.mapless and (action.places or action.facings):
            raise Refusal("There is no map. Set the models out on the table, and give no places.", "DS-TURN-2")
        field = field_of(deployed(view, self.side, action))
        units = {unit.id: unit for unit in field.army(self.side)}
        owners = {each.id: unit for unit in units.values() for each in field.standing(unit)} | units
        dummies = {each.id: at for each, at in field.markers(DUMMY)}
        objectives = [each.id for each in field.progress.objectives if each.placed_by == self.side]
        mines = {each.id: at for each, at in field.markers(MINES)}
        by_unit = [*action.hidden, *action.leaders, *action.ammunition]
        strangers = [key for key in action.places if key not in (*owners, *dummies, *mines, *objectives)]
        strangers += [key for key in (*action.facings, *action.postures) if key not in owners]
        if strangers := strangers + [key for key in by_unit if key not in units]:
            raise Refusal(f"You have no {strangers[0]!r} to deploy. You have {listing(units, 'and')}.", "DS-TURN-2")
        for key in dict.fromkeys(owners[key].id for key in (*action.places, *action.hidden) if key in owners):
            check_unit(field, units[key])
        for key, element_id in action.leaders.items():
            own_element(field, units[key], element_id, "DS-UNIT-1")
        for at in (at for key, at in dummies.items() if key in action.places):
            _check_zone(field, self.side, "A dummy", at)
            if not could_conceal(field, self.side, at):
                raise Refusal(
                    "A dummy goes where a unit could hide: in cover, or out of the enemy's sight.", "DS-HID-2"
                )
        for at in (at for key, at in mines.items() if key in action.places):
            _check_zone(field, self.side, "A minefield", at)
        for key, rounds in action.ammunition.items():
            check_exchange(field_of(view), units[key], rounds)
        if any(key in action.places for key in objectives):
            check_objectives(field, self.side)
        return action

    def candidates(self, view: Battle) -> Iterator[Deployment]:
        yield Deployment()

    def only_answer(self, view: Battle) -> None:
        """The places are free, however few are listed."""

    def fallback(self, view: Battle) -> Deployment:
        return Deployment()


def deployment_steps(setup: Setup) -> list[Step]:
    """A defender deploys first. In an encounter both do at once, and neither sees the other's until both are done."""
    if setup.defender:
        return [DeploySides((setup.defender,)), DeploySides((setup.opponent(setup.defender),))]
    return [DeploySides(tuple(side.id for side in setup.sides))]


@stored("dirtside.deployment")
class DeploySides(Step, frozen=True):
    sides: tuple[str, ...]

    def run(self, umpire: Umpire) -> None:
        plans = umpire.ask_all([Deploy(side) for side in self.sides])
        suggested = umpire.game.progress.objectives
        for side, plan in zip(self.sides, plans, strict=True):
            game = deployed(umpire.peek(), side, plan)
            umpire.put(*game.units.values())
            umpire.place(*game.markers.values())
            umpire.advance(objectives=game.progress.objectives)
            for unit in field_for(umpire).army(side):
                _dig_in(umpire, unit)
                if unit.id in plan.leaders or not leader_of(field_for(umpire), unit):
                    appoint(umpire, unit, plan.leaders.get(unit.id))
        _part_objectives(umpire, suggested)
        rules = [rule for side in self.sides for rule in _take_the_field(umpire, side)]
        rules += ["DS-MINE-1" for side in self.sides if lay_face_down(umpire, side)]
        who = listing((umpire.game.setup.side_name(side) for side in self.sides), "and")
        umpire.log(f"{who} deployed.", "DS-TURN-1", "DS-TURN-2", *rules)
        if umpire.game.setup.defender not in self.sides:
            reveal_the_seen(umpire)


def _part_objectives(umpire: Umpire, suggested: tuple[Objective, ...]) -> None:
    """Two sealed plans, each legal by itself, can crowd each other."""
    moved = [each for each in umpire.game.progress.objectives if each not in suggested]
    if any(_crowd(*pair) for pair in combinations(moved, 2)):
        umpire.advance(objectives=suggested)
        umpire.log('The two sides put objectives within 6" of each other, so all stayed where they were.', "DS-TURN-1")


def _dig_in(umpire: Umpire, unit: Unit) -> None:
    field = field_for(umpire)
    if DUG_IN_AT_START in unit.traits:
        at = marker_place(field.centre(unit))
        umpire.place(Marker(id=f"{DUG_IN}-{unit.id}", kind=DUG_IN, label="Dug in", at=place(at), seen_by=unit.side))
        within = (each for each in field.standing(unit) if field.apart(each.at, at) <= POSITION_RADIUS + SLACK)
        umpire.put(*(replace(each, dug_in=not each.is_airborne) for each in within))


def _take_the_field(umpire: Umpire, side: str) -> list[str]:
    """Show all that is not hidden, and give the rules by which the rest is."""
    field = field_for(umpire)
    unseen = {
        each.id: rule for each in field.on_table if each.side == side and (rule := hooks.UNSEEN(None, field.game, each))
    }

    def is_unseen(element: Element) -> bool:
        return (element.carrier or element.id) in unseen

    wanting = (unit for unit in field.army(side) if FACE_DOWN_AT_START in unit.traits)
    face_down = [unit for unit in wanting if not any(map(is_unseen, field.members(unit)))]
    in_the_open = (each for unit in field.army(side) if unit not in face_down for each in field.members(unit))
    show(umpire, [each for each in in_the_open if not is_unseen(each)])
    dummies = [(each, at) for each, at in field.markers(DUMMY) if each.seen_by == side]
    umpire.lift(*(each.id for each, _ in dummies[len(face_down) // 2 :]))
    conceal(umpire, face_down, [at for _, at in dummies[: len(face_down) // 2]])
    umpire.advance(unseen=field.progress.unseen or bool(unseen))
    recount(umpire)
    dug_in = any(each.dug_in for unit in field.army(side) if unit not in face_down for each in field.standing(unit))
    return [*["DS-HID-1"] * bool(face_down), *["DS-LOS-6"] * dug_in, *set(unseen.values())]
