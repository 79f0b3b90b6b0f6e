"""Fighting in the water: ranges (UW-5, UW-6), sight, cover and pop-ups (UW-9), assaults (UW-12) and ink (UW-14)."""

from dataclasses import replace

from app.engine.dice import Modifier
from app.rules.dirtside.field import EDGE, SLACK
from app.rules.dirtside.hooks import Defence, Engaging, Protection, Reach, Smoke
from app.rules.dirtside.modules.underwater.sea import MODULE_ID, Sea, sea_of
from app.rules.dirtside.modules.underwater.silence import SILENT_DIE, is_silent
from app.rules.dirtside.state import Battle, Element, Unit

_DIVISORS = {"apsw": 4, "rfac": 4, "hvc": 4, "hkp": 3, "mdc": 2, "dffg": 2}
_RIFLE_DIVISOR = 4
_POP_UP = ("unsuited", "powered", "cavalry", "scooter", "grav", "boat", "amphibious-walker")
# The secondary dice that an element keeps when it is off the bottom: evading, and popping up.
_OF_ITS_OWN = ("DS-MOVE-7", "DS-VTOL-2")


def reach(found: Reach, game: Battle, engaging: Engaging) -> Reach:
    sea, key = sea_of(game), engaging.arm.ranged_as
    if not (sea.is_submerged(engaging.firer) or sea.is_submerged(engaging.target)):
        return found
    family, table = key.partition("-")[0], game.setup.ranges[MODULE_ID]
    key, divided = f"hel-{sea.water}" if family == "hel" else key, sea.option("ranges") == "divided"
    # A club's own weapon with no row in the table is divided too.
    if key in table and (family == "hel" or not divided):
        return Reach(table[key], (*found.rules, "UW-6" if divided else "UW-5"))
    divisor = _RIFLE_DIVISOR if key.endswith("-rifles") else _DIVISORS.get(family, 1)
    return Reach(tuple(limit / divisor for limit in found.limits), (*found.rules, "UW-6"))


def sight(found: bool, game: Battle, pair: tuple[Element, Element]) -> bool:
    sea = sea_of(game)
    grounded = [each for each in pair if sea.depth(each) == "bottom"]
    if not sea.exists or len(grounded) == len(pair):
        return found
    return sea.above.sees(*pair) and not any(_is_buried(sea, each) for each in grounded)


def _is_buried(sea: Sea, element: Element) -> bool:
    woods = (each for each in sea.under(element.at) if sea.field.terrain(each).wood)
    return any(sea.field.ground.depth_in(element.at, each) > EDGE + SLACK for each in woods)


def protection(found: Protection, game: Battle, engaging: Engaging) -> Protection:
    sea, target = sea_of(game), engaging.target
    if not sea.holds(target):
        return found
    if found.cover != "open":
        found = replace(found, rules=(*found.rules, "UW-9"))
    if sea.depth(target) != "bottom":
        own = found.secondary if found.secondary and found.secondary.rule in _OF_ITS_OWN else None
        found = replace(found, secondary=own, cover="open")
    silence = (Defence(SILENT_DIE, "running silent", "UW-4"),) * is_silent(sea, target)
    return replace(found, extra=(*found.extra, *silence))


def pop_up(rules: tuple[str, ...], game: Battle, element: Element) -> tuple[str, ...]:
    sea = sea_of(game)
    return (*rules, "UW-9") if sea.depth(element) == "bottom" and sea.column(element) in _POP_UP else rules


def assault_threats(threats: tuple[Modifier, ...], game: Battle, unit: Unit) -> tuple[Modifier, ...]:
    sea = sea_of(game)
    teams = (sea.field.troops(each) for each in sea.field.standing(unit) if sea.holds(each))
    if any(troops and not troops.powered for troops in teams):
        return (*threats, Modifier(1, "unsuited in the water", "UW-12", MODULE_ID))
    return threats


def ink(found: Smoke, game: Battle, _: None) -> Smoke:
    sea = sea_of(game)
    if not sea.exists:
        return found
    table = game.setup.table
    corners = ((x, y) for x in (0, table.width) for y in (0, table.depth))
    return Smoke(
        "ink" if not sea.field.mapless and all(map(sea.covers, corners)) else f"{found.name} or ink",
        (*found.rules, "UW-14"),
    )
