"""Reduces a word to its term: the one key under which all of its forms are counted.

A word's alphabet decides its language, so a two-word query is read exactly as a document is.
"""

import unicodedata
from functools import lru_cache
from typing import Protocol

import regex

from topicarta.text import english, russian
from topicarta.text.words import split_words

_LONGEST_ACRONYM = 4
_LONGEST_WORD = 40
_PLAIN = str.maketrans({"’": "'", "\xad": None, "\u0301": None})
_PLAIN_PHRASE = regex.compile(r"[\p{L}\p{M}\d '’+–-]{,24}")


class _Language(Protocol):
    def lemma(self, word: str) -> str: ...
    def stems(self, lemmas: list[str]) -> list[str]: ...
    def is_function_word(self, lemma: str) -> bool: ...
    def is_filler(self, lemma: str) -> bool: ...
    def is_known(self, word: str) -> bool: ...
    def is_nameable(self, spelling: str) -> bool: ...
    def is_noun_phrase(self, words: list[str]) -> bool: ...
    def spell(self, lemma: str, forms: list[str]) -> str: ...
    def spell_phrase(self, forms: list[str]) -> str: ...


def _language(word: str) -> _Language:
    if "Ѐ" <= word[0] <= "ӿ":
        return russian
    return english


@lru_cache(maxsize=2**17)
def _lemma(word: str) -> str:
    is_plain = word[0].isalpha() and len(word) <= _LONGEST_WORD
    return (_language(word).lemma(word) if is_plain else "") or word


def term_of(word: str) -> str:
    """The lower-case lemma; but an acronym that could pass for another word (US, AIDS) is kept."""
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word).translate(_PLAIN) or word
    if len(word) > 2 and word[-1] == "s" and word[:-1].isupper():  # LLMs, PDEs
        word = word[:-1].rstrip("'")
    lower = word.lower()
    lemma = _lemma(lower)
    is_acronym = word.isupper() and 1 < len(word) <= _LONGEST_ACRONYM
    if is_acronym and (lemma != lower or is_stop_word(lemma)):
        return word
    return lemma


def is_content(term: str) -> bool:
    """Whether a term can say what a text is about, unlike stop words, numbers and addresses."""
    if not 1 < len(term) <= _LONGEST_WORD or "@" in term or "." in term:
        return False
    has_letters = term[0].isalpha() or (len(term) == 2 and term[1].isalpha())  # 3D, but not 1990s
    return has_letters and not is_stop_word(term)


def is_stop_word(term: str) -> bool:
    """A function word, or a filler such as "say" and "thing"."""
    return is_function_word(term) or _language(term).is_filler(_plain(term))


def is_function_word(term: str) -> bool:
    return _language(term).is_function_word(_plain(term))


def _plain(term: str) -> str:
    return _lemma(term.lower()) if term.isupper() else term


def is_known_word(word: str) -> bool:
    """Whether a dictionary has it."""
    return _language(word).is_known(word.lower())


def stems(terms: list[str]) -> list[str]:
    """What related terms of one language share: "heat" for heat, heated and heating."""
    return _language(terms[0]).stems(terms) if terms else []


def is_nameable(spelling: str) -> bool:
    """Whether a word or a phrase reads well on its own in a topic's name."""
    language, words = _language(spelling), split_words(spelling)
    if len(words) > 1:
        is_plain = _PLAIN_PHRASE.fullmatch(spelling) and not spelling.isupper()
        return bool(is_plain) and language.is_noun_phrase(words)
    return (len(spelling) > 2 or spelling.isupper()) and language.is_nameable(spelling)


def spell(term: str, forms: list[str]) -> str:
    """How to show a term, given the forms in which it was written, commonest first."""
    language = _language(term)
    return language.spell_phrase(forms) if " " in term else language.spell(term, forms)
