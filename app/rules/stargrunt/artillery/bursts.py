"""Where a salvo lands, and what it does there (SG-ART-3 to SG-ART-6)."""

from math import dist

from app.engine.dice import Check
from app.engine.log import Mark
from app.engine.stored import stored
from app.engine.table.shapes import Point, in_blast, moved, place, rounded
from app.engine.umpire import Step
from app.rules.stargrunt.artillery.blast import BASE_RADIUS, Reached, victims
from app.rules.stargrunt.artillery.state import WARHEADS, Battery, Warhead
from app.rules.stargrunt.casualties import apply_hits, shake, strike
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.hidden import reveal
from app.rules.stargrunt.situations import Notes, cited, vehicle_armour
from app.rules.stargrunt.state import Umpire, Unit
from app.rules.stargrunt.tape import known_as, which
from app.rules.stargrunt.vehicles.damage import Damage
from app.rules.stargrunt.vehicles.designs import design_of
from app.rules.stargrunt.vehicles.hull import TOP, armour_class
from app.rules.stargrunt.vehicles.penetration import Blow


def fall_of_shot(umpire: Umpire, battery: Battery, aim: Point, accuracy: Check, *rules: str) -> list[Point]:
    side, twelve = battery.side, field_of(umpire.game).homeward(battery.side) + 180
    falls = []

    def scattered(start: Point, what: str, die: int, times: int = 1) -> Point:
        hour = umpire.roll(side, f"{what}, clock direction", 12)
        inches = times * umpire.roll(side, f"{what}, distance", die)
        falls.append(f"{what}: {inches}\" toward {hour} o'clock.")
        return rounded(moved(start, twelve + 30 * hour, inches))

    on_target = umpire.test(side, accuracy)
    first = aim if on_target else scattered(aim, "Miss", 8, times=umpire.unlogged[-1].value)
    rounds = [first, *(scattered(first, f"Round {number}", 6) for number in range(2, battery.tubes + 1))]
    text = f"Fire from {battery.name} came down " + ("on target." if on_target else f'{dist(aim, first):.0f}" wide.')
    if falls and umpire.game.setup.mapless:
        others = ", and other rounds are measured from the first" * (battery.tubes > 1)
        text += f" {' '.join(falls)} Twelve is straight away from the firer's edge{others}."
    marks = [Mark("spot", (place(at),)) for at in rounds]
    umpire.log(text, "SG-ART-2", "SG-ART-3", "SG-ART-4", "SG-DICE-6", *rules, side=side, marks=marks)
    return rounds


@stored("stargrunt.uncover")
class Uncover(Step, frozen=True):
    """A step of its own, as is the burst, so that players at a real table are told where to measure from."""

    battery: Battery
    rounds: tuple[Point, ...]

    def run(self, umpire: Umpire) -> None:
        units, radius = umpire.game.units, self.battery.radius
        names = {key: unit.name for key, unit in units.items() if unit.role == "marker" and unit.status == "on_table"}

        def is_covered(key: str) -> bool:
            return any(in_blast(at, radius, units[key].centre, BASE_RADIUS) for at in self.rounds)

        for key in which(umpire, self.battery.side, f'markers are within {radius}" of a round', names, is_covered):
            # Revealing a sniper lifts his other markers.
            if umpire.game.units[key].status == "on_table":
                reveal(umpire, units[key], "by the shelling", "SG-HID-5")


@stored("stargrunt.burst")
class Burst(Step, frozen=True):
    """The whole salvo is one attack, on whoever stood there as it fell."""

    battery: Battery
    warhead: Warhead
    rounds: tuple[Point, ...]

    def run(self, umpire: Umpire) -> None:
        for unit, bursts in victims(umpire, self.battery, self.rounds):
            text = f"{unit.name} was caught by {len(bursts)} {self.warhead} round{'s' * (len(bursts) > 1)}."
            rules = ("SG-ART-5", "SG-ART-6", *(cited(_roof(umpire, unit)[1]) if unit.vehicle else ()))
            umpire.log(text, *rules, side=unit.side, marks=[Mark("spot", (place(unit.centre),))])
            if unit.vehicle:
                _on_vehicle(umpire, unit, self.battery, self.warhead, len(bursts))
            else:
                reached = [pair for each in bursts for pair in each]
                _on_infantry(umpire, unit, self.battery.id, WARHEADS[self.warhead][0], reached)


def _roof(umpire: Umpire, unit: Unit) -> tuple[int, Notes]:
    return vehicle_armour(field_of(umpire.game), unit, armour_class(design_of(umpire.game.setup, unit), TOP))


def _on_vehicle(umpire: Umpire, unit: Unit, battery: Battery, warhead: Warhead, count: int) -> None:
    damage, (_, impact, times) = Damage(umpire, unit), WARHEADS[warhead]
    for _ in range(count):
        if not damage.lost:
            damage.hit(Blow(impact, times, battery.weapon_class, TOP, _roof(umpire, unit)[0]))
    damage.settle(battery.id, artillery=True)


def _on_infantry(umpire: Umpire, unit: Unit, by: str, impact: int, reached: Reached) -> None:
    hits = []
    for number, (figure, cover) in enumerate(reached, 1):
        hit = f"Hit {number} on {unit.name}, {known_as(umpire.game.setup, figure)}"
        hits.append(strike(umpire, unit, figure, impact, cover + (unit.in_position and not figure.left), hit=hit))
    losses = apply_hits(umpire, unit.id, hits)
    with_the_unit = any(not figure.left for figure, _ in reached)
    shake(umpire, unit.id, by, losses, suppresses=with_the_unit, artillery=True)
