"""Visibility (SR-RNG-4)."""

from app.engine.dice import Modifier
from app.rules.shadowrun.character import gear_of
from app.rules.shadowrun.kit import Visibility
from app.rules.shadowrun.state import Fight, Unit

DARKNESS = ("full-dark", "minimal-light", "partial-light")
HAZE = ("mist", "light-smoke", "heavy-smoke")
_COLUMNS = (*DARKNESS, "glare", *HAZE)
_ROWS = {
    "normal": (8, 6, 2, 2, 2, 4, 6),
    "cyber-low-light": (8, 4, 1, 4, 2, 4, 6),
    "low-light": (8, 2, 0, 2, 0, 2, 4),
    "cyber-thermographic": (4, 4, 2, 4, 0, 0, 1),
    "thermographic": (2, 2, 1, 2, 0, 0, 0),
}


def visibility(game: Fight, unit: Unit, conditions: tuple[Visibility, ...], melee: bool = False) -> Modifier:
    """With its best vision (SR-RNG-6). Melee suffers half, except in full darkness (SR-MEL-2)."""
    gear = gear_of(game, unit)

    def penalty(vision: str, condition: Visibility) -> int:
        amount = _ROWS[vision][_COLUMNS.index(condition)]
        if condition == "glare" and any(each.flare_compensation for each in gear):
            return 0
        if condition in DARKNESS and any(each.ultrasound for each in gear):
            amount //= 2
        return amount // 2 if melee and condition != "full-dark" else amount

    visions = ("normal", *unit.profile.vision, *(each.vision for each in gear if each.vision))
    best = min(sum(penalty(vision, condition) for condition in conditions) for vision in visions)
    return Modifier(best, " and ".join(conditions).replace("-", " "), "SR-RNG-4")
