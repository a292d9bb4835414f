"""How well a topic's top words belong together. Each measure is a mean over their pairs."""

import math
from collections.abc import Sequence

import numpy as np

from topicarta.arrays import Floats
from topicarta.quality.cooccurrence import Cooccurrence
from topicarta.quality.words import Vectors, Words, cosines, known

TINY = 1e-12
"""Added to a joint probability, as in gensim, for the pairs that never meet."""


def coherence(words: Words, corpus: Cooccurrence, smoothing: float = 1) -> float:
    """ln((d(v, w) + smoothing) / d(v)), where v ranks above w. Higher is better."""
    both = _meetings(words, corpus)
    return _mean_over_pairs(np.log((both + smoothing) / both.diagonal()[:, None]))


def tfidf_coherence(words: Words, corpus: Cooccurrence, smoothing: float = 1) -> float:
    """ln((Σ_d tfidf(v, d) tfidf(w, d) + smoothing) / Σ_d tfidf(v, d)), both ways round.

    Higher is better. A word that every document has weighs nothing, and is left out.
    """
    weights = corpus.tf_idf(known(words, corpus))
    weights = weights[np.flatnonzero(weights.sum(axis=1))]
    scores = np.log(((weights @ weights.T).toarray() + smoothing) / weights.sum(axis=1)[:, None])
    return _mean_over_pairs((scores + scores.T) / 2)


def embedding_coherence(words: Words, vectors: Vectors) -> float:
    """The cosine distance, from 0 to 2. Lower is better. Nothing is smoothed."""
    words = known(words, vectors)
    return _mean_over_pairs(1 - cosines(words, words, vectors))


def pmi(words: Words, corpus: Cooccurrence, smoothing: float = TINY) -> float:
    """ln((p(v, w) + smoothing) / (p(v) p(w))). Higher is better; 0 is chance."""
    joint = _meetings(words, corpus) / corpus.document_count
    return _mean_over_pairs(_pointwise(joint, smoothing))


def npmi(words: Words, corpus: Cooccurrence, smoothing: float = TINY) -> float:
    """PMI / −ln(p(v, w) + smoothing), from −1 to 1. Higher is better; 0 is chance.

    Two words that every document has score 1, like any others that are never apart.
    """
    joint = _meetings(words, corpus) / corpus.document_count
    surprise, scores = -np.log(joint + smoothing), np.ones_like(joint)
    np.divide(_pointwise(joint, smoothing), surprise, out=scores, where=joint < 1)
    return _mean_over_pairs(scores)


def lcp(words: Words, corpus: Cooccurrence, smoothing: float = TINY) -> float:
    """ln((p(v, w) + smoothing) / p(v)), where v ranks above w. Higher is better, up to 0."""
    return coherence(words, corpus, smoothing * corpus.document_count)


def diversity(topics: Sequence[Words]) -> float:
    """The share of distinct words among all topics' top words. Higher is better, up to 1."""
    words = [word for topic in topics for word in topic]
    return len(set(words)) / len(words) if words else math.nan


def _meetings(words: Words, corpus: Cooccurrence) -> Floats:
    words = known(words, corpus)
    return corpus.meetings(words, words)


def _pointwise(joint: Floats, smoothing: float) -> Floats:
    scores: Floats = np.log((joint + smoothing) / np.outer(joint.diagonal(), joint.diagonal()))
    return scores


def _mean_over_pairs(scores: Floats) -> float:
    return float(scores[np.triu_indices(len(scores), 1)].mean()) if len(scores) > 1 else math.nan
