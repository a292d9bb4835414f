"""Tells the documents of a generation apart, and knows their authors and dates."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from topicarta.arrays import Integers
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
        found = np.flatnonzero(self.keys == key.encode(errors="replace"))
        if not len(found):
            raise NotFoundError(f"the index has no document with the key {key[:40]!r}")
        return int(found[0])

    def rows_of(self, other: "Catalog") -> tuple[Integers, Integers]:
        """The rows here and there of the documents that both have."""
        _, here, there = np.intersect1d(self.keys, other.keys, return_indices=True)
        return here, there

    @cached_property
    def originals(self) -> Integers:
        """For each document, the first row with the same text."""
        _, firsts, copies = np.unique(self.fingerprints, return_index=True, return_inverse=True)
        return firsts[copies]
