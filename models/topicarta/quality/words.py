"""What the measures over lists of words share."""

from collections.abc import Container, Mapping, Sequence
from typing import TypeAlias

import numpy as np

from topicarta.arrays import Floats

Words: TypeAlias = Sequence[str]
Vectors: TypeAlias = Mapping[str, Floats]
"""Only `in` and `[]` are used, so gensim's KeyedVectors will do."""


def known(words: Words, reference: Container[str]) -> list[str]:
    """The words that the reference has, once each and in order."""
    return [word for word in dict.fromkeys(words) if word in reference]


def cosines(first: Words, second: Words, vectors: Vectors) -> Floats:
    """(first, second). A zero vector is at right angles to all."""
    if not (first and second):
        return np.zeros((len(first), len(second)))
    products: Floats = _units(first, vectors) @ _units(second, vectors).T
    return products


def _units(words: Words, vectors: Vectors) -> Floats:
    rows = np.array([vectors[word] for word in words], np.float64)
    units: Floats = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-30)
    return units
