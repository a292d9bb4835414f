"""JSON Lines: one object on each line."""

import json
from collections.abc import Iterator
from typing import IO, Any

import msgspec

from topicarta.corpus.fields import Fields
from topicarta.corpus.formats.lines import NOT_UTF8, parse_lines
from topicarta.corpus.records import Record
from topicarta.errors import InputError

_ADVICE = 'each line must be one whole record, such as {"text": "..."}'


def read_json_lines(stream: IO[bytes], fields: Fields) -> Iterator[Record]:
    """Yield each line's record."""
    return parse_lines(stream, _record)


def _record(line: str) -> dict[str, object]:
    try:
        value = parse_json(line)
    except UnicodeError:
        raise InputError(NOT_UTF8) from None
    except (ValueError, RecursionError) as error:
        detail = getattr(error, "msg", "too large or too deeply nested").removesuffix(" at")
        raise InputError(f"not valid JSON ({detail}); {_ADVICE}") from None
    if not isinstance(value, dict):
        raise InputError(f"not an object; {_ADVICE}")
    return value


def parse_json(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        # Python itself writes NaN and lone surrogates, and joined files have marks in the middle.
        return json.loads(text.lstrip("\ufeff"), strict=False)
