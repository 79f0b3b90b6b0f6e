"""Checks a house rule against what its game lets house rules speak of, and says it in a sentence."""

import re
import zlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

import msgspec

from app.engine.errors import Refusal, listing
from app.engine.forces import slug
from app.engine.house.terms import OWN_MARKER, Term, Vocabulary
from app.engine.state import HouseRule, Proviso
from app.engine.system import AnySystem
from app.settings import MAX_GAME_HOUSE_RULES

_EFFECTS = {"modify": "roll to modify", "shift": "die to shift", "statistic": "statistic", "forbid": "action to forbid"}
_BEFORE = {"trait": "", "circumstance": "", "terrain": "in ", "marker": "marked "}
_IT = re.compile(r"\bit(s)?\b")
# Control characters, lone surrogates, and what would let a name reorder the sentence around it.
_UNFIT = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def id_for(name: str) -> str:
    """A name with no Latin letter still gets an id of its own."""
    return f"hr-{slug(name) or format(zlib.crc32(name.encode(errors='replace')), 'x')}"


def unused_id(wanted: str, taken: Collection[str]) -> str:
    others = (f"{wanted[:44]}-{number}" for number in count(2))
    return wanted if wanted not in taken else next(each for each in others if each not in taken)


def rule_from(fields: Mapping[str, Any]) -> HouseRule:
    """From plain data in which the id may be left out. It is yet to be checked against its game."""
    given = {**fields, "id": fields.get("id") or id_for(str(fields.get("name", "")))}
    try:
        return msgspec.convert(given, HouseRule, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(f"That house rule is malformed. {str(error)[:300]}.") from None


def check_together(rules: Iterable[HouseRule]) -> None:
    """Those of one game or one set."""
    seen: set[str] = set()
    for rule in rules:
        if rule.id in seen:
            raise Refusal(f"Two house rules would both be cited as {rule.cited_as}. Leave one out, or rename it.")
        seen.add(rule.id)
    if len(seen) > MAX_GAME_HOUSE_RULES:
        raise Refusal(f"A game can have {MAX_GAME_HOUSE_RULES} written house rules at most.")


@dataclass(frozen=True)
class Phrasebook:
    """A game's vocabulary, with the traits and terrain that a site's data gives it.

    With no `data` any trait or terrain passes, since a game from another site may know more of them than this one.
    """

    system: AnySystem
    data: Any = None

    @property
    def vocabulary(self) -> Vocabulary:
        if self.system.vocabulary is None:
            raise Refusal(f"{self.system.name} takes no written house rules.")
        return self.system.vocabulary

    def choices(self, kind: str, term: Term) -> Mapping[str, str]:
        """The words, by id, for one kind of condition. A rule's own marker is not among them."""
        if kind in ("trait", "terrain"):
            table = self.vocabulary.traits if kind == "trait" else self.vocabulary.terrain
            return {} if self.data is None else table(self.data)
        return self.vocabulary.markers if kind == "marker" else term.circumstances

    def term(self, kind: str, term_id: str) -> Term:
        if found := self.vocabulary.term(kind, term_id):
            return found
        known = listing(each.id for each in self.vocabulary.terms if each.kind == kind)
        advice = f"Choose {known}." if known else "It has none: choose another kind of effect."
        raise Refusal(f"{self.system.name} has no {_EFFECTS.get(kind, 'effect')} called {term_id[:48]!r}. {advice}")

    def check(self, rule: HouseRule) -> None:
        _check_words(rule)
        term = self.term(rule.effect.kind, rule.effect.term)
        if term.kind == "forbid" and rule.effect.amount:
            raise Refusal("A rule that forbids an action takes no amount. Leave it out.")
        if term.kind != "forbid" and not rule.effect.amount:
            raise Refusal("An amount of 0 would change nothing. Give a whole number from -12 to 12 other than 0.")
        if (rule.at_least, rule.at_most) != (None, None) and not term.ranged:
            raise Refusal(f"No range is measured for “{term.words}”. Leave the range out.")
        if rule.at_least is not None and rule.at_most is not None and rule.at_least > rule.at_most:
            raise Refusal(f"No range is at least {rule.at_least:g} and at most {rule.at_most:g}. Swap the two.")
        said: dict[tuple[str, str, str], bool] = {}
        for proviso in rule.when:
            self._check_proviso(proviso, rule, term)
            if (key := (proviso.of, proviso.kind, proviso.value)) in said:
                fault = "is given twice" if said[key] == proviso.negated else "is both asked for and ruled out"
                raise Refusal(f"The condition “{self._words(proviso, rule, term)}” {fault}. Take one out.")
            said[key] = proviso.negated

    def _check_proviso(self, proviso: Proviso, rule: HouseRule, term: Term) -> None:
        if proviso.of == "other" and not term.other:
            raise Refusal(f"No other unit has a part in “{term.words}”. Make each condition about the unit itself.")
        if proviso.of == "other" and proviso.kind == "circumstance":
            raise Refusal(f"A circumstance such as {proviso.value!r} can be asked only of the unit itself.")
        if (proviso.kind, proviso.value) == ("marker", OWN_MARKER):
            if not rule.marker:
                raise Refusal("A condition asks for this rule's marker, but it has none. Give the marker a label.")
        elif self.data is not None or proviso.kind not in ("trait", "terrain"):
            known = self.choices(proviso.kind, term)
            if proviso.value not in known:
                where = f"“{term.words}”" if proviso.kind == "circumstance" else self.system.name
                advice = f"Choose {listing(known)}." if known else "There is none to choose."
                raise Refusal(f"There is no {proviso.kind} {proviso.value!r} for {where}. {advice}")

    def sentence(self, rule: HouseRule) -> str:
        """Such as "If a unit is cavalry and is charging, add 1 to its roll in close combat." """
        term = self.term(rule.effect.kind, rule.effect.term)
        conditions = []
        for of, subject in (("unit", "a unit"), ("other", term.other)):
            provisos = (each for each in rule.when if each.of == of)
            if said := [f"is {'not ' * each.negated}{self._words(each, rule, term)}" for each in provisos]:
                conditions.append(f"{subject} {listing(said, 'and')}")
        conditions += self._range(rule)
        named = {each.of for each in rule.when}
        unit = "it" if named == {"unit"} else "the unit" if "unit" in named else "a unit"
        effect = _effect(term, rule.effect.amount, unit)
        text = f"if {', and '.join(conditions)}, {effect}." if conditions else f"{effect}."
        return text[0].upper() + text[1:]

    def _words(self, proviso: Proviso, rule: HouseRule, term: Term) -> str:
        is_own = (proviso.kind, proviso.value) == ("marker", OWN_MARKER)
        words = f"“{rule.marker}”" if is_own else self.choices(proviso.kind, term).get(proviso.value, proviso.value)
        return self.worded(proviso.kind, words)

    @staticmethod
    def worded(kind: str, words: str) -> str:
        """One of the `choices`, to follow "is"."""
        return _BEFORE[kind] + words

    def _range(self, rule: HouseRule) -> list[str]:
        least, most, units = rule.at_least, rule.at_most, self.vocabulary.range_in
        if least is None:
            return [] if most is None else [f"the range in {units} is at most {most:g}"]
        span = f"at least {least:g}" if most is None else f"{most:g}" if least == most else f"{least:g} to {most:g}"
        return [f"the range in {units} is {span}"]


def _effect(term: Term, amount: int, unit: str) -> str:
    """`unit` is what the sentence calls it by now."""
    size, is_up = abs(amount), amount > 0
    if term.kind == "forbid":
        return f"{unit} may not {term.words}"
    words = term.words if unit == "it" else _IT.sub(lambda it: unit + "'s" * bool(it[1]), term.words, count=1)
    if term.kind == "modify":
        return f"add {size} to {words}" if is_up else f"subtract {size} from {words}"
    if term.kind == "shift":
        return f"apply {'an upward' if is_up else 'a downward'} shift of {size} to {words}"
    return f"{'raise' if is_up else 'lower'} {words} by {size}"


def _check_words(rule: HouseRule) -> None:
    if not rule.name.strip():
        raise Refusal("A house rule needs a name.")
    if rule.marker and not rule.marker.strip():
        raise Refusal("A marker's label cannot be only spaces.")
    if "\n" in rule.name + rule.marker:
        raise Refusal("A house rule's name, and its marker's label, must each be on one line.")
    if _UNFIT.search(rule.name + rule.marker + rule.text):
        raise Refusal("A house rule cannot hold tabs or other control characters.")
