"""The terms r_wt and r_td that regularizers add to the counts of an EM pass.

A strength is relative: at 0.1, a regularizer moves about a tenth of the weight that an average
topic (or document) has, whatever the size of the collection.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from topicarta.arrays import Floats


@dataclass(frozen=True)
class State:
    """The model in the middle of a pass."""

    phi: Floats
    n_wt: Floats
    n: float
    """The weight of the whole collection."""
    document_count: int
    modalities: Sequence[slice]


@dataclass(frozen=True)
class ThetaTerm:
    """r_td = constant_t + factor_t n_td, the form that the kernel applies at every step."""

    constant: Floats | float = 0
    factor: Floats | float = 0


class Regularizer:
    def phi_term(self, state: State) -> Floats | None:
        """r_wt, in the shape of Φ."""
        return None

    def theta_term(self, state: State) -> ThetaTerm | None:
        return None


@dataclass(frozen=True)
class SmoothPhi(Regularizer):
    """r_wt = τ β_w, with β the collection's own word distribution; negative τ sparsifies."""

    strength: float
    topics: slice

    def phi_term(self, state: State) -> Floats:
        r_wt = np.zeros_like(state.phi)
        n_w = state.n_wt.sum(axis=1, keepdims=True)
        r_wt[:, self.topics] = self.strength / r_wt.shape[1] * n_w
        return r_wt


@dataclass(frozen=True)
class SmoothTheta(Regularizer):
    """r_td = τ for each of the chosen topics; negative τ sparsifies."""

    strength: float
    topics: slice

    def theta_term(self, state: State) -> ThetaTerm:
        alpha = np.zeros(state.phi.shape[1], np.float32)
        alpha[self.topics] = 1
        return ThetaTerm(self.strength * state.n / state.document_count * alpha)


@dataclass(frozen=True)
class Decorrelate(Regularizer):
    """r_wt = −τ φ_wt Σ_{s≠t} φ_ws: topics give up the words that they share."""

    strength: float
    topics: slice

    def phi_term(self, state: State) -> Floats:
        r_wt = np.zeros_like(state.phi)
        phi = state.phi[:, self.topics]
        shared = phi * (phi.sum(axis=1, keepdims=True) - phi)
        if (overlap := shared.sum()) > 0:
            r_wt[:, self.topics] = -self.strength * state.n / overlap * shared
        return r_wt
