"""Which alphabet a word is in, and which languages are written in it."""

from typing import Literal

import regex

Alphabet = Literal["latin", "cyrillic", "greek", "arabic", "devanagari", "han", "kana", "other"]

_LANGUAGES: dict[Alphabet, str] = {
    "latin": "en ca cs cy da de es et eu fi fr ga hr hu id is it lt lv nb nl pl pt ro sk sl sq sv "
    "sw tl tr vi",
    "cyrillic": "ru be bg kk mk mn sr uk",
    "greek": "el",
    "arabic": "ar fa ur",
    "devanagari": "hi mr ne",
    "han": "zh ja",
    "kana": "ja",
    "other": "he bn gu hy ka kn ko ml pa ta te th",
}
WRITTEN_IN = {alphabet: codes.split() for alphabet, codes in _LANGUAGES.items()}
"""The first of each is presumed where nothing speaks for another."""
CODES = sorted({code for codes in WRITTEN_IN.values() for code in codes})

_LETTER = regex.compile(
    r"(?P<latin>\p{Latin})|(?P<cyrillic>\p{Cyrillic})|(?P<greek>\p{Greek})|(?P<arabic>\p{Arabic})"
    r"|(?P<devanagari>\p{Devanagari})|(?P<han>\p{Han})|(?P<kana>[\p{Hiragana}\p{Katakana}])"
    r"|(?P<other>\p{L})"
)
_NAMED: dict[str | None, Alphabet] = {alphabet: alphabet for alphabet in _LANGUAGES}


def alphabet_of(word: str) -> Alphabet:
    """That of its first letter."""
    if "а" <= word[:1].lower() <= "я":  # Far quicker than the search.
        return "cyrillic"
    letter = None if word.isascii() else _LETTER.search(word)
    return _NAMED[letter.lastgroup] if letter else "latin"


def is_unspaced(word: str) -> bool:
    """Whether it is Chinese or Japanese, where nothing marks the ends of a word."""
    return alphabet_of(word) in ("han", "kana")
