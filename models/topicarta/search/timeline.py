"""Dates as numbers YYYYMMDD, with zeros for the parts that are not known; 0 is no date."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from topicarta.arrays import Integers, Mask

_MOST_PERIODS = 60
_STRAYS = 0.5
"""So many per cent of the dates at either end may be mistakes, and do not stretch a timeline."""
_DATE = r"(\d{4}(?:-\d\d?){0,2})"
_RANGE = re.compile(rf"{_DATE}?(?:(\.\.){_DATE}?)?", re.ASCII)
_COMPARISON = re.compile(rf"([<>]=?){_DATE}", re.ASCII)


@dataclass(frozen=True)
class Timeline:
    periods: list[str]
    """Consecutive days, months, years or runs of years, each as a `date:` filter would name it."""
    period_of: Integers
    """For each document, or −1."""

    @classmethod
    def of(cls, dates: Integers) -> "Timeline":
        """In the finest unit that the dates have, and that gives few enough periods."""
        if not dates.any():
            return cls([], np.full(len(dates), -1, np.int8))
        years, months, days = dates // 10_000, dates // 100 % 100, dates % 100
        in_months = (years - 1970).astype("M8[Y]") + (months.clip(1) - 1).astype("m8[M]")
        in_days = in_months + (days.clip(1) - 1).astype("m8[D]")
        for unit, is_known in (("D", days > 0), ("M", months > 0), ("Y", dates > 0)):
            steps = in_days.astype(f"M8[{unit}]").astype(np.int64)
            if is_known.sum() >= 0.9 * np.count_nonzero(dates):
                first, last = np.percentile(
                    steps[is_known], [_STRAYS, 100 - _STRAYS], method="nearest"
                )
                if last - first < _MOST_PERIODS:
                    break
        width = (last - first) // _MOST_PERIODS + 1
        starts = np.arange(first, last + 1, width).astype(f"M8[{unit}]")
        periods = [f"{s}..{s + width - 1}" if width > 1 else str(s) for s in starts]
        period_of = (steps - first) // width
        is_shown = is_known & (period_of >= 0) & (period_of < len(periods))
        return cls(periods, np.where(is_shown, period_of, -1).astype(np.int8))

    def count(self, chosen: Mask) -> list[int]:
        counts = np.bincount(self.period_of.compress(chosen) + 1, minlength=len(self.periods) + 1)
        return list(counts[1:].tolist())


def as_numbers(dates: Iterable[str]) -> Integers:
    """From ISO 8601: YYYY, YYYY-MM, YYYY-MM-DD or nothing."""
    return np.array([_number(date, "0") for date in dates], np.int32)


def falling_within(dates: Integers, text: str) -> Mask:
    """For 2020, 2020-03..2021, 2020.., ..2021-06-30, >2020 or <=2020-03.

    A bare year is in any part of that year, and so neither before nor after one.
    """
    if compared := _COMPARISON.fullmatch(text):
        sign, date = compared.groups()
        within = falling_within(dates, f"{date}.." if sign in (">=", "<") else f"..{date}")
        return within if "=" in sign else ~within & (dates > 0)
    if not (match := _RANGE.fullmatch(text)):
        return np.zeros(len(dates), np.bool_)
    first, dots, last = match.groups("")
    start, stop = _number(first, "0"), _number(last if dots else first, "9")
    has_begun = (dates >= start) | (dates == start // 100 * 100) | (dates == start // 10**4 * 10**4)
    return np.asarray(has_begun & (dates <= stop) & (dates > 0))


def _number(date: str, padding: str) -> int:
    return int("".join(part.zfill(2) for part in date.split("-") if part).ljust(8, padding))
