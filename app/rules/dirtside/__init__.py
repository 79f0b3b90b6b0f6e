"""Dirtside II, by Jon Tuffley of Ground Zero Games."""

from app.engine.system import System
from app.rules.dirtside import hooks, referee
from app.rules.dirtside.bot import advise
from app.rules.dirtside.calculators import CALCULATORS
from app.rules.dirtside.calls import CALLS
from app.rules.dirtside.campaign import CAMPAIGNING
from app.rules.dirtside.chronicle import CHRONICLE
from app.rules.dirtside.console import CONSOLE
from app.rules.dirtside.damage import BAIL_OUT
from app.rules.dirtside.drafting import DRAFTING
from app.rules.dirtside.equipment import Data
from app.rules.dirtside.house import VOCABULARY
from app.rules.dirtside.page.display import on_display
from app.rules.dirtside.page.ground import draw_ground
from app.rules.dirtside.page.scene import draw_scene
from app.rules.dirtside.queueing import QUEUEING
from app.rules.dirtside.real_table.table import REAL_TABLE
from app.rules.dirtside.roster import ROSTER
from app.rules.dirtside.scenario import Scenario, lay_out
from app.rules.dirtside.secrets import known_setup
from app.rules.dirtside.standing import DOCTRINE
from app.rules.dirtside.state import Piece, Progress, Setup
from app.rules.dirtside.turn import Opening, Sequence
from app.rules.dirtside.validation import validate

SYSTEM = System(
    id="dirtside",
    name="Dirtside II",
    description="Science-fiction armour by the platoon, where every hit is a handful of chits drawn from a pot.",
    credit="Jon Tuffley, Ground Zero Games",
    revision=1,
    weight=3,
    options=(BAIL_OUT,),
    calculators=CALCULATORS,
    doctrine=DOCTRINE,
    queueing=QUEUEING,
    roster=ROSTER,
    campaigning=CAMPAIGNING,
    drafting=DRAFTING,
    vocabulary=VOCABULARY,
    data_type=Data,
    scenario_type=Scenario,
    setup_type=Setup,
    progress_type=Progress,
    unit_type=Piece,
    lay_out=lay_out,
    validate=validate,
    opening=Opening(),
    sequence=Sequence(),
    epilogue=lambda game: hooks.EPILOGUE((), game, None),
    known_setup=known_setup,
    advise=advise,
    unit_fields=referee.unit_fields,
    edit_unit=referee.edit_unit,
    console=CONSOLE,
    chronicle=CHRONICLE,
    calls=CALLS,
    real_table=REAL_TABLE,
    draw_ground=draw_ground,
    draw_scene=draw_scene,
    on_display=on_display,
)
