"""A document as it was read from its source."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """One text with its metadata. What the source does not give is empty."""

    key: str
    """Sixteen hexadecimal digits: unique in an index and stable across builds."""
    source: str
    id: str
    """The user's own id; else a file's path in its folder, or a record's number in its file."""
    title: str
    text: str
    tags: tuple[str, ...] = ()
    author: str = ""
    date: str = ""
    """ISO 8601: YYYY, YYYY-MM or YYYY-MM-DD."""
    url: str = ""
