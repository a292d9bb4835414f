"""One flat model to fit, and the outcome: what an engine takes and gives."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from topicarta.arrays import Floats, Integers, Rows, blocks
from topicarta.artm.regularizers import Regularizer
from topicarta.corpus.document import WORDS
from topicarta.progress import track
from topicarta.stacks import Stack

STEPS = 10
"""Updates of each document's θ in one pass."""
NO_BACKGROUND = -1
_BACKGROUND_START = 0.3


@dataclass(frozen=True)
class Problem:
    n_dw: Rows
    """(D, W): weighted counts of the documents."""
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
    parents: Rows | None = None
    """(A, W): the pseudo-documents of the level above."""
    backgrounds: Integers | None = None
    """(D): the one background topic that is open to each document, or NO_BACKGROUND."""
    weights: Floats | None = None
    """(D): how much each document counts towards Φ."""
    scheduler: str | None = None
    """The address of a Dask cluster that the native engine is to work on."""

    @property
    def document_count(self) -> int:
        return self.n_dw.shape[0]

    @property
    def parent_count(self) -> int:
        return self.n_aw.shape[0]

    @property
    def visible_count(self) -> int:
        return int(self.phi.shape[1]) - self.background_count

    def pass_numbers(self) -> Iterable[int]:
        return track(range(self.passes), f"Training {self.visible_count} topics", unit="passes")

    @cached_property
    def n_aw(self) -> Rows:
        return self.n_dw[:0] if self.parents is None else self.parents

    @cached_property
    def n_w(self) -> Floats:
        """The weight of each token, in documents and pseudo-documents."""
        n_w: Floats = self.n_dw.sum(axis=0) + self.n_aw.sum(axis=0)
        return n_w

    @cached_property
    def n(self) -> float:
        return sum(float(each.data.sum(dtype=np.float64)) for each in (self.n_dw, self.n_aw))

    @cached_property
    def starts(self) -> Floats:
        """(B + 1, T): the θ that a pass begins with, by background. A zero closes a topic."""
        visible, hidden = self.visible_count, self.background_count
        even = np.full((hidden + 1, visible), 1 / visible)
        return np.hstack([even, _BACKGROUND_START * np.eye(hidden + 1, hidden)], dtype=np.float32)

    @cached_property
    def row_backgrounds(self) -> Integers:
        """(D + A): of the documents, and then of the pseudo-documents."""
        backgrounds = np.full(self.document_count + self.parent_count, NO_BACKGROUND, np.int32)
        if self.backgrounds is not None:
            backgrounds[: self.document_count] = self.backgrounds
        return backgrounds

    @cached_property
    def row_weights(self) -> Floats:
        """(D + A), likewise."""
        weights = np.ones(self.document_count + self.parent_count, np.float32)
        if self.weights is not None:
            weights[: self.document_count] = self.weights
        return weights

    @cached_property
    def open_counts(self) -> Integers:
        """(T): to how many documents and pseudo-documents each topic is open."""
        kinds = np.bincount(self.row_backgrounds % len(self.starts), minlength=len(self.starts))
        return kinds @ (self.starts > 0)

    def counts(self, tokens: slice = slice(None)) -> Rows:
        """(D + A, tokens): a copy of the documents' counts, and then of the pseudo-documents'."""
        parts = (block for each in (self.n_dw, self.n_aw) for _, block in blocks(each))
        return Stack(part[:, tokens] for part in parts).matrix()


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
    sizes: Floats
    """(T): the documents' weight in each topic, by the θ that the last pass inferred."""
    psi: Floats
    """(T, A): the θ of the pseudo-documents, likewise."""
    passes: tuple[Pass, ...]


Engine = Callable[[Problem], Fit]
