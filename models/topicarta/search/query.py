"""Reads a typed query as terms of the collection."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import regex

from topicarta.arrays import Integers
from topicarta.corpus.vocabulary import Vocabulary
from topicarta.search.postings import Postings
from topicarta.search.syntax import Filter, take_apart
from topicarta.text import WORD, is_function_word, is_stop_word, is_unspaced, split_words

LONGEST_STRICT_QUERY = 3
"""A query of more words describes a subject, rather than asking for those very words."""

_SHOUTING = 0.05
"""Capitals in fewer documents than this share of the plain word's are emphasis, not an acronym."""
_NUMBERED = regex.compile(r"(\p{L}{2,})([-‐‑]?)(\d+)")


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
    typed, vocabulary = take_apart(text), postings.vocabulary
    plain = _segmented(typed.words, vocabulary)
    words = _telling_words(plain, postings)
    if not words and not typed.phrases:
        words = list(WORD.finditer(plain))
    words = list({tuple(vocabulary.languages.readings(word[0])): word for word in words}.values())
    is_long = len(words) > LONGEST_STRICT_QUERY
    clauses: list[Clause] = []
    for word in words:
        clause = _clause(word[0], postings, is_prefix=word.end() == len(plain), is_long=is_long)
        clauses += _with_number_apart(word, _as_subject(clause, postings), postings)

    def phrases(texts: Iterable[str]) -> tuple[Phrase, ...]:
        split = (split_words(_segmented(each, vocabulary)) for each in texts)
        found = (tuple(_clause(word, postings) for word in words) for words in split if words)
        return tuple(x if len(x) > 1 else (_as_subject(x[0], postings),) for x in found)

    return Query(tuple(clauses), phrases(typed.phrases), phrases(typed.excluded), typed.filters)


def _segmented(text: str, vocabulary: Vocabulary) -> str:
    """Without kana, it may be Chinese or Japanese: whichever gives words of the collection."""

    def unknown(words: str) -> int:
        return sum(len(word) for word in words.split() if not vocabulary.containing(word))

    languages = vocabulary.languages
    choices = list(dict.fromkeys(languages.segment(text, code) for code in ("", *languages.codes)))
    return min(choices, key=unknown) if len(choices) > 1 else choices[0]


def _telling_words(text: str, postings: Postings) -> list[regex.Match[str]]:
    """Function words count only when there is nothing else, and fillers only in a short query."""
    words = list(WORD.finditer(text))
    telling = _without(is_function_word, words, postings)
    if len(telling) > LONGEST_STRICT_QUERY:
        return _without(is_stop_word, telling, postings)
    return telling


def _without(
    is_idle: Callable[[str], bool], words: list[regex.Match[str]], postings: Postings
) -> list[regex.Match[str]]:
    """A word such as "die" is idle in one language only. The documents with the others decide."""
    vocabulary = postings.vocabulary
    readings = {word[0]: vocabulary.languages.readings(word[0]) for word in words}

    def uses(terms: Iterable[str]) -> Integers:
        ids = vocabulary.find(list(terms))
        return np.bincount(
            postings.counts[ids[ids >= 0]].indices, minlength=postings.document_count
        )

    @cache
    def company() -> Integers:
        return uses(x for terms in readings.values() if not any(map(is_idle, terms)) for x in terms)

    def tells(word: regex.Match[str]) -> bool:
        terms, idle = readings[word[0]], set(filter(is_idle, readings[word[0]]))
        if not idle or (len(word[0]) > 1 and word[0].isupper() and not word.string.isupper()):
            return True  # "US policy"
        others = set(terms) - idle
        return bool(others and company() @ uses(others) > company() @ uses(idle))

    return list(filter(tells, words))


def _clause(
    word: str, postings: Postings, *, is_prefix: bool = False, is_long: bool = False
) -> Clause:
    """Capitals ask for just the acronym, if the collection has it; lower case finds it too."""
    vocabulary = postings.vocabulary
    typed, plain = map(vocabulary.languages.readings, (word, word.lower()))
    shouts = [term for each in plain for term in _shouts(each, postings)]
    acronyms = [
        t for t in _known([x for x in typed if x not in plain], vocabulary) if t not in shouts
    ]
    if acronyms:
        same = [each for each in typed if each == word.lower() and not is_stop_word(each)]
        return Clause(tuple(acronyms + _known(same, vocabulary) + vocabulary.numbered(word)))
    found = _known(plain, vocabulary) or [t for each in plain for t in vocabulary.written_as(each)]
    found += vocabulary.written_as(word) + shouts + vocabulary.numbered(word)
    found += [term for each in plain if is_long for term in vocabulary.relatives(each)]
    if is_unspaced(word):
        # Where a compound is cut is a matter of taste, so a part of a word finds it.
        longer = vocabulary.containing(word)
        found += longer if len(word) > 1 else []
    else:
        longer = vocabulary.completions(word) if is_prefix else []
    terms = dict.fromkeys(found)
    # "bee" may become "beer", but "been" would find nearly everything.
    completions = tuple(t for t in _without_stop_words(longer, postings) if t not in terms)
    return Clause(tuple(terms), completions, word if is_prefix or completions else "")


def _as_subject(clause: Clause, postings: Postings) -> Clause:
    """On its own, "war" asks for the English noun and not for the German verb."""
    tokens = postings.vocabulary.tokens
    if len(postings.vocabulary.languages.codes) < 2:
        return clause
    subjects = tuple(term for term in clause.terms if not is_function_word(tokens[term]))
    return replace(clause, terms=subjects) if postings.content[list(subjects)].any() else clause


def _with_number_apart(word: regex.Match[str], clause: Clause, postings: Postings) -> list[Clause]:
    """Apollo-11, Apollo 11 and apollo11 find each other; but BRCA1 is not any BRCA with a 1."""
    vocabulary = postings.vocabulary
    if word[0].isdigit() and (before := word.string[: word.start()].split()):
        joined = _known([before[-1].lower() + word[0]], vocabulary)
        return [replace(clause, terms=(*clause.terms, *joined))]
    parts = _NUMBERED.fullmatch(word[0])
    if not parts or (not parts[2] and (clause.terms or clause.completions)):
        return [clause]
    apart = (_known(vocabulary.languages.readings(x), vocabulary) for x in parts.group(1, 3))
    return [replace(clause, terms=(*clause.terms, *terms)) for terms in apart]


def _known(terms: list[str], vocabulary: Vocabulary) -> list[int]:
    return [vocabulary.ids[term] for term in terms if term in vocabulary.ids]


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
