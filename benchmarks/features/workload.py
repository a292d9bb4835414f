"""What is asked of an index: the same seeded questions through every interface."""

import random
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from xml.sax.saxutils import escape

from benchmarks.features.cases import Place
from tests.support.files import docx, word_paragraph
from topicarta.index import Index
from topicarta.index.answers import TopicPath

_QUESTIONS, _FRESH_MAPS = 100, 6
_FRESH_MAP_SIZE = 2000
_CHARACTERS_IN_TEN_PAGES = 33_000


@dataclass(frozen=True)
class Workload:
    titles: list[str]
    keys: list[str]
    texts: list[str]
    """Of ten pages each."""
    file: Path
    """The first of them, as a Word file."""
    leaves: list[TopicPath]
    """The largest regions without subtopics."""
    remapped: list[TopicPath]
    """The regions nearest to 2,000 documents. Bridges keep them, so the page has the last."""

    @classmethod
    def of(cls, place: Place) -> Self:
        rng = random.Random(0)
        with Index.open(**place.keywords("index")) as index:
            rows = rng.sample(range(index.overview().size), _QUESTIONS)
            documents = [next(index.documents(offset=row, limit=1)) for row in rows]
            regions = sorted(index.regions(), key=lambda region: -region.count)
        shuffled = (rng.sample(documents, len(documents)) for _ in documents)
        texts = ["\n\n".join(d.text for d in each)[:_CHARACTERS_IN_TEN_PAGES] for each in shuffled]
        paragraphs = (word_paragraph(escape(" ".join(p.split()))) for p in texts[0].split("\n\n"))
        (file := place.folder / "pages.docx").write_bytes(docx("".join(paragraphs)))
        depth = max(len(region.path) for region in regions)
        nearest = sorted(regions, key=lambda region: abs(region.count - _FRESH_MAP_SIZE))
        return cls(
            titles=[each.title for each in documents if each.title],
            keys=[each.key for each in documents],
            texts=texts,
            file=file,
            leaves=[region.path for region in regions if len(region.path) == depth],
            remapped=[region.path for region in nearest[:_FRESH_MAPS]],
        )

    @property
    def pairs(self) -> list[str]:
        """Queries of two words."""
        return [" ".join(title.split()[:2]) for title in self.titles]

    @property
    def has_subtopics(self) -> bool:
        return len(self.leaves[0]) > 1
