"""Counts over binary columns, each held as one bit for every document."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy.special import xlogy

from topicarta.arrays import Floats, Integers, Rows
from topicarta.threads import over_rows

_kernel = njit(cache=True, nogil=True, error_model="numpy")

_NONE, _ONE = np.uint64(0), np.uint64(1)
_PAIRS, _NIBBLES, _BYTES, _SUM = (np.uint64(0x0101010101010101 * n) for n in (0x55, 0x33, 0x0F, 1))


@dataclass(frozen=True)
class Columns:
    bits: Integers
    """(columns, ⌈documents / 64⌉)"""
    documents: int

    @classmethod
    def of(cls, x: Rows) -> "Columns":
        rows = np.repeat(np.arange(x.shape[0], dtype=np.uint64), np.diff(x.indptr))
        bits = np.zeros((x.shape[1], -(-x.shape[0] // 64)), np.uint64)
        np.bitwise_or.at(bits, (x.indices, rows // 64), _ONE << rows % 64)
        return cls(bits, x.shape[0])

    def __len__(self) -> int:
        return len(self.bits)

    def attractions(self) -> Floats:
        """(columns, columns): MI, or 0 where two columns avoid each other, and −1 on the diagonal.

        Unsigned MI would join rival subjects in one latent, with one of them as its background.
        """
        out = np.full((len(self), len(self)), -1, np.float32)
        shares = np.linspace(0, 1, self.documents + 1)
        totals = np.bitwise_count(self.bits).sum(axis=1, dtype=np.intp)
        arguments = (self.bits, totals, xlogy(shares, shares), out)
        over_rows(lambda a, b: _inform(a, b, *arguments), np.arange(len(self) + 1).cumsum())
        return out

    def pattern_counts(self, columns: list[int]) -> Floats:
        """How many documents have each pattern, whose bit i is the value of `columns[i]`."""
        counts: Floats = _count_patterns(self.bits[columns], self.documents)
        return counts

    def likelihood_gain(
        self, columns: list[int], shared: Floats, old: Floats, new: Floats
    ) -> float:
        """Σ_d ln[P_new(d) / P_old(d)], for two islands that differ only in the last two columns.

        `shared` has the tables of the other columns. `old` and `new` are (2, 2, 2): the joint
        distribution of the island's latent and those two.
        """
        return float(_compare(self.bits[columns], self.documents, shared, old, new))


@njit(inline="always")
def _popcount(word: np.uint64) -> np.intp:
    """The compiler knows this sum, and uses the processor's instruction for it."""
    word -= (word >> _ONE) & _PAIRS
    word = (word & _NIBBLES) + ((word >> np.uint64(2)) & _NIBBLES)
    return np.intp((((word + (word >> np.uint64(4))) & _BYTES) * _SUM) >> np.uint64(56))


@_kernel
def _inform(
    start: int, stop: int, bits: Integers, totals: Integers, p_ln_p: Floats, out: Floats
) -> None:
    """MI(A, B) = H(A) + H(B) − H(A, B), with p ln p looked up by the count."""
    n = len(p_ln_p) - 1
    for a in range(start, stop):
        for b in range(a):
            n_a, n_b, both = totals[a], totals[b], np.intp(0)
            for block in range(bits.shape[1]):
                both += _popcount(bits[a, block] & bits[b, block])
            joint = p_ln_p[both] + p_ln_p[n - n_a - n_b + both]
            joint += p_ln_p[n_a - both] + p_ln_p[n_b - both]
            apart = (p_ln_p[n_a] + p_ln_p[n - n_a]) + (p_ln_p[n_b] + p_ln_p[n - n_b])
            out[a, b] = out[b, a] = max(joint - apart, 0) if both * n > n_a * n_b else 0


@_kernel
def _count_patterns(bits: Integers, documents: int) -> Floats:
    counts = np.zeros(1 << len(bits))
    for pattern in range(1, len(counts)):
        for block in range(bits.shape[1]):
            matches = ~_NONE
            for i in range(len(bits)):
                matches &= bits[i, block] if pattern >> i & 1 else ~bits[i, block]
            counts[pattern] += _popcount(matches)
    counts[0] = documents - counts.sum()
    return counts


@_kernel
def _compare(bits: Integers, documents: int, shared: Floats, old: Floats, new: Floats) -> float:
    """Documents that have none of the columns are all alike, and are counted together."""
    gain, empty = 0.0, documents
    for block in range(bits.shape[1]):
        waiting = _NONE
        for column in range(len(bits)):
            waiting |= bits[column, block]
        while waiting:
            document = waiting & (~waiting + _ONE)
            gain += _log_ratio(bits, block, document, shared, old, new)
            waiting, empty = waiting ^ document, empty - 1
    return gain + empty * _log_ratio(bits, 0, _NONE, shared, old, new)


@njit(inline="always", error_model="numpy")
def _log_ratio(
    bits: Integers, block: int, document: np.uint64, shared: Floats, old: Floats, new: Floats
) -> float:
    off = on = 1.0
    for column in range(len(shared)):
        k = 1 if bits[column, block] & document else 0
        off, on = off * shared[column, 0, k], on * shared[column, 1, k]
    w, x = 1 if bits[-2, block] & document else 0, 1 if bits[-1, block] & document else 0
    ratio = (off * new[0, w, x] + on * new[1, w, x]) / (off * old[0, w, x] + on * old[1, w, x])
    return float(np.log(ratio))
