"""A written rule is a module like any other."""

import json

import pytest

from app.engine.errors import Refusal
from app.library.house_rules import rule_from
from app.resolver import reading
from tests.house_rules.samples import BLOWN, CHARGE, CITED, DOWNHILL, SENTENCE
from tests.support.api import ApiGame, refused
from tests.support.table import Table


@pytest.fixture
def table(sqlite, library):
    return Table(sqlite, library, "powick-bridge", [], modules={}, referee=True)


def test_a_rule_added_in_mid_game_counts_from_then_and_a_rewind_takes_it_out(table):
    table.visit("royalists"), table.visit("referee")
    before = len(table.log("referee"))
    table.referee("add_house_rule", rule=DOWNHILL)
    assert f"add the house rule “Downhill charge” ({CITED}): if a unit is cavalry" in table.log().text
    table.restart()
    assert CITED in table.act("royalists", "attack", [6, 6], **CHARGE).rules

    def replayed(number):
        game, _ = reading.replay(table.resolver, table.visit("referee"), number)
        return [rule.name for rule in game.setup.house_rules]

    assert (replayed(before), replayed(len(table.log("referee")))) == ([], ["Downhill charge"])
    table.referee("rewind", entry=before)
    table.restart()
    assert (table.game.setup.house_rules, table.game.modules) == ((), {})
    assert CITED not in table.act("royalists", "attack", [6, 6], **CHARGE).rules


def test_its_marker_is_placed_obeyed_and_lifted_with_the_rule(table):
    table.referee("add_house_rule", rule=BLOWN)
    table.referee("place_marker", kind="hr-blown-horses", unit="wilmot")
    with pytest.raises(Refusal) as refusal:
        table.act("royalists", "move", unit="wilmot", to="C4")
    assert refusal.value.rule == "HR-BLOWN-HORSES"
    table.referee("toggle_module", module="hr-blown-horses", on=False)
    assert not table.game.markers
    table.referee("toggle_module", module="hr-blown-horses", on=True)
    table.referee("place_marker", kind="hr-blown-horses", unit="wilmot")
    table.referee("remove_marker", marker="hr-blown-horses:wilmot")
    table.act("royalists", "move", unit="wilmot", to="C4")
    assert table.unit("wilmot").at == "C4"


def test_a_bad_rule_a_second_of_one_id_and_too_many_are_refused(table, library):
    table.referee("add_house_rule", rule=DOWNHILL)
    for rule, told in ((DOWNHILL, "already has"), (BLOWN | {"marker": ""}, "it has none"), ({"name": []}, "malformed")):
        with pytest.raises(Refusal, match=told):
            table.referee("add_house_rule", rule=rule)
    for names, told in (("aa", "both be cited as HR-A"), ("abcdefghijklmnopqrstu", "20 written")):
        with pytest.raises(Refusal, match=told):
            library.lay_out("powick-bridge", house_rules=[rule_from(BLOWN | {"name": name}) for name in names])


def test_with_no_referee_the_players_agree_on_it(client):
    game = ApiGame(client)
    proposal = game.referee("royalists", "add_house_rule", rule=DOWNHILL).json()["proposal"]
    assert "add 1 to its roll in close combat" in proposal["text"]
    assert game.get("parliament", "/house-rules") == []
    game.send("parliament", "POST", "/referee/votes", json={"proposal": proposal["number"], "approve": True})
    (shown,) = game.get("spectator", "/house-rules")
    assert (shown["cited_as"], shown["sentence"], shown["on"]) == (CITED, SENTENCE, True)


def test_rules_survive_an_export_and_a_bad_one_in_the_file_is_refused(client):
    game = ApiGame(client, referee=True, house_rules=[DOWNHILL])
    game.referee("referee", "add_house_rule", rule=BLOWN).raise_for_status()
    game.referee("referee", "toggle_module", module=CITED.lower(), on=False).raise_for_status()
    document = game.get("referee", "/export")
    imported = ApiGame(client, document=document).get("royalists", "/house-rules")
    assert [(each["cited_as"], each["on"]) for each in imported] == [(CITED, False), ("HR-BLOWN-HORSES", True)]
    for old, new, told in (
        ('"close-combat"', '"luck"', "no roll to modify"),
        ("hr-blown-horses", "hr-downhill-charge", "both be cited"),
    ):
        damaged = json.loads(json.dumps(document).replace(old, new))
        assert told in refused(client.post("/api/v1/games/import", json=damaged), 422)["detail"]


@pytest.mark.parametrize("game", ["portable", "stargrunt", "dirtside", "shadowrun"])
@pytest.mark.parametrize("played_on", ["map", "table"])
def test_every_page_of_a_game_shows_the_writers_words_as_text(visitor, library, game, played_on):
    scenario = library.scenarios_of(game)[0].id
    rules, laid_out = library.scenario(scenario)
    term, words = rules.system.vocabulary.terms[0], "<i>[x](y)"
    fields = {"name": words, "text": words, "marker": words, "effect": f"{term.kind}:{term.id}", "amount": "1"}
    visitor.post("/house-rules", data=fields | {"game": rules.system.id}).raise_for_status()
    who = {f"side.{side.id}": "me" for side in laid_out.sides}
    visitor.enter("/new", {"scenario": scenario, "referee": "me", "played_on": played_on} | who)
    stored = visitor.page("/console").having("name", "house_rule")
    (rule_id,) = [each[5:] for each in visitor.read("/house-rules").values("id") if each.startswith("rule-")]
    assert stored[0].text == words
    visitor.do("/console/acts?seat=referee", type="add_house_rule", house_rule=rule_id, reason="Agreed")
    unit = next(each for each in visitor.app.state.resolver.match(visitor.game_id).game.units)
    visitor.do("/console/acts?seat=referee", type="place_marker", kind="hr-i-x-y", unit=unit, reason="Agreed")
    assert visitor.page("/console", unit=unit).having("value", "hr-i-x-y")[0].text == words
    for path in ("", "/console", "/log", "/report", "/house-rules"):
        source = visitor.page(path, unit=unit).source
        assert words not in source
        assert "&lt;i&gt;[x](y)" in source
    assert words in [each.text for each in visitor.page(unit=unit).elements if each.tag not in ("a", "option")]
    assert f"{visitor.game}/house-rules#HR-I-X-Y" in visitor.page().values("href")
    assert "**&lt;i&gt;\\[x\\](y):**" in visitor.get(f"{visitor.game}/report.md").text
