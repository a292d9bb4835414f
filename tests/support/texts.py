"""Collections made from a few strings, and hierarchies trained on them."""

from topicarta.artm.strategies import train
from topicarta.corpus import Document
from topicarta.corpus.collection import Collection
from topicarta.index.settings import Settings


def document_of(record):
    """From a text, or a dict with `text` and perhaps `title`, `tags`, `bags` and `source`."""
    record = {"text": record} if isinstance(record, str) else record
    return Document(
        key="",
        id="",
        source=record.get("source", "notes"),
        title=record.get("title", ""),
        text=record["text"],
        tags=tuple(record.get("tags", ())),
        author=record.get("author", ""),
        date=record.get("date", ""),
        bags=record.get("bags", {}),
    )


def collection_of(records):
    return Collection.of([document_of(record) for record in records])


def trained(collection, topic_counts, **settings):
    """The model and the hierarchy."""
    model, memberships = train(collection, topic_counts, Settings.of(settings))
    return model.link(memberships)
