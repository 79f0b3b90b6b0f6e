"""Horses (HO-1 to HO-24). The animals and the three templates are rows of the game's characters.yaml."""

from app.engine.modules import Module
from app.rules.shadowrun import hooks
from app.rules.shadowrun.modules.horses import actions, bot, charges, falls, ratings, ropes, roster, sequence, stable
from app.rules.shadowrun.modules.horses.animals import MODULE_ID

MODULE = Module(
    id=MODULE_ID,
    name="Horses",
    description="Riders and their mounts, on the table and in a chase, with lance charges, lariats and animals that "
    "spook. Its melee rules serve for bikes too.",
    credit="Michael M Scott, “Them Thar's Horses”, NAGEE 6",
    options=(ratings.POWERS,),
    hooks=(
        hooks.INITIATIVE.filled_by(ratings.initiative),
        hooks.POOLS.filled_by(ratings.pools),
        hooks.PACE.filled_by(ratings.pace),
        hooks.MODIFIERS.filled_by(ratings.modifiers),
        hooks.CONVEYANCE.filled_by(ratings.conveyance),
        hooks.TERRAIN_MODIFIER.filled_by(ratings.terrain),
        hooks.SHEET.filled_by(stable.sheet),
        hooks.REFUSAL.filled_by(ropes.refusal),
        hooks.BLOW.filled_by(ropes.blow),
        hooks.NO_INTERCEPTION.filled_by(ropes.no_interception),
        hooks.REFUSAL.filled_by(actions.refusal),
        hooks.COST.filled_by(actions.cost),
        hooks.ACTION_RULES.filled_by(actions.action_rules),
        hooks.CARRIED.filled_by(actions.carried),
        hooks.REFUSAL.filled_by(charges.refusal),
        hooks.MODIFIERS.filled_by(charges.modifiers),
        hooks.BLOW.filled_by(charges.blow),
        hooks.NO_INTERCEPTION.filled_by(charges.no_interception),
        hooks.CRASH_DAMAGE.filled_by(falls.crash_damage),
        hooks.PUSHED.filled_by(falls.pushed),
        hooks.AFTER_FALL.filled_by(falls.after_fall),
        hooks.ORDERS.filled_by(sequence.orders),
        hooks.BEFORE_ACTION.filled_by(sequence.before_action),
        hooks.AFTER_ORDER.filled_by(sequence.after_order),
        hooks.AFTER_ACTION.filled_by(sequence.after_action),
        hooks.AFTER_WOUND.filled_by(sequence.after_wound),
        hooks.PLANS.filled_by(bot.plans),
        *roster.HOOKS,
    ),
    set_up=(stable.SaddleUp(),),
    when_off="On a table riders step down, and ropes fall away. In a chase an animal becomes a plain conveyance.",
    on_arrival=stable.SaddleUp,
)
