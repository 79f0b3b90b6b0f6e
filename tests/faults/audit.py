"""Compares what a game's clients were told with what the database holds."""

from collections import Counter, defaultdict

import msgspec
from sqlalchemy import select

from app.db import log
from app.db.tables.games import log_entries, replies
from app.engine.dice import face
from app.engine.state import PUBLIC, sees
from app.resolver import storage


def audit(database, player, stream, at_first):
    """`at_first` is the match before any action. Gives counts of what was checked."""
    with database.reading() as connection:
        match = storage.load(connection, player.id)
        assert storage.replayed(connection, match, match.ledger.length) == match.game
        entries = msgspec.convert(log.whole(connection, match.id, 10**9), list[storage.entry_type(match.system)])
        rows = connection.execute(select(log_entries).filter_by(game_id=match.id).order_by("seq")).all()
        kept = connection.execute(select(replies.c.key_hash).filter_by(game_id=match.id)).all()
    assert [row.seq for row in rows] == list(range(1, match.ledger.length + 1))
    assert match.revision - at_first.revision == len(kept) == len(player.acknowledged)
    _check_the_log(player, entries[at_first.ledger.length :])
    lengths = [each["log_length"] for each in stream.heard]
    assert lengths == sorted(lengths), "A stream told of something that was then lost"
    assert stream.statuses <= {200, 503}
    return Counter(
        {
            "games": 1,
            "acknowledged actions": len(player.acknowledged),
            "log entries": len(entries),
            "dice": _check_the_dice(match, entries),
            "retries of an action that had been committed": _committed_earlier(player, rows),
        }
    )


def _check_the_log(player, played):
    for side in player.sides:
        whole = {entry["id"]: entry for entry in player.log(side)}
        told = [entry for each in player.acknowledged if each.side == side for entry in each.entries]
        assert told == [whole.get(number) for number in sorted({entry["id"] for entry in told})]
    # Nor is there anything more in it, or in another order.
    told = [entry["text"] for each in player.acknowledged for entry in each.entries if entry["seen_by"] == PUBLIC]
    assert told == [entry.text for entry in played if entry.seen_by == PUBLIC]


def _check_the_dice(match, entries):
    (seed,), counters = match.ledger.seeds, defaultdict(list)
    for roll in (roll for entry in entries for roll in entry.rolls if roll.source == "drawn"):
        assert roll.value == face(bytes.fromhex(seed.secret), roll.stream, roll.counter, roll.sides)
        counters[roll.stream].append(roll.counter)
    assert counters == {stream: list(range(count)) for stream, count in seed.drawn.items()}
    return sum(seed.drawn.values())


def _committed_earlier(player, rows):
    """How many actions were written before the try that was answered had been sent."""
    written = {side: [row.created_at for row in rows if sees(side, row.seen_by)] for side in player.sides}
    logged = (each for each in player.acknowledged if each.entries)
    return sum(written[each.side][each.entries[0]["id"] - 1] < each.sent_at for each in logged)
