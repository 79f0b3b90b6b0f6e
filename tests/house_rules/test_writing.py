"""Checking a rule, its sentence and its file."""

import codecs

import pytest

from app.engine.errors import Refusal
from app.library.house_rule_files import read_house_rule, written
from app.library.house_rules import rule_from
from app.web.house_rules.form import RuleForm, fields_of
from tests.house_rules.samples import BLOWN, DOWNHILL, SENTENCE

FIRE = {"kind": "modify", "term": "fire", "amount": -2}
CAVALRY = {"kind": "trait", "value": "cavalry"}


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ({"effect": FIRE | {"term": "luck"}}, "no roll to modify called 'luck'. Choose close-combat"),
        ({"effect": FIRE | {"kind": "shift"}}, "no die to shift called 'fire'. It has none"),
        ({"effect": FIRE | {"amount": 0}}, "would change nothing"),
        ({"effect": FIRE | {"amount": 13}}, "<= 12"),
        ({"effect": FIRE | {"kind": "forbid"}}, "takes no amount"),
        ({"when": [{"kind": "trait", "value": "dragon"}]}, "no trait 'dragon'"),
        ({"when": [{"kind": "terrain", "value": "lava"}]}, "no terrain 'lava'"),
        ({"when": [{"kind": "marker", "value": "lucky"}]}, "no marker 'lucky'"),
        ({"when": [{"kind": "marker", "value": "own"}]}, "but it has none"),
        ({"effect": FIRE}, "no circumstance 'charging'"),
        ({"when": [{"of": "other", "kind": "circumstance", "value": "led"}]}, "only of the unit itself"),
        ({"when": [CAVALRY | {"of": "other"}], "effect": BLOWN["effect"]}, "No other unit"),
        ({"when": [CAVALRY, CAVALRY | {"negated": True}]}, "both asked for and ruled out"),
        ({"when": [CAVALRY, CAVALRY]}, "given twice"),
        ({"at_most": 2}, "No range is measured"),
        ({"when": [], "effect": FIRE, "at_least": 3, "at_most": 2}, "at least 3 and at most 2"),
        ({"when": [], "effect": FIRE, "at_least": "nan"}, "malformed"),
        ({"name": "  "}, "needs a name"),
        ({"name": "Two\nlines"}, "one line"),
        ({"text": "a\u202eb"}, "control characters"),
        ({"id": "trotters-gallopers"}, "malformed"),
    ],
)
def test_a_rule_that_could_not_work_is_refused_with_its_fault(library, fault, told):
    with pytest.raises(Refusal, match=told):
        library.phrasebook("portable").check(rule_from(DOWNHILL | fault))


@pytest.mark.parametrize(
    ("game", "rule", "sentence"),
    [
        ("portable", DOWNHILL, SENTENCE),
        ("portable", BLOWN, "If a unit is marked “Blown”, it may not move."),
        (
            "portable",
            BLOWN | {"when": [*BLOWN["when"], CAVALRY | {"of": "other"}], "effect": FIRE},
            "If a unit is marked “Blown”, and the target is cavalry (any mounted troops), "
            "subtract 2 from the unit's roll to hit with fire.",
        ),
        ("portable", {"effect": BLOWN["effect"]}, "A unit may not move."),
        ("portable", {"effect": {"kind": "statistic", "term": "move", "amount": -1}}, "Lower a unit's move by 1."),
        (
            "portable",
            {
                "effect": FIRE,
                "at_least": 3,
                "when": [{"of": "other", "kind": "terrain", "value": "open", "negated": True}],
            },
            "If the target is not in open ground, and the range in squares is at least 3, "
            "subtract 2 from a unit's roll to hit with fire.",
        ),
        (
            "stargrunt",
            {"effect": {"kind": "shift", "term": "range-die", "amount": -2}},
            "Apply a downward shift of 2 to the range die when a unit is fired at.",
        ),
    ],
)
def test_a_rule_is_said_in_one_sentence(library, game, rule, sentence):
    assert library.phrasebook(game).sentence(rule_from({"name": "Ours"} | rule)) == sentence


def test_all_that_the_form_offers_is_accepted_and_survives_the_form_and_a_file(library):
    for game in library.games:
        book = library.phrasebook(game)
        for effect in (each for group in RuleForm(book, {}).effects.values() for each in group):
            fields = {"name": "Ours", "marker": "Tired", "effect": effect, "amount": "-1"}
            (row, _), is_first = RuleForm(book, fields).rows, effect.endswith(f":{book.vocabulary.terms[0].id}")
            offered = [each for group in row.whats.values() for each in list(group)[: None if is_first else 1]]
            for what in offered:
                rule = RuleForm(book, fields | {"who.0": "unit:not", "what.0": what}).rule()
                assert RuleForm(book, fields_of(rule)).rule() == rule
            assert read_house_rule(library, written(library, game, rule).encode()) == (game, rule)


@pytest.mark.parametrize("name", ["yes", "1644", "a: b # c", "Атака", "“Ours”, \xa0too", "null"])
def test_any_name_and_text_come_back_from_a_file(library, name):
    rule = rule_from(BLOWN | {"name": name, "marker": f"{name}\u2028x", "text": f"{name}\n\n  - {name}"})
    assert read_house_rule(library, written(library, "portable", rule).encode()) == ("portable", rule)


TYPED = """house_rule_format: 1
game: portable
name: Blown horses
marker: Blown
when:
  - kind: Marker
    value: own
effect: {kind: forbid, term: move}
"""


def test_a_file_typed_in_notepad_needs_no_id(library):
    raw = codecs.BOM_UTF16_LE + TYPED.replace("\n", "\r\n").encode("utf-16-le")
    assert read_house_rule(library, raw) == ("portable", rule_from(BLOWN | {"id": "hr-blown-horses"}))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (TYPED.replace("marker:", "markr:"), "line 4: there is no field 'markr'. Did you mean 'marker'"),
        (TYPED.replace("portable", "chess"), "no game 'chess'"),
        (TYPED.replace("term: move", "term: sing"), "no action to forbid called 'sing'"),
        (TYPED.replace("format: 1", "format: 2"), "later Sandtable"),
        (TYPED.replace("format: 1", "format: 2") + "duration: 2\n", "later Sandtable"),
        (TYPED + "#" * 17_000, "16 kB at most"),
        ("", "the file is empty"),
    ],
)
def test_a_bad_file_is_refused_with_its_fault(library, text, told):
    with pytest.raises(Refusal, match=told):
        read_house_rule(library, text.encode())
