"""Web pages: the article, without the menus around it."""

import re
import warnings
from typing import TYPE_CHECKING

from topicarta.corpus.formats.flow import TOO_DEEP, table_row
from topicarta.corpus.formats.text import decode
from topicarta.corpus.values import clean
from topicarta.errors import TooLargeError

if TYPE_CHECKING:
    from lxml.etree import _Element as Element


def read_html(content: bytes) -> dict[str, object]:
    """Extract the main text in paragraphs, with what the page says about itself."""
    with warnings.catch_warnings():
        # The library's downloader, which is never used, complains of a missing proxy package.
        warnings.filterwarnings("ignore", "SOCKS support")
        import trafilatura
        from trafilatura.settings import Document

    markup = clean(decode(content))
    if not re.search(r"<html\b", markup, re.IGNORECASE):
        markup = f"<html>{markup}</html>"  # The tag is optional in HTML, but not to the extractor.
    if parse_html(markup) is None or (tree := trafilatura.load_html(markup)) is None:
        return {}
    # The extractor's own idea of the author is a guess from class names, and often wrong.
    authors = tree.xpath('//meta[@name="author" or @name="citation_author"]/@content')
    headings = {" ".join(each.text_content().split()) for each in tree.iter("h1", "h2", "h3")}
    page = trafilatura.bare_extraction(
        tree,
        with_metadata=True,
        include_comments=False,
        # Only a date that the page states as its own, not one that it happens to mention.
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    if not isinstance(page, Document):
        return {}
    paragraphs = list(filter(None, map(_plain_line, (page.text or "").splitlines())))
    if paragraphs and paragraphs[0] == page.title:
        del paragraphs[0]
    return {
        "title": page.title,
        "text": paragraphs,
        "outline": {at: line for at, line in enumerate(paragraphs) if line in headings},
        "author": authors,
        "date": page.date,
        "url": page.url,
    }


def parse_html(markup: str) -> "Element | None":
    """Refuse markup that is too deep, of which the parser would silently keep only the start."""
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8")
    tree = etree.fromstring(markup.encode(), parser)
    if any("depth" in error.message for error in parser.error_log):
        raise TooLargeError(TOO_DEEP)
    return tree


def _plain_line(line: str) -> str:
    """Undo the Markdown in which the extractor writes tables."""
    if not line.startswith("|"):
        return line.strip()
    return table_row(cell.strip() for cell in line.split("|") if cell.strip("- "))
