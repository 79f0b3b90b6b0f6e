"""Declaring slowest first (SR-INIT-3), as an option."""

import pytest

from tests.support.shadowrun import ace, foe, hits, person, refused

MISS = [1] * 4


@pytest.fixture
def table(stage):
    """Ace, Foe and Slow all act in phase 8, in that order. Buddy acts in 5."""
    blue = [ace(reaction=6), person("buddy", 12, 10, threat=0)]
    red = [foe(reaction=5), person("slow", 14, 15, threat=0)]
    return stage(blue, red, dice=(2, 1, 3, 4), options={"declarations": "on"})


def declare(table, *choices):
    return [table.choose("red", choice) for choice in choices]


def test_the_slowest_declares_first_and_the_fastest_acts_first(table):
    first, second = declare(table, "attack:buddy", "none")
    assert "Slow declared an attack on Buddy" in first.text and "SR-INIT-3" in first.rules
    assert "Foe declared no attack" in second.text
    assert table.acting == (8, "ace")


def test_a_declaration_binds_the_first_attack_of_that_phase(table):
    declare(table, "attack:buddy", "none")
    table.end()
    refused("SR-INIT-3", table.fire, unit="foe", target="ace")
    table.end()
    assert {offer.target for offer in table.offers("fire", unit="slow")} == {"buddy"}
    refused("SR-INIT-3", table.fire, unit="slow", target="ace")
    table.fire(*MISS, unit="slow", target="buddy")
    table.fire(*MISS, unit="slow", target="ace")
    table.end()
    assert (table.acting, table.game.progress.declared) == ((5, "buddy"), {})


def test_an_attack_on_someone_who_has_gone_is_lost_and_costs_no_round(table):
    declare(table, "none", "attack:buddy")
    table.referee("remove_unit", unit="buddy")
    table.end()
    before = table.unit("foe")
    refused("SR-INIT-5", table.fire, *hits(4, 4), unit="foe", target="ace")
    assert table.unit("foe") == before


def test_a_holder_hears_the_declaration_before_choosing(stage):
    table = stage([ace()], [foe()], options={"declarations": "on"})
    table.order("delay")
    assert "Foe declared an attack on Ace" in table.choose("red", "attack:ace").text
    assert table.question("blue").topic == "release"
