"""Regularizers: the terms r_wt and r_td that are added to the counts of an EM pass.

A regularizer gives only the shape of its term, at τ = 1. Where it applies and how strongly is
settled once for all of them, in `scopes.py`.
"""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from topicarta.arrays import Floats, normalize
from topicarta.artm.state import State
from topicarta.errors import InputError
from topicarta.text import term_of

Schedule = float | Annotated[tuple[float, ...], Meta(min_length=1)]
"""One value, or one for each pass; the last holds for the passes that remain."""
Numbers = tuple[Annotated[int, Meta(ge=0)], ...]


@dataclass(frozen=True)
class ThetaTerm:
    """r_td = constant_t + factor_t n_td, the form that the kernel applies at every step."""

    constant: Floats | float = 0
    factor: Floats | float = 0


def _kind(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name.rpartition(".")[2]).lower()


class Regularizer(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind", tag=_kind
):
    """Subclass this, and override the terms that the regularizer has."""

    strength: Schedule | None = None
    """The share of the weight in its scope that the regularizer moves, whatever the collection."""
    tau: Schedule | None = None
    """The raw coefficient, in place of `strength`."""
    levels: Numbers | None = None
    topics: Literal["visible", "background", "all"] | Numbers = "visible"
    modalities: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        values = [value for value in (self.strength, self.tau) if value is not None]
        if len(values) != 1 or not np.isfinite(values[0]).all():
            raise InputError(f"{self.name} needs either a finite strength or a finite tau")

    @property
    def name(self) -> str:
        return _kind(type(self).__name__)

    def phi_term(self, state: State) -> Floats | None:
        """r_wt, for one modality and the chosen topics: anything that broadcasts to `state.phi`."""
        return None

    def theta_term(self, state: State) -> ThetaTerm | None:
        """r_td, for the chosen topics."""
        return None

    def psi_term(self, n_at: Floats) -> Floats | None:
        """r_ta (A, T), for the parents' pseudo-documents alone, given their topic counts."""
        return None


class SmoothPhi(Regularizer, frozen=True, kw_only=True):
    """r_wt = τ β_w. A negative τ sparsifies."""

    by: Literal["uniform", "frequency"] = "uniform"
    """β_w is 1, or the token's share of the collection."""
    words: tuple[str, ...] | None = None
    """If given, β_w is zero for all other tokens."""

    def phi_term(self, state: State) -> Floats:
        return self.beta(state)[:, None]

    def beta(self, state: State) -> Floats:
        beta = normalize(state.n_w, 0) if self.by == "frequency" else np.ones_like(state.n_w)
        if self.words is None:
            return beta
        wanted = {*self.words, *map(term_of, self.words)}
        return beta * np.array([token in wanted for token in state.tokens], np.float32)


class SmoothTheta(Regularizer, frozen=True):
    """r_td = τ. A negative τ sparsifies."""

    def theta_term(self, state: State) -> ThetaTerm:
        return ThetaTerm(constant=1)


class Decorrelate(Regularizer, frozen=True):
    """r_wt = −τ φ_wt Σ_{s≠t} φ_ws: topics give up the words that they share."""

    def phi_term(self, state: State) -> Floats:
        others: Floats = state.phi - state.phi.sum(axis=1, keepdims=True)
        return state.phi * others


class SelectTopics(Regularizer, frozen=True):
    """r_td = −τ n_td n / (n_t T): small topics shrink further, and may vanish."""

    def theta_term(self, state: State) -> ThetaTerm:
        return ThetaTerm(factor=-state.n_t.mean() / np.where(state.n_t > 0, state.n_t, np.inf))


class Cohere(Regularizer, frozen=True):
    """r_wt = τ Σ_v C_wv n_vt: a topic draws in the words that occur with its own."""

    def phi_term(self, state: State) -> Floats:
        drawn: Floats = state.cooccurrence @ state.n_wt
        return drawn


class SparseHierarchy(Regularizer, frozen=True):
    """r_ta = −τ (1/A − p(a | t)): a child leaves all but its likeliest parents."""

    def psi_term(self, n_at: Floats) -> Floats:
        return normalize(n_at, axis=0) - 1 / len(n_at)


BuiltIn = SmoothPhi | SmoothTheta | Decorrelate | SelectTopics | Cohere | SparseHierarchy
