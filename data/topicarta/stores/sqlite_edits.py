"""People's edits in SQLite."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from topicarta.errors import StoreError

_WAIT_SECONDS = 10
_TABLE = """
CREATE TABLE IF NOT EXISTS edits (
    kind TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (kind, key)
) WITHOUT ROWID
"""


class SqliteEdits:
    """A database of its own, so that an edit never waits for a build or shares its fate.

    It has no write-ahead log: changes are tiny, and a read-only copy then opens as it is.
    """

    def __init__(self, file: Path) -> None:
        self._file = file

    def read(self, kind: str) -> dict[str, str]:
        if not self._file.exists():
            return {}
        with self._connected("rw") as database:
            # The first edit creates the file a moment before the table.
            if not database.execute("PRAGMA table_info(edits)").fetchall():
                return {}
            statement = "SELECT key, value FROM edits WHERE kind = ? ORDER BY key"
            return dict(database.execute(statement, (kind,)))

    def put(self, kind: str, key: str, value: str) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._change("REPLACE INTO edits VALUES (?, ?, ?)", kind, key, value)

    def delete(self, kind: str, key: str) -> None:
        if self._file.exists():
            self._change("DELETE FROM edits WHERE kind = ? AND key = ?", kind, key)

    def _change(self, statement: str, *values: str) -> None:
        with self._connected("rwc") as database:
            # Removing the journal is what commits, and only EXTRA flushes that too.
            database.execute("PRAGMA synchronous = EXTRA")
            database.execute("BEGIN IMMEDIATE")
            database.execute(_TABLE)
            database.execute(statement, values)
            database.execute("COMMIT")

    @contextmanager
    def _connected(self, mode: str) -> Iterator[sqlite3.Connection]:
        address = f"{self._file.as_uri()}?mode={mode}"
        try:
            database = sqlite3.connect(
                address, timeout=_WAIT_SECONDS, isolation_level=None, uri=True
            )
            with closing(database):
                yield database
        except sqlite3.Error as error:
            raise StoreError(f"cannot use the edits in {self._file}: {error}") from error
