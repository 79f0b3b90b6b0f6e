"""One battle on the map and on a real table at once, and whole battles on a real table. Neither needs a database."""

from collections import Counter
from random import Random
from unittest.mock import patch

from msgspec.structs import replace

from app.engine import runner
from app.engine.asks import filled_in, value_at
from app.engine.dice import Cup, Seed
from app.engine.measures import Measured, TakeMeasure
from app.engine.questions import Pick, as_json, question_of
from app.engine.state import PUBLIC, REFEREE
from app.engine.throws import RollDice
from app.engine.umpire import Umpire
from app.engine.views import view


class Played:
    def __init__(self, system, game, seed):
        self.system, self.game, self.log = system, game, []
        self.seeds = (Seed.of(seed.to_bytes(32)),)

    def run(self, work):
        cup = Cup(self.seeds)
        outcome = work(runner.Run(self.system, self.game, cup, None))
        self.game, self.seeds, self.log = outcome.game, cup.seeds, self.log + outcome.entries

    def start(self):
        laid_out, self.game = self.game, runner.blank(self.system, self.game)
        self.run(lambda run: run.start(laid_out))

    @property
    def question(self):
        return question_of(self.game.flow.asked[0]) if self.game.flow.asked else None

    def answer(self, side, action):
        self.run(lambda run: run.answer(side, action))

    def declarations(self, side):
        return {each.id: each for each in self.system.real_table.declarations(view(self.game, side), side)}

    def declare(self, side, declaration_id):
        declaration = self.declarations(side)[declaration_id]
        self.run(lambda run: run.declare(side, declaration))

    @property
    def dice(self):
        rolls = (roll for entry in self.log for roll in entry.rolls)
        return [(roll.stream, roll.sides, roll.value) for roll in rolls if roll.source != "kept"]

    @property
    def rules(self):
        return {rule for entry in self.log for rule in entry.rules}


def off_the_map(game, typed=False):
    return replace(game, setup=replace(game.setup, by_hand=("dice",) * typed + ("measures",)))


class Twins:
    """Both get the same seed. Whatever the map measures is told to the real table when it asks for the same thing.

    `game` is laid out or, if it has a question open, under way. `outcome(game)` is all that must agree: everything but
    places. `scramble(game)` puts the real table's units somewhere absurd, to show that nothing reads where they are.
    """

    def __init__(self, system, game, outcome, scramble, seed=1):
        self.outcome, self._taped = outcome, {}
        self.map, self.table = Played(system, game, seed), Played(system, off_the_map(scramble(game)), seed)
        if game.flow.asked:
            self.table.run(lambda run: run.rebuild(0))
        else:
            self._taping(self.map.start)
            self.table.start()
            self._tell()

    def act(self, side, kind, on_table=None, check=True, **fields):
        """Give both the action. `on_table` is the real table's own fields, where the map's include a path."""
        self.on_map(side, kind, **fields)
        self.on_table(side, kind, **(fields if on_table is None else on_table))
        if check:
            self.check()

    def on_map(self, side, kind, **fields):
        self._taping(lambda: self.map.answer(side, {"type": kind, **fields}))
        self._tell()

    def on_table(self, side, kind, **fields):
        self.table.answer(side, {"type": kind, **fields})
        self._tell()

    def declare(self, side, declaration_id):
        """What the map noticed by itself."""
        self.table.declare(side, declaration_id)
        self._tell()

    def check(self):
        asked = self.table.question
        assert not isinstance(asked, TakeMeasure), f"the map never measured {asked.about} ({asked.measure})"
        assert self.table.dice == self.map.dice, self._latest()
        assert self.outcome(self.table.game) == self.outcome(self.map.game), self._latest()

    def _latest(self):
        told = {
            name: " ".join(entry.text for entry in each.log[-8:])
            for name, each in (("Map", self.map), ("Table", self.table))
        }
        return "\n".join(f"{name}: {text}" for name, text in told.items())

    def _taping(self, play):
        measure, tape = Umpire.measure, {}

        def taped(umpire, side, about, kind, on_the_map, **how):
            found = measure(umpire, side, about, kind, on_the_map, **how)
            tape.setdefault((kind.stored_as, about), []).append(found.values())
            return found

        with patch.object(Umpire, "measure", taped):
            play()
        self._taped |= tape

    def _tell(self):
        """Only what a person would be asked is passed on."""
        while isinstance(asked := self.table.question, TakeMeasure) and (asked.measure, asked.about) in self._taped:
            found = self._taped[asked.measure, asked.about]
            values = found.pop(0) if len(found) > 1 else found[0]
            told = filled_in({}, ((ask.name, value_at(values, ask.name)) for ask in asked.asks))
            self.table.answer(asked.side, as_json(Measured(told)))


def fight_on_a_real_table(system, laid_out, seed, typed=False, hints=False, most=5000):
    """Play to the end with what the page offers, any measurement and some declarations; or else by hints alone."""
    played, rng, table = Played(system, off_the_map(laid_out, typed), seed), Random(seed), system.real_table
    played.start()
    for _ in range(most):
        if played.game.result:
            return played
        question = played.question
        seen = view(played.game, question.side)
        if isinstance(question, RollDice):
            action = as_json(question.random_answer(seen, rng))
        elif isinstance(question, TakeMeasure):
            action = as_json(Measured({} if hints else filled_in({}, _any_values(question.asks, rng))))
        elif hints:
            action = as_json(table.advise(seen, question, rng))
        elif rng.random() < 0.05 and question.side != REFEREE and (open_to := played.declarations(question.side)):
            played.declare(question.side, rng.choice(list(open_to)))
            action = None
        else:
            action = as_json(_from_the_page(table, seen, question, rng))
        if action:
            played.answer(question.side, action)
        system.validate(played.game)
        _look(table, played.game, rng)
    raise AssertionError(f"no end after {most} answers: {Counter(each.text for each in played.log).most_common(3)}")


def _any_values(asks, rng):
    for ask in asks:
        values = [value for value, _ in ask.answers]
        if values and rng.random() < 0.5:
            yield (
                ask.name,
                [each for each in values if rng.random() < 0.3] if ask.kind == "several" else rng.choice(values),
            )


def _from_the_page(table, seen, question, rng):
    if isinstance(question, Pick):
        return question.random_answer(seen, rng)
    actors = list(question.actors(seen) or filter(None, [getattr(question, "unit", None)]))
    assert set(actors) <= {card.id for card in table.cards(seen)}, "an actor has no card"
    rng.shuffle(actors)
    for unit in [None, *actors] if rng.random() < 0.1 else [*actors, None]:
        if offers := list(table.offers(seen, question, unit)):
            title = rng.choice(sorted({offer.title for offer in offers}))
            return rng.choice([offer for offer in offers if offer.title == title]).action
    raise AssertionError(f"the page offers no answer to {question}")


def _look(table, game, rng):
    seen = view(game, rng.choice([PUBLIC, REFEREE, *(side.id for side in game.setup.sides)]))
    assert table.running(seen).phase
    assert all(card.id in seen.units for card in table.cards(seen))
