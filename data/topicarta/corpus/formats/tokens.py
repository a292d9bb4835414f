"""Tokens and counts, as the bag-of-words formats write them."""

import re

from topicarta.corpus.formats.lines import NOT_UTF8
from topicarta.errors import InputError

# Far above any real count, and low enough that sums stay finite in single precision.
MAX_COUNT = 1e15

# Wider than a valid count, so that "owl:-1" or "owl:1,5" is a mistake and not a new token.
NUMBER = re.compile(r"[-+]?(?:(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?|nan|inf)", re.I)

_UNDECODED = re.compile("[\ud800-\udfff]")
# Other kinds of space, such as the no-break one, belong to a token.
_FIELD = re.compile(r"[^ \t\n]+")


def split_fields(line: str) -> list[str]:
    """Cut a line at spaces and tabs, changing nothing between them."""
    if _UNDECODED.search(line):
        raise InputError(NOT_UTF8)
    if "\0" in line or "\x1b" in line:
        raise InputError("holds binary data or terminal codes, not tokens")
    # Joined files have byte order marks in the middle.
    return _FIELD.findall(line.lstrip("\ufeff"))


def as_count(written: str) -> float:
    """Read a count or a weight."""
    try:
        if 0 <= (count := float(written)) <= MAX_COUNT:
            return count
    except ValueError:
        pass
    raise InputError(
        f"{written[:40]!r} is not a count; write one like 2 or 1.5, from 0 to {MAX_COUNT:.0e}"
    )
