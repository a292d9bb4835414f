"""JSON files, in the shapes that exports and web services give to a set of records."""

import io
import json
from collections.abc import Iterator
from typing import IO, Any

from topicarta.corpus.fields import Fields
from topicarta.corpus.formats.jsonl import parse_json, read_json_lines
from topicarta.corpus.formats.text import decode
from topicarta.corpus.records import Record, numbered_records
from topicarta.errors import InputError, TooLargeError

_DEEPEST_WRAPPER = 4


def read_json(stream: IO[bytes], fields: Fields) -> Iterator[Record]:
    text = decode(stream.read())
    try:
        value = parse_json(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and "\n" not in text[: error.pos].strip():
            # JSON Lines often goes by this suffix.
            return read_json_lines(io.BytesIO(text.encode()), fields)
        detail = error.msg.removesuffix(" at")
        raise InputError(
            f"not valid JSON at line {error.lineno}, column {error.colno} ({detail})"
        ) from None
    except (ValueError, RecursionError):
        raise TooLargeError("the JSON is nested too deeply, or has too long a number") from None
    if not isinstance(value, list | dict):
        raise InputError('not a list of records, such as [{"text": "..."}]')
    records = value if isinstance(value, list) else _records(value, fields, _DEEPEST_WRAPPER)
    return numbered_records(records or ([value] if value else []), fields)


def read_lines_or_array(stream: IO[bytes], fields: Fields) -> Iterator[Record]:
    """Read JSON Lines, or the one array that some exports write under that name."""
    is_array = stream.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"[")
    stream.seek(0)
    return (read_json if is_array else read_json_lines)(stream, fields)


def _records(value: dict[str, Any], fields: Fields, depth: int) -> list[Any]:
    """Find the records that an object holds; none, if it is itself one."""
    columns, rows = value.get("columns"), value.get("data")
    if _is_list_of(columns, str) and _is_list_of(rows, list):
        return [dict(zip(value["columns"], row, strict=False)) for row in value["data"]]
    if (text := fields.match(value).get("text")) and (table := _by_column(value, str(text))):
        return table
    lists = [each for each in value.values() if isinstance(each, list)]
    objects = {key: each for key, each in value.items() if isinstance(each, dict)}
    if depth:
        lists += [_records(each, fields, depth - 1) for each in objects.values()]
    if len(objects) == len(value):  # Records by their ids.
        lists.append([each | {"id": each.get("id", key)} for key, each in objects.items()])
    best = max(lists, key=lambda items: (_text_size(items, fields), len(items)), default=[])
    # An article may have a list of comments, and an export a line of description.
    if text:
        return best if _text_size(best, fields) > 10 * _text_size([value], fields) else []
    return best


def _by_column(value: dict[str, Any], text: str) -> list[dict[str, Any]]:
    """Turn {"text": ["a", "b"]}, or pandas's {"text": {"0": "a", "1": "b"}}, into rows."""
    columns = {
        name: dict(enumerate(cells)) if isinstance(cells, list) else cells
        for name, cells in value.items()
    }
    rows = columns[text]
    if not all(
        isinstance(each, dict) and each.keys() == rows.keys() for each in (rows, *columns.values())
    ):
        return []
    if not any(isinstance(cell, str) for cell in rows.values()):
        return []
    return [{name: cells[row] for name, cells in columns.items()} for row in rows]


def _is_list_of(value: object, kind: type) -> bool:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)


def _text_size(items: list[Any], fields: Fields) -> int:
    records = (item for item in items[:200] if isinstance(item, dict))
    return sum(len(str(each.get(fields.match(each).get("text"), ""))) for each in records)
