"""What is slow only the first time."""

import os
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.features import routes
from benchmarks.features.cases import Place
from benchmarks.features.cells import Column, duration
from benchmarks.features.commands import topicarta
from benchmarks.measuring import run_command
from tests.support.programs import free_port

_PROJECT = Path(__file__).parents[2]


def measure(place: Place) -> Column:
    """`place` has an index already."""
    empty, build = {"NUMBA_CACHE_DIR": str(place.folder / "kernels")}, ("build", "documents.jsonl")
    return {
        "`--help`": topicarta(place, "index", "--help"),
        "Build, compiling its kernels": topicarta(place, "first", *build, **empty),
        "Build, once they are compiled": topicarta(place, "second", *build, **empty),
        "A bridge's first answer, compiling the rest": _first_answer(place, **empty),
        "A bridge's first answer, from then on": _first_answer(place, **empty),
        **_install(place.folder),
    }


def _first_answer(place: Place, **variables: str) -> str:
    with routes.started(place, "model", **variables) as (_, seconds):
        return seconds


def _install(folder: Path) -> Column:
    """Packages come from uv's cache where it has them, so the network's speed is left out."""
    home = folder / "environment"
    steps = [
        ("uv", "venv", "--python", sys.executable, home),
        ("uv", "pip", "install", "--compile-bytecode", "--python", home, _PROJECT),
    ]
    installing = sum(run_command(step)[0] for step in steps)
    command = [home / "bin/topicarta", "-q", "demo", "--no-browser", f"--port={free_port()}"]
    start, environment = time.perf_counter(), os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as demo:
        address = next(iter(demo.stdout or ()), None)  # It is printed once the map is ready.
        mapping = time.perf_counter() - start
        demo.terminate()
    if not address:
        raise RuntimeError("the demo did not start")
    return {
        "Installing with uv": duration(installing),
        "Then `demo`, to its first map": duration(mapping),
    }
