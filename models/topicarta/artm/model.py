"""A trained hierarchy of ARTM levels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from topicarta.arrays import Floats, Integers, Rows, normalize, row_counts
from topicarta.artm.features import Features
from topicarta.topics import ROOT


@dataclass(frozen=True)
class Layer:
    """One flat model. Its background topics soak up filler, and are never shown."""

    phi: Floats
    """(W, T)"""
    background: Floats
    """(W, sources)"""
    psi: Floats
    """(T, A): p(t | a) for each topic a of the level above; the top has one root above it."""

    def infer(self, n_dw: Rows) -> Floats:
        """(D, T): each document's shares of the visible topics."""
        from topicarta.artm import em  # Loading the kernels is slow, and searching needs none.

        used = np.flatnonzero(row_counts(n_dw))  # One document needs only a few rows of Φ.
        theta = em.infer(n_dw[:, used], np.hstack([self.phi[used], self.background[used]]))
        return normalize(theta[:, : self.phi.shape[1]], axis=1)


@dataclass(frozen=True)
class Model:
    features: Features
    layers: tuple[Layer, ...]

    def infer(self, word_counts: Rows) -> list[Floats]:
        """Memberships (D, T) on each level, for counts over the collection's vocabulary."""
        n_dw = self.features.weigh_words(word_counts)
        return [layer.infer(n_dw) for layer in self.layers]

    def select(self, topics: Sequence[Integers]) -> "Model":
        """Keep the given topics of each level, in the given order."""
        layers = (
            Layer(layer.phi[:, own], layer.background, normalize(layer.psi[np.ix_(own, up)], 0))
            for layer, up, own in zip(self.layers, [ROOT, *topics], topics, strict=False)
        )
        return Model(self.features, tuple(layers))
