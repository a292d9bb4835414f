"""Suggests what a mistyped query meant, from the collection's own words."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
import regex
from rapidfuzz import process
from rapidfuzz.distance import OSA

from topicarta.arrays import Integers
from topicarta.search.postings import Postings
from topicarta.search.query import LONGEST_STRICT_QUERY
from topicarta.search.syntax import take_apart
from topicarta.text import WORD, fold, is_unspaced

_SHORTEST, _SHORTEST_WITH_TWO_SLIPS = 4, 7
_MOST_CORRECTIONS = 2 * LONGEST_STRICT_QUERY
_ODDS = 15
"""A collection has typos too. The right word must be in this many times more documents."""


class Speller:
    def __init__(self, postings: Postings) -> None:
        self._postings = postings

    def suggest(self, text: str) -> str:
        """The query with its typos corrected; empty if it has none."""
        words = [word for word in WORD.finditer(take_apart(text).words) if word[0].isalpha()]
        words = [word for word in words if len(word[0]) >= _SHORTEST and not is_unspaced(word[0])]
        doubted = [w for w in words if not self._postings.vocabulary.languages.knows(w[0])]
        corrected = text
        for word in reversed(doubted[:_MOST_CORRECTIONS]):
            corrected = corrected[: word.start()] + self._correct(word) + corrected[word.end() :]
        return corrected if corrected != text else ""

    def _correct(self, match: regex.Match[str]) -> str:
        word, vocabulary = match[0], self._postings.vocabulary
        frequencies = self._postings.document_frequencies
        is_last = match.end() == len(match.string)
        terms = vocabulary.completions(word) if is_last else vocabulary.written_as(word)
        readings = vocabulary.find(vocabulary.languages.readings(word))
        terms += readings[readings >= 0].tolist() + vocabulary.numbered(word)
        least = max(_ODDS * int(frequencies[terms].max(initial=0)), 1)
        slips = 2 if len(word) >= _SHORTEST_WITH_TWO_SLIPS else 1
        found = []
        for length in range(len(word) - slips, len(word) + slips + 1):
            forms, counts = self._by_length.get(length, ([], frequencies[:0]))
            common = forms[: np.count_nonzero(counts >= least)]
            near = process.extract(fold(word), common, scorer=OSA.distance, score_cutoff=slips)
            found += [(slip, -counts[at], self._rank(form), form) for form, slip, at in near]
        return min(found)[-1] if found else word

    def _rank(self, form: str) -> int:
        """0 for the usual form of a term: "quantum" before "quanta"."""
        vocabulary = self._postings.vocabulary
        return min(
            list(map(fold, vocabulary.forms(t))).index(form) for t in vocabulary.written_as(form)
        )

    @cached_property
    def _by_length(self) -> Mapping[int, tuple[list[str], Integers]]:
        """Written forms with their terms' document frequencies, commonest first."""
        forms, owners = self._postings.vocabulary.folded_forms
        counts = self._postings.document_frequencies[owners]
        lengths = np.fromiter(map(len, forms), np.intp)
        order = np.lexsort((-counts, lengths))
        groups = np.split(order, np.flatnonzero(np.diff(lengths[order])) + 1)
        return {int(lengths[g[0]]): ([forms[i] for i in g.tolist()], counts[g]) for g in groups}
