"""Finds phrases by TF-IDF or by the t-test, after Poon et al. (arXiv 2007.05163)."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from scipy import sparse

from topicarta.arrays import Floats, Integers, Mask, Rows, row_counts, top
from topicarta.text.stream import Pair, Stream

USUAL_SIZE = 5000
GREATEST_SHARE = 0.25
"""A token in more than this share of the documents is not selected, but may be in a phrase."""
_BIGRAMS = 1000


@dataclass(frozen=True)
class Phrasebook:
    """The pairs that each round merges: all that is needed to rewrite another text alike."""

    rounds: tuple[tuple[Pair, ...], ...] = ()

    @cached_property
    def phrases(self) -> list[str]:
        return [" ".join(pair) for pairs in self.rounds for pair in pairs]

    @property
    def is_idle(self) -> bool:
        return not self.phrases

    def rewrite(self, stream: Stream) -> tuple["Phrasebook", Stream]:
        for pairs in self.rounds:
            stream = stream.merge(pairs)
        return self, stream


@dataclass(frozen=True)
class Collocations:
    """How to make a phrasebook."""

    method: Literal["tfidf", "ttest", "none"] = "tfidf"
    rounds: int = 2
    """r: phrases have up to 2^r words."""
    size: int | None = None
    """P: the places for which words and phrases compete."""

    @property
    def is_idle(self) -> bool:
        return self.method == "none" or not self.rounds

    def rewrite(self, stream: Stream) -> tuple[Phrasebook, Stream]:
        if self.method == "ttest":
            return Phrasebook((_by_t_test(stream),)).rewrite(stream)
        return _preprocess(stream, self.size, self.rounds)


Phraser = Collocations | Phrasebook
NO_PHRASES = Phrasebook()


def select(counts: Rows, size: int, allowed: Mask) -> Integers:
    """Select(·): the `size` allowed columns with the highest TF-IDF, then any others allowed."""
    return top((_scores(counts)[0] + 1) * allowed, size)


def _scores(counts: Rows) -> tuple[Floats, Mask]:
    totals = np.bincount(counts.indices, counts.data, minlength=counts.shape[1])
    return _tf_idf(totals, row_counts(counts), counts.shape[0])


def _tf_idf(
    totals: Floats | Integers, frequencies: Integers, document_count: int
) -> tuple[Floats, Mask]:
    """tf · ln(N / df), or 0 for a token of one document; and which tokens are frequent."""
    scores = totals * np.log(document_count / frequencies.clip(1)) * (frequencies > 1)
    return scores, frequencies > GREATEST_SHARE * document_count


def _preprocess(stream: Stream, size: int | None, rounds: int) -> tuple[Phrasebook, Stream]:
    """Preprocess(D, P, r): in each round, pairs of selected tokens compete with the tokens."""
    scores, is_frequent = _scores(_summed(stream.counts()))
    # With places to spare, every pair that two documents happen to share would win one.
    size = size or min(USUAL_SIZE, int(np.count_nonzero(scores * ~is_frequent)) // 2)
    chosen, frequent = _contest(scores, is_frequent, size)
    found = []
    for done in range(rounds):
        if done:
            scores, is_frequent = _scores(_summed(stream.counts()))
        keys, (pair_scores, is_frequent_pair) = _candidates(stream, chosen | frequent)
        winners, set_aside = _contest(
            np.append(scores, pair_scores), np.append(is_frequent, is_frequent_pair), size
        )
        known = len(stream.names)
        found.append(stream.pairs(keys[winners[known:]]))
        stream = stream.merge(found[-1])
        chosen = np.pad(winners[:known], (0, len(found[-1])), constant_values=True)
        frequent = np.pad(frequent | set_aside[:known], (0, len(found[-1])))
    return Phrasebook(tuple(found)), stream


def _contest(scores: Floats, is_frequent: Mask, size: int) -> tuple[Mask, Mask]:
    """The tokens that win a place, and the frequent ones that score as high as a winner."""
    winners = top(scores * ~is_frequent, size)
    lowest = scores[winners].min(initial=np.inf)
    return np.bincount(winners, minlength=len(scores)) > 0, is_frequent & (scores >= lowest)


def _candidates(stream: Stream, eligible: Mask) -> tuple[Integers, tuple[Floats, Mask]]:
    """The distinct pairs of eligible neighbours, with their scores. Overlapping ones all count."""
    at = stream.places(eligible, eligible)
    # One plain sort of (pair, document) gives both frequencies. Ranks keep that within 64 bits.
    tokens, ranks = np.flatnonzero(eligible), eligible.cumsum() - 1
    pairs = ranks[stream.tokens[at]] * len(tokens) + ranks[stream.tokens[at + 1]]
    rows = np.arange(stream.document_count).repeat(np.diff(np.searchsorted(at, stream.ends)))
    uses = np.sort(pairs * stream.document_count + rows)
    pairs = uses // max(stream.document_count, 1)
    starts = np.flatnonzero(np.diff(pairs, prepend=-1))
    totals = np.diff(starts, append=len(uses))
    frequencies = np.add.reduceat(np.diff(uses, prepend=-1) > 0, starts, dtype=np.intp)
    lefts, rights = np.divmod(pairs[starts], max(len(tokens), 1))
    distinct = tokens[lefts] * len(stream.names) + tokens[rights]
    return distinct, _tf_idf(totals, frequencies, stream.document_count)


def _by_t_test(stream: Stream) -> tuple[Pair, ...]:
    """t = (n₁₁ − n₁· n·₁ / n) / √n₁₁, for the pairs that occur more than once."""
    everything = np.ones(len(stream.names), np.bool_)
    at, keys = stream.neighbours(everything, everything)
    distinct, both = np.unique(keys, return_counts=True)
    lefts, rights = np.divmod(distinct, len(stream.names))
    expected = np.bincount(lefts, both)[lefts] * np.bincount(rights, both)[rights] / max(len(at), 1)
    return stream.pairs(distinct[top((both - expected) / np.sqrt(both) * (both > 1), _BIGRAMS)])


def _summed(occurrences: Rows) -> Rows:
    """One entry for each document and token. A product does it without sorting."""
    return occurrences @ sparse.eye_array(occurrences.shape[1], dtype=np.float32, format="csr")
