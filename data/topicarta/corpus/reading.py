"""Reading a whole source, or one uploaded file."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO

from topicarta.corpus.bags import bag_entries, merged_bags
from topicarta.corpus.document import Document
from topicarta.corpus.fields import Fields
from topicarta.corpus.files import explaining_damage, split_name, unpacked, vocabulary_paths, walk
from topicarta.corpus.formats import Bags, Collection, format_of
from topicarta.corpus.keys import to_documents
from topicarta.corpus.records import Entry, Record, clean_rows, to_entries
from topicarta.corpus.report import Report, Skip
from topicarta.corpus.sources import Source, as_sources
from topicarta.corpus.values import as_line, as_text, is_list
from topicarta.errors import InputError, TooLargeError
from topicarta.limits import MAX_UPLOAD_BYTES
from topicarta.progress import track

_USUAL_FIELDS = Fields()


@dataclass(frozen=True, kw_only=True)
class Reading:
    """A source's documents, and what was left out of them."""

    source: str
    documents: list[Document]
    skipped: list[Skip]
    notices: list[str]


def read_source(source: Source, fields: Fields = _USUAL_FIELDS) -> Reading:
    """Read all that can be read and log a summary. A source without any document is an error."""
    [source] = as_sources(source)
    report = Report()
    documents = to_documents(source.name, _source_entries(source, fields, report), report)
    if not documents:
        raise InputError(report.why_empty(source.name))
    report.log(source.name, len(documents))
    return Reading(
        source=source.name, documents=documents, skipped=report.skipped, notices=report.notices
    )


def read_upload(name: str, content: bytes) -> Document:
    """Read a file that was sent as bytes. A file of records becomes one text."""
    name = as_line(PurePosixPath(name.replace("\\", "/")).name) or "upload"
    report = Report()
    entries = []
    try:
        with explaining_damage():
            content = unpacked(name, io.BytesIO(content)).read(MAX_UPLOAD_BYTES + 1)
        if len(content) > MAX_UPLOAD_BYTES:
            raise TooLargeError(f"over the limit of {MAX_UPLOAD_BYTES >> 20} MB; send a part of it")
        entries = _stream_entries(name, io.BytesIO(content), _USUAL_FIELDS, report)
    except InputError as error:
        raise type(error)(f"{name}: {error}") from error
    if not entries:
        raise InputError(report.why_empty(name))
    entry = entries[0] if len(entries) == 1 else _joined(split_name(name)[0], entries)
    return to_documents("upload", [(name, replace(entry, id="", number=0))], report)[0]


def _joined(title: str, entries: list[Entry]) -> Entry:
    text = "\n\n".join(part for entry in entries for part in (entry.title, entry.text) if part)
    # In a bag-of-words file, tags are tokens like the others.
    tags = tuple(dict.fromkeys(tag for entry in entries if entry.bags for tag in entry.tags))
    return Entry(id="", number=0, title=title, text=text, tags=tags, bags=merged_bags(entries))


def _source_entries(source: Source, fields: Fields, report: Report) -> Iterator[tuple[str, Entry]]:
    """Yield each entry with the name of its file, where that is needed to tell it apart."""
    content, step = source.content, f"Reading {source.name}"
    if not isinstance(content, Path):
        records = track(_python_records(content, fields), step, unit="records")
        try:
            yield from (("", entry) for entry in to_entries(source.name, records, fields, report))
        except InputError as error:
            raise InputError(f"{source.name}: {error}") from error
    elif content.is_dir():
        files = list(walk(content))
        vocabularies = set(vocabulary_paths(path for _, path in files))
        files = [(name, path) for name, path in files if path not in vocabularies]
        for name, path in track(files, step, unit="files"):
            yield from ((name, entry) for entry in _file_entries(name, path, fields, report))
    else:
        name = as_line(content.name)
        for entry in _file_entries(name, content, fields, report):
            yield "" if entry.number else name, entry


def _python_records(items: Iterable[object], fields: Fields) -> Iterator[Record]:
    for number, item in enumerate(items, 1):
        place = f"record {number}"
        if isinstance(item, Mapping):
            yield place, item
        elif is_list(item) or isinstance(item, os.PathLike):
            yield place, InputError(f"a {type(item).__name__} in place of a dict or a string")
        else:
            yield place, {fields.text or "text": item}


def _file_entries(name: str, path: Path, fields: Fields, report: Report) -> list[Entry]:
    try:
        with explaining_damage():
            if path.exists() and not (path.is_file() or path.is_dir()):
                raise InputError("not a regular file")  # Opening a pipe could wait for ever.
            with path.open("rb") as file:
                return _stream_entries(name, unpacked(name, file), fields, report, path)
    except InputError as error:
        report.skipped.append(Skip(name, str(error)))
        return []


def _stream_entries(
    name: str, stream: IO[bytes], fields: Fields, report: Report, path: Path | None = None
) -> list[Entry]:
    stem, suffix = split_name(name)
    file_format = format_of(suffix)
    if isinstance(file_format, Bags):
        documents = file_format.read(stream, path, report.notices)
        return bag_entries(name, track(documents, f"Reading {name}", unit="documents"), report)
    if isinstance(file_format, Collection):
        records = track(file_format.read(stream, fields), f"Reading {name}", unit="records")
        return to_entries(name, records, fields, report)
    values = file_format.read(stream.read())
    text, title = as_text(values.get("text")), as_line(values.get("title"))
    if not text and not title:
        raise InputError("the file has no text")
    return list(clean_rows(name, {0: {**values, "text": text, "title": title or stem}}, report))
