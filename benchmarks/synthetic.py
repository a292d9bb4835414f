"""Synthetic abstracts, recombined from the sentences of real ones, for tests of scale."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from benchmarks import corpora as collections
from benchmarks.corpora import Record

_DONORS = 3


def write(corpora: Path, file: Path, count: int) -> None:
    """Write JSON Lines. A smaller collection is the start of a larger one."""
    with file.open("w", encoding="utf-8") as lines:
        records = islice(_recombined(collections.read(corpora, "arxiv")), count)
        lines.writelines(json.dumps(record) + "\n" for record in records)


def _recombined(records: list[Record]) -> Iterator[Record]:
    """Each real abstract in turn lends its length, tags, authors and date.

    The sentences come from it and from others with its first tag, so subjects stay apart.
    """
    rng, kindred = random.Random(0), defaultdict(list)
    sentences = [re.split(r"(?<=[.?!])\s+", record["text"]) for record in records]
    for record, own in zip(records, sentences, strict=True):
        kindred[tuple(record["tags"][:1])].append(own)
    for number, (record, own) in enumerate(cycle(zip(records, sentences, strict=True))):
        donors = rng.choices(kindred[tuple(record["tags"][:1])], k=_DONORS - 1)
        pool = [sentence for each in (own, *donors) for sentence in each]
        kept = {field: record.get(field) for field in ("title", "tags", "author", "date")}
        yield {"id": f"synthetic-{number}", **kept, "text": " ".join(rng.sample(pool, len(own)))}
