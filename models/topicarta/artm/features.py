"""Chooses the tokens that ARTM models, and weighs them into its n_dw."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from topicarta.arrays import Floats, Integers, Rows, scale_rows, top
from topicarta.corpus.collection import Collection
from topicarta.corpus.weights import idf, tf_idf
from topicarta.errors import InputError

_MOST_TOKENS = 60_000
# Stronger than plain IDF: topics then follow subjects more than style.
_IDF_POWER = 1.5
_TAG_WEIGHT = 0.1
# The fewest documents that a term must be in and the greatest share, strictest first.
_CUTS = ((3, 0.5), (2, 0.5), (2, 1.0), (1, 1.0))
_COVERAGE = 0.9


@dataclass(frozen=True)
class Features:
    """The rows of Φ: terms, then tags, as ids in the collection's two vocabularies."""

    terms: Integers
    term_weights: Floats
    tags: Integers

    @classmethod
    def of(cls, collection: Collection) -> "Features":
        terms = _choose_terms(collection)
        weights = idf(collection.words.document_frequencies[terms], len(collection)) ** _IDF_POWER
        uses = collection.tags.document_frequencies
        return cls(terms, weights, np.sort(top((uses - 1).astype(np.float32), _MOST_TOKENS)))

    @property
    def modalities(self) -> tuple[slice, slice]:
        return slice(0, len(self.terms)), slice(len(self.terms), None)

    def weigh_words(self, counts: Rows) -> Rows:
        words = counts[:, self.terms]
        words.sort_indices()
        return tf_idf(words, self.term_weights)

    def add_tags(self, words: Rows, tag_counts: Rows) -> Rows:
        """Append the tag modality: a document's tags weigh a fixed share of its words."""
        tags = tag_counts[:, self.tags]
        weights = _TAG_WEIGHT * words.sum(axis=1) / tags.sum(axis=1).clip(1)
        return sparse.hstack([words, scale_rows(tags, weights)], format="csr")


def _choose_terms(collection: Collection) -> Integers:
    """Drop rare and ubiquitous terms, as far as that leaves most documents a few words."""
    if not collection.content.any():
        raise InputError("the documents have no words to model, only stop words and numbers")
    counts, frequencies = collection.words.matrix, collection.words.document_frequencies
    needed = np.minimum(counts @ collection.content.astype(np.float32), 2)
    for fewest, share in _CUTS:
        kept = collection.content & (frequencies >= fewest)
        kept &= frequencies <= share * len(collection)
        if np.mean((counts @ kept.astype(np.float32) >= needed)[needed > 0]) >= _COVERAGE:
            break
    return np.sort(top((frequencies * kept).astype(np.float32), _MOST_TOKENS))
