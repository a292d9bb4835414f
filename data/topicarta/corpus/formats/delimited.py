"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import IO

from topicarta.corpus.fields import Fields
from topicarta.corpus.formats.rows import as_record, find_header, is_data
from topicarta.corpus.formats.text import decode
from topicarta.corpus.records import Record
from topicarta.errors import InputError

_DELIMITERS = ",;\t|"


def read_delimited(stream: IO[bytes], fields: Fields) -> Iterator[Record]:
    """Yield the rows under the header, passing over titles above it and empty rows."""
    csv.field_size_limit(2**31 - 1)
    lines = _lines(decode(stream.read()))
    headers = {mark: find_header(_rows(lines, mark, 0), fields) for mark in _DELIMITERS}
    delimiter = max(headers, key=lambda mark: headers[mark].merit)
    _, start, header = headers[delimiter]
    for number, cells in _rows(lines, delimiter, start):
        if cells is None:
            # Files written without any quoting have cells that merely begin with a quote.
            cells = lines[number - 1].rstrip("\n").split(delimiter)
            if len(cells) != len(header):
                yield f"line {number}", InputError("a quotation mark is unpaired")
                continue
        if len(header) == 1 and len(cells) > 1:
            cells = [lines[number - 1]]  # With one column, a comma is just a comma.
        if is_data(cells, header):
            yield f"line {number}", _record(header, cells, delimiter)


def _lines(text: str) -> list[str]:
    """As `io.StringIO` would give them, without its four bytes for each character."""
    return re.findall(r".*\n|.+", re.sub(r"\r\n?", "\n", text.rstrip("\x1a")))


def _record(header: Sequence[str], cells: list[str], delimiter: str) -> dict[str, str] | InputError:
    if any(cell.strip() for cell in cells[len(header) :]):
        return InputError(
            f"{len(cells)} cells under {len(header)} columns; "
            f"put quotes round cells that contain {delimiter!r}"
        )
    return as_record(header, cells)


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
