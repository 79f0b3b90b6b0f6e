"""The two ways in which an action can fail inside the rules."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Input that the rules do not accept. `detail` is a sentence that a player can act on."""

    def __init__(self, detail: str, rule: str | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.rule = rule


class RuleFault(Exception):
    """A step raised an error. The fault is ours, not the player's, and the action is dropped whole."""

    def __init__(self, step: str) -> None:
        super().__init__(f"The step {step} failed")
        self.step = step


@contextmanager
def blaming(step: str) -> Iterator[None]:
    """For rules that run outside a step: any error is a RuleFault."""
    try:
        yield
    except Exception as error:
        raise RuleFault(step) from error


def listing(words: Iterable[str], last: str = "or") -> str:
    """Join words as a sentence would: "A1, A2 or B1"."""
    items = list(words)
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
