"""The choice of a store."""

from pathlib import Path

from topicarta.corpus import STORE_FOLDER
from topicarta.stores.base import DataSource
from topicarta.stores.sqlite import SqliteStore


def open_store(folder: Path, url: str | None = None) -> DataSource:
    """Open the SQLite store in `folder`, or the MongoDB at `url` with local copies in `folder`.

    Nothing is created until something is written or fetched.
    """
    home = Path(folder).expanduser().absolute() / STORE_FOLDER
    if not url:
        return SqliteStore(home)

    from topicarta.stores.mongo import MongoStore

    return MongoStore(home, url)
