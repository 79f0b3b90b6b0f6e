"""The log, the refusals and the rules pages share one registry of rules."""

import re
from pathlib import Path

from app.rules import shadowrun

RULE_ID = re.compile(r"\b(?:SR-[A-Z]+|HO)-\d+\b")


def test_the_registry_holds_just_the_rules_that_the_source_and_its_data_name(library):
    files = [path for path in Path(shadowrun.__file__).parent.rglob("*") if path.suffix in (".py", ".yaml")]
    named = {rule for path in files if path.name != "rules.yaml" for rule in RULE_ID.findall(path.read_text("utf-8"))}
    books = library.games["shadowrun"].chapters.values()
    registry = [rule for chapters in books for chapter in chapters for rule in chapter.rules]
    assert sorted(named) == sorted(rule.id for rule in registry)
    assert [rule.id for rule in registry if rule.source == "ruling" and rule.ruling] == []
