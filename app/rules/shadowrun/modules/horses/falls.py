"""Spooking, crashes and falls from the saddle (HO-13, HO-15, SR-ANI-5)."""

from app.engine.orders import spot
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.shadowrun.character import armour, rating
from app.rules.shadowrun.chase.boarding import beside
from app.rules.shadowrun.chase.conveyances import at_the_wheel, occupants, rated, speed
from app.rules.shadowrun.chase.crashes import Crash, CrashTest, impact, set_course
from app.rules.shadowrun.damage import Resist
from app.rules.shadowrun.field import field_for
from app.rules.shadowrun.hooks import Crashing
from app.rules.shadowrun.modules.horses.animals import mount_of, nature, rider_of
from app.rules.shadowrun.order import amend, change, relocate, say
from app.rules.shadowrun.state import Fight, Hit, Umpire, Unit
from app.rules.shadowrun.wounds import DEADLY

SPOOKED = "horses-spooked"


def _landing(game: Fight, unit: Unit, power: int, level: int) -> Resist:
    """A rider starts a level higher, whatever the animal rolls (SR-ANI-4)."""
    level, worn = min(DEADLY, level + (not unit.profile.animal)), armour(game, unit, "impact")
    rules = ("HO-13", *worn.house_rules)
    return Resist(Hit(victim=unit.id, power=power, level=level, armour=worn.value, takes_pool=False, rules=rules))


def crash_damage(steps: tuple[Step, ...], game: Fight, crash: Crashing) -> tuple[Step, ...]:
    if crash.conveyance.profile.animal is None:
        return steps
    alive = (each for each in (crash.conveyance, *crash.occupants) if not each.dead)
    return tuple(_landing(game, each, crash.power, crash.level) for each in alive)


def pushed(found: bool, game: Fight, unit: Unit) -> bool:
    return found and not (mount_of(game, unit) or (unit.profile.animal and occupants(game, unit)))


def after_fall(steps: tuple[Step, ...], game: Fight, unit: Unit) -> tuple[Step, ...]:
    """A mount that goes down on the move has crashed."""
    if mount_of(game, unit):
        return (*steps, Fall(unit.id))
    riders = occupants(game, unit) if unit.profile.animal else []
    if riders and (going := unit.course.jolted_at or speed(game, unit)):
        return (*steps, Crash(unit.id, going, ("HO-13", "SR-ANI-5")))
    return (*steps, *(Fall(each.id) for each in riders))


def unseated(game: Fight, unit: Unit) -> bool:
    """Only a referee's edit leaves someone in the saddle like this."""
    mount = mount_of(game, unit)
    return bool(mount and not mount.quit and (unit.prone or mount.prone or not mount.fighting))


@stored("horses.fall")
class Fall(Step, frozen=True):
    unit: str

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire, self.unit)
        game, unit = field.game, field.units[self.unit]
        if (mount := mount_of(game, unit)) is None:
            return
        going = speed(game, mount)
        if not unit.passenger:
            relocate(umpire, mount.id, mount.at, gait="still", moved=0)
            set_course(umpire, mount.id, manoeuvre=None, successes=0, jolted_at=0)
        on_foot = {"mount": None, "passenger": False, "at": beside(field, unit), "gait": "still", "moved": 0}
        change(umpire, unit.id, prone=True, thrown=not field.has_ground, **on_foot)
        amend(umpire, unit.id, stopped=True)
        say(
            umpire, unit, f"fell from {mount.name}{f' at speed {going}' * bool(going)}", "SR-ANI-5", marks=spot(unit.at)
        )
        umpire.then(*[_landing(game, unit, *impact(going))] * (not unit.dead))


def spooks(game: Fight, unit: Unit) -> bool:
    if unit.profile.animal is None or not unit.fighting or SPOOKED in unit.tallies:
        return False
    steady = nature(unit).broken and nature(unit).combat_trained
    return not steady and unit.physical + unit.stun >= rating(game, unit, "intelligence")


@stored("horses.spook")
class Spook(Step, frozen=True):
    unit: str

    def run(self, umpire: Umpire) -> None:
        game = field_for(umpire, self.unit).game
        animal = game.units[self.unit]
        if not spooks(game, animal):
            return
        change(umpire, animal.id, tallies=animal.tallies | {SPOOKED: 1}, bidden=None)
        if rider_of(game, animal):
            going = speed(game, animal) or rated(game, animal).cruising
            umpire.then(CrashTest(animal.id, going, "spooked", ("HO-15",)))
        else:
            say(umpire, animal, "spooked, with no rider to throw", "HO-15")


@stored("horses.ride_off")
class RideOff(Step, frozen=True):
    """A rider who quits the fight takes the mount, unless someone still fighting is on it."""

    unit: str

    def run(self, umpire: Umpire) -> None:
        game = field_for(umpire, self.unit).game
        unit = game.units[self.unit]
        mount = mount_of(game, unit)
        if not (mount and unit.quit) or any(each.fighting for each in occupants(game, mount)):
            return
        change(umpire, mount.id, quit=True, holding=False, next_phase=0)
        say(umpire, mount, f"carried {(at_the_wheel(game, mount) or unit).name} away", "SR-NPC-1")
