"""Web pages: the article, without the menus around it."""

import re
import warnings

from topicarta.corpus.formats.text import decode
from topicarta.corpus.values import clean


def read_html(content: bytes) -> dict[str, object]:
    with warnings.catch_warnings():
        # The library's downloader, which is never used, complains of a missing proxy package.
        warnings.filterwarnings("ignore", "SOCKS support")
        import trafilatura
        from trafilatura.settings import Document

    markup = clean(decode(content))
    if not re.search(r"<html\b", markup, re.IGNORECASE):
        markup = f"<html>{markup}</html>"  # The tag is optional in HTML, but not to the extractor.
    page = trafilatura.bare_extraction(
        markup,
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
        "author": page.author,
        "date": page.date,
        "url": page.url,
    }


def _plain_line(line: str) -> str:
    """Undo the Markdown in which the extractor writes tables."""
    if not line.startswith("|"):
        return line.strip()
    return " · ".join(cell.strip() for cell in line.split("|") if cell.strip("- "))
