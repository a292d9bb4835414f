"""Φ and Ψ as labelled tables: from data frames, mappings and CSV files."""

import ast
import csv
import io
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from topicarta.arrays import Floats
from topicarta.corpus.bags import modality_name
from topicarta.corpus.formats.text import decode
from topicarta.corpus.formats.tokens import NUMBER
from topicarta.errors import InputError


@dataclass(frozen=True)
class Table:
    rows: Sequence[tuple[str, str]]
    """Each row's modality and token; in Ψ, the token is a topic's name."""
    topics: Sequence[str]
    values: Floats
    weights: Mapping[str, float] = field(default_factory=dict)
    """Of the modalities, where that is known. One that is then left out was not trained on."""

    @classmethod
    def of(
        cls,
        labels: Sequence[object],
        topics: Sequence[object],
        cells: Any,
        weights: Mapping[str, float] | None = None,
    ) -> "Table":
        """A label is a token, or BigARTM's pair of a class and a token."""
        try:
            values = np.array(cells, np.float64).reshape(len(labels), len(topics))
        except (TypeError, ValueError):
            raise InputError("each row must be a token and then a number for each topic") from None
        if not values.any():
            raise InputError("the table is empty")
        if not (np.isfinite(values) & (values >= 0)).all():
            raise InputError("the table has a negative, infinite or missing number")
        named = {modality_name(name): float(weight) for name, weight in (weights or {}).items()}
        return cls(list(map(_row, labels)), list(map(str, topics)), values, named)


def from_frame(frame: Any) -> Table:
    return Table.of(list(frame.index), list(frame.columns), frame.to_numpy())


def from_mapping(topics: Mapping[object, Any]) -> Table:
    if not all(isinstance(weights, Mapping) for weights in topics.values()):
        raise InputError("a table must map each topic to its tokens' weights")
    labels = list({label: None for weights in topics.values() for label in weights})
    cells = [[weights.get(label, 0) for weights in topics.values()] for label in labels]
    return Table.of(labels, list(topics), cells)


def from_csv(path: Path) -> Table:
    """As `to_csv` writes a frame: a row's label takes one cell, or one for each half of a pair."""
    lines = io.StringIO(decode(path.read_bytes()), newline=None).readlines()
    delimiter = max(",;\t", key="".join(lines[:1]).count)
    try:
        read = ([cell.strip(" ") for cell in row] for row in csv.reader(lines, delimiter=delimiter))
        header, *rows = filter(any, read)
    except (csv.Error, ValueError):
        raise InputError("not a CSV table with a header") from None
    numbers = sum(bool(NUMBER.fullmatch(row[1])) for row in rows if len(row) > 1)
    width = 2 if len(header) > 2 and 2 * numbers < len(rows) else 1
    for row in rows:
        if len(row) != len(header) or not all(map(NUMBER.fullmatch, row[width:])):
            raise InputError(f'the row of "{row[0][:40]}" does not have a number for each topic')
    labels = [tuple(row[:2]) if width == 2 else _unquoted(row[0]) for row in rows]
    return Table.of(labels, header[width:], [row[width:] for row in rows])


def _unquoted(label: str) -> object:
    """Recover a pair that was written into one cell as ('@text', 'owl')."""
    if label.startswith(("('", '("')):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            return ast.literal_eval(label)
    return label


def _row(label: object) -> tuple[str, str]:
    namespace, token = label if isinstance(label, tuple) and len(label) == 2 else ("", label)
    return modality_name(str(namespace)), str(token)
