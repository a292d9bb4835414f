"""Runs benchmarks: `python -m benchmarks CORPORA [NAME...]`. See docs/benchmarks.md."""

import importlib
import tempfile
from pathlib import Path

import click

NAMES = (
    "training",
    "building",
    "reading",
    "quality",
    "searching",
    "suggesting",
    "growing",
    "measures",
    "hlta",
    "collocations",
    "features",
    "soaking",
    "scale",
    "cluster",
)


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(corpora: Path, names: tuple[str, ...]) -> None:
    """Measure Topicarta beside its peers on the collections in the folder CORPORA."""
    for name in names or NAMES:
        benchmark = importlib.import_module(f"benchmarks.{name}")
        print(f"\n## {benchmark.__doc__}\n")
        with tempfile.TemporaryDirectory() as scratch:
            benchmark.run(corpora.resolve(), Path(scratch))


main()
