"""Word vectors through gensim: from a user's file, or trained on a corpus."""

import re
import struct
import zlib
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from topicarta.arrays import Floats
from topicarta.errors import InputError
from topicarta.quality.words import Vectors, Words
from topicarta.text import is_content, split_words, term_of

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_TAGGED = re.compile(r"(.+)_[A-Z]+")
_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*\d+\s+\d+\s*")
_TEXT_ROW = re.compile(rb"\S+(?: +[-+.\deE]+){2,}\s*")
_MALFORMED = (ValueError, EOFError, AssertionError, NotImplementedError, struct.error, zlib.error)
_LONGEST_LINE = 1 << 20
_WORDS_TO_SEE = 10_000_000
"""A small corpus is gone through more often, until training has seen about this many words."""
_FEWEST_EPOCHS, _MOST_EPOCHS = 3, 40


def read_vectors(path: str | PathLike[str], words: Iterable[str]) -> dict[str, Floats]:
    """The vectors of `words` in a word2vec (text or binary), GloVe or fastText file.

    Keys may carry a part of speech, as RusVectores' `word_NOUN`; the first such key counts.
    """
    try:
        vectors = _load(Path(path).resolve())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    except _MALFORMED as error:
        raise InputError(
            f"{path}: not whole word vectors in word2vec's or fastText's format ({error!s:.80})"
        ) from error
    except MemoryError as error:
        raise InputError(f"{path}: too many vectors for this machine's memory") from error
    tagged = (match for key in reversed(vectors.index_to_key) if (match := _TAGGED.fullmatch(key)))
    keys = {match[1]: match[0] for match in tagged} | {key: key for key in vectors.index_to_key}
    # fastText makes a vector for any other word from its letters.
    has_subwords = getattr(vectors, "bucket", 0) > 0
    return _gather(words, keys, lambda key: vectors[keys.get(key, key)], has_subwords)


def train_vectors(documents: Sequence[Words], seed: int = 0) -> dict[str, Floats]:
    """Train word2vec on lists of tokens. The same documents and seed give the same vectors."""
    from gensim.models.word2vec import MAX_WORDS_IN_BATCH as LONGEST
    from gensim.models.word2vec import Word2Vec

    # gensim ignores what a text has past its limit, and more than one worker is not repeatable.
    texts = [text[at : at + LONGEST] for text in documents for at in range(0, len(text), LONGEST)]
    model = Word2Vec(vector_size=100, window=15, min_count=2, alpha=0.05, workers=1, seed=seed)
    model.build_vocab(texts)
    if len(model.wv) < 2:
        return {}
    epochs = np.clip(_WORDS_TO_SEE // model.corpus_total_words, _FEWEST_EPOCHS, _MOST_EPOCHS)
    model.train(texts, total_examples=len(texts), epochs=int(epochs))
    # All vectors lean one way, the more so in a small corpus, which would make all words alike.
    centred = model.wv.vectors - model.wv.vectors.mean(axis=0)
    return dict(zip(model.wv.index_to_key, centred, strict=True))


def vectors_of(words: Iterable[str], vectors: Vectors) -> dict[str, Floats]:
    """Look words up as `read_vectors` does."""
    return _gather(words, vectors, vectors.__getitem__)


def find_key(word: str, keys: Container[str]) -> str | None:
    """A word or phrase as it is written, else as a lemma or in lower case, joined in any way."""
    return next((key for key in _spellings(word) if key in keys), None)


def parts_of(word: str, keys: Container[str]) -> list[str]:
    """A word or phrase itself if it has a key, and else its words."""
    return [word] if find_key(word, keys) else _content_words(word)


def _content_words(phrase: str) -> list[str]:
    """Without the "of" in "speed of light", which a phrase's token leaves out too."""
    words = split_words(phrase)
    return [word for word in words if len(words) == 1 or is_content(term_of(word))] or [phrase]


def _spellings(word: str) -> Iterator[str]:
    yield word
    terms = [term_of(part) for part in _content_words(word) if part]
    for forms in (word.split(), terms, word.lower().split()):
        for joint in (" ", "_", "::"):
            yield (key := joint.join(forms))
            yield key.replace("ё", "е")


def _gather(
    words: Iterable[str],
    keys: Container[str],
    vector: Callable[[str], Floats],
    has_subwords: bool = False,
) -> dict[str, Floats]:
    """A phrase without a vector of its own takes the mean of those that its words have."""
    found = {}
    for word in words:
        parts = parts_of(word, keys)
        own = (find_key(part, keys) or (part if has_subwords else None) for part in parts)
        rows = [vector(key) for key in own if key]
        if rows and np.isfinite(rows).all():
            found[word] = np.mean(rows, axis=0)
    return found


def _load(path: Path) -> Any:
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors
    from gensim.utils import open as open_unpacked

    with open_unpacked(str(path), "rb") as file:
        first, second = file.readline(_LONGEST_LINE), file.readline(_LONGEST_LINE)
    if first.startswith(_FASTTEXT_MAGIC):
        return load_facebook_vectors(str(path))
    has_header = bool(_HEADER.fullmatch(first))
    if not (has_header or _TEXT_ROW.fullmatch(first)):
        raise ValueError("its first line is neither two numbers nor a word with its vector")
    is_binary = has_header and not _TEXT_ROW.fullmatch(second)
    return KeyedVectors.load_word2vec_format(
        str(path),
        binary=is_binary,
        no_header=not has_header,
        encoding="utf-8-sig",
        unicode_errors="replace",
    )
