"""Numbers the chunks of a text without making a Python string of each."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
_SPACE = 32
_BASIS, _PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)  # FNV-1a


@njit(cache=True, nogil=True)
def number_chunks(  # noqa: C901 - one loop; a helper would count references to its arrays
    text: Bytes, stops: NDArray[np.int64], numbers: NDArray[np.int32], ends: NDArray[np.int32],
    distinct: Bytes, slots: NDArray[np.int64], starts: NDArray[np.int64],
) -> int:  # fmt: skip
    """Cut at spaces and control characters, one of which comes before each of the `stops`.

    Fills `numbers` for each chunk, `ends` for each stop, and `distinct` with each new chunk and a
    space. Returns the length of that, or −1 if the hash table of `slots` gets half full.
    """
    count, known, at, mask = 0, 0, 0, len(slots) - 1
    for row in range(len(stops)):
        while at < stops[row]:
            first, code = at, _BASIS
            while text[at] > _SPACE:
                code = (code ^ text[at]) * _PRIME
                at += 1
            length, at = at - first, at + 1
            if not length:
                continue
            # A slot has the hash's upper bits, and in its lower 32 the chunk's number from 1.
            check, slot = np.int64(code >> np.uint64(33)), np.int64(code >> np.uint64(1)) & mask
            number = -1
            while slots[slot] and number < 0:
                if slots[slot] >> 32 == check:
                    other, step = (slots[slot] & 0xFFFFFFFF) - 1, 0
                    start = starts[other]
                    while step < length and text[first + step] == distinct[start + step]:
                        step += 1
                    number = other if step == length and distinct[start + step] == _SPACE else -1
                slot = (slot + 1) & mask
            if number < 0:
                if 2 * known >= len(slots):
                    return -1
                number, start, known = known, starts[known], known + 1
                for step in range(length):
                    distinct[start + step] = text[first + step]
                distinct[start + length], starts[known] = _SPACE, start + length + 1
                slots[slot] = check << 32 | known
            numbers[count], count = number, count + 1
        ends[row + 1] = count
    return int(starts[known])
