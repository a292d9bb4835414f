"""Web pages: the article, without the menus around it."""

import re
import warnings

from topicarta.corpus.formats.text import decode
from topicarta.corpus.values import clean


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
    if (tree := trafilatura.load_html(markup)) is None:
        return {}
    # The extractor's own idea of the author is a guess from class names, and often wrong.
    authors = tree.xpath('//meta[@name="author" or @name="citation_author"]/@content')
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
        "author": authors,
        "date": page.date,
        "url": page.url,
    }


def _plain_line(line: str) -> str:
    """Undo the Markdown in which the extractor writes tables."""
    if not line.startswith("|"):
        return line.strip()
    return " · ".join(cell.strip() for cell in line.split("|") if cell.strip("- "))
