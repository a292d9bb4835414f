"""Reads the labelled collections, and keeps their labels away from the models."""

import gzip
import json
import lzma
from itertools import islice
from pathlib import Path
from typing import Any

from topicarta.corpus import Document

Record = dict[str, Any]


def read(corpora: Path, name: str, limit: int | None = None) -> list[Record]:
    [path] = corpora.glob(f"{name}.jsonl.*")
    with (lzma if path.suffix == ".xz" else gzip).open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in islice(lines, limit)]


def unlabelled(records: list[Record]) -> list[Record]:
    """What a model may see."""
    return [{field: record.get(field) for field in ("id", "title", "text")} for record in records]


def texts(records: list[Record]) -> list[str]:
    return [f"{record.get('title') or ''}\n{record['text']}" for record in records]


def documents(records: list[Record]) -> list[Document]:
    """Titles and texts, as a reader would give them."""
    pairs = ((record.get("title") or "", record["text"]) for record in records)
    return [Document(key="", source="", id="", title=title, text=text) for title, text in pairs]
