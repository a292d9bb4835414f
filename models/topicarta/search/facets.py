"""What documents can be filtered by, besides their words."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from topicarta.arrays import Integers, Mask
from topicarta.corpus.counting import AUTHOR_MARK
from topicarta.corpus.counts import Counts
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.search.postings import Postings
from topicarta.search.syntax import Filter
from topicarta.search.timeline import falling_within
from topicarta.text import split_words

_SINGLE_VALUED = ("source", "date", "key")
"""A document has one of each, so several filters of one such field are alternatives."""


@dataclass(frozen=True)
class Facets:
    sources: Vocabulary
    source_ends: Integers
    """(sources + 1): where each one's documents begin."""
    tags: Counts
    authors: Counts
    dates: Integers
    rows_with: Callable[[Iterable[str]], Integers]
    """Finds documents by their keys."""
    postings: Postings

    def passing(self, filters: Iterable[Filter]) -> Mask:
        passing = np.ones(len(self.dates), np.bool_)
        for (is_alternative, _), group in groupby(sorted(filters, key=_kind), _kind):
            masks = [self._matching(each) ^ each.is_negated for each in group]
            passing &= np.any(masks, axis=0) if is_alternative else np.all(masks, axis=0)
        return passing

    def with_keys(self, keys: str) -> Integers:
        return self.rows_with(re.findall("[0-9a-f]{16}", keys))

    def in_sources(self, sources: Iterable[int]) -> Mask:
        inside = np.zeros(len(self.dates), np.bool_)
        for source in sources:
            inside[self.source_ends[source] : self.source_ends[source + 1]] = True
        return inside

    def source_sizes(self, rows: Integers) -> Integers:
        """How many of these rows, which ascend, each source has."""
        return np.diff(np.searchsorted(rows, self.source_ends))

    def _matching(self, wanted: Filter) -> Mask:
        if wanted.field == "date":
            return falling_within(self.dates, wanted.value)
        if wanted.field == "key":
            return self._marked(self.with_keys(wanted.value))
        if wanted.field == "source":
            return self.in_sources(self.sources.written_as(wanted.value))
        counts = self.tags if wanted.field == "tag" else self.authors
        values = counts.vocabulary.written_as(wanted.value)
        if wanted.field == "author" and not (values and " " in wanted.value):
            return self._by_name(split_words(wanted.value))
        indices, ends = counts.matrix.indices, counts.matrix.indptr
        entries = np.flatnonzero(np.isin(indices, np.array(values, indices.dtype), kind="sort"))
        return self._marked(np.searchsorted(ends, entries.astype(ends.dtype), side="right") - 1)

    def _by_name(self, words: Sequence[str]) -> Mask:
        """The documents whose authors have all these words in their names."""
        vocabulary, found = self.postings.vocabulary, np.full(len(self.dates), bool(words))
        for word in words:
            terms = vocabulary.written_as(word)
            found &= self.postings.having(
                [term for term in terms if vocabulary.tokens[term][0] == AUTHOR_MARK]
            )
        return found

    def _marked(self, rows: Integers) -> Mask:
        marked = np.zeros(len(self.dates), np.bool_)
        marked[rows] = True
        return marked


def _kind(each: Filter) -> tuple[bool, str]:
    """Whether it is one of several alternatives, and its field. Two comparisons make a range."""
    is_bound = each.field == "date" and each.value.startswith(("<", ">"))
    return each.field in _SINGLE_VALUED and not (each.is_negated or is_bound), each.field
