"""Texts cut at white space. A collection has few distinct chunks, and each is analysed once."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from scipy import sparse

from topicarta.arrays import Integers, Mask, Rows
from topicarta.corpus.document import Document
from topicarta.corpus.sequences import BREAK, Sequences
from topicarta.text.stream import Stream

_PARAGRAPH = "¶"


def tally(groups: Iterable[Iterable[str]]) -> tuple[Rows, list[str]]:
    """A row per group with an entry per member, in order; and the members that are its columns."""
    columns: defaultdict[str, int] = defaultdict(count().__next__)
    indices, ends = array("i"), array("i", [0])
    for group in groups:
        indices.fromlist(list(map(columns.__getitem__, group)))
        ends.append(len(indices))
    parts = (np.ones(len(indices), np.float32), np.asarray(indices), np.asarray(ends))
    return sparse.csr_array(parts, shape=(len(ends) - 1, len(columns))), list(columns)


def cut(document: Document) -> list[str]:
    """A title says more than any sentence, so it counts twice."""
    text = "\n\n".join((document.title, document.title, document.text))
    return text.replace("\n\n", f" {_PARAGRAPH} ").split()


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
        opens = np.array([not chunk[0].isalnum() for chunk in self.chunks], np.bool_)
        closes = np.array([not chunk[-1].isalnum() for chunk in self.chunks], np.bool_)
        breaks = opens[self.by_chunk.indices]
        breaks[1:] |= closes[self.by_chunk.indices[:-1]]

        sequences, places = self._unfolded
        kept = np.flatnonzero(np.append(content, False)[sequences.terms])
        places, ends = places[kept], np.searchsorted(kept, sequences.ends).astype(np.int32)
        follows = np.diff(breaks.cumsum(dtype=np.int32)[places], prepend=-1) == 0
        follows[ends[ends < len(follows)]] = False
        return Stream(terms, sequences.terms[kept], ends, follows, np.stack([places, places]))

    def text(self, first: int, last: int) -> str:
        """The chunks at these places of the stream, and those between."""
        return " ".join(self.chunks[c] for c in self.by_chunk.indices[first : last + 1].tolist())

    @cached_property
    def _unfolded(self) -> tuple[Sequences, Integers]:
        """Every occurrence of a term, and the place of its chunk."""
        terms, ends = self.chunk_terms.indices, self.chunk_terms.indptr.copy()
        if _PARAGRAPH in self.chunks:
            mark = self.chunks.index(_PARAGRAPH)
            terms = np.insert(terms, ends[mark], BREAK)
            ends[mark + 1 :] += 1
        by_place = Sequences(terms, ends).take(self.by_chunk.indices)
        places = np.arange(self.by_chunk.nnz, dtype=np.int32).repeat(np.diff(by_place.ends))
        return Sequences(by_place.terms, by_place.ends[self.by_chunk.indptr]), places
