"""Reads a typed query as terms of the collection."""

from collections.abc import Iterable
from dataclasses import dataclass

import regex

from topicarta.search.postings import Postings
from topicarta.search.syntax import Filter, take_apart
from topicarta.text import WORD, is_function_word, is_stop_word, split_words, term_of

LONGEST_STRICT_QUERY = 3
"""A query of more words describes a subject, rather than asking for those very words."""

_SHOUTING = 0.05
"""Capitals in fewer documents than this share of the plain word's are emphasis, not an acronym."""


@dataclass(frozen=True)
class Clause:
    """One word of a query. A document has it if it has any of the terms."""

    terms: tuple[int, ...]
    completions: tuple[int, ...] = ()
    """Other terms that the word may be the start of."""
    prefix: str = ""


Phrase = tuple[Clause, ...]


@dataclass(frozen=True)
class Query:
    clauses: tuple[Clause, ...] = ()
    """The words outside quotes."""
    phrases: tuple[Phrase, ...] = ()
    excluded: tuple[Phrase, ...] = ()
    filters: tuple[Filter, ...] = ()

    @property
    def has_words(self) -> bool:
        return bool(self.clauses or self.phrases)

    @property
    def is_long(self) -> bool:
        return len(self.clauses) > LONGEST_STRICT_QUERY


def parse_query(text: str, postings: Postings) -> Query:
    """The last word is also a prefix, unless something follows it."""
    typed = take_apart(text)
    words = _telling_words(typed.words)
    if not words and not typed.phrases:
        words = list(WORD.finditer(typed.words))
    words = list({term_of(word[0]): word for word in words}.values())
    is_long = len(words) > LONGEST_STRICT_QUERY
    clauses = tuple(
        _clause(word[0], postings, is_prefix=word.end() == len(text), with_relatives=is_long)
        for word in words
    )

    def phrases(texts: Iterable[str]) -> tuple[Phrase, ...]:
        found = (tuple(_clause(word, postings) for word in split_words(each)) for each in texts)
        return tuple(filter(None, found))

    return Query(clauses, phrases(typed.phrases), phrases(typed.excluded), typed.filters)


def _telling_words(text: str) -> list[regex.Match[str]]:
    """Function words count only when there is nothing else, and fillers only in a short query."""

    def stands_out(word: str) -> bool:
        return len(word) > 1 and word.isupper() and not text.isupper()  # "US policy"

    words = WORD.finditer(text)
    telling = [w for w in words if stands_out(w[0]) or not is_function_word(term_of(w[0]))]
    if len(telling) > LONGEST_STRICT_QUERY:
        return [w for w in telling if stands_out(w[0]) or not is_stop_word(term_of(w[0]))]
    return telling


def _clause(
    word: str, postings: Postings, *, is_prefix: bool = False, with_relatives: bool = False
) -> Clause:
    """Capitals ask for just the acronym, if the collection has it; lower case finds it too."""
    vocabulary = postings.vocabulary
    typed, plain = term_of(word), term_of(word.lower())
    shouts = _shouts(plain, postings)
    if typed != plain and vocabulary.ids.get(typed) not in (None, *shouts):
        return Clause((vocabulary.ids[typed],))
    inflected = [vocabulary.ids[plain]] if plain in vocabulary.ids else vocabulary.written_as(plain)
    related = vocabulary.relatives(plain) if with_relatives else []
    terms = tuple(dict.fromkeys(inflected + vocabulary.written_as(word) + shouts + related))
    if not is_prefix:
        return Clause(terms)
    # "bee" may become "beer", but "been" would find nearly everything.
    completions = _without_stop_words(vocabulary.completions(word), postings)
    return Clause(terms, tuple(term for term in completions if term not in terms), word)


def _shouts(term: str, postings: Postings) -> list[int]:
    """The terms that only look like acronyms of this one, as LAWS does of law."""
    vocabulary, frequencies = postings.vocabulary, postings.document_frequencies
    if term not in vocabulary.ids or is_function_word(term):
        return []
    own = vocabulary.ids[term]
    loud = vocabulary.find([form.upper() for form in vocabulary.forms(own)]).tolist()
    return [t for t in loud if t >= 0 and frequencies[t] < _SHOUTING * frequencies[own]]


def _without_stop_words(terms: Iterable[int], postings: Postings) -> list[int]:
    tokens = postings.vocabulary.tokens
    return [term for term in terms if postings.content[term] or not is_stop_word(tokens[term])]
