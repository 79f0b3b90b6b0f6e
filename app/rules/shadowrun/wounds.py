"""Condition monitors, and what follows a wound: knockdown, shock and loss of nerve."""

from math import dist
from typing import Annotated

from msgspec.structs import replace

from app.engine.measures import Measure, asked
from app.engine.options import Option, choices
from app.engine.orders import along, spot
from app.engine.stored import stored
from app.engine.table.shapes import Point, rounded, towards
from app.engine.umpire import Step
from app.rules.shadowrun import hooks, house
from app.rules.shadowrun.character import BOXES_FILLED, rating, track_level
from app.rules.shadowrun.chase.conveyances import jolted, vehicle_of
from app.rules.shadowrun.dice import Test, counted, roll_test
from app.rules.shadowrun.field import Field, field_for
from app.rules.shadowrun.order import change, relocate, say
from app.rules.shadowrun.situations import changes
from app.rules.shadowrun.skills import plain_test
from app.rules.shadowrun.state import BOXES, Fight, Umpire, Unit, Wound

LEVELS = ("no", "Light", "Moderate", "Serious", "Deadly")
DEADLY = 4

NERVE = Option(
    id="nerve",
    name="Professional Rating",
    text="What an NPC does when it is hurt as badly as its Professional Rating allows.",
    choices=choices({"quit": "It quits the fight", "test": "It may stay, with a Willpower test"}),
    rules=("SR-NPC-1",),
)


@stored("shadowrun.room")
class Room(Measure, frozen=True):
    clear: Annotated[bool, asked("Is there room to be driven back?", remember="never")] = True


def marked(unit: Unit, boxes: int, stun: bool) -> Unit:
    """SR-DMG-2, SR-DMG-4."""
    total = unit.stun + boxes * stun
    physical = unit.physical + (max(0, total - BOXES) if stun else boxes)
    return settled(replace(unit, stun=min(BOXES, total), physical=physical, stabilised=unit.stabilised and not boxes))


def settled(unit: Unit) -> Unit:
    """SR-DMG-5."""
    return unit if unit.conscious else replace(unit, prone=True, pools={}, holding=False, aim=None, next_phase=0)


def fell(umpire: Umpire, unit_id: str) -> None:
    unit = change(umpire, unit_id, prone=True)
    umpire.then(*hooks.AFTER_FALL((), field_for(umpire, unit_id).game, unit))


@stored("shadowrun.take_wound")
class TakeWound(Step, frozen=True):
    wound: Wound

    def run(self, umpire: Umpire) -> None:
        hit, level, progress = self.wound.hit, self.wound.level, umpire.game.progress
        before = field_for(umpire, hit.victim).units[hit.victim]
        if hit.by and hit.victim in progress.together:
            umpire.advance(deferred=(*progress.deferred, self.wound))
            say(umpire, before, "was hit, but acts in the same instant and does so first", "SR-INIT-5")
            return
        game = field_for(umpire, hit.victim).game
        if before.profile.vehicle:
            _dent(umpire, game, before, level * (not hit.stun))
            return
        unit = jolted(game, before, marked(before, BOXES_FILLED[level], hit.stun), level)
        umpire.put(unit)
        took = f"took a {LEVELS[level]}{' Stun' * hit.stun} wound ({unit.physical} Physical, {unit.stun} Stun)"
        if unit.conscious:
            say(umpire, unit, took, "SR-DMG-2", "SR-DMG-3", marks=spot(unit.at))
            umpire.then(
                *[Knockdown(self.wound)] * (hit.knockdown is not None and not (unit.prone or vehicle_of(game, unit)))
            )
            umpire.then(*[Shock(self.wound)] * hit.shock, Nerve(unit.id))
        else:
            fate = "is dead" if unit.dead else "is unconscious and bleeding" if unit.bleeding else "is unconscious"
            say(umpire, unit, f"{took}, and {fate}", "SR-DMG-2", "SR-DMG-4", "SR-DMG-5", marks=spot(unit.at))
            if before.conscious:
                fell(umpire, unit.id)
        umpire.then(*hooks.AFTER_WOUND((), field_for(umpire, unit.id).game, self.wound))


