"""A character's action: pools refresh, and then it gives orders one at a time."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.orders import read_order
from app.engine.questions import Question
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.umpire import Step
from app.engine.views import table_view
from app.rules.shadowrun import catalogue, hooks, limits
from app.rules.shadowrun.character import full_pools
from app.rules.shadowrun.chase.boarding import stranded
from app.rules.shadowrun.field import field_of
from app.rules.shadowrun.order import Attack, CharacterOrder, amend, change, say
from app.rules.shadowrun.pools import refreshed
from app.rules.shadowrun.state import Acting, Fight, Umpire, Unit


@stored("shadowrun.orders")
class Orders(Question[CharacterOrder], frozen=True):
    """The next order of the character who is acting, or a Free Action of another on its side."""

    unit: str

    @property
    def key(self) -> str:
        return f"{self.stored_as}:{self.unit}"

    @property
    def task(self) -> str:
        return "act"

    def prompt(self, view: Fight) -> str:
        unit = view.units[self.unit]
        return f"Phase {view.progress.phase}: {unit.name} has {limits.in_words(field_of(view).acting(unit))} left."

    def parse(self, view: Fight, posted: object) -> CharacterOrder:
        return read_order(posted, catalogue.kinds(view))

    def check(self, view: Fight, action: CharacterOrder) -> CharacterOrder:
        unit = view.units.get(action.unit)
        if not (unit and unit.side == self.side and unit.fighting and unit.seen_by == PUBLIC):
            raise Refusal(f"That character cannot act now. Give an order to {self.unit}.", "SR-INIT-2")
        return limits.check_order(field_of(view), unit, action)

    def offers_for(self, view: Fight, unit: Unit) -> Iterator[CharacterOrder]:
        able = unit.side == self.side and unit.fighting and unit.seen_by == PUBLIC
        return limits.offers(field_of(view), unit, catalogue.kinds(view) if able else ())

    def offers(self, view: Fight) -> Iterator[CharacterOrder]:
        return self.offers_for(view, view.units[self.unit])

    def only_answer(self, view: Fight) -> CharacterOrder | None:
        """Judged on the open table, so that a pause does not tell of a hidden friend who could be signalled."""
        return super().only_answer(table_view(view, PUBLIC))

    def random_answer(self, view: Fight, rng: Random) -> CharacterOrder:
        """A kind of order, then one of those. Attacks often come first, so that fights are fought."""
        field, kinds = field_of(view), list(catalogue.kinds(view))
        rng.shuffle(kinds)
        if rng.random() < 0.4:
            kinds.sort(key=lambda kind: not issubclass(kind, Attack))
        found = (list(limits.offers(field, view.units[self.unit], [kind])) for kind in kinds)
        return rng.choice(next(filter(None, found)))


def begin(umpire: Umpire, unit: Unit, released: bool = False) -> None:
    """SR-INIT-2. A held action is released without a second refresh (SR-INIT-7)."""
    field, phase = field_of(umpire.game), umpire.game.progress.phase
    unit = replace(unit, holding=False, alert=True, free_in=phase, next_phase=min(phase - 10, unit.initiative[0]))
    umpire.put(unit if released else refreshed(field.game, unit))
    for each in () if hooks.CARRIED(False, field.game, unit) else field.party(unit):
        change(umpire, each.id, gait="still", moved=0)
    if unit.surprised:
        change(umpire, unit.id, surprised=False, barred=(), actions=unit.actions + 1)
        say(umpire, unit, f"was caught flat-footed, and lost the action in phase {phase}", "SR-INIT-9", "SR-INIT-10")
        return
    umpire.advance(acting=Acting(unit=unit.id, released=released))
    if released:
        say(umpire, unit, f"took the held action in phase {phase}", "SR-INIT-7", "SR-INIT-8")
    else:
        pools = full_pools(field.game, unit).values() if field.setup.house_rules else ()
        altered = (rule for pool in pools for rule in pool.house_rules)
        say(umpire, unit, f"began an action in phase {phase}", "SR-INIT-2", "SR-POOL-2", *altered)
    umpire.then(*hooks.BEFORE_ACTION((), umpire.game, unit))


@stored("shadowrun.give_order")
class GiveOrder(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        acting = umpire.game.progress.acting
        actor = umpire.game.units.get(acting.unit) if acting else None
        if not (acting and actor and actor.fighting):
            umpire.advance(acting=None)
            return
        if stranded(umpire.game):
            # A module was switched off while this waited. The sequence puts its riders down, and asks again.
            return
        order = umpire.ask(Orders(actor.side, actor.id))
        unit = umpire.game.units[order.unit]
        if unit.id == actor.id:
            simple, free = limits.left_after(acting, limits.cost_of(field_of(umpire.game), unit, order))
            amend(umpire, unit.id, simple=max(0, simple), free=free, committed=acting.committed or order.commits)
            if isinstance(order, Attack) and not acting.attacked:
                amend(umpire, unit.id, attacked=True)
                change(umpire, unit.id, attacks=unit.attacks + 1)
        else:
            change(umpire, unit.id, free_in=umpire.game.progress.phase)
        if not order.keeps_aim:
            change(umpire, unit.id, aim=None)
        order.perform(umpire, field_of(umpire.game), umpire.game.units[unit.id])
        amend(umpire, unit.id, done=(*acting.done, order.kind()))
        umpire.then(*hooks.AFTER_ORDER((), umpire.game, order), *[CloseAction(unit.id)] * order.ends_action)


@stored("shadowrun.close_action")
class CloseAction(Step, frozen=True):
    unit: str

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        umpire.advance(acting=None)
        if (unit := field.units.get(self.unit)) is None or unit.holding:
            return
        change(umpire, unit.id, barred=(), actions=unit.actions + 1)
        # A run that was declared and never made gives no protection.
        for each in field.party(unit) if not unit.moved else ():
            change(umpire, each.id, gait="still")
        say(umpire, unit, "ended the action", "SR-ACT-1", *hooks.ACTION_RULES((), field.game, unit))
        umpire.then(*hooks.AFTER_ACTION((), umpire.game, unit))
