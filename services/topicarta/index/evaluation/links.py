"""Scores the pairs of topics between two levels."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from topicarta import quality
from topicarta.arrays import Floats, Mask
from topicarta.corpus.document import WORDS
from topicarta.index.answers import Topic
from topicarta.index.evaluation.reference import Reference
from topicarta.index.generation import Generation
from topicarta.index.matrices import Matrices
from topicarta.index.votes import shown_words


@dataclass(frozen=True)
class Links:
    """Arrays are (parents, children). None stands for what the model does not have."""

    parents: Sequence[Topic]
    children: Sequence[Topic]
    phis: tuple[Floats, Floats] | None
    strengths: Floats | None
    """Normalised Ψ."""

    @classmethod
    def of(cls, generation: Generation) -> list["Links"]:
        """One for each level below the top."""
        topics = generation.placement.levels
        matrices = [Matrices.of(generation, depth) for depth in range(len(topics))]
        return [
            cls(
                *both,
                phis=(above.phi[WORDS], below.phi[WORDS]) if WORDS in below.phi else None,
                strengths=None if below.psi is None else quality.normalized_psi(below.psi).T,
            )
            for both, (above, below) in zip(pairwise(topics), pairwise(matrices), strict=True)
        ]

    @property
    def edges(self) -> Mask:
        return np.array([[a.id in t.parents for t in self.children] for a in self.parents])

    def scores(self, measure: str, reference: Reference) -> Floats:
        """NaN throughout if the measure needs a Φ that the model does not have."""
        above, below = ([shown_words(t) for t in level] for level in (self.parents, self.children))
        if measure == "embed_sim":
            return quality.embed_sim(above, below, reference.vectors)
        if measure == "cooc_sim":
            return quality.cooc_sim(above, below, reference.corpus)
        if self.phis is None:
            return np.full((len(above), len(below)), np.nan)
        return (
            quality.kl_sim(*self.phis) if measure == "kl_sim" else quality.hellinger_sim(*self.phis)
        )
