"""Refusals that are not about the rules. Like any refusal, none of them changes anything."""

import math

from app.engine.errors import Refusal


class NoSeat(Refusal):
    """No valid token or cookie for this game."""


class SignInFirst(Refusal):
    pass


class NotYours(Refusal):
    """The seat is real, but this is not its to do."""


class NotFound(Refusal):
    pass


class Stale(Refusal):
    """The caller acted on a view that is out of date."""


class TooManyTries(Refusal):
    def __init__(self, seconds: int, advice: str) -> None:
        minutes = math.ceil(seconds / 60)
        super().__init__(f"That is too many tries. Wait {minutes} minute{'s' * (minutes > 1)}{advice}.")
        self.seconds = seconds
