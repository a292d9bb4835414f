"""Decides which documents match a query, and ranks them by BM25."""

import math
from collections.abc import Sequence

import numpy as np

from topicarta.arrays import Floats, Rows
from topicarta.search.postings import Postings
from topicarta.search.query import LONGEST_STRICT_QUERY, Clause, Query

_COMPLETION_WEIGHT = 0.5


def score_documents(query: Query, postings: Postings) -> Floats:
    """A score for every document: positive for a match, zero otherwise.

    A few words must all be present. Of a longer query a part will do: the square root of
    its length, or as many words as any document has.
    """
    scores = np.zeros(postings.document_count, np.float32)
    found = np.zeros(postings.document_count, np.int32)
    for clause in query:
        clause_scores = _score_clause(clause, postings.saturations)
        scores += clause_scores
        found += clause_scores > 0
    needed = len(query)
    if needed > LONGEST_STRICT_QUERY:
        needed = min(math.isqrt(needed), int(found.max()))
    return scores * (found >= needed)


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
