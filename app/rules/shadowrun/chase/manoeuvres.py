"""The secret choice that opens each turn of a chase (SR-VEH-3)."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, get_args

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.orders import Order, Preview, Word
from app.engine.questions import Question
from app.engine.stored import stored
from app.rules.shadowrun import pools
from app.rules.shadowrun.character import full_pools
from app.rules.shadowrun.chase.conveyances import rated
from app.rules.shadowrun.chase.handling import check_pool, country, driving_test
from app.rules.shadowrun.chase.line import attacks_bought, gap, metres_bought, rivals
from app.rules.shadowrun.dice import Test, counted
from app.rules.shadowrun.field import Field, field_of
from app.rules.shadowrun.order import PoolDice
from app.rules.shadowrun.skills import ability
from app.rules.shadowrun.state import Fight, Manoeuvre, Unit

Gap = Annotated[int, Meta(ge=0, le=1_000_000)]
_ROWS = 4


def most_to_set_aside(game: Fight, driver: Unit, conveyance: Unit) -> int:
    own = rated(game, conveyance)
    pool = full_pools(game, driver).get(own.pool)
    return min(pool.value, ability(game, driver, own.skill).cap) if pool and not driver.surprised else 0


class Steer(Order, frozen=True, tag="manoeuvre"):
    """`unit` is the driver, `target` an enemy conveyance, and `gap` the distance from it to aim for."""

    unit: Word
    choice: Manoeuvre
    target: Word | None = None
    pool: PoolDice = 0
    gap: Gap = 0

    rule: ClassVar[str] = "SR-VEH-3"
    title: ClassVar[str] = "Manoeuvre"

    def conveyance(self, game: Fight) -> Unit:
        return game.units[str(game.units[self.unit].mount)]

    def test(self, game: Fight) -> Test:
        return driving_test(game, game.units[self.unit], self.conveyance(game), "position", self.pool)

    def label(self, field: Field) -> str:
        parts = [f"{self.choice.title()} {field.units[self.target].name}" if self.target else self.choice.title()]
        parts += [f"at a gap of {self.gap} m"] * bool(self.gap)
        return ", ".join(parts + [counted(self.pool, "pool die", "pool dice")] * bool(self.pool))

    def preview(self, field: Field) -> Preview:
        """The chance of each distance with its attacks, or of something better."""
        test, cruising = self.test(field.game), rated(field.game, self.conveyance(field.game)).cruising
        chances = tuple(
            (
                f"{metres_bought(self.choice, n, cruising)} m and {counted(attacks_bought(self.choice, n), 'attack')}"
                ", or better",
                sum(test.odds[n:]),
            )
            for n in range(1, min(_ROWS + 1, len(test.odds)))
        )
        notes = [("Those pool dice are gone until the turn ends.", "SR-VEH-3")] * bool(self.pool)
        notes += [("Outscore every pursuer for a chance to get away.", "SR-VEH-14")] * (self.choice == "flee")
        return Preview(chances, notes=(*test.notes, *notes))


@stored("shadowrun.manoeuvre")
class ChooseManoeuvre(Question[Steer], frozen=True):
    unit: str

    @property
    def key(self) -> str:
        return f"{self.stored_as}:{self.unit}"

    @property
    def task(self) -> str:
        return "flee, pursue or fight"

    def answer_type(self) -> Any:
        return Steer

    def _party(self, view: Fight) -> tuple[Unit, Unit]:
        return view.units[self.unit], view.units[str(view.units[self.unit].mount)]

    def prompt(self, view: Fight) -> str:
        driver, conveyance = self._party(view)
        ground = f"{country(view, conveyance)} terrain"
        return f"Turn {view.progress.turn}, {ground}: does {driver.name} flee, pursue or fight? The choice is secret."

    def check(self, view: Fight, action: Steer) -> Steer:
        driver, conveyance = self._party(view)
        if action.unit != self.unit:
            raise Refusal(f"{driver.name} is to choose. Give the manoeuvre to {driver.id}.", action.rule)
        check_pool(driver, action.pool, most_to_set_aside(view, driver, conveyance))
        if action.choice == "flee":
            if action.target or action.gap:
                raise Refusal("A driver who flees has no target and picks no gap. Leave them out.", "SR-VEH-7")
            return action
        targets = [each.id for each in rivals(view, conveyance)]
        target = action.target or next(iter(targets), None)
        if target not in targets:
            raise Refusal(f"There is no {target!r} to {action.choice}. Pick {listing(targets) or 'flee'}.", "SR-VEH-7")
        return replace(action, target=target)

    def candidates(self, view: Fight) -> Iterator[Steer]:
        driver, conveyance = self._party(view)
        for pool in pools.amounts(most_to_set_aside(view, driver, conveyance)):
            yield Steer(self.unit, "flee", pool=pool)
            for target in rivals(view, conveyance):
                yield from (Steer(self.unit, choice, target.id, pool) for choice in get_args(Manoeuvre)[1:])
                if held := round(gap(conveyance, target)):
                    yield Steer(self.unit, "fight", target.id, pool, held)

    def fallback(self, view: Fight) -> Steer:
        """The quarry flees, and the others pursue whoever is nearest, each with half its pool."""
        flees = view.setup.chase is not None and view.setup.chase.quarry == self.side
        pool = pools.standing_share(most_to_set_aside(view, *self._party(view)))
        return self.check(view, Steer(self.unit, "flee" if flees else "pursue", pool=pool))

    def describe(self, view: Fight, action: Steer) -> str:
        return f"You chose “{action.label(field_of(view))}” for {view.units[self.unit].name}."
