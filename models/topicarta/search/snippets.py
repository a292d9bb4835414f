"""Cuts the passage that shows why a document matched."""

import re
from functools import cached_property
from itertools import islice

from topicarta.corpus.vocabulary import Vocabulary
from topicarta.search.query import Clause, Query
from topicarta.text import is_unspaced

_LENGTH = 220
_LEAD_IN = 50
_MOST_MATCHES = 40
_SPACE = re.compile(r"\s+")
_UNSPACED = r"\u3005\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
# Python's \w leaves out accents, and the vowel marks of Arabic and of Indian scripts.
_MARKS = r"\u0300-\u036f\u064b-\u0652\u0900-\u0963\u0981-\u0dff"
_UNUSUAL = re.compile(f"[{_UNSPACED}{_MARKS}]")
_REST_OF_WORD = re.compile(rf"[^\s{_UNSPACED}]{{0,30}}")


class Highlighter:
    """Finds a query's words by their written forms, which is far quicker than analysing a text."""

    def __init__(self, query: Query, vocabulary: Vocabulary) -> None:
        self._phrases = (*query.phrases, *((clause,) for clause in query.clauses))
        self._vocabulary = vocabulary

    @cached_property
    def _usual(self) -> re.Pattern[str]:
        return self._pattern(r"[^\W_]", r"(?<![^\W_])")

    @cached_property
    def _general(self) -> re.Pattern[str]:
        """Its wide ranges take milliseconds to compile, so only texts that need it pay."""
        letter = rf"(?:[^\W_{_UNSPACED}]|[{_MARKS}])"
        return self._pattern(letter, rf"(?:(?<!{letter})|(?=[{_UNSPACED}]))")

    def _pattern(self, letter: str, start: str) -> re.Pattern[str]:
        def written(clause: Clause) -> str:
            forms = {form for term in clause.terms for form in self._vocabulary.forms(term)}
            patterns = [re.escape(form) for form in sorted(forms, reverse=True)]
            if any(map(is_unspaced, (clause.prefix, *forms))):  # Such a word may end anywhere.
                return _any_of([*patterns, re.escape(clause.prefix)] if clause.prefix else patterns)
            if clause.completions:
                patterns.append(f"(?i:{re.escape(clause.prefix)}){letter}*")
            return f"{_any_of(patterns)}(?!{letter})"

        choices = ["(" + r"[\W_]*".join(map(written, phrase)) + ")" for phrase in self._phrases]
        return re.compile(start + _any_of(choices))

    def fragments(self, text: str) -> list[tuple[str, bool]]:
        """The passage with the most different words of the query, as (text, is a match) runs."""
        matches = []
        if self._phrases:
            pattern = self._usual if text.isascii() or not _UNUSUAL.search(text) else self._general
            matches = list(islice(pattern.finditer(text), _MOST_MATCHES))
        start = _passage_start(matches, text)
        stop = _word_end(text, min(start + _LENGTH, len(text)))
        runs, at = [("…" if start else "", False)], start
        for match in matches:
            if start <= match.start() and match.end() <= stop:
                runs += [(text[at : match.start()], False), (match[0], True)]
                at = match.end()
        runs.append((text[at:stop] + ("…" if stop < len(text) else ""), False))
        return [(_SPACE.sub(" ", run), is_match) for run, is_match in runs if run]


def _any_of(patterns: list[str]) -> str:
    return f"(?:{'|'.join(patterns) or '(?!)'})"


def _passage_start(matches: list[re.Match[str]], text: str) -> int:
    def variety(first: int) -> int:
        reach = matches[first].start() + _LENGTH - _LEAD_IN
        return len({match.lastindex for match in matches[first:] if match.end() <= reach})

    if not matches:
        return 0
    anchor = matches[max(range(len(matches)), key=variety)].start()
    return 0 if anchor <= _LEAD_IN else min(_word_end(text, anchor - _LEAD_IN) + 1, anchor)


def _word_end(text: str, position: int) -> int:
    rest = _REST_OF_WORD.match(text, position)
    return rest.end() if rest else position
