"""MediaWiki's XML dumps and exports."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO
from urllib.parse import quote
from xml.etree import ElementTree

from topicarta.corpus.fields import Fields
from topicarta.corpus.files import explaining_damage
from topicarta.corpus.formats.wikitext import categories, plain_text
from topicarta.corpus.records import Record
from topicarta.corpus.report import counted
from topicarta.errors import InputError

_NAMESPACES = {"6": "File", "14": "Category"}


@dataclass(frozen=True, kw_only=True)
class Page:
    """A page's last revision."""

    id: str
    title: str
    markup: str
    """With the English names for files and categories, whatever the wiki's language."""
    date: str
    site: str
    """The address that a title follows, if the dump says."""
    is_article: bool


def read_mediawiki(stream: IO[bytes], fields: Fields) -> Iterator[Record]:
    """Yield the articles, and then say how many other pages there were."""
    number = others = 0
    try:
        with explaining_damage():
            for number, page in enumerate(read_pages(stream), 1):
                if page.is_article:
                    yield f"page {number}", _record(page)
                else:
                    others += 1
    except InputError as error:
        if not number:
            raise
        yield f"from page {number + 1}", error
    if others:
        yield counted(others, "page"), InputError("redirects, talk and the like are not articles")


def read_pages(stream: IO[bytes]) -> Iterator[Page]:
    """Yield each page, holding only one in memory."""
    site, names = "", dict[str, str]()
    try:
        events = ElementTree.iterparse(stream, ("start", "end"))
        _, root = next(events)
        if root.tag.rpartition("}")[2] != "mediawiki":
            raise InputError("this XML is not a MediaWiki dump; export it as CSV or JSON")
        for element in (element for event, element in events if event == "end"):
            match element.tag.rpartition("}")[2]:
                case "base":
                    site = re.sub(r"(?<=[/=])[^/=]*$", "", element.text or "")
                case "namespace" if element.get("key") in _NAMESPACES and element.text:
                    names[element.text] = _NAMESPACES[element.attrib["key"]]
                case "page":
                    yield _page(element, site, names)
                    root.clear()
    except ElementTree.ParseError as error:
        raise InputError(f"the XML is damaged or cut short ({error})") from error


def _page(element: ElementTree.Element, site: str, names: dict[str, str]) -> Page:
    revision = [element, *element.findall("{*}revision")][-1]
    markup = revision.findtext("{*}text", "")
    for own, english in names.items():
        markup = re.sub(rf"\[\[ *{re.escape(own)} *:", f"[[{english}:", markup, flags=re.I)
    is_redirect = element.find("{*}redirect") is not None or markup[:9].lower() == "#redirect"
    return Page(
        id=element.findtext("{*}id", ""),
        title=element.findtext("{*}title", ""),
        markup=markup,
        date=revision.findtext("{*}timestamp", ""),
        site=site,
        is_article=element.findtext("{*}ns", "0") == "0" and not is_redirect,
    )


def _record(page: Page) -> dict[str, object]:
    return {
        "text": plain_text(page.markup),
        "title": page.title,
        "id": page.id,
        "tags": categories(page.markup),
        "date": page.date,
        "url": page.site + quote(page.title.replace(" ", "_"), safe="/:(),"),
    }
