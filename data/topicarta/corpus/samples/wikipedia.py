"""Sections of the articles in a Wikipedia dump."""

import bz2
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from topicarta.corpus.formats.mediawiki import read_pages
from topicarta.corpus.formats.wikitext import categories, strip_markup
from topicarta.corpus.samples.prose import paragraphs

_MIN_WORDS = 80
_MAX_TAGS = 4
_SECTION = re.compile(r"^==([^=].*?)==\s*$", re.M)
_NO_ARTICLE = re.compile(r"#redirect|\{\{(?:disambig|geodis)", re.I)
_APPARATUS = re.compile(r"references|notes|see also|external|further|bibliogr|sources|foot", re.I)
# Editors' bookkeeping, and categories that tell of a biography's details rather than a subject.
_IDLE_CATEGORY = re.compile(
    r"\d{3}|[(,]|^republics|\b(?:articles|wikipedia|requests|pages|lists|people|members?|alumni|faculty"
    r"|burials|deaths|descent|family|emigrants|territories|male)\b",
    re.I,
)
# Subjects that nothing else in the demo is about; they would be lumped into meaningless topics.
_STRAYS = re.compile(
    r"Abacus|Abortion|Abstract|Academy|Actrius|Adobe|Adventure|Affirming|Aikido|Alain|Albedo"
    r"|Albert Einstein|Aldous|Alla[hn]|Ambiguity|America the|American (?:Football|National)|Ampere"
    r"|An American|Andre|Android|Anima[lt]|Answer|Appellate|Arraignment|Asphalt|Assistive|Autism"
    r"|A Modest|International|List of|Apollo$|Achilles|Amateur"
)


def wikipedia_records(dump: Path) -> Iterator[dict[str, object]]:
    """Yield the lead and each main section that has enough running text."""
    with bz2.open(dump) as file:
        for page in read_pages(file):
            is_article = page.is_article and not _NO_ARTICLE.search(page.markup)
            if is_article and not _STRAYS.match(page.title):
                yield from _sections(page.title, page.markup)


def _sections(title: str, markup: str) -> Iterator[dict[str, object]]:
    text = strip_markup(markup)
    tags = _best_categories(categories(markup), text)
    parts = ["", *_SECTION.split(text)]
    for spaced, body in zip(parts[::2], parts[1::2], strict=True):
        heading, prose = " ".join(spaced.split()), "\n\n".join(paragraphs(body))
        if len(prose.split()) >= _MIN_WORDS and not _APPARATUS.match(heading):
            page = f"{title}#{heading}".rstrip("#").replace(" ", "_")
            yield {
                "id": page,
                "title": f"{title}: {heading}" if heading else title,
                "text": prose,
                "tags": tags,
                "author": "Wikipedia contributors",
                "url": f"https://en.wikipedia.org/wiki/{quote(page, safe='#(),')}",
            }


def _best_categories(names: list[str], text: str) -> list[str]:
    """Keep the few short categories whose words the article itself uses most."""
    uses = Counter(_stems(text))
    support = {
        category: min((uses[stem] for stem in _stems(category)), default=0)
        for category in names
        if len(category.split()) <= 4 and not _IDLE_CATEGORY.search(category)
    }
    return sorted(filter(support.get, support), key=lambda name: -support[name])[:_MAX_TAGS]


def _stems(text: str) -> list[str]:
    return [word.removesuffix("s")[:7] for word in re.findall(r"\w{3,}", text.lower())]
