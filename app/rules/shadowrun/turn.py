"""The sequence of play."""

from msgspec.structs import replace

from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.shadowrun import action, hooks, victory
from app.rules.shadowrun.arenas import ARENAS
from app.rules.shadowrun.chase import boarding, crashes
from app.rules.shadowrun.declarations import DeclareAttack, next_to_declare
from app.rules.shadowrun.initiative import FillPools, OfferRelease, RollInitiative, count_down, due, holders
from app.rules.shadowrun.state import Umpire
from app.rules.shadowrun.wounds import TakeWound


@stored("shadowrun.opening")
class Opening(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        umpire.log(f"{umpire.game.setup.name} began.")


@stored("shadowrun.sequence")
class Sequence(Step, frozen=True):
    """Runs whenever nothing else is waiting, and finds what comes next."""

    def run(self, umpire: Umpire) -> None:
        game, progress = umpire.game, umpire.game.progress
        if not progress.acting and _land_wounds(umpire):
            return
        if progress.turn and boarding.stranded(game):
            umpire.then(boarding.StepDown())
            return
        if crash := crashes.due(game):
            umpire.then(crash)
            return
        if not progress.deferred and ARENAS[progress.arena].decide(umpire):
            return
        if progress.acting:
            umpire.then(action.GiveOrder())
        elif not progress.turn:
            umpire.then(*ARENAS[progress.arena].set_up, FillPools(), NewTurn())
        elif not progress.phase:
            umpire.then(NewTurn())
        elif slowest := next_to_declare(game):
            umpire.then(DeclareAttack(slowest.id))
        elif holding := holders(game):
            umpire.then(OfferRelease(holding[0].id))
        elif waiting := due(game):
            together = tuple(unit.id for unit in waiting[1:] if unit.initiative == waiting[0].initiative)
            umpire.advance(together=together)
            action.begin(umpire, waiting[0])
        elif progress.phase > 1:
            count_down(umpire)
        else:
            umpire.then(*ARENAS[progress.arena].after_phases, *hooks.AFTER_PHASES((), game, None), EndTurn())


def _land_wounds(umpire: Umpire) -> bool:
    """Those that waited for a simultaneous action which is now over."""
    progress, waiting = umpire.game.progress, {unit.id for unit in due(umpire.game)}
    together = tuple(key for key in progress.together if key in waiting)
    landing = [wound for wound in progress.deferred if wound.hit.victim not in together]
    umpire.advance(together=together, deferred=tuple(each for each in progress.deferred if each not in landing))
    umpire.then(*map(TakeWound, landing))
    return bool(landing)


@stored("shadowrun.new_turn")
class NewTurn(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        game = umpire.game
        umpire.advance(turn=game.progress.turn + 1)
        umpire.log(f"Combat Turn {game.progress.turn + 1} began.", "SR-INIT-1")
        opening = (*ARENAS[game.progress.arena].before_initiative, *hooks.BEFORE_INITIATIVE((), game, None))
        umpire.then(*opening, RollInitiative())


@stored("shadowrun.end_turn")
class EndTurn(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        whole = umpire.peek()
        umpire.put(*(replace(unit, shocked=unit.shocked - 1) for unit in whole.units.values() if unit.shocked))
        for unit in (each for each in whole.units.values() if each.course.tested_in):
            crashes.set_course(umpire, unit.id, tested_in=0)
        umpire.advance(phase=0)
        if whole.progress.turn >= whole.setup.turns and not ARENAS[whole.progress.arena].decide(umpire):
            victory.judge(umpire)
