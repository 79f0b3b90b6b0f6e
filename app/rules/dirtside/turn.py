"""The sequence of play (DS-TURN-4, DS-TURN-5)."""

from app.engine.initiative import choose_first
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.dirtside import hooks
from app.rules.dirtside.activation import GiveOrders
from app.rules.dirtside.counts import on_the_table, unactivated
from app.rules.dirtside.deployment import deployment_steps
from app.rules.dirtside.field import field_for, field_of
from app.rules.dirtside.hidden import recount, reveal_the_seen
from app.rules.dirtside.muster import Muster
from app.rules.dirtside.objectives import DrawObjectives
from app.rules.dirtside.order import change
from app.rules.dirtside.organisation import RejoinCarriers
from app.rules.dirtside.smoke import thin_clouds
from app.rules.dirtside.state import Umpire
from app.rules.dirtside.support import Wind
from app.rules.dirtside.victory import check_armies, judge


@stored("dirtside.opening")
class Opening(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        setup = umpire.game.setup
        kind = f"{setup.side_name(setup.defender)} defend" if setup.defender else "an encounter"
        size = f'{setup.table.width:g}" by {setup.table.depth:g}"'
        text = f"{setup.name}: {kind} on a table {size}, for {setup.turns} turns."
        umpire.log(text, "DS-GEN-1", "DS-UNIT-1", "DS-TURN-2")


@stored("dirtside.sequence")
class Sequence(Step, frozen=True):
    """Moves play on and leaves the work to other steps, so that cancelling one of those never loops."""

    def run(self, umpire: Umpire) -> None:
        game = umpire.game
        setup, progress = game.setup, game.progress
        if progress.phase == "set_up":
            umpire.advance(phase="deployment")
            umpire.then(
                Muster(), DrawObjectives(), *deployment_steps(setup), Wind(), *hooks.AFTER_DEPLOYMENT((), game, None)
            )
        elif progress.phase in ("deployment", "end"):
            umpire.advance(phase="opening", turn=progress.turn + 1, finished=(), side=setup.sides[0].id, again=True)
            umpire.log(f"Turn {progress.turn + 1} began.", "DS-TURN-4")
            umpire.then(Initiative())
        elif acting := field_for(umpire).acting():
            umpire.then(GiveOrders(acting.side))
        else:
            self._next_activation(umpire)

    def _next_activation(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        last = field.progress.side or field.setup.sides[0].id
        due = last if field.progress.again else field.setup.opponent(last)
        if side := next((side for side in (due, field.setup.opponent(due)) if unactivated(field, side)), None):
            umpire.advance(phase="activations", side=side, again=False)
            umpire.then(GiveOrders(side))
        else:
            umpire.advance(phase="end")
            umpire.then(*hooks.END_OF_TURN((), field.game, None), RejoinCarriers(), EndOfTurn())


@stored("dirtside.initiative")
class Initiative(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        (fewer, side), (more, _) = sorted((on_the_table(field, each.id), each.id) for each in field.setup.sides)
        if fewer < more:
            umpire.then(ChooseFirst(side))
            return
        (low, _), (high, side) = sorted(
            (umpire.roll(e.id, f"{e.name}, for first go", luck_of=e.id), e.id) for e in field.setup.sides
        )
        umpire.log("With as many units each, the sides rolled for the choice of who goes first.", "DS-TURN-5")
        umpire.then(ChooseFirst(side) if high > low else self)


@stored("dirtside.choose_first")
class ChooseFirst(Step, frozen=True):
    side: str

    def run(self, umpire: Umpire) -> None:
        umpire.advance(side=choose_first(umpire, self.side, "DS-TURN-4"), again=True)


@stored("dirtside.end_of_turn")
class EndOfTurn(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        change(umpire, *(unit.id for unit in field.units.values() if unit.activated), activated=False)
        recount(umpire)
        thin_clouds(umpire)
        umpire.log(f"Turn {field.progress.turn} ended.", "DS-TURN-4")
        reveal_the_seen(umpire)
        if not check_armies(umpire) and field.progress.turn >= field.setup.turns:
            judge(umpire)
