"""Documents, and the readers that get them out of people's files."""

from topicarta.corpus.document import Document

__all__ = ["Document"]
