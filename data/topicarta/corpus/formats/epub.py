"""EPUB books."""

import re

from topicarta.corpus.formats.flow import Dialect, Flow, local_name
from topicarta.corpus.formats.html import parse_html
from topicarta.corpus.formats.package import ENCRYPTED, Package, resolve, texts
from topicarta.corpus.formats.text import decode
from topicarta.corpus.formats.titles import own_title
from topicarta.errors import InputError

_DIALECT = Dialect(
    blocks={
        *("body", "section", "aside", "div", "p", "blockquote", "pre", "li", "dt", "dd"),
        *("figcaption", "caption", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6"),
    },
    row="tr",
    unseen={"head", "script", "style", "nav", "rt", "rp"},
    characters={"br": " "},
    is_heading=lambda element: local_name(element) in ("h1", "h2", "h3"),
)
# To an HTML parser, XHTML's <title/> opens an element that swallows the chapter.
_SELF_CLOSED = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]*/>")


def read_epub(content: bytes) -> dict[str, object]:
    """Read the chapters in the book's own order."""
    package = Package(content)
    roots = package.xml("META-INF/container.xml").iter("{*}rootfile")
    root = next((each.get("full-path", "") for each in roots), "content.opf")
    book = package.xml(root)
    parts = {item.get("id"): resolve(root, item.get("href", "")) for item in book.iter("{*}item")}
    chapters = [parts.get(item.get("idref"), "") for item in book.iter("{*}itemref")]
    # Fonts are often listed here in books that anyone may read.
    ciphers = package.find("META-INF/encryption.xml", ".//{*}CipherReference")
    if {resolve("", each.get("URI", "")) for each in ciphers} & set(chapters):
        raise InputError(ENCRYPTED)
    flow = Flow()
    for chapter in filter(package.__contains__, chapters):
        if (tree := parse_html(_SELF_CLOSED.sub("", decode(package.read(chapter))))) is not None:
            flow.add(tree, _DIALECT)
    missing = sum(chapter not in package for chapter in chapters)
    return flow.values() | {
        "title": own_title(*texts(book, "title")),
        "author": texts(book, "creator"),
        # Calibre writes the year 101 for a date that it does not know.
        "date": [date for date in texts(book, "date") if not date.startswith("0")][:1],
        "tags": texts(book, "subject"),
        "notice": missing and f"it lacks {missing} of its {len(chapters)} chapters",
    }
