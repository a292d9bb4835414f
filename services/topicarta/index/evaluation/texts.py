"""The documents that a reference is drawn from."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from hashlib import sha256
from itertools import chain, compress
from typing import Self

import numpy as np

from topicarta.arrays import Floats, Integers
from topicarta.corpus import Document, as_sources, read_source
from topicarta.corpus.counting import count_words
from topicarta.corpus.counts import Counts
from topicarta.corpus.joining import join
from topicarta.corpus.sequences import BREAK
from topicarta.index.catalog import Catalog
from topicarta.index.snapshot import Snapshot
from topicarta.stores import DataSource
from topicarta.text import Languages
from topicarta.text.languages import UNKNOWN

_MOST_TRAINING_WORDS = 4_000_000
_MOST_REPEATS = 20


@dataclass(frozen=True)
class Texts:
    name: str
    words: Counts
    fingerprints: Integers
    documents: Callable[[], Iterable[Document]]

    @classmethod
    def of_index(cls, store: DataSource, snapshot: Snapshot) -> Self:
        generation, documents = snapshot.generation, partial(store.iter_documents, snapshot.name)
        words, fingerprints = generation.collection.words, generation.catalog.fingerprints
        return cls("the collection", words, fingerprints, documents)

    @classmethod
    def read(cls, given: object, languages: Languages = UNKNOWN) -> Self:
        """From anything that `Index.build` takes as sources."""
        sources = as_sources(given)
        documents = [document for source in sources for document in read_source(source).documents]
        name = ", ".join(source.name for source in sources)
        fingerprints = Catalog.of(documents).fingerprints
        return cls(
            name, count_words(documents, languages=languages), fingerprints, lambda: documents
        )

    @classmethod
    def pooled(cls, all_texts: Sequence["Texts"]) -> "Texts":
        """A text that several of them have counts once."""
        return reduce(cls._join, all_texts)

    def _join(self, other: "Texts") -> "Texts":
        is_new = ~np.isin(other.fingerprints, self.fingerprints)
        if not is_new.any():
            return self
        return Texts(
            "the collections together",
            join(self.words, other.words.take(np.flatnonzero(is_new))),
            np.r_[self.fingerprints, other.fingerprints[is_new]],
            lambda: chain(self.documents(), compress(other.documents(), is_new)),
        )

    @property
    def digest(self) -> str:
        lengths: Floats = self.words.matrix.sum(axis=1).round()
        return sha256(self.fingerprints.tobytes() + lengths.tobytes()).hexdigest()

    def sentences(self) -> list[list[str]]:
        """Each document's content terms in order; of a large corpus, every nth document's."""
        size = float(np.sum(self.words.matrix @ self.words.content))
        step, rng = int(size // _MOST_TRAINING_WORDS) + 1, random.Random(0)
        tokens, order = np.array(self.words.vocabulary.tokens, object), self.words.sequences
        is_content = np.append(self.words.content, False)  # The last stands for BREAK.

        def sentence(row: int) -> list[str]:
            terms = order.terms[order.ends[row] : order.ends[row + 1]]
            terms = _with_one_title(terms) if len(terms) else _shuffled(self.words, row, rng)
            return list(tokens[terms[is_content[terms]]])

        return list(map(sentence, range(0, len(self.fingerprints), step)))


def _with_one_title(terms: Integers) -> Integers:
    """A title is counted twice, as the first two paragraphs."""
    length = int(np.argmax(terms == BREAK)) + 1
    return terms[length:] if np.array_equal(terms[:length], terms[length : 2 * length]) else terms


def _shuffled(words: Counts, row: int, rng: random.Random) -> Integers:
    """A bag of words has no order, so any of its words may be another's context."""
    span = slice(*words.matrix.indptr[row : row + 2])
    repeats = words.matrix.data[span].round().clip(1, _MOST_REPEATS).astype(np.intp)
    terms = words.matrix.indices[span].repeat(repeats).tolist()
    rng.shuffle(terms)
    return np.array(terms, np.intp)
