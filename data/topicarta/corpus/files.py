"""Finding files, and getting at what is inside compressed ones."""

import bz2
import gzip
import lzma
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import IO, Any

from topicarta.corpus.values import clean
from topicarta.errors import InputError, TooLargeError
from topicarta.limits import MAX_UNPACKED_BYTES, MOST_PAGES

STORE_FOLDER = "topicarta-store"
"""All that Topicarta writes into an index's folder is in here, and is never read as a source."""

DOCWORD = "docword.NAME.txt"
"""What stands for the suffix of a UCI file, which has none of its own."""

# Formats that their last suffix does not tell, each with the pattern that finds the stem.
_LONG_NAMES = (
    (re.compile(r"(.+)\.vw\.txt", re.IGNORECASE), ".vw"),
    (re.compile(r"vw\.(.+)\.txt", re.IGNORECASE), ".vw"),
    (re.compile(r"docword\.(.+)\.txt", re.IGNORECASE), DOCWORD),
    (re.compile(r"(.+)\.xml-p\d+p\d+.*"), ".xml"),  # A part of a Wikipedia dump.
)

_NOT_DOCUMENTS = (STORE_FOLDER, "__MACOSX", "Thumbs.db", "desktop.ini")

_UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}


def split_name(name: str) -> tuple[str, str]:
    """Return a file's stem and its format's suffix: "News.JSONL.gz" gives "News" and ".jsonl"."""
    path = PurePath(name)
    if path.suffix.lower() in _UNPACKERS:
        path = PurePath(path.stem)
    for pattern, suffix in _LONG_NAMES:
        if match := pattern.fullmatch(path.name):
            return match[1], suffix
    return path.stem, path.suffix.lower()


def vocabulary_beside(docword: Path) -> Path | None:
    """Find the vocabulary of a UCI file."""
    return next(filter(os.path.isfile, vocabulary_paths([docword])), None)


def vocabulary_paths(paths: Iterable[Path]) -> list[Path]:
    """List where the UCI files among `paths` may have their vocabularies, compressed or not."""
    return [
        path.with_name(f"vocab.{stem}.txt{ending}")
        for path in paths
        for stem, suffix in [split_name(path.name)]
        if suffix == DOCWORD
        for ending in ("", *_UNPACKERS)
    ]


def is_compressed(name: str) -> bool:
    return PurePath(name).suffix.lower() in _UNPACKERS


def unpacked(name: str, stream: IO[bytes]) -> IO[bytes]:
    """Decompress the stream if the file's name says that it is compressed."""
    unpack = _UNPACKERS.get(PurePath(name).suffix.lower())
    return unpack(stream) if unpack else stream


def read_within_limit(stream: IO[bytes]) -> bytes:
    """Read a file that has to be in memory as a whole."""
    pieces, size = [], 0
    while piece := stream.read(1 << 20):
        pieces.append(piece)
        check_unpacked_size(size := size + len(piece))
    return b"".join(pieces)


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise TooLargeError(f"over the limit of {MAX_UNPACKED_BYTES >> 20} MB unpacked; split it")


def check_page_count(count: int, unit: str) -> None:
    if count > MOST_PAGES:
        raise TooLargeError(f"over the limit of {MOST_PAGES:,} {unit}; split it")


@contextmanager
def explaining_damage() -> Iterator[None]:
    """Turn a failure to get at a file's bytes into its cause."""
    try:
        yield
    except EOFError as error:
        raise InputError("the archive is cut short; copy or download it again") from error
    except (OSError, zlib.error, lzma.LZMAError) as error:
        cause = getattr(error, "strerror", None) or f"a damaged archive: {error}"
        raise InputError(f"cannot be read ({cause})") from error


def walk(folder: Path) -> Iterator[tuple[str, Path]]:
    """Yield the visible files under `folder` in a fixed order, each with its relative name.

    A folder that cannot be listed is yielded like a file, so that reading it reports the cause.
    """
    visited = set()
    pending = [folder]
    while pending:
        path = pending.pop()
        try:
            names = sorted(os.listdir(path), reverse=True)  # noqa: PTH208
        except OSError:
            yield clean(path.relative_to(folder).as_posix()), path
            continue
        if (real := path.resolve()) not in visited:  # Links can form a loop.
            visited.add(real)
            pending += [path / name for name in names if not _is_hidden(name)]


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _NOT_DOCUMENTS
