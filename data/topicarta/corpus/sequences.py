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

    def relabelled(self, ids: Integers) -> "Sequences":
        """With `ids[i]` for term i."""
        return Sequences(np.append(ids, BREAK).astype(np.int32)[self.terms], self.ends)

    def join(self, other: "Sequences") -> "Sequences":
        ends = np.append(self.ends, self.ends[-1] + other.ends[1:])
        return Sequences(np.append(self.terms, other.terms), ends)

    def find(self, phrase: Sequence[Sequence[int]]) -> Integers:
        """The documents in which one of each of these sets of terms stand in a row."""
        last = len(phrase) - 1
        starts = np.flatnonzero(_is_among(self.terms[: max(len(self.terms) - last, 0)], phrase[0]))
        for step, choices in enumerate(phrase[1:], 1):
            starts = starts[_is_among(self.terms[starts + step], choices)]
        rows = np.searchsorted(self.ends, starts, side="right") - 1
        return np.unique(rows[starts + last < self.ends[rows + 1]])


def _is_among(terms: Integers, choices: Sequence[int]) -> Mask:
    return np.isin(terms, choices, kind="sort")  # For a few choices it compares with each.
