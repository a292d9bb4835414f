"""Which of a record's fields holds its text, its title and so on."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from topicarta.corpus.document import TAGS, WORDS

MODALITY = "@"
"""Starts the role of a field that is read into a bag, and is followed by the bag's name."""

# In order of preference.
USUAL_NAMES = {
    "text": (
        *("text", "full text", "body", "content", "contents", "abstract", "abstract note"),
        *("article", "summary", "description", "message", "review", "comment", "document"),
        *("текст", "аннотация"),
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
        """Pick a field for each role that has one, whatever its case, spaces and punctuation."""
        names = list(names)
        by_plain = {_plain(name): name for name in reversed(names)}
        named = self.named()
        chosen = {
            role: name if name in names else by_plain[_plain(name)]
            for role, name in named.items()
            if _plain(name) in by_plain
        }
        # A modality's field keeps its usual role too: authors are still shown as authors.
        taken = [name for role, name in chosen.items() if role in USUAL_NAMES]
        free = {plain: name for plain, name in by_plain.items() if name not in taken}
        for role, usual in _PLAIN_NAMES.items():
            if role not in named and (found := [free[name] for name in usual if name in free]):
                chosen[role] = found[0]
        return chosen
