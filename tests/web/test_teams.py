"""Sharing a side, on the pages."""

import pytest

from app.resolver import computer
from tests.support.teams import DIGBY_ON, LEFT, WILMOT_ON, WINGS
from tests.web.visitors import message


def split(right="friend"):
    fields = {"who.0": "me", "who.1": right, "name.0": "Left wing", "name.1": "Right wing"}
    fields |= {f"unit.{unit}": str(row) for row, command in enumerate(WINGS) for unit in command["units"]}
    return {f"split.royalists.{name}": value for name, value in fields.items()}


@pytest.fixture
def wings(visitor):
    left = visitor().start(fields=split(), royalists="several")
    return left, visitor().enter(left.link("royalists-2")), visitor().enter(left.link("parliament"))


def test_the_form_starts_from_the_scenarios_commands_and_names_no_hidden_unit(visitor):
    html = visitor().read("/new", scenario="ridge-assault")
    assert html.having("name", "split.regulars.name.1")[0].attrs["value"] == "Carrier section"
    assert "wolves" not in html.source


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (split(right="nobody"), "which nobody plays"),
        (split(right="the cat"), "cannot be"),
        ({}, "Nobody plays Royalists"),
        (split() | {"side.parliament": "referee"}, "Choose who referees"),
        ({"side.royalists": "referee", "side.parliament": "referee", "referee": "me"}, "can run one side"),
    ],
)
def test_a_bad_split_is_explained(visitor, fields, words):
    response = visitor().post("/new", data={"scenario": "powick-bridge", "side.royalists": "several"} | fields)
    assert response.status_code == 422
    assert words in message(response)


def test_the_page_offers_a_seat_only_its_own_units(wings):
    left, right, _ = wings
    assert {action.get("unit") for action in left.page("/table", unit="wilmot").actions} == {None, "wilmot"}
    theirs = right.page("/table", unit="wilmot")
    assert {action.get("unit") for action in theirs.actions} == {None}
    assert "Left wing" in theirs["held-by"].text
    assert right.order(WILMOT_ON).status_code == 403
    assert "Wilmot" not in right.page("/standing").source


def test_a_seat_that_stands_by_is_no_longer_waited_for(wings):
    left, right, enemy = wings
    assert "Right wing may have more to do" in left.page("/table")["state"].attrs["data-for-all"]
    assert "Waiting for Right wing" in left.play({"type": "stand_by"})["whose-move"].text
    assert "data-for-all" not in right.page("/table")["state"].attrs
    assert "Waiting for Royalists" in enemy.page("/table")["whose-move"].text
    assert ["Your move" in each.read("/").source for each in wings] == [False, True, False]


def test_the_hint_is_to_stand_by_once_a_seat_has_nothing_more_to_do(wings, resolver):
    left = wings[0]
    left.do("/seats/handover", to="royalists-2", unit=["wilmot", "ruperts-horse"])
    while (hint := computer.hint(match := resolver.match(left.game_id), match.seats["royalists-1"]))["type"] == "move":
        left.play(hint)
    assert "the computer’s choice" in left.page("/table", hint="1")["stand-by"].text


def test_units_are_handed_over_on_the_seats_page(wings):
    left, right, enemy = wings
    boxes = [{box.attrs["value"] for box in each.page("/seats").having("name", "unit")} for each in (left, enemy)]
    assert boxes == [set(LEFT["units"]), set()]
    assert right.submit("/seats/handover", to="royalists-2", unit="wilmot").status_code == 403
    left.do("/seats/handover", to="royalists-2", unit=["wilmot", "rupert"])
    right.play(WILMOT_ON)


def test_one_screen_passes_from_seat_to_seat(visitor):
    host = visitor().start(fields=split(right="me"), royalists="several", parliament="me")
    assert host.play({"type": "stand_by"})["state"].attrs["data-seat"] == "royalists-2"
    host.play(DIGBY_ON)
    assert host.play({"type": "end_turn"})["state"].attrs["data-seat"] == "parliament"
    host.do("/referee", type="end_game", reason="Time")
    assert "A draw" in host.page()["result"].text


def test_the_referee_plays_a_side_from_the_referees_page(visitor):
    host = visitor().start(royalists="referee", referee="me")
    html = host.page(unit="wilmot")
    assert "Your move, Royalists" in html["whose-move"].text
    assert html["open-tools"] and html["hint"]
    host.play(WILMOT_ON)
    assert host.page("/standing")
