"""What each latent says about words, under the model.

Between binary variables in a tree, the correlation is the product of those of the edges on the way.
"""

from collections.abc import Iterator

import numpy as np

from topicarta.arrays import Floats, Integers, normalize
from topicarta.hlta.tree import NO_PARENT, Tree

_ORIENTING_WORDS = 3
_ADMIXTURE = 0.2
_FLOOR = 1e-9


def mutual_information(a: Floats, b: Floats, both: Floats) -> Floats:
    """Between binary variables, from P(A = 1), P(B = 1) and P(A = 1, B = 1)."""
    from scipy.special import entr  # Slow to load, and opening an index needs none of it.

    joint = sum(entr(p.clip(0)) for p in (both, a - both, b - both, 1 - a - b + both))
    information: Floats = entr(a) + entr(1 - a) + entr(b) + entr(1 - b) - joint
    return information.clip(0)


def oriented(tree: Tree) -> Tree:
    """Make state 1 of each latent its topic: the state in which its top words are likelier."""
    backwards = [
        latent
        for latent, _, covariances in _descendants(tree)
        if covariances[:_ORIENTING_WORDS].sum() < 0
    ]
    return tree.flipped(np.array(backwards, np.intp))


def topic_words(tree: Tree) -> dict[int, Integers]:
    """The words below each latent by MI, except that those which the topic makes rarer go last."""
    return {
        latent: words[np.argsort(covariances < 0, kind="stable")]
        for latent, words, covariances in _descendants(tree)
    }


def word_distributions(tree: Tree, latents: Integers, words: Integers) -> Floats:
    """(words, latents): each topic's own words by MI, and then the others that it makes likelier.

    Without the others, siblings would have no word in common, and a small topic too few to show.
    """
    information, covariances = _relate(tree, latents, words[:, None], _reach(tree, latents)[words])
    information[covariances <= 0] = 0
    is_own = tree.covers(latents, words).T & (information > 0)
    others = _ADMIXTURE * normalize(information * ~is_own, axis=0)
    own = (1 - _ADMIXTURE) * normalize(information * is_own, axis=0) + others.max(axis=0, initial=0)
    return normalize(np.where(is_own, own, others) + _FLOOR, axis=0).astype(np.float32)


def _descendants(tree: Tree) -> Iterator[tuple[int, Integers, Floats]]:
    """Each latent, the words below it by falling MI, and their covariances with it."""
    edges = _edge_correlations(tree)
    owners = words = tree.level(0)
    correlations = np.ones(len(words))
    for _ in range(tree.height):
        owners, correlations = tree.parents[owners], correlations * edges[owners]
        information, covariances = _relate(tree, owners, words, correlations)
        order = np.lexsort((-information, owners))
        for own in np.split(order, np.flatnonzero(np.diff(owners[order])) + 1):
            yield int(owners[own[0]]), own, covariances[own]


def _reach(tree: Tree, latents: Integers) -> Floats:
    """(nodes, latents): the correlation of every node with each latent."""
    edges = _edge_correlations(tree)
    correlations = np.full((len(edges), len(latents)), np.nan)
    for column, node in enumerate(latents.tolist()):
        product = 1.0
        while node != NO_PARENT:
            correlations[node, column] = product
            node, product = tree.parents[node], product * edges[node]
    for nodes in tree.generations[1:]:
        known, inherited = correlations[nodes], correlations[tree.parents[nodes]]
        correlations[nodes] = np.where(np.isnan(known), inherited * edges[nodes, None], known)
    return correlations


def _edge_correlations(tree: Tree) -> Floats:
    deviations = _deviations(tree.marginals)
    slopes = tree.tables[:, 1, 1] - tree.tables[:, 0, 1]
    correlations: Floats = slopes * deviations[tree.parents] / deviations
    return correlations


def _relate(tree: Tree, a: Integers, b: Integers, correlations: Floats) -> tuple[Floats, Floats]:
    """The MI and the covariance of nodes that have these correlations."""
    p_a, p_b = tree.marginals[a], tree.marginals[b]
    covariances = correlations * _deviations(p_a) * _deviations(p_b)
    return mutual_information(p_a, p_b, p_a * p_b + covariances), covariances


def _deviations(p: Floats) -> Floats:
    return np.sqrt(p * (1 - p))
