"""Questions that a step asks a side. Each works from that side's view, so no offer or refusal can leak a secret."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

from app.engine.errors import Refusal, listing
from app.engine.options import Choice
from app.engine.state import AnyGame, Asked, Record
from app.engine.stored import Stored, stored, unpack


class Action(Record, frozen=True, tag_field="type"):
    """What a seat posts in answer to a question."""


A = TypeVar("A", bound=Action)


def as_json(action: Action) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(action))
    return data


class Question(Stored, Generic[A], frozen=True):
    """One about a single unit has a field or property `unit`, and goes to the seat that holds that unit.

    `side` can be REFEREE. Such a question is asked alone, and needs a `fallback`: the answer when there is no referee.
    """

    side: str

    # The answer's field or fields, if they map the side's units to their orders. Each seat then gives its own part.
    in_parts: ClassVar[str | tuple[str, ...]] = ()

    @property
    def key(self) -> str:
        """Names the answer within its step."""
        return f"{self.stored_as}:{self.side}"

    @property
    def task(self) -> str:
        """What everyone is told this side has to do: "waiting for the Allies to ..."."""
        return "answer"

    def answer_type(self) -> Any:
        raise NotImplementedError

    def prompt(self, view: AnyGame) -> str:
        raise NotImplementedError

    def check(self, view: AnyGame, action: A) -> A:
        """The action with its blanks filled in, or a Refusal. This one check decides both offers and acceptance."""
        raise NotImplementedError

    def candidates(self, view: AnyGame) -> Iterator[A]:
        """Answers worth checking. Where there are too many to list, enough of them to show every kind."""
        raise NotImplementedError

    def actors(self, view: AnyGame) -> Iterable[str] | None:
        """The units that an answer could order, so that only their seats are waited for. None waits for them all."""
        return None

    def fallback(self, view: AnyGame) -> A | None:
        """The answer for an absent player, where the rules give one."""
        return None

    def describe(self, view: AnyGame, action: A) -> str:
        """A reminder of a sealed answer, for the side that gave it."""
        return ""

    def offers(self, view: AnyGame) -> Iterator[A]:
        return self.legal(view, self.candidates(view))

    def legal(self, view: AnyGame, candidates: Iterator[A]) -> Iterator[A]:
        for candidate in candidates:
            if not view.may_order(getattr(candidate, "unit", None)):
                continue
            try:
                yield self.check(view, candidate)
            except Refusal:
                continue

    def only_answer(self, view: AnyGame) -> A | None:
        """The one legal answer, given for the player. Override with None where skipping the pause would tell."""
        first_two = list(islice(self.offers(view), 2))
        return first_two[0] if len(first_two) == 1 else None

    def random_answer(self, view: AnyGame, rng: Random) -> A:
        return rng.choice(list(self.offers(view)))

    def read(self, view: AnyGame, posted: object) -> A:
        return self.check(view, self.parse(view, posted))

    def parse(self, view: AnyGame, posted: object) -> A:
        if not isinstance(posted, dict) or "type" not in posted:
            raise Refusal(f"An action is an object with a type. {self.prompt(view)}")
        try:
            action: A = msgspec.convert(posted, self.answer_type())
        except msgspec.ValidationError as error:
            raise Refusal(f"That does not answer what is asked ({error}). {self.prompt(view)}") from None
        return action


AnyQuestion = Question[Any]


def question_for(view: AnyGame, side: str | None) -> AnyQuestion | None:
    return question_of(view.asked_of(side))


def question_of(asked: Asked | None) -> AnyQuestion | None:
    """None too for a question that these rules do not know, so that its game can still be viewed and repaired."""
    try:
        return unpack(asked.question, Question) if asked and asked.question else None
    except (KeyError, TypeError, msgspec.ValidationError):
        return None


class Choose(Action, frozen=True, tag="choose"):
    choice: str


@stored("engine.pick")
class Pick(Question[Choose], frozen=True, kw_only=True):
    """One of a short list. `topic` says which kind of decision it is, `unit` whose, and `other` against whom."""

    topic: str
    text: str
    doing: str
    choices: tuple[Choice, ...]
    rule: str | None = None
    unit: str | None = None
    other: str | None = None
    absent: str | None = None

    @property
    def key(self) -> str:
        return f"{self.topic}:{self.side}"

    @property
    def task(self) -> str:
        return self.doing

    def answer_type(self) -> Any:
        return Choose

    def prompt(self, view: AnyGame) -> str:
        return self.text

    def check(self, view: AnyGame, action: Choose) -> Choose:
        if all(choice.id != action.choice for choice in self.choices):
            raise Refusal(f"That is not on offer. Choose {listing(choice.id for choice in self.choices)}.", self.rule)
        return action

    def candidates(self, view: AnyGame) -> Iterator[Choose]:
        return (Choose(choice.id) for choice in self.choices)

    def fallback(self, view: AnyGame) -> Choose | None:
        return None if self.absent is None else Choose(self.absent)

    def describe(self, view: AnyGame, action: Choose) -> str:
        label = next(choice.label for choice in self.choices if choice.id == action.choice)
        return f"You chose “{label}”{f' for {view.units[self.unit].name}' if self.unit else ''}."
