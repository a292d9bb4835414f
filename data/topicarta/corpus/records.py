"""From records with any fields to entries."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from topicarta.corpus.entries import Entry, Table
from topicarta.corpus.fields import MODALITY, Fields, choose
from topicarta.corpus.report import Report, Skip
from topicarta.corpus.values import as_line, as_text, is_list
from topicarta.errors import InputError

Record = tuple[str, Mapping[Any, object] | InputError]
"""A place such as "line 12", with the fields found there or the reason why there are none."""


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


def to_entries(
    name: str, records: Iterable[Record], fields: Fields, report: Report
) -> Iterator[Entry]:
    """Read the records of the file or table called `name`, reporting those that are no use."""
    table, skipped = Table(name), []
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
        title, text = as_line(row.get("title")), as_text(row.get("text"))
        if title or text:
            table.add(number, title, text, row)
        else:
            skipped.append(Skip(f"{name}, {place}", "no text and no title"))
    _check_fields(name, layouts, list(taken), fields, report)
    report.skipped += skipped
    return table.entries(report)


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
