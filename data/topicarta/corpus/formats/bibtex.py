"""BibTeX and BibLaTeX."""

import re
from collections.abc import Callable, Iterator
from typing import IO

from topicarta.corpus.fields import Fields
from topicarta.corpus.formats.text import decode
from topicarta.corpus.records import Record
from topicarta.errors import InputError

_VERBATIM = ("url", "doi", "file", "date")
_LATEX = re.compile(r"[\\{}$~]|--|``|''")
# Exports leave these bare in abstracts, where LaTeX would take them for a comment and a column.
_BARE_SIGN = re.compile(r"(?<!\\)[%&#]")
_COMMAND = re.compile(r"\\(?:text(?:tt|sf|up|normal)|mkbib\w+|enquote|mbox|hbox)\b")
_LOGO = re.compile(r"\\((?:La|Bib)?TeX)\b")


def read_bibtex(stream: IO[bytes], fields: Fields) -> Iterator[Record]:
    """Yield each entry, with its citation key as its id and its LaTeX as plain text."""
    from bibtexparser import model
    from bibtexparser.entrypoint import parse_string
    from pylatexenc.latex2text import LatexNodes2Text

    convert = LatexNodes2Text().latex_to_text
    for block in parse_string(decode(stream.read())).blocks:
        place = f"line {(block.start_line or 0) + 1}"
        # An entry that repeats a key or a field is still an entry.
        entry = getattr(block, "ignore_error_block", None) or block
        if isinstance(entry, model.Entry):
            values = {field.key.lower(): _unwrapped(str(field.value)) for field in entry.fields}
            yield place, _record({"id": entry.key} | values, fields, convert)
        elif isinstance(entry, model.ParsingFailedBlock):
            yield place, InputError("not a valid entry; check its braces and commas")


def _record(
    values: dict[str, str], fields: Fields, convert: Callable[[str], str]
) -> dict[str, object]:
    year, month = values.get("year", ""), values.get("month", "")
    dated = f"{year}-{month}" if month.isdigit() else f"{month} {year}"
    # BibLaTeX writes a range of dates with a slash.
    values["date"] = values.get("date", "").partition("/")[0] or (year and dated.strip())
    values["author"] = re.sub(r"\s+and\s+", "; ", values.get("author", values.get("editor", "")))
    values.setdefault("abstract", "")
    # Converting is slow, so it is done only for the fields that will be read.
    wanted = set(fields.match(values).values()) - {"id", *_VERBATIM}
    return {
        name: _plain(value, convert) if name in wanted else value for name, value in values.items()
    }


def _unwrapped(value: str) -> str:
    return " ".join(value.split())


def _plain(value: str, convert: Callable[[str], str]) -> str:
    if not _LATEX.search(value):
        return value
    latex = _BARE_SIGN.sub(r"\\\g<0>", _LOGO.sub(r"\1", _COMMAND.sub("", value)))
    try:
        return convert(latex)
    except (LookupError, ValueError, TypeError, AttributeError, RecursionError):
        return value  # A command lacks its argument, and the words are worth more than it.
