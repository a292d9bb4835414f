"""Train(documents, initial Φ): fits a hierarchy one level after another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from topicarta.arrays import Floats, Integers, Rows, blocks, normalize, sum_by
from topicarta.artm.engines import engine_named
from topicarta.artm.features import Features
from topicarta.artm.model import Layer, Model
from topicarta.artm.problem import NO_BACKGROUND, Problem
from topicarta.artm.recipe import Recipe
from topicarta.artm.regularizers import Regularizer, SmoothPhi
from topicarta.artm.sources import background_groups
from topicarta.corpus.collection import Collection
from topicarta.corpus.document import WORDS
from topicarta.stacks import Stack
from topicarta.topics import UNPLACED

_SEED_WORD_STRENGTH = 0.2


@dataclass(frozen=True)
class Seeds:
    """Where one level starts."""

    phi: Floats
    """(W, T), on any scale."""
    numbers: Integers


Seeder = Callable[[Integers], Seeds]
"""Finds a level's seeds, given each document's main topic on the level above."""


class Trainer:
    def __init__(self, collection: Collection, features: Features, recipe: Recipe) -> None:
        self.features, self.recipe = features, recipe
        self._vectors = Stack(features.vectors(x) for _, x in blocks(collection.words.merged))
        self.n_dw = features.weigh(collection.matrices)
        self._tokens = features.names(collection)
        groups = background_groups(collection.sources)
        self._backgrounds = np.where(recipe.background, groups, NO_BACKGROUND)
        self._engine = engine_named(recipe.engine)

    @property
    def vectors(self) -> Rows:
        """The documents' words as TF-IDF rows of unit length, from which seeds are found."""
        return self._vectors.matrix()

    @property
    def roots(self) -> Integers:
        """Each document's topic above the top level."""
        return np.where(np.diff(self.vectors.indptr) > 0, 0, UNPLACED)

    def train(self, seeders: Sequence[Seeder], weights: Floats) -> tuple[Model, list[Floats]]:
        """Fit a level from each seeder, and return the model with its memberships (D, T).

        `weights` (D) say how much each document counts towards Φ.
        """
        layers, memberships = [], []
        groups, parents = self.roots, self.n_dw[:0]
        for depth, seeder in enumerate(seeders):
            problem = self._problem(depth, seeder(groups), parents, weights)
            fit = self._engine(problem)
            n_t = fit.sizes[: problem.visible_count]
            psi = fit.psi[: problem.visible_count] if depth else n_t[:, None]
            phi, background = np.hsplit(fit.phi, [problem.visible_count])
            numbers = np.array(problem.numbers)
            layers.append(Layer(phi, background, normalize(psi, axis=0), numbers, fit.passes))
            memberships.append(layers[-1].infer(self.n_dw))
            groups, parents = main_topics(memberships[-1]), self.pseudo_documents(phi, n_t)
        return Model(self.features, tuple(layers)), memberships

    def pseudo_documents(self, phi: Floats, n_a: Floats) -> Rows:
        """Each parent's n_wa as a document of the next level, whose θ there is the parent's Ψ."""
        n_aw = phi.T * (self.recipe.parent_weight * n_a[:, None])
        n_w: Floats = self.n_dw.sum(axis=0)
        for rows in self.features.rows.values():
            n_aw[:, rows] *= n_w[rows].sum() / n_w.sum()
        # The long tail of a topic is most of its non-zeros and next to none of its weight.
        return sparse.csr_array((n_aw * (phi.T * len(phi) > 0.1)).astype(np.float32))

    def _problem(self, depth: int, seeds: Seeds, parents: Rows, weights: Floats) -> Problem:
        backgrounds = sum_by(self._backgrounds, self.n_dw).T
        phi = np.hstack([seeds.phi, backgrounds], dtype=np.float32)
        for rows in self.features.rows.values():
            phi[rows] = normalize(phi[rows], axis=0)
        return Problem(
            self.n_dw,
            phi,
            self.recipe.passes,
            modalities=self.features.rows,
            regularizers=self._regularizers(depth),
            tokens=self._tokens,
            numbers=seeds.numbers.tolist(),
            background_count=backgrounds.shape[1],
            parents=parents,
            backgrounds=self._backgrounds,
            weights=weights,
            scheduler=self.recipe.scheduler,
        )

    def _regularizers(self, depth: int) -> list[Regularizer]:
        steering = [
            SmoothPhi(
                strength=_SEED_WORD_STRENGTH,
                levels=(0,),
                topics=(n,),
                modalities=(WORDS,),
                words=words,
            )
            for n, words in enumerate(self.recipe.seed_words)
        ]
        chosen = [*self.recipe.regularizers, *steering]
        return [each for each in chosen if each.levels is None or depth in each.levels]


def main_topics(memberships: Floats) -> Integers:
    return np.where(memberships.any(axis=1), memberships.argmax(axis=1), UNPLACED)
