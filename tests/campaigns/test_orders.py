"""Sealed orders, and the battles that they bring about."""

import pytest

from tests.support.api import refused


def meetings(war):
    """Each battle's territory, and its sides with their limits and prizes."""
    return [
        (battle["territory"], *((side["faction"], side["limit"], side["prize"]) for side in battle["sides"]))
        for battle in war.view()["battles"]
    ]


def test_orders_can_be_changed_until_the_last_is_in_and_are_then_revealed_together(war):
    war.on_a_map()
    war.act("red", "order", round=1, order="move", to="home")
    war.act("red", "order", round=1, order="attack", to="ford")
    war.act("blue", "order", round=1, order="hold")
    assert (war.moment, war.ledger("orders")) == ((1, "orders"), [])

    war.act("green", "order", round=1, order="attack", to="heath")
    [entry] = war.ledger("orders")
    assert entry["text"] == "Red attacked Ford. Blue held. Green attacked Heath. Heath fell to Green without a fight."
    assert meetings(war) == [("ford", ("red", 30, "ford"), ("blue", 30, None))]
    assert (war.owners["heath"], war.faction("green")["at"]) == ("green", "heath")
    refused(war.attempt("red", "order", round=1, order="hold"), 409)


def test_an_order_that_cannot_be_carried_out_is_refused(war):
    war.on_a_map()
    command = war.view("red")["command"]
    assert (command["can_attack"], command["can_move_to"]) == (["ford", "heath"], ["home"])
    for order, why in [
        ({"order": "attack", "to": "keep"}, "Choose Ford or Heath"),
        ({"order": "attack", "to": "home"}, "Choose Ford or Heath"),
        ({"order": "attack"}, "Choose Ford or Heath"),
        ({"order": "move", "to": "ford"}, "Choose Home"),
        ({"order": "hold", "to": "home"}, "names no territory"),
        ({"order": "refit", "units": ["Sandys"]}, "no unit 'Sandys'"),
    ]:
        assert why in refused(war.attempt("red", "order", round=1, **order), 422)["detail"]
    refused(war.attempt("red", "order", round=2, order="hold"), 409)
    refused(war.attempt("reserve", "order", round=1, order="hold"), 403)
    assert not war.faction("red")["has_ordered"]


@pytest.mark.parametrize("order", ["move keep", "refit", "attack heath"])
def test_ground_that_no_army_covers_has_only_its_garrison(war, order):
    war.on_a_map().orders(red="attack ford", blue=order)
    assert meetings(war) == [("ford", ("red", 30, "ford"), ("blue", 18, None))]


@pytest.mark.parametrize(("at", "limit"), [("keep", 30), ("coast", 18)])
def test_an_army_that_holds_covers_the_ground_beside_it_and_no_further(war, at, limit):
    war.on_a_map().orders(blue=f"move {at}")
    assert war.moment == (2, "orders")
    war.orders(red="attack ford")
    assert meetings(war) == [("ford", ("red", 30, "ford"), ("blue", limit, None))]


def test_armies_that_attack_each_other_fight_one_battle_for_the_losers_ground(war):
    war.on_a_map().orders(red="attack ford", blue="attack mill")
    assert meetings(war) == [("ford", ("red", 30, "ford"), ("blue", 30, "mill"))]
    war.settle("blue")
    assert (war.owners["mill"], war.owners["ford"]) == ("blue", "blue")
    assert (war.faction("blue")["at"], war.faction("red")["at"]) == ("mill", "home")


def test_the_two_with_least_ground_fight_for_neutral_ground(war):
    war.on_a_map().orders(red="attack heath", blue="attack heath", green="attack heath")
    assert meetings(war) == [("heath", ("green", 30, "heath"), ("red", 30, "heath"))]
    assert "Blue found the road to Heath blocked." in war.ledger("orders")[0]["text"]
    assert war.settle(None).owners["heath"] is None


def test_a_faction_with_no_ground_left_fights_on_from_where_it_stands(war):
    war.on_a_map().orders(blue="attack fen").settle("blue")
    assert war.view("green")["command"]["can_attack"] == ["fen", "ford", "heath"]
    war.orders(green="attack fen").settle("green", 2)
    assert (war.owners["fen"], war.faction("blue")["at"]) == ("green", "ford")


def test_an_order_that_a_ruling_has_overtaken_is_a_hold(war):
    war.on_a_map()
    war.act("red", "order", round=1, order="attack", to="heath")
    war.act("red", "set_owner", territory="heath", owner="red", reason="A gift")
    war.orders()
    assert war.ledger("orders")[0]["text"] == "Red held. Blue held. Green held."
