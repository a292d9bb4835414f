"""Scores the pairs of topics between two levels."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from topicarta import quality
from topicarta.arrays import Floats, Mask
from topicarta.artm import Model
from topicarta.index.answers import Topic
from topicarta.index.evaluation.reference import Reference
from topicarta.index.generation import Generation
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
        model, pairs = generation.model, pairwise(generation.placement.levels)
        if not isinstance(model, Model):
            return [cls(*topics, phis=None, strengths=None) for topics in pairs]
        return [
            cls(*topics, phis=phis, strengths=quality.normalized_psi(below.psi).T)
            for topics, phis, below in zip(
                pairs, pairwise(model.words()), model.layers[1:], strict=True
            )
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
