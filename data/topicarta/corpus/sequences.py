"""The terms of each document in reading order, which is where quoted phrases are looked for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from topicarta.arrays import Integers, Mask

BREAK = -1
"""Stands between paragraphs."""


@dataclass(frozen=True)
class Sequences:
    terms: Integers
    ends: Integers
    """(D + 1): where each document begins, as in a sparse matrix's row pointer."""

    @classmethod
    def blank(cls, document_count: int) -> "Sequences":
        return cls(np.zeros(0, np.int32), np.zeros(document_count + 1, np.int64))

    def take(self, rows: Integers) -> "Sequences":
        starts, lengths = self.ends[rows], self.ends[rows + 1] - self.ends[rows]
        ends = np.append(0, lengths.cumsum())
        places = (starts - ends[:-1]).repeat(lengths)
        places += np.arange(len(places))
        return Sequences(self.terms[places], ends)

    def is_blank(self, rows: Integers) -> Mask:
        return np.asarray(self.ends[rows] == self.ends[rows + 1])

    def relabelled(self, ids: Integers) -> "Sequences":
        """With `ids[i]` for term i."""
        return Sequences(np.append(ids, BREAK).astype(np.int32)[self.terms], self.ends)

    def find(self, phrase: Sequence[Sequence[int]], rows: Integers) -> Integers:
        """Those of `rows` in which one of each of these sets of terms stand side by side."""
        # Gathering a document's terms costs several times more than scanning them in place.
        is_few = 8 * len(rows) < len(self.ends)
        part, last = self.take(rows) if is_few else self, len(phrase) - 1
        starts = np.flatnonzero(_is_among(part.terms[: max(len(part.terms) - last, 0)], phrase[0]))
        for step, choices in enumerate(phrase[1:], 1):
            starts = starts[_is_among(part.terms[starts + step], choices)]
        found = np.searchsorted(part.ends, starts, side="right") - 1
        found = np.unique(found[starts + last < part.ends[found + 1]])
        return rows[found] if is_few else np.intersect1d(found, rows, assume_unique=True)


def _is_among(terms: Integers, choices: Sequence[int]) -> Mask:
    return np.isin(terms, choices, kind="sort")  # For a few choices it compares with each.
