"""Measures of topics, of edges and of whole hierarchies, for a model from any library.

A topic is a list of its top words, best first. A word that the reference lacks is left out, and a
score for which no pair of words is left is NaN.
"""

from topicarta.artm.edges import normalized_psi
from topicarta.quality.agreement import krippendorff_alpha, pairwise_agreement, roc_auc
from topicarta.quality.cooccurrence import Cooccurrence
from topicarta.quality.edges import cooc_sim, embed_sim, hellinger_sim, kl_sim
from topicarta.quality.likelihood import perplexity
from topicarta.quality.pruning import best_edges
from topicarta.quality.ranking import average_precision, average_quality, inverse_dp, ndcg
from topicarta.quality.topics import (
    coherence,
    diversity,
    embedding_coherence,
    lcp,
    npmi,
    pmi,
    tfidf_coherence,
)
from topicarta.quality.vectors import read_vectors, train_vectors

__all__ = [
    "Cooccurrence",
    "average_precision",
    "average_quality",
    "best_edges",
    "coherence",
    "cooc_sim",
    "diversity",
    "embed_sim",
    "embedding_coherence",
    "hellinger_sim",
    "inverse_dp",
    "kl_sim",
    "krippendorff_alpha",
    "lcp",
    "ndcg",
    "normalized_psi",
    "npmi",
    "pairwise_agreement",
    "perplexity",
    "pmi",
    "read_vectors",
    "roc_auc",
    "tfidf_coherence",
    "train_vectors",
]
