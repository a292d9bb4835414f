"""The documents that a reference is drawn from."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from hashlib import sha256
from itertools import chain, compress, islice, repeat
from typing import Self

import numpy as np

from topicarta.arrays import Floats, Integers
from topicarta.corpus import Document, as_sources, read_source
from topicarta.corpus.counting import count_words, detect_languages
from topicarta.corpus.counts import Counts
from topicarta.corpus.document import WORDS
from topicarta.corpus.joining import join
from topicarta.index.catalog import Catalog
from topicarta.index.snapshot import Snapshot
from topicarta.stores import DataSource
from topicarta.text import Languages, is_content, split_words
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
        documents = list(islice(self.documents(), 0, None, int(size // _MOST_TRAINING_WORDS) + 1))
        languages, codes = detect_languages(documents, self.words.vocabulary.languages)
        terms, reader, rng = cache(_content_terms), cache(languages.reader), random.Random(0)

        def sentence(document: Document, code: str) -> list[str]:
            if WORDS in document.bags:
                return _shuffled(document.bags[WORDS], rng)
            chunks = languages.segment(f"{document.title} {document.text}", code).split()
            return list(chain.from_iterable(map(terms, chunks, repeat(reader(code)))))

        return list(map(sentence, documents, codes))


def _content_terms(chunk: str, term_of: Callable[[str], str]) -> list[str]:
    return list(filter(is_content, map(term_of, split_words(chunk))))


def _shuffled(bag: dict[str, float], rng: random.Random) -> list[str]:
    """A bag of words has no order, so any of its words may be another's context."""
    words = [word for word, n in bag.items() for _ in range(min(round(n), _MOST_REPEATS) or 1)]
    rng.shuffle(words)
    return words
