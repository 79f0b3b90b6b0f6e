"""Odds calculators, which a system or a module offers apart from any game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Struct


@dataclass(frozen=True, kw_only=True)
class Calculator:
    """`parameters` bounds the input, and makes the form. `run` gets it with the system's data files.

    Each is a `Literal`, a tuple of one, or an int with `ge` and `le`, annotated with `Meta(title=...)`. The form starts
    on its first example or its default. `extra` may give `choices` for any other type, and a `label` such as "d{}".
    """

    id: str
    name: str
    text: str
    parameters: type[Struct]
    outcomes: Mapping[str, str]
    run: Callable[[Any, Any], Mapping[str, float]]
    rules: tuple[str, ...] = ()
    exact: bool = True
