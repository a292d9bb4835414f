"""The inverted index: for each term, the documents that have it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import starmap

import numpy as np

from topicarta.arrays import Floats, Integers, Mask, Rows, only, with_values
from topicarta.corpus.collection import Collection
from topicarta.corpus.sequences import Sequences
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.corpus.weights import idf, tf_idf
from topicarta.scratch import Shelf
from topicarta.search.blocks import Stack, blocks, rows_in, side_by_side, spans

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
        """Blocks of documents are inverted one by one, and then merged by blocks of terms.

        Large matrices are thus never whole in memory: they lie in temporary files.
        """
        words, content, matrix = collection.words, collection.words.content, collection.words.matrix
        frequencies, index_type = words.document_frequencies, matrix.indices.dtype
        weights = _term_weights(frequencies, content, len(collection))
        is_counted = (content & ~words.vocabulary.is_phrase).astype(np.float32)
        lengths, sketches = np.zeros(len(collection), np.float32), Stack(matrix.shape, index_type)

        def invert(documents: slice, block: Rows) -> tuple[Rows, Rows]:
            lengths[documents], vectors = block @ is_counted, tf_idf(block, weights)
            sketches.append(only(vectors, vectors.data >= _LIGHTEST_SKETCHED))
            counts = block.T.tocsr()
            return counts, with_values(counts, vectors.T.tocsr().data)

        inverted = Shelf(starmap(invert, blocks(matrix)))
        damping = _K1 * (1 - _B + _B * lengths / max(float(lengths.mean()), 1))
        by_term = Stack((len(content), len(collection)), index_type)
        for terms in spans(np.append(0, frequencies.cumsum())):
            parts = ([rows_in(each, terms) for each in pair] for pair in inverted)
            counts, vectors = map(side_by_side, zip(*parts, strict=True))
            saturations = counts.data * (_K1 + 1) / (counts.data + damping[counts.indices])
            by_term.append(counts, with_values(counts, saturations), vectors)
        counts, saturated, vectors = by_term.matrices()
        [sketched] = sketches.matrices()
        return cls(words.vocabulary, content, counts, saturated, vectors, sketched, words.sequences)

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
