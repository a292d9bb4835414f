"""Documents are stored under digests of their content; a generation lists its rows' digests."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from topicarta.errors import NotFoundError

DIGESTS_FILE = "documents.digests"
DIGEST_BYTES = 16

# hashlib gives up the GIL for anything longer. Beside a busy thread, winning it back takes
# 5 ms each time: a thousand times as long as the hashing.
_PIECE_BYTES = 2047


def digest_of(body: bytes) -> bytes:
    """Return the first 16 bytes of the SHA-256 of a document's JSON."""
    state = hashlib.sha256()
    for start in range(0, len(body), _PIECE_BYTES):
        state.update(body[start : start + _PIECE_BYTES])
    return state.digest()[:DIGEST_BYTES]


def row_count(folder: Path) -> int:
    return (folder / DIGESTS_FILE).stat().st_size // DIGEST_BYTES


def all_digests(folder: Path) -> Iterator[bytes]:
    """Yield a generation's digests in row order."""
    with (folder / DIGESTS_FILE).open("rb") as file:
        while digest := file.read(DIGEST_BYTES):
            yield digest


def digests_at(folder: Path, rows: Sequence[int]) -> list[bytes]:
    """Return the digests of some rows of a generation."""
    size = row_count(folder)
    with (folder / DIGESTS_FILE).open("rb", buffering=0) as file:
        for row in rows:
            if not 0 <= row < size:
                raise NotFoundError(f"there is no row {row} among {size:,} documents")
        return [os.pread(file.fileno(), DIGEST_BYTES, int(row) * DIGEST_BYTES) for row in rows]
