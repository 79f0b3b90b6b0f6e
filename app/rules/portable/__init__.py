"""The Portable Wargame, by Bob Cordery."""

from app.engine.system import System
from app.rules.portable import referee
from app.rules.portable.bot import advise
from app.rules.portable.calls import CALLS
from app.rules.portable.campaign import CAMPAIGNING
from app.rules.portable.chronicle import CHRONICLE
from app.rules.portable.console import CONSOLE
from app.rules.portable.drafting import DRAFTING
from app.rules.portable.house import VOCABULARY
from app.rules.portable.options import OPTIONS
from app.rules.portable.page.ground import draw_ground
from app.rules.portable.page.scene import draw_scene
from app.rules.portable.real_table.page import REAL_TABLE
from app.rules.portable.roster import ROSTER
from app.rules.portable.scenario import Data, Scenario, lay_out
from app.rules.portable.standing import DOCTRINE, QUEUEING
from app.rules.portable.state import Progress, Setup, Unit
from app.rules.portable.turn import Opening, Sequence
from app.rules.portable.validation import validate

SYSTEM = System(
    id="portable",
    name="The Portable Wargame",
    description="Quick battles on a grid of squares or hexes, from pike and shot to the breech-loader.",
    credit="Bob Cordery, with the English Civil War sheet of Steven Page",
    revision=1,
    weight=1,
    options=OPTIONS,
    concession_rule="PW-EX-4",
    fallback_rule="PW-TS-6",
    doctrine=DOCTRINE,
    queueing=QUEUEING,
    real_table=REAL_TABLE,
    roster=ROSTER,
    campaigning=CAMPAIGNING,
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
    calls=CALLS,
    vocabulary=VOCABULARY,
    draw_ground=draw_ground,
    draw_scene=draw_scene,
)
