"""The inverted index: for each term, the documents that have it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from topicarta.arrays import (
    Floats,
    Integers,
    Mask,
    Rows,
    only,
    row_pointer,
    row_run,
    row_runs,
    with_values,
)
from topicarta.corpus.collection import Collection
from topicarta.corpus.sequences import Sequences
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.corpus.weights import idf, tf_idf
from topicarta.scratch import Stash
from topicarta.stacks import Stack, passing_blocks

_K1, _B = 2.0, 0.75
_LIGHTEST_SKETCHED = 0.035
_LONG_LIST = 4096
"""So many postings are read in place. Shorter lists are quicker to gather and read together."""


class Hits(NamedTuple):
    """Some documents, with a value for each."""

    rows: Integers
    values: Floats

    @classmethod
    def of(cls, values: Floats) -> "Hits":
        """The positive ones among the values of all documents."""
        rows = np.flatnonzero(values > 0)
        return cls(rows, values[rows])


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
        weights = _term_weights(words.document_frequencies, content, len(collection))
        lengths = matrix @ (content & ~words.vocabulary.is_phrase).astype(np.float32)
        damping = _K1 * (1 - _B + _B * lengths / max(float(lengths.mean()), 1))
        parts = Stash(_Part.of(block, weights) for block in passing_blocks(matrix))
        runs = row_runs(row_pointer(words.document_frequencies))
        counts = Stack(_merged((x.counts for x in parts), terms) for terms in runs).matrix()
        vectors = Stack(_merged((x.vectors for x in parts), terms) for terms in runs).matrix()
        saturations = Stack(
            with_values(tf, tf.data * (_K1 + 1) / (tf.data + damping[tf.indices]))
            for tf in passing_blocks(counts)
        )
        return cls(
            words.vocabulary,
            content,
            counts,
            with_values(counts, saturations.matrix().data),
            with_values(counts, vectors.data),
            Stack(part.sketches for part in parts).matrix(),
            words.sequences,
        )

    @property
    def document_count(self) -> int:
        return self.counts.shape[1]

    @cached_property
    def document_frequencies(self) -> Integers:
        return np.diff(self.counts.indptr)

    def having(self, terms: Sequence[int]) -> Mask:
        """The documents with any of these terms."""
        having = np.zeros(self.document_count, np.bool_)
        for hits in self._lists(self.counts, terms):
            having[hits.rows.astype(np.intp)] = True  # Quicker than leaving the cast to NumPy.
        return having

    def best_of(self, terms: Sequence[int]) -> Floats:
        """(D): the highest saturation of any of these terms."""
        best = np.zeros(self.document_count, np.float32)
        for hits in self._lists(self.saturations, terms):
            np.maximum.at(best, *hits)
        return best

    def hits(self, terms: Sequence[int]) -> Hits:
        """`best_of`, for just the documents that have a term."""
        is_one = len(terms) == 1
        return _list_of(self.saturations, terms[0]) if is_one else Hits.of(self.best_of(terms))

    def cosines(self, vector: Rows) -> Floats:
        """(D): between each document and a `vector` (1, terms)."""
        terms, weights = vector.indices[vector.data > 0], vector.data[vector.data > 0]
        is_long = self.document_frequencies[terms] >= _LONG_LIST
        cosines: Floats = weights[~is_long] @ self.vectors[terms[~is_long]]
        for term, weight in zip(terms[is_long].tolist(), weights[is_long], strict=True):
            rows, values = _list_of(self.vectors, term)
            np.add.at(cosines, rows, weight * values)
        return cosines

    def _lists(self, matrix: Rows, terms: Sequence[int]) -> Iterator[Hits]:
        ids = np.array(terms, np.intp)
        is_long = self.document_frequencies[ids] >= _LONG_LIST
        yield from (_list_of(matrix, term) for term in ids[is_long].tolist())
        if not is_long.all():
            short = matrix[ids[~is_long]]
            yield Hits(short.indices, short.data)

    def vectorize(self, counts: Rows) -> Rows:
        """The TF-IDF vectors of other texts, comparable with `vectors`."""
        return tf_idf(counts, self._weights)

    @cached_property
    def _weights(self) -> Floats:
        return _term_weights(self.document_frequencies, self.content, self.document_count)


class _Part(NamedTuple):
    """The postings of a block of documents."""

    counts: Rows
    vectors: Rows
    sketches: Rows

    @classmethod
    def of(cls, block: Rows, weights: Floats) -> "_Part":
        vectors = tf_idf(block, weights)
        sketches = only(vectors, vectors.data >= _LIGHTEST_SKETCHED)
        return cls(block.T.tocsr(), vectors.T.tocsr(), sketches)


def _merged(parts: Iterable[Rows], terms: slice) -> Rows:
    first, *others = (row_run(part, terms) for part in parts)
    return sparse.hstack([first, *others], format="csr") if others else first


def _list_of(matrix: Rows, term: int) -> Hits:
    span = slice(matrix.indptr[term], matrix.indptr[term + 1])
    return Hits(matrix.indices[span], matrix.data[span])


def _term_weights(frequencies: Integers, content: Mask, document_count: int) -> Floats:
    return idf(frequencies, document_count) * content
