"""Real dice and chits, typed in a handful at a time."""

from collections.abc import Iterator
from random import Random
from typing import Annotated, Any

from msgspec import Meta

from app.engine.asks import Answers, Ask
from app.engine.errors import Refusal, listing
from app.engine.questions import Action, Question
from app.engine.state import PUBLIC, AnyGame, Record
from app.engine.stored import stored

MOST_DICE = 40


class Die(Record, frozen=True, kw_only=True):
    """One die to roll or, if it has `tokens`, one thing to draw from a bag."""

    key: str
    label: str
    side: str
    sides: int
    # Each kind of thing in the bag, with its name.
    tokens: tuple[tuple[str, str], ...] = ()
    seen_by: str = PUBLIC

    @property
    def faces(self) -> Answers:
        return self.tokens or tuple((score, str(score)) for score in range(1, self.sides + 1))

    @property
    def title(self) -> str:
        return self.label if self.tokens else f"{self.label}, d{self.sides}"


class Rolled(Action, frozen=True, tag="rolled"):
    """In the order asked: a die's score, or the id of what was drawn."""

    faces: Annotated[tuple[int | str, ...], Meta(max_length=MOST_DICE)]


@stored("engine.roll_dice")
class RollDice(Question[Rolled], frozen=True):
    dice: tuple[Die, ...]

    @property
    def task(self) -> str:
        return "draw" if self.dice[0].tokens else "roll"

    @property
    def seen_by(self) -> str:
        return self.dice[0].seen_by

    @property
    def asks(self) -> tuple[Ask, ...]:
        return tuple(Ask(name=str(number), title=die.title, answers=die.faces) for number, die in enumerate(self.dice))

    def answer_type(self) -> Any:
        return Rolled

    def prompt(self, view: AnyGame) -> str:
        return f"{self.task.capitalize()}, and enter what came up."

    def check(self, view: AnyGame, action: Rolled) -> Rolled:
        if len(action.faces) != len(self.dice):
            raise Refusal(f"Give one result for each of these: {'; '.join(die.title for die in self.dice)}.")
        for die, face in zip(self.dice, action.faces, strict=True):
            if face not in dict(die.faces):
                allowed = listing(token for token, _ in die.tokens) or f"a number from 1 to {die.sides}"
                raise Refusal(f"{die.title} cannot come up {face!r}. Give {allowed}.")
        return action

    def candidates(self, view: AnyGame) -> Iterator[Rolled]:
        yield self.random_answer(view, Random(0))

    def only_answer(self, view: AnyGame) -> None:
        return None

    def random_answer(self, view: AnyGame, rng: Random) -> Rolled:
        """No token twice while another is left, since the bag may hold only one of it."""
        faces: list[int | str] = []
        for die in self.dice:
            unused = [token for token, _ in die.tokens if token not in faces]
            faces.append(rng.choice(unused or [face for face, _ in die.faces]))
        return Rolled(tuple(faces))

    def describe(self, view: AnyGame, action: Rolled) -> str:
        came_up = (dict(die.faces)[face] for die, face in zip(self.dice, action.faces, strict=True))
        return f"Typed in from the table: {', '.join(came_up)}."
