"""Underwater (UW-1 to UW-18). `sea.py` says what counts as the sea, and `data/` what a scenario can put in it."""

from functools import partial

from app.engine.drafting.format import DRAFTING
from app.engine.modules import Module
from app.engine.options import Option, choices
from app.rules.dirtside import hooks
from app.rules.dirtside.field import SEES
from app.rules.dirtside.modules.underwater import (
    air,
    bot,
    depth,
    designs,
    detection,
    drafting,
    mobility,
    real_table,
    roster,
    shooting,
    upkeep,
    waves,
    wildlife,
)
from app.rules.dirtside.modules.underwater.creatures import CALLS, WILDLIFE, call_marker
from app.rules.dirtside.modules.underwater.depth_charges import DropDepthCharges
from app.rules.dirtside.modules.underwater.sea import DEPTHS, MODULE_ID, depth_marker, sea_of
from app.rules.dirtside.modules.underwater.silence import RunSilent, Sweep, silent_marker

_ORDERS = (depth.ChangeDepth, RunSilent, Sweep, DropDepthCharges)

MODULE = Module(
    id=MODULE_ID,
    name="Underwater",
    description="Battles on the seabed and above it. Nothing is seen until sonar finds it, guns are short, every "
    "explosion is felt by its neighbours, and the wildlife is on nobody's side.",
    credit="Beth, “Underwater Rules”, on the GZG mailing list",
    options=(
        Option(
            id="ranges",
            name="Ranges",
            text="How far weapons reach under water.",
            choices=choices({"table": "The underwater table", "divided": "Land ranges, divided"}),
            rules=("UW-5", "UW-6"),
        ),
        Option(
            id="wildlife",
            name="Wildlife",
            text="Where predators and swarms come from.",
            choices=choices(
                {"placed": "Placed by the scenario or referee", "attracted": "Also attracted by kills", "off": "None"}
            ),
            rules=("UW-17",),
        ),
    ),
    hooks=(
        DRAFTING.filled_by(drafting.offered),
        hooks.ORDERS.filled_by(lambda kinds, game, _: (*kinds, *_ORDERS) if sea_of(game).exists else kinds),
        hooks.DESIGN.filled_by(designs.specification),
        hooks.FAULT.filled_by(designs.fault),
        hooks.PACE.filled_by(mobility.pace),
        hooks.PACE.filled_by(wildlife.pace),
        hooks.FOOTING.filled_by(mobility.footing),
        hooks.DUTY.filled_by(air.duty),
        hooks.DUTY.filled_by(wildlife.duty),
        hooks.REFUSAL.filled_by(air.refusal),
        hooks.REFUSAL.filled_by(depth.refusal),
        hooks.LANDING_PLACE.filled_by(lambda found, game, at: found or sea_of(game).covers(at)),
        hooks.UNSEEN.filled_by(detection.unseen),
        hooks.ENCOUNTERS.filled_by(detection.encounters),
        SEES.filled_by(shooting.sight),
        hooks.REACH.filled_by(shooting.reach),
        hooks.PROTECTION.filled_by(shooting.protection),
        hooks.POP_UP.filled_by(shooting.pop_up),
        hooks.ASSAULT_THREATS.filled_by(shooting.assault_threats),
        hooks.SMOKE.filled_by(shooting.ink),
        hooks.AFTER_HIT.filled_by(waves.after_hit),
        hooks.AFTER_MISSION.filled_by(waves.after_mission),
        hooks.AFTER_DROP.filled_by(waves.after_drop),
        hooks.AFTER_DEPLOYMENT.filled_by(upkeep.after_deployment),
        hooks.AFTER_WALK.filled_by(upkeep.after_walk),
        hooks.AFTER_ORDER.filled_by(upkeep.after_order),
        hooks.AFTER_ACTIVATION.filled_by(upkeep.after_activation),
        hooks.END_OF_TURN.filled_by(upkeep.end_of_turn),
        hooks.DECLARATIONS.filled_by(real_table.declarations),
        *bot.FILLS,
        *roster.HOOKS,
    ),
    set_up=(upkeep.Flood(),),
    clear_up=(upkeep.Drain(),),
    markers={
        **{kind: partial(depth_marker, kind) for kind in DEPTHS},
        "silent": silent_marker,
        **{design: partial(call_marker, design) for design in CALLS},
    },
    when_off="The seabed and the wildlife leave the table, and every undetected element is shown. The sea becomes "
    "open water, in which whatever cannot cross that is stranded.",
    on_arrival=upkeep.Submerge,
    wildlife=WILDLIFE,
)
