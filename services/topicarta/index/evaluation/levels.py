"""Scores one level: its topics, and the edges that lead down to them."""

from collections.abc import Sequence

import numpy as np

from topicarta import quality
from topicarta.arrays import Floats
from topicarta.index.answers import Topic
from topicarta.index.evaluation.links import Links
from topicarta.index.evaluation.records import (
    EDGE_MEASURES,
    RANKING_MEASURES,
    THRESHOLDS,
    TOPIC_MEASURES,
    Curves,
    LevelQuality,
    ScoredPair,
    ScoredTopic,
    Scores,
    mean_of,
    score_of,
)
from topicarta.index.evaluation.reference import Reference
from topicarta.index.votes import shown_words

_DEPTH = 2
"""Curves run to this many times the number of edges."""


def score_level(
    topics: Sequence[Topic], links: Links | None, reference: Reference, perplexity: float | None
) -> LevelQuality:
    scored = [_score_topic(topic, reference) for topic in topics]
    scores = {name: mean_of(topic.scores[name] for topic in scored) for name in TOPIC_MEASURES}
    scores["diversity"] = score_of(quality.diversity([topic.words for topic in scored]))
    scores["perplexity"] = perplexity
    if links is None:
        return LevelQuality(scores=scores, topics=scored, pairs=[], curves={})

    tables = {name: links.scores(name, reference) for name in EDGE_MEASURES}
    pairs, edge_count = _pairs(links, tables), int(links.edges.sum())
    curves = {
        name: _curves(links.strengths, table, _DEPTH * edge_count)
        for name, table in tables.items()
        if links.strengths is not None and np.isfinite(table).any()
    }
    scores |= {name: mean_of(p.scores[name] for p in pairs if p.is_edge) for name in tables}
    scores |= _ranking(curves.get("embed_sim"), edge_count)
    return LevelQuality(scores=scores, topics=scored, pairs=pairs, curves=curves)


def _score_topic(topic: Topic, reference: Reference) -> ScoredTopic:
    words, corpus = shown_words(topic), reference.corpus
    values = {
        "coherence": quality.coherence(words, corpus),
        "tfidf_coherence": quality.tfidf_coherence(words, corpus),
        "embedding_coherence": quality.embedding_coherence(words, reference.vectors),
        "pmi": quality.pmi(words, corpus),
        "npmi": quality.npmi(words, corpus),
        "lcp": quality.lcp(words, corpus),
    }
    scores = {name: score_of(value) for name, value in values.items()}
    return ScoredTopic(id=topic.id, name=topic.name, size=topic.size, words=words, scores=scores)


def _pairs(links: Links, tables: dict[str, Floats]) -> list[ScoredPair]:
    return [
        ScoredPair(
            parent=parent.id,
            child=child.id,
            is_edge=parent.id in child.parents,
            strength=None if links.strengths is None else score_of(links.strengths[a, t]),
            scores={name: score_of(table[a, t]) for name, table in tables.items()},
        )
        for a, parent in enumerate(links.parents)
        for t, child in enumerate(links.children)
    ]


def _curves(strengths: Floats, scores: Floats, depth: int) -> Curves:
    curves = {
        "average_quality": quality.average_quality(strengths, scores, THRESHOLDS),
        "average_precision": quality.average_precision(strengths, scores, depth),
        "ndcg": quality.ndcg(strengths, scores, depth),
        "inverse_dp": quality.inverse_dp(strengths, scores, depth),
    }
    return Curves(**{name: list(map(score_of, curve)) for name, curve in curves.items()})


def _ranking(curves: Curves | None, k: int) -> Scores:
    return {name: getattr(curves, name)[:k][-1] if curves else None for name in RANKING_MEASURES}
