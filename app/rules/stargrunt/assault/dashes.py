"""The attacker's combat moves, and what it does when they fall short (SG-CA-4)."""

from math import dist

from msgspec.structs import replace

from app.engine.options import choices
from app.engine.questions import Pick
from app.engine.table.shapes import Path, length
from app.rules.stargrunt.assault.approach import dash, way_to
from app.rules.stargrunt.assault.fight import Fight, forces
from app.rules.stargrunt.assault.withdrawal import retire
from app.rules.stargrunt.cover import WHERE, cover_of
from app.rules.stargrunt.field import SLACK, Field, field_of
from app.rules.stargrunt.flight import shelters
from app.rules.stargrunt.formation import combat_pace, relocated
from app.rules.stargrunt.morale import suppressed
from app.rules.stargrunt.state import Umpire, Unit

_REFUGES = {"start": "where it started", "cover": "the nearest cover"}


def _dash_all(umpire: Umpire, fight: Fight) -> Fight:
    _, defenders = forces(field_of(umpire.game), fight)
    short = tuple(key for key in fight.short if not dash(umpire, key, defenders, "SG-CA-4", "SG-CA-11"))
    return replace(fight, short=short)


def first_dash(umpire: Umpire, fight: Fight) -> Fight:
    fight = _dash_all(umpire, fight)
    return fight.at("defensive_fire" if fight.short else "round")


def second_dash(umpire: Umpire, fight: Fight) -> Fight:
    return _dash_all(umpire, fight).at("still_short")


def _refuges(field: Field, fight: Fight, unit: Unit) -> dict[str, Path]:
    """Cover counts if one combat move could reach it, and it is no nearer to the defenders."""
    found = {"start": way_to(field, unit, fight.starts[unit.id])}
    for at in shelters(field, unit, within=2 * combat_pace(field, unit).inches):
        no_nearer = dist(at, fight.position) >= dist(unit.centre, fight.position) - SLACK
        if no_nearer and dist((path := way_to(field, unit, at))[-1], at) <= SLACK:
            return found | {"cover": path}
    return found


def _ways_back(field: Field, fight: Fight, unit: Unit) -> dict[str, tuple[Path, str, int]]:
    """Each with its words, and the cover at its end."""
    if field.mapless:
        near = f', if that is within {2 * combat_pace(field, unit).inches}" and no nearer to the enemy'
        return {key: ((unit.centre,), f"to {_REFUGES[key]}{near * (key == 'cover')}", 0) for key in _REFUGES}
    found, enemy = {}, field.units[fight.defenders[0]].centre
    for key, path in _refuges(field, fight, unit).items():
        cover = cover_of(field, relocated(field, unit, path[-1]), enemy)
        found[key] = path, f'{length(path):.1f}" to {_REFUGES[key]}, {WHERE[cover]}', cover
    return found


def _pull_back(umpire: Umpire, fight: Fight, may_stay: bool) -> bool:
    """Ask about the first unit that is short. Says whether it went back."""
    field = field_of(umpire.game)
    unit, target = field.units[fight.short[0]], field.units[fight.defenders[0]]
    ways = _ways_back(field, fight, unit)
    here = "" if field.mapless else f" {WHERE[cover_of(field, unit, target.centre)]},"
    labels = {"stay": f"Stay here,{here} to try again next turn"} if may_stay else {}
    labels |= {key: f"Go back {words}, and be suppressed" for key, (_, words, _) in ways.items()}
    question = Pick(
        unit.side,
        topic="assault_short" if may_stay else "assault_fall_back",
        text=f"{unit.name} {'is still short of' if may_stay else 'was driven off by'} {target.name}. Where does it go?",
        doing="say where a failed charge ends",
        choices=choices(labels),
        rule="SG-CA-4",
        unit=unit.id,
        other=target.id,
        absent="stay" if may_stay else max(ways, key=lambda key: ways[key][2]),
    )
    if (choice := umpire.ask(question).choice) == "stay":
        umpire.log(f"{unit.name} stayed where its charge had ended.", "SG-CA-4", "SG-CA-15", side=unit.side)
        return False
    text = f"{unit.name} fell back to {_REFUGES[choice]}, and took a suppression marker."
    retire(umpire, suppressed(unit, target.id), ways[choice][0], text, "SG-CA-4", "SG-SUP-1")
    return True


def fall_back(umpire: Umpire, fight: Fight) -> Fight:
    if not fight.short:
        return fight.at("round")
    _pull_back(umpire, fight, may_stay=False)
    return fight.dropped(fight.short[0], resume="second_dash")


def still_short(umpire: Umpire, fight: Fight) -> Fight:
    if not fight.short:
        return fight.at("round")
    went_back, rest = _pull_back(umpire, fight, may_stay=True), fight.without(fight.short[0])
    in_contact = len(rest.attackers) > len(rest.short)
    return rest.dropped(resume="still_short") if went_back and in_contact else rest
