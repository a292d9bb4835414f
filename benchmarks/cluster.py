"""A Dask cluster of two worker processes beside a local build, on 200,000 synthetic abstracts"""

from pathlib import Path

import numpy as np
import psutil

from benchmarks import synthetic
from benchmarks.measuring import print_table, run_module
from tests.support.dask import DaskCluster
from topicarta.index import Index

SIZE, EXTRA_PASSES = 200_000, 4


def run(corpora: Path, scratch: Path) -> None:
    synthetic.write(corpora, file := scratch / "synthetic.jsonl", SIZE)
    (longer := scratch / "longer.toml").write_text(f"passes = {6 + EXTRA_PASSES}")
    build = ("topicarta.cli", "build", file, "--index")
    rows = [("Local", f"{run_module(*build, scratch / 'local')[0]:.0f} s", "–", "–")]
    with DaskCluster(scratch) as dask:
        dask.staff(2)
        workers = [psutil.Process(worker.pid) for worker in dask.workers]
        for name, options in (("6 passes", ()), (f"{EXTRA_PASSES} more", ("--config", longer))):
            before = _used(workers)
            seconds, _ = run_module(*build, scratch / name, "--scheduler", dask.address, *options)
            busy, sent = _used(workers) - before
            rows.append((name, f"{seconds:.0f} s", f"{busy:.0f} s", f"{sent / 1e6:,.0f} MB"))
    print_table(("", "Time", "The workers' CPU time", "Traffic on loopback"), rows)
    with Index.open(scratch / "local") as local, Index.open(scratch / "6 passes") as remote:
        ours, theirs = (index.matrices(1).phi["words"] for index in (local, remote))
        print(f"\nΦ is {ours.shape}; its largest difference is {np.abs(ours - theirs).max():g}.")


def _used(workers: list[psutil.Process]) -> np.ndarray:
    seconds = sum(sum(worker.cpu_times()[:2]) for worker in workers)
    return np.array([seconds, psutil.net_io_counters(pernic=True)["lo"].bytes_sent])
