"""Stargrunt battles that start from a state which would take many actions to reach."""

from msgspec.structs import replace

from app.rules.stargrunt.counts import unactivated, unit_count
from app.rules.stargrunt.field import field_of
from tests.support.stargrunt import scenario, squad
from tests.support.table import Table, with_scenario

# Too far from the south-west corner, where the tests play, to fire or be fired at.
FAR = squad("far", 68, 44)
PINNED = {"suppression": ("",)}


def alpha(x=10, y=10, size=4, **fields):
    return squad("alpha", x, y, size, **fields)


def foe(x=10, y=18, size=4, **fields):
    return squad("foe", x, y, size, **fields)


def loner(unit_id, x, y, **fields):
    return squad(unit_id, x, y, 1, role="individual", **fields)


def armed(*groups):
    """The `figures` of a scenario file, from a count and weapon ids for each group."""
    return [{"count": count, "arms": list(arms)} for count, *arms in groups]


class Stage(Table):
    """Besides a scenario's fields a unit can have `state` (fields of the record), `places` and `conditions` by id."""

    def __init__(self, database, library, blue, red=(FAR,), features=(), begin=True, dice=(), options=None, **fields):
        extras = {"state", "places", "conditions"}
        by_hand = fields.pop("by_hand", ())
        wanted = {"modules": fields.pop("modules", {}), "house_rules": fields.pop("house_rules", ())}
        plain = [[{key: each[key] for key in each.keys() - extras} for each in units] for units in (blue, red)]
        extended = with_scenario(library, "stargrunt", scenario(*plain, features, **fields))
        lay_out = extended.lay_out

        def staged(*args):
            game = lay_out(*args)
            units = {each["id"]: _restated(game.units[each["id"]], each) for each in (*blue, *red)}
            return replace(game, units=game.units | units, setup=replace(game.setup, by_hand=by_hand))

        extended.lay_out = staged
        super().__init__(database, extended, "test", dice=dice, options=options or {}, referee=True, **wanted)
        if begin:
            in_play = [
                [each for each in units if each.get("state", {}).get("status") != "gone"] for units in (blue, red)
            ]
            counts = [sum(each.get("role") != "dummy" for each in units) for units in in_play]
            self.act("blue", "deploy")
            self.act("red", "deploy", dice=(12, 1) * (counts[0] == counts[1]))
            self.choose(self.waiting_for[0], "blue")

    @property
    def field(self):
        return field_of(self.game)

    def order(self, kind, *dice, unit="alpha", **fields):
        return self.act(self.unit(unit).side, kind, dice, unit=unit, **fields)

    def move(self, x, y, *dice, **fields):
        return self.order("move", *dice, path=[[x, y]], **fields)

    def fire(self, *dice, target="foe", **fields):
        """The range die, the firer's dice, any for the remainder, and for each hit its figure, impact and armour."""
        return self.order("fire", *dice, target=target, **fields)

    def checked(self, kind, unit="alpha", **fields):
        return self.question(self.unit(unit).side).read(self.game, {"type": kind, "unit": unit, **fields})

    def preview(self, kind, **fields):
        return self.checked(kind, **fields).preview(self.field)

    def offers(self, kind=None, unit="alpha"):
        offers = self.question(self.unit(unit).side).offers_for(self.game, self.unit(unit))
        return [offer for offer in offers if kind in (None, offer.kind())]

    def centre(self, unit="alpha"):
        return tuple(round(value, 1) for value in self.unit(unit).centre)

    def conditions(self, unit="foe"):
        return [figure.condition for figure in self.unit(unit).figures]

    @property
    def actions_left(self):
        active = self.game.progress.active
        return active[-1].actions if active else 0

    def next_turn(self):
        """Both sides finish, and blue goes first if there is another turn."""
        if self.game.progress.active:
            self.act(self.waiting_for[0], "end_activation")
        turn = self.game.progress.turn
        while self.game.progress.turn == turn and not self.game.result:
            side, counts = self.waiting_for[0], {unit_count(self.field, each) for each in ("blue", "red")}
            is_last = not unactivated(self.field, self.game.setup.opponent(side))
            rolls_off = is_last and len(counts) == 1 and turn < self.game.setup.turns
            self.act(side, "finish_turn", (12, 1) * rolls_off)
        if not self.game.result:
            self.choose(self.waiting_for[0], "blue")


def _restated(unit, wanted):
    places, conditions = dict(enumerate(wanted.get("places", ()), 1)), wanted.get("conditions", {})
    figures = tuple(
        replace(each, at=places.get(each.id, each.at), condition=conditions.get(each.id, "fit"))
        for each in unit.figures
    )
    return replace(unit, figures=figures, **wanted.get("state", {}))


def sizes(entries):
    """The dice that were rolled, by their number of sides."""
    return [roll["sides"] for roll in entries.rolls]


def threat(entries):
    """The threat level of the last test."""
    check = [roll["check"] for roll in entries.rolls if roll["check"]][-1]
    return -sum(modifier["amount"] for modifier in check.get("modifiers", ()))
