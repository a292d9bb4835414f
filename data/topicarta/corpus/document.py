"""A document as it was read from its source."""

from dataclasses import dataclass, field

WORDS, TAGS = "words", "tags"
"""The two modalities that every collection has."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Metadata:
    """What is known of a text. What the source does not give is empty."""

    key: str
    """Sixteen hexadecimal digits: unique in an index and stable across builds."""
    source: str
    id: str
    """The user's own id; else a file's path in its folder, or a record's number in its file."""
    title: str
    tags: tuple[str, ...] = ()
    author: str = ""
    date: str = ""
    """ISO 8601: YYYY, YYYY-MM or YYYY-MM-DD."""
    url: str = ""

    @property
    def authors(self) -> list[str]:
        """Semicolons part names; so do commas, unless one may part a surname from a first name."""
        is_listed = ";" in self.author
        names = [name.strip() for name in self.author.split(";" if is_listed else ",")]
        if not is_listed and len(names) == 2 and not all(" " in name for name in names):
            return [self.author]
        return list(filter(None, names))


@dataclass(frozen=True, slots=True, kw_only=True)
class Document(Metadata):
    text: str
    bags: dict[str, dict[str, float]] = field(default_factory=dict)
    """Counts of ready-made tokens, by modality. Given a bag of WORDS, the text is not analysed."""

    @classmethod
    def of(cls, text: str) -> "Document":
        """A bare text that belongs to no source."""
        return cls(key="", source="", id="", title="", text=text)
