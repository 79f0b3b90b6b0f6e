"""The battle report: losses in people who are out of the fight. Mounts and vehicles are listed, but not counted."""

import re
from collections.abc import Iterator

from app.engine.chronicle import Chronicle, Return, remarks
from app.engine.log import AnyEntry
from app.rules.shadowrun.state import Fight, Unit
from app.rules.shadowrun.victory import team

# What `roll_test` puts after a test's result.
_WORKING = re.compile(r"(: (?:a fumble|\w+ success(?:es)?)), with .*")
_SAVES = ("SR-TEST-4", "SR-DMG-6")


def fate_of(unit: Unit) -> str:
    return remarks(
        (unit.dead, "wrecked" if unit.profile.vehicle else "dead"),
        (not unit.dead and not unit.conscious, "unconscious"),
        (unit.conscious and unit.quit and not unit.parted, "quit the fight"),
        (unit.parted, "escaped" if unit.parted == "escaped" else "left behind"),
    )


def returns(view: Fight) -> Iterator[Return]:
    people = {unit.id for side in view.setup.sides for unit in team(view, side.id)}
    for unit in view.units.values():
        counts, escaped = unit.id in people, unit.parted == "escaped"
        ending = fate_of(unit)
        fate = remarks(
            (ending, ending),
            (unit.physical and not unit.dead, f"{unit.physical} Physical"),
            (unit.stun and not unit.dead, f"{unit.stun} Stun"),
        )
        lost = counts and not (unit.fighting or escaped)
        yield Return(unit.side, unit.name, unit.profile.name, int(counts), int(lost), fate)


def retell(entry: AnyEntry) -> str:
    """A test is told without its working. A saving test is left to the line that says what came of it."""
    return "" if entry.rolls and entry.rules[:1] and entry.rules[0] in _SAVES else _WORKING.sub(r"\1.", entry.text)


CHRONICLE = Chronicle(
    counted_in="fighters",
    returns=returns,
    routine=frozenset({"SR-INIT-1", "SR-INIT-2", "SR-ACT-1"}),
    retell=retell,
    uncounted="the dice that break a tie or measure a misfire",
)
