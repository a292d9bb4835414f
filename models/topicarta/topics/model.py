"""What an index asks of a trained model, whatever its kind."""

from collections.abc import Mapping, Sequence
from typing import Protocol, Self

from topicarta.arrays import Floats, Integers, Rows
from topicarta.corpus.collection import Collection
from topicarta.topics.hierarchy import Hierarchy


class TopicModel(Protocol):
    @property
    def grows(self) -> bool:
        """Whether it can learn from changed documents and settings, and yet keep its topics."""

    @property
    def terms(self) -> Integers:
        """The terms that the model knows, as ids in the collection's vocabulary."""

    def words(self) -> list[Floats]:
        """(W, T) on each level: the topics as distributions over `terms`."""

    def infer(self, counts: Mapping[str, Rows]) -> list[Floats]:
        """Memberships (D, T) on each level, for counts over the collection's vocabularies."""

    def evidence(self, memberships: Sequence[Floats]) -> list[Floats]:
        """(D, T) on each level: what a document's path has the greatest sum of."""

    def link(self, memberships: Sequence[Floats]) -> tuple[Self, Hierarchy]:
        """Route documents down the edges. A topic that gets none is dropped from both."""

    def select(self, topics: Sequence[Integers]) -> Self:
        """Keep the given topics of each level, in the given order."""

    def translate(self, old: Collection, new: Collection) -> Self:
        """The same model over another collection's vocabularies."""
