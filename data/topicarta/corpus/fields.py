"""Which of a record's fields holds its text, its title and so on."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from topicarta.corpus.document import TAGS, WORDS
from topicarta.corpus.values import as_line

MODALITY = "@"
"""Starts the role of a field that is read into a bag, and is followed by the bag's name."""

_VAGUE = ("article", "summary", "description", "message", "review", "comment", "document")
"""Any of these may be a text, or only a line or a number beside it."""
# In order of preference.
USUAL_NAMES = {
    "text": (
        *("text", "full text", "body", "content", "contents", "текст"),
        *("abstract", "abstract note", "аннотация", *_VAGUE),
    ),
    "title": ("title", "headline", "article title", "document title", "заголовок", "название"),
    "id": ("id", "doc id", "document id", "uuid"),
    "tags": ("tags", "keywords", "author keywords", "manual tags", "tag", "теги", "ключевые слова"),
    "author": ("author", "authors", "author names", "creator", "byline", "автор", "авторы"),
    "date": (
        *("date", "published", "published at", "publication date", "created", "created at"),
        *("timestamp", "year", "publication year", "дата"),
    ),
    "url": ("url", "link", "ссылка"),
}
_HAS_YEAR = re.compile(r"\d{4}|[-/.]\d\d\b")


def _plain(name: object) -> str:
    return re.sub(r"[\W_]+", "", str(name)).casefold()


_PLAIN_NAMES = {role: [_plain(name) for name in names] for role, names in USUAL_NAMES.items()}


@dataclass(frozen=True, kw_only=True)
class Fields:
    """The names of the fields to read. One that is left out is looked for under its usual names."""

    text: str | None = None
    title: str | None = None
    id: str | None = None
    tags: str | None = None
    author: str | None = None
    date: str | None = None
    url: str | None = None
    modalities: tuple[str, ...] = ()
    """Further fields, each read like tags into a bag of the same name.

    Words and tags are always read, so naming those changes nothing.
    """
    sections: bool = False
    """Split each long text into sections, which become documents."""

    def __post_init__(self) -> None:
        names = [self.modalities] if isinstance(self.modalities, str) else self.modalities
        further = dict.fromkeys(name for name in names if name not in (WORDS, TAGS))
        object.__setattr__(self, "modalities", tuple(further))

    def named(self) -> dict[str, str]:
        """Return the names that were given, by role."""
        named = {role: name for role in USUAL_NAMES if (name := getattr(self, role))}
        return named | {MODALITY + name: name for name in self.modalities}

    def match(self, names: Iterable[object]) -> dict[str, object]:
        """The preferred field for each role that has one."""
        return {role: found[0] for role, found in self.candidates(names).items()}

    def candidates(self, names: Iterable[object]) -> dict[str, list[object]]:
        """The fields that could play each role, whatever their case, spaces and punctuation."""
        names = list(names)
        by_plain = {_plain(name): name for name in reversed(names)}
        named = self.named()
        chosen = {
            role: [name if name in names else by_plain[_plain(name)]]
            for role, name in named.items()
            if _plain(name) in by_plain
        }
        # A modality's field keeps its usual role too: authors are still shown as authors.
        taken = [found[0] for role, found in chosen.items() if role in USUAL_NAMES]
        free = {plain: name for plain, name in by_plain.items() if name not in taken}
        for role, usual in _PLAIN_NAMES.items():
            if role not in named and (found := [free[name] for name in usual if name in free]):
                chosen[role] = found
        return chosen


def choose(
    candidates: Mapping[str, list[object]], values: Mapping[Any, object]
) -> dict[str, object]:
    """The field for each role in one record, which may have left the preferred one empty."""
    chosen = {role: found[0] for role, found in candidates.items()}
    if len(texts := candidates.get("text", [])) > 1:
        filled = [name for name in texts if as_line(values[name])]
        plain = [name for name in filled if _plain(name) not in _VAGUE]
        longest = max(filled, key=lambda name: len(as_line(values[name])), default=texts[0])
        chosen["text"] = plain[0] if plain else longest
        summaries = [name for name in filled if _plain(name) == "summary" and name != longest]
        if summaries and not plain:
            chosen.setdefault("title", summaries[0])
    if len(dates := candidates.get("date", [])) > 1:
        dated = (name for name in dates if _HAS_YEAR.search(as_line(values[name])))
        chosen["date"] = next(dated, dates[0])
    return chosen
