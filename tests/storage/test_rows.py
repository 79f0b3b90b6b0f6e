import json
import re
from collections import Counter
from contextlib import contextmanager
from random import Random

import pytest
from sqlalchemy import Engine, event, select

from app.db.database import DatabaseError
from app.db.tables import games as tables
from app.engine.errors import Refusal
from app.resolver import calling, play, storage
from app.resolver.door import Resolver
from tests.storage.battles import play_some, random_action
from tests.support.table import Table


def rows(database):
    with database.reading() as connection:
        return {
            (name, *(row[key] for key in table.primary_key.columns)): dict(row)
            for name, table in tables.metadata.tables.items()
            for row in connection.execute(select(table)).mappings()
        }


@contextmanager
def rows_written():
    """By table."""
    written = Counter()

    def count(connection, cursor, statement, parameters, context, many):
        if found := re.match(r"(?:INSERT INTO|UPDATE|DELETE FROM) (\w+)", statement):
            written[found[1]] += cursor.rowcount
        # PostgreSQL's one statement for many tables gives no count, but each of its parts writes the rows it is sent.
        for table, sent in re.findall(r"AS \((?:INSERT INTO|UPDATE|DELETE FROM) (\w+).*?%\((rows\d+)\)s", statement):
            written[table] += len(json.loads(parameters[sent]))

    event.listen(Engine, "after_cursor_execute", count)
    try:
        yield written
    finally:
        event.remove(Engine, "after_cursor_execute", count)


@pytest.mark.parametrize(
    ("scenario", "options", "most_actions"),
    [("powick-bridge", {}, 1000), ("marston-moor", {}, 100), ("the-crossing", {"activation": "cards"}, 100)],
)
def test_the_stored_game_equals_the_cached_one_at_every_step(database, library, scenario, options, most_actions):
    table, rng = Table(database, library, scenario, options=options), Random(1)
    for _ in range(most_actions):
        random_action(table, rng)
        stored, cached = Resolver(database, library).match(table.id), table.match
        assert stored == cached
        # The rules walk these in order, so a restart must not shuffle them.
        assert list(stored.game.units) == list(cached.game.units)
        assert list(stored.game.markers) == list(cached.game.markers)
        if cached.game.result:
            break
    with database.reading() as connection:
        assert storage.replayed(connection, cached, cached.ledger.length) == cached.game


def test_an_action_writes_only_the_rows_that_it_changed(database, library):
    table, rng, all_written = Table(database, library, "marston-moor"), Random(1), Counter()
    # A token's first use is a write of its own.
    for side in table.waiting_for:
        table.visit(side)
    before = rows(database)
    for _ in range(40):
        with rows_written() as written:
            random_action(table, rng)
        after = rows(database)
        assert written == Counter(key[0] for key in before | after if before.get(key) != after.get(key))
        before, all_written = after, all_written + written
    assert all_written["units"] > 0


def test_a_refused_action_writes_nothing(database, library):
    table = Table(database, library, "powick-bridge")
    table.visit("royalists")
    with rows_written() as written, pytest.raises(Refusal):
        table.act("royalists", "levitate")
    assert not written


def test_a_cached_game_gives_way_to_another_processes_change(database, library):
    table, other = Table(database, library, "marston-moor"), Resolver(database, library)
    cached = other.match(table.id)
    play_some(table, 3)
    assert other.match(table.id) == table.match != cached


def test_a_write_that_fails_leaves_both_the_rows_and_the_cache_alone(database, library, monkeypatch):
    table = Table(database, library, "powick-bridge")
    match, stored = table.visit("royalists").match, rows(database)

    def fail(*_):
        raise DatabaseError("The disk is full")

    monkeypatch.setattr(calling, "call", fail)
    with pytest.raises(DatabaseError):
        table.act("royalists", "concede")
    assert (table.match, rows(database)) == (match, stored)


def test_text_comes_back_as_it_was_typed(database, library):
    table, said = Table(database, library, "powick-bridge"), "Für den König! 突撃 🐎 100% :name '; \\u0041"
    play.say(table.resolver, table.caller("royalists"), said)
    assert said in [entry["text"] for entry in table.log()]


def test_no_token_is_stored(database, library):
    table = Table(database, library, "powick-bridge", referee=True)
    stored = repr(rows(database))
    assert table.id in stored
    assert not [token for token in table.tokens.values() if token in stored]


def test_a_game_in_a_newer_format_is_refused(database, library):
    table = Table(database, library, "powick-bridge")
    with database.writing() as connection:
        connection.execute(tables.games.update().values(format=storage.FORMAT + 1))
    with pytest.raises(DatabaseError, match="newer Sandtable"):
        Resolver(database, library).match(table.id)
