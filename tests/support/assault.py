"""A charge by Alpha, from the south, at Xray.

Unless a test says otherwise both are four regulars of leadership 2, and contact costs just over 8": a 5 or 6 on one
combat move. Each side has a reserve far away, so that the battle outlasts the assault.
"""

from tests.support.stargrunt import squad

PASS = 8


def armed(*arms):
    """One figure for each weapon, the last of them the leader."""
    return [{"arms": [weapon]} for weapon in arms]


def face_off(battle, alpha=None, xray=None, blue=(), red=(), **fields):
    return battle(
        [squad("alpha", 30, 10) | (alpha or {}), *blue, squad("blue-reserve", 68, 3)],
        [squad("xray", 30, 20) | (xray or {}), *red, squad("red-reserve", 68, 45)],
        **fields,
    )


def assault(table, dice=(), **fields):
    return table.act("blue", "assault", dice, **{"unit": "alpha", "target": "xray"} | fields)


def charge_home(table, dice):
    """Both tests are passed, Xray stands and Alpha rolls a 6. The dice are those that follow."""
    assault(table, [PASS, PASS])
    return table.choose("red", "stand", [6, *dice])


def fall_short(table):
    """As `charge_home`, but Alpha rolls a 1."""
    assault(table, [PASS, PASS])
    return table.choose("red", "stand", [1])


def edit(table, unit, **values):
    table.referee("edit_unit", unit=unit, values=values)


def threats(entries):
    """The total threat level of each test."""
    checks = [roll["check"] for roll in entries.rolls if roll.get("check")]
    return [-sum(modifier["amount"] for modifier in check.get("modifiers", ())) for check in checks]


def sizes(entries):
    return [roll["sides"] for roll in entries.rolls]


def conditions(table, unit):
    return [figure.condition for figure in table.unit(unit).figures]


def offered(table, side):
    return [choice.id for choice in table.question(side).choices]
