"""In which documents of a reference corpus words occur together."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from topicarta.arrays import Floats, Rows
from topicarta.errors import InputError
from topicarta.quality.words import Words


class Cooccurrence:
    """`counts` is (documents, words), sparse or dense, and `vocabulary` names its columns.

    If they have only some of the words, `peaks` gives the count of each document's commonest.
    """

    def __init__(
        self, counts: Rows | Floats, vocabulary: Words, peaks: Callable[[], Floats] | None = None
    ) -> None:
        self.document_count, width = counts.shape
        if width != len(vocabulary):
            raise InputError(f"the counts have {width} columns for {len(vocabulary)} words")
        self._by_word = sparse.csr_array(counts).T.tocsr().astype(np.float64)
        self._by_word.sum_duplicates()
        self._by_word.eliminate_zeros()
        used = np.flatnonzero(np.diff(self._by_word.indptr)).tolist()
        self._rows = {vocabulary[row]: row for row in used}
        self._packed: dict[str, NDArray[np.uint64]] = {}
        self._peaks = cache(peaks or self._own_peaks)

    @classmethod
    def of(cls, documents: Sequence[Words], words: Iterable[str] | None = None) -> Self:
        """From lists of tokens. Naming the `words` that will be asked about is much quicker.

        For co-occurrence in windows, give each window as a document.
        """
        vocabulary = list(dict.fromkeys(chain.from_iterable(documents) if words is None else words))
        column_of = {word: column for column, word in enumerate(vocabulary, 1)}.get
        rows = [list(filter(None, map(column_of, document))) for document in documents]
        columns = np.fromiter(chain.from_iterable(rows), np.int32) - 1
        parts = (np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, rows)]))

        def peaks() -> Floats:
            return np.array([max(Counter(each).values(), default=0) for each in documents], float)

        return cls(sparse.csr_array(parts, shape=(len(rows), len(vocabulary))), vocabulary, peaks)

    def __contains__(self, word: object) -> bool:
        return word in self._rows

    def frequencies(self, words: Words) -> Floats:
        """d(w): how many documents have each word."""
        rows, ends = self._find(words), self._by_word.indptr
        return np.array([ends[row + 1] - ends[row] for row in rows], np.float64)

    def meetings(self, first: Words, second: Words) -> Floats:
        """d(w, v), (first, second): how many documents have both words."""
        left, right = self._bits(first), self._bits(second)
        both = [np.bitwise_count(row & right).sum(axis=1) for row in left]
        return np.array(both, np.float64).reshape(len(left), len(right))

    def tf_idf(self, words: Words) -> "sparse.csr_array[np.float64]":
        """(words, documents): (½ + f(w, d) / max f(·, d)) × ln(D / d(w)), where d has w."""
        weights: sparse.csr_array[np.float64] = self._by_word[self._find(words)]
        sizes = np.diff(weights.indptr)
        idf = np.log(self.document_count / sizes).repeat(sizes)
        weights.data = (0.5 + weights.data / self._peaks()[weights.indices]) * idf
        return weights

    def _own_peaks(self) -> Floats:
        peaks = np.zeros(self.document_count)
        np.maximum.at(peaks, self._by_word.indices, self._by_word.data)
        return peaks

    def _bits(self, words: Words) -> NDArray[np.uint64]:
        """For each word a bit for each document, so that one AND compares 64 of them."""
        size = -(-self.document_count // 64)
        for word in set(words) - self._packed.keys():
            row, present = self._rows[word], np.zeros(64 * size, np.bool_)
            present[self._by_word.indices[slice(*self._by_word.indptr[row : row + 2])]] = True
            self._packed[word] = np.packbits(present).view(np.uint64)
        return np.array([self._packed[word] for word in words], np.uint64).reshape(len(words), size)

    def _find(self, words: Words) -> list[int]:
        return [self._rows[word] for word in words]
