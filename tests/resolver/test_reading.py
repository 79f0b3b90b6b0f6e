import asyncio
from contextlib import aclosing
from itertools import product

import pytest

from app.db import keys
from app.resolver import play, reading
from app.resolver.errors import NotFound
from tests.resolver.moves import advance

PATIENCE_SECONDS = 20


@pytest.mark.parametrize(("seat", "said"), [("parliament", "024"), ("royalists", "01234")])
def test_any_stretch_of_a_log_is_read_from_either_end_without_the_hidden_entries(start, seat, said):
    table = start(referee=True)
    for number in range(5):
        table.referee("write", text=f"Note {number}", **{"to": "royalists"} if number % 2 else {})
    whole, visit = table.log(seat), table.visit(seat)
    assert [entry["text"][-1] for entry in whole if entry["kind"] == "talk"] == list(said)
    # An entry that is written after the visit began is no part of its log.
    advance(table)
    for after, limit in product(range(len(whole) + 2), (1, 3, 100)):
        lines = reading.lines_after(table.resolver, visit, after, limit)
        assert [reading.entry_json(line) for line in lines] == whole[after : after + limit]
    for number in (1, len(whole)):
        assert reading.entry_json(reading.replay(table.resolver, visit, number)[1]) == whole[number - 1]
    for number in (0, len(whole) + 1):
        with pytest.raises(NotFound):
            reading.replay(table.resolver, visit, number)


def test_a_stream_is_handed_play_without_a_look_at_the_database(start, monkeypatch):
    table = start()

    async def watch():
        async with aclosing(reading.visits(table.resolver, table.caller("parliament"))) as visits:
            await anext(visits)
            advance(table)
            monkeypatch.setattr(table.resolver, "look", lambda caller: pytest.fail("The stream looked again"))
            return await asyncio.wait_for(anext(visits), PATIENCE_SECONDS)

    visit = asyncio.run(watch())
    assert (visit.seat.id, visit.match.game.units["wilmot"].square) == ("parliament", "C3")


def test_a_stream_whose_key_is_gone_ends_at_its_recheck_though_play_keeps_coming(start, monkeypatch):
    table = start()
    monkeypatch.setattr(reading, "RECHECK_SECONDS", 0)

    async def watch():
        async with aclosing(reading.visits(table.resolver, table.caller("parliament"))) as visits:
            await anext(visits)
            with table.resolver.database.writing() as connection:
                keys.revoke(connection, table.id, "parliament")
            play.say(table.resolver, table.caller("royalists"), "Are you there?")
            await asyncio.sleep(0)
            return await asyncio.wait_for(anext(visits, None), PATIENCE_SECONDS)

    assert asyncio.run(watch()) is None
