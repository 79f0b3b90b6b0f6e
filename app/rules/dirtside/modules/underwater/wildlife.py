"""What predators and swarms do at the end of a turn (UW-15 to UW-18)."""

from dataclasses import replace
from math import dist, inf
from typing import Annotated

from app.engine.measures import Measure, asked, or_none
from app.engine.orders import Word, along, spot
from app.engine.stored import stored
from app.engine.table.footprint import footprint
from app.engine.table.shapes import Point, bearing, in_arc, mean, moved, rounded, towards
from app.engine.table.terrain import Feature
from app.engine.umpire import Step
from app.rules.dirtside import obeying
from app.rules.dirtside.aftermath import Aftermath
from app.rules.dirtside.aiming import Face
from app.rules.dirtside.arms import armour_of
from app.rules.dirtside.chits import ALL_COLOURS, Draw
from app.rules.dirtside.damage import Hit, infantry_draw
from app.rules.dirtside.field import CONTACT, SLACK, field_for, field_of
from app.rules.dirtside.hidden import reveal
from app.rules.dirtside.hooks import Duty, Pace
from app.rules.dirtside.modules.underwater.creatures import answer_calls, creatures_of, draw_in, rule_of, send_off
from app.rules.dirtside.modules.underwater.sea import Sea, sea_of, token
from app.rules.dirtside.modules.underwater.waves import BLOOD, EXPLOSION, assail, traces
from app.rules.dirtside.nearby import elements_near, which
from app.rules.dirtside.order import change, tell
from app.rules.dirtside.smoke import lay_cloud
from app.rules.dirtside.state import NEUTRAL, Battle, Element, Umpire, Unit

CLUSTER, EARSHOT = 3, 12.0
SWARM_RADIUS, SWARM_CHITS = 1.0, 2
FOULED = "fouled"
_CHITS = {"large": 5, "pack": 4, "lone": 3}
_DRIFTS = {"very-strong": 6, "strong": 4, "current": 2}
_LONGEST_CLOUD = 6


