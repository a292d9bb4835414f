"""CSV and TSV."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import IO

from topicarta.corpus.fields import Fields
from topicarta.corpus.formats.text import decode
from topicarta.corpus.records import Record
from topicarta.errors import InputError

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 30
# What R, pandas, databases and spreadsheets write for a missing value.
_MISSING = frozenset({"NA", "N/A", "#N/A", "NULL", "NaN", "nan", "\\N"})


def read_delimited(stream: IO[bytes], fields: Fields) -> Iterator[Record]:
    """Yield the rows under the header, passing over titles above it and empty rows."""
    csv.field_size_limit(2**31 - 1)
    lines = io.StringIO(decode(stream.read()).rstrip("\x1a"), newline=None).readlines()
    delimiter, start, header = _find_header(lines, fields)
    for number, cells in _rows(lines, delimiter, start):
        if cells is None:
            # Files written without any quoting have cells that merely begin with a quote.
            cells = lines[number - 1].rstrip("\n").split(delimiter)
            if len(cells) != len(header):
                yield f"line {number}", InputError("a quotation mark is unpaired")
                continue
        if len(header) == 1 and len(cells) > 1:
            cells = [lines[number - 1]]  # With one column, a comma is just a comma.
        if any(cell.strip() for cell in cells) and cells != header:
            yield f"line {number}", _record(header, cells, delimiter)


def _record(header: list[str], cells: list[str], delimiter: str) -> dict[str, str] | InputError:
    if any(cell.strip() for cell in cells[len(header) :]):
        return InputError(
            f"{len(cells)} cells under {len(header)} columns; "
            f"put quotes round cells that contain {delimiter!r}"
        )
    record = dict.fromkeys(header, "")
    for name, cell in zip(header, cells, strict=False):
        # Of two columns with one name, the first that has a value is read.
        if not record[name] and cell not in _MISSING:
            record[name] = cell
    return record


def _rows(lines: list[str], delimiter: str, start: int) -> Iterator[tuple[int, list[str] | None]]:
    """Yield each row with its first line's number; None stands for one with broken quotes."""
    while start < len(lines):
        rest = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        number = start + 1
        try:
            for cells in reader:
                yield number, cells
                number = start + reader.line_num + 1
        except csv.Error:
            yield number, None
        # Going on from the very next line keeps an open quote from swallowing good rows.
        start = number


def _find_header(lines: list[str], fields: Fields) -> tuple[str, int, list[str]]:
    """Find the early row that names most fields, and return its delimiter, line and cells."""
    best: tuple[str, int, list[str]] = (",", 0, [])
    best_merit = (-1, 0, 0)
    for delimiter in _DELIMITERS:
        widest = 0
        for number, cells in islice(_rows(lines, delimiter, 0), _ROWS_ABOVE_HEADER):
            names = [cell for cell in cells or () if cell.strip()]
            known = len(fields.match(name[:200] for name in names))
            merit = (known, -number, len(names))
            # Titles are narrower than the header. A row of data is not, though one of its cells
            # may well say "review" or "article".
            if cells and (len(names) > widest or known > 1) and merit > best_merit:
                best, best_merit = (delimiter, number, cells), merit
            widest = max(widest, len(names))
    return best
