"""Reading: a folder of 1,000 PDFs, on every core and on one"""

import os
import re
import textwrap
from pathlib import Path

from benchmarks.corpora import read
from benchmarks.measuring import print_table, timed
from tests.support.files import pdf
from topicarta.corpus import Source, read_source
from topicarta.corpus.workers import stop_workers

_FILES, _LINES_IN_A_COLUMN = 1000, 60


def run(corpora: Path, scratch: Path) -> None:
    for number, record in enumerate(read(corpora, "nips", _FILES)):
        (scratch / f"{number}.pdf").write_bytes(_paper(record["text"]))
    cores = os.sched_getaffinity(0)
    rounds = [(_seconds(scratch, {min(cores)}), _seconds(scratch, cores)) for _ in range(3)]
    one, every = (sorted(times)[1] for times in zip(*rounds, strict=True))
    rows = [
        (count, f"{seconds:.1f} s", f"{_FILES / seconds:.0f}", f"{one / seconds:.1f}x")
        for count, seconds in ((1, one), (len(cores), every))
    ]
    print_table(("Cores", "Time", "Files a second", "Ratio"), rows)


def _paper(text: str) -> bytes:
    """Set a text in two columns."""
    lines = textwrap.wrap(re.sub(r"[^ -~]|[()\\]", " ", text), 55)
    starts = range(0, len(lines), _LINES_IN_A_COLUMN)
    columns = ["\n".join(lines[start : start + _LINES_IN_A_COLUMN]) for start in starts]
    return pdf(*(columns[start : start + 2] for start in range(0, len(columns), 2)))


def _seconds(folder: Path, cores: set[int]) -> float:
    """The time includes starting the workers, which inherit the choice of cores."""
    stop_workers()
    os.sched_setaffinity(0, cores)
    reading, seconds = timed(read_source, Source("papers", folder))
    if reading.skipped:
        raise RuntimeError(reading.skipped[0])
    return seconds
