"""Dates as ISO 8601, keeping only what is certain."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime

_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?(?:[T ]\d\d?:.*|[/.Z]*)")
_FLOAT_YEAR = re.compile(r"(\d{4})\.0")
_WORDED_SHORT_YEAR = re.compile(r"(\d\d?)([-/ ])([^\W\d]{3})\2(\d\d)(?: .*)?")
_COMPACT = re.compile(r"((?:19|20)\d\d)([01]\d)([0-3]\d)(?:T.*|(?:\d\d){1,3})?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})\b.*")
_SHORT_YEAR = re.compile(r"(\d\d?)([/.])(\d\d?)\2(\d\d)(?: .*)?")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")
_TIME = re.compile(r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[-+]\d\d:?\d\d)?")
_MONTHS = (
    *("jan|янв", "feb|фев", "mar|мар", "apr|апр", "may|ма[йя]", "jun|июн"),
    *("jul|июл", "aug|авг", "sep|сен", "oct|окт", "nov|ноя", "dec|дек"),
)
_MONTH = re.compile(rf"(?<![^\W\d])(?:({')|('.join(_MONTHS)}))", re.IGNORECASE)


def iso_dates(values: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    """Convert one column's dates, and list those that could not be read in full.

    Whether 01/02/2024 is in January or February follows from the column's other dates. If they
    do not tell, only the year is kept.
    """
    distinct = [value for value in dict.fromkeys(values) if value]
    full = {value: value for value in distinct} | _with_centuries(distinct)
    matches = {value: match for value in distinct if (match := _YEAR_LAST.fullmatch(full[value]))}
    day_first = _day_comes_first(list(matches.values()))
    converted = {value: _iso(_parts(full[value], day_first)) for value in distinct}
    doubtful = [value for value, iso in converted.items() if not iso]
    for value, match in matches.items():
        converted[value] = converted[value] or match[4]
    return converted | {"": ""}, doubtful


def _with_centuries(values: list[str]) -> dict[str, str]:
    """Spell out years of two digits, as in 3/25/24, 25.03.24 and 25-Mar-24.

    25/03/24 may start with one, unless its first numbers range far more widely than its last.
    """
    matches = [match for value in values if (match := _SHORT_YEAR.fullmatch(value))]
    firsts, seconds, lasts = ([int(match[n]) for match in matches] for n in (1, 3, 4))
    year_is_last = max(seconds, default=0) > 12 or _spread(firsts) >= _spread(lasts) + 10
    certain = [match for match in matches if year_is_last or match[2] == "."]
    certain += filter(None, map(_WORDED_SHORT_YEAR.fullmatch, values))
    return {
        match.string: match[2].join((match[1], match[3], _century(match[4]) + match[4]))
        for match in certain
    }


def _spread(numbers: list[int]) -> int:
    return max(numbers, default=0) - min(numbers, default=0)


def _century(year: str) -> str:
    return "19" if year >= "69" else "20"  # As in POSIX.


def _day_comes_first(matches: list[re.Match[str]]) -> bool | None:
    days_first = any(int(match[1]) > 12 for match in matches)
    days_second = any(int(match[3]) > 12 for match in matches)
    if days_first != days_second:
        return days_first
    # No country that writes dates with dots puts the month first.
    return True if not days_second and all(match[2] == "." for match in matches) else None


def _parts(value: str, day_first: bool | None) -> list[int]:
    """Return the year, month and day, as far as they are given."""
    if (
        match := _FLOAT_YEAR.fullmatch(value)
        or _YEAR_FIRST.fullmatch(value)
        or _COMPACT.fullmatch(value)
    ):
        return [int(part) for part in match.groups() if part]
    if match := _UNIX_TIME.fullmatch(value):
        return list(datetime.fromtimestamp(int(match[1]), UTC).timetuple()[:3])
    if match := _YEAR_LAST.fullmatch(value):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        if first == second or max(first, second) > 12:
            return [year, min(first, second), max(first, second)]
        if day_first is None:
            return []
        return [year, second, first] if day_first else [year, first, second]
    return _worded_parts(value)


def _worded_parts(value: str) -> list[int]:
    month = _MONTH.search(value)
    numbers = re.findall(r"\d+", _TIME.sub("", value))
    years = [int(number) for number in numbers if len(number) == 4]
    days = [int(number) for number in numbers if len(number) <= 2]
    if month and month.lastindex and len(years) == 1 and len(days) <= 1:
        return [years[0], month.lastindex, *days]
    return []


def _iso(parts: list[int]) -> str:
    try:
        whole = date(*[*parts, 1, 1][:3]) if parts else None
    except ValueError:
        return ""
    return whole.isoformat()[: 1 + 3 * len(parts)] if whole else ""
