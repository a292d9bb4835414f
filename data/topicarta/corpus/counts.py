"""A document-token matrix with its vocabulary."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from topicarta.arrays import Integers, Mask, Rows, blocks, row_counts
from topicarta.corpus.sequences import Sequences
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.stacks import Stack


@dataclass(frozen=True)
class Counts:
    """How often each token of one modality occurs in each document."""

    vocabulary: Vocabulary
    matrix: Rows
    content: Mask
    """Which tokens can say what a document is about, unlike stop words and numbers."""
    order: Sequences | None = None
    """Tokens that came from running text have one."""

    @classmethod
    def whole(cls, vocabulary: Vocabulary, matrix: Rows) -> "Counts":
        """Of tokens that are all content."""
        return cls(vocabulary, matrix, np.ones(len(vocabulary), np.bool_))

    @property
    def sequences(self) -> Sequences:
        return self.order or Sequences.blank(self.matrix.shape[0])

    @cached_property
    def document_frequencies(self) -> Integers:
        return row_counts(self.matrix)

    @property
    def merged(self) -> Rows:
        """What models see: `matrix` also counts the words of a phrase, and this does not."""
        return self._merged.matrix() if self.vocabulary.parts.nnz else self.matrix

    @cached_property
    def _merged(self) -> Stack:
        return Stack(self.vocabulary.merged(block) for _, block in blocks(self.matrix))

    def take(self, rows: Integers) -> "Counts":
        """These documents, and only the tokens that they use."""
        matrix, order = self.matrix[rows], self.sequences.take(rows)
        is_used = row_counts(matrix) > 0
        if is_used.all():
            return replace(self, matrix=matrix, order=order)
        used = np.flatnonzero(is_used)
        vocabulary, moved = self.vocabulary.take(used.tolist()), is_used.cumsum() - 1
        return Counts(vocabulary, matrix[:, used], self.content[used], order.relabelled(moved))

    def beside(self, *others: "Counts") -> "Counts":
        """The same documents, with the others' tokens after these."""
        parts = self, *others
        vocabularies = [part.vocabulary for part in parts]
        vocabulary = replace(
            self.vocabulary,
            tokens=[token for each in vocabularies for token in each.tokens],
            written=[forms for each in vocabularies for forms in each.written],
            phrasebook=max((each.phrasebook for each in vocabularies), key=lambda x: len(x.rounds)),
        )
        matrix = sparse.hstack([part.matrix for part in parts], format="csr")
        return Counts(vocabulary, matrix, np.concatenate([x.content for x in parts]), self.order)
