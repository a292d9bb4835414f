"""Figures as the cells of compact tables."""

from collections.abc import Mapping, Sequence

import numpy as np

from benchmarks.measuring import print_table

Column = dict[str, str]
"""A cell for each feature."""


def duration(*seconds: float) -> str:
    """One time, or several in the same unit."""
    scale, unit = (1000, "ms") if seconds[0] < 1 else (1, "s")
    values = [each * scale for each in seconds]
    return " / ".join(f"{value:,.{int(value < 10)}f}" for value in values) + f" {unit}"


def spread(seconds: Sequence[float], tail: int) -> str:
    """The median and a high percentile, unless there is only one time."""
    return duration(*(np.percentile(seconds, [50, tail]) if len(seconds) > 1 else seconds))


def memory(megabytes: float) -> str:
    return f"{megabytes:,.0f} MB"


def print_columns(title: str, legend: str, columns: Mapping[str, Column]) -> None:
    fullest_first = sorted(columns.values(), key=len, reverse=True)
    if features := dict.fromkeys(feature for column in fullest_first for feature in column):
        print(f"**{title}.** {legend}\n")
        rows = [(name, *(each.get(name, "–") for each in columns.values())) for name in features]
        print_table(("", *columns), rows)
        print()
