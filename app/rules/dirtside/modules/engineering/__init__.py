"""Engineering (EN-1 to EN-16)."""

from app.engine.drafting.format import DRAFTING
from app.engine.modules import Module
from app.engine.options import Option, choices
from app.rules.dirtside import hooks
from app.rules.dirtside.modules.engineering import (
    bot,
    breaching,
    charges,
    drafting,
    lanes,
    lasting,
    obstacles,
    page,
    plan,
    real_table,
    weakening,
)
from app.rules.dirtside.page.offering import OFFERED

_ORDERS = (breaching.Breach, charges.FireCharges, charges.FireAtBridge)

MODULE = Module(
    id=obstacles.MODULE_ID,
    name="Engineering",
    description="Wire, craters, anti-tank ditches and bridges rigged to blow, and the breaching of them under fire.",
    credit="“Dirtside Engineering Rules”, on the GZG mailing list; the post names no author",
    options=(
        Option(
            id="grav",
            name="Grav vehicles at obstacles",
            text="How grav vehicles take wire, craters and ditches.",
            choices=choices({"hop": "Hop over", "as_tracked": "As tracked vehicles", "difficult": "Difficult going"}),
            rules=("EN-7",),
        ),
        Option(
            id="demolition_known_to",
            name="A failed demolition is known to",
            text="Who, besides the referee, learns what a weakened bridge bears and how long it will last.",
            choices=choices({"nobody": "Neither side", "demolisher": "The side that fired it"}),
            rules=("EN-12",),
        ),
    ),
    hooks=(
        DRAFTING.filled_by(drafting.offered),
        hooks.ORDERS.filled_by(lambda kinds, game, _: (*kinds, *_ORDERS)),
        hooks.FAULT.filled_by(plan.fault),
        OFFERED.filled_by(page.offered),
        hooks.AFTER_DEPLOYMENT.filled_by(plan.after_deployment),
        hooks.FOOTING.filled_by(obstacles.footing),
        hooks.BRIDGING.filled_by(obstacles.bridging),
        hooks.REFUSAL.filled_by(breaching.refusal),
        hooks.PROTECTION.filled_by(lanes.protection),
        hooks.AFTER_HIT.filled_by(lanes.after_hit),
        hooks.AFTER_ACTIVATION.filled_by(lanes.after_activation),
        hooks.AFTER_MISSION.filled_by(charges.after_mission),
        hooks.END_OF_TURN.filled_by(charges.end_of_turn),
        hooks.END_OF_TURN.filled_by(weakening.end_of_turn),
        hooks.ENCOUNTERS.filled_by(weakening.encounters),
        hooks.AFTER_WALK.filled_by(weakening.after_walk),
        hooks.AFTER_COLLAPSE.filled_by(weakening.after_collapse),
        hooks.EPILOGUE.filled_by(weakening.epilogue),
        hooks.WEAKNESSES.filled_by(lasting.weaknesses),
        hooks.ANSWERS.filled_by(real_table.answers),
        hooks.DECLARATIONS.filled_by(real_table.declarations),
        *bot.FILLS,
    ),
    set_up=(lasting.StillWeak(), plan.Planning()),
    when_off="Obstacles leave the table until it is on again. Charges are lost, and a weakened bridge is sound.",
)
