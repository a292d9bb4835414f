"""What documents can be filtered by, besides their words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from topicarta.arrays import Integers, Mask
from topicarta.corpus.counting import AUTHOR_MARK
from topicarta.corpus.counts import Counts
from topicarta.search.postings import Postings
from topicarta.search.syntax import Filter
from topicarta.search.timeline import falling_within
from topicarta.text import split_words

_SINGLE_VALUED = ("source", "date", "key")
"""A document has one of each, so several filters of one such field are alternatives."""


@dataclass(frozen=True)
class Facets:
    sources: Counts
    tags: Counts
    authors: Counts
    dates: Integers
    keys: NDArray[np.bytes_]
    postings: Postings

    def passing(self, filters: Iterable[Filter]) -> Mask:
        passing = np.ones(len(self.dates), np.bool_)
        ordered = sorted(filters, key=lambda each: (each.field, each.is_negated))
        for (field, is_negated), group in groupby(ordered, lambda x: (x.field, x.is_negated)):
            masks = list(map(self._matching, group))
            if is_negated:
                passing &= ~np.any(masks, axis=0)
            else:
                passing &= np.any(masks, axis=0) if field in _SINGLE_VALUED else np.all(masks, 0)
        return passing

    def with_keys(self, keys: str) -> Mask:
        return np.isin(self.keys, [key.encode() for key in re.findall("[0-9a-f]{16}", keys)])

    def _matching(self, wanted: Filter) -> Mask:
        if wanted.field == "date":
            return falling_within(self.dates, wanted.value)
        if wanted.field == "key":
            return self.with_keys(wanted.value)
        counts = {"source": self.sources, "tag": self.tags, "author": self.authors}[wanted.field]
        values = counts.vocabulary.written_as(wanted.value)
        if wanted.field == "author" and not (values and " " in wanted.value):
            return self._by_name(split_words(wanted.value))
        chosen = np.zeros(len(counts.vocabulary), np.float32)
        chosen[values] = 1
        return np.asarray(counts.matrix @ chosen > 0)

    def _by_name(self, words: Sequence[str]) -> Mask:
        """The documents whose authors have all these words in their names."""
        vocabulary, found = self.postings.vocabulary, np.full(len(self.dates), bool(words))
        for word in words:
            terms = [
                t for t in vocabulary.written_as(word) if vocabulary.tokens[t][0] == AUTHOR_MARK
            ]
            rows = self.postings.counts[np.array(terms, np.intp)].indices
            found &= np.bincount(rows, minlength=len(found)) > 0
        return found
