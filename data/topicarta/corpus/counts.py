"""A document-token matrix with its vocabulary."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from topicarta.arrays import Integers, Mask, Rows, relabelled, row_counts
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

    @cached_property
    def merged(self) -> Rows:
        """What models see: `matrix` also counts the words of a phrase, and this does not."""
        return self.vocabulary.merged(self.matrix)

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
            relabelled(self.matrix, np.arange(len(self.vocabulary), dtype=np.int32), len(content)),
            relabelled(other.matrix, moved, len(content)),
        ]
        return Counts(vocabulary, sparse.vstack(parts, format="csr"), content)
