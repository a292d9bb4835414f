"""The evidence about words that topics are held against."""

import logging
import secrets
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from os import PathLike
from pathlib import Path
from zipfile import BadZipFile

import msgspec
import numpy as np

from topicarta.arrays import Floats, members, with_values
from topicarta.corpus.counts import Counts
from topicarta.index.answers import Topic
from topicarta.index.evaluation.texts import Texts
from topicarta.index.votes import shown_words
from topicarta.quality import Cooccurrence, read_vectors, train_vectors
from topicarta.quality.vectors import find_key, parts_of, vectors_of

logger = logging.getLogger(__name__)

VectorFile = str | PathLike[str] | None


class Reference:
    """Knows the top words of `topics` as they are shown. Trained vectors are kept in `kept`."""

    def __init__(
        self, topics: Iterable[Topic], texts: Texts, vector_file: VectorFile, kept: Path
    ) -> None:
        self._words = sorted({word for topic in topics for word in shown_words(topic)})
        self._texts, self._vector_file, self._kept = texts, vector_file, kept
        self.corpus_name = texts.name
        self.vectors_name = Path(vector_file).name if vector_file else f"trained on {texts.name}"

    @cached_property
    def vectors(self) -> dict[str, Floats]:
        if self._vector_file:
            return read_vectors(self._vector_file, self._words)
        digest = self._texts.digest
        if (vectors := _load(self._kept, digest)) is None:
            logger.info("Training word vectors on %s. They are kept.", self._texts.name)
            vectors = train_vectors(self._texts.sentences())
            _keep(self._kept, digest, vectors)
        return vectors_of(self._words, vectors)

    @cached_property
    def corpus(self) -> Cooccurrence:
        """A phrase that is not one token here occurs in the documents that have all its words."""
        counts = self._texts.words
        terms = [self._terms(word) for word in self._words]
        sizes = np.array([len(each) for each in terms])
        uses = counts.matrix @ members(np.concatenate(terms), len(counts.vocabulary))
        owners = members(np.arange(len(terms)).repeat(sizes), len(terms)).T
        present, totals = (uses.sign() @ owners).tocsr(), (uses @ owners).tocsr()
        is_whole = with_values(present, present.data == sizes[present.indices])
        columns = (totals * is_whole * (1 / sizes)).tocsr()
        return Cooccurrence(columns, self._words, lambda: _peaks(counts))

    def _terms(self, word: str) -> list[int]:
        ids = self._texts.words.vocabulary.ids
        return [ids[key] if (key := find_key(part, ids)) else -1 for part in parts_of(word, ids)]


def _peaks(counts: Counts) -> Floats:
    """How often each document has its commonest content word."""
    content = counts.matrix[:, np.flatnonzero(counts.content | ~counts.content.any())]
    peaks: Floats = content.max(axis=1).toarray().clip(1)
    return peaks


def _load(path: Path, digest: str) -> dict[str, Floats] | None:
    """Vectors that are missing, damaged or of other texts are simply trained again."""
    with (
        suppress(OSError, ValueError, KeyError, EOFError, BadZipFile),
        path.open("rb") as file,
        np.load(file) as kept,
    ):
        if kept["digest"] == digest:
            words = msgspec.json.decode(kept["words"].tobytes(), type=list[str])
            return dict(zip(words, kept["vectors"], strict=True))
    return None


def _keep(path: Path, digest: str, vectors: dict[str, Floats]) -> None:
    words = np.frombuffer(msgspec.json.encode(list(vectors)), np.uint8)
    draft = path.with_suffix(f".{secrets.token_hex(4)}.npz")
    try:
        np.savez(draft, digest=digest, words=words, vectors=np.array(list(vectors.values())))
        draft.replace(path)
    except OSError as error:
        logger.warning("The vectors cannot be kept in %s: %s", path.parent, error.strerror)
    finally:
        with suppress(OSError):
            draft.unlink()
