"""Tells what a request changed in a SQLite database, and puts it back."""

import sqlite3


class Snapshot:
    def __init__(self, file):
        self._live, self._copy = sqlite3.connect(file), sqlite3.connect(":memory:")
        self._live.execute("PRAGMA synchronous=OFF")
        self._live.backup(self._copy)
        self._version, self._rows = self._data_version(), self._read()

    def changes(self):
        """The rows that have gone and the rows that have come, each after its table's name."""
        rows = self._rows if self._data_version() == self._version else self._read()
        return self._rows - rows, rows - self._rows

    def restore(self):
        if self._data_version() != self._version:
            self._copy.backup(self._live)
            self._version = self._data_version()

    def close(self):
        self._live.close()
        self._copy.close()

    def _data_version(self):
        """It moves whenever another connection commits a change."""
        return self._live.execute("PRAGMA data_version").fetchone()

    def _read(self):
        tables = [name for (name,) in self._live.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {(table, *row) for table in tables for row in self._live.execute(f'SELECT * FROM "{table}"')}
