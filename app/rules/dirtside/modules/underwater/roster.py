"""Building for the sea (UW-10), and the depth at which a unit starts."""

from app.engine import forces
from app.engine.columns import Column, Table, words
from app.rules.dirtside.modules.underwater.sea import DEPTHS, MODULE_ID

_GROUP = "Underwater"
_COLUMNS = {
    "elements": [Column("depth", "Starting depth", "one", choices=words(DEPTHS), group="More", trait="")],
    "designs": [
        Column(
            "submersible", "Submersible", "flag", help="For a boat.", group=_GROUP, rule="UW-10", trait="submersible"
        ),
        Column(
            "pressurised",
            "Pressurised",
            "flag",
            help="A walker that can enter the abyss.",
            group=_GROUP,
            trait="pressurised",
        ),
    ],
}


def _tables(tables: tuple[Table, ...], _: None, __: object) -> tuple[Table, ...]:
    return forces.with_columns(tables, MODULE_ID, _COLUMNS)


HOOKS = (forces.TABLES.filled_by(_tables),)
