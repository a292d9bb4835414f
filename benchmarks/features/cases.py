"""The collections that are measured, and where their files and indexes lie."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks import corpora as collections
from tests.support.mongo import running_mongod

ADDED = 200
"""Wikipedia articles that join each collection, as the source `more`."""


@dataclass(frozen=True)
class Case:
    title: str
    corpus: str
    size: int | None = None
    on_mongo: bool = False
    changes_twice: bool = True
    """Whether Python repeats the slow work that the command line has done."""


CASES = {
    "200": Case("200", "arxiv", 200),
    "20k": Case("20,000", "arxiv", 20_000),
    "100k": Case("100,000", "arxiv", changes_twice=False),
    "nips": Case("NIPS", "nips"),
    "ru_ng": Case("ru_ng", "ru_ng"),
    "mongo": Case("20,000 on MongoDB", "arxiv", 20_000, on_mongo=True, changes_twice=False),
}


@dataclass(frozen=True)
class Place:
    """A folder with `documents.jsonl` and `more.jsonl`. Indexes lie in it, or in `mongod`."""

    folder: Path
    mongod: str | None

    def keywords(self, index: str) -> dict[str, Any]:
        """How Python names an index."""
        return {"path": self.folder / index, "store": self.mongod and f"{self.mongod}/{index}"}

    def variables(self, index: str) -> dict[str, str]:
        """How the environment does."""
        path, store = self.keywords(index).values()
        return {"TOPICARTA_INDEX": str(path), "TOPICARTA_STORE": store or ""}


@contextmanager
def prepared(case: Case, corpora: Path, folder: Path) -> Iterator[Place]:
    _write(collections.read(corpora, case.corpus, case.size), folder / "documents.jsonl")
    _write(collections.read(corpora, "wikipedia", ADDED), folder / "more.jsonl")
    (data := folder / "mongod").mkdir()
    with running_mongod(data) if case.on_mongo else nullcontext() as address:
        yield Place(folder, address)


def _write(records: list[collections.Record], file: Path) -> None:
    """With tags, authors and dates, as users have them, but without labels."""
    with file.open("w", encoding="utf-8") as lines:
        lines.writelines(json.dumps(record | {"label": None}) + "\n" for record in records)
