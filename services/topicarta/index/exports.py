"""Records as JSON Lines or CSV, and documents as RIS too."""

import codecs
import csv
from collections.abc import Iterable
from dataclasses import asdict
from typing import IO, Literal

import msgspec

from topicarta.index.answers import PlacedDocument
from topicarta.index.index import Index

Format = Literal["jsonl", "csv", "ris"]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_LONGEST_ABSTRACT = 5000


def vote_records(index: Index) -> list[dict[str, object]]:
    """Every stored vote, with whether it still counts for the present topics."""
    stored, current = index.votes(outdated=True), set(index.votes())
    return [asdict(vote) | {"current": vote in current} for vote in stored]


def write_documents(
    documents: Iterable[PlacedDocument], stream: IO[bytes], kind: Format, *, is_first: bool = True
) -> None:
    """An export may be written in parts, of which only the first has a header."""
    if kind == "ris":
        stream.writelines(_reference(document).encode() for document in documents)
    else:
        write_records(documents, stream, kind, is_first=is_first)


def write_records(
    records: Iterable[object], stream: IO[bytes], kind: str, *, is_first: bool = True
) -> None:
    """CSV has a column for each field, with lists as JSON, in the UTF-8 that spreadsheets know."""
    if kind == "jsonl":
        stream.writelines(msgspec.json.encode(record) + b"\n" for record in records)
        return
    writer = csv.writer(codecs.getwriter("utf-8-sig" if is_first else "utf-8")(stream))
    for number, record in enumerate(records):
        values = msgspec.to_builtins(record)
        if is_first and number == 0:
            writer.writerow(values)
        writer.writerow(map(_cell, values.values()))


def _cell(value: object) -> object:
    if isinstance(value, list | tuple):
        return msgspec.json.encode(value).decode()
    # A leading apostrophe keeps a spreadsheet from running the text as a formula.
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def _reference(document: PlacedDocument) -> str:
    """A value is one line, so that no text can pass for a field of its own."""
    fields = [
        ("TY", "GEN"),
        ("TI", document.title),
        *(("AU", name) for name in document.authors),
        ("PY", document.date[:4]),
        ("DA", document.date.replace("-", "/")),
        ("AB", document.text[:_LONGEST_ABSTRACT]),
        *(("KW", tag) for tag in document.tags),
        ("UR", document.url),
        ("DB", document.source),
        ("ID", document.id),
    ]
    lines = [f"{tag}  - {' '.join(value.split())}" for tag, value in fields if value]
    return "\r\n".join([*lines, "ER  - ", "", ""])
