"""The rule texts. The log, the refusals and the rules pages all cite these ids."""

from typing import Literal

from app.engine.state import Record


class Rule(Record, frozen=True, kw_only=True):
    """`source` says whose rule `text` is. `ruling` is what we added to a rule of a book or a post."""

    id: str
    title: str
    source: Literal["book", "post", "ruling"]
    text: str
    ruling: str = ""


class Chapter(Record, frozen=True):
    title: str
    rules: tuple[Rule, ...]


class Cited(Record, frozen=True):
    rule: Rule
    system: str
    module: str | None
