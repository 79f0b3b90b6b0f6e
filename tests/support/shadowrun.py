"""Small Shadowrun fights: blue against red on a bare 200 by 100 m table, from whatever state a test needs."""

import pytest
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.rules.shadowrun.field import field_of
from tests.support.table import Table, with_scenario

SCENARIOS = ("street-fight", "cattle-market", "stolen-horse")
_PLACED = ("ready", "hidden", "ambush", "mount", "mounted", "character")
_AVERAGE = dict.fromkeys(("body", "quickness", "strength", "charisma", "intelligence", "willpower"), 4)
_SKILLS = {"firearms": 4, "armed-combat": 4, "unarmed-combat": 4}


def held(weapon, **fields):
    return {"weapon": weapon, "ready": True} | fields


def person(unit_id, x, y, state=None, **fields):
    """4 in everything (Reaction 4, Combat Pool 6), no armour, and a Predator in hand.

    `fields` are those of a profile or of a scenario's unit, where `character` picks a row of characters.yaml instead.
    `state` holds fields of the record. Its `arms` changes the first arm.
    """
    placed = {"id": unit_id, "name": unit_id.title(), "character": unit_id, "at": [x, y]}
    placed |= {key: fields.pop(key) for key in _PLACED if key in fields}
    profile = {"name": unit_id.title(), **_AVERAGE, "skills": _SKILLS, "arms": [held("predator")]} | fields
    return {"placed": placed, "profile": profile, "state": state or {}}


def ace(x=10, y=10, **fields):
    return person("ace", x, y, **fields)


def foe(x=10, y=15, **fields):
    """With no pools, so that it is never asked for dice. Give it `threat=None` for a Combat Pool."""
    return person("foe", x, y, **{"threat": 0} | fields)


def area(kind, west, south, east, north, **fields):
    return {"kind": kind, "points": [[west, south], [east, south], [east, north], [west, north]]} | fields


def hits(successes, dice):
    """Dice for a test against 2 to 5."""
    return [5] * successes + [1] * (dice - successes) if successes else [1] * dice


def scenario(blue, red, features=(), zone=None, **fields):
    return {
        "id": "test",
        "name": "Test",
        "sides": [{"id": "blue", "name": "Blue"}, {"id": "red", "name": "Red"}],
        "table": {"width": 200, "depth": 100, "features": list(features)},
        "characters": {each["placed"]["id"]: each["profile"] for each in (*blue, *red) if each["profile"]},
        "forces": {
            "blue": {"baseline": "south", "zone": zone, "units": [each["placed"] for each in blue]},
            "red": {"baseline": "north", "zone": zone, "units": [each["placed"] for each in red]},
        },
    } | fields


def staged(library, blue, red, features=(), weapons=None, by_hand=(), **fields):
    """A library with the scenario `test`. `weapons` changes rows of weapons.yaml."""
    extended = with_scenario(library, "shadowrun", scenario(blue, red, features, **fields))
    lay_out = extended.lay_out

    def restaged(*args):
        game = lay_out(*args)
        changed = {key: replace(game.setup.weapons[key], **values) for key, values in (weapons or {}).items()}
        units = {
            each["placed"]["id"]: _restated(game.units[each["placed"]["id"]], each["state"]) for each in blue + red
        }
        setup = replace(game.setup, weapons=game.setup.weapons | changed, by_hand=by_hand)
        return replace(game, units=game.units | units, setup=setup)

    extended.lay_out = restaged
    return extended


def _restated(unit, state):
    arms = (replace(unit.arms[0], **state["arms"]), *unit.arms[1:]) if "arms" in state else unit.arms
    return replace(unit, **state | {"arms": arms})


class Stage(Table):
    """Has a referee, and players who are asked everything.

    `dice` are those of the opening, with initiative in order of id. By default each character rolls one die, a 6 for
    the first of blue and a 1 for the rest, so that the fight waits for its first order.
    """

    def __init__(self, database, library, blue, red, features=(), dice=None, modules=None, options=None, **fields):
        blue, red = list(blue), list(red)
        if dice is None:
            dice = [6 if each is blue[0] else 1 for each in sorted(blue + red, key=lambda each: each["placed"]["id"])]
        ask_me = fields.pop("ask_me", True)
        house_rules = fields.pop("house_rules", ())
        extended = staged(library, blue, red, features, **fields)
        wanted = {"modules": modules or {}, "options": options or {}, "referee": True, "ask_me": ask_me}
        super().__init__(database, extended, "test", dice=dice, house_rules=house_rules, **wanted)

    @property
    def field(self):
        return field_of(self.game)

    @property
    def acting(self):
        """The phase, and whose action it is."""
        progress = self.game.progress
        return progress.phase, progress.acting and progress.acting.unit

    def order(self, kind, *dice, unit="ace", **fields):
        return self.act(self.unit(unit).side, kind, dice, unit=unit, **fields)

    def move(self, x, y, *dice, **fields):
        return self.order("move", *dice, path=[[x, y]], **fields)

    def fire(self, *dice, target="foe", **fields):
        """Skill and pool dice; then the target's Body and pool dice; then its Body again for knockdown."""
        return self.order("fire", *dice, target=target, **fields)

    def strike(self, *dice, target="foe", **fields):
        """The attacker's dice, the defender's, the loser's Body, and its Body again for knockdown."""
        return self.order("strike", *dice, target=target, **fields)

    def end(self, *dice):
        return self.order("end_action", *dice, unit=self.acting[1])

    def call(self, call, *dice, **values):
        self.referee("call", dice=dice, call=call, values={key: str(value) for key, value in values.items()})

    def checked(self, kind, unit="ace", **fields):
        return self.question(self.unit(unit).side).read(self.game, {"type": kind, "unit": unit, **fields})

    def preview(self, kind, **fields):
        return self.checked(kind, **fields).preview(self.field)

    def shot(self, target="foe", **fields):
        """The shot that this order would fire: see its `test()` and its `hit(successes)`."""
        return self.checked("fire", target=target, **fields).shots(self.field)[0]

    def offers(self, kind=None, unit="ace"):
        offers = self.question(self.unit(unit).side).offers_for(self.game, self.unit(unit))
        return [offer for offer in offers if kind in (None, offer.kind())]

    def boxes(self, unit="foe"):
        return self.unit(unit).physical, self.unit(unit).stun


def refused(rule, action, *args, **fields):
    """Assert that the action is refused under that rule."""
    with pytest.raises(Refusal) as caught:
        action(*args, **fields)
    assert caught.value.rule == rule, caught.value.detail
