"""Scale: 100,000 and a million synthetic abstracts, recombined from those of arXiv"""

import tempfile
from pathlib import Path

import psutil

from benchmarks import synthetic
from benchmarks.features import routes
from benchmarks.features.cases import Place
from benchmarks.features.cells import Column, duration, memory, print_columns
from benchmarks.features.workload import Workload
from benchmarks.measuring import run_module
from tests.support.processes import service_ids

SIZES = (100_000, 1_000_000)


def run(corpora: Path, scratch: Path) -> None:
    _build(corpora, scratch, 1000)  # Compiles the kernels, if they are not cached yet.
    columns, times = {}, []
    for size in SIZES:
        with tempfile.TemporaryDirectory(dir=scratch) as name:
            seconds, megabytes = _build(corpora, folder := Path(name), size)
            times.append(seconds)
            stored = sum(file.stat().st_size for file in (folder / "index").rglob("*"))
            columns[f"{size:,}"] = {
                "Build": f"{duration(seconds)}, or {seconds / times[0]:.1f}x",
                "Its peak memory": memory(megabytes),
                "The index on disk": memory(stored / 2**20),
                **_answers(Place(folder, None)),
            }
    print_columns("Scale", "Answers are through HTTP: median / p95.", columns)


def _build(corpora: Path, folder: Path, size: int) -> tuple[float, float]:
    synthetic.write(corpora, file := folder / "synthetic.jsonl", size)
    return run_module("topicarta.cli", "build", file, "--index", folder / "index")


def _answers(place: Place) -> Column:
    work = Workload.of(place)
    with routes.started(place, work.pairs[0]) as (server, start):
        answers = routes.measure(server, work, without={"Export all"})
        bridges = [psutil.Process(pid).memory_full_info() for pid in service_ids(server, "bridge")]
    own = max(each.rss - each.shared for each in bridges) / 2**20
    return {"From `serve` to the first answer": start, **answers, "A bridge's own": memory(own)}
