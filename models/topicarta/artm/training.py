"""Trains hierarchical ARTM one level after another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from topicarta.arrays import Floats, Integers, Rows, normalize, sum_by, top
from topicarta.artm import em
from topicarta.artm.edges import link
from topicarta.artm.features import Features
from topicarta.artm.model import Layer, Model
from topicarta.artm.regularizers import Decorrelate, SmoothPhi, SmoothTheta
from topicarta.artm.seeding import cluster, refine, seed_phi
from topicarta.corpus.collection import Collection
from topicarta.topics import UNPLACED, Hierarchy
from topicarta.topics.sizing import share_out

PASSES = 6
_BACKGROUND_SMOOTHING = 0.2
_SPARSING = 0.02
_DECORRELATION = 0.03
_BACKGROUND_START = 0.3
# A small source's own background would soak up its very subject, so small sources share one.
_SMALLEST_WITH_BACKGROUND = 100
_MOST_BACKGROUNDS = 12
_PARENT_WEIGHT = 0.1
"""What the pseudo-documents of a level's parents weigh together, relative to the collection."""


@dataclass(frozen=True)
class _Data:
    words: Rows
    n_dw: Rows
    modalities: Sequence[slice]
    backgrounds: Integers
    """The background topic that is open to each document."""


def train(
    collection: Collection, topic_counts: Sequence[int], seed: int
) -> tuple[Model, Hierarchy]:
    """Fit a level for each of `topic_counts`; one may get fewer if documents do not fill it."""
    rng = np.random.default_rng(seed)
    features = Features.of(collection)
    words = features.weigh_words(collection.words.matrix)
    n_dw = features.add_tags(words, collection.tags.matrix)
    data = _Data(words, n_dw, features.modalities, _backgrounds(collection.sources))
    groups = np.where(np.diff(words.indptr) > 0, 0, UNPLACED)
    layers: list[Layer] = []
    memberships: list[Floats] = []
    parents = None
    for topic_count in topic_counts:
        phi = seed_phi(n_dw, _split(words, groups, topic_count, rng))
        layer = _fit_layer(data, phi, parents)
        theta = layer.infer(n_dw)
        layers.append(layer)
        memberships.append(theta)
        groups = np.where(theta.any(axis=1), theta.argmax(axis=1), UNPLACED)
        parents = _pseudo_documents(data, layer.phi, n_dw.sum(axis=1) @ theta)
    return link(Model(features, tuple(layers)), memberships)


def _backgrounds(sources: Integers) -> Integers:
    sizes = np.bincount(sources).astype(np.float32)
    large = top(sizes * (sizes >= _SMALLEST_WITH_BACKGROUND), _MOST_BACKGROUNDS)
    return np.unique(np.where(np.isin(sources, large), sources, -1), return_inverse=True)[1]


def _split(words: Rows, groups: Integers, count: int, rng: np.random.Generator) -> Integers:
    """Divide each group of documents into clusters, so that children start inside parents."""
    labels = np.full(len(groups), UNPLACED)
    parents, sizes = np.unique(groups[groups != UNPLACED], return_counts=True)
    for parent, share in zip(parents, share_out(count, sizes), strict=True):
        rows = np.flatnonzero(groups == parent)
        labels[rows] = labels.max() + 1 + cluster(words[rows], int(share), rng)
    if len(parents) > 1:  # A theme that crosses its parent's border may now gather the rest.
        placed = np.flatnonzero(groups != UNPLACED)
        labels[placed] = refine(words[placed], labels[placed], count)
    return labels


def _fit_layer(data: _Data, seeds: Floats, parents: Rows | None) -> Layer:
    """Run EM from `seeds` (W, T), beside the background topics."""
    document_count, topic_count = data.n_dw.shape[0], seeds.shape[1]
    visible, hidden = slice(topic_count), slice(topic_count, None)
    phi = np.hstack([seeds, sum_by(data.backgrounds, data.n_dw).T])
    for rows in data.modalities:
        phi[rows] = normalize(phi[rows], axis=0)
    n_dw = data.n_dw if parents is None else sparse.vstack([data.n_dw, parents], format="csr")
    start = np.zeros((n_dw.shape[0], phi.shape[1]), np.float32)
    start[:, visible] = 1 / topic_count
    start[np.arange(document_count), topic_count + data.backgrounds] = _BACKGROUND_START
    regularizers = [
        SmoothTheta(_BACKGROUND_SMOOTHING, hidden),
        SmoothPhi(-_SPARSING, visible),
        Decorrelate(_DECORRELATION, visible),
    ]
    fit = em.fit(
        n_dw, phi, passes=PASSES, modalities=data.modalities, regularizers=regularizers, start=start
    )
    psi = fit.n_t[visible, None] if parents is None else fit.theta[document_count:, visible].T
    return Layer(fit.phi[:, visible], fit.phi[:, hidden], normalize(psi, axis=0))


def _pseudo_documents(data: _Data, phi: Floats, n_a: Floats) -> Rows:
    """Each parent's n_wa as a document of the next level, whose θ there is the parent's Ψ."""
    n_aw = phi.T * (_PARENT_WEIGHT * n_a[:, None])
    n_w: Floats = data.n_dw.sum(axis=0)
    for rows in data.modalities:
        n_aw[:, rows] *= n_w[rows].sum() / n_w.sum()
    # The long tail of a topic is most of its non-zeros and next to none of its weight.
    return sparse.csr_array(n_aw * (phi.T * len(phi) > 0.1))
