"""Building: 20 Newsgroups from raw text to 20 + 60 topics, as whole processes"""

from pathlib import Path

from benchmarks.measuring import print_table, run_module


def run(corpora: Path, scratch: Path) -> None:
    build = ("topicarta.cli", "build", corpora / "20ng.jsonl.gz", "--topics", "20,60", "--index")
    run_module(*build, scratch / "warm")  # Compiles the kernels, if they are not cached yet.
    ours = sorted(run_module(*build, scratch / f"index-{number}") for number in range(3))[1]
    theirs = run_module("benchmarks.bigartm", corpora, scratch)
    rows = [
        (name, f"{seconds:.1f} s", f"{megabytes:.0f} MB", f"{theirs[0] / seconds:.1f}x")
        for name, (seconds, megabytes) in (
            ("Topicarta", ours),
            ("CountVectorizer + BigARTM", theirs),
        )
    ]
    print_table(("", "Time", "Peak memory", "Ratio"), rows)
