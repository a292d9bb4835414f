"""A document-token matrix with its vocabulary."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from topicarta.arrays import Integers, Mask, Rows, row_counts
from topicarta.corpus.vocabulary import Vocabulary


@dataclass(frozen=True)
class Counts:
    """How often each token of one modality occurs in each document."""

    vocabulary: Vocabulary
    matrix: Rows
    content: Mask
    """Which tokens can say what a document is about, unlike stop words and numbers."""

    @cached_property
    def document_frequencies(self) -> Integers:
        return row_counts(self.matrix)

    def take(self, rows: Integers) -> "Counts":
        """These documents, and only the tokens that they use."""
        matrix = self.matrix[rows]
        used = np.flatnonzero(row_counts(matrix))
        if len(used) == len(self.vocabulary):
            return replace(self, matrix=matrix)
        return Counts(self.vocabulary.take(used.tolist()), matrix[:, used], self.content[used])

    def join(self, other: "Counts") -> "Counts":
        """These documents and then the others, over the union of the vocabularies."""
        uses = np.append(self.document_frequencies, 0)[
            self.vocabulary.find(other.vocabulary.tokens)
        ]
        vocabulary = self.vocabulary.join(
            other.vocabulary, (other.document_frequencies > uses).tolist()
        )
        moved = vocabulary.find(other.vocabulary.tokens)
        content = np.pad(self.content, (0, len(vocabulary) - len(self.content)))
        content[moved] |= other.content
        parts = [
            sparse.csr_array((m.data, columns, m.indptr), shape=(m.shape[0], len(vocabulary)))
            for m, columns in [
                (self.matrix, self.matrix.indices),
                (other.matrix, moved[other.matrix.indices]),
            ]
        ]
        return Counts(vocabulary, sparse.vstack(parts, format="csr"), content)
