"""The command line."""

import compileall
import os
import subprocess
import sys

import topicarta as package
from benchmarks.features.cases import ADDED, Place
from benchmarks.features.cells import Column, duration, memory
from benchmarks.features.workload import Workload
from benchmarks.measuring import run_command


def topicarta(place: Place, index: str, *arguments: object, **variables: str) -> str:
    seconds, megabytes = run_command(
        [sys.executable, "-m", "topicarta.cli", *arguments],
        cwd=place.folder,
        env=os.environ | place.variables(index) | variables,
        stdout=subprocess.DEVNULL,
    )
    return f"{duration(seconds)}, {memory(megabytes)}"


def compile_kernels(place: Place) -> None:
    """So that only the cold starts pay for it. An installed package has its bytecode too."""
    for root in package.__path__:
        compileall.compile_dir(root, quiet=1)
    topicarta(place, "trees", "build", "documents.jsonl", "--model", "hlta")
    topicarta(place, "index", "build", "documents.jsonl")
    topicarta(place, "index", "analyze", "more.jsonl")


def build(place: Place) -> Column:
    return {"Build": topicarta(place, "index", "build", "documents.jsonl")}


def measure(place: Place, work: Workload) -> Column:
    """Changes are made to a copy, so that the other interfaces meet the index as it was built."""
    steps = {
        "Build with HLTA": ("trees", "build", "documents.jsonl", "--model", "hlta"),
        "Topics": ("index", "topics"),
        "Search": ("index", "search", "--json", work.pairs[0]),
        "Analyze a file": ("index", "analyze", work.file),
        "Export all": ("index", "export", "documents"),
        "Backup": ("index", "backup", "backup.zip"),
        "Restore": ("copy", "restore", "backup.zip"),
        "Rename": ("copy", "rename", work.leaves[0][0], "A name"),
        "Evaluate, training vectors": ("copy", "evaluate"),
        "Evaluate": ("copy", "evaluate"),
        "Prune": ("copy", "prune", "--keep", 0),
        f"Add {ADDED} articles": ("copy", "add", "more.jsonl"),
        "Remove them": ("copy", "remove", "more"),
    }
    return {name: topicarta(place, *step) for name, step in steps.items()}
