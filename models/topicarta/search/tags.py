"""Suggests tags for a text."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice

import numpy as np

from topicarta.arrays import Floats, Integers, Rows, normalize, top
from topicarta.corpus.counts import Counts
from topicarta.search.postings import Postings
from topicarta.search.similar import Neighbours
from topicarta.text import is_function_word
from topicarta.topics.readable import distinct

SUGGESTIONS = 5
VOTERS = 50
_SHARPNESS = 4
_MOST_MENTIONS = 20
_MENTION_WEIGHT = 0.5
_FAINTEST = 0.003
"""A tag with less of the vote than this comes from documents that are hardly alike."""
# An imagined five documents that mention a tag, of which half a one has it.
_PRIOR_USES, _PRIOR_MENTIONS = 0.5, 5


class Tagger:
    def __init__(self, tags: Counts, postings: Postings) -> None:
        self._tags, self._postings = tags, postings

    def suggest(self, counts: Rows, neighbours: Neighbours, own: Iterable[str]) -> list[str]:
        """Known tags that it lacks; its key words fill the places that are left.

        A tag scores by its neighbours' votes, and by how often the text itself mentions it.
        """
        voices = normalize(neighbours.likenesses**_SHARPNESS, axis=0)
        mentions = self._least(np.append(counts.toarray(), 0))
        scores = (voices @ self._tags.matrix[neighbours.rows]) * (1 + np.log1p(mentions))
        scores += _MENTION_WEIGHT * self._aptness * np.minimum(mentions, _MOST_MENTIONS)
        scores[scores < _FAINTEST] = 0
        seen = {tag.casefold() for tag in own}
        known = map(self._tags.vocabulary.spelling, top(scores, SUGGESTIONS + len(seen)))

        def is_new(tag: str) -> bool:
            before = len(seen)
            seen.add(tag.casefold())
            return len(seen) > before

        return list(islice(filter(is_new, chain(known, self._key_words(counts))), SUGGESTIONS))

    def _key_words(self, counts: Rows) -> Iterator[str]:
        """The heaviest terms; first those that read well and lead to other documents too."""
        postings, vector = self._postings, self._postings.vectorize(counts)
        terms = vector.indices[top(vector.data, 10 * SUGGESTIONS)]
        terms = terms[np.argsort(postings.document_frequencies[terms] < 3, kind="stable")]
        is_nameable = postings.vocabulary.languages.is_nameable
        yield from distinct(filter(is_nameable, map(postings.vocabulary.spelling, terms)))
        yield from map(postings.vocabulary.spelling, terms)

    def _least(self, by_term: Floats) -> Floats:
        """For each tag, the least value of any of its terms. The last value is for unknown ones."""
        terms, starts = self._terms
        return np.minimum.reduceat(by_term[terms], starts) if len(starts) else by_term[:0]

    @cached_property
    def _aptness(self) -> Floats:
        """About what share of the documents that mention a tag have it."""
        mentioned = self._least(np.append(self._postings.document_frequencies, 0.0))
        uses = np.minimum(self._tags.document_frequencies, mentioned)
        return np.asarray((uses + _PRIOR_USES) / (mentioned + _PRIOR_MENTIONS))

    @cached_property
    def _terms(self) -> tuple[Integers, Integers]:
        """The terms of all tags in a row, and where each tag's begin."""
        vocabulary, tags = self._postings.vocabulary, self._tags.vocabulary
        groups = []
        for tag in range(len(tags)):
            terms = vocabulary.terms_of(tags.spelling(tag))
            telling = [term for term in terms if not is_function_word(term)] or [""]
            phrase = " ".join(telling)
            groups.append([phrase] if phrase in vocabulary.ids else telling)
        starts = np.cumsum([0, *map(len, groups)])[:-1]
        return vocabulary.find(list(chain.from_iterable(groups))), starts
