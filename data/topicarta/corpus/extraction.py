"""From one file's bytes to its entries, in whichever process this runs."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

from topicarta.corpus.bags import bag_entries
from topicarta.corpus.entries import Entry, Outline, Table
from topicarta.corpus.fields import Fields
from topicarta.corpus.files import explaining_damage, read_within_limit, split_name, unpacked
from topicarta.corpus.formats import Bags, Format, Records
from topicarta.corpus.records import to_entries
from topicarta.corpus.report import Report
from topicarta.corpus.values import as_line, as_text
from topicarta.errors import InputError, TopicartaError
from topicarta.progress import track

Extract = tuple[Iterable[Entry], Report]


def listed(task: Callable[[], Extract]) -> tuple[list[Entry], Report]:
    """The task's extract, in a form that can be sent to another process."""
    entries, report = task()
    return list(entries), report


def extract_file(name: str, path: Path, file_format: Format, fields: Fields) -> Extract:
    with explaining_damage(), path.open("rb") as file:
        return extract(name, unpacked(name, file), file_format, fields, path)


def extract(
    name: str, stream: IO[bytes], file_format: Format, fields: Fields, path: Path | None = None
) -> Extract:
    """Read a file that is no longer compressed. If it is no use at all, raise `InputError`."""
    report, step = Report(), f"Reading {name}"
    with _blaming_the_file(), explaining_damage():
        if not stream.read(1):
            raise InputError("the file has no text; it is empty")
        stream.seek(0)
        if isinstance(file_format, Bags):
            documents = file_format.read(stream, path, report.notices)
            return bag_entries(name, track(documents, step, unit="documents"), report), report
        if isinstance(file_format, Records):
            records = track(file_format.read(stream, fields), step, unit="records")
            return to_entries(name, records, fields, report), report
        return [_single_entry(name, file_format.read(read_within_limit(stream)), report)], report


def _single_entry(name: str, values: Mapping[str, object], report: Report) -> Entry:
    text, outline = _joined_with_outline(values.get("text"), values.get("outline"))
    title = as_line(values.get("title"))
    if not text and not title:
        raise InputError("the file has no text")
    if notice := values.get("notice"):
        report.notices.append(f"{name}: {notice}")
    table = Table(name)
    table.add(0, title or split_name(name)[0], text, values)
    [entry] = table.entries(report)
    return replace(entry, outline=outline)


def _joined_with_outline(text: object, headings: object) -> tuple[str, Outline]:
    """Join a reader's paragraphs. Its `headings` are by the number of the paragraph they start."""
    if not (isinstance(text, list) and isinstance(headings, Mapping)):
        return as_text(text), ()
    paragraphs, outline, offset = [], [], 0
    for number, paragraph in enumerate(map(as_text, text)):
        if number in headings:
            outline.append((offset, as_line(headings[number])[:200]))
        if paragraph:
            paragraphs.append(paragraph)
            offset += len(paragraph) + 2
    return "\n\n".join(paragraphs), tuple(outline)


@contextmanager
def _blaming_the_file() -> Iterator[None]:
    """Parsers raise all sorts of things on input that their authors did not foresee."""
    try:
        yield
    except (TopicartaError, MemoryError):
        raise
    except Exception as error:
        detail = as_line(f"{type(error).__name__}: {error}")[:120]
        raise InputError(f"the file is damaged, or is not what its name says ({detail})") from error
