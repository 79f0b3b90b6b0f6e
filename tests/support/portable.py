"""Small Portable Wargame battles, written in a line.

An army is a list of units such as "horse D4 elite galloper, commander D4": a type, a square, then any facing, quality,
trait or "limbered". Red's units are r1, r2 and so on and face north. Blue's are b1, b2 and face south. Red goes first.
"""

from contextlib import contextmanager

import pytest

from app.engine.errors import Refusal
from app.engine.grid import COMPASS
from app.rules.portable.actions import Move
from tests.support.table import Table, with_scenario

MODULE = "trotters-gallopers"
RED_FIRST = (6, 1)


def scenario(red, blue, *, shape="square", size=12, terrain=None, roads="", reserves=True, **fields):
    """A pike in each far corner, unless `reserves` is off, keeps a turn from ending itself and a side from losing."""
    forces = {
        "red": {"facing": "N", "units": _army("r", red) + [_unit("red-reserve", "pike L1")] * reserves},
        "blue": {"facing": "S", "units": _army("b", blue) + [_unit("blue-reserve", "pike L12")] * reserves},
    }
    places = {kind: cells.split() for kind, cells in (terrain or {}).items()}
    return {
        "id": "drill",
        "name": "Drill",
        "first": "red",
        "sides": [{"id": "red", "name": "Red"}, {"id": "blue", "name": "Blue"}],
        "map": {"shape": shape, "columns": size, "rows": size, "terrain": places, "roads": roads.split()},
        "forces": forces,
    } | fields


def _army(prefix, units):
    return [_unit(f"{prefix}{number}", words) for number, words in enumerate(units.split(","), 1)]


def _unit(unit_id, words):
    kind, at, *rest = words.split()
    unit = {"id": unit_id, "name": unit_id, "type": kind, "at": at}
    for word in rest:
        if word in COMPASS:
            unit["facing"] = word
        elif word in ("elite", "average", "poor"):
            unit["quality"] = word
        elif word == "limbered":
            unit["limbered"] = True
        else:
            unit["traits"] = [word]
    return unit


def laid_out(library, drill, modules=None, options=None):
    return with_scenario(library, "portable", drill).lay_out("drill", modules, options)


def crowded(shape):
    """Every kind of terrain and of unit at close quarters, so that random play soon meets the rare rules."""
    return scenario(
        "horse B3 galloper, commander B3, lobsters C3 trotter elite, foot D3, dragoons E3, saker F3, transport F2, "
        "field-artillery G2 limbered, transport G2, machine-gun G3, cavalry H3 poor, commander E2",
        "horse B6 trotter, commander B6, horse C6 galloper poor, pike D6 elite, shot E6, falconet F6, transport F6, "
        "rifles G6, heavy-artillery E8, horse H6 trotter, clubmen A6, commander G7",
        shape=shape,
        size=8,
        terrain={
            "wood": "A4-A5 B5",
            "river": "E4-H4",
            "hill": "F6-G7",
            "ditch": "C5",
            "built-up": "E6",
            "fortification": "G3",
            "impassable": "H8 D5",
        },
        roads="F1-F8",
        reserves=False,
        first=None,
        turns=8,
    )


class Battle(Table):
    """`module` is None for off, or the module's options. `dice` are those of the opening."""

    def __init__(
        self,
        database,
        library,
        red,
        blue,
        *,
        module=None,
        options=None,
        dice=(),
        real_table=False,
        house_rules=(),
        **fields,
    ):
        library = with_scenario(library, "portable", scenario(red, blue, **fields))
        modules = {} if module is None else {MODULE: module}
        super().__init__(
            database,
            library,
            "drill",
            dice,
            modules=modules,
            options=options or {},
            referee=True,
            real_table=real_table,
            house_rules=house_rules,
        )

    def order(self, kind, unit, dice=(), **fields):
        return self.act(self.unit(unit).side, kind, dice, unit=unit, **fields)

    def move(self, unit, to=None, **fields):
        return self.order("move", unit, to=to, **fields)

    def fire(self, unit, target, dice=(), **fields):
        return self.order("fire", unit, dice, target=target, **fields)

    def attack(self, unit, target, dice=(), **fields):
        return self.order("attack", unit, dice, target=target, **fields)

    def aim(self, side, dice=(), **targets):
        return self.act(side, "aim", dice, targets=targets)

    def hold_fire(self):
        """Get past the artillery phase of turn 1."""
        while self.game.progress.phase == "artillery":
            self.aim(self.waiting_for[0])
        return self

    def end(self, side, dice=()):
        return self.act(side, "end_turn", dice)

    def next_turn(self, dice=RED_FIRST):
        """End the turn. Pass no dice if guns will be aimed before the initiative, or the battle will be over."""
        if self.game.progress.phase == "first":
            self.end(self.game.progress.side)
        return self.end(self.game.progress.side, dice)

    def edit(self, unit, **values):
        self.referee("edit_unit", unit=unit, values={key: str(value) for key, value in values.items()})

    def state(self, unit):
        return self.unit(unit).at, self.unit(unit).sp

    def choices(self, side):
        return [choice.id for choice in self.question(side).choices]

    def reach(self, unit_id):
        unit = self.unit(unit_id)
        offers = self.question(unit.side).offers_for(self.game, unit)
        return {offer.to for offer in offers if isinstance(offer, Move)} - {unit.at}


@contextmanager
def refused(rule):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.rule == rule, caught.value.detail
    assert is_helpful(caught.value), caught.value.detail


def is_helpful(refusal):
    """It names a rule, and after the sentence that says why comes one that says what is allowed."""
    return refusal.rule is not None and ". " in refusal.detail and refusal.detail.endswith(".")


def modifiers(roll):
    return sorted((each["rule"], each["amount"]) for each in roll["check"].get("modifiers", []))


def outcomes(entries):
    return [roll["outcome"] for roll in entries.rolls]
