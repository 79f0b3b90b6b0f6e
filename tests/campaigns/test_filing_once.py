"""Filing a result twice, or from two browsers at once, counts once. On both databases."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

from app.campaigns import aftermath
from app.db.database import Database
from tests.support.api import client_for
from tests.support.campaigns import War, lost


def test_a_result_counts_once_however_it_is_filed(database, database_url, library, monkeypatch):
    war = War(client_for(database, library)).as_a_league(rates={"stragglers": 0})
    # A second replica, which shares no lock but the database's.
    other = Database(database_url)
    replica = client_for(other, library)
    meeting, file = Barrier(2), aftermath.file

    def slow_to_file(*arguments):
        """Without the campaign's lock both requests would meet here, each having found the battle open."""
        with suppress(BrokenBarrierError):
            meeting.wait(timeout=0.3)
        file(*arguments)

    def at_once(first, second):
        def post(client, who, act):
            return client.post(f"/api/v1{war.path}/acts", json=act, headers=war.people[who].bearer).status_code

        meeting.reset()
        with ThreadPoolExecutor(2) as pool:
            replies = [pool.submit(post, war.client, *first), pool.submit(post, replica, *second)]
        return sorted(each.result() for each in replies)

    def confirming(number):
        return {"type": "confirm", "battle": number, "sheet": war.battle(number)["sheet"]["stamp"]}

    monkeypatch.setattr(aftermath, "file", slow_to_file)
    try:
        war.muster("online").game().act("blue", "concede")
        assert at_once(("red", confirming(1)), ("blue", confirming(1))) == [200, 200]
        war.confirm("referee")

        war.muster("entered", 2).act("red", "enter_result", battle=2, winner="red", losses={"red": {"Wilmot": lost(1)}})
        decision = {"type": "decide", "battle": 2, "winner": "red", "reason": "Seen"}
        assert at_once(("blue", confirming(2)), ("referee", decision)) == [200, 409]
    finally:
        other.close()

    assert [each["battle"] for each in war.ledger("battle")] == [1, 2]
    red, wilmot = war.faction("red"), war.unit("red", "Wilmot")
    assert (red["won"], red["points"], wilmot["strength"], wilmot["experience"]) == (2, 6, 2, 4)
    assert war.moment == (3, "battles")


def test_nested_reading_keeps_the_outer_connection(database):
    with database.reading_together() as outer:
        with database.reading_together() as inner:
            assert inner is outer
        with database.reading() as afterwards:
            assert afterwards is outer
    with database.reading() as fresh:
        assert fresh is not outer
