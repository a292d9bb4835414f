"""A trained hierarchy of ARTM levels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

import numpy as np

from topicarta.arrays import Floats, Integers, Rows, blocks, normalize, row_counts
from topicarta.artm.edges import draw_edges
from topicarta.artm.features import Features
from topicarta.artm.problem import Pass
from topicarta.corpus.collection import Collection
from topicarta.corpus.document import WORDS
from topicarta.topics import ROOT, Hierarchy


@dataclass(frozen=True)
class Layer:
    """One flat model. Its background topics soak up filler, and are never shown."""

    phi: Floats
    """(W, T)"""
    background: Floats
    """(W, B)"""
    psi: Floats
    """(T, A): p(t | a) for each topic a of the level above; the top has one root above it."""
    numbers: Integers
    """(T): by what numbers regularizers know the topics."""
    passes: tuple[Pass, ...] = ()

    def infer(self, n_dw: Rows) -> Floats:
        """(D, T): each document's shares of the visible topics."""
        from topicarta.artm import em  # Loading the kernels is slow, and searching needs none.

        shares = np.empty((n_dw.shape[0], self.phi.shape[1]), np.float32)
        for rows, block in blocks(n_dw):
            used = np.flatnonzero(row_counts(block))  # One document needs only a few rows of Φ.
            theta = em.infer(block[:, used], np.hstack([self.phi[used], self.background[used]]))
            shares[rows] = normalize(theta[:, : self.phi.shape[1]], axis=1)
        return shares


@dataclass(frozen=True)
class Model:
    features: Features
    layers: tuple[Layer, ...]
    grows: ClassVar[Literal[True]] = True

    @property
    def terms(self) -> Integers:
        return self.features.terms

    def words(self) -> list[Floats]:
        return [layer.phi[self.features.rows[WORDS]] for layer in self.layers]

    def evidence(self, memberships: Sequence[Floats]) -> list[Floats]:
        return list(memberships)

    def infer(self, counts: Mapping[str, Rows]) -> list[Floats]:
        """Memberships (D, T) on each level, for counts over the collection's vocabularies."""
        count = counts[WORDS].shape[0]
        memberships: list[Floats] = [np.empty((count, x.phi.shape[1]), "f4") for x in self.layers]
        for rows, n_dw in self.features.weigh_blocks(counts):
            for shares, layer in zip(memberships, self.layers, strict=True):
                shares[rows] = layer.infer(n_dw)
        return memberships

    def link(self, memberships: Sequence[Floats]) -> tuple["Model", Hierarchy]:
        """Draw the edges and route documents down them. A topic that gets none is dropped."""
        psis = [layer.psi for layer in self.layers]
        hierarchy, kept = draw_edges(self.terms, self.words(), psis, memberships)
        return self.select(kept), hierarchy

    def select(self, topics: Sequence[Integers]) -> "Model":
        """Keep the given topics of each level, in the given order."""
        layers = (
            replace(
                layer,
                phi=layer.phi[:, own],
                psi=normalize(layer.psi[np.ix_(own, above)], axis=0),
                numbers=layer.numbers[own],
            )
            for layer, above, own in zip(self.layers, [ROOT, *topics], topics, strict=False)
        )
        return Model(self.features, tuple(layers))

    def translate(self, old: Collection, new: Collection) -> "Model":
        """The same model over another collection's vocabularies, less the tokens that it lacks."""
        names, tokens, rows = self.features.names(old), {}, {}
        for modality, span in self.features.rows.items():
            ids = new.counts(modality).vocabulary.find(names[span])
            order = np.argsort(ids)[np.count_nonzero(ids < 0) :]
            tokens[modality], rows[modality] = ids[order], span.start + order
        term_weights = self.features.term_weights[rows[WORDS]]
        kept = np.concatenate(list(rows.values()))
        layers = (replace(x, phi=x.phi[kept], background=x.background[kept]) for x in self.layers)
        return Model(
            replace(self.features, tokens=tokens, term_weights=term_weights), tuple(layers)
        )
