"""Laying the guns, bringing them into range, and keeping their teams at hand."""

from msgspec.structs import replace

from app.rules.portable.actions import Aim, Fire, Limber, Move
from app.rules.portable.artillery import guns
from app.rules.portable.bot import weights
from app.rules.portable.bot.danger import Danger
from app.rules.portable.bot.outlook import Outlook, Plan
from app.rules.portable.bot.worth import best_shot, placed, shots
from app.rules.portable.movement import facings_after, mover_of
from app.rules.portable.situations import range_of
from app.rules.portable.state import Unit


def aim(outlook: Outlook) -> Aim:
    laid = {gun.id: best_shot(outlook, gun, stationary=True) for gun in guns(outlook.field, outlook.side)}
    return Aim({gun_id: shot.target.id for gun_id, shot in laid.items() if shot})


def plan_gun(outlook: Outlook, gun: Unit) -> Plan | None:
    field, here = outlook.field, gun.square
    if shot := best_shot(outlook, gun, stationary=True):
        return Plan(shot.worth, Fire(gun.id, shot.target.id)) if field.setup.cards else None
    mover, reach = mover_of(field, gun), range_of(field, gun).value
    danger = Danger(outlook, gun, mover.allowance(on_road=True, firing=False))
    advances = not outlook.exhausted and outlook.stance is not weights.HOLD

    def post(cell: str) -> tuple[float, float, str]:
        """The worth of standing there, the worth of the shot from there, and the way to face."""
        squarely, distance = danger.facings(cell), outlook.to_enemy(cell)
        allowed = sorted(facings_after(field, gun, mover.path_to(cell)), key=lambda facing: -squarely[facing])
        fire, facing = 0.0, allowed[0]
        for way in allowed if distance <= reach else ():
            # Targets come and go, so a position is judged by its usual chance to hit and not by its best shot now.
            if found := list(shots(outlook, replace(placed(gun, cell, way), limbered=False), stationary=True)):
                fire, facing = weights.ORDINARY_HIT * sum(each.hit for each in found) / len(found), way
                break
        worth = weights.TURNS_IN_ACTION * fire + outlook.ground_worth(cell) - danger.at(cell, facing)
        return worth - advances * outlook.stance.pace * max(0, distance - reach + 1), fire, facing

    worth_here, fire_here, facing_here = post(here)
    posts = {cell: post(cell) for cell in mover.routes}
    cell = max(posts, key=lambda cell: posts[cell][0], default=here)
    gain = posts[cell][0] - worth_here if posts else 0.0
    # A move costs a turn of fire.
    if gain > fire_here + weights.WORTH_AN_ORDER:
        return Plan(gain, Move(gun.id, cell, posts[cell][2]))
    team = field.stacks[here].get("transport")
    if team and team.id not in outlook.view.progress.acted:
        out_of_range = advances and not fire_here and outlook.to_enemy(here) > reach
        wants_tow = out_of_range and field.type(team).move > field.type(gun).move
        if fire_here if gun.limbered else wants_tow:
            return Plan(weights.DRILL, Limber(gun.id, facing_here))
    if facing_here != gun.facing and not gun.limbered:
        return Plan(fire_here + weights.FRONT_TO_ENEMY, Move(gun.id, facing=facing_here))
    return None
