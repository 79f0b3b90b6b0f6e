"""Small Dirtside battles: blue from the south and red from the north of a bare 72 by 48 table."""

from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.questions import as_json
from app.engine.views import view
from app.resolver import play
from app.rules.dirtside.chits import POT
from app.rules.dirtside.counts import on_the_table, unactivated
from app.rules.dirtside.field import field_of
from tests.support.table import Table, with_scenario

# Enhanced fire control, an HKP/3, size and armour 3, and fast tracks.
TANK = {
    "name": "Tank",
    "size": 3,
    "armour": 3,
    "plant": "hmt",
    "mobility": "fast-tracked",
    "fire_control": "enhanced",
    "weapons": [{"weapon": "hkp", "size": 3}],
}


def chits(*names):
    """The scripted dice that draw these chits in one draw: "R2", "Y0", "G3", or B, M, T or F."""
    pot = list(POT)
    places = []
    for name in names:
        places.append(pot.index(name) + 1)
        pot.remove(name)
    return tuple(places)


def unit(unit_id, x, y, *groups, **fields):
    """Regular, leadership 2 and led by its last element, unless `fields` (those of a scenario file) say otherwise.

    Its elements are `<id>-1` and so on, abreast. `state` holds fields of its record, and `states` those of its
    elements by number.
    """
    leader = sum(group.get("count", 1) for group in groups)
    at = None if x is None else [x, y]
    return {"id": unit_id, "name": unit_id.title(), "at": at, "elements": list(groups), "leader": leader} | fields


def tanks(unit_id, x, y, count=1, design=None, **fields):
    """`design` is the id of one, or changes to TANK."""
    return unit(unit_id, x, y, {"count": count, "design": design or {}}, **fields)


def teams(unit_id, x, y, count=1, troops="line", role="rifle", **fields):
    return unit(unit_id, x, y, {"count": count, "troops": troops, "role": role}, **fields)


# Too far from the south-west corner, where the tests play, to fire or be fired at. It keeps a side in the battle.
FAR = teams("far", 70, 46)


def scenario(blue, red, features=(), blue_force=None, red_force=None, **fields):
    designs = {}

    def plain(placed):
        groups = []
        for group in placed["elements"]:
            if isinstance(group.get("design"), dict):
                designs[key := f"design-{len(designs)}"] = TANK | group["design"]
                group = group | {"design": key}
            groups.append(group)
        return {key: value for key, value in placed.items() if key not in ("state", "states")} | {"elements": groups}

    return {
        "id": "test",
        "name": "Test",
        "sides": [{"id": "blue", "name": "Blue"}, {"id": "red", "name": "Red"}],
        "table": {"width": 72, "depth": 48, "features": list(features)},
        "forces": {
            "blue": {"baseline": "south", "zone": 48, "units": list(map(plain, blue))} | (blue_force or {}),
            "red": {"baseline": "north", "zone": 48, "units": list(map(plain, red))} | (red_force or {}),
        },
        "vehicles": designs,
        "wind": 12,
    } | fields


