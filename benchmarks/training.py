"""Training: 30 passes over the same counts of 20 Newsgroups, from the same random Φ"""

from pathlib import Path
from statistics import median

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import bigartm
from benchmarks import corpora as collections
from benchmarks.measuring import print_table, timed
from topicarta.artm import em
from topicarta.artm.problem import STEPS, Problem
from topicarta.threads import core_count


def useful_operations(non_zeros: int, topic_count: int) -> int:
    """Each step, and the counting after them, takes two multiply-adds per non-zero and topic.

    Padding, divisions, logarithms and normalising are left out, though their time is not.
    """
    return bigartm.PASSES * (STEPS + 1) * non_zeros * topic_count * 4


def peak_rate(size: int = 4096) -> float:
    """Operations a second in the best of five large float32 matrix products, on all cores."""
    matrix, product = np.ones((2, size, size), np.float32)
    with threadpool_limits(core_count()):
        seconds = min(timed(np.matmul, matrix, matrix.copy(), out=product)[1] for _ in range(5))
    return 2 * size**3 / seconds


def run(corpora: Path, scratch: Path) -> None:
    counts = bigartm.count(collections.texts(collections.read(corpora, "20ng")))
    print(f"{counts.shape[0]:,} × {counts.shape[1]:,}, {counts.nnz:,} non-zeros")
    peak = peak_rate()
    print(f"Peak, by a float32 matrix product on {core_count()} threads: {peak / 1e9:.0f} GFLOPS\n")
    peer = bigartm.Peer(counts, scratch)
    rows = []
    for topic_count in (20, 64):
        model = peer.model(topic_count)
        start = peer.phi(model)
        em.fit(Problem(counts, start, 1))  # Loads the compiled kernels.
        problem = Problem(counts, start, bigartm.PASSES)
        # Ours are short, so they stand on both sides of the peer's, against a drift in speed.
        runs = [timed(em.fit, problem) for _ in range(4)]
        _, theirs = timed(peer.fit, model)
        runs += [timed(em.fit, problem) for _ in range(4)]
        ours = median(seconds for _, seconds in runs)
        perplexities = [
            f"{em.fit(Problem(counts, phi, 1)).passes[0].perplexity:.1f}"
            for phi in (runs[0][0].phi, peer.phi(model))
        ]
        times = (f"{ours:.2f} s", f"{theirs:.1f} s", f"{theirs / ours:.1f}x")
        rate = useful_operations(counts.nnz, topic_count) / ours
        share = f"{rate / 1e9:.0f} GFLOPS, {rate / peak:.0%}"
        rows.append((topic_count, *times, " / ".join(perplexities), share))
    header = ("Topics", "Topicarta", "BigARTM", "Ratio", "Perplexity, ours / theirs")
    print_table((*header, "Our share of the peak"), rows)
