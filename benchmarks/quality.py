"""Quality of the top level on 20 Newsgroups, with --topics 20,60: means of three seeds"""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import normalized_mutual_info_score

from benchmarks import bigartm
from benchmarks import corpora as collections
from benchmarks.measuring import print_table
from topicarta.artm import em
from topicarta.corpus.collection import Collection
from topicarta.index import Index
from topicarta.index.settings import Settings
from topicarta.quality import Cooccurrence, npmi
from topicarta.quality.vectors import find_key

SEEDS = range(3)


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
    # The peer gets the counts of the same lemmas, since NPMI depends on the vocabulary.
    ours, theirs, peer = [], [], None
    for seed in SEEDS:
        sources = [collections.unlabelled(records)]
        with Index.build(sources, scratch / "index", topics=(20, 60), seed=seed) as index:
            groups = [document.path[0] if document.path else 0 for document in index.documents()]
            tops = [topic.words[:10] for topic in index.topics() if topic.level == 0]
            tokens = index.matrices().tokens["words"]
        lemmas = [[find_key(word, corpus) or word for word in top] for top in tops]
        ours.append((normalized_mutual_info_score(labels, groups), mean_npmi(corpus, lemmas)))

        counts = words.merged[:, words.vocabulary.find(tokens)]
        peer = peer or bigartm.Peer(counts, scratch)
        model = peer.model(20, seed=seed)
        peer.fit(model)
        phi = peer.phi(model)
        nmi = normalized_mutual_info_score(labels, em.infer(counts, phi).argmax(axis=1))
        theirs.append((nmi, mean_npmi(corpus, np.array(tokens)[np.argsort(-phi, axis=0)[:10].T])))
    rows = [
        (name, *(f"{s.mean():.3f} ({s.min():.3f}-{s.max():.3f})" for s in np.transpose(scores)))
        for name, scores in (("Topicarta", ours), ("BigARTM", theirs))
    ]
    print_table(("", "NMI", "NPMI"), rows)
