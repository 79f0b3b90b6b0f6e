import json

from tests.web.visitors import message


def order_options(html):
    return {each.text: each.attrs["value"] for each in html.elements if each.attrs.get("value", "").startswith("{")}


def selected(html):
    return [each.attrs["value"] for each in html.having("selected")]


def test_a_topics_form_sets_the_side_and_its_units_for_that_seat_alone(visitor, app):
    rebels = visitor().enter("/new", {"scenario": "ridge-assault", "side.rebels": "me"})
    seats = {seat: visitor().enter(rebels.link(seat)) for seat in ("regulars", "spectator")}
    unit = next(name for name in rebels.page("/standing").values("name") if name.startswith("unit.")).split(".")[1]
    fields = {"topic": "reaction", "side.answer": "when", "side.within": "18", "side.percent": ""}
    fields |= {f"unit.{unit}.answer": "never", f"unit.{unit}.within": "24"}
    rebels.do("/standing", **fields)
    stored = app.state.resolver.match(rebels.game_id).seats["rebels"].standing
    assert (stored.side["reaction"].within, stored.side["reaction"].percent) == (18, None)
    assert stored.units["reaction"][unit].answer == "never"
    assert selected(rebels.page("/standing"))[:2] == ["when", "never"]
    assert seats["regulars"].page("/standing").having("name", "side.within")[0].attrs["value"] == "24"
    assert seats["spectator"].get(rebels.game + "/standing").status_code == 403
    assert "malformed" in message(rebels.submit("/standing", **fields | {"side.within": "far"}))


def test_a_queue_is_built_from_offers_and_runs_when_the_go_comes(seated):
    seats = seated()
    royalists, parliament = seats["royalists"], seats["parliament"]
    assert "It is your go" in royalists.page("/standing")["queue"].text
    first = next(link for link in parliament.page("/standing").values("href") if "unit=" in link)
    unit = first.partition("unit=")[2].removesuffix("#queue")
    label, action = order_options(parliament.page("/standing", unit=unit)).popitem()
    parliament.do("/queue", action=action)
    parliament.do("/queue", action=order_options(parliament.page("/standing"))["End the turn"])
    parliament.do("/queue/cut", last="true")
    assert [each.text for each in parliament.page("/standing").elements if each.tag == "li"] == [label]
    assert "not an order" in message(parliament.submit("/queue", action="{"))
    royalists.play({"type": "end_turn"})
    assert label not in parliament.page("/standing")["queue"].text
    assert "lapsed" not in parliament.page("/log").source


def test_a_unit_that_is_planned_to_turn_on_the_spot_can_be_given_more_orders(seated):
    parliament = seated()["parliament"]
    picked = {"planning": 1, "unit": "sandys"}
    here = parliament.page()["unit-sandys"].attrs["data-at"]
    turn = next(action for action in parliament.page(**picked).actions if action.get("to") == here)
    parliament.do("/plan", action=json.dumps(turn))
    assert "Sandys" in parliament.page(**picked)["plan"].text
    assert order_options(parliament.page("/standing", unit="sandys"))
