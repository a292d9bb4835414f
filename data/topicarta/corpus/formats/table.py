"""Which reader takes which suffix."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from topicarta.corpus.bags import BagRecord
from topicarta.corpus.fields import Fields
from topicarta.corpus.files import DOCWORD
from topicarta.corpus.formats.bibtex import read_bibtex
from topicarta.corpus.formats.delimited import read_delimited
from topicarta.corpus.formats.epub import read_epub
from topicarta.corpus.formats.html import read_html
from topicarta.corpus.formats.json_file import read_json, read_lines_or_array
from topicarta.corpus.formats.markdown import read_markdown
from topicarta.corpus.formats.mediawiki import read_mediawiki
from topicarta.corpus.formats.odt import read_odt
from topicarta.corpus.formats.office import read_docx, read_pptx
from topicarta.corpus.formats.parquet import read_parquet
from topicarta.corpus.formats.pdf import read_pdf
from topicarta.corpus.formats.ris import read_ris
from topicarta.corpus.formats.rtf import read_rtf
from topicarta.corpus.formats.text import read_text
from topicarta.corpus.formats.uci import read_uci
from topicarta.corpus.formats.vowpal import read_vowpal_wabbit
from topicarta.corpus.formats.workbook import read_workbook
from topicarta.corpus.records import Record
from topicarta.errors import InputError


@dataclass(frozen=True, kw_only=True)
class _Reader:
    is_plain: bool = False
    """Its parser can neither crash nor hang, so it may run in the caller's process."""


@dataclass(frozen=True)
class Single(_Reader):
    """A file is one document. Its reader returns the text, and any of its title, author etc.

    The text may be a list of paragraphs, with an `outline` of headings by paragraph number.
    A `notice` tells of a part that could not be read.
    """

    read: Callable[[bytes], Mapping[str, object]]


@dataclass(frozen=True)
class Records(_Reader):
    """A file holds many records. Its reader yields them with their own field names."""

    read: Callable[[IO[bytes], Fields], Iterator[Record]]


@dataclass(frozen=True)
class Bags(_Reader):
    """A file holds counted tokens. Its reader also gets its path, if any, and the notices."""

    read: Callable[[IO[bytes], Path | None, list[str]], Iterator[BagRecord]]


Format = Single | Records | Bags

FORMATS: dict[str, Format] = {
    **dict.fromkeys(("", ".txt"), Single(read_text, is_plain=True)),
    **dict.fromkeys((".md", ".markdown"), Single(read_markdown, is_plain=True)),
    **dict.fromkeys((".html", ".htm", ".xhtml"), Single(read_html)),
    ".pdf": Single(read_pdf),
    ".docx": Single(read_docx),
    ".pptx": Single(read_pptx),
    ".odt": Single(read_odt),
    ".rtf": Single(read_rtf),
    ".epub": Single(read_epub),
    **dict.fromkeys((".csv", ".tsv"), Records(read_delimited, is_plain=True)),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), Records(read_workbook)),
    **dict.fromkeys((".jsonl", ".ndjson"), Records(read_lines_or_array, is_plain=True)),
    ".json": Records(read_json, is_plain=True),
    ".parquet": Records(read_parquet),
    ".ris": Records(read_ris),
    ".bib": Records(read_bibtex),
    ".xml": Records(read_mediawiki),
    ".vw": Bags(read_vowpal_wabbit, is_plain=True),
    DOCWORD: Bags(read_uci, is_plain=True),
}
_ADVICE = {
    **dict.fromkeys((".doc", ".pages"), "save it as .docx"),
    **dict.fromkeys((".ppt", ".odp", ".key"), "save it as .pptx"),
    **dict.fromkeys((".zip", ".tar", ".tgz", ".7z", ".rar", ".gz"), "unpack it first"),
}


def format_of(suffix: str) -> Format:
    if suffix not in FORMATS:
        advice = _ADVICE.get(suffix, "use a format such as PDF, DOCX, text, CSV or XLSX")
        raise InputError(f"{suffix} is not supported; {advice}")
    return FORMATS[suffix]
