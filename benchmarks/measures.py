"""The thesis's measures and claims, against proxy labels: means of three seeds"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from gensim.corpora import Dictionary
from gensim.models import CoherenceModel
from sklearn.metrics import normalized_mutual_info_score

from benchmarks import corpora as collections
from benchmarks.measuring import print_table, timed
from topicarta import quality
from topicarta.index import Index
from topicarta.index.evaluation.records import EDGE_MEASURES, RANKING_MEASURES, Evaluation
from topicarta.text import is_content, split_words, term_of

SEEDS = range(3)
STRATEGIES = ("concat", "heterogeneous")
GOLD = ("Good edges", "Top NMI", "Leaf NMI")
TITLES = [measure.title for measure in EDGE_MEASURES.values()]

Sources = dict[str, list[collections.Record]]


class Gold:
    """Labels are upper/lower. A pair is good if the child's commonest lies under the parent's."""

    def __init__(self, index: Index, sources: Sources) -> None:
        records = [(name, record) for name, each in sources.items() for record in each]
        self._sources = np.array([name for name, _ in records])
        self._lower = np.array([f"{name}:{record['label']}" for name, record in records])
        self._upper = np.array([label.split("/")[0] for label in self._lower])
        self._paths = np.array([document.path or (0, 0) for document in index.documents()])
        self._edges = [(parent, topic.id) for topic in index.topics() for parent in topic.parents]
        tallies: dict[int, Counter[str]] = defaultdict(Counter)
        for (parent, child), upper, lower in zip(
            self._paths, self._upper, self._lower, strict=True
        ):
            tallies[parent][upper] += 1
            tallies[child][lower] += 1
        self._dominant = {topic: tally.most_common(1)[0][0] for topic, tally in tallies.items()}

    def is_good(self, parent: int, child: int) -> bool:
        return self._dominant[child].split("/")[0] == self._dominant[parent]

    def scores(self) -> list[float]:
        """The share of good edges, and each level's NMI as a mean over the sources."""
        own = [self._sources == name for name in np.unique(self._sources)]
        nmi = [
            np.mean([normalized_mutual_info_score(labels[rows], topics[rows]) for rows in own])
            for labels, topics in zip((self._upper, self._lower), self._paths.T, strict=True)
        ]
        return [np.mean([self.is_good(*edge) for edge in self._edges]), *nmi]


def run(corpora: Path, scratch: Path) -> None:
    def read(*names: str) -> Sources:
        return {name: collections.read(corpora, name, 20_000) for name in names}

    for name in ("arxiv", "openstax"):
        measures_and_pruning(read(name), scratch / name)
    for names in (("openstax", "wikipedia"), ("openstax", "wikipedia", "arxiv")):
        strategies(read(*names), scratch / "-".join(names))
    speed(read("20ng"), scratch / "20ng")


def measures_and_pruning(sources: Sources, scratch: Path) -> None:
    aucs, pruned = defaultdict(list), defaultdict(list)
    for seed in SEEDS:
        with _build(sources, scratch, seed=seed) as index:
            gold, level = Gold(index, sources), index.evaluate().levels[1]
            for name, pairs in (("All pairs", level.pairs), ("The map's edges", level.edges)):
                good = np.array([gold.is_good(pair.parent, pair.child) for pair in pairs])
                scores = (np.array([p.scores[m] for p in pairs], float) for m in EDGE_MEASURES)
                aucs[name].append([good.mean(), *(quality.roc_auc(s, good) for s in scores)])
            pruned["Not pruned"].append([len(level.edges), 0, *gold.scores()])
            for (name, measure), keep in product(EDGE_MEASURES.items(), (None, 0)):
                done = index.prune(measure=name, keep=keep)
                title = measure.title + (", keep 0" if keep == 0 else "")
                pruned[title].append([done.edges, done.moved, *Gold(index, sources).scores()])
                index.prune(undo=True)
    _print(f"{', '.join(sources)}: ROC AUC against proxy labels", ("Good", *TITLES), aucs)
    _print(f"{', '.join(sources)}: pruning", ("Edges", "Moved", *GOLD), pruned)


def strategies(sources: Sources, scratch: Path) -> None:
    figures = defaultdict(list)
    for seed in SEEDS:
        concat, grown = (_build(sources, scratch / s, seed=seed, strategy=s) for s in STRATEGIES)
        with concat, grown:
            indexes, evaluations = (concat, grown), concat.compare(grown)
            for name, index, evaluation in zip(STRATEGIES, indexes, evaluations, strict=True):
                figures[name].append([*_by_the_thesis(evaluation), *Gold(index, sources).scores()])
    ranking = (f"{measure.title}@60" for measure in RANKING_MEASURES.values())
    _print(" + ".join(sources), ("NPMI", "AvgQuality", *ranking, *GOLD), figures)


def speed(sources: Sources, scratch: Path) -> None:
    """Both start from the same lists of tokens, and a window is a whole document."""
    with _build(sources, scratch, collocations="none") as index:
        topics = [[term_of(word) for word in topic.words[:10]] for topic in index.topics()]
    [records] = sources.values()
    texts = [
        list(filter(is_content, map(term_of, split_words(text))))
        for text in collections.texts(records)
    ]
    texts = [text for text in texts if text]
    dictionary = Dictionary(texts)
    topics = [[word for word in words if word in dictionary.token2id] for words in topics]

    def ours() -> list[float]:
        corpus = quality.Cooccurrence.of(texts, [word for words in topics for word in words])
        return [quality.npmi(words, corpus) for words in topics]

    def theirs() -> list[float]:
        window = {"window_size": max(map(len, texts)), "coherence": "c_npmi"}
        model = CoherenceModel(topics=topics, texts=texts, dictionary=dictionary, **window)
        return model.get_coherence_per_topic()

    (mine, seconds), (other, peer_seconds) = (
        min((timed(work) for _ in range(3)), key=lambda run: run[1]) for work in (ours, theirs)
    )
    gap = np.abs(np.subtract(mine, other)).max()
    row = (
        f"{seconds:.2f} s",
        f"{peer_seconds:.2f} s",
        f"{peer_seconds / seconds:.1f}×",
        f"{gap:.0e}",
    )
    print(f"\nNPMI of {len(topics)} topics on 20 Newsgroups, best of three\n")
    print_table(("Topicarta", "gensim", "Ratio", "Largest difference"), [row])


def _build(sources: Sources, path: Path, **settings: Any) -> Index:
    unlabelled = {name: collections.unlabelled(records) for name, records in sources.items()}
    return Index.build(unlabelled, path, topics=(20, 60), **settings)


def _by_the_thesis(evaluation: Evaluation) -> list[float]:
    """NPMI of the subtopics; by EmbedSim, the mean of AvgQuality and the ranking at one k."""
    level = evaluation.levels[1]
    curves = level.curves["embed_sim"]
    ranking = (getattr(curves, name)[59] for name in RANKING_MEASURES)
    return [level.scores["npmi"], np.mean(curves.average_quality), *ranking]


def _print(title: str, header: Sequence[str], figures: dict[str, list[list[float]]]) -> None:
    """Each figure with half its range over the seeds."""
    rows = [
        (
            name,
            *(
                f"{round(np.mean(x), 3):.4g} ± {round(np.ptp(x) / 2, 3):.4g}"
                for x in np.transpose(runs)
            ),
        )
        for name, runs in figures.items()
    ]
    print(f"\n{title}\n")
    print_table(("", *header), rows)
