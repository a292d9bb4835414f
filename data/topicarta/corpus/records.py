"""From records with any fields to entries: documents that have no key yet."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from topicarta.corpus.dates import iso_dates
from topicarta.corpus.fields import MODALITY, Fields, choose
from topicarta.corpus.report import Report, Skip, counted
from topicarta.corpus.values import as_ids, as_line, as_names, as_tags, as_text, as_url, is_list
from topicarta.errors import InputError

Record = tuple[str, Mapping[Any, object] | InputError]
"""A place such as "line 12", with the fields found there or the reason why there are none."""
Outline = tuple[tuple[int, str], ...]
"""Headings, each after its offset in the text."""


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


def numbered_records(items: Iterable[object], fields: Fields) -> Iterator[Record]:
    """Place each item by its number. A bare string is a record's text."""
    for number, item in enumerate(items, 1):
        place = f"record {number}"
        if isinstance(item, Mapping):
            yield place, item
        elif is_list(item) or isinstance(item, os.PathLike):
            yield place, InputError(f"a {type(item).__name__} in place of a dict or a string")
        else:
            yield place, {fields.text or "text": item}


def to_entries(name: str, records: Iterable[Record], fields: Fields, report: Report) -> list[Entry]:
    """Read the records of the file or table called `name`, reporting those that are no use."""
    rows: dict[int, dict[str, object]] = {}
    skipped = []
    layouts: dict[tuple[object, ...], dict[str, list[object]]] = {}
    taken: dict[tuple[str, object], None] = {}
    for number, (place, values) in enumerate(records, 1):
        if isinstance(values, InputError):
            skipped.append(Skip(f"{name}, {place}", str(values)))
            continue
        if (names := tuple(values)) not in layouts:
            layouts[names] = fields.candidates(names)
        columns = choose(layouts[names], values)
        taken |= dict.fromkeys(columns.items())
        row = {role: values[column] for role, column in columns.items()}
        row["text"], row["title"] = as_text(row.get("text")), as_line(row.get("title"))
        if row["text"] or row["title"]:
            rows[number] = row
        else:
            skipped.append(Skip(f"{name}, {place}", "no text and no title"))
    _check_fields(name, layouts, list(taken), fields, report)
    report.skipped += skipped
    return list(clean_rows(name, rows, report))


def _check_fields(
    name: str,
    layouts: Iterable[tuple[object, ...]],
    taken: list[tuple[str, object]],
    fields: Fields,
    report: Report,
) -> None:
    present = dict.fromkeys(f'"{as_line(column)}"' for names in layouts for column in names)
    if not present:
        return
    roles = {role for role, _ in taken}
    listed = ", ".join(quoted[:60] for quoted in list(present)[:40])
    if "text" not in roles:
        wanted = f'"{fields.text}"' if fields.text else "text"
        raise InputError(
            f"no {wanted} field among {listed}; name the right one with --text-field"
            + ("" if fields.text else ', or rename it to "text"')
        )
    report.taken |= {(role.removeprefix(MODALITY), as_line(column)): None for role, column in taken}
    for role, column in fields.named().items():
        if role not in roles:
            setting = "the modality's name" if role.startswith(MODALITY) else f"--{role}-field"
            report.notices.append(f'{name}: no "{column}" field among {listed}; check {setting}')


def clean_rows(
    name: str, rows: Mapping[int, Mapping[str, object]], report: Report
) -> Iterator[Entry]:
    """Clean numbered rows whose text and title are strings already.

    How dates and tags are written is a matter of the whole column.
    """
    written_dates = [as_line(row.get("date")) for row in rows.values()]
    dates, doubtful = iso_dates(written_dates)
    if doubtful:
        report.notices.append(
            f'{name}: {counted(len(doubtful), "unclear date")}, such as "{doubtful[0][:40]}", '
            "left out or cut to the year; write dates as YYYY-MM-DD"
        )
    modalities = sorted(
        {role for row in rows.values() for role in row if role.startswith(MODALITY)}
    )
    separators = {role: _separators(role, rows.values()) for role in ("tags", *modalities)}
    ids = as_ids(row.get("id") for row in rows.values())
    for (number, row), own_id, date in zip(rows.items(), ids, written_dates, strict=True):
        bags = {
            role.removeprefix(MODALITY): dict.fromkeys(tokens, 1.0)
            for role in modalities
            if (tokens := as_tags(row.get(role), separators[role]))
        }
        yield Entry(
            id=own_id,
            number=number,
            title=str(row["title"]),
            text=str(row["text"]),
            tags=as_tags(row.get("tags"), separators["tags"]),
            author=as_names(row.get("author")),
            date=dates[date],
            url=as_url(row.get("url")),
            bags=bags,
        )


def _separators(role: str, rows: Iterable[Mapping[str, object]]) -> str:
    """Where other rows have real lists, a pipe is part of a value."""
    return ";\n," if any(is_list(row.get(role)) for row in rows) else ";\n,|"
