"""JSON Lines: one object on each line."""

import io
import json
from collections.abc import Iterator
from typing import IO, Any

import msgspec

from topicarta.corpus.fields import Fields
from topicarta.corpus.files import explaining_damage
from topicarta.corpus.records import Record
from topicarta.errors import InputError

_ADVICE = 'each line must be one whole record, such as {"text": "..."}'


def read_json_lines(stream: IO[bytes], fields: Fields) -> Iterator[Record]:
    """Yield each line's record. A bad line, or a damaged end, leaves the others readable."""
    encoding = json.detect_encoding(stream.read(4))
    stream.seek(0)
    number = 0
    try:
        with explaining_damage(), io.TextIOWrapper(stream, encoding, "surrogateescape") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip("\x1a\0 \t\n"):
                    yield f"line {number}", _record(line)
    except (InputError, UnicodeError) as error:
        yield f"from line {number + 1}", InputError(str(error))


def _record(line: str) -> dict[str, object] | InputError:
    try:
        value = _parse(line)
    except UnicodeError:
        return InputError("not UTF-8; save the file in that encoding")
    except (ValueError, RecursionError) as error:
        detail = getattr(error, "msg", "too large or too deeply nested").removesuffix(" at")
        return InputError(f"not valid JSON ({detail}); {_ADVICE}")
    return value if isinstance(value, dict) else InputError(f"not an object; {_ADVICE}")


def _parse(line: str) -> Any:
    try:
        return msgspec.json.decode(line)
    except msgspec.DecodeError:
        # Python itself writes NaN and lone surrogates, and joined files have marks in the middle.
        return json.loads(line.lstrip("\ufeff"), strict=False)
