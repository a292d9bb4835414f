"""The paragraphs of an XML or HTML tree, in reading order."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from topicarta.limits import DEEPEST_NESTING

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

TOO_DEEP = f"its markup is nested over {DEEPEST_NESTING} levels deep; save it afresh"


@dataclass(frozen=True, kw_only=True)
class Dialect:
    """What a format's elements do, by their names without a namespace."""

    blocks: set[str]
    row: str
    unseen: set[str]
    characters: dict[str, str]
    """Empty elements that stand for a character."""
    text: str | None = None
    """The only element with text to be shown, if not all have."""
    is_heading: Callable[["Element"], bool] = lambda _: False


@dataclass
class Flow:
    """Gathers paragraphs. A table's row is one."""

    paragraphs: list[str] = field(default_factory=list)
    outline: dict[int, str] = field(default_factory=dict)
    _pieces: list[str] = field(default_factory=list)

    def add(self, element: "Element", dialect: Dialect) -> None:
        name = local_name(element)
        if not name or name in dialect.unseen:
            return
        is_block = name in dialect.blocks or name == dialect.row
        if is_block:
            self._end_paragraph()
        first = len(self.paragraphs)
        self._add_content(element, name, dialect)
        if not is_block:
            return
        self._end_paragraph()
        if len(self.paragraphs) == first:
            return
        if name == dialect.row:
            self.paragraphs[first:] = [table_row(self.paragraphs[first:])]
            while self.outline and next(reversed(self.outline)) >= first:
                self.outline.popitem()
        elif dialect.is_heading(element):
            self.outline[first] = self.paragraphs[first]

    def values(self) -> dict[str, object]:
        return {"text": self.paragraphs, "outline": self.outline}

    def _add_content(self, element: "Element", name: str, dialect: Dialect) -> None:
        self._pieces.append(dialect.characters.get(name, ""))
        if dialect.text in (None, name):
            self._pieces.append(element.text or "")
        for child in element:
            self.add(child, dialect)
            if dialect.text is None:
                self._pieces.append(child.tail or "")

    def _end_paragraph(self) -> None:
        if paragraph := " ".join("".join(self._pieces).split()):
            self.paragraphs.append(paragraph)
        self._pieces.clear()


def table_row(cells: Iterable[str]) -> str:
    """A row as every format shows it: the cells that are not empty, with dots between them."""
    return " · ".join(filter(None, cells))


def local_name(element: "Element") -> str:
    """Comments and entities have none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: "Element", name: str) -> str:
    """Look an attribute up whatever its namespace, which differs between a format's versions."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")
