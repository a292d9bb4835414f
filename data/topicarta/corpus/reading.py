"""Reading a whole source, or one uploaded file."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from topicarta.corpus.bags import merged_bags
from topicarta.corpus.dispatch import SMALL_BYTES, extract_files
from topicarta.corpus.document import Document
from topicarta.corpus.entries import Entry
from topicarta.corpus.extraction import extract, listed
from topicarta.corpus.fields import Fields
from topicarta.corpus.files import explaining_damage, split_name, unpacked, vocabulary_paths, walk
from topicarta.corpus.formats import Format, format_of
from topicarta.corpus.keys import to_documents
from topicarta.corpus.records import numbered_records, to_entries
from topicarta.corpus.report import Report, Skip
from topicarta.corpus.sections import split_sections
from topicarta.corpus.sources import Source, as_sources
from topicarta.corpus.values import as_line
from topicarta.corpus.workers import run_apart
from topicarta.errors import InputError, TooLargeError
from topicarta.limits import MAX_UPLOAD_BYTES, UPLOAD_ALLOWANCE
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
    """Read all that can be read into memory."""
    [source], report = as_sources(source), Report()
    documents = list(stream_source(source, fields, report))
    return Reading(
        source=source.name, documents=documents, skipped=report.skipped, notices=report.notices
    )


def stream_source(source: Source, fields: Fields, report: Report) -> Iterator[Document]:
    """Yield all that can be read, and log a summary. A source without any document is an error."""
    entries, count = _source_entries(source, fields, report), 0
    if fields.sections:
        entries = ((file, part) for file, entry in entries for part in split_sections(entry))
    for document in to_documents(source.name, entries, report):
        count += 1
        yield document
    if not count:
        raise InputError(report.why_empty(source.name))
    report.log(source.name, count)


def read_upload(name: str, content: bytes) -> Document:
    """Read a file that was sent as bytes. A file of records becomes one text."""
    name = as_line(PurePosixPath(name.replace("\\", "/")).name) or "upload"
    try:
        with explaining_damage():
            content = unpacked(name, io.BytesIO(content)).read(MAX_UPLOAD_BYTES + 1)
        _check_upload_size(len(content))
        file_format = format_of(split_name(name)[1])
        task = partial(_extract_upload, name, content, file_format)
        is_quick = file_format.is_plain and len(content) <= SMALL_BYTES
        entries, report = task() if is_quick else run_apart(task, UPLOAD_ALLOWANCE)
    except InputError as error:
        raise type(error)(f"{name}: {error}") from error
    if not entries:
        raise InputError(report.why_empty(name))
    return next(to_documents("upload", [(name, replace(entries[0], id="", number=0))], report))


def _extract_upload(name: str, content: bytes, file_format: Format) -> tuple[list[Entry], Report]:
    """Return one entry at most."""
    entries, report = listed(
        partial(extract, name, io.BytesIO(content), file_format, _USUAL_FIELDS)
    )
    _check_upload_size(sum(len(entry.text) for entry in entries))
    return [_joined(split_name(name)[0], entries)] if len(entries) > 1 else entries, report


def _check_upload_size(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise TooLargeError(f"over the limit of {MAX_UPLOAD_BYTES >> 20} MB; send a part of it")


def _joined(title: str, entries: list[Entry]) -> Entry:
    text = "\n\n".join(part for entry in entries for part in (entry.title, entry.text) if part)
    # In a bag-of-words file, tags are tokens like the others.
    tags = tuple(dict.fromkeys(tag for entry in entries if entry.bags for tag in entry.tags))
    return Entry(id="", number=0, title=title, text=text, tags=tags, bags=merged_bags(entries))


def _source_entries(source: Source, fields: Fields, report: Report) -> Iterator[tuple[str, Entry]]:
    """Yield each entry with the name of its file, where that is needed to tell it apart."""
    content, step = source.content, f"Reading {source.name}"
    if not isinstance(content, Path):
        records = track(numbered_records(content, fields), step, unit="records")
        try:
            yield from (("", entry) for entry in to_entries(source.name, records, fields, report))
        except InputError as error:
            raise InputError(f"{source.name}: {error}") from error
    elif content.is_dir():
        files = list(walk(content))
        vocabularies = set(vocabulary_paths(path for _, path in files))
        files = [(name, path) for name, path in files if path not in vocabularies]
        extracts = track(extract_files(files, fields), step, unit="files", total=len(files))
        for (entries, own_report), (name, _) in zip(extracts, files, strict=True):
            report.absorb(own_report)
            yield from ((name, entry) for entry in entries)
    else:
        name = as_line(content.name)
        [(entries, own_report)] = extract_files([(name, content)], fields)
        report.absorb(own_report)
        yield from (("" if entry.number else name, entry) for entry in entries)
