"""The default store: one SQLite file beside the generations' folders."""

import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from topicarta.stores.base import FORMAT, DataSource, Head
from topicarta.stores.draft import batches
from topicarta.stores.sqlite_edits import SqliteEdits

# The write-ahead log lets readers go on while a writer works.
_SCHEMA = f"""
PRAGMA page_size = 16384;
PRAGMA journal_mode = WAL;
BEGIN;
CREATE TABLE head (current TEXT, previous TEXT, format INTEGER NOT NULL);
CREATE TABLE documents (digest BLOB PRIMARY KEY, body TEXT NOT NULL);
INSERT INTO head VALUES (NULL, NULL, {FORMAT});
COMMIT;
"""


def _marks(count: int, mark: str = "?") -> str:
    return ", ".join([mark] * count)


class SqliteStore(DataSource):
    """A store that needs no set-up."""

    _database_error = sqlite3.Error
    _writer: sqlite3.Connection
    """Open while the writer's lock is held."""

    def __init__(self, home: Path) -> None:
        super().__init__(home, SqliteEdits(home / "edits.sqlite"))
        self._file = home / "documents.sqlite"
        self._lock_file = home / "writer.lock"
        self._reading = threading.RLock()
        self._reader: sqlite3.Connection | None = None
        self._reader_stamp = (0, 0)

    def __str__(self) -> str:
        return str(self._generations.parent)

    def close(self) -> None:
        with self._reading:
            if self._reader:
                self._reader.close()
            self._reader = None

    def _cause(self, error: Exception) -> str:
        if getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
            return f"its database is damaged; delete {self._file} and build again"
        return str(error)

    def _query(self, statement: str, values: Sequence[bytes] = ()) -> list[Any]:
        with self._reading:
            # The file may have been replaced, by a restored backup or a build from nothing.
            status = self._file.stat()
            stamp = (status.st_ino, status.st_mtime_ns)
            if self._reader is None or stamp != self._reader_stamp:
                self.close()
                self._reader, self._reader_stamp = self._connect_reader(), stamp
            return self._reader.execute(statement, values).fetchall()

    def _connect_reader(self) -> sqlite3.Connection:
        # Even a reader needs the log's files. Where they neither exist nor can be created, no
        # writer is at work, and SQLite has to be told that it can do without them.
        frozen = not (os.access(self._generations, os.W_OK) or Path(f"{self._file}-wal").exists())
        address = f"{self._file.as_uri()}?mode=ro&immutable={frozen:d}"
        return sqlite3.connect(address, uri=True, check_same_thread=False)

    @contextmanager
    def _locked(self, generation: str) -> Iterator[None]:
        import filelock

        # The system releases this lock when its holder dies.
        try:
            lock = filelock.FileLock(self._lock_file).acquire(blocking=False)
        except filelock.Timeout:
            raise self._busy() from None
        with lock:
            if not self._file.exists():
                self._create()
            self._head()  # Refuses a newer format before anything is changed.
            self._writer = sqlite3.connect(
                self._file, isolation_level=None, check_same_thread=False
            )
            with closing(self._writer):
                # Only publishing has to wait for the disk; it flushes all that came before.
                self._writer.execute("PRAGMA synchronous = NORMAL")
                yield

    def _create(self) -> None:
        """Set the database up under another name, so that no reader meets it without tables."""
        unfinished = self._file.with_suffix(".new")
        self._remove_database(unfinished)
        self._remove_database(self._file)
        with closing(sqlite3.connect(unfinished)) as connection:
            connection.executescript(_SCHEMA)
        unfinished.rename(self._file)

    def _read_head(self) -> Head:
        try:
            return Head(*self._query("SELECT current, previous, format FROM head")[0])
        except FileNotFoundError:
            return Head()

    def _publish(self, folder: Path, head: Head) -> None:
        self._writer.execute("PRAGMA synchronous = FULL")
        statement = "UPDATE head SET current = ?, previous = ?"
        self._writer.execute(statement, (head.current, head.previous))

    def _digests(self) -> set[bytes]:
        return {digest for (digest,) in self._writer.execute("SELECT digest FROM documents")}

    def _select(self, digests: list[bytes]) -> dict[bytes, str]:
        statement = f"SELECT digest, body FROM documents WHERE digest IN ({_marks(len(digests))})"
        return dict(self._query(statement, digests))

    def _insert(self, bodies: dict[bytes, bytes]) -> None:
        # One statement runs without the GIL throughout; `executemany` would need it for each row.
        statement = f"INSERT INTO documents VALUES {_marks(len(bodies), '(?, CAST(? AS TEXT))')}"
        self._writer.execute(statement, list(chain.from_iterable(bodies.items())))

    def _discard(self, digests: set[bytes], *, keep: set[str]) -> None:
        for batch in batches(digests):
            statement = f"DELETE FROM documents WHERE digest IN ({_marks(len(batch))})"
            self._writer.execute(statement, batch)
        # Otherwise the log stays at its largest size for as long as any reader is connected.
        self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _erase(self) -> None:
        self.close()
        self._writer.close()
        self._remove_database(self._file)
        self._lock_file.unlink(missing_ok=True)

    @staticmethod
    def _remove_database(file: Path) -> None:
        for ending in ("", "-wal", "-shm", "-journal"):
            Path(f"{file}{ending}").unlink(missing_ok=True)
