"""Finds the languages of a collection from a sample, and then that of each text."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

import regex

from topicarta.text.alphabets import CODES, WRITTEN_IN, alphabet_of
from topicarta.text.languages import Languages
from topicarta.text.terms import language_named
from topicarta.text.words import split_words

_GLANCE, _CLOSE_READING = 600, 5000
"""The characters of a text that tell its language, and those in which a second is looked for."""
_SAMPLE = 1500
_RAREST = 0.002
"""A language of less than this share of a source's texts is taken for quotation or noise."""
_FEWEST_BYTES, _LEAST_PERCENT, _SECOND_PERCENT = 30, 60, 10
_FEWEST_WORDS = 15
"""For a language that has no list of small words to confirm it."""
_WORDS_LOOKED_UP = 30
_CODES = {code: code for code in CODES} | {"no": "nb", "nn": "nb", "iw": "he", "zh-Hant": "zh"}
_EASILY_MISTAKEN = {*WRITTEN_IN["latin"], *WRITTEN_IN["cyrillic"]} - {"en", "ru"}
_UNREADABLE = regex.compile(r"\p{C}+")


def detect(
    excerpt: Callable[[int, int], str], sources: Sequence[str], known: Languages
) -> tuple[Languages, list[str]]:
    """The `known` languages with any new ones, and the code of each text; "" if there is none.

    A text in two has both, as "en+de". `excerpt(n, length)` is from text n, of `sources[n]`.
    A source of one language is only sampled.
    """
    rows_of: defaultdict[str, list[int]] = defaultdict(list)
    for row, source in enumerate(sources):
        rows_of[source].append(row)
    own = {
        source: ()
        if known.is_closed
        else _survey([excerpt(n, _GLANCE) for n in _sample(rows)], known)
        for source, rows in rows_of.items()
    }
    codes = [""] * len(sources)
    everywhere = tuple(dict.fromkeys(known.codes + sum(own.values(), ())))
    for source, rows in rows_of.items():
        # In a small source, a short text may be the only one of its language.
        is_surveyed = own[source] and len(rows) > _SAMPLE
        choices = own[source] if is_surveyed else tuple(dict.fromkeys(own[source] + everywhere))
        for row in rows if choices else ():
            is_open = len(choices) > 1
            codes[row] = _choose(excerpt(row, _CLOSE_READING), choices) if is_open else choices[0]
    uses = Counter(code for each in codes if each for code in each.split("+"))
    return known.join(Languages(tuple(code for code, _ in uses.most_common()))), codes


def _sample(rows: list[int]) -> list[int]:
    return rows if len(rows) <= _SAMPLE else random.Random(0).sample(rows, _SAMPLE)


def _survey(texts: list[str], known: Languages) -> tuple[str, ...]:
    """The languages of a source, commonest first. Texts too short to tell are read as one."""
    found = list(map(_certain, texts))
    counts = Counter(filter(None, found))
    doubtful = [text for text, code in zip(texts, found, strict=True) if not code]
    if 2 * len(doubtful) > len(texts):
        pooled = " ".join(doubtful)[: 100 * _GLANCE]
        if code := _certain(pooled) or ("" if counts or known.codes else _presumed(pooled)):
            counts[code] += len(doubtful)
    return tuple(code for code, count in counts.most_common() if count > _RAREST * len(texts))


def _shares(text: str) -> tuple[int, list[tuple[str, int]]]:
    """The bytes that are words, and each language's percentage of them, if that is clear."""
    import pycld2

    readable = text if text.isprintable() else _UNREADABLE.sub(" ", text)
    is_reliable, size, found = pycld2.detect(readable, isPlainText=True)
    return size, [(_CODES.get(name, ""), percent) for _, name, percent, _ in found if is_reliable]


def _certain(text: str) -> str:
    """The detector's answer, if the text is long enough and has that language's small words."""
    size, shares = _shares(text)
    code, percent = shares[0] if shares else ("", 0)
    if not code or size < _FEWEST_BYTES or percent < _LEAST_PERCENT:
        return ""
    if code not in _EASILY_MISTAKEN:
        return code
    # Lists of names, tables and program code pass for all kinds of languages.
    language, words = language_named(code), text.lower().split()
    if not language.function_words:
        return code if len(words) >= _FEWEST_WORDS and percent > 90 and not text.isupper() else ""
    return code if any(len(w) > 1 and w in language.function_words for w in words) else ""


def _presumed(text: str) -> str:
    """The usual language of the alphabet that most of the words are in."""
    alphabets = Counter(map(alphabet_of, filter(str.isalpha, split_words(text))))
    return WRITTEN_IN[alphabets.most_common(1)[0][0]][0] if alphabets else ""


def _choose(text: str, choices: tuple[str, ...]) -> str:
    """When in doubt, the language that knows most of the words; of equals, the first."""
    size, shares = _shares(text)
    found = [code for code, percent in shares if code in choices and percent >= _SECOND_PERCENT]
    if found and size >= _FEWEST_BYTES:
        # Another alphabet is recognised word by word anyway.
        is_alike = any(set(found[:2]) <= set(codes) for codes in WRITTEN_IN.values())
        return "+".join(found[: 1 + is_alike])
    words = [(word, WRITTEN_IN[alphabet_of(word)]) for word in split_words(text.lower())]

    def fit(code: str) -> int:
        language = language_named(code)
        own = [word for word, codes in words[:_WORDS_LOOKED_UP] if code in codes]
        known = sum(map(language.is_known, own)) + sum(map(language.is_function_word, own))
        return len(own) + known

    return max(choices, key=fit)
