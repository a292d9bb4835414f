"""Decides which documents match a query, and ranks them by BM25."""

import math

import numpy as np

from topicarta.arrays import Floats, Mask
from topicarta.search.postings import Hits, Postings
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
    quoted = [clause for phrase in query.phrases for clause in phrase]
    for clause in quoted:
        np.add.at(scores, *_score_clause(clause, postings))
    found = np.zeros(postings.document_count, np.int16)
    for clause in query.clauses:
        hits = _score_clause(clause, postings)
        np.add.at(scores, *hits)
        np.add.at(found, hits.rows, np.int16(1))

    # The order of words is slow to check, so it comes last.
    is_allowed = found >= (1 if query.is_long else len(query.clauses))
    for phrase in query.phrases:
        is_allowed = _having(phrase, is_allowed, postings)
    for phrase in query.excluded:
        is_allowed &= ~_having(phrase, is_allowed, postings)
    if query.is_long:
        most = int((found * is_allowed).max(initial=1))
        is_allowed &= found >= min(math.isqrt(len(query.clauses)), most)
    scores *= is_allowed
    return scores


def _having(phrase: Phrase, among: Mask, postings: Postings) -> Mask:
    """The documents in which the words stand together, in any of their forms."""
    having = among.copy()
    for clause in set(phrase):
        having &= postings.having(clause.terms)
    if len(phrase) > 1 and len(rows := np.flatnonzero(having)):
        having[rows] = postings.sequences.is_blank(rows)  # A bag of words has no order to check.
        frequency = postings.document_frequencies.item
        terms = [sorted(clause.terms, key=frequency, reverse=True) for clause in phrase]
        rarest = min(range(len(terms)), key=lambda place: sum(map(frequency, terms[place])))
        # One term for each word is several times quicker to seek, and few documents have another.
        is_unusual = postings.having([term for each in terms for term in each[1:]])[rows]
        usual = [each[:1] for each in terms]
        having[postings.sequences.find(usual, rows[~is_unusual], rarest)] = True
        having[postings.sequences.find(terms, rows[is_unusual], rarest)] = True
    return having


def _score_clause(clause: Clause, postings: Postings) -> Hits:
    rows, saturations = postings.hits(clause.terms)
    exact = Hits(rows, _idf(len(rows), postings) * saturations)
    if not clause.completions:
        return exact
    # Completions share one IDF, or the rarest would beat the word that was typed.
    scores = postings.best_of(clause.terms + clause.completions)
    scores *= _COMPLETION_WEIGHT * _idf(int(np.count_nonzero(scores > 0)), postings)
    np.maximum.at(scores, *exact)
    return Hits.of(scores)


def _idf(frequency: int, postings: Postings) -> float:
    return math.log(1 + (postings.document_count - frequency + 0.5) / (frequency + 0.5))
