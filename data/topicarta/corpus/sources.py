"""Sources: named files, folders and records, from whatever people pass for them."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from topicarta.corpus.fields import Fields
from topicarta.corpus.files import split_name, vocabulary_paths
from topicarta.corpus.formats import FORMATS
from topicarta.corpus.mongo import MongoCollection, is_mongo_url
from topicarta.corpus.values import clean, is_list
from topicarta.errors import InputError

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\s\u3040-\u9fff]+")
_UNNAMED = "documents"
_URL = re.compile(r"(\w\w:/+).*", re.DOTALL)


@dataclass(frozen=True)
class Source:
    """A named file or folder, or named records: dicts, strings, or the rows of a table."""

    name: str
    content: Path | Iterable[object] = field(repr=False)


def as_sources(value: object) -> list[Source]:
    """Interpret what was passed as sources, and check that their paths exist.

    One string is always a path or "name=path". So are the strings of a list, unless none is a
    file and most read as prose: ten words or, among several strings, three without a slash.
    """
    sources = []
    unnamed = 0
    for name, content in _named_contents(value):
        if name is None and _is_path(content):
            sources.append(_path_source(os.fspath(content)))
        elif name is None:
            unnamed += 1
            sources.append(_source(f"{_UNNAMED}-{unnamed}" if unnamed > 1 else _UNNAMED, content))
        else:
            sources.append(_source(name, content))
    # A pattern such as *.txt names a UCI file's vocabulary along with it.
    parts = vocabulary_paths(each.content for each in sources if isinstance(each.content, Path))
    sources = [s for s in sources if not (isinstance(s.content, Path) and s.content in parts)]
    if not sources:
        raise InputError("no sources were given; name at least one file or folder")
    name, count = Counter(source.name for source in sources).most_common(1)[0]
    if count > 1:
        raise InputError(f'{count} sources are named "{name}"; give each its own name as name=path')
    return sources


def _named_contents(value: Any) -> Iterator[tuple[str | None, Any]]:
    if isinstance(value, Mapping):
        _refuse_record(value)
        yield from ((str(name), content) for name, content in value.items())
        return
    items = list(value) if is_list(value) and _frame_rows(value) is None else [value]
    if _are_records(items) and is_list(value):
        items = [items]
    for item in items:
        yield (item.name, item.content) if isinstance(item, Source) else (None, item)


def _refuse_record(named: Mapping[object, object]) -> None:
    field = Fields().match(named).get("text")
    if (
        isinstance(text := named.get(field), str)
        and not os.path.lexists(text)
        and _is_prose(text, 2)
    ):
        raise InputError(
            f'a dict names sources, but this one looks like a document with a "{field}" field; '
            "pass documents in a list, as in [{…}, {…}]"
        )


def _are_records(items: list[object]) -> bool:
    """Tell one source's records from a list of sources."""
    if any(isinstance(item, Mapping) for item in items):
        return True
    if any(isinstance(item, Source | os.PathLike) or is_list(item) for item in items):
        return False
    strings = [item for item in items if isinstance(item, str) and item.strip()][:1000]
    # Unlike `Path`, `os.path` does not raise on a string that is too long to be a path.
    if any(map(os.path.isfile, strings)):
        return False
    fewest_words = 3 if len(strings) > 1 else 10
    return 2 * sum(_is_prose(string, fewest_words) for string in strings) > len(strings)


def _is_prose(string: str, fewest_words: int) -> bool:
    words = len(_WORD.findall(string[:1000]))
    if words < fewest_words or os.path.isdir(string) or is_mongo_url(string):  # noqa: PTH112
        return False
    suffix = split_name(string)[1]
    return not (suffix and suffix in FORMATS) and (words >= 10 or "/" not in string)


def _is_path(content: object) -> bool:
    return isinstance(content, str | os.PathLike)


def _path_source(written: str) -> Source:
    if is_mongo_url(written):
        collection = MongoCollection(written)
        return _source(collection.name, collection)
    name, equals, path = written.partition("=")
    if equals and "/" not in name and not os.path.lexists(written):
        return _source(name, path)
    found = _existing(written)
    name = found.resolve().name if found.is_dir() else split_name(found.name)[0]
    return _source(name or _UNNAMED, found)


def _source(name: str, content: Any) -> Source:
    if not (name := clean(name)):
        raise InputError("a source's name is empty; write it as name=path")
    if isinstance(content, str) and is_mongo_url(content):
        return Source(name, MongoCollection(content))
    if _is_path(content):
        return Source(name, _existing(os.fspath(content)))
    if (rows := _frame_rows(content)) is not None:
        return Source(name, rows())
    if not is_list(content):
        raise InputError(
            f"cannot read a source from {type(content).__name__}; "
            "pass a path, a data frame, or an iterable of dicts or strings"
        )
    return Source(name, content)


def _existing(written: str) -> Path:
    path = Path(os.path.expanduser(written))  # noqa: PTH111 - Path's raises on unknown users.
    try:
        os.stat(path if written else "")  # noqa: PTH116 - an empty Path is the current folder.
    except PermissionError as error:
        raise InputError(f"{written}: permission denied") from error
    except (OSError, ValueError):
        # A mistyped URL may hold a password, which the system's own error would quote as well.
        shown, is_url = _URL.subn(r"\1…", clean(written))
        advice = "; of URLs, only mongodb://host/database.collection is read" if is_url else ""
        raise InputError(f"{shown[:200] or repr('')}: no such file or folder{advice}") from None
    return path


def _frame_rows(value: Any) -> Any:
    """Return the function that lists the rows of a Polars, Arrow or pandas table, if it is one."""
    if not hasattr(value, "columns"):
        return None
    if hasattr(value, "iloc"):
        return lambda: value.to_dict("records")
    return getattr(value, "to_dicts", None) or getattr(value, "to_pylist", None)
