"""Records as JSON Lines or CSV."""

import codecs
import csv
from collections.abc import Iterable
from dataclasses import asdict
from typing import IO

import msgspec

from topicarta.index.index import Index

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def vote_records(index: Index) -> list[dict[str, object]]:
    """Every stored vote, with whether it still counts for the present topics."""
    stored, current = index.votes(outdated=True), set(index.votes())
    return [asdict(vote) | {"current": vote in current} for vote in stored]


def write_jsonl(records: Iterable[object], stream: IO[bytes]) -> None:
    for record in records:
        stream.write(msgspec.json.encode(record) + b"\n")


def write_csv(records: Iterable[object], stream: IO[bytes]) -> None:
    """One column for each field, with lists as JSON, in the UTF-8 that spreadsheets recognise."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream))
    for number, record in enumerate(records):
        values = msgspec.to_builtins(record)
        if number == 0:
            writer.writerow(values)
        writer.writerow(map(_cell, values.values()))


def _cell(value: object) -> object:
    if isinstance(value, list | tuple):
        return msgspec.json.encode(value).decode()
    # A leading apostrophe keeps a spreadsheet from running the text as a formula.
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
