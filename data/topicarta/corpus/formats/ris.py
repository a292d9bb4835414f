"""RIS, in which reference managers and literature databases export their records."""

import re
from collections.abc import Iterator
from typing import IO, Any

from topicarta.corpus.fields import Fields
from topicarta.corpus.formats.text import decode
from topicarta.corpus.records import Record
from topicarta.corpus.values import as_tags, clean
from topicarta.errors import InputError

# Pasting from a page or a word processor changes the spaces and the dash after a tag.
_TAG = re.compile(r"^([A-Z][A-Z0-9])[ \xa0]{2}[-–]", re.MULTILINE)
_START = re.compile(r"^(?=TY  -)", re.MULTILINE)
_END = re.compile(r"^ER  ?-", re.MULTILINE)
_DATE = re.compile(r"\d{4}(?:[-/]\d\d?){0,2}(?=/|$)")
# Each field, and the names that the library gives to the tags in which it may be.
_SYNONYMS = {
    "title": ("title", "primary_title"),
    "abstract": ("abstract", "notes_abstract"),
    "authors": ("authors", "first_authors"),
}


def read_ris(stream: IO[bytes], fields: Fields) -> Iterator[Record]:
    """Yield each reference. They are parsed one by one, so that a bad one is the only loss."""
    import rispy

    preamble, *references = _START.split(_TAG.sub(r"\1  -", clean(decode(stream.read()))))
    if not references:
        raise InputError('not RIS: no line starts with "TY  - "')
    line = 1 + preamble.count("\n")
    for reference in references:
        place, line = f"line {line}", line + reference.count("\n")
        body = re.sub(r"\n\s*\n", "\n", _END.split(reference)[0]).strip()
        try:
            values = rispy.loads(
                f"{body}\nER  - \n", skip_unknown_tags=True, enforce_list_tags=False
            )
            yield place, _record(values[0])
        except (KeyError, TypeError):
            yield place, InputError('not valid RIS; start each line with a tag, as in "AB  - "')


def _record(values: dict[str, Any]) -> dict[str, object]:
    for name, synonyms in _SYNONYMS.items():
        values[name] = next(filter(None, map(values.get, synonyms)), "")
    dates = (str(values.get(name, "")) for name in ("date", "year", "publication_year"))
    date = next((date for date in dates if re.search(r"\d{4}", date)), "")
    return values | {
        "date": match[0] if (match := _DATE.match(date)) else date,
        "keywords": [tag for line in values.get("keywords", ()) for tag in as_tags(line, ";")],
        "url": values.get("urls", [])[:1],
    }
