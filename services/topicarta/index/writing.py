"""The steps that every change to an index shares."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

from threadpoolctl import threadpool_limits

from topicarta.artm.engines import engine_named
from topicarta.corpus import Document, Source
from topicarta.corpus.document import TAGS, WORDS
from topicarta.corpus.keys import came_from
from topicarta.corpus.reading import stream_source
from topicarta.corpus.report import Report, counted
from topicarta.corpus.spool import Spool
from topicarta.executors import executor_at
from topicarta.index import disk
from topicarta.index.generation import Generation, Origin
from topicarta.index.intake import Intake
from topicarta.index.placement import NO_TOPIC, Placement
from topicarta.index.settings import Settings
from topicarta.index.snapshot import current_generation
from topicarta.stores import DataSource, Draft

logger = logging.getLogger(__name__)


def check_means(settings: Settings) -> None:
    """Fail before anything is read if the engine or the cluster cannot be used."""
    engine_named(settings.engine)
    with executor_at(settings.scheduler):
        pass


@contextmanager
def revising(store: DataSource) -> Iterator[tuple[Draft, str, Generation]]:
    """A draft, with the name and the contents of the generation that it is to follow."""
    with store.writing() as draft:
        name = current_generation(store)
        yield draft, name, disk.load(store.files(name))


def read_all(
    sources: Sequence[Source],
    origins: Mapping[str, Origin],
    settings: Settings,
    missing: Callable[[str, Sequence[str]], Sequence[Document]] | None = None,
) -> Spool[Document]:
    """Read each source with its fields, and with a field for each further modality.

    A file that cannot be read keeps its documents among those `missing(source, keys read)`.
    """
    modalities = tuple(name for name in settings.modalities if name not in (WORDS, TAGS))
    documents = Spool(Document)
    for source in sources:
        given, report, keys = origins[source.name].fields, Report(), []
        fields = replace(given, modalities=(*given.modalities, *modalities))
        for document in stream_source(source, fields, report):
            documents.append(document)
            keys.append(document.key)
        if missing and (files := [skip.location for skip in report.skipped if skip.is_file]):
            documents.extend(_from_files(missing(source.name, keys), files))
    return documents


def _from_files(documents: Sequence[Document], files: Sequence[str]) -> Iterator[Document]:
    for file in files:
        if own := [document for document in documents if came_from(document, file)]:
            logger.warning("Keeping %s from the last good %s.", counted(len(own), "document"), file)
            yield from own


@contextmanager
def computing(intake: Intake, draft: Draft, last: str | None = None) -> Iterator[None]:
    """Store the documents while the block trains on their counts."""
    # BLAS threads would fight the kernel's own, and their number would sway the rounding.
    with ThreadPoolExecutor(1) as background, threadpool_limits(1):
        saved = background.submit(intake.save_documents, draft, last)
        yield
        saved.result()


def summarize(placement: Placement) -> None:
    counts = " + ".join(str(len(level)) for level in placement.levels)
    size, plural = counted(len(placement.paths), "document"), "s" * (counts != "1")
    logger.info("The map has %s in %s topic%s.", size, counts, plural)
    if unplaced := int(placement.under([NO_TOPIC]).sum()):
        logger.warning("Unplaced for lack of usable words, but searchable: %s.", f"{unplaced:,}")
