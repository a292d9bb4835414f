"""Search: ranking on Cranfield, and latency on 20 Newsgroups, beside MongoDB's $text"""

import json
import random
from collections.abc import Callable, Iterable
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import numpy as np
import pymongo
from pymongo.collection import Collection

from benchmarks import corpora as collections
from benchmarks.measuring import print_table, timed
from tests.support.mongo import running_mongod
from tests.support.server import serving
from topicarta.index import Index

QUERY_COUNT = 300


def run(corpora: Path, scratch: Path) -> None:
    with running_mongod(scratch) as address, pymongo.MongoClient(address) as client:
        relevance = _relevance(corpora, scratch, client.benchmark.cranfield)
        latency = _latency(corpora, scratch, client.benchmark.newsgroups)
        version = client.server_info()["version"]
    rows = [
        (name, f"{ndcg:.3f}", f"{p50:.1f} ms", f"{p95:.1f} ms", f"{latency[1][1] / p95:.0f}x")
        for name, ndcg, (p50, p95) in zip(
            ("Topicarta", f"MongoDB {version}"), relevance, latency, strict=True
        )
    ]
    print_table(("", "nDCG@10", "Median", "p95", "Ratio at p95"), rows)


def _relevance(corpora: Path, scratch: Path, peer: Collection) -> tuple[float, float]:
    records = collections.unlabelled(collections.read(corpora, "cranfield"))
    queries = [json.loads(line) for line in (corpora / "cranfield.queries.jsonl").open()]
    grades: dict[str, dict[str, int]] = {}
    for query, document, grade in map(str.split, (corpora / "cranfield.qrels.tsv").open()):
        if grade.isdigit():
            grades.setdefault(query, {})[document] = int(grade)

    def ndcg(search: Callable[[str], list[str]]) -> float:
        judged = [(grades[str(query["id"])], search(query["text"])) for query in queries]
        ratios = [
            _dcg(known.get(hit, 0) for hit in hits)
            / _dcg(sorted(known.values(), reverse=True)[:10])
            for known, hits in judged
        ]
        return float(np.mean(ratios))

    with Index.build([records], scratch / "cranfield") as index:
        ours = ndcg(lambda text: [hit.id for hit in index.search(text).hits])
    _load(peer, records)
    return ours, ndcg(lambda text: _text_search(peer, text.replace("-", " "), 10))


def _latency(corpora: Path, scratch: Path, peer: Collection) -> list[np.ndarray]:
    """Queries are one to three words of a title. Ours go through HTTP, with snippets and counts."""
    records = collections.unlabelled(collections.read(corpora, "20ng"))
    rng = random.Random(0)
    titles = [[w for w in r["title"].split() if w.isalpha() and len(w) > 3] for r in records]
    chosen = rng.sample([words for words in titles if len(words) > 2], QUERY_COUNT)
    queries = [" ".join(rng.sample(words, rng.randint(1, 3))) for words in chosen]
    Index.build([records], scratch / "20ng").close()
    with (
        serving(scratch / "20ng") as server,
        closing(HTTPConnection(urlsplit(server.url).netloc)) as connection,
    ):

        def ask(query: str) -> None:
            connection.request("GET", f"/api/search?{urlencode({'q': query})}")
            assert json.load(connection.getresponse())["total"] > 0

        ours = [timed(ask, query)[1] for query in queries]
    _load(peer, records)
    theirs = [timed(_text_search, peer, query, 1000)[1] for query in queries]
    return [np.percentile(seconds, [50, 95]) * 1000 for seconds in (ours, theirs)]


def _dcg(gains: Iterable[int]) -> float:
    return sum(gain / np.log2(rank) for rank, gain in enumerate(gains, 2))


def _load(peer: Collection, records: list[collections.Record]) -> None:
    peer.insert_many(records)
    peer.create_index([("title", "text"), ("text", "text")])


def _text_search(peer: Collection, query: str, limit: int) -> list[str]:
    score = {"$meta": "textScore"}
    found = peer.find({"$text": {"$search": query}}, {"id": 1, "score": score})
    return [str(hit["id"]) for hit in found.sort([("score", score)]).limit(limit)]
