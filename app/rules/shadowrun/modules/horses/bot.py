"""What the computer player makes of horses and ropes. A charge needs nothing here: its odds speak for it."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.engine.table.shapes import towards
from app.rules.shadowrun import pools
from app.rules.shadowrun.bot.attacks import best_attack, exchange_worth
from app.rules.shadowrun.bot.places import after, approaches, journeys, may_move
from app.rules.shadowrun.bot.plans import LATER, SPARE, Plan, allowed, best, marks, supposing, worth_of
from app.rules.shadowrun.character import is_person, own_pace
from app.rules.shadowrun.chase.boarding import Board
from app.rules.shadowrun.field import ARMS_LENGTH, Field, field_of
from app.rules.shadowrun.handling import Ready
from app.rules.shadowrun.modules.horses.animals import is_novice, is_trained, mount_of, rider_of
from app.rules.shadowrun.modules.horses.bidding import Command
from app.rules.shadowrun.modules.horses.charges import Trample
from app.rules.shadowrun.modules.horses.lariat import Lasso
from app.rules.shadowrun.modules.horses.ropes import CutRope, Struggle, is_rope, rope_on
from app.rules.shadowrun.movement import Move
from app.rules.shadowrun.skills import weapon_ability
from app.rules.shadowrun.state import Acting, Fight, Unit

# Each point of an entangle's power costs its captive about an action.
_EACH_POWER, _BEST_CATCH = 0.3, 0.9
_THROWING_RANGE = 2.9
_FREEDOM = 0.6
_IN_THE_SADDLE = 0.8
_ORDER_TO_CHARGE = 0.25


def plans(found: tuple[Plan, ...], game: Fight, unit: Unit) -> tuple[Plan, ...]:
    field = field_of(game)
    if field.has_ground and unit.profile.animal:
        found = tuple(_loose(field, unit, found))
    elif field.has_ground and not unit.mount:
        found = tuple(_mounting(field, unit, found))
    return (*found, *_riding(field, unit), *_roping(field, unit), *_getting_free(field, unit))


def _loose(field: Field, animal: Unit, found: tuple[Plan, ...]) -> Iterator[Plan]:
    """An animal whose trained rider is on foot goes back to it."""
    keeper = field.units.get(animal.keeper or "")
    if rider_of(field.game, animal) or not (keeper and keeper.fighting and is_trained(field.game, keeper)):
        yield from found
        return
    yield from (plan for plan in found if not isinstance(plan.order, Move))
    yield from (Plan(_IN_THE_SADDLE, order) for order in approaches(field, animal, keeper))


def _mounting(field: Field, unit: Unit, found: tuple[Plan, ...]) -> Iterator[Plan]:
    """A trained rider is far quicker mounted, and an untrained one is better off on foot."""
    trained = is_trained(field.game, unit)
    for plan in found:
        if not (isinstance(plan.order, Board) and plan.order.conveyance in field.animals):
            yield plan
        elif trained and not plan.order.passenger:
            yield Plan(_IN_THE_SADDLE, plan.order)
    loose = (each for each in field.present() if each.keeper == unit.id and each.id in field.animals and each.fighting)
    for animal in (each for each in loose if trained and not each.prone):
        yield from (Plan(LATER * _IN_THE_SADDLE, order) for order in approaches(field, unit, animal))


def _riding(field: Field, unit: Unit) -> Iterator[Plan]:
    if (mount := mount_of(field.game, unit)) is None:
        return
    for order in filter(None, (allowed(field, unit, each) for each in Trample.candidates(field, unit))):
        yield Plan(exchange_worth(field, order.strike(field)), order)
    if field.has_ground and is_novice(field.game, unit) and not mount.bidden:
        for enemy in marks(field, unit, 1)[:1]:
            run = field.distance(unit, enemy) > own_pace(field.game, mount).walk + ARMS_LENGTH
            yield Plan(_ORDER_TO_CHARGE, Command(unit.id, target=enemy.id, run=run))


def _throws(field: Field, unit: Unit, arm_id: str) -> Iterator[Plan]:
    arm = unit.arm(arm_id)
    pool = pools.most_for(unit, weapon_ability(field.game, unit, arm)) if arm else 0
    for enemy in filter(is_person, marks(field, unit, 3)):
        if order := allowed(field, unit, Lasso(unit.id, enemy.id, arm_id, pool)):
            yield Plan(sum(p * min(_BEST_CATCH, _EACH_POWER * n) for n, p in enumerate(order.powers(field))), order)


def _riding_up(field: Field, unit: Unit, arm_id: str) -> Iterator[Plan]:
    """Moves that end in a throw."""
    for enemy in marks(field, unit, 1)[:1] if may_move(field, unit) else ():
        ways = journeys(field, unit, towards(enemy.at, unit.at, _THROWING_RANGE))
        for order in filter(None, (allowed(field, unit, each) for each in ways)):
            there = after(field, unit, order)
            yield Plan(worth_of(best(_throws(there, there.units[unit.id], arm_id))) - SPARE, order)


def _roping(field: Field, unit: Unit) -> Iterator[Plan]:
    for rope in (arm for arm in unit.arms if is_rope(field.game, arm)):
        if rope.ready:
            yield from _throws(field, unit, rope.id)
            yield from _riding_up(field, unit, rope.id)
        elif ready := allowed(field, unit, Ready(unit.id, rope.id)):
            holding = replace(unit, arms=tuple(replace(arm, ready=arm.ready or arm == rope) for arm in unit.arms))
            later = supposing(field, Acting(unit=unit.id), pools.refreshed(field.game, holding))
            holding = later.units[unit.id]
            catch = worth_of(best(_throws(later, holding, rope.id)))
            gain = catch - worth_of(best_attack(later, holding, marks(later, holding, 3)))
            yield Plan(max(2 * SPARE * bool(catch), LATER * gain), ready)


def _getting_free(field: Field, unit: Unit) -> Iterator[Plan]:
    yield Plan(2 if rope_on(field.game, unit) else _FREEDOM, Struggle(unit.id))
    yield from (Plan(_FREEDOM, order) for order in CutRope.candidates(field, unit))
