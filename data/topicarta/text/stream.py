"""The content words of a collection in their order, and the merging of neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from topicarta.arrays import Integers, Mask, Rows

Pair = tuple[str, str]


@dataclass(frozen=True)
class Stream:
    """Arrays have an entry for each occurrence of a token. Stop words are already left out."""

    names: list[str]
    """What the ids in `tokens` stand for. A phrase's name is its terms, with spaces between."""
    tokens: Integers
    ends: Integers
    """(D + 1): where each document's occurrences begin, as in a sparse matrix's row pointer."""
    follows: Mask
    """Whether nothing but stop words parts the token from the one before."""
    spans: Integers
    """(2, occurrences): its first and last place in the text."""

    @property
    def document_count(self) -> int:
        return len(self.ends) - 1

    def counts(self) -> Rows:
        """(D, names), with an entry for each occurrence."""
        parts = (np.ones(len(self.tokens), np.float32), self.tokens, self.ends)
        return sparse.csr_array(parts, shape=(self.document_count, len(self.names)))

    def places(self, left: Mask, right: Mask) -> Integers:
        """Where one of the `left` tokens is followed by one of the `right`."""
        return np.flatnonzero(self.follows[1:] & left[self.tokens[:-1]] & right[self.tokens[1:]])

    def neighbours(self, left: Mask, right: Mask) -> tuple[Integers, Integers]:
        """Those places, and a key for each pair."""
        at, tokens = self.places(left, right), self.tokens
        return at, tokens[at].astype(np.int64) * len(self.names) + tokens[at + 1]

    def pairs(self, keys: Integers) -> tuple[Pair, ...]:
        splits = (divmod(key, len(self.names)) for key in keys.tolist())
        return tuple((self.names[left], self.names[right]) for left, right in splits)

    def merge(self, pairs: Sequence[Pair]) -> "Stream":
        """Make one token of each of these pairs. Where two overlap, the leftmost wins."""
        ids, size = self._ids, len(self.names)
        known = sorted((ids[a], ids[b]) for a, b in pairs if a in ids and b in ids)
        if not known:
            return self
        lefts, rights = np.array(known, np.int64).T
        wanted = lefts * size + rights
        at, keys = self.neighbours(*(np.bincount(x, minlength=size) > 0 for x in (lefts, rights)))
        found = np.searchsorted(wanted, keys).clip(max=len(wanted) - 1)
        at, found = at[wanted[found] == keys], found[wanted[found] == keys]
        wins = _every_other(at)
        at, found = at[wins], found[wins]

        tokens, spans = self.tokens.copy(), self.spans.copy()
        tokens[at], spans[1, at] = size + found, spans[1, at + 1]
        is_kept = np.ones(len(tokens), np.bool_)
        is_kept[at + 1] = False
        return Stream(
            names=self.names + [" ".join(pair) for pair in self.pairs(wanted)],
            tokens=tokens[is_kept],
            ends=(self.ends - np.searchsorted(at, self.ends)).astype(self.ends.dtype),
            follows=self.follows[is_kept],
            spans=spans.compress(is_kept, axis=1),
        )

    @cached_property
    def _ids(self) -> dict[str, int]:
        return dict(zip(self.names, range(len(self.names)), strict=True))


def _every_other(places: Integers) -> Mask:
    """The first, third and so on of each run of consecutive places."""
    starts = np.where(np.diff(places, prepend=-2) > 1, places, 0)
    return np.asarray((places - np.maximum.accumulate(starts)) % 2 == 0)
