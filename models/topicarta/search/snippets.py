"""Cuts the passage that shows why a document matched."""

import re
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
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[{_MARKS}])"
_START = rf"(?:(?<!{_LETTER})|(?=[{_UNSPACED}]))"
_REST_OF_WORD = re.compile(rf"[^\s{_UNSPACED}]{{0,30}}")


class Highlighter:
    """Finds a query's words by their written forms, which is far quicker than analysing a text."""

    def __init__(self, query: Query, vocabulary: Vocabulary) -> None:
        def written(clause: Clause) -> str:
            forms = {form for term in clause.terms for form in vocabulary.forms(term)}
            patterns = [_bounded(form) for form in sorted(forms, reverse=True)]
            if clause.completions and is_unspaced(clause.prefix):
                patterns.append(re.escape(clause.prefix))
            elif clause.completions:
                patterns.append(rf"(?i:{re.escape(clause.prefix)}){_LETTER}*")
            return f"(?:{'|'.join(patterns) or '(?!)'})"

        phrases = (*query.phrases, *((clause,) for clause in query.clauses))
        choices = ["(" + r"[\W_]*".join(map(written, phrase)) + ")" for phrase in phrases]
        self._pattern = re.compile(_START + f"(?:{'|'.join(choices) or '(?!)'})")
        self._is_empty = not choices

    def fragments(self, text: str) -> list[tuple[str, bool]]:
        """The passage with the most different words of the query, as (text, is a match) runs."""
        matches = (
            [] if self._is_empty else list(islice(self._pattern.finditer(text), _MOST_MATCHES))
        )
        start = _passage_start(matches, text)
        stop = _word_end(text, min(start + _LENGTH, len(text)))
        runs, at = [("…" if start else "", False)], start
        for match in matches:
            if start <= match.start() and match.end() <= stop:
                runs += [(text[at : match.start()], False), (match[0], True)]
                at = match.end()
        runs.append((text[at:stop] + ("…" if stop < len(text) else ""), False))
        return [(_SPACE.sub(" ", run), is_match) for run, is_match in runs if run]


def _bounded(form: str) -> str:
    """In Chinese and Japanese, a word may end anywhere."""
    return re.escape(form) + ("" if is_unspaced(form) else f"(?!{_LETTER})")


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
