"""Typed columns, and tables of flat rows. Forms, files and spreadsheets all read a cell through `Column.read`."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Literal

from app.engine.errors import Refusal, listing
from app.engine.options import Choice

# kind      a cell holds                 written as
# text      str                          Ironsides
# whole     int                          3
# decimal   float                        3.5
# die       int, its sides               D8
# flag      bool                         yes
# one       str, a choice's id           Veteran
# several   tuple of ids                 Gauss rifle, Blade
# rated     dict of id to int            Firearms 4, Bike 3
# A blank cell holds its column's default.
Kind = Literal["text", "whole", "decimal", "die", "flag", "one", "several", "rated"]
Row = dict[str, Any]

DICE = (4, 6, 8, 10, 12)
LONGEST_NAME, LONGEST_LIST = 80, 60
_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,47}\Z")
_FLAGS = dict.fromkeys(("yes", "y", "true", "1", "x", "on", "✓", "✔"), True)
_FLAGS |= dict.fromkeys(("no", "n", "false", "0", "off", "-"), False)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def folded(text: str) -> str:
    """What is left to compare once case, accents, spaces and punctuation are forgiven."""
    return "".join(each for each in unicodedata.normalize("NFKD", text).casefold() if each.isalnum())


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def named(rows: Mapping[str, Any]) -> tuple[Choice, ...]:
    """The rows of a data file, as choices."""
    return tuple(Choice(key, capital(row.name)) for key, row in rows.items())


def words(ids: Iterable[str]) -> tuple[Choice, ...]:
    return tuple(Choice(each, re.sub("[-_]", " ", each).capitalize()) for each in ids)


@dataclass(frozen=True)
class Column:
    id: str
    name: str
    kind: Kind = "text"
    default: Any = None
    help: str = ""
    aliases: tuple[str, ...] = ()
    required: bool = False
    choices: tuple[Choice, ...] = ()
    # The bounds of a number, a die or a rating; the most characters of a text.
    least: int = 0
    most: int = LONGEST_NAME
    # A `one` cell may also hold the name of a row of these tables, in the same force.
    refers: tuple[str, ...] = ()
    # A `several` cell may hold one choice twice, or ids that are not on the list.
    repeats: bool = False
    open: bool = False
    # Its heading on a form. The columns with none come first, and are all that most rows need.
    group: str = ""
    rule: str | None = None
    module: str | None = None
    # It is kept as a trait of the unit: a flag as this one, and a choice as this prefix and its id.
    trait: str | None = None
    # An id that files keep and forms never show.
    internal: bool = False
    # Whether it means anything to a row, whose cells are all filled. A form leaves it out if not.
    applies: Callable[[Row], object] = lambda row: True

    @property
    def blank(self) -> Any:
        empty: dict[str, Any] = {"text": "", "flag": False, "several": (), "rated": {}}
        return empty.get(self.kind) if self.default is None else self.default

    @property
    def dice(self) -> tuple[int, ...]:
        return tuple(die for die in DICE if self.least <= die <= self.most)

    def label(self, value: str) -> str:
        return next((choice.label for choice in self.choices if choice.id == value), value)

    def read(self, given: Any) -> Any:
        """A cell from what somebody typed, or from JSON. The refusal says what would do, and leaves out where it is."""
        if given is None or (isinstance(given, str) and not given.strip()):
            if self.required:
                raise Refusal("This cannot be left blank.", self.rule)
            return self.blank
        if self.kind == "several":
            return self._several(given)
        if self.kind == "rated":
            return self._rated(given)
        if not (text := _single(given)):
            return self.read(None)
        match self.kind:
            case "text":
                return self._text(text)
            case "whole" | "decimal":
                return self._number(text)
            case "die":
                return self._die(text)
            case "one":
                return self._choice(text)
        if text.lower() not in _FLAGS:
            raise Refusal(f"{text[:40]!r} is not an answer. Use yes or no.")
        return _FLAGS[text.lower()]

    def write(self, cell: Any) -> str:
        """A cell in words, which `read` takes back."""
        match self.kind:
            case _ if cell is None:
                return ""
            case "die":
                return f"D{cell}"
            case "flag":
                return "yes" if cell else "no"
            case "decimal":
                return str(cell).removesuffix(".0")
            case "one":
                return self._word(cell)
            case "several":
                return ", ".join(map(self._word, cell)) or ("none" if self.default else "")
            case "rated":
                return ", ".join(f"{self._word(key)} {rating}" for key, rating in cell.items())
        return str(cell)

    @cached_property
    def _ids(self) -> dict[str, str]:
        by_label = {folded(each.label): each.id for each in self.choices}
        return by_label | {folded(each.id): each.id for each in self.choices}

    def _word(self, key: str) -> str:
        """Its label, unless that would be read as something else."""
        label = self.label(key)
        return label if self._ids.get(folded(label)) == key and not re.search("[,;]", label) else key

    def _text(self, text: str) -> str:
        text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ") if self.most > LONGEST_NAME else " ".join(text.split())
        if len(text) > self.most:
            raise Refusal(f"That is {len(text):,} characters long. Use {self.most:,} at most.")
        if self.internal and not _ID.match(text):
            raise Refusal("An id is small letters, digits, dashes and underscores. Leave it blank to have one made.")
        return text

    def _number(self, text: str) -> float:
        is_whole = self.kind != "decimal"
        shape = r"[+-]?[0-9]{1,12}([.,]0{1,2})?" if is_whole else r"[+-]?([0-9]{1,12}|[0-9]{0,12}[.,][0-9]{1,20})"
        if re.fullmatch(shape, text) and self.least <= (number := float(text.replace(",", "."))) <= self.most:
            return int(number) if is_whole else number
        wanted = f"a {'whole ' * is_whole}number from {self.least:,} to {self.most:,}"
        if self.most >= 1000 and re.fullmatch(r"[0-9]{1,3}([.,'\s][0-9]{3})+", text):
            wanted += ", with nothing between the thousands"
        raise Refusal(f"{text[:40]!r} will not do. Use {wanted}.", self.rule)

    def _die(self, text: str) -> int:
        if (found := re.fullmatch(r"(?:1?d ?)?([0-9]{1,2})(?:\.0)?", text.lower())) and int(found[1]) in self.dice:
            return int(found[1])
        raise Refusal(f"{text[:40]!r} will not do. Use {listing(f'D{die}' for die in self.dice)}.", self.rule)

    def _choice(self, text: str) -> str:
        # A row's name may differ from a choice only in its case, so it is the force that settles these.
        if self.refers:
            return " ".join(text.split())[:LONGEST_NAME]
        if any(choice.id == text for choice in self.choices):
            return text
        if key := self.match(text):
            return key
        if self.open and _ID.match(text.lower()):
            return text.lower()
        raise self.not_a_choice(text)

    def match(self, text: str) -> str | None:
        return self._ids.get(folded(text[:200]))

    def not_a_choice(self, text: str, names: Iterable[str] = ()) -> Refusal:
        labels = {folded(label): label for label in (*(choice.label for choice in self.choices), *names)}
        if meant := get_close_matches(folded(text[:200]), labels, 1, 0.7):
            advice = f"Did you mean {labels[meant[0]]!r}?"
        else:
            shown = [*list(labels.values())[:12], *["another on its list"] * (len(labels) > 12)]
            advice = f"Use {listing(shown)}." if shown else "Add it first, or leave this blank."
        return Refusal(f"There is no {text[:40]!r} to choose. {advice}", self.rule)

    def _several(self, given: Any) -> tuple[str, ...]:
        keys = [self._choice(each) for each in _entries(given)]
        return tuple(keys if self.repeats else dict.fromkeys(keys))

    def _rated(self, given: Any) -> dict[str, int]:
        if isinstance(given, Mapping):
            given = [f"{key} {_single(rating)}" for key, rating in given.items()]
        ratings: dict[str, int] = {}
        for entry in _entries(given):
            # Some names end in a number.
            found = None if self.match(entry) else re.fullmatch(r"(.*?)[ :=(]+([0-9]+)\)?", entry[:200])
            key = self._choice(found[1] if found else entry)
            if not found and self.least != 1:
                raise Refusal(f"Put a number after {self.label(key)}, such as {self.label(key)} 3.")
            if key in ratings:
                raise Refusal(f"{self.label(key)} is given twice. Keep one.")
            ratings[key] = int(self._number(found[2] if found else "1"))
        return ratings


def _single(given: Any) -> str:
    if not isinstance(given, str | int | float):
        raise Refusal("This takes a single value, not a list.")
    # Copied text brings spaces of no width, and a Mac may write an accent apart from its letter.
    text = unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", str(given))).strip()
    if _UNPRINTABLE.search(text):
        raise Refusal("This holds a character that cannot be printed. Type it again.")
    return text


def _entries(given: Any) -> list[str]:
    parts = given if isinstance(given, list | tuple) else re.split(r"[,;\n]", _single(given))
    entries = [text for part in parts if (text := _single(part)) and text.lower() not in ("none", "-")]
    if len(entries) > LONGEST_LIST:
        raise Refusal(f"That lists {len(entries):,} things. Use {LONGEST_LIST} at most.")
    return entries


@dataclass(frozen=True, kw_only=True)
class Table:
    """A table has a `name` column, by which other rows refer to its own; or else a `parent`."""

    id: str
    name: str
    # What one row is, in a sentence: "unit".
    one: str
    columns: tuple[Column, ...]
    help: str = ""
    # Its column that names the row which each of its own is part of, as figures are of a squad.
    parent: str | None = None
    # Its rows take the field, as against designs and the parts of a unit.
    fielded: bool = False

    @cached_property
    def by_id(self) -> dict[str, Column]:
        return {column.id: column for column in self.columns}

    @property
    def parent_tables(self) -> tuple[str, ...]:
        return self.by_id[self.parent].refers if self.parent else ()

    def column_called(self, heading: str) -> Column | None:
        """By its id, its name or an alias, however that is spelt."""
        wanted = folded(heading[:200])
        exact = (each for each in self.columns if wanted in (folded(each.id), folded(each.name)))
        return next(exact, None) or next((each for each in self.columns if wanted in map(folded, each.aliases)), None)

    def filled(self, row: Row) -> Row:
        return {column.id: row.get(column.id, column.blank) for column in self.columns}

    def sparse(self, row: Row) -> Row:
        """As it is stored: in the order of the columns, without the cells that are blank."""
        return {each.id: row[each.id] for each in self.columns if row.get(each.id) not in (None, each.blank)}


def name_column(name: str = "Name", most: int = LONGEST_NAME, aliases: tuple[str, ...] = ()) -> Column:
    return Column("name", name, required=True, most=most, aliases=("name", *aliases))


def id_column(most: int = 48) -> Column:
    return Column(
        "id", "Id", most=most, internal=True, help="What a scenario calls it. Leave it blank to have one made."
    )


def traits_column(choices: tuple[Choice, ...] = (), group: str = "More") -> Column:
    return Column("traits", "Traits", "several", choices=choices, open=True, group=group, aliases=("special",))


def traits_of(table: Table, row: Row) -> tuple[str, ...]:
    """Its `traits` cell, after those that have a column of their own."""
    own = [(each, row.get(each.id)) for each in table.columns if each.trait is not None]
    kept = [f"{each.trait}{'' if each.kind == 'flag' else cell}" for each, cell in own if cell]
    return tuple(dict.fromkeys((*kept, *row.get("traits", ()))))


def trait_cells(table: Table, traits: Iterable[str]) -> Row:
    """The reverse of `traits_of`."""
    left, cells = list(traits), Row()
    for column in (each for each in table.columns if each.trait is not None):
        meanings: dict[str, Any] = {f"{column.trait}{choice.id}": choice.id for choice in column.choices}
        meanings = meanings or {f"{column.trait}": True}
        if found := next((trait for trait in left if trait in meanings), None):
            cells[column.id] = meanings[found]
            left.remove(found)
    return cells | {"traits": tuple(left)}
