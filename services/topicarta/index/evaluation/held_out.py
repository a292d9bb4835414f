"""Perplexity on documents that the scored model has never seen."""

import logging
from dataclasses import replace
from itertools import compress

import numpy as np
from threadpoolctl import threadpool_limits

from topicarta.arrays import members, normalize
from topicarta.corpus import Document
from topicarta.corpus.counting import count_like
from topicarta.corpus.spool import Spool
from topicarta.errors import InputError
from topicarta.index.assembling import assemble
from topicarta.index.evaluation.records import HeldOut, score_of
from topicarta.index.evaluation.texts import Texts
from topicarta.index.generation import Generation
from topicarta.index.intake import Intake
from topicarta.index.settings import Settings
from topicarta.quality import perplexity

logger = logging.getLogger(__name__)

Perplexities = tuple[HeldOut | None, dict[int, float | None]]
"""How they were measured, and the perplexity of each level."""

_FOLDS = 10


def on_other_texts(generation: Generation, texts: Texts) -> Perplexities:
    """Score the index's own model, on those of the texts that the index does not hold."""
    is_unseen = ~np.isin(texts.fingerprints, generation.catalog.fingerprints)
    if not is_unseen.any():
        raise InputError(f"the index holds every text of {texts.name}, so none is held out")
    held = list(compress(texts.documents(), is_unseen))
    return _score(generation, held, f"{texts.name}, less what the index holds")


def by_refitting(generation: Generation, own: Texts) -> Perplexities:
    """Train a twin, with the index's settings, on nine texts in ten; score it on the rest."""
    from topicarta.artm.strategies import train

    # The text decides its side, so copies stay together and all indexes hold out the same ones.
    is_held = own.fingerprints % _FOLDS == 0
    if is_held.all() or not is_held.any():
        raise InputError("the index has too few documents to hold a tenth out")
    logger.info("Training a twin of the model without a tenth of the documents.")
    documents, settings = list(own.documents()), Settings.of(generation.lineage.settings)
    intake = Intake.first(Spool(Document, compress(documents, ~is_held)), settings)
    topic_counts = [len(level) for level in generation.placement.levels]
    with threadpool_limits(1):
        trained = train(intake.collection, topic_counts, settings)
    twin, _ = assemble(intake, trained, replace(generation.lineage, cuts=()), ~intake.counted)
    held = list(compress(documents, is_held))
    return _score(twin, held, "a tenth of the collection, under a twin trained on the rest")


def _score(generation: Generation, documents: list[Document], method: str) -> Perplexities:
    held = count_like(documents, generation.postings.vocabulary)
    model, seen = generation.model, generation.collection.words
    tokens = [seen.vocabulary.tokens[term] for term in model.terms.tolist()]
    counts = held.merged @ members(held.vocabulary.find(tokens), len(held.vocabulary))
    # The words' frequencies in training stand in for the hidden background topics.
    frequencies = normalize(seen.merged.sum(axis=0)[model.terms, None], axis=0)
    described = HeldOut(
        method=method,
        documents=counts.shape[0],
        known_share=round(float(counts.sum() / (np.sum(held.merged @ held.content) or 1)), 4),
        baseline=score_of(perplexity(counts, frequencies)),
    )
    phis = (np.hstack([phi, frequencies]) for phi in model.words())
    return described, dict(enumerate(score_of(perplexity(counts, phi)) for phi in phis))
