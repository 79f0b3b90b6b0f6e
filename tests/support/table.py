"""A game played through the resolver, with dice that the test scripts."""

import copy

import msgspec

from app.engine.dice import Cup
from app.engine.questions import question_for
from app.engine.views import view
from app.resolver import creation, play, reading, refereeing, standing
from app.resolver.door import Caller, Resolver


class Script:
    """Stands in for the seeded cup. Rolling more dice than were scripted fails the test."""

    def __init__(self):
        self.dice = []

    def __call__(self, seeds):
        script = self

        class ScriptedCup(Cup):
            def value(self, stream, counter, sides):
                assert script.dice, "the rules rolled a die that the test did not script"
                assert 1 <= script.dice[0] <= sides
                return script.dice.pop(0)

        return ScriptedCup(seeds)


class Table:
    """Pass `dice` to script the opening and every action; leave it None for real dice. Players start on "ask me"."""

    def __init__(self, database, library, scenario, dice=None, **wanted):
        self.script = None if dice is None else Script()
        self.resolver = Resolver(database, library, self.script or Cup)
        new_game = creation.NewGame(scenario=scenario, **{"ask_me": True} | wanted)
        started = self._scripted(dice, lambda: creation.create(self.resolver, new_game))
        self.id, self.tokens = started.match.id, started.tokens

    @property
    def match(self):
        return self.resolver.match(self.id)

    @property
    def game(self):
        return self.match.game

    @property
    def waiting_for(self):
        return list(dict.fromkeys(asked.side for asked in self.game.flow.asked))

    def caller(self, seat):
        return Caller(self.id, token=self.tokens[seat])

    def visit(self, seat):
        return self.resolver.look(self.caller(seat))

    def unit(self, unit_id):
        return self.game.units[unit_id]

    def question(self, side):
        return question_for(view(self.game, side), side)

    def act(self, side, kind, dice=(), **fields):
        """Post an action, which must use exactly these dice. Returns the entries that the side sees."""
        visit = self.visit(side)
        posted = play.Posted(visit.match.version(visit.seat), {"type": kind, **fields})
        return Entries(self._scripted(dice, lambda: play.act(self.resolver, self.caller(side), posted))["entries"])

    def choose(self, side, choice, dice=()):
        return self.act(side, "choose", dice, choice=choice)

    def referee(self, kind, /, by="referee", dice=(), **fields):
        act = refereeing.ACTS.validate_python({"type": kind, "reason": "A test" * (by == "referee"), **fields})
        self.visit(by)
        return self._scripted(dice, lambda: refereeing.request(self.resolver, self.caller(by), act))

    def stand(self, seat, dice=(), **orders):
        """Replace a seat's standing orders with `side` and `units`, as the API takes them. Neither is the defaults."""
        caller, wanted = self.caller(seat), standing.read_orders(orders)
        self.visit(seat)
        self._scripted(dice, lambda: standing.set_orders(self.resolver, caller, lambda _: wanted))

    def queue(self, seat, *actions):
        self.visit(seat)
        standing.enqueue(self.resolver, self.caller(seat), actions)

    def restart(self):
        """Forget all that is not in the database."""
        self.resolver = Resolver(self.resolver.database, self.resolver.library, self.script or Cup)

    def log(self, seat="spectator", after=0):
        return Entries(map(reading.entry_json, reading.lines_after(self.resolver, self.visit(seat), after, 100_000)))

    def _scripted(self, dice, action):
        if self.script is None:
            return action()
        self.script.dice = list(dice)
        result = action()
        assert not self.script.dice, f"scripted dice were left unrolled: {self.script.dice}"
        return result


class Entries(list):
    @property
    def rules(self):
        return {rule for entry in self for rule in entry["rules"]}

    @property
    def rolls(self):
        return [roll for entry in self for roll in entry["rolls"]]

    @property
    def text(self):
        return " ".join(entry["text"] for entry in self)


def with_scenario(library, game_id, scenario):
    """A copy of the library that also holds a scenario, given as the plain data of a scenario file."""
    extended = copy.copy(library)
    rules = library.games[game_id]
    parsed = msgspec.convert(scenario, rules.system.scenario_type)
    extended.scenarios = library.scenarios | {parsed.id: (rules, parsed)}
    return extended
