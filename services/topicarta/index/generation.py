"""One immutable state of an index."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from topicarta.arrays import Integers, Mask, Rows
from topicarta.artm import Model
from topicarta.corpus import Fields, Source
from topicarta.corpus.collection import Collection
from topicarta.corpus.counts import Counts
from topicarta.corpus.document import WORDS
from topicarta.corpus.sequences import Sequences
from topicarta.hlta import TreeModel
from topicarta.index.answers import Region, SourceSize
from topicarta.index.catalog import Catalog
from topicarta.index.placement import Placement
from topicarta.search import Postings
from topicarta.stacks import Stack, passing_blocks, release_rows

AnyModel: TypeAlias = Model | TreeModel
"""The kinds of `TopicModel` that an index can store."""
Edge: TypeAlias = tuple[int, int]
"""The ids of a parent and of its child."""


@dataclass(frozen=True)
class Origin:
    """How a source was read."""

    fields: Fields
    place: str
    """A digest of its path; empty for records given in Python."""

    @classmethod
    def of(cls, source: Source, fields: Fields) -> "Origin":
        path = source.content
        return cls(
            fields, sha256(bytes(path.resolve())).hexdigest()[:16] if isinstance(path, Path) else ""
        )


@dataclass(frozen=True, kw_only=True)
class Lineage:
    """What the next generation needs to know of this one and those before it."""

    settings: dict[str, Any]
    origins: dict[str, Origin]
    next_id: int = 1
    """No topic has had this id, or a higher one."""
    earlier: tuple[tuple[Region, ...], ...] = ()
    """The map as it was first built, and after later changes to its set of topics."""
    deleted: int = 0
    """Documents that have gone since the model was trained."""
    cuts: tuple[Edge, ...] = ()
    """The model's edges that pruning has taken off the map."""


@dataclass(frozen=True, kw_only=True)
class Generation:
    """All that answers are computed from. A document is a row, and the store has its text."""

    lineage: Lineage
    sources: tuple[SourceSize, ...]
    """In the order of their rows."""
    catalog: Catalog
    postings: Postings
    side_modalities: Mapping[str, Counts]
    """Tags, and any others; the postings hold the words."""
    model: AnyModel
    untrained: Mask
    """Documents that were placed without retraining."""
    placement: Placement
    unpruned: Placement | None = None
    """The map before it was pruned, until documents change."""

    @cached_property
    def collection(self) -> Collection:
        """A copy of all the counts, by document. Answering never needs it."""
        words = self._words(self.postings.counts, self.postings.sequences)
        return Collection({WORDS: words, **self.side_modalities}, self._source_names())

    def part(self, rows: Integers) -> Collection:
        """`collection.take(rows)`, at the cost in memory of just those documents."""
        words = self._words(self.postings.counts[:, rows], self.postings.sequences.take(rows))
        sides = {name: each.take(rows) for name, each in self.side_modalities.items()}
        modalities = {WORDS: words.take(np.arange(len(rows))), **sides}
        return Collection(modalities, self._source_names()[rows])

    def _words(self, by_term: Rows, order: Sequences) -> Counts:
        matrix = Stack(passing_blocks(by_term.T.tocsr())).matrix()
        release_rows(by_term)
        return Counts(self.postings.vocabulary, matrix, self.postings.content, order)

    def _source_names(self) -> NDArray[np.object_]:
        names = np.array([source.name for source in self.sources], np.object_)
        return names.repeat([source.size for source in self.sources])
