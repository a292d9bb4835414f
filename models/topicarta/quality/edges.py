"""How well a child topic fits under a parent. Each measure scores all pairs: (A, T)."""

from collections.abc import Callable, Container, Sequence

import numpy as np

from topicarta.arrays import Floats, normalize
from topicarta.corpus.counting import count_bags
from topicarta.quality.cooccurrence import Cooccurrence
from topicarta.quality.words import Vectors, Words, cosines, known


def embed_sim(parents: Sequence[Words], children: Sequence[Words], vectors: Vectors) -> Floats:
    """The mean cosine between a parent's word and a different word of the child, from −1 to 1.

    Higher is better. Nothing is smoothed.
    """
    return _mean_across(parents, children, vectors, lambda a, t: cosines(a, t, vectors))


def cooc_sim(
    parents: Sequence[Words], children: Sequence[Words], corpus: Cooccurrence, smoothing: float = 1
) -> Floats:
    """The mean ln((d(v, w) + smoothing) / d(w)), for a parent's v and the child's different w.

    Higher is better.
    """

    def score(above: Words, below: Words) -> Floats:
        return np.log((corpus.meetings(above, below) + smoothing) / corpus.frequencies(below))

    return _mean_across(parents, children, corpus, score)


def hellinger_sim(parents: Floats, children: Floats) -> Floats:
    """1 − the Hellinger distance between columns of Φ: (W, A), (W, T).

    Higher is better, from 0 (no shared word) to 1 (identical). Nothing is smoothed.
    """
    overlap = np.sqrt(_distributions(parents)).T @ np.sqrt(_distributions(children))
    # Rounding can push the overlap of identical topics just past 1.
    similarity: Floats = 1 - np.sqrt(np.clip(1 - overlap, 0, None))
    return similarity


def kl_sim(parents: Floats, children: Floats, smoothing: float = 0.01) -> Floats:
    """−KL(parent ‖ child) between columns of Φ: (W, A), (W, T). Higher is better, up to 0.

    A zero in the child would give −∞, so `smoothing` of each topic is spread over all words.
    """
    p, q = ((1 - smoothing) * _distributions(x) + smoothing / len(x) for x in (parents, children))
    own = np.sum(p * np.log(np.where(p > 0, p, 1)), axis=0)
    similarity: Floats = p.T @ np.log(q) - own[:, None]
    return similarity


def _distributions(phi: Floats) -> Floats:
    return normalize(np.asarray(phi, np.float64), axis=0)


def _mean_across(
    parents: Sequence[Words],
    children: Sequence[Words],
    reference: Container[str],
    score: Callable[[Words, Words], Floats],
) -> Floats:
    """Score a parent's words against all children's at once, and average within each child."""
    bags = count_bags([dict.fromkeys(known(words, reference), 1) for words in children])
    below, owners = bags.vocabulary.tokens, bags.matrix
    means = np.full((len(parents), len(children)), np.nan)
    for row, words in zip(means, parents, strict=True):
        above = known(words, reference)
        differs = bags.vocabulary.find(above)[:, None] != np.arange(len(below))
        pairs = owners @ differs.sum(axis=0)
        totals = owners @ np.sum(score(above, below), axis=0, where=differs)
        np.divide(totals, pairs, out=row, where=pairs > 0)
    return means
