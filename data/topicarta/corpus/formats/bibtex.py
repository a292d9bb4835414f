"""BibTeX and BibLaTeX."""

import re
from collections.abc import Callable, Iterator
from typing import IO, TYPE_CHECKING

from topicarta.corpus.fields import Fields
from topicarta.corpus.formats.text import decode
from topicarta.corpus.records import Record
from topicarta.corpus.values import as_line
from topicarta.errors import InputError

if TYPE_CHECKING:
    from bibtexparser.model import Block

_VERBATIM = ("url", "doi", "file", "date")
_LATEX = re.compile(r"[\\{}$~]|--|``|''")
# Exports leave these bare in abstracts, where LaTeX would take them for a comment and a column.
_BARE_SIGN = re.compile(r"(?<!\\)[%&#]")
_COMMAND = re.compile(r"\\(?:text(?:tt|sf|up|normal)|mkbib\w+|enquote|mbox|hbox)\b")
_HYPHEN = re.compile(r"\\hyphen\b ?")
_LOGO = re.compile(r"\\((?:La|Bib)?TeX)\b")


def read_bibtex(stream: IO[bytes], fields: Fields) -> Iterator[Record]:
    """Yield each entry, with its citation key as its id and its LaTeX as plain text."""
    from bibtexparser.model import Entry, ParsingFailedBlock
    from pylatexenc.latex2text import LatexNodes2Text

    convert = LatexNodes2Text().latex_to_text
    for block in _blocks(decode(stream.read())):
        place = f"line {(block.start_line or 0) + 1}"
        if isinstance(block, Entry):
            values = {field.key.lower(): as_line(field.value) for field in block.fields}
            yield place, _record(values | {"id": block.key.partition(" ")[2]}, fields, convert)
        elif isinstance(block, ParsingFailedBlock):
            yield place, InputError("not a valid entry; check its braces and commas")


def _blocks(text: str) -> "list[Block]":
    """Keep the entries that repeat a key or a field, by putting a number before each key."""
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.library import Library
    from bibtexparser.middlewares.parsestack import default_parse_stack
    from bibtexparser.model import Entry, String

    library, strings = Library(), set()
    for number, block in enumerate(parse_string(text, parse_stack=[]).blocks):
        while repeat := getattr(block, "ignore_error_block", None):
            block = repeat
        if isinstance(block, Entry):
            block.key = f"{number} {block.key}"
        elif isinstance(block, String):
            if block.key in strings:
                continue
            strings.add(block.key)
        library.add(block)
    for step in default_parse_stack():
        library = step.transform(library)
    return library.blocks


def _record(
    values: dict[str, str], fields: Fields, convert: Callable[[str], str]
) -> dict[str, object]:
    year, month = values.get("year", ""), values.get("month", "")
    dated = f"{year}-{month}" if month.isdigit() else f"{month} {year}"
    # BibLaTeX writes a range of dates with a slash.
    values["date"] = values.get("date", "").partition("/")[0] or (year and dated.strip())
    values["author"] = re.sub(r"\s+and\s+", "; ", values.get("author", values.get("editor", "")))
    values["title"] = ": ".join(filter(None, map(values.get, ("title", "subtitle"))))
    values.setdefault("abstract", "")
    # Converting is slow, so it is done only for the fields that will be read.
    wanted = set(fields.match(values).values()) - {"id", *_VERBATIM}
    return {
        name: _plain(value, convert) if name in wanted else value for name, value in values.items()
    }


def _plain(value: str, convert: Callable[[str], str]) -> str:
    if not _LATEX.search(value):
        return value
    latex = _BARE_SIGN.sub(r"\\\g<0>", _LOGO.sub(r"\1", _COMMAND.sub("", value)))
    try:
        return convert(_HYPHEN.sub("-", latex))
    except (LookupError, ValueError, TypeError, AttributeError, RecursionError):
        return value  # A command lacks its argument, and the words are worth more than it.
