"""Where an index is kept: its documents, its generations and the pointer to the current one."""

from topicarta.stores.base import DataSource
from topicarta.stores.draft import Draft
from topicarta.stores.opening import open_store

__all__ = ["DataSource", "Draft", "open_store"]
