"""Trotters and gallopers (TG-1 to TG-8)."""

from functools import partial

from app.engine.modules import Module
from app.engine.options import Option, choices
from app.rules.portable.hooks import APPROACH_ODDS, BEFORE_CONTACT, ROUND_TERMS
from app.rules.portable.modules.trotters_gallopers import pistols, roster, shock
from app.rules.portable.modules.trotters_gallopers.calculator import CHARGE
from app.rules.portable.modules.trotters_gallopers.labels import LABELS, MODULE_ID, LabelHorse, label_marker

MODULE = Module(
    id=MODULE_ID,
    name="Trotters and gallopers",
    description="Two schools of horse. Trotters meet a charge with their pistols and may stop it short; gallopers "
    "trust to shock, shaking the defender and risking nothing in the first round.",
    credit="Steve, “Some Thoughts on Cavalry”, 2012",
    options=(
        Option(
            id="trotter_arc",
            name="Trotters shoot",
            text="Whether a trotter gets its shot at a charge on its flank or rear.",
            choices=choices({"all": "In every direction", "front": "To the front only"}),
            rules=("TG-2",),
        ),
        Option(
            id="galloper_shock",
            name="Gallopers shock",
            text="Whether a galloper's charge also tells against foot and guns.",
            choices=choices({"trotters": "Trotters only", "all": "Everyone but gallopers"}),
            rules=("TG-8",),
        ),
        Option(
            id="labels",
            name="Who is which",
            text="Players label any horse that the scenario has not. They can also label all of it, in secret.",
            choices=choices({"scenario": "As the scenario says", "players": "The players choose"}),
            rules=("TG-1",),
        ),
    ),
    hooks=(
        BEFORE_CONTACT.filled_by(pistols.before_contact),
        APPROACH_ODDS.filled_by(pistols.approach_odds),
        ROUND_TERMS.filled_by(shock.round_terms),
        *roster.HOOKS,
    ),
    set_up=(LabelHorse(),),
    markers={kind: partial(label_marker, kind=kind) for kind in LABELS},
    calculators=(CHARGE,),
    when_off="All horse then fights alike, with no pistols and no shock.",
    on_arrival=LabelHorse,
)
