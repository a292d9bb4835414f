"""A document-token matrix with its vocabulary."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from topicarta.arrays import (
    Integers,
    Mask,
    Rows,
    blocks,
    relabelled,
    row_counts,
    row_pointer,
    row_runs,
)
from topicarta.corpus.sequences import Sequences
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.stacks import Stack, passing_blocks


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
        runs = row_runs(row_pointer(np.diff(self.matrix.indptr)[rows]))
        matrix = Stack(self.matrix[rows[run]] for run in runs).matrix()
        is_used, order = row_counts(matrix) > 0, self.sequences.take(rows)
        if is_used.all():
            return replace(self, matrix=matrix, order=order)
        used, moved = np.flatnonzero(is_used), is_used.cumsum(dtype=np.int32) - 1
        matrix = Stack(relabelled(x, moved, len(used)) for x in passing_blocks(matrix)).matrix()
        vocabulary = self.vocabulary.take(used.tolist())
        return Counts(vocabulary, matrix, self.content[used], order.relabelled(moved))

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
