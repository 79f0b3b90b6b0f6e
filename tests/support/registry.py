"""The log, the refusals and the rules pages share one registry of rules. A game's tests subclass `RegistryChecks`."""

import re

import pytest


class RegistryChecks:
    game: str
    # What the ids of its rules, and its modules' rules, start with.
    prefixes: str

    @pytest.fixture
    def registry(self, library):
        books = library.games[self.game].chapters.values()
        return [rule for chapters in books for chapter in chapters for rule in chapter.rules]

    @pytest.fixture
    def files(self, library):
        return [path for path in library.games[self.game].folder.rglob("*") if path.suffix in (".py", ".yaml")]

    def named_in(self, paths):
        pattern = re.compile(rf"\b(?:{self.prefixes})-\d+\b")
        return {rule for path in paths for rule in pattern.findall(path.read_text(encoding="utf-8"))}

    def test_every_id_that_is_named_is_in_the_registry_once(self, registry, files):
        assert sorted(self.named_in(files)) == sorted(rule.id for rule in registry)

    def test_every_rule_in_the_registry_is_named_in_the_source_or_its_data(self, registry, files):
        named = self.named_in(path for path in files if path.name != "rules.yaml")
        assert {rule.id for rule in registry} - named == set()

    def test_a_rule_that_is_a_ruling_has_no_second_one(self, registry):
        assert [rule.id for rule in registry if rule.source == "ruling" and rule.ruling] == []