@stored("underwater.wildlife")
class Wildlife(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        blasts = [at for _, at in field.markers(EXPLOSION)]
        lairs = [each.at for each in creatures_of(field)]
        predators = [each for each in creatures_of(field) if not sea_of(field.game).has_trait(each, "swarm")]
        scared = which(
            umpire,
            field.setup.sides[0].id,
            f'which predators had {CLUSTER} explosions within {EARSHOT:g}" in this turn',
            predators if len(blasts) >= CLUSTER else [],
            lambda: (each for each in predators if len(_heard(blasts, each.at)) >= CLUSTER),
        )
        for creature in creatures_of(field):
            is_swarm = sea_of(field.game).has_trait(creature, "swarm")
            if sea_of(field.game).option("wildlife") == "off":
                send_off(umpire, creature, "left the battle", "UW-17")
            elif creature in scared:
                send_off(umpire, creature, "was driven off by the explosions", "UW-17")
            else:
                umpire.then(Drift(creature.id) if is_swarm else Hunt(creature.id), Aftermath())
        if field.mapless and len(blasts) >= CLUSTER:
            text = f'Any {CLUSTER} explosions within {EARSHOT:g}" of one another left a cloud of dead fauna.'
            umpire.log(text, "UW-17", "UW-14")
        for centre in () if field.mapless else (*blasts, *lairs):
            if len(cluster := _heard(blasts, centre)) >= CLUSTER:
                blasts = [at for at in blasts if at not in cluster]
                _dead_fauna(umpire, cluster)
        kills = [at for _, at in field.markers(BLOOD)]
        umpire.then(Arrivals(len(kills) - len(traces(field.game, EXPLOSION)), kills[-1] if kills else None))
        # What the creatures now do counts towards no turn.
        umpire.lift(*(each.id for kind in (BLOOD, EXPLOSION) for each in traces(field.game, kind)))


def _heard(blasts: list[Point], at: Point) -> list[Point]:
    return [each for each in blasts if dist(each, at) <= EARSHOT + SLACK]


def _dead_fauna(umpire: Umpire, cluster: list[Point]) -> None:
    centre, half = mean(cluster), min(_LONGEST_CLOUD, 2 * len(cluster)) / 2
    current = _current_at(sea_of(umpire.game), centre)
    heading = current.flow if current and current.flow is not None else 90
    lay_cloud(umpire, moved(centre, heading, -half), moved(centre, heading, half))
    umpire.log("The explosions left a cloud of dead fauna.", "UW-17", "UW-14", marks=spot(centre))


@stored("underwater.arrivals")
class Arrivals(Step, frozen=True):
    """`lure` is the turn's direct-fire kills less its explosions."""

    lure: int
    latest_kill: Point | None

    def run(self, umpire: Umpire) -> None:
        wildlife = sea_of(umpire.game).option("wildlife")
        if wildlife == "attracted" and self.lure > 0 and self.latest_kill:
            roll = umpire.roll(umpire.game.setup.sides[0].id, f"Predators, drawn on {self.lure} or less")
            design = "large-predator" if roll == 1 else "predator-pack"
            if roll > self.lure or not draw_in(umpire, design, self.latest_kill, "was drawn by the kills"):
                umpire.log("No predator came to the kills.", "UW-17")
        if wildlife != "off":
            answer_calls(umpire)


def _swim(umpire: Umpire, sea: Sea, creature: Element, goal: Point) -> Point:
    """Towards a place, as far as the water goes."""
    shore = sea.to_shore((creature.at, goal))
    at = rounded(goal if shore is None else towards(creature.at, goal, max(0, shore - 2 * SLACK)))
    if at != creature.at:
        change(umpire, creature.id, at=at, facing=round(bearing(creature.at, at), 1))
    return at


def _is_stunned(umpire: Umpire, creature: Element, rule: str) -> bool:
    if creature.systems_down:
        change(umpire, creature.id, systems_down=False)
        tell(umpire, creature, f"{creature.name} lay stunned.", rule)
    return creature.systems_down


@stored("underwater.quarry")
class Quarry(Measure, frozen=True):
    prey: Annotated[Word, asked("Prey", remember="never")] = ""
    face: Face = "front"


@stored("underwater.hunt")
class Hunt(Step, frozen=True):
    creature: str

    def run(self, umpire: Umpire) -> None:
        sea = sea_of(field_for(umpire).game)
        field, predator = sea.field, sea.field.elements[self.creature]
        rule, mobility = rule_of(field, str(predator.design)), field.mobility(predator)
        if not (predator.is_live and mobility) or _is_stunned(umpire, predator, rule):
            return
        bmf = 0 if predator.immobilised else mobility.bmf / (1 + predator.damaged)
        # To swim towards what is undetected would point it out.
        known = [each for each in field.targets(NEUTRAL) if _is_prey(sea, predator, each)]
        found = umpire.measure(
            field.setup.sides[0].id,
            f'the nearest prey that {predator.name} reaches by swimming {bmf:g}"',
            Quarry,
            lambda: _quarry(sea, predator, bmf),
            offered={"prey": or_none({each.id: each.name for each in known})},
            skip=["face"] * (not any(each.design for each in known)),
        )
        nearest = min(known, key=lambda each: field.apart(each.at, predator.at), default=None)
        if not (prey := field.elements.get(found.prey, nearest)):
            return
        reveal(umpire, [prey.id], "by a predator", "UW-17")
        if field.mapless:
            goal = prey.name if found.prey else "its nearest prey"
            umpire.log(f'{predator.name} swam up to {bmf:g}" towards {goal}.', "UW-17", rule)
        elif (at := _swim(umpire, sea, predator, _lunge(predator, prey, bmf))) != predator.at:
            text = f'{predator.name} swam {dist(predator.at, at):.1f}" towards {prey.name}.'
            umpire.log(text, "UW-17", rule, marks=along("move", predator.at, at))
        if found.prey:
            _bite(umpire, sea, predator, found.face, field_for(umpire).elements[prey.id], rule)


def _lunge(predator: Element, prey: Element, bmf: float) -> Point:
    return towards(predator.at, prey.at, min(bmf, max(0, dist(predator.at, prey.at) - CONTACT)))


def _quarry(sea: Sea, predator: Element, bmf: float) -> Quarry:
    near = (each for each in sea.field.near(predator.at, bmf + CONTACT) if _is_prey(sea, predator, each))
    reached = (each for each in near if sea.to_shore((predator.at, each.at)) is None)
    if not (prey := min(reached, key=lambda each: dist(each.at, predator.at), default=None)):
        return Quarry()
    return Quarry(
        prey.id, "front" if in_arc(prey.at, prey.facing, 90, rounded(_lunge(predator, prey, bmf))) else "side"
    )


def _is_prey(sea: Sea, predator: Element, element: Element) -> bool:
    is_soft = sea.is_unsuited(element) or sea.column(element) == "scooter"
    return element.side != NEUTRAL and sea.holds(element) and (is_soft or sea.has_trait(predator, "large"))


def _bite(umpire: Umpire, sea: Sea, predator: Element, face: str, prey: Element, rule: str) -> None:
    count = next((chits for trait, chits in _CHITS.items() if sea.has_trait(predator, trait)), _CHITS["lone"])
    if design := sea.field.design(prey):
        draw = obeying.against(sea.field, prey, Draw(count, "R", armour_of(design, face), specials=""))
    else:
        draw = infantry_draw(sea.field, prey, count, ALL_COLOURS if sea.is_unsuited(prey) else "R")
    rules, side = (rule, "UW-16", "UW-17"), sea.game.setup.opponent(prey.side)
    assail(umpire, prey, Hit(draw=draw, cause="other", side=side, what=predator.name, rules=rules))


def _current_at(sea: Sea, at: Point) -> Feature | None:
    """The strongest there or, with none, the nearest."""
    flowing = (each for each in sea.field.ground.tabletop.features if each.flow is not None)
    currents = [each for each in flowing if "current" in sea.traits([each])]

    def rank(current: Feature) -> tuple[float, float]:
        inside = current in sea.under(at)
        return (0, -_drift(sea, current)) if inside else (dist(at, footprint(current).border(at)), inf)

    return min(currents, key=rank, default=None)


def _drift(sea: Sea, current: Feature) -> int:
    return next(inches for trait, inches in _DRIFTS.items() if trait in sea.traits([current]))


@stored("underwater.drift")
class Drift(Step, frozen=True):
    creature: str

    def run(self, umpire: Umpire) -> None:
        sea = sea_of(field_for(umpire).game)
        swarm = sea.field.elements[self.creature]
        if not swarm.is_live or _is_stunned(umpire, swarm, "UW-18"):
            return
        at = swarm.at
        if sea.field.mapless:
            umpire.log(f"{swarm.name} drifted with any current.", "UW-18")
        elif current := _current_at(sea, at):
            inches = _drift(sea, current) if current in sea.under(at) else _DRIFTS["current"]
            goal = rounded(moved(at, current.flow or 0, inches))
            if not sea.field.ground.contains(goal):
                send_off(umpire, swarm, "drifted off the table", "UW-18")
                return
            at = _swim(umpire, sea, swarm, goal)
            umpire.log(f'{swarm.name} drifted {dist(swarm.at, at):.1f}".', "UW-18", marks=along("move", swarm.at, at))
        near = elements_near(
            umpire,
            sea.game.setup.sides[0].id,
            at,
            SWARM_RADIUS,
            swarm.name,
            lambda each: each.side != NEUTRAL and sea.holds(each),
        )
        # The detected and the undetected parts of a unit are smothered apart, or one would tell of the other.
        parts = {(each.unit, each.seen_by) for each in near}
        for element in (each for each in sea.field.on_table if (each.unit, each.seen_by) in parts and sea.holds(each)):
            _smother(umpire, sea, swarm, element)


def _smother(umpire: Umpire, sea: Sea, swarm: Element, element: Element) -> None:
    if sea.is_unsuited(element):
        draw = infantry_draw(sea.field, element, SWARM_CHITS, ALL_COLOURS)
        assail(umpire, element, Hit(draw=draw, cause="other", side=element.side, what=swarm.name, rules=("UW-18",)))
    else:
        umpire.place(token(FOULED, "Fouled", element.id))
        tell(umpire, element, f"{swarm.name} fouled {element.name}, which can only move slowly to clear it.", "UW-18")


def duty(found: Duty | None, game: Battle, unit: Unit) -> Duty | None:
    sea = sea_of(game)
    if found or not any(sea.marker(FOULED, each) for each in sea.field.standing(unit)):
        return found
    text = f"{unit.name} is fouled by a swarm. It spends this activation only moving, at half its BMF at most."
    return Duty(text, "UW-18", ("move", "change_depth", "activate"))


def pace(found: Pace, game: Battle, element: Element) -> Pace:
    if not sea_of(game).marker(FOULED, element):
        return found
    # Damage already halves it, and half its BMF is all that the rule asks.
    return replace(found, share=min(found.share, 1 if element.damaged else 0.5), rules=("UW-18", *found.rules))
