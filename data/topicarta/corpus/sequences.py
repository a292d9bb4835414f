"""The terms of each document in reading order, which is where quoted phrases are looked for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from topicarta.arrays import Integers, Mask, row_pointer, row_runs
from topicarta.scratch import Tape, pieces

BREAK = -1
"""Stands between paragraphs."""
_FIRST_WIDTH, _BATCH_TERMS = 128, 2**18
_MOST_COMPARED = 9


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
        ends = row_pointer(lengths)
        shifts, terms = starts - ends[:-1], Tape(np.int32)
        for run in row_runs(ends):
            places = np.arange(ends[run.start], ends[run.stop]) + shifts[run].repeat(lengths[run])
            terms.append(self.terms[places])
        return Sequences(terms.array(), ends)

    def is_blank(self, rows: Integers) -> Mask:
        return np.asarray(self.ends[rows] == self.ends[rows + 1])

    def relabelled(self, ids: Integers) -> "Sequences":
        """With `ids[i]` for term i."""
        return Sequences(Tape(np.int32, self.relabelled_pieces(ids)).array(), self.ends)

    def relabelled_pieces(self, ids: Integers) -> Iterator[Integers]:
        return map(np.append(ids, BREAK).astype(np.int32).__getitem__, pieces(self.terms))

    def find(self, phrase: Sequence[Sequence[int]], rows: Integers, rarest: int) -> Integers:
        """Those of `rows` in which one of each of these sets of terms stand side by side.

        The set at the place `rarest` is sought first, and the others only around it.
        """
        choices = {at - rarest: np.array(each, self.terms.dtype) for at, each in enumerate(phrase)}
        starts, stops = self.ends[rows] + rarest, self.ends[rows + 1] - max(choices)
        sought, is_found, width = choices.pop(0), np.zeros(len(rows), np.bool_), _FIRST_WIDTH
        # Each round reads on in the documents that have not had the phrase yet.
        while len(pending := np.flatnonzero(~is_found & (starts < stops))):
            for batch in np.array_split(pending, len(pending) * width // _BATCH_TERMS + 1):
                owners, places = self._occurrences(sought, starts[batch], stops[batch], width)
                for step, each in choices.items():
                    if not len(places):
                        break
                    fitting = np.flatnonzero(_is_among(self.terms[places + step], each))
                    owners, places = owners[fitting], places[fitting]
                is_found[batch[owners]] = True
            starts += width
            width = min(width + width // 4, _BATCH_TERMS)
        return rows[is_found]

    def _occurrences(
        self, choices: Integers, starts: Integers, stops: Integers, width: int
    ) -> tuple[Integers, Integers]:
        """In which of the spans these terms stand, and where, among the first `width` of each."""
        width = min(width, len(self.terms))
        firsts = np.minimum(starts, len(self.terms) - width)
        # Windows of one width are copied whole, many times faster than terms one by one.
        found = np.flatnonzero(_is_among(sliding_window_view(self.terms, width)[firsts], choices))
        owners = found // width
        places = firsts[owners] + (found - owners * width)
        inside = np.flatnonzero((places >= starts[owners]) & (places < stops[owners]))
        return owners[inside], places[inside]


def _is_among(terms: Integers, choices: Integers) -> Mask:
    if len(choices) <= _MOST_COMPARED:
        return np.isin(terms, choices, kind="sort")  # For so few, it compares with each.
    is_chosen = np.zeros(choices.max() + 2, np.bool_)  # The last is for higher terms, and BREAK.
    is_chosen[choices] = True
    return is_chosen.take(np.minimum(terms, len(is_chosen) - 1))
