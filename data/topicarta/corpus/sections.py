"""Cutting a long text into sections, at its headings where it has any."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from topicarta.corpus.document import WORDS
from topicarta.corpus.entries import Entry
from topicarta.corpus.values import as_line

# In characters, which unlike words can be counted in any script.
LONG_TEXT, LONGEST_SECTION, _SHORTEST_SECTION = 20_000, 12_000, 1_500

_CHAPTER = re.compile(
    r"(?<=\n\n)[ \t]*(?:(?i:chapter|part|book|chapitre|kapitel|cap[ií]tulo|capitolo|глава|часть)"
    r" (?:\d+|[IVXLC]+)\b|第\w{1,5}章).{0,80}$",
    re.MULTILINE,
)
_BREAKS = ("\n\n", "\n", ". ", "。", " ")


def split_sections(entry: Entry) -> list[Entry]:
    """Return a long entry's sections, which between them have all its text, or else the entry."""
    if len(entry.text) <= LONG_TEXT or WORDS in entry.bags:
        return [entry]
    sections: list[Entry] = []
    for heading, chapter in _chapters(entry):
        title = ": ".join(dict.fromkeys(filter(None, (entry.title, heading))))
        parts = list(filter(None, map(str.strip, _even_parts(chapter))))
        for number, text in enumerate(parts, 1):
            numbered = f"{title} ({number}/{len(parts)})" if title and len(parts) > 1 else title
            sections.append(replace(entry, title=numbered, text=text, section=len(sections) + 1))
    return sections


def _chapters(entry: Entry) -> list[tuple[str, str]]:
    """A chapter that is too short to stand alone takes in the next, and is named by the longer."""
    text = entry.text
    outline = entry.outline or [(m.start(), as_line(m[0])) for m in _CHAPTER.finditer(text)]
    chapters: list[list[tuple[str, str]]] = []
    first = -_SHORTEST_SECTION
    for (start, heading), (end, _) in pairwise([(0, ""), *outline, (len(text), "")]):
        if min(start - first, len(text) - start) >= _SHORTEST_SECTION:
            chapters.append([])
            first = start
        chapters[-1].append((heading, text[start:end]))
    return [
        (max(pieces, key=lambda piece: len(piece[1]))[0], "".join(body for _, body in pieces))
        for pieces in chapters
    ]


def _even_parts(text: str) -> Iterator[str]:
    """Cut at the strongest break in the second half of each part's fair share."""
    start = 0
    while (left := len(text) - start) > LONGEST_SECTION:
        share = left // (left // LONGEST_SECTION + 1)
        cuts = ((text.rfind(mark, start + share // 2, start + share), mark) for mark in _BREAKS)
        end = next((at + len(mark) for at, mark in cuts if at >= 0), start + share)
        yield text[start:end]
        start = end
    yield text[start:]
