"""What all tables share: a header somewhere near the top, and rows of cells under it."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from topicarta.corpus.fields import Fields

_ROWS_ABOVE_HEADER = 30
# What R, pandas, databases and spreadsheets write for a missing value.
_MISSING = frozenset({"NA", "N/A", "#N/A", "NULL", "NaN", "nan", "\\N"})


class Header(NamedTuple):
    merit: tuple[int, int, int] = (-1, 0, 0)
    number: int = 0
    cells: Sequence[str] = ()


def find_header(rows: Iterable[tuple[int, Sequence[str] | None]], fields: Fields) -> Header:
    """Among numbered rows, find the early one that names most fields."""
    best, widest = Header(), 0
    for number, cells in islice(rows, _ROWS_ABOVE_HEADER):
        names = [cell for cell in cells or () if cell.strip()]
        known = len(fields.match(name[:200] for name in names))
        merit = (known, -number, len(names))
        # Titles are narrower than the header. A row of data is not, though its cells may well say
        # "article" and "published"; and it is one wider under a header with a blank corner.
        is_wider, is_mostly_names = len(names) > widest, 2 * known > max(len(names), 2)
        if best.merit[0] > 0:
            may_lead = len(names) > widest + 1 or (is_wider and is_mostly_names)
        else:
            may_lead = is_wider or is_mostly_names
        if cells and may_lead and merit > best.merit:
            best = Header(merit, number, cells)
        widest = max(widest, len(names))
    return best


def is_data(cells: Sequence[str], header: Sequence[str]) -> bool:
    """Empty rows are not, and nor is the header where joined files repeat it."""
    return any(cell.strip() for cell in cells) and cells != header


def as_record(header: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    record = dict.fromkeys(header, "")
    for name, cell in zip(header, cells, strict=False):
        # Of two columns with one name, the first that has a value is read.
        if not record[name] and cell not in _MISSING:
            record[name] = cell
    return record
