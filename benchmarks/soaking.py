"""Soak: 64 clients on 20 Newsgroups, each asking again as soon as it has an answer"""

import json
import os
import random
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import numpy as np

from benchmarks import corpora as collections
from benchmarks.measuring import family_megabytes, print_table
from tests.support.server import serving
from topicarta.index import Index

CLIENTS = 64
PERIODS = 10
MIX = {"search": 60, "document": 15, "topic": 10, "map": 10, "analyze": 5}

Call = tuple[str, str, str | None]
"""A method, a path and a body."""


class Outcome(NamedTuple):
    ended: float
    seconds: float
    status: str


def run(corpora: Path, scratch: Path) -> None:
    """It lasts ten minutes, or SOAK_SECONDS."""
    duration = float(os.environ.get("SOAK_SECONDS", 600))
    records = collections.unlabelled(collections.read(corpora, "20ng"))
    with Index.build([records], scratch / "20ng") as index:
        calls = _calls(index)
    with serving(scratch / "20ng") as server, ThreadPoolExecutor(CLIENTS) as threads:
        address, start = server.url.removeprefix("http://"), time.monotonic()
        clients = [
            threads.submit(list, _ask(address, calls, random.Random(seed), start + duration))
            for seed in range(CLIENTS)
        ]
        ends, memory = np.linspace(0, duration, PERIODS + 1)[1:], []
        for end in ends:
            time.sleep(max(0, start + end - time.monotonic()))
            memory.append(family_megabytes(server.process.pid))
        outcomes = [outcome for client in clients for outcome in client.result()]
        restarts = server.output.count("starting another")

    period = duration / PERIODS
    rows = []
    for end, megabytes in zip(ends, memory, strict=True):
        within = [each for each in outcomes if 0 <= start + end - each.ended < period]
        rows.append((f"{end:.0f} s", *_summary(within, period), f"{megabytes:.0f} MB"))
    rows.append(("All", *_summary(outcomes, duration), ""))
    print_table(("Until", "Requests/s", "Median", "p99", "Errors", "Memory (PSS)"), rows)
    print(f"\nOutcomes: {dict(Counter(each.status for each in outcomes))}; restarts: {restarts}")


def _calls(index: Index) -> dict[str, list[Call]]:
    documents = list(index.documents())
    queries = [" ".join(filter(str.isalpha, each.title.split()[-3:])) for each in documents]
    texts = [each.text[:5000] for each in documents if each.path]
    return {
        "search": [("GET", f"/api/search?{urlencode({'q': q})}", None) for q in queries if q],
        "document": [("GET", f"/api/documents/{each.key}", None) for each in documents],
        "topic": [("GET", f"/api/topics/{each.id}/documents", None) for each in index.topics()],
        "map": [("GET", "/api/map", None)],
        "analyze": [("POST", "/api/analyze", json.dumps({"text": t})) for t in texts if t.strip()],
    }


def _ask(
    address: str, calls: dict[str, list[Call]], rng: random.Random, until: float
) -> Iterator[Outcome]:
    with closing(HTTPConnection(address, timeout=70)) as connection:
        while (began := time.monotonic()) < until:
            (kind,) = rng.choices(list(MIX), list(MIX.values()))
            try:
                connection.request(*rng.choice(calls[kind]))
                response = connection.getresponse()
                response.read()
                status = str(response.status)
            except (OSError, HTTPException) as error:
                connection.close()
                status = type(error).__name__
            yield Outcome(ended := time.monotonic(), ended - began, status)


def _summary(outcomes: list[Outcome], seconds: float) -> tuple[str, str, str, int]:
    median, p99 = np.percentile([each.seconds for each in outcomes] or [np.nan], [50, 99]) * 1000
    errors = sum(each.status != "200" for each in outcomes)
    return f"{len(outcomes) / seconds:.0f}", f"{median:.0f} ms", f"{p99:.0f} ms", errors
