"""Answers through HTTP on 100,000 arXiv abstracts, with their tags, authors and dates"""

import json
import random
from pathlib import Path
from urllib.parse import urlencode

import numpy as np

from benchmarks import corpora as collections
from benchmarks.measuring import print_table, timed
from tests.support.server import fetch, serving
from topicarta.index import Index

QUESTIONS, FRESH_MAPS = 100, 10
ABSTRACTS_IN_TEN_PAGES = 25


def run(corpora: Path, scratch: Path) -> None:
    records = [record | {"label": None} for record in collections.read(corpora, "arxiv")]
    rng = random.Random(0)
    with Index.build([records], scratch / "index") as index:
        documents = rng.sample(list(index.documents()), QUESTIONS)
        leaves = sorted(index.topics(), key=lambda topic: abs(topic.size - 2000))[:FRESH_MAPS]
    starts = [" ".join(each.title.split()[:2]) for each in documents]
    pages = (
        "\n\n".join(collections.texts(rng.sample(records, ABSTRACTS_IN_TEN_PAGES))) for _ in starts
    )
    sizes = [topic.size for topic in leaves]
    calls = {
        "Two words": [(f"search?{urlencode({'q': q})}",) for q in starts],
        "The same, quoted": [(f"search?{urlencode({'q': json.dumps(q)})}",) for q in starts],
        "A whole title": [(f"search?{urlencode({'q': each.title})}",) for each in documents],
        "A document with suggestions": [(f"documents/{each.key}",) for each in documents],
        "Ten pages of pasted text": [
            ("analyze", json.dumps({"text": text}), {"Content-Type": "application/json"})
            for text in pages
        ],
        f"A fresh map of {min(sizes):,} to {max(sizes):,}": [
            (f"map?remap={topic.id}:",) for topic in leaves
        ],
    }
    rows = []
    with serving(scratch / "index") as server:
        for name, requests in calls.items():
            answers = [timed(fetch, f"{server.url}/api/{path}", *rest) for path, *rest in requests]
            assert all(answer.status == 200 for answer, _ in answers)
            percentiles = np.percentile([seconds for _, seconds in answers], [50, 95])
            rows.append((name, *(f"{seconds * 1000:,.0f} ms" for seconds in percentiles)))
    print_table(("", "Median", "p95"), rows)
