"""Documents whose subjects run into one another, so that subtopics get several parents."""

import random

from tests.support.library import SUBJECTS

RING = " ".join(words for _, themes in SUBJECTS.values() for words in themes.values()).split()
TANGLED = {"topics": (4, 14), "start": "random", "seed": 1}
"""Settings that do not seed subtopics within their parents."""


def make_tangle(count=300, seed=0):
    """Each text draws on a stretch of a ring of words."""
    rng = random.Random(seed)
    starts = (rng.randrange(len(RING)) for _ in range(count))
    return [" ".join(RING[at - rng.randrange(40)] for _ in range(40)) for at in starts]
