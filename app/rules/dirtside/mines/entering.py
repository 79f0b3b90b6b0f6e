"""What a minefield does to an element that enters it, or moves or acts in it (DS-MINE-1, DS-MINE-4)."""

from collections.abc import Iterator
from math import dist

from msgspec.structs import replace

from app.engine.options import Choice
from app.engine.orders import spot
from app.engine.questions import Pick
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.table.shapes import Path, entering
from app.engine.umpire import Step
from app.rules.dirtside import obeying
from app.rules.dirtside.aftermath import Aftermath
from app.rules.dirtside.arms import armour_of
from app.rules.dirtside.chits import Draw, chances
from app.rules.dirtside.confidence import attacked
from app.rules.dirtside.damage import Hit, infantry_draw, strike
from app.rules.dirtside.field import Field, field_for
from app.rules.dirtside.hidden import reveal
from app.rules.dirtside.hooks import Encounter
from app.rules.dirtside.mines.fields import RADIUS, is_armed, is_engineer, is_inside, put_back, secret_kind
from app.rules.dirtside.nearby import elements_near
from app.rules.dirtside.order import change
from app.rules.dirtside.state import Element, Minefield, Umpire

CHITS = 2
FINISH, STOP, STOP_UNIT = "finish", "stop", "stop-unit"


def mine_draw(field: Field, element: Element) -> Draw:
    if design := field.design(element):
        armour = armour_of(design, "front" if element.is_airborne else "belly")
        return obeying.against(field, element, Draw(CHITS, "RY", armour, specials="BMT"))
    return infantry_draw(field, element, CHITS, "R" if element.dug_in else "RY")


def threatens(field: Field, minefield: Minefield, element: Element) -> bool:
    """As far as anyone can tell without turning it up."""
    if element.mode == "high" or (element.is_airborne and minefield.kind == "mines"):
        return False
    return is_armed(field, minefield) and (minefield.kind == "face_down" or not is_engineer(field, element))


def on_the_way(field: Field, element: Element, path: Path) -> Iterator[tuple[Minefield, float]]:
    for minefield in field.progress.minefields:
        inches = 0 if is_inside(minefield, path[0]) else entering(path, (minefield.at, RADIUS))
        if inches is not None and threatens(field, minefield, element):
            yield minefield, inches


def mine_encounters(field: Field, element: Element, path: Path) -> tuple[Encounter, ...]:
    found = on_the_way(field, element, path)
    return tuple(Encounter(inches, each.id, SetOffMines(element.id, each.id, True)) for each, inches in found)


def warnings(field: Field, paths: dict[str, Path]) -> list[tuple[str, str]]:
    """For the preview of a move."""
    notes = []
    for key, path in paths.items():
        element = field.elements[key]
        for minefield, _ in on_the_way(field, element, path):
            effects = chances(mine_draw(field, element)).items()
            lost = float(sum(weight for effect, weight in effects if effect.destroys))
            real = " if it is real" * (minefield.kind == "face_down")
            notes.append((f"{element.name} crosses {minefield.name}: {lost:.0%} to be destroyed{real}.", "DS-MINE-1"))
    return notes


@stored("dirtside.set_off_mines")
class SetOffMines(Step, frozen=True):
    element: str
    minefield: str
    moving: bool = False

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        element = field.elements[self.element]
        minefield = next((each for each in field.progress.minefields if each.id == self.minefield), None)
        if not minefield or element.status != "on_table":
            return
        kind = secret_kind(umpire, minefield) if minefield.kind == "face_down" else minefield.kind
        if element.is_airborne and kind != "jumping":
            return
        reveal(umpire, [element.id], "by entering a minefield", "DS-MINE-1")
        if minefield.kind == "face_down":
            put_back(umpire, minefield.id, None if kind == "dummy" else replace(minefield, kind=kind))
            what = {"dummy": "a dummy", "mines": "real", "jumping": "real, with jumping mines"}[kind]
            text = f"{element.name} entered {minefield.name}, which was {what}."
            umpire.log(text, "DS-MINE-1", side=element.side, marks=spot(minefield.at))
        if kind == "dummy":
            return
        attacked(umpire, element.unit, None, marks=bool(element.troops))
        draw, rules = mine_draw(field, element), ("DS-MINE-1", "DS-MINE-4")
        strike(umpire, element.id, Hit(draw=draw, cause="mine", side=minefield.side, what=minefield.name, rules=rules))
        if self.moving and element.side in field.setup.baselines:
            umpire.then(PressOn(element.id, minefield.kind == "face_down"))


@stored("dirtside.press_on")
class PressOn(Step, frozen=True):
    """A survivor may stop. If the field was a `surprise`, so may the rest of its unit, which has yet to reach it."""

    element: str
    surprise: bool

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        element = field.elements[self.element]
        unit = field.units[element.unit]
        moving = [each for each in field.standing(unit) if each.moved and not (each.halted or each.immobilised)]
        waiting = [each for each in moving if not each.travelled and each.id != element.id and self.surprise]
        choices = [Choice(STOP, f"Stop {element.name} here")] * (element in moving)
        choices += [Choice(STOP_UNIT, f"Stop the rest of {unit.name}")] * bool(waiting)
        # Whether hidden elements are waiting to move is not to be told by a pause.
        if element not in moving and not any(each.seen_by == PUBLIC for each in waiting):
            return
        question = Pick(
            unit.side,
            topic="minefield",
            text=f"{element.name} has struck mines. Each element draws once a field in this activation. Carry on?",
            doing="decide on a minefield",
            choices=(Choice(FINISH, "Finish the move"), *choices),
            rule="DS-MINE-4",
            unit=unit.id,
            absent=FINISH,
        )
        if (choice := umpire.ask(question).choice) != FINISH:
            change(umpire, element.id, *(each.id for each in waiting if choice == STOP_UNIT), halted=True)
            who = unit.name if choice == STOP_UNIT else element.name
            umpire.log(f"{who} stopped for the mines.", "DS-MINE-4", side=unit.side)


@stored("dirtside.mines_underfoot")
class MinesUnderfoot(Step, frozen=True):
    """Follows an order: mines attack those that acted or turned among them, and a move through mines is tested for.

    `actors` are those that acted outside an activation.
    """

    unit: str
    actors: tuple[str, ...] = ()

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        standing = field.standing(field.units[self.unit])
        stirred = [each for each in standing if each.acted or each.moved or each.spent or each.id in self.actors]
        for minefield in field.progress.minefields:
            exposed = [each for each in stirred if minefield.id not in each.met and threatens(field, minefield, each)]
            # On a real table the players declare it.
            if not field.mapless and any(dist(each.at, minefield.at) <= 2 * RADIUS for each in exposed):
                inside = {
                    each.id for each in elements_near(umpire, exposed[0].side, minefield.at, RADIUS, minefield.name)
                }
                for key in (each.id for each in exposed if each.id in inside):
                    change(umpire, key, met=(*field_for(umpire).elements[key].met, minefield.id))
                    umpire.then(SetOffMines(key, minefield.id))
        for minefield in (each for each in field.progress.minefields if each.layer and is_armed(field, each)):
            put_back(umpire, minefield.id, replace(minefield, layer=None))
            umpire.log(f"{minefield.name} went live.", "DS-MINE-2", side=minefield.side, marks=spot(minefield.at))
        umpire.then(Aftermath())
