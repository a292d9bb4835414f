"""How the documents of each topic use the tokens of one modality."""

from functools import cached_property

import numpy as np

from topicarta.arrays import (
    Floats,
    Integers,
    Mask,
    blocks,
    members,
    presence,
    row_counts,
    with_values,
)
from topicarta.corpus.counts import Counts

# Imagined documents without the token, which discount what a tiny topic or a rare token shows.
_EXTRA_MEMBERS = 10
_EXTRA_USES = 2
_LEAST_REPEATS, _OF_THE_COMMONEST = 3, 0.2
_OF_THE_USUAL = 0.4


class Usage:
    """Tokens are numbered by their place in `tokens`."""

    def __init__(self, counts: Counts, tokens: Integers) -> None:
        self._vocabulary, self._tokens = counts.vocabulary, tokens
        self._counts = counts.matrix

    def shares(self, labels: Integers) -> tuple[Floats, Floats]:
        """(T, tokens) twice: the share of a topic's documents with a token, and the reverse."""
        sizes = np.bincount(labels[labels >= 0]).astype(np.float32)
        both = np.zeros((len(sizes), len(self._tokens)), np.float32)
        for rows, block in blocks(self._counts):
            uses = members(labels[rows], len(sizes)) @ presence(block)
            both += uses[:, self._tokens].toarray()
        return both / (sizes[:, None] + _EXTRA_MEMBERS), both / (both.sum(axis=0) + _EXTRA_USES)

    def joint_coverage(self, rows: Integers, tokens: list[int]) -> float:
        """The share of these documents that have any of the tokens."""
        return float(np.mean(self._counts[rows][:, self._tokens[tokens]].sum(axis=1) > 0))

    @cached_property
    def burstiness(self) -> Floats:
        """How often a text that has a token comes back to it: to its subject, not its signature."""
        repeated, uses = np.zeros((2, len(self._tokens)))
        for _, block in blocks(self._counts):
            counts = block[:, self._tokens]
            # A long paper names even a cited author three times.
            least = np.maximum(_LEAST_REPEATS, _OF_THE_COMMONEST * counts.max(axis=1).toarray())
            is_repeated = counts.data >= least.repeat(np.diff(counts.indptr))
            repeated += with_values(counts, is_repeated).sum(axis=0)
            uses += row_counts(counts)
        usual = float(repeated.sum() / uses.sum())
        shares: Floats = repeated / (uses + _EXTRA_USES) + (_OF_THE_USUAL * usual or 1)
        return shares

    @property
    def is_phrase(self) -> Mask:
        return self._vocabulary.is_phrase[self._tokens]

    def spell(self, tokens: Integers) -> tuple[str, ...]:
        return tuple(map(self._vocabulary.spelling, self._tokens[tokens]))
