"""Texts cut at white space. A collection has few distinct chunks, and each is analysed once."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from topicarta.arrays import Integers, Mask, Rows, row_pointer
from topicarta.corpus.document import Document
from topicarta.corpus.sequences import BREAK, Sequences
from topicarta.text import Languages
from topicarta.text.stream import Stream
from topicarta.text.words import is_in_word

_PARAGRAPH = "¶"
_SPACED_PARAGRAPH = f" {_PARAGRAPH} ".encode()


def excerpt(document: Document, length: int) -> str:
    """From the middle, since a text may open with an abstract or a header in another language."""
    start = max(len(document.text) - length, 0) // 2
    return document.text[start : start + length] + ("" if start else f" {document.title}")


def spaced(document: Document, languages: Languages, code: str) -> bytes:
    """With white space between chunks. A title says more than any sentence, so it counts twice."""
    text = "\n\n".join((document.title, document.title, document.text))
    if not text.isascii():
        text = languages.segment(text.replace("\xa0", " "), code)
    return text.encode(errors="replace").replace(b"\n\n", _SPACED_PARAGRAPH)


@dataclass(frozen=True)
class Chunked:
    """Both matrices have their entries in reading order."""

    chunks: list[str]
    by_chunk: Rows
    """(D, chunks)"""
    chunk_terms: Rows
    """(chunks, terms)"""

    @property
    def sequences(self) -> Sequences:
        return self._unfolded[0]

    def stream(self, terms: list[str], content: Mask) -> Stream:
        """No phrase crosses a mark between words: neither a full stop nor a comma or a bracket."""
        opens = ~_are_in_words([chunk[0] for chunk in self.chunks])
        closes = ~_are_in_words([chunk[-1] for chunk in self.chunks])
        breaks = opens[self.by_chunk.indices]
        breaks[1:] |= closes[self.by_chunk.indices[:-1]]

        sequences, places = self._unfolded
        kept = np.flatnonzero(np.append(content, False)[sequences.terms])
        places, ends = places[kept], np.searchsorted(kept, sequences.ends).astype(np.int32)
        follows = np.diff(breaks.cumsum(dtype=np.int32)[places], prepend=-1) == 0
        follows[ends[ends < len(follows)]] = False
        return Stream(terms, sequences.terms[kept], ends, follows, np.stack([places, places]))

    def texts(self, spans: Integers) -> list[str]:
        """For each first and last place in the stream, the chunks there and between."""
        lengths = spans[1] - spans[0] + 1
        ends = row_pointer(lengths)
        places = (spans[0] - ends[:-1]).repeat(lengths) + np.arange(ends[-1])
        chunks = list(map(self.chunks.__getitem__, self.by_chunk.indices[places].tolist()))
        return [" ".join(chunks[start:stop]) for start, stop in pairwise(ends.tolist())]

    @cached_property
    def _unfolded(self) -> tuple[Sequences, Integers]:
        """Every occurrence of a term, and the place of its chunk."""
        terms, ends = self.chunk_terms.indices, self.chunk_terms.indptr
        wordless = np.flatnonzero(np.diff(ends) == 0).tolist()
        marks = np.array([c for c in wordless if self.chunks[c] == _PARAGRAPH], np.intp)
        terms = np.insert(terms, ends[marks], BREAK)
        ends = ends + np.searchsorted(marks, np.arange(len(ends))).astype(np.int32)
        # SciPy gathers rows in one compiled pass. Its columns cannot be negative, as BREAK is.
        parts = (np.ones(len(terms), np.bool_), terms - BREAK, ends)
        shape = len(self.chunks), self.chunk_terms.shape[1] + 1
        by_place = sparse.csr_array(parts, shape=shape)[self.by_chunk.indices]
        places = np.arange(self.by_chunk.nnz, dtype=np.int32).repeat(np.diff(by_place.indptr))
        ends = by_place.indptr[self.by_chunk.indptr].astype(np.int64)
        return Sequences(by_place.indices + BREAK, ends), places


def _are_in_words(characters: list[str]) -> Mask:
    points = np.frombuffer("".join(characters).encode("utf-32-le"), np.uint32)
    table = np.bincount(points) > 0
    table[table] = [is_in_word(chr(point)) for point in np.flatnonzero(table).tolist()]
    return table[points]
