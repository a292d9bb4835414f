"""Vowpal Wabbit, as BigARTM's users write it: `name token:2 token |@modality token:1.5`."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import IO

from topicarta.corpus.bags import BagRecord, Tokens, modality_name
from topicarta.corpus.document import WORDS
from topicarta.corpus.formats.lines import parse_lines
from topicarta.corpus.formats.tokens import NUMBER, as_count, split_fields
from topicarta.errors import InputError


def read_vowpal_wabbit(
    stream: IO[bytes], path: Path | None, notices: list[str]
) -> Iterator[BagRecord]:
    """Yield each line's document."""
    # Most fields recur, so the cache saves time and lets documents share their tokens' strings.
    return parse_lines(stream, partial(_document, weighted=lru_cache(1 << 17)(_weighted)))


def _document(line: str, weighted: Callable[[str], tuple[str, float]]) -> Tokens:
    fields = split_fields(line)
    document = Tokens(fields.pop(0) if fields and fields[0][0] != "|" else "")
    modality, weight = WORDS, 1.0
    for field in fields:
        if field[0] != "|":
            token, count = weighted(field)
            document.add(modality, token, count * weight)
        elif field.startswith("||"):
            raise InputError("transactions (||) are not supported; write plain namespaces")
        else:
            namespace, weight = weighted(field)
            modality = modality_name(namespace[1:])
    return document


def _weighted(field: str) -> tuple[str, float]:
    """Split off the number after the last colon. Any other colon is part of the name."""
    name, _, number = field.rpartition(":")
    return (name, as_count(number)) if name and NUMBER.fullmatch(number) else (field, 1.0)
