"""Finds the words of a text."""

import unicodedata
from itertools import repeat

import regex

# No word spans white space, which lets a collection be split once per distinct chunk.
WORD = regex.compile(
    r"""
      (?:https?://|www\.)[^\s<>"')\]]*\w                    # a link
    | \w[\w.+-]{0,63}@\w[\w.-]*\w                           # a mail address
    | \b\p{L}(?:\+\+|\#)(?!\w)                              # C++, F#
    | \p{L}{2,}+[-‐‑]\d{1,3}(?!\w|[.,]\d)                    # COVID-19
    | [\p{L}\p{N}](?:[\p{L}\p{N}\p{M}\xad]+|['’\u200c\u200d](?=\p{L}))*  # marks stay inside
    """,
    regex.VERBOSE,
)
OUTSIDE_WORDS = """.,;:!?()"'*>«»“”"""
_ACCENTS = regex.compile(r"(?<=[a-zеα-ω])[\u0300-\u036f]+|[\u064b-\u0652]+")


def fold(text: str) -> str:
    """As a hurried hand types it: in lower case, without accents, and with е for ё."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare)


def split_words(text: str) -> list[str]:
    """The words of `text`, as they are written. Chinese and Japanese must be segmented first."""
    bare = text.strip(OUTSIDE_WORDS)
    return [bare] if bare.isalnum() else WORD.findall(text)


def is_in_word(character: str) -> bool:
    """A letter, a digit, or a mark such as the vowel signs that end Hindi words."""
    return unicodedata.category(character)[0] in "LNM"


def spaced_words(chunks: list[str]) -> list[bytes]:
    """`split_words` for many texts, each joined by spaces and in UTF-8."""
    bares = map(str.strip, chunks, repeat(OUTSIDE_WORDS))
    return [
        (bare if bare.isalnum() else " ".join(WORD.findall(chunk))).encode()
        for chunk, bare in zip(chunks, bares, strict=True)
    ]
