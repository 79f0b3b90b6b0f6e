"""What follows a declaration."""

from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.dirtside.aftermath import Aftermath
from app.rules.dirtside.apfc import REACH, Belt
from app.rules.dirtside.field import field_for
from app.rules.dirtside.hidden import reveal
from app.rules.dirtside.mines.entering import SetOffMines, threatens
from app.rules.dirtside.nearby import elements_near, which
from app.rules.dirtside.order import change
from app.rules.dirtside.state import Element, Umpire
from app.rules.dirtside.victory import check_armies


@stored("dirtside.check_armies")
class CheckArmies(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        check_armies(umpire)


@stored("dirtside.recorded")
class Recorded(Step, frozen=True):
    """A declared loss has the tests that any other has, and may end the battle."""

    def run(self, umpire: Umpire) -> None:
        umpire.then(Aftermath(), CheckArmies())


@stored("dirtside.among_mines")
class AmongMines(Step, frozen=True):
    unit: str
    minefield: str

    def run(self, umpire: Umpire) -> None:
        standing = field_for(umpire).standing(field_for(umpire).units[self.unit])
        reveal(umpire, (each.id for each in standing), "by entering a minefield", "DS-MINE-1")
        field = field_for(umpire)
        unit = field.units[self.unit]
        for mines in (each for each in field.progress.minefields if each.id == self.minefield):
            exposed = [e for e in field.standing(unit) if mines.id not in e.met and threatens(field, mines, e)]
            about = f'which of {unit.name} moved or acted within 2" of {mines.name}'
            for each in which(umpire, unit.side, about, exposed, usually_all=True) if exposed[1:] else exposed:
                change(umpire, each.id, met=(*each.met, mines.id))
                umpire.then(SetOffMines(each.id, mines.id))
        umpire.then(Recorded())


@stored("dirtside.trip_belt")
class TripBelt(Step, frozen=True):
    vehicle: str

    def run(self, umpire: Umpire) -> None:
        vehicle = field_for(umpire).elements[self.vehicle]

        def is_enemy_team(element: Element) -> bool:
            return bool(element.troops) and element.side != vehicle.side

        reveal(umpire, [vehicle.id], "by an APFC belt")
        teams = elements_near(umpire, vehicle.side, vehicle.at, REACH, vehicle.name, is_enemy_team)
        umpire.then(*(Belt(vehicle.id, each.id) for each in teams), CheckArmies())
