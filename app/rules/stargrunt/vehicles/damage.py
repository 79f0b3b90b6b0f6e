"""What one attack does to a vehicle and to those inside it (SG-HVY-3 to SG-HVY-5, SG-HVY-8, SG-HVY-10, SG-HVY-11)."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import count

from msgspec.structs import replace

from app.engine.dice import Modifier
from app.engine.orders import spot
from app.rules.stargrunt.casualties import SIDEARM, Hit, Losses, apply_hits, armour_of, shake
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.formation import relocated
from app.rules.stargrunt.morale import confidence_test, suppressed, threats_from_fire
from app.rules.stargrunt.situations import cited
from app.rules.stargrunt.state import Arm, Figure, Umpire, Unit
from app.rules.stargrunt.tape import resolve_each
from app.rules.stargrunt.vehicles import hull
from app.rules.stargrunt.vehicles.designs import design_of, passengers_of
from app.rules.stargrunt.vehicles.penetration import (
    DESTROYED,
    DISABLED,
    HELD,
    SUSPENSION,
    SYSTEMS,
    Blow,
    breaks_suspension,
    glance,
    penetrate,
    survive_bullets,
    survive_wreck,
)

BAIL_OUT_RANGE = 2
SQUAD_CREWED = "squad-crewed"


def change_vehicle(umpire: Umpire, unit_id: str, **fields: object) -> None:
    unit = umpire.game.units[unit_id]
    if unit.vehicle:
        umpire.put(replace(unit, vehicle=replace(unit.vehicle, **fields)))


def empty_hull(field: Field, vehicle: Unit, suffix: str, name: str, **fields: object) -> Unit:
    """A record of the vehicle alone, out of play. Its crew keep their unit, and so their place in the command."""
    stem = f"{vehicle.id[:36]}-{suffix}"
    key = next(key for key in (stem + str(number or "") for number in count()) if key not in field.units)
    return Unit(
        id=key,
        name=name,
        side=vehicle.side,
        role="vehicle",
        status="gone",
        figures=(Figure(id=0, at=vehicle.centre),),
        facing=vehicle.facing,
        vehicle=vehicle.vehicle and replace(vehicle.vehicle, **fields),
    )


class Damage:
    """Takes each hit of one attack, and then `settle` gives their one marker and one test."""

    def __init__(self, umpire: Umpire, vehicle: Unit) -> None:
        self.umpire, self.vehicle = umpire, vehicle
        self.design = design_of(umpire.game.setup, vehicle)
        self.aboard = [vehicle.id, *(unit.id for unit in passengers_of(umpire.game, vehicle))]
        self.losses: dict[str, Losses] = defaultdict(Losses)
        self.struck = self.lost = self.destroyed = self.stopped = False

    def _log(self, text: str, *rules: str) -> None:
        self.umpire.log(text, *rules, side=self.vehicle.side, marks=spot(self.vehicle.centre))

    def _in_play(self) -> list[Unit]:
        return list(filter(None, map(field_of(self.umpire.game).in_play, self.aboard)))

    def _penetrate(self, blow: Blow) -> str:
        each = (f"Impact on {self.vehicle.name}", f"{blow.face.capitalize()} armour of {self.vehicle.name}")
        return resolve_each(self.umpire, self.vehicle.side, str(blow), each, penetrate, *blow.dice)

    def hit(self, blow: Blow) -> None:
        """From step 2 of SG-HVY-3."""
        self.struck = True
        result = self._penetrate(blow)
        if result == HELD:
            self._log(f"The {blow.face} armour of {self.vehicle.name} held.", "SG-HVY-3", "SG-VEH-2")
            self._glance(blow)
            return
        self.lost = True
        self.destroyed |= result == DESTROYED
        self._log(f"{self.vehicle.name} was {result} through its {blow.face}.", "SG-HVY-3", "SG-VEH-2", "SG-HVY-5")
        self._hurt(survive_wreck, blow.weapon_class * (2 if result == DESTROYED else 1))

    def rake(self, blow: Blow | None) -> None:
        """SG-HVY-8: a success with small arms, and the blow if they may get through."""
        self.struck = True
        if blow is None:
            return
        result = self._penetrate(blow)
        told = {HELD: "kept the rounds out", DISABLED: "was holed", DESTROYED: "was holed and disabled"}[result]
        self._log(f"{self.vehicle.name} {told}.", "SG-HVY-8", "SG-HVY-10", "SG-VEH-2")
        if result != HELD:
            self.lost = result == DESTROYED
            self._hurt(survive_bullets)

    def _glance(self, blow: Blow) -> None:
        umpire, unit, suspension = self.umpire, self.umpire.game.units[self.vehicle.id], self.design.suspension
        result, text = umpire.resolve(unit.side, "Non-penetrating hit", glance), "took no damage"
        if result == SYSTEMS:
            change_vehicle(umpire, unit.id, systems_down=True)
            text = "lost its systems, and cannot fire or communicate until they are repaired"
        elif result == SUSPENSION and suspension and unit.vehicle and not unit.vehicle.immobilised:
            text = "was hit in the suspension, but kept going"
            label = f"Impact × {blow.times}, then suspension"
            if umpire.resolve(
                unit.side,
                label,
                breaks_suspension,
                blow.impact,
                blow.times,
                suspension,
                luck_of=(umpire.game.setup.opponent(unit.side), unit.side),
            ):
                change_vehicle(umpire, unit.id, immobilised=True)
                self.stopped, text = True, "was immobilised"
        self._log(f"{unit.name} {text}.", "SG-HVY-4")

    def _hurt(self, procedure: Callable[..., str], *args: Hashable) -> None:
        for unit in self._in_play():
            hits, label = [], f"Inside, {unit.name}"
            for each in (*unit.fit, *unit.carried):
                armour, notes = armour_of(field_of(self.umpire.game), unit, each)
                result = self.umpire.resolve(unit.side, label, procedure, armour, *args, luck_of=unit.side)
                hits.append(Hit(unit.id, each.id, result, cited(notes)))
            before, more = self.losses[unit.id], apply_hits(self.umpire, unit.id, hits)
            self.losses[unit.id] = Losses(before.fell + more.fell, before.leader or more.leader)
        self.lost |= not self.umpire.game.units[self.vehicle.id].fit

    def settle(self, by: str, artillery: bool = False) -> None:
        umpire, leaving = self.umpire, set()
        if self.stopped and not self.lost:
            threat = Modifier(3, "immobilised", "SG-HVY-4")
            leaving = {unit.id for unit in self._in_play() if not confidence_test(umpire, unit.id, threat)}
        if self.lost or self.vehicle.id in leaving:
            leaving = set(self.aboard)
            self._abandon()
        for unit in self._in_play():
            if unit.id in leaving:
                self._bail_out(unit)
                shake(umpire, unit.id, by, self.losses[unit.id], suppresses=False, artillery=artillery)
            elif unit.vehicle:
                # The test for being immobilised stands for that of a first suppression: one attack, one test.
                umpire.put(replace(unit, was_suppressed=unit.was_suppressed or self.stopped))
                shake(umpire, unit.id, by, self.losses[unit.id], self.struck or unit.travelling, artillery)
            else:
                self._shake_passengers(unit, artillery)

    def _shake_passengers(self, unit: Unit, artillery: bool) -> None:
        """SG-VEH-6: they test for their losses, but are never suppressed."""
        lost = self.losses[unit.id]
        events = ["casualties"] * bool(lost.fell) + ["more fell than are left"] * (lost.fell > len(unit.fit))
        if threats := threats_from_fire(unit, events + ["leader down"] * lost.leader, artillery):
            confidence_test(self.umpire, unit.id, *threats)

    def _abandon(self) -> None:
        field = field_of(self.umpire.game)
        unit = field.units[self.vehicle.id]
        crew = replace(unit, role="squad", vehicle=None, travelling=False, suppression=())
        if SQUAD_CREWED not in unit.traits:
            figures = tuple(replace(each, arms=(Arm(SIDEARM),)) for each in unit.figures)
            crew = replace(crew, name=f"{unit.name[:75]} crew", figures=figures)
        # No entry of the log may leave passengers in what is no longer a vehicle.
        inside = (each for each in self._in_play() if each.aboard)
        self.umpire.put(*(replace(each, status="on_table", aboard=None) for each in inside))
        wreck = empty_hull(field, unit, "wreck", f"Wreck of {unit.name[:70]}", wrecked=True, destroyed=self.destroyed)
        self.umpire.put(crew, wreck)
        self._log(f"{unit.name} was left a wreck.", "SG-HVY-11", "SG-VEH-6")

    def _bail_out(self, unit: Unit) -> None:
        field, vehicle = field_of(self.umpire.game), self.vehicle
        on_foot = replace(suppressed(unit, ""), status="on_table", aboard=None, was_suppressed=True)
        # Each unit takes its own side of the hull, if the ground allows.
        turns = (90, 180, 270, 0) * 2
        places = hull.beside(field.setup, vehicle, 0.5, turns[self.aboard.index(unit.id) % 4 :])
        placed = (hull.set_down(field, vehicle, on_foot, at, BAIL_OUT_RANGE) for at in places)
        self.umpire.put(next(filter(None, placed), None) or relocated(field, on_foot, vehicle.centre))
        self._log(f"{unit.name} bailed out, suppressed.", "SG-HVY-11")
