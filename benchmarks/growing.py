"""Growth: 20,000 arXiv abstracts join a map of OpenStax and Wikipedia; means of three seeds"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import normalized_mutual_info_score

from benchmarks import corpora as collections
from benchmarks.measuring import print_table, timed
from topicarta.index import Index
from topicarta.index.matrices import Matrices

SEEDS = range(3)
KEPT_OVERLAP = 0.7
PLAIN = {"balance": False, "new_words": False, "new_topics": False, "batch": 0.1}
METHODS: dict[str, dict[str, Any]] = {
    "concat, 40 + 120 topics": {"strategy": "concat", "topics": (40, 120)},
    "heterogeneous, as in the thesis": {"growth": PLAIN},
    "heterogeneous, extended (the default)": {},
}
HEADER = ("Top topics", "Kept", "Staying", "NMI of the base", "NMI of the new", "Unplaced", "Time")

Sources = Mapping[str, list[collections.Record]]


def run(corpora: Path, scratch: Path) -> None:
    def read(*names: str, limit: int = 20_000) -> Sources:
        return {name: collections.read(corpora, name, limit) for name in names}

    base, arxiv = read("openstax", "wikipedia"), read("arxiv")
    rows = [
        (method, *_grow(scratch, base, arxiv, {"topics": (20, 60)}, options))
        for method, options in METHODS.items()
    ]
    print_table(("Method", *HEADER), rows)

    cases = {
        "60 of Wikipedia added to arXiv": (arxiv, read("wikipedia", limit=60)),
        "arXiv added to 60 of Wikipedia": (read("wikipedia", limit=60), arxiv),
        "ru_ng added to OpenStax and Wikipedia": (base, read("ru_ng")),
    }
    print()
    print_table(
        ("Case", *HEADER), [(case, *_grow(scratch, *both, {}, {})) for case, both in cases.items()]
    )


def _grow(
    scratch: Path, base: Sources, new: Sources, building: dict[str, Any], adding: dict[str, Any]
) -> list[str]:
    figures = []
    for seed in SEEDS:
        with Index.build(_unlabelled(base), scratch, seed=seed, replace=True, **building) as index:
            before, old_tops = index.matrices(), _tops(index, base)
            _, seconds = timed(index.add, _unlabelled(new), **adding)
            after, tops = index.matrices(), _tops(index, base)
            counts = (len(before.topic_ids), len(after.topic_ids), _kept(before, after))
            scores = (_nmi(base, old_tops), _nmi(base, tops), _nmi(new, _tops(index, new)))
            unplaced = index.overview().unplaced
        figures.append((*counts, np.mean(old_tops == tops), *scores, unplaced, seconds))
    layout = "{:.0f} → {:.0f}|{:.1f}|{:.1%}|{:.3f} → {:.3f}|{:.3f}|{:.0f}|{:.1f} s"
    return layout.format(*np.mean(figures, axis=0)).split("|")


def _unlabelled(sources: Sources) -> Sources:
    return {name: collections.unlabelled(records) for name, records in sources.items()}


def _tops(index: Index, sources: Sources) -> np.ndarray:
    return np.array([(*d.path, 0)[0] for d in index.documents() if d.source in sources])


def _nmi(sources: Sources, tops: np.ndarray) -> float:
    labels = [str(record["label"]) for records in sources.values() for record in records]
    return float(normalized_mutual_info_score(labels, tops))


def _kept(before: Matrices, after: Matrices) -> int:
    """Old topics whose one-to-one match has a high Bhattacharyya overlap."""
    _, old, new = np.intersect1d(before.tokens["words"], after.tokens["words"], return_indices=True)
    overlaps = np.sqrt(before.phi["words"][old]).T @ np.sqrt(after.phi["words"][new])
    return int(np.sum(overlaps[linear_sum_assignment(overlaps, maximize=True)] > KEPT_OVERLAP))
