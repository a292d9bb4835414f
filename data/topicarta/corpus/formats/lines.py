"""Files that hold one thing on each line."""

import io
import json
from collections.abc import Callable, Iterator
from typing import IO, TypeVar

from topicarta.corpus.files import explaining_damage
from topicarta.errors import InputError

T = TypeVar("T")

NOT_UTF8 = "not UTF-8; save the file in that encoding"


def parse_lines(
    stream: IO[bytes], parse: Callable[[str], T]
) -> Iterator[tuple[str, T | InputError]]:
    """Yield the place of each line that is not blank, with what `parse` returns or raises.

    A bad line, or a damaged end, leaves the others readable. Bytes that cannot be decoded reach
    `parse` as lone surrogates.
    """
    encoding = json.detect_encoding(stream.read(4))
    stream.seek(0)
    number = 0
    try:
        with explaining_damage(), io.TextIOWrapper(stream, encoding, "surrogateescape") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip("\x1a\0 \t\n"):
                    try:
                        yield f"line {number}", parse(line)
                    except InputError as error:
                        yield f"line {number}", error.with_traceback(None)
    except (InputError, UnicodeError) as error:
        yield f"from line {number + 1}", InputError(str(error))
