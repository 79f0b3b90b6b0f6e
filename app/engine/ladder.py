"""The ladder of dice, and rolls that must beat a number."""

from app.engine.dice import Check, Modifier

LADDER = (4, 6, 8, 10, 12)


def shifted(die: int, rungs: int) -> int:
    """A closed shift."""
    return LADDER[max(0, min(len(LADDER) - 1, LADDER.index(die) + rungs))]


def overflow(die: int, rungs: int) -> int:
    """The rungs by which a shift runs off the top of the ladder or, negative, off the bottom."""
    return LADDER.index(die) + rungs - LADDER.index(shifted(die, rungs))


def open_shift(die: int, rungs: int, opposing: int) -> tuple[int, int]:
    return shifted(die, rungs), shifted(opposing, -overflow(die, rungs))


def smallest_die(faces: float) -> int:
    return next((die for die in LADDER if die >= faces), LADDER[-1])


def must_beat(label: str, rule: str, die: int, number: int, *threats: Modifier) -> Check:
    """Ties fail. A threat raises the number to beat, so it is shown as that much off the roll."""
    modifiers = tuple(Modifier(-each.amount, each.reason, each.rule, each.module) for each in threats if each.amount)
    return Check(label, rule, number + 1, "passed", "failed", modifiers, die)
