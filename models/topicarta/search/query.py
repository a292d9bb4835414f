"""Reads a typed query as terms of the collection."""

from dataclasses import dataclass

from topicarta.corpus.vocabulary import Vocabulary
from topicarta.text import WORD, is_stop_word, term_of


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
    clauses: dict[str, Clause] = {}
    for word in [word for word in words if _is_telling(word[0], text)] or words:
        terms = _terms(word[0], vocabulary)
        prefix = word[0] if word.end() == len(text) else ""
        completions = vocabulary.completions(prefix) if prefix else []
        others = tuple(term for term in completions if term not in terms)
        clauses[term_of(word[0])] = Clause(terms, others, prefix)
    return tuple(clauses.values())


def _is_telling(word: str, text: str) -> bool:
    """Not a stop word, or one that stands out as an acronym: "US policy"."""
    stands_out = len(word) > 1 and word.isupper() and not text.isupper()
    return stands_out or not is_stop_word(term_of(word))


def _terms(word: str, vocabulary: Vocabulary) -> tuple[int, ...]:
    """Capitals ask for the acronym if the collection has it; lower case finds both."""
    acronym, plain = term_of(word.upper()), term_of(word.lower())
    wanted = [acronym] if word.isupper() and acronym in vocabulary.ids else [plain, acronym]
    return tuple(vocabulary.ids[term] for term in dict.fromkeys(wanted) if term in vocabulary.ids)
