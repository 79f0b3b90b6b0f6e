"""The written house rules on the shelf. The pages, the API and the lab all come through here."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.forces import unused_name
from app.engine.state import HouseRule
from app.library import house_rule_files
from app.library.catalogue import Library
from app.library.house_rule_files import FORMAT, LATER
from app.library.house_rules import check_together, id_for, unused_id
from app.resolver.errors import NotFound
from app.settings import MAX_GAME_HOUSE_RULES
from app.shelf.documents import Document, Shelf


@dataclass(frozen=True)
class KeptRule:
    # On the shelf. `rule.id` is its id within a game.
    id: str
    revision: int
    game: str
    rule: HouseRule
    sentence: str


@dataclass(frozen=True)
class HouseRules:
    shelf: Shelf
    library: Library

    def mine(self, key: str | None, game: str | None = None) -> list[KeptRule]:
        """The latest first."""
        found = []
        for listed in self.shelf.mine(key, "house_rule"):
            if game in (None, listed.game) and listed.format <= FORMAT:
                # It may be deleted between the listing and the reading.
                with suppress(NotFound):
                    found.append(self.get(key, listed.id))
        return found

    def get(self, key: str | None, rule_id: str) -> KeptRule:
        return self._kept(self.shelf.get(key, "house_rule", rule_id))

    def to_play(self, key: str | None, game: str, rule_ids: Iterable[str]) -> tuple[HouseRule, ...]:
        """The rules with these stored ids, for a game of that system to copy."""
        if len(wanted := list(rule_ids)) > MAX_GAME_HOUSE_RULES:
            raise Refusal(f"A game can have {MAX_GAME_HOUSE_RULES} written house rules at most.")
        name, chosen = self.library.phrasebook(game).system.name, [self.get(key, each) for each in wanted]
        for kept in chosen:
            if kept.game != game:
                raise Refusal(f"{kept.rule.name} is a house rule for another game. Choose one for {name}.")
        check_together(rules := tuple(kept.rule for kept in chosen))
        return rules

    def add(self, key: str, game: str, rule: HouseRule) -> KeptRule:
        body = self._body(key, game, rule)
        return self._kept(self.shelf.add(key, "house_rule", rule.name, body, game=game, format=FORMAT))

    def save(self, key: str | None, rule_id: str, rule: HouseRule, revision: int | None = None) -> KeptRule:
        """Games and sets that have copied it keep their copies."""
        body = self._body(key, self.get(key, rule_id).game, rule, replacing=rule_id)
        values = {"name": rule.name, "format": FORMAT, "body": body}
        return self._kept(self.shelf.change(key, "house_rule", rule_id, revision, **values))

    def copy(self, key: str, rule_id: str) -> KeptRule:
        kept = self.get(key, rule_id)
        name = unused_name(kept.rule.name, (each.name for each in self.shelf.mine(key, "house_rule")), 80)
        return self.add(key, kept.game, replace(kept.rule, id=id_for(name), name=name))

    def remove(self, key: str | None, rule_id: str) -> None:
        self.shelf.remove(key, "house_rule", rule_id)

    def export(self, key: str | None, rule_id: str) -> tuple[str, str]:
        """A name for the file, and its text."""
        kept = self.get(key, rule_id)
        return house_rule_files.file_name(kept.rule), house_rule_files.written(self.library, kept.game, kept.rule)

    def import_file(self, key: str, raw: bytes) -> KeptRule:
        return self.add(key, *house_rule_files.read_house_rule(self.library, raw))

    def _body(self, key: str | None, game: str, rule: HouseRule, replacing: str = "") -> bytes:
        """Under an id that the owner's other rules leave free, so that any of them can be played together."""
        self.library.phrasebook(game).check(rule)
        taken = {each.rule.id for each in self.mine(key, game) if each.id != replacing}
        return msgspec.json.encode(replace(rule, id=unused_id(rule.id, taken)))

    def _kept(self, document: Document) -> KeptRule:
        if document.format > FORMAT:
            raise Refusal(LATER)
        rule = msgspec.json.decode(document.body, type=HouseRule)
        sentence = self.library.phrasebook(document.game).sentence(rule)
        return KeptRule(document.id, document.revision, document.game, rule, sentence)
