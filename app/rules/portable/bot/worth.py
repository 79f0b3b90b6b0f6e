"""What a hit, a shot and an attack are worth."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.odds import chance
from app.rules.portable import house
from app.rules.portable.bot import weights
from app.rules.portable.bot.outlook import Outlook
from app.rules.portable.field import Field
from app.rules.portable.fire import check_shot
from app.rules.portable.forecast import AttackOdds, fire_odds
from app.rules.portable.hits import RETREATS_ON, hit_check, retreat_squares
from app.rules.portable.situations import forbidden, range_of
from app.rules.portable.state import Unit


def sp_worth(field: Field, unit: Unit) -> float:
    """The cost of its next SP."""
    role = field.type(unit).role
    if role == "commander":
        return 1 + weights.COMMANDER_KILLED
    worth = 1 + unit.limbered + weights.GUN_SILENCED * (role in ("gun", "machine_gun"))
    return worth + weights.UNIT_DESTROYED / unit.sp**2


def hit_worth(field: Field, unit: Unit, can_retreat: bool = True) -> float:
    """PW-RH-1, PW-RH-2: a hit costs an SP or some ground, and always the SP if there is no way back."""
    stays = (RETREATS_ON[unit.quality] - 1) / 6 if can_retreat else 1.0
    if can_retreat and field.setup.house_rules:
        stays = 1.0 if forbidden(house.MAY_FALL_BACK, field, unit) else 1 - chance(hit_check(field, unit))
    return stays * sp_worth(field, unit) + (1 - stays) * weights.GROUND_GIVEN


def hit_from(outlook: Outlook, target: Unit, origin: str) -> float:
    field = outlook.field
    worth = hit_worth(field, target, bool(retreat_squares(field, target, origin)))
    return worth + outlook.objective_worth / 3 * (target.at in field.setup.tie_break.hold)


def attack_worth(outlook: Outlook, attacker: Unit, cell: str, defender: Unit, odds: AttackOdds) -> float:
    """For an attack made from `cell`."""
    field = outlook.field
    dealt = odds.defender_hit * hit_from(outlook, defender, cell)
    taken = odds.approach.weakened * sp_worth(field, attacker)
    if attacker_hit := odds.attacker_hit:
        taken += attacker_hit * hit_worth(field, attacker, _has_way_back(outlook, attacker, cell))
    worth = dealt - outlook.stance.thrift * taken
    return worth * (1 + weights.FOLLOW_UP * odds.defender_hit) if worth > 0 else worth


def _has_way_back(outlook: Outlook, unit: Unit, cell: str) -> bool:
    field = outlook.field
    ways = field.grid.neighbours[cell].keys() - field.enemy_zone(unit.side) - outlook.chart.impassable
    return any(field.has_room(near, unit) for near in ways)


@dataclass(frozen=True)
class Shot:
    worth: float
    hit: float
    target: Unit


def shots(outlook: Outlook, firer: Unit, stationary: bool) -> Iterator[Shot]:
    """Every shot that it has, standing and facing as it does."""
    field, here = outlook.field, firer.square
    distance, reach = outlook.chart.distance[here], range_of(field, firer).value
    for target in outlook.targets:
        if distance[target.square] > reach or not field.grid.in_arc(here, firer.facing, target.square):
            continue
        try:
            check_shot(field, firer, target)
        except Refusal:
            continue
        hit = fire_odds(field, firer, target, stationary).hit
        yield Shot(hit * hit_from(outlook, target, here), hit, target)


def best_shot(outlook: Outlook, firer: Unit, stationary: bool) -> Shot | None:
    return max(shots(outlook, firer, stationary), key=lambda shot: shot.worth, default=None)


def placed(unit: Unit, cell: str, facing: str) -> Unit:
    return replace(unit, at=cell, facing=facing)
