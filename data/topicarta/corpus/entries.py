"""Entries are documents that have no key yet."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from topicarta.corpus.dates import iso_dates
from topicarta.corpus.fields import MODALITY
from topicarta.corpus.report import Report, counted
from topicarta.corpus.spool import Spool
from topicarta.corpus.values import as_line, as_names, as_tags, as_text, as_url, is_list

Outline = tuple[tuple[int, str], ...]
"""Headings, each after its offset in the text."""

_WHOLE_OR_EMPTY = re.compile(r"(-?[0-9]+(\.0)?)?")


@dataclass(slots=True, kw_only=True)
class Entry:
    """The content of a document."""

    id: str
    """The user's own id, if any."""
    number: int
    """The record's number in its file, from 1; 0 for a file that is one document."""
    title: str
    text: str
    tags: tuple[str, ...] = ()
    author: str = ""
    date: str = ""
    url: str = ""
    bags: dict[str, dict[str, float]] = field(default_factory=dict)
    outline: Outline = ()
    section: int = 0
    """Its number, from 1, if it was cut from a longer entry."""


@dataclass(slots=True, kw_only=True)
class _Row(Entry):
    """Its id and date are as they were written, and its tags and other labels are not split."""

    labels: dict[str, str | tuple[str, ...]]


class Table:
    """The rows of one file. How ids, dates and tags are written is a matter of the whole column."""

    def __init__(self, name: str) -> None:
        self._name, self._rows = name, Spool(_Row)
        self._dates: dict[str, None] = {}
        self._listed: set[str] = set()
        self._has_whole_ids = True

    def add(self, number: int, title: str, text: str, values: Mapping[str, object]) -> None:
        """`values` are by role."""
        labels: dict[str, str | tuple[str, ...]] = {}
        for role, value in values.items():
            if role == "tags" or role.startswith(MODALITY):
                labels[role] = as_tags(value, "") if is_list(value) else as_text(value)
        row = _Row(
            id=as_line(values.get("id")),
            number=number,
            title=title,
            text=text,
            author=as_names(values.get("author")),
            date=as_line(values.get("date")),
            url=as_url(values.get("url")),
            labels=labels,
        )
        self._listed.update(role for role in labels if isinstance(labels[role], tuple))
        self._has_whole_ids = self._has_whole_ids and bool(_WHOLE_OR_EMPTY.fullmatch(row.id))
        self._dates[row.date] = None
        self._rows.append(row)

    def entries(self, report: Report) -> Iterator[Entry]:
        dates, doubtful = iso_dates(list(self._dates))
        if doubtful:
            report.notices.append(
                f"{self._name}: {counted(len(doubtful), 'unclear date')}, such as "
                f'"{doubtful[0][:40]}", left out or cut to the year; write dates as YYYY-MM-DD'
            )
        return (self._entry(row, dates[row.date]) for row in self._rows)

    def _entry(self, row: _Row, date: str) -> Entry:
        labels = {role: self._split(role, value) for role, value in row.labels.items()}
        return Entry(
            # Whole numbers are written as 100.0 by tools that met a gap.
            id=row.id.removesuffix(".0") if self._has_whole_ids else row.id,
            number=row.number,
            title=row.title,
            text=row.text,
            tags=labels.pop("tags", ()),
            author=row.author,
            date=date,
            url=row.url,
            bags={
                role.removeprefix(MODALITY): dict.fromkeys(labels[role], 1.0)
                for role in sorted(labels)
                if labels[role]
            },
        )

    def _split(self, role: str, value: str | tuple[str, ...]) -> tuple[str, ...]:
        """Where other rows have real lists, a pipe is part of a value."""
        if isinstance(value, tuple):
            return value
        return as_tags(value, ";\n," if role in self._listed else ";\n,|")
