"""Holds chosen games' transactions inside their COMMIT, so that a kill is sure to land at the worst moment."""

from contextlib import contextmanager

import psycopg

_TRIGGER = """
CREATE FUNCTION wait_at_the_gate() RETURNS trigger LANGUAGE plpgsql AS
$$ BEGIN PERFORM pg_advisory_xact_lock_shared(hashtextextended(NEW.id, 0)); RETURN NULL; END $$;
CREATE CONSTRAINT TRIGGER gate AFTER UPDATE ON games INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION wait_at_the_gate()
"""
_WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'advisory' AND query = 'COMMIT'"


class Gate:
    def __init__(self, url):
        self._url = url
        with psycopg.connect(url) as connection:
            connection.execute(_TRIGGER)

    @contextmanager
    def holding(self, game_ids):
        """Gives a function that says whether all of them are now held."""
        connection = psycopg.connect(self._url, autocommit=True)
        try:
            for game_id in game_ids:
                connection.execute("SELECT pg_advisory_lock(hashtextextended(%s, 0))", [game_id])
            yield lambda: connection.execute(_WAITING).fetchone()[0] == len(game_ids)
        finally:
            connection.close()
