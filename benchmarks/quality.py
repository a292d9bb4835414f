"""Quality of the top level on 20 Newsgroups, with --topics 20,60: means of three seeds"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import normalized_mutual_info_score

from benchmarks import corpora as collections
from benchmarks.measuring import print_table, timed
from benchmarks.peers import PEERS
from topicarta.corpus.collection import Collection
from topicarta.index import Index
from topicarta.index.settings import Settings
from topicarta.quality import Cooccurrence, npmi
from topicarta.quality.vectors import find_key

SEEDS = range(3)
OURS = "Topicarta, from raw text to an index of both levels"


def mean_npmi(corpus: Cooccurrence, topics: Iterable[Sequence[str]]) -> float:
    return float(np.mean([npmi(words, corpus) for words in topics]))


def run(corpora: Path, scratch: Path) -> None:
    records = collections.read(corpora, "20ng")
    labels = [record["label"] for record in records]
    words = Collection.of(
        collections.documents(records),
        Settings().phraser,
    ).words
    corpus = Cooccurrence(words.matrix, words.vocabulary.tokens)
    results = defaultdict(list)
    for seed in SEEDS:
        sources = [collections.unlabelled(records)]
        index, seconds = timed(Index.build, sources, scratch / "index", topics=(20, 60), seed=seed)
        with index:
            groups = [document.path[0] if document.path else 0 for document in index.documents()]
            tops = [topic.words[:10] for topic in index.topics() if topic.level == 0]
            tokens = index.matrices().tokens["words"]
        lemmas = [[find_key(word, corpus) or word for word in top] for top in tops]
        nmi = normalized_mutual_info_score(labels, groups)
        results[OURS].append((seconds, nmi, mean_npmi(corpus, lemmas)))

        # Peers get the counts of the same lemmas, since NPMI depends on the vocabulary.
        counts = words.merged[:, words.vocabulary.find(tokens)]
        for name, fit in PEERS.items():
            fitted = fit(counts, 20, seed, scratch)
            groups = np.where(np.diff(counts.indptr), fitted.theta.argmax(axis=1), -1)
            tops = np.array(tokens)[np.argsort(-fitted.phi, axis=0)[:10].T]
            nmi = normalized_mutual_info_score(labels, groups)
            results[name].append((fitted.seconds, nmi, mean_npmi(corpus, tops)))
    rows = []
    for name, runs in results.items():
        times, *scores = np.transpose(runs)
        ranges = (f"{s.mean():.3f} ({s.min():.3f}-{s.max():.3f})" for s in scores)
        rows.append((name, f"{np.median(times):.1f} s", *ranges))
    print("Peers are timed on fitting 20 topics to ready counts. Times are medians.\n")
    print_table(("", "Time", "NMI", "NPMI"), rows)
