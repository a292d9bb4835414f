"""Puts counts that were made apart under one vocabulary."""

import numpy as np

from topicarta.arrays import Integers, relabelled, row_pointer
from topicarta.corpus.counts import Counts
from topicarta.corpus.sequences import Sequences
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.scratch import Tape
from topicarta.stacks import Stack, passing_blocks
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
        self._rows, self._terms = Stack(), Tape(np.int32)
        self._lengths: list[Integers] = []

    def add(self, part: Counts) -> None:
        ids = self._learn(part)
        for block in passing_blocks(part.matrix):
            self._rows.add(relabelled(block, ids, len(self._ids)))
        for piece in part.sequences.relabelled_pieces(ids):
            self._terms.append(piece)
        self._lengths.append(np.diff(part.sequences.ends))

    def counts(self) -> Counts:
        vocabulary = Vocabulary(
            list(self._ids), self._written, self._lemmatized, self._phrasebook, self._languages
        )
        order = Sequences(self._terms.array(), row_pointer(*self._lengths))
        return Counts(vocabulary, self._rows.matrix(), self._content, order)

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
