"""A collection as numbers: all that a model is shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from topicarta.arrays import Integers, Mask
from topicarta.corpus.counts import Counts, count_tags, count_words
from topicarta.corpus.document import Document
from topicarta.text import is_content


@dataclass(frozen=True)
class Collection:
    words: Counts
    tags: Counts
    sources: Integers
    """The number of each document's source, in order of appearance."""

    @classmethod
    def of(cls, documents: Sequence[Document]) -> "Collection":
        numbers: dict[str, int] = {}
        sources = [numbers.setdefault(document.source, len(numbers)) for document in documents]
        return cls(count_words(documents), count_tags(documents), np.array(sources))

    def __len__(self) -> int:
        return len(self.sources)

    @cached_property
    def content(self) -> Mask:
        """Which terms can say what a document is about."""
        return np.fromiter(map(is_content, self.words.vocabulary.tokens), np.bool_)
