"""The battle report: losses in strength points."""

import re
from collections.abc import Iterator

from app.engine.chronicle import Chronicle, Return, remarks
from app.rules.portable.state import Battle

# After a round of close combat, the log explains who did not roll.
_ASIDE = re.compile(r"( took a hit\.) .*")


def returns(view: Battle) -> Iterator[Return]:
    for unit in view.units.values():
        kind = view.setup.types[unit.type].name
        kind += f", {unit.quality}" * (unit.quality != "average")
        fate = remarks((not unit.at, "gone from the field"))
        yield Return(unit.side, unit.name, kind, unit.full_sp, unit.full_sp - unit.sp, fate)


CHRONICLE = Chronicle(
    counted_in="strength points",
    returns=returns,
    routine=frozenset({"PW-GR-1", "PW-TS-1", "PW-TS-3", "PW-MV-4", "PW-OP-9"}),
    retell=lambda entry: _ASIDE.sub(r"\1", entry.text),
    uncounted="cards",
)
