"""Every feature, through each interface that has it"""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks.features import cold, commands, library, page, routes
from benchmarks.features.cases import CASES, Case, Place, prepared
from benchmarks.features.cells import Column, print_columns
from benchmarks.features.workload import Workload

_COLD = "cold"
_TABLES = {
    "Command line": "Whole processes, with their peak memory.",
    "Python": "Medians, in a process that has warmed up.",
    "HTTP": "Median / p95.",
    "Browser": "From the visitor's action to the painted page: median / worst tenth.",
}
_LEFT_OUT = """Left out, and shown as –: building and changing through Python, at 100,000 and on
MongoDB; and votes on a map with one level, which has no pairs. MongoDB holds one collection."""


def run(corpora: Path, scratch: Path) -> None:
    """FEATURES chooses columns, as in FEATURES=200,ru_ng,cold."""
    known = [*CASES, _COLD]
    chosen = os.environ.get("FEATURES", ",".join(known)).split(",")
    if not set(chosen) <= set(known):
        sys.exit(f"FEATURES takes some of {','.join(known)}")
    with prepared(CASES["200"], corpora, scratch) as place:
        commands.compile_kernels(place)
        starts = cold.measure(place) if _COLD in chosen else {}
    cases = [case for name, case in CASES.items() if name in chosen]
    results = {case.title: _measure(case, corpora, scratch) for case in cases}
    for number, (interface, legend) in enumerate(_TABLES.items()):
        print_columns(interface, legend, {title: each[number] for title, each in results.items()})
    print_columns("Cold starts", "On 200 abstracts.", {"Time": starts})
    print(_LEFT_OUT)
    if skipped := [name for name in known if name not in chosen]:
        print(f"Not chosen: {', '.join(skipped)}.")


def _measure(case: Case, corpora: Path, scratch: Path) -> list[Column]:
    """A column for each of the tables."""
    print(f"Measuring {case.title}", file=sys.stderr)
    with (
        tempfile.TemporaryDirectory(dir=scratch) as folder,
        prepared(case, corpora, Path(folder)) as place,
    ):
        built = commands.build(place)
        work = Workload.of(place)
        return [
            built | commands.measure(place, work),
            library.measure(place, work, case.changes_twice),
            *_served(place, work),
        ]


def _served(place: Place, work: Workload) -> list[Column]:
    with routes.started(place, work.pairs[0]) as (server, start):
        answers = {"From `serve` to the first answer": start} | routes.measure(server, work)
        return [answers, page.measure(server.url, work)]
