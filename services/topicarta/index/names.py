"""The names that people give to topics. They live in the store, apart from any generation."""

from topicarta.errors import InputError
from topicarta.stores import DataSource

LONGEST_NAME = 80
KIND = "name"


def given_names(store: DataSource) -> dict[int, str]:
    return {int(topic_id): name for topic_id, name in store.edits(KIND).items()}


def give_name(store: DataSource, topic_id: int, name: str) -> None:
    """An empty name brings the automatic one back."""
    name = " ".join(name.split())
    if len(name) > LONGEST_NAME:
        raise InputError(f"a topic's name may have {LONGEST_NAME} characters")
    store.set_edit(KIND, str(topic_id), name or None)
