"""Counts any number of documents, a part at a time, here or on a cluster."""

import random
from collections.abc import Iterator, Sequence
from functools import partial

from topicarta.corpus import Document
from topicarta.corpus.collection import Collection
from topicarta.corpus.counting import count_words
from topicarta.corpus.spool import Spool
from topicarta.executors import executor_at
from topicarta.index.catalog import Catalog
from topicarta.progress import track
from topicarta.text.collocations import Collocations, Phrasebook, Phraser
from topicarta.text.languages import Languages


def analyse(
    documents: Spool[Document], phraser: Phraser, languages: Languages, scheduler: str | None
) -> tuple[Catalog, Collection]:
    """Parts depend on the documents alone, so the result is the same wherever they are counted."""
    with executor_at(scheduler) as executor:
        if documents.part_count > 1 and isinstance(phraser, Collocations):
            learn = partial(_conventions, phraser, languages)
            [(phraser, languages)] = executor.map(learn, [_sample(documents)])
        parts = executor.map(partial(_count, phraser, languages), documents.parts())
        if documents.part_count == 1:
            return next(parts)
        catalogs = []

        def collections() -> Iterator[Collection]:
            for catalog, part in track(
                parts, "Analysing", unit="parts", total=documents.part_count
            ):
                catalogs.append(catalog)
                yield part

        collection = Collection.joined(collections())
    return Catalog.joined(catalogs), collection


def _sample(documents: Spool[Document]) -> list[Document]:
    """About one part's worth."""
    rng = random.Random(0)
    return [document for document in documents if rng.random() * documents.part_count < 1]


def _conventions(
    collocations: Collocations, languages: Languages, sample: Sequence[Document]
) -> tuple[Phrasebook, Languages]:
    """What all parts must agree on."""
    vocabulary = count_words(sample, collocations, languages).vocabulary
    return vocabulary.phrasebook, vocabulary.languages


def _count(
    phraser: Phraser, languages: Languages, documents: Sequence[Document]
) -> tuple[Catalog, Collection]:
    return Catalog.of(documents), Collection.of(documents, phraser, languages)
