"""The ledger: what a battle posts, corrections, upkeep and replacements. The rates are the Portable Wargame's."""

from tests.support.api import refused
from tests.support.campaigns import lost


def posted(entry):
    return {(each["faction"], each["tally"], each["of"]): each["amount"] for each in entry["postings"]}


def short(war, faction, name):
    [part] = war.unit(faction, name)["parts"]
    return part["lost"], part["wounded"]


def test_a_battle_posts_losses_experience_pay_points_and_ground(war):
    war.on_a_map().orders(red="attack ford")
    war.act("red", "muster", battle=1, way="entered", units=["Wilmot", "Rupert"])
    war.act("blue", "muster", battle=1, way="entered", units=["Sandys"])
    war.settle("red", blue={"Sandys": lost(3)})
    assert posted(*war.ledger("battle")) == {
        ("red", "won", ""): 1,
        ("red", "points", ""): 3,
        ("red", "supply", ""): 2,
        ("red", "battles", "Wilmot"): 1,
        ("red", "battles", "Rupert"): 1,
        ("red", "experience", "Wilmot"): 2,
        ("red", "ground", "ford"): 1,
        ("blue", "ground", "ford"): -1,
        ("blue", "defeated", ""): 1,
        ("blue", "battles", "Sandys"): 1,
        ("blue", "experience", "Sandys"): 1,
        # Half of three, rounded down, are only stragglers.
        ("blue", "lost", "Sandys"): 2,
        ("blue", "wounded", "Sandys"): 1,
    }
    # Four to start with, two for the victory, one as income and one for each of three territories.
    assert (war.faction("red")["supply"], war.faction("red")["points"]) == (10, 3 + 3)
    assert not war.unit("blue", "Sandys")["fit"]
    war.audit()


def test_the_wounded_come_back_in_the_rounds_that_they_rest(war):
    war.on_a_map().orders(red="attack ford").settle("blue", blue={"Sandys": lost(0, wounded=3)})
    assert [short(war, "blue", "Sandys"), short(war.orders(), "blue", "Sandys")] == [(0, 3), (0, 1)]
    assert short(war.orders(), "blue", "Sandys") == (0, 0)


def test_a_refit_buys_what_supply_allows_and_a_unit_raised_anew_has_no_experience(war):
    war.on_a_map(rates={"stragglers": 0, "income": 0, "ground_income": 0}).orders(red="attack ford")
    war.settle(None, blue={"Sandys": lost(3), "Fiennes": lost(2), "Brown": lost(1)})
    refused(war.attempt("blue", "refit"), 422)
    units = war.orders(blue="refit").faction("blue")["units"]
    assert [(each["strength"], each["experience"]) for each in units] == [(3, 0), (2, 1), (3, 1), (0, 0)]
    assert war.faction("blue")["supply"] == 0
    war.audit()


def test_experience_promotes_a_unit_for_its_next_battle(war):
    war.as_a_league(rates={"promotion": 2}).settle("red").muster("online", 2)
    quality = {unit.name: unit.quality for unit in war.game(2).stored.game.units.values()}
    assert (quality["Wilmot"], quality["Sandys"]) == ("elite", "average")


def test_a_correction_is_a_new_entry_at_the_old_rates_and_gives_the_ground_back(war):
    war.on_a_map().orders(red="attack ford").settle("red", blue={"Sandys": lost(2)})
    war.act("red", "settings", rates={"win_points": 100})
    before, stamp = war.ledger(), war.battle()["sheet"]["stamp"]
    refused(war.attempt("blue", "correct", battle=1, sheet=stamp, winner="blue", reason="Please"), 403)
    war.correct(winner="blue").raise_for_status()

    *kept, correction = war.ledger()
    assert (kept, correction["kind"], correction["by"]) == (before, "correction", "Member 5")
    assert (posted(correction)["red", "points", ""], posted(correction)["blue", "points", ""]) == (-3, 3)
    assert (war.owners["ford"], war.faction("red")["at"], short(war, "blue", "Sandys")) == ("blue", "mill", (1, 1))
    war.act("referee", "correct", battle=1, sheet=stamp, winner="blue", reason="A second click")
    refused(war.attempt("referee", "correct", battle=1, sheet=stamp, winner=None, reason="Stale"), 409)
    assert len(war.ledger("correction")) == 1
    war.audit()


def test_replacements_for_losses_that_never_happened_are_repaid(war):
    war.as_a_league().settle(None, blue={"Brown": lost(1)})
    war.act("blue", "refit", units=["Brown"])
    assert war.faction("blue")["supply"] == 4 + 1 - 3
    refused(war.attempt("blue", "refit"), 422)
    war.correct(winner=None, losses={}).raise_for_status()
    assert (war.faction("blue")["supply"], war.unit("blue", "Brown")["strength"]) == (5, 1)
    war.audit()


def test_a_correction_leaves_alone_ground_that_is_fought_over_or_has_been_lost_since(war):
    war.on_a_map().orders(red="attack ford").settle("red").orders(green="attack ford")
    assert "being fought over" in refused(war.correct(winner="blue"), 422)["detail"]
    war.settle("green", 2).correct(winner="blue").raise_for_status()
    assert (war.owners["ford"], war.faction("blue")["won"]) == ("green", 1)
    war.audit()


def test_an_adjustment_stays_within_what_a_unit_has(war):
    war.as_a_league()
    wilmot = {"faction": "red", "unit": "Wilmot", "reason": "Plague"}
    war.act("red", "adjust", tally="lost", amount=2, **wilmot)
    for tally, amount in [("wounded", 2), ("lost", -3), ("experience", -1), ("supply", -5), ("lost", 0)]:
        refused(war.attempt("red", "adjust", tally=tally, amount=amount, **wilmot), 422)
    assert short(war, "red", "Wilmot") == (2, 0)
