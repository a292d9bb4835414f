"""A collection as numbers: all that a model is shown."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from topicarta.arrays import Integers, Rows
from topicarta.corpus.counting import count_bags, count_labels, count_words
from topicarta.corpus.counts import Counts
from topicarta.corpus.document import TAGS, WORDS, Document
from topicarta.corpus.joining import Joiner
from topicarta.text.collocations import NO_PHRASES, Phraser
from topicarta.text.languages import UNKNOWN, Languages


@dataclass(frozen=True)
class Collection:
    modalities: Mapping[str, Counts]
    """Words, tags, and any others that documents have bags of."""
    sources: NDArray[np.object_]
    """The name of each document's source."""

    @classmethod
    def of(
        cls,
        documents: Sequence[Document],
        phraser: Phraser = NO_PHRASES,
        languages: Languages = UNKNOWN,
    ) -> "Collection":
        tags = count_labels(document.tags for document in documents)
        modalities = {WORDS: count_words(documents, phraser, languages), TAGS: tags}
        for name in sorted({name for d in documents for name in d.bags} - modalities.keys()):
            modalities[name] = count_bags([document.bags.get(name, {}) for document in documents])
        sources = [sys.intern(document.source) for document in documents]
        return cls(modalities, np.array(sources, np.object_))

    @classmethod
    def joined(cls, parts: Iterable["Collection"]) -> "Collection":
        """The documents of each part in turn; the parts need not be in memory together."""
        joiners: dict[str, Joiner] = {}
        sources: list[str] = []
        for part in parts:
            for name in [name for name in part.modalities if name not in joiners]:
                joiners[name] = Joiner()
                joiners[name].add(count_bags([{}] * len(sources)))
            for name, joiner in joiners.items():
                joiner.add(part.counts(name))
            sources += part.sources.tolist()
        modalities = {name: joiner.counts() for name, joiner in joiners.items()}
        return cls(modalities, np.array(sources, np.object_))

    def __len__(self) -> int:
        return len(self.sources)

    @property
    def words(self) -> Counts:
        return self.modalities[WORDS]

    @property
    def tags(self) -> Counts:
        return self.modalities[TAGS]

    @property
    def matrices(self) -> dict[str, Rows]:
        return {name: counts.merged for name, counts in self.modalities.items()}

    def take(self, rows: Integers) -> "Collection":
        if np.array_equal(rows, np.arange(len(self))):
            return self
        modalities = {name: counts.take(rows) for name, counts in self.modalities.items()}
        return Collection(modalities, self.sources[rows])

    def counts(self, modality: str) -> Counts:
        """A modality that no document has is empty."""
        return self.modalities.get(modality) or count_bags([{}] * len(self))
