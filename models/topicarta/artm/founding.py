"""The concat algorithm: a hierarchy from nothing, over all documents at once."""

import logging
from collections.abc import Sequence
from functools import partial

import numpy as np

from topicarta.arrays import Floats, Integers, top
from topicarta.artm.features import Features
from topicarta.artm.model import Model
from topicarta.artm.recipe import Recipe
from topicarta.artm.seeding import seed_phi, split
from topicarta.artm.training import Seeds, Trainer
from topicarta.corpus.collection import Collection
from topicarta.corpus.selection import find_terms
from topicarta.errors import InputError
from topicarta.topics import UNPLACED

logger = logging.getLogger(__name__)


def found(
    collection: Collection, topic_counts: Sequence[int], recipe: Recipe
) -> tuple[Model, list[Floats]]:
    """Fit a level for each of `topic_counts`; one may get fewer if documents do not fill it."""
    weights = np.ones(len(collection), np.float32)
    features = Features.of(collection, recipe, weights, known=np.arange(0))
    trainer = Trainer(collection, features, recipe)
    rng = np.random.default_rng(recipe.seed)
    if len(recipe.seed_words) > topic_counts[0]:
        raise InputError(
            f"seed_words has {len(recipe.seed_words)} groups, but the top level has only "
            f"{topic_counts[0]} topics"
        )

    steered = _steered(collection, trainer, topic_counts[0])
    seeders = [partial(fresh_seeds, trainer, count, rng) for count in topic_counts]
    seeders[0] = partial(seeders[0], steered=steered)
    return trainer.train(seeders, weights)


def fresh_seeds(
    trainer: Trainer,
    count: int,
    rng: np.random.Generator,
    groups: Integers,
    steered: Integers | None = None,
) -> Seeds:
    """Seed `count` topics within `groups`; the first of them from the `steered` documents."""
    if trainer.recipe.start == "random":
        return Seeds(rng.random((trainer.n_dw.shape[1], count)), np.arange(count))
    steered = np.full(len(groups), UNPLACED) if steered is None else steered
    first = steered.max() + 1
    rest = split(trainer.vectors, np.where(steered < 0, groups, UNPLACED), count - first, rng)
    phi = seed_phi(trainer.n_dw, np.where(rest < 0, steered, first + rest))
    return Seeds(phi, np.arange(phi.shape[1]))


def _steered(collection: Collection, trainer: Trainer, topic_count: int) -> Integers:
    """Start topic n from the documents in which the nth group of seed words weighs the most."""
    labels = np.full(len(collection), UNPLACED)
    for number, words in enumerate(trainer.recipe.seed_words):
        if unknown := [word for word in words if not len(find_terms([word], collection.words))]:
            logger.warning("No document has these seed words: %s.", ", ".join(unknown))
        columns = np.isin(trainer.features.terms, find_terms(words, collection.words))
        scores = trainer.vectors @ columns.astype(np.float32) * (labels == UNPLACED)
        if not scores.any():
            raise InputError(f"no document is left for the seed words {', '.join(words)}")
        labels[top(scores, max(len(collection) // topic_count // 2, 1))] = number
    return labels
