"""How far people agree with one another, and a measure with them. Higher is always better."""

import math
from collections.abc import Sequence

import numpy as np

from topicarta.arrays import Floats, Mask

Verdicts = Sequence[Sequence[bool]]
"""For each item, every yes or no that it was given. An item with fewer than two is left out."""


def roc_auc(scores: Floats, is_good: Mask) -> float:
    """The chance that a good item outscores a bad one, a tie counting half; 0.5 is chance.

    Items without a score are left out. NaN unless there are both kinds.
    """
    scores, is_good = np.asarray(scores, np.float64), np.asarray(is_good, np.bool_)
    good, bad = (np.sort(scores[kind & ~np.isnan(scores)]) for kind in (is_good, ~is_good))
    if not (len(good) and len(bad)):
        return math.nan
    beaten = np.searchsorted(bad, good, "left") + np.searchsorted(bad, good, "right")
    return float(beaten.mean() / (2 * len(bad)))


def pairwise_agreement(verdicts: Verdicts) -> float:
    """The chance that another verdict on the same item matches a given one."""
    yes, no = _tallies(verdicts)
    return (
        float(1 - np.sum(2 * yes * no / (yes + no - 1)) / np.sum(yes + no)) if len(no) else np.nan
    )


def krippendorff_alpha(verdicts: Verdicts) -> float:
    """Agreement beyond chance: 1 is perfect and 0 is chance. NaN if all verdicts are the same."""
    yes, no = (float(tally.sum()) for tally in _tallies(verdicts))
    if not (yes and no):
        return math.nan
    expected = 2 * yes * no / ((yes + no) * (yes + no - 1))
    return 1 - (1 - pairwise_agreement(verdicts)) / expected


def _tallies(verdicts: Verdicts) -> tuple[Floats, Floats]:
    shared = [item for item in verdicts if len(item) > 1]
    yes = np.array([sum(item) for item in shared], np.float64)
    return yes, np.array([len(item) for item in shared]) - yes
