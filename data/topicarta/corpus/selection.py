"""Chooses the terms that a model is shown."""

from collections.abc import Sequence

import numpy as np

from topicarta.arrays import Floats, Integers, Mask, presence
from topicarta.corpus.counts import Counts
from topicarta.errors import InputError
from topicarta.text import split_words

Cut = tuple[int, float]
"""The fewest documents that a term must be in, and the greatest share of them."""

_LOOSER_CUTS: tuple[Cut, ...] = ((2, 0.5), (2, 1.0), (1, 1.0))
_COVERAGE = 0.9


def allowed_terms(words: Counts, stop_words: Sequence[str]) -> Mask:
    allowed = words.content.copy()
    allowed[find_terms(stop_words, words)] = False
    return allowed


def cut_terms(words: Counts, allowed: Mask, is_seen: Floats, strictest: Cut) -> Mask:
    """Drop rare and ubiquitous terms, as far as that leaves most documents a few words."""
    uses = presence(words.merged)
    frequencies = is_seen @ uses
    needed = np.minimum(uses @ allowed.astype(np.float32), 2) * is_seen
    if not needed.any():
        raise InputError("the documents have no words to model, only stop words and numbers")
    for fewest, share in (strictest, *_LOOSER_CUTS):
        kept: Mask = allowed & (frequencies >= fewest) & (frequencies <= share * is_seen.sum())
        if np.mean((uses @ kept.astype(np.float32) >= needed)[needed > 0]) >= _COVERAGE:
            break
    return kept


def find_terms(words: Sequence[str], counts: Counts) -> Integers:
    """The ids of what people wrote, in any form or case, and of the phrases that have it."""
    vocabulary = counts.vocabulary
    languages = vocabulary.languages
    parts = [form for word in words for form in (word, *split_words(languages.segment(word)))]
    terms = (term for part in parts if part for term in languages.readings(part.lower()))
    ids = vocabulary.find([*parts, *terms])
    return np.union1d(ids[ids >= 0], vocabulary.parts[:, ids[ids >= 0]].nonzero()[0])
