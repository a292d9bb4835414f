"""How the documents of each topic use the tokens of one modality."""

from functools import cached_property

import numpy as np

from topicarta.arrays import Floats, Integers, Mask, members, row_counts, with_values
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
        self._counts = counts.matrix[:, tokens]
        self._uses = with_values(self._counts, np.ones_like(self._counts.data))

    def shares(self, labels: Integers) -> tuple[Floats, Floats]:
        """(T, tokens) twice: the share of a topic's documents with a token, and the reverse."""
        topics = members(labels, labels.max() + 1)
        both = (topics @ self._uses).toarray()
        coverage = both / (topics.sum(axis=1)[:, None] + _EXTRA_MEMBERS)
        return coverage, both / (both.sum(axis=0) + _EXTRA_USES)

    def joint_coverage(self, rows: Integers, tokens: list[int]) -> float:
        """The share of these documents that have any of the tokens."""
        return float(np.mean(self._uses[rows][:, tokens].sum(axis=1) > 0))

    @cached_property
    def burstiness(self) -> Floats:
        """How often a text that has a token comes back to it: to its subject, not its signature."""
        counts = self._counts
        # A long paper names even a cited author three times.
        least = np.maximum(_LEAST_REPEATS, _OF_THE_COMMONEST * counts.max(axis=1).toarray())
        is_repeated = counts.data >= least.repeat(np.diff(counts.indptr))
        repeated: Floats = with_values(counts, is_repeated).sum(axis=0)
        shares = repeated / (row_counts(self._uses) + _EXTRA_USES)
        return shares + (_OF_THE_USUAL * repeated.sum() / counts.nnz or 1)

    @property
    def is_phrase(self) -> Mask:
        return self._vocabulary.is_phrase[self._tokens]

    def spell(self, tokens: Integers) -> tuple[str, ...]:
        return tuple(map(self._vocabulary.spelling, self._tokens[tokens]))
