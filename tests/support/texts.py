"""Collections made from a few strings."""

from topicarta.corpus import Document
from topicarta.corpus.collection import Collection


def collection_of(records):
    """Each record is a text, or a dict with `text` and perhaps `title`, `tags` and `source`."""
    records = [{"text": record} if isinstance(record, str) else record for record in records]
    documents = [
        Document(
            key=str(number),
            id=str(number),
            source=record.get("source", "notes"),
            title=record.get("title", ""),
            text=record["text"],
            tags=tuple(record.get("tags", ())),
        )
        for number, record in enumerate(records)
    ]
    return Collection.of(documents)
