"""Stargrunt II, by Jon Tuffley of Ground Zero Games."""

from app.engine.real_table import RealTable
from app.engine.system import System
from app.rules.stargrunt import referee
from app.rules.stargrunt.bot import advise
from app.rules.stargrunt.calculators import CALCULATORS
from app.rules.stargrunt.calls import CALLS
from app.rules.stargrunt.campaign import CAMPAIGNING
from app.rules.stargrunt.chronicle import CHRONICLE
from app.rules.stargrunt.console import CONSOLE
from app.rules.stargrunt.deployment import ATTRITION
from app.rules.stargrunt.drafting import DRAFTING
from app.rules.stargrunt.house import VOCABULARY
from app.rules.stargrunt.page.scene import draw_ground, draw_scene
from app.rules.stargrunt.queueing import QUEUEING
from app.rules.stargrunt.real_table import cards, offers, sightings
from app.rules.stargrunt.roster import ROSTER
from app.rules.stargrunt.scenario import Data, Scenario, lay_out
from app.rules.stargrunt.secrets import known_setup
from app.rules.stargrunt.standing import DOCTRINE
from app.rules.stargrunt.state import Progress, Setup, Unit
from app.rules.stargrunt.turn import Opening, Sequence
from app.rules.stargrunt.validation import validate

SYSTEM = System(
    id="stargrunt",
    name="Stargrunt II",
    description="Science-fiction infantry on a free-measure table, where nerve and leadership outweigh guns.",
    credit="Jon Tuffley, Ground Zero Games",
    revision=1,
    weight=2,
    options=(ATTRITION,),
    calculators=CALCULATORS,
    doctrine=DOCTRINE,
    queueing=QUEUEING,
    roster=ROSTER,
    campaigning=CAMPAIGNING,
    real_table=RealTable(
        cards=cards.cards,
        running=cards.running,
        offers=offers.offers,
        declarations=sightings.declarations,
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
    known_setup=known_setup,
    advise=advise,
    unit_fields=referee.unit_fields,
    edit_unit=referee.edit_unit,
    console=CONSOLE,
    chronicle=CHRONICLE,
    calls=CALLS,
    vocabulary=VOCABULARY,
    draw_ground=draw_ground,
    draw_scene=draw_scene,
)
