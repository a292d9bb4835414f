"""Training: 30 passes over the same counts of 20 Newsgroups, from the same random Φ"""

from pathlib import Path
from statistics import median

from benchmarks import bigartm
from benchmarks import corpora as collections
from benchmarks.measuring import print_table, timed
from topicarta.artm import em
from topicarta.artm.problem import Problem


def run(corpora: Path, scratch: Path) -> None:
    counts = bigartm.count(collections.texts(collections.read(corpora, "20ng")))
    print(f"{counts.shape[0]:,} × {counts.shape[1]:,}, {counts.nnz:,} non-zeros\n")
    peer = bigartm.Peer(counts, scratch)
    rows = []
    for topic_count in (20, 64):
        model = peer.model(topic_count)
        start = peer.phi(model)
        em.fit(Problem(counts, start, 1))  # Loads the compiled kernels.
        runs = [timed(em.fit, Problem(counts, start, bigartm.PASSES)) for _ in range(3)]
        ours = median(seconds for _, seconds in runs)
        _, theirs = timed(peer.fit, model)
        perplexities = [
            f"{em.fit(Problem(counts, phi, 1)).passes[0].perplexity:.1f}"
            for phi in (runs[0][0].phi, peer.phi(model))
        ]
        times = (f"{ours:.2f} s", f"{theirs:.1f} s", f"{theirs / ours:.1f}x")
        rows.append((topic_count, *times, " / ".join(perplexities)))
    print_table(("Topics", "Topicarta", "BigARTM", "Ratio", "Perplexity, ours / theirs"), rows)
