"""What a regularizer can see of the model while it is trained."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from topicarta.arrays import Floats, Rows, blocks, row_counts, top

_COOCCURRING_TOKENS = 3000
_PARTNERS = 20
_FEWEST_MEETINGS = 3


@dataclass
class State:
    """One modality's tokens (W) and the regularizer's topics (T), brought up to date each pass."""

    tokens: Sequence[str]
    counts: Callable[[], Rows]
    """Makes `n_dw`, which is large and seldom wanted."""
    n_w: Floats
    phi: Floats
    n_wt: Floats
    """This pass's counts, before any regularizer's term."""
    n_t: Floats
    """The weight that each topic explains, in all modalities."""

    @cached_property
    def n_dw(self) -> Rows:
        """(D, W): the weighted counts."""
        return self.counts()

    @cached_property
    def cooccurrence(self) -> Rows:
        """C (W, W): the positive NPMI, by documents, of common tokens with their best partners."""
        common = top(row_counts(self.n_dw).astype(np.float32), _COOCCURRING_TOKENS)
        meetings = np.zeros((len(common), len(common)), np.float32)
        for _, block in blocks(self.n_dw):
            present = block[:, common].sign()
            meetings += (present.T @ present).toarray()
        joint = meetings.clip(0.5) / (self.n_dw.shape[0] + 1)
        npmi = np.log(joint / np.outer(joint.diagonal(), joint.diagonal())) / -np.log(joint)
        np.fill_diagonal(npmi, 0)
        npmi[meetings < _FEWEST_MEETINGS] = 0
        weights = sparse.lil_array((len(self.n_w), len(self.n_w)), dtype=np.float32)
        for token, scores in zip(common, npmi, strict=True):
            partners = top(scores, _PARTNERS)
            weights[token, common[partners]] = scores[partners]
        return weights.tocsr()
