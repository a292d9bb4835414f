"""Reads a typed query as terms of the collection."""

from collections.abc import Iterable
from dataclasses import dataclass

import regex

from topicarta.search.postings import Postings
from topicarta.text import WORD, is_function_word, is_stop_word, term_of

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


Query = tuple[Clause, ...]


def parse_query(text: str, postings: Postings) -> Query:
    """The last word is also a prefix, unless something follows it."""
    words = _telling_words(text)
    is_long = len(words) > LONGEST_STRICT_QUERY
    return tuple(
        _clause(word[0], postings, is_prefix=word.end() == len(text), with_relatives=is_long)
        for word in words
    )


def _telling_words(text: str) -> list[regex.Match[str]]:
    """Function words count only when there is nothing else, and fillers only in a short query."""

    def stands_out(word: str) -> bool:
        return len(word) > 1 and word.isupper() and not text.isupper()  # "US policy"

    words = list({term_of(word[0]): word for word in WORD.finditer(text)}.values())
    telling = [w for w in words if stands_out(w[0]) or not is_function_word(term_of(w[0]))]
    if len(telling) > LONGEST_STRICT_QUERY:
        telling = [w for w in telling if stands_out(w[0]) or not is_stop_word(term_of(w[0]))]
    return telling or words


def _clause(word: str, postings: Postings, *, is_prefix: bool, with_relatives: bool) -> Clause:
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
