"""HLTA: beside the topics that its authors' program found, and at 5,000 words"""

import gzip
import json
import resource
import sys
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import normalized_mutual_info_score

from benchmarks import corpora as collections
from benchmarks.measuring import print_table, timed
from topicarta.corpus.collection import Collection
from topicarta.hlta.inference import expectations
from topicarta.hlta.learning import learn
from topicarta.hlta.recipe import TreeRecipe
from topicarta.hlta.training import train
from topicarta.hlta.words import topic_words
from topicarta.index.settings import Settings
from topicarta.index.training import tree_terms

SEEDS = range(8)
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
    print()
    with ProcessPoolExecutor(1, get_context("spawn")) as alone:  # To measure only its own memory.
        row = alone.submit(_newsgroups, corpora).result()
    header = ("20 Newsgroups", "Latents", "Topics on the map", "NMI", "Seconds", "Peak memory")
    print_table(header, [row])


def _news1k(corpora: Path) -> None:
    counter = CountVectorizer(analyzer=str.split, binary=True, dtype=np.float32)
    with gzip.open(corpora / "news1k.docs.txt.gz", "rt", encoding="utf-8") as lines:
        x = sparse.csr_array(counter.fit_transform(lines))

    def coherences(topics: list[tuple[int, Sequence[int]]]) -> list[float]:
        groups = ([words for level, words in topics if level > lowest] for lowest in (1, 0))
        return [coherence(x.tocsc(), group) for group in groups]

    reference = json.loads((corpora / "news1k.reference-topics.json").read_bytes())
    theirs = [(t["level"], [counter.vocabulary_[word] for word in t["words"]]) for t in reference]
    rows = [("The authors' topics", len(theirs), *(f"{c:.2f}" for c in coherences(theirs)), "", "")]
    learn(x[:600, :50], SAME_WORK, 0)  # Loads the compiled kernels.
    for linkage in ("average", "single"):
        runs = []
        for seed in SEEDS:
            start = time.process_time()
            tree = learn(x, replace(SAME_WORK, linkage=linkage), seed)
            ours = [(tree.heights[latent], words) for latent, words in topic_words(tree).items()]
            seconds, fit = time.process_time() - start, expectations(tree, x)[1] / x.shape[0]
            runs.append((len(ours), *coherences(ours), fit, seconds))
        means, lows, highs = (f(runs, axis=0)[1:] for f in (np.mean, np.min, np.max))
        cells = map("{:.2f} ({:.2f} to {:.2f})".format, means, lows, highs)
        rows.append((f"Topicarta, {linkage} linkage", round(np.mean(runs, axis=0)[0]), *cells))
    header = ("news1k", "Topics", "Coherence above level 1", "Over all", "ln P(d)", "CPU seconds")
    print_table(header, rows)


def _newsgroups(corpora: Path) -> tuple[object, ...]:
    records = collections.read(corpora, "20ng")
    settings = Settings(model="hlta")
    collection = Collection.of(collections.documents(records), settings.phraser)
    terms = tree_terms(collection.words, settings)
    (model, memberships), training = timed(train, collection, terms, TreeRecipe(), 0)
    (model, hierarchy), linking = timed(model.link, memberships)
    nmi = normalized_mutual_info_score([r["label"] for r in records], hierarchy.paths[:, 0])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (
        20 if sys.platform == "darwin" else 10
    )
    latents, shown = model.tree.sizes[:0:-1].tolist(), [len(level) for level in model.topics]
    costs = (f"{training + linking:.1f}", f"{peak:.0f} MB")
    return (f"{len(terms):,} words", latents, shown, f"{nmi:.3f}", *costs)
