"""The one interface through which a step reaches the outside: roll, ask, measure, change and log."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from app.engine.amending import amended
from app.engine.changes import merged
from app.engine.dice import Check, Cup, reaches
from app.engine.errors import Refusal
from app.engine.log import Entry, Kind, Mark, Roll
from app.engine.measures import Measure, Offered, TakeMeasure, asks_of
from app.engine.options import Choice
from app.engine.questions import A, AnyQuestion, Pick, Question, as_json
from app.engine.state import PUBLIC, Game, Marker, P, Result, S, U, sees
from app.engine.stored import Stored
from app.engine.throws import Die
from app.engine.views import open_table, table_view

T = TypeVar("T")
M = TypeVar("M", bound=Measure)
TYPED_DIE = "die"
# An answer that the referee has allowed is also kept under its key with this before it.
ALLOWED = "allowed"
# The side that wants a throw's dice high, or one for each die in turn, with the last taking any that are left.
Luck = str | tuple[str, ...]


class Step(Stored, frozen=True):
    """A short piece of the rules. It asks its choices first, and runs again from its start when an answer comes."""

    def run(self, umpire: "Umpire[Any, Any, Any]") -> None:
        raise NotImplementedError


class Pause(Exception):
    """Stops a step that lacks answers."""

    def __init__(self, questions: Sequence[AnyQuestion]) -> None:
        self.questions = questions


class DieWanted(Exception):
    """Stops a step that lacks a real die. The runner then finds which others can be rolled with it."""

    def __init__(self, die: Die) -> None:
        self.die = die


class Umpire(Generic[S, P, U]):
    """Serves one run of one step. Nothing that it holds takes effect unless the step returns."""

    def __init__(
        self,
        whole: Game[S, P, U],
        cup: Cup,
        answers: Mapping[str, Any],
        fresh: str | None = None,
        guess: Callable[[int], int] | None = None,
    ) -> None:
        """With `guess` the run is a rehearsal, which makes up the dice that it lacks and notes them in `guessed`."""
        self.guessed: dict[str, Die] = {}
        self.whole = whole
        self.answers = dict(answers)
        self.next_steps: list[Step] = []
        # Each entry with the game as it then stood, from which its changes are worked out.
        self.entries: list[tuple[Entry[P, U], Game[S, P, U]]] = []
        self.rolls: dict[str, Roll] = {}
        self.unlogged: list[Roll] = []
        self.lapsed: list[tuple[str, str]] = []
        self.met_secret = False
        # An answer to this step is one that the referee has allowed against the rules.
        self.allowed = False
        # The key of the answer just posted, until the step reads it; and why it was refused, if it was.
        self.unread = fresh
        self.refusal: Refusal | None = None
        self._open: Game[S, P, U] | None = None
        self._cup = cup
        self._started = False
        self._measures = 0
        self._guess = guess
        self._throws: Counter[tuple[str, str]] = Counter()

    @property
    def game(self) -> Game[S, P, U]:
        """What is open to everyone, with this step's changes so far."""
        if self._open is None:
            self._open = open_table(self.whole)
        return self._open

    def peek(self) -> Game[S, P, U]:
        """The game with its secrets. Looking ends take-backs whether or not there is anything to find."""
        self.met_secret = True
        return self.whole

    # Asking

    def ask(self, question: Question[A]) -> A:
        return self.ask_all([question])[0]

    def ask_all(self, questions: Sequence[Question[A]]) -> list[A]:
        """Ask several sides at once. Their answers stay sealed until all are in."""
        if self._started:
            raise RuntimeError("A step asks its choices before it rolls or changes anything; use a new step")
        answers = [self._answer(question) for question in questions]
        if missing := [question for question, answer in zip(questions, answers, strict=True) if answer is None]:
            # A choice that has to be made again must not be made knowing its dice.
            self.answers = {key: kept for key, kept in self.answers.items() if not key.startswith(f"{TYPED_DIE}-")}
            raise Pause(missing)
        if len({question.side for question in questions if question.key in self.answers}) > 1:
            self.met_secret = True
        return [answer for answer in answers if answer is not None]

    def _answer(self, question: Question[A]) -> A | None:
        view = self.game if self.game is self.whole else table_view(self.whole, question.side)
        if question.key in self.answers:
            posted = self.answers[question.key]
            allowed = posted is not None and self.answers.get(f"{ALLOWED}-{question.key}") == posted
            self.allowed |= allowed
            try:
                answer = question.parse(view, posted) if allowed else question.read(view, posted)
            except Refusal as refusal:
                if question.key == self.unread:
                    self.refusal = refusal
                    raise
                del self.answers[question.key]
                self.lapsed.append((question.side, refusal.detail))
            else:
                self.answers[question.key] = as_json(answer)
                self.unread = None if question.key == self.unread else self.unread
                return answer
        return question.only_answer(view)

    def _ask_in_mid_step(self, question: Question[A]) -> A:
        answer = self._answer(question)
        if answer is None:
            raise Pause([question])
        return answer

    def measure(
        self,
        side: str,
        about: str,
        kind: type[M],
        on_the_map: Callable[[], M],
        *,
        offered: Offered | None = None,
        skip: Collection[str] = (),
        usual: M | None = None,
        seen_by: str = PUBLIC,
    ) -> M:
        """Take a measurement from the map or, when the game is on a real table, from that side.

        `offered` gives fields their answers for this occasion, such as units or range bands. Fields in `skip` are not
        asked, and stay as they are in `usual`.
        """
        if not self.whole.setup.mapless:
            return on_the_map()
        self._measures += 1
        usual = usual or kind()
        asks = asks_of(usual, offered or {}, skip)
        question = TakeMeasure(side, self._measures, about, kind.stored_as, asks, usual.values(), seen_by)
        return msgspec.convert(self._ask_in_mid_step(question).values, kind)

    # Rolling

    def roll(self, side: str, label: str, sides: int = 6, seen_by: str = PUBLIC, luck_of: Luck = "") -> int:
        return self._hand(side, label, seen_by, luck_of).roll(sides)

    def draw(self, side: str, label: str, bag: Sequence[Choice], seen_by: str = PUBLIC) -> int:
        """Take one thing from a bag, and give its index. The log shows the thing, and not the die that picked it."""
        index = self._hand(side, label, seen_by).roll(len(bag), bag) - 1
        self.unlogged[-1] = replace(self.unlogged[-1], token=bag[index].id, outcome=bag[index].label)
        return index

    def resolve(
        self,
        side: str,
        label: str,
        procedure: Callable[..., T],
        *args: Hashable,
        seen_by: str = PUBLIC,
        luck_of: Luck = "",
    ) -> T:
        """Run a dice procedure on the game's dice. `odds.distribution` takes the same procedure and arguments."""
        return procedure(self._hand(side, label, seen_by, luck_of), *args)

    def _hand(self, side: str, label: str, seen_by: str, luck_of: Luck = "") -> "_Hand":
        self._throws[seen_by, label] += 1
        throw = f"{TYPED_DIE}-{seen_by}-{label}-{self._throws[seen_by, label]}"
        owners = (luck_of,) if isinstance(luck_of, str) else luck_of

        def roll(number: int, sides: int, bag: Sequence[Choice]) -> int:
            # Keyed by its place in its own throw, so that a six rolled again does not take the next die's score.
            value = self._roll(side, label, sides, seen_by, bag, f"{throw}-{number}-d{sides}")
            # Not in `rolls`, which a paused step logs too, so that each die counts once.
            self.unlogged[-1] = replace(self.unlogged[-1], luck_of=owners[:number][-1])
            return value

        return _Hand(roll)

    def _roll(self, side: str, label: str, sides: int, seen_by: str, bag: Sequence[Choice], real_key: str) -> int:
        self._started = True
        # Numbered within its stream, since the side that types a die in sees the key.
        number = sum(roll.stream == seen_by for roll in self.rolls.values()) + 1
        key = f"{TYPED_DIE}-{seen_by}-{number}-d{sides}"
        if "dice" in self.whole.setup.by_hand and seen_by in (PUBLIC, side):
            tokens = tuple(dict.fromkeys((each.id, each.label) for each in bag))
            die = Die(key=real_key, label=label, side=side, sides=sides, tokens=tokens, seen_by=seen_by)
            value = self._from_the_handful(die, bag) if self.whole.setup.mapless else self._picked(die, bag, key)
            roll = Roll(label=label, sides=sides, value=value, stream=seen_by, source="typed")
        elif key in self.answers:
            roll = replace(msgspec.convert(self.answers[key], Roll), label=label, source="kept")
        elif self._guess:
            roll = Roll(label=label, sides=sides, value=self._guess(sides), stream=seen_by)
        else:
            roll = self._drawn(label, sides, seen_by)
            self.answers[key] = msgspec.to_builtins(roll)
        self.rolls[key] = roll
        self.unlogged.append(roll)
        return roll.value

    def _drawn(self, label: str, sides: int, stream: str) -> Roll:
        roll = Roll(label=label, sides=sides, value=0, stream=stream)
        if spare := self._cup.spare.get((stream, label, sides)):
            seed, counter, value = spare.pop(0)
            return replace(roll, value=value, seed=seed, counter=counter, source="kept")
        counter, value = self._cup.draw(stream, sides)
        return replace(roll, value=value, seed=self._cup.seed_number, counter=counter)

    def _picked(self, die: Die, bag: Sequence[Choice], key: str) -> int:
        """Beside a map the players may be far apart, so each enters their own dice, one at a time."""
        faces = [Choice(str(bag.index(each) + 1), each.label) for each in dict.fromkeys(bag)]
        faces = faces or [Choice(str(value), str(value)) for value in range(1, die.sides + 1)]
        how = "Draw one and pick it" if bag else f"Roll a d{die.sides} and pick the score"
        question = Pick(die.side, topic=key, text=f"{how}: {die.label}.", doing="roll a die", choices=tuple(faces))
        return int(self._ask_in_mid_step(question).choice)

    def _from_the_handful(self, die: Die, bag: Sequence[Choice]) -> int:
        """A token that is no longer in the bag is asked for again."""
        face, tokens = self.answers.get(die.key), [each.id for each in bag]
        if face in dict(die.faces):
            return tokens.index(str(face)) + 1 if bag else int(str(face))
        if self._guess is None:
            raise DieWanted(die)
        self.guessed[die.key] = die
        return self._guess(die.sides)

    def roll_on(
        self,
        side: str,
        label: str,
        procedure: Callable[..., str],
        *args: Hashable,
        seen_by: str = PUBLIC,
        luck_of: Luck = "",
    ) -> str:
        """As `resolve`, for one die that may be rolled again. The log gives its last roll the outcome."""
        first = len(self.unlogged)
        outcome = self.resolve(side, label, procedure, *args, seen_by=seen_by, luck_of=luck_of)
        *earlier, last = self.unlogged[first:]
        self.unlogged[first:] = [*(replace(roll, outcome="again") for roll in earlier), replace(last, outcome=outcome)]
        return outcome

    def test(self, side: str, check: Check, seen_by: str = PUBLIC, wants_to_pass: bool = True) -> bool:
        terms, luck_of = (check.sides, check.bonus, check.needs), side if wants_to_pass else ""
        passed = self.resolve(side, check.label, reaches, *terms, seen_by=seen_by, luck_of=luck_of)
        self.unlogged[-1] = replace(self.unlogged[-1], check=check, outcome=check.passed if passed else check.failed)
        return passed

    # Changing

    def put(self, *units: U) -> None:
        self._change(units=merged(self.whole.units, {unit.id: unit for unit in units}))

    def place(self, *markers: Marker) -> None:
        self._change(markers=merged(self.whole.markers, {marker.id: marker for marker in markers}))

    def lift(self, *marker_ids: str) -> None:
        self._change(markers=merged(self.whole.markers, dict.fromkeys(marker_ids)))

    def advance(self, **fields: Any) -> None:
        """Change where the sequence of play stands."""
        self._change(progress=replace(self.whole.progress, **fields))

    def amend_setup(self, **fields: Any) -> None:
        """For the referee alone."""
        self._change(setup=amended(self.whole.setup, fields))

    def switch(self, module: str, options: dict[str, str] | None) -> None:
        self._change(modules=merged(self.whole.modules, {module: options}))

    def finish(self, result: Result) -> None:
        self._change(result=result)

    def then(self, *steps: Step) -> None:
        """Resolve these steps next, in order, before anything that was already waiting."""
        self.next_steps += steps

    def _change(self, **fields: Any) -> None:
        self._started = True
        self.whole, self._open = replace(self.whole, **fields), None

    def log(
        self,
        text: str,
        *rules: str,
        side: str | None = None,
        marks: Iterable[Mark] = (),
        seen_by: str = PUBLIC,
        kind: Kind = "play",
    ) -> None:
        """Write an entry. It takes the dice rolled and the changes made since the last one, and cites their rules."""
        rolls, self.unlogged = tuple(self.unlogged), []
        if not all(sees(roll.stream, seen_by) for roll in rolls):
            raise RuntimeError("A die is logged for all its audience, who would otherwise see a gap in its stream")
        checks = [roll.check for roll in rolls if roll.check and roll.stream in (PUBLIC, seen_by)]
        entry: Entry[P, U] = Entry(
            text=text,
            turn=self.whole.progress.turn,
            kind=kind,
            side=side,
            rules=tuple(dict.fromkeys([*rules, *(rule for check in checks for rule in check.rules)])),
            rolls=rolls,
            marks=tuple(marks),
            seen_by=seen_by,
        )
        self.entries.append((entry, self.whole))


AnyUmpire = Umpire[Any, Any, Any]


class _Hand:
    """The dice of one throw."""

    def __init__(self, roll: Callable[[int, int, Sequence[Choice]], int]) -> None:
        self._roll, self._rolled = roll, 0

    def roll(self, sides: int, bag: Sequence[Choice] = ()) -> int:
        self._rolled += 1
        return self._roll(self._rolled, sides, bag)