def _dent(umpire: Umpire, game: Fight, before: Unit, level: int) -> None:
    """SR-VEH-17."""
    unit = replace(before, physical=min(BOXES, before.physical + BOXES_FILLED[level]))
    umpire.put(jolted(game, before, unit, level))
    fate = f" ({unit.physical} of {BOXES} boxes)" if unit.conscious else ", and is wrecked"
    say(umpire, unit, f"took {LEVELS[level]} damage{fate}", "SR-VEH-17", marks=spot(unit.at))


def _pushed_to(field: Field, unit: Unit, by: Unit) -> Point | None:
    to = rounded(towards(by.at, unit.at, dist(by.at, unit.at) + 1))
    clear = field.ground.cost((unit.at, to), field.going) <= 2 and not field.is_taken(unit, to)
    return to if clear and by.at != unit.at else None


@stored("shadowrun.knockdown")
class Knockdown(Step, frozen=True):
    wound: Wound

    def run(self, umpire: Umpire) -> None:
        hit, field = self.wound.hit, field_for(umpire, self.wound.hit.victim)
        unit, by = field.units[hit.victim], field.units.get(hit.by or "")
        body, modifiers = rating(field.game, unit, "body"), changes(house.KNOCKDOWN, field.game, unit)
        test = Test("Body", body, hit.knockdown or 0, modifiers, rules=("SR-DMG-6", "SR-DMG-7"))
        successes = roll_test(umpire, unit, test, f"needed more than {self.wound.level} to stand firm").successes
        if not successes:
            fell(umpire, unit.id)
            say(umpire, unit, "was knocked down", "SR-DMG-6")
        elif successes <= self.wound.level and by and field.has_ground and hooks.PUSHED(True, field.game, unit):
            to = _pushed_to(field, unit, by) if field.has_places else None
            if umpire.measure(unit.side, f"the metre behind {unit.name}", Room, lambda: Room(to is not None)).clear:
                relocate(umpire, unit.id, to or unit.at)
                say(umpire, unit, "was driven back 1 m", "SR-DMG-6", marks=along("retreat", unit.at, to or unit.at))
            elif hit.melee:
                change(umpire, unit.id, cornered=True)
                say(umpire, unit, "had no room to give, and is at +2 until it moves", "SR-DMG-6")


@stored("shadowrun.shock")
class Shock(Step, frozen=True):
    wound: Wound

    def run(self, umpire: Umpire) -> None:
        hit, game = self.wound.hit, field_for(umpire, self.wound.hit.victim).game
        unit = game.units[hit.victim]
        name = max(("body", "willpower"), key=lambda each: rating(game, unit, each))
        score = roll_test(umpire, unit, Test(name.title(), rating(game, unit, name), 4), "fought the shock", "SR-MEL-4")
        if (turns := hit.power - hit.armour - score.successes) > unit.shocked:
            change(umpire, unit.id, shocked=turns)
            say(umpire, unit, f"is at +2 for {counted(turns, 'turn')}", "SR-MEL-4", "SR-MEL-5")


@stored("shadowrun.nerve")
class Nerve(Step, frozen=True):
    unit: str

    def run(self, umpire: Umpire) -> None:
        game = field_for(umpire, self.unit).game
        unit = game.units[self.unit]
        if not unit.fighting or track_level(max(unit.physical, unit.stun)) < unit.profile.professional:
            return
        if game.setup.options["nerve"] == "test":
            test = plain_test(game, unit, "willpower", 4)
            if roll_test(umpire, unit, test, "tried to stay in the fight", "SR-NPC-1").successes:
                return
        change(umpire, unit.id, quit=True, holding=False, next_phase=0)
        say(umpire, unit, "had had enough, and quit the fight", "SR-NPC-1")
