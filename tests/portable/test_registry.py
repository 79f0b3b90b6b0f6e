"""The log, the refusals and the rules pages share one registry of rules."""

import re
from itertools import cycle, islice
from pathlib import Path

import app
from app.lab.simulation import play
from tests.support.portable import MODULE, crowded, laid_out

RULE_ID = re.compile(r"\b(?:PW-[A-Z]{2}|TG)-\d+\b")
CHAPTERS = {"GR": 9, "UN": 10, "TS": 6, "MV": 7, "TE": 8, "AR": 6, "FI": 3, "CC": 10, "RH": 4, "CM": 4, "EX": 5}
ENFORCED = {
    *(f"PW-{chapter}-{number}" for chapter, count in CHAPTERS.items() for number in range(1, count + 1)),
    *(f"PW-OP-{number}" for number in (1, 2, 5, 6, 8, 9, 12)),
    *(f"PW-MM-{number}" for number in (2, 3, 4)),
    *(f"TG-{number}" for number in range(1, 9)),
}


def test_the_registry_holds_each_enforced_rule_once_under_its_game_or_module(library):
    listed = [
        (rule.id, module)
        for module, chapters in library.games["portable"].chapters.items()
        for chapter in chapters
        for rule in chapter.rules
    ]
    assert sorted(listed) == sorted((rule, MODULE if rule.startswith("TG") else None) for rule in ENFORCED)


def test_a_ruling_is_told_apart_from_the_book_and_the_post(library):
    for rule in (library.rules[rule_id].rule for rule_id in ENFORCED):
        assert rule.source in ("ruling", "post" if rule.id.startswith("TG") else "book"), rule.id
        assert not (rule.source == "ruling" and rule.ruling), rule.id


def test_every_id_in_the_source_and_the_data_is_in_the_registry():
    files = [path for path in Path(app.__file__).parent.rglob("*") if path.suffix in (".py", ".yaml")]
    assert {rule for path in files for rule in RULE_ID.findall(path.read_text(encoding="utf-8"))} == ENFORCED


def test_every_rule_has_a_test_named_for_it():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    names = " ".join(re.findall(r"^def (test_\w+)", source, re.MULTILINE))
    assert [rule for rule in ENFORCED if f"_{rule.lower().replace('-', '_')}_" not in names] == []


def test_the_logs_cite_every_rule_in_the_registry_and_no_other(library, battle):
    # Standing answers are the resolver's, so no battle played in memory cites them.
    table = battle("shot D4", "pike D6")
    table.stand("blue")
    cited = table.fire("r1", "b1", [6, 6]).rules
    # These two are too rare to wait for.
    cited |= battle("horse D2 galloper", "horse D6 trotter", module={}).attack("r1", "b1", [6, 6], to="D5").rules
    table = battle("shot A10", "transport A12, commander A12, commander B12")
    table.fire("r1", "b1", [6, 1])
    cited |= table.choose("red", "take").rules

    system = library.games["portable"].system
    opening = next(play(system, library.lay_out("marston-moor"), "opening"))
    cited |= {rule for entry in opening.entries for rule in entry.rules}
    options = {"strength": "sheet", "quality_sp": "on", "fight_to_finish": "on", "exhaustion": "half"}
    starts = [
        laid_out(library, crowded("square"), {MODULE: {}}),
        laid_out(library, crowded("hex"), {MODULE: {}}, {"activation": "die", **options}),
        laid_out(library, crowded("square"), {MODULE: {}}, {"activation": "cards"}),
    ]
    for seed, start in enumerate(islice(cycle(starts), 150)):
        for outcome in play(system, start, str(seed), ("red", "blue")):
            cited |= {rule for entry in outcome.entries for rule in entry.rules}
        if cited >= ENFORCED:
            break
    assert cited == ENFORCED
