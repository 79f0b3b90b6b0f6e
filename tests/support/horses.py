"""Riders for a `Stage` that has the horses module on."""

from app.rules.shadowrun.sheet import sheet
from tests.support.shadowrun import ace, foe, person

HORSES = {"horses": {}}
FIGHTER = {"firearms": 4, "armed-combat": 4, "unarmed-combat": 4}
RIDER = FIGHTER | {"animal-handling": 2, "riding": 4}


def animal(kind="horse", x=10, y=10, unit_id="nag", state=None, **placed):
    beast = person(unit_id, x, y, state, character=kind)
    beast["placed"] |= placed
    return beast


def pair(kind="horse", x=10, y=10, skills=RIDER, nag=None, **fields):
    """Ace on Nag. With Riding 4 on a horse, the pair has initiative 7 + 1D6 and a Riding Pool of 3."""
    return [ace(x, y, mount="nag", skills=skills, **fields), animal(kind, x, y, state=nag)]


def novice(kind="horse", **fields):
    return pair(kind, skills=FIGHTER, **fields)


def ride(stage, blue=None, red=None, dice=(6, 1), modules=HORSES, **fields):
    """`dice` are initiative, in order of id. A trained rider's mount rolls none."""
    return stage(blue or pair(), red or [foe()], dice=dice, modules=modules, **fields)


def lines(table, unit="nag"):
    return {line.name: line.value for line in sheet(table.game, table.unit(unit)).others}


def hurt(table, unit, level, *dice):
    """The log of a wound that nothing resists."""
    before = len(table.log())
    table.call("damage", *dice, unit=unit, level=level, resisted="none")
    log = table.log()
    return type(log)(log[before:])
