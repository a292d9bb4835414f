"""Tells the documents of a generation apart, and knows their authors and dates."""

import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from topicarta.arrays import Integers, Mask
from topicarta.corpus import Document
from topicarta.corpus.counting import count_labels
from topicarta.corpus.counts import Counts
from topicarta.corpus.joining import join
from topicarta.errors import NotFoundError
from topicarta.search.timeline import as_numbers


@dataclass(frozen=True)
class Catalog:
    keys: NDArray[np.bytes_]
    fingerprints: Integers
    """Equal for documents with the same text."""
    authors: Counts
    dates: Integers
    """YYYYMMDD, with zeros for what is not known."""

    @classmethod
    def of(cls, documents: Sequence[Document]) -> "Catalog":
        texts = ((document.text or document.title).encode() for document in documents)
        digests = b"".join(hashlib.sha256(text).digest()[:8] for text in texts)
        keys = np.array([document.key for document in documents], "S16")
        authors = count_labels(document.authors for document in documents)
        dates = as_numbers(document.date for document in documents)
        return cls(keys, np.frombuffer(digests, "<i8"), authors, dates)

    @classmethod
    def joined(cls, parts: Sequence["Catalog"]) -> "Catalog":
        return cls(
            np.concatenate([part.keys for part in parts]),
            np.concatenate([part.fingerprints for part in parts]),
            join(*(part.authors for part in parts)),
            np.concatenate([part.dates for part in parts]),
        )

    def take(self, rows: Integers) -> "Catalog":
        keys, fingerprints = self.keys[rows], self.fingerprints[rows]
        return Catalog(keys, fingerprints, self.authors.take(rows), self.dates[rows])

    def row_of(self, key: str) -> int:
        if not len(found := self.rows_with([key])):
            raise NotFoundError(f"the index has no document with the key {key[:40]!r}")
        return int(found[0])

    def rows_with(self, keys: Iterable[str]) -> Integers:
        """The rows, in order, of those of these keys that are here."""
        wanted = {key.encode(errors="replace") for key in keys}
        order, heads = self._key_order, self._key_heads
        rows = []
        for key in wanted:
            head = int.from_bytes(key[:8].ljust(8, b"\0"), "little")
            start = bisect_left(order, head, key=heads.item)
            stop = bisect_right(order, head, start, key=heads.item)
            rows += [row for row in order[start:stop].tolist() if self.keys[row] == key]
        return np.array(sorted(rows), np.intp)

    def rows_of(self, other: "Catalog") -> tuple[Integers, Integers]:
        """The rows here and there of the documents that both have."""
        _, here, there = np.intersect1d(self.keys, other.keys, return_indices=True)
        return here, there

    def copies(self, rows: Integers) -> Mask:
        """These documents, and all others with the text of one of them."""
        return np.isin(self.fingerprints, self.fingerprints[rows], kind="sort")

    @cached_property
    def is_original(self) -> Mask:
        """Whether a document is the first with its text."""
        order = np.argsort(self.fingerprints)
        ordered, is_original = self.fingerprints[order], np.zeros(len(order), np.bool_)
        starts = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))
        is_original[np.minimum.reduceat(order, starts)] = True
        return is_original

    @property
    def _key_heads(self) -> Integers:
        """The first eight characters of each key as a number: those sort many times faster."""
        return self.keys.view("<u8")[::2]

    @cached_property
    def _key_order(self) -> Integers:
        return np.argsort(self._key_heads).astype(np.int32)
