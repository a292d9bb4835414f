"""The heterogeneous algorithm: a trained hierarchy takes in new documents and keeps its topics."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

import numpy as np

from topicarta.arrays import Floats, Integers, Mask, normalize
from topicarta.artm.features import Features
from topicarta.artm.founding import fresh_seeds
from topicarta.artm.model import Model
from topicarta.artm.novelty import SMALLEST_NEW_TOPIC, Arrivals
from topicarta.artm.recipe import Recipe
from topicarta.artm.seeding import seed_phi, softened
from topicarta.artm.sources import balanced_weights
from topicarta.artm.training import Seeder, Seeds, Trainer, main_topics
from topicarta.corpus.collection import Collection
from topicarta.topics import UNPLACED


class Grower:
    """`model` is over the vocabularies of `collection`, and has not seen its `fresh` documents."""

    def __init__(self, collection: Collection, model: Model, fresh: Mask, recipe: Recipe) -> None:
        self._collection, self._model, self._fresh, self._recipe = collection, model, fresh, recipe
        self._rng = np.random.default_rng(recipe.seed)
        self._weights = np.ones(len(collection), np.float32)
        if recipe.growth.balance:
            self._weights = balanced_weights(collection.sources)

    @cached_property
    def memberships(self) -> list[Floats]:
        """Where the model puts every document before it has grown."""
        return self._model.infer(self._collection.matrices)

    def sees_new_subjects(self) -> bool:
        """Whether growing would open any topic."""
        if self._fresh.sum() < SMALLEST_NEW_TOPIC:
            return False
        above = [self._trainer.roots, *self._topics]
        levels = range(len(self._model.layers))
        return any(self._new_subjects(depth, above[depth], None).max() >= 0 for depth in levels)

    def grow(
        self, quotas: Sequence[int] | None = None, deeper: Sequence[int] = ()
    ) -> tuple[Model, list[Floats]]:
        """Open `quotas` topics on each level, or else those that are called for.

        `deeper` gives the numbers of topics on levels to add below.
        """
        model, _ = self._model, self._topics
        del self.memberships  # They are large, and only their main topics are needed from here on.
        openings: Sequence[int | None] = quotas or [None] * len(model.layers)
        for included in self._batches():
            seeders: list[Seeder] = [
                partial(self._seed, model, *each) for each in enumerate(openings)
            ]
            seeders += [partial(fresh_seeds, self._trainer, count, self._rng) for count in deeper]
            model, memberships = self._trainer.train(seeders, self._weights * included)
            openings, deeper = [0] * len(model.layers), ()
        return model, memberships

    @cached_property
    def _topics(self) -> list[Integers]:
        """Each document's main topic on each level, before the model has grown."""
        return list(map(main_topics, self.memberships))

    @cached_property
    def _trainer(self) -> Trainer:
        weights = self._weights * (self._recipe.growth.new_words or ~self._fresh)
        features = Features.of(self._collection, self._recipe, weights, self._model.features.terms)
        return Trainer(self._collection, features, self._recipe)

    def _batches(self) -> Iterator[Mask]:
        """The documents to train on, each time with another random batch of the new ones."""
        included, waiting = ~self._fresh, self._rng.permutation(np.flatnonzero(self._fresh))
        share = self._recipe.growth.batch
        while True:
            size = max(int(share * included.sum()), 1) if share else len(waiting)
            included[waiting[:size]] = True
            yield included
            if not len(waiting := waiting[size:]):
                return

    def _seed(self, model: Model, depth: int, quota: int | None, groups: Integers) -> Seeds:
        layer, trainer = model.layers[depth], self._trainer
        phi = np.zeros((trainer.n_dw.shape[1], len(layer.numbers)), np.float32)
        for name, rows in trainer.features.rows.items():
            if name in model.features.tokens:
                old, new = model.features.tokens[name], trainer.features.tokens[name]
                _, there, here = np.intersect1d(old, new, assume_unique=True, return_indices=True)
                phi[rows][here] = normalize(layer.phi[model.features.rows[name]][there], axis=0)
        phi = softened(phi, trainer.n_dw)
        if (labels := self._new_subjects(depth, groups, quota)).max() >= 0:
            phi = np.hstack([phi, seed_phi(trainer.n_dw, labels)])
        opened = layer.numbers.max() + 1 + np.arange(phi.shape[1] - len(layer.numbers))
        return Seeds(phi, np.concatenate([layer.numbers, opened]))

    def _new_subjects(self, depth: int, groups: Integers, quota: int | None) -> Integers:
        if quota == 0 or not self._recipe.growth.new_topics:
            return np.full(len(groups), UNPLACED)
        settled = np.where(self._fresh, UNPLACED, self._topics[depth])
        arrivals = Arrivals(
            self._trainer.vectors,
            settled,
            # Old documents that no topic took are still waiting for theirs.
            parents=np.where(settled == UNPLACED, groups, UNPLACED),
            known_parents=self._model.layers[depth].psi.shape[1],
        )
        return arrivals.new_subjects(self._rng, quota)
