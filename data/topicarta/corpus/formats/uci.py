"""UCI bag of words: counts in docword.NAME.txt, of the tokens in vocab.NAME.txt."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from topicarta.corpus.bags import BagRecord, Tokens, modality_name
from topicarta.corpus.files import explaining_damage, split_name, unpacked, vocabulary_beside
from topicarta.corpus.formats.lines import parse_lines
from topicarta.corpus.formats.tokens import as_count, split_fields
from topicarta.corpus.report import counted
from topicarta.corpus.values import as_line
from topicarta.errors import InputError

_Lines = Iterator[tuple[str, list[str] | InputError]]


class _Row(NamedTuple):
    token: str
    modality: str
    ended: bool


def read_uci(stream: IO[bytes], path: Path | None, notices: list[str]) -> Iterator[BagRecord]:
    """Yield the lines that cannot be read, then the documents. Lines may come in any order."""
    if path is None:
        raise InputError("a UCI file cannot be read without its vocabulary; send a .vw file")
    lines = parse_lines(stream, str.split)
    token_count, line_count = _header(lines)
    vocabulary = _vocabulary(path, token_count, notices)
    documents: dict[int, Tokens] = {}
    found = 0
    for place, fields in lines:
        found += isinstance(fields, list)
        try:
            document, token, count = _triple(fields)
        except InputError as error:
            yield place, error
            continue
        if not 1 <= token <= token_count:
            raise InputError(
                f"{place} counts token {token}, but the vocabulary's are numbered from 1 to "
                f"{token_count}; check that the two files belong together"
            )
        if document not in documents:
            documents[document] = Tokens(str(document), in_order=False)
        documents[document].add(*vocabulary[token - 1], count)
    if found < line_count:
        notices.append(
            f"{as_line(path.name)}: its header says {counted(line_count, 'count')}, but it has "
            f"{found:,}; the file may be cut short"
        )
    yield from ((f"document {number}", documents[number]) for number in sorted(documents))


def _header(lines: _Lines) -> tuple[int, int]:
    """Return the numbers of tokens and of counts."""
    rows = [fields for _, fields in islice(lines, 3)]
    try:
        _, token_count, line_count = (int(" ".join(row)) for row in rows if isinstance(row, list))
    except ValueError:
        raise InputError(
            "the first three lines must be the numbers of documents, tokens and counts"
        ) from None
    return token_count, line_count


def _triple(fields: list[str] | InputError) -> tuple[int, int, float]:
    if isinstance(fields, InputError):
        raise fields
    try:
        document, token, count = fields
        return int(document), int(token), as_count(count)
    except ValueError:
        raise InputError("not a document's number, a token's number and a count") from None


def _vocabulary(docword: Path, token_count: int, notices: list[str]) -> list[tuple[str, str]]:
    """Return each token after its modality."""
    if (path := vocabulary_beside(docword)) is None:
        wanted = f"vocab.{as_line(split_name(docword.name)[0])}.txt"
        raise InputError(f"its vocabulary is missing; put {wanted} in the same folder")
    name, rows = as_line(path.name), []
    try:
        with explaining_damage(), path.open("rb") as file:
            for place, row in parse_lines(unpacked(path.name, file), _vocabulary_row):
                if isinstance(row, InputError):
                    raise InputError(f"{place}: {row}")
                rows.append(row)
    except InputError as error:
        raise InputError(f"{name}, {error}") from error
    # BigARTM's own copy of the KOS vocabulary ends with such a line.
    if rows and len(rows) == token_count + 1 and not rows[-1].ended:
        notices.append(
            f'{name}: its unfinished last line, "{rows.pop().token[:40]}", is left out, '
            f"as the header says {counted(token_count, 'token')}"
        )
    if len(rows) != token_count:
        raise InputError(
            f"its header says {counted(token_count, 'token')}, but {name} has "
            f"{len(rows):,}; check that the two files belong together"
        )
    return [(row.modality, row.token) for row in rows]


def _vocabulary_row(line: str) -> _Row:
    fields = split_fields(line)
    if not 1 <= len(fields) <= 2:
        raise InputError("not a token with an optional modality; write a token's spaces as _")
    return _Row(fields[0], modality_name("".join(fields[1:])), line.endswith("\n"))
