"""Mechanized cavalry (MC-1 to MC-24). `set_up.py` lists the traits that give a scenario's units machines."""

from app.engine.modules import Module
from app.rules.stargrunt import hooks
from app.rules.stargrunt.bot.hooks import WORTH
from app.rules.stargrunt.modules.mech_cavalry import effects, roster, running, tactics, upkeep
from app.rules.stargrunt.modules.mech_cavalry.machines import MODULE_ID
from app.rules.stargrunt.modules.mech_cavalry.mounting import Dismount, LeaveMachines, Mount
from app.rules.stargrunt.modules.mech_cavalry.set_up import IssueMachines

_ORDERS = (Mount, Dismount, LeaveMachines, running.RunForCover, running.RunOutOfRange)

MODULE = Module(
    id=MODULE_ID,
    name="Mechanized cavalry",
    description="Riders on motorcycles and grav bikes. They move like vehicles and shoot badly from the saddle, and "
    "when suppressed they flee instead of going to ground.",
    credit="Brian Bell, “Mechanized Cavalry”, 2001",
    hooks=(
        hooks.ORDERS.filled_by(lambda kinds, game, _: (*kinds, *_ORDERS)),
        hooks.DUTY.filled_by(running.duty),
        hooks.REFUSAL.filled_by(effects.refusal),
        hooks.NEEDS_COVER.filled_by(effects.needs_cover),
        hooks.DECLARATIONS.filled_by(upkeep.declarations),
        hooks.TRAITS.filled_by(effects.traits),
        hooks.PACE.filled_by(effects.pace),
        hooks.ARMS.filled_by(effects.arms),
        hooks.FIRED.filled_by(effects.fired),
        hooks.QUALITY_SHIFTS.filled_by(effects.quality_shifts),
        hooks.TARGET_RULES.filled_by(effects.target_rules),
        hooks.SENSORS.filled_by(effects.sensors),
        hooks.SPECIALIST.filled_by(effects.specialist),
        hooks.NO_STEALTH.filled_by(effects.no_stealth),
        hooks.MAY_MERGE.filled_by(effects.may_merge),
        hooks.REASSIGNED.filled_by(effects.reassigned),
        hooks.AFTER_ACTION.filled_by(effects.after_action),
        hooks.AFTER_LOSSES.filled_by(effects.after_losses),
        hooks.BEFORE_MELEE.filled_by(effects.before_melee),
        hooks.FOLLOW_THROUGH_RULES.filled_by(effects.follow_through_rules),
        WORTH.filled_by(tactics.worth),
        *roster.HOOKS,
    ),
    set_up=(IssueMachines(),),
    when_off="Every machine is lost, and its rider goes on as ordinary infantry from where he is.",
    on_arrival=IssueMachines,
)
