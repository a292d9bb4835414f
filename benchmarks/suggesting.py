"""Similar documents and suggested tags, with default settings: means of three seeds"""

import random
from pathlib import Path

import numpy as np

from benchmarks import corpora as collections
from benchmarks.corpora import Record
from benchmarks.measuring import print_table
from topicarta.index import Index

SEEDS = range(3)
MOST_DOCUMENTS, MOST_QUESTIONS = 20_000, 1500


def run(corpora: Path, scratch: Path) -> None:
    rows = []
    for title, measure, names in (
        ("Similar documents, P@5", _precision, ("20ng", "arxiv")),
        ("Suggested tags, R@5", _recall, ("arxiv", "ru_ng", "reuters21578")),
    ):
        for name in names:
            records = collections.read(corpora, name, MOST_DOCUMENTS)
            records = list({record["text"]: record for record in records}.values())
            scores = [measure(records, scratch / f"{title[:3]}-{name}", seed) for seed in SEEDS]
            rows.append(
                (title, name, f"{np.mean(scores):.3f} ({min(scores):.3f}-{max(scores):.3f})")
            )
    print_table(("Measure", "Collection", "Score"), rows)


def _precision(records: list[Record], path: Path, seed: int) -> float:
    labels = {str(record["id"]): record["label"] for record in records}
    with Index.build([collections.unlabelled(records)], path, seed=seed) as index:
        asked = random.Random(seed).sample(list(index.documents()), MOST_QUESTIONS)
        views = (index.document(each.key) for each in asked)
        hits = [sum(labels[each.id] == labels[view.id] for each in view.similar) for view in views]
    return float(np.mean(hits)) / 5


def _recall(records: list[Record], path: Path, seed: int) -> float:
    """A tenth of the tagged documents are left out of the index, and uploaded without tags."""
    tagged = [number for number, record in enumerate(records) if record.get("tags")]
    asked = set(random.Random(seed).sample(tagged, min(len(tagged) // 10, MOST_QUESTIONS)))
    known = [record for number, record in enumerate(records) if number not in asked]
    bare = collections.unlabelled(known)
    source = [each | {"tags": record.get("tags")} for each, record in zip(bare, known, strict=True)]
    shares = []
    with Index.build([source], path, seed=seed) as index:
        for record in (records[number] for number in sorted(asked)):
            [text] = collections.texts([record])
            suggested = set(map(str.casefold, index.analyze(text).suggested_tags))
            own = set(map(str.casefold, record["tags"]))
            shares.append(len(own & suggested) / len(own))
    return float(np.mean(shares))
