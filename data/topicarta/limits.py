"""Limits that the readers and the web service both enforce."""

from dataclasses import dataclass

MAX_UPLOAD_BYTES = 50 * 1024 * 1024
LARGEST_PAGE = 100
"""Documents in one answer."""
LONGEST_QUERY = 10_000

MAX_UNPACKED_BYTES = 512 * 1024 * 1024
"""One document out of its compression, or all the markup inside an office file or an EPUB."""
MOST_PAGES = 10_000
DEEPEST_NESTING = 256
"""Elements within elements. This is libxml2's own limit."""


@dataclass(frozen=True)
class Allowance:
    """What the reader of one file may use before it is stopped."""

    seconds: float
    megabytes: int


UPLOAD_ALLOWANCE = Allowance(seconds=30, megabytes=2048)


def file_allowance(size: int) -> Allowance:
    """A file of a source is given more for each megabyte of its `size` in bytes."""
    megabytes = size >> 20
    return Allowance(seconds=60 + 10 * megabytes, megabytes=2048 + 50 * megabytes)
