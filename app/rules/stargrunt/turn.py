"""The sequence of play (SG-TURN)."""

from msgspec.structs import replace

from app.engine.initiative import choose_first
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.stargrunt.activation import GiveOrders
from app.rules.stargrunt.counts import unactivated, unit_count
from app.rules.stargrunt.deployment import ATTRITION, DeployBoth, Muster
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.hidden import recount, reveal_the_exposed
from app.rules.stargrunt.state import Umpire
from app.rules.stargrunt.victory import check_armies, judge


@stored("stargrunt.opening")
class Opening(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        setup = umpire.game.setup
        text = f'{setup.name}: a table {setup.table.width:g}" by {setup.table.depth:g}", for {setup.turns} turns.'
        umpire.log(text, "SG-UNIT-1", "SG-UNIT-3", "SG-UNIT-5", "SG-UNIT-7", "SG-DICE-1")


@stored("stargrunt.sequence")
class Sequence(Step, frozen=True):
    """Moves play on and leaves the work to other steps, so that cancelling one of those never loops."""

    def run(self, umpire: Umpire) -> None:
        progress = umpire.game.progress
        if progress.phase == "set_up":
            umpire.advance(phase="deployment")
            umpire.then(*[Muster()] * (umpire.game.setup.options.get(ATTRITION.id) == "on"), DeployBoth())
        elif progress.phase in ("deployment", "end"):
            umpire.advance(
                phase="opening", turn=progress.turn + 1, finished=(), side=umpire.game.setup.sides[0].id, again=True
            )
            umpire.log(f"Turn {progress.turn + 1} began.", "SG-TURN-1")
            umpire.then(Initiative())
        else:
            self._next_activation(umpire)

    def _next_activation(self, umpire: Umpire) -> None:
        field, progress = field_of(umpire.game), umpire.game.progress
        last = progress.side or field.setup.sides[0].id
        in_order = (last, field.setup.opponent(last)) if progress.again else (field.setup.opponent(last), last)
        if side := next((side for side in in_order if unactivated(field, side)), None):
            umpire.advance(phase="activations", side=side, again=False, active=())
            umpire.then(GiveOrders(side))
        else:
            umpire.advance(phase="end", active=())
            umpire.then(EndOfTurn())


@stored("stargrunt.initiative")
class Initiative(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        scores = {side.id: -unit_count(field, side.id) for side in field.setup.sides}
        if len(set(scores.values())) == 1:
            scores = {
                side.id: umpire.roll(side.id, f"{side.name}, for first go", 12, luck_of=side.id)
                for side in field.setup.sides
            }
            umpire.log("With equal numbers, the sides rolled for the choice of first activation.", "SG-TURN-5")
        umpire.then(self if len(set(scores.values())) == 1 else ChooseFirst(max(scores, key=lambda side: scores[side])))


@stored("stargrunt.choose_first")
class ChooseFirst(Step, frozen=True):
    side: str

    def run(self, umpire: Umpire) -> None:
        umpire.advance(side=choose_first(umpire, self.side, "SG-TURN-1"), again=True)


@stored("stargrunt.end_of_turn")
class EndOfTurn(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        progress = umpire.game.progress
        any_hidden = any(count for count, _ in progress.hidden.values())
        game = umpire.peek() if any_hidden else umpire.game
        used = (unit for unit in game.units.values() if unit.activated or unit.activations or unit.failed)
        umpire.put(*(replace(unit, activated=False, activations=0, failed=()) for unit in used))
        if any_hidden:
            recount(umpire)
        umpire.advance(smoke=())
        umpire.log(f"Turn {progress.turn} ended{', and the smoke cleared' if progress.smoke else ''}.", "SG-TURN-4")
        reveal_the_exposed(umpire)
        if not check_armies(umpire) and progress.turn >= game.setup.turns:
            judge(umpire)
