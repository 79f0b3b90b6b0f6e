"""A character sheet: every derived value with its working."""

from dataclasses import dataclass

from app.engine.dice import Modifier
from app.rules.shadowrun import character, hooks
from app.rules.shadowrun.hooks import Derived
from app.rules.shadowrun.skills import skill_rating
from app.rules.shadowrun.state import Fight, Unit


@dataclass(frozen=True)
class Sheet:
    attributes: tuple[Derived, ...]
    # None for a unit that acts with another.
    initiative: hooks.Initiative | None
    # Full sizes. What is left of each is in `Unit.pools`.
    pools: dict[str, Derived]
    skills: tuple[Derived, ...]
    # Armour, movement, the wound modifier and whatever modules add.
    others: tuple[Derived, ...]


def sheet(game: Fight, unit: Unit) -> Sheet:
    pace, tracks = character.pace(game, unit), {"Physical": unit.physical, "Stun": unit.stun}
    wounds = (
        Modifier(min(3, character.track_level(boxes)), f"{boxes} {track}", "SR-DMG-3")
        for track, boxes in tracks.items()
        if boxes
    )
    altered = "".join(f", with {each.amount:+} {each.reason}" for each in pace.changes)
    others = (
        character.armour(game, unit, "ballistic"),
        character.armour(game, unit, "impact"),
        Derived("Walk", (Modifier(pace.walk, "metres an action" + altered, pace.rules[0]),)),
        Derived("Run", (Modifier(pace.run, f"{pace.walk} × {pace.multiplier}, once a turn", pace.rules[0]),)),
        Derived("Wound modifier", tuple(wounds)),
    )
    return Sheet(
        attributes=tuple(character.attribute(game, unit, name) for name in (*character.ATTRIBUTES, "reaction")),
        initiative=character.initiative(game, unit),
        pools=character.full_pools(game, unit),
        skills=tuple(skill_rating(game, unit, known) for known in unit.profile.skills),
        others=hooks.SHEET(others, game, unit),
    )
