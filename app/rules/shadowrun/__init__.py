"""Shadowrun, Second Edition, by FASA."""

from app.engine.options import Option, choices
from app.engine.real_table import RealTable
from app.engine.system import System
from app.rules.shadowrun import referee
from app.rules.shadowrun.bot import advise
from app.rules.shadowrun.calculators import CALCULATORS
from app.rules.shadowrun.calls import CALLS
from app.rules.shadowrun.campaign import CAMPAIGNING
from app.rules.shadowrun.chase.calls import COLLISION
from app.rules.shadowrun.chase.handling import CRASH_TERRAIN
from app.rules.shadowrun.chronicle import CHRONICLE
from app.rules.shadowrun.console import CONSOLE
from app.rules.shadowrun.declarations import DECLARATIONS
from app.rules.shadowrun.drafting import DRAFTING
from app.rules.shadowrun.house import VOCABULARY
from app.rules.shadowrun.page.ground import draw_ground
from app.rules.shadowrun.page.scene import draw_scene
from app.rules.shadowrun.real_table import cards, offers, records
from app.rules.shadowrun.roster import ROSTER
from app.rules.shadowrun.scenario import Data, Scenario, lay_out
from app.rules.shadowrun.standing import DOCTRINE
from app.rules.shadowrun.state import Progress, Setup, Unit
from app.rules.shadowrun.turn import Opening, Sequence
from app.rules.shadowrun.validation import validate
from app.rules.shadowrun.wounds import NERVE

LAYERING = Option(
    id="layering",
    name="Layered armour",
    text="From a later sourcebook: a second layer of armour adds half its ratings.",
    choices=choices({"off": "Only the best layer counts", "on": "Add half of the second layer"}),
    rules=("SR-ARM-2",),
)

SYSTEM = System(
    id="shadowrun",
    name="Shadowrun, Second Edition",
    description="Street fights in the Sixth World, three seconds at a time, with handfuls of dice.",
    credit="FASA Corporation, 1992",
    revision=1,
    options=(DECLARATIONS, NERVE, LAYERING, CRASH_TERRAIN),
    calculators=CALCULATORS,
    doctrine=DOCTRINE,
    calls=(*CALLS, COLLISION),
    vocabulary=VOCABULARY,
    roster=ROSTER,
    campaigning=CAMPAIGNING,
    real_table=RealTable(
        cards=cards.cards,
        running=cards.running,
        offers=offers.offers,
        declarations=records.declarations,
        advise=offers.advise,
    ),
    drafting=DRAFTING,
    data_type=Data,
    scenario_type=Scenario,
    setup_type=Setup,
    progress_type=Progress,
    unit_type=Unit,
    lay_out=lay_out,
    validate=validate,
    opening=Opening(),
    sequence=Sequence(),
    advise=advise,
    unit_fields=referee.unit_fields,
    edit_unit=referee.edit_unit,
    console=CONSOLE,
    chronicle=CHRONICLE,
    draw_ground=draw_ground,
    draw_scene=draw_scene,
)
