"""Puts spaces between the words of Chinese and Japanese, and takes them out again."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

import regex

if TYPE_CHECKING:
    from tinysegmenter import TinySegmenter

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ\u3099\u309a"
"""The inside of a character class."""
_RUN = regex.compile(rf"[{UNSPACED}]+")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_OF_ONE_SCRIPT = regex.compile(
    r"\p{Han}+|\p{Hiragana}[\p{Hiragana}ー\u3099\u309a]*|[^\p{Han}\p{Hiragana}]+"
)
_GAP = regex.compile(rf"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")


def segment(text: str, is_japanese: bool = False) -> str:
    """Kana mark a text as Japanese anyway. Nothing is added at either end."""
    if text.isascii() or not _RUN.search(text):
        return text
    words = _japanese if is_japanese or _KANA.search(text) else _chinese

    def spaced(run: regex.Match[str]) -> str:
        return " " * (run.start() > 0) + " ".join(words(run[0])) + " " * (run.end() < len(text))

    return _RUN.sub(spaced, text)


def unsegment(text: str) -> str:
    return text if text.isascii() else _GAP.sub("", text)


def _chinese(run: str) -> list[str]:
    import rjieba

    return rjieba.cut(run)


def _japanese(run: str) -> list[str]:
    """Each script is cut on its own, so a word comes out alike in a sentence and in a query.

    That also parts a verb's kanji from its ending, which is as good as a lemma.
    """
    return list(map(_cut_japanese, _OF_ONE_SCRIPT.findall(run)))


@lru_cache(maxsize=2**16)
def _cut_japanese(run: str) -> str:
    is_whole = len(run) < 3 or "ァ" <= run[0] <= "ヿ"  # Katakana spell borrowed words.
    return run if is_whole else " ".join(_segmenter().tokenize(run))


@cache
def _segmenter() -> "TinySegmenter":
    from tinysegmenter import TinySegmenter

    return TinySegmenter()
