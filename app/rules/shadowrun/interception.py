"""Carrying a move out, past any enemies who can strike at it (SR-MOVE-3)."""

from itertools import pairwise
from math import dist
from typing import Annotated

from app.engine.measures import Measure, asked
from app.engine.options import Choice
from app.engine.orders import along
from app.engine.questions import Pick
from app.engine.stored import stored
from app.engine.table.shapes import Path, Point, bearing, closest, length, rounded
from app.engine.umpire import Step
from app.rules.shadowrun import hooks, house, pools
from app.rules.shadowrun.blows import can_react, guard
from app.rules.shadowrun.character import pace
from app.rules.shadowrun.field import ARMS_LENGTH, SLACK, Field, field_of
from app.rules.shadowrun.hidden import SpringAmbushes
from app.rules.shadowrun.kit import Metres
from app.rules.shadowrun.melee import Melee
from app.rules.shadowrun.order import amend, relocate, say
from app.rules.shadowrun.situations import forbidden
from app.rules.shadowrun.skills import weapon_ability
from app.rules.shadowrun.state import Fight, Umpire, Unit

INTERCEPTION = "interception"
LET_PASS = "pass"


@stored("shadowrun.crossing")
class Crossing(Measure, frozen=True):
    """`passes` are the enemies whom a move passes within 1 m, in order."""

    metres: Annotated[Metres, asked("Distance", unit=" m", remember="never")] = 1
    rough: Annotated[bool, asked("Over rough ground?", remember="never")] = False
    passes: Annotated[tuple[str, ...], asked("Passing or leaving within 1 m of", remember="never")] = ()


@stored("shadowrun.meeting")
class Meeting(Measure, frozen=True):
    """The first enemy whom the rest of a move passes, and how far along."""

    enemy: Annotated[str, asked("Who is passed first?", remember="never")] = ""
    metres: Annotated[Metres, asked("After", quick=range(4), unit=" m", remember="never")] = 0


def _nearest(path: Path, at: Point) -> tuple[int, Point]:
    """The leg that comes nearest, and where."""
    return min(enumerate(closest(a, b, at) for a, b in pairwise(path)), key=lambda leg: dist(leg[1], at))


def may_intercept(field: Field, unit: Unit) -> list[Unit]:
    """Those who could, if it passed them."""
    acting = field.acting(unit)
    free = (each for each in field.enemies(unit) if each.id not in (*acting.targets, *acting.intercepted_by))
    return [each for each in free if can_react(each, unit) and not _is_barred(field.game, each, unit)]


def _is_barred(game: Fight, unit: Unit, mover: Unit) -> bool:
    by_house_rule = forbidden(house.MAY_STRIKE, game, unit, mover, ["intercepting"])
    return hooks.NO_INTERCEPTION(by_house_rule is not None, game, (unit, mover))


def interceptors(field: Field, unit: Unit, path: Path) -> tuple[str, ...]:
    found, limit = [], ARMS_LENGTH + SLACK
    for enemy in field.enemies(unit):
        leg, at = _nearest(path, enemy.at)
        if dist(at, enemy.at) <= limit < dist(path[-1], enemy.at) and enemy in may_intercept(field, unit):
            found.append((leg, dist(path[leg], at), enemy.id))
    return tuple(key for _, _, key in sorted(found))


@stored("shadowrun.advance")
class Advance(Step, frozen=True):
    """Go as far as the next interception. `boxes` is the mover's damage before the last one.

    On a real table there is no path, and `metres` are still to go.
    """

    unit: str
    path: Path
    passes: tuple[str, ...] = ()
    boxes: int | None = None
    metres: float = 0

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        if (unit := field.units.get(self.unit)) is None:
            return
        if self.boxes is not None and unit.physical + unit.stun > self.boxes:
            amend(umpire, unit.id, stopped=True)
            say(umpire, unit, "was stopped short", "SR-MOVE-3")
        elif enemies := [each for key in self.passes for each in field.enemies(unit) if each.id == key]:
            self._meet(umpire, field, unit, enemies)
            return
        else:
            path = (unit.at, *self.path)
            _go(umpire, field, unit, path, length(path) if self.path else self.metres)
        umpire.then(SpringAmbushes())

    def _meet(self, umpire: Umpire, field: Field, unit: Unit, enemies: list[Unit]) -> None:
        path, rest = (unit.at, *self.path), self.path
        if self.path:
            leg, at = _nearest(path, enemies[0].at)
            path, rest = (*path[: leg + 1], rounded(at)), path[leg + 1 :]
        met = umpire.measure(
            unit.side,
            f"{unit.name}'s move as far as the next enemy",
            Meeting,
            lambda: Meeting(enemies[0].id, length(path)),
            offered={"enemy": {each.id: each.name for each in enemies}},
            skip=["enemy"] * (len(enemies) == 1),
            usual=Meeting(enemies[0].id),
        )
        metres = met.metres if self.path else min(met.metres, self.metres)
        _go(umpire, field, unit, path, metres)
        amend(umpire, unit.id, intercepted_by=(*field.acting(unit).intercepted_by, met.enemy))
        others, left = tuple(each.id for each in enemies if each.id != met.enemy), max(0, self.metres - metres)
        umpire.then(Intercept(met.enemy, unit.id), Advance(unit.id, rest, others, unit.physical + unit.stun, left))


def _go(umpire: Umpire, field: Field, unit: Unit, path: Path, metres: float) -> None:
    if metres:
        heading = round(bearing(path[0], path[-1]), 1) if field.has_places else unit.heading
        relocate(umpire, unit.id, path[-1], moved=round(unit.moved + metres, 2), heading=heading, cornered=False)
        did = "ran" if unit.gait == "run" else "crawled" if unit.prone else "walked"
        say(umpire, unit, f"{did} {metres:.1f} m", *pace(field.game, unit).rules, marks=along("move", *path))


@stored("shadowrun.intercept")
class Intercept(Step, frozen=True):
    unit: str
    mover: str

    def run(self, umpire: Umpire) -> None:
        game = umpire.game
        unit, mover = game.units.get(self.unit), game.units.get(self.mover)
        if not (unit and mover and unit.fighting):
            return
        arm = guard(game, unit)
        most = pools.most_for(unit, weapon_ability(game, unit, arm))
        strikes = (Choice(each.id, f"Strike with {each.label}") for each in pools.dice_choices(most))
        question = Pick(
            unit.side,
            topic=INTERCEPTION,
            text=f"{mover.name} is passing {unit.name}, who can strike for free.{pools.at_stake(unit)}",
            doing="intercept",
            choices=(*strikes, Choice(LET_PASS, "Let them pass")),
            rule="SR-MOVE-3",
            unit=unit.id,
            other=mover.id,
            absent="0",
        )
        if (answer := umpire.ask(question).choice) == LET_PASS:
            say(umpire, unit, f"let {mover.name} pass", "SR-MOVE-3")
        else:
            umpire.then(Melee(unit.id, mover.id, arm, int(answer), interception=True))
