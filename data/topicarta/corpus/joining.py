"""Puts counts that were made apart under one vocabulary."""

import numpy as np
from scipy import sparse

from topicarta.arrays import Integers
from topicarta.corpus.counts import Counts
from topicarta.corpus.sequences import Sequences
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.scratch import Tape
from topicarta.text.collocations import NO_PHRASES
from topicarta.text.languages import UNKNOWN


def join(*parts: Counts) -> Counts:
    """The documents of each part in turn. Tokens keep their order of appearance."""
    joiner = Joiner()
    for part in parts:
        joiner.add(part)
    return joiner.counts()


class Joiner:
    """Takes a part at a time, and keeps only the vocabulary in memory."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}
        self._written: list[str] = []
        self._uses, self._content = np.zeros(0, np.intp), np.zeros(0, np.bool_)
        self._lemmatized, self._phrasebook, self._languages = False, NO_PHRASES, UNKNOWN
        self._values, self._columns, self._terms = Tape(np.float32), Tape(np.int32), Tape(np.int32)
        self._sizes: list[Integers] = []
        self._lengths: list[Integers] = []

    def add(self, part: Counts) -> None:
        ids = self._learn(part)
        self._values.append(part.matrix.data)
        self._columns.append(ids[part.matrix.indices])
        self._terms.append(part.sequences.relabelled(ids).terms)
        self._sizes.append(np.diff(part.matrix.indptr))
        self._lengths.append(np.diff(part.sequences.ends))

    def counts(self) -> Counts:
        vocabulary = Vocabulary(
            list(self._ids), self._written, self._lemmatized, self._phrasebook, self._languages
        )
        ends = _ends(self._sizes)
        # SciPy would copy the columns to match a wider row pointer.
        ends = ends.astype(sparse.get_index_dtype(maxval=ends[-1]))
        parts = (self._values.array(), self._columns.array(), ends)
        matrix = sparse.csr_array(parts, shape=(len(ends) - 1, len(vocabulary)))
        order = Sequences(self._terms.array(), _ends(self._lengths))
        return Counts(vocabulary, matrix, self._content, order)

    def _learn(self, part: Counts) -> Integers:
        """Take in the part's tokens, and return their ids."""
        own, known = part.vocabulary, self._ids
        if not self._phrasebook.rounds:
            self._phrasebook = own.phrasebook
        self._lemmatized |= own.lemmatized and len(own) > 0
        self._languages = self._languages.join(own.languages)
        ids = np.array([known.setdefault(token, len(known)) for token in own.tokens], np.int32)
        room = (0, len(known) - len(self._uses))
        self._uses, self._content = np.pad(self._uses, room), np.pad(self._content, room)
        leads = part.document_frequencies > self._uses[ids]
        for token, lines, is_leading in zip(ids.tolist(), own.written, leads.tolist(), strict=True):
            self._note_forms(token, lines, is_leading)
        self._uses[ids] += part.document_frequencies
        self._content[ids] |= part.content
        return ids

    def _note_forms(self, token: int, lines: str, is_leading: bool) -> None:
        """A part's forms go first if it uses the token more than all those before it."""
        if token == len(self._written):
            self._written.append(lines)
        elif lines != self._written[token]:
            both = [self._written[token], lines][:: -1 if is_leading else 1]
            self._written[token] = "\n".join(dict.fromkeys("\n".join(both).split("\n")))


def _ends(sizes: list[Integers]) -> Integers:
    return np.concatenate([[0], *sizes]).cumsum(dtype=np.int64)
