"""The steps that every change to an index shares."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

from threadpoolctl import threadpool_limits

from topicarta.corpus import Document, Source, read_source
from topicarta.corpus.document import TAGS, WORDS
from topicarta.corpus.keys import came_from
from topicarta.corpus.report import counted
from topicarta.index import disk
from topicarta.index.generation import Generation, Origin
from topicarta.index.intake import Intake
from topicarta.index.placement import NO_TOPIC, Placement
from topicarta.index.settings import Settings
from topicarta.index.snapshot import current_generation
from topicarta.stores import DataSource, Draft

logger = logging.getLogger(__name__)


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
    stored: Callable[[str], Iterable[Document]] = lambda source: (),
) -> list[Document]:
    """Read each source with its fields, and with a field for each further modality.

    A file that cannot be read keeps the documents that are `stored` from it.
    """
    modalities = tuple(name for name in settings.modalities if name not in (WORDS, TAGS))
    given = (origins[source.name].fields for source in sources)
    fields = (replace(each, modalities=(*each.modalities, *modalities)) for each in given)
    documents = []
    for reading in map(read_source, sources, fields):
        documents += reading.documents
        if files := [skip.location for skip in reading.skipped if skip.is_file]:
            read = {document.key for document in reading.documents}
            missing = [each for each in stored(reading.source) if each.key not in read]
            documents += _from_files(missing, files)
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
