"""What a game lets house rules speak of, and the calls by which it obeys them."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from app.engine.dice import Modifier
from app.engine.errors import Refusal
from app.engine.state import PUBLIC, AnyGame, EffectKind, HouseRule, Proviso

# In a condition, the rule's own marker.
OWN_MARKER = "own"


@dataclass(frozen=True)
class Party:
    """A unit as conditions see it. It holds nothing secret, since odds and refusals are worked out from it too."""

    # The units whose markers count as its own, such as an element and its platoon.
    ids: Collection[str]
    traits: Collection[str] = ()
    terrain: Collection[str] = ()
    # States that the game shows as markers but keeps in the unit.
    markers: Collection[str] = ()


@dataclass(frozen=True)
class Situation:
    unit: Party
    other: Party | None = None
    range: float | None = None
    # Of the term's own, those that are true of the unit.
    circumstances: Collection[str] = ()
    # What nobody has measured at a real table: "terrain", or circumstances. A rule that turns on one does not apply.
    unknown: Collection[str] = ()
    # Terrain that a player has answered for all the same, yes or no, as whose and which: ("other", "urban").
    declared: Collection[tuple[str, str]] = ()


# Called only when a rule that is on concerns the term, so a game with none pays nothing.
Occasion = Callable[[], Situation]


@dataclass(frozen=True)
class Term:
    """A roll, a statistic or an action that a house rule can change."""

    kind: EffectKind
    id: str
    # To follow "add 1 to", "raise" or "may not": "its roll in close combat", "its move", "fire".
    words: str
    # Which way is better, and any floor or ceiling.
    help: str = ""
    # What the other unit is called, if there is one: "the target".
    other: str = ""
    ranged: bool = False
    # To follow "it is": {"charging": "charging"}.
    circumstances: Mapping[str, str] = field(default_factory=dict)

    def applying(self, game: AnyGame, occasion: Occasion) -> list[HouseRule]:
        if not game.setup.house_rules or not (rules := list(self._rules(game))):
            return []
        situation = occasion()
        return [rule for rule in rules if _applies(rule, game, situation)]

    def modifiers(self, game: AnyGame, occasion: Occasion) -> tuple[Modifier, ...]:
        """For a roll or a statistic. Whoever applies them cites them."""
        rules = self.applying(game, occasion)
        return tuple(Modifier(rule.effect.amount, rule.name, rule.cited_as, rule.id) for rule in rules)

    def refusal(self, game: AnyGame, occasion: Occasion) -> Refusal | None:
        """For an action."""
        for rule in self.applying(game, occasion):
            return forbidden_by(rule)
        return None

    def is_changed(self, game: AnyGame) -> bool:
        """Whether any rule that is on concerns it, for code that caches or takes a short cut."""
        return bool(game.setup.house_rules) and any(self._rules(game))

    def turns_on(self, game: AnyGame, fact: str) -> bool:
        """Whether a rule that is on needs "terrain", "range" or a circumstance, for a real table to ask only then."""
        return any(fact in _facts(rule) for rule in self._rules(game))

    def _rules(self, game: AnyGame) -> Iterator[HouseRule]:
        for rule in game.setup.house_rules:
            if rule.effect.term == self.id and rule.effect.kind == self.kind and rule.id in game.modules:
                yield rule


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    """Ids here are stored in people's rules, so none that has been released changes."""

    terms: tuple[Term, ...]
    # (data) to words by id. A trait's follow "it is", a terrain's "it is in" and a marker's "it is marked".
    traits: Callable[[Any], Mapping[str, str]]
    terrain: Callable[[Any], Mapping[str, str]]
    markers: Mapping[str, str]
    # Such as "inches".
    range_in: str

    def term(self, kind: str, term_id: str) -> Term | None:
        return next((term for term in self.terms if (term.kind, term.id) == (kind, term_id)), None)


def _facts(rule: HouseRule, declared: Collection[tuple[str, str]] = ()) -> set[str]:
    needed = (each for each in rule.when if each.kind != "terrain" or (each.of, each.value) not in declared)
    facts = {each.value if each.kind == "circumstance" else each.kind for each in needed}
    return facts if rule.at_least is None and rule.at_most is None else facts | {"range"}


def forbidden_by(rule: HouseRule) -> Refusal:
    return Refusal(f"The house rule “{rule.name}” forbids that. {rule.text}".strip(), rule.cited_as)


def _applies(rule: HouseRule, game: AnyGame, situation: Situation) -> bool:
    if situation.unknown and not _facts(rule, situation.declared).isdisjoint(situation.unknown):
        return False
    distance = situation.range
    if rule.at_least is not None and (distance is None or distance < rule.at_least):
        return False
    if rule.at_most is not None and (distance is None or distance > rule.at_most):
        return False
    return all(_is_so(proviso, rule, game, situation) != proviso.negated for proviso in rule.when)


def _is_so(proviso: Proviso, rule: HouseRule, game: AnyGame, situation: Situation) -> bool:
    if proviso.kind == "circumstance":
        return proviso.value in situation.circumstances
    party = situation.unit if proviso.of == "unit" else situation.other
    if party is None:
        return False
    if proviso.kind != "marker":
        return proviso.value in (party.traits if proviso.kind == "trait" else party.terrain)
    kind = rule.id if proviso.value == OWN_MARKER else proviso.value
    # A hidden marker would show in the odds.
    shown = (marker for marker in game.markers.values() if marker.seen_by == PUBLIC)
    return kind in party.markers or any(marker.kind == kind and marker.unit in party.ids for marker in shown)