class Stage(Table):
    """Deployed as given, with a referee, and waiting for blue's first activation unless `begin` is false."""

    def __init__(
        self,
        database,
        library,
        blue,
        red=(FAR,),
        features=(),
        begin=True,
        modules=None,
        options=None,
        dice=(),
        **fields,
    ):
        by_hand, commands = fields.pop("by_hand", ()), fields.pop("commands", ())
        house_rules = fields.pop("house_rules", ())
        extended = with_scenario(library, "dirtside", scenario(blue, red, features, **fields))
        lay_out = extended.lay_out

        def staged(*args, **named):
            game = lay_out(*args, **named)
            units = dict(game.units)
            for each in (*blue, *red):
                states = {f"{each['id']}-{number}": state for number, state in each.get("states", {}).items()}
                for key, state in (states | {each["id"]: each.get("state", {})}).items():
                    units[key] = replace(units[key], **state)
            return replace(game, units=units, setup=replace(game.setup, by_hand=by_hand))

        extended.lay_out = staged
        wanted = {"modules": modules or {}, "options": options or {}, "referee": True, "commands": commands}
        super().__init__(database, extended, "test", dice=dice, house_rules=house_rules, **wanted)
        if begin:
            self.begin()

    def begin(self):
        """Give the absent player's answer to all that is asked before the first turn, and let blue go first."""
        while self.game.progress.turn == 0:
            side = self.waiting_for[0]
            answer = as_json(self.question(side).fallback(view(self.game, side)))
            self._with_any_roll_off(side, answer.pop("type"), **answer)
        self.choose(self.waiting_for[0], "blue")

    def _with_any_roll_off(self, side, kind, **fields):
        self.script.dice = [6, 1]
        visit = self.visit(side)
        play.act(
            self.resolver, self.caller(side), play.Posted(visit.match.version(visit.seat), {"type": kind, **fields})
        )

    @property
    def field(self):
        return field_of(self.game)

    def order(self, kind, *dice, unit="alpha", **fields):
        return self.act(self.unit(unit).side, kind, dice, unit=unit, **fields)

    def move(self, x, y, *dice, **fields):
        return self.order("move", *dice, path=[[x, y]], **fields)

    def fire(self, *dice, target="foe", **fields):
        """Any effectiveness roll; for each shot the target's dice, each barrel's and the chits; then the tests."""
        return self.order("fire", *dice, target=target, **fields)

    def hold(self, *dice):
        """Decline opportunity fire, if it is offered."""
        side = self.waiting_for[0]
        if self.question(side).stored_as == "dirtside.opportunity":
            return self.act(side, "hold_fire", dice)
        return None

    def end(self, *dice):
        """End the activation, if it has not ended by itself."""
        if acting := self.field.acting():
            self.act(acting.side, "end_activation", dice)

    def checked(self, kind, unit="alpha", **fields):
        side = self.unit(unit).side
        return self.question(side).read(view(self.game, side), {"type": kind, "unit": unit, **fields})

    def preview(self, kind, unit="alpha", **fields):
        return self.checked(kind, unit, **fields).preview(field_of(view(self.game, self.unit(unit).side)))

    def offers(self, kind=None, unit="alpha"):
        side = self.unit(unit).side
        offers = self.question(side).offers_for(view(self.game, side), self.unit(unit))
        return [offer for offer in offers if kind in (None, offer.kind())]

    def at(self, element="alpha-1"):
        return tuple(round(value, 1) for value in self.unit(element).at)

    def next_turn(self, *dice):
        """Both sides finish, and blue goes first if there is another turn. `dice` are those of the turn's end."""
        self.end()
        turn = self.game.progress.turn
        while self.game.progress.turn == turn and not self.game.result:
            side, counts = self.waiting_for[0], {on_the_table(self.field, each) for each in ("blue", "red")}
            is_last = not unactivated(self.field, self.game.setup.opponent(side))
            rolls_off = len(counts) == 1 and turn < self.game.setup.turns
            self.act(side, "finish_turn", (*dice, *(6, 1) * rolls_off) if is_last else ())
        if not self.game.result:
            self.choose(self.waiting_for[0], "blue")


@contextmanager
def refused(rule, match=None):
    with pytest.raises(Refusal, match=match) as caught:
        yield
    assert caught.value.rule == rule, caught.value.detail


def sides(entries):
    """The size of each die rolled, without the chits."""
    return [roll["sides"] for roll in entries.rolls if not roll.get("token")]


def spread(unit_id, places, design=None, troops=None, **fields):
    """A unit with an element at each place: teams of `troops`, or else tanks."""
    kind = {"troops": troops} if troops else {"design": design or {}}
    return unit(unit_id, *places[0], kind | {"count": len(places), "at": list(places)}, **fields)


def armed(weapon, size=0, **mount):
    """A change of design, to that weapon alone."""
    return {"weapons": [{"weapon": weapon, "size": size} | mount]}


def shots(*pairs, **fields):
    """Each pair is the number of one of Alpha's elements, and of the one of Foe's that it fires at."""
    return [{"element": f"alpha-{firer}", "target": f"foe-{target}"} | fields for firer, target in pairs]


# The target's die and the firer's, and whole shots of an HKP/3 at close range against front armour 3.
HIT, MISS = (1, 4), (1, 1)
DAMAGE, KILL = (*HIT, *chits("R1", "R1", "R1")), (*HIT, *chits("R3", "R3", "R3"))
