"""What an evaluation answers with. A score is None where its measure does not apply."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

Scores: TypeAlias = dict[str, float | None]
"""By the measure's name."""
Curve: TypeAlias = list[float | None]

THRESHOLDS = tuple(step / 50 for step in range(50))


@dataclass(frozen=True)
class Measure:
    title: str
    higher_is_better: bool = True


TOPIC_MEASURES = {
    "coherence": Measure("Coherence"),
    "tfidf_coherence": Measure("TF-IDF coherence"),
    "embedding_coherence": Measure("Embedding coherence", higher_is_better=False),
    "pmi": Measure("PMI"),
    "npmi": Measure("NPMI"),
    "lcp": Measure("LCP"),
}
LEVEL_MEASURES = {
    "diversity": Measure("Diversity"),
    "perplexity": Measure("Held-out perplexity", higher_is_better=False),
}
EDGE_MEASURES = {
    "embed_sim": Measure("EmbedSim"),
    "cooc_sim": Measure("CoocSim"),
    "hellinger_sim": Measure("HellingerSim"),
    "kl_sim": Measure("KLSim"),
}
RANKING_MEASURES = {
    "average_precision": Measure("Average precision"),
    "ndcg": Measure("NDCG"),
    "inverse_dp": Measure("Inverse DP"),
}


@dataclass(frozen=True)
class Coverage:
    """Where evidence came from, and how many of the distinct top words it has."""

    source: str
    covered: int
    total: int


@dataclass(frozen=True, kw_only=True)
class HeldOut:
    method: str
    documents: int
    known_share: float
    """Of their content words, the share that the model knows. Only those are scored."""
    baseline: float | None
    """The perplexity of word frequencies alone."""


@dataclass(frozen=True, kw_only=True)
class ScoredTopic:
    id: int
    name: str
    size: int
    words: tuple[str, ...]
    scores: Scores


@dataclass(frozen=True, kw_only=True)
class ScoredPair:
    """A topic and one from the level below it."""

    parent: int
    child: int
    is_edge: bool
    strength: float | None
    """Normalised Ψ."""
    scores: Scores


@dataclass(frozen=True, kw_only=True)
class Curves:
    """Ψ against one edge measure."""

    average_quality: Curve
    """At each of THRESHOLDS. The others are at k = 1, 2, …"""
    average_precision: Curve
    ndcg: Curve
    inverse_dp: Curve


@dataclass(frozen=True, kw_only=True)
class LevelQuality:
    scores: Scores
    """Means over the topics and over the edges above them; ranking by EmbedSim at k = edges."""
    topics: list[ScoredTopic]
    pairs: list[ScoredPair]
    """Every topic of the level above with every topic of this one."""
    curves: dict[str, Curves]
    """By edge measure. Empty at the top, and for a model without Ψ."""

    @property
    def edges(self) -> list[ScoredPair]:
        return [pair for pair in self.pairs if pair.is_edge]


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """What people's votes say. Skips are not counted."""

    votes: int
    assessors: int
    agreement: float | None
    alpha: float | None
    related: list[tuple[int, int]]
    """The pairs that four in five votes call related, whichever way round."""
    unrelated: list[tuple[int, int]]
    auc: Scores


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    index: str
    generation: str
    documents: int
    cooccurrence: Coverage
    vectors: Coverage
    held_out: HeldOut | None
    levels: list[LevelQuality]
    judgement: Judgement | None


def score_of(value: float) -> float | None:
    return round(float(value), 6) if math.isfinite(value) else None


def mean_of(scores: Iterable[float | None]) -> float | None:
    given = [score for score in scores if score is not None]
    return score_of(sum(given) / len(given)) if given else None
