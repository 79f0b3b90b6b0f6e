"""Refusals that are not about the rules. Like any refusal, none of them changes anything."""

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
