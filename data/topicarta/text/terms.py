"""Reduces a word to its term: the one key under which all of its forms are counted.

A term tells by itself whether it is a stop word. English ones are listed, and those of any other
language carry its code: "son/fr" is one, "son" is not. A subject that looks like an English stop
word carries its code too, as does the French for a goal, "but/fr".
"""

import re
import unicodedata
from functools import cache, lru_cache

from topicarta.text import families
from topicarta.text.alphabets import WRITTEN_IN, Alphabet, alphabet_of
from topicarta.text.english import FUNCTION_WORDS, STOP_WORDS, English
from topicarta.text.language import Language
from topicarta.text.russian import Russian

_LONGEST_ACRONYM = 4
_LONGEST_WORD = 40
# Soft hyphens, joiners, stress marks, and the vowel marks and stretching of Arabic.
_SILENT = "\xad\u200c\u200d\u0301\u0640" + "".join(map(chr, range(0x64B, 0x653)))
_PLAIN = str.maketrans("’ʼ‐İ", "''-I", _SILENT + " ")
_UNUSUAL = re.compile(f"[{''.join(map(chr, _PLAIN))}]")
_CODE = re.compile(r"[\d./@]")
_NUMBERED = re.compile(r"[^\W\d]+-\d+")  # COVID-19 is covid19.
_DECLINING = "bg cs da fi hr hu nb pl ro sk sl sv tr uk"
_KINDS: dict[str, type[Language]] = {
    "en": English,
    "ru": Russian,
    "de": families.German,
    "el": families.Greek,
    "ar": families.Arabic,
    **dict.fromkeys(("fr", "it", "ca"), families.Eliding),
    **dict.fromkeys(("zh", "ja"), families.Unspaced),
    **dict.fromkeys(("he", "ko", "th"), families.WithoutDictionary),
    **dict.fromkeys(_DECLINING.split(), families.Declining),
}
# English that strays into any text, and that no dictionary should claim.
_STRAYS = {"the", "and", "of", "to", "with", "that", "this", "from", "is", "be", "not", "for"}
_OWN_SENSE = {"fr": {"or"}, "de": {"not"}, "sv": {"is", "and"}, "da": {"is"}, "nb": {"is"}}


@cache
def language_named(code: str) -> Language:
    return _KINDS.get(code, Language)(code)


_ENGLISH = language_named("en")


@lru_cache(maxsize=2**10)
def language_for(alphabet: Alphabet, codes: tuple[str, ...]) -> Language:
    """The first of `codes` that is written in this alphabet, or else the alphabet's usual one."""
    fitting = WRITTEN_IN[alphabet]
    return language_named(next((code for code in codes if code in fitting), fitting[0]))


def term_of(word: str, codes: tuple[str, ...] = ()) -> str:
    """The lower-case lemma; but an acronym that could pass for another word (US, AIDS) is kept."""
    alphabet: Alphabet = "latin"
    if not word.isascii():
        word, alphabet = _plain(word)
    if word[-1] == "s" and len(word) > 2 and word[:-1].isupper():  # LLMs, PDEs
        word = word[:-1].rstrip("'")
    lower, language = word.lower(), language_for(alphabet, codes)
    if len(lower) > _LONGEST_WORD or not (lower.isalpha() or _is_word(lower)):
        return lower.replace("-", "") if _NUMBERED.fullmatch(lower) else lower
    term = language.lemma(lower) if language is _ENGLISH else _foreign_term(lower, language)
    if word.isupper() and 1 < len(word) <= _LONGEST_ACRONYM:
        if is_stop_word(term):
            return word + term.removeprefix(lemma_in(term))
        return word if term != lower else term
    return term


def _plain(word: str) -> tuple[str, Alphabet]:
    word = unicodedata.normalize("NFKC", word)
    if _UNUSUAL.search(word):
        word = word.translate(_PLAIN) or word
    return word, alphabet_of(word)


def _is_word(word: str) -> bool:
    """Rather than a number, a code or an address."""
    return word[0].isalpha() and not _CODE.search(word)


@lru_cache(maxsize=2**17)
def _foreign_term(word: str, language: Language) -> str:
    if word in FUNCTION_WORDS and _is_stray_english(word, language):
        return _ENGLISH.lemma(word)
    lemma = language.lemma(word).replace(" ", "") or word
    return f"{lemma}/{language.code}" if _needs_code(lemma, language) else lemma


def _is_stray_english(word: str, language: Language) -> bool:
    if word in language.function_words or word in _OWN_SENSE.get(language.code, ()):
        return False
    return word in _STRAYS or not language.is_known(word)


@lru_cache(maxsize=2**17)
def _needs_code(lemma: str, language: Language) -> bool:
    return lemma in STOP_WORDS or language.is_function_word(lemma) or language.is_filler(lemma)


def is_content(term: str) -> bool:
    """Whether a term can say what a text is about, unlike stop words, numbers and addresses."""
    if term.isalpha() and term.islower():
        return 1 < len(term) <= _LONGEST_WORD and term not in STOP_WORDS
    if len(term) == 1:
        return alphabet_of(term) == "han"
    if len(term) > _LONGEST_WORD or "@" in term or "." in term:
        return False
    has_letters = term[0].isalpha() or (len(term) == 2 and term[1].isalpha())  # 3D, but not 1990s
    return has_letters and term[1] != "/" and not is_stop_word(term)


def is_stop_word(term: str) -> bool:
    """A function word, or a filler such as "say" and "thing"."""
    if term.islower() and "/" not in term:
        return term in STOP_WORDS
    lemma, language = _taken_apart(term)
    return language.is_function_word(lemma) or language.is_filler(lemma)


def is_function_word(term: str) -> bool:
    lemma, language = _taken_apart(term)
    return language.is_function_word(lemma)


def lemma_in(term: str) -> str:
    """The term without its language's code."""
    return term[:-3] if term[-3:-2] == "/" else term


def _taken_apart(term: str) -> tuple[str, Language]:
    lemma = lemma_in(term)
    language = _ENGLISH if lemma == term or "." in term else language_named(term[-2:])
    is_acronym = lemma.isupper() and (lemma.isascii() or language is not _ENGLISH)
    return language.lemma(lemma.lower()) if is_acronym else lemma, language
