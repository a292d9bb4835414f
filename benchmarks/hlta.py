"""HLTA: beside the topics that its authors' program found, and at 5,000 words"""

import gzip
import json
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.measuring import print_table
from topicarta.hlta.inference import expectations
from topicarta.hlta.learning import learn
from topicarta.hlta.recipe import TreeRecipe
from topicarta.hlta.words import topic_words

SEEDS = range(3)
# The work that the authors' program was given. It took 170 CPU seconds, and reached −112.5.
SAME_WORK = TreeRecipe(top_size=30, starts=3, bridging="top", minibatch=500, updates=20)


def coherence(x: sparse.csc_array, topics: Iterable[Sequence[int]], m: int = 4) -> float:
    """The mean of Σ_{j<i} ln[(df(w_i, w_j) + 1) / df(w_j)] over the topics that have m words."""
    i, j = np.tril_indices(m, -1)
    columns = (x[:, words[:m]] for words in topics if len(words) >= m)
    counts = ((own.T @ own).toarray() for own in columns)
    return float(np.mean([np.log((df[i, j] + 1) / df[j, j]).sum() for df in counts]))


def run(corpora: Path, scratch: Path) -> None:
    _news1k(corpora)


def _news1k(corpora: Path) -> None:
    counter = CountVectorizer(analyzer=str.split, binary=True, dtype=np.float32)
    with gzip.open(corpora / "news1k.docs.txt.gz", "rt", encoding="utf-8") as lines:
        x = sparse.csr_array(counter.fit_transform(lines))

    def coherences(topics: list[tuple[int, Sequence[int]]]) -> list[str]:
        groups = ([words for level, words in topics if level > lowest] for lowest in (1, 0))
        return [f"{coherence(x.tocsc(), group):.2f}" for group in groups]

    reference = json.loads((corpora / "news1k.reference-topics.json").read_bytes())
    theirs = [(t["level"], [counter.vocabulary_[word] for word in t["words"]]) for t in reference]
    rows = [("The authors' topics", len(theirs), *coherences(theirs), "", "")]
    learn(x[:600, :50], SAME_WORK, 0)  # Loads the compiled kernels.
    for seed in SEEDS:
        start = time.process_time()
        tree = learn(x, SAME_WORK, seed)
        ours = [(tree.heights[latent], words) for latent, words in topic_words(tree).items()]
        seconds, fit = time.process_time() - start, expectations(tree, x)[1] / x.shape[0]
        rows.append((f"Seed {seed}", len(ours), *coherences(ours), f"{fit:.2f}", f"{seconds:.2f}"))
    header = ("news1k", "Topics", "Coherence above level 1", "Over all", "ln P(d)", "CPU seconds")
    print_table(header, rows)
