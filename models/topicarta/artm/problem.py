"""One flat model to fit, and the outcome: what an engine takes and gives."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from topicarta.arrays import Floats, Rows
from topicarta.artm.regularizers import Regularizer
from topicarta.corpus.document import WORDS
from topicarta.progress import track

STEPS = 10
"""Updates of each document's θ in one pass."""


@dataclass(frozen=True)
class Problem:
    n_dw: Rows
    """(D, W): weighted counts of the documents, and then of the parents' pseudo-documents."""
    phi: Floats
    """(W, T): where to start, with the visible topics first."""
    passes: int
    modalities: Mapping[str, slice] = field(default_factory=lambda: {WORDS: slice(None)})
    """Runs of Φ's rows that each sum to 1."""
    regularizers: Sequence[Regularizer] = ()
    tokens: Sequence[str] = ()
    numbers: Sequence[int] | None = None
    """By what numbers regularizers know the visible topics; by default 0, 1, 2…"""
    background_count: int = 0
    parent_count: int = 0
    start: Floats | None = None
    """(D, T): the θ that each pass begins with, uniform by default. A zero closes a topic."""
    weights: Floats | None = None
    """(D): how much each document counts towards Φ."""

    @property
    def document_count(self) -> int:
        return self.n_dw.shape[0] - self.parent_count

    @property
    def visible_count(self) -> int:
        return int(self.phi.shape[1]) - self.background_count

    def pass_numbers(self) -> Iterable[int]:
        return track(range(self.passes), f"Training {self.visible_count} topics", unit="passes")

    def first_theta(self) -> Floats:
        shape = (self.n_dw.shape[0], self.phi.shape[1])
        return np.full(shape, 1 / shape[1], np.float32) if self.start is None else self.start


@dataclass(frozen=True)
class Pass:
    perplexity: float
    """Of the documents' weighted counts, under the Φ that the pass began with."""
    phi_sparsity: float
    """The share of zeros in the visible topics after the pass."""
    theta_sparsity: float


@dataclass(frozen=True)
class Fit:
    phi: Floats
    theta: Floats
    """(D, T), as the last pass inferred it."""
    passes: tuple[Pass, ...]


Engine = Callable[[Problem], Fit]
