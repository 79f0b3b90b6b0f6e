"""The fate of the downed, and taking the position (SG-CA-3, SG-CA-8, SG-CA-13)."""

from collections import Counter

from msgspec.structs import replace

from app.engine.errors import listing
from app.engine.orders import spot
from app.engine.table.shapes import length, moved, rounded
from app.rules.stargrunt.assault.approach import trimmed, unburdened, way_to
from app.rules.stargrunt.assault.fight import Fight, forces, names
from app.rules.stargrunt.casualties import Hit, apply_hits, replace_leader
from app.rules.stargrunt.field import SPREAD, field_of
from app.rules.stargrunt.hooks import AFTER_LOSSES
from app.rules.stargrunt.morale import suppressed
from app.rules.stargrunt.movement import carry_out
from app.rules.stargrunt.opposed import KILLED, WOUNDED
from app.rules.stargrunt.state import Figure, Umpire, Unit

FATES = ("dead", "dead", "wounded", "wounded", "stunned", "stunned")
# How far short of the position each further unit of a combined assault halts.
ELBOW_ROOM = 3


def won(umpire: Umpire, fight: Fight) -> Fight:
    attackers, _ = forces(field_of(umpire.game), fight)
    umpire.log(f"{names(attackers)} won the assault.", "SG-CA-7" if fight.round else "SG-CA-3", side=fight.side)
    _roll_fates(umpire, fight, winner=fight.side)
    for number, key in enumerate(fight.attackers):
        field = field_of(umpire.game)
        unit = field.units[key] if fight.round else unburdened(field.units[key])
        path = trimmed(way_to(field, unit, fight.position), ELBOW_ROOM * bool(number))
        if field.mapless or length(path) > 0.1:
            text = f"{unit.name} {'came up to' if number else 'occupied'} the position."
            carry_out(umpire, unit, path, text, "SG-CA-3", carry=bool(fight.round))
    return replace(fight, down=(), stage="end" if fight.pursuit else "follow_through")


def lost(umpire: Umpire, fight: Fight) -> Fight:
    winner = umpire.game.setup.opponent(fight.side)
    umpire.log(f"{umpire.game.setup.side_name(winner)} beat off the assault.", "SG-CA-7", "SG-CA-14", side=winner)
    _roll_fates(umpire, fight, winner)
    return replace(fight, down=(), stage="end")


def _roll_fates(umpire: Umpire, fight: Fight, winner: str) -> None:
    units = [umpire.game.units[key] for key in dict.fromkeys(key for key, _ in fight.down) if key in umpire.game.units]
    for key in (unit.id for unit in sorted(units, key=lambda unit: unit.side != fight.side)):
        unit = umpire.game.units[key]
        downed = [each for each in unit.figures if (key, each.id) in fight.down and each.condition == "wounded"]
        fates = {
            each.id: FATES[umpire.roll(unit.side, f"{unit.name}, figure {each.id} down", luck_of=unit.side) - 1]
            for each in downed
        }
        if fates and unit.side == winner:
            _recover(umpire, unit, fates, held=key in (*fight.attackers, *fight.defenders))
        elif fates:
            _forfeit(umpire, unit, fates)


def _told(fates: dict[int, str]) -> str:
    return listing((f"{count} {fate}" for fate, count in sorted(Counter(fates.values()).items())), "and")


def _forfeit(umpire: Umpire, unit: Unit, fates: dict[int, str]) -> None:
    def settled(figure: Figure) -> Figure:
        return replace(figure, condition="dead" if fates[figure.id] == "dead" else "captured", left=False)

    umpire.put(replace(unit, figures=tuple(settled(each) if each.id in fates else each for each in unit.figures)))
    taken = " The living were captured." if set(fates.values()) != {"dead"} else ""
    text = f"The fallen of {unit.name}: {_told(fates)}.{taken}"
    umpire.log(text, "SG-CA-8", "SG-CA-14", side=unit.side, marks=spot(unit.centre))
    umpire.then(*AFTER_LOSSES((), umpire.game, umpire.game.units[unit.id]))


def _recover(umpire: Umpire, unit: Unit, fates: dict[int, str], held: bool) -> None:
    """All get up, and then the dead and wounded are casualties like any others, power armour rolls included."""
    strayed = bool(unit.fit) and not held

    def risen(figure: Figure) -> Figure:
        # The stunned of a unit that fell back catch up with it, and its wounded stay where they fell.
        rejoins = (
            strayed
            and fates[figure.id] == "stunned"
            and not field_of(umpire.game).within(figure.at, unit.centre, SPREAD / 2)
        )
        at = rounded(moved(unit.centre, 50 * figure.id, 0.6)) if rejoins else figure.at
        return replace(figure, condition="fit", at=at, left=strayed and fates[figure.id] == "wounded")

    figures = tuple(risen(each) if each.id in fates else each for each in unit.figures)
    umpire.put(replace(unit, figures=figures, status="on_table"))
    back = " The stunned got up again." if "stunned" in fates.values() else ""
    umpire.log(f"The fallen of {unit.name}: {_told(fates)}.{back}", "SG-CA-8", side=unit.side, marks=spot(unit.centre))
    hits = [
        Hit(unit.id, key, KILLED if fate == "dead" else WOUNDED) for key, fate in fates.items() if fate != "stunned"
    ]
    if hits:
        apply_hits(umpire, unit.id, hits)
    # The rest of the unit may have surrendered while these lay stunned.
    after = umpire.game.units[unit.id]
    if after.fit and not after.parent and not any(figure.leader for figure in after.fit):
        replace_leader(umpire, after)


def end(umpire: Umpire, fight: Fight) -> None:
    for key in fight.lost_leaders:
        unit = field_of(umpire.game).in_play(key)
        if unit and unit.role != "individual":
            umpire.put(suppressed(unit, ""))
            text = f"{unit.name} took a suppression marker for the leader who fell."
            umpire.log(text, "SG-CA-13", "SG-CAS-7", side=unit.side, marks=spot(unit.centre))
