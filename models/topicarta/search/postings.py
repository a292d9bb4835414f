"""The inverted index: for each term, the documents that have it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from topicarta.arrays import Floats, Integers, Mask, Rows, only, with_values
from topicarta.corpus.collection import Collection
from topicarta.corpus.sequences import Sequences
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.corpus.weights import idf, tf_idf

_K1, _B = 2.0, 0.75
_LIGHTEST_SKETCHED = 0.035


@dataclass(frozen=True)
class Postings:
    """The first three matrices are (terms, documents), with one pattern of non-zeros."""

    vocabulary: Vocabulary
    content: Mask
    counts: Rows
    saturations: Rows
    """BM25 without its IDF: tf (k₁ + 1) / (tf + k₁ (1 − b + b · length / mean length))."""
    vectors: Rows
    """Each document's TF-IDF vector, in which only content terms have weight."""
    sketches: Rows
    """(documents, terms): the same vectors by document, less their lightest terms."""
    sequences: Sequences

    @classmethod
    def of(cls, collection: Collection) -> "Postings":
        words, content = collection.words, collection.words.content
        counts = words.matrix.T.tocsr()
        lengths = words.matrix @ (content & ~words.vocabulary.is_phrase).astype(np.float32)
        damping = _K1 * (1 - _B + _B * lengths / max(float(lengths.mean()), 1))
        saturations = counts.data * (_K1 + 1) / (counts.data + damping[counts.indices])
        weights = _term_weights(words.document_frequencies, content, len(collection))
        vectors = tf_idf(words.matrix, weights)
        return cls(
            words.vocabulary,
            content,
            counts,
            with_values(counts, saturations),
            vectors.T.tocsr(),
            only(vectors, vectors.data >= _LIGHTEST_SKETCHED),
            words.sequences,
        )

    @property
    def document_count(self) -> int:
        return self.counts.shape[1]

    @cached_property
    def document_frequencies(self) -> Integers:
        return np.diff(self.counts.indptr)

    def vectorize(self, counts: Rows) -> Rows:
        """The TF-IDF vectors of other texts, comparable with `vectors`."""
        return tf_idf(counts, self._weights)

    @cached_property
    def _weights(self) -> Floats:
        return _term_weights(self.document_frequencies, self.content, self.document_count)


def _term_weights(frequencies: Integers, content: Mask, document_count: int) -> Floats:
    return idf(frequencies, document_count) * content
