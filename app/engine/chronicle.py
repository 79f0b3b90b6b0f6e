"""What a game declares for its battle report: how losses are counted, and which log lines tell the story."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from app.engine.log import AnyEntry
from app.engine.state import AnyGame


@dataclass(frozen=True)
class Return:
    """A unit's line in the casualty returns. `strength` includes what it has lost."""

    side: str
    name: str
    kind: str
    strength: int
    lost: int
    fate: str = ""


@dataclass(frozen=True, kw_only=True)
class Chronicle:
    # What strength is counted in, such as "figures".
    counted_in: str = "units"
    returns: Callable[[AnyGame], Iterable[Return]] = lambda view: (
        Return(unit.side, unit.name, "", 1, 0) for unit in view.units.values()
    )
    # A line that cites one of these first is bookkeeping.
    routine: frozenset[str] = frozenset()
    # Any other line as the story words it, or nothing to leave it out.
    retell: Callable[[AnyEntry], str] = lambda entry: entry.text
    # A line that cites one of these first points along a message, which a map would show as a move.
    signals: frozenset[str] = frozenset()
    # What the reckoning of luck leaves out.
    uncounted: str = "dice that favour neither side"

    def told(self, entry: AnyEntry) -> str:
        """The entry's sentence in the story, if it has one."""
        if entry.kind == "referee":
            return entry.text
        if entry.kind != "play" or not (entry.rules or entry.marks) or self.routine.intersection(entry.rules[:1]):
            return ""
        return self.retell(entry)


def remarks(*noted: tuple[object, str]) -> str:
    """Those that hold, as one phrase."""
    return ", ".join(text for holds, text in noted if holds)
