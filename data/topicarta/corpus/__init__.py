"""Documents, and the readers that get them out of people's files."""

from topicarta.corpus.document import Document
from topicarta.corpus.fields import Fields
from topicarta.corpus.files import STORE_FOLDER
from topicarta.corpus.reading import Reading, read_source, read_upload
from topicarta.corpus.report import Skip
from topicarta.corpus.samples import sample_sources
from topicarta.corpus.sources import Source, as_sources

__all__ = [
    "STORE_FOLDER",
    "Document",
    "Fields",
    "Reading",
    "Skip",
    "Source",
    "as_sources",
    "read_source",
    "read_upload",
    "sample_sources",
]
