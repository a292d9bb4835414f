"""The Python interface."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.features.cases import ADDED, Place
from benchmarks.features.cells import Column, duration, memory
from benchmarks.features.workload import Workload
from benchmarks.measuring import timed
from topicarta.index import Index

Steps = dict[str, tuple[Callable[[Any], object], Iterable[object]]]
"""Each feature's call, and the arguments that it is timed with."""

_REPEATS = 20


def measure(place: Place, work: Workload, with_changes: bool) -> Column:
    """In a process of its own, so that the peak of memory is this collection's."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_measure, place, work, with_changes).result()


def _measure(place: Place, work: Workload, with_changes: bool) -> Column:
    index, seconds = timed(Index.open, **place.keywords("index"))
    with index:
        column = {"Open": duration(seconds), "Warm up": duration(timed(index.warm_up)[1])}
        column |= _time(_questions(index, work)) | {"Peak memory so far": _peak()}
    if with_changes:
        with Index.restore(place.folder / "backup.zip", **_copy(place)) as copy:
            column |= _time(_changes(copy, place)) | {"Peak memory": _peak()}
    return column


def _questions(index: Index, work: Workload) -> Steps:
    few, top = slice(_REPEATS), work.leaves[0][0]
    keys = [question.key for question in index.questions("Timer")]
    return {
        "Topics": (lambda _: index.topics(), range(_REPEATS)),
        "A topic's terms": (index.topic, [path[-1] for path in work.leaves[few]]),
        "Map, in a new shape": (index.map, (0.8, 1.0, 1.25, 2.0, 2.5)),
        "Search": (index.search, work.pairs),
        "Breakdown": (index.breakdown, work.pairs[few]),
        "Document with suggestions": (index.document, work.keys[few]),
        "Analyze ten pages": (index.analyze, work.texts[few]),
        "Analyze a file": (index.analyze, [work.file] * 5),
        "Fresh map": (lambda path: index.remap(within=path).map(), work.remapped[:3]),
        "Read all documents": (lambda query: deque(index.documents(query), 0), [""]),
        "Rename": (lambda name: index.rename(top, name), ("One", "Two", "")),
        "Vote": (lambda key: index.choose("Timer", key, "a"), keys[few]),
    }


def _changes(copy: Index, place: Place) -> Steps:
    """The copy has the word vectors that the command line trained."""
    folder, other = place.folder, place.keywords("trees") | {"replace": True}

    def build(model: str) -> None:
        Index.build(folder / "documents.jsonl", model=model, **other).close()

    return {
        "Build": (build, ["artm"]),
        "Build with HLTA": (build, ["hlta"]),
        "Backup": (copy.backup, [folder / "again.zip"]),
        "Restore": (lambda file: Index.restore(file, **other).close(), [folder / "again.zip"]),
        "Evaluate": (lambda _: copy.evaluate(), [None]),
        "Prune": (lambda keep: copy.prune(keep=keep), [0]),
        f"Add {ADDED} articles": (copy.add, [folder / "more.jsonl"]),
        "Remove them": (copy.remove, ["more"]),
    }


def _copy(place: Place) -> dict[str, Any]:
    return place.keywords("copy") | {"replace": True}


def _time(steps: Steps) -> Column:
    times = {name: [timed(call, x)[1] for x in given] for name, (call, given) in steps.items()}
    return {name: duration(median(each)) for name, each in times.items() if each}


def _peak() -> str:
    """Unlike `getrusage`, this leaves out what the process inherited."""
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return memory(int(kilobytes) / 1024)
