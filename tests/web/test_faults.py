"""A rule that raises changes nothing, and leaves the game open to view, rewind, export and end."""

import pytest

from app.engine.umpire import Step
from app.rules.portable import orders
from tests.web.visitors import message


def broken(*_, **__):
    raise ZeroDivisionError("a private detail")


def steps(kind=Step):
    return [found for each in kind.__subclasses__() for found in (each, *steps(each))]


def break_the_steps(monkeypatch):
    for step in steps():
        monkeypatch.setattr(step, "run", broken)


def break_the_offers(monkeypatch):
    for method in ("ready", "check", "candidates"):
        monkeypatch.setattr(orders.Orders, method, broken)


@pytest.mark.parametrize("referee", [True, False], ids=["referee", "by agreement"])
@pytest.mark.parametrize("fault", [break_the_steps, break_the_offers])
def test_a_broken_rule_leaves_the_game_open(visitor, resolver, monkeypatch, faults, fault, referee):
    host = visitor().start(royalists="me", parliament="me", referee="friend" if referee else "none")
    ruler = visitor().enter(host.link("referee")) if referee else host
    start = ruler.page("/log")["slider"].attrs["max"]
    host.play({"type": "move", "unit": "wilmot", "to": "C4"})
    before = resolver.match(host.game_id).game
    fault(monkeypatch)

    reply = host.order({"type": "move", "unit": "digby", "to": "F3"})
    assert "nothing was changed" in message(reply)
    assert "a private detail" in faults.text
    assert "a private detail" not in reply.text
    assert resolver.match(host.game_id).game == before
    for person in (host, ruler):
        for pick in ({}, {"unit": "digby"}, {"hint": 1}):
            assert person.page(**pick)["unit-wilmot"].attrs["data-at"] == "C4"
        assert person.page("/log")["slider"]
    assert ("fault" in host.page()["whose-move"].text) == (fault is break_the_offers)
    assert ruler.page("/console", unit="digby")["act-end"]

    ruler.do("/referee", type="rewind", entry=start, reason="Stuck")
    assert host.page()["unit-wilmot"].attrs["data-at"] == "C2"
    ruler.do("/referee", type="export", reason="Stuck")
    assert host.get(f"{host.game}/export").json()["format"] == "sandtable-game"
    ruler.do("/referee", type="end_game", reason="Stuck")
    assert "draw" in host.page()["result"].text
