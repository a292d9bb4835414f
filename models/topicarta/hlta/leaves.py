"""Which of a collection's terms a tree's leaves stand for."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from topicarta.arrays import Integers, Rows
from topicarta.corpus.collection import Collection
from topicarta.corpus.document import WORDS

GONE = -1


@dataclass(frozen=True)
class Leaves:
    ids: Integers
    """Each leaf's id in the vocabulary, or GONE: a word that no document has any more."""

    @property
    def known(self) -> Integers:
        """The leaves that the vocabulary has."""
        return np.flatnonzero(self.ids != GONE)

    @property
    def terms(self) -> Integers:
        return self.ids[self.known]

    def presence(self, counts: Mapping[str, Rows]) -> Rows:
        """(D, leaves): which words each document has."""
        found = counts[WORDS][:, self.terms] > 0
        parts = (found.data.astype(np.float32), self.known[found.indices], found.indptr)
        return sparse.csr_array(parts, shape=(found.shape[0], len(self.ids)))

    def translate(self, old: Collection, new: Collection) -> "Leaves":
        tokens, ids = old.words.vocabulary.tokens, self.ids.copy()
        ids[self.known] = new.words.vocabulary.find([tokens[i] for i in self.terms.tolist()])
        return Leaves(ids)
