"""Keys that tell documents apart and survive a rebuild."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator

import msgspec

from topicarta.corpus.document import WORDS, Document
from topicarta.corpus.entries import Entry
from topicarta.corpus.report import Report, counted


def to_documents(
    source: str, entries: Iterable[tuple[str, Entry]], report: Report
) -> Iterator[Document]:
    """Give each entry an id and a key. It comes with its file's path in the folder, if any."""
    uses: Counter[str] = Counter()
    texts: set[int] = set()
    repeated_ids, copies = [], []
    for file, entry in entries:
        # A file is known by its path, and a record by its id or else its content.
        known_by = ("id", entry.id) if entry.id or not entry.number else _content(entry)
        section = [f"§{entry.section}"] if entry.section else []
        own_id = entry.id or "#".join(str(part) for part in (file, entry.number) if part)
        key = _key(source, file, *known_by, *section)
        if uses[key] and entry.id:
            repeated_ids.append(entry.id)
            key = _key(key, *_content(entry))
        uses[key] += 1
        document = Document(
            key=key if uses[key] == 1 else _key(key, str(uses[key])),
            source=source,
            id="".join([own_id, *section]),
            title=entry.title,
            text=entry.text,
            tags=entry.tags,
            author=entry.author,
            date=entry.date,
            url=entry.url,
            bags=entry.bags,
        )
        if (text := _text_hash(entry)) in texts:
            copies.append(document.id)
        texts.add(text)
        yield document
    _notice_repeats(source, "id", repeated_ids, report)
    _notice_repeats(source, "text", copies, report)


def came_from(document: Document, file: str) -> bool:
    """Whether the document has a key that this file of its source's folder would give it."""
    own_id, mark, number = document.id.rpartition("§")
    readings = [(document.id, []), (own_id, [mark + number])]
    return any(
        _key(document.source, file, *known_by, *section) == document.key
        for own_id, section in readings
        for known_by in (["id", ""], ["id", own_id], _content(document))
    )


def _content(entry: Entry | Document) -> list[str]:
    return ["content", entry.title, entry.text, *_bags(entry)]


def _bags(entry: Entry | Document) -> list[str]:
    return [msgspec.json.encode(entry.bags, order="sorted").decode()] if entry.bags else []


def _key(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]


def _text_hash(entry: Entry) -> int:
    """The text made from a bag of words does not show its counts."""
    return hash((entry.text or entry.title, *(_bags(entry) if WORDS in entry.bags else ())))


def _notice_repeats(source: str, what: str, ids: list[str], report: Report) -> None:
    if ids:
        report.notices.append(
            f"{source}: {counted(len(ids), 'document')} with the same {what} as an earlier one, "
            f'such as "{ids[0]}"; all are kept'
        )
