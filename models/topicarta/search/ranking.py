"""Decides which documents match a query, and ranks them by BM25."""

import math
from collections.abc import Sequence

import numpy as np

from topicarta.arrays import Floats, Mask, Rows
from topicarta.search.postings import Postings
from topicarta.search.query import Clause, Phrase, Query

_COMPLETION_WEIGHT = 0.5


def score_documents(query: Query, postings: Postings) -> Floats:
    """A score for every document: positive if it has the query's words, zero otherwise.

    Phrases and a few words must all be present. Of a longer query a part will do: the square root
    of its length, or as many words as any document has. Filters are for `Facets` to apply.
    """
    scores = np.zeros(postings.document_count, np.float32)
    if not query.has_words:
        scores += bool(query.excluded or query.filters)
    is_allowed = np.ones(postings.document_count, np.bool_)
    for phrase in query.phrases:
        is_allowed &= _having(phrase, postings)
        scores += sum(_score_clause(clause, postings.saturations) for clause in phrase)
    for phrase in query.excluded:
        is_allowed &= ~_having(phrase, postings)

    found = np.zeros(postings.document_count, np.int32)
    for clause in query.clauses:
        clause_scores = _score_clause(clause, postings.saturations)
        scores += clause_scores
        found += clause_scores > 0
    needed = len(query.clauses)
    if query.is_long:
        needed = min(math.isqrt(needed), int(found.max(where=is_allowed, initial=1)))
    return scores * (is_allowed & (found >= needed))


def _having(phrase: Phrase, postings: Postings) -> Mask:
    """The documents in which the words stand together, in any of their forms."""
    having: Mask = np.all([_best_of(x.terms, postings.saturations) > 0 for x in phrase], axis=0)
    if len(phrase) > 1:
        rows = np.flatnonzero(having)
        having[rows] = postings.sequences.is_blank(rows)  # A bag of words has no order to check.
        having[postings.sequences.find([clause.terms for clause in phrase], rows)] = True
    return having


def _score_clause(clause: Clause, saturations: Rows) -> Floats:
    exact = _best_of(clause.terms, saturations)
    if not clause.completions:
        return _idf(exact) * exact
    # Completions share one IDF, or the rarest would beat the word that was typed.
    completed = np.maximum(exact, _best_of(clause.completions, saturations))
    scores: Floats = np.maximum(
        _idf(exact) * exact, _COMPLETION_WEIGHT * _idf(completed) * completed
    )
    return scores


def _best_of(terms: Sequence[int], saturations: Rows) -> Floats:
    best = np.zeros(saturations.shape[1], np.float32)
    rows = saturations[np.array(terms, np.intp)]
    np.maximum.at(best, rows.indices, rows.data)
    return best


def _idf(saturations: Floats) -> float:
    frequency = np.count_nonzero(saturations)
    return math.log(1 + (len(saturations) - frequency + 0.5) / (frequency + 0.5))
