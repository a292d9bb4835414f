"""Which reader takes which suffix."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from topicarta.corpus.bags import BagRecord
from topicarta.corpus.fields import Fields
from topicarta.corpus.files import DOCWORD
from topicarta.corpus.formats.delimited import read_delimited
from topicarta.corpus.formats.html import read_html
from topicarta.corpus.formats.jsonl import read_json_lines
from topicarta.corpus.formats.markdown import read_markdown
from topicarta.corpus.formats.pdf import read_pdf
from topicarta.corpus.formats.text import read_text
from topicarta.corpus.formats.uci import read_uci
from topicarta.corpus.formats.vowpal import read_vowpal_wabbit
from topicarta.corpus.records import Record
from topicarta.errors import InputError


@dataclass(frozen=True)
class Single:
    """A file is one document. Its reader returns the text, and any of its title, author etc."""

    read: Callable[[bytes], Mapping[str, object]]


@dataclass(frozen=True)
class Collection:
    """A file holds many records. Its reader yields them with their own field names."""

    read: Callable[[IO[bytes], Fields], Iterator[Record]]


@dataclass(frozen=True)
class Bags:
    """A file holds counted tokens. Its reader also gets its path, if any, and the notices."""

    read: Callable[[IO[bytes], Path | None, list[str]], Iterator[BagRecord]]


FORMATS: dict[str, Single | Collection | Bags] = {
    ".jsonl": Collection(read_json_lines),
    ".ndjson": Collection(read_json_lines),
    ".csv": Collection(read_delimited),
    ".tsv": Collection(read_delimited),
    "": Single(read_text),
    ".txt": Single(read_text),
    ".md": Single(read_markdown),
    ".markdown": Single(read_markdown),
    ".html": Single(read_html),
    ".htm": Single(read_html),
    ".pdf": Single(read_pdf),
    ".vw": Bags(read_vowpal_wabbit),
    DOCWORD: Bags(read_uci),
}


def format_of(suffix: str) -> Single | Collection | Bags:
    if suffix not in FORMATS:
        raise InputError(f"{suffix} is not supported; use {', '.join(filter(None, FORMATS))}")
    return FORMATS[suffix]
