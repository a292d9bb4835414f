"""Reads a typed query as terms of the collection."""

from dataclasses import dataclass

from topicarta.corpus.vocabulary import Vocabulary
from topicarta.text import WORD, is_stop_word, term_of

LONGEST_STRICT_QUERY = 3
"""A query of more words describes a subject, rather than asking for those very words."""


@dataclass(frozen=True)
class Clause:
    """One word of a query. A document has it if it has any of the terms."""

    terms: tuple[int, ...]
    completions: tuple[int, ...] = ()
    """Other terms that the word may be the start of."""
    prefix: str = ""


Query = tuple[Clause, ...]


def parse_query(text: str, vocabulary: Vocabulary) -> Query:
    """The last word is also a prefix, unless something follows it. Stop words count only alone."""
    words = list(WORD.finditer(text))
    words = [word for word in words if _is_telling(word[0], text)] or words
    distinct = {term_of(word[0]): word for word in words}.values()
    is_long = len(distinct) > LONGEST_STRICT_QUERY
    return tuple(
        _clause(word[0], vocabulary, is_prefix=word.end() == len(text), with_relatives=is_long)
        for word in distinct
    )


def _is_telling(word: str, text: str) -> bool:
    """Not a stop word, or one that stands out as an acronym: "US policy"."""
    stands_out = len(word) > 1 and word.isupper() and not text.isupper()
    return stands_out or not is_stop_word(term_of(word))


def _clause(word: str, vocabulary: Vocabulary, *, is_prefix: bool, with_relatives: bool) -> Clause:
    """Capitals ask for just the acronym, if the collection has it; lower case finds it too."""
    typed, plain = term_of(word), term_of(word.lower())
    if typed != plain and typed in vocabulary.ids:
        return Clause((vocabulary.ids[typed],))
    inflected = [vocabulary.ids[plain]] if plain in vocabulary.ids else []
    related = vocabulary.relatives(plain) if with_relatives else []
    terms = tuple(dict.fromkeys(inflected + vocabulary.written_as(word) + related))
    if not is_prefix:
        return Clause(terms)
    return Clause(terms, tuple(t for t in vocabulary.completions(word) if t not in terms), word)
