"""From sources to a published generation."""

import logging
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from threadpoolctl import threadpool_limits

from topicarta.arrays import Integers
from topicarta.artm.training import train
from topicarta.corpus import Document, Fields, Source, read_source
from topicarta.corpus.collection import Collection
from topicarta.index.answers import SourceSize
from topicarta.index.charting import chart, spectrum_orders
from topicarta.index.generation import Generation
from topicarta.index.placement import NO_TOPIC, Placement
from topicarta.index.settings import Settings
from topicarta.search import Postings
from topicarta.stores import DataSource
from topicarta.topics import plan_levels

logger = logging.getLogger(__name__)


def build(store: DataSource, sources: Sequence[Source], fields: Fields, settings: Settings) -> None:
    """Publish a new generation, or else leave the store as it was."""
    with store.writing() as draft, ThreadPoolExecutor(1) as background:
        documents = [d for source in sources for d in read_source(source, fields).documents]
        collection = Collection.of(documents)
        saved = background.submit(draft.save_documents, documents)
        # BLAS threads would fight the kernel's own, and their number would sway the rounding.
        with threadpool_limits(1):
            generation = _compute(documents, collection, settings)
        generation.save(draft.folder)
        saved.result()
    _summarize(generation.placement, settings)


def _compute(
    documents: Sequence[Document], collection: Collection, settings: Settings
) -> Generation:
    postings = Postings.of(collection)
    topic_counts = plan_levels(len(documents), settings.topics)
    model, hierarchy = train(collection, topic_counts, settings.seed)
    orders = spectrum_orders(hierarchy)
    sizes = Counter(document.source for document in documents)
    return Generation(
        settings=settings,
        sources=tuple(SourceSize(*item) for item in sizes.items()),
        keys=np.array([document.key for document in documents], np.bytes_),
        originals=_originals(documents),
        postings=postings,
        tags=collection.tags,
        model=model.select(orders),
        placement=chart(hierarchy.select(orders), collection, postings),
    )


def _originals(documents: Sequence[Document]) -> Integers:
    first: dict[str, int] = {}
    rows = (first.setdefault(d.text or d.title, row) for row, d in enumerate(documents))
    return np.fromiter(rows, np.int32)


def _summarize(placement: Placement, settings: Settings) -> None:
    counts = tuple(map(len, placement.levels))
    built = " + ".join(map(str, counts))
    if settings.topics and counts != settings.topics:
        asked = " + ".join(map(str, settings.topics))
        logger.warning("The documents fill only %s of the %s topics asked for.", built, asked)
    logger.info("Mapped %s documents into %s topics.", f"{len(placement.paths):,}", built)
    if unplaced := int(placement.under([NO_TOPIC]).sum()):
        logger.warning("Unplaced for lack of usable words, but searchable: %s.", f"{unplaced:,}")
