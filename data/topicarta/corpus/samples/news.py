"""Australian news stories, one to a line."""

from collections.abc import Iterator
from pathlib import Path

from topicarta.corpus.samples.prose import headline, sentences

_SENTENCES_IN_PARAGRAPH = 3


def news_records(path: Path) -> Iterator[dict[str, object]]:
    """Yield each distinct story, headed by its opening clause."""
    stories = dict.fromkeys(line.strip() for line in path.read_text("utf-8").splitlines())
    for number, story in enumerate(filter(None, stories), 1):
        parts = sentences(story)
        starts = range(0, len(parts), _SENTENCES_IN_PARAGRAPH)
        yield {
            "id": number,
            "title": headline(parts[0]),
            "text": [" ".join(parts[at : at + _SENTENCES_IN_PARAGRAPH]) for at in starts],
        }
