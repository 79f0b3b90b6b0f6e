"""A house rule as the fields of its form, and back. The form is always drawn from its fields, so it loses nothing."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.engine.errors import Refusal
from app.engine.house.terms import OWN_MARKER, Term
from app.engine.state import HouseRule
from app.library.house_rules import Phrasebook, rule_from
from app.resolver.text import one_line

MOST_CONDITIONS = 8
MOST_TEXT = 1000
FEWEST_ROWS = 2
_EFFECTS = {
    "modify": "Modify a roll",
    "shift": "Shift a die",
    "statistic": "Change a statistic",
    "forbid": "Forbid an action",
}
_KINDS = {"circumstance": "Circumstance", "trait": "Trait", "terrain": "Terrain", "marker": "Marker"}

# By heading, the words for each value.
Groups = dict[str, dict[str, str]]


def fields_of(rule: HouseRule) -> dict[str, str]:
    fields = {"name": rule.name, "text": rule.text, "marker": rule.marker, "amount": str(rule.effect.amount or 1)}
    fields["effect"] = f"{rule.effect.kind}:{rule.effect.term}"
    for name, distance in (("at_least", rule.at_least), ("at_most", rule.at_most)):
        fields[name] = "" if distance is None else str(distance).removesuffix(".0")
    for row, proviso in enumerate(rule.when):
        fields[f"who.{row}"] = proviso.of + ":not" * proviso.negated
        fields[f"what.{row}"] = f"{proviso.kind}:{proviso.value}"
    return fields


@dataclass(frozen=True)
class Row:
    number: int
    who: str
    what: str
    whos: Mapping[str, str]
    whats: Groups


@dataclass(frozen=True)
class RuleForm:
    book: Phrasebook
    fields: Mapping[str, str]

    def typed(self, name: str) -> str:
        return self.fields.get(name, "")

    def rule(self, stand_in_name: str = "") -> HouseRule:
        """Checked, or refused."""
        kind, _, term = self.typed("effect").partition(":")
        text = self.typed("text").replace("\r\n", "\n").replace("\t", " ").strip()
        if len(text) > MOST_TEXT:
            raise Refusal(f"A house rule's text can be at most {MOST_TEXT:,} characters long, and this is {len(text)}.")
        self.book.term(kind, term)
        rule = rule_from(
            {
                "name": one_line(self.typed("name"), "A house rule's name", 80, not stand_in_name) or stand_in_name,
                "text": text,
                "marker": one_line(self.typed("marker"), "A marker's label", 30),
                "when": [self._condition(row) for row in self._filled()],
                "at_least": self._distance("at_least"),
                "at_most": self._distance("at_most"),
                "effect": {"kind": kind, "term": term, "amount": 0 if kind == "forbid" else self.typed("amount") or 0},
            }
        )
        self.book.check(rule)
        return rule

    def _filled(self) -> list[int]:
        return [row for row in range(MOST_CONDITIONS) if self.typed(f"what.{row}")]

    def _condition(self, row: int) -> dict[str, str | bool]:
        of, _, negated = self.typed(f"who.{row}").partition(":")
        kind, _, value = self.typed(f"what.{row}").partition(":")
        return {"of": of or "unit", "kind": kind, "value": value, "negated": bool(negated)}

    def _distance(self, name: str) -> float | None:
        if not (typed := self.typed(name).strip()):
            return None
        try:
            if 0 <= (distance := float(typed)) <= 5000:
                return distance
        except ValueError:
            pass
        raise Refusal(f"A range cannot be {typed[:20]!r}. Give a number from 0 to 5000.")

    @property
    def preview(self) -> tuple[str, bool]:
        """The rule's sentence and true, or what is wrong with it and false."""
        try:
            return self.book.sentence(self.rule("Unnamed")), True
        except Refusal as refusal:
            return refusal.detail, False

    @property
    def term(self) -> Term:
        kind, _, term = self.typed("effect").partition(":")
        return self.book.vocabulary.term(kind, term) or self.book.vocabulary.terms[0]

    @property
    def effects(self) -> Groups:
        terms = self.book.vocabulary.terms
        return {
            heading: {f"{kind}:{term.id}": "may not " * (kind == "forbid") + term.words for term in terms_of_kind}
            for kind, heading in _EFFECTS.items()
            if (terms_of_kind := [term for term in terms if term.kind == kind])
        }

    @property
    def rows(self) -> list[Row]:
        """Those in use, and a blank one."""
        wanted = max(FEWEST_ROWS, max(self._filled(), default=0) + 2)
        return [self._row(number) for number in range(min(wanted, MOST_CONDITIONS))]

    def _row(self, number: int) -> Row:
        """A choice that a change of effect has spoiled stays on show, for the writer to mend."""
        who, what, term = self.typed(f"who.{number}"), self.typed(f"what.{number}"), self.term
        is_other = who.startswith("other")
        subjects = {"unit": "the unit"} | ({"other": term.other or "the other unit"} if term.other or is_other else {})
        whos = {of + no: f"{name} is{no.replace(':', ' ')}" for of, name in subjects.items() for no in ("", ":not")}
        whats = {
            heading: {f"{kind}:{value}": self.book.worded(kind, words) for value, words in choices.items()}
            for kind, heading in _KINDS.items()
            if (choices := self._choices(kind, is_other))
        }
        if what and not any(what in group for group in whats.values()):
            whats["No longer fits"] = {what: what.partition(":")[2]}
        return Row(number, who, what, whos, whats)

    def _choices(self, kind: str, is_other: bool) -> Mapping[str, str]:
        if kind == "circumstance" and is_other:
            return {}
        label = self.typed("marker").strip()
        own = {OWN_MARKER: f"“{label}”"} if kind == "marker" and label else {}
        return {**own, **self.book.choices(kind, self.term)}
