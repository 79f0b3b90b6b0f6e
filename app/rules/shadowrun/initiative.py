"""Initiative, the count of phases, held actions and surprise."""

from msgspec.structs import replace

from app.engine.errors import listing
from app.engine.options import choices
from app.engine.questions import Pick
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.shadowrun import action
from app.rules.shadowrun.character import initiative
from app.rules.shadowrun.dice import roll_test, roller
from app.rules.shadowrun.field import field_of
from app.rules.shadowrun.hidden import lurkers
from app.rules.shadowrun.order import change, say
from app.rules.shadowrun.pools import refreshed
from app.rules.shadowrun.skills import plain_test
from app.rules.shadowrun.state import Fight, Umpire, Unit

RELEASE = "release"


def in_order(game: Fight) -> list[Unit]:
    """SR-INIT-3: those still fighting whom this view shows, fastest first."""
    return sorted(
        (unit for unit in game.units.values() if unit.fighting), key=lambda unit: unit.initiative, reverse=True
    )


def due(game: Fight) -> list[Unit]:
    """Those yet to act in this phase. One revealed or revived too late for its phase acts at once."""
    return [unit for unit in in_order(game) if not unit.holding and unit.next_phase >= max(1, game.progress.phase)]


def holders(game: Fight) -> list[Unit]:
    """Those yet to be offered their held action in this phase."""
    return [unit for unit in in_order(game) if unit.holding and unit.offered != game.progress.phase]


def track(game: Fight) -> list[tuple[int, Unit]]:
    """The actions still to come this turn, by phase. Those who are holding have none."""
    waiting = [unit for unit in in_order(game) if not unit.holding]
    return sorted(((n, unit) for unit in waiting for n in range(unit.next_phase, 0, -10)), key=lambda pair: -pair[0])


def count_down(umpire: Umpire) -> None:
    """To the next phase in which anyone in the open acts, or to phase 1. The hidden hold any action that passes."""
    phase = max([1, *(number for number, _ in track(umpire.game))])
    umpire.advance(phase=phase, together=(), declared={})
    whole = umpire.peek()
    for unit in lurkers(field_of(whole)):
        if unit.next_phase > phase and not unit.holding:
            umpire.put(replace(refreshed(whole, unit), holding=True, alert=True))
            say(umpire, unit, f"stayed hidden, and held the action in phase {unit.next_phase}", "SR-HID-1", "SR-INIT-6")


@stored("shadowrun.roll_initiative")
class RollInitiative(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        whole = umpire.peek()
        for unit in whole.units.values():
            rolled = initiative(whole, unit) if unit.fighting else None
            total, score, natural = 0, rolled.score.value if rolled else 0, rolled.natural if rolled else 0
            if rolled and score:
                label, side = f"{unit.name}, initiative", roller(unit, unit.seen_by)
                total = score + sum(
                    umpire.roll(side, label, seen_by=unit.seen_by, luck_of=unit.side) for _ in range(rolled.dice)
                )
            fresh = replace(
                unit, offered=0, free_in=0, ran=False, actions=0, attacks=0, alert=unit.holding, next_phase=total
            )
            umpire.put(replace(fresh, initiative=(total, score, natural), holding=unit.holding and bool(rolled)))
            if rolled and total:
                did = f"has initiative {total} ({score} + {rolled.dice}D6)"
                say(umpire, unit, did, "SR-INIT-1", "SR-INIT-4", *rolled.score.rules)
            elif rolled:
                # Or else it would count as running for as long as it could not act.
                change(umpire, unit.id, gait="still", moved=0)
                say(umpire, unit, "is too badly hurt to act this turn", "SR-INIT-1")
        count_down(umpire)


@stored("shadowrun.offer_release")
class OfferRelease(Step, frozen=True):
    unit: str

    def run(self, umpire: Umpire) -> None:
        game, unit = umpire.game, umpire.game.units.get(self.unit)
        if not (unit and unit.holding and unit.fighting):
            return
        others = listing((each.name for each in due(game)), "and")
        question = Pick(
            unit.side,
            topic=RELEASE,
            text=f"Phase {game.progress.phase}. Does {unit.name} take the held action "
            f"{f'before {others}' if others else 'before the turn ends'}?",
            doing="take or keep a held action",
            choices=choices({"act": "Act now", "hold": "Keep holding"}),
            rule="SR-INIT-7",
            unit=unit.id,
            absent="hold",
        )
        acts = umpire.ask(question).choice == "act"
        unit = change(umpire, unit.id, offered=game.progress.phase)
        if acts:
            action.begin(umpire, unit, released=True)
        else:
            say(umpire, unit, "kept holding", "SR-INIT-8")


@stored("shadowrun.fill_pools")
class FillPools(Step, frozen=True):
    """At the start of a fight, with the surprise test if there is one. The hidden take no part in that."""

    def run(self, umpire: Umpire) -> None:
        whole = umpire.peek()
        umpire.put(*(refreshed(whole, unit) for unit in whole.units.values() if unit.conscious))
        if not whole.setup.surprise:
            return
        units = [unit for unit in whole.units.values() if unit.seen_by == PUBLIC and unit.fighting]
        units = [unit for unit in units if initiative(whole, unit)]
        scores = {}
        for unit in units:
            test = plain_test(whole, unit, "reaction", 2 if unit.side == whole.setup.ambushers else 4)
            scores[unit.id] = roll_test(umpire, unit, test, "reacted to the first move", "SR-INIT-9").successes
        for unit in units:
            margins = {each.id: scores[unit.id] - scores[each.id] for each in units if each.side != unit.side}
            quicker = any(margin > 0 for margin in margins.values())
            surprised = not quicker and any(margin < 0 for margin in margins.values())
            barred = tuple(key for key, margin in margins.items() if margin <= 0)
            holding = unit.side == whole.setup.ambushers and not surprised
            pools = umpire.game.units[unit.id].pools if quicker else {}
            change(umpire, unit.id, barred=barred, surprised=surprised, holding=holding, pools=pools)
            if surprised:
                say(umpire, unit, "was wholly surprised", "SR-INIT-9", "SR-INIT-10")
            elif barred:
                names = listing(whole.units[key].name for key in barred)
                say(umpire, unit, f"cannot yet act against {names}", "SR-INIT-9", "SR-INIT-10")
