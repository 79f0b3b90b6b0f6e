"""Escape Tests, and how a chase ends."""

from app.engine.dice import Modifier
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.shadowrun import hooks, victory
from app.rules.shadowrun.character import rating, wounds
from app.rules.shadowrun.chase.handling import terrain
from app.rules.shadowrun.chase.line import crew, rivals, runners
from app.rules.shadowrun.dice import Test, roll_test
from app.rules.shadowrun.field import field_of
from app.rules.shadowrun.hooks import Testing
from app.rules.shadowrun.order import change, say
from app.rules.shadowrun.skills import by_house_rules
from app.rules.shadowrun.state import Fight, Umpire, Unit


def escape_test(game: Fight, pursuer: Unit, margin: int) -> tuple[Unit, Test]:
    """The pursuer's best pair of eyes, and its test to keep in sight a quarry that is so many successes ahead."""
    lookout = max(crew(game, pursuer), key=lambda each: (rating(game, each, "perception"), -wounds(each)))
    ground = terrain(game, pursuer, "escape")
    own = (ground, Modifier(wounds(lookout), "wounds", "SR-DMG-3"))
    testing = Testing(lookout, "other", pursuer)
    modifiers = tuple(each for each in hooks.MODIFIERS(own, game, testing) if each.amount)
    test = Test("Intelligence", rating(game, lookout, "perception"), margin, modifiers, rules=(ground.rule,))
    return lookout, by_house_rules(game, testing, test)


@stored("shadowrun.escape_tests")
class EscapeTests(Step, frozen=True):
    """All are rolled before anyone leaves, so that their order does not matter."""

    def run(self, umpire: Umpire) -> None:
        game, escaped, lost = umpire.game, [], []
        for quarry in runners(game):
            if quarry.course.manoeuvre != "flee" or quarry.course.crashed:
                continue
            after_it = [each for each in rivals(game, quarry) if each.course.manoeuvre != "flee" or each.course.crashed]
            shaken = [each for each in after_it if _shakes_off(umpire, quarry, each)]
            lost += [each for each in shaken if each.course.target in (None, quarry.id)]
            if len(shaken) == len(after_it):
                escaped.append(quarry)
        for conveyance in {each.id: each for each in lost}.values():
            _part(umpire, game, conveyance, "lost", "lost the trail, and left the chase")
        for conveyance in escaped:
            _part(umpire, game, conveyance, "escaped", "got clean away")


def _shakes_off(umpire: Umpire, quarry: Unit, pursuer: Unit) -> bool:
    if (margin := quarry.course.successes - pursuer.course.successes) <= 0:
        say(umpire, quarry, f"did not outdrive {pursuer.name}, and could not shake it off", "SR-VEH-14")
        return False
    lookout, test = escape_test(umpire.game, pursuer, margin)
    doing = f"tried to keep {quarry.name} in sight"
    return not roll_test(umpire, lookout, test, doing, "SR-VEH-14", "SR-VEH-15").successes


def _part(umpire: Umpire, game: Fight, conveyance: Unit, how: str, did: str) -> None:
    for unit in (*field_of(game).party(conveyance), *crew(game, conveyance)):
        change(umpire, unit.id, quit=True, parted=how, holding=False, next_phase=0)
    say(umpire, conveyance, did, "SR-VEH-14", "SR-VEH-15")


def check_chase(umpire: Umpire) -> bool:
    """End it if a side has nothing left in the running (SR-END-2)."""
    game = umpire.game
    left = {unit.side for unit in runners(game)}
    if len(left) == len(game.setup.sides) or game.setup.chase is None:
        return False
    quarry = game.setup.chase.quarry
    hunters = next(side.id for side in game.setup.sides if side.id != quarry)
    team = victory.team(game, quarry)
    away = sum(unit.parted == "escaped" and not unit.dead for unit in team)
    if quarry in left:
        victory.end(umpire, quarry, "nobody was left to give chase", "SR-END-2")
    elif away and 2 * away >= len(team):
        victory.end(umpire, quarry, "they got away", "SR-END-2")
    elif hunters in left:
        victory.end(umpire, hunters, "they ran the quarry down", "SR-END-2")
    elif any(unit.parted == "lost" for unit in team):
        victory.end(umpire, quarry, "their pursuers made off", "SR-END-2")
    else:
        victory.end(umpire, None, "neither side could go on", "SR-END-2")
    return True
